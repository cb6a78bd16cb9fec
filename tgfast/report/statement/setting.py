"""A problem as the wording sees it: its structure, its triangle, and its bisectors and centres."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

from tgfast.language.curves import Line, curve_of
from tgfast.language.facts import Points, Predicate
from tgfast.language.loci import constrains, loci_of
from tgfast.language.problem import Action, Call, Problem
from tgfast.report.statement.choices import Choices
from tgfast.report.statement.structure import Structure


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
        self.facts = [
            f for action in problem.actions if not constrains(action) for f in action.facts
        ]
        self.facts += [
            Predicate("perp", (action.inputs[2], *action.outputs, *action.inputs[:2]))
            for action in problem.actions
            if [call.construction for call in action.calls] == ["OrthoCenter"]
        ]
        self.structure = Structure(self.facts, self.points)
        self.bisectors: dict[Line, list[Bisector]] = {}
        self.touching: dict[str, TouchingCircle] = {}  # by centre
        self.contacts: dict[str, tuple[str, frozenset[str]]] = {}  # a centre and a side
        for action in problem.actions:
            if not constrains(action):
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
