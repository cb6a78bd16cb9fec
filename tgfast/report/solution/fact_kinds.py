"""What kind of fact a step states, and the better known facts that it may amount to."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from tgfast.checker.interface import ProofFigure
from tgfast.language.facts import Fact, Predicate, Quantity
from tgfast.language.notation import shared_vertex

ALIKE = ("simtri", "contri")
OF_ANGLES = ("eqangle", "aconst", "direction")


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


def spiral_of(fact: Fact, turn: Callable[[str, str, str], int]) -> tuple[str, ...]:
    """Two triangles that turn alike, from the one corner that corresponds to itself."""
    pairs = sorted(zip(fact.points[:3], fact.points[3:], strict=True), key=lambda p: p[0] != p[1])
    one, other = zip(*pairs, strict=True)
    is_spiral = one[0] == other[0] and one[1] != other[1] and turn(*one) == turn(*other)
    return (*one, *other) if is_spiral else ()


def tables_of(fact: Fact) -> tuple[Quantity, ...]:
    """Where a fact of one equation can be shown, most likely first."""
    table = fact.kind.table if isinstance(fact, Predicate) else fact.of
    if table == "direction":
        return (table,)
    return () if table in (None, "product") else ("log", "length", "square")


def is_power(fact: Fact) -> bool:
    """Whether it reads better as PA · PB = PC · PD."""
    points = fact.points
    return kind_of(fact) == "eqratio" and len(set(points[::2])) == 1


def rotations(points: Sequence[str]) -> list[tuple[str, ...]]:
    return [(*points[i:], *points[:i]) for i in range(len(points))]


def corresponding(figure: ProofFigure, points: Sequence[str]) -> Iterator[tuple[Fact, ...]]:
    """At each corner of two similar triangles: the angles, a side, and the proportion two ways."""
    is_alike = figure.turn(*points[:3]) == figure.turn(*points[3:])
    for (a, b, c), (x, y, z) in zip(rotations(points[:3]), rotations(points[3:]), strict=True):
        angle = Predicate("eqangle", (a, b, a, c, *((x, y, x, z) if is_alike else (x, z, x, y))))
        ratios = ((a, b, a, c, x, y, x, z), (a, b, x, y, a, c, x, z))
        yield angle, Predicate("cong", (a, b, x, y)), *(Predicate("eqratio", r) for r in ratios)


def bisected(fact: Fact) -> tuple[str, ...]:
    """An angle, and then a point of the line that the fact makes one of its bisectors."""
    if kind_of(fact) == "eqangle":
        first, second = shared_vertex(fact.points[:4]), shared_vertex(fact.points[4:])
        if first and second and first[1] == second[1]:
            for (a, vertex, d), (e, _, c) in ((first, second), (second, first)):
                if d == e and a != c:
                    return a, vertex, c, d
    return ()


def is_bisector(rule: str, on: Sequence[str]) -> bool:
    """Whether both points of a radical axis are on both circles."""
    return rule == "line of centres" and len(set(on[2:7])) == len(set(on[7:])) == 1
