"""A fact as a construction of its last point, for a language that has no hypotheses."""

import cmath
import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import permutations

from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.facts import Points, Predicate
from tgfast.language.plane import dot, signed_area
from tgfast.language.problem import Call

# Constructions with one output and one seed fact, the more specific before the more general.
_CANDIDATES = (
    *("OnLine", "OnParallel", "OnPerpendicular", "OnDiameterCircle", "OnCircle", "AtDistance"),
    *("OnPerpBisector", "OnCircumcircle", "MidPoint", "ExtendEqual", "CircumscribedCircle"),
    *("OnBisector", "OnMirroredLine", "OnAngleCopy", "SeeingAngle", "OnEqualAngles", "OnAngle"),
    *("OnApollonius", "OnTurn", "OnTurnCopy", "OnRatio", "AtRatio", "AtProportion"),
)


def pieces(fact: Predicate, rank: Mapping[str, int]) -> list[Predicate]:
    """The fact in parts that each constrain one point, given the points of lower rank."""
    if fixed := fact.kind.fixed_by:
        points = sorted(fact.points, key=rank.__getitem__)
        return [Predicate(fact.name, (*points[:fixed], point)) for point in points[fixed:]]
    if fact.name == "circle" and max(fact.points, key=rank.__getitem__) != fact.points[0]:
        centre = fact.points[0]
        first, *others = sorted(fact.points[1:], key=rank.__getitem__)
        return [Predicate("cong", (centre, first, centre, point)) for point in others]
    return [fact]


def locus(fact: Predicate, point: str, figure: Points, available: Collection[str]) -> Call | None:
    """A call whose one seed fact is this fact and whose curve holds the point as it is drawn."""
    if fact.name == "para" and len(set(fact.points)) == 3:
        fact = Predicate("coll", tuple(dict.fromkeys(fact.points)))
    elif fact.name == "eqangle":
        fact = _equal_legs(fact, figure) or fact
    for name in filter(available.__contains__, _CANDIDATES):
        entry = CONSTRUCTIONS[name]
        slots = tuple(entry.inputs.split())
        (template,) = entry.seed_facts(("X",), slots, None)
        if template.name != fact.name:
            continue
        for form in fact.variants():
            actual = dict(zip(template.points, form.points, strict=True))
            inputs = tuple(actual[slot] for slot in slots)
            is_match = tuple(actual[slot] for slot in template.points) == form.points
            is_locus = is_match and actual["X"] == point and point not in inputs
            if is_locus and (call := _branch(Call(name, inputs, form.value), point, figure)):
                return call
    return None


def _equal_legs(fact: Predicate, figure: Points) -> Predicate | None:
    """Equal base angles say that the legs are equal, unless the triangle is flat."""
    corners = dict.fromkeys(fact.points)
    if len(corners) != 3 or not all(point in figure for point in corners):
        return None
    forms = set(fact.variants())
    for apex, a, b in permutations(corners):
        is_isosceles = math.isclose(*(math.dist(figure[apex], figure[end]) for end in (a, b)))
        if is_isosceles and Predicate("eqangle", (a, apex, a, b, a, b, b, apex)) in forms:
            return Predicate("cong", (apex, a, apex, b))
    return None


def _branch(call: Call, point: str, figure: Points) -> Call | None:
    """A directed angle leaves two bisectors or two rays, and only a figure tells which."""
    if call.construction not in ("OnBisector", "OnAngle"):
        return call
    if not all(name in figure for name in (point, *call.inputs)):
        return None
    x, a, b, *rest = (complex(*figure[name]) for name in (point, *call.inputs))
    if call.value is not None:
        ray = (a - b) * cmath.rect(1, math.pi * call.value)
        is_on_ray = dot(x - b, ray) > 0
        return replace(call, value=(call.value + (0 if is_on_ray else 1) + 1) % 2 - 1)
    # The internal bisector has the arms on its two sides.
    first, second = (signed_area(b, x, end) for end in (a, rest[0]))
    return call if first * second < 0 else None
