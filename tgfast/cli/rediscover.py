"""Lists the classical lemmas that a store or a run's folder contains, with an example of each.

A lemma is there as a problem if its fact is a stored goal, and as a configuration if its points are
in a stored figure. The search stores only goals that need auxiliary points, so a lemma that
deduction proves can be expected only as a configuration.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from tgfast.cli.console import Status, complain
from tgfast.cli.parser import declared, file_list, flag, option
from tgfast.language.names import printable

if TYPE_CHECKING:
    from tgfast.propose.known.rediscovery import Finding


@declared
class Options:
    store: Path = option("a store, or a run's folder", "STORE", args=["store"])
    lemmas: list[Path] = file_list("look for the problems in these files, not the classical lemmas")
    json: bool = flag("print one line of JSON a lemma")


def run(options: Options) -> Status:
    from tgfast.propose.known.library import Library
    from tgfast.propose.known.rediscovery import Rediscovery

    library = Library.load(options.lemmas, classical=not options.lemmas)
    for note in library.notes:
        complain(note)
    rediscovery = Rediscovery(library.known)
    rediscovery.read(options.store)
    findings = rediscovery.findings
    lines = (json.dumps(asdict(each)) for each in findings) if options.json else _lines(findings)
    for line in lines:
        print(line)
    return Status.DONE


def _lines(findings: Sequence["Finding"]) -> Iterator[str]:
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
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield from ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    problems = sum(each.problem is not None for each in findings)
    configurations = sum(each.configuration is not None for each in findings)
    easy = sum(each.by_deduction for each in findings)
    yield f"\nOf {len(findings)}: {problems} as problems, {configurations} as configurations."
    yield f"Deduction alone proves {easy}, and the search does not store such a goal."
