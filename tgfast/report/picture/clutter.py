"""Leaving out the lines and circles that would add nothing to a figure."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from tgfast.language.plane import ends
from tgfast.language.problem import Problem
from tgfast.report.picture.sketch import ROLES, DrawnCircle, Segment
from tgfast.tolerances import VISIBLE

_FAR = 1e6  # a larger circle is one through collinear points
_FEW_CIRCLES = 2
# They end a line at a place of no interest, so a hidden one is there only to name the line.
_NAMING_A_LINE = frozenset({"Perpendicular", "Para"})


def distinct_circles(
    circles: Sequence[DrawnCircle], at: Mapping[str, complex]
) -> list[DrawnCircle]:
    distinct: list[DrawnCircle] = []
    for circle in sorted(circles, key=lambda each: ROLES.index(each.role)):
        is_real = VISIBLE < abs(circle.measured(at)[1]) < _FAR
        if is_real and not any(circle.is_same(other, at) for other in distinct):
            distinct.append(circle)
    return distinct


def without_idle_circles(
    circles: Sequence[DrawnCircle],
    lines: Sequence[Segment],
    at: Mapping[str, complex],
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


def without_radii(
    lines: Sequence[Segment],
    circles: Sequence[DrawnCircle],
    problem: Problem,
    at: Mapping[str, complex],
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
        if is_isosceles and is_radius(Segment(action.outputs[:2], "given")):
            kept.remove(Segment(action.outputs[1:], "given"))
    return kept


def without_hidden(
    lines: Sequence[Segment],
    circles: Sequence[DrawnCircle],
    problem: Problem,
    at: Mapping[str, complex],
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
    needless -= {name for goal in problem.goals for name in goal.points if _ends_goal(name, lines)}
    kept = []
    for line in lines:
        points = tuple(dict.fromkeys(name for name in line.points if name not in needless))
        if len(points) > 1:
            start, end = ends([at[name] for name in points])
            if abs(end - start) > VISIBLE:
                kept.append(replace(line, points=points, unless_radius=False))
    return kept


def _ends_goal(name: str, lines: Sequence[Segment]) -> bool:
    return any(line.role == "goal" and name in line.points for line in lines)
