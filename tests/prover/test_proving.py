import multiprocessing
import os
import signal
from dataclasses import replace
from pathlib import Path

import pytest

from tgfast import InputError, check_saved, parse_problems, prove, read_problems
from tgfast.checker import ProofError
from tgfast.figure import goal_survey
from tgfast.language import write_problem
from tgfast.models.folder import SHIPPED
from tgfast.models.guides import guides_in
from tgfast.prover import attempts, pipeline, verdicts
from tgfast.prover.effort import Effort
from tgfast.prover.workers import run_search

ROOT = Path(__file__).parents[2]
WEAKENED = ROOT.parent / "shared" / "benchmarks" / "weakened"
# True at these coordinates only, so that no search can succeed.
ACCIDENT = "point a 0 2\npoint b -1 0\npoint c 1 0\nprove cong a b a c"


def own(name):
    return read_problems(ROOT / "data" / "problems" / f"{name}.tg")[0]


def parsed(text):
    return parse_problems(text)[0]


def without_times(result):
    return replace(result, seconds=0, deduction_seconds=0)


def test_the_same_seed_gives_the_same_proof():
    first, second = (prove(own("feuerbach"), seed=3, rules="synthetic") for _ in range(2))
    assert first.auxiliaries
    assert without_times(first) == without_times(second)


@pytest.mark.parametrize("seed", range(3))
def test_each_auxiliary_is_needed(seed):
    problem = own("figure_1")
    result = prove(problem, rules="synthetic", seed=seed, ignore_auxiliaries=True)
    check_saved(result.to_json())
    assert result.auxiliaries
    used = {point for action in result.auxiliaries for point in action.inputs}
    for action in (a for a in result.auxiliaries if used.isdisjoint(a.outputs)):
        others = tuple(other for other in result.auxiliaries if other != action)
        fewer = replace(problem, auxiliaries=others, coordinates=result.points, pinned=True)
        assert prove(fewer, rules="synthetic", search="none").verdict == "unproved"


def test_written_auxiliaries_are_used_unless_ignored():
    options = {"rules": "synthetic", "search": "none"}
    assert len(prove(own("figure_1"), **options).auxiliaries) == 2
    assert prove(own("figure_1"), ignore_auxiliaries=True, **options).verdict == "unproved"


def test_auto_prefers_a_synthetic_proof():
    assert prove(own("simson_line")).rules == "synthetic"
    assert prove(own("figure_1"), ignore_auxiliaries=True, search="none").rules == "full"


@pytest.mark.parametrize("workers", [1, 2])
def test_a_hopeless_search_ends_and_leaves_no_process(workers):
    counts = []
    result = prove(parsed(ACCIDENT), time_limit=1, workers=workers, progress=counts.append)
    assert (result.verdict, result.rejected, result.steps) == ("unproved", 0, ())
    assert counts == sorted(counts)
    assert counts[-1] == result.tries > 0
    assert multiprocessing.active_children() == []


def test_a_rejected_derivation_is_counted_and_not_called_proved(monkeypatch):
    def reject(record):
        raise ProofError("step 3 is wrong")

    monkeypatch.setattr(attempts, "checked_figure", reject)
    result = prove(own("simson_line"), search="none")
    assert result.verdict == "unproved"
    assert result.rejected > 0
    assert "step 3 is wrong" in result.message


@pytest.mark.parametrize(
    ("statement", "rule"),
    [
        ("D = OnCircumcircle(A, B, C); where convex(ABCD); prove AC*BD = AB*CD + AD*BC", "Ptolemy"),
        ("D = AnyPoint(B, C); prove AB^2*DC + AC^2*BD = BC*(AD^2 + BD*DC)", "Stewart's theorem"),
        ("D = AnyPoint(B, C); prove AB*BD + AB*DC = AB*BC", "segment sum"),
        ("D = Foot(B, A, C); prove AC^2 = AB^2 + BC^2 - 2 BC*BD", "collinear products"),
        ("D = Free(); assume AB*CD + AD*BC = 2 AC*BD; E = ExtendEqual(A, B)\n"
         "prove BE*CD + AD*BC = 2 AC*BD", "rescale"),
        ("prove AC sin(ACB) = AB sin(ABC)", "law of sines"),
        ("assume sin(ACB) = 2 sin(ABC); prove AB = 2 AC", "law of sines"),
    ],
)  # fmt: skip
def test_products_and_sines_as_statements(statement, rule):
    result = prove(parsed(f"A, B, C = AcuteTriangle()\n{statement}"), search="none")
    assert (result.verdict, result.rejected) == ("proved", 0)
    assert rule in {step.rule for step in result.steps}


def test_a_sum_of_products_that_holds_by_accident_is_not_proved():
    square = "A, B, C, D = Quadrilateral()\nplace A (0, 0); B (2, 0); C (2, 1); D (0, 1)\n"
    result = prove(parsed(f"{square}prove AC*BD = AB*CD + AD*BC"), time_limit=0.5)
    assert (result.verdict, result.rejected) == ("unproved", 0)


@pytest.mark.parametrize(
    "options", [{"time_limit": 0}, {"workers": 0}, {"rules": "all"}, {"search": "magic"}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))} must be"):
        prove(parsed(ACCIDENT), **options)


def test_a_problem_without_a_goal_is_invalid():
    assert prove(parsed("A, B, C = Triangle()")).verdict == "invalid"


def test_a_killed_worker_does_not_stop_the_others():
    def search(worker):
        if worker == 1:
            os._exit(9)
        yield "found" if worker == 2 else None

    effort = Effort()
    assert list(run_search(search, 2, effort)) == ["found"]
    assert effort.lost_workers == [9]


def test_a_lost_worker_is_reported(monkeypatch):
    def search(problem, figures, rules, seed, *others):
        if seed == "0 2":
            os.kill(os.getpid(), signal.SIGKILL)
        yield None

    monkeypatch.setattr(attempts, "search_figures", search)
    message = prove(parsed(ACCIDENT), search="figure", workers=2).message
    assert "a worker was killed by SIGKILL, perhaps for lack of memory (1 of 2 lost)" in message


@pytest.mark.parametrize("search", ["figure", "auto", "model"])
def test_a_search_goes_on_alone_if_no_worker_can_start(monkeypatch, search):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    how = {"search": search, "guides": guides_in(SHIPPED), "workers": 3}
    result = pipeline.prove(parsed(ACCIDENT), most_tries=50, time_limit=600, **how)
    assert (result.verdict, result.tries) == ("unproved", 50)


def test_the_time_limit_does_not_lose_a_proof_that_deduction_has(monkeypatch):
    """A second closure for the trace might not fit in the time that the first has left."""
    monkeypatch.setattr(attempts, "proof_of", lambda *arguments: None)
    assert prove(own("simson_line"), search="none").verdict == "proved"


@pytest.mark.parametrize(
    ("patience", "cause"), [(0, "before a figure was drawn"), (600, "during deduction")]
)
def test_the_time_limit_is_named_and_the_problem_is_not_blamed(monkeypatch, patience, cause):
    monkeypatch.setattr(verdicts, "_DRAWING_SECONDS", patience)
    result = prove(parsed(ACCIDENT), time_limit=1e-9)
    assert (result.verdict, result.tries, cause in result.message) == ("unproved", 0, True)


def test_a_missing_runtime_is_named_before_proving(monkeypatch):
    monkeypatch.setattr("tgfast.models.guides.find_spec", lambda name: None)
    with pytest.raises(InputError, match="onnxruntime is not installed"):
        prove(own("simson_line"))
    assert prove(own("simson_line"), search="figure").verdict == "proved"


def test_a_workers_error_is_raised():
    def search(worker):
        if worker:
            raise ZeroDivisionError
        yield None

    with pytest.raises(ZeroDivisionError):
        list(run_search(search, 2, Effort()))
    assert multiprocessing.active_children() == []


@pytest.mark.skipif(not WEAKENED.is_dir(), reason="the outside problem sets are absent")
def test_no_weakened_problem_is_derived():
    for path in sorted(WEAKENED.iterdir()):
        result = prove(read_problems(path)[0], time_limit=0.05, rules="full")
        # A flat `simtri` is direct, so three whose triangles are mirror images are false.
        verdict = "refuted" if path.stem in ("case5_4", "case8_0", "case108_14") else "unproved"
        assert (path.name, result.verdict, result.rejected) == (path.name, verdict, 0)


def test_a_saved_proof_states_its_problem():
    problem = own("simson_line")
    assert prove(problem).to_json()["problem"] == write_problem(problem, "tg")


@pytest.mark.parametrize("ignore", [False, True])
def test_an_auxiliary_may_have_coordinates(ignore):
    text = "A, B, C = Triangle(); M = MidPoint(A, B); N = MidPoint(A, C); prove para(MN, BC)\n"
    result = prove(parsed(f"{text}auxiliary X = Free()\nplace X (1, 2)"), ignore_auxiliaries=ignore)
    assert (result.verdict, result.rejected) == ("proved", 0)


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        ("assume AC/AB = 10000000001/10000000000; prove angle(ABC) = angle(ACB)", "unproved"),
        ("D = Free(); assume AB/AD = 100000/99999; AC/AD = 99999/99998\n"
         "prove angle(ABC) = angle(ACB)", "unproved"),
        ("D = Free(); assume aconst(AB, AC, 999980/11111); aconst(AB, AD, 8999640/99997)\n"
         "prove coll(A, C, D)", "unproved"),
        ("D = Free(); assume AB/AD = 5/7; AC/AD = 10/14; prove angle(ABC) = angle(ACB)", "proved"),
        ("M = MidPoint(A, B); N = OnLine(A, B); assume same(M, N); prove NA = NB", "proved"),
        ("M = MidPoint(A, B); N = MidPoint(B, A); prove AM + MN = AN", "invalid"),
    ],
)  # fmt: skip
def test_fine_constants_and_twins_never_reach_the_checker_wrongly(monkeypatch, statement, verdict):
    monkeypatch.setattr(
        goal_survey, "nearly_holding", lambda _: False
    )  # or the figures refute them
    result = prove(parsed(f"A, B, C = Triangle()\n{statement}"), search="none")
    assert (result.verdict, result.rejected) == (verdict, 0)


def test_a_sum_of_many_lengths():
    halves = "".join(f"P{i} = Free(); M{i} = MidPoint(A, P{i})\n" for i in range(45))
    parts = " + ".join(f"A M{i} + M{i} P{i}" for i in range(45))
    wholes = " + ".join(f"A P{i}" for i in range(45))
    problem = parsed(f"A = Free()\n{halves}prove {parts} = {wholes}")
    assert prove(problem, search="none").verdict == "proved"


def test_huge_coefficients_of_angles_are_refused():
    error = parsed("A, B, C = Triangle(); prove 2000003 angle(ABC) = 2000001 angle(BCA)")
    assert "coefficients" in str(error)


@pytest.mark.parametrize("order", ["AC < AB < BC", "AB < AC < BC", "AB < BC < AC"])
def test_a_length_that_one_similarity_gives_is_stated_before_it_is_added(order):
    kite = "A, B, C = Triangle(); D = OnMirroredLine(B, A, C), OnMirroredLine(B, C, A)\n"
    result = prove(parsed(f"{kite}where {order}; prove AB + BC = AD + DC"), search="none")
    assert (result.verdict, result.rejected) == ("proved", 0)


@pytest.mark.parametrize(("height", "verdict"), [("0", "proved"), ("0.00004", "invalid")])
def test_a_pinned_figure_that_only_nearly_touches_is_bad_input_and_no_bug(height, verdict):
    figure = "A = Free(); B = Free(); C = Free()\n"
    figure += f"place A (0, 0); B (1, {height}); C (2, 0)\npinned\n"
    result = prove(parsed(f"{figure}assume AB + BC = AC; AB = BC\nprove 2 AB = AC"))
    assert (result.verdict, result.rejected) == (verdict, 0)
    assert ("no exact figure" in result.message) == (verdict == "invalid")
