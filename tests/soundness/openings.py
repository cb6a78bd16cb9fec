"""Figures in which a chosen rule has its premises, so that the rarest rules are tried too.

They are found by solving equations from random places. Some meet the premises alone, and so may
lie on a wrong branch. Some have further coincidences, at which a side condition may fail.
"""

from random import Random

import numpy as np

from soundness.equations import NAMES, NUMBERS, is_roomy, size_of
from soundness.fresh_figures import ROUGH, pushes, solved
from soundness.sketches import ROOM, Sketch, is_spaced, renamed, stated
from soundness.systems import Array, System
from tgfast.kernels.engine.rule import Rule
from tgfast.kernels.engine.rules import GIVEN, RULES
from tgfast.language.facts import Fact, Predicate

DERIVING_RULES = {
    name: [rule for rule in RULES if rule.name == name]
    for name in dict.fromkeys(rule.name for rule in RULES if rule.name != GIVEN)
}

_STARTS, _ROUNDS, _KEPT = 10, 25, 4
_COINCIDENCES = ("perp AB AC", "cong AB AC", "coll ABC", "para AB CD", "cyclic ABCD", "same AB")
_CONCLUDED_SHARE, _COINCIDENCE_SHARE = 0.75, 0.4


def random_rule(random: Random) -> Rule:
    """A large one more often, since its figures collapse more often, and chance makes none."""
    families = list(DERIVING_RULES.values())
    (family,) = random.choices(families, [len(family[0].slots) ** 1.5 for family in families])
    return random.choice(family)


def openings(rule: Rule, random: Random) -> list[tuple[Sketch, list[Fact]]]:
    """Each sketch has the premises as its facts, and comes with the further coincidences."""
    p, q = (random.choice((1, 1, 2, 3, -1)) for _ in range(2))
    facts = [*rule.premises_on(rule.slots, p, q), rule.conclusion_on(rule.slots, p, q)]
    slots = list(dict.fromkeys(point for fact in facts for point in fact.points))
    names = dict(zip(random.sample(slots, len(slots)), NAMES, strict=False))
    *premises, conclusion = (renamed(fact, names) for fact in facts)
    extras: list[Fact] = []
    if random.random() < _COINCIDENCE_SHARE:
        extras.append(coincidence(len(slots), random))
    wanted = premises + extras + [conclusion] * (random.random() < _CONCLUDED_SHARE)

    starts = pushes(np.random.default_rng(random.getrandbits(64)), len(slots), _STARTS) / 3
    for fact in wanted:
        if isinstance(fact, Predicate) and fact.name == "same":
            starts[NUMBERS[fact.points[0]]] = starts[NUMBERS[fact.points[1]]]
    return [
        (Sketch("premises of a rule", places, premises), extras)
        for places in solutions(wanted, starts, _ROUNDS)[:_KEPT]
    ]


def coincidence(point_count: int, random: Random) -> Fact:
    facts = [fact for text in _COINCIDENCES if len({*(fact := stated(text)).points}) <= point_count]
    order = random.sample(NAMES[:point_count], point_count)
    return renamed(random.choice(facts), dict(zip(NAMES, order, strict=False)))


def solutions(facts: list[Fact], starts: Array, rounds: int) -> list[list[complex]]:
    """Those that have not collapsed, at unit size."""
    system = System.of_facts(facts, starts[:, 0].tolist())
    figures, are_solved = solved(system, starts, ROUGH._replace(rounds=rounds))
    found = []
    for figure in figures.T[are_solved]:
        if (size := size_of(figure.tolist())) > 0.2:
            places = ((figure - figure.mean()) / size).tolist()
            if is_spaced(places) and _meets(places, facts):
                found.append(places)
    return found


def _meets(places: list[complex], facts: list[Fact]) -> bool:
    """Measured afresh: a curve's equations say nothing once the points that fixed it have met."""
    if not all(is_roomy(fact, places, ROOM) for fact in facts):
        return False
    errors = System.of_facts(facts, places).errors(np.array(places)[:, None])
    return bool(np.all(np.abs(errors) < ROUGH.tolerance))
