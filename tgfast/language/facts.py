"""What can be said about points. Every language is read into these few types."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

Points: TypeAlias = Mapping[str, tuple[float, float]]
Term: TypeAlias = tuple[Fraction, tuple[str, ...]]
Quantity: TypeAlias = Literal["direction", "log", "length", "square", "product"]

# The least and the greatest number of points that each predicate takes.
PREDICATES: dict[str, tuple[int, int | None]] = {
    "coll": (3, None),
    "cyclic": (4, None),
    "para": (4, 4),
    "perp": (4, 4),
    "cong": (4, 4),
    "midp": (3, 3),
    "circle": (4, 4),
    "eqangle": (8, 8),
    "eqratio": (8, 8),
    "aconst": (4, 4),
    "rconst": (4, 4),
    "simtri": (6, 6),
    "contri": (6, 6),
    "same": (2, 2),
}
VALUED_PREDICATES = frozenset({"aconst", "rconst"})


@dataclass(frozen=True)
class Predicate:
    """A fact of the flat format. `value` is a multiple of π for aconst, a ratio for rconst."""

    name: str
    points: tuple[str, ...]
    value: Fraction | None = None

    def __str__(self) -> str:
        words = [self.name, *self.points]
        if self.value is not None:
            words.append(f"{self.value.numerator}/{self.value.denominator}")
        return " ".join(words)


@dataclass(frozen=True)
class Relation:
    """A linear relation: the sum of coefficient × quantity over `terms`.

    direction: directions of lines; integer coefficients; `equals` is a multiple of π, modulo 1.
    log: log AB, or log |sin ABC| for three points; `equals` is the value of the product.
    length, square: AB or AB²; `equals` is 0.
    product: products of lengths, two points a factor; `equals` is 0.
    """

    of: Quantity
    terms: tuple[Term, ...]
    equals: Fraction

    @property
    def points(self) -> tuple[str, ...]:
        return points_of_terms(self.terms)


@dataclass(frozen=True)
class AngleEquation:
    """A linear equation in ordinary angles ABC, each from 0 to π; `equals` is a multiple of π."""

    terms: tuple[Term, ...]
    equals: Fraction

    @property
    def points(self) -> tuple[str, ...]:
        return points_of_terms(self.terms)


@dataclass(frozen=True)
class Question:
    """Find the ordinary angle ABC, the turn from line AB to line CD, or the ratio AB : CD."""

    asks: Literal["angle", "turn", "ratio"]
    points: tuple[str, ...]


@dataclass(frozen=True)
class Position:
    """A condition on the configuration. It selects figures or is observed, and is never a premise.

    between A M B: M's foot on AB lies inside the segment.   acute, obtuse A B C: the angle at B.
    inside, outside P A B C…: P and a convex polygon.        convex A B C…: in this order.
    same_side, opposite_side P Q A B: of line AB.            counter_clockwise A B C: the triangle.
    same_way A B C D: the vectors AB and CD make an acute angle.
    noncollinear A B C…: not all on one line.    nonparallel, nonperpendicular A B C D: AB and CD.
    same_turn A B C X Y Z: the two triangles are both clockwise, or both counter-clockwise.
    alike_angles A B C X Y Z: both acute or both obtuse.     unlike_angles: one of each.
    """

    name: Literal[
        "between",
        "acute",
        "obtuse",
        "inside",
        "outside",
        "convex",
        "same_side",
        "opposite_side",
        "counter_clockwise",
        "same_way",
        "noncollinear",
        "nonparallel",
        "nonperpendicular",
        "same_turn",
        "alike_angles",
        "unlike_angles",
    ]
    points: tuple[str, ...]


@dataclass(frozen=True)
class Inequality:
    """A condition: a sum of products of lengths, or of ordinary angles over π, exceeds a number."""

    of: Literal["product", "angle"]
    terms: tuple[Term, ...]
    exceeds: Fraction

    @property
    def points(self) -> tuple[str, ...]:
        return points_of_terms(self.terms)


# Proofs are made of facts. The other claims become facts once there is a figure.
Fact: TypeAlias = Predicate | Relation
Claim: TypeAlias = Fact | AngleEquation
Goal: TypeAlias = Claim | Question
Condition: TypeAlias = Position | Inequality


def points_of_terms(terms: tuple[Term, ...]) -> tuple[str, ...]:
    return tuple(point for _, points in terms for point in points)
