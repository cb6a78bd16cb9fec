"""The lines, circles and marks that stand for each construction and each kind of claim.

An entry lists shapes over a construction's slots. `side` is a line and `radius` one that is left
out where a circle makes it needless; `circle` starts with its centre, and `ring` has none.
A leading `~` makes a shape a guide. A construction that is not listed shows its seed facts.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.curves import Circle
from tgfast.language.facts import AngleEquation, Goal, Predicate, Question, Relation
from tgfast.language.formats.paper_facts import arms
from tgfast.language.incidence import radii_of
from tgfast.language.plane import off_line
from tgfast.language.problem import Call, Problem
from tgfast.language.signatures import Kind
from tgfast.language.validation import groups_of
from tgfast.tolerances import VISIBLE

Model: TypeAlias = Mapping[str, complex]  # a normalised figure, which tells what coincides
Role: TypeAlias = Literal["goal", "given", "guide", "auxiliary"]
# Where two coincide, the earlier role is drawn. A guide only explains where a point comes from.
ROLES: tuple[Role, ...] = ("goal", "given", "guide", "auxiliary")

_TRIANGLE = "polygon A B C"
_QUADRILATERAL = "polygon A B C D"
_TOUCHED = f"{_TRIANGLE}; circle I X; side B X C; side C Y A; side A Z B"
_CIRCLES = "circle O A; circle Q B"
_DEPICTIONS = {
    "Segment": "radius A B",
    "Triangle": _TRIANGLE,
    "AcuteTriangle": _TRIANGLE,
    "BaseAcuteTriangle": _TRIANGLE,
    "Quadrilateral": _QUADRILATERAL,
    "Pentagon": "polygon A B C D E",
    "IsoscelesTriangle": "radius A B; radius A C; side B C; ticks A B A C",
    "EquilateralTriangle": f"{_TRIANGLE}; ticks A B B C C A",
    "RightTriangle": f"{_TRIANGLE}; right A B A C",
    "RightIsoscelesTriangle": f"{_TRIANGLE}; right A B A C; ticks A B A C",
    "DoubleSideTriangle": _TRIANGLE,
    "Trapezoid": _QUADRILATERAL,
    "RightTrapezoid": f"{_QUADRILATERAL}; right A B A D; right D A D C",
    "IsoscelesTrapezoid": f"{_QUADRILATERAL}; ticks A D B C",
    "EqualSidesQuadrilateral": f"{_QUADRILATERAL}; ticks A D B C",
    "EqualDiagonalsQuadrilateral": f"{_QUADRILATERAL}; side A C; side B D",
    "Rectangle": f"{_QUADRILATERAL}; right A B B C",
    "Square": f"{_QUADRILATERAL}; right A B B C",
    "CenterCircle": "circle O A",
    "Foot": "side A X C; radius B X; right B X A C",
    "InCenter": _TRIANGLE,
    "ExCenter": f"{_TRIANGLE}; ~side B X; ~side C X",
    "OrthoCenter": f"{_TRIANGLE}; ~side A X; ~side B X; ~side C X",
    "CircumscribedCircle": "~circle X A",
    "AnyArc": "circle O A",
    "MidArc": "circle O A",
    "IntersectLineCircleOn": "side A B X; circle O B",
    "IntersectLineCircleOff": "side A B X Y; circle O D",
    "IntersectCircleCircle": _CIRCLES,
    "IsogonalConjugate": f"{_TRIANGLE}; ~side A Q; ~side A X; ~side B Q; ~side B X; "
    "arcs A B A Q A X A C; arcs B C B Q B X B A",
    "OnTangent": "side A X; circle O A",
    "OnPerpBisector": "~radius X A; ~radius X B; ticks X A X B",
    "OnExternalBisector": "side B A; side B C; side B X",
    "OnCircle": "circle O A",
    "OnDiameterCircle": "ring A B; ~side A B",
    "OnApollonius": "~side A X; ~side B X",
    "InCircle": _TOUCHED,
    "ExCircle": _TOUCHED,
    "Centroid": f"{_TRIANGLE}; side A X; side B Y; side C Z",
    "NinePointCenter": f"{_TRIANGLE}; circle N X",
    "Reflect": "side A B; ~side P X; right P X A B",
    "Parallelogram": "polygon A B C X",
    "IsoscelesTrapezoidPoint": "polygon A B C X",
    "EquilateralPoint": "polygon A B X; ticks A B B X X A",
    "SquareOn": "polygon A B X Y; right A B B X",
    "SquareOnLeft": "polygon A B X Y; right A B B X",
    "TrisectSegment": "side A B; ticks A X X Y Y B",
    "TrisectAngle": f"{_TRIANGLE}; side B X; side B Y; arcs B A B X B X B Y B Y B C",
    "TangentPoints": "circle O A; side P X; side P Y",
    "CommonTangent": f"{_CIRCLES}; side X Y",
    "CommonTangents": f"{_CIRCLES}; side X Y; side Z W",
    "InnerTangents": f"{_CIRCLES}; side X Y; side Z W",
    "NearestTouch": _CIRCLES,
    "CornerCircle": "side C A X; side C B Y; circle O A; circle I X",
    "TangentSecantPoints": "circle C B; side A B Y; side X Y D; side A D; side A X",
}
_CROSSINGS = frozenset(
    {"IntersectLineLine", "Perpendicular", "Para", "MidPoint", "OnLine", "OnBisector", "OnParallel"}
)


@dataclass(frozen=True)
class Segment:
    """The shortest segment that holds these points."""

    points: tuple[str, ...]
    role: Role
    unless_radius: bool = False  # a circle that is drawn says the same


@dataclass(frozen=True)
class DrawnCircle(Circle):
    role: Role = "given"


@dataclass(frozen=True)
class Mark:
    """Two lines at a right angle, equal segments, or equal angles, each between two lines.

    A single angle has `degrees`, unless a question asks for them.
    """

    kind: Literal["right", "ticks", "arcs"]
    points: tuple[str, ...]
    role: Role
    degrees: float | None = None


Shape: TypeAlias = Segment | DrawnCircle | Mark


def depict_call(call: Call, outputs: tuple[str, ...], role: Role) -> Iterator[Shape]:
    entry = CONSTRUCTIONS[call.construction]
    if entry.name not in _DEPICTIONS:
        for fact in entry.seed_facts(outputs, call.inputs, call.value):
            yield from depict_claim(fact, role)
        return
    actual = dict(zip(entry.slots, outputs + call.inputs, strict=True))
    for template in _DEPICTIONS[entry.name].split(";"):
        kind, *slots = template.split()
        own_role = "guide" if kind.startswith("~") and role == "given" else role
        yield from _shapes(kind.lstrip("~"), tuple(actual[slot] for slot in slots), own_role)


def depict_claim(claim: Goal, role: Role) -> Iterator[Shape]:
    match claim:
        case Predicate():
            yield from _predicate(claim, role)
        case Question(_, points) if claim.kind.is_angle:
            lines = arms(points) if len(points) == 3 else points
            yield from _sides(lines, role)
            yield Mark("arcs", lines, role)
        case Question(_, points):
            yield from _arguments(claim.kind, points, role)
        case AngleEquation(terms, equals):
            lines = tuple(name for _, angle in terms for name in arms(angle))
            yield from _sides(lines, role)
            if len(terms) == 1:
                yield Mark("arcs", lines, role, float(180 * equals / terms[0][0]))
            elif len(terms) == 2 and not equals and terms[0][0] == -terms[1][0]:
                yield Mark("arcs", lines, role)
        case Relation(_, terms):
            for _, points in terms:
                yield from _sides(arms(points) if len(points) == 3 else points, role)


def _shapes(kind: str, points: tuple[str, ...], role: Role) -> Iterator[Shape]:
    match kind:
        case "polygon":
            yield from (Segment((points[i - 1], end), role) for i, end in enumerate(points))
        case "side" | "radius":
            yield Segment(points, role, unless_radius=kind == "radius")
        case "circle":
            yield DrawnCircle(points[1:], points[0], role)
        case "ring":
            yield DrawnCircle(points, None, role)
        case "right" | "ticks" | "arcs":
            yield Mark(kind, points, role)


def _sides(points: Sequence[str], role: Role) -> list[Segment]:
    return [Segment(pair, role) for pair in groups_of(2, points)]


def _arguments(kind: Kind, points: Sequence[str], role: Role) -> Iterator[Shape]:
    """What any statement shows: the segments and polygons that it speaks of."""
    for group in kind.arguments(points):
        if len(group) > 1:
            yield from _shapes("side" if len(group) == 2 else "polygon", group, role)


def _predicate(fact: Predicate, role: Role) -> Iterator[Shape]:
    kind, points = fact.kind, fact.points
    match fact.name:
        case _ if kind.fixed_by:
            yield Segment(points, role) if kind.fixed_by == 2 else DrawnCircle(points, None, role)
        case "circle":
            yield DrawnCircle(points[1:], points[0], role)
        case "midp":
            yield Segment(points, role)
            yield Mark("ticks", (points[1], points[0], points[0], points[2]), role)
        case "cong":
            yield from (Segment(ends, role, role != "goal") for ends in groups_of(2, points))
            yield Mark("ticks", points, role)
        case _:
            yield from _arguments(kind, points, role)
    if fact.name == "perp":
        yield Mark("right", points, role)
    elif fact.name in ("eqangle", "aconst"):
        degrees = None if fact.value is None else float(180 * (fact.value % 1))
        yield Mark("arcs", points, role, degrees)


def depict_goal(
    goal: Goal,
    problem: Problem,
    shapes: Sequence[Shape],
    at: Model,
    hidden: Collection[str],
) -> list[Shape]:
    """Tangency and concurrency are stated as facts about points, but shown as what they mean."""
    literal = list(depict_claim(goal, "goal"))
    if not isinstance(goal, Predicate):
        return literal
    makers = {name: action.calls[0] for action in problem.actions for name in action.outputs}

    def circle(centre: str, point: str, or_guide: bool = False) -> list[Shape]:
        wanted = DrawnCircle((point,), centre, "goal")
        roles = {"goal", "given", "guide"} if or_guide or centre in hidden else {"goal", "given"}
        drawn = (each for each in shapes if isinstance(each, DrawnCircle) and each.role in roles)
        return [wanted] if any(each.is_same(wanted, at) for each in drawn) else []

    if radii := radii_of(goal):
        for centre, new, old in (radii, (radii[0], radii[2], radii[1])):
            call = makers[new]
            if call.construction == "NearestTouch":
                return [DrawnCircle((rim,), o, "goal") for o, rim in groups_of(2, call.inputs)]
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
    middles = {a.outputs[0] for a in problem.actions if a.calls[0].construction == "MidPoint"}
    unnamed = [point for point in goal.points if point in hidden]
    return [point for point in unnamed if point not in middles] or unnamed
