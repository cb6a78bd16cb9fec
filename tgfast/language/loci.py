"""The curves on which an action puts its points, and how much choice they leave."""

import ast
from collections.abc import Iterable
from functools import cache

from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.curves import Line, curve_of
from tgfast.language.problem import Action, Call

# Actions that are the meeting of two loci, with the positions of the inputs that each locus takes.
_MEETINGS = {
    "IntersectLineLine": "OnLine 01; OnLine 23",
    "Foot": "OnPerpendicular 102; OnLine 02",
    "Perpendicular": "OnPerpendicular 001; OnLine 12",
    "Para": "OnParallel 012; OnLine 23",
    "IntersectLineCircleOn": "OnLine 01; OnCircle 21",
    "IntersectLineCircleOff": "OnLine 01; OnCircle 23",
    "IntersectCircleCircle": "OnCircle 01; OnCircle 23",
}
_ENDS = {"AnyPoint": 2, "AnyArc": 2, "OnRay": 1, "OnOppositeRay": 1}  # among the first inputs
# The words of recipes, by what they give.
_LINES = {"line", "ray", "segment", "parallel", "perpendicular", "mediator", "bisector", "heading"}
_EITHER = {"either", "either_side"}
_TWOFOLD = _EITHER | {"circle", "diameter_circle", "outer_tangency", "corner_centre", "apollonius"}


def is_on_loci(action: Action) -> bool:
    return all(map(_is_locus, action.calls))


def loci_of(action: Action) -> tuple[Call, ...]:
    """The curves on which the action's points lie; none if it is not said by curves."""
    if is_on_loci(action):
        return action.calls
    if len(action.calls) > 1 or action.calls[0].construction not in _MEETINGS:
        return ()
    loci = map(str.split, _MEETINGS[action.calls[0].construction].split(";"))
    return tuple(
        Call(name, tuple(action.inputs[int(at)] for at in places)) for name, places in loci
    )


def lines_made_on(actions: Iterable[Action]) -> list[Line]:
    """Each straight locus, with the points that are made on it."""
    lines: dict[Call, Line] = {}
    for action in actions:
        for locus in loci_of(action):
            if isinstance(line := lines.get(locus) or curve_of(locus), Line):
                lines[locus] = Line(line.union(action.outputs), definition=locus)
    return list(lines.values())


def is_straight(locus: Call) -> bool:
    words = _words(locus.construction)
    return not _LINES.isdisjoint(words) and _TWOFOLD.isdisjoint(words)


def ends_of(locus: Call) -> tuple[str, ...]:
    """Of a segment, a ray or an arc."""
    return locus.inputs[: _ENDS.get(locus.construction, 0)]


def confines(action: Action) -> bool:
    """Whether a meeting must lie on a segment, ray or arc, which holds in only some figures."""
    return len(action.calls) > 1 and any(map(ends_of, action.calls))


def constrains(action: Action) -> bool:
    """Whether it asks more of its points than they can give, and so restricts earlier ones."""
    return len(action.calls) > (2 if is_on_loci(action) else 1)


def needs_solver(action: Action) -> bool:
    """Whether no intersection of lines and circles gives its points."""
    is_conic = any(_is_locus(call) and "free" in _words(call.construction) for call in action.calls)
    return constrains(action) or (is_conic and len(action.calls) > 1)


def has_two_solutions(action: Action) -> bool:
    """Then it may have none, or one that is an earlier point."""
    if len(action.calls) > 1 and is_on_loci(action):
        are_lines = all(_words(call.construction)[0] in _LINES for call in action.calls)
        return not are_lines or any(map(turns_either_way, action.calls))
    fixing = (call for call in action.calls if call.inputs and not _is_locus(call))
    return any(_TWOFOLD.intersection(_words(call.construction)) for call in fixing)


def turns_either_way(call: Call) -> bool:
    return not _EITHER.isdisjoint(_words(call.construction))


def has_free_points(call: Call) -> bool:
    """Points that may be anywhere, as a triangle's corners."""
    return "free" in _words(call.construction)


def is_loose(action: Action) -> bool:
    """Whether its points can move while its inputs stay."""
    return len(action.calls) == 1 and (
        _is_locus(action.calls[0]) or has_free_points(action.calls[0])
    )


def leaves_choice(action: Action) -> bool:
    first = action.calls[0]
    return has_two_solutions(action) or has_free_points(first) or "on" in _words(first.construction)


def _is_locus(call: Call) -> bool:
    return CONSTRUCTIONS[call.construction].is_locus


@cache
def _words(construction: str) -> list[str]:
    """The functions that its recipe calls, outermost first."""
    nodes = ast.walk(ast.parse(CONSTRUCTIONS[construction].draw))
    return [ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)]
