"""The search for a cheaper proof: make a hole, let the engine fill it, drop what is spare."""

import random
import time
from collections.abc import Iterator
from dataclasses import replace

from tgfast.checker import ProofError, check_proof
from tgfast.figure import Figure
from tgfast.language.problem import Problem
from tgfast.proof.rule_sets import RULE_SETS
from tgfast.proof.steps import Step, construction_sequence
from tgfast.proof.tracing import targets_of
from tgfast.prover.deduction import deduce
from tgfast.prover.result import Result
from tgfast.prover.shortening.citing import Citer
from tgfast.prover.shortening.lemmas import Pool
from tgfast.prover.shortening.outlines import Outline, Outliner
from tgfast.prover.shortening.prices import price_of_steps
from tgfast.prover.shortening.rederiving import (
    Rederiver,
    empty_database,
    entries_for,
    logged_lemmas,
)

_MOST_WORK = 400_000
_PATIENCE = 6  # rounds without a gain, for each unit of the price
_FINALISTS = 3
_SEARCH_SHARE = 0.8  # of the time; the rest is for writing and checking


def shorten(result: Result, seconds: float) -> Result:
    """The same verdict by a proof that reads more easily, with no more steps or auxiliaries.

    The search stops after a fixed amount of work, so one result always gives the same proof unless
    `seconds` run out first. A new proof has passed the checker.
    """
    if result.verdict != "proved" or result.problem is None or not seconds > 0:
        return result
    start = time.monotonic()
    problem = replace(result.problem, auxiliaries=result.auxiliaries)
    proofs = sorted(_proofs(problem, result, start, seconds), key=price_of_steps)
    for steps in proofs:
        if price_of_steps(steps) >= price_of_steps(result.steps):
            break
        if len(steps) <= len(result.steps):
            try:
                result = _checked(result, steps)
                break
            except ProofError as error:
                note = f"the checker rejected a shortened derivation, which is a bug: {error}"
                message = "; ".join(filter(None, (result.message, note)))
                result = replace(result, rejected=result.rejected + 1, message=message)
    return replace(result, seconds=result.seconds + time.monotonic() - start)


def _checked(result: Result, steps: tuple[Step, ...]) -> Result:
    mentioned = (p for step in steps for p in (*step.fact.points, *step.instance.get("on", ())))
    auxiliaries = construction_sequence(result.auxiliaries, mentioned)
    gone = {name for each in result.auxiliaries if each not in auxiliaries for name in each.outputs}
    points = {name: place for name, place in result.points.items() if name not in gone}
    proof = replace(result, steps=steps, auxiliaries=auxiliaries, points=points)
    return replace(proof, conditions=tuple(check_proof(proof.to_json())))


def _proofs(
    problem: Problem, result: Result, start: float, seconds: float
) -> Iterator[tuple[Step, ...]]:
    deadline = start + _SEARCH_SHARE * seconds
    figure = replace(Figure.of(problem, dict(result.points)), goals=result.goals)
    reasoner, reached, _ = deduce(problem, figure, RULE_SETS[result.rules], deadline)
    if not reached:
        return
    targets, inferences = targets_of(reasoner, result.goals)
    pool, order = Pool(reasoner, problem.auxiliaries), range(len(reasoner.names))
    goals = [pool.goal(target) for target in targets]
    wanted = [target.stating for target in targets if target.stating is not None]
    rows = [reasoner.numbered(chase.row) for target in targets for chase in target.chases]
    wanted += entries_for(reasoner.database, rows)
    lemmas = logged_lemmas(pool, reasoner.database, order, len(reasoner.givens), wanted)
    outliner = Outliner(empty_database(pool, result.points, order), pool.givens, goals)
    first = outliner.outline(lemmas)
    if first is None:  # constants so fine that the tables may take only some of them
        return
    chance = random.Random(0)
    rederiver = Rederiver(pool, result.points, chance, deadline)
    outlines = _improved(first, outliner, rederiver, deadline)
    citer = Citer(pool, empty_database(pool, result.points, order), chance)
    for outline in outlines:
        yield citer.steps(outline, inferences, result.goals, problem.auxiliaries)
        if time.monotonic() > start + seconds:
            return


def _improved(
    first: Outline, outliner: Outliner, rederiver: Rederiver, deadline: float
) -> list[Outline]:
    """The cheapest outlines found, best first."""
    best = outliner.polished(first)
    seen, idle = {frozenset(best.uses): best}, 0
    rounds = 0
    while (
        outliner.work + rederiver.work < _MOST_WORK
        and idle < _PATIENCE * best.price
        and time.monotonic() < deadline
    ):
        idle += 1
        rounds += 1
        lemmas = rederiver.varied(best)
        other = outliner.outline(lemmas) if lemmas is not None else None
        if other is None or (key := frozenset(other.uses)) in seen:
            continue
        seen[key] = other
        if other.price > best.price * 1.3 + 2:
            continue
        other = outliner.polished(other, best.lemmas)
        seen[frozenset(other.uses)] = other
        if other.price < best.price - 1e-9:
            idle = 0
        if other.price <= best.price + 0.1:
            best = other
    STATS[:] = [rounds, first.price, best.price, outliner.work, rederiver.work]
    return sorted(seen.values(), key=lambda outline: outline.price)[:_FINALISTS]


STATS = []
