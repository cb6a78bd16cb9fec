"""The tables of what may be claimed or asked besides facts: positions and questions.

Goals that reduce to facts, such as tangency, are words of lowering/. Forms and templates are
explained in signatures.py. The checker states each meaning again, in checker/measurements.py.
"""

from dataclasses import dataclass

from tgfast.language.signatures import Kind


@dataclass(frozen=True, eq=False)
class QuestionKind(Kind):
    """Its `test` gives the value that is asked for."""

    is_angle: bool = False  # the value is a multiple of π, not a ratio
    answer: str = ""  # the predicate that states the value; without one, an ordinary angle does

    @property
    def is_directed(self) -> bool:
        """Whether the value counts modulo π."""
        return self.is_angle and bool(self.answer)


_QUESTIONS = (
    QuestionKind("angle", "ABC", "{∠ABC}", test="abs(argument(rotation(A, B, C)))", is_angle=True),
    QuestionKind(
        "turn",
        "AB CD",
        notation="{∡ABCD}",
        test="argument(turn_between(A, B, C, D))",
        is_angle=True,
        answer="aconst",
        flat_names=("acompute",),
        peers=("ag", "ag1"),
    ),
    QuestionKind(
        "ratio",
        "AB CD",
        notation="{:ABCD}",
        test="distance(A, B) / distance(C, D)",
        answer="rconst",
        flat_names=("rcompute",),
        peers=("ag", "ag1"),
    ),
)

# The `test` of a position gives margins that are all positive if it holds.
_POSITIONS = (
    Kind(
        "between",  # M's foot on AB lies inside the segment
        "A M B",
        notation="{M} lies between {A} and {B}",
        test="share = (M - A) / (B - A); share, 1 - share",
    ),
    Kind("acute", "ABC", "∠{ABC} is acute", test="rotation(A, B, C)", flat_names=("acute_angle",)),
    Kind(
        "obtuse",
        "ABC",
        notation="∠{ABC} is obtuse",
        test="rotation(A, B, C) * -1",
        flat_names=("obtuse_angle",),
        peers=("ag", "flat"),
    ),
    Kind("inside", "P △ABC…", "{P} lies inside {A…}", test="inward(P, points[1:])"),
    Kind("outside", "P △ABC…", "{P} lies outside {A…}", test="-least(*inward(P, points[1:]))"),
    Kind("convex", "ABC…", "{A…} is convex", test="convexity(*points)"),
    Kind(
        "same_side",
        "C D AB",
        notation="{C} and {D} lie on the same side of {AB}",
        test="bulge(A, B, C) * unit(bulge(A, B, D))",
        synonyms=("sameside",),
    ),
    Kind(
        "opposite_side",
        "C D AB",
        notation="{C} and {D} lie on opposite sides of {AB}",
        test="bulge(A, B, C) * unit(bulge(A, B, D)) * -1",
        synonyms=("oppositeside",),
    ),
    Kind(
        "counter_clockwise",
        "ABC",
        notation="{ABC} is counter-clockwise",
        english="{ABC} is labelled counter-clockwise",
        test="bulge(A, B, C)",
        synonyms=("counterclockwise",),
    ),
    Kind(
        "same_way",
        "AB CD",
        notation="{AB} and {CD} point the same way",
        english="the angle between the vectors {AB} and {CD} is less than 90°",
        test="turn_between(A, B, C, D)",
        synonyms=("sameway",),
    ),
    Kind(
        "noncollinear",  # not all on one line
        "ABC…",
        notation="{,A…} are not collinear",
        test="breadth(*points)",
        flat_names=("ncoll",),
        peers=("ag",),
    ),
    Kind(
        "nonparallel",
        "AB CD",
        notation="{AB} is not parallel to {CD}",
        test="abs(dot(turn_between(A, B, C, D), 1j))",
        flat_names=("npara",),
        peers=("ag",),
    ),
    Kind(
        "nonperpendicular",
        "AB CD",
        notation="{AB} is not perpendicular to {CD}",
        test="abs(dot(turn_between(A, B, C, D), 1))",
        flat_names=("nperp",),
        peers=("ag",),
    ),
    Kind(
        "same_turn",
        "△ABC △DEF",
        notation="{ABC} and {DEF} turn the same way",
        english="triangles {ABC} and {DEF} have the same orientation",
        test="same_sign(bulge(A, B, C), bulge(D, E, F))",
        flat_names=("sameclock",),
        peers=("ag", "flat"),
    ),
    Kind(
        "like_turns",
        "AB CD EF GH",
        notation="the turns from {AB} to {CD} and from {EF} to {GH} differ by less than 90°",
        test="turn_between(E, F, G, H) / turn_between(A, B, C, D)",
    ),
    Kind(
        "alike_angles",
        "ABC DEF",
        notation="∠{ABC} and ∠{DEF} are both acute or both obtuse",
        test="same_sign(dot(rotation(A, B, C), 1), dot(rotation(D, E, F), 1))",
    ),
    Kind(
        "unlike_angles",
        "ABC DEF",
        notation="one of ∠{ABC} and ∠{DEF} is acute, and one obtuse",
        english="one of ∠{ABC} and ∠{DEF} is acute and the other is obtuse",
        test="same_sign(dot(rotation(A, B, C), 1), dot(rotation(D, E, F), -1))",
    ),
)

QUESTIONS = {kind.name: kind for kind in _QUESTIONS}
POSITIONS = {kind.name: kind for kind in _POSITIONS}
