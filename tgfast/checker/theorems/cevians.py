"""Theorems on a triangle ABC with points D, E, F on the lines BC, CA, AB."""

from tgfast.checker.equations import Equation
from tgfast.checker.errors import ProofError
from tgfast.checker.theorems.declaration import Claim, Family, Instance

FAMILY = Family()

_BISECTS, _DIVIDES = "eqangle AB AD AD AC", "eqratio DB DC AB AC"
_HARMONIC = "eqratio DB DC TB TC"


def _require_foot(on: Instance) -> None:
    on.needs("coll DBC")
    on.figure.require_triangle(*on["ABC"])


def _require_feet(on: Instance) -> None:
    _require_foot(on)
    on.needs("coll ECA", "coll FAB")


def _require_cevians(on: Instance) -> None:
    """BE and CF meet at P, which is on no side."""
    _require_feet(on)
    on.needs("coll PBE", "coll PCF")
    for triangle in ("PAB", "PBC", "PCA"):
        on.figure.require_triangle(*on[triangle])


def _unit_product(on: Instance) -> Equation:
    return on.relation("log", 1, DB=1, DC=-1, EC=1, EA=-1, FA=1, FB=-1)


def _require_sign(on: Instance, sign: int) -> None:
    """Of the product of the three ratios, where a point inside its side counts as negative."""
    side = on.figure.side
    if side(*on["DBC"]) * side(*on["ECA"]) * side(*on["FAB"]) != sign:
        raise ProofError(f"an {'odd' if sign > 0 else 'even'} number of points is inside the sides")


@FAMILY.theorem("bisector ratio", "ABC D")
def bisector_ratio(on: Instance) -> list[Claim]:
    _require_foot(on)
    on.needs(_BISECTS)
    return [_DIVIDES]


@FAMILY.theorem("bisector ratio converse", "ABC D")
def bisector_ratio_converse(on: Instance) -> list[Claim]:
    _require_foot(on)
    on.needs(_DIVIDES)
    return [_BISECTS]


@FAMILY.theorem("medians", "ABC DEF P")
def medians(on: Instance) -> list[Claim]:
    on.needs("midp DBC", "midp ECA", "midp FAB", "coll PBE", "coll PCF")
    on.figure.require_triangle(*on["ABC"])
    return ["coll APD"]


@FAMILY.theorem("Menelaus", "ABC DEF")
def menelaus(on: Instance) -> list[Claim]:
    _require_feet(on)
    on.needs("coll DEF")
    return [_unit_product(on)]


@FAMILY.theorem("Menelaus converse", "ABC DEF")
def menelaus_converse(on: Instance) -> list[Claim]:
    _require_feet(on)
    on.needs(_unit_product(on))
    _require_sign(on, 1)
    return ["coll DEF"]


@FAMILY.theorem("Monge", "ABC DEF PQR")
def monge(on: Instance) -> list[Claim]:
    """The circles have the centres A, B, C and the radii AP, BQ, CR."""
    _require_feet(on)
    on.needs("eqratio DB DC BQ CR", "eqratio EC EA CR AP", "eqratio FA FB AP BQ")
    _require_sign(on, 1)
    return ["coll DEF"]


@FAMILY.theorem("Ceva", "ABC DEF P")
def ceva(on: Instance) -> list[Claim]:
    _require_cevians(on)
    on.needs("coll APD")
    return [_unit_product(on)]


@FAMILY.theorem("Ceva converse", "ABC DEF P")
def ceva_converse(on: Instance) -> list[Claim]:
    _require_cevians(on)
    on.needs(_unit_product(on))
    _require_sign(on, -1)
    return ["coll APD"]


@FAMILY.theorem("complete quadrilateral", "ABC DEF P T")
def complete_quadrilateral(on: Instance) -> list[Claim]:
    _require_cevians(on)
    on.needs("coll TBC", "coll TEF", "coll APD")
    return [_HARMONIC]


@FAMILY.theorem("complete quadrilateral converse", "ABC DEF P T")
def complete_quadrilateral_converse(on: Instance) -> list[Claim]:
    _require_cevians(on)
    on.needs("coll TBC", "coll TEF", _HARMONIC)
    on.figure.require_apart(*on["DT"])
    return ["coll APD"]
