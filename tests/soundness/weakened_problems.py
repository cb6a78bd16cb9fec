"""Problems with one hypothesis dropped or loosened, on the figure where the goal still holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count
from random import Random

import numpy as np

from soundness.diagrams import Diagram
from soundness.equations import NAMES, Measure, equations_of, in_parts, size_of
from soundness.fact_trials import Trial
from soundness.findings import Findings
from soundness.sketches import renamed, stated
from soundness.systems import System
from tgfast.api import prove
from tgfast.figure import survey
from tgfast.language import write_problem
from tgfast.language.facts import Fact, Predicate, Relation
from tgfast.language.problem import Action, Problem
from tgfast.search.searcher import Searcher, SearchSettings
from tgfast.store.encoding import to_problem

GIVEN_UP = "weakened problems that stayed unproved"
TRIES = "tries with auxiliary points"
PROVED = "WEAKENED PROBLEMS PROVED"
REJECTED = "WEAKENED PROBLEMS WITH A REJECTED PROOF"

_PARTS = {
    "midp": ("coll ABC", "cong AB AC"),
    "circle": ("cong AB AC", "cong AB AD"),
}
_ATTEMPTS = 6
_MERGED_SHARE = 0.3


def searched_problems(seed: int, stream: int) -> Iterator[Problem]:
    """One problem from each path of the problem search that yields any."""
    settings = SearchSettings(symmetry=("mirror", "none", "rotation")[stream % 3], open_tries=0)
    searcher, random = Searcher(settings, seed, stream), Random(f"{seed} {stream}")
    for walk in count():
        if configurations := searcher.walk().configurations:
            chosen = random.choice(configurations)
            yield to_problem(chosen, random.choice(chosen.goals), f"search {stream} {walk}")


def attack(problem: Problem, random: Random, seconds: float, findings: Findings) -> None:
    if (weaker := weakened(problem, random, findings)) is None:
        return
    result = prove(
        weaker,
        time_limit=seconds,
        method="deduction",
        seed=random.getrandbits(30),
        rules=random.choice(("auto", "auto", "synthetic")),
        search=random.choice(("auto", "figure")),
    )
    findings.counts[TRIES] += result.tries
    if result.has_proof:
        findings.fault(PROVED, "its goal does not follow", write_problem(weaker, "tg"))
    elif result.rejected:
        findings.fault(REJECTED, result.message, write_problem(weaker, "tg"))
    elif result.verdict == "unproved":
        findings.counts[GIVEN_UP] += 1
    else:
        findings.skipped[f"weakened problems that the prover called {result.verdict}"] += 1


def weakened(problem: Problem, random: Random, findings: Findings) -> Problem | None:
    """Pinned to a figure of the original. Its goal is false however near that figure."""
    figures = survey(problem.without_auxiliaries(), random.getrandbits(30)).figures
    if not figures or not figures[0].goals:
        findings.skipped["problems without a figure"] += 1
        return None
    figure = random.choice(figures)
    if any(map(_is_product, (*figure.hypotheses, *figure.goals))):
        findings.skipped["problems with a sum of products"] += 1
        return None
    new_points = (point for action in problem.auxiliaries for point in action.outputs)
    names = dict(zip((*problem.points, *new_points), NAMES, strict=False))
    places = [complex(*figure.points[name]) for name in problem.points]
    hypotheses = [part for fact in figure.hypotheses for part in _parts(renamed(fact, names))]
    goal = renamed(random.choice(figure.goals), names)
    whole = Diagram("weakened", np.array(places) / size_of(places), hypotheses, ())
    for _ in range(_ATTEMPTS if hypotheses else 0):
        diagram = replace(whole, hypotheses=_loosened(hypotheses, places, random))
        if (trial := Trial.of(diagram, random)) and _fails(goal, trial):
            # Half keep the auxiliaries of the true problem, and so nearly have its proof.
            kept = problem.auxiliaries if random.random() < 0.5 else ()
            auxiliaries = tuple(_renamed_action(action, names) for action in kept)
            return replace(diagram.problem(problem.name, [goal]), auxiliaries=auxiliaries)
        findings.skipped["weakenings whose goal was not shown false"] += 1
    return None


def _fails(goal: Fact, trial: Trial) -> bool:
    claim = System.of_facts([goal], trial.diagram.figure.tolist())
    if not trial.fresh.refutes(claim):
        return False
    precise = trial.precise()
    return precise is not None and precise.refutes(claim)


def _is_product(fact: Fact) -> bool:
    return isinstance(fact, Relation) and fact.of == "product"


def _parts(fact: Fact) -> list[Fact]:
    if isinstance(fact, Predicate) and fact.name in _PARTS:
        names = dict(zip(NAMES, fact.points, strict=False))
        return [renamed(stated(text), names) for text in _PARTS[fact.name]]
    return [fact]


def _loosened(facts: Sequence[Fact], places: list[complex], random: Random) -> list[Fact]:
    """Without one of them, or with only the difference of two."""
    first, *others = random.sample(facts, len(facts))
    if random.random() < _MERGED_SHARE:
        for other in others:
            if merged := _difference(first, other, places):
                return [fact for fact in facts if fact not in (first, other)] + [merged]
    return [fact for fact in facts if fact != first]


def _difference(one: Fact, other: Fact, places: list[complex]) -> Relation | None:
    parts = (part for fact in (one, other) for part in in_parts(fact, places))
    equations = [equation for part in parts for equation in equations_of(part)]
    measures = {term[1] for equation in equations for term in equation.terms}
    if len(equations) != 2 or measures not in ({Measure.DIRECTION}, {Measure.LOG}):
        return None
    counts: dict[tuple[str, ...], Fraction] = {}
    for sign, equation in zip((1, -1), equations, strict=True):
        for number, _, a, b, _ in equation.terms:
            ends = tuple(NAMES[end] for end in sorted((a, b)))
            counts[ends] = counts.get(ends, Fraction(0)) + sign * number
    terms = tuple((number, ends) for ends, number in counts.items() if number)
    first, second = (Fraction(equation.constant) for equation in equations)
    if measures == {Measure.LOG}:
        return Relation("log", terms, first / second) if terms else None
    return Relation("direction", terms, (first - second) % 1) if terms else None


def _renamed_action(action: Action, names: dict[str, str]) -> Action:
    calls = (replace(call, inputs=tuple(names[p] for p in call.inputs)) for call in action.calls)
    return Action(tuple(names[point] for point in action.outputs), tuple(calls))
