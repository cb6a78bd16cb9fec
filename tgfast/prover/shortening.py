"""The search for a cheaper proof: make a hole, let the engine fill it, drop what is spare."""

import random
import time
from collections.abc import Iterator
from dataclasses import replace

from tgfast.checker import ProofError, check_proof
from tgfast.figure import Figure
from tgfast.language.problem import Problem
from tgfast.proof.backward_trace import targets_of
from tgfast.proof.rule_sets import FULL, SYNTHETIC
from tgfast.proof.shorten.citations import Citer
from tgfast.proof.shorten.derivations import Rederiver, logged_lemmas
from tgfast.proof.shorten.lemmas import Pool
from tgfast.proof.shorten.outlines import Outline, Outliner
from tgfast.proof.shorten.reading_cost import price_of_steps
from tgfast.proof.steps import Step
from tgfast.prover.deduction import deduce
from tgfast.prover.result import Result

_MOST_WORK = 900_000  # about a second
_MOST_STEPS = 1000  # nobody reads a longer proof, and the work grows as its square
_WALKS = 2
_PATIENCE = 4  # rounds without a gain, for each unit of the price
_SLACK = 0.4  # how far above its best price a walk may stray
_WORTH_POLISHING = 1.1
_FINALISTS = 4
_SEARCH_SHARE = 0.8  # of the time; the rest is for writing and checking


def shorten(result: Result, seconds: float) -> Result:
    """The same verdict by a proof that reads more easily, with no more steps or auxiliaries.

    The search stops after a fixed amount of work, so one result always gives the same proof unless
    `seconds` run out first. A new proof has passed the checker.
    """
    if not result.parts:
        return _shortened(result, seconds)
    start = time.monotonic()
    result, parts = _shortened(result, seconds / (1 + len(result.parts))), []
    for index, part in enumerate(result.parts):
        left = seconds - (time.monotonic() - start)
        parts.append(_shortened(part, left / (len(result.parts) - index)))
    pairs = list(zip(parts, result.parts, strict=True))
    return replace(
        result,
        parts=tuple(parts),
        rejected=result.rejected + sum(new.rejected - old.rejected for new, old in pairs),
        seconds=result.seconds + sum(new.seconds - old.seconds for new, old in pairs),
    )


def _shortened(result: Result, seconds: float) -> Result:
    if not result.has_proof or result.problem is None or not seconds > 0:
        return result
    if result.computation or len(result.steps) > _MOST_STEPS:
        return result
    start = time.monotonic()
    problem = replace(result.problem, auxiliaries=result.auxiliaries)
    proofs = sorted(_proofs(problem, result, start, seconds), key=price_of_steps)
    for steps in proofs:
        if price_of_steps(steps) >= price_of_steps(result.steps):
            break
        try:
            result = _checked(result, steps)
            break
        except ProofError as error:
            note = f"the checker rejected a shortened derivation, which is a bug: {error}"
            message = "; ".join(filter(None, (result.message, note)))
            result = replace(result, rejected=result.rejected + 1, message=message)
    return replace(result, seconds=result.seconds + time.monotonic() - start)


def _checked(result: Result, steps: tuple[Step, ...]) -> Result:
    proof = result.with_steps(steps)
    return replace(proof, conditions=tuple(check_proof(proof.to_json())))


def _proofs(
    problem: Problem, result: Result, start: float, seconds: float
) -> Iterator[tuple[Step, ...]]:
    """Unchecked, and none with more steps than the result has."""
    deadline = start + _SEARCH_SHARE * seconds
    figure = replace(Figure.of(problem, dict(result.points)), goals=result.goals)
    rules = SYNTHETIC if result.rules == SYNTHETIC.name else FULL
    reasoner, reached, _ = deduce(problem, figure, rules, deadline)
    if not reached:
        return
    targets, inferences = targets_of(reasoner, result.goals)
    pool, order = Pool(reasoner, problem, result.points), range(len(reasoner.names))
    goals = [pool.goal(target) for target in targets]
    wanted = [target.stating for target in targets if target.stating is not None]
    rows = [reasoner.numbered(chase.row) for target in targets for chase in target.chases]
    lemmas = logged_lemmas(pool, reasoner.database, order, len(reasoner.givens), rows, wanted)
    outliner = Outliner(pool.empty_database(order), pool.givens, goals, pool.bisectors())
    first = outliner.outline(lemmas)
    if first is None:  # constants so fine that the tables may take only some of them
        return
    chance = random.Random(0)
    rederiver = Rederiver(pool, chance, deadline)
    outlines = _improved(first, outliner, rederiver, deadline)
    citer = Citer(pool, pool.empty_database(order), chance, start + seconds)
    fits = False
    for outline in (*outlines, first):
        if fits and outline is first:
            return
        steps = citer.steps(outline, inferences, result.goals, frugal=False)
        if len(steps) > len(result.steps):
            steps = citer.steps(outline, inferences, result.goals, frugal=True)
        if len(steps) <= len(result.steps):
            fits = True
            yield steps
        if time.monotonic() > start + seconds:
            return


def _improved(
    first: Outline, outliner: Outliner, rederiver: Rederiver, deadline: float
) -> list[Outline]:
    """The cheapest outlines found, best first. A walk that stalls starts again from the first."""
    start = outliner.polished(first, deadline)
    seen = {frozenset(start.uses): start}
    for _ in range(_WALKS):
        current, least, idle = start, start.price, 0
        while (
            outliner.work + rederiver.work < _MOST_WORK
            and idle < _PATIENCE * least
            and time.monotonic() < deadline
        ):
            idle += 1
            lemmas = rederiver.varied(current)
            other = None if lemmas is None else outliner.outline(lemmas)
            if other is None or other.price > current.price * _WORTH_POLISHING + 1.5:
                continue
            key = frozenset(other.uses)
            if key not in seen:
                seen[key] = outliner.polished(other, deadline)
            other = min(seen[key], other, key=lambda outline: outline.price)
            if other.price < least - 1e-9:
                least, idle, seen[key] = other.price, 0, other
            if other.price <= least + _SLACK:
                current = other
    distinct = {frozenset(outline.uses): outline for outline in seen.values()}
    return sorted(distinct.values(), key=lambda outline: outline.price)[:_FINALISTS]
