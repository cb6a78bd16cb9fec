"""A result as plain text: the verdict, the statement, and a solution or the whole derivation."""

from collections.abc import Sequence

from tgfast.language import describe
from tgfast.language.spelling import printable
from tgfast.proof.steps import Step
from tgfast.prover.result import Result
from tgfast.report.english import word_statement
from tgfast.report.remarks import measures_of, remarks_on
from tgfast.report.solution import write_solution
from tgfast.report.solution.plain_text import paragraph, solution_lines
from tgfast.report.statement import (
    TEXT_WIDTH,
    explain_notation,
    paragraphs,
    run_on,
    section,
    write_actions,
    write_answers,
    write_statement,
)

# Reasons line up in a column, but one long fact does not push them all out of sight.
_WIDEST_FACT = 48


def write_readable(result: Result) -> str:
    """With the statement in English and the proof as a solution. It does not shorten the proof."""
    if result.verdict not in ("proved", "unproved") or result.problem is None or not result.points:
        return write_result(result)  # a counterexample gives every point, so each must be named
    statement = word_statement(result.problem, result.points)
    parts = [_heading(result), section("Statement", paragraph(statement.sentences, TEXT_WIDTH))]
    if result.verdict == "proved":
        solution = solution_lines(write_solution(result, statement), TEXT_WIDTH)
        parts += [section("Solution", solution), [f"Checked: {measures_of(result)}."]]
    return paragraphs(*parts)


def write_result(result: Result) -> str:
    """With every checked step, and all that they read from the figure."""
    statement = write_statement(result.problem) if result.problem else []
    parts = [_heading(result)]
    if result.verdict == "proved":
        parts += [
            statement,
            section("Auxiliary points", write_actions(result.auxiliaries)),
            section("Proof", _steps(result.steps)),
            write_answers(result.problem, result.goals) if result.problem else [],
            section("Read from the figure", run_on(result.conditions)),
            [f"Checked: {measures_of(result)}."],
        ]
    elif result.verdict == "refuted":
        places = [f"{name} ({x:.6g}, {y:.6g})" for name, (x, y) in result.points.items()]
        parts += [statement, section("Counterexample", run_on(places))]
    elif result.verdict == "unproved":
        parts.append(statement)
    return paragraphs(*parts)


def _heading(result: Result) -> list[str]:
    effort = []
    if result.verdict in ("proved", "unproved"):
        effort.append(f"{result.seconds:.2f} s")
    if result.tries:
        effort.append(f"{result.tries:,} {'try' if result.tries == 1 else 'tries'}")
    title = f"{printable(result.name)}: {result.verdict}"
    title += f" ({', '.join(effort)})" if effort else ""
    return section(title, remarks_on(result)) or [title]


def _steps(steps: Sequence[Step]) -> list[str]:
    facts = [describe(step.fact) for step in steps]
    width = max((len(fact) for fact in facts if len(fact) <= _WIDEST_FACT), default=0)
    digits = len(str(len(steps)))
    lines = explain_notation(facts)
    for number, (fact, step) in enumerate(zip(facts, steps, strict=True), start=1):
        cited = ", ".join(str(index + 1) for index in step.premises)
        reason = f"{step.rule}: {cited}" if cited else step.rule
        lines.append(f"{number:>{digits}}. {fact:<{width}}   [{reason}]")
    return lines
