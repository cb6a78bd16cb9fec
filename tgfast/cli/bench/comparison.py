"""Deduction beside Yuclid's: the same figures and hypotheses, and the best of as many runs."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path

from tgfast.cli.bench.tables import duration, table
from tgfast.cli.bench.yuclid import Run, Yuclid
from tgfast.cli.flat_figures import write_flat_figure
from tgfast.errors import TaskError
from tgfast.figure import Figure, survey, warm_up
from tgfast.language import InputError
from tgfast.language.formats.folders import Entry
from tgfast.language.problem import Problem
from tgfast.proof.rule_sets import RuleSet
from tgfast.prover.deduction import deduce
from tgfast.system.progress import Progress
from tgfast.system.supervisor import Monitor, Supervisor

REPEATS = 3
_TIME = attrgetter("seconds")
NOT_INSTALLED = "Yuclid is not installed, so there is no comparison; `make bench` installs it"


@dataclass
class Comparison:
    """The fields are keys of `bench --json`, which `docs/proving.md` explains."""

    rules: str
    yuclid_start_up_seconds: float
    compared: int = 0
    solved: int = 0
    seconds: float = 0.0
    yuclid_solved: int = 0
    yuclid_seconds: float = 0.0
    yuclid_timeouts: int = 0
    ratio: float | None = None
    left_out: list[str] = field(default_factory=list)

    def add(self, ours: Run, theirs: Run) -> None:
        self.compared += 1
        self.solved += ours.outcome == "proved"
        self.seconds += ours.seconds
        self.yuclid_solved += theirs.outcome == "proved"
        self.yuclid_seconds += max(0.0, theirs.seconds - self.yuclid_start_up_seconds)
        self.yuclid_timeouts += theirs.outcome == "timed out"
        self.ratio = self.yuclid_seconds / self.seconds


def compare(
    entries: Sequence[Entry], rules: RuleSet, program: str, seed: int, timeout: float
) -> Comparison:
    """A problem that the flat format cannot say, or on which either fails, counts for neither."""
    yuclid = Yuclid(program, rules.name)
    with (
        tempfile.TemporaryDirectory() as folder,
        Progress(len(entries)) as progress,
        Supervisor() as supervisor,
    ):
        comparison = Comparison(rules.name, yuclid.start_up_seconds(Path(folder)))
        file = Path(folder, "problem.txt")
        for entry in entries:
            progress.begin(f"{entry.name} with Yuclid")
            ours = None
            if isinstance(entry, Problem):
                with suppress(TaskError):
                    ours = supervisor.call(REPEATS * timeout, _our_best, entry, rules, seed, file)
            theirs = list(_their_runs(yuclid, file, timeout)) if ours else []
            if ours and theirs[-1].outcome != "failed":
                comparison.add(ours, min(theirs, key=_TIME))
            else:
                comparison.left_out.append(entry.name)
    return comparison


def write_comparisons(comparisons: Sequence[tuple[str, Comparison]]) -> str:
    headings = ("set", "rules", "compared", "tgfast", "Yuclid", "its start-up", "ratio")
    notes = (
        f"Deduction alone, best of {REPEATS} runs a problem. Yuclid has Newclid's flags against "
        "`synthetic` and everything on against `full`; its start-up is subtracted."
    )
    rows = ((label, *_cells(each)) for label, each in comparisons)
    return f"{table(headings, rows)}\n\n{notes}"


def _our_best(
    monitor: Monitor, problem: Problem, rules: RuleSet, seed: int, file: Path
) -> Run | None:
    """Leaves the figure in the file. None if there is no figure, or the flat format lacks words."""
    with monitor.loading():
        warm_up()
    statement = problem.without_auxiliaries()
    surveyed = survey(statement, seed)
    if surveyed.status != "holds" or not statement.goals:
        return None
    figure = surveyed.figures[0]
    try:
        file.write_text(write_flat_figure(statement, figure), encoding="utf-8")
    except InputError:
        return None
    return min((_our_run(statement, figure, rules) for _ in range(REPEATS)), key=_TIME)


def _their_runs(yuclid: Yuclid, file: Path, timeout: float) -> Iterator[Run]:
    for _ in range(REPEATS):
        yield (run := yuclid.run(file, timeout))
        if run.outcome in ("timed out", "failed"):
            return


def _our_run(problem: Problem, figure: Figure, rules: RuleSet) -> Run:
    """Timed from outside, so that setting up the database and freeing it count too."""
    start = time.perf_counter()
    is_reached = deduce(problem, figure, rules).reached
    return Run("proved" if is_reached else "unproved", time.perf_counter() - start)


def _cells(each: Comparison) -> tuple[object, ...]:
    timeouts = f" ({each.yuclid_timeouts} timed out)" if each.yuclid_timeouts else ""
    return (
        each.rules,
        f"{each.compared}/{each.compared + len(each.left_out)}",
        f"{each.solved} in {duration(each.seconds)}",
        f"{each.yuclid_solved} in {duration(each.yuclid_seconds)}{timeouts}",
        duration(each.yuclid_start_up_seconds),
        "" if each.ratio is None else f"{each.ratio:.{each.ratio < 10:d}f}×",
    )
