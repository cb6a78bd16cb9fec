"""What is claimed is never assumed, and `between` says all that it seems to."""

import pytest
from language.samples import FLAT, TONG, error_of, problem_of, texts

from tgfast.language import describe, write_problem

START = "A, B, C = Triangle(); M = MidPoint(B, C); D = OnBisector(B, A, C); E = OnLine(B, C)\n"


def read(text):
    problem = problem_of(START + text)
    assert problem_of(write_problem(problem, "tg")) == problem
    return problem


@pytest.mark.parametrize(
    "text",
    [
        "prove MB = MC\nwhere acute(ABC)\nperp(AM, BC)",
        "prove MB = MC; where acute(ABC); perp(AM, BC)",
        "find angle(ABC)\nwhere AB < AC\nX = Free()\nAB = BC",
        "prove MB = MC\nassume AB = BC\nperp(AM, BC)",
        "observe AB < AC\nassume AB = BC\nacute(ABC)",
    ],
)
def test_what_may_be_a_goal_is_not_assumed(text):
    assert "may be a goal or a hypothesis" in error_of(START + text).cause


@pytest.mark.parametrize(
    "text",
    [
        "where acute(ABC)\nAB = AC\nAB = BC\nprove MB = MC",
        "prove MB = MC\nassume AB = AC; AB = BC",
        "prove MB = MC\nassume:\nAB = AC\nAB = BC",
        "prove MB = MC\nwhere AB = AC, AB = BC\nacute(ABC)\nbetween(B, M, C)",
    ],
)
def test_what_is_plainly_a_hypothesis_is_assumed(text):
    problem = read(text)
    assert (len(problem.assumptions), len(problem.goals)) == (2, 1)


@pytest.mark.parametrize(
    ("text", "assumed"),
    [
        ("assume between(B, D, C)", ["coll B D C"]),
        ("where between(B, D, C); between(B, D, E)", ["coll B D C"]),
        ("where between(B, D, C); assume coll(C, B, D)", ["coll C B D"]),
        ("where between(B, E, M)", []),
        ("where foot_between(B, A, C)", []),
    ],
)
def test_between_puts_its_point_on_the_line(text, assumed):
    assert texts(read(text).assumptions) == assumed


@pytest.mark.parametrize(
    ("text", "goals"),
    [
        ("observe between(B, D, C)", ["coll B D C"]),
        ("observe between(B, M, C)", []),
        ("observe foot_between(B, D, C)", []),
        ("observe AB < AC\nMB = MC", ["cong M B M C"]),
    ],
)
def test_an_observation_selects_nothing(text, goals):
    problem = read(text)
    assert (texts(problem.goals), len(problem.observations)) == (goals, 1)
    assert problem.assumptions == problem.conditions == ()


def test_a_condition_is_not_proved():
    assert "`observe`" in error_of(START + "prove between(B, M, C)").cause


def test_points_may_bear_the_names_of_later_keywords():
    text = "observe, choose, branches = Triangle()\nprove choose branches = choose observe\n"
    problem = read(text + "observe A = choose A\nobserve: observe A < choose A")
    assert (len(problem.goals), problem.chooses_branches) == (2, False)
    assert [describe(each) for each in problem.observations] == ["(choose A) > (observe A)"]


def test_branches_are_chosen_where_a_language_cannot_state_them():
    chosen = ("a = free a", TONG, "A = Free(); choose branches")
    assert all(problem_of(text).chooses_branches for text in chosen)
    assert not any(problem_of(text).chooses_branches for text in (START, FLAT))


@pytest.mark.parametrize(
    ("written", "name"),
    [
        *((name, name) for name in (r"\beta", r"\theta_1", r"\alpha", r"\upsilon", r"a\/b")),
        (r"a\\b", r"a\b"),
        (r"a\"", 'a"'),
        (r"\u03b2", "β"),
    ],
)
def test_a_backslash_in_quotes_stays(written, name):
    problem = problem_of(f'problem "{written}"\n"{written}" = Free()')
    assert (problem.name, problem.points) == (name, (name,))
    assert problem_of(write_problem(problem, "tg")) == problem
