"""Theorems of incidence, harmonic ranges and cross-ratios.

Pappus, Pascal and Desargues are polynomial identities in the corners. So they hold however
special the figure is, as long as each side is a line and each meeting is of two different lines.
"""

from tgfast.checker.equations import Equation, equation
from tgfast.checker.errors import ProofError
from tgfast.checker.theorems.declaration import Claim, Family, Instance
from tgfast.checker.theorems.powers import touches

FAMILY = Family()

_SIDES = ("XAB", "YBC", "ZCD", "XDE", "YEF", "ZFA")


def _require_triangles(on: Instance, triangles: str) -> None:
    for triangle in triangles.split():
        on.figure.require_triangle(*on[triangle])


def _require_side(on: Instance, side: str) -> None:
    on.figure.require_apart(*on[side[1:]])
    on.needs(f"coll {side}")


@FAMILY.theorem("Pappus", "ABCDEF XYZ")
def pappus(on: Instance) -> list[Claim]:
    on.needs("coll ACE", "coll BDF")
    for side in _SIDES:
        _require_side(on, side)
    _require_triangles(on, "XAD YBE ZCF")
    return ["coll XYZ"]


@FAMILY.theorem("Pascal", "ABCDEF XYZ")
def pascal(on: Instance) -> list[Claim]:
    """A side whose ends are one point is the tangent there."""
    _require_triangles(on, "XAD YBE ZCF")
    if len(set(on["ABCDEF"])) < 3:
        raise ProofError("a circle needs three points")
    on.needs("cyclic ABCDEF")
    for p, a, b in map(tuple, _SIDES):
        if on[a] != on[b]:
            _require_side(on, p + a + b)
            continue
        u, v, *_ = {on[slot]: slot for slot in "ABCDEF" if on[slot] != on[a]}.values()
        _require_triangles(on, a + u + v)
        on.needs(touches(p, a, u, v))
    return ["coll XYZ"]


@FAMILY.theorem("Pascal converse", "ABCDEF XYZ")
def pascal_converse(on: Instance) -> list[Claim]:
    """AB meets DE on line YZ, and X is the only point of DE there."""
    on.needs("cyclic ABCDEF", "coll XYZ")
    for side in _SIDES[1:]:
        _require_side(on, side)
    _require_triangles(on, "ABD YBE ZCF DYZ")
    return ["coll XAB"]


@FAMILY.theorem("Desargues", "ABC DEF UVW O")
def desargues(on: Instance) -> list[Claim]:
    on.needs("coll OAU", "coll OBV", "coll OCW")
    for side in ("DBC", "ECA", "FAB", "DVW", "EWU", "FUV"):
        _require_side(on, side)
    _require_triangles(on, "DBV ECW FAU")
    return ["coll DEF"]


def _require_harmonic(on: Instance) -> None:
    on.needs("coll ABC", "coll ABD", "eqratio CA CB DA DB")
    on.figure.require_apart(*on["AB"])
    on.figure.require_apart(*on["CD"])


@FAMILY.theorem("harmonic bisector", "ABCD P")
def harmonic_bisector(on: Instance) -> list[Claim]:
    _require_harmonic(on)
    on.needs("perp PC PD")
    return ["eqangle PA PC PC PB"]


@FAMILY.theorem("harmonic midpoint", "ABCD M")
def harmonic_midpoint(on: Instance) -> list[Claim]:
    _require_harmonic(on)
    on.needs("midp MAB")
    return ["eqratio MC MA MA MD"]


class _Pencil:
    """Rays from P through A, B, C, D on a line, and through W, X, Y, Z on a line or a circle.

    The circle passes through P. On a line, P in the last slot stands for the point at infinity.
    """

    def __init__(self, on: Instance) -> None:
        self._on = on
        self._is_circle = on.figure.is_triangle(*on["WXY"])
        self._has_d = on["D"] != on["P"]
        self._has_z = self._is_circle or on["Z"] != on["P"]
        _require_triangles(on, "PAB PAC PBC PWX")
        on.needs("coll ABC", "para PA PW", "para PB PX", "para PC PY")
        if self._has_d:
            on.needs("coll ABD")
        for last in "YZ" if self._has_z else "Y":
            on.needs(f"cyclic PWX{last}" if self._is_circle else f"coll WX{last}")

    def fourth_ray(self) -> Claim:
        source = "PD" if self._has_d else "AB"
        if self._on["Z"] != self._on["P"]:
            return f"para {source} PZ"
        return f"eqangle {source} PW XP XW" if self._is_circle else f"para {source} WX"

    def equal_sizes(self) -> Equation:
        above = "AC XY" + " BD" * self._has_d + " WZ" * self._has_z
        below = "BC WY" + " AD" * self._has_d + " XZ" * self._has_z
        terms = [(1, self._on[ends]) for ends in above.split()]
        terms += [(-1, self._on[ends]) for ends in below.split()]
        return equation(self._on.figure, "log", terms, 1)

    def require_equal_signs(self) -> None:
        on, side = self._on, self._on.figure.side
        source = side(*on["CAB"]) * (side(*on["DAB"]) if self._has_d else 1)
        if self._is_circle:
            image = on.figure.likeness(on["WXY"], on["WXZ"])
        else:
            image = side(*on["YWX"]) * (side(*on["ZWX"]) if self._has_z else 1)
        if source != image:
            raise ProofError("the cross-ratios have opposite signs")


@FAMILY.theorem("cross-ratio", "P ABCD WXYZ")
def cross_ratio(on: Instance) -> list[Claim]:
    pencil = _Pencil(on)
    on.needs(pencil.fourth_ray())
    return [pencil.equal_sizes()]


@FAMILY.theorem("cross-ratio converse", "P ABCD WXYZ")
def cross_ratio_converse(on: Instance) -> list[Claim]:
    pencil = _Pencil(on)
    on.needs(pencil.equal_sizes())
    pencil.require_equal_signs()
    return [pencil.fourth_ray()]
