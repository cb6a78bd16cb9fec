"""Measures the project's published figures, and prints them as Markdown tables."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Sequence
from dataclasses import field
from functools import partial
from importlib import import_module
from pathlib import Path

from tgfast.cli import main as cli
from tgfast.cli.console import Status, complain
from tgfast.cli.options import SECONDS, about, number_in
from tgfast.cli.parser import declared, file_list, optional
from tgfast.language import InputError

# Each section's module, and its function, whose docstring is its title.
SECTIONS = {
    "start-up": (".speed", "start_up"),
    "scaling": (".speed", "scaling"),
    "limits": (".limits", "limits"),
    "own": (".solve_counts", "own_problems"),
    "drawing": (".solve_counts", "drawing"),
    "deduction": (".solve_counts", "deduction"),
    "yuclid": (".speed", "beside_yuclid"),
    "imo": (".solve_counts", "imo_search"),
    "search": (".solve_counts", "search"),
    "algebra": (".algebra", "algebra"),
    "auto": (".algebra", "both_methods"),
    "workers": (".speed", "workers"),
    "weakened": (".solve_counts", "weakened"),
    "english": (".english", "english"),
    "read-back": (".read_back", "read_back"),
    "drawings": (".drawings", "drawings"),
    "proposers": (".proposers", "proposers"),
    "learning": (".proposers", "learning"),
    "held-out": (".held_out_scores", "held_out"),
    "readability": (".readability", "readability"),
    "pictures": (".pictures", "pictures"),
    "sketchpad": (".sketchpad", "sketchpad"),
    "sheet": (".sheet", "sheet"),
    "calibration": (".sheet", "calibration"),
    "rediscovery": (".rediscovery", "rediscovery"),
    "yield": (".search_yield", "search_yield"),
    "memory": (".search_yield", "memory"),
    "sample": (".search_yield", "sample"),
    "cluster": (".merge_costs", "cluster"),
    "guidance": (".search_yield", "guidance"),
    "ranks": (".search_yield", "ranks"),
    "merge": (".merge_costs", "merging"),
    "faults": (".faults", "faults"),
    "soundness": ("soundness", "soundness"),
    "verdicts": ("soundness.verdicts", "verdicts"),
    "computations": ("soundness.computations", "computations"),
}


def _section_names(text: str) -> tuple[str, ...]:
    names = tuple(name.strip() for name in text.split(","))
    for name in names:
        if name not in SECTIONS:
            raise ArgumentTypeError(f"`{name}` is none of the sections: {', '.join(SECTIONS)}")
    return names


@declared
class Options:
    benchmarks: Path = field(
        default=Path("../shared/benchmarks"),
        metadata=about("the outside problem sets (default: ../shared/benchmarks)", "DIR"),
    )
    problems: Path = field(
        default=Path("data/problems"),
        metadata=about("the project's own problems (default: data/problems)", "DIR"),
    )
    only: tuple[str, ...] = field(
        default=tuple(SECTIONS),
        metadata=about(f"some of: {', '.join(SECTIONS)}", "SECTION,...", type=_section_names),
    )
    store: Path | None = optional("for `learning`: the store of a training", "STORE", Path)
    models: list[str] = file_list("model folders to compare with the shipped ranker")
    first: int | None = field(
        default=None,
        metadata=about("for a trial: only N problems a set", "N", type=number_in(int, 1, 10**6)),
    )
    time_limit: float | None = field(
        default=None,
        metadata=about("for a trial: at most S seconds a problem or a search", "S", type=SECONDS),
    )


def main(arguments: Sequence[str] | None = None) -> int:
    return cli.main(arguments, partial(cli.run_command, sys.modules[__name__], "benchmarks"))


def run(options: Options) -> Status:
    from benchmarks.suite import Suite

    suite = Suite(
        options.benchmarks,
        options.problems,
        options.first,
        options.time_limit,
        options.only,
        options.store,
        list(map(Path, options.models)),
    )
    if suite.is_trial:
        print("A trial with lowered limits: these are not the published figures.\n")
    skipped: dict[str, list[str]] = {}
    for name in options.only:
        module, function = SECTIONS[name]
        section = getattr(import_module(module, __package__), function)
        try:
            parts = section(suite)
        except InputError as error:
            skipped.setdefault(str(error), []).append(name)
        else:
            print(f"## {section.__doc__}", *filter(None, parts), sep="\n\n", end="\n\n", flush=True)
    for cause, names in skipped.items():
        complain(f"skipped {', '.join(names)}: {cause}")
    for fault in suite.faults:
        complain(fault)
    if suite.faults:
        return Status.FAILED
    return Status.BAD_INPUT if skipped else Status.DONE
