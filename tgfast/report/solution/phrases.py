"""Facts and theorems in words."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from tgfast.language.facts import Fact, Points
from tgfast.language.notation import describe, shared_vertex, write_points, write_power
from tgfast.language.spelling import spelled
from tgfast.report.prose import Math, Prose
from tgfast.report.solution.loci import kind_of
from tgfast.report.solution.sides import is_power

# A step follows "by" one of these. In braces, the places of points in the step's instance.
_THEOREMS: Mapping[str, str] = {
    "given": "hypothesis",
    "auxiliary": "construction",
    "definition": "definition",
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
    "similar by SSA": "two sides in proportion and another angle, the third angles being of one kind",
    "third altitude": "the altitudes of {△012}, which meet at {3}",
    "third bisector": "the bisectors of {△012}, which meet at {3}",
    "medians": "the medians of {△012}, which meet at {6}",
    "bisector ratio": "the angle bisector theorem in {△012}",
    "isogonal conjugates": "the isogonal conjugates {3} and {4} in {△012}",
    "power of a point": "the power of {0} with respect to circle {1234}",
    "power of a point converse": "the converse of the power of a point, at {0}",
    "power by tangent": "the power of {0} with respect to circle {123}, which {03} touches",
    "power by tangent converse": "the power of {0}, which makes {03} tangent to circle {123}",
    "power by centre": "the power of {0} with respect to the circle about {3}",
    "radical axis": "the equal powers of {0} with respect to circles {123} and {125}",
    "radical centre": "the radical centre of circles {123}, {125} and {345}",
    "common tangent": "the equal powers of {0} with respect to two circles that touch at {1}",
    "line of centres": "the radical axis {27} of the circles about {0} and {1}",
    "Monge": "Monge's theorem for the circles about {0}, {1} and {2}",
    "Menelaus": "Menelaus's theorem in {△012}",
    "Ceva": "Ceva's theorem in {△012}",
    "Pappus": "Pappus's theorem for the hexagon {012345}",
    "Pascal": "Pascal's theorem for the hexagon {012345}",
    "Desargues": "Desargues's theorem for {△012} and {△678}, in perspective from {9}",
    "complete quadrilateral": "the harmonic range of cevians through {6} in {△012}",
    "harmonic bisector": "the right angle at {4} on the harmonic range {0}, {1}; {2}, {3}",
    "harmonic midpoint": "the midpoint {4} of the harmonic range {0}, {1}; {2}, {3}",
    "cross-ratio": "the invariance of the cross-ratio under projection from {0}",
    "Pythagoras": "Pythagoras's theorem",
    "Stewart": "projecting the parallel segments {01} and {23} onto {45}",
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


def listed(items: Iterable[Prose]) -> Prose:
    """`a, b and c`."""
    *others, last = list(items) or [()]
    start = [part for item in others for part in (*item, ", ")][:-1]
    return (*start, " and ", *last) if others else last


def names(points: Iterable[str]) -> Math:
    return Math(", ".join(map(spelled, points)))


def theorem(rule: str, on: Sequence[str]) -> Prose:
    if rule.startswith("inversion"):
        return _inversion(rule, on)
    wording = _THEOREMS.get(rule) or "the converse of " + _THEOREMS[rule.removesuffix(" converse")]
    parts = re.split(r"\{(△?)(\d+)\}", wording)
    prose: list[str | Math] = [parts[0]]
    for sign, places, text in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        prose += [Math(sign + write_points([on[int(place)] for place in places])), text]
    return tuple(part for part in prose if part)


def _inversion(rule: str, on: Sequence[str]) -> Prose:
    def image(points: Sequence[str]) -> Prose:
        corners = Math(write_points(points[:3]))
        if points[3] == points[0]:
            return (corners,)
        return (corners, " inverted about ", names(points[3:]))

    test = f"({rule.split()[-1]})" if " and " in rule else "(both are flat)"
    return ("the similarity of ", *image(on[:4]), " to ", *image(on[4:]), f" {test}")


def claim(fact: Fact) -> Prose:
    points = fact.points
    match kind_of(fact):
        case "coll" | "cyclic" as kind:
            return (names(points), " are collinear" if kind == "coll" else " are concyclic")
        case "midp":
            return (names(points[:1]), " is the midpoint of ", Math(write_points(points[1:])))
        case "circle":
            return (
                names(points[:1]),
                " is the circumcentre of ",
                Math("△" + write_points(points[1:])),
            )
        case "same":
            return (names(points[:1]), " and ", names(points[1:]), " coincide")
        case "simtri" if any(
            {points[i - 1], points[i % 3]} == {points[i + 2], points[i % 3 + 3]} for i in (1, 2, 3)
        ):
            return (Math(describe(fact).replace("∼", "≅")),)  # a side corresponds to itself
        case "eqratio" if is_power(fact):
            a, b, c, d = (write_points(points[i : i + 2]) for i in range(0, 8, 2))
            return (Math(f"{_product(a, d)} = {_product(b, c)}"),)
    return (Math(describe(fact)),)


def _product(one: str, other: str) -> str:
    return write_power(one, Fraction(2)) if one == other else f"{one} · {other}"


def hypothesis(fact: Fact, places: Points) -> Prose:
    """As `claim`, but a bisector is called one."""
    if kind_of(fact) == "eqangle":
        first, second = shared_vertex(fact.points[:4]), shared_vertex(fact.points[4:])
        if first and second and first[1] == second[1] and first[2] == second[0]:
            (a, vertex, d), c = first, second[2]
            origin, *others = (complex(*places[name]) for name in (vertex, a, d, c))
            u, line, v = (place - origin for place in others)
            is_inner = (u / line).imag * (v / line).imag < 0
            angle = Math("∠" + write_points((a, vertex, c)))
            return (
                Math(write_points((vertex, d))),
                " bisects ",
                angle,
                *[" externally"] * (not is_inner),
            )
    return claim(fact)
