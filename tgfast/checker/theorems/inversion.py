"""Similar triangles after inversion.

As complex numbers, (C − B)(D − A) + (A − C)(D − B) + (B − A)(D − C) = 0. So these three products
are the sides of a triangle, opposite the corners A, B and C: the shape of ABC inverted about D.
A step compares that triangle with WXY inverted about Z, or with WXY itself if Z repeats W.
"""

from itertools import combinations

from tgfast.checker.equations import Equation, equation
from tgfast.checker.errors import ProofError
from tgfast.checker.figure import Vector, clear_sign, cross, dot
from tgfast.checker.theorems.declaration import Claim, Family, Instance
from tgfast.language.facts import Quantity

FAMILY = Family()

_SLOTS = "ABCD WXYZ"
_A, _B, _C = range(3)


class _Triangle:
    def __init__(self, on: Instance, slots: str) -> None:
        *corners, centre = on[slots]
        is_plain = centre == corners[0]
        for pair in combinations(corners if is_plain else on[slots], 2):
            on.figure.require_apart(*pair)
        self._figure = on.figure
        self.points = on[slots]
        self._sides = [
            [(corners[(i + 1) % 3], corners[(i + 2) % 3]), *[(corners[i], centre)][is_plain:]]
            for i in range(3)
        ]
        self.name = on.figure.spell(corners) + ("" if is_plain else f" inverted about {centre}")

    def terms(self, corner: int, sign: int) -> list[tuple[int, tuple[str, str]]]:
        """One side at the corner less the other."""
        return [(sign, ends) for ends in self._sides[(corner + 1) % 3]] + [
            (-sign, ends) for ends in self._sides[(corner + 2) % 3]
        ]

    def arms(self, corner: int) -> tuple[Vector, Vector]:
        """The two sides as vectors that start at the corner."""
        x, y = self._vector((corner + 1) % 3)
        return self._vector((corner + 2) % 3), (-x, -y)

    def turn(self) -> int:
        """Its orientation. By the law of sines, one angle clear of 0° and 180° makes it real."""
        sign = clear_sign(cross, *self.arms(_A))
        if not sign:
            raise ProofError(f"{self.name} is flat")
        self._figure.note(f"{self.name} is not flat")
        return sign

    def _vector(self, side: int) -> Vector:
        x, y = 1, 0
        for ends in self._sides[side]:
            u, v = self._figure.vector(*ends)
            x, y = x * u - y * v, x * v + y * u
        return x, y


class _Pair:
    def __init__(self, on: Instance) -> None:
        self._figure = on.figure
        self.one, self.other = _Triangle(on, "ABCD"), _Triangle(on, "WXYZ")

    def likeness(self) -> int:
        sign = self.one.turn() * self.other.turn()
        way = "alike" if sign > 0 else "oppositely"
        self._note(f"{self.one.name} and {self.other.name} are oriented {way}")
        return sign

    def require_same_kind(self, corner: int) -> None:
        """Both angles are less than right, or both are more."""
        signs = {clear_sign(dot, *each.arms(corner)) for each in (self.one, self.other)}
        if len(signs) > 1 or 0 in signs:
            raise ProofError("the angles are not both acute or both obtuse")
        kind = "acute" if 1 in signs else "obtuse"
        place = ("first", "second", "third")[corner]
        self._note(f"the {place} angles of {self.one.name} and {self.other.name} are {kind}")

    def _note(self, condition: str) -> None:
        self._figure.note(condition, self.one.points, self.other.points)

    def angle(self, corner: int) -> Equation:
        return self._agree("direction", corner, self.likeness(), 0)

    def ratio(self, corner: int) -> Equation:
        return self._agree("log", corner, 1, 1)

    def flat(self, triangle: _Triangle) -> Equation:
        return equation(self._figure, "direction", triangle.terms(_A, 1), 0)

    def similar(self) -> list[Claim]:
        return [self.angle(_A), self.angle(_B), self.ratio(_A), self.ratio(_B)]

    def _agree(self, table: Quantity, corner: int, sign: int, equals: int) -> Equation:
        terms = self.one.terms(corner, 1) + self.other.terms(corner, -sign)
        return equation(self._figure, table, terms, equals)


@FAMILY.theorem("inversion and AA", _SLOTS)
def by_aa(on: Instance) -> list[Claim]:
    pair = _Pair(on)
    on.needs(pair.angle(_A), pair.angle(_B))
    return pair.similar()


@FAMILY.theorem("inversion and SAS", _SLOTS)
def by_sas(on: Instance) -> list[Claim]:
    pair = _Pair(on)
    on.needs(pair.angle(_A), pair.ratio(_A))
    return pair.similar()


@FAMILY.theorem("inversion and SSS", _SLOTS)
def by_sss(on: Instance) -> list[Claim]:
    pair = _Pair(on)
    on.needs(pair.ratio(_A), pair.ratio(_B))
    return pair.similar()


@FAMILY.theorem("inversion and SSA", _SLOTS)
def by_ssa(on: Instance) -> list[Claim]:
    pair = _Pair(on)
    on.needs(pair.angle(_B), pair.ratio(_A))
    pair.require_same_kind(_C)
    return pair.similar()


@FAMILY.theorem("inversion onto a line", _SLOTS)
def onto_a_line(on: Instance) -> list[Claim]:
    pair = _Pair(on)
    on.needs(pair.flat(pair.one), pair.flat(pair.other), pair.ratio(_A))
    pair.require_same_kind(_A)
    return [pair.ratio(_B)]


@FAMILY.theorem("inversion onto a line converse", _SLOTS)
def onto_a_line_converse(on: Instance) -> list[Claim]:
    pair = _Pair(on)
    flats: list[Claim] = [pair.flat(pair.one), pair.flat(pair.other)]
    on.needs(pair.ratio(_A), pair.ratio(_B))
    on.needs_one_of(*flats)
    return flats
