"""From a problem to its sketch: each shape that it uses, less what another shape says already."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from tgfast.language.facts import Goal, Predicate
from tgfast.language.problem import Action, Problem
from tgfast.language.validation import groups_of
from tgfast.report.document import NamedCircle
from tgfast.report.figures.depiction import Shape, depict_call, depict_claim
from tgfast.report.figures.plane import EXACT, ends, off_line
from tgfast.report.figures.sketch import ROLES, Circle, Line, Mark, Role, Sketch

_FAR = 1e6  # a larger circle is one through collinear points
_FEW_CIRCLES = 2
# They end a line at a place of no interest, so a hidden one is there only to name the line.
_NAMING_A_LINE = frozenset({"Perpendicular", "Para"})
_CROSSINGS = _NAMING_A_LINE | {"IntersectLineLine", "OnLine", "OnBisector", "OnParallel"}


def sketch_of(
    problem: Problem,
    at: Mapping[str, complex],
    hidden: Collection[str] = (),
    circles: Iterable[Circle] = (),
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
    for goal in problem.goals:
        shapes += _depict_goal(goal, problem, shapes, at, hidden)

    points = {name: role for action, role in steps for name in action.outputs if name not in hidden}
    drawn = _distinct_circles([each for each in shapes if isinstance(each, Circle)], at)
    drawn = _without_idle_circles(drawn, hidden)
    lines = [each for each in shapes if isinstance(each, Line)]
    lines = _without_hidden(_without_radii(lines, drawn, problem, at), drawn, problem, at, hidden)
    marks = [
        mark
        for mark in dict.fromkeys(each for each in shapes if isinstance(each, Mark))
        if mark.kind != "ticks" or points.keys() >= set(mark.points)
    ]
    return Sketch(points, list(dict.fromkeys(lines)), drawn, marks)


def circle_of(named: NamedCircle, role: Role) -> Circle:
    return Circle(named.through, named.centre, role)


def is_same_circle(one: Circle, other: Circle, at: Mapping[str, complex]) -> bool:
    (centre, radius), (other_centre, other_radius) = one.measured(at), other.measured(at)
    difference = abs(centre - other_centre) + abs(abs(radius) - abs(other_radius))
    return difference < EXACT * max(abs(radius), 1)


def lies_on(name: str, circle: Circle, at: Mapping[str, complex]) -> bool:
    centre, radius = circle.measured(at)
    return abs(abs(at[name] - centre) - abs(radius)) < EXACT


def _depict_action(action: Action, role: Role, at: Mapping[str, complex]) -> list[Shape]:
    depicted = [list(depict_call(call, action.outputs, role)) for call in action.calls]
    circles = [each for shapes in depicted for each in shapes if isinstance(each, Circle)]
    bisected = [call.inputs for call in action.calls if call.construction == "OnPerpBisector"]
    if len(bisected) == 2 and set(bisected[0]) & set(bisected[1]):  # a circumcentre
        return [Circle(bisected[0], action.outputs[0], "guide" if role == "given" else role)]
    if bisected and circles and all(lies_on(end, circles[0], at) for end in bisected[0]):
        return [circles[0]]  # the midpoint of an arc
    return [shape for shapes in depicted for shape in shapes]


def _touching_circles(
    steps: Sequence[tuple[Action, Role]], at: Mapping[str, complex]
) -> Iterator[Circle]:
    """An incircle or excircle, where a foot from its centre is a point of contact."""
    radii = {}
    for action, role in steps:
        call = action.calls[0]
        if call.construction in ("InCenter", "ExCenter"):
            side = (at[name] for name in call.inputs[:2])
            radii[action.outputs[0]] = off_line(at[action.outputs[0]], *side)
        elif call.construction == "Foot" and (centre := call.inputs[1]) in radii:
            distance = abs(at[centre] - at[action.outputs[0]])
            if abs(distance - radii[centre]) < EXACT:
                yield Circle(action.outputs, centre, role)


def _circles_of_equal_radii(claims: Iterable[Goal], at: Mapping[str, complex]) -> Iterator[Circle]:
    """The flat format can give a circle only as equal distances from its centre."""
    rims: dict[tuple[str, int], dict[str, None]] = defaultdict(dict)
    for claim in claims:
        if radii := _equal_radii(claim):
            centre, *rim = radii
            rims[centre, round(abs(at[rim[0]] - at[centre]) * 1e4)].update(dict.fromkeys(rim))
    for (centre, _), points in rims.items():
        if len(points) > 2:
            yield Circle(tuple(points), centre, "given")


def _equal_radii(claim: Goal) -> tuple[str, ...]:
    """O, A and B of a claim OA = OB."""
    if not isinstance(claim, Predicate) or claim.name != "cong":
        return ()
    one, other = groups_of(2, claim.points)
    shared = [name for name in one if name in other]
    rest = [name for name in claim.points if name not in shared]
    return (*shared, *rest) if len(shared) == 1 else ()


def _depict_goal(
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
        wanted = Circle((point,), centre, "goal")
        drawn = (each for each in shapes if isinstance(each, Circle) and each.role != "auxiliary")
        drawn = (each for each in drawn if or_guide or centre in hidden or each.role != "guide")
        return [wanted] if any(is_same_circle(each, wanted, at) for each in drawn) else []

    if radii := _equal_radii(goal):
        for centre, new, old in (radii, (radii[0], radii[2], radii[1])):
            call = makers[new]
            if call.construction == "NearestTouch":
                return [Circle((rim,), about, "goal") for about, rim in groups_of(2, call.inputs)]
            is_foot = call.construction == "Foot" and call.inputs[1] == centre
            if is_foot and (touched := circle(centre, old, or_guide=True)):
                return [*touched, Line((call.inputs[0], new, call.inputs[2]), "goal")]
        centre, one, other = radii
        return circle(centre, one) or circle(centre, other) or literal
    if goal.name == "perp":
        lines = groups_of(2, goal.points)
        for radius, line in (lines, lines[::-1]):
            for centre, point in (radius, radius[::-1]):
                is_on_line = off_line(at[point], at[line[0]], at[line[1]]) < EXACT
                if is_on_line and (touched := circle(centre, point)):
                    return [*touched, Line((point, *line), "goal")]
    if goal.name == "coll" and len(goal.points) == 3:
        for point in goal.points:
            one, other = (name for name in goal.points if name != point)
            if len(touching := circle(one, point) + circle(other, point)) == 2:
                return touching
            meeting = [s for s in shapes if isinstance(s, Line) and point in s.points]
            meeting = [line for line in meeting if line.role != "auxiliary"]
            if point in hidden and makers[point].construction in _CROSSINGS:
                return [*literal, *(replace(line, role="goal") for line in meeting)]
    return literal


def _distinct_circles(circles: Sequence[Circle], at: Mapping[str, complex]) -> list[Circle]:
    distinct: list[Circle] = []
    for circle in sorted(circles, key=lambda each: ROLES.index(each.role)):
        is_real = EXACT < abs(circle.measured(at)[1]) < _FAR
        if is_real and not any(is_same_circle(circle, other, at) for other in distinct):
            distinct.append(circle)
    return distinct


def _without_idle_circles(circles: Sequence[Circle], hidden: Collection[str]) -> list[Circle]:
    """The circle of a hidden circumcentre stands in for it. Many others would only clutter."""
    circles = [
        replace(each, role="given") if each.role == "guide" and each.centre in hidden else each
        for each in circles
    ]
    used = [each for each in circles if each.role != "guide"]
    idle = len(circles) - len(used)
    return circles if idle == 1 or len(circles) <= _FEW_CIRCLES else used


def _without_radii(
    lines: Sequence[Line], circles: Sequence[Circle], problem: Problem, at: Mapping[str, complex]
) -> list[Line]:
    # An auxiliary circle takes nothing from the statement.
    def is_radius(line: Line) -> bool:
        return any(
            is_same_circle(Circle((end,), centre, line.role), circle, at)
            for centre, end in (line.points, line.points[::-1])
            for circle in circles
            if circle.role != "auxiliary" or line.role == "auxiliary"
        )

    kept = [line for line in lines if not (line.unless_radius and is_radius(line))]
    for action in problem.actions:
        # Such a triangle is a way to say that two points lie on a circle.
        is_isosceles = action.calls[0].construction == "IsoscelesTriangle"
        if is_isosceles and is_radius(Line(action.outputs[:2], "given")):
            kept.remove(Line(action.outputs[1:], "given"))
    return kept


def _without_hidden(
    lines: Sequence[Line],
    circles: Sequence[Circle],
    problem: Problem,
    at: Mapping[str, complex],
    hidden: Collection[str],
) -> list[Line]:
    """No line runs to a hidden centre, nor to a hidden point that only names a line."""
    centres = [circle.measured(at)[0] for circle in circles]
    needless = {name for name in hidden if any(abs(at[name] - z) < EXACT for z in centres)}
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
            if abs(end - start) > EXACT:
                kept.append(replace(line, points=points, unless_radius=False))
    return kept


def _ends_goal(name: str, lines: Sequence[Line]) -> bool:
    return any(line.role == "goal" and name in line.points for line in lines)
