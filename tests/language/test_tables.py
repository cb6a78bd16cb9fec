"""The columns of the tables of predicates and positions agree, and so does the checker."""

import re
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from tgfast import tolerances
from tgfast.checker.figure import Figure
from tgfast.checker.measurements import fact_error, is_met
from tgfast.figure import holds, survey
from tgfast.figure.discrepancies import discrepancy
from tgfast.figure.given_figure import meets
from tgfast.kernels.numeric import interpreter
from tgfast.language import describe, parse_goal
from tgfast.language.facts import Position, Predicate
from tgfast.language.goals import POSITIONS
from tgfast.language.predicates import PREDICATES
from tgfast.language.problem import Action, Call, Problem


def example(name):
    kind = PREDICATES[name]
    return Predicate(name, tuple(kind.slots), Fraction(2, 5) if kind.value else None)


def scattered(names, seed):
    random = Random(seed)
    return {name: (random.random(), random.random()) for name in names}


@pytest.mark.parametrize("name", PREDICATES)
def test_where_a_predicate_holds_so_do_its_variants_and_parts(name):
    fact = example(name)
    actions = tuple(Action((point,), (Call("Free"),)) for point in ("Z", *fact.points))
    points = survey(Problem(name, actions, (fact,), assumptions=(fact,))).figures[0].points
    figure = Figure(points, list(points))
    for each in (*fact.variants(), *fact.parts, *fact.instances(fact.kind.corollaries)):
        assert holds(each, points)
        assert fact_error(figure, each) < 1e-8


@pytest.mark.parametrize("name", PREDICATES)
def test_a_predicate_fails_on_scattered_points_and_says_how(name):
    fact = example(name)
    points = scattered(fact.points, 0)
    assert not holds(fact, points)
    assert fact_error(Figure(points, fact.points), fact) > 1e-4
    assert "{" not in describe(fact) + discrepancy(fact, points)
    assert parse_goal(str(fact), fact.points) == fact


@pytest.mark.parametrize("name", POSITIONS)
def test_the_checker_agrees_on_a_position(name):
    position = Position(name, tuple(POSITIONS[name].slots))
    for seed in range(40):
        points = scattered(position.points, seed)
        assert meets(position, points) == is_met(Figure(points, position.points), position)


def test_the_compiled_kernels_have_the_same_tolerances():
    header = (Path(__file__).parents[2] / "kernels/engine/geometry.pxd").read_text()
    defined = dict(re.findall(r"#define TG_(\w+) (\S+)", header))
    assert float(defined["EQUAL"]) == tolerances.EQUAL
    assert float(defined["GAP"]) == tolerances.DISTINCT
    for name in ("EQUAL", "DISTINCT", "VANISHING"):
        assert getattr(interpreter, name) == getattr(tolerances, name)
