"""The table of goals, such as tangency, that reduce to facts about points added where needed.

A point that the problem already has is used where its construction shows that it will do: a
second point in the same place would have to be proved equal to it first.
"""

from collections.abc import Callable, Sequence
from itertools import combinations, count

from tgfast.language.builder import ProblemBuilder
from tgfast.language.errors import InputError
from tgfast.language.facts import Predicate
from tgfast.language.formats.paper_facts import Shape, points_of
from tgfast.language.incidence import Incidence
from tgfast.language.problem import Action, Call, Origin
from tgfast.language.validation import check_distinct, groups_of


class Reducer:
    def __init__(self, builder: ProblemBuilder, origin: Origin) -> None:
        self._builder = builder
        self._origin = origin

    def reduce(self, name: str, shapes: Sequence[Shape]) -> list[Predicate]:
        self._builder.check_stated(points_of(shapes))
        for shape in shapes:
            check_distinct(shape.points)
        return REDUCTIONS[name](self, shapes)

    def tangent(self, shapes: Sequence[Shape]) -> list[Predicate]:
        lines = [shape.points for shape in shapes if shape.is_line]
        circles = [shape.points for shape in shapes if shape.is_circle]
        if len(shapes) != 2 or (len(lines), len(circles)) not in ((1, 1), (0, 2)):
            raise InputError(
                "`tangent` takes a line and a circle, or two circles; "
                "a circle is `circle(ABC)`, or `circle(O, A)` about O"
            )
        if lines:
            return [self._line_touches(lines[0], circles[0])]
        return [self._circles_touch(*circles)]

    def concurrent(self, shapes: Sequence[Shape]) -> list[Predicate]:
        lines = [shape.points for shape in shapes if shape.is_line]
        if len(lines) != len(shapes) or len(set(map(frozenset, lines))) < max(3, len(lines)):
            raise InputError("`concurrent` takes three or more different lines: AB, CD, EF")
        # Lines through the same points count once, so a long list of them stays quick.
        distinct: dict[frozenset[str], int] = {}
        known = self._incidence()
        for index, line in enumerate(lines):
            distinct.setdefault(frozenset(known.along(line)), index)
        for (one, first), (other, second) in combinations(distinct.items(), 2):
            if len(one & other) == 1:
                (meeting,), used = one & other, (first, second)
                break
        else:
            meeting, used = self._add("X", "IntersectLineLine", lines[0] + lines[1]), (0, 1)
        others = [line for index, line in enumerate(lines) if index not in used]
        facts = [Predicate("coll", (meeting, *line)) for line in others if meeting not in line]
        if not facts:
            raise InputError(f"the lines are all drawn through `{meeting}`, so this says nothing")
        return facts

    def _line_touches(self, line: tuple[str, ...], circle: tuple[str, ...]) -> Predicate:
        centre, rim = self._centre_and_rim(circle)
        if centre in line:
            raise InputError(f"a line through the centre `{centre}` cannot touch the circle")
        on_line = self._incidence().along(line)
        for point in on_line:
            if point in rim:
                return Predicate("perp", (centre, point, *line))
        feet = (point for point in on_line if self._is_foot(point, centre, on_line))
        foot = next(feet, None) or self._add("T", "Foot", (line[0], centre, line[1]))
        return Predicate("cong", (centre, foot, centre, rim[0]))

    def _circles_touch(self, first: tuple[str, ...], second: tuple[str, ...]) -> Predicate:
        centre, rim = self._centre_and_rim(first)
        other_centre, other_rim = self._centre_and_rim(second)
        if centre == other_centre:
            raise InputError(f"two circles about `{centre}` cannot touch")
        for point in rim:
            if point in other_rim:
                return Predicate("coll", (centre, other_centre, point))
        touch = self._add("T", "NearestTouch", (centre, rim[0], other_centre, other_rim[0]))
        return Predicate("cong", (other_centre, touch, other_centre, other_rim[0]))

    def _centre_and_rim(self, circle: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
        """A circle's centre, and the points that are on it by construction."""
        known = self._incidence()
        if len(circle) == 2:
            return circle[0], known.circle_about(*circle).through
        radii = (
            (centre, point)
            for fact in self._facts("cong", "circle", "midp")
            for point in circle
            if point in fact.points
            for centre in fact.points
            if centre not in circle
        )
        for centre, point in dict.fromkeys(radii):
            if set(circle) <= set(rim := known.circle_about(centre, point).through):
                return centre, rim
        centre = self._add("O", "CircumscribedCircle", circle)
        return centre, self._incidence().circle_about(centre, circle[0]).through

    def _incidence(self) -> Incidence:
        return Incidence(self._builder.seed_facts)

    def _is_foot(self, point: str, centre: str, on_line: list[str]) -> bool:
        return any(
            set(first) == {point, centre} and set(second) <= set(on_line)
            for fact in self._facts("perp")
            for first, second in (groups_of(2, fact.points), groups_of(2, fact.points)[::-1])
        )

    def _facts(self, *names: str) -> list[Predicate]:
        return [fact for fact in self._builder.seed_facts if fact.name in names]

    def _add(self, letter: str, construction: str, inputs: tuple[str, ...]) -> str:
        call = Call(construction, inputs)
        for action in self._builder.actions:
            if action.calls == (call,):
                return action.outputs[0]
        names = (f"{letter}{number or ''}" for number in count())
        name = next(name for name in names if name not in self._builder.points)
        self._builder.construct(Action((name,), (call,), self._origin, is_implied=True))
        return name


REDUCTIONS: dict[str, Callable[[Reducer, Sequence[Shape]], list[Predicate]]] = {
    "tangent": Reducer.tangent,
    "concurrent": Reducer.concurrent,
}
