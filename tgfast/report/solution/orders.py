"""Orders of points on a line that follow from the definitions and the conditions of a problem."""

from collections.abc import Iterator
from itertools import permutations

from tgfast.language.facts import Position, Predicate
from tgfast.language.incidence import Incidence
from tgfast.language.problem import Problem
from tgfast.report.document import Prose
from tgfast.report.solution.fact_kinds import rotations
from tgfast.report.solution.phrases import fill


class Orders:
    """`given` has the lines and circles of the definitions."""

    def __init__(self, problem: Problem, given: Incidence) -> None:
        self._given = given
        self._known = {each for each in problem.conditions if isinstance(each, Position)}
        self._feet: dict[str, tuple[str, ...]] = {}
        self._incentres: dict[str, set[str]] = {}
        actions = (*problem.actions, *problem.auxiliaries)
        facts = (*problem.hypotheses, *(fact for each in actions for fact in each.facts))
        self._facts = {each for each in facts if isinstance(each, Predicate)}
        for outputs, call in ((each.outputs, call) for each in actions for call in each.calls):
            self._enter(outputs, call.construction, call.inputs)

    def _enter(self, outputs: tuple[str, ...], construction: str, inputs: tuple[str, ...]) -> None:
        match construction:
            case "AcuteTriangle":
                self._known.update(Position("acute", each) for each in rotations(outputs))
            case "AnyPoint":
                self._known.add(Position("between", (inputs[0], *outputs, inputs[1])))
            case "Foot":
                self._feet[outputs[0]] = inputs
            case "InCenter" | "InCircle":
                self._known.add(Position("inside", (outputs[-1], *inputs)))
                self._incentres[outputs[-1]] = {*inputs}
                for contact, (_, b, c) in zip(outputs[:-1], rotations(inputs), strict=False):
                    self._feet[contact] = (b, outputs[-1], c)

    def why_between(self, a: str, point: str, b: str) -> Prose | None:
        """A clause. It is empty if a definition says as much, and None if only the figure does."""
        return min(self._reasons(a, point, b), key=len, default=None)

    def _reasons(self, a: str, point: str, b: str) -> Iterator[Prose]:
        if self._has("between", a, point, b) or self._is_given("midp", point, a, b):
            yield ()
        if (foot := self._feet.get(point)) and {*foot[::2]} == {a, b}:
            apex = foot[1]
            if {a, b} < self._incentres.get(apex, set()):
                yield ()
            if self._has("acute", apex, a, b) and self._has("acute", apex, b, a):
                yield fill("{∠012} and {∠021} are acute", (apex, a, b))
            if self._is_given("perp", apex, a, apex, b):
                yield fill("{12} is the hypotenuse of {△012}", (apex, a, b))
        for each in sorted(self._known, key=lambda each: each.points):
            if each.name == "inside" and len(each.points) == 4:
                inner, *corners = each.points
                if self._is_on_cevian(a, point, b, inner, corners):
                    yield fill("{0} lies inside {△123}", each.points)
            elif each.name == "convex" and len(each.points) == 4:
                diagonals = each.points[::2], each.points[1::2]
                is_crossing = all(point in self._given.line(*ends) for ends in diagonals)
                if is_crossing and {a, b} in map(set, diagonals):
                    yield fill("{} is convex", each.points)

    def _is_on_cevian(self, a: str, point: str, b: str, inner: str, corners: list[str]) -> bool:
        """A line from a corner through an inner point meets the far side beyond that point."""
        line, rim = self._given.line, self._given.circle_through(*corners).through
        for apex, *side in permutations(corners):
            if side == [a, b] and point in line(apex, inner) and point in line(a, b):
                return True
            for end in {a, b} - {apex} if point == inner and apex in (a, b) else ():
                if end in line(apex, inner) and (end in line(*side) or end in rim):
                    return True
        return False

    def _has(self, name: str, *points: str) -> bool:
        return not self._known.isdisjoint((Position(name, points), Position(name, points[::-1])))

    def _is_given(self, name: str, *points: str) -> bool:
        return not self._facts.isdisjoint(Predicate(name, points).variants())
