"""The commands and signs that claim something, and `Prove`."""

import math
from functools import partial
from itertools import permutations

from tgfast.language.formats.geogebra import primitives as make
from tgfast.language.formats.geogebra.quantities import radius
from tgfast.language.formats.geogebra.samples import unit
from tgfast.language.formats.geogebra.sheet import Node, Sheet, text, together
from tgfast.language.formats.geogebra.syntax import Unreadable
from tgfast.language.formats.geogebra.things import Claim, Part, Polygon, Quantity, Thing
from tgfast.language.formats.geogebra.vocabulary import command, length

PROVING = ("prove", "provedetails")

_DIRECTED = (
    "the angles are compared as directed angles modulo 180°, since an angle between the same "
    "lines turns into its supplement when a point passes another"
)
_ORDINARY = "its angles are ordinary ones, from 0° to 180°"


def _fact(word: str, sheet: Sheet, *things: Node) -> Claim:
    return Claim(text(f"{word}({', '.join(['{}'] * len(things))})", *things))


command("AreCollinear", "PPP…")(partial(_fact, "coll"))
command("AreConcyclic", "PPPP…")(partial(_fact, "cyclic"))
command("AreConcurrent", "LLL…")(partial(_fact, "concurrent"))
command("AreParallel ∥", "LL")(partial(_fact, "para"))
command("ArePerpendicular ⊥", "LL")(partial(_fact, "perp"))
command("IsTangent", "LC", "CC")(partial(_fact, "tangent"))
command(" ".join(PROVING), "B")(lambda sheet, claim: Claim(claim.text, is_goal=True))
command("∧", "BB")(lambda sheet, one, other: Claim(text("{}, {}", one.text, other.text)))


@command("∈", "PX")
def lies_on(sheet: Sheet, point: Node, path: Thing) -> Claim:
    if isinstance(path, Part) or (isinstance(path, Node) and path.kind != "point"):
        return Claim(text("{} on {}", point, path.text if isinstance(path, Part) else path))
    raise Unreadable("tgfast reads `∈` only with a line, a circle or a part of one")


@command("AreEqual ==", "PP")
def same_point(sheet: Sheet, one: Node, other: Node) -> Claim:
    """Two labels may have come to mean one point. What that presupposes is then the whole claim."""
    if one is other:
        witness = next((each for each in sheet.points if each is not one), one)
        return Claim(text("{} = {}", *[together(one, witness)] * 2))
    return _fact("same", sheet, one, other)


@command("AreEqual", "SS")
def same_segment(sheet: Sheet, one: Part, other: Part) -> Claim:
    (a, b), ends = one.points, other.points
    c, d = sorted(ends, key=lambda end: abs(end.value[0] - a.value[0]))
    return Claim(text("{}, {}", same_point(sheet, a, c).text, same_point(sheet, b, d).text))


@command("AreEqual AreCongruent ==", "QQ")
def equal(sheet: Sheet, one: Quantity, other: Quantity) -> Claim:
    if one.is_angle != other.is_angle:
        raise Unreadable("it compares an angle with a number that has no degree sign")
    if one.arms and other.arms and not (one.is_sum or other.is_sum):
        turns = [_turn(sheet, each.arms) for each in (one, other)]
        if len(one.arms + other.arms) < 6 or abs(turns[0][2] - turns[1][2]) < 1e-6:
            sheet.remarks.append(_DIRECTED)
            return Claim(text("turn({}, {}) = turn({}, {})", *turns[0][:2], *turns[1][:2]))
    sheet.remarks += [_ORDINARY] * one.is_angle
    return Claim(text("{} = {}", one.text, other.text))


def _turn(sheet: Sheet, arms: tuple[Node, ...]) -> tuple[Node, Node, complex]:
    """Its two lines, and the turn that GeoGebra shows in the drawing."""
    if len(arms) == 2:
        return arms[0], arms[1], math.nan
    a, b, c = arms
    turn = unit((c.value[0] - b.value[0]) / (a.value[0] - b.value[0]))
    return make.line(sheet, b, a), make.line(sheet, b, c), turn


@command("AreEqual ==", "XX")
def same_curve(sheet: Sheet, one: Thing, other: Thing) -> Claim:
    if not (isinstance(one, Node) and isinstance(other, Node) and one.kind == other.kind):
        raise Unreadable("tgfast compares only two points, lines, circles, segments or numbers")
    if one.kind == "circle":
        return Claim(text("{} = {}", one, other))
    return _fact("eqline", sheet, one, other)


@command("AreCongruent", "XX")
def congruent(sheet: Sheet, one: Thing, other: Thing) -> Claim:
    match one, other:
        case Node("circle") as first, Node("circle") as second:
            return equal(sheet, radius(sheet, first), radius(sheet, second))
        case Polygon((_, _, _) as corners), Polygon((_, _, _) as theirs):

            def misfit(order: tuple[Node, ...]) -> float:
                sides = [
                    [length(t[at - 1], t[at]).value[0] for at in range(3)] for t in (corners, order)
                ]
                return math.dist(*sides)

            order = min(permutations(theirs), key=misfit)
            return Claim(text("contri({}, {})", together(*corners), together(*order)))
    raise Unreadable("tgfast reads the congruence of segments, angles, circles and triangles")
