"""Writes a problem in the language that is asked for."""

from typing import Literal

from tgfast.language import alphageometry, flat
from tgfast.language.alphageometry_writer import write_alphageometry
from tgfast.language.errors import InputError
from tgfast.language.facts import Points
from tgfast.language.flat_writer import write_flat
from tgfast.language.native_writer import write_native
from tgfast.language.problem import Problem
from tgfast.language.reading import is_taken_for

_FOREIGN = {"ag": (write_alphageometry, alphageometry), "flat": (write_flat, flat)}


def write_problem(
    problem: Problem, language: Literal["tg", "ag", "flat"], points: Points | None = None
) -> str:
    """The problem as text that ends in a newline. `tg` reads back as an equal problem.

    `flat` needs a figure in `points`, unless the problem has its own. `ag` uses one to keep a
    branch that its constructions cannot state. What a language cannot say is an InputError.
    """
    if language == "tg":
        return write_native(problem)
    write, reader = _FOREIGN[language]
    try:
        text = write(problem, points)
        if not is_taken_for(text, reader):  # these languages have no quotes for a name like `a=b`
            raise InputError(f"with these names, the text would not be read as `{language}`")
        return text
    except InputError as error:
        raise InputError(error.cause, problem.origin, problem.name) from None
