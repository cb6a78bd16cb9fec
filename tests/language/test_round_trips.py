"""A random construction says the same in each of the four languages."""

from dataclasses import replace
from fractions import Fraction
from string import ascii_letters

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from language.samples import problem_of

from tgfast.kernels.search.actions import ACTIONS
from tgfast.language import InputError, write_problem
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.facts import Predicate
from tgfast.language.formats.alphageometry.aliases import NEWCLID, by_construction
from tgfast.language.predicates import PREDICATES
from tgfast.language.problem import Action, Call, Problem

seeded = settings(max_examples=40, derandomize=True, deadline=None, database=None)
NAMES = (*ascii_letters[22:40], "O1", "I_a", "A'", "é", "Ω", "AB", "pi", "x.1", "coll")
NUMBERS = st.builds(Fraction, st.integers(1, 11), st.just(12))


@st.composite
def problems(draw, constructions, names=NAMES, first=("Quadrilateral",) * 2):
    unused, known, actions = list(draw(st.permutations(names))), [], []

    def some(count):
        return tuple(draw(st.permutations(known))[:count])

    chosen = draw(st.lists(st.sampled_from(list(constructions)), min_size=1, max_size=4))
    for entry in map(CONSTRUCTIONS.get, [*first, *chosen]):
        call = Call(entry.name, some(len(entry.inputs.split())), entry.value and draw(NUMBERS))
        actions.append(Action(tuple(unused.pop() for _ in entry.outputs.split()), (call,)))
        known += actions[-1].outputs
    name = draw(st.sampled_from(sorted(PREDICATES.keys() - {"same", "simtri", "contri"})))
    value = draw(NUMBERS) if PREDICATES[name].value else None
    return Problem("text", tuple(actions), (Predicate(name, some(PREDICATES[name].arity), value),))


@seeded
@given(problems(by_construction(NEWCLID)))
def test_through_alphageometry(problem):
    converted = problem_of(write_problem(problem, "ag"))
    assert problem_of(write_problem(converted, "tg")) == replace(problem, chooses_branches=True)


@seeded
@given(problems(CONSTRUCTIONS))
def test_through_the_flat_format(problem):
    figure = {name: (index / 3, index**2 / 7) for index, name in enumerate(problem.points)}
    converted = problem_of(write_problem(problem, "flat", figure))
    assert converted.hypotheses == tuple(dict.fromkeys(problem.hypotheses))
    assert (converted.goals, converted.coordinates) == (problem.goals, figure)
    assert problem_of(write_problem(converted, "tg")) == converted


@seeded
@given(problems(ACTIONS, ascii_letters, ["BaseAcuteTriangle"] * 3))
def test_from_a_case_file(problem):
    lines = (
        f'Action({action.calls[0].construction}, "{"".join(action.inputs)}", '
        f'"{"".join(action.outputs)}")'
        for action in problem.actions
    )
    converted = problem_of("\n".join(lines))
    assert problem_of(write_problem(converted, "tg")).actions == problem.actions


@pytest.mark.parametrize("name", ["point a 1 2", "Format 2", "Action(x)", "fact (1)"])
def test_a_name_cannot_pass_for_a_clause_of_another_language(name):
    problem = replace(problem_of("A = Free()"), name=name)
    converted = problem_of(write_problem(problem, "ag"))
    assert (converted.name, converted.actions) == (f"_{name}", problem.actions)


@pytest.mark.parametrize(("language", "name"), [("flat", "a=b"), ("ag", "name")])
def test_a_point_whose_name_would_hide_the_language_is_refused(language, name):
    problem = problem_of(f'"{name}" = Free()')
    with pytest.raises(InputError, match="with these names"):
        write_problem(problem, language, {name: (0.0, 1.0)} if language == "flat" else None)
