"""What the author of a problem wrote, where that is more than points and facts.

Some problems are open: they have no goals until something is decided. `iff` has two directions,
and `fixed_point` needs its point. A reading is the list of such decisions, each as text. Under a
full reading the problem is a plain one, and `read_as` in formats/readers.py gives it.

Words are English, with names and formulas between two marks that no input can hold.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:  # these import the problem, which keeps an `Authored`
    from tgfast.language.curves import Circle, Line
    from tgfast.language.facts import Condition, Goal
    from tgfast.language.formats.source import Line as Clause
    from tgfast.language.polynomials import Quotient
    from tgfast.language.problem import Problem

MATH = "\x02"
Reading: TypeAlias = tuple[str, ...]
Fixed: TypeAlias = Literal["value", "constant", "point", "line", "circle", "locus", "tangent"]
BY_POSITIONS = "by comparing positions"  # a decision in place of the fixed object


def math(text: str) -> str:
    return f"{MATH}{text}{MATH}"


def unmarked(words: str) -> str:
    return words.replace(MATH, "")


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


@dataclass(frozen=True)
class Split:
    """Each of the cases `1`, `2`, … needs a proof."""

    count: int


@dataclass(frozen=True)
class Alternatives:
    """Of `or`: a proof of one is enough. `2 otherwise` proves the second where the others fail."""

    count: int


@dataclass(frozen=True)
class Sought:
    """A value or a fixed object, to be given in the native language."""

    kind: Fixed
    subject: "str | Line | Circle | Quotient"
    moving: "Problem | None" = None  # draws the moving points, given the others
    names: dict[str, "str | Circle"] = field(default_factory=dict)  # of what is fixed
    unit: "Quotient | None" = None  # the length 1


@dataclass(frozen=True)
class Asked:
    """A goal in the author's terms."""

    words: str  # a clause, such as "AB is tangent to ω"
    lowered: "tuple[Goal | Condition, ...]"
    ending: str = ""  # the clause with the fixed object in it; or the answer, if it is a value
    is_value: bool = False


@dataclass(frozen=True)
class Authored:
    clauses: "tuple[Clause, ...]"  # in the native language, without auxiliaries and coordinates
    sentences: tuple[str, ...]  # the whole statement, whatever the reading
    curves: "tuple[Line | Circle, ...]"  # those that it speaks of, with the points on them
    circles: "dict[str, Circle]"  # by the words that stand for them; also by those for an arc
    hidden: frozenset[str]  # the points that the sentences do not name
    definitions: dict[str, str]  # noun phrases, for some of those
    asked: tuple[Asked, ...]  # under this reading
    has_unit: bool = False  # whether it gives lengths as numbers
    has_quantities: bool = False  # whether it names any
    reading: Reading = ()
    preface: tuple[str, ...] = ()  # sentences that open a solution under this reading
    suppositions: tuple[str, ...] = ()  # clauses that set this case apart from the others
    answers: tuple[str, ...] = ()  # the values that the reading gives for `find`
    pending: Split | Alternatives | Sought | None = None  # the next thing to decide

    @property
    def text(self) -> str:
        return "\n".join(clause.text for clause in self.clauses)
