import math

import pytest
from algebra.problems import GOLDEN, INCENTRE, MIDLINE, PTOLEMY, SECANT, TOUCHING, TRIANGLE, record

from soundness import computations
from soundness.findings import Findings
from tgfast.checker import ProofError, check_saved
from tgfast.checker.quotients import Ring
from tgfast.language.formats.folders import read_entries

_ISOSCELES = TRIANGLE + "M = MidPoint(B, C)\nassume AB = AC\nprove perp(AM, BC)\n"


def _rejected(saved, cause):
    with pytest.raises(ProofError, match=cause):
        check_saved(saved)


def _without(saved, line):
    lines = saved["problem"].splitlines()
    kept = [each for each in lines if line not in each]
    assert len(kept) < len(lines)
    return {**saved, "problem": "\n".join(kept)}


@pytest.mark.parametrize("part", [0, 1])
def test_a_coordinate_that_is_slightly_off(part):
    saved = record(INCENTRE)
    number = saved["computation"]["points"]["M"][part]
    number[:] = computations.scaled(number[0], 10**20 + 1), computations.scaled(number[1], 10**20)
    _rejected(saved, "not an identity")


def test_the_other_sign_of_a_root():
    saved = record(SECANT)
    root = saved["computation"]["roots"][-1]
    root["near"] = [-x for x in root["near"]]
    _rejected(saved, "elsewhere than the saved figure")


def test_the_other_sign_of_a_length():
    saved = record(PTOLEMY)
    number = saved["computation"]["lengths"][0]["is"]
    number[0] = " + ".join(f"-{term}" for term in number[0].replace(" - ", " + -").split(" + "))
    number[0] = number[0].replace("--", "").replace("+ -", "- ")
    _rejected(saved, "not positive")


def test_a_length_with_the_wrong_square():
    saved = record(PTOLEMY)
    number = saved["computation"]["lengths"][0]["is"]
    number[0] = computations.scaled(number[0], 2)
    _rejected(saved, "right square")


def test_a_special_case():
    _rejected(_without(record(_ISOSCELES), "assume"), "covers 5 of the 6 degrees")


def test_a_special_case_with_an_idle_parameter():
    saved = _without(record(_ISOSCELES), "assume")
    saved["computation"]["parameters"]["z"] = [0.5, 0]
    _rejected(saved, "covers 5 of the 6 degrees")


def test_a_hypothesis_without_slope_removes_no_freedom():
    """(AB − AC)²(AB − BC) vanishes to second order, so its rank says nothing."""
    saved = record(_ISOSCELES)
    lines = [each for each in saved["problem"].splitlines() if "assume" not in each]
    saved["problem"] = "\n".join([*lines[:-1], "assume (AB - AC)^2 = 0", lines[-1]])
    with pytest.raises(ProofError):
        check_saved(saved)


def test_curves_that_touch_only_in_a_special_case():
    saved = record(TOUCHING)
    saved["problem"] = saved["problem"].replace("InCenter(A, B, C)", "OnBisector(B, A, C)")
    _rejected(saved, "degrees of freedom")


def test_another_goal():
    saved = record(MIDLINE)
    saved["problem"] = saved["problem"].replace("para", "cong")
    _rejected(saved, "not the problem's goal")
    saved["goals"] = [saved["goals"][0].replace("para", "cong")]
    _rejected(saved, "goal 0: it is not an identity")


def test_another_figure():
    saved = record(MIDLINE)
    other = record("C, B, A = Triangle()\n" + MIDLINE.removeprefix(TRIANGLE))
    _rejected({**saved, "points": other["points"]}, "elsewhere than the saved figure")


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ([["1", "-4", "1"]], "does not have the value"),
        ([["0"]], "needs a polynomial"),
        ([], "must list"),
    ],
)
def test_another_answer(values, cause):
    saved = record(GOLDEN)
    saved["computation"]["values"] = values
    _rejected(saved, cause)


def test_another_root_of_unity():
    saved = record(GOLDEN)
    saved["computation"]["turns"]["5"] = ["1", "1"]
    _rejected(saved, "first root of unity")


def test_conditions_must_be_listed():
    saved = record(PTOLEMY)
    saved["conditions"] = [each for each in saved["conditions"] if "is positive" not in each]
    _rejected(saved, "does not list the condition `the expression for")


@pytest.mark.parametrize(
    ("root", "number", "cause"),
    [
        (None, ["0", "0"], "denominator vanishes"),
        ({"of": "z^2 - 1", "near": [1, 0]}, ["0", "z - 1"], "denominator vanishes"),
        ({"of": "z^2", "near": [0, 0]}, ["z", "1"], "simple root"),
        ({"of": "z^2 - 2*z + 1", "near": [1, 0]}, ["z - 1", "1"], "simple root"),
        ({"of": "z^2 - 2", "near": [1.5, 0]}, ["0", "1"], "simple root"),
        ({"of": "2*z^2 - 2", "near": [1, 0]}, ["0", "1"], "monic"),
        ({"of": "1", "near": [1, 0]}, ["0", "1"], "monic"),
        ({"of": "z^99 - 1", "near": [1, 0]}, ["0", "1"], "degree at most"),
        ({"of": "z^2 - 1", "near": [float("nan"), 0]}, ["0", "1"], "finite"),
        (None, ["(1 + 1)^999", "1"], "sum of terms"),
        (None, ["9" * 301, "1"], "300 digits"),
        (None, ["y", "1"], "sum of terms"),
        (None, [0, 1], "is a string"),
        (None, ["1 + " * 500_000 + "1", "1"], "500,000 terms"),
        ({"of": "z^2 - 1", "near": [1, 0]}, ["z^999*z^999", "1"], "degree 1,000"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_malformed_numbers(root, number, cause):
    saved = record(MIDLINE)
    saved["computation"]["roots"] += [{"name": "z", **root}] if root else []
    saved["computation"]["points"]["A"][0] = number
    _rejected(saved, cause)


def test_a_product_of_lengths_is_given_once():
    saved = record(PTOLEMY)
    saved["computation"]["lengths"] *= 2
    _rejected(saved, "twice")


def test_short_polynomials_with_a_huge_quotient_are_not_divided():
    ring = Ring({"parameters": {name: [0.5, 0] for name in "abcd"}, "roots": []})
    variables = [ring.read([name, "1"])[0].above for name in "abcd"]
    above, below = (math.prod(x**n - 1 for x in variables) for n in (60, 1))
    assert ring.coprime(above, below) == (above, below)


def test_work_is_limited(monkeypatch):
    saved = record(SECANT)
    monkeypatch.setattr("tgfast.checker.quotients.MOST_WORK", 10_000)
    _rejected(saved, "too much work")


@pytest.mark.parametrize("own", [(), read_entries(["data/problems"])], ids=["searched", "own"])
def test_a_small_campaign(own):
    findings = Findings()
    computations.attack(0, 0, 30, own, findings)
    assert findings.faults == []
    assert findings.counts[computations.ALTERED] == 30
    assert findings.counts[computations.COORDINATES]
