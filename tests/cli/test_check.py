import json
import sys
from pathlib import Path

import pytest
from cli.running import FALSE, MIDLINE, MISSPELT, QUESTION, run, saved


@pytest.fixture(scope="module")
def proof(tmp_path_factory):
    return run("prove", saved(tmp_path_factory.mktemp("proof"), MIDLINE), "--json").records[0]


def check(folder, records, *options):
    return run("check", saved(folder, lines(records), name="proofs.jsonl"), *options)


def test_saved_proofs_are_accepted_and_their_statements_shown(tmp_path):
    records = run("prove", saved(tmp_path, MIDLINE, FALSE, QUESTION), "--json").records
    status, out, err = check(tmp_path, records)
    assert status == 1  # one line is no proof
    assert check(tmp_path, records[::2]).status == 0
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


def lines(records, **options):
    return "".join(json.dumps(record, **options) + "\n" for record in records)


SAVED_AS = {
    "by PowerShell": lambda records: lines(records).replace("\n", "\r\n").encode("utf-16"),
    "joined, with marks": lambda records: b"".join(lines([r]).encode("utf-8-sig") for r in records),
    "cr": lambda records: lines(records).replace("\n", "\r").encode(),
    "no final newline": lambda records: lines(records).rstrip().encode(),
    "by jq": lambda records: lines(records, indent=2, ensure_ascii=False, sort_keys=True).encode(),
    "an array": lambda records: json.dumps(records).encode(),
    "an indented array": lambda records: json.dumps(records, indent="\t").encode(),
    "in Markdown": lambda records: f"# Proofs\n\n```json\n{lines(records)}```\n".encode(),
    "trailing commas": lambda records: lines(records).replace("\n", ",\n").encode(),
    "3.0 for 3": lambda records: lines(json.loads(json.dumps(records), parse_int=float)).encode(),
}


@pytest.mark.parametrize("variant", SAVED_AS)
def test_proofs_read_the_same_however_they_are_saved(tmp_path, monkeypatch, proof, variant):
    records = [proof, {**proof, "name": 'Thalès "[{'}]
    expected = check(tmp_path, records)
    assert (expected.status, expected.out.count(": accepted")) == (0, 2)
    (file := tmp_path / "my proofs.json").write_bytes(SAVED_AS[variant](records))
    assert run("check", file) == expected
    with file.open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        assert run("check", "-") == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"not json", "is not a line of"),
        (b"[1]", "is not a line of"),
        (b"[]", "is not a line of"),
        (b"{}", "is not a line of"),
        (b"\xfd\xfe\xff", "is not a line of"),
        (b'{"verdict": "prov', "is cut short"),
        (b'{"verdict": "proved", "steps": [', "is cut short"),
        ("{“verdict”: 1}".encode(), "is not JSON at character 2"),
        (b"[" * 100_000, "has brackets that are nested too deeply"),
        (b"[" + b"9" * 100_000 + b"]", "has a number with too many digits"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unreadable_line_is_bad_input(tmp_path, proof, content, cause):
    file = tmp_path / "proofs.jsonl"
    file.write_bytes(content + b"\n" + json.dumps(proof).encode())
    status, out, err = run("check", file)
    assert status == 2
    assert f"line 1 {cause}" in err
    assert "midline: accepted" in out


def test_a_store_is_refused_in_one_message():
    status, _, err = run("check", Path(__file__).parents[1] / "formats" / "store_1.h5")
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


FOOT = "problem foot\nA, B, C = Triangle(); D = Foot(B, A, C)\nprove BD + DC = BC\n"
ONE_SIDE = (
    "one_side\na b c = triangle a b c; d = on_line d a b, on_circle d a c; "
    "e = angle_bisector e b a c ? perp a e c d\n"
)


def test_a_proof_for_some_figures_is_never_accepted(tmp_path):
    (record,) = run("prove", saved(tmp_path, FOOT), "--json").records
    as_released = {**record, "verdict": "proved", "counterexample": None}
    for each, shows in ((record, "Counterexample\n  A ("), (as_released, "the goal failed")):
        status, out, _ = check(tmp_path, [each])
        assert (status, out.splitlines()[0]) == (1, "foot: conditional")
        assert "accepted" not in out
        assert "in which\n  D lies inside segment BC" in out
        assert shows in out


def test_an_accepted_proof_shows_what_it_covers(tmp_path):
    (record,) = run("prove", saved(tmp_path, FOOT, "where acute(ABC)\n"), "--json").records
    status, out, _ = check(tmp_path, [record])
    assert status == 0
    assert "D lies inside segment BC\nOther configurations are tested by `prove`" in out


def test_a_choice_of_branch_is_no_other_statement_but_a_narrower_range_is(tmp_path):
    file = saved(tmp_path, ONE_SIDE, name="one_side.txt")
    (record,) = run("prove", file, "--json").records
    status, out, _ = check(tmp_path, [record], "--problems", file)
    assert (status, "on the branches that it supposes" in out) == (0, True)
    narrower = {**record, "problem": record["problem"] + "where 100 a b > a c\n"}
    assert check(tmp_path, [narrower]).status == 0
    assert "another statement" in check(tmp_path, [narrower], "--problems", file).out
