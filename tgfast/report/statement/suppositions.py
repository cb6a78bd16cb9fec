"""Says what is supposed of a chosen point where the point is introduced."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import permutations

from tgfast.language.curves import Circle
from tgfast.report.statement.curve_words import CENTRED, MEDIATOR, ON_DIAMETER, arc_by
from tgfast.report.statement.definitions import (
    COMMON_POINT,
    MIDPOINT,
    POINT_ON,
    Definition,
)
from tgfast.report.statement.outline import Outline
from tgfast.report.statement.phrases import ANY_POINT, Name, Part, Phrase, say

SAME_SIDE = "{} and {} lie on the same side of {}"
OPPOSITE_SIDES = "{} and {} lie on opposite sides of {}"
ON_RAY = "{} lies on ray {}"
_ERECTED = {
    ANY_POINT: "[triangle|triangles]",
    "choose @ so that {} is an equilateral triangle": "equilateral [triangle|triangles]",
    "let {} be an equilateral triangle": "equilateral [triangle|triangles]",
    "choose @ so that {} is a square": "[square|squares]",
}
_MOST_DEMANDS = 4

_Rim = Callable[[Part], frozenset[str]]


def with_suppositions_in_place(outline: Outline, circles: Sequence[Circle]) -> Outline:
    """`circles` are those that have a letter."""
    structure = outline.setting.structure
    by_name: dict[Part, Circle] = {Name((str(each.name),), "circle"): each for each in circles}

    def circle_of(part: Part) -> Circle | None:
        return part.circle if isinstance(part, Phrase) else by_name.get(part)

    def rim(part: Part) -> frozenset[str]:
        circle = circle_of(part)
        if circle and circle.centre and circle.through:
            return frozenset(structure.rim(circle.centre, circle.through[0]))
        if circle and len(circle.through) > 2:
            return frozenset(structure.circle_through(*circle.through[:3]).through)
        return frozenset(circle.through if circle else ())

    definitions = [_at_a_distance(_as_contact(each, circle_of)) for each in outline.definitions]
    left = []
    places = {name: at for at, each in enumerate(definitions) for name in each.names}
    for claim in sorted(outline.supposed, key=lambda each: each.is_formula):
        at = max((places.get(point, 0) for point in claim.points), default=0)
        own = definitions[at]
        folded = _erected(own, claim, outline.corners) or _on_arc(own, claim, rim)
        if at and (folded := folded or _on_ray(own, claim) or _inside(own, claim)):
            definitions[at] = folded
        else:
            left.append((at, claim))
    supposed = set[Phrase]()
    for at, own in enumerate(definitions):
        claims = [claim for place, claim in left if place == at]
        is_alone = len(claims) == 1 and not own.demands
        demands = (*own.demands, *(each for each in claims if is_alone or each.is_formula))
        if own.is_choice and own.is_noun and len(demands) <= _MOST_DEMANDS:
            definitions[at] = replace(own, demands=demands)
        supposed.update(each for each in claims if each not in definitions[at].demands)
    rest = tuple(each for each in outline.supposed if each in supposed)
    return replace(outline, definitions=(*definitions,), supposed=rest)


def _as_contact(own: Definition, circle_of: Callable[[Part], Circle | None]) -> Definition:
    """A circle meets one that has its centre at the end of a diameter where tangents touch it."""
    slots = own.phrase.slots if own.phrase.template == COMMON_POINT else ()
    for circle, other in permutations(slots, 2):
        centre = (circle_of(circle) or Circle(())).centre
        if isinstance(other, Phrase) and other.template == ON_DIAMETER and centre in other.points:
            (source,) = {*other.points} - {centre}
            phrase = say("a tangent from {} touches {} at @", source, circle)
            return replace(own, phrase=phrase, is_noun=False)
    return own


def _at_a_distance(own: Definition) -> Definition:
    """A circle that only lays off a length is said by that length."""
    if own.phrase.template == COMMON_POINT:
        for line, circle in (own.phrase.slots, own.phrase.slots[::-1]):
            if isinstance(circle, Phrase) and circle.template == CENTRED:
                centre, end = circle.points
                radii = say("{} = {}", Name((centre, *own.names)), Name((centre, end)))
                return replace(own, phrase=say(POINT_ON, line.as_locus()), demands=(radii,))
    return own


def _side_of(own: Definition, claim: Phrase) -> tuple[str, tuple[str, ...], bool] | None:
    """A mark, a line, and whether the claim puts the point on the mark's side of it."""
    if claim.template not in (SAME_SIDE, OPPOSITE_SIDES) or len(claim.points) != 4:
        return None
    marks = [point for point in claim.points[:2] if point not in own.names]
    if len(marks) != 1 or not {*own.names}.isdisjoint(claim.points[2:]):
        return None
    return marks[0], claim.points[2:], claim.template == SAME_SIDE


def _erected(own: Definition, claim: Phrase, corners: Sequence[str]) -> Definition | None:
    shape, side = _ERECTED.get(own.phrase.template), _side_of(own, claim)
    if not (shape and side) or own.demands or {side[0], *side[1]} != {*corners}:
        return None
    _, base, is_inward = side
    if own.needs != {*base} if own.needs else is_inward:
        return None
    name = own.phrase.slots[0] if own.names[1:] else Name((*base, *own.names))
    way = "internally" if is_inward else "externally"
    template = f"{shape} {{}} <is|are> erected {way} on [side|sides] {{}} of triangle {{}}"
    phrase = say(template, name, Name(base, "set"), Name((*corners,), "set"))
    return Definition(own.names, phrase, is_noun=False, is_choice=True)


def _on_arc(own: Definition, claim: Phrase, rim: _Rim) -> Definition | None:
    if not (side := _side_of(own, claim)) or own.phrase.template not in (POINT_ON, COMMON_POINT):
        return None
    (mark, ends, contains), slots = side, own.phrase.slots
    chord = Name(ends, "set")
    for circle in (each for each in slots if rim(each) >= {mark, *ends}):
        arc = arc_by(chord, circle, mark, contains=contains)
        if own.phrase.template == POINT_ON:
            return replace(own, phrase=say(POINT_ON, arc))
        if say(MEDIATOR, chord) in slots:
            return Definition(own.names, say(MIDPOINT, arc))
    return None


def _inside(own: Definition, claim: Phrase) -> Definition | None:
    is_free = own.phrase.template == ANY_POINT and claim.template == "{} lies inside {}"
    if is_free and claim.slots[0].points == own.names:
        return replace(own, phrase=say(ANY_POINT + " inside {}", claim.slots[1]))
    return None


def _on_ray(own: Definition, claim: Phrase) -> Definition | None:
    if claim.template != ON_RAY or own.phrase.template != POINT_ON:
        return None
    point, origin, ahead = claim.points
    line = Name((origin, ahead), "line").as_locus()
    if (point,) != own.names or own.phrase.slots != (line,):
        return None
    ray = say("[ray|rays] {}", Name((origin, ahead)))
    return replace(own, phrase=say(POINT_ON, ray))
