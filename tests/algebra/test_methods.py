import json
import subprocess
import sys

import pytest
from algebra.problems import GOLDEN, INCENTRE, MIDLINE, PINWHEEL, SECANT, TRIANGLE, computed, read
from cli.running import run, saved

from tgfast import prove
from tgfast.prover import attempts
from tgfast.prover.shortening import shorten
from tgfast.report.text import write_readable, write_result


def test_auto_prefers_deduction():
    saved_proof = prove(read(INCENTRE)).to_json()
    assert (saved_proof["method"], saved_proof["format"]) == ("deduction", 1)
    assert "computation" not in saved_proof


def test_a_readable_proof_replaces_an_earlier_computation(monkeypatch):
    monkeypatch.setattr(attempts, "_SHORT_TRIES", 0)
    computations, by_algebra = [], attempts.Prover._by_algebra

    def watched(*arguments):
        computations.append(by_algebra(*arguments))
        return computations[-1]

    monkeypatch.setattr(attempts.Prover, "_by_algebra", watched)
    with open("data/problems/newton_gauss_line.tg", encoding="utf-8") as file:
        problem = read(file.read())
    assert not prove(problem, search="none", ignore_auxiliaries=True).has_proof
    result = prove(problem, ignore_auxiliaries=True)
    assert any(computations)
    assert (result.verdict, result.method) == ("proved", "deduction")


def test_the_wait_for_a_readable_proof_is_capped(monkeypatch):
    waits = []
    monkeypatch.setattr(
        attempts.Prover, "_by_search", lambda prover, *_: waits.append(prover.effort.seconds_left)
    )
    with open("data/problems/newton_gauss_line.tg", encoding="utf-8") as file:
        problem = read(file.read())
    assert prove(problem, time_limit=600, ignore_auxiliaries=True).method == "algebra"
    assert waits[-1] <= 10


def test_auto_computes_what_the_search_does_not_reach(monkeypatch):
    monkeypatch.setattr(attempts.Prover, "_by_search", lambda *_: None)
    result = prove(read(PINWHEEL))
    assert (result.verdict, result.method) == ("proved", "algebra")


@pytest.mark.parametrize(
    "options", [{"method": "deduction"}, {"search": "none"}, {"rules": "synthetic"}]
)
def test_deduction_can_be_asked_for(options):
    assert prove(read(GOLDEN), **options).verdict == "unproved"
    assert prove(read(GOLDEN)).verdict == "proved"


def test_an_unknown_method():
    with pytest.raises(ValueError, match="method"):
        prove(read(MIDLINE), method="magic")


def test_the_commands(tmp_path):
    both = TRIANGLE + "M = MidPoint(B, C)\nprove AB = AC iff perp(AM, BC)\n"
    problems = saved(tmp_path, f"problem golden\n{GOLDEN}problem both\n{both}")
    proved = run("prove", problems, "--method", "algebra", "--json", "--shorten")
    assert proved.status == 0
    assert [each["method"] for each in proved.records] == ["algebra", "algebra"]
    checked = run("check", saved(tmp_path, proved.out, name="p.jsonl"), "--problems", problems)
    assert checked.status == 0
    assert "AB : BC ≈ 1.618034, and its square is a root of x² − 3x + 1" in checked.out
    assert "The proof of part 2 is a computation in 1 parameter" in checked.out

    forged = proved.records[1]
    forged["parts"][0]["computation"]["points"]["M"][0][0] += " + 1"
    assert (
        "REJECTED: part 2" in run("check", saved(tmp_path, json.dumps(forged), name="f.jsonl")).out
    )


def test_parts_are_kept_and_shortened():
    result = prove(
        read(TRIANGLE + "E = Foot(A, B, C); F = Foot(A, C, B)\nprove AB = AC iff BE = CF")
    )
    (part,), (shorter,) = result.parts, shorten(result, 60).parts
    assert shorter.steps == shorten(part, 60).steps


def test_a_short_computation_is_written_out():
    text = write_readable(computed(MIDLINE))
    assert "N = c/2   [with conjugate" in text
    assert "Checked: a computation in 2 parameters" in text
    assert "B = b² [with conjugate 1/b²]" in " ".join(write_readable(computed(INCENTRE)).split())
    assert "N = c/2" in write_result(computed(MIDLINE))


def test_a_long_computation_is_only_measured():
    text = " ".join(write_readable(computed(SECANT)).split())
    assert "and 1 root" in text
    assert "too long to print" in text


def test_an_exact_answer_is_printed():
    assert "AB : BC = (1 + √5)/2" in " ".join(write_readable(computed(GOLDEN)).split())


def test_a_constant_root_is_named_by_its_value(tmp_path):
    text = "A, B, C = IsoscelesTriangle()\nassume angle(BAC) = 36\nfind AB/BC"
    page = tmp_path / "page.tex"
    assert run("prove", saved(tmp_path, text), "--method", "algebra", "--report", page).status == 0
    assert r"$r_{1}\approx 0.30902+0.95106i$ satisfies ${r_{1}}^{4}+" in page.read_text("utf-8")


def test_each_question_has_its_answer():
    text = "A, B, C = IsoscelesTriangle()\nassume AB = 3 BC\nfind AB/BC; find angle(BAC)"
    printed = " ".join(write_readable(computed(text)).split())
    assert "AB : BC = 3 and ∠BAC = arccos(17/18)" in printed


def test_a_value_that_only_looks_simple():
    text = "A, B, C = RightIsoscelesTriangle(); D = AtRatio(A, A, B, 470832/665857), OnRay(A, B)"
    result = computed(text + "\nfind AD/BC")
    assert result.verdict == "proved"
    assert result.answers == ("665857√2/941664",)


def test_long_coefficients_end_a_computation():
    text = """A, B = Segment(); C, D = SquareOnLeft(A, B); E = MidPoint(C, D)
    Q0 = Reflect(D, A, E)
    Q1 = Reflect(E, A, Q0)
    Q2 = Reflect(Q0, Q1, D)
    Q3 = Reflect(Q2, C, Q1)
    Q4 = Reflect(Q0, Q3, Q2)
    Q5 = Reflect(Q3, Q4, D)
    Q6 = Reflect(Q4, Q5, Q2)
    Q7 = Reflect(D, Q6, Q5)
    Q8 = Reflect(Q7, Q6, E)
    Q9 = Reflect(Q7, Q6, Q8)
    Q10 = Reflect(Q8, E, Q9)
    Q11 = Reflect(Q10, Q9, Q4)
    Q12 = Reflect(Q10, Q6, Q11)
    Q13 = Reflect(Q6, Q11, Q12)
    Q14 = Reflect(Q9, Q13, Q12)
    Q15 = Reflect(Q13, Q11, Q14)
    Q16 = Reflect(Q14, Q15, A)
    Q17 = Reflect(Q14, Q15, Q16)
    M = MidPoint(Q17, A)
    prove 2 M A = Q17 A"""
    assert "more than 300 digits" in computed(text).message


@pytest.mark.parametrize("suffix", [".html", ".tex"])
def test_pages(tmp_path, suffix):
    problems = saved(tmp_path, f"problem a\n{INCENTRE}problem b\n{SECANT}problem c\n{GOLDEN}")
    page = tmp_path / f"page{suffix}"
    assert run("prove", problems, "--method", "algebra", "--report", page).status == 0
    text = page.read_text(encoding="utf-8")
    assert "with conjugate" in text
    assert "too long to print" in text


def test_checking_a_deduction_does_not_load_flint(tmp_path):
    proofs = saved(tmp_path, json.dumps(prove(read(MIDLINE)).to_json()), name="p.jsonl")
    script = (
        "import sys; from tgfast.cli.main import main; import tgfast.api, tgfast.report.text; "
        f"assert main(['check', {str(proofs)!r}]) == 0; assert 'flint' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
