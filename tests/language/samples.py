"""One small problem in each language, and ways to read them, for the tests of this folder."""

from pathlib import Path

import pytest

from tgfast.language import InputError, parse_problems
from tgfast.language.problem import Problem

BENCHMARKS = Path(__file__).parents[3] / "shared" / "benchmarks"
needs_benchmarks = pytest.mark.skipif(
    not BENCHMARKS.is_dir(), reason="the outside problem sets are not beside the repository"
)

PAPER = """\
problem median lemma
A, B, C = BaseAcuteTriangle()
D = MidPoint(B, C); E = InCenter(A, B, C)
F = Foot(B, E, C); G = Foot(A, E, C); H = Foot(A, E, B)
I = IntersectLineLine(E, F, G, H)
auxiliary J = Para(I, C, B, A); K = Para(I, B, C, A)
prove eqline(AI, DI)
"""
NATIVE = """\
problem contest
A, B, C = Triangle(); O1 = Circumcenter(A, B, C); I_a = ExCenter(A, B, C)
A' = OnLine(A, I_a), OnCircle(O1, A); É = OnAngle(A, B, -15)
auxiliary M = MidPoint(B, C); N = MidPoint(A, C)
assume AB + BÉ = 2 AC
where acute(angle(ABC)); AB < AC
prove cong(A'B, A'I_a); angle(BAA') - angle(A'AC) = 0; tangent(O1É, BCI_a)
find AB/AC
place A (0.5, -1)
"""
ALPHAGEOMETRY = """\
first
a@0_2 b@-1_0.5 c = triangle a b c; m = midpoint m b c; é = s_angle a b é -15 ? cong m b m c
second
a b = segment; c' = on_bline a b, on_dia a b | m = midpoint a b ? aconst a b a c' 45o; diff a b
"""
TONG = """\
Action(BaseAcuteTriangle, "", "ABC")
Action(CircumscribedCircle, "ABC", "O")
Action(CenterCircle, "OA")
Action(MidArc, "BCO", "m")

Action(PerpendicularLine, "BOC", "D")

Fact("eqangle", [Angle(*"BAm"), Angle(*"mAC")])
Fact("eqcircle", [Circle("O", ["m"]), Circle(None, [*"ABC"])])
"""
FLAT = """\
point a -1 0
point b' 1 0
point é 0 2.5e0
point m 0 0
assume midp m a b'
assume cong é a é b'
prove aconst a b' m é 1/2
"""
SAMPLES = {"native": NATIVE, "alphageometry": ALPHAGEOMETRY, "tong": TONG, "flat": FLAT}
FREE_POINTS = "A, B, C, D = Quadrilateral(); E, F, G, H = Quadrilateral()\n"


def problem_of(text):
    (problem,) = parse_problems(text)
    assert isinstance(problem, Problem), problem
    return problem


def error_of(text):
    try:
        (result,) = parse_problems(text, "input.txt")
    except InputError as error:
        return error
    assert isinstance(result, InputError), result
    return result


def texts(items):
    return [str(item) for item in items]
