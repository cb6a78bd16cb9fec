import os
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from store import made

from benchmarks.jobs import content_of
from tgfast.language import InputError
from tgfast.store import layout, union
from tgfast.store import merge as merging
from tgfast.store.filters import DULL_PREDICATES, LONGEST_CONTEXT, Filters
from tgfast.store.header import Header
from tgfast.store.merge import merge
from tgfast.store.reading import Store
from tgfast.store.runs import Run, RunFolder
from tgfast.store.statistics import statistics_of
from tgfast.store.vocabulary import PREDICATES
from tgfast.store.writer import write_harvests
from tgfast.system.atomic_files import publishing
from tgfast.system.guard import Guard
from tgfast.system.ranks import World
from tgfast.system.termination import Stopped


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    return made.shards(tmp_path_factory.mktemp("shards"), 7)


@pytest.fixture
def small_memory(monkeypatch):
    """Several rounds, slices and chunks, as with data that is larger than memory."""
    monkeypatch.setattr(merging, "FILES_A_TASK", 3)
    monkeypatch.setattr(union, "SLICE_BYTES", 20_000)
    monkeypatch.setattr(layout, "CHUNK_BYTES", 256)


class ThreadTeam(World):
    def __init__(self, rank, barrier, board):
        self.rank, self.size, self._barrier, self._board = rank, len(board), barrier, board

    def gather(self, value):
        self._board[self.rank] = value
        self._barrier.wait()
        values = list(self._board)
        self._barrier.wait()
        return values

    def from_first(self, work):
        return self.gather(None if self.rank else work())[0]


def merge_on(size, *arguments):
    barrier, board = threading.Barrier(size, timeout=60), [None] * size
    with ThreadPoolExecutor(size) as pool:
        list(
            pool.map(lambda rank: merge(*arguments, ThreadTeam(rank, barrier, board)), range(size))
        )


def test_a_merge_has_each_thing_once(inputs, tmp_path):
    files, harvests = inputs
    merge(files, store := tmp_path / "store.h5")
    expected = made.problems(made.found(harvests))
    proved = [key for key in expected if not key[2]]
    assert made.problems(made.stored(store)) == expected
    totals = statistics_of(store)
    assert (totals.problems, totals.open_problems) == (len(proved), len(expected) - len(proved))
    assert totals.configurations == len({key[:2] for key in proved})
    assert (totals.paths, totals.cpu_seconds, totals.streams) == (140, 70, 7)
    assert totals.distinct_paths == len({each.path_key for each in harvests}) < 140
    assert totals.distinct_full_paths == len({h.path_key for h in harvests if h.is_full_length})
    assert totals.states == len({key for each in harvests for key in each.state_keys})
    assert totals.predicates == Counter(PREDICATES[key[3]] for key in proved)
    goals = [(c, goal) for c in made.stored(store) for goal in c.goals if not c.is_open]
    assert totals.symmetric_problems == sum(goal.symmetry > 0 for _, goal in goals)
    assert totals.auxiliary_steps == Counter(each.auxiliary_steps for each, _ in goals)
    assert list(tmp_path.iterdir()) == [store]


def test_order_stages_and_repeats_make_no_difference(inputs, tmp_path):
    files, _ = inputs
    merge(files, tmp_path / "at_once.h5")
    merge(files[:1:-1], tmp_path / "part.h5")
    merge([tmp_path / "part.h5", *files[:4], files[0]], tmp_path / "staged.h5")
    assert content_of(tmp_path / "staged.h5") == content_of(tmp_path / "at_once.h5")
    assert statistics_of(tmp_path / "staged.h5") == statistics_of(tmp_path / "at_once.h5")


@pytest.mark.parametrize("ranks", [1, 5])
def test_rounds_and_ranks_make_no_difference(inputs, tmp_path, request, ranks):
    merge(inputs[0], plain := tmp_path / "plain.h5", Filters(as_in_paper=True))
    request.getfixturevalue("small_memory")
    merge_on(ranks, inputs[0], shared := tmp_path / "shared.h5", Filters(as_in_paper=True))
    assert made.stored(shared) == made.stored(plain)
    assert statistics_of(shared) == statistics_of(plain)


def test_no_slice_is_much_larger_than_the_budget(inputs, small_memory):
    stores = [Store(path) for path in inputs[0]]
    slices = [batch for batch, _ in union.unite(stores)]
    sizes = [sum(column.nbytes for column in batch.columns.values()) for batch in slices]
    assert max(sizes) < 1.5 * union.SLICE_BYTES < sum(sizes)


def test_the_papers_filters(inputs, tmp_path):
    files, harvests = inputs
    merge(files, store := tmp_path / "store.h5", Filters(as_in_paper=True))
    everything = made.problems(made.found(harvests))
    kept = {
        key: trace
        for key, trace in everything.items()
        if key[1] <= LONGEST_CONTEXT and PREDICATES[key[3]] not in DULL_PREDICATES
    }
    assert made.problems(made.stored(store)) == kept
    assert all(each.goals for each in made.stored(store))
    dropped = statistics_of(store).dropped.values()
    assert min(dropped) > 0
    assert sum(dropped) == len(everything) - len(kept)


def test_a_stopped_merge_leaves_no_store_and_continues(inputs, tmp_path, small_memory):
    merge(inputs[0], plain := tmp_path / "plain.h5")
    store, stops = tmp_path / "store.h5", 0
    while not store.exists():
        slices = count()
        try:  # enough for any one task, but not for all
            merge(inputs[0], store, should_stop=lambda slices=slices: next(slices) >= 4)
        except Stopped:
            stops += 1
            assert stops < 10
    assert stops
    assert made.stored(store) == made.stored(plain)
    assert sorted(tmp_path.iterdir()) == [plain, store]


def test_what_another_merge_has_left_is_not_used(inputs, tmp_path, small_memory):
    slices, store = count(), tmp_path / "store.h5"
    with pytest.raises(Stopped):
        merge(inputs[0][1:], store, should_stop=lambda: next(slices) >= 4)
    merge(inputs[0], store)
    assert made.problems(made.stored(store)) == made.problems(made.found(inputs[1]))


def test_a_failed_merge_keeps_the_earlier_store(inputs, tmp_path):
    merge(inputs[0][:1], store := tmp_path / "store.h5")
    before, broken = store.read_bytes(), tmp_path / "broken.h5"
    broken.write_bytes(inputs[0][1].read_bytes()[:5000])
    with pytest.raises(InputError, match=r"broken\.h5 is truncated"):
        merge([*inputs[0], broken], store)
    assert store.read_bytes() == before
    assert sorted(tmp_path.iterdir()) == [broken, store]


def test_only_an_earlier_store_is_replaced(tmp_path):
    (first, second), _ = made.shards(tmp_path, 2)
    RunFolder(run := tmp_path / "run").write(Run({}, 1))
    (link := tmp_path / "link.h5").symlink_to(first)
    (notes := tmp_path / "notes.txt").write_text("precious")
    for output, complaint in (
        (first, "one of the inputs"),
        (link, "one of the inputs"),
        (second, "is a shard"),
        (notes, "is not a tgfast problem store"),
        (run, "it is a folder"),
        (run / "shards" / "store.h5", "among the shards"),
    ):
        with pytest.raises(InputError, match=complaint):
            merge([first, run], output)
    assert notes.read_text() == "precious"


@pytest.mark.parametrize("ranks", [1, 3])
def test_a_merge_that_covers_a_store_replaces_it(inputs, tmp_path, small_memory, ranks):
    files, harvests = inputs
    merge(files[:4], store := tmp_path / "store.h5")
    for filters in (Filters(as_in_paper=True), Filters()):
        merge_on(ranks, files, store, filters)
    assert made.problems(made.stored(store)) == made.problems(made.found(harvests))


def test_a_store_is_kept_if_the_sources_could_not_make_it_again(inputs, tmp_path, small_memory):
    files, _ = inputs
    merge(files, store := tmp_path / "store.h5")
    merge(files, filtered := tmp_path / "filtered.h5", Filters(as_in_paper=True))
    # As when a run has lost its first shard: the last one still counts all the paths.
    write_harvests(last := tmp_path / "last.h5", made.harvests(5), made.header(0, 20))
    RunFolder(empty := tmp_path / "run").write(Run({}, 1))
    before, listing = store.read_bytes(), sorted(tmp_path.iterdir())
    for sources, complaint in (
        ([empty], "lack 1 of its runs"),
        (files[1:], "lack 20 of its paths"),
        ([filtered], "has problems that these sources lack"),
        ([last, *files[1:]], "has problems that these sources lack"),
    ):
        with pytest.raises(InputError, match=f"store.h5 is kept: .*{complaint}.*--force"):
            merge(sources, store)
    assert (store.read_bytes(), sorted(tmp_path.iterdir())) == (before, listing)
    merge([empty], store, guard=Guard(force=True))
    assert made.stored(store) == []


def test_a_store_is_not_replaced_by_no_problems(tmp_path):
    harvest = made.harvests(1)[0]
    found = made.found(made.harvests(500, pool=1000))
    long = [each for each in found if each.context_length > LONGEST_CONTEXT]
    write_harvests(source := tmp_path / "a.h5", [harvest._replace(configurations=long)], Header())
    merge([source], store := tmp_path / "store.h5")
    with pytest.raises(InputError, match="this merge leaves none"):
        merge([source], store, Filters(as_in_paper=True))
    assert made.stored(store)


def test_a_file_that_appears_during_a_merge_is_kept(inputs, tmp_path):
    store = tmp_path / "store.h5"
    with pytest.raises(InputError, match="written while this merge ran"):
        merge(inputs[0], store, announce=lambda _: store.write_text("precious"))
    assert (store.read_text(), list(tmp_path.iterdir())) == ("precious", [store])


def test_the_scratch_folder_may_be_a_link_to_one_that_holds_more(inputs, tmp_path):
    (photos := tmp_path / "disk" / "photos").mkdir(parents=True)
    (tmp_path / ".store.h5.merging").symlink_to(photos.parent)
    merge(inputs[0], tmp_path / "store.h5")
    assert list(photos.parent.iterdir()) == [photos]


def test_a_link_stays_a_link_and_a_pipe_a_pipe(inputs, tmp_path):
    (link := tmp_path / "link").symlink_to(target := tmp_path / "disk" / "store.h5")
    merge(inputs[0][:1], link)
    assert made.stored(target) == made.stored(inputs[0][0])
    with publishing(link) as draft:
        draft.write_text("new")
    assert (link.is_symlink(), target.read_text()) == (True, "new")
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(InputError, match="not a plain file"), publishing(pipe) as draft:
        draft.touch()


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_run_without_shards_gives_an_empty_store(tmp_path, ranks):
    RunFolder(tmp_path).write(Run({}, 1))
    merge_on(ranks, [tmp_path], tmp_path / "store.h5", None)
    assert made.stored(tmp_path / "store.h5") == []
