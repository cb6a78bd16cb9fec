"""Each theme is seen in a statement as tgfast words it, and not in one that lacks it."""

import pytest

from tgfast.figure import survey
from tgfast.language import parse_problems
from tgfast.report.document import plain
from tgfast.report.statement.writer import word_statement
from tgfast.search.themes import THEMES, themes_of

TRIANGLE = "A, B, C = AcuteTriangle(); "
FIGURES = {
    "incentre": TRIANGLE + "X = InCenter(A, B, C)",
    "incircle": TRIANGLE + "ω = Incircle(ABC); X = Contact(ω, BC)",
    "excentre": TRIANGLE + "X = ExCenter(A, B, C)",
    "excircle": TRIANGLE + "ω = Excircle(ABC); X = Contact(ω, BC)",
    "orthocentre": TRIANGLE + "X = OrthoCenter(A, B, C)",
    "circumcentre": TRIANGLE + "Ω = Circumcircle(ABC); X = Center(Ω)",
    "circumcircle": TRIANGLE + "Ω = Circumcircle(ABC); X = On(Ω)",
    "altitude": TRIANGLE + "X = Foot(A, BC)",
    "tangent": TRIANGLE + "Ω = Circumcircle(ABC); X = Intersect(TangentAt(A, Ω), BC)",
    "reflection": TRIANGLE + "X = Reflect(A, BC)",
    "midpoint": TRIANGLE + "M = MidPoint(B, C); X = MidPoint(A, M)",
    "bisector": TRIANGLE + "X = Intersect(Bisector(BAC), BC)",
    "arc": TRIANGLE + "X = MidPoint(arc(BAC))",
    "parallel": TRIANGLE + "X = On(Parallel(A, BC))",
    "mixtilinear": TRIANGLE + "ω = Mixtilinear(ABC); X = Contact(ω, AB)",
    "isosceles": "A, B, C = IsoscelesTriangle(); X = OnLine(B, C)",
    "right triangle": "A, B, C = RightTriangle(); X = OnLine(B, C)",
    "quadrilateral": "A, B, C, X = CyclicQuadrilateral()",
    "two circles": "ω1 = FreeCircle(); ω2 = FreeCircle(); A, B = Intersect(ω1, ω2); X = On(ω1)",
}


def themes(figure):
    (problem,) = parse_problems(f"{figure}; prove XA = XB")
    statement = word_statement(problem, survey(problem).figures[0].points)
    return themes_of(" ".join(map(plain, statement.sentences)))


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_shows(theme):
    assert theme in themes(FIGURES[theme])


def test_none_shows_by_accident():
    assert themes(TRIANGLE + "X = OnLine(B, C)") == set()
    assert themes(FIGURES["incircle"]) == {"incircle"}
