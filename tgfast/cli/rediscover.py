"""Lists the classical lemmas and the contest problems that a store or a run's folder contains.

A lemma is there as a problem if its fact is a stored goal, and as a configuration if its points are
in a stored figure. The paper's search stores only goals that need auxiliary points, so there a
lemma that deduction proves can be expected only as a configuration.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from loky import cpu_count

from tgfast.cli.console import Status, complain
from tgfast.cli.parser import declared, file_list, flag, number, option
from tgfast.language.names import printable

if TYPE_CHECKING:
    from tgfast.propose.known.rediscovery import Rediscovered
    from tgfast.propose.known.sightings import Example


@declared
class Options:
    store: Path = option("a store, or a run's folder", "STORE", args=["store"])
    lemmas: list[Path] = file_list("look for the problems in these files, not the classical lemmas")
    sample: int = number(
        "look up so many problems of the paper's search among the contests' (default: 5000)",
        0,
        10**9,
        5000,
    )
    workers: int = number("processes (default: all usable cores)", 1, 1024, cpu_count())
    json: bool = flag("print one line of JSON for each lemma and contest problem")


def run(options: Options) -> Status:
    from tgfast.propose.known.library import Library
    from tgfast.propose.known.rediscovery import Rediscovery

    library = Library.load(options.lemmas, classical=not options.lemmas)
    for note in library.notes:
        complain(note)
    sample = None if options.lemmas else options.sample
    rediscovery = Rediscovery(library.known, sample, options.workers)
    rediscovery.read(options.store)
    if count := rediscovery.sightings.unreadable:
        complain(f"left out, since their stored text cannot be read: {count:,}")
    findings, contests = rediscovery.findings, rediscovery.sightings.contests
    if options.json:
        records = [asdict(each) for each in findings]
        records += [
            {"name": name, "is_contest": True, "problem": each.name, "likeness": each.likeness}
            for name, each in contests.items()
        ]
        lines = [json.dumps(record) for record in records]
    else:
        lines = [] if options.lemmas else [*_contest_lines(contests, rediscovery.sightings.count)]
        lines += _lines(findings)
    for line in lines:
        print(line)
    return Status.DONE


def _table(rows: Sequence[tuple[str, ...]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _contest_lines(contests: dict[str, "Example"], count: int) -> Iterator[str]:
    if contests:
        rows = [(name, each.name, f"{each.likeness:.2f}") for name, each in contests.items()]
        yield from _table([("contest problem", "stored as", "likeness"), *rows])
        yield ""
    yield f"Contest problems among the {count:,} that were looked up: {len(contests)}.\n"


def _lines(findings: Sequence["Rediscovered"]) -> Iterator[str]:
    rows = [("lemma", "needs auxiliaries", "as a problem", "as a configuration")]
    rows += [
        (
            printable(each.name),
            "no" if each.by_deduction else "yes",
            each.problem or "-",
            each.configuration or "-",
        )
        for each in findings
    ]
    yield from _table(rows)
    problems = sum(each.problem is not None for each in findings)
    configurations = sum(each.configuration is not None for each in findings)
    easy = sum(each.by_deduction for each in findings)
    yield f"\nOf {len(findings)}: {problems} as problems, {configurations} as configurations."
    yield f"Deduction alone proves {easy}, and the paper's search does not store such a goal."
