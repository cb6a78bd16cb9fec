"""One input for each kind of wrong verdict, with the verdicts that are right."""

import csv
import json
from pathlib import Path

import pytest

import tgfast
from tgfast.checker import verdict_of

HERE = Path(__file__).parent
with (HERE / "verdicts.tsv").open(encoding="utf-8") as table:
    RIGHT = {row["file"]: row["right"].split("|") for row in csv.DictReader(table, delimiter="\t")}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("file", RIGHT)
def test_the_verdict_is_right(file, seed):
    (problem,) = tgfast.read_problems(HERE / "inputs" / file)
    search = "figure" if file == "hexagon_parallel_sides.tg" else "none"  # the rest need none
    result = tgfast.prove(problem, seed=seed, search=search, time_limit=600)
    assert result.verdict in RIGHT[file], result.message
    assert result.rejected == 0
    if result.has_proof:
        assert verdict_of(json.loads(json.dumps(result.to_json()))) == result.verdict
