"""The choice among made-up findings, whose texts say what effort a solution has."""

import os
import signal
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from language.samples import problem_of

from tgfast.propose import selection, sources
from tgfast.propose.contest import profile_of
from tgfast.propose.request import DIFFICULTIES, Reason, Rejection, Request, band_of
from tgfast.propose.sources import Source
from tgfast.propose.trials import Proposal
from tgfast.store.records import Finding
from tgfast.store.vocabulary import GOAL_KINDS


@pytest.fixture(autouse=True)
def solved(monkeypatch):
    """The names of those that this process solves."""
    names = []

    def solve(candidate, request, precedents):
        names.append(candidate.stored.name)
        effort = float(candidate.stored.text.split()[1])
        if effort < 0:
            os.kill(os.getpid(), signal.SIGKILL)
        if band_of(effort) not in request.difficulties:
            return Rejection(Reason.OTHER_DIFFICULTY)
        exact = replace(
            candidate, effort=effort, merits=candidate.merits | {"figure": -effort % 1 - 1}
        )
        return Proposal(exact, None, None, band_of(effort), None)

    monkeypatch.setattr(selection, "solve", solve)
    monkeypatch.setattr(selection, "screen", lambda candidate, *_: replace(candidate))
    monkeypatch.setattr(selection.Index, "add", lambda *_: True)
    return names


def finding(number, effort, **marks):
    text = f"# {effort}\nA, B, C = Triangle(); prove AB = AC"
    plain = Finding(
        Random(number).randbytes(16), text, "coll", "self", 4, False, False, False, effort, 0.0
    )
    return plain._replace(**marks)


def assorted():
    """The best statements are all collinearities in a still figure, which deduction proves."""
    chance = Random(0)
    alike = [finding(n, chance.uniform(8, 40), merit=chance.random()) for n in range(200)]
    return alike + [
        finding(
            n,
            chance.uniform(8, 40),
            goal_kind=chance.choice(GOAL_KINDS),
            is_moving=chance.random() < 0.1,
            needs_auxiliaries=chance.random() < 0.3,
            merit=chance.uniform(-4, -2),
        )
        for n in range(200, 400)
    ]


def sheet_of(findings, workers=1, **asked):
    sheet = selection.propose(Source(lambda: findings), Request(**asked), None, workers)
    assert len(sheet.proposals) + sheet.rejections.total() == len(findings)
    return sheet


def test_a_sheet_is_mixed_and_costs_few_proofs(solved):
    proposals = sheet_of(assorted()).proposals
    kinds = Counter(each.candidate.goal_kind for each in proposals)
    assert len(kinds) >= 5
    assert kinds["tangent"] >= 2
    assert sum(each.candidate.is_moving for each in proposals) >= 2
    assert sum(each.candidate.needs_auxiliaries for each in proposals) >= 5
    assert {each.difficulty for each in proposals} == set(DIFFICULTIES)
    assert len(solved) <= 40


def test_the_number_of_workers_changes_nothing():
    one, three = (sheet_of(assorted(), workers) for workers in (1, 3))
    assert [e.candidate.stored for e in one.proposals] == [
        e.candidate.stored for e in three.proposals
    ]
    assert one.rejections == three.rejections


def test_hard_problems_are_found_however_many_others_promise_more(monkeypatch):
    monkeypatch.setattr(sources, "_FIRST", 50)
    monkeypatch.setattr(sources, "_FIRST_A_PLACE", 0)
    overrated = [finding(n, 10)._replace(effort=30.0) for n in range(100)]
    underrated = [finding(n, 30)._replace(effort=5.0) for n in range(100, 105)]
    sheet = sheet_of(overrated + underrated, count=5, difficulties=("hard",))
    assert {each.candidate.stored for each in sheet.proposals} == set(underrated)


@pytest.mark.parametrize(
    ("goals", "kinds"),
    [(("coll",), {"coll", "concurrent"}), (("concurrent", "fixed"), {"concurrent", "fixed"})],
)
def test_goals_are_those_asked_for(goals, kinds):
    assert {
        each.candidate.goal_kind for each in sheet_of(assorted(), goals=goals).proposals
    } == kinds


def test_a_worker_that_dies_costs_one_problem():
    deadly, others = finding(0, -1, merit=99.0), [finding(n, 20) for n in range(1, 4)]
    sheet = sheet_of([deadly, *others], workers=2)
    assert (len(sheet.proposals), list(sheet.bugs)) == (3, [deadly.name])


def test_a_figure_with_an_excircle_in_place_of_the_incircle_is_a_variant():
    def profile(circle, last):
        opening = f"A, B, C = AcuteTriangle()\nω = {circle}\nD = Contact(ω, BC)\n"
        return profile_of(problem_of(f"{opening}{last}\nprove tangent(circle(CEM), ω)\n"))

    own = profile("Incircle(ABC)", "M = MidPoint(C, D)\nE = Foot(D, AC)")
    assert own.is_variant_of(profile("Excircle(BAC)", "E = Foot(D, AB)\nM = MidPoint(B, D)"))
    assert not own.is_variant_of(profile("Incircle(ABC)", "M = Reflect(D, AB)\nE = Foot(M, AC)"))
