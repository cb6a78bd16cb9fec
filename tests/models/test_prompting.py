from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from tgfast.checker.auxiliaries import check_auxiliary
from tgfast.checker.figure import Figure as ExactFigure
from tgfast.figure import survey
from tgfast.kernels.search.actions import ACTIONS
from tgfast.language import parse_problems
from tgfast.language.formats.folders import read_entries
from tgfast.models.prompts import prompt_of
from tgfast.models.tokens import NAMES, UNKNOWN, VOCABULARY, Writer, least_spelling, steps_of

ROOT = Path(__file__).parents[2]
OUTSIDE = ROOT.parent / "shared" / "benchmarks"


def prompted(problem):
    figure = survey(problem).figures[0]
    return prompt_of(problem, figure), figure


def said(text):
    """How each point is made, and the goal."""
    prompt, figure = prompted(parse_problems(text)[0])
    made = {}
    for step in prompt.context:
        step = step if step.kind == UNKNOWN else least_spelling(step) if step.inputs else step
        words = ["?" if step.kind == UNKNOWN else ACTIONS[step.kind]]
        words += [prompt.names[point] for point in step.inputs]
        made |= {prompt.names[point]: " ".join(words) for point in step.outputs}
    tokens = Writer(len(NAMES), Random(0)).prompt([], prompt.aim(figure.goals[0]))
    return made, VOCABULARY[tokens[0][1]]


def test_a_stored_problem_reads_as_it_was_stored(stored_problems):
    for stored in stored_problems[:15]:
        prompt, _ = prompted(stored.problem().without_auxiliaries())
        actions, length = stored.configuration[:2]
        assert (prompt.context, prompt.opening) == (steps_of(actions)[:length], ())


def test_a_circles_centre_is_drawn_for_the_models():
    made, goal = said((ROOT / "data" / "problems" / "simson_line.tg").read_text())
    assert (made["X"], goal) == ("CircumscribedCircle A B C", "coll")
    assert made["P"].startswith("AnyArc")


def test_assumptions_become_actions():
    points = "point a 0 2\npoint b -2 0\npoint c 4 0\npoint m 1 0\npoint f 0 0\npoint p 3 0\n"
    facts = "assume midp m b c\nassume coll f b c\nassume perp a f b c\nassume coll p b c\n"
    made, _ = said(f"{points}{facts}prove cong m b m c\n")
    assert (made["m"], made["f"], made["p"]) == ("MidPoint b c", "Foot b a c", "AnyPoint b c")


def test_what_has_no_word_keeps_its_points():
    made, goal = said(
        "A, B = Segment()\nC = EquilateralPoint(A, B)\nM = MidPoint(B, C)\nfind angle(BAM)"
    )
    assert made == {
        "A": "BaseAcuteTriangle",
        "B": "BaseAcuteTriangle",
        "C": "? A B",
        "M": "MidPoint B C",
    }
    assert goal == ""


def test_an_action_without_a_point_has_no_token():
    made, _ = said(
        "A, B, C = Triangle()\nCenterCircle(A, B)\nM = MidPoint(A, B)\nprove cong(MA, MB)"
    )
    assert list(made) == ["A", "B", "C", "M"]


def test_twins_keep_their_own_tokens():
    made, _ = said(
        "A, B, C = Triangle()\nM = MidPoint(A, B)\nN = MidPoint(B, A)\nprove cong(MA, NB)"
    )
    assert made["M"] == made["N"] == "MidPoint A B"


@pytest.mark.parametrize(
    "source",
    [ROOT / "data" / "problems", OUTSIDE / "imo_ag_30.txt", OUTSIDE / "tong_cases"],
    ids=lambda path: path.stem,
)
def test_every_problem_can_be_put(source):
    if not source.exists():
        pytest.skip("the outside problem sets are not here")
    for problem in read_entries([source]):
        prompt, figure = prompted(problem)
        assert sorted(filter(None, prompt.names)) == sorted(prompt.figure.points)
        assert prompt.figure == replace(figure, points=prompt.figure.points | figure.points)
        made = [point for step in prompt.context for point in step.outputs]
        assert made == list(range(len(prompt.names)))
        assert all(p < new for step in prompt.context for p in step.inputs for new in step.outputs)
        for goal in figure.goals:
            assert Writer(len(NAMES), Random(0)).prompt(prompt.context, prompt.aim(goal))
        for action in prompt.opening:
            check_auxiliary(ExactFigure(prompt.figure.points, problem.points), action)
