"""Checking a whole record, part by part."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal

from tgfast.checker import fields
from tgfast.checker.auxiliaries import check_auxiliary
from tgfast.checker.counterexamples import check_counterexample
from tgfast.checker.errors import ProofError, checking, guarded
from tgfast.checker.figure import DISTINCTNESS, Figure
from tgfast.checker.measurements import DERIVED_TOLERANCE, require_true
from tgfast.checker.newton import DEPENDENCE, settled
from tgfast.checker.rules import check_derivation
from tgfast.checker.statement import check_figure, check_goals, check_pinned, note_orientations
from tgfast.language.authored import Reading, Split
from tgfast.language.facts import AngleEquation, Claim, Fact, Question
from tgfast.language.problem import Action, Problem

FORMAT = 2  # the latest, which only a record with a computation needs
DEDUCTION_FORMAT = 1


def check_proof(record: Mapping[str, Any]) -> list[str]:
    """The conditions that a valid proof reads from its figure. Raises `ProofError` otherwise."""
    return list(checked_figure(record).conditions)


def checked_figure(record: Mapping[str, Any]) -> Figure:
    """The exact figure of a valid proof, with all that the proof read from it."""
    with guarded():
        return _check(record)


def check_saved(record: Mapping[str, Any]) -> None:
    """Raises `ProofError` unless the record is accepted as `proved`."""
    if (verdict := verdict_of(record)) != "proved":
        raise ProofError(f"it is `{verdict}`, not `proved`: the goal fails in other figures")


def verdict_of(record: Mapping[str, Any]) -> Literal["proved", "conditional"]:
    """As `check_proof`, for a record that must list its conditions, and have a true counterexample
    if it has one. A record that counts figures in which the goal failed is not `proved`.
    """
    verdict = _verdict_of_part(record)
    parts = fields.list_field(record, "parts", dict) if "parts" in record else []
    proved = {fields.read_reading(record)}
    for number, part in enumerate(parts, 2):
        with checking(f"part {number}"):
            if _verdict_of_part({**part, "problem": record["problem"]}) != "proved":
                verdict = "conditional"
            proved.add(fields.read_reading(part))
    if any(proved):
        _check_cases(fields.read_statement(record), (), proved)
    return verdict


def _check_cases(problem: Problem, start: Reading, proved: Collection[Reading]) -> None:
    """Every case that begins so has a proof. Of other decisions, any one will do."""
    later = [each[: len(start) + 1] for each in proved if each[: len(start)] == start]
    if not later:
        raise ProofError(f"case {', '.join(start)} of the problem has no proof")
    authored = fields.under_reading(problem, start).authored
    if authored and isinstance(authored.pending, Split):
        for number in range(1, authored.pending.count + 1):
            _check_cases(problem, (*start, str(number)), proved)
    elif authored and authored.pending:
        _check_cases(problem, min(later), proved)


def _verdict_of_part(record: Mapping[str, Any]) -> Literal["proved", "conditional"]:
    version = fields.field(record, "format", int)
    if version not in (DEDUCTION_FORMAT, FORMAT):
        raise ProofError(f"it is in format {version}, and this checker reads formats 1 and 2")
    verdict = fields.field(record, "verdict", str)
    if verdict not in ("proved", "conditional"):
        raise ProofError(f"its verdict is `{verdict}`, not `proved`")
    figure = _check_listed(record)
    cases = fields.list_field(record, "cases", dict) if "cases" in record else []
    for number, case in enumerate(cases, 2):
        with checking(f"case {number}"):
            _check_listed(
                {**case, "problem": record["problem"], "reading": record.get("reading", [])}
            )
    if verdict == "conditional" or record.get("counterexample") is not None:
        problem = fields.read_problem(record)
        points = fields.read_points(record, problem.points, "counterexample")
        with checking("the counterexample"):
            check_counterexample(problem, points, figure.points)
        return "conditional"
    counts = fields.list_field(record, "holds_in", int) if "holds_in" in record else []
    return "proved" if len(set(counts)) <= 1 else "conditional"


def _check_listed(record: Mapping[str, Any]) -> Figure:
    listed = set(fields.list_field(record, "conditions", str))
    figure = checked_figure(record)
    for condition in figure.conditions:
        if condition not in listed:
            raise ProofError(f"it does not list the condition `{condition}`")
    return figure


def _check(record: Mapping[str, Any]) -> Figure:
    problem = fields.read_problem(record)
    names, auxiliaries = list(problem.points), []
    for index, entry in enumerate(fields.field(record, "auxiliaries", list)):
        with checking(f"auxiliary {index}"):
            auxiliaries.append(fields.read_auxiliary(entry, names))
        names += auxiliaries[-1].outputs
    saved = Figure(fields.read_points(record, names), problem.points)
    check_pinned(saved, problem)
    hypotheses = _check_constructions(saved, problem, auxiliaries)
    definitions = dict.fromkeys(fact for action in auxiliaries for fact in action.facts)
    figure = settled(saved, problem.points, [*hypotheses, *definitions])
    if figure is not saved:
        hypotheses = _check_constructions(figure, problem, auxiliaries)

    figure.conditions = {DISTINCTNESS: None}  # an unused hypothesis leaves no condition
    figure.signs.clear()
    if not figure.is_regular:
        figure.note(DEPENDENCE)
    with checking("`goals`"):
        entries = fields.field(record, "goals", list)
        goals = [fields.read_fact(entry, problem.points) for entry in entries]
    if "computation" in record:
        if auxiliaries or fields.field(record, "steps", list):
            raise ProofError("a computation has no auxiliaries and no steps")
        _check_computation(figure, problem, record, hypotheses, goals)
        return figure
    proved: list[Fact] = []
    for index, entry in enumerate(fields.list_field(record, "steps", dict)):
        with checking(f"step {index} ({entry.get('rule')})"):
            step = fields.read_step(entry, figure.points)
            _check_step(figure, step, proved, hypotheses, definitions)
        proved.append(step.fact)
    check_goals(figure, problem, goals, proved)
    return figure


def _check_computation(
    figure: Figure,
    problem: Problem,
    record: Mapping[str, Any],
    hypotheses: Mapping[Fact, Claim],
    goals: Sequence[Fact],
) -> None:
    from tgfast.checker.computation import check_computation  # other proofs need no python-flint

    computation = fields.field(record, "computation", dict)
    has_values = bool(fields.field(computation, "values", list))
    valued = [goal for goal in problem.goals if has_values and isinstance(goal, Question)]
    check_goals(figure, problem, goals, goals, valued)
    with checking("the computation"):
        check_computation(figure, computation, hypotheses, goals, valued)


def _check_constructions(
    figure: Figure, problem: Problem, auxiliaries: Sequence[Action]
) -> dict[Fact, Claim]:
    """Returns the hypotheses by their facts."""
    hypotheses = check_figure(figure, problem)
    for action in auxiliaries:
        with checking(f"the auxiliary `{action}`"):
            check_auxiliary(figure, action)
    return hypotheses


def _check_step(
    figure: Figure,
    step: fields.Step,
    earlier: list[Fact],
    hypotheses: Mapping[Fact, Claim],
    definitions: Collection[Fact],
) -> None:
    if not all(0 <= index < len(earlier) for index in step.cites):
        raise ProofError("it may cite only earlier steps")
    if step.rule == "given":
        claim = hypotheses.get(step.fact)
        if claim is None:
            raise ProofError("it is not a hypothesis of the problem")
        if isinstance(claim, AngleEquation):
            note_orientations(figure, claim)
    elif step.rule == "auxiliary":
        if step.fact not in definitions:
            raise ProofError("it is not part of an auxiliary's definition")
    else:
        check_derivation(figure, step, [earlier[index] for index in step.cites])
    require_true(figure, step.fact, DERIVED_TOLERANCE)
