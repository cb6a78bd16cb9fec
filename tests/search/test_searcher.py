"""What walks yield, judged by the real prover."""

import json
from dataclasses import asdict, replace
from functools import cache
from statistics import median

import pytest

import tgfast
from tgfast.kernels.search.canonical import least_form
from tgfast.language import InputError
from tgfast.proof.steps import construction_sequence, trace_length
from tgfast.search import searcher
from tgfast.search.conjectures import Trial
from tgfast.search.searcher import Searcher, SearchSettings
from tgfast.search.sequences import everything
from tgfast.store.encoding import problem_key, problem_keys, to_actions, to_problem
from tgfast.store.records import Configuration, StoredGoal
from tgfast.store.vocabulary import SYMMETRIES

FIGURE_1 = """
A, B, C = Triangle()
D = MidPoint(B, C); E = InCenter(A, B, C)
F = Foot(B, E, C); G = Foot(A, E, C); H = Foot(A, E, B)
I = IntersectLineLine(E, F, G, H)
"""


def walks(count, seed=0, stream=0, **settings):
    search = Searcher(SearchSettings(**{"open_tries": 0, **settings}), seed, stream)
    return [search.walk() for _ in range(count)]


@cache
def found(symmetry):
    return [each for harvest in walks(70, symmetry=symmetry) for each in harvest.configurations]


def deduced(problem, **options):
    return tgfast.prove(problem, rules="synthetic", search="none", **options)


@pytest.mark.parametrize("symmetry", ["mirror", "rotation", "none"])
def test_problems_need_each_of_their_auxiliaries(symmetry):
    ratios = []
    for configuration in found(symmetry)[:12]:
        assert 1 <= configuration.auxiliary_steps <= len(configuration.actions) // 5
        assert configuration.new_facts >= len(configuration.goals) > 0
        for goal in configuration.goals:
            problem = to_problem(configuration, goal, "found")
            result = deduced(problem)
            assert result.verdict == "proved"
            assert len(result.auxiliaries) == len(problem.auxiliaries)
            assert deduced(problem, ignore_auxiliaries=True).verdict == "unproved"
            points = problem.goals[0].points
            assert construction_sequence(problem.actions, points) == problem.actions
            ratios.append(goal.trace_length / trace_length(result.steps))
    assert len(ratios) > 3
    assert 0.8 < median(ratios) < 1.25


def test_configurations_are_canonical():
    for configuration in found("mirror") + found("rotation") + found("none"):
        actions, context = configuration.actions, (1 << configuration.context_length) - 1
        assert least_form(actions, context, everything(actions))[0] == actions
        for goal in configuration.goals:
            problem = to_problem(configuration, goal, "found")
            assert problem_key(configuration, goal) in problem_keys(problem)


def test_no_goal_follows_from_the_others_of_its_context():
    shared = [each for harvest in walks(150, 1) for each in harvest.configurations]
    shared = [each for each in shared if len(each.goals) > 1]
    assert shared
    for configuration in shared[:4]:
        first, second = (to_problem(configuration, goal, "x") for goal in configuration.goals[:2])
        granted = replace(first, auxiliaries=(), assumptions=second.goals)
        assert not tgfast.Diagram.of(granted).knows(first.goals[0])


def test_the_mirror_makes_self_symmetric_problems():
    kinds = [SYMMETRIES[goal.symmetry] for each in found("mirror") for goal in each.goals]
    assert kinds.count("self") > len(kinds) // 5


def test_a_stream_repeats_and_streams_differ():
    assert walks(12, 5, 1) == walks(12, 5, 1)
    keys = [{h.path_key for h in walks(12, *name)} for name in ((5, 1), (5, 2), (6, 1))]
    assert len(set.union(*keys)) == 36


def test_paths_reach_their_length_and_end_in_their_key():
    harvests = walks(20, max_actions=12, symmetry="none", use_prior=False, use_buffer=False)
    assert all(each.is_full_length and len(each.state_keys) == 12 for each in harvests)
    assert all(each.path_key == each.state_keys[-1] for each in harvests)


def test_a_restored_searcher_goes_on_exactly(monkeypatch):
    monkeypatch.setattr(searcher, "_WALKS_PER_TRY", 1)
    settings = SearchSettings(open_tries=6, max_actions=22)
    original = Searcher(settings, 2, 3)
    for _ in range(400):
        original.walk()
        record = json.loads(original.state())
        if record["trial"] and record["trial"][-1] > 1 and len(record["stems"]) > 2:
            break
    else:
        pytest.fail("no walk left the prover at work")
    restored = Searcher(settings, 2, 3, original.state())
    assert [original.walk() for _ in range(25)] == [restored.walk() for _ in range(25)]
    assert original.state() == restored.state()


def test_what_the_prover_leaves_is_open_and_true(monkeypatch):
    monkeypatch.setattr(searcher, "_WALKS_PER_TRY", 1)
    harvests = walks(80, open_tries=1)
    opened = [each for harvest in harvests for each in harvest.configurations if each.is_open]
    assert opened
    for configuration in opened[:3]:
        problem = to_problem(configuration, configuration.goals[0], "open")
        result = tgfast.prove(problem, rules="full", search="none")
        assert (result.verdict, problem.auxiliaries) == ("unproved", ())
        assert result.holds_in[0] == result.holds_in[1]


def test_the_prover_drops_a_conjecture_that_it_proves():
    configuration = found("mirror")[0]
    context = configuration.actions[: 5 * configuration.context_length]
    goal = StoredGoal(*configuration.goals[0][:3], 0)
    trial = Trial(Configuration(context, len(context) // 5, 0, 0, True, b"", (goal,)))
    assert not all(trial.withstands_try() for _ in range(500))


def test_a_search_from_the_papers_figure_finds_its_theorem():
    (problem,) = tgfast.parse_problems(FIGURE_1 + "prove coll(A, I, D)")
    harvests = walks(120, start=FIGURE_1, max_actions=14, use_buffer=False)
    keys = {problem_key(c, g) for each in harvests for c in each.configurations for g in c.goals}
    assert problem_keys(problem) & keys


def test_a_start_is_completed_by_its_partners():
    start = "A, B, C = Triangle(); D = OnLine(A, B); E = OnLine(A, C); F = Foot(B, D, C)"
    search = Searcher(SearchSettings(start=start, open_tries=0), 0, 0)
    search.walk()
    assert list(map(str, to_actions(search._path.actions)[1:5])) == [
        "D = AnyPoint(A, B)",
        "E = AnyPoint(A, C)",
        "F = Foot(B, D, C)",
        "G = Foot(B, E, C)",
    ]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"symmetry": "glide"}, "one of"),
        ({"max_actions": 1}, "from 2 to"),
        ({"max_actions": 2.5}, "type int"),
        ({"open_tries": -1}, "from 0 to"),
        ({"prior": "{}"}, "not a table"),
        ({"start": "A, B, C, D = Square()"}, "from a triangle"),
        ({"start": "A, B, C = Triangle(); D = ExCenter(A, B, C)"}, "line 1.*ExCenter"),
        ({"start": "A, B, C = Triangle(); D = MidPoint(A, Z)"}, "Z"),
        (
            {"start": "A, B, C = Triangle(); D = OnCircumcircle(A, B, C), OnPerpBisector(B, C)"},
            "to be chosen",
        ),
        ({"start": FIGURE_1, "max_actions": 7}, "no room"),
    ],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        SearchSettings(**settings)


def test_settings_survive_json():
    settings = SearchSettings("rotation", start=FIGURE_1)
    assert SearchSettings(**json.loads(json.dumps(asdict(settings)))) == settings


@pytest.mark.parametrize(
    "state", ["", "[]", '{"draws":1,"walks":1,"trial":null,"stems":[[1,"00ffffffff63",1]]}']
)
def test_a_broken_state_is_refused(state):
    with pytest.raises(InputError, match="saved state"):
        Searcher(SearchSettings(), 0, 0, state)
