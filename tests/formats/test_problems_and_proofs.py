"""The files beside this one were saved in format 1. Every later version opens them unchanged."""

import json
from pathlib import Path
from typing import get_args

import pytest
from cli.running import run, saved

from tgfast import InputError, ProofError, check_saved, read_problems
from tgfast.language import describe, fact_from_json
from tgfast.language.facts import Predicate, Quantity

HERE = Path(__file__).parent
PROOFS = HERE / "proofs_1.jsonl"
RECORDS = [json.loads(line) for line in PROOFS.read_text().splitlines()]
NATIVE = (HERE / "native_1.tg").read_text(encoding="utf-8")

# A problem's name, its actions and auxiliaries, what is assumed or required, and its goals.
CONTENTS = {
    "native_1.tg": [
        "Ptolemy | A, B, C = Triangle(); D = OnCircumcircle(A, B, C) |  | ABCD is convex"
        " | AB · CD + AD · BC = AC · BD",
        "the sines; and a kite | A, B, C = AcuteTriangle(); A' = Reflect(A, B, C) |  | "
        " | AC · sin ∠ACB = AB · sin ∠ABC; △ABC ≅ △A'BC",
        "half of an equilateral triangle | A, B, C = Triangle() | M = MidPoint(B, C)"
        " | AB ⟂ AC; ∠ABC = 60° | find AB : BC",
        "tangent to the circumcircle | A, B, C = IsoscelesTriangle(); P_1 = OnParallel(A, B, C);"
        " O = CircumscribedCircle(A, B, C) |  |  | OA ⟂ (A P_1)",
        "a pinned midline | A, B, C = Triangle(); M = MidPoint(A, B); N = MidPoint(A, C) |  | "
        " | MN ∥ BC",
    ],
    "alphageometry.txt": [
        "orthocentre | a, b, c = Triangle(); h = OnPerpendicular(a, b, c), OnPerpendicular(b, c, a)"
        " | d = Foot(b, a, c) |  | ch ⟂ ab",
        "half_a_square | a, b = Segment(); x, y = SquareOn(a, b) |  | "
        " | find ∡bax; ax : by = 1 : 1; ∠bax is acute",
    ],
    "tong.txt": [
        "tong | A, B, C = BaseAcuteTriangle(); O = CircumscribedCircle(A, B, C); M = MidPoint(B, C)"
        " | n = MidArc(B, C, O) |  | MO ⟂ MB; O is the circumcentre of ABC",
    ],
    "flat.txt": [
        "median | a = Free(); b = Free(); c = Free(); m = Free() | "
        " | m is the midpoint of bc; ab = ac | ∡(bc, ma) = 90°; △abm ≅ △acm"
        "; ∡bam = ∡mac; ∡abm = ∡mca",
    ],
}


def contents(problem):
    parts = (
        map(str, problem.actions),
        map(str, problem.auxiliaries),
        map(describe, problem.assumptions + problem.conditions),
        map(describe, problem.goals + problem.observations),
    )
    return " | ".join((problem.name, *map("; ".join, parts)))


@pytest.mark.parametrize("file", CONTENTS)
def test_a_problem_file_opens_whole(file):
    assert [contents(problem) for problem in read_problems(HERE / file)] == CONTENTS[file]


@pytest.mark.parametrize(
    ("file", "index", "point", "place", "pinned"),
    [
        ("native_1.tg", 2, "A", (0, 0), False),
        ("native_1.tg", 4, "M", (-1, 1), True),
        ("alphageometry.txt", 0, "b", (-1, 0), False),
        ("flat.txt", 0, "a", (0, 2.5), True),
    ],
)
def test_coordinates_are_kept(file, index, point, place, pinned):
    problem = read_problems(HERE / file)[index]
    assert (problem.coordinates[point], problem.pinned) == (place, pinned)


def test_a_file_that_states_no_format_is_in_the_first(tmp_path):
    file = saved(tmp_path, NATIVE.replace("format 1\n", ""))
    assert read_problems(file) == read_problems(HERE / "native_1.tg")


@pytest.mark.parametrize(
    "text",
    [NATIVE.replace("format 1", "format 2"), NATIVE + "FORMAT 2", "format 2\nsome new syntax"],
    ids=["first", "joined", "unlike ours"],
)
def test_a_later_native_format_is_refused(tmp_path, text):
    with pytest.raises(InputError, match="reads format 1; a later tgfast is needed"):
        read_problems(saved(tmp_path, text))


def test_the_saved_proofs_are_accepted():
    status, out, err = run("check", PROOFS)
    assert (status, out.count(": accepted\n"), err) == (0, 10, "tgfast: 10 accepted\n")
    assert "Answer\n  AB : BC = 1 : 2" in out


def test_the_saved_proofs_use_all_that_the_format_has():
    steps = [step for record in RECORDS for step in record["steps"]]
    facts = [fact_from_json(step["fact"]) for step in steps]
    predicates = "coll cyclic para perp cong midp circle eqangle eqratio aconst rconst simtri"
    kinds = {fact.name if isinstance(fact, Predicate) else fact.of for fact in facts}
    assert kinds == {*predicates.split(), "contri", "same", *get_args(Quantity)}
    assert {key for step in steps for key in step} == {
        "fact",
        "rule",
        "from",
        "on",
        "ratio",
        "curves",
    }
    assert "auxiliary" in {step["rule"] for step in steps}


def test_the_saved_computations_are_accepted():
    status, out, err = run("check", PROOFS.with_name("proofs_2.jsonl"))
    assert (status, out.count(" is a computation in "), err) == (0, 4, "tgfast: 4 accepted\n")


@pytest.mark.parametrize("later", [RECORDS[0] | {"format": 3}, {"format": 3, "new": []}])
def test_a_later_proof_format_is_refused(tmp_path, later):
    status, out, err = run("check", saved(tmp_path, json.dumps(later)))
    assert (status, out) == (2, "")
    assert "line 1 is in format 3, and this tgfast reads format 2; a later tgfast is needed" in err
    with pytest.raises(ProofError, match="format 3"):
        check_saved(later)


@pytest.mark.parametrize(
    "line",
    (HERE / "contest_proofs_1.jsonl").read_text().splitlines(),
    ids=lambda line: json.loads(line)["name"],
)
def test_a_proof_of_a_lowered_problem_still_checks(line):
    check_saved(json.loads(line))
