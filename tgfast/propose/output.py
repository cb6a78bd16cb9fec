"""Proposals as text, as JSON, and as the entries of a sheet."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from tgfast.language import write_problem
from tgfast.language.names import printable
from tgfast.proof.steps import trace_length
from tgfast.propose.trials import Proposal
from tgfast.report import remarks
from tgfast.report.document import count_words, plain
from tgfast.report.layout import TEXT_WIDTH, paragraph, paragraphs
from tgfast.report.pages import SheetEntry
from tgfast.report.solution import write_solution
from tgfast.report.text import hint_lines, solution_lines
from tgfast.store.records import Finding

_SYMMETRIES = {
    "self": "symmetric",
    "rotational": "symmetric under rotation",
    "mirror": "symmetric figure",
    "none": "not symmetric",
}


def as_entry(proposal: Proposal) -> SheetEntry:
    stored = proposal.candidate.stored
    notes: tuple[str, ...] = (_SYMMETRIES[stored.symmetry], stored.name)
    if proposal.relative:
        notes += (f"nearest known: {proposal.relative.name}",)
    return SheetEntry(proposal.proof, proposal.difficulty, notes)


def as_history(title: str, proposal: Proposal) -> str:
    """In the native language, under a comment for people."""
    assert proposal.proof.problem is not None
    statement = paragraph(proposal.statement.sentences, TEXT_WIDTH - 2)
    comments = [f"{date.today()}: {printable(title)} ({proposal.difficulty})", *statement]
    return "".join(f"# {line}\n" for line in comments) + write_problem(proposal.proof.problem, "tg")


def as_json(proposal: Proposal) -> dict[str, Any]:
    """A line of `prove --json`, which `check` reads, with more keys."""
    candidate, relative = proposal.candidate, proposal.relative
    hints = [*map(plain, write_solution(proposal.proof, proposal.statement).hints)]
    return {
        "name": proposal.proof.name,
        "statement": " ".join(map(plain, proposal.statement.sentences)),
        "hint": " ".join(hints[1:] or hints),
        "hints": hints,
        "difficulty": proposal.difficulty,
        "goal_kind": candidate.goal_kind,
        "is_moving": candidate.is_moving,
        "needs_auxiliaries": candidate.needs_auxiliaries,
        "symmetry": candidate.stored.symmetry,
        "nearest": relative and {"name": relative.name, "likeness": round(relative.likeness, 2)},
        "measures": {
            "effort": round(candidate.effort, 1),
            "trace_length": trace_length(proposal.proof.steps),
            **_stored_measures(proposal),
            "words": count_words(proposal.statement.sentences),
        },
        "merits": {name: round(merit, 2) + 0.0 for name, merit in candidate.merits.items()},
    } | proposal.proof.to_json()


def _stored_measures(proposal: Proposal) -> dict[str, int | None]:
    if isinstance(stored := proposal.candidate.stored, Finding):
        return {
            "stored_trace_length": None,
            "context_actions": len(stored.problem().actions),
            "auxiliary_steps": len(proposal.proof.as_cited().auxiliaries),
            "new_facts": None,
        }
    return {
        "stored_trace_length": stored.goal.trace_length,
        "context_actions": stored.configuration.context_length,
        "auxiliary_steps": stored.configuration.auxiliary_steps,
        "new_facts": stored.configuration.new_facts,
    }


def as_text(title: str, proposals: Sequence[Proposal]) -> str:
    """All statements, then all hints, then all solutions."""
    statements, hints, solutions = [], [], []
    for number, proposal in enumerate(proposals, start=1):
        proofs = remarks.proofs_of(proposal.proof, "Solution")
        worded = {heading: write_solution(each, proposal.statement) for heading, each in proofs}
        label = f"{number}. "
        statements.append(paragraph(proposal.statement.sentences, TEXT_WIDTH, label))
        hints.append(hint_lines(worded[proofs[0][0]], TEXT_WIDTH, label))
        about = ", ".join((proposal.difficulty, *as_entry(proposal).notes))
        solutions.append([f"Problem {number} ({about})"])
        for heading, solution in worded.items():
            solutions += [[heading]] * (len(worded) > 1) + [solution_lines(solution, TEXT_WIDTH)]
    return paragraphs([title], *statements, ["Hints"], *hints, ["Solutions"], *solutions)
