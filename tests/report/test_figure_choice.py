import cmath
import math
from itertools import combinations, permutations

import pytest
from report.programs import MIDLINE, own, problem_of, result_of

import tgfast
from tgfast.checker import verdict_of
from tgfast.figure import holds, survey
from tgfast.figure.given_figure import meets
from tgfast.language.branches import branch_of
from tgfast.report.picture import best_figure, best_points
from tgfast.report.picture.best_figure import with_best_points


def places(points):
    return {name: complex(*place) for name, place in points.items()}


def separation(points):
    distances = [abs(a - b) for a, b in combinations(places(points).values(), 2)]
    return min(distances) / max(distances)


def signs(points):
    turns = ((b - a).conjugate() * (c - a) for a, b, c in permutations(places(points).values(), 3))
    return [[(part > 1e-9) - (part < -1e-9) for part in (z.real, z.imag)] for z in turns]


@pytest.mark.parametrize("name", ["figure_1", "imo_2023_p2", "imo_2013_p3", "pascal", "pitot"])
def test_the_figure_is_one_of_the_problem_in_which_the_goal_holds(name):
    problem = own(name)
    points = best_points(problem)
    actions = problem.actions + problem.auxiliaries
    assert list(points) == [point for action in actions for point in action.outputs]
    needed = [each for action in actions for each in (*action.facts, *branch_of(action))]
    needed += [*problem.assumptions, *problem.conditions, *problem.goals]
    assert [each for each in needed if not meets(each, points)] == []


def test_a_seed_gives_the_same_figure_and_another_seed_another():
    problem = own("simson_line")
    assert best_points(problem, 3) == best_points(problem, 3) != best_points(problem, 4)


@pytest.mark.parametrize("seed", range(4))
def test_the_triangle_stands_on_bc_and_looks_neither_isosceles_nor_right(seed):
    at = places(best_points(problem_of(MIDLINE), seed))
    assert at["B"].imag == pytest.approx(at["C"].imag)
    assert at["A"].imag > at["B"].imag
    angles = [
        abs(math.degrees(cmath.phase((at[a] - at[b]) / (at[c] - at[b]))))
        for a, b, c in ("ABC", "BCA", "CAB")
    ]
    assert all(abs(one - other) > 7 for one, other in combinations([*angles, 90], 2))
    assert min(angles) > 30


@pytest.mark.parametrize("name", ["pascal", "desargues", "miquel", "imo_2025_p2"])
def test_points_are_well_apart(name):
    assert separation(best_points(own(name))) > 0.07


def test_near_keeps_the_configuration_of_a_cramped_figure_and_gives_it_room():
    problem = problem_of("A, B, C = Triangle(); D = Foot(B, A, C); M = MidPoint(A, D)")
    cramped = {"A": (-0.02, 1), "B": (0, 0), "C": (1, 0), "D": (-0.02, 0), "M": (-0.02, 0.5)}
    points = best_points(problem, near=cramped)
    assert signs(points) == signs(cramped)
    assert separation(points) > 4 * separation(cramped)


def test_a_false_goal_is_plainly_false():
    problem = problem_of(MIDLINE.replace("para(MN, BC)", "cong(AM, AN)"))
    at = places(best_points(problem))
    assert abs(math.log(abs(at["A"] - at["M"]) / abs(at["A"] - at["N"]))) > 0.1


def test_a_question_is_drawn_with_its_answer():
    problem = own("imo_2001_p5")
    points = best_points(problem)
    assert all(holds(claim, points) for claim in problem.assumptions)
    at = places(points)
    angle = abs(cmath.phase((at["A"] - at["B"]) / (at["C"] - at["B"])))
    assert math.degrees(angle) == pytest.approx(80)


def test_a_pinned_figure_is_left_alone():
    problem = problem_of(
        "point a 0 0\npoint b 4 4\npoint m 2 2\nassume midp m a b\nprove coll a m b"
    )
    assert best_points(problem) == problem.coordinates


def test_a_problem_without_a_figure_says_why():
    problem = problem_of("A, B = Segment(); M = MidPoint(A, B); X = Circumcenter(A, B, M)")
    with pytest.raises(tgfast.InputError) as raised:
        best_points(problem)
    assert str(raised.value) == survey(problem).message


@pytest.mark.parametrize("name", ["figure_1", "imo_2023_p2", "simson_line", "pitot"])
def test_a_proof_is_checked_in_its_new_figure(name):
    result = result_of(own(name))
    moved = with_best_points(result)
    assert moved.steps == result.steps
    assert moved.points != result.points
    tgfast.check_saved(moved.to_json())


def test_a_better_figure_is_refused_if_the_proof_fails_in_it(monkeypatch):
    result = result_of(problem_of("B, C = Segment(); A = OnLine(B, C)\nprove BA + AC = BC"))
    assert result.verdict == "conditional"
    outside = {"B": (0.0, 0.0), "C": (1.0, 0.0), "A": (2.0, 0.0)}
    monkeypatch.setattr(best_figure, "_candidates", lambda *arguments: iter([outside]))
    moved = with_best_points(result)
    assert verdict_of(moved.to_json()) == "conditional"
    assert separation(moved.points) == pytest.approx(separation(result.points))


def test_a_counterexample_keeps_the_measures_that_its_message_quotes():
    result = result_of(problem_of(MIDLINE.replace("para(MN, BC)", "cong(AM, AN)")))
    moved = with_best_points(result)
    for a, b in combinations(result.points, 2):
        before, after = (math.dist(each[a], each[b]) for each in (result.points, moved.points))
        assert after == pytest.approx(before)
