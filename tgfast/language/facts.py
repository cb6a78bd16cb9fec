"""What can be said about points. Every language is read into these few types."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations, product
from typing import Literal, TypeAlias, TypeVar

from tgfast.language.goals import POSITIONS, QUESTIONS, QuestionKind
from tgfast.language.predicates import PREDICATES, PredicateKind
from tgfast.language.signatures import Kind

Points: TypeAlias = Mapping[str, tuple[float, float]]
Term: TypeAlias = tuple[Fraction, tuple[str, ...]]
Quantity: TypeAlias = Literal["direction", "log", "length", "square", "product"]


@dataclass(frozen=True)
class Predicate:
    """A fact from the table of predicates. An angle `value` is a multiple of π."""

    name: str
    points: tuple[str, ...]
    value: Fraction | None = None

    def __str__(self) -> str:
        words = [self.name, *self.points]
        if self.value is not None:
            words.append(f"{self.value.numerator}/{self.value.denominator}")
        return " ".join(words)

    @property
    def kind(self) -> PredicateKind:
        return PREDICATES[self.name]

    @property
    def constant(self) -> Fraction:
        """Of a predicate that is one equation."""
        return self.kind.constant or self.value or Fraction(0)

    @property
    def parts(self) -> list["Predicate"]:
        """The simpler facts that together say the same, if there are any."""
        return self.instances(self.kind.parts)

    def instances(self, templates: str) -> list["Predicate"]:
        actual = dict(zip(self.kind.slots, self.points, strict=False))
        return instantiate(templates, actual, self.value)

    def variants(self) -> Iterator["Predicate"]:
        """The same fact, with its points in each order that says it."""
        kind, arguments = self.kind, self.kind.arguments(self.points)
        for order in kind.symmetries.split():
            value = self.value
            if value and order == "10":
                value = 1 / value if kind.value == "ratio" else -value
            choices = [permutations(arguments[int(index)]) for index in order]
            # The corners of polygons correspond, so they move together.
            for groups in zip(*choices, strict=True) if "△" in kind.form else product(*choices):
                yield Predicate(self.name, sum(groups, ()), value)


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
    """Find a value: `asks` names an entry in the table of questions."""

    asks: str
    points: tuple[str, ...]

    @property
    def kind(self) -> QuestionKind:
        return QUESTIONS[self.asks]


@dataclass(frozen=True)
class Position:
    """A condition from the table of positions. It selects figures or is observed: no premise."""

    name: str
    points: tuple[str, ...]

    @property
    def kind(self) -> Kind:
        return POSITIONS[self.name]


@dataclass(frozen=True)
class Inequality:
    """A condition: a sum of products of lengths, or of ordinary angles over π, exceeds a number."""

    of: Literal["product", "angle"]
    terms: tuple[Term, ...]
    exceeds: Fraction

    @property
    def points(self) -> tuple[str, ...]:
        return points_of_terms(self.terms)


@dataclass(frozen=True)
class Negation:
    """A condition: these statements do not all hold."""

    claims: tuple["Claim | Condition", ...]

    @property
    def points(self) -> tuple[str, ...]:
        return tuple(point for claim in self.claims for point in claim.points)


# Proofs are made of facts. The other claims become facts once there is a figure.
Fact: TypeAlias = Predicate | Relation
Claim: TypeAlias = Fact | AngleEquation
Goal: TypeAlias = Claim | Question
Condition: TypeAlias = Position | Inequality | Negation
Statement = TypeVar("Statement", bound=Goal | Condition)


def points_of_terms(terms: tuple[Term, ...]) -> tuple[str, ...]:
    return tuple(point for _, points in terms for point in points)


def renamed(statement: Statement, new: Callable[[str], str]) -> Statement:
    if isinstance(statement, Predicate | Position | Question):
        return replace(statement, points=tuple(map(new, statement.points)))
    if isinstance(statement, Negation):
        return replace(statement, claims=tuple(renamed(claim, new) for claim in statement.claims))
    terms = tuple((count, tuple(map(new, points))) for count, points in statement.terms)
    return replace(statement, terms=terms)


def different(a: str, b: str) -> Inequality:
    return Inequality("product", ((Fraction(1), (a, b)),), Fraction(0))


def acute_triangle(corners: tuple[str, ...]) -> list[Position]:
    return [Position("acute", corners[start:] + corners[:start]) for start in range(3)]


def instantiate(
    templates: str, actual: Mapping[str, str], value: Fraction | None = None
) -> list[Predicate]:
    """Facts in the flat format, joined by semicolons, with these points and this `value`."""
    facts = []
    for template in filter(None, templates.split(";")):
        name, *words = template.split()
        number = None
        if PREDICATES[name].value:
            last = words.pop()
            number = value if last == "value" else Fraction(last)
        facts.append(Predicate(name, tuple(actual[word] for word in words), number))
    return facts
