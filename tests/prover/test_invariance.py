"""Deduction depends neither on the names of points nor on where the figure lies."""

import cmath
import math
from dataclasses import fields, is_dataclass, replace
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tgfast import prove, read_problems
from tgfast.figure import survey
from tgfast.language.facts import Predicate
from tgfast.language.problem import Action, Call, Problem

OWN = sorted((Path(__file__).parents[2] / "data" / "problems").glob("*.tg"))
FILES = [file for file in OWN if not read_problems(file)[0].authored]  # those of points alone
FORMS = ("whole", "weakened", "false")
# Names that look like one another, like keywords, like segments and like new points.
AWKWARD = "A B AB BA a b ab A' A'' A1 A_1 A11 X Y X1 x O pi sin prove angle e E1 é Ω 1 2A".split()  # noqa: SIM905

quick = settings(
    max_examples=30,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
cases = st.tuples(
    st.sampled_from([file.stem for file in FILES]),
    st.sampled_from(FORMS),
    st.sampled_from(["synthetic", "full"]),
)
names = st.permutations([*AWKWARD, *"CDFGHIJKLMN"])


@cache
def problem_of(name, form):
    """With coordinates. It may have lost a hypothesis, or have a false goal."""
    problem = read_problems(FILES[0].with_stem(name))[0]
    figure = survey(problem).figures[0]
    if form == "weakened":
        free = tuple(Action((point,), (Call("Free"),)) for point in problem.points)
        problem = Problem(name, free, problem.goals, (), problem.hypotheses[:-1], pinned=True)
    elif form == "false":
        a, b, c = problem.points[:3]
        problem = replace(problem, goals=(Predicate("aconst", (a, b, a, c), Fraction(1, 97)),))
    known = {*problem.points, *(point for each in problem.auxiliaries for point in each.outputs)}
    return replace(problem, coordinates={p: at for p, at in figure.points.items() if p in known})


def outcome(problem, rules):
    result = prove(problem, rules=rules, search="none", time_limit=600)
    assert result.rejected == 0, result.message
    return result.verdict


@cache
def expected(name, form, rules, pinned):
    problem = problem_of(name, form)
    return outcome(replace(problem, pinned=pinned or problem.pinned), rules)


def renamed(part, new):
    if isinstance(part, str):
        return new[part]
    if isinstance(part, tuple):
        return tuple(renamed(each, new) for each in part)
    if isinstance(part, dict):
        return {new[point]: place for point, place in part.items()}
    if not is_dataclass(part):
        return part
    # Points stand only in tuples and dictionaries; a field's own string is some other word.
    values = {each.name: getattr(part, each.name) for each in fields(part) if each.compare}
    return replace(part, **{k: renamed(v, new) for k, v in values.items() if type(v) is not str})


def moved(problem, exponent, turn, shift, pinned):
    """`shift` is in units of the figure's size."""
    factor = cmath.rect(10.0**exponent, turn)
    places = {p: (complex(*at) + shift) * factor for p, at in problem.coordinates.items()}
    coordinates = {point: (z.real, z.imag) for point, z in places.items()}
    return replace(problem, coordinates=coordinates, pinned=pinned or problem.pinned)


def test_the_cases_have_every_verdict():
    verdicts = [expected("simson_line", form, "full", True) for form in FORMS]
    assert verdicts == ["proved", "unproved", "refuted"]


@quick
@given(cases, names)
def test_renaming_points_changes_no_verdict(case, chosen):
    name, form, rules = case
    problem = problem_of(name, form)
    other = renamed(problem, dict(zip(problem.coordinates, chosen, strict=False)))
    assert outcome(other, rules) == expected(*case, False)


@quick
@given(
    cases,
    st.integers(-98, 95),
    st.floats(0, math.tau) | st.sampled_from([0, math.pi / 2, math.pi]),
    st.builds(cmath.rect, st.sampled_from([0, 1, 100, 10_000]), st.floats(0, math.tau)),
    st.booleans(),
)
def test_moving_turning_and_scaling_change_no_verdict(case, exponent, turn, shift, pinned):
    name, form, rules = case
    other = moved(problem_of(name, form), exponent, turn, shift, pinned)
    assert outcome(other, rules) == expected(*case, pinned)


@pytest.mark.parametrize(
    ("exponent", "shift", "cause"),
    [(-200, 0, "too small"), (0, 2e6, "from the origin"), (0, 1e12, "from the origin")],
)
def test_a_place_that_numbers_cannot_hold_is_refused_only_if_pinned(exponent, shift, cause):
    problem = problem_of("simson_line", "whole")
    result = prove(moved(problem, exponent, 1, shift, pinned=True), search="none")
    assert (result.verdict, cause in result.message) == ("invalid", True)
    suggested = survey(moved(problem, exponent, 1, shift, pinned=False)).figures[-1]
    assert outcome(replace(problem, coordinates=suggested.points, pinned=True), "full") == "proved"
