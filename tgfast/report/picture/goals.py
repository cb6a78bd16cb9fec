"""The shapes that show a goal."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from tgfast.language.facts import Goal, Predicate
from tgfast.language.incidence import radii_of
from tgfast.language.plane import off_line
from tgfast.language.problem import Problem
from tgfast.language.validation import groups_of
from tgfast.report.picture.depiction import Shape, depict_claim
from tgfast.report.picture.sketch import DrawnCircle, Segment
from tgfast.tolerances import VISIBLE

_CROSSINGS = frozenset(
    {"IntersectLineLine", "Perpendicular", "Para", "MidPoint", "OnLine", "OnBisector", "OnParallel"}
)


def depict_goal(
    goal: Goal,
    problem: Problem,
    shapes: Sequence[Shape],
    at: Mapping[str, complex],
    hidden: Collection[str],
) -> list[Shape]:
    """Tangency and concurrency are stated as facts about points, but shown as what they mean."""
    literal = list(depict_claim(goal, "goal"))
    if not isinstance(goal, Predicate):
        return literal
    makers = {name: action.calls[0] for action in problem.actions for name in action.outputs}

    def circle(centre: str, point: str, or_guide: bool = False) -> list[Shape]:
        wanted = DrawnCircle((point,), centre, "goal")
        drawn = (
            each for each in shapes if isinstance(each, DrawnCircle) and each.role != "auxiliary"
        )
        drawn = (each for each in drawn if or_guide or centre in hidden or each.role != "guide")
        return [wanted] if any(each.is_same(wanted, at) for each in drawn) else []

    if radii := radii_of(goal):
        for centre, new, old in (radii, (radii[0], radii[2], radii[1])):
            call = makers[new]
            if call.construction == "NearestTouch":
                return [
                    DrawnCircle((rim,), about, "goal") for about, rim in groups_of(2, call.inputs)
                ]
            is_foot = call.construction == "Foot" and call.inputs[1] == centre
            if is_foot and (touched := circle(centre, old, or_guide=True)):
                return [*touched, Segment((call.inputs[0], new, call.inputs[2]), "goal")]
        centre, one, other = radii
        return circle(centre, one) or circle(centre, other) or literal
    if goal.name == "perp":
        lines = groups_of(2, goal.points)
        for radius, line in (lines, lines[::-1]):
            for centre, point in (radius, radius[::-1]):
                is_on_line = off_line(at[point], at[line[0]], at[line[1]]) < VISIBLE
                if is_on_line and (touched := circle(centre, point)):
                    return [*touched, Segment((point, *line), "goal")]
    if goal.name == "coll" and len(goal.points) == 3:
        for point in goal.points:
            one, other = (name for name in goal.points if name != point)
            if len(touching := circle(one, point) + circle(other, point)) == 2:
                return touching
    if goal.kind.fixed_by:  # lines that meet on a line or a circle
        subjects = unnamed_subjects(goal, problem, hidden)
        unnamed = {p for p in subjects if makers[p].construction in _CROSSINGS}
        given = (each for each in shapes if isinstance(each, Segment) and each.role == "given")
        literal += [replace(line, role="goal") for line in given if unnamed & set(line.points)]
    return literal


def unnamed_subjects(goal: Goal, problem: Problem, hidden: Collection[str]) -> list[str]:
    """Hidden points that a goal puts on a curve. Beside others, a midpoint names a median."""
    if not isinstance(goal, Predicate) or not goal.kind.fixed_by:
        return []
    middles = {
        p for a in problem.actions if a.calls[0].construction == "MidPoint" for p in a.outputs
    }
    unnamed = [point for point in goal.points if point in hidden]
    return [point for point in unnamed if point not in middles] or unnamed
