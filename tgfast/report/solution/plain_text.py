"""A solution as lines of plain text."""

from collections.abc import Iterator, Sequence

from tgfast.report.document import Link, Math, Prose, Solution, SolutionStep, plain
from tgfast.report.layout import paragraph, wrapped
from tgfast.report.statement.word_for_word import LOCAL

_WIDEST_LINK = 44  # reasons line up in a column, but one long link does not push them all out
_LONGEST_START = 24  # that shares its line with the first link


def solution_lines(solution: Solution, width: int) -> list[str]:
    digits = len(str(len(solution.steps)))
    steps = [
        line
        for number, step in enumerate(solution.steps, start=1)
        for line in _step(f"{number:>{digits}}. ", step, width)
    ]
    parts = [paragraph(solution.opening, width), steps, paragraph(solution.closing, width)]
    return [line for part in parts if part for line in ("", *part)][1:]


def _cites(numbers: Sequence[int]) -> Prose:
    return (" ", Math(f"({', '.join(map(str, numbers))})")) if numbers else ()


def _step(label: str, step: SolutionStep, width: int) -> Iterator[str]:
    sentence = (*step.claim, ", by ", *step.reason, *_cites(step.cites))
    sentence += (f" [{LOCAL}]" * step.is_local, ":" if step.chain else ".")
    yield from wrapped(sentence, width, label, " " * len(label))
    rows = list(_rows(step.chain))
    column = max((len(text) for text, _ in rows if len(text) <= _WIDEST_LINK), default=0) + 3
    margin = " " * (len(label) + 2)
    for text, link in rows:
        reason = (*link.reason, *_cites(link.cites), *[f"; {LOCAL}"] * link.is_local)
        start = f"{margin}{text + '   ':<{column}}"
        if reason and (len(text) <= _WIDEST_LINK or len(start + plain(reason)) + 2 <= width):
            yield from wrapped(("[", *reason, "]"), width, start, " " * (len(start) + 1))
        else:
            indent = margin + text[: len(text) - len(text.lstrip())]
            yield from wrapped((text.lstrip(),), width, indent, indent + "    ")
            aside = margin + " " * column
            yield from wrapped(("[", *reason, "]") if reason else (), width, aside, aside + " ")


def _rows(chain: Sequence[Link]) -> Iterator[tuple[str, Link]]:
    """Each link with its text, placed so that the equals signs of a chain line up."""
    lead = ""
    for link in chain:
        text = plain(link.expression)
        if text.startswith("="):
            yield lead + text, link
            lead = " " * len(lead)
        elif len(text) <= _LONGEST_START:
            lead = text + " "
        else:
            yield text, link
            lead = "  "
