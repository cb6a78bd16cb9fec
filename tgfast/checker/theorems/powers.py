"""The power of a point, and radical axes. A secant whose two slots hold one point is a tangent."""

from tgfast.checker.errors import ProofError
from tgfast.checker.figure import clear_sign, cross, dot
from tgfast.checker.theorems.declaration import Claim, Family, Instance

FAMILY = Family()


def touches(p: str, a: str, u: str, v: str) -> Claim:
    """In slots: line PA is tangent to the circle AUV."""
    return f"eqangle {a}{p} {a}{u} {v}{a} {v}{u}"


def _is_tangent(on: Instance, p: str, a: str, b: str) -> bool:
    """If it is not, requires a real secant."""
    if on[a] == on[b]:
        return True
    on.figure.require_apart(*on[a + b])
    on.needs(f"coll {p}{a}{b}")
    return False


def _require_cuts(on: Instance, p: str, a: str, b: str, u: str, v: str) -> None:
    """A line through P meets the circle AUV at A and B."""
    on.figure.require_triangle(*on[a + u + v])
    on.needs(touches(p, a, u, v) if _is_tangent(on, p, a, b) else f"cyclic {u}{v}{a}{b}")


def _equal_products(p: str, a: str, b: str, c: str, d: str) -> Claim:
    return f"eqratio {p}{a} {p}{c} {p}{d} {p}{b}"


def _require_equal_powers(on: Instance, p: str, a: str, b: str, c: str, d: str) -> None:
    on.needs(_equal_products(p, a, b, c, d))
    if on.figure.side(*on[p + a + b]) != on.figure.side(*on[p + c + d]):
        raise ProofError("the point is inside one chord and outside the other")


def _require_off_circle(on: Instance, letters: str) -> None:
    """The last two points see the first two at different angles."""
    figure, (u, v, *viewers) = on.figure, on[letters]
    views = []
    for viewer in viewers:
        figure.require_apart(viewer, u)
        figure.require_apart(viewer, v)
        arms = figure.vector(viewer, u), figure.vector(viewer, v)
        views.append((dot(*arms), cross(*arms)))
    if not clear_sign(cross, *views):
        raise ProofError("the two circles are the same")
    figure.note(f"{', '.join(sorted(on[letters]))} are not concyclic")


def _require_chord(on: Instance) -> None:
    on.needs("coll PAB")
    on.figure.require_triangle(*on["ABC"])


@FAMILY.theorem("power of a point", "P AB CD")
def power_of_a_point(on: Instance) -> list[Claim]:
    on.needs("coll PAB")
    _require_cuts(on, *"PCDAB")
    return [_equal_products(*"PABCD")]


@FAMILY.theorem("power of a point converse", "P AB CD")
def power_of_a_point_converse(on: Instance) -> list[Claim]:
    _require_chord(on)
    on.needs("coll PCD")
    _require_equal_powers(on, *"PABCD")
    return ["cyclic ABCD"]


@FAMILY.theorem("power by tangent", "P AB C")
def power_by_tangent(on: Instance) -> list[Claim]:
    on.slots["D"] = on.slots["C"]
    return power_of_a_point(on)


@FAMILY.theorem("power by tangent converse", "P AB C")
def power_by_tangent_converse(on: Instance) -> list[Claim]:
    _require_chord(on)
    _require_equal_powers(on, *"PABCC")
    return [touches(*"PCAB")]


def _require_two_circles(on: Instance) -> None:
    _require_cuts(on, *"PABUV")
    _require_cuts(on, *"PCDUV")
    _require_off_circle(on, "UVAC")


@FAMILY.theorem("radical axis", "P UV AB CD")
def radical_axis(on: Instance) -> list[Claim]:
    _require_two_circles(on)
    _require_equal_powers(on, *"PABCD")
    return ["coll PUV"]


@FAMILY.theorem("radical centre", "P UV AB CD")
def radical_centre(on: Instance) -> list[Claim]:
    _require_two_circles(on)
    for chord in ("AB", "CD"):
        on.figure.require_apart(*on[chord])
    on.needs("cyclic ABCD")
    return ["coll PUV"]


@FAMILY.theorem("common tangent", "P U AB CD")
def common_tangent(on: Instance) -> list[Claim]:
    """The circles UAB and UCD touch at U. The tangent there has the direction UA + UB − AB."""
    on.needs("coll PAB", on.relation("direction", UA=1, UB=1, PA=-1, UC=-1, UD=-1, PC=1))
    _is_tangent(on, *"PCD")
    on.figure.require_triangle(*on["UAB"])
    on.figure.require_triangle(*on["UPC"])
    _require_off_circle(on, "UABC")
    _require_equal_powers(on, *"PABCD")
    return [touches(*"PUAB")]


def _require_on_axis(on: Instance, p: str, a: str, b: str, c: str, d: str) -> None:
    """P has equal powers to the circle about O through A, and to that about K through C."""
    if len(set(on[p + a + c])) == 1:
        return
    for centre, x, y in (("O", a, b), ("K", c, d)):
        if _is_tangent(on, p, x, y):
            on.needs(f"perp {centre}{x} {p}{x}")
        else:
            on.needs(f"cong {centre}{x} {centre}{y}")
    _require_equal_powers(on, p, a, b, c, d)


@FAMILY.theorem("line of centres", "OK P ABCD Q EFGH")
def line_of_centres(on: Instance) -> list[Claim]:
    """A point of both circles fills all five of its slots."""
    on.needs("cong OA OE", "cong KC KG")
    _require_on_axis(on, *"PABCD")
    _require_on_axis(on, *"QEFGH")
    return ["perp PQ OK"]
