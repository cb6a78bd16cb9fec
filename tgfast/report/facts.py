"""Plain text: the facts of a figure."""

from collections.abc import Sequence

from tgfast.language import describe
from tgfast.language.facts import Fact
from tgfast.language.names import printable
from tgfast.prover.findings.report import Facts, Finding
from tgfast.report.document import Math
from tgfast.report.layout import TEXT_WIDTH, paragraph, paragraphs, run_on, section, wrapped
from tgfast.report.statement.word_for_word import (
    LOCAL,
    write_actions,
    write_bare_statement,
    write_unnamed,
)
from tgfast.report.text import explain_notation

_FIRST = 12  # lines of each list


def write_facts(facts: Facts, is_whole: bool) -> str:
    problem = facts.problem
    derived, tied, open_ = (
        _listed(each, facts.hidden, is_whole)
        for each in (facts.known, facts.local, facts.conjectures)
    )
    counts = [f"{len(facts.known)} known", *[f"{len(facts.local)} {LOCAL}"] * bool(facts.local)]
    findings = [line for at, each in enumerate(facts.findings, 1) for line in _finding(at, each)]
    accidents = [each.words for each in facts.accidents]
    return paragraphs(
        [f"{printable(problem.name)}: {', '.join(counts)}, {len(facts.conjectures)} conjectured"],
        section(
            "Notes",
            (line for note in facts.transcript.notes for line in paragraph([(note,)], TEXT_WIDTH)),
        ),
        section(
            "Most surprising first",
            findings or ["None was found, beyond what the construction makes plain."],
        ),
        section("Only by accident: false once the free points move", accidents),
        section("Construction", run_on(facts.transcript.text.splitlines()))
        if facts.transcript.is_drawing
        else write_bare_statement(problem, facts.points),
        write_unnamed(problem, problem.points if is_whole else ()),
        section("Auxiliary points", write_actions(problem.auxiliaries)),
        section("Known by deduction", derived),
        section(f"Derived, but true {LOCAL}", tied),
        section("Conjectured: true in the figure, but not derived", open_),
        explain_notation(findings + accidents + derived + tied + open_),
    )


def _finding(number: int, finding: Finding) -> list[str]:
    status = "proved" if finding.verdict == "proved" else "not proved"
    if finding.suggested:
        status = f"proved {finding.suggested}"
    elif finding.verdict == "conditional":
        status = "proved for some figures, false in others"
    elif finding.is_local:
        status = "not proved, and false in some other figures"
    label = f"{number:>2}. "
    return wrapped((finding.words, "  ", Math(f"[{status}]")), TEXT_WIDTH, label, " " * 8)


def _listed(facts: Sequence[Fact], hidden: frozenset[str], is_whole: bool) -> list[str]:
    shown = facts if is_whole else [f for f in facts if hidden.isdisjoint(f.points)][:_FIRST]
    more = len(facts) - len(shown)
    return [*map(describe, shown), *[f"… and {more} more, which --all lists"] * bool(more)]
