"""Writes a problem in the language that is asked for."""

from typing import Literal

from tgfast.language.alphageometry_writer import write_alphageometry
from tgfast.language.errors import InputError
from tgfast.language.facts import Points
from tgfast.language.flat_writer import write_flat
from tgfast.language.native_writer import write_native
from tgfast.language.problem import Problem


def write_problem(
    problem: Problem, language: Literal["tg", "ag", "flat"], points: Points | None = None
) -> str:
    """The problem as text that ends in a newline. `tg` reads back as an equal problem.

    `flat` needs a figure in `points`, unless the problem has its own. `ag` uses one to keep a
    branch that its constructions cannot state. What a language cannot say is an InputError.
    """
    if language == "tg":
        return write_native(problem)
    try:
        return {"ag": write_alphageometry, "flat": write_flat}[language](problem, points)
    except InputError as error:
        raise InputError(error.cause, problem.origin, problem.name) from None
