"""A run on contest figures, which every later version must resume. It is never made again."""

import shutil
from pathlib import Path

from cli.running import run

from tgfast.store.reading import Store


def test_it_resumes_and_keeps_its_findings(tmp_path):
    source = Path(__file__).parent / "run_contest"
    folder = shutil.copytree(source, tmp_path / "run")
    (outcome,) = run("search", "--out", folder, "--paths", 14, "--json").records
    assert (outcome["paths"], outcome["new_paths"]) == (14, 2)
    keys = []
    for number, each in enumerate((source, folder)):
        assert run("merge", each, "--out", tmp_path / f"{number}.h5").status == 0
        with Store(tmp_path / f"{number}.h5") as store:
            keys.append({found.key for found in store.findings() if found.problem().actions})
    assert len(keys[0]) == 9
    assert keys[0] <= keys[1]
