from dataclasses import replace
from pathlib import Path

import pytest
from cli.running import run
from propose import samples
from propose.samples import stored, write_store

from tgfast.language import parse_problems, write_problem
from tgfast.proof.shorten import walks
from tgfast.propose import trials
from tgfast.propose.request import Reason

GOOD = (samples.CONCURRENT, samples.CONCYCLIC, samples.PERPENDICULAR)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    problems = [stored(text) for text in (*GOOD, samples.OVERDRESSED, samples.GERGONNE)]
    problems.append(stored(samples.CONCURRENT_VARIANT, trace_length=60))
    return write_store(tmp_path_factory.mktemp("propose") / "store.h5", problems)


@pytest.fixture(autouse=True)
def less_work(monkeypatch):
    monkeypatch.setattr(walks, "_MOST_WORK", 1_200_000)


def left_out(outcome):
    rows = (line.split(maxsplit=1) for line in outcome.err.splitlines() if line.startswith(" "))
    return {Reason(why): int(count) for count, why in rows}


def test_a_sheet_is_checked_accounted_for_and_never_padded(store, tmp_path):
    title = "<b>Round & 1</b>"
    outcome = run("propose", store, "--json", "--out", tmp_path / "a.html", "--title", title)
    assert outcome.status == 0
    records = outcome.records
    assert {record["name"] for record in records} == {stored(text).name for text in GOOD}
    assert left_out(outcome) == {Reason.SPECIAL_CASE: 1, Reason.FOLKLORE: 1, Reason.VARIANT: 1}
    assert "3 of the 10 problems asked for passed" in outcome.err
    efforts = [record["measures"]["effort"] for record in records]
    assert efforts == sorted(efforts)
    for record in records:
        assert len(record["statement"].split()) == record["measures"]["words"] < 90
        assert "Prove that" in record["statement"]
        assert record["hint"]
        assert parse_problems(record["problem"])[0].goals

    (saved := tmp_path / "proofs.jsonl").write_text(outcome.out)
    assert run("check", saved).status == 0
    page, source = ((tmp_path / name).read_text() for name in ("a.html", "a.tex"))
    assert "Problem 3" in page
    assert "Problem 3" in source
    assert title not in page


def test_text_keeps_hints_and_solutions_apart(store):
    outcome = run("propose", store, "--top", 1, "--goal", "cyclic")
    assert outcome.status == 0
    places = [outcome.out.index(part) for part in ("Prove that", "\nHints\n", "\nSolutions\n")]
    assert places == sorted(places)
    assert stored(samples.CONCYCLIC).name in outcome.out
    assert "asked for passed" not in outcome.err


def test_past_problems_do_not_come_again_and_an_empty_sheet_is_not_written(store, tmp_path):
    past, out = tmp_path / "past.tg", tmp_path / "sheet.tex"
    past.write_text(write_problem(stored(samples.CONCYCLIC).problem(), "tg"))
    outcome = run("propose", store, "--goal", "cyclic", "--known", past, "--out", out)
    assert (outcome.status, outcome.out) == (1, "")
    assert left_out(outcome) == {Reason.OTHER_GOAL: 5, Reason.KNOWN: 1}
    assert list(tmp_path.iterdir()) == [past]


def test_the_difficulty_is_that_of_the_easiest_proof(store, monkeypatch):
    monkeypatch.setattr(trials, "price_of", lambda proof: 1000)
    outcome = run("propose", store, "--goal", "cyclic", "--difficulty", "easy,medium")
    assert left_out(outcome)[Reason.OTHER_DIFFICULTY] == 1


def test_a_problem_without_a_checked_proof_is_a_bug(store, monkeypatch):
    solve = trials.easiest_proof

    def rejected(problem, **limits):
        proof = solve(problem, **limits)
        return (
            replace(proof, rejected=1, message="a wrong step")
            if "perp" in str(problem.goals[0])
            else proof
        )

    monkeypatch.setattr(trials, "easiest_proof", rejected)
    outcome = run("propose", store, "--goal", "perp,cyclic", "--json")
    assert outcome.status == 1
    assert [record["name"] for record in outcome.records] == [stored(samples.CONCYCLIC).name]
    assert f"{stored(samples.PERPENDICULAR).name} is left out" in outcome.err
    assert "a wrong step" in outcome.err


def test_a_runs_folder_serves_as_a_store(tmp_path):
    start = Path(__file__).parents[2] / "data" / "starts" / "altitudes.tg"
    options = ("--start", start, "--max-actions", 14, "--no-buffer", "--open-tries", 0)
    assert run("search", "--out", tmp_path / "run", "--paths", 400, *options).status == 0
    outcome = run("propose", tmp_path / "run", "--top", 2, "--json")
    assert outcome.status == 0
    assert [record["symmetry"] != "none" for record in outcome.records] == [True, True]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--out", "sheet.pdf"), "ends in .html or .tex"),
        (("--goal", "round"), "`round` is none of"),
        (("--difficulty", ""), "is none of"),
        (("--about", "squares"), "The themes are: incentre"),
        (("--seconds", 5), "are for a search"),
        (("--top", 0), "is not a whole number"),
        (("--known", "absent.tg"), "absent.tg"),
    ],
)
def test_bad_options(store, options, message):
    outcome = run("propose", store, *options)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_a_bad_place_is_refused_before_the_store_is_read(tmp_path):
    (past := tmp_path / "past.tex").write_text("A, B, C = Triangle()")
    for out, message in ((past / "a.html", "not a folder"), (tmp_path / "past.html", "replace")):
        outcome = run("propose", tmp_path / "absent.h5", "--out", out, "--known", past)
        assert outcome.status == 2
        assert message in outcome.err
    assert [path.name for path in tmp_path.iterdir()] == ["past.tex"]


def test_bad_stores(tmp_path):
    (text := tmp_path / "notes.txt").write_text("not a store")
    for source, message in (
        (text, "not a tgfast problem store"),
        (tmp_path, "not the folder of a run"),
        (tmp_path / "absent.h5", "cannot read"),
    ):
        outcome = run("propose", source)
        assert outcome.status == 2
        assert message in outcome.err
    nonsense = stored(samples.CONCYCLIC.replace("ABIJ", "ABIZ"))
    outcome = run("propose", write_store(tmp_path / "nonsense.h5", [nonsense]))
    assert outcome.status == 2
    assert "is damaged" in outcome.err
    empty = run("propose", write_store(tmp_path / "empty.h5", []))
    assert empty.status == 1
    assert "chose 0 of 0 problems" in empty.err


def test_a_past_problem_that_cannot_be_compared_is_named(tmp_path):
    (past := tmp_path / "past.tg").write_text("problem old\nA, B, C = Triangle(); prove AB = AC")
    outcome = run("propose", write_store(tmp_path / "empty.h5", []), "--known", past)
    assert "old is left out" in outcome.err
