"""How a theorem is declared, and how its declaration is applied to a step.

A theorem is a function of an `Instance`, whose slots are single letters. It names its premises
(each must follow from the cited facts), asks the figure for its side conditions, and returns its
conclusions. Every segment that any of them uses must have its ends apart.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from tgfast.checker import definitions
from tgfast.checker.equations import Equation, Number, equation
from tgfast.checker.errors import ProofError
from tgfast.checker.figure import Figure
from tgfast.checker.knowledge import Knowledge, Statement
from tgfast.language.facts import Predicate, Quantity

# A string is a predicate on slots, in which only the first space matters: "cong OA OB".
Claim: TypeAlias = str | Statement


@dataclass
class Instance:
    figure: Figure
    cited: Knowledge
    slots: dict[str, str]
    stated_ratio: Fraction | None
    curves: Sequence[str]

    def __getitem__(self, letters: str) -> tuple[str, ...]:
        """The points in these slots."""
        return tuple([self.slots[letter] for letter in letters if letter != " "])

    @property
    def ratio(self) -> Fraction:
        if self.stated_ratio is None or self.stated_ratio <= 0:
            raise ProofError("the step needs a positive `ratio`")
        return self.stated_ratio

    def knows(self, claim: Claim) -> bool:
        return self.cited.follows(self.statement(claim))

    def needs(self, *premises: Claim) -> None:
        for premise in premises:
            self.needs_one_of(premise)

    def needs_one_of(self, *premises: Claim) -> None:
        if not any(map(self.knows, premises)):
            premise = self.statement(premises[0])
            text = self._spell(premise) if isinstance(premise, Equation) else f"`{premise}`"
            raise ProofError(f"its premise {text} does not follow from the cited facts")

    def statement(self, claim: Claim, value: Fraction | None = None) -> Statement:
        if not isinstance(claim, str):
            return claim
        name, letters = claim.split(maxsplit=1)
        return Predicate(name, self[letters], value)

    def relation(self, table: Quantity, equals: Number = 0, /, **terms: Number) -> Equation:
        """A relation whose keywords are segments, or the angles of sines: `AB=1, ABC=-1`."""
        stated = [(count, self[letters]) for letters, count in terms.items()]
        return equation(self.figure, table, stated, equals)

    def angles(self, equals: Number = 0, /, **angles: int) -> Equation:
        """A sum of directed angles, as a multiple of π: `ABC=2, XYZ=-1`."""
        terms = []
        for letters, count in angles.items():
            a, b, c = self[letters]
            terms += [(-count, (b, a)), (count, (b, c))]
        return equation(self.figure, "direction", terms, equals)

    def _spell(self, premise: Equation) -> str:
        return (
            f"(a {premise.table} relation of {', '.join(map(self.figure.spell, premise.unknowns))})"
        )


Declaration: TypeAlias = Callable[[Instance], list[Claim]]


@dataclass(frozen=True)
class Theorem:
    slots: str
    declaration: Declaration

    def conclusions(
        self,
        figure: Figure,
        cited: Knowledge,
        points: Sequence[str],
        ratio: Fraction | None,
        curves: Sequence[str],
    ) -> list[Statement]:
        """Raises unless the premises follow and the side conditions hold."""
        if len(points) != len(self.slots):
            raise ProofError(f"`on` must list {len(self.slots)} points")
        on = Instance(figure, cited, dict(zip(self.slots, points, strict=True)), ratio, curves)
        conclusions = [on.statement(claim) for claim in self.declaration(on)]
        for conclusion in conclusions:
            if not isinstance(conclusion, Equation):
                definitions.definition(figure, conclusion)  # refuses a degenerate one
        return conclusions


class Family(dict[str, Theorem]):
    """A table of theorems by name."""

    def theorem(self, name: str, slots: str) -> Callable[[Declaration], Declaration]:
        def declare(declaration: Declaration) -> Declaration:
            self[name] = Theorem(slots.replace(" ", ""), declaration)
            return declaration

        return declare
