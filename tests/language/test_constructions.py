"""Every construction of the table is drawn, and its seed facts and symmetries are tested."""

import cmath
import math
import random
from fractions import Fraction
from itertools import cycle

import numpy as np
import pytest

from tgfast.checker.figure import Figure
from tgfast.checker.measurements import require_branch
from tgfast.figure import holds, place
from tgfast.figure.given_figure import meets
from tgfast.figure.program import Program, readings_of, worst
from tgfast.kernels.numeric.interpreter import DRAWN, EQUAL
from tgfast.language.branches import branch_of
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.errors import InputError
from tgfast.language.problem import Action, Call

each_construction = pytest.mark.parametrize("name", CONSTRUCTIONS)


def action_of(name, inputs=None):
    entry = CONSTRUCTIONS[name]
    call = Call(name, tuple((inputs or entry.inputs).split()), entry.value and Fraction(2, 9))
    return Action(tuple(entry.outputs.split()), (call,))


def drawings(name, count=4):
    """Random inputs that suit the construction, with its outputs."""
    action, generator = action_of(name), random.Random(name)
    found = []
    for seed in range(300):
        at = {slot: complex(generator.gauss(0, 1), generator.gauss(0, 1)) for slot in action.inputs}
        if name in ("AnyArc", "MidArc", "CornerCircle"):
            at["B"] = at["O"] + (at["A"] - at["O"]) * cmath.rect(1, generator.uniform(0.3, 6))
        points = {slot: (z.real, z.imag) for slot, z in at.items()}
        try:
            found.append(points | place(action, points, seed))
        except InputError:
            continue
        if len(found) == count:
            return found
    pytest.fail(f"{name} can hardly be drawn")


def complexes(points, names):
    return [complex(*points[name]) for name in names]


def is_left(a, b, point):
    return ((point - a) / (b - a)).imag > 0


@each_construction
def test_seed_facts_hold(name):
    action = action_of(name)
    for points in drawings(name):
        assert list(points) == [*action.inputs, *action.outputs]
        assert all(holds(fact, points) for fact in action.facts)


@each_construction
def test_the_recipe_alone_keeps_to_the_branch(name):
    """Draws off the branch are dropped, so a wrong recipe could otherwise go unseen."""
    action, random_numbers = action_of(name), np.random.default_rng(0)
    program = Program(action.inputs, [action])
    guides = np.full((200, len(program.names)), np.nan, np.complex128)
    for row, points in zip(guides, cycle(drawings(name, 10))):
        row[: program.given] = complexes(points, action.inputs)
    parameters = random_numbers.standard_normal((len(guides), len(program.tape.parameters)))
    draws = program.run(parameters, guides)
    drawn = draws.readings[draws.stops[:, 1] == DRAWN]
    assert len(drawn)
    assert (worst(readings_of(program.seeds, drawn)) < EQUAL).all()
    assert (readings_of(program.conditions, drawn) > 0).all()


@pytest.mark.parametrize("name", [name for name, entry in CONSTRUCTIONS.items() if entry.branch])
def test_the_checker_reads_the_branch_as_it_is_drawn(name):
    action = action_of(name)
    for points in drawings(name, 10):
        require_branch(Figure(points, list(points)), action)
        assert all(meets(statement, points) for statement in branch_of(action))


@each_construction
def test_the_phrase_names_every_output(name):
    entry = CONSTRUCTIONS[name]
    assert all(f"{{{slot}}}" in entry.phrase for slot in entry.outputs.split())


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        (name, inputs.strip())
        for name, entry in CONSTRUCTIONS.items()
        for inputs in filter(None, entry.symmetries.split(";"))
    ],
)
def test_symmetries_change_nothing(name, inputs):
    action, reordered = action_of(name), action_of(name, inputs)
    for points in drawings(name):
        given = {slot: points[slot] for slot in action.inputs}
        redrawn = [given | place(reordered, given, seed) for seed in range(8)]
        assert all(holds(fact, points) for fact in reordered.facts)
        assert all(holds(fact, figure) for fact in action.facts for figure in redrawn)
        if not CONSTRUCTIONS[name].is_locus:
            assert min(math.dist(figure["X"], points["X"]) for figure in redrawn) < 1e-9


def test_the_base_triangle_is_clockwise_and_acute():
    for points in drawings("BaseAcuteTriangle", 10):
        a, b, c = complexes(points, "ABC")
        assert is_left(b, a, c)
        assert all(((p - q) / (r - q)).real > 0 for p, q, r in ((a, b, c), (b, c, a), (c, a, b)))


def test_a_line_meets_a_circle_in_its_own_order():
    for points in drawings("IntersectLineCircleOff", 10):
        a, b, x, y = complexes(points, "ABXY")
        assert ((y - x) / (b - a)).real > 0


def test_circles_meet_first_on_the_left():
    for points in drawings("IntersectCircleCircle", 10):
        o, q, x, y = complexes(points, "OQXY")
        assert is_left(o, q, x)
        assert not is_left(o, q, y)


@pytest.mark.parametrize("name", ["AnyArc", "MidArc"])
def test_arcs_run_counter_clockwise(name):
    for points in drawings(name, 10):
        assert not is_left(*complexes(points, "ABX"))


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("AnyPoint", 0, 1),
        ("SplitSegment", 0, 1),
        ("OnRay", 0, math.inf),
        ("OnOppositeRay", -math.inf, 0),
    ],
)
def test_parts_of_a_line(name, low, high):
    for points in drawings(name, 10):
        a, b, x = complexes(points, "ABX")
        assert low < ((x - a) / (b - a)).real < high


@pytest.mark.parametrize(
    ("name", "inner_sides"),
    [("InCenter", [True, True, True]), ("ExCenter", [True, False, True])],
)
def test_the_sides_on_which_a_centre_lies(name, inner_sides):
    for points in drawings(name):
        a, b, c, x = complexes(points, "ABCX")
        sides = [is_left(p, q, x) == is_left(a, b, c) for p, q in ((a, b), (b, c), (c, a))]
        assert sides == inner_sides


def test_common_tangents_are_the_outer_ones():
    for points in drawings("CommonTangents"):
        o, q, x, y, z, w = complexes(points, "OQXYZW")
        assert is_left(o, q, x) == is_left(o, q, y) != is_left(o, q, z) == is_left(o, q, w)


@pytest.mark.parametrize(("centre", "touch"), [(5, 2), (0.5, 2), (0.5, -2), (5, -2)])
def test_nearest_touch_is_where_touching_circles_touch(centre, touch):
    points = {"O": (0, 0), "A": (0, 2), "Q": (centre, 0), "B": (centre, centre - touch)}
    assert place(action_of("NearestTouch"), points)["X"] == pytest.approx((touch, 0))
