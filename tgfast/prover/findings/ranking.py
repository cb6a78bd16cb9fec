"""Orders the coincidences of a figure by surprise, and drops those that say nothing new.

A coincidence surprises as far as it is hard to derive. It says nothing new if it is a step or two
from the construction, or from one that is told already.
"""

import math
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, count, product
from typing import TypeAlias

from tgfast.figure import holds, place
from tgfast.language import InputError
from tgfast.language.facts import Fact, Predicate, renamed
from tgfast.language.problem import Action, Call, Problem
from tgfast.proof.shorten.reading_cost import price_of_rule
from tgfast.proof.steps import CHASES, GIVENS, Step
from tgfast.prover.diagram import Diagram
from tgfast.prover.findings.coincidences import Coincidence
from tgfast.prover.findings.spans import Spans
from tgfast.tolerances import EQUAL

_NEAR = 2  # ideas; what is no further from a fact that is told is not told again
_UNDERIVED = 30  # ideas, which is what a fact counts for if deduction does not reach it
_REPETITION = 0.85  # of its surprise is left for each one of its kind that is told already
# With the construction that has the same facts about the centre, whichever corner comes first.
_CENTRES = dict.fromkeys(("InCenter", "ExCenter", "InCircle", "ExCircle"), "InCenter")
_CENTRES["OrthoCenter"] = "OrthoCenter"
_BOOKKEEPING = (*GIVENS, "same direction", "divide angle")
_MOST_HELPED = 60  # coincidences for which points are added
_MOST_TRACED = 500
_NAMED = 5  # ideas in a theorem that bears someone's name

Ideas: TypeAlias = frozenset[tuple[Fact, int]]


@dataclass(frozen=True)
class Ranked:
    coincidence: Coincidence
    ideas: Ideas | None  # the steps of its derivation that a reader would notice

    @property
    def surprise(self) -> float:
        count = _UNDERIVED if self.ideas is None else min(len(self.ideas), _UNDERIVED)
        return self.coincidence.weight * math.log(1 + count / _NEAR)


def most_surprising(
    problem: Problem,
    spans: Spans,
    found: Iterable[Coincidence],
    most: int,
    deadline: float,
    with_slight: bool = False,
) -> list[Ranked]:
    """A slight fact takes at most one idea, but is more than a rewording of the construction."""
    diagram = Diagram()
    plain = [fact for fact in _taken_for_granted(problem) if holds(fact, spans.points)]
    assumptions = (*problem.assumptions, *plain)
    diagram.fill(replace(problem, assumptions=assumptions, auxiliaries=spans.actions), spans.points)
    ordered = sorted(found, key=lambda each: (-each.weight, len(each.fact.points)))
    helped = [each for each in ordered if each.helpers][:_MOST_HELPED]
    bare = [each for each in ordered if not each.helpers][:_MOST_TRACED]
    waiting = [*_traced(diagram, [*bare, *helped], deadline, with_slight)]
    told: list[Ranked] = []
    derivations: list[Ideas] = []
    kinds: Counter[str] = Counter()
    while waiting and len(told) < most and time.monotonic() < deadline:
        best = max(waiting, key=lambda e: e.surprise * _REPETITION ** kinds[e.coincidence.kind])
        waiting.remove(best)
        # One that was not derived may follow from those that have been granted since.
        again = [best] if best.ideas else [*_traced(diagram, [best.coincidence], deadline, False)]
        match again:
            case [Ranked(_, None)] if fact := _stated(diagram, best.coincidence):
                diagram.grant([fact])
            case [Ranked(_, frozenset() as ideas)] if _is_new(ideas, derivations):
                derivations.append(ideas)
            case _:
                continue
        told.append(best)
        kinds[best.coincidence.kind] += 1
    return told


def _taken_for_granted(problem: Problem) -> Iterator[Predicate]:
    """What anyone knows of reflections and a triangle's centres, and the engine has to derive."""
    for action in problem.actions:
        name, corners = action.calls[0].construction, action.inputs
        if name == "Reflect":
            yield from Action(action.outputs, (Call(name, corners[:1] + corners[:0:-1]),)).facts
        if name in _CENTRES:
            for order in (corners[1:] + corners[:1], corners[2:] + corners[:2]):
                yield from Action(action.outputs[-1:], (Call(_CENTRES[name], order),)).facts
            *feet, centre = action.outputs
            drops = (a for a in problem.actions if a.calls[0].construction == "Foot")
            feet += (a.outputs[0] for a in drops if a.inputs[1] == centre)
            for apex, (a, b) in product((centre, *corners), combinations(feet, 2)):
                yield Predicate("cong", (apex, a, apex, b))


def _is_new(ideas: Ideas, told: Sequence[Ideas]) -> bool:
    """Whether enough sets it apart from the derivations that it contains, and from any one."""
    contained = (each for each in told if len(each - ideas) <= _NEAR and not ideas < each)
    least = min([len(ideas.difference(*contained)), *(len(ideas ^ each) for each in told)])
    return least > _NEAR or least == len(ideas)


def _traced(
    diagram: Diagram, found: Iterable[Coincidence], deadline: float, with_slight: bool
) -> Iterator[Ranked]:
    """Less those that are plain."""
    for each in found:
        if time.monotonic() > deadline:
            return
        before, ideas = len(diagram.actions), None
        fact = _stated(diagram, each)
        if fact and diagram.knows(fact):
            steps = diagram.trace(fact).steps
            ideas = frozenset((s.fact, at) for s in steps for at in range(_count_ideas(s, steps)))
            if with_slight and not ideas:
                ideas = frozenset([(s.fact, 0) for s in steps if _is_theorem(s)][-1:])
        while len(diagram.actions) > before:
            diagram.undo()
        if fact and (ideas is None or len(ideas) > (not with_slight)):
            yield Ranked(each, ideas)


def _is_theorem(step: Step) -> bool:
    return step.rule not in (*_BOOKKEEPING, *CHASES.values(), "definition")


def _count_ideas(step: Step, steps: Sequence[Step]) -> int:
    """One for a theorem that is not said in passing, or for a chase of some length."""
    cited = [_fixed_by(steps[index].fact) for index in step.premises]
    if step.rule in CHASES.values():
        return len(cited) - cited.count(2) + cited.count(3) > 3
    if step.rule == "definition":  # a circle by its angles is the theorem on inscribed ones
        return _fixed_by(step.fact) == 3 and 3 not in cited
    if step.rule[0].isupper() and price_of_rule(step.rule) >= 1:
        return _NAMED
    return step.rule not in _BOOKKEEPING and price_of_rule(step.rule) > 0.5


def _fixed_by(fact: Fact) -> int:
    """2 for a line, 3 for a circle."""
    return fact.kind.fixed_by if isinstance(fact, Predicate) else 0


def _stated(diagram: Diagram, coincidence: Coincidence) -> Fact | None:
    """Its fact, once the diagram has the points for it. None if it fails after all."""
    names: dict[str, str] = {}
    for index, call in enumerate(coincidence.helpers):
        points = diagram.points
        name = next(name for at in count() if (name := f"X{at}") not in points)
        call = replace(call, inputs=tuple(names.get(each, each) for each in call.inputs))
        action = Action((name,), (call,))
        try:
            new = place(action, points)[name]
            size = max(math.dist(new, each) for each in points.values())
            there = (
                Action((p,), (call,)) for p in points if math.dist(new, points[p]) < EQUAL * size
            )
            # An older point in that place will do only if it is known to be this one.
            known = next((a.outputs[0] for a in there if all(map(diagram.knows, a.facts))), None)
            if not known:
                diagram.apply(action)
        except InputError:
            return None
        names[str(index)] = known or name
    fact = renamed(coincidence.fact, lambda each: names.get(each, each))
    return fact if holds(fact, diagram.points) else None
