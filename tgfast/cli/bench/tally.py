"""Proves a set of problems and counts the outcome."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from tgfast.api import prove_entry
from tgfast.cli.bench.tables import duration, table
from tgfast.errors import describe_rejections
from tgfast.language.formats.folders import Entry
from tgfast.language.problem import Problem
from tgfast.prover.pipeline import warm_up
from tgfast.prover.result import Result
from tgfast.settings import Settings
from tgfast.system.progress import Progress


@dataclass
class Tally:
    """The fields are keys of `bench --json`, which `docs/proving.md` explains."""

    problems: int = 0
    read: int = 0
    drawn: int = 0
    proved: int = 0
    conditional: int = 0
    solved: int = 0  # both, since other provers prove one figure
    computed: int = 0  # of the solved, those by algebra
    decided: int = 0  # of the proved, those whose scope is `all`
    goals: int = 0
    goals_proved: int = 0
    goals_solved: int = 0
    rejected: int = 0
    seconds: float = 0.0
    deduction_seconds: float = 0.0
    slowest_seconds: float = 0.0
    tries: int = 0
    proved_seconds: list[float] = field(default_factory=list)
    solved_seconds: list[float] = field(default_factory=list)
    unproved: list[str] = field(default_factory=list)
    conditional_names: list[str] = field(default_factory=list)
    bad_input: list[str] = field(default_factory=list)
    bugs: list[str] = field(default_factory=list)

    def add(self, entry: Entry, result: Result) -> None:
        goals = 0
        if isinstance(entry, Problem):
            # A problem of several cases has no plain goals, and counts as one.
            goals = len(entry.goals) or int(entry.authored is not None)
        self.problems += 1
        self.read += isinstance(entry, Problem)
        is_drawn = result.has_proof or result.verdict == "unproved"
        self.drawn += is_drawn and not result.failure
        self.goals += goals
        self.seconds += result.seconds
        self.deduction_seconds += result.deduction_seconds
        self.slowest_seconds = max(self.slowest_seconds, result.seconds)
        self.tries += result.tries
        self._note_faults(result)
        if result.verdict == "proved":
            self.proved += 1
            self.decided += result.scope == "all"
            self.goals_proved += goals
            self.proved_seconds.append(result.seconds)
        elif result.has_proof:
            self.conditional += 1
            self.conditional_names.append(result.name)
        if result.has_proof:
            self.solved += 1
            self.computed += result.method == "algebra"
            self.goals_solved += goals
            self.solved_seconds.append(result.seconds)
        else:
            self.unproved.append(result.name)
        if result.verdict in ("invalid", "unconstructible"):
            self.bad_input.append(f"{result.name}: {result.message}")

    def add_lone_goal(self, result: Result) -> None:
        """A second attempt at part of a problem, whose time is not the problem's."""
        self.goals_proved += result.verdict == "proved"
        self.goals_solved += result.has_proof
        self._note_faults(result)

    def _note_faults(self, result: Result) -> None:
        self.rejected += result.rejected
        if result.rejected:
            self.bugs.append(f"{result.name}: {describe_rejections(result.rejected)}")
        if result.failure:
            self.bugs.append(f"{result.name}: {result.message}")


_COLUMNS: dict[str, Callable[[Tally], object]] = {
    "read": lambda tally: f"{tally.read}/{tally.problems}",
    "drawn": lambda tally: tally.drawn,
    "solved": lambda tally: tally.solved,
    "proved": lambda tally: tally.proved,
    "conditional": lambda tally: tally.conditional,
    "goals": lambda tally: f"{tally.goals_solved}/{tally.goals}",
    "rejected": lambda tally: tally.rejected,
    "total": lambda tally: duration(tally.seconds),
    "slowest": lambda tally: duration(tally.slowest_seconds),
    "tries": lambda tally: f"{tally.tries:,}",
}


def count(
    entries: Sequence[Entry],
    settings: Settings,
    prove: Callable[[Entry, Settings, Callable[[int], None]], Result] = prove_entry,
) -> Tally:
    """A goal counts if it is solved with the rest of its problem, or else alone."""
    warm_up()  # or the first problem would be charged for loading the kernels
    tally = Tally()
    with Progress(len(entries)) as progress:
        for entry in entries:
            progress.begin(entry.name)
            result = prove(entry, settings, progress.show_tries)
            tally.add(entry, result)
            if isinstance(entry, Problem) and len(entry.goals) > 1 and not result.has_proof:
                for goal in entry.goals:
                    alone = replace(entry, goals=(goal,))
                    tally.add_lone_goal(prove(alone, settings, progress.show_tries))
    return tally


def write_tallies(tallies: Sequence[tuple[str, Tally]], heading: str = "set") -> str:
    rows = ((label, *(cell(tally) for cell in _COLUMNS.values())) for label, tally in tallies)
    return table((heading, *_COLUMNS), rows)


def write_unproved(tallies: Sequence[tuple[str, Tally]]) -> str:
    return "\n".join(
        f"- {kind} in {label}: {', '.join(names)}"
        for label, tally in tallies
        for kind, names in (("Unproved", tally.unproved), ("Conditional", tally.conditional_names))
        if names
    )
