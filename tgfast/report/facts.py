"""What is known of a figure and what is conjectured, as plain text."""

from collections.abc import Sequence

from tgfast.language import describe
from tgfast.language.facts import Fact
from tgfast.language.problem import Problem
from tgfast.language.spelling import printable
from tgfast.report.statement import (
    explain_notation,
    paragraphs,
    section,
    write_actions,
    write_statement,
)


def write_facts(problem: Problem, known: Sequence[Fact], conjectures: Sequence[Fact]) -> str:
    derived, unproved = [describe(fact) for fact in known], [describe(fact) for fact in conjectures]
    return paragraphs(
        [f"{printable(problem.name)}: {len(derived)} known, {len(unproved)} conjectured"],
        write_statement(problem),
        section("Auxiliary points", write_actions(problem.auxiliaries)),
        section("Known by deduction", derived),
        section("Conjectured: true in the figure, but not derived", unproved),
        explain_notation(derived + unproved),
    )
