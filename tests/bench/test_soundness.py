"""The soundness campaign: that a small one is clean, and that it catches what is planted."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import Mock

import numpy as np
import pytest
from checker.harness import fact, figure_of, is_true, polar, relation, step
from checker.instances import TRUE

from benchmarks.suite import Suite
from soundness import (
    campaign,
    fact_trials,
    fresh_figures,
    openings,
    proof_trials,
    soundness,
    weakened_problems,
    worded_problems,
)
from soundness.diagrams import Diagram
from soundness.equations import NAMES
from soundness.findings import Findings
from soundness.sketches import renamed
from soundness.systems import System
from tgfast import parse_problems
from tgfast.checker.figure import Figure
from tgfast.kernels.engine.rules import rule_number
from tgfast.proof.reasoner import Reasoner
from tgfast.prover import attempts

OWN = Path(__file__).parents[2] / "data" / "problems"
RIGHT = [0, 0.8, 0.6j, 0.4 + 0.3j]  # with the midpoint of its hypotenuse
MEDIAN = "A, B, C = RightTriangle()\nM = MidPoint(B, C)\nprove cong(MA, MB)"


def diagram(places, hypotheses, accidents=(), miss=0.0):
    facts = ([*map(fact, texts)] for texts in (hypotheses, accidents))
    return Diagram("planted", np.array(places, complex), *facts, miss)


def judged(planted):
    return campaign.findings_of(lambda found: fact_trials.Trial.of(planted, Random(0)).judge(found))


def after_each_closure(monkeypatch, plant):
    close = Reasoner.close

    def unsound_close(reasoner, *arguments):
        close(reasoner, *arguments)
        if "C" in reasoner.names:  # the points may come one by one
            plant(reasoner)
        return close(reasoner, *arguments)

    monkeypatch.setattr(Reasoner, "close", unsound_close)


def test_a_small_campaign_is_clean(monkeypatch):
    monkeypatch.setattr(campaign, "cpu_count", lambda: 2)
    suite = Suite(Path(), OWN, most_problems=150, longest_time=0.05)
    counts, kinds, _, rules, _ = soundness(suite)
    assert suite.faults == []
    numbers = {row.split("|")[1].strip(): row.split("|")[2].strip() for row in counts.splitlines()}
    assert numbers[fact_trials.DIAGRAMS] == "150"
    for name in (
        fact_trials.CONCLUSIONS,
        fact_trials.TIES,
        fact_trials.ROWS,
        proof_trials.ACCEPTED,
        worded_problems.WORDED,
    ):
        assert numbers[name] != "0"
    assert "premises of a rule" in kinds
    assert "similar by AA" in rules


def test_a_seed_fixes_the_diagrams():
    one, again, other = (
        campaign.findings_of(partial(campaign.judge_diagrams, seed, 10)) for seed in "aab"
    )
    assert one.firings == again.firings != other.firings


@pytest.mark.parametrize("case", [c for c in TRUE if "Ptolemy" not in c.rule and "'" not in c.rule])
def test_facts_are_measured_as_the_checker_measures_them(case):
    names = dict(zip(case.points, NAMES, strict=False))
    true = np.array(list(case.points.values()), complex)
    moved = true + 0.01 * np.random.default_rng(0).standard_normal(2 * len(true)).view(complex)
    for claim in map(fact, (*case.cited, case.fact)):
        system = System.of_facts([renamed(claim, names)], true.tolist())
        for places in (true, moved):
            holds = np.abs(system.errors(places[:, None])).max() < 1e-9
            assert holds == is_true(figure_of(dict(zip(case.points, places, strict=True))), claim)


@pytest.mark.parametrize("miss", [0, 1e-11])
def test_an_engine_that_reads_an_equality_from_the_figure_is_caught(monkeypatch, miss):
    accidental = diagram(RIGHT, ["midp DBC"], ["perp AB AC"], miss)
    assert judged(accidental).faults == []
    after_each_closure(monkeypatch, lambda reasoner: reasoner.assume([fact("perp AB AC")]))
    (fault,) = judged(accidental).faults
    heading, text = fault.split("\n", 1)
    assert heading.startswith(fact_trials.FALSE)
    (problem,) = parse_problems(text)
    assert problem.assumptions == (fact("midp DBC"),)
    assert problem.goals


@pytest.mark.parametrize(
    ("table", "row"),
    [
        (0, [(1, (0, 1)), (-1, (2, 3))]),
        (1, [(3, (0, 1)), (-2, (1, 2)), (-1, (0, 3))]),
        (1, [(1, (1, 0, 2))]),  # the sine of a right angle changes only to the second order
        (2, [(1, (0, 1)), (1, (0, 2)), (-1, (1, 2)), (-1, (0, 3))]),
        (3, [(1, (0, 1)), (2, (0, 2)), (-1, (0, 3))]),
    ],
)
def test_a_false_row_is_caught_though_nothing_is_concluded_from_it(monkeypatch, table, row):
    close = Reasoner.close

    def unsound_close(reasoner):
        close(reasoner)
        if reasoner.rules.name == "full" and len(reasoner.names) == len(RIGHT):
            reasoner.database.seed_rows([(table, row)])

    monkeypatch.setattr(Reasoner, "close", unsound_close)
    (fault,) = judged(diagram(RIGHT, ["midp DBC"])).faults
    assert "rows of this diagram" in fault


def test_a_wrong_constant_is_caught(monkeypatch):
    """The rows say only that the sine is constant, which is true."""
    at_sixty = diagram([0, 1, polar(60, 0.7)], ["aconst AB AC 1/3"])
    assert judged(at_sixty).faults == []
    sine_of_thirty = rule_number("known sine")
    after_each_closure(monkeypatch, lambda each: each.database.seed(sine_of_thirty, (1, 0, 2)))
    assert judged(at_sixty).counts[fact_trials.FALSE] == 1


def test_a_fact_that_rests_on_a_near_inequality_is_not_called_false():
    """The midpoint D is just beyond E, so a push may change the order on the line."""
    places = [0.3 + 0.7j, 0, 1, 0.5, 0.5 - 1e-4]
    findings = Findings()
    for seed in range(4):
        fact_trials.Trial.of(diagram(places, ["midp DBC", "coll EBC"]), Random(seed)).judge(
            findings
        )
    assert findings.counts[fact_trials.RETESTED]
    assert findings.faults == []


def test_facts_are_told_apart_where_the_hypotheses_make_curves_touch():
    """D is A, at a double root. E is nearly on line AC, which magnifies any error in D."""
    places = [0, 0.7, 0.7j, 0, 0.0008 - 0.024j]
    touching = diagram(places, ["perp AB AC", "coll DAB", "cong CD CA"], ["cong AB AC"])
    trial = fact_trials.Trial.of(touching, Random(0))
    precise = trial.precise()
    for claim, failures in ((relation("log", 1, ACE=1, DCE=-1), 0), (fact("cong AB AC"), 1)):
        errors = System.of_facts([claim], places).errors(precise.figures)
        assert len(precise.failing(errors)) == failures


def stacked_tangencies():
    """E is A, where line AC touches a circle. F is opposite A, where two circles touch."""
    hypotheses = ["perp AB AC", "perp DB CA", "cong CD CB", "coll EAC", "cong BE BA"]
    places = [0, 0.45, 0.18j, -0.45, 0, -0.45 + 0.18j]
    return diagram(places, [*hypotheses, "cong EF CD", "cyclic ACDF"])


@pytest.mark.parametrize("quick_solver_gives_up", [True, False])
def test_true_facts_pass_where_one_tangency_rests_on_another(monkeypatch, quick_solver_gives_up):
    """If it does not give up, it leaves F out by the fourth root of its error."""
    stacked = stacked_tangencies()
    inexact = stacked.figure[:, None].repeat(2, axis=1)
    inexact[-1, 1] += 2e-7j
    quick = None if quick_solver_gives_up else fresh_figures.Fresh(inexact, 3e-8)
    monkeypatch.setattr(fresh_figures, "precise_figures", lambda *_: quick)
    findings = judged(stacked)
    assert findings.counts[fact_trials.RETESTED]
    assert findings.faults == []


def test_a_false_fact_is_caught_where_one_tangency_rests_on_another(monkeypatch):
    after_each_closure(monkeypatch, lambda reasoner: reasoner.assume([fact("rconst AB AC 5/2")]))
    (fault,) = judged(stacked_tangencies()).faults
    assert fault.startswith(fact_trials.FALSE)


def test_an_unsound_theorem_of_the_checker_is_caught(monkeypatch):
    """Without its side condition, SSA takes the wrong one of two triangles."""
    ambiguous = diagram([0.3j, -0.6, 0.4, -0.4], ["coll BCD", "cong AC AD"])
    steps = [step("coll BCD", "given"), step("cong AC AD", "given")]
    steps.append(step("simtri ABC ABD", "similar by SSA", 0, 1, on="ABCABD"))
    sound = campaign.findings_of(partial(proof_trials.try_steps, steps, ambiguous))
    assert (sound.faults, sound.counts[proof_trials.REFUSED]) == ([], 1)
    monkeypatch.setattr(Figure, "acuteness", lambda *_: 1)
    (fault,) = campaign.findings_of(partial(proof_trials.try_steps, steps, ambiguous)).faults
    assert fault.startswith(f"{proof_trials.UNSOUND}: `similar by SSA`")


def test_a_proof_that_the_checker_rejects_is_a_fault(monkeypatch):
    trace = proof_trials.trace

    def careless_trace(*arguments):
        return tuple(replace(each, premises=()) for each in trace(*arguments))

    monkeypatch.setattr(proof_trials, "trace", careless_trace)
    trial, findings = (
        fact_trials.Trial.of(diagram(RIGHT, ["midp DBC", "perp AB AC"]), Random(0)),
        Findings(),
    )
    proof_trials.certify(trial, trial.judge(findings), findings)
    assert findings.counts[proof_trials.REJECTED] == 1


def attacked():
    (problem,) = parse_problems(MEDIAN)
    return campaign.findings_of(partial(weakened_problems.attack, problem, Random(0), 0.05))


def test_a_weakened_problem_stays_unproved():
    findings = attacked()
    assert (findings.faults, findings.counts[weakened_problems.GIVEN_UP]) == ([], 1)


@pytest.mark.parametrize("heading", [weakened_problems.REJECTED, weakened_problems.PROVED])
def test_a_prover_that_believes_its_figure_is_caught(monkeypatch, heading):
    monkeypatch.setattr(Reasoner, "aim", lambda reasoner, goals: reasoner.assume(goals))
    monkeypatch.setattr(Reasoner, "close", lambda *_: True)
    if heading == weakened_problems.PROVED:
        monkeypatch.setattr(attempts, "checked_figure", lambda _: Mock(conditions=[], signs=[]))
    (fault,) = attacked().faults
    assert fault.startswith(heading)


def test_a_fault_in_a_worker_reaches_the_suite(monkeypatch):
    planted = partial(Findings.fault, heading=fact_trials.FALSE, detail="planted", problem="")
    monkeypatch.setattr(campaign, "parts_of", lambda *_: [planted, planted])
    suite = Suite(Path(), OWN, most_problems=1)
    soundness(suite)
    assert len(suite.faults) == 2


def test_a_circle_is_not_solved_by_merging_the_points_that_fix_it():
    random, found = Random(0), 0
    for rule in 40 * openings.DERIVING_RULES["Pascal"]:
        with np.errstate(all="ignore"):
            sketches = openings.openings(rule, random)
        for sketch, _ in sketches:
            figure = figure_of(dict(zip(NAMES, sketch.places, strict=False)))
            assert all(is_true(figure, claim) for claim in sketch.facts)
            found += 1
    assert found


def test_a_true_step_at_a_double_root_is_not_called_unsound():
    """B lies on AC to the square root of the error in the sum."""
    total = relation("length", AB=1, BC=1, AC=-1)
    entries = [step(total, "given"), step("coll ABC", "triangle equality", 0, on="ABC")]
    nearly_flat = diagram([0, 0.5 + 1e-6j, 1], [])
    found = campaign.findings_of(partial(proof_trials.try_steps, entries, nearly_flat))
    assert (found.faults, found.counts[proof_trials.GRANTED]) == ([], 1)


def test_worded_problems_draw_the_constructions_of_lowering():
    random = Random(0)
    problems = [worded_problems.grown(random)[1] for _ in range(60)]
    calls = (call for problem in problems for action in problem.actions for call in action.calls)
    assert {call.construction for call in calls} >= {*worded_problems.CONSTRUCTIONS}


@pytest.mark.parametrize(
    ("verdict", "heading"),
    [("proved", worded_problems.PROVED), ("refuted", worded_problems.DENIED)],
)
def test_a_wrong_verdict_on_a_worded_problem_is_caught(monkeypatch, verdict, heading):
    monkeypatch.setattr(
        worded_problems, "prove", lambda *_, **__: Mock(verdict=verdict, rejected=0)
    )
    monkeypatch.setattr(weakened_problems, "attack", lambda *_: None)
    findings = campaign.findings_of(partial(campaign.attack_words, "0", 10, 0.05))
    assert findings.faults
    assert all(fault.startswith(heading) for fault in findings.faults)
