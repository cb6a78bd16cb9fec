"""The commands and signs that claim something, and `Prove`."""

import math
from dataclasses import replace
from functools import partial
from itertools import permutations

from tgfast.language.formats.geogebra import primitives as make
from tgfast.language.formats.geogebra.quantities import angle_between, radius
from tgfast.language.formats.geogebra.samples import phase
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
_ONLY_AS_SHOWN = (
    "it holds in the drawing only as GeoGebra counts angles, up to 360°; tgfast counts an angle "
    "at three points from 0° to 180°, and one between lines counter-clockwise"
)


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
        return Claim(text("cong({}, {})", *[together(one, witness)] * 2))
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
    is_shown_equal = _is_multiple(one.shown - other.shown, math.tau)
    if one.arms and other.arms:
        turns = _turn(sheet, one), _turn(sheet, other)
        is_between_lines = one.is_directed or other.is_directed
        if is_between_lines or _is_multiple(turns[0].value[0] - turns[1].value[0], math.tau):
            one, other = turns
    if one.is_angle:
        is_directed, gap = one.is_directed or other.is_directed, one.value[0] - other.value[0]
        if is_shown_equal and not _is_multiple(gap, math.pi if is_directed else math.inf):
            raise Unreadable(_ONLY_AS_SHOWN)
        sheet.remarks.append(_DIRECTED if is_directed else _ORDINARY)
    return Claim(text("{} = {}", one.text, other.text))


def _is_multiple(angle: float, period: float) -> bool:
    return math.isfinite(angle) and abs(math.remainder(angle, period)) < 1e-6


def _turn(sheet: Sheet, angle: Quantity) -> Quantity:
    """The directed angle between its two lines."""
    if len(angle.arms) == 2:
        return angle
    a, b, c = angle.arms
    turn = angle_between(sheet, make.line(sheet, b, a), make.line(sheet, b, c))
    return replace(turn, value=phase((c.value - b.value) / (a.value - b.value)))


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
