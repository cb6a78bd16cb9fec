"""What every format says of a result besides its proof."""

from collections.abc import Iterable
from dataclasses import replace

from tgfast.errors import describe_rejections
from tgfast.figure.given_figure import meets
from tgfast.figure.invariants import varying
from tgfast.language import parse_problems, write_problem
from tgfast.language.authored import listed, unmarked
from tgfast.language.facts import Claim, Fact, Question
from tgfast.language.formats.readers import read_as
from tgfast.language.problem import Problem
from tgfast.proof.steps import trace_length
from tgfast.prover.result import Result
from tgfast.report.computation import size_of
from tgfast.report.document import Statement, count_words
from tgfast.report.statement.authored import fixing_points
from tgfast.report.statement.distinctness import figure_to_word
from tgfast.report.statement.word_for_word import describe_condition, telling
from tgfast.report.statement.writer import word_statement


def remarks_on(result: Result) -> list[str]:
    remarks = [describe_condition(result.problem)] if result.verdict == "conditional" else []
    # An invalid problem has a line for each of its errors.
    lines = result.message.split("\n") if result.verdict == "invalid" else [result.message]
    remarks += filter(None, lines)
    held, drawn = result.holds_in
    is_partial = (result.has_proof or result.verdict == "unproved") and held < drawn
    if is_partial and "the goal holds" not in result.message and len(result.answers) < 2:
        remarks.append(f"the goal holds in only some configurations ({held} of {drawn} figures)")
    if result.scope == "all":
        remarks.append("every configuration was decided exactly")
    if result.rejected:
        remarks.append(describe_rejections(result.rejected))
    return remarks


def measures_of(result: Result) -> str:
    count = len(result.steps)
    scope = ", for some figures only" * (result.verdict == "conditional")
    if result.computation:
        return size_of(result.computation) + scope
    return (
        f"{count} step{'s' * (count != 1)} by the {result.rules} rules, "
        f"proof trace length {trace_length(result.steps)}{scope}"
    )


def proofs_of(result: Result, word: str) -> list[tuple[str, Result]]:
    """Each with its heading, in the order of the readings."""
    if not result.parts:
        return _families(result, word)
    readings = sorted(
        (replace(result, parts=()), *result.parts),
        key=lambda each: [(len(decision), decision) for decision in each.reading],
    )
    return [
        (f"{heading}{' —' if ':' in heading else ':'} {_claim_of(each)}", proof)
        for each in readings
        for heading, proof in _families(each, word)
    ]


def _claim_of(result: Result) -> str:
    """What sets one reading apart from the others."""
    authored = result.problem.authored if result.problem else None
    assert authored is not None, "only what an author wrote has readings"
    claim = listed([each.words for each in authored.asked] or ["what is asked"])
    if authored.suppositions:
        claim = f"if {listed(authored.suppositions)}, then {claim}"
    return unmarked(claim)


def _families(result: Result, word: str) -> list[tuple[str, Result]]:
    """Where the assumptions have several families of solutions, each may have its own proof."""
    if not result.cases:
        heading = word + " for some figures only" * (result.verdict == "conditional")
        return [(heading, result)] * result.has_proof
    cases = (result, *result.cases)
    return [
        (f"{word} for family {number} of {len(cases)}: figures like this one", case)
        for number, case in enumerate(cases, start=1)
    ]


def values_met(result: Result) -> tuple[str, ...]:
    """The answers to its questions, unless there is just the one that the proof ends in."""
    problem = result.problem
    asks = problem and (problem.authored or any(isinstance(g, Question) for g in problem.goals))
    is_settled = result.has_proof and len(result.answers) == 1
    return result.answers if asks and not is_settled else ()


def narrowed(result: Result) -> Result | None:
    """A conditional proof as one of the problem with the suggested line, which was proved.

    None if the line does not hold in this proof's figure, or if there are further proofs.
    """
    problem = result.problem
    if not (problem and result.suggested) or result.parts or result.cases:
        return None
    (narrower,) = parse_problems(write_problem(problem, "tg") + result.suggested)
    assert isinstance(narrower, Problem), "the prover has read it"
    if not problem.authored:
        narrower = replace(problem, conditions=narrower.conditions)
    elif reading := problem.authored.reading:
        narrower = read_as(narrower, reading)
    if narrower.points != problem.points:
        return None
    if not all(meets(each, result.points) for each in narrower.conditions):
        return None
    return replace(result, verdict="proved", problem=narrower, counterexample=None, suggested=None)


def statement_of(result: Result) -> Statement:
    """A counterexample or a suggested line may speak of any point, so then none is hidden.

    The author's sentences stay as they are, with the notes that any of their readings needs.
    """
    assert result.problem is not None
    names_all = result.verdict in ("conditional", "refuted") or bool(result.counterexample)
    points = figure_to_word(result.problem, result.points, result.counterexample)
    if not (authored := result.problem.authored):
        return word_statement(result.problem, points, result.problem.points if names_all else ())
    shown = fixing_points(result.problem, authored) if names_all else ()
    statement = word_statement(result.problem, points, shown)
    wordings = (each.sentences for each in (statement, *map(statement_of, result.parts)))
    return replace(statement, sentences=max(wordings, key=count_words))


def local_facts(result: Result, facts: Iterable[Fact]) -> set[Claim]:
    """A proof that reads no order or orientation is valid in every configuration."""
    if result.problem is None or not telling(result.conditions):
        return set()
    problem = replace(result.problem, auxiliaries=result.auxiliaries)
    return varying(problem, result.points, list(facts))
