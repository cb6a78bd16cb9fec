"""Plain text: the facts of a figure."""

from collections.abc import Sequence

from tgfast.language import describe
from tgfast.language.facts import Fact, Points
from tgfast.language.names import printable
from tgfast.language.problem import Problem
from tgfast.report.layout import paragraphs, section
from tgfast.report.statement.word_for_word import (
    LOCAL,
    write_actions,
    write_bare_statement,
    write_unnamed,
)
from tgfast.report.text import explain_notation


def write_facts(
    problem: Problem,
    points: Points,
    known: Sequence[Fact],
    local: Sequence[Fact],
    conjectures: Sequence[Fact],
) -> str:
    """`local` facts are derived too, but fail in other configurations."""
    derived, tied, unproved = (list(map(describe, each)) for each in (known, local, conjectures))
    counts = [f"{len(derived)} known", *[f"{len(tied)} {LOCAL}"] * bool(tied)]
    return paragraphs(
        [f"{printable(problem.name)}: {', '.join(counts)}, {len(unproved)} conjectured"],
        write_bare_statement(problem, points),
        write_unnamed(problem, problem.points),
        section("Auxiliary points", write_actions(problem.auxiliaries)),
        section("Known by deduction", derived),
        section(f"Derived, but true {LOCAL}", tied),
        section("Conjectured: true in the figure, but not derived", unproved),
        explain_notation(derived + tied + unproved),
    )
