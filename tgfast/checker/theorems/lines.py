"""Theorems on points of a line, and on lines that meet."""

from tgfast.checker.errors import ProofError
from tgfast.checker.theorems.declaration import Claim, Family, Instance

FAMILY = Family()


@FAMILY.theorem("same direction", "ABC")
def same_direction(on: Instance) -> list[Claim]:
    on.needs("para AB AC")
    return ["coll ABC"]


@FAMILY.theorem("segment sum", "ABC")
def segment_sum(on: Instance) -> list[Claim]:
    on.needs("coll ABC")
    if on.figure.side(*on["BAC"]) > 0:
        raise ProofError("the middle point is not between the others")
    return [on.relation("length", AB=1, BC=1, AC=-1)]


@FAMILY.theorem("triangle equality", "ABC")
def triangle_equality(on: Instance) -> list[Claim]:
    on.needs(on.relation("length", AB=1, BC=1, AC=-1))
    return ["coll ABC"]


@FAMILY.theorem("midpoint", "M AB")
def midpoint(on: Instance) -> list[Claim]:
    on.needs("coll MAB", "cong MA MB")
    return ["midp MAB"]


@FAMILY.theorem("proportional segments", "ABC XYZ")
def proportional_segments(on: Instance) -> list[Claim]:
    on.needs("coll ABC", "coll XYZ", "eqratio AB AC XY XZ")
    if on.figure.side(*on["ABC"]) != on.figure.side(*on["XYZ"]):
        raise ProofError("the points of the two lines are in different orders")
    return ["eqratio AB BC XY YZ"]


@FAMILY.theorem("third altitude", "ABC H")
def third_altitude(on: Instance) -> list[Claim]:
    on.needs("perp AH BC", "perp BH CA")
    return ["perp CH AB"]


@FAMILY.theorem("isogonal conjugates", "ABC PQ")
def isogonal_conjugates(on: Instance) -> list[Claim]:
    on.needs("eqangle AB AP AQ AC", "eqangle BC BP BQ BA")
    on.figure.require_triangle(*on["ABC"])
    return ["eqangle CA CP CQ CB"]


@FAMILY.theorem("third bisector", "ABC I")
def third_bisector(on: Instance) -> list[Claim]:
    on.slots.update(P=on.slots["I"], Q=on.slots["I"])
    return isogonal_conjugates(on)
