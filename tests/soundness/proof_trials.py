"""Gives some derived facts to the tracer and the checker, and their proofs to a redrawn figure.

Far from the engine's figure a fact is claimed only under its proof's conditions. So there each step
is tried by itself: if what it cites is true and the checker grants it, it must be true as well.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from soundness.diagrams import Diagram
from soundness.equations import is_roomy
from soundness.fact_trials import Trial
from soundness.findings import Findings
from soundness.fresh_figures import deciding_figures, pushes
from soundness.openings import solutions
from soundness.systems import System
from tgfast.checker import ProofError, check_proof
from tgfast.checker.errors import InexactFigureError
from tgfast.checker.fields import read_step
from tgfast.checker.figure import Figure
from tgfast.checker.rules import check_derivation
from tgfast.kernels.engine.rules import GIVEN, RULES
from tgfast.language import InputError
from tgfast.language.facts import Fact
from tgfast.language.validation import checked
from tgfast.proof import known_facts
from tgfast.proof.backward_trace import trace
from tgfast.proof.reasoner import Reasoner
from tgfast.proof.steps import GIVENS
from tgfast.prover.result import Result

ACCEPTED = "facts traced, and accepted by the checker"
REJECTED = "REJECTED PROOFS"
REDRAWN = "independent redraws"
GRANTED = "steps granted on a redraw, and true there"
REFUSED = "steps refused on a redraw, by a side condition"
UNSOUND = "UNSOUND STEPS"

_GOALS = 4
_STARTS, _ROUNDS, _FAR = 4, 25, 0.3
_TRUE, _FALSE = 1e-11, 1e-6  # errors; a step beyond the second is tested in 70 digits


def certify(trial: Trial, reasoner: Reasoner, findings: Findings) -> None:
    goals = _sample(trial, reasoner)
    if not goals:
        findings.skipped["diagrams for the checker in which nothing was derived"] += 1
        return
    diagram = trial.diagram
    record = Result(
        name="sample",
        verdict="proved",
        problem=diagram.problem("sample", goals),
        points=diagram.points,
        goals=tuple(goals),
        steps=trace(reasoner, goals),
    ).to_json()
    try:
        check_proof(record)
        findings.counts[ACCEPTED] += len(goals)
    except ProofError as error:
        if isinstance(error, InexactFigureError) and trial.is_touching:
            findings.skipped["figures at a double root that the checker found inexact"] += 1
        else:
            findings.fault(REJECTED, f"under `{reasoner.rules.name}`, {error}", record["problem"])

    figure = diagram.figure[:, None]
    starts = figure + _FAR * pushes(trial.generator, len(figure), _STARTS)
    redraws = solutions(list(diagram.hypotheses), starts, _ROUNDS)[:2]
    if not redraws:
        findings.skipped["redraws that collapsed or did not meet the hypotheses"] += 1
    for places in redraws:
        findings.counts[REDRAWN] += 1
        try_steps(record["steps"], replace(diagram, figure=np.array(places)), findings)


def try_steps(entries: Sequence[dict[str, Any]], diagram: Diagram, findings: Findings) -> None:
    points, places = diagram.points, diagram.figure.tolist()
    figure = Figure(points, list(points))
    steps = [read_step(entry, points) for entry in entries]
    errors = [
        np.abs(System.of_facts([step.fact], places).errors(diagram.figure[:, None])).max(initial=0)
        for step in steps
    ]
    for step, error in zip(steps, errors, strict=True):
        if step.rule in GIVENS:
            continue
        if not all(errors[cited] < _TRUE for cited in step.cites):
            findings.skipped["steps on a redraw in which a cited fact fails"] += 1
            continue
        try:
            check_derivation(figure, step, [steps[cited].fact for cited in step.cites])
        except ProofError:
            findings.counts[REFUSED] += 1
            continue
        cited = replace(diagram, hypotheses=[steps[cited].fact for cited in step.cites])
        if error < _FALSE or _holds_precisely(step.fact, cited):
            findings.counts[GRANTED] += 1
        else:
            findings.fault(UNSOUND, f"`{step.rule}` gives the goal", cited.text([step.fact]))


def _holds_precisely(fact: Fact, diagram: Diagram) -> bool:
    """At a double root, a conclusion errs by the square root of its premises' error."""
    places = diagram.figure.tolist()
    premises, claim = (System.of_facts(each, places) for each in (diagram.hypotheses, [fact]))
    random = np.random.default_rng(0)
    precise = deciding_figures(premises, diagram.figure, random, lambda each: each.refutes(claim))
    return precise is not None and not precise.refutes(claim)


def _sample(trial: Trial, reasoner: Reasoner) -> list[Fact]:
    """Conclusions of different rules, so that rare ones are not drowned, and one listed fact."""
    database, random = reasoner.database, trial.random
    entries = [database.entry(entry) for entry in range(database.entry_count)]
    random.shuffle(entries)
    by_rule = {entry[0]: entry for entry in entries if entry[0] >= 0}
    facts = [
        RULES[rule].conclusion_on([reasoner.names[point] for point in points], p, q)
        for rule, points, p, q in sorted(by_rule.values(), reverse=True)
        if RULES[rule].name != GIVEN
    ]
    listed = known_facts.facts(reasoner)
    facts[_GOALS - 1 :] = random.sample(listed, min(len(listed), 1))
    return [fact for fact in dict.fromkeys(facts) if _can_be_asked(fact, trial.diagram)]


def _can_be_asked(fact: Fact, diagram: Diagram) -> bool:
    try:
        return checked(fact, diagram.points) == fact and is_roomy(fact, diagram.figure.tolist(), 0)
    except InputError:
        return False
