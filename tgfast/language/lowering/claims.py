"""Claims about lines and circles, as facts about points. The facts come before any conditions."""

from dataclasses import replace
from itertools import combinations

from tgfast.language.errors import InputError
from tgfast.language.facts import Negation, Position, Predicate, different
from tgfast.language.lowering import incidences as on
from tgfast.language.lowering import lengths, lines
from tgfast.language.lowering.draft import Curve, Draft, Statements
from tgfast.language.lowering.vocabulary import word
from tgfast.language.polynomials import Atoms


@word("on", "P K", "{} lies on {}", role="claim")
def lies_on(draft: Draft, point: str, curve: Curve) -> Statements:
    return [draft.tautology()] * (point in curve.through) + on.lies_on(draft, point, curve)


@word("passes", "K P", "{} passes through {}", role="claim")
def passes(draft: Draft, curve: Curve, point: str) -> Statements:
    return lies_on(draft, point, curve)


@word("meets", "K K", "{} meets {}", role="claim")
def meets(draft: Draft, one: Curve, other: Curve) -> Statements:
    if draft.part != "assumed":
        raise InputError("`meets` can only be assumed")
    on.meet(draft, one, other)
    return []


@word("scalene", "PPP", "triangle {} is scalene", role="claim")
def scalene(draft: Draft, *corners: str) -> Statements:
    pairs = ((corners[at], corners[at - 1], corners[at], corners[at - 2]) for at in range(3))
    return [Negation((Predicate("cong", pair),)) for pair in pairs]


@word("bisects", "K PP", "{} bisects segment {}", role="claim")
def bisects(draft: Draft, straight: Curve, a: str, b: str) -> Statements:
    return lies_on(draft, draft.point("MidPoint", a, b), straight)


@word("bisects", "K PPP", "{} bisects angle {}", role="claim")
def bisects_angle(draft: Draft, straight: Curve, *angle: str) -> Statements:
    if not straight.is_line:
        raise InputError("an angle is bisected by a line, a ray or a segment")
    points = on.ends(draft, straight)
    bisector = lines.bisector(draft, *angle)
    statements = [each for point in points for each in on.lies_on(draft, point, bisector)]
    within = (point for point in straight.through if straight.bounds and point not in angle)
    statements += [Position("same_side", (point, *angle)) for point in within]
    return sorted(statements, key=lambda each: isinstance(each, Position))


@word("tangent", "K K", "{} is tangent to {}", role="claim")
def tangent(draft: Draft, one: Curve, other: Curve) -> Statements:
    point, fact = on.contact(draft, one, other)
    return [fact, *_two_circles(fact), *on.bounds_at(point, one, other)]


def _two_circles(touch: Predicate) -> Statements:
    """A common point is in line with the centres of one and the same circle too."""
    return [different(*touch.points[:2])] if touch.name == "coll" else []


@word("tangent", "K K P", "{} is tangent to {} at {}", role="claim")
def tangent_at(draft: Draft, one: Curve, other: Curve, point: str) -> Statements:
    curves = (on.whole(one), on.whole(other))
    lacking = [each for each in curves if point not in on.points_on(draft, each)]
    facts = [fact for each in lacking for fact in on.lies_on(draft, point, each)]
    # The curves' normals there are one line.
    match [on.ends(draft, c) if c.is_line else (on.centre(draft, c),) for c in curves]:
        case [(first,), (second,)]:
            draft.touching.append({*curves})
            touch = Predicate("coll", (first, second, point))
        case [(centre,), ends] | [ends, (centre,)]:
            touch = Predicate("perp", (centre, point, *ends))
        case _:
            raise InputError("`tangent` takes a line and a circle, or two circles")
    return [touch, *facts, *_two_circles(touch), *on.bounds_at(point, one, other)]


@word("tangent_externally", "C C", "{} is externally tangent to {}", role="claim")
def tangent_externally(draft: Draft, one: Curve, other: Curve, side: str = "obtuse") -> Statements:
    point, fact = on.contact(draft, one, other)
    angle = (on.centre(draft, one), point, on.centre(draft, other))
    return [fact, Position(side, angle), *_two_circles(fact), *on.bounds_at(point, one, other)]


@word("tangent_internally", "C C", "{} is internally tangent to {}", role="claim")
def tangent_internally(draft: Draft, one: Curve, other: Curve) -> Statements:
    return tangent_externally(draft, one, other, "acute")


@word("inside", "X C", "{} lies inside {}", role="claim")
def inside(draft: Draft, thing: str | Curve, curve: Curve, sign: int = 1) -> Statements:
    """A circle that was said to touch the other may still do so."""
    atoms, (centre, rim) = Atoms(), on.radius(draft, curve)
    if isinstance(thing, Curve) and thing.is_line:
        raise InputError("only a point or a circle lies inside or outside a circle")
    middle, end = (thing, thing) if isinstance(thing, str) else on.radius(draft, thing)
    if isinstance(thing, Curve) and {on.whole(thing), on.whole(curve)} in draft.touching:
        touch, _ = on.contact(draft, thing, curve)
        order = (centre, middle, touch) if sign > 0 else (centre, touch, middle)
        return [Position("between", order)]
    outer, apart = atoms.length(centre, rim), atoms.length(centre, middle)
    room = outer.minus(apart) if sign > 0 else apart.minus(outer)
    return [lengths.length_inequality(draft.builder, atoms, room.minus(atoms.length(middle, end)))]


@word("outside", "X C", "{} lies outside {}", role="claim")
def outside(draft: Draft, thing: str | Curve, curve: Curve) -> Statements:
    return inside(draft, thing, curve, -1)


@word("concurrent", "K…", "{} {concur}", role="claim")
def concurrent(draft: Draft, *curves: Curve) -> Statements:
    if len(
        {on.whole(c).locus if not c.through[1:] else frozenset(c.through) for c in curves}
    ) < max(3, len(curves)):
        raise InputError("`concurrent` takes three or more different lines: AB, CD, EF")
    # Curves through the same points count once, so a long list of them stays quick.
    distinct: dict[object, tuple[Curve, list[str]]] = {}
    for curve in curves:
        points = on.points_on(draft, curve)
        distinct.setdefault(frozenset(points) if points[1:] else curve, (curve, points))
    meeting, used = _meeting(draft, curves, [*distinct.values()])
    others = (curve for curve in curves if curve not in used and meeting not in curve.through)
    facts = [fact for curve in others for fact in on.lies_on(draft, meeting, on.whole(curve))]
    if not facts:
        raise InputError(f"the lines are all drawn through `{meeting}`, so this says nothing")
    return [*facts, *on.bounds_at(meeting, *curves)]


def _meeting(
    draft: Draft, curves: tuple[Curve, ...], known: list[tuple[Curve, list[str]]]
) -> tuple[str, list[Curve]]:
    """The only point that two of the curves leave for all of them, and those two."""
    straight = [(curve, points) for curve, points in known if curve.is_line]
    for (one, ours), (other, theirs) in combinations(straight, 2):
        if len(shared := [point for point in ours if point in theirs]) == 1:
            return shared[0], [one, other]
    if len(pair := [curve for curve in curves if curve.is_line][:2]) == 2:
        return on.place(draft, [*map(on.whole, pair)]), pair
    for (one, ours), (other, theirs) in combinations(known, 2):
        shared = [point for point in ours if point in theirs]
        if len(shared) == 1 and not draft.is_unnamed(shared[0]):
            meeting = on.meet(draft, on.whole(one), on.whole(other))
            draft.aside = f" other than {draft.words_for(shared[0])}" * (meeting != shared[0])
            return meeting, [one, other]
    circles = [curve for curve in curves if not curve.is_line]
    axes = [*pair, *(lines.radical_axis(draft, circles[0], each) for each in circles[1:3])]
    return on.meet(draft, *map(on.whole, axes[:2])), [*pair, *circles[1 : 3 - len(pair)]]


@word("coaxal coaxial", "C…", "{} are coaxal", role="claim")
def coaxal(draft: Draft, *curves: Curve) -> Statements:
    if len(set(curves)) < 3:
        raise InputError("`coaxal` takes three or more different circles")
    first, second, *others = curves
    axis = lines.radical_axis(draft, first, second)
    point, atoms, facts = axis.through[0], Atoms(), Statements()
    powers = [
        atoms.length(point, centre).power(2).minus(atoms.length(centre, rim).power(2))
        for centre, rim in (on.radius(draft, curve) for curve in curves)
    ]
    is_on_first = point in on.points_on(draft, first)
    for curve, power in zip(others, powers[2:], strict=True):
        facts.append(Predicate("coll", tuple(on.centre(draft, c) for c in (first, second, curve))))
        if is_on_first:
            facts += on.lies_on(draft, point, replace(curve, bounds=()))
        else:
            facts += lengths.length_equation(draft.builder, atoms, power.minus(powers[0]))
    return facts
