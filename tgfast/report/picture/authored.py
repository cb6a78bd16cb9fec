"""The shapes of a problem that its author wrote with more than points.

They are the lines and circles that it speaks of, and the segments and polygons of its formulas.
Whatever leans on a point that only the lowering needs is left out.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from tgfast.language.authored import Authored, math, unmarked
from tgfast.language.curves import Circle, Line
from tgfast.language.plane import Z, off_line
from tgfast.language.problem import Action, Problem
from tgfast.report.picture.shapes import DrawnCircle, Model, Role, Segment, Shape, depict_claim
from tgfast.report.statement.authored import Mention, asking, mentions
from tgfast.tolerances import VISIBLE

# What follows these words in a task only serves to describe what the task is about.
_DESCRIBING = re.compile(
    r"((centre|image|(in|ex)circle|(Euler|Simson) line) of|respect to|diameter|inversion in"
    r"|(from|tangent at) \S+ to)( triangle| circle)? $"
)


@dataclass(frozen=True)
class DrawnLine:
    """One that needs a label, or has too few `points` in the picture to run between them."""

    line: Line
    points: tuple[str, ...]
    role: Role


def course(line: Line, at: Mapping[str, Z]) -> tuple[Z, Z]:
    """A point of the line and its direction."""
    locus = line.definition
    match locus and locus.construction, [at[name] for name in (locus.inputs if locus else line)]:
        case "OnParallel", (p, a, b):
            return p, b - a
        case "OnPerpendicular", (p, a, b):
            return p, (b - a) * 1j
        case "OnTangent", (p, o):
            return p, (p - o) * 1j
        case "OnPerpBisector", (a, b):
            return (a + b) / 2, (b - a) * 1j
        case "OnBisector" | "OnExternalBisector" as kind, (a, b, c):
            inner = (a - b) * ((c - b) / (a - b)) ** 0.5
            return b, inner if kind == "OnBisector" else inner * 1j
        case "OnMirroredLine", (a, b, c):
            return b, (c - b) ** 2 / (a - b)
        case "OnAngleCopy", (a, b, c, d, e):
            return a, (b - a) * (c - d) / (e - d)
        case "OnTurnCopy", (p, a, b, c, d, e, f):
            return p, (b - a) * (f - e) / (d - c)
        case "OnLine", (a, b):
            return a, b - a
    a, b = (at[name] for name in sorted(line)[:2])
    return a, b - a


class AuthoredShapes:
    """`hidden` points get no label. Some of them still have a part in what is said."""

    def __init__(
        self, problem: Problem, authored: Authored, at: Model, hidden: Collection[str]
    ) -> None:
        self._problem, self._authored, self._at = problem, authored, at
        self._hidden = frozenset(hidden)
        task = asking(authored)
        self._given = " ".join(each for each in authored.sentences if each not in task)
        self._asked = ". ".join([each.words for each in authored.asked] or task)
        self._in_goals = {point for goal in problem.goals for point in goal.points}
        claimed = self._in_goals.union(*(claim.points for claim in problem.assumptions))
        # Where curves meet or touch, as a claim has it.
        self._meetings = {
            point
            for point in authored.hidden & claimed
            if sum(self._holds(curve, point) for curve in authored.curves) > 1
        }
        spoken = self._described(" ".join((*authored.sentences, *authored.preface)))
        self.scaffolding = self._hidden - spoken - self._meetings

    @property
    def subjects(self) -> list[str]:
        """The points without a label that the task is about."""
        asked = self._described(" ".join((self._asked, *self._authored.preface)))
        loci = filter(None, (curve.definition for curve in self._authored.curves))
        spanning = {point for locus in loci for point in locus.inputs}
        return sorted(asked | (self._meetings & self._hidden & self._in_goals - spanning))

    def role_of(self, action: Action) -> Role | None:
        """None if it is not depicted. What only a solution names is as an auxiliary."""
        outputs = {*action.outputs}
        polygons = (each.points for each in self._mentions if _kind(each) == "polygon")
        is_part = len(outputs) == 3 and any(outputs < {*corners} for corners in polygons)
        if outputs <= self._hidden and not outputs & self._described(self._given + self._asked):
            return None
        if is_part and not action.inputs:  # its third side would be a diagonal
            return None
        is_revealed = outputs <= self._authored.hidden and not outputs <= self._hidden
        return "auxiliary" if is_revealed else "given"

    def shapes(self, constructed: Iterable[Shape]) -> list[Shape]:
        """With those of the constructions that need no scaffolding."""
        problem, lowered = self._problem, list(constructed)
        lowered += [
            shape for claim in problem.assumptions for shape in depict_claim(claim, "given")
        ]
        # A length that is given as a number is lowered to a ratio with some other segment.
        for goal in () if self._authored.has_unit else problem.goals:
            lowered += depict_claim(goal, "goal") if self._hidden.isdisjoint(goal.points) else ()
        revealed = self._authored.hidden - self._hidden
        shapes = [
            replace(each, role="auxiliary") if revealed.intersection(_points_of(each)) else each
            for each in lowered
            if self.scaffolding.isdisjoint(_points_of(each))
        ]
        shapes += [shape for each in self._mentions for shape in _depict_mention(each, "given")]
        for each in mentions(self._asked, problem.points):
            shapes += _depict_mention(each, "given" if _DESCRIBING.search(each.before) else "goal")
        for curve in self._authored.curves:
            if isinstance(curve, Circle):
                shapes.append(DrawnCircle(curve.through, curve.centre, self._role(curve)))
            elif len(points := self._anchors(curve)) > 1:
                shapes.append(Segment(points, self._role(curve)))
        return shapes

    def lines(self) -> list[DrawnLine]:
        lines = (each for each in self._authored.curves if isinstance(each, Line))
        if (transcript := self._problem.transcript) and transcript.is_drawing:
            # GeoGebra names every segment, but the statement speaks of it by its points.
            lines = (each for each in lines if not _is_joining(each))
        drawn = (DrawnLine(line, self._anchors(line), self._role(line)) for line in lines)
        # Of two solutions, the one that a condition only tells apart from the other is not meant.
        told = {point for each in self._problem.conditions for point in each.points}
        return [
            each
            for each in drawn
            if each.line.name or len(each.points) == 1 or not (each.points or each.line & told)
        ]

    def lone_circles(self) -> list[Circle]:
        """Those that too few points would bring into view."""
        circles = (each for each in self._authored.curves if isinstance(each, Circle))
        return [each for each in circles if len({*each.through} - self._hidden) < 2]

    @cached_property
    def _mentions(self) -> list[Mention]:
        return [*mentions(self._given, self._problem.points)]

    def _described(self, words: str) -> set[str]:
        """A phrase such as "a point on w" is not about any one point."""
        phrases = ((point, self._authored.definitions.get(point, "")) for point in self._hidden)
        return {point for point, phrase in phrases if phrase.startswith("the ") and phrase in words}

    def _holds(self, curve: Line | Circle, point: str) -> bool:
        if isinstance(curve, Circle):
            return curve.holds(point, self._at)
        start, way = course(curve, self._at)
        return off_line(self._at[point], start, start + way) < VISIBLE

    def _anchors(self, line: Line) -> tuple[str, ...]:
        """One for each place."""
        others = (self._meetings | self._in_goals) - self.scaffolding
        points = sorted((line - self.scaffolding).union(p for p in others if self._holds(line, p)))
        return tuple(
            point
            for at, point in enumerate(points)
            if all(abs(self._at[point] - self._at[other]) > VISIBLE for other in points[:at])
        )

    def _role(self, curve: Line | Circle) -> Role:
        if curve.name:
            befores = self._asked.split(math(curve.name))[:-1]
            is_asked = any(not _DESCRIBING.search(unmarked(each)) for each in befores)
            return "goal" if is_asked else "given"
        points = {*curve} if isinstance(curve, Line) else {*curve.through, curve.centre}
        unnamed = self._in_goals & self._authored.hidden
        if points & unnamed or any(self._holds(curve, point) for point in unnamed):
            return "goal"
        is_unused = all(curve.definition not in action.calls for action in self._problem.actions)
        is_described = isinstance(curve, Line) and len(curve) < 2 and is_unused
        is_met = is_described and any(self._holds(curve, point) for point in self._in_goals)
        return "goal" if is_met else "given"


def first_polygon(problem: Problem, authored: Authored) -> tuple[str, ...]:
    """The one that the statement opens with, or else its first named points."""
    named = [point for point in problem.points if point not in authored.hidden]
    said = mentions(" ".join(authored.sentences), named)
    polygons = (each.points for each in said if _kind(each) == "polygon")
    return next((each for each in polygons if {*each} == {*named[: len(each)]}), (*named[:3],))


def _is_joining(line: Line) -> bool:
    return line.definition is not None and line.definition.construction == "OnLine"


def _kind(mention: Mention) -> str:
    before, points = mention
    if before.endswith("arc ") or len(points) < 2 or len({*points}) < len(points):
        return ""
    if len(points) == 2 or before.endswith(("∠", "∡", " angle ", "∠(", "∡(")):
        return "path"
    return "circle" if re.search(r"\bcircle[ (]$", before) else "polygon"


def _depict_mention(mention: Mention, role: Role) -> Iterator[Shape]:
    kind, points = _kind(mention), mention.points
    if kind == "circle":
        yield DrawnCircle(points, None, role)
    elif kind:
        for at in range(kind == "path", len(points)):
            yield Segment((points[at - 1], points[at]), role)


def _points_of(shape: Shape) -> tuple[str, ...]:
    if isinstance(shape, DrawnCircle):
        return (*shape.through, *filter(None, [shape.centre]))
    return shape.points
