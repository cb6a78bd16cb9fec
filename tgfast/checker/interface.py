"""What those who explain a checked proof may ask: its figure's signs, and its facts as equations.

With the package's own names, this is all of the checker that reports import.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from tgfast.checker import definitions
from tgfast.checker.equations import Equation, Row, Variable, combine, translate, turns
from tgfast.checker.figure import Figure
from tgfast.checker.knowledge import Knowledge, common_names
from tgfast.language.facts import Fact, Points, Quantity

__all__ = ["LinearFact", "ProofFigure", "Row", "Variable", "combine", "common_names"]


class LinearFact(NamedTuple):
    """The terms and the constant add up to 0, or for logs multiply to 1. An angle is over π."""

    table: Quantity
    terms: Row
    constant: Fraction


class ProofFigure:
    """A proof's points, read with the checker's own margins."""

    def __init__(self, points: Points, own_points: Sequence[str]) -> None:
        self.points = points
        self._figure = figure = Figure(points, own_points)
        self.apart, self.is_triangle, self.turn = figure.apart, figure.is_triangle, figure.turn

    def equation(self, fact: Fact) -> LinearFact:
        """Of a fact that is one equation."""
        return _linear(definitions.definition(self._figure, fact)[0])

    def equation_in(self, fact: Fact, table: Quantity) -> LinearFact | None:
        """None if that table cannot say it."""
        equation = translate(definitions.definition(self._figure, fact)[0], table)
        return equation and _linear(equation)

    def consequences(self, fact: Fact, table: Quantity) -> list[LinearFact]:
        """They span all that the fact says in the table."""
        return [_linear(each) for each in definitions.consequences(self._figure, fact, table)]

    def follows(self, fact: Fact, premises: Sequence[Fact], table: Quantity) -> bool:
        return Knowledge(self._figure, premises, [table]).follows(fact)


def _linear(equation: Equation) -> LinearFact:
    constant = turns(equation) if equation.table == "direction" else Fraction(0)
    if equation.table == "log":
        powers = (Fraction(base) ** power for base, power in equation.constants)
        constant = prod(powers, start=Fraction(1))
    return LinearFact(equation.table, equation.unknowns, constant)
