"""Reports and problem sheets, in HTML and LaTeX."""

import hashlib
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from tgfast.prover.result import Result
from tgfast.report.pages.content import Content, SheetEntry
from tgfast.report.pages.latex import render_latex
from tgfast.report.pages.web import render_html
from tgfast.store.publishing import publishing

__all__ = ["SheetEntry", "html_fragment", "write_report", "write_sheet"]


def write_report(results: Sequence[Result], path: Path) -> None:
    """One page for results of any verdict: LaTeX if the path ends in .tex, else HTML."""
    title = results[0].name if len(results) == 1 else f"{len(results)} problems"
    _write("report", [path], title=title, contents=[Content(result) for result in results])


def write_sheet(title: str, entries: Sequence[SheetEntry], *paths: Path) -> None:
    """Statements, then hints, then solutions: LaTeX if a path ends in .tex, else HTML."""
    _write("sheet", paths, title=title, entries=[(each, Content(each.result)) for each in entries])


def html_fragment(result: Result) -> str:
    """A result for another page to hold, such as a notebook. Its style stays within it."""
    key = hashlib.sha256(repr(result).encode(errors="replace")).hexdigest()[:8]
    return render_html("fragment.html", content=Content(result), key=f"tgfast-{key}")


def _write(template: str, paths: Sequence[Path], **values: object) -> None:
    """No file is replaced until all are written, so a new sheet never lies beside an old one."""
    with ExitStack() as drafts:
        for path in paths:
            if path.suffix.lower() == ".tex":
                text = render_latex(f"{template}.tex", **values)
            else:
                text = render_html(f"{template}.html", **values)
            draft = drafts.enter_context(publishing(path))
            draft.write_text(text, encoding="utf-8", errors="replace")
