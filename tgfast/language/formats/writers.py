"""Writes a problem in the language that is asked for."""

from typing import Literal

from tgfast.language.errors import InputError
from tgfast.language.facts import Points
from tgfast.language.formats.alphageometry import reader as alphageometry
from tgfast.language.formats.alphageometry.writer import write_alphageometry
from tgfast.language.formats.flat import reader as flat
from tgfast.language.formats.flat.spellings import Report, cannot_say
from tgfast.language.formats.flat.writer import write_flat
from tgfast.language.formats.native.writer import write_native
from tgfast.language.formats.readers import is_taken_for
from tgfast.language.notation import describe
from tgfast.language.problem import Problem
from tgfast.language.signatures import Peer


def write_problem(
    problem: Problem,
    language: Literal["tg"] | Peer,
    points: Points | None = None,
    report: Report | None = None,
) -> str:
    """The problem as text that ends in a newline. `tg` reads back as an equal problem.

    `ag` is Newclid's dialect, and `ag1` the first AlphaGeometry's. They use the figure in `points`
    to keep a branch that their constructions cannot state. `flat` needs one, unless the problem
    has its own. `report` is told each thing that the text does not keep; without it, `ag` and
    `ag1` refuse a problem with conditions. What a language cannot say is an InputError.
    """
    if language == "tg":
        return write_native(problem)
    losses: list[str] = []
    try:
        if problem.open_text:
            raise cannot_say(language, "`iff`, `or`, a moving figure or `find` of an expression")
        if language == "flat":
            text = write_flat(problem, points, losses.append)
        elif problem.conditions and not report:
            raise cannot_say(language, f"`{describe(problem.conditions[0])}`")
        else:
            text = write_alphageometry(problem, language, points, losses.append)
        # These languages have no quotes for a name like `a=b`.
        if not is_taken_for(text, flat if language == "flat" else alphageometry):
            raise InputError(f"with these names, the text would not be read as `{language}`")
    except InputError as error:
        raise InputError(error.cause, problem.origin, problem.name) from None
    if report:
        for loss in losses:
            report(loss)
    return text
