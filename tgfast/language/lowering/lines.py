"""Lines by their usual definitions."""

from dataclasses import replace

from tgfast.language.errors import InputError
from tgfast.language.facts import Position, different
from tgfast.language.lowering import incidences as on
from tgfast.language.lowering.draft import HERE, Curve, Draft
from tgfast.language.lowering.maps import inverse
from tgfast.language.lowering.vocabulary import word
from tgfast.language.problem import Call


def _locus(construction: str, inputs: tuple[str, ...], *through: str) -> Curve:
    return Curve(True, Call(construction, inputs), through)


@word("line", "PP", "line {}")
def line(draft: Draft, a: str, b: str) -> Curve:
    return on.line(a, b)


@word("line LineThrough", "P", "a line through {}")
def line_through(draft: Draft, point: str) -> Curve:
    other = draft.point("Free", letter="X")
    draft.suppose(different(other, point))
    return on.line(point, other)


@word("FreeLine line", "", "a line")
def free_line(draft: Draft) -> Curve:
    return line_through(draft, draft.point("Free", letter="X"))


@word("segment side", "PP", "segment {}")
def segment(draft: Draft, a: str, b: str) -> Curve:
    return on.segment(a, b)


@word("ray", "PP", "ray {}")
def ray(draft: Draft, a: str, b: str) -> Curve:
    ahead = Position("same_way", (a, b, a, HERE))
    return replace(on.line(a, b), locus=Call("OnRay", (a, b)), bounds=(ahead,))


@word("extension", "PP", "the extension of {} beyond {last}")
def extension(draft: Draft, a: str, b: str) -> Curve:
    beyond = Position("between", (a, b, HERE))
    return replace(on.line(a, b), locus=Call("OnOppositeRay", (b, a)), bounds=(beyond,))


@word("Parallel", "P L", "the line through {} parallel to {}")
def parallel(draft: Draft, point: str, other: Curve) -> Curve:
    return _locus("OnParallel", (point, *on.ends(draft, other)), point)


@word("Altitude", "P L", "the altitude from {} to {}")
@word("Perpendicular PerpendicularLine", "P L", "the line through {} perpendicular to {}")
def perpendicular(draft: Draft, point: str, other: Curve) -> Curve:
    return _locus("OnPerpendicular", (point, *on.ends(draft, other)), point)


@word("PerpBisector PerpendicularBisector", "PP", "the perpendicular bisector of {}")
def perpendicular_bisector(draft: Draft, a: str, b: str) -> Curve:
    middles = draft.find([Call("MidPoint", (a, b))])
    return _locus("OnPerpBisector", (a, b), *(each.outputs[0] for each in middles[:1]))


@word("Bisector AngleBisector InternalBisector", "PPP", "the bisector of angle {}")
def bisector(draft: Draft, a: str, b: str, c: str) -> Curve:
    return _locus("OnBisector", (a, b, c), b)


@word("ExternalBisector", "PPP", "the external bisector of angle {}")
def external_bisector(draft: Draft, a: str, b: str, c: str) -> Curve:
    return _locus("OnExternalBisector", (a, b, c), b)


@word("Trisector", "PPP", "the first trisector of angle {}")
def trisector(draft: Draft, a: str, b: str, c: str) -> Curve:
    """The one nearer to BA."""
    for found in draft.find([Call("TrisectAngle", (c, b, a))]):
        return on.line(b, found.outputs[1])
    return on.line(b, draft.points([Call("TrisectAngle", (a, b, c))])[0])


def corner(draft: Draft, one: Curve, other: Curve) -> tuple[str, str, str]:
    """An angle that the two lines make."""
    vertex = on.meet(draft, on.whole(one), on.whole(other))
    a, c = (next(p for p in on.ends(draft, each) if p != vertex) for each in (one, other))
    return a, vertex, c


@word("Bisector AngleBisector", "L L", "a bisector of the angles between {} and {}")
def either_bisector(draft: Draft, one: Curve, other: Curve) -> Curve:
    angle = corner(draft, one, other)
    return on.line(angle[1], draft.point("OnEitherBisector", *angle))


@word("Median", "P PP", "the median from {} to {}")
def median(draft: Draft, a: str, b: str, c: str) -> Curve:
    return on.line(a, draft.point("MidPoint", b, c))


@word("Symmedian", "P PP", "the symmedian from {} to {}", unordered=1)
def symmedian(draft: Draft, a: str, b: str, c: str) -> Curve:
    return _locus("OnAngleCopy", (a, b, c, a, draft.point("MidPoint", b, c)), a)


@word("TangentAt", "P C", "the tangent to {1} at {0}")
def tangent_at(draft: Draft, point: str, curve: Curve) -> Curve:
    presuppose_on(draft, point, curve)
    return _locus("OnTangent", (point, on.centre(draft, curve)), point)


def presuppose_on(draft: Draft, point: str, curve: Curve) -> None:
    if point not in on.points_on(draft, curve):
        words = f"{draft.words_for(point)} lies on {curve.words}"
        draft.presuppose(words, on.lies_on(draft, point, on.whole(curve)))


@word("TangentFrom", "P C", "a tangent from {} to {}")
def tangent_from(draft: Draft, point: str, curve: Curve) -> Curve:
    if point in on.points_on(draft, curve):
        raise InputError(f"`{point}` lies on the circle; write `TangentAt`")
    diameter = (on.centre(draft, curve), point)
    touch = on.place(draft, [curve, Curve(False, Call("OnDiameterCircle", diameter))], letter="T")
    draft.name_contact(touch, curve)
    return on.line(point, touch)


@word("Diameter", "P C", "the line through {} and the centre of {}")
def diameter(draft: Draft, point: str, curve: Curve) -> Curve:
    return on.line(point, on.centre(draft, curve))


@word("ExternalTangent CommonTangent", "C C", "a common external tangent of {} and {}")
def external_tangent(draft: Draft, one: Curve, other: Curve) -> Curve:
    return _common_tangent(draft, "CommonTangent", one, other)


@word("InternalTangent InnerTangent", "C C", "a common internal tangent of {} and {}")
def internal_tangent(draft: Draft, one: Curve, other: Curve) -> Curve:
    return _common_tangent(draft, "InnerTangents", one, other)


def _common_tangent(draft: Draft, construction: str, one: Curve, other: Curve) -> Curve:
    call = Call(construction, on.radius(draft, one) + on.radius(draft, other))
    touches = draft.points([call])[:2]
    for touch, curve in zip(touches, (one, other), strict=True):
        draft.name_contact(touch, curve)
    return on.line(*touches)


@word("RadicalAxis", "C C", "the radical axis of {} and {}")
def radical_axis(draft: Draft, one: Curve, other: Curve) -> Curve:
    shared = on.shared_points(draft, one, other)
    if len(shared) > 1:
        return on.line(*shared[:2])
    if not shared:  # their radical centre with a circle that meets both
        a, b = (on.free_point_on(draft, each) for each in (one, other))
        draft.constants.append(draft.point("Free", letter="X"))
        third = on.circle(a, b, draft.constants[-1])
        chords = [
            on.line(p, on.place(draft, [on.whole(each), third], [different(HERE, p)]))
            for p, each in ((a, one), (b, other))
        ]
        shared = [on.place(draft, chords)]
    return perpendicular(draft, shared[0], on.line(on.centre(draft, one), on.centre(draft, other)))


@word("Polar", "P C", "the polar of {} with respect to {}")
def polar(draft: Draft, point: str, curve: Curve) -> Curve:
    return perpendicular(draft, inverse(draft, point, curve), diameter(draft, point, curve))


@word("EulerLine", "PPP", "the Euler line of triangle {}", unordered=0)
def euler_line(draft: Draft, *corners: str) -> Curve:
    return on.line(on.centre(draft, on.circle(*corners)), draft.point("OrthoCenter", *corners))


@word("SimsonLine", "P PPP", "the Simson line of {} with respect to triangle {}", unordered=1)
def simson_line(draft: Draft, point: str, a: str, b: str, c: str) -> Curve:
    presuppose_on(draft, point, replace(on.circle(a, b, c), words="the circumcircle"))
    return on.line(on.foot(draft, point, on.line(a, b)), on.foot(draft, point, on.line(a, c)))
