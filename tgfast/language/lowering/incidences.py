"""The points of a line or a circle, where two of them meet, and where they touch.

A point that the problem already has is used where its construction shows that it will do: a
second point in the same place would have to be proved equal to it first.
"""

from collections.abc import Sequence
from dataclasses import replace

from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.errors import InputError
from tgfast.language.facts import Claim, Condition, Position, Predicate, different
from tgfast.language.incidence import Incidence
from tgfast.language.loci import is_loose
from tgfast.language.lowering.crowds import Members, crowds_on
from tgfast.language.lowering.draft import HERE, Curve, Draft, Statements, at
from tgfast.language.problem import Action, Call
from tgfast.language.validation import check_distinct, groups_of

_BOUNDED = ("AnyPoint", "OnRay", "OnOppositeRay")


def line(a: str, b: str) -> Curve:
    check_distinct((a, b))
    return Curve(True, Call("OnLine", (a, b)), (a, b))


def segment(a: str, b: str) -> Curve:
    inside = Position("between", (a, HERE, b))
    return replace(line(a, b), locus=Call("AnyPoint", (a, b)), bounds=(inside,))


def circle(*points: str) -> Curve:
    """Through three points, or about the first of two."""
    check_distinct(points)
    if len(points) == 2:
        return Curve(False, Call("OnCircle", points), points[1:], points[0])
    return Curve(False, Call("OnCircumcircle", points), points)


def whole(curve: Curve) -> Curve:
    is_bounded = curve.locus.construction in _BOUNDED
    locus = Call("OnLine", curve.locus.inputs) if is_bounded else curve.locus
    return replace(curve, locus=locus, bounds=())


def points_on(draft: Draft, curve: Curve, known: Incidence | None = None) -> list[str]:
    """Those that are on the whole line or circle by construction."""
    placed = (each.outputs[0] for each in draft.definitions if curve.locus in each.calls)
    points, known = list(dict.fromkeys((*curve.through, *placed))), known or draft.incidence()
    if curve.is_line:
        return known.along(points)
    if curve.centre and points:
        return list(dict.fromkeys((*points, *known.circle_about(curve.centre, points[0]).through)))
    return list(known.circle_through(*points).through)


def spanning_points(draft: Draft, curve: Curve, count: int) -> tuple[str, ...]:
    """So many points of the curve. Any that it lacks are free on it."""
    while len(points := _apart(draft, points_on(draft, curve), curve.through)) < count:
        free_point_on(draft, curve, points)
    return tuple(points[:count])


def free_point_on(draft: Draft, curve: Curve, others: Sequence[str] = ()) -> str:
    point = place(draft, [whole(curve)])
    draft.constants.append(point)
    draft.words[point] = curve.words and f"a point on {curve.words}"
    draft.suppose(*(different(point, other) for other in others))
    return point


def _apart(draft: Draft, points: Sequence[str], sure: Sequence[str] = ()) -> list[str]:
    """Less those that may be an earlier one of them: an unnamed choice shuns no other point."""
    choices = {
        point
        for each in draft.definitions
        if not each.is_unique and not is_loose(Action(each.outputs, each.calls))
        for point in each.outputs
        if draft.is_unnamed(point) and point not in sure
    }
    return [point for point in points if point not in choices] or [*points[:1]]


def ends(draft: Draft, curve: Curve) -> tuple[str, ...]:
    return spanning_points(draft, curve, 2)


def known_centre(draft: Draft, curve: Curve) -> str | None:
    if curve.centre:
        return curve.centre
    if curve.locus.construction == "OnDiameterCircle":
        found = draft.find([Call("MidPoint", curve.through)])
        return found[0].outputs[0] if found else None
    known = draft.incidence()
    rims = ((each, known.circle_about(each, p)) for each in known.rims for p in curve.through)
    return next((each for each, rim in rims if {*curve.through} <= {*rim.through}), None)


def centre(draft: Draft, curve: Curve) -> str:
    if point := known_centre(draft, curve):
        return point
    is_diameter = curve.locus.construction == "OnDiameterCircle"
    point = draft.point(
        "MidPoint" if is_diameter else "CircumscribedCircle", *curve.through, letter="O"
    )
    if curve.words:
        draft.words[point] = f"the centre of {curve.words}"
    return point


def radius(draft: Draft, curve: Curve) -> tuple[str, str]:
    """The centre, and a point of the circle."""
    return centre(draft, curve), spanning_points(draft, curve, 1)[0]


def _rim(draft: Draft, curve: Curve) -> list[str]:
    return points_on(draft, replace(curve, centre=centre(draft, curve)))


def shared_points(draft: Draft, one: Curve, other: Curve) -> list[str]:
    theirs = points_on(draft, other)
    return _apart(draft, [point for point in points_on(draft, one) if point in theirs])


def place(
    draft: Draft, curves: Sequence[Curve], choice: Sequence[Condition] = (), letter: str = "X"
) -> str:
    """A point on all these curves. `choice` is given if it leaves only one."""
    calls = [curve.locus for curve in curves]
    if [call.construction for call in calls] == ["OnLine"] * 2:
        calls = [Call("IntersectLineLine", calls[0].inputs + calls[1].inputs)]
    # An arc is a condition, which the drawing does not see when it prefers one of two points.
    is_on_arc = len(curves) > 1 and any(curve.bounds and not curve.is_line for curve in curves)
    (point,) = draft.points(calls, choice, letter, may_shun=not is_on_arc)
    keep_within(draft, point, curves)
    return point


def keep_within(draft: Draft, point: str, curves: Sequence[Curve]) -> None:
    """For a point that was just made on the loci of these curves."""
    if curves[1:]:  # they may have points that their loci do not show
        known = draft.incidence(without=point)
        members = [Members(each.is_line, points_on(draft, each, known)) for each in curves]
        draft.crowds += crowds_on(known, members, [point])
    for curve in curves:
        if curve.locus.construction not in _BOUNDED:
            draft.suppose(*(at(bound, point) for bound in curve.bounds))
        points = points_on(draft, curve)
        if len(points) > (2 if curve.is_line else 3):
            draft.note("coll" if curve.is_line else "cyclic", *points)


def meet(draft: Draft, one: Curve, other: Curve) -> str:
    """Curves that have a named point in common by construction meet again."""
    shared, is_straight = shared_points(draft, one, other), one.is_line and other.is_line
    if len(shared) > (2 if not (one.is_line or other.is_line) else 1 if is_straight else 2):
        raise InputError("these are one and the same line or circle")
    if shared and (is_straight or _touches_by_construction(draft, one, other, shared[0])):
        draft.suppose(*bounds_at(shared[0], one, other))
        return shared[0]
    named = [point for point in shared if not draft.is_unnamed(point)]
    if len(shared) > 1 and named:
        draft.suppose(*bounds_at(last := shared[shared.index(named[0]) - 1], one, other))
        return last
    return place(draft, [one, other], [different(HERE, point) for point in named])


def bounds_at(point: str, *curves: Curve) -> list[Condition]:
    """The ends count as within."""
    bounds = [bound for curve in curves for bound in curve.bounds]
    for bound in bounds:
        match bound:
            case Position("opposite_side", (_, outside, _, _)) | Position(
                "between", (outside, _, "")
            ):
                if outside == point:
                    raise InputError(f"`{point}` does not lie on that part of its line or circle")
    return [at(bound, point) for bound in bounds if point not in bound.points]


def lies_on(draft: Draft, point: str, curve: Curve) -> Statements:
    locus = whole(curve).locus
    if point in curve.through:
        return [*bounds_at(point, curve)]
    if point in locus.inputs:  # the facts of the locus would name it twice
        if curve.is_line:
            return [Predicate("coll", (point, *ends(draft, curve))), *bounds_at(point, curve)]
        if point == curve.centre:
            raise InputError(f"`{point}` is the centre of the circle, and not on it")
    facts = CONSTRUCTIONS[locus.construction].seed_facts((point,), locus.inputs, locus.value)
    side: Statements = []
    if locus.construction in ("OnBisector", "OnExternalBisector"):
        a, b, c = locus.inputs
        name = "opposite_side" if locus.construction == "OnBisector" else "same_side"
        side = [Position(name, (a, c, b, point))] if point not in (a, c) else []
    if locus.construction == "OnEitherBisector":
        facts = [Predicate("coll", (point, *ends(draft, curve)))]
    return [*facts, *side, *bounds_at(point, curve)]


def foot(draft: Draft, point: str, curve: Curve) -> str:
    on_line = points_on(draft, curve)
    if point in on_line:
        return point
    if found := next((each for each in on_line if _is_foot(draft, each, point, on_line)), None):
        return found
    a, b = ends(draft, curve)
    return draft.point("Foot", a, point, b)


def _is_foot(draft: Draft, point: str, source: str, on_line: Sequence[str]) -> bool:
    return any(
        set(first) == {point, source} and set(second) <= set(on_line)
        for fact in draft.facts()
        if fact.name == "perp"
        for first, second in (groups_of(2, fact.points), groups_of(2, fact.points)[::-1])
    )


def contact(draft: Draft, one: Curve, other: Curve) -> tuple[str, Predicate]:
    """The point where they touch if they do, and the fact that says that they do."""
    if one.is_line and other.is_line:
        raise InputError(
            "`tangent` takes a line and a circle, or two circles; "
            "a circle is `circle(ABC)`, or `circle(O, A)` about O"
        )
    if other.is_line:
        one, other = other, one
    return _line_contact(draft, one, other) if one.is_line else _contact(draft, one, other)


def _line_contact(draft: Draft, straight: Curve, curve: Curve) -> tuple[str, Predicate]:
    middle, on_line = radius(draft, curve)[0], points_on(draft, straight)
    rim = _rim(draft, curve)
    if middle in straight.through:
        raise InputError(f"a line through the centre `{middle}` cannot touch the circle")
    if point := next((each for each in on_line if each in rim), None):
        return point, Predicate("perp", (middle, point, *ends(draft, straight)))
    point = foot(draft, middle, straight)
    return point, Predicate("cong", (middle, point, middle, rim[0]))


def _contact(draft: Draft, one: Curve, other: Curve) -> tuple[str, Predicate]:
    first, second = radius(draft, one), radius(draft, other)
    if first[0] == second[0]:
        raise InputError(f"two circles about `{first[0]}` cannot touch")
    if draft.part != "denied":
        draft.touching.append({whole(one), whole(other)})
    if draft.find([Call("NearestTouch", second + first)]):
        first, second = second, first
    elif not draft.find([Call("NearestTouch", first + second)]):
        theirs = _rim(draft, other)
        if point := next((each for each in _rim(draft, one) if each in theirs), None):
            return point, Predicate("coll", (first[0], second[0], point))
    point = draft.point("NearestTouch", *first, *second)
    return point, Predicate("cong", (second[0], point, *second))


def _touches_by_construction(draft: Draft, one: Curve, other: Curve, point: str) -> bool:
    centres = [known_centre(draft, each) for each in (one, other) if not each.is_line]
    match centres:
        case [str(first), str(second)]:
            return draft.incidence().is_collinear((first, second, point))
        case [str(middle)]:
            straight = one if one.is_line else other
            is_tangent = straight.locus == Call("OnTangent", (point, middle))
            return is_tangent or _is_foot(draft, point, middle, points_on(draft, straight))
    return False


def is_evident(draft: Draft, statement: Claim | Condition) -> bool:
    """Whether the constructions say it already."""
    if not isinstance(statement, Predicate):
        return False
    known = draft.incidence()
    match statement.name, statement.points:
        case "coll", points:
            return known.is_collinear(points)
        case "cyclic", points:
            return {*points} <= {*known.circle_through(*points[:3]).through}
        case "cong", (a, b, c, d) if a == c:
            return d in known.circle_about(a, b).through
        case "perp", (a, b, c, d) if _is_foot(draft, b, a, known.along((c, d))):
            return True
    return not set(draft.facts()).isdisjoint(statement.variants())
