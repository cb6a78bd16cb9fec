"""Every problem in data/problems is proved, and its saved proof passes the checker."""

import json
from pathlib import Path

import pytest

import tgfast
from tgfast.checker import check_saved

FILES = sorted((Path(__file__).parents[1] / "data" / "problems").glob("*.tg"))


@pytest.mark.parametrize("path", FILES, ids=[path.stem for path in FILES])
def test_it_is_proved_and_checked(path):
    for problem in tgfast.read_problems(path):
        result = tgfast.prove(problem, time_limit=300, seed=0, workers=1)
        assert (result.verdict, result.rejected) == ("proved", 0), result.message
        check_saved(json.loads(json.dumps(result.to_json())))


def test_each_file_opens_with_its_source_and_only_the_paper_gives_hints():
    assert all(path.read_text(encoding="utf-8").startswith("# ") for path in FILES)
    hinted = [p.name for path in FILES for p in tgfast.read_problems(path) if p.auxiliaries]
    assert hinted == ["figure_1"]
