"""A whole saved proof, and each way of tampering with it."""

from copy import deepcopy
from functools import cache

import pytest
from checker.harness import record, step

from tgfast.checker import ProofError, check_proof, check_saved

PROBLEM = """
A, B, C = Triangle()
M = MidPoint(B, C)
assume perp(AB, AC)
prove cong(MA, MB)
"""


def median_proof():
    return deepcopy(checked_median_proof())


@cache
def checked_median_proof():
    """The median to the hypotenuse is half of it, by way of a midline."""
    steps = [
        step("perp AB AC", "given"),
        step("midp M BC", "given"),
        step("midp N AB", "auxiliary"),
        step("simtri BNM BAC", "similar by SAS", 1, 2, on="BNMBAC"),
        step("perp NM AB", "angle chase", 0, 2, 3),
        step("simtri NAM NBM", "similar by SAS", 2, 4, on="NAMNBM"),
        step("cong MA MB", "ratio chase", 5),
    ]
    points = {"A": 0, "B": 4, "C": 3j, "M": 2 + 1.5j, "N": 2}
    saved = record(PROBLEM, points, steps, ["N = MidPoint(A, B)"])
    return saved | {"conditions": check_proof(saved)}


def changed(path, value):
    saved = target = median_proof()
    for key in path[:-1]:
        target = target[key]
    target[path[-1]] = value
    return saved


def test_a_correct_proof_is_accepted_with_its_conditions():
    saved = median_proof()
    check_saved(saved)
    assert saved["conditions"][0] == "points that are apart in the figure are distinct"
    assert "ABC and BMN are oriented alike" in saved["conditions"]
    assert "AMN and BMN are oriented oppositely" in saved["conditions"]
    assert len(set(saved["conditions"])) == len(saved["conditions"])


@pytest.mark.parametrize("scale", [1e-12, 1e12])
def test_the_unit_of_length_does_not_matter(scale):
    saved = median_proof()
    saved["points"] = {name: [x * scale, y * scale] for name, (x, y) in saved["points"].items()}
    assert check_proof(saved) == saved["conditions"]


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (("steps", 6, "rule"), "given", r"step 6 \(given\): it is not a hypothesis"),
        (("steps", 2, "rule"), "given", "not a hypothesis"),
        (("steps", 4, "rule"), "auxiliary", "not part of an auxiliary's definition"),
        (("steps", 4, "rule"), "ratio chase", "does not follow"),
        (("steps", 4, "rule"), "obvious", "no such rule"),
        (("steps", 3, "rule"), "similar by SSS", "premise `eqratio"),
        (("steps", 4, "fact"), "aconst N M A B 1/3", "does not follow"),
        (("steps", 4, "fact"), "perp M A B C", "does not follow"),
        (("steps", 4, "fact"), "perp M Z A B", "Z is not a point"),
        (("steps", 4, "from"), [2, 3], "does not follow"),
        (("steps", 4, "from"), [4], "only earlier steps"),
        (("steps", 4, "from"), [0, 2, 3, 5], "only earlier steps"),
        (("steps", 4, "from"), [0, 2, -1], "only earlier steps"),
        (("steps", 3, "on"), list("BNMBCA"), "premise"),
        (("steps", 3, "ratio"), "1e999999999", "not a fraction"),
        (("steps",), [], "no step reaches it"),
        (("goals",), [], "must list the problem's 1 goals"),
        (("goals", 0), "perp A B A C", "not the problem's goal"),
        (("problem",), PROBLEM.replace("assume perp(AB, AC)", ""), "not a hypothesis"),
        (("problem",), PROBLEM.replace("prove cong(MA, MB)", ""), "no goal"),
        (("problem",), PROBLEM + "prove cong(MA, MC)", "2 goals"),
        (("problem",), PROBLEM + "assume cong(AB, AC)", "`cong A B A C`: it is false"),
        (("problem",), "A = Nonsense()", "cannot be read"),
        (("points", "M"), [2, 1.5001], "hypothesis `midp M B C`: it is false"),
        (("points", "N"), [2.0001, 0], "auxiliary .* false in the figure"),
        (("points", "N"), [float("nan"), 0], "finite"),
        (("points", "Z"), [1, 1], "those that are defined"),
        (("auxiliaries",), [], "those that are defined"),
        (("auxiliaries", 0, "points"), ["M"], "not those that its text defines"),
        (("auxiliaries", 0, "text"), "N = OnLine(A, B)", "not part of an auxiliary's definition"),
        (("conditions",), [], "does not list the condition"),
        (("verdict",), "unproved", "not `proved`"),
        (("format",), 3, "in format 3"),
    ],
)
def test_tampering_is_rejected(path, value, reason):
    with pytest.raises(ProofError, match=reason):
        check_saved(changed(path, value))


def test_every_condition_must_be_listed():
    saved = median_proof()
    for dropped in saved["conditions"]:
        kept = [condition for condition in saved["conditions"] if condition != dropped]
        with pytest.raises(ProofError, match=dropped):
            check_saved(saved | {"conditions": kept})


def paths_in(value, path=()):
    if path:
        yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths_in(value[key], (*path, key))


@pytest.mark.parametrize("wrong", [None, True, "?", {"of": 1}, [[None]], 10**400])
def test_a_wrong_shape_anywhere_is_named(wrong):
    for path in paths_in(median_proof()):
        with pytest.raises(ProofError) as rejection:
            check_saved(changed(path, wrong))
        assert "cannot be checked" not in str(rejection.value), path


@pytest.mark.parametrize("saved", [None, [], "proved", {}])
@pytest.mark.parametrize("check", [check_proof, check_saved])
def test_a_record_is_an_object_with_its_keys(check, saved):
    with pytest.raises(ProofError, match=r"JSON object|is missing"):
        check(saved)
