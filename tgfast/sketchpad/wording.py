"""The reports' words, as pieces of HTML. Their templates escape whatever a user has written."""

from collections.abc import Collection
from typing import Any

from tgfast.report.document import Math, Prose
from tgfast.report.pages.formulas import Token, tokens_of
from tgfast.report.pages.web import html_templates


class Typesetter:
    def __init__(self, points: Collection[str]) -> None:
        self._points = points
        self._macros: Any = html_templates().get_template("parts.html").module

    def tokens(self, formula: Math) -> list[Token]:
        return tokens_of(formula.text, self._points)

    def __call__(self, *sentences: Prose) -> str:
        return " ".join(str(self._macros.prose(each, self)) for each in sentences)
