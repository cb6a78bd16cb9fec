"""The steps of contest figures: how each is written, what it costs, and how common it is."""

import json
from functools import cache
from importlib.resources import files
from itertools import permutations
from typing import Any, NamedTuple, TypeVar

from tgfast.kernels.contest.steps import Op

_Input = TypeVar("_Input", int, str, tuple[Any, ...])


class Word(NamedTuple):
    call: str  # in the native language, with its inputs by number
    cost: float  # a unit is about one plain point
    letters: str  # the names that people give such a point first
    alike: str = ""  # the inputs that may change places
    counted_as: str = ""  # in the prior, if not under its own name


_ANY = "PQXYKLRSTUVWZ"
WORDS = {
    Op.GIVEN_POINT: Word("", 0, ""),
    Op.MIDPOINT: Word("MidPoint({0}, {1})", 0.8, "MNKL", "01"),
    Op.REFLECT_IN_POINT: Word("ExtendEqual({0}, {1})", 0.95, _ANY),
    Op.FOOT: Word("Foot({0}, {1})", 0.75, "DEFKL"),
    Op.REFLECT_IN_LINE: Word("Reflect({0}, {1})", 0.85, _ANY),
    Op.MEET: Word("Intersect({0}, {1})", 0.45, _ANY, "01"),
    Op.MEET_AGAIN: Word("Intersect({0}, {1}) other than {2}", 0.45, _ANY),
    Op.CIRCLES_MEET_AGAIN: Word("Intersect({0}, {1}) other than {2}", 0.4, _ANY, "01"),
    Op.FIRST_CUT: Word("Intersect({0}, {1})", 0.7, _ANY, counted_as="meet_again"),
    Op.SECOND_CUT: Word("Intersect({0}, {1})", 0.7, _ANY, counted_as="meet_again"),
    Op.FIRST_TOUCH: Word("TangentPoints({0}, {1})", 0.75, _ANY, counted_as="pole"),
    Op.SECOND_TOUCH: Word("TangentPoints({0}, {1})", 0.75, _ANY, counted_as="pole"),
    Op.CIRCUMCENTRE: Word("Center({0})", 0.55, "O"),
    Op.ORTHOCENTRE: Word("OrthoCenter({0}, {1}, {2})", 1.2, "H", "012"),
    Op.INCENTRE: Word("InCenter({0}, {1}, {2})", 1.1, "IJ", "012"),
    Op.EXCENTRE: Word("ExCenter({0}, {1}, {2})", 1.3, "JKL", "12"),
    Op.CENTROID: Word("Centroid({0} {1} {2})", 1.5, "G", "012"),
    Op.ISOGONAL_CONJUGATE: Word("IsogonalConjugate({0}, {triangle})", 1.4, "QPKL"),
    Op.ANTIPODE: Word("Antipode({0}, {1})", 0.95, "DS"),
    Op.ARC_MIDPOINT: Word("MidPoint(arc({1} {2}) not containing {0})", 1.3, "MNST", "12"),
    Op.ARC_TOP: Word("MidPoint(arc({1} {0} {2}))", 1.4, "NMST", "12", "arc_midpoint"),
    Op.PARALLELOGRAM: Word("Parallelogram({0}, {1}, {2})", 1.4, _ANY, "02"),
    Op.CONTACT: Word("Contact({0}, {1})", 0.45, "DEFT"),
    Op.ON_SEGMENT: Word("OnSegment({0}, {1})", 0.7, "DP", "01", "free_on_line"),
    Op.ON_LINE: Word("On({0})", 0.85, "PD", counted_as="free_on_line"),
    Op.ON_ARC: Word("On(arc({1} {2}) not containing {0})", 0.8, "PD", "12", "free_on_circle"),
    Op.ON_CIRCLE: Word("On({0})", 0.95, "PD", counted_as="free_on_circle"),
    Op.INSIDE: Word("Inside({0} {1} {2})", 0.8, "P", "012", "free"),
    Op.GIVEN_LINE: Word("", 0, ""),
    Op.LINE: Word("{0} {1}", 0.25, "", "01"),
    Op.PARALLEL: Word("Parallel({0}, {1})", 0.7, ""),
    Op.PERPENDICULAR: Word("Perpendicular({0}, {1})", 0.65, ""),
    Op.ALTITUDE: Word("Perpendicular({0}, {1} {2})", 0.8, "", "12"),
    Op.PERP_BISECTOR: Word("PerpBisector({0}, {1})", 0.75, "", "01"),
    Op.BISECTOR: Word("Bisector({0} {1} {2})", 0.9, "", "02"),
    Op.EXTERNAL_BISECTOR: Word("ExternalBisector({0} {1} {2})", 1.2, "", "02"),
    Op.SYMMEDIAN: Word("Symmedian({0}, {1} {2})", 1.6, "", "12"),
    Op.ISOGONAL: Word("Reflect({0}, {1})", 0.2, ""),  # a cevian, and the bisector at its corner
    Op.TANGENT_AT: Word("TangentAt({0}, {1})", 0.55, ""),
    Op.OTHER_TANGENT: Word("TangentFrom({0}, {1}) other than {2}", 0.25, ""),
    Op.REFLECTED_LINE: Word("Reflect({0}, {1})", 1.0, ""),
    Op.LINE_THROUGH: Word("LineThrough({0})", 0.8, "", counted_as="free"),
    Op.GIVEN_CIRCLE: Word("", 0, "", counted_as="contact"),
    Op.CIRCLE: Word("circle({0} {1} {2})", 0.5, "", "012"),
    Op.DIAMETER_CIRCLE: Word("DiameterCircle({0}, {1})", 0.8, "", "01"),
    Op.CENTRE_CIRCLE: Word("circle({0}, {1})", 1.0, ""),
    Op.INCIRCLE: Word("Incircle({0} {1} {2})", 0.5, "", "012"),
    Op.EXCIRCLE: Word("Excircle({0} {1} {2})", 0.85, "", "12"),
    Op.MIXTILINEAR: Word("Mixtilinear({0} {1} {2})", 1.8, "", "12"),
    Op.NINE_POINT_CIRCLE: Word("NinePointCircle({0} {1} {2})", 1.8, "", "012"),
    Op.CIRCLE_THROUGH: Word("CircleThrough({0}, {1})", 0.7, "", "01", "free"),
}
COSTS = [WORDS[op].cost for op in Op]
# On the corners alone a step is familiar, and costs this share. Most cost a half.
_SHARES = {
    Op.REFLECT_IN_POINT: 0.7,
    Op.REFLECT_IN_LINE: 0.7,
    Op.PARALLEL: 0.8,
    Op.PERPENDICULAR: 0.8,
    Op.PERP_BISECTOR: 0.7,
    Op.REFLECTED_LINE: 0.9,
    Op.DIAMETER_CIRCLE: 0.7,
    Op.CENTRE_CIRCLE: 0.85,
    Op.CIRCUMCENTRE: 0.4,
    Op.ORTHOCENTRE: 0.3,
    Op.INCENTRE: 0.3,
    Op.CONTACT: 0.3,
    Op.MEET: 0.85,
    Op.CIRCLE: 0.3,
}
FAMILIAR_COSTS = [WORDS[op].cost * _SHARES.get(op, 0.5) for op in Op]
_ALIKE = [[int(at) for at in WORDS[op].alike] for op in Op]
GIVEN = frozenset({Op.GIVEN_POINT, Op.GIVEN_LINE, Op.GIVEN_CIRCLE})
CENTRES = frozenset({Op.CIRCUMCENTRE, Op.ORTHOCENTRE, Op.INCENTRE})
CUTS = frozenset({Op.FIRST_CUT, Op.SECOND_CUT})
TOUCHES = frozenset({Op.FIRST_TOUCH, Op.SECOND_TOUCH})
# Points that only come as a pair, which a mirror symmetry exchanges.
TWINS: dict[int, int] = {op: other for pair in (CUTS, TOUCHES) for op, other in permutations(pair)}
FREE = frozenset(op for op in Op if WORDS[op].counted_as.startswith("free"))


def is_point(op: int) -> bool:
    return op < Op.GIVEN_LINE


def is_circle(op: int) -> bool:
    return op >= Op.GIVEN_CIRCLE


def in_order(op: int, inputs: list[_Input]) -> list[_Input]:
    """With those sorted that may change places."""
    ordered = inputs.copy()
    if places := _ALIKE[op]:
        for at, each in zip(places, sorted([inputs[at] for at in places]), strict=True):
            ordered[at] = each
    return ordered


@cache
def frequencies() -> list[float]:
    """By op, how often real problems define a point so. Ops that are counted together share."""
    counts = json.loads(files(__package__).joinpath("contest_prior.json").read_bytes())["counts"]
    names = [WORDS[op].counted_as or op.name.lower() for op in Op]
    return [(counts.get(name, 0) + 1) / names.count(name) for name in names]
