from dataclasses import replace
from fractions import Fraction

import pytest
from checker.harness import Case, polar, relation
from checker.instances import CIRCLE, FAN, FLAT, LINE, MIRRORED, SQUARE, TWINS

from tgfast.checker import ProofError
from tgfast.language.facts import Relation

FIVE = CIRCLE | {"E": polar(230), "F": polar(10)}
PRODUCT = relation("product", PAPB=1, PCPD=-1)
ALMOST = {"A": 0, "B": 1, "C": polar(50, 1 + 1e-10)}
TWICE_RIGHT = relation("direction", OA=2, OD=-2)


def chase(rule, points, cited, fact):
    return Case(rule, "", points, cited, fact)


# fmt: off
FOLLOWS = [
    chase("angle chase", SQUARE, ["perp AB BC", "perp BC CD"], "para AB CD"),
    chase("angle chase", FAN, ["aconst OA OB 1/6", "aconst OD OB 2/3"], "perp OA OD"),
    chase("angle chase", FAN, [TWICE_RIGHT, relation("direction", "1/2", OA=3, OD=-3)],
          "perp OA OD"),
    chase("angle chase", FIVE, ["cyclic ABCDE"], "eqangle EB EC AB AC"),
    chase("angle chase", FIVE, ["cyclic ABCD", "cyclic BCDE"], "cyclic EABCD"),
    chase("angle chase", FIVE, ["cyclic ABCD", "cyclic BCDF"], "cyclic AFBC"),
    chase("angle chase", FLAT, ["coll ABC", "coll BCD"], "coll DABC"),
    chase("angle chase", MIRRORED, ["simtri ABC XYZ"], "eqangle CA CB ZY ZX"),
    chase("ratio chase", LINE, ["midp M AB", "rconst AC AB 3"], "rconst AC BM 6"),
    chase("ratio chase", SQUARE, [relation("square", AC=1, AB=-2), "cong AB AD"],
          relation("log", 2, AC=2, AD=-2)),
    chase("ratio chase", LINE, [relation("log", 36, AC=2, AM=-2), "rconst AB AM 2"],
          "rconst AC AB 3"),
    chase("length chase", LINE, [relation("length", AB=1, BC=1, AC=-1), "rconst AC AB 3"],
          "rconst BC AB 2"),
    chase("length chase", LINE, [relation("square", AC=1, AB=-9)], "rconst AC AB 3"),
    chase("square chase", SQUARE, [relation("square", AB=1, BC=1, AC=-1), "cong AB BC"],
          relation("log", 2, AC=2, AB=-2)),
    chase("definition", LINE, ["para AM AB", "rconst AM AB 1/2", "rconst AB BM 2"], "midp M AB"),
    chase("definition", CIRCLE, ["cong OA OB", "cong OB OC"], "circle O CAB"),
    chase("definition", SQUARE, ["simtri ABC BCD", "cong AC BD"], "contri ABC BCD"),
    chase("definition", TWINS, ["same PQ"], "cong AP AQ"),
    chase("definition", TWINS, ["same PQ"], "coll APQ"),
    chase("definition", FIVE, ["same AF", "cyclic ABCD"], "cyclic ABCDF"),
    chase("definition", CIRCLE, [PRODUCT], relation("product", DPCP=2, BPPA=-2)),
]

DOES_NOT_FOLLOW = [
    chase("angle chase", FAN, [TWICE_RIGHT], "perp OA OD"),
    chase("angle chase", FAN, ["eqangle OA OB OB OC", "aconst OA OC 1/3"], "aconst OA OB 1/6"),
    chase("angle chase", FAN, ["aconst OA OB 1/6"], "aconst OB OA 1/6"),
    chase("angle chase", FLAT, ["coll ABCD"], "cyclic ABCD"),
    chase("angle chase", SQUARE, ["para AB CD"], "coll ABCD"),
    chase("angle chase", CIRCLE, ["cong OA OB"], "cong OA OB"),
    chase("ratio chase", FLAT, ["coll ABC"], "coll ABC"),
    chase("ratio chase", LINE, ["rconst AM AB 1/2"], "cong AM AB"),
    chase("ratio chase", LINE, ["rconst AM AB 1/2"], "rconst AB AM 1/2"),
    chase("ratio chase", ALMOST, ["rconst AC AB 10000000001/10000000000"], "cong AB AC"),
    chase("length chase", SQUARE, [relation("square", AC=1, AB=-2)], "rconst AC AB 2"),
    chase("definition", CIRCLE, ["cong OA OB"], "midp O AB"),
    chase("definition", MIRRORED, ["simtri ABC XYZ"], "contri ABC XYZ"),
    chase("definition", TWINS, ["coll APQ", "cong AP AQ"], "same PQ"),
    chase("definition", TWINS, [], "coll APQ"),
    chase("definition", TWINS, ["coll APQ", "coll BPQ"], "coll ABPQ"),
    chase("definition", FIVE, ["cyclic ABCF", "cyclic ABDF"], "cyclic ABCDF"),
    chase("definition", CIRCLE, [PRODUCT], relation("product", PAPC=1, PBPD=-1)),
]
# fmt: on


@pytest.mark.parametrize("case", FOLLOWS, ids=str)
def test_a_fact_follows_from_all_that_is_cited_and_no_less(case):
    case.check()
    for dropped in case.cited:
        with pytest.raises(ProofError, match="does not follow"):
            replace(case, cited=[fact for fact in case.cited if fact != dropped]).check()


@pytest.mark.parametrize("case", DOES_NOT_FOLLOW, ids=str)
def test_a_fact_does_not_follow(case):
    with pytest.raises(ProofError, match="does not follow"):
        case.check()


def test_a_ratio_near_one_gives_no_base_angles():
    cited = ["rconst AC AB 10000000001/10000000000"]
    with pytest.raises(ProofError, match="premise"):
        Case("base angles", "ABC", ALMOST, cited, "eqangle BA BC CB CA").check()


def test_contradictory_constants_prove_nothing():
    cited = ["rconst AC AB 10000000001/10000000000", "cong AB AC"]
    with pytest.raises(ProofError, match="contradict"):
        chase("ratio chase", ALMOST, cited, "cong AB AC").check()


def test_huge_exponents_are_not_raised():
    huge = 10**40
    fact = relation("log", 1, AC=huge, BC=-huge, AB=huge, AM=-huge)
    cited = ["rconst AC BC 3/2", "rconst AB AM 2"]
    with pytest.raises(ProofError, match="does not follow"):
        chase("ratio chase", LINE, cited, fact).check()


@pytest.mark.parametrize(
    ("fact", "reason"),
    [
        ("cong PQ PQ", "coincide"),
        (relation("length", PQ=1), "coincide"),
        (relation("direction", AB="1/2", CD="-1/2"), "integer"),
        (relation("log", 0, AB=1, CD=-1), "positive"),
        (relation("square", 1, AB=1), "must equal 0"),
        (Relation("length", ((Fraction(1), ("A", "B", "C")),), Fraction(0)), "no term of 3"),
    ],
)
def test_a_meaningless_fact_is_rejected(fact, reason):
    with pytest.raises(ProofError, match=reason):
        chase("definition", TWINS, [], fact).check()


def test_similarity_lists_its_orientation():
    case = chase("angle chase", MIRRORED, ["simtri BAC YXZ"], "eqangle CA CB ZY ZX")
    assert case.check() == ["ABC and XYZ are oriented oppositely"]


@pytest.mark.parametrize("fact", ["perp OA OD", "perp DO OA", "aconst OD OA 1/2"])
def test_division_lists_its_branch(fact):
    case = chase("divide angle", FAN, [TWICE_RIGHT], fact)
    assert case.check() == ["d(AO) − d(DO) is within 45° of 90°"]


@pytest.mark.parametrize(
    ("cited", "fact", "reason"),
    [
        ([TWICE_RIGHT], "para OA OD", "does not single out"),
        ([TWICE_RIGHT], "aconst OA OD 5000000001/10000000000", "not a multiple"),
        ([TWICE_RIGHT], "aconst OA OB 1/6", "not a multiple"),
        (["perp OA OD"], "perp OA OD", "not a multiple"),
        ([], "perp OA OD", "one relation"),
    ],
)
def test_a_wrong_division_is_rejected(cited, fact, reason):
    with pytest.raises(ProofError, match=reason):
        chase("divide angle", FAN, cited, fact).check()
