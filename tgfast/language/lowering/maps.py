"""Images of points, lines and circles under reflections, similarities and inversions."""

from collections.abc import Callable
from fractions import Fraction

from tgfast.language.errors import InputError
from tgfast.language.facts import different
from tgfast.language.lowering import incidences as on
from tgfast.language.lowering.draft import HERE, Curve, Draft
from tgfast.language.lowering.quantities import as_lengths, in_degrees
from tgfast.language.lowering.vocabulary import word
from tgfast.language.polynomials import Quotient
from tgfast.language.problem import Call


def _image(draft: Draft, thing: str | Curve, move: Callable[[str], str]) -> str | Curve:
    """Under a map that takes lines to lines, and centres to centres."""
    if isinstance(thing, str):
        return move(thing)
    _require_whole(thing)
    if thing.is_line:
        return on.line(*map(move, on.ends(draft, thing)))
    is_by_rim = thing.locus.construction == "OnCircumcircle"
    return on.circle(*map(move, thing.through if is_by_rim else on.radius(draft, thing)))


def _require_whole(curve: Curve) -> None:
    if curve.bounds:
        raise InputError("a map takes a whole line or circle; map the ends of a segment or an arc")


@word("Reflect Reflection", "X P", "the reflection of {} in {}")
def half_turn(draft: Draft, thing: str | Curve, centre: str) -> str | Curve:
    return _image(
        draft, thing, lambda p: p if p == centre else draft.point("ExtendEqual", p, centre)
    )


@word("Reflect Reflection", "X L", "the reflection of {} in {}")
def reflection(draft: Draft, thing: str | Curve, axis: Curve) -> str | Curve:
    def move(point: str) -> str:
        if point in on.points_on(draft, axis):
            return point
        if axis.locus.construction == "OnPerpBisector" and point in (pair := axis.locus.inputs):
            return pair[point == pair[0]]
        return draft.point("Reflect", point, *on.ends(draft, axis))

    return _image(draft, thing, move)


@word("Translate", "X PP", "the image of {} under the translation by the vector {}")
def translation(draft: Draft, thing: str | Curve, a: str, b: str) -> str | Curve:
    return _image(draft, thing, lambda p: b if p == a else draft.point("Translate", p, a, b))


@word("Rotate Rotation", "X P Q", "the image of {} under the rotation about {} by {angle}")
def rotation(draft: Draft, thing: str | Curve, centre: str, angle: Quotient) -> str | Curve:
    """Counter-clockwise by a number. `angle(ABC)` is the turn that takes ray BA to ray BC."""
    degrees = in_degrees(angle)

    def move(point: str) -> str:
        if point == centre or (isinstance(degrees, Fraction) and degrees % 360 == 0):
            return point
        if not isinstance(degrees, Fraction):
            return draft.point("TurnedPoint", point, centre, *degrees)
        turn = degrees % 360 / 180
        if turn == 1:
            return draft.point("ExtendEqual", point, centre)
        name, turn = ("TurnLeftBy", turn) if turn < 1 else ("TurnRightBy", 2 - turn)
        return draft.points([Call(name, (centre, point), turn)])[0]

    return _image(draft, thing, move)


@word(
    "Homothety Dilate",
    "X P P P",
    "the image of {} under the homothety about {} that takes {} to {}",
)
def homothety(draft: Draft, thing: str | Curve, centre: str, a: str, b: str) -> str | Curve:
    axis = on.line(centre, a)
    if b not in on.points_on(draft, axis):
        words = f"{draft.words_for(b)} lies on {draft.words_for(centre, a)}"
        draft.presuppose(words, on.lies_on(draft, b, axis))

    return spiral(draft, thing, centre, a, b)


@word("Homothety Dilate", "X P Q", "the image of {} under the homothety about {} with ratio {}")
def scaling(draft: Draft, thing: str | Curve, centre: str, ratio: Quotient) -> str | Curve:
    factor, above, below = as_lengths(draft, ratio, 0) or (Fraction(0), [], [])
    if not factor or above[1:] or (above and abs(factor) != 1):
        raise InputError("the ratio of a homothety is a fraction, or `AB/CD` or its negative")

    def move(point: str) -> str:
        if point == centre or (factor == 1 and not above):
            return point
        if factor in (-1, Fraction(1, 2), 2) and not above:
            calls = {-1: ("ExtendEqual", point, centre), 2: ("ExtendEqual", centre, point)}
            return draft.point(*calls.get(int(factor), ("MidPoint", centre, point)))
        size = Call("AtRatio", (centre, centre, point), 1 / abs(factor))
        if above:
            size = Call("AtProportion", (centre, *below[0], *above[0], centre, point))
        side = Call("OnRay" if factor > 0 else "OnOppositeRay", (centre, point))
        return draft.points([side, size], [different(HERE, centre)])[0]

    return _image(draft, thing, move)


@word(
    "Spiral", "X P P P", "the image of {} under the spiral similarity about {} that takes {} to {}"
)
def spiral(draft: Draft, thing: str | Curve, centre: str, a: str, b: str) -> str | Curve:
    def move(point: str) -> str:
        if point in (centre, a):
            return centre if point == centre else b
        return draft.point("SpiralPoint", point, centre, a, b)

    return _image(draft, thing, move)


def inverse(draft: Draft, point: str, mirror: Curve) -> str:
    centre, rim = on.radius(draft, mirror)
    if point == centre:
        raise InputError(f"the centre `{centre}` has no inverse")
    if point in on.points_on(draft, mirror):
        return point
    return draft.point("InversePoint", point, centre, rim)


@word("Invert Inversion", "X C", "the image of {} under the inversion in {}")
def inversion(draft: Draft, thing: str | Curve, mirror: Curve) -> str | Curve:
    if isinstance(thing, str):
        return inverse(draft, thing, mirror)
    _require_whole(thing)
    centre = on.centre(draft, mirror)
    is_through = centre in on.points_on(draft, thing)
    if thing.is_line and is_through:
        return thing
    points = [p for p in on.spanning_points(draft, thing, 2 if thing.is_line else 3) if p != centre]
    images = [inverse(draft, point, mirror) for point in points[: 2 if is_through else 3]]
    return on.line(*images) if is_through else on.circle(*images, *[centre] * thing.is_line)
