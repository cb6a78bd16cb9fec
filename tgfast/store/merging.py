"""Merges any number of shards and stores into one store, alone or as one of many ranks.

Each round unites the files in groups, until one group is left. Where there are fewer groups than
ranks, they are split by key. Every task publishes one file in a scratch folder beside the output,
so a merge that was stopped continues from the tasks that it had finished.
"""

import os
import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from tgfast.language import InputError
from tgfast.store.filters import Filters
from tgfast.store.header import Header
from tgfast.store.joining import align, first_rows, join
from tgfast.store.layout import ALL_KEYS, VERSION, split_keys
from tgfast.store.publishing import behind_link, claiming, move, remove_drafts
from tgfast.store.reading import Store
from tgfast.store.runs import RunFolder, files_of
from tgfast.store.shards import open_following
from tgfast.store.team import Team
from tgfast.store.uniting import ShouldStop, Stopped, never, unite
from tgfast.store.writing import writing

FILES_A_TASK = 32


class _Task(NamedTuple):
    inputs: list[Path]
    keys: range
    output: Path


def merge(
    sources: Sequence[Path],
    output: Path,
    filters: Filters | None = None,
    team: Team | None = None,
    should_stop: ShouldStop = never,
    announce: Callable[[str], None] = lambda _: None,
) -> None:
    """Every rank of the team calls this. All raise Stopped if `should_stop` tells any of them."""
    team, filters, output = team or Team(), filters or Filters(), behind_link(output)
    with ExitStack() as stack:

        def prepare() -> tuple[list[Path], Path]:
            files = files_of(sources)
            _check_output(output, sources, files)
            name = _name_of_work(files, filters, team.size)
            return files, stack.enter_context(_scratch_folder(output, name))

        files, scratch = team.from_first(prepare)
        rounds = _plan(files, team.size, scratch)
        for number in range(team.from_first(lambda: _rounds_done(rounds)), len(rounds)):
            announce(f"merging, round {number + 1} of {len(rounds)}; input files: {len(files):,}")
            is_last = number == len(rounds) - 1
            with _together(team):
                for task in team.share(rounds[number]):
                    _do(task, filters if is_last else None, is_last and team.size == 1, should_stop)
            for task in team.share(rounds[number - 1]) if number else ():
                task.output.unlink(missing_ok=True)

        pieces = [task.output for task in rounds[-1]]
        if len(pieces) == 1:
            move(pieces[0], output)
            return
        places = list(zip(pieces, team.from_first(lambda: first_rows(pieces)), strict=True))
        with _together(team):
            for piece, first in team.share(places):
                align(piece, first, should_stop)
        with _together(team):
            if team.rank == 0:
                join(pieces, scratch / "whole.h5", should_stop)
                move(scratch / "whole.h5", output)


@contextmanager
def _together(team: Team) -> Iterator[None]:
    """Ends when all ranks have done the block. If any was stopped in it, all are."""
    is_stopped = False
    try:
        yield
    except Stopped:
        is_stopped = True
    if any(team.gather(is_stopped)):
        raise Stopped


def _check_output(output: Path, sources: Sequence[Path], files: Sequence[Path]) -> None:
    for source in sources:
        if Path(os.path.realpath(output)).is_relative_to(
            os.path.realpath(RunFolder(source).shards)
        ):
            raise InputError(f"{output} would lie among the shards of {source}")
    if not output.exists():
        return
    if not output.is_file():
        raise InputError(f"{output} is not a plain file; name the store, as in `--out store.h5`")
    if any(path.exists() and output.samefile(path) for path in files):
        raise InputError(f"{output} is one of the inputs; choose another name for the store")
    try:
        if output.stat().st_size:
            with Store(output) as earlier:
                if earlier.header().resume:
                    raise InputError(f"{output} is a shard")
    except InputError as error:
        raise InputError(f"{error}, and a merge replaces only an earlier store") from None


def _name_of_work(files: Sequence[Path], filters: Filters, ranks: int) -> str:
    """Equal for two merges only if one may use what the other has left."""
    digest = blake2b(repr((VERSION, ranks, filters.identity())).encode(), digest_size=12)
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
            if other.name != name:
                shutil.rmtree(other)
        remove_drafts(root / name)
        is_kept = False
        try:
            yield root / name
        except Stopped:
            is_kept = True
            raise
        finally:
            if not is_kept:
                shutil.rmtree(root, ignore_errors=True)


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


def _do(task: _Task, filters: Filters | None, is_store: bool, should_stop: ShouldStop) -> None:
    if task.output.exists():
        return
    dropped: Counter[str] = Counter()
    with ExitStack() as stack:
        stores = [stack.enter_context(open_following(path)) for path in task.inputs]
        header = Header.united(store.header() for store in stores)
        with writing(task.output, is_temporary=not is_store) as writer:
            for batch, paths in unite(stores, task.keys, should_stop):
                writer.add(filters.apply(batch, dropped) if filters else batch, paths)
            writer.header = replace(header, dropped=dict(dropped))
