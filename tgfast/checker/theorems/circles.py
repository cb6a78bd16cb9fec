"""Theorems on circles and their centres."""

from fractions import Fraction

from tgfast.checker.equations import Equation
from tgfast.checker.errors import ProofError
from tgfast.checker.theorems.declaration import Claim, Family, Instance

FAMILY = Family()


def _radial(on: Instance) -> Equation:
    """Line OA passes through the centre of the circle ABC."""
    return on.relation("direction", Fraction(1, 2), OA=1, BC=1, AB=-1, AC=-1)


@FAMILY.theorem("inscribed angles", "ABCD")
def inscribed_angles(on: Instance) -> list[Claim]:
    on.needs("eqangle CA CB DA DB")
    on.figure.require_triangle(*on["ABC"])
    return ["cyclic ABCD"]


@FAMILY.theorem("equal radii", "O ABCD")
def equal_radii(on: Instance) -> list[Claim]:
    on.needs("cong OA OB", "cong OA OC", "cong OA OD")
    return ["cyclic ABCD"]


@FAMILY.theorem("central angle", "O ABC")
def central_angle(on: Instance) -> list[Claim]:
    on.needs("cong OA OB", "cong OA OC")
    return [_radial(on)]


@FAMILY.theorem("centre on radius", "O ABC PQ")
def centre_on_radius(on: Instance) -> list[Claim]:
    if not set(on["PQ"]) <= set(on["ABC"]):
        raise ProofError("the chord must join two of the circle's three points")
    on.needs(_radial(on), "cong OP OQ")
    on.figure.require_triangle(*on["ABC"])
    on.figure.require_not_perpendicular(*on["PQ OA"])
    return ["circle O ABC"]


@FAMILY.theorem("centre of chords", "O ABCD")
def centre_of_chords(on: Instance) -> list[Claim]:
    on.needs("cyclic ABCD", "cong OA OB", "cong OC OD")
    on.figure.require_not_parallel(*on["AB CD"])
    return ["cong OA OC"]
