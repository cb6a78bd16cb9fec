"""The paper's beam search for auxiliary points, guided by a policy and a value model.

Each step samples next actions over the whole beam, ranks them before any deduction, and has the
best closed. No step waits for a closure, so the workers close while the models go on. After the
last step the search starts afresh, with the next figure and other samples.
"""

import math
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from tgfast.figure import Figure
from tgfast.kernels.search.placement import are_clear, draw_action
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.facts import Fact
from tgfast.language.problem import MAX_POINTS, Action, Problem
from tgfast.proof.reasoner import size_of
from tgfast.proof.rule_sets import RuleSet
from tgfast.prover.auxiliary.fresh_names import fresh_names
from tgfast.prover.auxiliary.search import Find
from tgfast.prover.beam.closures import Attempt, Closer, close_all
from tgfast.prover.beam.proposer import Branch, OutOfTimeError, Proposal, Proposer, Reading
from tgfast.prover.deduction import deduce
from tgfast.prover.effort import Effort

SAMPLES, WIDTH = 256, 64
SHORT_STEPS, MOST_STEPS = 5, 14  # the long-auxiliary policy takes the steps between
_VALUE_WEIGHT = 1.0  # of one remaining step, against the mean log-probability of an action
_FREE_SHARES = (0.15, 0.85)
_PLACE_DIGITS = 7
_MOST_REMEMBERED = 1_000_000
_MOST_IDLE_ROUNDS = 3  # for each figure


def search_beam(
    problem: Problem,
    figures: Sequence[Figure],
    rules: RuleSet,
    proposer: Proposer,
    *,
    seed: int,
    workers: int,
    effort: Effort,
) -> Generator[Find, None, None]:
    """Yields what it finds, unreduced and unchecked. Close the iterator to end the workers.

    Each closure is a try. With one worker, only the deadline depends on the clock.
    """
    closer = Closer(problem, figures, rules, effort.deadline)
    steps = _steps(closer, proposer, Random(seed))
    with closing(close_all(closer, steps, workers, effort)) as outcomes:
        for find in outcomes:
            effort.count(1)
            if find is not None:
                yield find
            if effort.is_spent:
                return


def _steps(closer: Closer, proposer: Proposer, random: Random) -> Iterator[list[Attempt]]:
    """What to close, step after step and round after round."""
    figures, deadline = closer.figures, closer.deadline
    tried: set[int] = set()
    idle_rounds = 0
    for number, figure in cycle(enumerate(figures)):
        if time.monotonic() > deadline or idle_rounds == _MOST_IDLE_ROUNDS * len(figures):
            return
        idle_rounds += 1
        if len(tried) > _MOST_REMEMBERED:
            tried.clear()
        goal = random.choice(_open_goals(closer, figure))
        try:
            reading = proposer.read(closer.problem, figure, goal, random, deadline)
            for attempts in _Round(reading, number, tried, random).steps():
                idle_rounds = 0
                yield attempts
        except OutOfTimeError:
            return


def _open_goals(closer: Closer, figure: Figure) -> Sequence[Fact]:
    """The models read one goal at a time."""
    if len(figure.goals) == 1:
        return figure.goals
    knows = deduce(closer.problem, figure, closer.rules, closer.deadline).reasoner.knows
    return [goal for goal in figure.goals if not knows(goal, closer.deadline)] or figure.goals


@dataclass
class _State:
    branch: Branch
    places: dict[str, complex]  # of every point
    # Whatever their names and order: the auxiliaries' places, and how they are defined.
    spots: frozenset[complex] = frozenset()
    identity: int = 0


class _Child(NamedTuple):
    proposal: Proposal
    state: _State


class _Round:
    """One descent of the beam, on one figure."""

    def __init__(self, reading: Reading, number: int, tried: set[int], random: Random) -> None:
        self._reading, self._number, self._tried, self._random = reading, number, tried, random
        points = reading.figure.points
        self._size = size_of(points)
        self._root = _State(Branch((), 0.0), {name: complex(*at) for name, at in points.items()})
        self._root.identity = hash((number, len(points)))
        self._names = list(islice(fresh_names(points), 2 * MOST_STEPS))

    def steps(self) -> Iterator[list[Attempt]]:
        beam = [self._root]
        for step in range(1, MOST_STEPS + 1):
            branches = [state.branch for state in beam]
            proposals = self._reading.sample(branches, SAMPLES, is_long=step > SHORT_STEPS)
            children = self._distinct(beam, proposals)
            if not children:
                return
            remaining = self._reading.remaining(branches, [child.proposal for child in children])
            scores = [
                child.state.branch.log_probability / step - _VALUE_WEIGHT * left
                for child, left in zip(children, remaining, strict=True)
            ]
            # What an earlier round closed stays in the beam, but takes none of its places.
            beam, attempts = [], []
            for index in sorted(range(len(children)), key=lambda index: -scores[index]):
                beam.append(state := children[index].state)
                if state.identity not in self._tried:
                    self._tried.add(state.identity)
                    attempts.append(self._attempt(state))
                    if len(attempts) == WIDTH:
                        break
            if attempts:
                yield attempts

    def _distinct(self, beam: Sequence[_State], proposals: Sequence[Proposal]) -> list[_Child]:
        """Proposals that lead to the same places pool their probability, under one definition."""
        alike: dict[frozenset[complex], list[_Child]] = {}
        for proposal in sorted(proposals, key=lambda each: -each.log_probability):
            if state := self._after(beam[proposal.branch], proposal):
                alike.setdefault(state.spots, []).append(_Child(proposal, state))
        children = []
        for group in alike.values():
            child = min(group, key=lambda each: each.state.identity in self._tried)
            best = group[0].proposal.log_probability
            share = sum(math.exp(each.proposal.log_probability - best) for each in group)
            child.state.branch = Branch(child.state.branch.actions, best + math.log(share))
            children.append(child)
        return children

    def _after(self, state: _State, proposal: Proposal) -> _State | None:
        call, places = proposal.call, state.places
        inputs = [places[name] for name in call.inputs]
        is_free = CONSTRUCTIONS[call.construction].is_locus
        share = self._random.uniform(*_FREE_SHARES) if is_free else 0.5
        outputs = draw_action(call.construction, inputs, self._size, share)
        if not outputs or len(places) + len(outputs) > MAX_POINTS:
            return None
        if not are_clear(outputs, places.values(), self._size):
            return None
        names = self._names[len(places) - len(self._root.places) :][: len(outputs)]
        spots = frozenset(map(self._spot, outputs))
        definition = (call.construction, frozenset(map(self._spot, inputs)), spots)
        return _State(
            Branch(
                (*state.branch.actions, Action(tuple(names), (call,))), proposal.log_probability
            ),
            places | dict(zip(names, outputs, strict=True)),
            state.spots | spots,
            state.identity ^ hash(definition),
        )

    def _spot(self, place: complex) -> complex:
        place /= self._size
        return complex(round(place.real, _PLACE_DIGITS), round(place.imag, _PLACE_DIGITS))

    def _attempt(self, state: _State) -> Attempt:
        actions = (*self._reading.opening, *state.branch.actions)
        places = ((name, state.places[name]) for action in actions for name in action.outputs)
        return Attempt(self._number, actions, {name: (at.real, at.imag) for name, at in places})
