"""How the engine states a rule. A finder only finds instances; the statement does the rest.

A statement is a predicate (`eqangle CA CB DA DB`) or a relation (`direction OA +BC -AB -AC = 1/2`)
in one-letter slots. An instance may bring two integers, p and q, for coefficients and constants.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import prod
from typing import Any

from tgfast.kernels.engine.rows import TABLES
from tgfast.language.facts import Fact, Predicate, Relation
from tgfast.language.predicates import PREDICATES

_TERM = re.compile(r"([+-]?)(\d*)([pq]*)([A-Z]+)")


@dataclass(frozen=True)
class Rule:
    """Rules of one name are variants of a theorem, numbered in the order in which they stand."""

    name: str  # as proofs cite it and the checker knows it
    slots: str
    premises: str  # joined by semicolons
    conclusion: str
    triangles: str = ""  # triples that must not be collinear
    mirrored: bool = False  # whether its similar triangles have opposite orientations
    remarks: Mapping[str, Any] = field(default_factory=dict)  # further keys of the proof's step

    @property
    def has_numbers(self) -> bool:
        return "p/q" in self.premises + self.conclusion

    def premises_on(self, points: Sequence[str], p: int, q: int) -> list[Fact]:
        names = dict(zip(self.slots, points, strict=False))
        return [_statement(text, names, p, q) for text in self.premises.split(";") if text]

    def conclusion_on(self, points: Sequence[str], p: int, q: int) -> Fact:
        return _statement(self.conclusion, dict(zip(self.slots, points, strict=False)), p, q)


DECLARED: list[Rule] = []  # by number; `rules.RULES` is the finished list


def declare(*variants: Rule) -> int:
    """Numbers the rules in turn, and returns the first number."""
    DECLARED.extend(variants)
    return len(DECLARED) - len(variants)


def with_converse(
    name: str, slots: str, setting: str, cause: str, effect: str, triangles: str
) -> tuple[Rule, Rule]:
    return (
        Rule(name, slots, f"{setting}; {cause}", effect, triangles),
        Rule(f"{name} converse", slots, f"{setting}; {effect}", cause, triangles),
    )


def _statement(text: str, names: Mapping[str, str], p: int, q: int) -> Fact:
    def number(word: str) -> Fraction:
        return abs(Fraction(p, q)) if word.strip() == "p/q" else Fraction(word)

    left, _, right = text.partition("=")
    kind, *words = left.split()
    if kind not in TABLES:
        value = number(words.pop()) if PREDICATES[kind].value else None
        points = tuple(names[slot] for slot in "".join(words))
        if kind == "rconst" and value == 1:
            return Predicate("cong", points)
        if kind == "aconst" and value == Fraction(1, 2):
            return Predicate("perp", points)
        return Predicate(kind, points, value)

    coefficients: dict[tuple[str, ...], int] = {}
    for sign, digits, letters, slots in _TERM.findall(" ".join(words)):
        points = tuple(names[slot] for slot in slots)
        if points[0] == points[-1]:
            continue
        if points[::-1] in coefficients:
            points = points[::-1]
        size = int(digits or 1) * prod(p if letter == "p" else q for letter in letters)
        coefficients[points] = coefficients.get(points, 0) + (-size if sign == "-" else size)
    terms = tuple((Fraction(c), points) for points, c in coefficients.items() if c)
    return Relation(kind, terms, number(right or ("1" if kind == "log" else "0")))
