"""Merges runs and stores into one store, without duplicates; alone or under mpiexec or srun.

A merge that a signal stops continues when the same command is given again.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from tgfast.cli.console import Status, complain
from tgfast.cli.options import about, about_force, file_path
from tgfast.cli.ranks import run_on_ranks
from tgfast.language import InputError
from tgfast.language.formats.folders import read_entries
from tgfast.language.problem import Problem
from tgfast.mpi.signals import StopRequests
from tgfast.system.guard import Guard

if TYPE_CHECKING:
    from tgfast.mpi.world import World


@dataclass(kw_only=True)
class Options:
    sources: list[str] = field(
        metadata=about("folders of runs, and stores", "DIR", args=["sources"], nargs="+")
    )
    out: Path = field(metadata=about("the store to write", "STORE.h5", type=file_path))
    exclude: list[str] = field(
        default_factory=list,
        metadata=about(
            "leave out the problems of these files or folders, whatever their points are called",
            "FILE",
            nargs="+",
        ),
    )
    no_filters: bool = field(
        default=False,
        metadata=about("keep contexts of over 24 actions, and eqratio, simtri and para goals"),
    )
    force: bool = field(default=False, metadata=about_force("the store's file"))


def run(options: Options) -> int:
    def work(world: "World", stops: StopRequests) -> int:
        from tgfast.store.filters import Filters
        from tgfast.store.merge import merge
        from tgfast.store.union import Stopped

        def announce(news: str) -> None:
            if world.rank == 0:
                complain(news)

        guard = Guard(options.exclude, options.force)
        world.from_first(lambda: guard.check([options.out], lambda _: None))  # `merge` asks more
        filters = world.from_first(
            lambda: Filters.of(not options.no_filters, _problems(options.exclude))
        )
        if filters.unsayable:
            announce(
                f"{filters.unsayable:,} of the problems to exclude cannot be said in the search's "
                "seventeen actions, and will match nothing"
            )
        sources = list(map(Path, options.sources))
        try:
            merge(
                sources, options.out, filters, world, lambda: bool(stops.received), announce, guard
            )
        except Stopped:
            signal = max(filter(None, world.gather(stops.received)))
            announce(f"stopped by {signal.name}; the same command continues this merge")
            return 128 + signal  # as a shell reports death by that signal
        if world.rank == 0:
            print(_summary(options.out))
        return Status.DONE

    return run_on_ranks(work)


def _problems(paths: list[str]) -> list[Problem]:
    """One that cannot be read is an error, since it might then stay in the store."""
    problems = []
    for entry in read_entries(paths):
        if isinstance(entry, InputError):
            raise InputError(f"cannot exclude {entry.name}: {entry}")
        problems.append(entry)
    return problems


def _summary(path: Path) -> str:
    from tgfast.store.reading import Store

    with Store(path) as store:
        dropped = [f"{count:,} {cause}" for cause, count in store.header().dropped.items() if count]
        return (
            f"{path} holds {store.problem_count:,} problems in {len(store):,} configurations, "
            f"open ones included; dropped: {', '.join(dropped) or 'none'}"
        )
