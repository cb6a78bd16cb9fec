from dataclasses import replace

import pytest
from cli.running import FALSE, MIDLINE, saved

from benchmarks import readability
from benchmarks.suite import Suite


@pytest.fixture
def suite(tmp_path):
    saved(tmp_path, MIDLINE, FALSE, name="imo_ag_30.txt")
    return Suite(tmp_path, tmp_path)


def test_sizes_are_given_before_and_after(suite):
    table, notes = readability.readability(suite)
    rows = {row.split("|")[1].strip(): row.split("|")[2:4] for row in table.splitlines()}
    assert list(map(int, rows["claims"])) == [0, 0]
    assert 0 < int(rows["printed lines"][1]) <= int(rows["printed lines"][0]) < 8
    assert "Solved: 1 of 2" in notes
    assert f"Longest solution: midline, {int(rows['printed lines'][1])} lines" in notes
    assert suite.faults == []


def test_a_dearer_proof_is_a_fault(suite, monkeypatch):
    monkeypatch.setattr(
        readability, "shorten", lambda first, _: replace(first, steps=first.steps * 2)
    )
    readability.readability(suite)
    assert suite.faults == ["midline: shortening made the proof dearer"]
