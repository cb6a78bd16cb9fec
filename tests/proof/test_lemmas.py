import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from tgfast.checker import check_proof
from tgfast.language import InputError, parse_problems
from tgfast.proof.lemmas import library
from tgfast.proof.lemmas.library import Entry, cited_lemmas, entries
from tgfast.proof.lemmas.matching import Matcher
from tgfast.proof.lemmas.patterns import Pattern
from tgfast.proof.reasoner import size_of
from tgfast.proof.rule_sets import FULL
from tgfast.proof.steps import CITED, Step
from tgfast.propose.known.instances import exact_figure
from tgfast.prover.expansion import Expanded, expanded, holds_on
from tgfast.prover.result import Result

each_lemma = pytest.mark.parametrize("lemma", cited_lemmas(), ids=lambda lemma: lemma.name)


@cache
def points_of(problem):
    return exact_figure(problem).points


def named(name):
    return next(lemma for lemma in cited_lemmas() if lemma.name == name)


def places_of(points):
    return [complex(*place) / size_of(points) for place in points.values()]


@each_lemma
def test_each_lemma_is_found_in_its_figure_and_stands_for_checked_steps(lemma):
    problem = replace(lemma.entry.problem.without_auxiliaries(), goals=(lemma.goal,))
    points, roles = points_of(lemma.entry.problem), list(lemma.slots)
    assert list(range(len(roles))) in Matcher(places_of(points)).matches(Pattern(lemma)).tolist()

    givens = [Step(fact, "given") for fact in lemma.hypotheses]
    citation = lemma.cited_on(roles)
    cited = Step(lemma.goal, CITED, tuple(range(len(givens))), {"on": roles}, citation=citation)
    whole = expanded(Expanded((*givens, cited), (), points), ())
    proof = Result(name="", verdict="proved", problem=problem, goals=problem.goals)
    check_proof(replace(proof, **whole._asdict()).to_json())
    assert "{" not in citation.phrase


def test_a_figure_without_the_lemma_has_no_match():
    points = points_of(named("Simson line").entry.problem)
    moved = {**points, "P": (points["P"][0] + 1e-4, points["P"][1])}
    assert not len(Matcher(places_of(moved)).matches(Pattern(named("Simson line"))))


def test_the_point_that_an_instance_lacks_is_found_among_spare_places():
    lemma = named("incentre-excentre lemma")
    *present, arc_midpoint = places_of(points_of(lemma.entry.problem))
    matcher = Matcher(present, [arc_midpoint + 0.01, arc_midpoint])
    found = [row for rows in matcher.matches_but_one(Pattern(lemma)) for row in rows.tolist()]
    assert [0, 1, 2, 3, 5] in found
    assert not any(4 in row for row in found)


def test_a_lemma_does_not_hold_where_its_premises_say_too_little():
    # In an isosceles triangle the bisector is the perpendicular bisector, so M is anywhere on it.
    lemma = named("bisector meets the perpendicular bisector")
    assert not holds_on(lemma, [(0, 1), (-0.6, -0.8), (0.6, -0.8), (0, -1)], FULL)
    assert holds_on(lemma, [(0.6, 0.8), (-0.6, -0.8), (0.6, -0.8), (0, -1)], FULL)


@pytest.mark.parametrize(
    "text",
    [
        "A, B, C1 = IsoscelesTriangle(); prove cong(AB, AC1)",
        "A, B, C = IsoscelesTriangle(); prove angle(ABC) = angle(ACB)",
    ],
)
def test_an_entry_that_cannot_be_cited_is_refused(text):
    with pytest.raises(InputError, match="a cited lemma"):
        library._lemmas(Entry(parse_problems(text)[0], "cite", "it"))


def test_every_mark_in_the_file_is_read_and_counted_in_the_manual():
    root = Path(__file__).parents[2]
    marks = re.findall(r"^# (?:school|cite)", (root / "data" / "lemmas.tg").read_text(), re.M)
    cited = [entry for entry in entries() if entry.words]
    school = sum(entry.is_school for entry in cited)
    assert len(marks) == len(cited)
    page = (root / "docs" / "lemmas.md").read_text()
    assert f"{school} school facts and {len(cited) - school} forms of named lemmas" in page
