"""The names of theorems, with the points that they are applied to."""

import re
from collections.abc import Mapping, Sequence

from tgfast.language.notation import write_points
from tgfast.report.document import Math, Prose
from tgfast.report.solution.phrases import names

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


def is_bisector(rule: str, on: Sequence[str]) -> bool:
    """Whether both points of the radical axis are on both circles."""
    return rule == "line of centres" and len(set(on[2:7])) == len(set(on[7:])) == 1


def theorem(rule: str, on: Sequence[str], curves: Sequence[str] = ()) -> Prose:
    if rule.startswith("inversion"):
        return _inversion(rule, on)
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
