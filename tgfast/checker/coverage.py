"""That a computation is of the general figure, and not of a special case.

Take the 2n coordinates as independent complex numbers. If the hypotheses have a Jacobian of rank r
at the figure, their solutions nearby lie on a connected manifold of dimension 2n − r. If the
parameters and the similarities together move the points in that many directions, they fill an open
part of it. An identity in the parameters then holds on all of it.

Only lower bounds on the two ranks are needed, and arithmetic on balls makes them sure.

The two curves through a point may touch, which costs the Jacobian a rank. If they touch identically
and differ in curvature, and the earlier points are covered, then they have no other common point
nearby. The point then moves just as the computation says, and that stands in for its equations.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import add
from typing import TypeAlias

from flint import acb

from tgfast.checker.equations import Equation, Variable
from tgfast.checker.errors import ProofError
from tgfast.checker.figure import MARGIN, Figure
from tgfast.checker.identities import Coordinates
from tgfast.checker.quotients import Quotient

_Row: TypeAlias = dict[int, acb]

_NEAR = MARGIN / 5  # so that what is apart in the figure is apart in the computation
_LEAST_PIVOT = 10 * MARGIN  # families of solutions that cross near the figure leave a smaller one


def require_same_figure(figure: Figure, coordinates: Coordinates) -> acb:
    """Up to a similarity. Returns the figure's size in the computation."""
    saved = {name: acb(*place) for name, place in figure.points.items()}
    first = next(iter(saved))
    farthest = max(saved, key=lambda name: float(abs(saved[name] - saved[first])))
    origin, places = coordinates.places[first][0], coordinates.places
    scale = (places[farthest][0] - origin) / (saved[farthest] - saved[first])
    size = abs(scale) * figure.size
    for name, (z, w) in places.items():
        wanted = origin + scale * (saved[name] - saved[first])
        if not abs(z - wanted) + abs(w - wanted.conjugate()) < size * _NEAR:
            raise ProofError(f"it puts {name} elsewhere than the saved figure does")
    return acb(size)


def require_coverage(
    coordinates: Coordinates, size: acb, equations: Sequence[Equation], pairs: Sequence[Variable]
) -> None:
    """The hypotheses are these equations, and that the points of each pair are the same."""
    gradients, names = _Gradients(coordinates, size), list(coordinates.places)
    by_last_point = defaultdict(list)
    for stated in equations:
        if points := {name for ends in stated.unknowns for name in ends}:
            by_last_point[max(points, key=names.index)].append(stated)
    jacobian = _Echelon(_LEAST_PIVOT)
    for count, name in enumerate(names):
        rows = [gradients.of(stated) for stated in by_last_point[name]]
        if len(rows) == 2 and gradients.touch(name, by_last_point[name]):
            motions = _motions(coordinates, size, names[:count], 2 * count - jacobian.rank)
            if motions.rank == 2 * count - jacobian.rank:
                moves = (motions.reduced(_motion(coordinates, size, name, part)) for part in (0, 1))
                rows = [{k: x for k, x in move.items() if k >= 0} for move in moves]
        for a, b in (pair for pair in pairs if max(pair, key=names.index) == name):
            rows += [gradients.difference(a, b, part, acb(1)) for part in (0, 1)]
        for row in rows:
            jacobian.add(row)
    freedom = 2 * len(names) - jacobian.rank
    if (reached := _motions(coordinates, size, names, freedom).rank) < freedom:
        raise ProofError(
            f"it covers {reached} of the {freedom} degrees of freedom that the hypotheses leave "
            "in the figure, to first order, and so may be a special case"
        )


class _Echelon:
    """Its rank is at most the true one, for each pivot surely exceeds the least."""

    def __init__(self, least: float, columns: range = range(2**16)) -> None:
        self._least, self._columns = least, columns  # those that may have a pivot
        self._rows: dict[int, _Row] = {}

    @property
    def rank(self) -> int:
        return len(self._rows)

    def reduced(self, given: _Row) -> _Row:
        row = dict(given)
        for column, pivot in self._rows.items():
            if (share := row.pop(column, None)) is not None:
                for other, value in pivot.items():
                    row[other] = row.get(other, 0) - share * value
        return row

    def add(self, given: _Row) -> None:
        row = self.reduced(given)
        sizes = {k: float(value.abs_lower()) for k, value in row.items() if k in self._columns}
        if (largest := max(sizes.values(), default=0.0)) > self._least:
            # The latest point that will do keeps the rows sparse.
            column = max(k for k, size in sizes.items() if size > max(largest / 100, self._least))
            head = row.pop(column)
            self._rows[column] = {other: value / head for other, value in row.items()}


class _Gradients:
    """In the coordinates, in units of the figure's size. Point k has columns 2k and 2k + 1."""

    def __init__(self, coordinates: Coordinates, size: acb) -> None:
        self._coordinates = coordinates
        self._places = {name: (z / size, w / size) for name, (z, w) in coordinates.places.items()}
        self._column = {name: 2 * index for index, name in enumerate(self._places)}

    def difference(self, a: str, b: str, part: int, weight: acb) -> _Row:
        return {self._column[a] + part: -weight, self._column[b] + part: weight} if a != b else {}

    def of(self, stated: Equation) -> _Row:
        weights = {ends: acb(count) for ends, count in stated.unknowns.items()}
        if stated.table not in ("direction", "log"):
            for ends in weights:
                for pair in zip(ends[::2], ends[1::2], strict=True):
                    square = self._vector(*pair, 0) * self._vector(*pair, 1)
                    weights[ends] *= square if stated.table == "square" else square.sqrt()
        largest = max(abs(weight).mid() for weight in weights.values())
        row: _Row = defaultdict(acb)
        for ends, weight in weights.items():
            for a, b, factors in self._logarithms(ends, stated.table == "direction"):
                for part, factor in enumerate(factors):
                    slope = weight * factor / self._vector(a, b, part) / largest
                    for column, value in self.difference(a, b, part, slope).items():
                        row[column] += value
        return row

    def touch(self, point: str, curves: Sequence[Equation]) -> bool:
        """Whether the two have one tangent there for all parameters, but not one curvature."""
        if any(each.table not in ("direction", "log") for each in curves):
            return False
        if any(len(ends) == 3 for each in curves for ends in each.unknowns):
            return False
        arms = [
            [(a if b == point else b, n) for (a, b), n in each.unknowns.items() if point in (a, b)]
            for each in curves
        ]
        signs = [-1 if each.table == "direction" else 1 for each in curves]
        slopes, bends = list[acb](), list[acb]()  # of z̄ as a function of z
        for own, sign in zip(arms, signs, strict=True):
            (f_z, f_w), (f_zz, f_ww) = (
                [sum(n / self._vector(p, point, part) ** power for p, n in own) for part in (0, 1)]
                for power in (1, 2)
            )
            slopes.append(acb(-sign) * f_z / f_w)
            bends.append((sign * f_zz + f_ww * slopes[-1] ** 2) / f_w)
        if not abs(slopes[0] - slopes[1]) < _NEAR or not abs(bends[0] - bends[1]) > _LEAST_PIVOT:
            return False
        vector, constant = self._coordinates.vector, self._coordinates.ring.constant

        def derivative(k: int, part: int) -> Quotient:
            terms = (
                constant(n * signs[k] ** part) * vector(p, point)[part] ** -1 for p, n in arms[k]
            )
            return reduce(add, terms)

        return (derivative(0, 0) * derivative(1, 1) - derivative(1, 0) * derivative(0, 1)).is_zero

    def _logarithms(
        self, ends: Variable, is_direction: bool
    ) -> Iterator[tuple[str, str, tuple[acb | int, acb | int]]]:
        """To first order a quantity's logarithm is a sum of those of z and z̄, for some segments."""
        if len(ends) == 3:  # a sine
            a, b, c = ends
            one, other = (self._vector(b, c, k) * self._vector(b, a, 1 - k) for k in (0, 1))
            factor = (one + other) / (one - other)
            yield from ((b, c, (factor, -factor)), (b, a, (-factor, factor)))
        else:
            for a, b in zip(ends[::2], ends[1::2], strict=True):
                yield a, b, (1, -1 if is_direction else 1)

    def _vector(self, a: str, b: str, part: int) -> acb:
        return self._places[b][part] - self._places[a][part]


def _motions(coordinates: Coordinates, size: acb, names: Sequence[str], enough: int) -> _Echelon:
    """Those of these points, the shortest coordinates first, until the rank is enough."""
    motions = _Echelon(0, range(-(2**16), 0))
    parts = ((name, part) for name in names for part in (0, 1))
    for name, part in sorted(parts, key=lambda at: len(coordinates.exact[at[0]][at[1]].above)):
        if motions.rank < enough:
            motions.add(_motion(coordinates, size, name, part))
    return motions


def _motion(coordinates: Coordinates, size: acb, name: str, part: int) -> _Row:
    """How a coordinate moves with the similarities and parameters, whose columns are negative."""
    number, ring = coordinates.exact[name][part], coordinates.ring
    degrees = [
        max(pair) for pair in zip(number.above.degrees(), number.below.degrees(), strict=True)
    ]
    has_root = max(degrees[: ring.parameters.start], default=0) > 0
    row = {-5 - k: number.slope(k) for k in ring.parameters if has_root or degrees[k] > 0}
    own = 2 * list(coordinates.places).index(name) + part
    return row | {-1 - part: acb(1), -3 - part: coordinates.places[name][part], own: -size}
