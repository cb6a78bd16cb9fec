"""From proofs, each about one figure, to a verdict on the whole statement."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from tgfast.checker import ProofError, check_proof
from tgfast.figure import Figure, Survey, Surveyor, place
from tgfast.figure.budget import LateError
from tgfast.figure.families import generality
from tgfast.language import InputError, parse_problems, write_problem
from tgfast.language.formats.readers import read_as
from tgfast.language.problem import Action, Problem
from tgfast.prover.answers import exact_answers
from tgfast.prover.attempts import Prover
from tgfast.prover.result import Proof, Result

_DRAWING_SECONDS = 0.25  # at least
_AIMING_SECONDS = 3.0  # at least, since no proof counts without it
_SUGGESTIONS = 4
_SUGGESTION_TRIES = 200  # beyond twice those that the first proof took
_UNAIMED = "a proof was found for one figure, but the time ran out before the others were tested"
_ONE_FAMILY = (
    "the assumptions have several families of solutions; one has a proof, but for another "
)
_UNCONFIRMED = (
    "one family of solutions has a proof, but another seems to fail, "
    "in a figure that the checker cannot confirm: "
)
_ONLY_OBSERVED = "there is no goal to derive; what is observed held in every figure that was tried"


def judge(problem: Problem, prover: Prover) -> Result:
    surveyor = surveyor_of(problem, prover)
    result = _verdict(surveyor, prover)
    if result.verdict == "conditional":
        result = replace(result, suggested=_suggested(result, surveyor, prover))
    return result


def _seconds_left(prover: Prover, least: float) -> float:
    return max(prover.effort.deadline - time.monotonic(), least)


def seconds_for_drawing(prover: Prover) -> float:
    return _seconds_left(prover, _DRAWING_SECONDS)


def surveyor_of(problem: Problem, prover: Prover) -> Surveyor:
    return Surveyor(problem, prover.seed, seconds_for_drawing(prover), prover.may_compute)


def _verdict(surveyor: Surveyor, prover: Prover) -> Result:
    survey = surveyor.survey
    problem = survey.problem
    assert problem is not None
    if survey.status != "holds":
        return unproved(survey)
    if surveyor.is_approximate:
        prover = replace(prover, leaves_open=True)
    proof = prover.prove_on(problem, survey.figures) if problem.goals else None
    if proof and (survey.answers or not survey.counterexample):
        proof = prover.with_scope(proof)
    try:
        seconds = _seconds_left(prover, _AIMING_SECONDS if proof else _DRAWING_SECONDS)
        survey = surveyor.aim(
            proof and proof.signs, proof.result.auxiliaries if proof else (), seconds
        )
    except LateError:
        return unproved(survey, _UNAIMED if proof else prover.why_unproved())
    if proof is None:
        if problem.goals:
            return unproved(survey, prover.why_unproved())
        return unproved(survey, "" if survey.counterexample else _ONLY_OBSERVED)
    doubt = surveyor.examine(proof.strays)
    survey = surveyor.survey
    if doubt:
        return unproved(survey, _UNCONFIRMED + doubt)
    proofs = [proof.result]
    for figures in [] if survey.counterexample else surveyor.other_families(proof.result.points):
        if not any(_covers(each, figures) for each in proofs):
            if (case := _case(problem, figures, proof.result.auxiliaries, prover)) is None:
                return unproved(
                    replace(survey, figures=figures), _ONE_FAMILY + prover.why_unproved()
                )
            proofs.append(case.result)
    first, *cases = sorted(proofs, key=_generality, reverse=True)
    answers = survey.answers
    if prover.may_compute and answers:
        answers = exact_answers(surveyor, proof.result.answers, prover.effort.deadline)
    message = survey.message.replace(" or ".join(survey.answers), " or ".join(answers))
    return replace(
        first,
        verdict="conditional" if survey.counterexample else "proved",
        message=message,
        holds_in=survey.holds_in,
        answers=answers,
        is_decided=proof.result.is_decided and not survey.counterexample,
        counterexample=survey.counterexample.points if survey.counterexample else None,
        cases=tuple(cases),
    )


def _generality(proof: Result) -> int:
    assert proof.problem is not None
    return generality(np.array([complex(*proof.points[name]) for name in proof.problem.points]))


def unproved(survey: Survey, cause: str = "") -> Result:
    assert survey.problem is not None
    shown = survey.figures[:1]
    is_open = survey.status == "holds" or survey.status == "open" or survey.status == "late"
    return Result(
        name=survey.problem.name,
        verdict="unproved" if is_open else survey.status,  # type: ignore[arg-type]
        message="; ".join(filter(None, (cause, survey.message))),
        problem=survey.problem.without_auxiliaries(),
        holds_in=survey.holds_in,
        points=shown[0].points if shown else {},
        goals=shown[0].goals if shown else (),
        counterexample=survey.counterexample.points if survey.counterexample else None,
        answers=survey.answers,
    )


def _with_auxiliaries(figures: Sequence[Figure], auxiliaries: Sequence[Action]) -> list[Figure]:
    """Those of the figures on which these can be drawn."""
    drawn = []
    for figure in figures:
        points = dict(figure.points)
        with suppress(InputError):
            for action in auxiliaries:
                points |= place(action, points)
            drawn.append(replace(figure, points=points))
    return drawn


def _covers(proof: Result, figures: Sequence[Figure]) -> bool:
    """Whether the same steps are a proof in one of these figures."""
    for figure in _with_auxiliaries(figures, proof.auxiliaries):
        with suppress(ProofError):
            check_proof(replace(proof, points=figure.points).to_json())
            return True
    return False


def _case(
    problem: Problem, figures: Sequence[Figure], auxiliaries: tuple[Action, ...], prover: Prover
) -> Proof | None:
    """The auxiliaries of another family's proof are tried first."""
    for hints in (auxiliaries, problem.auxiliaries):
        if helped := _with_auxiliaries(figures, hints):
            return prover.prove_on(replace(problem, auxiliaries=hints), helped)
    return prover.prove_on(problem.without_auxiliaries(), figures)


def _suggested(result: Result, surveyor: Surveyor, prover: Prover) -> str | None:
    """A `where` line, once the problem has been read with it and proved.

    The counterexamples to a line that was not enough help to choose the next.
    """
    assert result.problem is not None
    text, authored = write_problem(result.problem, "tg"), result.problem.authored
    tried: dict[str, Surveyor] = {}
    most_tries = 2 * prover.effort.tries + _SUGGESTION_TRIES
    while len(tried) < _SUGGESTIONS and not prover.effort.is_late:
        if (line := surveyor.suggestion(tried, list(tried.values()))) is None:
            break
        (narrower,) = parse_problems(text + line)
        if isinstance(narrower, InputError):  # it may pass a limit
            break
        narrower = (
            read_as(narrower, authored.reading) if authored and authored.reading else narrower
        )
        narrower = replace(narrower, auxiliaries=result.auxiliaries)
        tried[line] = other = surveyor_of(narrower, prover)
        if other.survey.counterexample:
            continue
        if _verdict(other, prover.briefer(most_tries)).verdict == "proved":
            return line
    return None
