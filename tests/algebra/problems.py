"""Small problems for the tests of exact algebra."""

import json

from tgfast import parse_problems, prove
from tgfast.language.problem import Problem

TRIANGLE = "A, B, C = Triangle()\n"
MIDLINE = TRIANGLE + "M = MidPoint(A, B); N = MidPoint(A, C)\nprove para(MN, BC)\n"
INCENTRE = (
    TRIANGLE + "I = InCenter(A, B, C)\nM = OnLine(A, I), OnCircumcircle(A, B, C)\nprove MI = MB\n"
)
SECANT = (
    TRIANGLE + "O = Circumcenter(A, B, C); P = Point(); Q = Point()\n"
    "X = OnLine(P, Q), OnCircle(O, A); Y = OnLine(P, Q), OnCircle(O, A)\n"
    "Z = OnLine(P, A), OnCircle(O, A)\nprove PX * PY = PA * PZ\n"
)
PTOLEMY = (
    TRIANGLE + "D = OnCircumcircle(A, B, C)\nwhere convex(ABCD)\n"
    "prove AC * BD = AB * CD + AD * BC\n"
)
TOUCHING = (  # the two curves through X touch
    TRIANGLE + "I = InCenter(A, B, C); E = Foot(A, I, C)\n"
    "X = OnLine(B, C), OnCircle(I, E)\nprove perp(IX, BC)\n"
)
GOLDEN = TRIANGLE + "assume angle(BAC) = 36; AB = AC\nfind AB / BC\n"
PINWHEEL = (
    "K, L, M = EquilateralTriangle(); U = Point(); V = OnSegment(L, U); W = OnSegment(M, V)\n"
    "assume coll(K, U, W); KU = LV; LV = MW\nwhere inside(U, KLM); between(K, U, W)\n"
    "prove UV = VW\n"
)


def read(text):
    (problem,) = parse_problems(text)
    assert isinstance(problem, Problem), problem
    return problem


def computed(text, **options):
    return prove(read(text), method="algebra", **options)


def record(text):
    result = computed(text)
    assert result.has_proof, result.message
    return json.loads(json.dumps(result.to_json()))
