"""A statement says exactly its problem: a reader who has only the words draws the same figure."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest
from language.samples import BENCHMARKS, needs_benchmarks, problem_of
from report.english_reader import Reader, UnreadableError

from tgfast.figure import holds, survey
from tgfast.figure.batch import holding
from tgfast.figure.budget import Budget
from tgfast.figure.program import Program
from tgfast.figure.sampler import Sampler, generator
from tgfast.language.facts import Predicate
from tgfast.language.formats.folders import read_entries
from tgfast.language.problem import Problem
from tgfast.report.document import plain
from tgfast.report.statement.point_names import with_conventional_names
from tgfast.report.statement.writer import introduce, word_statement
from tgfast.search.searcher import Searcher, SearchSettings
from tgfast.store.encoding import to_problem

SEARCHES = [("mirror", True), ("mirror", False), ("rotation", False), ("none", False)]


@cache
def generated(symmetry, use_prior):
    settings = SearchSettings(symmetry, use_prior=use_prior, use_buffer=False, open_tries=0)
    searcher, problems = Searcher(settings, seed=0, stream=0), []
    while len(problems) < 40:
        found = searcher.walk().configurations[:2]
        problems += [to_problem(each, each.goals[0], "found") for each in found]
    return [with_conventional_names(problem) for problem in problems]


def other_figures(problem, count):
    """Not those that the wording saw, and as unlike each other as chance makes them."""
    program = Program((), problem.actions, goals=problem.goals)
    batch = Sampler(program, generator(1), Budget()).fresh(256)
    batch = batch[holding(batch) & (batch.separation > 0.003)]
    return [dict(zip(program.names, row, strict=True)) for row in batch.points[:count].tolist()]


def as_complex(points):
    return {name: complex(*place) for name, place in points.items()}


def sentences_of(statement):
    return [plain(sentence) for sentence in statement.sentences]


def assert_reads_back(problem, points):
    statement = word_statement(problem, points)
    figures = other_figures(problem, 3) or [as_complex(points)]
    for truth in figures:
        reader = Reader(truth).read(sentences_of(statement))
        drawn = {name: place for name, place in reader.known.items() if name in problem.points}
        assert drawn.keys() == set(problem.points) - statement.hidden
        assert drawn == pytest.approx({name: truth[name] for name in drawn}, abs=1e-6)
        assert reader.verdicts == [True] * len(problem.goals)
        for first, second in reader.open_pairs:
            swapped = truth | {first: truth[second], second: truth[first]}
            assert all(Reader(swapped).read(sentences_of(statement)).verdicts)


@pytest.mark.parametrize(("symmetry", "use_prior"), SEARCHES)
def test_generated_problems_read_back(symmetry, use_prior):
    for problem in generated(symmetry, use_prior):
        assert_reads_back(problem, problem.coordinates)


@needs_benchmarks
def test_the_papers_cases_read_back():
    """They have the arcs, incircles and pairs of intersections that a short search rarely makes."""
    cases = [
        each for each in read_entries([BENCHMARKS / "tong_cases"]) if isinstance(each, Problem)
    ]
    for case in cases[::3]:
        problem = with_conventional_names(case.without_auxiliaries())
        assert_reads_back(problem, survey(problem).figures[0].points)


def test_a_worded_goal_holds_exactly_where_the_goal_does():
    """A false goal is made true by solving for a special figure. Its words must follow suit."""
    chance, compared = Random(0), 0
    for problem in generated("mirror", True) + generated("rotation", False):
        name, size = chance.choice(
            [("coll", 3), ("cyclic", 4), ("perp", 4), ("cong", 4), ("eqangle", 4)]
        )
        points = [*chance.sample(problem.points[:-1], size - 1), problem.points[-1]]
        if name == "eqangle":
            a, b, c, d = chance.sample(points, 4)
            points = chance.choice([(a, b, a, c, a, c, a, d), (a, d, a, b, c, a, c, b)])
        elif name in ("perp", "cong") and chance.random() < 0.5:
            points[2] = points[0]
        goal = Predicate(name, tuple(points))
        program = Program((), problem.actions, [goal])
        solved = Sampler(program, generator(0), Budget()).fresh(128)
        usual = survey(problem.without_auxiliaries()).figures[0].points
        solved = solved[(solved.separation > 0.01) & (solved.coinciding == 0)]
        if not len(solved) or holds(goal, usual):
            continue
        words = sentences_of(word_statement(replace(problem, goals=(goal,), pinned=False), usual))
        if any(word in text for text in words for word in ("arc", "nearer", "same side")):
            continue  # such words are chosen from the figures in which the goal holds
        special = dict(zip(program.names, solved.points[0].tolist(), strict=True))
        assert Reader(special).read(words).verdicts == [True], words
        assert Reader(as_complex(usual)).read(words).verdicts == [False], words
        compared += 1
    assert compared >= 20


def test_auxiliaries_and_hidden_points_are_introduced_in_known_terms():
    for problem in generated("mirror", True)[::2]:
        points = survey(problem).figures[0].points
        statement = word_statement(problem, points)
        unseen = [each for each in problem.actions if statement.hidden >= set(each.outputs)]
        for action in (*unseen, *problem.auxiliaries):
            truth = as_complex(points)
            reader = Reader(truth).read(sentences_of(statement))
            reader.known |= {name: truth[name] for name in action.inputs}
            reader.read([plain(introduce(action, problem, points).sentence)])
            for name in action.outputs:
                assert reader.known[name] == pytest.approx(truth[name], abs=1e-6)


def test_small_problems_take_under_90_words():
    small = [each for each in generated("mirror", True) if len(each.actions) <= 10]
    assert len(small) >= 10
    for problem in small:
        assert (
            len(" ".join(sentences_of(word_statement(problem, problem.coordinates))).split()) < 90
        )


@pytest.mark.parametrize(
    "sentence",
    [
        "Let X be the midpoint of AD.",  # D is unknown
        "Line AB meets the circle with diameter AC at X.",  # which one?
        "Line AB meets the circumcircle of ABC again at X.",  # there is no other
        "Let X be the midpoint of the arc BC of the circumcircle of ABC.",
        "Let X be a point on segment BC.",  # it is not
        "The tangent at A to the circle with diameter BC meets BC at X.",
    ],
)
def test_the_reader_refuses_what_is_wrong_or_unclear(sentence):
    problem = problem_of("A, B, C = AcuteTriangle(); X = Free()")
    with pytest.raises(UnreadableError):
        Reader(other_figures(problem, 1)[0]).read(["Let ABC be a triangle.", sentence])
