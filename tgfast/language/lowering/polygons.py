"""Polygons of each shape, as the opening of a problem and as a claim."""

from collections.abc import Sequence
from fractions import Fraction

from tgfast.language.errors import InputError
from tgfast.language.facts import Position, Predicate
from tgfast.language.lowering import incidences as on
from tgfast.language.lowering.circles import incentre
from tgfast.language.lowering.draft import Curve, Draft, Statements
from tgfast.language.lowering.vocabulary import word
from tgfast.language.problem import Call

NOUNS = {
    3: "triangle",
    4: "quadrilateral",
    5: "pentagon",
    6: "hexagon",
    7: "heptagon",
    8: "octagon",
}
Corners = tuple[str, ...]


def _names(adjective: str) -> str:
    return " ".join(adjective + noun.title() for noun in ("polygon", *NOUNS.values()))


def _convex(draft: Draft, corners: Sequence[str]) -> Corners:
    for count in range(4, len(corners) + 1):  # one corner at a time, so that each can be placed
        draft.suppose(Position("convex", (*corners[:count],)))
    return (*corners,)


def _triangle(draft: Draft, construction: str = "Triangle") -> Corners:
    return draft.points([Call(construction)])


@word("Polygon Hexagon Heptagon Octagon", "#", "{a_polygon}")
def polygon(draft: Draft, count: int) -> Corners:
    return (*_triangle(draft), *(draft.point("Free") for _ in range(count - 3)))


@word(_names("Convex"), "#", "a convex {polygon}")
def convex_polygon(draft: Draft, count: int) -> Corners:
    if count in (4, 5):
        return _convex(draft, draft.points([Call(NOUNS[count].title())]))
    return _convex(draft, polygon(draft, count))


@word(_names("Cyclic"), "#", "a convex cyclic {polygon}")
def cyclic_polygon(draft: Draft, count: int) -> Corners:
    corners = _triangle(draft)
    return _convex(
        draft, (*corners, *(on.place(draft, [on.circle(*corners)]) for _ in range(count - 3)))
    )


@word(_names("Inscribed"), "# C", "a convex {polygon} inscribed in {}")
def inscribed_polygon(draft: Draft, count: int, curve: Curve) -> Corners:
    return _convex(draft, [on.place(draft, [curve]) for _ in range(count)])


@word(
    f"{_names('Tangential')} {_names('Circumscribed')}", "#", "a convex {polygon} with an incircle"
)
def tangential_polygon(draft: Draft, count: int) -> Corners:
    if count < 4:
        raise InputError("every triangle has an incircle; write `Triangle()`")
    corners = list(_triangle(draft))
    centre = draft.point("OnBisector", *corners, letter="I")
    while len(corners) < count:
        sides = [corners[-2:], corners[1::-1]][: 2 if len(corners) == count - 1 else 1]
        corners += draft.points([Call("OnMirroredLine", (*side, centre)) for side in sides])
    draft.suppose(Position("inside", (centre, *_convex(draft, corners))))
    draft.words[centre] = f"the centre of the incircle of {draft.words_for(*corners)}"
    draft.incentres[frozenset(corners)] = centre
    return (*corners,)


@word(_names("Regular"), "#", "a regular {polygon}, labelled counter-clockwise")
def regular_polygon(draft: Draft, count: int) -> Corners:
    centre, *corners = draft.points([Call("Segment")], letters="OA")
    while len(corners) < count:
        corners += draft.points([Call("TurnLeftBy", (centre, corners[-1]), Fraction(2, count))])
    draft.words[centre] = f"the centre of {draft.words_for(*corners)}"
    return (*corners,)


@word("Parallelogram", "#4", "a parallelogram")
def parallelogram(draft: Draft, count: int) -> Corners:
    corners = _triangle(draft)
    return _convex(draft, (*corners, draft.point("Parallelogram", *corners)))


@word("Rhombus", "#4", "a rhombus")
def rhombus(draft: Draft, count: int) -> Corners:
    b, a, c = _triangle(draft, "IsoscelesTriangle")
    return _convex(draft, (a, b, c, draft.point("Parallelogram", a, b, c)))


@word("Kite", "#4", "a convex kite with axis {axis}")
def kite(draft: Draft, count: int) -> Corners:
    a, b, c = _triangle(draft)
    return _convex(draft, (a, b, c, draft.point("Reflect", b, a, c)))


def _facts(templates: str, corners: Corners) -> Statements:
    """Facts such as `para 0123`, by the places of the corners. They hold of no flat polygon."""
    facts = (text.split() for text in templates.split(";"))
    return [
        *(Predicate(name, tuple(corners[int(at)] for at in places)) for name, places in facts),
        Position("convex", corners),
    ]


for _name, _english, _templates in (
    ("parallelogram", "a parallelogram", "para 0123; para 0312"),
    ("rhombus", "a rhombus", "para 0123; para 0312; cong 0112"),
    ("rectangle", "a rectangle", "para 0123; para 0312; perp 0112"),
    ("square", "a square", "para 0123; para 0312; perp 0112; cong 0112"),
    ("kite", "a convex kite with axis {axis}", "cong 0103; cong 2123"),
    ("trapezoid", "a trapezoid with {bases}", "para 0123"),
    ("isosceles_trapezoid", "an isosceles trapezoid with {bases}", "para 0123; cong 0213"),
):
    word(_name, "PPPP", "{} is " + _english, role="claim")(
        lambda draft, *corners, templates=_templates: _facts(templates, corners)
    )


@word("equilateral", "△", "{} is equilateral", role="claim")
def is_equilateral(draft: Draft, corners: Corners) -> Statements:
    sides = [(corners[at - 1], corners[at]) for at in range(len(corners))]
    return [Predicate("cong", sides[0] + other) for other in sides[1:]]


@word("equiangular", "△", "{} is convex and all its angles are equal", role="claim")
def is_equiangular(draft: Draft, corners: Corners) -> Statements:
    arms = [
        (corners[at - 1], corners[at - 2], corners[at - 1], corners[at])
        for at in range(len(corners))
    ]
    facts = [Predicate("eqangle", arms[0] + other) for other in arms[1:]]
    return [*facts, Position("convex", corners)]


@word("regular", "△", "{} is regular", role="claim")
def is_regular(draft: Draft, corners: Corners) -> Statements:
    cyclic = [Predicate("cyclic", corners)] * (len(corners) > 3)
    return [*is_equilateral(draft, corners), *cyclic, Position("convex", corners)]


@word("tangential circumscribed", "△", "{} has an incircle", role="claim")
def is_tangential(draft: Draft, corners: Corners) -> Statements:
    if len(corners) < 4:
        raise InputError("every triangle has an incircle")
    return [*incentre(draft, corners)[1]]
