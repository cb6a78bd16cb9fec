import re

import pytest
from cli.running import run, saved
from pages import PAGES, ROOT, blocks

import tgfast


def test_the_api_example_runs(capsys):
    (example,) = blocks(ROOT / "docs" / "api.md", "python")
    exec(example, {})
    assert "given" in capsys.readouterr().out


def test_the_readme_shows_what_prove_prints(tmp_path):
    problems, (shown,) = (blocks(ROOT / "README.md", language) for language in ("", "text"))
    runs = [run("prove", saved(tmp_path, problem)) for problem in problems]
    assert [status for status, _, _ in runs] == [0, 0]
    assert shown in runs[0][1]


@pytest.mark.parametrize("name", tgfast.__all__)
def test_each_public_name_loads_and_is_documented(name):
    assert getattr(tgfast, name).__name__ == name
    assert name in (ROOT / "docs" / "api.md").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    readme, *others = PAGES
    assert [page.name for page in others if f"(docs/{page.name})" not in readme.read_text()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text().lower(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}
