"""Reports and problem sheets, in HTML and LaTeX."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from tgfast.prover.result import Result
from tgfast.report.pages.content import Content, SheetEntry
from tgfast.report.pages.latex import latex_templates
from tgfast.report.pages.web import html_templates
from tgfast.system.checksums import Kind
from tgfast.system.guard import Guard

__all__ = ["SheetEntry", "html_fragment", "page_of", "write_report", "write_sheet"]


def write_report(results: Sequence[Result], path: Path, guard: Guard | None = None) -> None:
    """One page for results of any verdict: LaTeX if the path ends in .tex, else HTML."""
    title = results[0].name if len(results) == 1 else f"{len(results)} problems"
    _write("report", [path], guard, title=title, contents=[Content(each) for each in results])


def write_sheet(
    title: str, entries: Sequence[SheetEntry], *paths: Path, guard: Guard | None = None
) -> None:
    """Statements, then hints, then solutions: LaTeX if a path ends in .tex, else HTML."""
    contents = [(each, Content(each.result)) for each in entries]
    _write("sheet", paths, guard, title=title, entries=contents, with_solutions=True)


def html_fragment(result: Result) -> str:
    """A result for another page to hold, such as a notebook. Its style stays within it."""
    key = hashlib.sha256(repr(result).encode(errors="replace")).hexdigest()[:8]
    template = html_templates().get_template("fragment.html")
    return template.render(content=Content(result), key=f"tgfast-{key}")


def page_of(kind: str, suffix: str, **values: object) -> bytes:
    """From the template of this kind: LaTeX if the suffix is .tex, else HTML."""
    if suffix.lower() == ".tex":
        template = latex_templates().get_template(f"{kind}.tex")
    else:
        template = html_templates().get_template(f"{kind}.html")
    return template.render(values).encode(errors="replace")


def _write(kind: Kind, paths: Sequence[Path], guard: Guard | None, **values: object) -> None:
    pages = {path: page_of(kind, path.suffix, **values) for path in paths}
    (guard or Guard()).write_sealed(kind, pages)
