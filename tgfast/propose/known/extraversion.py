"""A problem with an excircle in place of the incircle, or the reverse. It has the same proof."""

from collections.abc import Iterator
from dataclasses import replace

from tgfast.language import InputError
from tgfast.language.problem import Call, Problem
from tgfast.propose.known.fingerprint import Fingerprint, hashed
from tgfast.propose.known.parts import parts_of
from tgfast.propose.known.standard import drawn_directly, program_of

_CENTRES = ("InCenter", "ExCenter")


def extraversions(problem: Problem) -> Iterator[Fingerprint]:
    """Of those that hold. The reflection in a bisector exchanges the four centres in two pairs."""
    if (part := next(parts_of(problem), None)) is None:
        return
    calls = {call for action in part.problem.actions for call in action.calls}
    centres = {call for call in calls if call.construction in _CENTRES}
    if len({frozenset(call.inputs) for call in centres}) != 1:
        return
    corners = sorted(next(iter(centres)).inputs)
    for turn in (1, 2, 3):
        images = {call: _centre(corners, _number(corners, call) ^ turn) for call in centres}
        actions = tuple(
            replace(action, calls=tuple(images.get(call, call) for call in action.calls))
            for action in part.problem.actions
        )
        other = replace(part, problem=replace(part.problem, actions=actions, conditions=()))
        try:
            points = drawn_directly(program_of(other.problem)).points
        except InputError:  # it is too large to draw
            return
        if len(points):
            yield hashed(other, points)


def _number(corners: list[str], call: Call) -> int:
    """0 for the incentre, and 1 to 3 for the excentres."""
    return 0 if call.construction == "InCenter" else 1 + corners.index(call.inputs[0])


def _centre(corners: list[str], number: int) -> Call:
    turn = max(number - 1, 0)
    return Call(_CENTRES[number > 0], (*corners[turn:], *corners[:turn]))
