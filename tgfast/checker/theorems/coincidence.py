"""Two points are the same if they are the same crossing of two lines or circles."""

from typing import NamedTuple

from tgfast.checker.errors import ProofError
from tgfast.checker.figure import INVERSE_SQUARED_MARGIN, Vector, cross, norm
from tgfast.checker.theorems.declaration import Claim, Family, Instance

FAMILY = Family()


class _Curve(NamedTuple):
    """The points P + v with bend |v|² + normal·v = 0, and what puts Q among them."""

    premise: Claim
    bend: int
    normal: Vector
    name: str


@FAMILY.theorem("same point", "PQ AB CD")
def same_point(on: Instance) -> list[Claim]:
    if len(on.curves) != 2:
        raise ProofError("the step needs two `curves`")
    figure = on.figure
    if figure.apart(*on["PQ"]):
        raise ProofError("the points are apart in the figure")
    one, other = _curve(on, on.curves[0], "A", "B"), _curve(on, on.curves[1], "C", "D")
    on.needs(one.premise, other.premise)
    names = " and ".join(sorted((one.name, other.name)))
    squared_cross = cross(one.normal, other.normal) ** 2
    if not figure.curves_cross(squared_cross / (norm(one.normal) * norm(other.normal))):
        raise ProofError(f"{names} do not cross")
    # Inversion in P makes both curves lines, whose meeting gives the second crossing's distance:
    # |cross| / |spread|. It must exceed twice the margin, and Q is within the margin.
    spread = _difference(one.bend, other.normal, other.bend, one.normal)
    if squared_cross * INVERSE_SQUARED_MARGIN <= 4 * norm(spread) * figure.squared_size:
        raise ProofError(f"{names} cross again too near")
    figure.note(f"{' and '.join(sorted(on['PQ']))} are at the same crossing of {names}")
    return ["same PQ"]


def _curve(on: Instance, kind: str, first: str, second: str) -> _Curve:
    figure, (p, a, b) = on.figure, on["P" + first + second]
    u, v = figure.vector(p, a), figure.vector(p, b)
    if kind in ("line", "circle"):
        figure.require_apart(p, a)
        if kind == "line":
            return _Curve(f"para P{first} Q{first}", 0, (-u[1], u[0]), f"a line through {a}")
        return _Curve(f"cong P{first} Q{first}", -1, (2 * u[0], 2 * u[1]), f"a circle about {a}")
    figure.require_apart(a, b)
    ends, arms = figure.spell(sorted((a, b))), f"P{first} P{second} Q{first} Q{second}"
    if kind == "perpendicular":
        squares = on.relation("square", **dict(zip(arms.split(), (1, -1, -1, 1), strict=True)))
        return _Curve(squares, 0, figure.vector(a, b), f"a perpendicular to {ends}")
    figure.require_apart(p, a)
    figure.require_apart(p, b)
    x, y = _difference(norm(u), v, norm(v), u)
    if kind == "arc":
        return _Curve(f"eqangle {arms}", cross(u, v), (-y, x), f"an arc on {ends}")
    if kind == "apollonius":
        name = f"an Apollonius circle of {ends}"
        return _Curve(f"eqratio {arms}", norm(v) - norm(u), (2 * x, 2 * y), name)
    raise ProofError(f"`{kind}` is not a kind of curve")


def _difference(a: int, u: Vector, b: int, v: Vector) -> Vector:
    return a * u[0] - b * v[0], a * u[1] - b * v[1]
