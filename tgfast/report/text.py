"""A result as plain text: the verdict, the statement, and a solution or the whole derivation."""

from tgfast.language import describe
from tgfast.language.names import printable
from tgfast.prover.result import Result
from tgfast.report.layout import TEXT_WIDTH, paragraph, paragraphs, run_on, section, write_places
from tgfast.report.remarks import (
    local_facts,
    measures_of,
    proofs_of,
    remarks_on,
    statement_of,
    values_met,
)
from tgfast.report.solution import write_solution
from tgfast.report.solution.plain_text import solution_lines
from tgfast.report.statement.distinctness import figure_to_word
from tgfast.report.statement.word_for_word import (
    LOCAL,
    explain_notation,
    write_actions,
    write_answers,
    write_statement,
)

# Reasons line up in a column, but one long fact does not push them all out of sight.
_WIDEST_FACT = 48


def write_readable(result: Result) -> str:
    """With the statement in English and the proof as a solution. It does not shorten the proof."""
    is_open = result.has_proof or result.verdict == "unproved"
    if not is_open or result.problem is None or not result.points:
        return write_result(result)
    statement = statement_of(result)
    parts = [_heading(result), section("Statement", paragraph(statement.sentences, TEXT_WIDTH))]
    if result.problem.pinned:
        parts.append(section("Figure", write_places(result.problem.coordinates)))
    parts += _findings(result)
    for heading, proof in proofs_of(result, "Solution"):
        solution = solution_lines(write_solution(proof, statement), TEXT_WIDTH)
        parts.append(section(heading, [*_family(proof, result), *solution]))
        parts.append([f"Checked: {measures_of(proof)}."])
    return paragraphs(*parts)


def write_result(result: Result) -> str:
    """With every checked step, and all that they read from the figure."""
    parts, problem = [_heading(result)], result.problem
    if problem and result.verdict not in ("invalid", "unconstructible"):
        points = figure_to_word(problem, result.points, result.counterexample)
        parts += [write_statement(problem, points), *_findings(result)]
    for heading, proof in proofs_of(result, "Proof"):
        parts += [
            section("Auxiliary points", write_actions(proof.auxiliaries)),
            section(heading, [*_family(proof, result), *_steps(proof)]),
            write_answers(problem, proof.goals, proof.verdict == "conditional") if problem else [],
            section("Read from the figure", run_on(proof.conditions)),
            [f"Checked: {measures_of(proof)}."],
        ]
    return paragraphs(*parts)


def _family(proof: Result, result: Result) -> list[str]:
    """Plain text has no picture, so coordinates say which family is meant."""
    return [*write_places(proof.points), ""] if result.cases else []


def _findings(result: Result) -> list[list[str]]:
    """What other figures showed."""
    counterexample = result.points if result.verdict == "refuted" else result.counterexample
    return [
        section("Counterexample", write_places(counterexample or {})),
        section("Values found", values_met(result)),
        section("Proved with this line added", filter(None, [result.suggested])),
    ]


def _heading(result: Result) -> list[str]:
    effort = []
    if result.has_proof or result.verdict == "unproved":
        effort.append(f"{result.seconds:.2f} s")
    if result.tries:
        effort.append(f"{result.tries:,} {'try' if result.tries == 1 else 'tries'}")
    title = f"{printable(result.name)}: {result.verdict}"
    title += f" ({', '.join(effort)})" if effort else ""
    return section(title, remarks_on(result)) or [title]


def _steps(result: Result) -> list[str]:
    steps = result.steps
    local = local_facts(result, (step.fact for step in steps))
    facts = [describe(step.fact) for step in steps]
    width = max((len(fact) for fact in facts if len(fact) <= _WIDEST_FACT), default=0)
    digits = len(str(len(steps)))
    lines = explain_notation(facts)
    for number, (fact, step) in enumerate(zip(facts, steps, strict=True), start=1):
        cited = ", ".join(str(index + 1) for index in step.premises)
        reason = f"{step.rule}: {cited}" if cited else step.rule
        reason += f"; {LOCAL}" * (step.fact in local)
        lines.append(f"{number:>{digits}}. {fact:<{width}}   [{reason}]")
    return lines
