"""The section of `make bench` that shows which classical lemmas an unguided search finds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from benchmarks import jobs
from benchmarks.suite import Suite
from tgfast.cli.bench.tables import table
from tgfast.propose.known.instances import Known
from tgfast.propose.known.library import Library
from tgfast.propose.known.rediscovery import Rediscovery
from tgfast.store.statistics import statistics_of

_LOOKS = {"mirror": (5, 15, 45, 120), "rotation": (5, 15, 45)}  # core-seconds, in all
_NEARLY = 0.9
_UNGUIDED = ("--no-prior", "--no-buffer", "--open-tries", 0)


@dataclass
class _Record:
    """The core-seconds of the first look that showed each lemma."""

    as_problem: dict[str, str] = field(default_factory=dict)
    as_configuration: dict[str, str] = field(default_factory=dict)
    looks: list[tuple[object, ...]] = field(default_factory=list)


def rediscovery(suite: Suite) -> list[str]:
    """Classical lemmas that a search finds without the prior and the replay buffer"""
    library = Library.load().known
    records = [_watched(library, name, map(suite.limit, looks)) for name, looks in _LOOKS.items()]
    columns = [times for each in records for times in (each.as_configuration, each.as_problem)]
    lemmas = Rediscovery(library).findings
    rows = [
        (each.name, "no" if each.by_deduction else "yes", *(c.get(each.name, "") for c in columns))
        for each in lemmas
    ]
    kinds = [f"{name}: {kind}" for name in _LOOKS for kind in ("configuration", "problem")]
    counts = ("symmetry", "core-seconds", "problems", "lemmas as configurations", "as problems")
    return [
        table(counts, [look for each in records for look in each.looks]),
        f"The library has {len(lemmas)} lemmas. Synthetic deduction alone proves "
        f"{sum(each.by_deduction for each in lemmas)}, and the search does not store such a goal. "
        "Below are the core-seconds of the first look that showed each lemma; they include a "
        "start-up each time that the run resumes.",
        table(("lemma", "needs auxiliaries", *kinds), [row for row in rows if any(row[2:])]),
        f"Not found: {'; '.join(row[0] for row in rows if not any(row[2:])) or 'none'}.",
    ]


def _watched(library: Sequence[Known], symmetry: str, looks: Iterable[float]) -> _Record:
    watching, folder, record, spent = Rediscovery(library), jobs.new_folder(), _Record(), 0.0
    for seconds in sorted(set(looks)):
        while spent < _NEARLY * seconds:  # a busy machine gives less than the clock says
            jobs.search(folder, "--seconds", seconds - spent, "--symmetry", symmetry, *_UNGUIDED)
            spent = (totals := statistics_of(folder)).cpu_seconds
        watching.read(folder)
        for each in watching.findings:
            if each.problem:
                record.as_problem.setdefault(each.name, f"{spent:.0f}")
            if each.configuration:
                record.as_configuration.setdefault(each.name, f"{spent:.0f}")
        found = (len(record.as_configuration), len(record.as_problem))
        record.looks.append((symmetry, f"{spent:.0f}", f"{totals.problems:,}", *found))
    return record
