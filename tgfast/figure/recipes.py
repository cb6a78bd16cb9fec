"""Turns an action into instructions by following the `draw` recipes of its constructions.

A recipe is Python: assignments and calls in the words of `vocabulary`, joined by semicolons. That
of a locus ends in a bare curve, so that two of them can be intersected.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from types import CodeType
from typing import Any

from tgfast.figure import residuals, vocabulary
from tgfast.figure.instructions import Curve, Tape, Value
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.problem import Action, Call

_WORDS: dict[str, Any] = {**vars(vocabulary), **vars(residuals), "__builtins__": {"abs": abs}}


@dataclass(frozen=True)
class Placement:
    points: list[Value]
    surplus: list[Call]  # calls that the drawing does not use; the solver must satisfy them


def place_action(
    tape: Tape, action: Action, points: Mapping[str, Value], may_touch: bool
) -> Placement:
    """Draws with the call that fixes the points if there is one, else with up to two curves."""
    if not action.outputs:
        return Placement([], [])
    lead, *others = sorted(action.calls, key=_precedence)
    if not is_curve(lead):
        scope, _ = _follow(tape, lead, points)
        return Placement([scope[slot] for slot in _outputs(lead)], others)
    curve = curve_of(tape, lead, points)
    if others and is_curve(others[0]):
        other = curve_of(tape, others.pop(0), points)
        point = vocabulary.shared(curve, other) if may_touch else curve & other
    else:
        point = vocabulary.on(curve)
    tape.guide(point, len(points))
    return Placement([point], others)


def is_curve(call: Call) -> bool:
    entry = CONSTRUCTIONS[call.construction]
    return entry.is_locus and not _steps(entry.draw)[-1][0]


def curve_of(tape: Tape, call: Call, points: Mapping[str, Value]) -> Curve:
    _, curve = _follow(tape, call, points)
    assert isinstance(curve, Curve)
    return curve


def _precedence(call: Call) -> int:
    construction = CONSTRUCTIONS[call.construction]
    if not construction.facts:
        return 3
    return 1 if is_curve(call) else 2 if construction.is_locus else 0


def _outputs(call: Call) -> list[str]:
    return CONSTRUCTIONS[call.construction].outputs.split()


@cache
def _steps(recipe: str) -> list[tuple[str, CodeType]]:
    """Each expression, after the name that it is assigned to, if any."""
    steps = (step.strip().rpartition(" = ") for step in recipe.split(";") if step)
    return [(name, compile(expression, recipe, "eval")) for name, _, expression in steps]


def evaluate(recipe: str, scope: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """The value of each step, with its name. Recipes come only from our own tables."""
    for name, code in _steps(recipe):
        scope[name] = eval(code, _WORDS, scope)
        yield name, scope[name]


def _follow(tape: Tape, call: Call, points: Mapping[str, Value]) -> tuple[dict[str, Any], Any]:
    """The recipe's variables at its end, and the value of its last statement."""
    slots, outputs = CONSTRUCTIONS[call.construction].inputs.split(), _outputs(call)
    scope: dict[str, Any] = {"free": partial(vocabulary.free, tape)}
    scope.update(zip(slots, (points[name] for name in call.inputs), strict=True))
    if call.value is not None:
        scope["value"] = tape.value(float(call.value))
    result = None
    for name, result in evaluate(CONSTRUCTIONS[call.construction].draw, scope):
        if name in outputs:
            tape.guide(result, len(points) + outputs.index(name))
    return scope, result
