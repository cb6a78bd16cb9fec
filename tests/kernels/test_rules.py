"""Every rule of the engine: that it derives what it should, checkably, and nothing else."""

from dataclasses import replace

import pytest
from checker.harness import coordinates, fact, figure_of, is_true
from rule_cases import DERIVED, NOT_DERIVED

from tgfast.checker import check_proof
from tgfast.checker.rules import THEOREMS
from tgfast.kernels.engine.rules import GIVEN, LAW_OF_SINES, RULES
from tgfast.kernels.handlers.ratio_transfer import RESTATED
from tgfast.language import fact_to_json, write_problem
from tgfast.language.facts import Relation
from tgfast.language.problem import Action, Call, Problem
from tgfast.proof.backward_trace import trace
from tgfast.proof.reasoner import Reasoner, size_of
from tgfast.proof.rule_sets import FULL, SYNTHETIC

# These reach sums of products, after the closure.
ON_SUMS = {"rescale", "collinear products"}
IDENTITIES = {"Ptolemy", "Stewart's theorem"}
NAMES = {rule.name for rule in (*RULES, LAW_OF_SINES)} | ON_SUMS | IDENTITIES
FULL_ONLY = ("Pythagoras", "Stewart", "by centre", "products", "sine", "double", "Menelaus", "Ceva")
FULL_ONLY += ("inversion",)


def rules_for(case):
    if case.rule in IDENTITIES:
        return SYNTHETIC
    is_metric = "perpendicular" in case.curves or any(word in case.rule for word in FULL_ONLY)
    return FULL if is_metric else SYNTHETIC


def points_of(case):
    """Only those that the case mentions, so that no other rule gets there first."""
    used = {point for text in (*case.cited, case.fact) for point in fact(text).points}
    return coordinates({name: z for name, z in case.points.items() if name in used})


def has_sines(stated):
    return isinstance(stated, Relation) and any(len(points) == 3 for _, points in stated.terms)


def closed(case, rules):
    points, givens = points_of(case), [fact(text) for text in case.cited]
    reasoner = Reasoner(rules, size_of(points), len(points))
    reasoner.add_points(points)
    if any(map(has_sines, givens)):
        reasoner.close()  # which makes the variables for sines
    reasoner.assume(givens)
    reasoner.close()
    return reasoner


def check(case, steps):
    points, goal = points_of(case), fact(case.fact)
    actions = tuple(Action((name,), (Call("Free"),)) for name in points)
    problem = Problem("case", actions, (goal,), assumptions=tuple(map(fact, case.cited)))
    record = {
        "format": 1,
        "problem": write_problem(problem, "tg"),
        "points": {name: list(point) for name, point in points.items()},
        "auxiliaries": [],
        "goals": [fact_to_json(goal)],
        "steps": [step.to_json() for step in steps],
    }
    check_proof(record)


def logged_rules(reasoner):
    numbers = (reasoner.database.entry(i)[0] for i in range(reasoner.database.entry_count))
    return {RULES[number].name for number in numbers if number >= 0}


def test_every_rule_has_both_kinds_of_case():
    assert {case.rule for case in DERIVED} == NAMES
    assert {case.rule for case in NOT_DERIVED} == NAMES


def test_the_checker_knows_every_rule():
    assert NAMES - {GIVEN, RESTATED} - ON_SUMS == set(THEOREMS)


@pytest.mark.parametrize("case", DERIVED, ids=str)
def test_a_rule_gives_a_proof_that_the_checker_accepts(case):
    reasoner = closed(case, rules_for(case))
    steps = trace(reasoner, [fact(case.fact)])
    check(case, steps)
    # A restatement is written as a chase, so only the log shows it.
    assert case.rule in {step.rule for step in steps} | (logged_rules(reasoner) & {RESTATED})


@pytest.mark.parametrize("case", NOT_DERIVED, ids=str)
def test_a_degenerate_case_gives_nothing(case):
    assert not closed(case, FULL).knows(fact(case.fact))


@pytest.mark.parametrize("case", DERIVED, ids=str)
def test_the_figure_does_not_stand_in_for_a_premise(case):
    assert is_true(figure_of(case.points), case.fact)
    for dropped in case.cited:
        weakened = replace(case, cited=[text for text in case.cited if text != dropped])
        reasoner = closed(weakened, FULL)
        if reasoner.knows(fact(case.fact)):
            check(weakened, trace(reasoner, [fact(case.fact)]))


@pytest.mark.parametrize("case", [c for c in DERIVED if rules_for(c) is SYNTHETIC], ids=str)
@pytest.mark.parametrize("order", [1, -1])
def test_points_may_come_one_by_one_and_be_undone(case, order):
    points, waiting = points_of(case), [fact(text) for text in case.cited]
    reasoner = Reasoner(SYNTHETIC, size_of(points), len(points))
    for name in list(points)[::order]:
        ready = [given for given in waiting if set(given.points) <= {name, *reasoner.names}]
        waiting = [given for given in waiting if given not in ready]
        before = reasoner.database.contents()
        for undo in (True, False):
            reasoner.push()
            reasoner.add_points({name: points[name]})
            reasoner.assume(ready)
            reasoner.close()
            if undo:
                reasoner.pop()
                assert reasoner.database.contents() == before
    check(case, trace(reasoner, [fact(case.fact)]))
