"""From a problem to its sketch: each shape that it uses, less what another shape says already."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from tgfast.language.curves import Circle
from tgfast.language.facts import Goal, Predicate
from tgfast.language.incidence import radii_of
from tgfast.language.plane import ends, off_line
from tgfast.language.problem import Action, Problem
from tgfast.language.validation import groups_of
from tgfast.report.picture.authored import AuthoredShapes, DrawnLine
from tgfast.report.picture.shapes import (
    ROLES,
    DrawnCircle,
    Mark,
    Model,
    Role,
    Segment,
    Shape,
    depict_call,
    depict_claim,
    depict_goal,
    unnamed_subjects,
)
from tgfast.tolerances import VISIBLE

_FAR = 1e6  # a larger circle is one through collinear points
_FEW_CIRCLES = 2
# They end a line at a place of no interest, so a hidden one is there only to name the line.
_NAMING_A_LINE = frozenset({"Perpendicular", "Para"})


class Sketch(NamedTuple):
    """What a picture shows, by the names of its points."""

    points: dict[str, Role]  # those that get a dot and a label
    lines: list[Segment]
    circles: list[DrawnCircle]
    marks: list[Mark]
    subjects: list[str]  # the points without a label that a goal is about
    whole_lines: list[DrawnLine]
    whole_circles: list[Circle]  # in view whatever their size
    is_authored: bool


def sketch_of(
    problem: Problem,
    at: Model,
    hidden: Collection[str] = (),
    circles: Iterable[DrawnCircle] = (),
) -> Sketch:
    steps: list[tuple[Action, Role]] = [(action, "given") for action in problem.actions]
    steps += [(action, "auxiliary") for action in problem.auxiliaries]
    points = {name: role for action, role in steps for name in action.outputs if name not in hidden}
    own = None
    if authored := problem.authored:
        own = AuthoredShapes(problem, authored, at, hidden)
        points |= {name: "auxiliary" for name in points if name in authored.hidden}
        roles = ((a, own.role_of(a) if role == "given" else role) for a, role in steps)
        made = (shape for a, role in roles if role for shape in _depict_action(a, role, at))
        shapes, subjects = [*circles, *own.shapes(made)], own.subjects
    else:
        shapes = _plain_shapes(problem, steps, at, hidden, circles)
        subjects = [p for goal in problem.goals for p in unnamed_subjects(goal, problem, hidden)]

    distinct = _distinct_circles([each for each in shapes if isinstance(each, DrawnCircle)], at)
    lines = [each for each in shapes if isinstance(each, Segment)]
    drawn = _without_idle_circles(distinct, lines, at, hidden)
    lines = _without_radii(lines, drawn, problem, at)
    lines = _without_hidden(lines, distinct, problem, at, hidden)
    # A hidden midpoint gets its ticks where another line ends at it, as a median does.
    ends = {name for name in hidden if sum(name in line.points for line in lines) > 1}
    marks = [
        mark
        for mark in dict.fromkeys(each for each in shapes if isinstance(each, Mark))
        if mark.kind != "ticks" or points.keys() | ends >= set(mark.points)
    ]
    wholes = (own.lines(), own.lone_circles()) if own else ([], [])
    return Sketch(points, list(dict.fromkeys(lines)), drawn, marks, subjects, *wholes, bool(own))


def _plain_shapes(
    problem: Problem,
    steps: Sequence[tuple[Action, Role]],
    at: Model,
    hidden: Collection[str],
    circles: Iterable[DrawnCircle],
) -> list[Shape]:
    """A problem of points does not say what its lines and circles are, so they are worked out."""
    shapes: list[Shape] = [*circles, *_touching_circles(steps, at)]
    for action, role in steps:
        shapes += _depict_action(action, role, at)
    for claim in problem.assumptions:
        shapes += depict_claim(claim, "given")
    shapes += _circles_of_equal_radii(problem.assumptions, at)
    shapes += list(_circles_of_tangents(problem, shapes, at, hidden))
    for goal in problem.goals:
        shapes += depict_goal(goal, problem, shapes, at, hidden)
    return shapes


def _depict_action(action: Action, role: Role, at: Model) -> list[Shape]:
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
    problem: Problem, shapes: Sequence[Shape], at: Model, hidden: Collection[str]
) -> Iterator[DrawnCircle]:
    """A perpendicular to a radius from a hidden circumcentre is worded as a tangent."""
    squares = (each for each in shapes if isinstance(each, Mark) and each.kind == "right")
    arms = [set(arm) for s in squares if s.role != "auxiliary" for arm in groups_of(2, s.points)]
    for action in problem.actions:
        if action.calls[0].construction == "CircumscribedCircle" and action.outputs[0] in hidden:
            circle = DrawnCircle(action.inputs, action.outputs[0], "given")
            rim = (name for name in problem.points if circle.holds(name, at))
            if any({name, circle.centre} in arms for name in rim):
                yield circle


def _touching_circles(steps: Sequence[tuple[Action, Role]], at: Model) -> Iterator[DrawnCircle]:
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


def _circles_of_equal_radii(claims: Iterable[Goal], at: Model) -> Iterator[DrawnCircle]:
    """The flat format can give a circle only as equal distances from its centre.

    The figure says which are equal, for the facts may join them only by way of other segments.
    """
    rims: dict[tuple[str, int], dict[str, None]] = defaultdict(dict)
    for centre, *rim in filter(None, map(radii_of, claims)):
        rims[centre, round(abs(at[rim[0]] - at[centre]) * 1e4)].update(dict.fromkeys(rim))
    return (DrawnCircle(tuple(rim), centre) for (centre, _), rim in rims.items() if len(rim) > 2)


def _distinct_circles(circles: Sequence[DrawnCircle], at: Model) -> list[DrawnCircle]:
    distinct: list[DrawnCircle] = []
    for circle in sorted(circles, key=lambda each: ROLES.index(each.role)):
        is_real = VISIBLE < abs(circle.measured(at)[1]) < _FAR
        if is_real and not any(circle.is_same(other, at) for other in distinct):
            distinct.append(circle)
    return distinct


def _without_idle_circles(
    circles: Sequence[DrawnCircle],
    lines: Sequence[Segment],
    at: Model,
    hidden: Collection[str],
) -> list[DrawnCircle]:
    """A circle that only explains its centre stands in for a hidden one, but many would clutter."""

    def serves_bisectors(circle: DrawnCircle) -> bool:
        """Its centre is there only to name the perpendicular bisectors of chords."""
        through = [line for line in lines if circle.centre in line.points]
        others = (name for line in through for name in line.points)
        return bool(through) and not any(circle.holds(name, at) for name in others)

    circles = [
        replace(each, role="given") if each.role == "guide" and each.centre in hidden else each
        for each in circles
        if not (each.role == "guide" and each.centre in hidden and serves_bisectors(each))
    ]
    used = [each for each in circles if each.role != "guide"]
    idle = len(circles) - len(used)
    return circles if idle == 1 or len(circles) <= _FEW_CIRCLES else used


def _without_radii(
    lines: Sequence[Segment],
    circles: Sequence[DrawnCircle],
    problem: Problem,
    at: Model,
) -> list[Segment]:
    # An auxiliary circle takes nothing from the statement.
    def is_radius(line: Segment) -> bool:
        return any(
            DrawnCircle((end,), centre, line.role).is_same(circle, at)
            for centre, end in (line.points, line.points[::-1])
            for circle in circles
            if circle.role != "auxiliary" or line.role == "auxiliary"
        )

    kept = [line for line in lines if not (line.unless_radius and is_radius(line))]
    for action in problem.actions:
        # Such a triangle is a way to say that two points lie on a circle.
        is_isosceles = action.calls[0].construction == "IsoscelesTriangle"
        if (
            is_isosceles
            and not problem.authored
            and is_radius(Segment(action.outputs[:2], "given"))
        ):
            kept.remove(Segment(action.outputs[1:], "given"))
    return kept


def _without_hidden(
    lines: Sequence[Segment],
    circles: Sequence[DrawnCircle],
    problem: Problem,
    at: Model,
    hidden: Collection[str],
) -> list[Segment]:
    """No line runs to a hidden centre, nor to a hidden point that only names a line."""
    centres = [circle.measured(at)[0] for circle in circles]
    needless = {name for name in hidden if any(abs(at[name] - z) < VISIBLE for z in centres)}
    needless |= {
        action.outputs[0]
        for action in problem.actions
        if action.calls[0].construction in _NAMING_A_LINE and action.outputs[0] in hidden
    }
    on_goal_lines = {name for line in lines if line.role == "goal" for name in line.points}
    needless -= on_goal_lines & {name for goal in problem.goals for name in goal.points}
    kept = []
    for line in lines:
        points = tuple(dict.fromkeys(name for name in line.points if name not in needless))
        if len(points) > 1:
            start, end = ends([at[name] for name in points])
            if abs(end - start) > VISIBLE:
                kept.append(replace(line, points=points, unless_radius=False))
    return kept
