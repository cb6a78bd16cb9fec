"""Lines and circles as the sets of points that are known to lie on them."""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import combinations

from tgfast.language.facts import Fact, Predicate

Apart = Callable[[str, str], bool]
Line = tuple[str, ...]  # all its points, sorted


def kind_of(fact: Fact) -> str:
    return fact.name if isinstance(fact, Predicate) else fact.of


def is_line(fact: Fact) -> bool:
    return kind_of(fact) in ("coll", "midp")


def rim_of(fact: Fact) -> tuple[str, ...]:
    """The four points that ∡ACB = ∡ADB puts on a circle. None for any other fact."""
    match kind_of(fact), fact.points:
        case "eqangle", (c, a, _, b, d, *_) if fact.points == (c, a, c, b, d, a, d, b):
            return (a, b, c, d) if len({a, b, c, d}) == 4 else ()
    return ()


def common_side(fact: Fact) -> tuple[str, ...]:
    """The ends of a side that corresponds to itself in two similar triangles."""
    pairs = zip(combinations(fact.points[:3], 2), combinations(fact.points[3:], 2), strict=True)
    return next((one for one, other in pairs if set(one) == set(other)), ())


def isosceles_of(fact: Fact) -> tuple[str, ...]:
    """The apex and the base of a triangle that is said to be similar to its own mirror image."""
    if kind_of(fact) not in ("simtri", "contri") or set(fact.points[:3]) != set(fact.points[3:]):
        return ()
    fixed = [a for a, b in zip(fact.points[:3], fact.points[3:], strict=True) if a == b]
    return (*fixed, *common_side(fact)) if len(fixed) == 1 else ()


def fix(points: Collection[str], count: int, apart: Apart) -> bool:
    """Whether so many of the points are distinct: two fix a line, and three a circle."""
    return len(points) >= count and any(
        all(apart(*pair) for pair in combinations(some, 2)) for some in combinations(points, count)
    )


def merged(groups: Iterable[Collection[str]], count: int, apart: Apart) -> list[frozenset[str]]:
    """Groups that share `count` distinct points become one."""
    loci: list[frozenset[str]] = []
    for group in groups:
        points = frozenset(group)
        while other := next((each for each in loci if fix(each & points, count, apart)), None):
            loci.remove(other)
            points |= other
        loci.append(points)
    return loci


class Lines:
    """Any two points of a known line name the same line. So does a twin, for its other name."""

    def __init__(
        self, groups: Iterable[Collection[str]], apart: Apart, twins: Mapping[str, str]
    ) -> None:
        self.apart, self.twins = apart, twins
        self.groups = merged(([self.point(name) for name in each] for each in groups), 2, apart)
        self._through = {
            pair: line
            for line in (tuple(sorted(group)) for group in self.groups)
            for pair in combinations(line, 2)
            if apart(*pair)
        }

    def point(self, name: str) -> str:
        return self.twins.get(name, name)

    def through(self, a: str, b: str) -> Line:
        pair = tuple(sorted((self.point(a), self.point(b))))
        return self._through.get((pair[0], pair[1]), pair)

    def including(self, groups: Iterable[Collection[str]]) -> "Lines":
        further = list(groups)
        return Lines([*self.groups, *further], self.apart, self.twins) if further else self

    def has(self, points: Iterable[str]) -> bool:
        names = set(map(self.point, points))
        return any(names <= group for group in self.groups)
