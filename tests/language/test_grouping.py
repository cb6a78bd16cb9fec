"""Points that are written together never pass for other arguments than they seem to be."""

import re

import pytest
from language.samples import error_of, problem_of

from tgfast.language import parse_action
from tgfast.language.constructions import CONSTRUCTIONS

POINTS = "A, B, C = Triangle(); D, E, F, O = Quadrilateral()\n"
GROUPED = [entry for entry in CONSTRUCTIONS.values() if entry.grouping]


@pytest.mark.parametrize("entry", GROUPED, ids=lambda entry: entry.name)
def test_each_grouping_reads_as_the_plain_call(entry):
    inputs, outputs = entry.inputs.split(), entry.outputs and f"{entry.outputs} ="
    grouped = re.sub(r"⊙(.)(.)", r"circle(\1, \2)", entry.grouping.replace(" ", ", "))
    grouped += ", 2" * bool(entry.value)
    assert parse_action(f"{outputs} {entry.name}({grouped})", inputs).inputs == tuple(inputs)


@pytest.mark.parametrize(
    ("clause", "cause"),
    [
        ("X = Foot(AB, C)", "`A B` does not fit"),
        ("X = OnParallel(BC, A)", "the parallel to AB through P"),
        ("X = OnLine(circle(O, A))", "do not fit"),
        ("X = OnTangent(circle(O, A))", "the tangent at A"),
        ("X, Y = TangentPoints(circle(O, A), D)", "the tangents from P"),
        ("X, Y = IntersectCircleCircle(line(AB), circle(O, C))", "the line `A B`"),
        ("prove midpoint(AB, O)", "`midp(M, AB)`"),
        ("prove circle(ABC, O)", "`circle(O, ABC)`"),
        ("prove perp(A, BC)", "`perp(AB, CD)`"),
        ("prove eqangle(AB, CD, EF)", "`eqangle(ABC, DEF)`"),
        ("prove cyclic(circle(O, A), B, C)", "the circle `O A`"),
        ("prove coll(circle(ABC), D)", "the circle `A B C`"),
        ("prove perp(circle(O, A), circle(B, C))", "the circle `O A`"),
        ("prove ∠ABC ≅ ∠DEF", "write `=`"),
        ("prove AB ≅ CD", "write `=`"),
        ("prove congruent(angle(ABC), angle(DEF))", "the angle `A B C`"),
        ("prove tangent(DE, circle(AB))", "`circle(point, point)`"),
        ("where between(O, AB)", "`between(A, M, B)`"),
        ("where same_side(AB, C, D)", "`same_side(C, D, AB)`"),
        ("where inside(ABC, O)", "`inside(P, △ABC)`"),
        ("where outside(O, angle(ABC))", "the angle `A B C`"),
    ],
)
def test_a_grouping_that_would_mean_something_else_is_refused(clause, cause):
    assert cause in error_of(POINTS + clause).cause


@pytest.mark.parametrize(
    ("grouped", "plain"),
    [
        ("X = Foot(A, BC)", "X = Foot(B, A, C)"),
        ("X = IsogonalConjugate(D, ABC)", "X = IsogonalConjugate(A, B, C, D)"),
        ("X = Foot(BAC)", "X = Foot(B, A, C)"),
        ("X = OnBisector(∠BAC)", "X = OnBisector(B, A, C)"),
        ("X = OnCircumcircle(circle(ABC))", "X = OnCircumcircle(A, B, C)"),
        ("X = Reflect(O, line(B, C))", "X = Reflect(O, B, C)"),
        ("prove cyclic(circle(ABC), D)", "prove cyclic A B C D"),
        ("prove coll(AB, C)", "prove coll A B C"),
        ("prove eqratio(ratio(AB, CD), ratio(AC, EF))", "prove eqratio A B C D A C E F"),
        ("where inside(O, △ABC)", "where inside(O, A, B, C)"),
    ],
)
def test_a_grouping_that_fits_changes_nothing(grouped, plain):
    assert problem_of(POINTS + grouped) == problem_of(POINTS + plain)
