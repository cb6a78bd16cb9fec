import math
import multiprocessing
import os
import signal
import time
from contextlib import closing
from itertools import permutations
from random import Random

import pytest
from cli.running import ENDLESS

from tgfast.checker.auxiliaries import check_auxiliary
from tgfast.checker.figure import Figure as ExactFigure
from tgfast.figure import survey
from tgfast.kernels.search.actions import KINDS
from tgfast.kernels.search.placement import DRAWABLE, are_clear, draw_action
from tgfast.language import parse_problems
from tgfast.language.problem import Action, Call
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.prover.beam import closures
from tgfast.prover.beam import search as beam
from tgfast.prover.beam.proposer import OutOfTimeError, Proposal
from tgfast.prover.beam.search import search_beam
from tgfast.prover.deduction import deduce
from tgfast.prover.effort import Effort

# Deduction needs an auxiliary, such as the midpoint of HI.
TWO_FEET = """
A, B, C = Triangle()
D = MidPoint(A, B); E = Foot(A, C, B); F = ExtendEqual(D, E); G = CircumscribedCircle(C, D, E)
H = Foot(F, A, G); I = Foot(F, B, G)
prove cong(DH, DI)
"""


class Stub:
    """Proposes reflections of points in points, the earlier the likelier, and what it is told."""

    device, opening = "the CPU", ()

    def __init__(self, *extra, value=lambda call: 0.0):
        self.extra, self.value = extra, value
        self.asked, self.figures = [], []

    def read(self, problem, figure, goal, random, deadline):
        self.figure, self.random = figure, random
        self.figures.append(figure)
        return self

    def sample(self, branches, count, *, is_long):
        self.asked.append((len(branches[0].actions), len(branches), count, is_long))
        proposals = [Proposal(0, call, chance) for call, chance in self.extra]
        while len(proposals) < count:
            index = self.random.randrange(len(branches))
            names = [*self.figure.points, *(p for a in branches[index].actions for p in a.outputs)]
            call = Call("ExtendEqual", tuple(self.random.sample(names, 2)))
            proposals.append(Proposal(index, call, -10.0 - len(proposals) / 100))
        return proposals

    def remaining(self, branches, proposals):
        return [self.value(proposal.call) for proposal in proposals]


def search(text, proposer, *, limit=10**6, workers=1, seconds=math.inf, copies=1, each=None):
    """The first find, and the closures that it took."""
    problem = parse_problems(text)[0]
    first = survey(problem).figures[0]
    figures = [first, *(type(first).of(problem, dict(first.points)) for _ in range(copies - 1))]
    effort = Effort(time.monotonic() + seconds, limit, each)
    finds = search_beam(
        problem, figures, SYNTHETIC, proposer, seed=0, workers=workers, effort=effort
    )
    try:
        with closing(finds):
            return next(finds, None), effort.tries
    finally:
        assert not multiprocessing.active_children()


@pytest.fixture
def closed(monkeypatch):
    """The attempts, which here prove nothing."""
    attempts = []
    monkeypatch.setattr(closures.Closer, "proves", lambda _, each: attempts.append(each))
    return attempts


NEEDED = Call("MidPoint", ("H", "I"))


@pytest.mark.parametrize("workers", [1, 3])
def test_it_finds_the_auxiliary_that_is_proposed(workers):
    find, tries = search(TWO_FEET, Stub((NEEDED, -1.0)), workers=workers)
    assert deduce(*find, SYNTHETIC).reached
    assert not deduce(find.problem.without_auxiliaries(), find.figure, SYNTHETIC).reached
    if workers == 1:
        assert (tries, find.problem.auxiliaries) == (1, (Action(("X",), (NEEDED,)),))


def test_the_value_model_ranks_before_any_closure():
    assert search(TWO_FEET, Stub((NEEDED, -13.0)), limit=2) == (None, 2)
    stub = Stub((NEEDED, -13.0), value=lambda call: 0.0 if call == NEEDED else 40.0)
    assert search(TWO_FEET, stub)[1] == 1


def test_the_papers_numbers_and_the_hand_over(closed):
    stub = Stub()
    search(TWO_FEET, stub, limit=64 * 15, copies=2)
    assert [(depth, is_long) for depth, _, _, is_long in stub.asked[:15]] == [
        *((depth, depth >= 5) for depth in range(14)),
        (0, False),
    ]
    assert {(width, count) for _, width, count, _ in stub.asked[2:14]} == {(64, 256)}
    assert sum(len(attempt.actions) == 3 for attempt in closed if attempt.figure == 0) == 64
    assert closed[-1].figure == 1
    assert stub.figures[0] is not stub.figures[1]


def test_nothing_is_closed_twice_and_one_seed_repeats_itself(closed, monkeypatch):
    monkeypatch.setattr(beam, "MOST_STEPS", 2)
    search(TWO_FEET, Stub(), limit=400)
    search(TWO_FEET, Stub(), limit=400)
    assert closed[:400] == closed[400:]
    assert len({(each.actions, *each.points.values()) for each in closed}) == 400


def test_definitions_of_one_place_pool_their_probability(closed):
    same = [(Call("MidPoint", ("H", "I")), -1.5), (Call("Foot", ("H", "D", "I")), -1.6)]
    search(TWO_FEET, Stub((Call("MidPoint", ("A", "C")), -1.0), *same), limit=20)
    calls = [attempt.actions[0].calls[0] for attempt in closed]
    assert calls[:2] == [same[0][0], Call("MidPoint", ("A", "C"))]
    assert same[1][0] not in calls


def test_degenerate_proposals_cost_no_closure_and_end_the_search():
    class Useless(Stub):
        def sample(self, branches, count, *, is_long):
            return [Proposal(0, call, 0.0) for call in self.extra]

    on_a_point, flat = Call("MidPoint", ("A", "B")), Call("CircumscribedCircle", ("A", "B", "D"))
    assert search(TWO_FEET, Useless(on_a_point, flat)) == (None, 0)


@pytest.mark.parametrize("workers", [1, 2])
def test_the_deadline_ends_it_even_inside_a_model(workers):
    class Slow(Stub):
        def sample(self, branches, count, *, is_long):
            raise OutOfTimeError

    assert search(ENDLESS, Slow(), workers=workers) == (None, 0)
    assert search(ENDLESS, Stub(), workers=workers, seconds=0.3)[0] is None


def test_it_goes_on_when_its_workers_are_killed():
    def kill(tries):
        for worker in multiprocessing.active_children() if tries == 5 else ():
            os.kill(worker.pid, signal.SIGKILL)

    assert search(ENDLESS, Stub(), workers=3, limit=250, each=kill) == (None, 250)


def test_a_workers_error_reaches_the_caller(monkeypatch):
    parent = os.getpid()
    monkeypatch.setattr(closures.Closer, "proves", lambda *_: os.getpid() != parent and 1 / 0)
    with pytest.raises(ZeroDivisionError):
        search(ENDLESS, Stub(), workers=2)


@pytest.mark.parametrize("kind", [k for k in KINDS if k.name in DRAWABLE], ids=lambda k: k.name)
def test_the_checker_accepts_whatever_is_drawn(kind):
    """On a figure full of coincidences, where many choices of inputs are degenerate."""
    points = survey(parse_problems(TWO_FEET)[0]).figures[0].points
    places, random = {name: complex(*at) for name, at in points.items()}, Random(0)
    size = ExactFigure(points, list(points)).size
    choices = list(permutations(points, kind.input_count))
    choices = random.sample(choices, min(len(choices), 504))
    choices += [tuple(random.choices(list(points), k=kind.input_count)) for _ in range(100)]
    accepted = 0
    for inputs in choices:
        drawn = draw_action(kind.name, [places[name] for name in inputs], size, 0.3)
        if drawn and are_clear(drawn, places.values(), size):
            new = {name: (at.real, at.imag) for name, at in zip("XY", drawn, strict=False)}
            action = Action(tuple(new), (Call(kind.name, inputs),))
            check_auxiliary(ExactFigure(points | new, list(points)), action)
            accepted += 1
    assert 0 < accepted < len(choices)
