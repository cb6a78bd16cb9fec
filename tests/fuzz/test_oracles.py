"""The fuzzers' oracles, on a few seeded inputs and on what the fuzzers have found."""

import json
import random
import re
from contextlib import suppress

import pytest
from fuzz import oracles
from fuzz.mutating import UNFIT, mutated
from fuzz.seeds import CONTEST, CONTEST_WORDS, FORMATS, seeds
from hypothesis import given, settings
from hypothesis import strategies as st
from language.samples import PAPER, SAMPLES

RECORDS = [json.loads(line) for line in (FORMATS / "proofs_1.jsonl").read_text().splitlines()]
PIECES = st.sampled_from([*"()[],;=?|@#\"'\\/*^-<:_ \n0A°∠∡²π\0", "1e9", "prove ", "\nproblem "])


@st.composite
def damaged_samples(draw):
    tokens = re.findall(r"\w+|\W", draw(st.sampled_from(list(SAMPLES.values()))))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(tokens)))
        patch = draw(st.lists(PIECES | st.sampled_from(tokens) | st.text(max_size=2), max_size=2))
        tokens[start : start + draw(st.integers(0, 2))] = patch
    return "".join(tokens)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(damaged_samples())
def test_damaged_problems(text):
    oracles.try_problems(text)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(re.split(r"\n(?=problem )", CONTEST.read_text(encoding="utf-8"))[1:]),
    st.sampled_from(CONTEST_WORDS),
    st.data(),
)
def test_contest_problems_with_another_word(text, word, data):
    call = data.draw(st.sampled_from([*re.finditer(r"\w+\(", text)]))
    oracles.try_problems(text[: call.start()] + word + text[call.end() :])


def test_drawings_with_other_words():
    chance, drawings = random.Random(0), seeds("geogebra")[:-1]
    words = re.findall(r"\w+", " ".join(drawings))
    for text in chance.choices(drawings, k=80):
        parts = re.split(r"(\w+)", re.sub(r" @ [^@;?]*(?=\?|$)", "", text))
        parts[chance.randrange(19, len(parts), 2)] = chance.choice(words)
        oracles.try_drawing("".join(parts).encode())


def test_english_with_other_words():
    chance, statements = random.Random(0), seeds("english")
    words = re.findall(r"\w+|\S", " ".join(statements))
    for text in chance.choices(statements, k=60):
        parts = re.findall(r"\w+|\W", text)
        at = chance.randrange(len(parts))
        parts[at : at + chance.randrange(3)] = [f" {chance.choice(words)} "] * chance.randrange(2)
        oracles.try_problems("".join(parts))


def test_mutated_proofs(tmp_path):
    chance, lines = random.Random(0), []
    for record in RECORDS * 20:
        with suppress(*UNFIT):
            lines.append(json.dumps(mutated(record, chance)))
    (file := tmp_path / "mutants.jsonl").write_text("\n".join(lines))
    assert 0 < oracles.try_proofs(file) < len(lines) / 2


def test_a_writer_that_loses_a_goal_is_noticed(monkeypatch):
    monkeypatch.setattr(oracles, "write_problem", lambda *_: PAPER.partition("prove")[0])
    with pytest.raises(AssertionError):
        oracles.try_problems(PAPER)


def test_a_checker_that_accepts_a_false_goal_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(oracles, "check_proof", lambda record: [])
    record = RECORDS[0] | {"points": RECORDS[0]["points"] | {"D": [7, 7]}}
    (file := tmp_path / "false.jsonl").write_text(json.dumps(record))
    with pytest.raises(AssertionError, match="is false"):
        oracles.try_proofs(file)
