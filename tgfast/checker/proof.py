"""Checking a whole record, part by part."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from tgfast.checker import reading
from tgfast.checker.auxiliaries import check_auxiliary
from tgfast.checker.errors import ProofError, checking
from tgfast.checker.figure import DISTINCTNESS, Figure
from tgfast.checker.measuring import DERIVED_TOLERANCE, require_true
from tgfast.checker.rules import check_derivation
from tgfast.checker.settling import DEPENDENCE, settled
from tgfast.checker.statement import check_figure, check_goals, check_pinned, note_orientations
from tgfast.language.facts import AngleEquation, Claim, Fact
from tgfast.language.problem import Action, Problem

FORMAT = 1


def check_proof(record: Mapping[str, Any]) -> list[str]:
    """The conditions that a valid proof reads from its figure. Raises `ProofError` otherwise."""
    try:
        return _check(record)
    except ProofError:
        raise
    except Exception as error:  # such as an overflow: what cannot be checked is not proved
        raise ProofError(f"the record cannot be checked: {error!r}") from error


def check_saved(record: Mapping[str, Any]) -> None:
    """As `check_proof`, for a record that must also call itself proved and list its conditions."""
    version = reading.field(record, "format", int)
    if version != FORMAT:
        raise ProofError(f"it is in format {version}, and this checker reads format {FORMAT}")
    verdict = reading.field(record, "verdict", str)
    if verdict != "proved":
        raise ProofError(f"its verdict is `{verdict}`, not `proved`")
    listed = set(reading.list_field(record, "conditions", str))
    for condition in check_proof(record):
        if condition not in listed:
            raise ProofError(f"it does not list the condition `{condition}`")


def _check(record: Mapping[str, Any]) -> list[str]:
    problem = reading.read_problem(record)
    names, auxiliaries = list(problem.points), []
    for index, entry in enumerate(reading.field(record, "auxiliaries", list)):
        with checking(f"auxiliary {index}"):
            auxiliaries.append(reading.read_auxiliary(entry, names))
        names += auxiliaries[-1].outputs
    saved = Figure(reading.read_points(record, names), problem.points)
    check_pinned(saved, problem)
    hypotheses = _check_constructions(saved, problem, auxiliaries)
    definitions = dict.fromkeys(fact for action in auxiliaries for fact in action.facts)
    figure = settled(saved, problem.points, [*hypotheses, *definitions])
    if figure is not saved:
        hypotheses = _check_constructions(figure, problem, auxiliaries)

    figure.conditions = {DISTINCTNESS: None}  # an unused hypothesis leaves no condition
    if not figure.is_regular:
        figure.note(DEPENDENCE)
    proved: list[Fact] = []
    for index, entry in enumerate(reading.list_field(record, "steps", dict)):
        with checking(f"step {index} ({entry.get('rule')})"):
            step = reading.read_step(entry, figure.points)
            _check_step(figure, step, proved, hypotheses, definitions)
        proved.append(step.fact)

    with checking("`goals`"):
        entries = reading.field(record, "goals", list)
        goals = [reading.read_fact(entry, problem.points) for entry in entries]
    check_goals(figure, problem, goals, proved)
    return list(figure.conditions)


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
    step: reading.Step,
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
