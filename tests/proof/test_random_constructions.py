"""Properties of the database on seeded random constructions."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from tgfast import InputError, Problem, Result
from tgfast.checker import check_proof
from tgfast.figure import holds, nearby, place
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.problem import Action, Call
from tgfast.proof import known_facts
from tgfast.proof.backward_trace import trace
from tgfast.proof.reasoner import Reasoner, size_of
from tgfast.proof.rule_sets import FULL, SYNTHETIC

# Special triangles too: their facts are hypotheses, and so still hold nearby.
BASES = ["Triangle", "Triangle", "IsoscelesTriangle", "RightTriangle", "EquilateralTriangle"]
KINDS = """MidPoint ExtendEqual Foot InCenter CircumscribedCircle IntersectLineLine OrthoCenter
    IntersectLineCircleOn Para Perpendicular Reflect OnLine OnCircle OnCircumcircle ExCenter
    IsogonalConjugate Parallelogram OnBisector""".split()  # noqa: SIM905

each_case = pytest.mark.parametrize(
    ("seed", "rules"), [(seed, (SYNTHETIC, FULL)[seed % 2]) for seed in range(24)]
)


def random_problem(seed, size=11):
    random = Random(seed)
    actions = [Action(("P0", "P1", "P2"), (Call(random.choice(BASES)),))]
    points = place(actions[0], {}, seed)
    while len(points) < size:
        entry = CONSTRUCTIONS[random.choice(KINDS)]
        inputs = tuple(random.choices(list(points), k=len(entry.inputs.split())))
        action = Action((f"P{len(points)}",), (Call(entry.name, inputs),))
        with suppress(InputError):
            new = place(action, points, random.getrandbits(30))
            if len(set(inputs)) == len(inputs) and size_of(points | new) < 8:
                actions.append(action)
                points |= new
    return Problem("random", tuple(actions)), points


def grown(problem, points, rules):
    reasoner = Reasoner(rules.with_listing(), size_of(points), len(points))
    for action in problem.actions:
        reasoner.apply(action, points)
        reasoner.close()
    return reasoner


def derived_facts(reasoner, random):
    facts = known_facts.facts(reasoner)
    return random.sample(facts, min(len(facts), 40))


@each_case
def test_derived_facts_hold_in_fresh_figures(seed, rules):
    problem, points = random_problem(seed)
    facts = known_facts.facts(grown(problem, points, rules))
    assert len(facts) > 10
    for attempt in range(2):
        moved = nearby(problem, points, attempt, spread=1e-2)
        assert moved != points
        assert [str(fact) for fact in facts if not holds(fact, moved)] == []


@each_case
def test_the_checker_accepts_the_trace_of_any_derived_fact(seed, rules):
    problem, points = random_problem(seed)
    reasoner = grown(problem, points, rules)
    goals = tuple(derived_facts(reasoner, Random(seed)))
    result = Result(
        name="random",
        verdict="proved",
        problem=replace(problem, goals=goals),
        points=points,
        goals=goals,
        steps=trace(reasoner, goals),
    )
    assert check_proof(result.to_json())


@each_case
def test_pop_restores_the_state_exactly(seed, rules):
    problem, points = random_problem(seed)
    reasoner = Reasoner(rules.with_listing(), size_of(points), len(points))
    before = []
    for action in problem.actions:
        before.append(reasoner.database.contents())
        reasoner.push()
        reasoner.apply(action, points)
        reasoner.close()
        assert reasoner.database.contents() != before[-1]
    final = reasoner.database.contents()
    for contents in reversed(before):
        reasoner.pop()
        assert reasoner.database.contents() == contents
    for action in problem.actions:
        reasoner.push()
        reasoner.apply(action, points)
        reasoner.close()
    assert reasoner.database.contents() == final


@each_case
def test_closing_once_knows_what_closing_after_each_action_knows(seed, rules):
    problem, points = random_problem(seed)
    at_once = Reasoner(rules.with_listing(), size_of(points), len(points))
    at_once.add_points(points)
    at_once.assume(problem.hypotheses)
    at_once.close()
    stepwise = grown(problem, points, rules)
    assert all(map(at_once.knows, known_facts.facts(stepwise)))
    assert all(map(stepwise.knows, known_facts.facts(at_once)))
