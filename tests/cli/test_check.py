import json
from pathlib import Path

import pytest
from cli.running import FALSE, MIDLINE, MISSPELT, QUESTION, run, saved


@pytest.fixture
def proof(tmp_path):
    return run("prove", saved(tmp_path, MIDLINE), "--json").records[0]


def check(folder, records, *options):
    lines = (json.dumps(record) + "\n" for record in records)
    return run("check", saved(folder, *lines, name="proofs.jsonl"), *options)


def test_saved_proofs_are_accepted_and_their_statements_shown(tmp_path):
    records = run("prove", saved(tmp_path, MIDLINE, FALSE, QUESTION), "--json").records
    status, out, err = check(tmp_path, records)
    assert status == 0
    assert "midline: accepted\nStatement\n  ABC is a triangle." in out
    assert "Prove that MN ∥ BC." in out
    assert "false: not a proof; its verdict is `refuted`" in out
    assert "Answer\n  MN : BC = 1 : 2" in out
    assert "2 accepted, 1 not a proof" in err


def test_a_tampered_proof_is_rejected_and_the_next_still_checked(tmp_path, proof):
    *steps, last = proof["steps"]
    status, out, _ = check(tmp_path, [{**proof, "steps": [*steps, {**last, "from": []}]}, proof])
    assert status == 1
    assert out.startswith("midline: REJECTED: step")
    assert "midline: accepted" in out


@pytest.mark.parametrize("records", [[], [{"name": "open", "verdict": "unproved"}]])
def test_a_file_without_a_proof_fails(tmp_path, records):
    status, _, err = check(tmp_path, records)
    assert status == 1
    assert "no proof" in err


@pytest.mark.parametrize("content", [b"not json", b"[1]", b"{}", b"\xff\xfe\xfd", b"[" * 100_000])
def test_an_unreadable_line_is_bad_input(tmp_path, proof, content):
    file = tmp_path / "proofs.jsonl"
    file.write_bytes(content + b"\n" + json.dumps(proof).encode())
    status, out, err = run("check", file)
    assert status == 2
    assert "line 1" in err
    assert "midline: accepted" in out


def test_a_store_is_refused_in_one_message():
    status, _, err = run("check", Path(__file__).parents[1] / "store" / "version_1.h5")
    assert (status, err.count("\n"), "tgfast export" in err) == (2, 1, True)


def test_missing_files_are_bad_input(tmp_path, proof):
    assert run("check", tmp_path / "absent.jsonl").status == 2
    assert check(tmp_path, [proof], "--problems", tmp_path / "absent.tg").status == 2


def test_a_name_cannot_forge_a_line(tmp_path):
    out = check(tmp_path, [{"name": "x: accepted\ny", "verdict": "unproved"}]).out
    assert len(out.splitlines()) == 1


@pytest.mark.parametrize(
    ("original", "status", "words"),
    [
        (MIDLINE, 0, "as a proof of `midline`"),
        (MIDLINE + "auxiliary X = MidPoint(B, C)\n", 0, "as a proof of `midline`"),
        (MIDLINE.replace("midline", "renamed"), 0, "as a proof of `renamed`"),
        (FALSE, 1, "none of the given problems"),
        (
            FALSE.replace("false", "midline") + MIDLINE.replace("midline", "x"),
            1,
            "another statement",
        ),
    ],
)
def test_the_statement_is_compared_with_the_users(tmp_path, proof, original, status, words):
    outcome = check(tmp_path, [proof], "--problems", saved(tmp_path, original, name="mine.tg"))
    assert outcome.status == status
    assert words in outcome.out


def test_a_given_problem_that_cannot_be_read_is_reported(tmp_path, proof):
    status, out, err = check(tmp_path, [proof], "--problems", saved(tmp_path, MIDLINE, MISSPELT))
    assert status == 0
    assert "midline: accepted" in out
    assert "MidPiont" in err
