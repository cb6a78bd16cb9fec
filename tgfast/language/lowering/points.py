"""Points that are defined by lines and circles."""

from dataclasses import replace
from fractions import Fraction

from tgfast.language.errors import InputError
from tgfast.language.facts import Position, Predicate
from tgfast.language.lowering import incidences as on
from tgfast.language.lowering import lines
from tgfast.language.lowering.draft import HERE, Curve, Draft
from tgfast.language.lowering.maps import inverse, scaling
from tgfast.language.lowering.vocabulary import word
from tgfast.language.polynomials import constant
from tgfast.language.problem import Call

word("Intersect Intersection", "K K", "{article} intersection of {} and {}")(on.meet)
word("Foot Projection", "P L", "the foot of the perpendicular from {} to {}")(on.foot)
word("Center", "C", "the centre of {}")(on.centre)


@word("On", "K", "{}", role="locus")
@word("OnLine", "L", "{}", role="locus")
@word("OnCircle OnArc", "C", "{}", role="locus")
def locus(draft: Draft, curve: Curve) -> Curve:
    return curve


@word("Inside", "△", "a point inside {}")
def inside(draft: Draft, corners: tuple[str, ...]) -> str:
    point = draft.point("Free", letter="P")
    draft.suppose(Position("inside", (point, *corners)))
    return point


@word("Contact", "K K", "the point where {} touches {}")
def contact(draft: Draft, one: Curve, other: Curve) -> str:
    point, fact = on.contact(draft, one, other)
    draft.presuppose(f"{one.words} is tangent to {other.words}", [fact])
    draft.suppose(*on.bounds_at(point, one, other))
    return point


@word("Contact", "C K K…", "the points where {} touches {}, {} respectively")
def contacts(draft: Draft, curve: Curve, *others: Curve) -> tuple[str, ...]:
    return tuple(contact(draft, curve, other) for other in others)


@word("Center", "PPPP", "the centre of {}")
def polygon_centre(draft: Draft, a: str, b: str, c: str, d: str) -> str:
    sides = [Predicate("para", (a, b, c, d)), Predicate("para", (a, d, b, c))]
    draft.presuppose(f"{draft.words_for(a, b, c, d)} is a parallelogram", sides)
    return draft.point("MidPoint", a, c, letter="O")


@word("IsogonalConjugate", "P PPP", "the isogonal conjugate of {} in triangle {}")
def isogonal_conjugate(draft: Draft, point: str, *corners: str) -> str:
    return draft.point("IsogonalConjugate", *corners, point)


@word("Complement", "X PPP", "the complement of {} in triangle {}")
def complement(draft: Draft, thing: str | Curve, *corners: str) -> str | Curve:
    return scaling(draft, thing, centroid(draft, *corners), constant(Fraction(-1, 2)))


@word("Anticomplement", "X PPP", "the anticomplement of {} in triangle {}")
def anticomplement(draft: Draft, thing: str | Curve, *corners: str) -> str | Curve:
    return scaling(draft, thing, centroid(draft, *corners), constant(-2))


@word("MidPoint ArcMidpoint MidArc", "C", "the midpoint of {}")
def arc_midpoint(draft: Draft, arc: Curve) -> str:
    if not arc.bounds:
        raise InputError("a whole circle has no midpoint; write an arc, or `Center`")
    ends = next(bound.points[-2:] for bound in arc.bounds)
    across = lines.perpendicular_bisector(draft, *ends)
    return on.place(draft, [across, arc], arc.bounds, "M")


@word("Antipode", "P C", "the point diametrically opposite {} on {}")
def antipode(draft: Draft, point: str, curve: Curve) -> str:
    lines.presuppose_on(draft, point, curve)
    return draft.point("ExtendEqual", point, on.centre(draft, curve))


@word("Pole", "L C", "the pole of {} with respect to {}")
def pole(draft: Draft, straight: Curve, curve: Curve) -> str:
    if len(chord := on.shared_points(draft, straight, curve)) > 1:
        return on.place(draft, [lines.tangent_at(draft, end, curve) for end in chord[:2]])
    return inverse(draft, on.foot(draft, on.centre(draft, curve), straight), curve)


@word("RadicalCenter", "C C C", "the radical centre of {}, {} and {}")
def radical_centre(draft: Draft, first: Curve, *others: Curve) -> str:
    return on.meet(draft, *(lines.radical_axis(draft, first, each) for each in others))


@word("Centroid", "PPP", "the centroid of triangle {}", unordered=0)
def centroid(draft: Draft, a: str, b: str, c: str) -> str:
    return on.place(draft, [lines.median(draft, a, b, c), lines.median(draft, b, c, a)], letter="G")


@word("SymmedianPoint LemoinePoint", "PPP", "the symmedian point of triangle {}", unordered=0)
def symmedian_point(draft: Draft, a: str, b: str, c: str) -> str:
    symmedians = [lines.symmedian(draft, a, b, c), lines.symmedian(draft, b, c, a)]
    return on.place(draft, symmedians, letter="K")


@word("NinePointCircle", "PPP", "the nine-point circle of triangle {}", unordered=0)
def nine_point_circle(draft: Draft, a: str, b: str, c: str) -> Curve:
    return on.circle(*(draft.point("MidPoint", *side) for side in ((b, c), (c, a), (a, b))))


@word("NinePointCenter", "PPP", "the nine-point centre of triangle {}", unordered=0)
def nine_point_centre(draft: Draft, *corners: str) -> str:
    return on.centre(draft, nine_point_circle(draft, *corners))


@word("Triangle", "L L L", "the triangle bounded by {}, {} and {}")
def bounded_triangle(draft: Draft, *sides: Curve) -> tuple[str, ...]:
    """Each corner lies opposite the line in its place."""
    return tuple(on.meet(draft, sides[at - 2], sides[at - 1]) for at in range(3))


def _arc(curve: Curve, name: str, mark: str, a: str, b: str) -> Curve:
    return replace(curve, bounds=(Position(name, (HERE, mark, a, b)),))


@word("arc", "PPP", "arc {}")
def arc_through(draft: Draft, a: str, middle: str, b: str) -> Curve:
    return _arc(on.circle(a, middle, b), "same_side", middle, a, b)


@word("arc_containing", "PP P", "the arc {} that contains {}")
def arc_containing(draft: Draft, a: str, b: str, mark: str) -> Curve:
    return arc_through(draft, a, mark, b)


@word("arc_without", "PP P", "the arc {} that does not contain {}")
def arc_without(draft: Draft, a: str, b: str, mark: str) -> Curve:
    if any(each.centre == mark for each in draft.curves):  # one would think of that circle
        draft.aside = " (on the circle through these three points)"
    return _arc(on.circle(mark, a, b), "opposite_side", mark, a, b)


@word("minor_arc", "PP C", "the minor arc {} of {}")
def minor_arc(draft: Draft, a: str, b: str, curve: Curve, side: str = "opposite_side") -> Curve:
    for end in (a, b):
        lines.presuppose_on(draft, end, curve)
    return _arc(curve, side, on.centre(draft, curve), a, b)


@word("major_arc", "PP C", "the major arc {} of {}")
def major_arc(draft: Draft, a: str, b: str, curve: Curve) -> Curve:
    return minor_arc(draft, a, b, curve, "same_side")


@word("DiameterCircle", "PP", "the circle with diameter {}")
def diameter_circle(draft: Draft, a: str, b: str) -> Curve:
    on.line(a, b)
    return Curve(False, Call("OnDiameterCircle", (a, b)), (a, b))
