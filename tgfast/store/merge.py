"""Merges any number of shards and stores into one store, alone or as one of many ranks.

Each round unites the files in groups, until one group is left. Where there are fewer groups than
ranks, they are split by key. Every task publishes one file in a scratch folder beside the output,
so a merge that was stopped continues from the tasks that it had finished.
"""

import os
import re
import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from tgfast.language import InputError
from tgfast.store.batch import Batch
from tgfast.store.concatenation import align, first_rows, join
from tgfast.store.filters import Filters
from tgfast.store.header import Effort, Header
from tgfast.store.layout import ALL_KEYS, VERSION, split_keys
from tgfast.store.reading import Store
from tgfast.store.records import Finding
from tgfast.store.runs import RunFolder, files_of
from tgfast.store.shards import open_following
from tgfast.store.union import side_by_side, unite_findings, united
from tgfast.store.writer import writing
from tgfast.system.atomic_files import behind_link, claiming, move, remove_drafts
from tgfast.system.guard import Guard
from tgfast.system.ranks import World
from tgfast.system.termination import ShouldStop, Stopped, never

FILES_A_TASK = 32

_NAME_OF_WORK = re.compile("[0-9a-f]{24}")


class _Task(NamedTuple):
    inputs: list[Path]
    keys: range
    output: Path


class _Target:
    """A merge's output, which replaces a store only if it covers it. All ranks make it together."""

    def __init__(self, path: Path, files: Sequence[Path], guard: Guard, world: World) -> None:
        self._path, self._guard = path, guard
        self.state = world.from_first(self._state)
        world.from_first(lambda: guard.check([path], _objection_to_kind))
        # The store whose problems the sources must have.
        self.earlier = path if self.state and not guard.force else None
        if self.earlier:
            headers = world.gather(Header.united(map(_origin, world.share(files))))
            whole = Header.united(headers)
            world.from_first(lambda: guard.check([path], lambda _: _lacking_runs(path, whole)))

    def check_problems(self, sources: Batch, earlier: Batch) -> None:
        """Of one range of keys. Counts of paths do not show that a source lacks some problems."""
        both = Batch.joined([sources, earlier]).united()
        if len(both["goals/predicate"]) > len(sources["goals/predicate"]):
            self._refuse_loss()

    def check_findings(self, sources: Sequence[Finding], earlier: Sequence[Finding]) -> None:
        if {each.key for each in earlier} - {each.key for each in sources}:
            self._refuse_loss()

    def _refuse_loss(self) -> None:
        self._guard.refuse(f"{self._path} is kept: it has problems that these sources lack")

    def check_result(self, result: Path) -> None:
        def objection(path: Path) -> str | None:
            if self._state() != self.state:
                return "it was written while this merge ran"
            with Store(path) as earlier, Store(result) as merged:
                had, has = (each.problem_count + each.finding_count for each in (earlier, merged))
                if had and not has:
                    return f"it has {had:,} problems, and this merge leaves none"
            return None

        self._guard.check([self._path], objection)

    def _state(self) -> tuple[int, ...] | None:
        """Changes when the file does. None if there is nothing to lose."""
        with suppress(OSError):
            if (status := self._path.stat()).st_size:
                return status.st_ino, status.st_size, status.st_mtime_ns
        return None


def _objection_to_kind(path: Path) -> str | None:
    with Store(path) as store:
        return "it is a shard" if store.header().resume else None


def _origin(path: Path) -> Header:
    """Only the runs' names and their efforts, which are small enough to send to every rank."""
    with open_following(path) as store:
        header = store.header()
    return Header({run: {} for run in header.runs}, header.efforts)


def _lacking_runs(path: Path, sources: Header) -> str | None:
    earlier = _origin(path)
    if lacking := len(earlier.runs.keys() - sources.runs.keys()):
        return f"these sources lack {lacking:,} of its runs"
    paths = sum(
        max(0, effort.paths - sources.efforts.get(stream, Effort()).paths)
        for stream, effort in earlier.efforts.items()
    )
    return f"these sources lack {paths:,} of its paths" if paths else None


def merge(
    sources: Sequence[Path],
    output: Path,
    filters: Filters | None = None,
    world: World | None = None,
    should_stop: ShouldStop = never,
    announce: Callable[[str], None] = lambda _: None,
    guard: Guard | None = None,
) -> None:
    """Every rank of the world calls this. All raise Stopped if `should_stop` tells any of them."""
    world, filters, guard = world or World(), filters or Filters(), guard or Guard()
    place = behind_link(output)
    world.from_first(lambda: _check_apart(output, sources))
    files = world.from_first(lambda: files_of(sources))
    descriptions = [RunFolder(source).description for source in sources]
    guard = replace(guard, inputs=[*guard.inputs, *files, *descriptions])
    target = _Target(output, files, guard, world)
    with ExitStack() as stack:

        def prepare() -> Path:
            name = _name_of_work(files, filters, world.size, target)
            return stack.enter_context(_scratch_folder(place, name))

        scratch = world.from_first(prepare)
        rounds = _plan(files, world.size, scratch)
        for number in range(world.from_first(lambda: _rounds_done(rounds)), len(rounds)):
            announce(f"merging, round {number + 1} of {len(rounds)}; input files: {len(files):,}")
            is_last = number == len(rounds) - 1
            with _together(world):
                for task in world.share(rounds[number]):
                    if is_last:
                        _do(task, should_stop, filters, target, is_store=world.size == 1)
                    else:
                        _do(task, should_stop)
            for task in world.share(rounds[number - 1]) if number else ():
                task.output.unlink(missing_ok=True)

        pieces = [task.output for task in rounds[-1]]
        if len(pieces) == 1:
            target.check_result(pieces[0])
            move(pieces[0], place)
            return
        places = list(zip(pieces, world.from_first(lambda: first_rows(pieces)), strict=True))
        with _together(world):
            for piece, first in world.share(places):
                align(piece, first, should_stop)
        with _together(world):
            if world.rank == 0:
                join(pieces, scratch / "whole.h5", should_stop)
                target.check_result(scratch / "whole.h5")
                move(scratch / "whole.h5", place)


@contextmanager
def _together(world: World) -> Iterator[None]:
    """Ends when all ranks have done the block. If any was stopped in it, all are."""
    is_stopped = False
    try:
        yield
    except Stopped:
        is_stopped = True
    if any(world.gather(is_stopped)):
        raise Stopped


def _check_apart(output: Path, sources: Sequence[Path]) -> None:
    place = Path(os.path.realpath(output))
    for source in sources:
        if place.is_relative_to(os.path.realpath(RunFolder(source).shards)):
            raise InputError(f"{output} would lie among the shards of {source}")


def _name_of_work(files: Sequence[Path], filters: Filters, ranks: int, target: _Target) -> str:
    """Equal for two merges only if one may use what the other has left."""
    covered = (target.state,) if target.earlier else ()
    digest = blake2b(repr((VERSION, ranks, filters.identity(), *covered)).encode(), digest_size=12)
    for path in files:
        with suppress(OSError):  # opening it will say what is wrong
            status = path.stat()
            digest.update(repr((path.absolute(), status.st_size, status.st_mtime_ns)).encode())
    return digest.hexdigest()


@contextmanager
def _scratch_folder(output: Path, name: str) -> Iterator[Path]:
    root = output.with_name(f".{output.name}.merging")
    with claiming(root, f"another merge is writing {output}"):
        for other in root.glob("*/"):
            if other.name != name and _NAME_OF_WORK.fullmatch(other.name):
                shutil.rmtree(other)
        remove_drafts(root / name, ".*")
        is_kept = False
        try:
            yield root / name
        except Stopped:
            is_kept = True
            raise
        finally:
            if not is_kept:
                shutil.rmtree(root / name, ignore_errors=True)
                with suppress(OSError):  # it may be a link to a folder on a larger disk
                    (root / "lock").unlink()
                    root.rmdir()


def _plan(files: Sequence[Path], ranks: int, scratch: Path) -> list[list[_Task]]:
    # Each of these is one sorted whole, in `parts` files for as many equal ranges of keys.
    wholes, parts = [[path] for path in files], 1
    rounds: list[list[_Task]] = []
    while not rounds or len(wholes) > 1:
        count = max(1, -(-len(wholes) // FILES_A_TASK))
        finer = -(-ranks // (count * parts))
        parts *= finer
        tasks = [
            [
                _Task(
                    [whole[part // finer] for whole in wholes[group::count]],
                    keys,
                    scratch / f"{len(rounds)}-{group}-{part}.h5",
                )
                for part, keys in enumerate(split_keys(ALL_KEYS, parts))
            ]
            for group in range(count)
        ]
        rounds.append([task for group in tasks for task in group])
        wholes = [[task.output for task in group] for group in tasks]
    return rounds


def _rounds_done(rounds: Sequence[Sequence[_Task]]) -> int:
    whole = [all(task.output.exists() for task in tasks) for tasks in rounds]
    return max((number + 1 for number, is_whole in enumerate(whole) if is_whole), default=0)


def _do(
    task: _Task,
    should_stop: ShouldStop,
    filters: Filters | None = None,
    target: _Target | None = None,
    is_store: bool = False,
) -> None:
    if task.output.exists():
        return
    dropped: Counter[str] = Counter()
    with ExitStack() as stack:
        stores = [stack.enter_context(open_following(path)) for path in task.inputs]
        header = Header.united(store.header() for store in stores)
        covered = target.earlier if target and stores else None
        earlier = [stack.enter_context(Store(covered))] if covered else []
        with writing(task.output, is_temporary=not is_store) as writer:
            for slices in side_by_side(stores + earlier, task.keys, should_stop):
                batch, paths = united(slices[: len(stores)])
                if target and earlier:
                    target.check_problems(batch, slices[-1][0])
                writer.add(filters.apply(batch, dropped) if filters else batch, paths)
            for keys, findings in unite_findings(stores, task.keys, should_stop):
                if target and earlier:
                    target.check_findings(findings, earlier[0].findings_under(keys))
                writer.add_findings(filters.sift(findings, dropped) if filters else findings)
            writer.header = replace(header, dropped=dict(dropped))
