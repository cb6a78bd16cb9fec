"""Which points facts put on one line or one circle."""

import operator
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import combinations, permutations, starmap
from typing import NamedTuple, TypeAlias, TypeVar

from tgfast.language.curves import Circle, Line
from tgfast.language.facts import Goal, Predicate

Apart: TypeAlias = Callable[[str, str], bool]
_Curve = TypeVar("_Curve", Line, Circle)


class Crowd(NamedTuple):
    """More names than two different curves have common points."""

    places: int
    names: frozenset[str]


class Incidence:
    """Lines that share two points are one, and so are circles that share three.

    Those points must be apart. Without a figure to ask, different names are taken to be,
    except within a crowd.
    """

    def __init__(
        self,
        facts: Iterable[Goal] = (),
        is_apart: Apart = operator.ne,
        lines: Iterable[Collection[str]] = (),
        crowds: Iterable[Crowd] = (),
    ) -> None:
        self.is_apart = is_apart
        self._crowds = [*crowds]
        self.collinear = list(lines)  # these three as the facts state them
        self.concyclic: list[Collection[str]] = []
        self._equidistant: dict[str, list[Collection[str]]] = {}  # by centre
        self.rims: dict[str, list[set[str]]] = {}  # by centre: the points at each distance
        self._merged = 0  # how many of `collinear` are in `_lines`
        self._lines: list[Line] = []
        self._through: dict[tuple[str, ...], Line] = {}
        for fact in facts:
            self.add(fact)

    def add(self, fact: Goal) -> None:
        if not isinstance(fact, Predicate):
            return
        if fact.kind.fixed_by:
            (self.collinear if fact.kind.fixed_by == 2 else self.concyclic).append(fact.points)
        elif radii := radii_of(fact):
            centre, *ends = radii
            self._equidistant.setdefault(centre, []).append(ends)
            rims = self.rims.get(centre, [])
            others = [rim for rim in rims if rim.isdisjoint(ends)]
            self.rims[centre] = [*others, set(ends).union(*(r for r in rims if r not in others))]
        elif fact.kind.parts:
            for part in fact.parts:
                self.add(part)

    def apart(self, *points: str) -> bool:
        if self._crowds and any(len(points) > n and c.issuperset(points) for n, c in self._crowds):
            return False
        return all(starmap(self.is_apart, combinations(points, 2)))

    def has_apart(self, count: int, points: Collection[str]) -> bool:
        """Whether so many of the points are apart: two fix a line, and three a circle."""
        return len(points) >= count and any(starmap(self.apart, combinations(points, count)))

    def lines(self) -> list[Line]:
        if self._merged < len(self.collinear):
            for points in self.collinear[self._merged :]:
                line = points if isinstance(points, Line) else Line(points)
                _enter(line, self._lines, lambda one, other: self.has_apart(2, one & other))
            self._merged = len(self.collinear)
            pairs = ((pair, line) for line in self._lines for pair in permutations(line, 2))
            self._through = {pair: line for pair, line in pairs if self.is_apart(*pair)}
        return self._lines

    def line(self, a: str, b: str) -> Line:
        if self._merged < len(self.collinear):
            self.lines()
        return self._through.get((a, b)) or self._through.setdefault((a, b), Line((a, b)))

    def is_collinear(self, points: Collection[str]) -> bool:
        return any(line.issuperset(points) for line in self.lines())

    def is_stated_collinear(self, points: Collection[str]) -> bool:
        """By one fact. Two lines that share two points may differ, if those points coincide."""
        return any(set(points).issubset(line) for line in self.collinear)

    def along(self, ends: Sequence[str]) -> list[str]:
        """The points that the facts add to a line one after another, in that order."""
        return self._grown(ends, [(2, line) for line in self.collinear])

    def is_assumed_collinear(self, points: Sequence[str]) -> bool:
        return set(points).issubset(self.along(points[:2]))

    def circles(self) -> list[Circle]:
        """Those that are known by concyclic points."""
        circles: list[Circle] = []
        for rim in self.concyclic:
            _enter(Circle(tuple(rim)), circles, self.is_same_circle)
        return circles

    def is_same_circle(self, one: Circle, other: Circle) -> bool:
        shared = set(one.through).intersection(other.through)
        return self.has_apart(1 if one.centre and one.centre == other.centre else 3, shared)

    def circle_through(self, *corners: str) -> Circle:
        groups = [*self.concyclic, *(rim for rims in self.rims.values() for rim in rims)]
        return Circle(tuple(self._grown(corners, [(3, group) for group in groups])))

    def circle_about(self, centre: str, point: str) -> Circle:
        groups = [(1, ends) for ends in self._equidistant.get(centre, ())]
        groups += [(3, group) for group in self.concyclic]
        return Circle(tuple(self._grown([point], groups)), centre)

    def rim(self, centre: str, point: str) -> set[str]:
        """The points that are stated to be as far from the centre as this one."""
        return next((rim for rim in self.rims.get(centre, ()) if point in rim), {point})

    def centre_of(self, *points: str) -> str | None:
        centres = (each for each in self.rims if self.rim(each, points[0]).issuperset(points))
        return next(centres, None)

    def _grown(self, start: Iterable[str], groups: list[tuple[int, Collection[str]]]) -> list[str]:
        """Takes in each group that shares its number of points, until none is left."""
        members, size = dict.fromkeys(start), 0
        while size < len(members):
            size = len(members)
            for count, group in groups:
                if self.has_apart(count, members.keys() & group):
                    members.update(dict.fromkeys(group))
        return list(members)


def _enter(curve: _Curve, known: list[_Curve], is_same: Callable[[_Curve, _Curve], bool]) -> None:
    while same := next((each for each in known if is_same(each, curve)), None):
        known.remove(same)
        curve = same.joined(curve)
    known.append(curve)


def radii_of(claim: Goal) -> tuple[str, ...]:
    """O, A and B of a claim OA = OB, and nothing for any other."""
    if not isinstance(claim, Predicate) or claim.name != "cong":
        return ()
    first, second = set(claim.points[:2]), set(claim.points[2:])
    if len(first & second) != 1 or len(first | second) != 3:
        return ()
    return (*(first & second), *(first - second), *(second - first))
