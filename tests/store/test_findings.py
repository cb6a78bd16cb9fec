"""Problems on contest figures, through shards, merges and the commands that read a store."""

import json
import re
import subprocess
import sys
from hashlib import blake2b
from pathlib import Path
from random import Random

import h5py
import numpy as np
import pytest
from cli.running import run, saved
from store import made

from tgfast.language import InputError
from tgfast.mpi import search_rank
from tgfast.search.themes import THEMES, read_themes
from tgfast.store import concatenation, union
from tgfast.store.layout import ALL_KEYS, split_keys
from tgfast.store.merge import merge
from tgfast.store.reading import Store
from tgfast.store.records import Finding, Harvest
from tgfast.store.sampling import select
from tgfast.store.shards import SHARDS_A_LEVEL
from tgfast.store.vocabulary import GOAL_KINDS, SYMMETRIES
from tgfast.store.writer import write_harvests, writing
from tgfast.system.termination import never

FORMATS = Path(__file__).parents[1] / "formats"
MANUAL = Path(__file__).parents[2] / "docs" / "store.md"
MIDLINE = "A, B, C = Triangle()\nM = MidPoint(A, B); N = MidPoint(A, C)\nprove para(MN, BC)\n"


def finding(identity, chance, text=None):
    return Finding(
        blake2b(str(identity).encode(), digest_size=16).digest(),
        text or f"# ω {'x' * chance.randrange(900)}\n{MIDLINE}",
        chance.choice(GOAL_KINDS),
        chance.choice(SYMMETRIES),
        chance.randint(3, 8),
        *(chance.random() < 0.5 for _ in range(2)),
        identity % 10 == 9,
        chance.uniform(5, 40),
        chance.uniform(-9, 0),
    )


def shard(path, findings, stream=0):
    write_harvests(path, [Harvest(stream, True, [], [], findings)], made.header(stream, 1))
    return path


def held(path):
    with Store(path) as store:
        return list(store.findings())


def best_of(findings):
    return set({each.key: each for each in sorted(findings, key=lambda f: f.merit)}.values())


class MadeUpSearcher:
    def __init__(self, settings, seed, stream, state=None):
        self.name, self.walks = (settings.about, seed, stream), int(state or 0)

    def walk(self):
        self.walks += 1
        chance = Random(f"{self.name} {self.walks}")
        return Harvest(self.walks, True, [], [], [finding(chance.randrange(20), chance)])

    def state(self):
        return str(self.walks)


def test_a_merge_keeps_the_best_of_each_theorem_in_any_order(tmp_path, monkeypatch):
    monkeypatch.setattr(union, "_SLICE_FINDINGS", 7)
    chance = Random(0)
    lists = [[finding(chance.randrange(60), chance) for _ in range(40)] for _ in range(3)]
    files = [shard(tmp_path / f"{n}.h5", each, n) for n, each in enumerate(lists)]
    merge([*files, FORMATS / "store_1.h5"], both := tmp_path / "both.h5")
    merge(files[::-1], other := tmp_path / "other.h5")
    assert held(both) == held(other)
    assert set(held(both)) == best_of(each for some in lists for each in some)
    with Store(both) as store:
        everything = list(select(store, with_open=True))
        assert len({each.name for each in everything}) == 17 + store.finding_count
        assert set(select(store, 999)) == {each for each in everything if not each.is_open}
        assert all(each.problem().name == each.name for each in everything)


def test_a_proved_form_of_a_theorem_beats_an_open_one(tmp_path):
    proved = finding(0, Random(0))
    assert held(shard(tmp_path / "a.h5", [proved, proved._replace(is_open=True, merit=9)])) == [
        proved
    ]


def test_the_pieces_of_several_ranks_join(tmp_path):
    whole = shard(tmp_path / "a.h5", [finding(n, Random(n)) for n in range(400)])
    pieces = [tmp_path / f"{n}.h5" for n in range(3)]
    for piece, keys in zip(pieces, split_keys(ALL_KEYS, 3), strict=True):
        with Store(whole) as store, writing(piece) as writer:
            writer.add_findings(store.findings_under(keys))
    for piece, first in zip(pieces, concatenation.first_rows(pieces), strict=True):
        concatenation.align(piece, first, never)
    concatenation.join(pieces, tmp_path / "joined.h5", never)
    assert held(tmp_path / "joined.h5") == held(whole)


def test_a_store_is_kept_if_the_sources_lack_one_of_its_findings(tmp_path):
    both = [finding(n, Random(n)) for n in range(2)]
    merge([shard(tmp_path / "a.h5", both)], out := tmp_path / "out.h5")
    with pytest.raises(InputError, match="problems that these sources lack"):
        merge([shard(tmp_path / "b.h5", both[:1])], out)


def test_a_finding_is_excluded_whatever_its_points_are_called(tmp_path):
    other = MIDLINE.replace("para(MN, BC)", "cong(MA, MB)")
    source = shard(tmp_path / "a.h5", [finding(0, Random(0)), finding(1, Random(0), other)])
    past = saved(tmp_path, MIDLINE.replace("M =", "X =").replace("MN", "XN"))
    _, out, _ = run("merge", source, "--out", tmp_path / "out.h5", "--exclude", past)
    assert re.search("holds 1 problems on contest figures.*dropped: 1 excluded", out)
    assert [each.text for each in held(tmp_path / "out.h5")] == [other]


@pytest.mark.parametrize(
    ("name", "row", "value", "complaint"),
    [
        ("findings/goal_kind", 0, 99, "unknown number"),
        ("findings/merit", 0, np.nan, "not a number"),
        ("findings/key", (0, 0), 2**64 - 1, "out of order"),
        ("offsets/texts", 1, 10**9, "out of order"),
        ("texts/utf8", 0, 255, "utf-8"),
    ],
)
def test_a_damaged_finding_is_refused_by_name(tmp_path, name, row, value, complaint):
    path = shard(tmp_path / "a.h5", [finding(n, Random(n)) for n in range(3)])
    with h5py.File(path, "r+") as file:
        file[name][row] = value
    status, _, err = run("stats", path)
    assert (status, f"{path} is damaged" in err, complaint in err) == (2, True, True)


def test_a_contest_run_resumes_and_is_compacted(tmp_path, monkeypatch):
    monkeypatch.setattr(search_rank, "searcher_for", MadeUpSearcher)
    chosen = ("--figures", "contest", "--about", "Incenter, tangents")
    paths = SHARDS_A_LEVEL + 3
    run("search", "--out", tmp_path / "a", "--paths", 2, *chosen)
    run("search", "--out", tmp_path / "a", "--paths", paths, "--shard-seconds", 0.001)
    run("search", "--out", tmp_path / "b", "--paths", paths, *chosen)
    first, second = (run("stats", tmp_path / name, "--json").records[0] for name in "ab")
    assert first | {"cpu_seconds": 0} == second | {"cpu_seconds": 0}
    assert first["problems"] == first["findings"] == sum(first["goal_kinds"].values()) > 0
    assert first["runs"][0]["about"] == "incentre,tangent"
    status, _, err = run("search", "--out", tmp_path / "a", "--figures", "paper")
    assert (status, 'figures is "contest", not "paper"' in err) == (2, True)


def test_a_run_of_the_papers_kind_has_the_settings_that_it_always_had(tmp_path):
    run("search", "--out", tmp_path, "--paths", 1, "--figures", "paper")
    new, old = (
        json.loads((each / "run.json").read_text()) for each in (tmp_path, FORMATS / "run_1")
    )
    assert new["settings"].keys() == old["settings"].keys()


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--figures contest --max-actions 9", "--max-actions does not apply"),
        ("--figures contest --no-buffer", "--no-buffer does not apply"),
        ("--about incircle", "--about does not apply to a search with --figures paper"),
        ("--figures contest --about incirlce", "did you mean `incircle`?\nThe themes are: inc"),
    ],
)
def test_an_option_that_does_not_apply_is_refused(tmp_path, options, complaint):
    status, _, err = run("search", "--out", tmp_path, "--paths", 1, *options.split())
    assert (status, complaint in err) == (2, True)
    assert not (tmp_path / "run.json").exists()


def test_each_theme_is_read_in_either_spelling():
    assert read_themes(",".join(THEMES).replace("centre", "Center")) == tuple(THEMES)
    assert read_themes("two-circles, midpoints") == ("midpoint", "two circles")


def test_findings_are_exported_once_they_are_proved():
    status, out, _ = outcome = run("export", FORMATS / "store_2.h5", "--format", "jsonl")
    assert status == 0
    assert {each["goal_kind"] for each in outcome.records} == {"tangent", "fixed", "para"}
    assert "vary" in out
    status, out, err = run("export", FORMATS / "store_2.h5", "--format", "ag")
    assert (status, "`ag` cannot say it" in err, "? para" in out) == (0, True, True)


def test_the_manual_reads_findings_with_h5py_alone(tmp_path):
    code = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[2]
    (tmp_path / "store.h5").symlink_to(FORMATS / "store_2.h5")
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert "tgfast" not in code
    assert all(each.text in done.stdout for each in held(FORMATS / "store_2.h5")), done.stderr
