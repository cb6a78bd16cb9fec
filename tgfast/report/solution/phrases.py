"""Facts in words, and the names of theorems with the points that they are applied to."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, zip_longest

from tgfast.language.directed_angles import turning
from tgfast.language.facts import Fact, Points, Predicate
from tgfast.language.names import spelled
from tgfast.language.notation import describe, write_points
from tgfast.language.validation import groups_of
from tgfast.report.document import Math, Prose, is_in_words, plain
from tgfast.report.solution.fact_kinds import (
    is_bisector,
    is_power,
    isosceles_of,
    kind_of,
    rotations,
)
from tgfast.report.solution.recasting import CONTACT

# Each is the subject of "shows that". In braces, the places of points in the step's instance.
_THEOREMS: Mapping[str, str] = {
    "rescale": "multiplying all terms by one factor",
    "collinear products": "writing each product along a line in squares",
    "triangle equality": "the triangle inequality",
    "central angle": "the central angle theorem",
    "bisector ratio": "the angle bisector theorem in {△012}",
    "power of a point": "the power of {0} with respect to circle $({1234})$",
    "power of a point converse": "the converse of the power of a point",
    "power by tangent": "the power of {0} with respect to circle $({123})$",
    "power by centre": "the power of {0} with respect to the circle centred at {3}",
    "Monge": "Monge's theorem for the circles centred at {0}, {1} and {2}",
    "Menelaus": "Menelaus's theorem in {△012}",
    "Ceva": "Ceva's theorem in {△012}",
    "Pappus": "Pappus's theorem for the hexagon {012345}",
    "Pascal": "Pascal's theorem for the hexagon {012345}",
    "Desargues": "Desargues's theorem for {△012} and {△678} (in perspective from {9})",
    "cross-ratio": "projecting from {0}",
    "harmonic midpoint": "Newton's relation for the harmonic range $({0}, {1}; {2}, {3})$",
    "Pythagoras": "Pythagoras's theorem",
    "Stewart": "projecting the parallel segments {01} and {23} onto {45}",
    "Stewart's theorem": "Stewart's theorem in {△013}",
    "Ptolemy": "Ptolemy's theorem for {0123}",
    "equal products": "writing the products along {12} and {45} in squares",
    "equal products converse": "writing the squares along {12} and {45} as products",
    "law of sines": "the law of sines in {△012}",
    "known sine": "the size of {∠012}",
    "double angle": "the double angle formula",
}
_PAIRS = "the pairs {∠012}, {∠345} and {∠678}, {∠9ab} have the same "
_SIGNS = " of sines, whose signs agree in the configuration shown, and the same directed sum $s$. "
# What the premises of a rule amount to, from which its conclusion is then plain.
_MEANINGS: Mapping[str, str] = {
    "segment sum": "{1} lies between {0} and {2}",
    "proportional segments": "{1} divides {02} as {4} divides {35}",
    CONTACT: "the circles centred at {1} and {2} meet at {0} on their line of centres",
    "equal radii": "{1}, {2}, {3}, {4} are equidistant from {0}",
    "centre on radius": "{0} lies both on the radius from {1} of circle $({123})$ and on the "
    "perpendicular bisector of its chord {45}",
    "centre of chords": "{0} is the centre of circle $({1234})$",
    "third altitude": "{3} is the orthocentre of {△012}",
    "third bisector": "{3} is the incentre of {△012}",
    "medians": "{6} is the centroid of {△012}",
    "isogonal conjugates": "{3} and {4} are isogonal conjugates in {△012}",
    "power by tangent": "{03} is tangent to circle $({123})$",
    "power by tangent converse": "{03} is tangent to circle $({123})$",
    "radical axis": "{0} lies on the radical axis of circles $({1234})$ and $({1256})$",
    "radical centre": "{0} is the radical centre of circles $({1234})$, $({1256})$ and $({3456})$",
    "common tangent": "{0} has equal powers for these two circles, and thus lies on that tangent",
    "line of centres": "{27} is the radical axis of the circles centred at {0} and {1}",
    "complete quadrilateral": "the cevians through {6} in {△012} give $({1}, {2}; {3}, {7}) = −1$",
    "complete quadrilateral converse": "$({1}, {2}; {3}, {7}) = −1$, which makes the cevians of "
    "{△012} concurrent",
    "harmonic bisector": "$({0}, {1}; {2}, {3}) = −1$ with a right angle {∠243}",
    "cross-ratio converse": "the cross-ratios that are seen from {0} are equal",
    "equal sines converse": "{∠012} and {∠345} are equal or supplementary",
    "known sine converse": "the sine of {∠012} is a known one",
    "sine ratio": f"{_PAIRS}ratio{_SIGNS}But $sin(s − x) / sin x$ takes each value for only one "
    "directed angle $x$",
    "sine product": f"{_PAIRS}product{_SIGNS}But $sin x · sin(s − x)$ determines the directed "
    "angles $x$ and $s − x$ up to their order, which the figure shows",
}
_CURVES = {
    "line": "line {{0{}}}",
    "circle": "one circle centred at {{{}}}",
    "arc": "circle $({{0{}{}}})$",
    "apollonius": "one Apollonius circle of {{{}{}}}",
    "perpendicular": "one perpendicular to {{{}{}}}",
}


def names(points: Iterable[str]) -> Math:
    return Math(", ".join(map(spelled, points)))


def fill(template: str, points: Sequence[str] = ()) -> Prose:
    """`{01}` sets those of the points side by side, `{}` all of them, and `{,}` lists them.

    A sign such as △ may come first in the braces. What stands between two `$` is one formula.
    """

    def write(field: re.Match[str]) -> str:
        chosen = [points[int(place, 16)] for place in field[2]] or points
        return names(chosen).text if field[1] == "," else field[1] + write_points(chosen)

    parts = enumerate(re.split(r"(\$.*?\$|\{.*?\})", template))
    return tuple(
        Math(re.sub(r"\{([△∠∡,]?)([0-9ab]*)\}", write, part.strip("$"))) if at % 2 else part
        for at, part in parts
        if part
    )


def claim(fact: Fact) -> Prose:
    points = fact.points
    if corners := isosceles_of(fact):
        return fill("${01} = {02}$", corners)
    match kind_of(fact):
        case "para" if len(set(points)) == 3:
            return fill("{,} are collinear", [*dict.fromkeys(points)])
        case "circle":
            return fill("{0} is the circumcentre of {△123}", points)
        case "eqratio" if is_power(fact):
            a, b, c, d = map(write_points, groups_of(2, points))
            return (Math(f"{_product(a, d)} = {_product(b, c)}"),)
    words = _in_words(fact) if isinstance(fact, Predicate) else ()
    return words or (Math(describe(fact)),)


def _in_words(fact: Predicate) -> Prose:
    """Its record's notation, unless that is a formula."""
    template, fields = fact.kind.fields(fact.kind.notation, fact.points)
    if not is_in_words(template, fields):
        return ()
    slots = (names(group) if mark else Math(write_points(group)) for mark, group in fields)
    parts = chain.from_iterable(zip_longest(template.split("{}"), slots))
    return tuple(filter(None, parts))


def _product(one: str, other: str) -> str:
    return f"{one}²" if one == other else f"{one} · {other}"


def bisects(on: Sequence[str], places: Points) -> Prose:
    a, vertex, c, d = on
    origin, *others = (complex(*places[name]) for name in (vertex, a, d, c))
    u, line, v = (place - origin for place in others)
    is_inner = (u / line).imag * (v / line).imag < 0
    return fill("{13} bisects {∠012}" + " externally" * (not is_inner), on)


def theorem(rule: str, on: Sequence[str]) -> Prose:
    """Nothing for a rule that nobody would name."""
    wording = _THEOREMS.get(rule, "")
    if not wording and rule not in _MEANINGS and rule.removesuffix(" converse") in _THEOREMS:
        wording = "the converse of " + _THEOREMS[rule.removesuffix(" converse")]
    if rule == "Stewart" and len(set(on)) == 4 and len(set(on[:4])) == 3:
        wording = "Stewart's theorem"
    if rule.startswith("equal products"):  # a product may be the square of one segment
        on = [p for a, b, c in groups_of(3, (*on,)) for p in (a, a if b == c else b, c)]
    return fill(wording, on)


def meaning(rule: str, on: Sequence[str], places: Points, curves: Sequence[str] = ()) -> Prose:
    wording = _MEANINGS.get(rule, "")
    if is_bisector(rule, on):
        wording = "{01} is the perpendicular bisector of {27}"
    elif rule == "third altitude":  # each of the four is that of the others; the newest is meant
        on = sorted(on, key=list(places).index)
    elif rule == "third bisector" and not _is_inside(on[3], on[:3], places):
        wording = "{3} is an excentre of {△012}"
    elif rule == "radical axis" and on[3] == on[4] and on[5] == on[6]:
        wording = "{03} and {05} are tangent to circles $({123})$ and $({125})$, which puts {0} on "
        wording += "their radical axis"
    elif rule == "radical axis" and (on[3] == on[4] or on[5] == on[6]):
        on = on if on[3] == on[4] else (*on[:3], *on[5:], *on[3:5])
        wording = "{03} is tangent to circle $({123})$, which puts {0} on its radical axis with "
        wording += "circle $({1256})$"
    elif rule == "same point" and curves:
        one, other = (
            _CURVES[curve].format(i, i + 1) for curve, i in zip(curves, (2, 4), strict=True)
        )
        wording = f"{{0}} and {{1}} both lie on {one} and on {other}"
    return fill(wording, on)


def touching(on: Sequence[str]) -> Prose:
    """What the angles in the premises of a common tangent say."""
    words = "circle $({123})$ and circle $({145})$ have the same tangent at {1}"
    if on[4] == on[5]:
        words = (
            "{04} and the tangent to circle $({123})$ at {1} make equal angles with {14}. So the "
            "circle through {1} that touches {04} at {4} has that tangent too"
        )
    return fill("by the angle between a tangent and a chord, this says that " + words, on)


def _is_inside(point: str, corners: Sequence[str], places: Points) -> bool:
    return len({turning(places, a, point, b) for a, b, _ in rotations(corners)}) == 1


def as_formulas(parts: Iterable[str | Math]) -> Prose:
    """Names with a sign between them, or degrees after them, are one formula."""
    found: list[str | Math] = []
    for part in filter(None, parts):
        last = found[-1] if found else ""
        is_sign = isinstance(part, str) and re.fullmatch(r" [=≠:∥⟂] (\d+°)?", part)
        if isinstance(last, Math) and (
            is_sign or (isinstance(part, Math) and last.text[-1] == " ")
        ):
            found[-1] = Math(plain((last, part)))
        else:
            found.append(part)
    return tuple(found)
