"""Theorems on squared lengths. Each reads a dot product: 2 PA·PB = PA² + PB² − AB² for vectors."""

from tgfast.checker.equations import Equation
from tgfast.checker.theorems.declaration import Claim, Family, Instance

FAMILY = Family()


def _orthogonal(on: Instance) -> Equation:
    return on.relation("square", AC=1, BD=1, AD=-1, BC=-1)


def _products(on: Instance) -> tuple[Equation, Equation]:
    """PA·PB = k QC·QD along two lines, in logarithms and in squares."""
    on.needs("coll PAB", "coll QCD")
    left, right = on.figure.side(*on["PAB"]), on.figure.side(*on["QCD"]) * on.ratio
    return (
        on.relation("log", on.ratio, PA=1, PB=1, QC=-1, QD=-1),
        on.relation("square", PA=left, PB=left, AB=-left, QC=-right, QD=-right, CD=right),
    )


@FAMILY.theorem("Pythagoras", "AB CD")
def pythagoras(on: Instance) -> list[Claim]:
    on.needs("perp AB CD")
    return [_orthogonal(on)]


@FAMILY.theorem("Pythagoras converse", "AB CD")
def pythagoras_converse(on: Instance) -> list[Claim]:
    on.needs(_orthogonal(on))
    return ["perp AB CD"]


@FAMILY.theorem("Stewart", "AB CD PQ")
def stewart(on: Instance) -> list[Claim]:
    on.needs("para AB CD", on.statement("rconst AB CD", on.ratio))
    k = on.figure.sense(*on["AB CD"]) * on.ratio
    return [on.relation("square", AQ=1, BP=1, AP=-1, BQ=-1, CQ=-k, DP=-k, CP=k, DQ=k)]


@FAMILY.theorem("power by centre", "P AB O")
def power_by_centre(on: Instance) -> list[Claim]:
    on.needs("coll PAB", "cong OA OB")
    on.figure.require_apart(*on["AB"])  # else the premises are empty, and PA need not be tangent
    return [on.relation("square", PA=1, PB=1, AB=-1, OP=-2, OA=2)]


@FAMILY.theorem("equal products", "PAB QCD")
def equal_products(on: Instance) -> list[Claim]:
    in_logarithms, in_squares = _products(on)
    on.needs(in_logarithms)
    return [in_squares]


@FAMILY.theorem("equal products converse", "PAB QCD")
def equal_products_converse(on: Instance) -> list[Claim]:
    in_logarithms, in_squares = _products(on)
    on.needs(in_squares)
    return [in_logarithms]
