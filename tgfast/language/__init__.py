"""Problems, actions and facts, and the languages in which they are read and written."""

from tgfast.language.errors import InputError
from tgfast.language.formats.native.reader import parse_action, parse_goal
from tgfast.language.formats.readers import parse_problems, read_problems
from tgfast.language.formats.writers import write_problem
from tgfast.language.notation import describe, describe_action
from tgfast.language.records import fact_from_json, fact_to_json

__all__ = [
    "InputError",
    "describe",
    "describe_action",
    "fact_from_json",
    "fact_to_json",
    "parse_action",
    "parse_goal",
    "parse_problems",
    "read_problems",
    "write_problem",
]
