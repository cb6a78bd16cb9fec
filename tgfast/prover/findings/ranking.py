"""Orders the coincidences of a figure by surprise, and drops those that say nothing new.

A coincidence surprises as far as it is hard to derive. It says nothing new if it is a step or two
from the construction, or from one that is told already.
"""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from tgfast.figure import holds, place
from tgfast.language import InputError
from tgfast.language.facts import Fact, renamed
from tgfast.language.problem import Action
from tgfast.proof.steps import GIVENS
from tgfast.prover.diagram import Diagram
from tgfast.prover.findings.coincidences import Coincidence
from tgfast.tolerances import EQUAL

_PLAIN = 4  # steps; whatever takes no more is not told
_UNDERIVED = 60  # steps, which is what a fact counts for if deduction does not reach it
_MOST_HELPED = 60  # coincidences for which points are added
_MOST_TRACED = 500


@dataclass(frozen=True)
class Ranked:
    coincidence: Coincidence
    steps: frozenset[Fact] | None  # of its derivation, if there is one

    @property
    def surprise(self) -> float:
        steps = _UNDERIVED if self.steps is None else min(len(self.steps), _UNDERIVED)
        return self.coincidence.weight * math.log(1 + steps / _PLAIN)


def most_surprising(
    diagram: Diagram, found: Iterable[Coincidence], most: int, deadline: float
) -> list[Ranked]:
    """The diagram is used up: it comes to know what is told."""
    ordered = sorted(found, key=lambda each: -each.weight)
    helped = [each for each in ordered if each.helpers][:_MOST_HELPED]
    plain = [each for each in ordered if not each.helpers][:_MOST_TRACED]
    waiting = [*_traced(diagram, [*plain, *helped], deadline)]
    waiting.sort(key=lambda each: (-each.surprise, len(each.coincidence.points)))
    told: list[Ranked] = []
    derivations: list[frozenset[Fact]] = []
    for each in waiting:
        if len(told) == most or time.monotonic() > deadline:
            break
        steps = each.steps
        if steps is None:  # it may follow from the ones that were granted
            steps = next(
                _traced(diagram, [each.coincidence], deadline), replace(each, steps=frozenset())
            ).steps
        if steps is None:
            if fact := _stated(diagram, each.coincidence):
                diagram.grant([fact])
                told.append(each)
        elif _novelty(steps, derivations) > _PLAIN * (1 if each.steps else 2):
            told.append(each)
            derivations.append(steps)
    return told


def _novelty(steps: frozenset[Fact], told: Sequence[frozenset[Fact]]) -> int:
    """The fewest steps that set a derivation apart from one of these, or from those it contains."""
    contained = (each for each in told if len(each - steps) <= _PLAIN)
    return min(
        [
            len(steps.difference(*contained)) if not any(steps < e for e in told) else len(steps),
            *(len(steps ^ each) // 2 + 1 for each in told),
        ]
    )


def _traced(diagram: Diagram, found: Iterable[Coincidence], deadline: float) -> Iterator[Ranked]:
    for each in found:
        if time.monotonic() > deadline:
            return
        before, steps = len(diagram.actions), None
        fact = _stated(diagram, each)
        if fact and diagram.knows(fact):
            trace = diagram.trace(fact).steps
            steps = frozenset(step.fact for step in trace if step.rule not in GIVENS)
        while len(diagram.actions) > before:
            diagram.undo()
        if fact and (steps is None or len(steps) > _PLAIN):
            yield Ranked(each, steps)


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
            known = next((p for p in points if math.dist(new, points[p]) < EQUAL * size), None)
            if not known:
                diagram.apply(action)
        except InputError:
            return None
        names[str(index)] = known or name
    fact = renamed(coincidence.fact, lambda each: names.get(each, each))
    return fact if holds(fact, diagram.points) else None
