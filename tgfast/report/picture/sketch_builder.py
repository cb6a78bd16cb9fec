"""From a problem to its sketch: each shape that it uses, less what another shape says already."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from tgfast.language.facts import Goal, Predicate
from tgfast.language.incidence import radii_of
from tgfast.language.plane import off_line
from tgfast.language.problem import Action, Problem
from tgfast.language.validation import groups_of
from tgfast.report.picture.clutter import (
    distinct_circles,
    without_hidden,
    without_idle_circles,
    without_radii,
)
from tgfast.report.picture.depiction import Shape, depict_call, depict_claim
from tgfast.report.picture.goals import depict_goal
from tgfast.report.picture.sketch import DrawnCircle, Mark, Role, Segment, Sketch
from tgfast.tolerances import VISIBLE


def sketch_of(
    problem: Problem,
    at: Mapping[str, complex],
    hidden: Collection[str] = (),
    circles: Iterable[DrawnCircle] = (),
) -> Sketch:
    """`at` is any normalised figure of the problem; it tells which shapes coincide."""
    steps: list[tuple[Action, Role]] = [(action, "given") for action in problem.actions]
    steps += [(action, "auxiliary") for action in problem.auxiliaries]
    shapes: list[Shape] = [*circles, *_touching_circles(steps, at)]
    for action, role in steps:
        shapes += _depict_action(action, role, at)
    for claim in problem.assumptions:
        shapes += depict_claim(claim, "given")
    shapes += _circles_of_equal_radii(problem.assumptions, at)
    shapes += list(_circles_of_tangents(problem, shapes, at, hidden))
    for goal in problem.goals:
        shapes += depict_goal(goal, problem, shapes, at, hidden)

    points = {name: role for action, role in steps for name in action.outputs if name not in hidden}
    distinct = distinct_circles([each for each in shapes if isinstance(each, DrawnCircle)], at)
    lines = [each for each in shapes if isinstance(each, Segment)]
    drawn = without_idle_circles(distinct, lines, at, hidden)
    lines = without_hidden(without_radii(lines, drawn, problem, at), distinct, problem, at, hidden)
    # A hidden midpoint gets its ticks where another line ends at it, as a median does.
    ends = {name for name in hidden if sum(name in line.points for line in lines) > 1}
    marks = [
        mark
        for mark in dict.fromkeys(each for each in shapes if isinstance(each, Mark))
        if mark.kind != "ticks" or points.keys() | ends >= set(mark.points)
    ]
    return Sketch(points, list(dict.fromkeys(lines)), drawn, marks)


def _depict_action(action: Action, role: Role, at: Mapping[str, complex]) -> list[Shape]:
    depicted = [list(depict_call(call, action.outputs, role)) for call in action.calls]
    circles = [each for shapes in depicted for each in shapes if isinstance(each, DrawnCircle)]
    bisected = [call.inputs for call in action.calls if call.construction == "OnPerpBisector"]
    if len(bisected) == 2 and set(bisected[0]) & set(bisected[1]):  # a circumcentre
        return [DrawnCircle(bisected[0], action.outputs[0], "guide" if role == "given" else role)]
    if bisected and circles and all(circles[0].holds(end, at) for end in bisected[0]):
        return [circles[0]]  # the midpoint of an arc
    if action.calls[0].construction == "CircumscribedCircle":
        for pair in combinations(action.inputs, 2):
            if abs(at[pair[0]] + at[pair[1]] - 2 * at[action.outputs[0]]) < VISIBLE:
                return list(depict_claim(Predicate("midp", (*action.outputs, *pair)), role))
    return [shape for shapes in depicted for shape in shapes]


def _circles_of_tangents(
    problem: Problem, shapes: Sequence[Shape], at: Mapping[str, complex], hidden: Collection[str]
) -> Iterator[DrawnCircle]:
    """A perpendicular to a radius from a hidden circumcentre is worded as a tangent."""
    arms = [
        set(arm)
        for mark in shapes
        if isinstance(mark, Mark) and mark.kind == "right" and mark.role != "auxiliary"
        for arm in groups_of(2, mark.points)
    ]
    for action in problem.actions:
        if action.calls[0].construction == "CircumscribedCircle" and action.outputs[0] in hidden:
            circle = DrawnCircle(action.inputs, action.outputs[0], "given")
            rim = (name for name in problem.points if circle.holds(name, at))
            if any({name, circle.centre} in arms for name in rim):
                yield circle


def _touching_circles(
    steps: Sequence[tuple[Action, Role]], at: Mapping[str, complex]
) -> Iterator[DrawnCircle]:
    """An incircle or excircle, where a foot from its centre is a point of contact."""
    radii = {}
    for action, role in steps:
        call = action.calls[0]
        if call.construction in ("InCenter", "ExCenter"):
            side = (at[name] for name in call.inputs[:2])
            radii[action.outputs[0]] = off_line(at[action.outputs[0]], *side)
        elif call.construction == "Foot" and (centre := call.inputs[1]) in radii:
            distance = abs(at[centre] - at[action.outputs[0]])
            if abs(distance - radii[centre]) < VISIBLE:
                yield DrawnCircle(action.outputs, centre, role)


def _circles_of_equal_radii(
    claims: Iterable[Goal], at: Mapping[str, complex]
) -> Iterator[DrawnCircle]:
    """The flat format can give a circle only as equal distances from its centre."""
    rims: dict[tuple[str, int], dict[str, None]] = defaultdict(dict)
    for claim in claims:
        if radii := radii_of(claim):
            centre, *rim = radii
            rims[centre, round(abs(at[rim[0]] - at[centre]) * 1e4)].update(dict.fromkeys(rim))
    for (centre, _), points in rims.items():
        if len(points) > 2:
            yield DrawnCircle(tuple(points), centre, "given")
