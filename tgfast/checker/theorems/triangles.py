"""Isosceles and similar triangles. A `simtri` conclusion needs real triangles by itself."""

from tgfast.checker.errors import ProofError
from tgfast.checker.theorems.declaration import Claim, Family, Instance

FAMILY = Family()


@FAMILY.theorem("base angles", "O AB")
def base_angles(on: Instance) -> list[Claim]:
    on.needs("cong OA OB")
    return ["eqangle AO AB BA BO"]


@FAMILY.theorem("isosceles", "O AB")
def isosceles(on: Instance) -> list[Claim]:
    on.needs("eqangle AO AB BA BO")
    on.figure.require_triangle(*on["OAB"])
    return ["cong OA OB"]


@FAMILY.theorem("similar by AA", "ABC XYZ")
def similar_by_aa(on: Instance) -> list[Claim]:
    # Either sign proves similarity, so the orientations are not a condition.
    sign = on.figure.turn(*on["ABC"]) * on.figure.turn(*on["XYZ"])
    on.needs(on.angles(BAC=1, YXZ=-sign), on.angles(ABC=1, XYZ=-sign))
    return ["simtri ABC XYZ"]


@FAMILY.theorem("similar by SAS", "ABC XYZ")
def similar_by_sas(on: Instance) -> list[Claim]:
    sign = on.figure.likeness(on["ABC"], on["XYZ"])
    on.needs(on.angles(BAC=1, YXZ=-sign), "eqratio AB AC XY XZ")
    return ["simtri ABC XYZ"]


@FAMILY.theorem("similar by SSS", "ABC XYZ")
def similar_by_sss(on: Instance) -> list[Claim]:
    on.needs("eqratio AB AC XY XZ", "eqratio AB BC XY YZ")
    return ["simtri ABC XYZ"]


@FAMILY.theorem("similar by SSA", "ABC XYZ")
def similar_by_ssa(on: Instance) -> list[Claim]:
    sign = on.figure.likeness(on["ABC"], on["XYZ"])
    on.needs(on.angles(ABC=1, XYZ=-sign), "eqratio AB AC XY XZ")
    if on.figure.acuteness(*on["ACB"]) != on.figure.acuteness(*on["XZY"]):
        raise ProofError("one third angle is acute and the other obtuse")
    return ["simtri ABC XYZ"]
