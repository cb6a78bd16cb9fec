"""What a reader sees at once in a construction: lines, right angles, circles and midpoints, and
the triangle with its bisectors and centres.

All of it follows from the seed facts. The figure only says which points are distinct.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations, permutations, product
from typing import NamedTuple

from tgfast.language.curves import Line, curve_of
from tgfast.language.facts import Goal, Points, Predicate
from tgfast.language.incidence import Incidence, radii_of
from tgfast.language.loci import constrains, loci_of
from tgfast.language.plane import places_of, signed_area
from tgfast.language.problem import Action, Call, Problem
from tgfast.language.validation import groups_of
from tgfast.report.statement.choices import Choices
from tgfast.tolerances import DISTINCT


class Structure(Incidence):
    def __init__(self, facts: Iterable[Predicate], points: Points) -> None:
        self._points = at = places_of(points)
        xs, ys = zip(*points.values(), strict=True) if points else ((0,), (0,))
        self._tolerance = least = DISTINCT * max(max(xs) - min(xs), max(ys) - min(ys))
        super().__init__((), lambda a, b: abs(at[a] - at[b]) > least)
        self._turns: list[tuple[tuple[str, ...], bool]] = []  # two lines; whether perpendicular
        self._directions: dict[Line, tuple[int, bool]] = {}  # a family, and which of its two ways
        self._equal_angles: list[tuple[str, ...]] = []
        self.midpoints: dict[tuple[str, frozenset[str]], None] = {}
        self.extend(facts)

    def extend(self, facts: Iterable[Predicate]) -> None:
        """With all that evidently follows."""
        pending = list(facts)
        while pending:
            for fact in pending:
                self.add(fact)
                if fact.name == "midp":
                    self.midpoints[fact.points[0], frozenset(fact.points[1:])] = None
                elif fact.name in ("perp", "para"):
                    self._turns.append((fact.points, fact.name == "perp"))
                elif fact.name == "eqangle":
                    self._equal_angles.append(fact.points)
            self._sort_directions()
            pending = [fact for fact in self._consequences() if not self.knows(fact)]

    def is_triangle(self, a: str, b: str, c: str) -> bool:
        p, q, r = (self._points[point] for point in (a, b, c))
        return bool(abs(signed_area(p, q, r)) > self._tolerance * abs(q - p))

    def lines_at(self, line: Line, *, right_angle: bool) -> list[Line]:
        """The other lines that are perpendicular, or else parallel, to this one."""
        if line not in self._directions:
            return []
        family, way = self._directions[line]
        wanted = (family, way != right_angle)
        return [each for each, its in self._directions.items() if its == wanted and each != line]

    def are_perpendicular(self, first: Line, second: Line) -> bool:
        one, other = self._directions.get(first), self._directions.get(second)
        return one is not None and other == (one[0], not one[1])

    def is_midpoint(self, middle: str, a: str, b: str) -> bool:
        return (middle, frozenset((a, b))) in self.midpoints

    def is_mediator(self, line: Line, a: str, b: str) -> bool:
        """Whether the line is the perpendicular bisector of AB."""
        centres = [point for point in line if b in self.rim(point, a)]
        if not centres or not self.apart(a, b):
            return False
        is_upright = self.are_perpendicular(line, self.line(a, b))
        return is_upright or any(self.apart(centres[0], other) for other in centres[1:])

    def suggests(self, goal: Goal) -> bool:
        """Whether it knows the goal, or would once a line is called a perpendicular bisector."""
        if isinstance(goal, Predicate) and goal.name == "perp":
            for ends, others in permutations(groups_of(2, goal.points)):
                chords = combinations(self.line(*others), 2)
                if any(self.is_mediator(self.line(*ends), *chord) for chord in chords):
                    return True
        elif isinstance(goal, Predicate) and goal.name in ("cong", "midp"):
            radii = radii_of(goal) if goal.name == "cong" else goal.points
            lines = (self.line(radii[0], other) for other in self._points) if radii else ()
            if radii and any(self.is_mediator(line, *radii[1:]) for line in lines):
                return True
        return self.knows(goal)

    def knows(self, goal: Goal) -> bool:
        if not isinstance(goal, Predicate):
            return False
        points, pairs = goal.points, groups_of(2, goal.points)
        match goal.name:
            case "coll":
                return self.line(*points[:2]).issuperset(points)
            case "cyclic":
                return set(points).issubset(self.circle_through(*points[:3]).through)
            case "circle":
                return self.rim(*points[:2]).issuperset(points[1:])
            case "midp":
                return self.is_midpoint(*points)
            case "cong":
                radii = radii_of(goal)
                return bool(radii) and radii[2] in self.rim(*radii[:2])
            case "perp":
                return self.are_perpendicular(*(self.line(*pair) for pair in pairs))
            case "para":
                first, second = (self.line(*pair) for pair in pairs)
                return first == second or second in self.lines_at(first, right_angle=False)
            case "eqangle":
                return self._angle_key(points) in map(self._angle_key, self._equal_angles)
        return False

    def _angle_key(self, points: tuple[str, ...]) -> set[frozenset[Line]]:
        a, b, c, d = (self.line(*pair) for pair in groups_of(2, points))
        return {frozenset((a, d)), frozenset((b, c))}

    def _sort_directions(self) -> None:
        directions: dict[Line, tuple[int, bool]] = {}
        for points, is_right in self._turns:
            first, second = self.line(*points[:2]), self.line(*points[2:])
            family, way = directions.setdefault(first, (len(directions), False))
            old, old_way = directions.setdefault(second, (family, way != is_right))
            if old != family:
                flips = old_way != (way != is_right)
                for line, (its, its_way) in directions.items():
                    if its == old:
                        directions[line] = (family, its_way != flips)
        self._directions = directions

    def _consequences(self) -> Iterator[Predicate]:
        for (first, one), (second, other) in combinations(self._directions.items(), 2):
            if one == other and first & second:
                yield from self._proper("coll", *sorted(first | second))
        for centre, rims in self.rims.items():
            for rim in rims:
                if self.concyclic and len(rim) > 2:
                    known = min(rim)
                    others = sorted(set(self.circle_through(*rim).through) - rim)
                    yield from (Predicate("cong", (centre, known, centre, p)) for p in others)
                for a, b in combinations(sorted(rim), 2):
                    yield from self._about_chord(centre, a, b, rim)

    def _about_chord(self, centre: str, a: str, b: str, rim: set[str]) -> Iterator[Predicate]:
        chord = self.line(a, b)
        is_diameter = centre in chord
        for c in self._points if is_diameter else rim:
            is_right = self.are_perpendicular(self.line(c, a), self.line(c, b))
            if is_right and c not in chord and self.apart(a, b, c):  # Thales, both ways
                yield Predicate("cong", (centre, a, centre, c))
                is_diameter = True
        if is_diameter:
            yield from self._proper("midp", centre, a, b)
        for foot in sorted(chord - {centre}):
            if self.is_mediator(self.line(centre, foot), a, b):
                yield from self._proper("midp", foot, a, b)

    def _proper(self, name: str, *points: str) -> Iterator[Predicate]:
        if self.apart(*points):
            yield Predicate(name, points)


class Bisector(NamedTuple):
    vertex: str
    ends: frozenset[str]
    is_external: bool


class TouchingCircle(NamedTuple):
    """The incircle of a triangle, or its excircle opposite one corner."""

    corners: frozenset[str]
    opposite: str | None


class Setting:
    """A `literal` one has no classical names for points that the problem constructs otherwise."""

    def __init__(self, problem: Problem, points: Points, *, literal: bool = False) -> None:
        self.problem, self.literal = problem, literal
        self.points = {name: points[name] for name in problem.points}
        self.taken = frozenset(points)  # names, those of auxiliaries included
        order = (*sorted(self.triangle), *problem.points[len(self.triangle) :])
        self.places = {name: place for place, name in enumerate(order)}
        self.makers = {name: action for action in problem.actions for name in action.outputs}
        unconstrained = [action for action in problem.actions if not constrains(action)]
        self.facts = [fact for action in unconstrained for fact in action.facts]
        self.facts += [
            Predicate("perp", (action.inputs[2], *action.outputs, *action.inputs[:2]))
            for action in problem.actions
            if [call.construction for call in action.calls] == ["OrthoCenter"]
        ]
        self.structure = Structure(self.facts, self.points)
        self.bisectors: dict[Line, list[Bisector]] = {}
        self.touching: dict[str, TouchingCircle] = {}  # by centre
        self.contacts: dict[str, tuple[str, frozenset[str]]] = {}  # a centre and a side
        for action in unconstrained:
            self._note_bisectors(action)
        self._note_contacts()

    def choices(self, point: str) -> Choices:
        return Choices(self.problem, self.points, self.makers[point])

    @cached_property
    def triangle(self) -> tuple[str, ...]:
        """The corners of the triangle from which the figure grows, if it does."""
        for first in self.problem.actions[:1]:
            if len(first.calls) == 1 and first.calls[0].construction.endswith("Triangle"):
                return first.outputs
        return ()

    def in_order(self, points: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(points, key=self.places.__getitem__))

    def construction_of(self, point: str) -> str:
        calls = self.makers[point].calls
        return calls[0].construction if len(calls) == 1 else ""

    def line_of(self, point: str, locus: Call) -> Line | None:
        """The locus as a line, if it is a whole line through one of its inputs."""
        if not isinstance(given := curve_of(locus), Line):
            return None
        anchors = (each for each in locus.inputs if each in given)
        lines = (self.structure.line(point, p) for p in anchors if self.structure.apart(point, p))
        return next(lines, None)

    def lines_through(self, point: str) -> list[Line]:
        """The straight loci that define the point."""
        lines = (self.line_of(point, locus) for locus in loci_of(self.makers[point]))
        return [line for line in lines if line]

    def draws_circle(self, centre: str, point: str) -> bool:
        """Whether the problem puts a point on the circle about this centre through this point."""
        rim = self.structure.rim(centre, point)
        return any(
            (
                locus.construction == "OnCircle"
                and locus.inputs[0] == centre
                and locus.inputs[1] in rim
            )
            or (locus.construction == "OnDiameterCircle" and rim.issuperset(locus.inputs))
            for action in self.problem.actions
            for locus in loci_of(action)
        )

    def bisectors_on(self, line: Line) -> Iterator[Bisector]:
        yield from self.bisectors.get(line, ())
        for other in self.structure.lines_at(line, right_angle=True):
            for each in self.bisectors.get(other, ()):
                if each.vertex in line:
                    yield each._replace(is_external=not each.is_external)

    def _note_bisectors(self, action: Action) -> None:
        for call in action.calls:
            name, inputs = call.construction, call.inputs
            if name in ("InCenter", "InCircle", "ExCenter", "ExCircle"):
                opposite = inputs[0] if name.startswith("Ex") else None
                self._note_centre(action.outputs[-1], TouchingCircle(frozenset(inputs), opposite))
            elif name in ("OnBisector", "OnExternalBisector"):
                bisector = Bisector(inputs[1], frozenset(inputs[::2]), "External" in name)
                if line := self.line_of(action.outputs[0], call):
                    self.bisectors.setdefault(line, []).append(bisector)
        lines = self.lines_through(action.outputs[0]) if action.outputs else []
        if len(lines) == 2 and not self.literal:
            for one, other in product(*(list(self.bisectors_on(line)) for line in lines)):
                corners = one.ends | {one.vertex}
                if one.vertex != other.vertex and corners == other.ends | {other.vertex}:
                    outer = {each.vertex for each in (one, other) if each.is_external}
                    inner = {one.vertex, other.vertex} - outer or corners - outer
                    opposite = min(inner) if outer else None
                    self._note_centre(action.outputs[0], TouchingCircle(corners, opposite))
                    return

    def _note_centre(self, centre: str, circle: TouchingCircle) -> None:
        self.touching[centre] = circle
        for vertex in sorted(circle.corners):
            is_external = circle.opposite not in (None, vertex)
            bisector = Bisector(vertex, circle.corners - {vertex}, is_external)
            self.bisectors.setdefault(self.structure.line(vertex, centre), []).append(bisector)

    def _note_contacts(self) -> None:
        structure, radii = self.structure, []
        for centre, circle in self.touching.items():
            feet = []
            for ends in combinations(self.in_order(circle.corners), 2):
                side = structure.line(*ends)
                for foot in self.in_order(side - circle.corners):
                    if structure.are_perpendicular(structure.line(centre, foot), side):
                        self.contacts.setdefault(foot, (centre, frozenset(ends)))
                        feet.append(foot)
            radii += [Predicate("cong", (centre, feet[0], centre, foot)) for foot in feet[1:]]
        self.facts += radii
        structure.extend(radii)
