import shutil
from pathlib import Path

import pytest
from store import made

from benchmarks.merge_costs import files_after
from tgfast.language import InputError
from tgfast.store import shards
from tgfast.store.runs import Run, RunFolder
from tgfast.store.shards import Shard, open_following
from tgfast.store.statistics import statistics_of
from tgfast.system.termination import Stopped


@pytest.fixture
def stream(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "SHARDS_A_LEVEL", 3)
    RunFolder(tmp_path).write(Run({}, 1))
    return RunFolder(tmp_path).stream(0)


def publish(stream, count):
    harvests = []
    for _ in range(count):
        first = stream.paths()
        stream.publish(first, some := made.harvests(5, first), made.header(0, first + 5))
        harvests += some
    return harvests


def test_compaction_keeps_files_few_and_loses_nothing(stream):
    harvests = []
    for _ in range(14):
        harvests += publish(stream, 1)
        stream.compact()
    names = [Shard(0, 45, 2), Shard(45, 60, 1), Shard(60, 65, 0), Shard(65, 70, 0)]
    assert sorted(path.name for path in stream.path.iterdir()) == [each.name for each in names]
    stored = [each for path in stream.files() for each in made.stored(path)]
    assert made.problems(stored) == made.problems(made.found(harvests))
    publish(stream, 1)
    stream.compact()
    assert (stream.shards()[-1], stream.checkpoint().resume) == (Shard(60, 75, 1), "at 75")


def test_large_files_are_not_rewritten(stream, monkeypatch):
    monkeypatch.setattr(shards, "LARGEST_COMPACTION", 1000)
    publish(stream, 3)
    stream.compact()
    assert len(stream.files()) == 3


def test_ten_thousand_ranks_for_days_leave_no_million_files():
    shards_a_day = 86_400 // shards.SHARD_SECONDS
    for size in (10**4, 10**6):
        assert max(files_after(count, size) for count in range(7 * shards_a_day)) < 50


def test_a_crash_before_the_deletions_counts_nothing_twice(stream, tmp_path, monkeypatch):
    publish(stream, 3)
    before = statistics_of(tmp_path)
    with monkeypatch.context() as crash:
        crash.setattr(shards.StreamFolder, "tidy", lambda _: None)
        stream.compact()
    (stream.path / ".0000000015-0000000020.level0.h5.0badf00d.draft").write_bytes(b"\x89HDF")
    assert len(list(stream.path.iterdir())) == 5
    assert statistics_of(tmp_path) == before
    stream.tidy()
    assert [path.name for path in stream.path.iterdir()] == [Shard(0, 15, 1).name]


def test_a_stopped_compaction_changes_nothing(stream):
    publish(stream, 3)
    before = sorted(stream.path.iterdir())
    with pytest.raises(Stopped):
        stream.compact(lambda: True)
    assert sorted(stream.path.iterdir()) == before


def test_overlapping_shards_of_two_jobs_count_once(stream, tmp_path):
    """As on a file system without locks."""
    harvests = made.harvests(12)
    for first, end in ((0, 5), (0, 3), (3, 8), (5, 12)):
        stream.publish(first, harvests[first:end], made.header(0, end))
    stream.compact()
    (path,) = stream.files()
    assert made.problems(made.stored(path)) == made.problems(made.found(harvests))
    assert statistics_of(tmp_path).paths == 12


def test_a_reader_follows_a_shard_that_is_compacted_away(stream):
    publish(stream, 3)
    listed = stream.files()
    stream.compact()
    with open_following(listed[1]) as store:
        assert store.path.name == Shard(0, 15, 1).name


def test_strangers_among_the_shards_are_refused_by_name(stream, tmp_path):
    publish(stream, 1)
    other = RunFolder(tmp_path).stream(1)
    shutil.copytree(stream.path, other.path)
    with pytest.raises(InputError, match=r"level0\.h5 is not a shard of stream 1"):
        other.check(made.RUN, 1)
    (stream.path / "holiday.h5").write_text("photos")
    with pytest.raises(InputError, match=r"holiday\.h5 is not a tgfast"):
        statistics_of(tmp_path)


def test_no_folder_has_many_entries():
    folders = [RunFolder(Path()).stream(number).path for number in range(10_368)]
    assert len(set(folders)) == 10_368
    assert 10_368 / 128 <= len({folder.parent for folder in folders}) <= 128


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('{"format": "tgfast run", "version": 99}', "is newer"),
        ('{"format": "tgfast run", "vers', "is damaged"),
        ("[]", "is damaged"),
        ('{"format": "tgfast run", "settings": {}, "streams": 1}', "is damaged"),
        ('{"format": "tgfast run", "version": 1, "settings": {}, "streams": 0}', "is damaged"),
        ('{"format": "tgfast run", "version": 1, "settings": {}, "streams": 9999999}', "is dam"),
    ],
)
def test_a_bad_description_of_a_run_is_refused(tmp_path, text, complaint):
    (tmp_path / "run.json").write_text(text)
    (tmp_path / "shards").mkdir()
    for reader in (RunFolder(tmp_path).read, RunFolder(tmp_path).files):
        with pytest.raises(InputError, match=rf"run\.json {complaint}"):
            reader()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_description_survives_an_editor(tmp_path, encoding):
    RunFolder(tmp_path).write(run := Run({"seed": 3}, 2))
    path = tmp_path / "run.json"
    path.write_text(path.read_text(), encoding=encoding, newline="\r\n")
    assert RunFolder(tmp_path).read() == run


def test_no_stream_that_has_begun_is_forgotten(stream, tmp_path):
    publish(RunFolder(tmp_path).stream(2), 1)
    assert RunFolder(tmp_path).read().streams == 3


def test_shards_on_a_disk_that_is_gone_are_missed(stream, tmp_path):
    (tmp_path / "shards").symlink_to(tmp_path / "unmounted")
    with pytest.raises(InputError, match="shards is a link to nothing"):
        statistics_of(tmp_path)
