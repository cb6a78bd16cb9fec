import json
from pathlib import Path

import pytest
from cli.running import MISSPELT, run, saved

from tgfast.language.formats.files import read_text
from tgfast.search.prior import read_prior

FIGURE = Path(__file__).parents[2] / "data" / "problems" / "figure_1.tg"


def test_an_unreadable_problem_is_left_out_and_sets_the_status(tmp_path):
    status, out, err = run("prior", FIGURE, saved(tmp_path, MISSPELT))
    assert (status, json.loads(out)["problems"]) == (2, 1)
    assert "left out" in err


def test_a_table_that_cannot_be_written_leaves_nothing(tmp_path):
    (tmp_path / "taken").mkdir()
    status, _, err = run("prior", FIGURE, "-o", tmp_path / "taken")
    assert (status, [path.name for path in tmp_path.iterdir()]) == (2, ["taken"])
    assert "cannot write" in err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_table_reads_the_same_however_it_is_saved(tmp_path, encoding):
    table = run("prior", FIGURE).out
    (file := tmp_path / "my prior.json").write_bytes(table.replace("\n", "\r\n").encode(encoding))
    assert (read_prior(read_text(file)) == read_prior(table)).all()


def test_a_tilde_that_the_shell_left_alone_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    assert run("prior", FIGURE, "--output=~/prior.json").status == 0
    assert [path.parent.name for path in tmp_path.rglob("prior.json")] == ["home"]
