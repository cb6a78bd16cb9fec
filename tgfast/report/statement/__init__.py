"""Statements as a contest would word them."""

from tgfast.report.statement.point_names import with_conventional_extras, with_conventional_names
from tgfast.report.statement.writer import introduce, word_statement

__all__ = ["introduce", "with_conventional_extras", "with_conventional_names", "word_statement"]
