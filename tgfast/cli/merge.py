"""Merges runs and stores into one store, without duplicates; alone or under mpiexec or srun.

A merge that a signal stops continues when the same command is given again.
"""

from pathlib import Path

from tgfast.cli.console import Status, complain
from tgfast.cli.options import file_path
from tgfast.cli.parser import declared, file_list, flag, force_option, option
from tgfast.cli.ranks import run_on_ranks
from tgfast.system.guard import Guard
from tgfast.system.ranks import World
from tgfast.system.termination import Stopped, StopRequests


@declared
class Options:
    sources: list[str] = option("folders of runs, and stores", "DIR", args=["sources"], nargs="+")
    out: Path = option("the store to write", "STORE.h5", type=file_path)
    exclude: list[str] = file_list(
        "leave out the problems of these files or folders, whatever their points are called"
    )
    no_filters: bool = flag("keep contexts of over 24 actions, and eqratio, simtri and para goals")
    force: bool = force_option("the store's file")


def run(options: Options) -> int:
    def work(world: World, stops: StopRequests) -> int:
        from tgfast.store.filters import Filters
        from tgfast.store.merge import merge

        def announce(news: str) -> None:
            if world.rank == 0:
                complain(news)

        guard = Guard(options.exclude, options.force)
        world.from_first(lambda: guard.check([options.out], lambda _: None))  # `merge` asks more
        filters = world.from_first(
            lambda: Filters.excluding(not options.no_filters, options.exclude)
        )
        if filters.unsayable:
            announce(
                f"{filters.unsayable:,} of the problems to exclude cannot be said in the search's "
                "seventeen actions, and will match nothing"
            )
        sources = list(map(Path, options.sources))
        try:
            merge(sources, options.out, filters, world, stops, announce, guard)
        except Stopped:
            signal = max(filter(None, world.gather(stops.received)))
            announce(f"stopped by {signal.name}; the same command continues this merge")
            return 128 + signal  # as a shell reports death by that signal
        if world.rank == 0:
            print(_summary(options.out))
        return Status.DONE

    return run_on_ranks(work)


def _summary(path: Path) -> str:
    from tgfast.store.reading import Store

    with Store(path) as store:
        dropped = [f"{count:,} {cause}" for cause, count in store.header().dropped.items() if count]
        held = [f"{store.problem_count:,} problems in {len(store):,} configurations"]
        if store.finding_count:
            held = [
                *held * bool(len(store)),
                f"{store.finding_count:,} problems on contest figures",
            ]
        return (
            f"{path} holds {' and '.join(held)}, "
            f"open ones included; dropped: {', '.join(dropped) or 'none'}"
        )
