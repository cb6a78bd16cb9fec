"""A closure that is out of time stops soon, and the next one loses nothing by it."""

import cmath
import math
from pathlib import Path

import numpy as np
import pytest

import tgfast
from tgfast.figure import survey
from tgfast.kernels.engine.database import Database
from tgfast.kernels.engine.rows import TABLES
from tgfast.kernels.engine.rules import SEED_RULES
from tgfast.kernels.engine.stages import STAGES
from tgfast.kernels.numeric import point_definitions
from tgfast.proof.reasoner import Reasoner, size_of
from tgfast.proof.rule_sets import FULL

PAST = 0.0
PROBLEMS = sorted((Path(__file__).parents[2] / "data" / "problems").glob("*.tg"))


def corners(count):
    return [0.5 * cmath.exp(2j * math.pi * (k + 0.1) / count) for k in range(count)]


def polygon(count):
    """The centre comes last, so that one point brings all the coincidences."""
    database = Database(count + 1, True)
    for place in [*corners(count), 0j]:
        database.add_point(place.real, place.imag)
    for k in range(1, count):
        database.seed(SEED_RULES["cong", 4], [count, 0, count, k])
        database.seed(SEED_RULES["cong", 4], [0, 1, k, (k + 1) % count])
    return database


def knowledge(database):
    """A table's pivots do not depend on the order in which its rows came."""
    tables = map(database.rows, range(len(TABLES)))
    pivots = [{variables[start] for start in starts} for variables, _, starts in tables]
    return pivots, sorted(database.lines()), sorted(database.circles())


def test_it_stops_within_the_instances_of_one_point():
    whole, cut = polygon(60), polygon(60)
    given = whole.entry_count
    whole.close(STAGES["centres"])
    while cut.entry_count == given:
        cut.close(STAGES["centres"], PAST)
    assert cut.entry_count - given < (whole.entry_count - given) / 2


@pytest.mark.parametrize("interruptions", [1, 3, 10, 30, 100])
def test_an_interrupted_polygon_ends_up_knowing_the_same(interruptions):
    whole, cut = polygon(18), polygon(18)
    whole.close(FULL.mask)
    for _ in range(interruptions):
        cut.close(FULL.mask, PAST)
    cut.close(FULL.mask)
    assert knowledge(cut) == knowledge(whole)
    assert not cut.overflowed


@pytest.mark.parametrize("path", PROBLEMS[::4], ids=lambda path: path.stem)
def test_an_interrupted_problem_ends_up_knowing_the_same(path):
    figure = survey(tgfast.read_problems(path)[0]).figures[0]
    ends = []
    for interruptions in (0, 20):
        reasoner = Reasoner(FULL, size_of(figure.points), len(figure.points))
        reasoner.add_points(figure.points)
        reasoner.assume(figure.hypotheses)
        for _ in range(interruptions):
            reasoner.close(PAST)
        reasoner.close()
        ends.append(knowledge(reasoner.database))
    assert ends[0] == ends[1]


def test_an_interrupted_closure_is_undone():
    database = polygon(18)
    for _ in range(40):
        before = database.contents()
        database.push()
        database.close(FULL.mask, PAST)
        database.pop()
        assert database.contents() == before
        database.close(FULL.mask, PAST)


def test_concyclic_points_cost_the_candidates_no_fourth_power(monkeypatch):
    count, calls, enlist = 24, [], point_definitions._enlist
    monkeypatch.setattr(
        point_definitions, "_enlist", lambda *given: calls.append(1) or enlist(*given)
    )
    curves, places = np.zeros((1000, 20), np.int32), np.zeros((2, 1000), np.complex128)
    circle_count, _ = point_definitions._find_curves.py_func(
        np.array(corners(count)), curves, *places
    )
    assert (
        np.count_nonzero(curves[:circle_count, point_definitions.CENTRE] == point_definitions.NONE)
        == 1
    )
    assert len(calls) < count**3 / 2
