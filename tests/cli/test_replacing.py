"""No command destroys what it cannot make again."""

import json
import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest
from cli.running import COMMAND, FALSE, MIDLINE, MISSPELT, run, saved
from matplotlib.image import imread
from propose import samples

from tgfast.propose import selection, trials
from tgfast.report.picture import best_figure
from tgfast.search.prior import read_prior
from tgfast.store.statistics import statistics_of
from tgfast.system import guard
from tgfast.system.lookahead import Lookahead

FORMATS = Path(__file__).parents[1] / "formats"
# A command, and one file that it writes.
WRITERS = {
    "r.html": "prove e.tg --report r.html",
    "r.tex": "prove e.tg --report r.tex",
    **{f"f.{end}": f"draw e.tg -o f.{end}" for end in ("svg", "png", "PDF", "asy")},
    "n-2.asy": "draw two.tg -o n.asy",
    "weights.tg": "prior e.tg -o weights.tg",
    "week3.tex": "propose best.h5 --out week3.html",
    "week4.html": "propose best.h5 --out week4.tex",
    "trace_lengths.png": "stats store.h5 --plots",
    "keep.h5": "merge store.h5 --out keep.h5",
}
SEALED = [name for name in WRITERS if name != "keep.h5"]
easiest_proof = cache(trials.easiest_proof)


@pytest.fixture(autouse=True)
def less_work(monkeypatch):
    """The same few problems are proved and drawn again and again, and only the files matter."""
    monkeypatch.setattr(trials, "easiest_proof", easiest_proof)
    monkeypatch.setattr(selection, "Lookahead", lambda do, lost, _: Lookahead(do, lost, workers=1))
    monkeypatch.setattr(best_figure, "_MOST_DRAWS", 64)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path, MIDLINE, name="e.tg")
    saved(tmp_path, MIDLINE, FALSE, name="two.tg")
    saved(tmp_path, MISSPELT, name="bad.tg")
    shutil.copyfile(FORMATS / "store_1.h5", "store.h5")
    samples.write_store(tmp_path / "best.h5", [samples.stored(samples.CONCYCLIC)])
    return tmp_path


def tgfast(line):
    return run(*line.split())


def tree():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def refused(line):
    """The outcome of a command that fails and changes nothing."""
    before, outcome = tree(), tgfast(line)
    assert outcome.status == 2, outcome.err
    assert tree() == before
    return outcome


@pytest.mark.parametrize("name", WRITERS)
def test_another_file_is_kept_unless_forced(name):
    Path(name).write_text("my own work")
    _, out, err = refused(WRITERS[name])
    assert (out, f"{name} is kept" in err, "--force" in err) == ("", True, True)
    assert len(err.splitlines()) == 1  # no work was done
    assert tgfast(f"{WRITERS[name]} --force").status == 0
    assert b"my own work" not in Path(name).read_bytes()


@pytest.mark.parametrize("name", WRITERS)
def test_an_empty_file_and_its_like_are_replaced_and_stay_private(name):
    (path := Path(name)).touch(0o600)
    for _ in range(2):
        before = path.stat()
        assert tgfast(WRITERS[name]).status == 0
        assert (path.stat().st_ino != before.st_ino, path.stat().st_mode) == (True, before.st_mode)


@pytest.mark.parametrize("name", SEALED)
def test_an_edited_file_is_kept(name):
    tgfast(WRITERS[name])
    whole = Path(name).read_bytes()
    for edited in (whole[:60] + b"!" + whole[60:], whole + b"\n", whole[:-1], whole + b"x" * 9999):
        Path(name).write_bytes(edited)
        assert f"{name} is kept" in refused(WRITERS[name]).err


def test_a_sealed_file_is_still_of_its_format():
    for name in ("f.png", "f.PDF", "weights.tg"):
        tgfast(WRITERS[name])
    assert imread("f.png").ndim == 3
    pdf = Path("f.PDF").read_bytes()
    *_, word, offset, end = pdf.split()
    assert (word, pdf[int(offset) :][:4], end) == (b"startxref", b"xref", b"%%EOF")
    assert read_prior(Path("weights.tg").read_text()).max() > 1
    assert tgfast("prior e.tg").out == Path("weights.tg").read_text()


def test_a_sheet_is_not_like_a_report_and_a_prior_without_a_seal_is_kept():
    tgfast(WRITERS["week3.tex"])
    assert "it is a sheet, not a report" in refused("prove e.tg --report week3.html").err
    shutil.copyfile(FORMATS / "prior_1.json", "old.json")
    assert "lacks the seal" in refused("prior e.tg -o old.json").err


@pytest.mark.parametrize("force", ["", " --force"])
def test_an_input_is_never_replaced(force):
    Path("cases").mkdir()
    for name in ("cases/a.tg", "e.tex", "e.svg"):
        shutil.copyfile("e.tg", name)
    Path("link").symlink_to("e.tg")
    os.link("e.tg", "second name")
    shutil.copytree(FORMATS / "run_1", "run")
    for line in (
        "prior e.tg -o e.tg",
        "prior e.tg -o link",
        "prior link -o cases/../e.tg",
        "prior cases -o cases/a.tg",
        "prove e.tex --report e.tex",
        "draw e.svg -o e.svg",
        "propose best.h5 --known e.tex --known e.tg --out e.html",
        "merge store.h5 --out store.h5",
        "merge store.h5 --exclude e.tg --out e.tg",
        "merge store.h5 --exclude cases --out cases/a.tg",
        "merge run --out run/run.json",
    ):
        assert "of the inputs" in refused(line + force).err, line


@pytest.mark.parametrize("redirection", ["- -o e.tg <e.tg", "e.tg -o /dev/stdout >>bad.tg"])
def test_nor_is_a_file_that_the_shell_has_opened(redirection):
    before, script = tree(), f'"$@" prior --force {redirection}'
    done = subprocess.run(["sh", "-c", script, "sh", *COMMAND], capture_output=True, text=True)
    assert (done.returncode, tree() == before) == (2, True), done.stderr


def test_only_plain_files_are_written():
    os.mkfifo("pipe")
    Path("loop").symlink_to("loop")
    Path("folder").mkdir()
    Path("a.tex").symlink_to("a.html")
    for name in ("pipe", "loop", "folder", "e.tg/below"):
        assert "cannot write" in refused(f"prior two.tg -o {name} --force").err
    assert "they are one file" in refused("propose best.h5 --out a.html --force").err


def test_a_link_is_judged_by_its_file_and_stays_a_link():
    Path("f.asy").symlink_to("bad.tg")
    refused(WRITERS["f.asy"])
    assert tgfast(WRITERS["f.asy"] + " --force").status == tgfast(WRITERS["f.asy"]).status == 0
    assert (Path("f.asy").is_symlink(), "pair A" in Path("bad.tg").read_text()) == (True, True)


@pytest.mark.parametrize("name", ["r.html", "n-2.asy", "weights.tg", "week3.tex"])
def test_a_file_that_appears_during_the_work_is_kept(name, monkeypatch):
    before = tree()
    monkeypatch.setattr(guard, "sync", lambda draft: Path(name).write_text("my own work"))
    outcome = tgfast(WRITERS[name])
    assert (outcome.status, f"{name} is kept" in outcome.err) == (2, True)
    assert tree() == before | {Path(name): b"my own work"}


@pytest.mark.parametrize("files", ["missing.tg", "bad.tg", "e.tg --name other"])
@pytest.mark.parametrize("name", ["r.html", "f.asy", "weights.tg"])
def test_nothing_is_written_if_nothing_could_be_read(name, files):
    line = WRITERS[name].replace("e.tg", files)
    refused(line.replace(name, f"new/{name}"))
    tgfast(WRITERS[name])
    refused(line)
    refused(f"{line} --force")


@pytest.mark.parametrize("bad", ["missing.tg", "bad.tg"])
@pytest.mark.parametrize("name", ["r.html", "n-2.asy", "weights.tg"])
def test_what_a_part_of_the_input_gives_is_written_but_replaces_nothing(name, bad):
    line = WRITERS[name].replace(".tg", f".tg e.tg {bad}", 1)
    assert (tgfast(line).status, Path(name).exists()) == (2, True)
    assert "some of the input could not be used" in refused(line).err
    assert "is kept" not in tgfast(f"{line} --force").err


def test_a_failure_leaves_no_folder(monkeypatch):
    Path("broken.h5").write_bytes(Path("store.h5").read_bytes()[:5000])
    refused("merge broken.h5 --out new/deep/store.h5")
    Path("start.tg").write_text("A, B, C, D = Square()")
    refused("search --out new/run --paths 1 --start start.tg")

    def fail(draft):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(guard, "sync", fail)
    assert "No space left" in refused("draw two.tg -o new/deep/f.asy").err


def test_a_store_is_not_replaced_by_other_runs():
    assert tgfast("search --out tiny --paths 1 --seed 5").status == 0
    assert "lack 1 of its runs" in refused("merge tiny --out store.h5").err
    assert tgfast("merge tiny --out store.h5 --force").status == 0
    assert statistics_of(Path("store.h5")).paths == 1


def test_a_forced_search_resumes_if_it_can_and_else_begins_anew():
    def search(options):
        (outcome,) = tgfast(f"search --out run --json {options}").records
        return outcome["paths"], outcome["new_paths"]

    search("--paths 3")
    notes = [Path("run", name) for name in (".notes.draft", "shards/000/00000/.run.json.draft")]
    for path in notes:
        path.write_text("my own work")
    assert search("--paths 4 --force") == (4, 1)
    assert "--force to delete the run" in refused("search --out run --paths 2 --seed 1").err
    assert search("--paths 2 --seed 1 --force") == (2, 2)
    assert [run["seed"] for run in statistics_of(Path("run")).runs] == [1]
    assert all(path.exists() for path in notes)


def test_a_search_keeps_a_file_that_is_in_its_way():
    Path("run.json").write_text("my own work")
    assert "--force" in refused("search --out . --paths 1").err


def test_a_run_resumes_with_its_prior_whether_that_has_a_seal_or_not():
    table = json.loads(tgfast("prior e.tg").out)
    del table["seal"]
    for paths, text in enumerate((json.dumps(table), tgfast("prior e.tg").out), 1):
        Path("p.json").write_text(text)
        assert tgfast(f"search --out run --paths {paths} --prior p.json").status == 0


def test_a_list_may_be_given_in_parts():
    """As the job scripts give it."""
    assert "misspelt" in refused("merge store.h5 --out a.h5 --exclude=bad.tg --exclude=e.tg").err
