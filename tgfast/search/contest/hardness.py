"""A quick estimate of how hard a true statement is. The prover decides, under all its rules."""

import math
from itertools import islice
from typing import NamedTuple

from tgfast.proof.rule_sets import FULL, SYNTHETIC, RuleSet
from tgfast.proof.shorten.reading_cost import price_of_proof
from tgfast.prover.auxiliary.reduction import proof_of
from tgfast.prover.auxiliary.search import Find, search_figures

_ROUTINE = 12  # a price below which there is nothing to find
_TRIES = {SYNTHETIC: 8, FULL: 40}
# A first proof is shortened to about its price's root times one of these: if synthetic deduction
# gives it, if a few auxiliaries help that, and if they do not.
_DEDUCED, _HELPED, _STUBBORN = 1.2, 2.1, 2.5
_LEAST_STUBBORN, _DEAREST = 20.0, 150


class Hardness(NamedTuple):
    effort: float
    needs_auxiliaries: bool
    is_open: bool


def hardness_of(find: Find) -> Hardness | None:
    """None if it is routine."""
    if not find.figure.goals:
        return None
    if (price := _price(find, SYNTHETIC)) < math.inf:
        return Hardness(_effort(price, _DEDUCED), False, False) if price >= _ROUTINE else None
    if (full := _price(find, FULL)) < _ROUTINE:
        return None
    needs_auxiliaries = full == math.inf
    if (helped := _search(find, SYNTHETIC)) < math.inf:
        return Hardness(_effort(min(full, helped), _HELPED), needs_auxiliaries, False)
    price = _search(find, FULL) if needs_auxiliaries else full
    effort = max(_LEAST_STUBBORN, _effort(price, _STUBBORN))
    return Hardness(effort, needs_auxiliaries, price == math.inf)


def _effort(price: float, factor: float) -> float:
    return round(factor * math.sqrt(min(price, _DEAREST)), 1)


def _price(find: Find, rules: RuleSet) -> float:
    steps = proof_of(find, rules, math.inf)
    return math.inf if steps is None else price_of_proof(steps)


def _search(find: Find, rules: RuleSet) -> float:
    """The price of the first proof that a few tries at auxiliaries give."""
    attempts = search_figures(find.problem, [find.figure], rules, "", math.inf)
    found = next(filter(None, islice(attempts, _TRIES[rules])), None)
    return _price(found, rules) if found else math.inf
