"""A predicate that the reports have never heard of is worded and drawn from its record."""

from fractions import Fraction

import pytest

from tgfast import parse_problems
from tgfast.language.facts import Predicate
from tgfast.language.predicates import PREDICATES, PredicateKind
from tgfast.language.problem import Problem
from tgfast.report.document import plain
from tgfast.report.picture.shapes import Segment, depict_claim
from tgfast.report.solution.phrases import claim
from tgfast.report.statement.writer import word_statement

FACT = Predicate("twice", tuple("ABAC"))


@pytest.fixture(autouse=True)
def _record(monkeypatch):
    kind = PredicateKind(
        "twice",
        "AB CD",
        notation="{AB} is twice as long as {CD}",
        test="mismatch(distance(A, B), 2 * distance(C, D))",
        table="log",
        weights=(1, -1),
        constant=Fraction(2),
    )
    monkeypatch.setitem(PREDICATES, "twice", kind)


def test_it_is_worded():
    (triangle,) = parse_problems("A, B, C = Triangle(); prove AB = AC")
    problem = Problem("", triangle.actions, (FACT,))
    statement = word_statement(problem, {"A": (0, 0), "B": (2, 0), "C": (0.6, 0.8)})
    assert plain(statement.sentences[-1]) == "Prove that AB is twice as long as AC."
    assert plain(claim(FACT)) == "AB is twice as long as AC"


def test_it_is_drawn():
    assert list(depict_claim(FACT, "goal")) == [Segment(("A", end), "goal") for end in "BC"]
