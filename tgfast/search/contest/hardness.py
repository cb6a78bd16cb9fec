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


class Hardness(NamedTuple):
    effort: float
    needs_auxiliaries: bool
    is_open: bool
    raw: tuple[float, ...] = ()


def hardness_of(find: Find) -> Hardness | None:
    """None if it is routine."""
    if not find.figure.goals:
        return None
    synthetic = _price(find, SYNTHETIC)
    full = _price(find, FULL) if synthetic == math.inf else synthetic
    if full < _ROUTINE:
        return None
    tries, helped = (0, synthetic) if synthetic < math.inf else _search(find, SYNTHETIC)
    price = min(full, helped)
    more = 0
    if price == math.inf:
        more, price = _search(find, FULL)
    effort = 2.0 * min(price, 150) ** 0.5 + 0.5 * tries
    raw = (synthetic, full, tries, helped, more, price)
    return Hardness(round(effort, 1), full == math.inf, price == math.inf, raw)


def _price(find: Find, rules: RuleSet) -> float:
    steps = proof_of(find, rules, math.inf)
    return math.inf if steps is None else price_of_proof(steps)


def _search(find: Find, rules: RuleSet) -> tuple[int, float]:
    """How many tries at auxiliaries it took, and the price of the proof."""
    attempts = search_figures(find.problem, [find.figure], rules, "", math.inf)
    for count, found in enumerate(islice(attempts, _TRIES[rules]), 1):
        if found:
            return count, _price(found, rules)
    return _TRIES[rules], math.inf
