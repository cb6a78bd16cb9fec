"""Reports and problem sheets, in HTML and LaTeX."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from tgfast.prover.result import Result
from tgfast.report.text import write_result
from tgfast.store.publishing import publishing


@dataclass(frozen=True)
class SheetEntry:
    result: Result
    difficulty: str
    notes: tuple[str, ...] = ()


def write_report(results: Sequence[Result], path: Path) -> None:
    body = "".join(f"<pre>{escape(write_result(result))}</pre>" for result in results)
    with publishing(path) as draft:
        draft.write_text(f'<!doctype html><meta charset="utf-8">{body}', encoding="utf-8")


def write_sheet(title: str, entries: Sequence[SheetEntry], path: Path) -> None:
    write_report([entry.result for entry in entries], path)
