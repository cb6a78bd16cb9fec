"""Circles by their usual definitions, and by the points and curves that they pass or touch."""

from collections.abc import Sequence
from dataclasses import replace

from tgfast.language.errors import InputError
from tgfast.language.facts import Position, Predicate, different
from tgfast.language.lowering import incidences as on
from tgfast.language.lowering import lines
from tgfast.language.lowering.draft import HERE, ITSELF, Curve, Draft
from tgfast.language.lowering.quantities import as_lengths, equal
from tgfast.language.lowering.vocabulary import word
from tgfast.language.polynomials import Atoms, Quotient
from tgfast.language.problem import Call


@word("circle", "PPP", "the circle {}")
@word("Circumcircle", "PPP", "the circumcircle of triangle {}")
@word("circle CircleThrough", "P P P", "the circle through {}, {} and {}")
@word("circle CenterCircle", "P P", "the circle about {} through {}")
def circle(draft: Draft, *points: str) -> Curve:
    return on.circle(*points)


@word("Circumcircle circle", "△", "the circumcircle of {}")
def circumcircle(draft: Draft, corners: tuple[str, ...]) -> Curve:
    curve = on.circle(*corners[:3])
    for corner in corners[3:]:
        lines.presuppose_on(draft, corner, replace(curve, words="the circumcircle"))
    return curve


@word("circle", "P Q", "the circle about {} with radius {}")
def circle_of_radius(draft: Draft, centre: str, size: Quotient) -> Curve:
    match as_lengths(draft, size, 1):
        case (1, [(a, b)], []) if centre in (a, b):
            return on.circle(centre, b if a == centre else a)
        case (factor, [ends], []) if factor > 0:
            name, value = ("AtDistance", None) if factor == 1 else ("AtRatio", 1 / factor)
            return Curve(False, Call(name, (centre, *ends), value), (), centre)
    rim, atoms = draft.point("Free", letter="X"), Atoms()
    draft.words[rim] = f"a point on {ITSELF}"
    draft.suppose(*equal(draft, atoms, atoms.length(centre, rim), atoms.adopted(size), True))
    return on.circle(centre, rim)


def _touching(draft: Draft, centre: str, sides: Sequence[Curve]) -> Curve:
    """The circle about a centre that is equally far from these lines by its construction."""
    feet = [on.foot(draft, centre, side) for side in sides]
    for foot in feet[1:]:
        draft.note("cong", centre, feet[0], centre, foot)
    for foot, side in zip(feet, sides, strict=True):
        draft.name_contact(foot, side)
    return replace(on.circle(centre, feet[0]), through=(*feet,))


def sides_of(draft: Draft, corners: Sequence[str]) -> list[Curve]:
    """Of a triangle, the first lies opposite the first corner."""
    pairs = [(corners[at - 1], corners[at]) for at in (*range(2, len(corners)), 0, 1)]
    return [replace(on.line(*pair), words=draft.words_for(*pair)) for pair in pairs]


def incentre(draft: Draft, corners: Sequence[str]) -> tuple[str, list[Predicate | Position]]:
    """Of a polygon, with what says that it has one."""
    if len(corners) == 3:
        return draft.point("InCenter", *corners), []
    angles = [(corners[at - 2], corners[at - 1], corners[at]) for at in range(len(corners))]
    bisectors = [lines.bisector(draft, *angle) for angle in angles]
    centre = on.place(draft, bisectors[2:4], letter="I")
    facts = [on.lies_on(draft, centre, each)[0] for each in (bisectors[1], *bisectors[4:])]
    claims = [fact for fact in facts if isinstance(fact, Predicate)]
    return centre, [
        *claims,
        Position("convex", (*corners,)),
        Position("inside", (centre, *corners)),
    ]


@word("Incircle", "△", "the incircle of {}")
def incircle(draft: Draft, corners: tuple[str, ...]) -> Curve:
    centre = draft.incentres.get(frozenset(corners))
    if centre is None:
        centre, needs = incentre(draft, corners)
        draft.presuppose(f"{draft.words_for(*corners)} has an incircle", needs)
    return _touching(draft, centre, sides_of(draft, corners))


@word("Excircle", "PPP", "the excircle of triangle {} opposite {first}")
def excircle(draft: Draft, *corners: str) -> Curve:
    return _touching(draft, draft.point("ExCenter", *corners), sides_of(draft, corners))


@word(
    "Mixtilinear",
    "PPP",
    "the mixtilinear incircle of triangle {} in the angle at {first}",
    unordered=1,
)
def mixtilinear(draft: Draft, a: str, b: str, c: str, name: str = "CornerCircle") -> Curve:
    outer = replace(on.circle(a, b, c), words=f"circle {draft.words_for(a, b, c)}")
    middle = on.centre(draft, outer)
    inputs = (b, c, a, middle) if name == "CornerCircle" else (b, a, c, middle, a)
    *touches, centre = draft.points(
        [Call(name, inputs)], [Position("same_way", (a, b, a, HERE))], "XYTJ"
    )
    for touch, curve in zip(touches, (*sides_of(draft, (a, b, c))[:0:-1], outer), strict=True):
        draft.name_contact(touch, curve)
    return replace(on.circle(centre, touches[0]), through=(*touches,))


@word(
    "ExMixtilinear",
    "PPP",
    "the mixtilinear excircle of triangle {} in the angle at {first}",
    unordered=1,
)
def mixtilinear_excircle(draft: Draft, a: str, b: str, c: str) -> Curve:
    curve = mixtilinear(draft, a, b, c, "CircleTouchingLines")
    (_, y, touch), middle = curve.through, on.centre(draft, on.circle(a, b, c))
    draft.suppose(Position("same_way", (a, c, a, y)))
    draft.suppose(Position("between", (middle, touch, on.centre(draft, curve))))
    return curve


@word("FreeCircle circle", "", "a circle")
def free_circle(draft: Draft) -> Curve:
    """It is made to pass and touch what later clauses assume that it does, as far as it can be."""
    return tangent_circle(draft, *draft.foreseen)


@word("CircleThrough", "P…", "a circle through {}", unordered=0)
@word("TangentCircle", "X…", "a circle {conditions}")
def tangent_circle(draft: Draft, *things: str | Curve) -> Curve:
    points = [thing for thing in things if isinstance(thing, str)]
    curves = [thing for thing in things if isinstance(thing, Curve)]
    if len(set(things)) < len(things):
        raise InputError("this names a point, a line or a circle twice")
    curve, ensured = _direct(draft, points, curves) or _by_centre(draft, points, curves)
    for thing in things:
        if isinstance(thing, str):
            facts = on.lies_on(draft, thing, curve)
        else:
            touch, fact = on.contact(draft, curve, thing)
            draft.name_contact(touch, thing)
            draft.suppose(*on.bounds_at(touch, thing))
            facts = [fact]
        for each in facts:
            if thing not in ensured and not on.is_evident(draft, each):
                draft.suppose(each)
            if isinstance(each, Predicate):
                draft.note(each.name, *each.points)
    return curve


_Made = tuple[Curve, Sequence[str | Curve]]  # with what it passes or touches by construction


def _direct(draft: Draft, points: list[str], curves: list[Curve]) -> _Made | None:
    """The problems of Apollonius that the table of constructions solves."""
    straight = [curve for curve in curves if curve.is_line]
    if len(points) > 2:
        return on.circle(*points[:3]), points[:3]
    if any(point in on.points_on(draft, curve) for point in points for curve in curves):
        return None
    if len(points) == 2 and curves:
        other = curves[0]
        name = "CircleTouchingLine" if other.is_line else "CircleTouchingCircle"
        inputs = on.ends(draft, other) if other.is_line else on.radius(draft, other)
        touch, centre = draft.points([Call(name, (*points, *inputs))], letters="TO")
        return replace(on.circle(centre, points[0]), through=(*points, touch)), [*points, other]
    if len(straight) == 2 < len(curves) and not points and not _are_parallel(draft, *straight):
        other = next(curve for curve in curves if not curve.is_line)
        call = Call("CircleTouchingLines", lines.corner(draft, *straight) + on.radius(draft, other))
        *touches, centre = draft.points([call], letters="XYTO")
        return replace(on.circle(centre, touches[0]), through=(*touches,)), [*straight, other]
    return None


def _by_centre(draft: Draft, points: list[str], curves: list[Curve]) -> _Made:
    """Each locus of the centre ensures one more condition, and the radius ensures the first."""
    loci: dict[str | Curve, Curve] = {}
    for point in points[1:]:
        loci[point] = lines.perpendicular_bisector(draft, points[0], point)
    for curve in curves:
        if point := next((each for each in points if each in on.points_on(draft, curve)), ""):
            loci[curve] = (lines.perpendicular if curve.is_line else lines.diameter)(
                draft, point, curve
            )
    straight = sorted((c for c in curves if c.is_line), key=lambda curve: curve not in loci)
    for curve in straight[1:]:
        if len(loci) < 2 and curve not in loci and not _are_parallel(draft, straight[0], curve):
            angle = lines.corner(draft, straight[0], curve)
            loci[curve] = Curve(True, Call("OnEitherBisector", angle))
    calls = [locus.locus for locus in loci.values()][:2] or [Call("Free")]
    (centre,) = draft.points(calls, letters="O")
    first: list[str | Curve] = [*points, *straight, *curves]
    match first[:1]:
        case [str(point)]:
            rim = point
        case [Curve(True) as curve]:
            rim = on.foot(draft, centre, curve)
        case [Curve() as curve]:
            rim = on.place(
                draft, [lines.diameter(draft, centre, curve), on.whole(curve)], letter="T"
            )
        case _:
            rim = draft.point("Free", letter="X")
            draft.words[rim] = f"a point on {ITSELF}"
            draft.suppose(different(rim, centre))
    return on.circle(centre, rim), [*first[:1], *[*loci][:2]]


def _are_parallel(draft: Draft, one: Curve, other: Curve) -> bool:
    return on.is_evident(draft, Predicate("para", on.ends(draft, one) + on.ends(draft, other)))
