"""Facts in words, and the names of theorems with the points that they are applied to."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, zip_longest

from tgfast.language.facts import Fact, Points, Predicate
from tgfast.language.names import spelled
from tgfast.language.notation import describe, shared_vertex, write_points
from tgfast.language.validation import groups_of
from tgfast.report.document import Math, Prose, is_in_words
from tgfast.report.solution.fact_kinds import is_power, isosceles_of, kind_of

_ANOTHER_ANGLE = "an angle not between them (the third angles are both acute or both obtuse)"
# A step follows "by" one of these. In braces, the places of points in the step's instance.
_THEOREMS: Mapping[str, str] = {
    "given": "hypothesis",
    "auxiliary": "construction",
    "definition": "what is known",
    "divide angle": "dividing an angle as the figure shows",
    "angle chase": "angle chasing",
    "ratio chase": "comparing ratios",
    "length chase": "adding lengths",
    "square chase": "adding squares",
    "rescale": "multiplying all terms of a sum by one factor",
    "collinear products": "writing each product along a line in squares",
    "same direction": "angle chasing",
    "segment sum": "the order of {0}, {1}, {2} on their line",
    "triangle equality": "equality in the triangle inequality",
    "midpoint": "equal distances on one line",
    "proportional segments": "proportional parts of {012} and {345}",
    "same point": "uniqueness, as both lie where the same two curves cross",
    "inscribed angles": "equal angles on one chord",
    "equal radii": "equal distances from {0}",
    "central angle": "the central angle theorem, with {0} the circumcentre of {△123}",
    "centre on radius": "the converse of the central angle theorem",
    "centre of chords": "the perpendicular bisectors of the chords {12} and {34}",
    "base angles": "the isosceles triangle {012}",
    "isosceles": "equal base angles",
    "similar by AA": "two equal angles",
    "similar by SAS": "two sides in proportion and the angle between them",
    "similar by SSS": "three sides in proportion",
    "similar by SSA": f"two sides in proportion and {_ANOTHER_ANGLE}",
    "congruent by SAS": "two equal sides and the angle between them",
    "congruent by SSS": "three equal sides",
    "congruent by SSA": f"two equal sides and {_ANOTHER_ANGLE}",
    "third altitude": "the altitudes of {△012}, which meet at {3}",
    "third bisector": "the bisectors of {△012}, which meet at {3}",
    "medians": "the medians of {△012}, which meet at {6}",
    "bisector ratio": "the angle bisector theorem in {△012}",
    "isogonal conjugates": "the isogonal conjugates {3} and {4} in {△012}",
    "power of a point": "the power of {0} in circle {1234}",
    "power of a point converse": "the converse of the power of a point, at {0}",
    "power by tangent": "the power of {0} in circle {123}, which {03} touches",
    "power by tangent converse": "the power of {0}, which makes {03} tangent to circle {123}",
    "power by centre": "the power of {0} in the circle about {3}",
    "radical axis": "the equal powers of {0} in circles {123} and {125}",
    "radical centre": "the radical centre of circles {123}, {125} and {345}",
    "common tangent": "the equal powers of {0} in two circles that touch at {1}",
    "line of centres": "the radical axis {27} of the circles about {0} and {1}",
    "Monge": "Monge's theorem for the circles about {0}, {1} and {2}",
    "Menelaus": "Menelaus's theorem in {△012}",
    "Ceva": "Ceva's theorem in {△012}",
    "Pappus": "Pappus's theorem for the hexagon {012345}",
    "Pascal": "Pascal's theorem for the hexagon {012345}",
    "Desargues": "Desargues's theorem for {△012} and {△678}, in perspective from {9}",
    "complete quadrilateral": "the harmonic range that the cevians through {6} give in {△012}",
    "complete quadrilateral converse": "the harmonic range {1}, {2}; {3}, {7} in {△012}",
    "cross-ratio converse": "equal cross-ratios, seen from {0}",
    "harmonic bisector": "the right angle at {4} on the harmonic range {0}, {1}; {2}, {3}",
    "harmonic midpoint": "the midpoint {4} of the harmonic range {0}, {1}; {2}, {3}",
    "cross-ratio": "the invariance of the cross-ratio under projection from {0}",
    "Pythagoras": "Pythagoras's theorem",
    "Stewart": "the dot products of the parallel {01} and {23} with {45}, written in squares",
    "Stewart's theorem": "Stewart's theorem in {△013}",
    "Ptolemy": "Ptolemy's theorem for {0123}",
    "equal products": "writing products along a line in squares",
    "equal products converse": "writing squares along a line as products",
    "law of sines": "the law of sines in {△012}",
    "equal sines": "equal or supplementary angles",
    "equal sines converse": "equal sines",
    "known sine": "the sine of a known angle",
    "known sine converse": "the value of its sine",
    "double angle": "the double angle formula",
    "sine ratio": "the ratio of two sines, which fixes how an angle is divided",
    "sine product": "the product of two sines, which fixes two angles of a given sum",
}


_CURVES = {
    "line": "line {{0{}}}",
    "circle": "a circle about {{{}}}",
    "arc": "a circle through {{{}}} and {{{}}}",
    "apollonius": "an Apollonius circle of {{{}{}}}",
    "perpendicular": "a perpendicular to {{{}{}}}",
}


def names(points: Iterable[str]) -> Math:
    return Math(", ".join(map(spelled, points)))


def fill(template: str, points: Sequence[str] = ()) -> Prose:
    """`{01}` sets those of the points side by side, `{}` all of them, and `{,}` lists them.

    A sign such as △ may come first in the braces. What stands between two `$` is one formula.
    """

    def write(field: re.Match[str]) -> str:
        chosen = [points[int(place)] for place in field[2]] or points
        return names(chosen).text if field[1] == "," else field[1] + write_points(chosen)

    parts = enumerate(re.split(r"(\$.*?\$|\{.*?\})", template))
    return tuple(
        Math(re.sub(r"\{(\D?)(\d*)\}", write, part.strip("$"))) if at % 2 else part
        for at, part in parts
        if part
    )


def claim(fact: Fact) -> Prose:
    points = fact.points
    if corners := isosceles_of(fact):
        return fill("{△012} is isosceles with ${34} = {35}$", points[:3] + corners)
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


def hypothesis(fact: Fact, places: Points) -> Prose:
    """As `claim`, but a bisector is called one."""
    if kind_of(fact) == "eqangle":
        first, second = shared_vertex(fact.points[:4]), shared_vertex(fact.points[4:])
        if first and second and first[1] == second[1] and first[2] == second[0]:
            (a, vertex, d), c = first, second[2]
            origin, *others = (complex(*places[name]) for name in (vertex, a, d, c))
            u, line, v = (place - origin for place in others)
            is_inner = (u / line).imag * (v / line).imag < 0
            return fill("{13} bisects {∠012}" + " externally" * (not is_inner), (a, vertex, c, d))
    return claim(fact)


def is_bisector(rule: str, on: Sequence[str]) -> bool:
    """Whether both points of the radical axis are on both circles."""
    return rule == "line of centres" and len(set(on[2:7])) == len(set(on[7:])) == 1


def theorem(rule: str, on: Sequence[str], curves: Sequence[str] = ()) -> Prose:
    if rule.startswith("inversion"):
        one = "{012}" + " inverted about {3}" * (on[3] != on[0])
        other = "{456}" + " inverted about {7}" * (on[7] != on[4])
        test = rule.split()[-1] if " and " in rule else "both are flat"
        return fill(f"the similarity of {one} to {other} ({test})", on)
    wording = _THEOREMS.get(rule) or "the converse of " + _THEOREMS[rule.removesuffix(" converse")]
    if rule == "Stewart" and len(set(on)) == 4 and len(set(on[:4])) == 3:
        wording = "Stewart's theorem"
    elif is_bisector(rule, on):
        wording = "the perpendicular bisector of {27}"
    elif rule == "same point" and curves:
        one, other = (
            _CURVES[curve].format(i, i + 1) for curve, i in zip(curves, (2, 4), strict=True)
        )
        wording = f"their lying at the same crossing of {one} and {other}"
    elif rule == "radical axis":  # a secant that meets its circle once is a tangent
        touching = [f"{{0{i}}}" for i in (3, 5) if on[i] == on[i + 1]]
        wording += f", with {' and '.join(touching)} tangent" if touching else ""
    return fill(wording, on)
