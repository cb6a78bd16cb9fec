"""What a proof costs its reader. The unit is one ordinary step."""

from collections.abc import Sequence

from tgfast.language.facts import Predicate
from tgfast.proof.steps import CHASES, GIVENS, Step

AUXILIARY = 2.0
HALVING = 1.8  # of an angle, for which the figure must be consulted
BOOKKEEPING = 0.1  # one more point on a line or a circle that is known already
LINK = 0.25
_CROWDING = 0.015  # two short chases read better than one long one

# By how the rule's name begins. The light ones are said in passing, as the reason for a link.
_RULES = {
    "restated": 0.15,
    "segment sum": 0.15,
    "midpoint": 0.3,
    "base angles": 0.3,
    "equal radii": 0.3,
    "central angle": 0.4,
    "law of sines": 0.3,
    "power of a point converse": 1.0,
    "power by tangent converse": 1.0,
    "Pythagoras converse": 1.0,
    "equal sines converse": 1.5,
    "power": 0.6,
    "line of centres": 0.7,
    "Pythagoras": 0.6,
    "equal sines": 0.9,
    "similar by SSA": 2.0,
    "same point": 1.5,
    "Stewart": 1.5,
    "sine": 2.0,
    "inversion": 3.0,
}


def price_of_rule(name: str) -> float:
    return next((price for start, price in _RULES.items() if name.startswith(start)), 1.0)


def price_of_chase(links: int) -> float:
    return LINK * links + _CROWDING * links * links


def price_of_steps(steps: Sequence[Step]) -> float:
    total = 0.0
    for step in steps:
        cited = (steps[index].fact for index in step.premises)
        links = sum(not (isinstance(f, Predicate) and f.kind.fixed_by == 2) for f in cited)
        if step.rule in CHASES.values() or step.rule == "definition":
            total += price_of_chase(links) if links else BOOKKEEPING
        elif step.rule == "divide angle":
            total += HALVING
        elif step.rule not in GIVENS:
            total += price_of_rule(step.rule)
    return total
