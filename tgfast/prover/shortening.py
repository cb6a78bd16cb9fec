"""The proof that costs its reader least: with other auxiliaries, and with lemmas cited by name."""

import math
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from tgfast.checker import ProofError, check_proof
from tgfast.garbage import uncollected
from tgfast.kernels.numeric import cheapest_sums, joins
from tgfast.language.problem import MAX_POINTS, Action, Problem
from tgfast.proof.backward_trace import targets_of
from tgfast.proof.rule_sets import FULL, METRIC_RULES, SYNTHETIC
from tgfast.proof.shorten.derivations import first_outline
from tgfast.proof.shorten.pool import Pool
from tgfast.proof.shorten.reading_cost import corners_of, price_of_proof
from tgfast.proof.shorten.spares import Spares
from tgfast.proof.shorten.walks import Walks
from tgfast.proof.shorten.writing import steps_of
from tgfast.proof.steps import Step, construction_sequence
from tgfast.prover.auxiliary import candidates
from tgfast.prover.auxiliary.fresh_names import (
    apt_name,
    renamed_action,
    renamed_step,
)
from tgfast.prover.auxiliary.suggestions import Suggester
from tgfast.prover.deduction import deduce
from tgfast.prover.expansion import Expanded, expanded, holds_on
from tgfast.prover.result import Result
from tgfast.prover.starts import Start, start_for
from tgfast.settings import Rules

_MOST_STEPS = 1000  # nobody reads a longer proof, and the work grows as its square
_CAPACITY = 112  # points, with those that are only suggested
_PLAIN_PRICE = 6.0  # up to which no new auxiliaries are sought
_SEARCH_SHARE = 0.8  # of the time; the rest is for writing and checking


def price_of(result: Result) -> float:
    """What its proof costs a reader, in ordinary steps."""
    return _price(result.as_cited(), result.problem)


def _price(cited: Result | Expanded, problem: Problem | None) -> float:
    return price_of_proof(cited.steps, cited.auxiliaries, corners_of(problem), cited.points)


def warm_up(result: Result) -> None:
    """Compiles or loads the kernels that shortening this may need."""
    cheapest_sums.warm_up()
    joins.warm_up()
    if any(price_of(each) > _PLAIN_PRICE or each.auxiliaries for each in (result, *result.parts)):
        candidates.warm_up()


def shorten(
    result: Result, seconds: float, rules: Rules = "auto", work: float = math.inf
) -> Result:
    """The same verdict by a proof that has passed the checker, and has no higher price.

    The search counts its work, and stops sooner the cheaper its proof is, or after about `work`
    seconds of it. So one result always gives the same proof, unless `seconds` run out first.
    """
    if not result.parts:
        return _shortened(result, seconds, rules, work)
    end, count = time.monotonic() + seconds, 1 + len(result.parts)
    first, *parts = (
        _shortened(each, (end - time.monotonic()) / (count - done), rules, work)
        for done, each in enumerate((result, *result.parts))
    )
    pairs = list(zip(parts, result.parts, strict=True))
    return replace(
        first,
        parts=tuple(parts),
        rejected=first.rejected + sum(new.rejected - old.rejected for new, old in pairs),
        seconds=first.seconds + sum(new.seconds - old.seconds for new, old in pairs),
    )


@uncollected()  # the search keeps most of what it makes
def _shortened(result: Result, seconds: float, rules: Rules, work: float) -> Result:
    if not result.has_proof or result.problem is None or not seconds > 0:
        return result
    if result.computation or len(result.steps) > _MOST_STEPS:
        return result
    began = time.monotonic()
    deadline = began + _SEARCH_SHARE * seconds
    start = start_for(
        result, SYNTHETIC if rules == result.rules == SYNTHETIC.name else FULL, deadline
    )
    is_circular = any(step.rule == start.theorem for step in result.as_cited().steps)
    most = math.inf if is_circular else price_of(result)
    for cited in _proofs(start, deadline, work):
        if _price(cited, result.problem) >= most:
            break
        try:
            if proof := _checked(result, start, cited):
                result = proof
                break
        except ProofError as error:
            note = f"the checker rejected a shortened derivation, which is a bug: {error}"
            message = "; ".join(filter(None, (result.message, note)))
            result = replace(result, rejected=result.rejected + 1, message=message)
    return replace(result, seconds=result.seconds + time.monotonic() - began)


def _proofs(start: Start, deadline: float, work: float) -> Iterator[Expanded]:
    """Best first, unchecked, and with each lemma as one step."""
    (problem, figure), rules, theorem = start
    room = max(0, _CAPACITY - len(figure.points))
    reasoner, reached, _ = deduce(problem, figure, rules, deadline, room)
    if not reached:
        return
    targets, inferences = targets_of(reasoner, figure.goals)
    pool = Pool(reasoner, problem, figure.points)
    if (first := first_outline(pool, targets)) is None:
        return
    spares = Spares(pool, first.goals, partial(holds_on, rules=rules), theorem)
    walks = Walks(pool, spares, Suggester(pool, spares, problem, figure, deadline), deadline)
    for outline in walks.cheapest(first, 1e6 * work):
        if steps := steps_of(outline, pool, inferences, figure.goals):
            mentioned = (point for step in steps for point in step.points)
            actions = construction_sequence([d.action for d in outline.definitions], mentioned)
            yield Expanded(steps, actions, pool.points)


def _checked(result: Result, start: Start, cited: Expanded) -> Result | None:
    """None if its lemmas cannot be written out."""
    problem, figure = start.find
    taken = re.findall(r"\w+", problem.authored.text) if problem.authored else []
    names = _names(problem, cited.auxiliaries, taken, result.given_auxiliaries)
    cited = Expanded(
        tuple(renamed_step(step, names) for step in cited.steps),
        tuple(renamed_action(action, names) for action in cited.auxiliaries),
        {new: cited.points[old] for old, new in names.items()},
    )
    whole = expanded(cited, taken)
    if whole is None or len(whole.points) > MAX_POINTS:
        return None
    has_lemmas = any(step.citation for step in cited.steps)
    proof = replace(
        result,
        steps=whole.steps,
        cited_steps=cited.steps if has_lemmas else (),
        auxiliaries=whole.auxiliaries,
        points=whole.points,
        goals=figure.goals,
        rules=SYNTHETIC.name if _is_synthetic(whole.steps) else FULL.name,
    )
    return replace(proof, conditions=tuple(check_proof(proof.to_json())))


def _names(
    problem: Problem, new: Sequence[Action], taken: Sequence[str], given: Sequence[Action]
) -> Mapping[str, str]:
    """For the points of the new proof. An auxiliary keeps a name that the user gave it."""
    written = {name for action in given for name in action.outputs}
    names = {name: name for name in problem.points}
    for action in new:
        for name in action.outputs:
            apt = apt_name(action, list(names.values()), [*taken, *written])
            names[name] = name if name in written else apt
    return names


def _is_synthetic(steps: Sequence[Step]) -> bool:
    return not any(step.rule.startswith(METRIC_RULES) for step in steps)
