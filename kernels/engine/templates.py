"""Turns the statement of a rule into the rows of integers that `firing` runs on."""

from typing import NamedTuple

from tgfast.kernels.engine.rows import TABLES, Row, Shape, consequences, requirements, row_of
from tgfast.kernels.engine.rule import Rule
from tgfast.language.facts import Fact, Relation

# Stand-ins for a rule's p and q: primes, so that their powers can be read off a coefficient.
_P, _Q = 101, 103


class TemplateTerm(NamedTuple):
    factor: int
    p_power: int
    q_power: int
    slots: tuple[int, ...]


class TemplateRow(NamedTuple):
    table: int
    terms: list[TemplateTerm]


def premise_rows(premise: Fact, shape: Shape) -> list[Row]:
    """The rows by which the engine tests a premise, and so the rows that explain it."""
    if isinstance(premise, Relation):
        return [row_of(premise)]
    return [choices[0] for choices in requirements(premise, shape)]


def compile_rule(rule: Rule) -> tuple[list[TemplateRow], list[TemplateRow]]:
    """The rows that must be known, and the rows that follow."""
    first_triangle = tuple(rule.conclusion.partition(" ")[2].replace(" ", "")[:3])
    shape = Shape(
        apart=lambda a, b: True,
        clockwise=lambda *corners: rule.mirrored and corners == first_triangle,
    )
    premises = rule.premises_on(rule.slots, _P, _Q)
    needed = [row for premise in premises for row in premise_rows(premise, shape)]
    added = consequences(rule.conclusion_on(rule.slots, _P, _Q), shape)
    return [_compile(row, rule) for row in needed], [_compile(row, rule) for row in added]


def _compile(row: Row, rule: Rule) -> TemplateRow:
    terms = []
    for coefficient, slots in row.terms:
        factor, p_power = _divide_out(coefficient, _P)
        factor, q_power = _divide_out(factor, _Q)
        terms.append(TemplateTerm(factor, p_power, q_power, tuple(map(rule.slots.index, slots))))
    return TemplateRow(TABLES.index(row.table), terms)


def _divide_out(number: int, prime: int) -> tuple[int, int]:
    power = 0
    while number % prime == 0:
        number //= prime
        power += 1
    return number, power
