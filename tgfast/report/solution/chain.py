"""A chain of equalities, before it is put in words."""

from typing import NamedTuple

from tgfast.language.facts import Fact
from tgfast.report.solution.equalities import Offer
from tgfast.report.solution.expressions import Expression, Sides
from tgfast.report.solution.regroupings import Polygon

_MOST_LINES = 3  # parallels and perpendiculars that need no chain


class Line(NamedTuple):
    """An expression of a chain, and the equalities that lead to it. None do if it only regroups."""

    expression: Expression
    offers: tuple[Offer, ...] = ()
    polygons: tuple[Polygon, ...] = ()  # whose angle sums lead to it
    renamed: Expression | None = None  # the sum before it, as the equalities name its angles


class Chain(NamedTuple):
    """If it `is_listed`, it has one link, whose equalities are to be multiplied or added."""

    lines: tuple[Line, ...]
    price: float
    is_listed: bool = False
    is_weighted: bool = False  # whether some of those count more than once
    straight: tuple[frozenset[str], ...] = ()  # the points that it takes to be on one line
    known: tuple[int, ...] = ()  # the steps that show such lines, or that two names are one point

    is_evident: bool = False  # its reasons say all that its equations would
    fact: Fact | None = None  # the premise that it shows
    lemmas: tuple["Chain", ...] = ()  # shown before it, for one link each

    @property
    def is_row(self) -> bool:
        """Of equal lengths."""
        sizes = (len(side.terms) for offer in self.offers for side in offer.form)
        return self.sides.left.table != "direction" and all(size <= 1 for size in sizes)

    @property
    def is_of_lines(self) -> bool:
        """Whether it only goes from a line to its parallels and perpendiculars."""
        sizes = (sum(len(side.terms) for side in offer.form) for offer in self.offers)
        is_short = (
            0 < sum(len(offer.sources) for offer in self.offers) <= _MOST_LINES + 1
            and self.sides.left.table == "direction"
        )
        return (
            is_short
            and all(size == 1 for size in sizes)
            and all(2 * side.constant % 1 == 0 for offer in self.offers for side in offer.form)
        )

    @property
    def sides(self) -> Sides:
        return Sides(self.lines[0].expression, self.lines[-1].expression)

    @property
    def offers(self) -> list[Offer]:
        return [offer for line in self.lines for offer in line.offers]

    @property
    def is_of_right_angles(self) -> bool:
        return len(self.lines) == 3 and str(self.lines[1].expression) == "90°"

    @property
    def sources(self) -> list[int]:
        return [*(index for offer in self.offers for index in offer.sources), *self.known]
