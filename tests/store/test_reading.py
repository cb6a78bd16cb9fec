import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import h5py
import numpy as np
import pytest
from store import made

from tgfast.language import InputError
from tgfast.store.filters import Filters
from tgfast.store.header import Header
from tgfast.store.keys import KEPT_STATES, estimate_distinct, least_keys, spread
from tgfast.store.layout import ALL_KEYS, COLUMNS, VERSION
from tgfast.store.merge import merge
from tgfast.store.reading import Store
from tgfast.store.sampling import select
from tgfast.store.statistics import statistics_of
from tgfast.store.writer import write_harvests

VERSION_1 = Path(__file__).parents[1] / "formats" / "store_1.h5"
MANUAL = Path(__file__).parents[2] / "docs" / "store.md"


@pytest.fixture
def shard(tmp_path):
    return made.shards(tmp_path, 1, size=100)[0][0]


def test_what_is_written_is_read(tmp_path):
    (path,), harvests = made.shards(tmp_path, 1, pool=10**9)
    written = {each._replace(goals=()) for each in made.found(harvests)}
    assert {each._replace(goals=()) for each in made.stored(path)} == written
    assert made.problems(made.stored(path)) == made.problems(made.found(harvests))
    with Store(path) as store:
        header, expected = store.header(), made.header(0, 20)
    assert (header.runs, header.efforts, header.resume) == (
        expected.runs,
        expected.efforts,
        "at 20",
    )


def test_random_access_agrees_with_reading_in_order(shard):
    with Store(shard) as store:
        configurations = list(store)
        problems = [(each, goal) for each in configurations for goal in each.goals]
        assert [store[row] for row in range(len(store))] == configurations
        assert [store.problem(index) for index in range(store.problem_count)] == problems
        assert (store[-1], store.problem(-1)) == (configurations[-1], problems[-1])
        with pytest.raises(IndexError):
            store[len(store)]
        with pytest.raises(IndexError):
            store.problem(len(problems))


def test_a_sample_has_no_repeats_and_depends_on_its_seed(shard):
    with Store(shard) as store:
        everything = list(select(store, with_open=True))
        proved = [each for each in everything if not each.configuration.is_open]
        assert len({each.name for each in everything}) == store.problem_count > len(proved)
        assert sorted(select(store, 10**6)) == sorted(proved)
        assert list(select(store, 9, 1)) == list(select(store, 9, 1)) != list(select(store, 9, 2))


def test_every_dataset_is_chunked_and_compressed_for_any_reader(shard):
    with h5py.File(shard) as file:
        assert {file[name].compression for name in COLUMNS} == {"gzip"}


@pytest.mark.parametrize("count", [0, KEPT_STATES - 1, 2_000_000])
def test_states_are_counted_exactly_or_closely(count):
    halves = spread(range(count * 2 // 3)), spread(range(count // 3, count))
    estimate = estimate_distinct(least_keys(np.concatenate([*map(least_keys, halves)])))
    assert estimate == pytest.approx(count, rel=0.02 * (count >= KEPT_STATES))


def _edit(change):
    def spoil(path):
        with h5py.File(path, "r+") as file:
            change(file)

    return spoil


def _flip_a_bit(path):
    with h5py.File(path) as file:
        place = file["points/xy"].id.get_chunk_info(0).byte_offset + 50
    data = bytearray(path.read_bytes())
    data[place] ^= 1
    path.write_bytes(data)


def _set(name, row, value):
    return _edit(lambda file: file[name].__setitem__(row, value))


def _add_an_action(file):
    vocabulary = json.loads(file.attrs["vocabulary"])
    vocabulary["actions"].append("Trisect")
    file.attrs["vocabulary"] = json.dumps(vocabulary)


def _link(name):
    def change(file):
        del file[name]
        file[name] = h5py.ExternalLink(str(VERSION_1), name)

    return _edit(change)


def _make_virtual(file):
    layout = h5py.VirtualLayout(file.pop("paths/key").shape, "<u8")
    layout[:] = h5py.VirtualSource("absent.h5", "keys", layout.shape)
    file.create_virtual_dataset("paths/key", layout)


def _make_external(file):
    shape = file.pop("resume/text").shape
    file.create_dataset("resume/text", shape, "u1", external=[(__file__, 0, shape[0])])


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-1]), "is truncated"),
        (lambda path: path.write_bytes(path.read_bytes()[:20]), "is (truncated|damaged)"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_text("A, B, C = Triangle()"), "is not HDF5"),
        (lambda path: h5py.File(path, "w").close(), "not a tgfast problem store"),
        (Path.unlink, "No such file"),
        (_edit(lambda file: file.attrs.update(version=VERSION + 1)), "is newer"),
        (_edit(_add_an_action), "actions that this tgfast does not know"),
        (_edit(lambda file: file.attrs.update(runs="[")), "is damaged"),
        (_edit(lambda file: file.pop("goals/points")), "is damaged"),
        (_edit(lambda file: file["goals/symmetry"].resize((3,))), "wrong shape"),
        (_set("offsets/goals", 5, 10**12), "is damaged"),
        (_set("goals/predicate", 0, 200), "unknown number"),
        (_set("paths/key", 0, 2**64 - 1), "out of order"),
        (_flip_a_bit, "is damaged"),
        (_edit(lambda file: file["resume/text"].resize((10**12,))), "larger than the file"),
        (_link("states"), "states is a link"),
        (_link("states/least_keys"), "least_keys is a link"),
        (_edit(_make_virtual), "lies in another file"),
        (_edit(_make_external), "lies in another file"),
    ],
)
def test_a_bad_file_is_refused_by_name(shard, spoil, complaint):
    spoil(shard)
    with pytest.raises(InputError, match=f"{re.escape(str(shard))}.*{complaint}"):
        statistics_of(shard)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (_set("configurations/context_length", 0, 0), "a context has a wrong length"),
        (_set("configurations/context_length", 0, 200), "a context has a wrong length"),
        (_set("actions/code", (1, 0), 0), "does not grow from one triangle"),
        (_set("actions/code", (1, 1), 3), "an action has a wrong point"),
        (_set("offsets/points", 1, 2), "a figure lacks points"),
        (_set("points/xy", (0, 0), np.nan), "not a number"),
        (_set("goals/points", (0, 0), 200), "a goal has a wrong point"),
        (_set("goals/points", (0, 2), 255), "a goal has a wrong point"),
    ],
)
def test_numbers_that_make_no_problem_never_reach_the_kernels(shard, spoil, complaint):
    spoil(shard)
    with pytest.raises(InputError, match=f"{re.escape(str(shard))} is damaged: .*{complaint}"):
        made.stored(shard)


def test_nor_do_they_through_an_exclusion(tmp_path):
    with Store(VERSION_1) as store:
        first = next(select(store))
    path = Path(shutil.copy(VERSION_1, tmp_path))
    _set("actions/code", (1, 1), 200)(path)
    with pytest.raises(InputError, match="damaged: an action has a wrong point"):
        merge([path], tmp_path / "out.h5", Filters.of(False, [first.problem()]))


def _content(path):
    with Store(path) as store:
        header, ((_, paths),) = store.header(), store.slices([ALL_KEYS])
        arrays = [each.tolist() for each in (*paths, header.least_states)]
        return list(store), arrays, header.runs, header.efforts, header.dropped, header.resume


def test_damage_anywhere_is_refused_or_harmless(tmp_path):
    (path,), _ = made.shards(tmp_path, 1, size=5)
    data, sound, refusals = path.read_bytes(), _content(path), 0
    assert b"GCOL" not in data  # HDF5's global heap, the one part without a checksum
    places = [data.index(b'"seed": 0') + 8, *Random(0).sample(range(len(data)), 60)]
    for place in places:
        path.write_bytes(data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :])
        try:
            assert _content(path) == sound
        except InputError:
            refusals += 1
    assert refusals > len(places) / 2


def test_settings_too_long_for_hdf5s_checksums_have_their_own(tmp_path):
    runs = {1: {"prior": "a" * 100_000}}
    write_harvests(path := tmp_path / "store.h5", [], Header(runs))
    assert _content(path)[2] == runs
    path.write_bytes(path.read_bytes().replace(b"a" * 99, b"a" * 98 + b"b", 1))
    with pytest.raises(InputError, match="is damaged"):
        _content(path)


def test_lack_of_memory_is_not_called_damage(shard, monkeypatch):
    def refuse(*_):
        raise KeyError("Unable to synchronously open object (memory allocation failed for chunk)")

    monkeypatch.setattr(h5py.File, "__getitem__", refuse)
    with pytest.raises(MemoryError):
        Store(shard)


@pytest.mark.parametrize("example", [0, 1])
def test_the_examples_of_the_manual_run(example, tmp_path):
    code = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[example]
    (tmp_path / "store.h5").symlink_to(VERSION_1)
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert "BaseAcuteTriangle" in done.stdout, done.stderr
    if example == 0:
        assert len(code.splitlines()) <= 10
        assert "tgfast" not in code
