import re
from pathlib import Path

import pytest
from cli.running import run, saved

import tgfast

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    return [text for kind, text in found if kind == language]


def test_the_api_example_runs(capsys):
    (example,) = blocks(ROOT / "docs" / "api.md", "python")
    exec(example, {})
    assert "given" in capsys.readouterr().out


def test_the_readme_shows_what_prove_prints(tmp_path):
    (problem,), (shown,) = (blocks(ROOT / "README.md", language) for language in ("", "text"))
    status, out, _ = run("prove", saved(tmp_path, problem))
    assert status == 0
    assert shown in out


@pytest.mark.parametrize("name", tgfast.__all__)
def test_each_public_name_loads_and_is_documented(name):
    assert getattr(tgfast, name).__name__ == name
    assert name in (ROOT / "docs" / "api.md").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_pages(page):
    targets = re.findall(r"\]\(([\w./]+\.md)", page.read_text())
    assert [target for target in targets if not (page.parent / target).is_file()] == []
