"""Searches for new problems, alone or under mpiexec or srun, and resumes if DIR holds a run.

Without --seconds or --paths it goes on until Ctrl-C, SIGTERM or SIGUSR1. When resuming, the
settings that are left out are those of the run.
"""

import json
from pathlib import Path
from typing import Any

from tgfast.cli.console import Status
from tgfast.cli.options import SECONDS, folder_path, number_in
from tgfast.cli.parser import declared, flag, number, option, optional, seed_option
from tgfast.cli.ranks import run_on_ranks
from tgfast.language import InputError, read_problems, write_problem
from tgfast.language.formats.files import read_text
from tgfast.search.themes import read_themes
from tgfast.system.guard import Guard
from tgfast.system.ranks import World
from tgfast.system.termination import StopRequests


@declared
class Options:
    out: Path = option("the run's folder", "DIR", type=folder_path)
    seconds: float | None = optional(
        "stop after searching so long", "S", number_in(float, 0.001, 10**9)
    )
    paths: int | None = number(
        "stop when the run has so many paths, over all its ranks and jobs", 1, 10**15
    )
    seed: int | None = seed_option(default=None)
    figures: str | None = optional(
        "the paper's large figures (the default), or small ones in a contest's words",
        None,
        str,
        choices=("paper", "contest"),
    )
    about: str | None = optional("themes for contest figures, such as incircle", "WORD,...", str)
    symmetry: str | None = optional(
        "of the figures (default: mirror)", None, str, choices=("mirror", "rotation", "none")
    )
    start: Path | None = optional("search on from this problem's figure", "FILE", Path)
    prior: Path | None = optional("use this action prior, not the shipped one", "FILE", Path)
    no_prior: bool = flag("draw actions without a prior")
    no_buffer: bool = flag("begin every path at the root")
    max_actions: int | None = number("the length of a full path (default: 28)", 2, 48)
    open_tries: int | None = number(
        "the prover's tries at a conjecture that stays open; 0 leaves those alone", 0, 100_000
    )
    shard_seconds: float | None = optional("between a rank's shards (default: 50)", "S", SECONDS)
    json: bool = flag("print the outcome as JSON")
    force: bool = flag("if the run cannot be resumed, delete it and begin anew")


def run(options: Options) -> int:
    if options.prior and options.no_prior:
        raise InputError("--prior and --no-prior contradict each other")

    def work(world: World, stops: StopRequests) -> Status:
        from tgfast.mpi.search_rank import Job, search

        chosen = world.from_first(lambda: _chosen_settings(options))
        guard = Guard([path for path in (options.start, options.prior) if path], options.force)
        job = Job(options.out, chosen, options.shard_seconds, options.seconds, options.paths, guard)
        outcome = search(job, world, stops)
        if world.rank == 0 and options.json:
            print(json.dumps(outcome._asdict()))
        elif world.rank == 0:
            cause = outcome.stopped_by
            print(
                f"{options.out} holds {outcome.paths:,} paths, {outcome.new_paths:,} of them new; "
                f"stopped by {cause if cause.isupper() else f'--{cause}'}"
            )
        return Status.INTERRUPTED if outcome.stopped_by == "SIGINT" else Status.DONE

    return run_on_ranks(work)


def _chosen_settings(options: Options) -> dict[str, Any]:
    chosen = {
        "seed": options.seed,
        "figures": options.figures,
        "about": None if options.about is None else ",".join(read_themes(options.about)),
        "symmetry": options.symmetry,
        "max_actions": options.max_actions,
        "open_tries": options.open_tries,
        "use_prior": False if options.no_prior else None,
        "use_buffer": False if options.no_buffer else None,
        "prior": options.prior and _prior_text(options.prior),
        "start": options.start and _start_text(options.start),
    }
    return {name: value for name, value in chosen.items() if value is not None}


def _prior_text(path: Path) -> str:
    from tgfast.search.prior import read_prior

    text = read_text(path)
    try:
        read_prior(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    table = json.loads(text)
    table.pop("seal", None)
    return json.dumps(table, separators=(",", ":"))  # the same, however it was saved


def _start_text(path: Path) -> str:
    problem, *others = read_problems(path)
    if others:
        raise InputError(f"{path} has several problems; `tgfast convert --name` picks one")
    if isinstance(problem, InputError):
        raise problem
    return write_problem(problem, "tg")
