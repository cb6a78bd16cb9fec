"""What a proof costs its reader. The unit is one ordinary step."""

import math
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import NamedTuple, Protocol

from tgfast.language.facts import Fact, Points
from tgfast.language.problem import Action, Problem
from tgfast.proof.shorten.sizes import Sizes, sizes_in
from tgfast.proof.steps import CHASES, GIVENS, Step

HALVING = 1.5  # of an angle, for which the figure must be consulted
BOOKKEEPING = 0.1  # one more point on a line or a circle that is known already
LINK = 0.25
SHOWN_PREMISE = 0.25  # of a lemma, if it needs a chain
_ONE_LINK = 0.09  # a fact that is only cited, and needs no chain
_FURTHER_LINK = 0.29
_CROWDING = 0.025  # two short chases read better than one long one
# For each further angle or ratio that a chase carries along: in each link, and in regrouping.
_CARRYING, _REGROUPING = 0.1, 0.08
# What these count for among the links.
_EQUAL_LENGTHS, _SAME_CIRCLE, _RATIO, _RELATION = 0.4, 0.4, 1.15, 1.3
_CLUTTER = 0.2  # for each pair of auxiliaries
_SIMILARLY = 0.55  # of its price, for a step or a point that is made just as an earlier one
SCHOOL_FACT, _NAMED_LEMMA = 0.33, 0.95
_CASE = 0.9  # for an order or an orientation that a step reads from the figure

# By how the rule's name begins. The light ones are said in passing, as the reason for a link.
_RULES = {
    "divide angle": HALVING,
    "restated": 0.15,
    "segment sum": 0.35,
    "midpoint": 0.2,
    "base angles": 0.3,
    "equal radii": 0.15,
    "central angle": 0.4,
    "centre on radius": 2.4,
    "third": 0.25,
    "same direction": 0.6,
    "inscribed angles": 0.9,
    "isosceles": 0.9,
    "similar by SSA": 4.0,
    "similar by SSS": 1.25 + _CASE,
    "similar by SAS": 1.25 + _CASE / 2,  # a common angle or a right one needs no case
    "similar": 1.25,
    "law of sines": 0.0,
    "power of a point converse": 1.0,
    "power by tangent converse": 1.0,
    "power by centre": 0.8,
    "power": 0.5,
    "line of centres": 1.0,
    "Pythagoras converse": 1.3,
    "Pythagoras": 1.0,
    "equal products": 2.0,
    "equal sines converse": 8.0,
    "equal sines": 3.2,
    "known sine": 2.5,
    "double angle": 3.5,
    "sine": 12.0,
    "same point": 4.5,
    "triangle equality": 2.0,
    "common tangent": 4.5,
    **dict.fromkeys(("Pappus", "Desargues", "Pascal", "Monge"), 1.5),
    "Stewart": 3.0,
    "cross-ratio": 3.0,
    "Menelaus": 1.3,
    "inversion": 20.0,
}

_AUXILIARY = 0.8
# What each call of an auxiliary's definition adds to that.
_CALLS = {
    **dict.fromkeys(("MidPoint", "CircumscribedCircle"), 0.7),
    **dict.fromkeys(("ExtendEqual", "Foot", "OrthoCenter", "InCenter"), 0.8),
    **dict.fromkeys(("IntersectLineLine", "ExCenter", "Reflect"), 1.0),
    **dict.fromkeys(("Parallelogram", "IsoscelesTrapezoidPoint"), 1.1),
    "SpiralPoint": 1.5,
    **dict.fromkeys(("OnLine", "OnTangent"), 0.5),
    **dict.fromkeys(("OnCircle", "OnCircumcircle", "OnPerpBisector"), 0.6),
    **dict.fromkeys(("OnParallel", "OnPerpendicular"), 0.9),
}
# The base triangle's centres, midpoints and feet are so much cheaper: a reader expects them.
_CLASSICAL = ("MidPoint", "Foot", "CircumscribedCircle", "OrthoCenter", "InCenter", "ExCenter")
_EXPECTED = 0.6
_OTHER_CALL = 1.0
_EITHER = 0.7  # of two meetings, neither of which is known
_TWO_CIRCLES = 0.5
_CIRCLES = ("OnCircle", "OnCircumcircle")


class Cited(Protocol):
    @property
    def kind(self) -> str:
        """The name of its predicate, if it has one."""

    @property
    def points(self) -> int:
        """A bit for each."""

    def sizes(self, is_angles: bool) -> Sizes: ...


class _Fact(NamedTuple):
    kind: str
    points: int
    fact: Fact
    places: Points | None

    def sizes(self, is_angles: bool) -> Sizes:
        return sizes_in(self.fact, self.places, is_angles) if self.places else Sizes()


def price_of_rule(name: str) -> float:
    return next((price for start, price in _RULES.items() if name.startswith(start)), 1.0)


def price_of_lemma(is_school: bool, has_case: bool, conclusion: Fact) -> float:
    """Similar triangles are never said in passing."""
    is_light = is_school and getattr(conclusion, "name", "") != "simtri"
    return (SCHOOL_FACT if is_light else _NAMED_LEMMA) + _CASE * has_case


def links_in(cited: Iterable[Cited], is_angles: bool) -> float:
    """About how many equalities a reader must follow in a chase that cites these."""
    links, circles = 0.0, [0]
    for each in cited:
        if not each.kind:
            links += _RELATION
        elif not is_angles:
            links += _EQUAL_LENGTHS if each.kind in ("cong", "circle", "midp") else _RATIO
        elif each.kind == "cyclic":
            is_met = any((each.points & circle).bit_count() >= 3 for circle in circles)
            links += _SAME_CIRCLE if is_met else 1
            circles.append(each.points)
        elif each.kind not in ("coll", "midp"):
            links += 1
    return links


def price_of_chase(cited: Sequence[Cited], is_angles: bool, further_links: float = 0) -> float:
    links = links_in(cited, is_angles) + further_links
    if links <= 1:
        return _ONE_LINK * links
    further = max(0, _count_of_sizes(cited, is_angles) - 1)
    price = _ONE_LINK * links + (links - 1) * (_FURTHER_LINK + _CROWDING * links)
    return price + further * (_CARRYING * links + _REGROUPING * further)


def _count_of_sizes(cited: Iterable[Cited], is_angles: bool) -> int:
    """About the fewest angles or ratios of which each fact speaks of one."""
    shared: list[Sizes] = []
    for sizes in filter(None, [each.sizes(is_angles) for each in cited]):
        for at, others in enumerate(shared):
            if common := sizes & others:
                shared[at] = common
                break
        else:
            shared.append(sizes)
    return len(shared)


def is_bookkeeping(rule: str, fact: Cited, cites: Collection[Cited]) -> bool:
    """Whether it only regroups the points of known lines, or of two names for one circle."""
    if rule not in ("", "same direction", "inscribed angles"):
        return False
    if fact.kind == "coll":
        return all(each.kind in ("coll", "midp") for each in cites)
    if fact.kind == "cyclic" and all(each.kind == "cyclic" for each in cites):
        return all((each.points & fact.points).bit_count() >= 3 for each in cites)
    return False


def corners_of(problem: Problem | None) -> Collection[str]:
    """Of the triangle that it starts with, if it does."""
    first = problem.actions[0].outputs if problem and problem.actions else ()
    return first if len(first) == 3 else ()


def price_of_auxiliary(action: Action, corners: Collection[str] = ()) -> float:
    calls = action.calls
    price = _AUXILIARY + sum(_CALLS.get(call.construction, _OTHER_CALL) for call in calls)
    if len(calls) == 2 and any(call.construction in _CIRCLES for call in calls):
        one, other = (set(c.inputs[c.construction == "OnCircle" :]) for c in calls)
        price += _EITHER * one.isdisjoint(other)
        price += _TWO_CIRCLES * all(call.construction in _CIRCLES for call in calls)
    is_classical = all(call.construction in _CLASSICAL for call in calls)
    return price - _EXPECTED * (is_classical and all(each in corners for each in action.inputs))


def form_of(action: Action) -> Hashable:
    return tuple(call.construction for call in action.calls)


def total_price(parts: Iterable[tuple[Hashable, float]], auxiliary_count: int) -> float:
    """Of steps and auxiliaries, each with its form. A repeated argument is left to "similarly"."""
    seen, total = set(), _CLUTTER * math.comb(auxiliary_count, 2)
    for form, price in parts:
        total += _SIMILARLY * price if form in seen else price
        seen.add(form)
    return total


def price_of_proof(
    steps: Sequence[Step],
    auxiliaries: Sequence[Action] = (),
    corners: Collection[str] = (),
    places: Points | None = None,
) -> float:
    """Without the places of the points, every chase is taken to follow one angle or ratio."""
    numbers = {point: at for at, point in enumerate({p for s in steps for p in s.fact.points})}
    cited = [
        _Fact(getattr(fact, "name", ""), sum({1 << numbers[p] for p in fact.points}), fact, places)
        for fact in (step.fact for step in steps)
    ]
    parts = [(form_of(action), price_of_auxiliary(action, corners)) for action in auxiliaries]
    prices = [_price_of_step(at, steps, cited) for at in range(len(steps))]
    # A step's form is its rule and its grounds. Its chases are alike only if it is.
    forms: list[int] = []
    users: dict[int, int] = {}
    for at, step in enumerate(steps):
        grounds = [forms[each] for each in step.premises]
        name = step.citation.name if step.citation else step.rule
        is_given = step.rule in GIVENS
        forms.append(0 if is_given else hash((name, round(prices[at], 2), sum(grounds))))
        users |= {each: at for each in step.premises if steps[each].rule in CHASES.values()}
    for chase, user in users.items():
        prices[chase], prices[user] = 0, prices[user] + prices[chase]
    return total_price([*parts, *zip(forms, prices, strict=True)], len(auxiliaries))


def _price_of_step(at: int, steps: Sequence[Step], cited: Sequence[_Fact]) -> float:
    step, own = steps[at], cited[at]
    if step.rule in CHASES.values() or step.rule == "definition":
        is_angles = step.rule == CHASES["direction"] or own.kind in ("coll", "cyclic")
        links = [cited[each] for each in step.premises if steps[each].rule != "law of sines"]
        return price_of_chase(links, is_angles)
    if step.citation:
        return price_of_lemma(step.citation.is_school, bool(step.citation.case), step.fact)
    if step.rule == "line of centres" and len(set(step.points)) == 4:
        return SCHOOL_FACT  # a perpendicular bisector
    if step.rule in GIVENS:
        return 0
    sources = [
        cited[source]
        for each in step.premises
        for source in (steps[each].premises if steps[each].rule in CHASES.values() else [each])
    ]
    return BOOKKEEPING if is_bookkeeping(step.rule, own, sources) else price_of_rule(step.rule)
