"""Where lines and circles meet, and the lines that touch circles or halve angles.

Of two solutions each is made only if it is asked for. If the other one is a point that the drawing
has already, the words are `other than` that point. Otherwise branches.py finds them later.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from tgfast.language import plane
from tgfast.language.formats.geogebra import primitives as make
from tgfast.language.formats.geogebra.primitives import centre_of
from tgfast.language.formats.geogebra.samples import Value, unit
from tgfast.language.formats.geogebra.samples import root as square_root
from tgfast.language.formats.geogebra.sheet import (
    Choice,
    Node,
    Sheet,
    closure,
    in_order,
    text,
)
from tgfast.language.formats.geogebra.syntax import UNDEFINED, Unreadable

Solutions: TypeAlias = list[Callable[[], Node]]

OTHER = "other than"


def meetings(sheet: Sheet, one: Node, other: Node) -> Solutions:
    if one.kind == other.kind == "line":
        return [partial(crossing, sheet, one, other)]
    one, other = (other, one) if other.kind == "line" else (one, other)
    middle, _, square = _chord(one.kind, one.value, other.value)
    if sheet.vanishes(square / sheet.size, abs(middle - other.value[0]) ** 2 / sheet.size):
        return [partial(_contact, sheet, one, other)]
    return [partial(_meeting, sheet, one, other, root) for root in (0, 1)]


def crossing(sheet: Sheet, one: Node, other: Node) -> Node:
    (a, b), (c, d) = one.value, other.value
    if not abs(plane.cross(unit(b - a), unit(d - c))[0]) > 1e-9:
        raise Unreadable(UNDEFINED)
    if shared := sheet.shared_points(one, other):
        return shared[0]
    for across, base in ((one, other), (other, one)):
        if across.word == "Perpendicular" and make.is_same_curve(across.inputs[1], base):
            return make.foot(sheet, across.inputs[0], base)
    words = {one.word, other.word}
    if words <= {"Bisector", "ExternalBisector"} and {*one.inputs} == {*other.inputs}:
        inner = [each.inputs[1] for each in (one, other) if each.word == "Bisector"]
        third = [each for each in one.inputs if each not in (one.inputs[1], other.inputs[1])]
        first = (inner or third)[0]
        second, last = (each for each in one.inputs if each is not first)
        return make.touching_centre(sheet, first, second, last, is_outer=len(inner) < 2)
    if words == {"PerpBisector"} and len(corners := {*one.inputs, *other.inputs}) == 3:
        centre = centre_of(make.circumcircle(sheet, *in_order(corners)))
        sheet.join(centre, one)
        sheet.join(centre, other)
        return centre
    made = make.point("Intersect", lambda l, m: plane.crossing(*l, *m), one, other)  # noqa: E741
    if sheet.point_at(plane.crossing(a, b, c, d)):  # `Intersect` might return that point
        made.text = text("On({}), On({})", one, other)
    return sheet.add(made, on=(one, other))


def _chord(kind: str, one: Value, circle: Value) -> tuple[Value, Value, Value]:
    """The middle of the common chord, its direction, and the square of half its length."""
    centre, radius = circle[0], abs(circle[1] - circle[0])
    if kind == "line":
        middle, along = plane.foot(centre, *one), unit(one[1] - one[0])
    else:
        axis = one[0] - centre
        share = (1 + (radius**2 - abs(one[1] - one[0]) ** 2) / abs(axis) ** 2) / 2
        middle, along = centre + axis * share, unit(axis) * 1j
    return middle, along, radius**2 - abs(middle - centre) ** 2


def _roots(kind: str, one: Value, circle: Value) -> Value:
    middle, along, square = _chord(kind, one, circle)
    half = along * square_root(square)
    return middle + half, middle - half


def _meeting(sheet: Sheet, one: Node, other: Node, root: int) -> Node:
    roots = _roots(one.kind, one.value, other.value)
    if known := _point_at(sheet, roots[root], one, other):
        for curve in (one, other):
            sheet.presuppose_on(known, curve)
        return known
    made = make.point("Intersect", partial(_roots, one.kind), one, other)
    made.root = root
    if sibling := _point_at(sheet, roots[1 - root], one, other):
        made.choice = Choice(OTHER, sibling)
        carriers = [{each.carrier or each for each in node.inputs} for node in (made, sibling)]
        if sibling.root is not None and carriers[0] == carriers[1]:
            made.text = sibling.text
    return sheet.add(made, ("Intersect", one, other, root), (one, other))


def _point_at(sheet: Sheet, place: Value, one: Node, other: Node) -> Node | None:
    """Of several, one that is on these curves by construction."""
    shared = (p for p in sheet.shared_points(one, other) if sheet.vanishes(p.value - place))
    return next(shared, None) or sheet.point_at(place)


def _contact(sheet: Sheet, one: Node, circle: Node) -> Node:
    is_touching = circle.word in make.TOUCHING_CENTRES.values() and one.kind == "line"
    is_side = is_touching and make.is_side(sheet, one, centre_of(circle))
    if shared := sheet.shared_points(one, circle):
        is_foot = shared[0].word == "Foot" and shared[0].inputs[0] is circle.centre
        is_foot = is_foot and make.is_same_curve(shared[0].inputs[1], one)
        if not (is_side or is_foot or sheet.touches(one, circle)):
            sheet.presupposed.append(text("tangent({}, {})", one, circle))
        return shared[0]
    if one.kind == "line":
        touch = make.foot(sheet, centre_of(circle), one)
    else:
        ends = [p for c in (one, circle) for p in (centre_of(c), *make.some_points(sheet, c, 1))]

        def compute(*places: Value) -> Value:
            return _chord("circle", places[:2], places[2:])[0]

        touch = sheet.add(make.point("NearestTouch", compute, *ends), on=[one])
    if is_side:
        sheet.join(touch, circle)
    sheet.presuppose_on(touch, circle)
    return touch


def second_meeting(sheet: Sheet, straight: Node, circle: Node, known: Node) -> Node:
    roots = _roots("line", straight.value, circle.value)
    first, second = (abs(each[0] - known.value[0]) for each in roots)
    return _meeting(sheet, straight, circle, int(second > first))


def tangents_from(sheet: Sheet, source: Node, circle: Node) -> Solutions:
    if make.is_on(sheet, source, circle):
        return [partial(make.tangent_at, sheet, source, circle)]
    centre = centre_of(circle)
    for known in sheet.curves_through("line", [source]):  # the other tangent may be among them
        if sheet.vanishes(make.gap(plane.foot(centre.value, *known.value), circle)):
            make.foot(sheet, centre, known)
    thales = make.circle_about(sheet, make.midpoint(sheet, source, centre), source)

    def tangent(root: int) -> Node:
        return sheet.touch(make.line(sheet, source, _meeting(sheet, circle, thales, root)), circle)

    return [partial(tangent, root) for root in (0, 1)]


def tangents_along(sheet: Sheet, straight: Node, circle: Node) -> Solutions:
    across = make.perpendicular(sheet, centre_of(circle), straight)

    def tangent(root: int) -> Node:
        return make.tangent_at(sheet, _meeting(sheet, across, circle, root), circle)

    return [partial(tangent, root) for root in (0, 1)]


def common_tangents(sheet: Sheet, one: Node, other: Node) -> Solutions:
    """One call makes the four points of contact of both outer, or of both inner tangents."""
    ends = [p for c in (one, other) for p in (centre_of(c), *make.some_points(sheet, c, 1))]

    def first(sign: int, o: Value, a: Value, q: Value, b: Value) -> Value:
        cosine = (abs(a - o) - sign * abs(b - q)) / abs(q - o)
        turns = (cosine + side * square_root(1 - cosine**2) for side in (1j, -1j))
        return tuple(o + abs(a - o) * unit(q - o) * turn for turn in turns)

    def further(sign: int, at: int, x: Value, o: Value, _: Value, q: Value, b: Value) -> Value:
        place = q + sign * abs(b - q) * unit(x - o) if at % 2 else x
        return 2 * plane.foot(place, o, q) - place if at > 1 else place

    def tangent(sign: int, root: int) -> Node:
        word = "CommonTangents" if sign > 0 else "InnerTangents"
        made = make.point(word, partial(first, sign), *ends)
        made.root = root
        made = sheet.add(made, on=[one])
        made.companions = tuple(
            sheet.add(
                Node("point", f"{word} {at}", (), (made, *ends), partial(further, sign, at)),
                on=[other if at % 2 else one],
            )
            for at in (1, 2, 3)
        )
        touches = (made, made.companions[0]) if made.root == root else made.companions[1:]
        return sheet.touch(sheet.touch(make.line(sheet, *touches), one), other)

    return [partial(tangent, sign, root) for sign in (1, -1) for root in (0, 1)]


def bisectors(sheet: Sheet, one: Node, other: Node) -> Solutions:
    vertex = crossing(sheet, one, other)
    a, c = (_arm(sheet, each, vertex) for each in (one, other))
    return [
        partial(make.bisector, sheet, a, vertex, c, is_external) for is_external in (False, True)
    ]


def _arm(sheet: Sheet, straight: Node, vertex: Node) -> Node:
    """A point of the line that tells its two halves apart: if possible, not a free one."""

    def is_apart(place: Value) -> bool:
        return bool(abs(place[0] - vertex.value[0]) > 1e-4 * sheet.size)

    own = straight.inputs if straight.word == "line" else in_order(sheet.points_on(straight))
    if found := next((each for each in own if is_apart(each.value)), None):
        return found
    earlier = closure([vertex, straight], lambda node: node.inputs)
    sheet.spend(len(earlier) / 20)
    for each in earlier:
        if each.kind == "point" and is_apart(plane.foot(each.value, *straight.value)):
            return make.foot(sheet, each, straight)
    return make.some_points(sheet, straight, 1, besides=vertex)[0]
