"""Proposals as text, as JSON, and as the entries of a sheet."""

from collections.abc import Sequence
from typing import Any

from tgfast.proof.steps import trace_length
from tgfast.propose.candidate import Proposal
from tgfast.propose.easiest_proof import effort_of
from tgfast.report.document import count_words, plain
from tgfast.report.layout import TEXT_WIDTH, paragraph, paragraphs
from tgfast.report.pages import SheetEntry
from tgfast.report.solution import write_solution
from tgfast.report.text import hint_lines, solution_lines

_SYMMETRIES = {
    "self": "symmetric",
    "rotational": "symmetric under rotation",
    "mirror": "symmetric figure",
    "none": "not symmetric",
}


def as_entry(proposal: Proposal) -> SheetEntry:
    notes = (_SYMMETRIES[proposal.symmetry], proposal.stored.name)
    return SheetEntry(proposal.proof, proposal.difficulty, notes)


def as_json(proposal: Proposal) -> dict[str, Any]:
    """A line of `prove --json`, which `check` reads, with more keys."""
    configuration, goal = proposal.stored
    hints = [*map(plain, write_solution(proposal.proof, proposal.statement).hints)]
    return {
        "name": proposal.proof.name,
        "statement": " ".join(map(plain, proposal.statement.sentences)),
        "hint": " ".join(hints[1:] or hints),
        "hints": hints,
        "difficulty": proposal.difficulty,
        "symmetry": proposal.symmetry,
        "measures": {
            "effort": round(effort_of(proposal.proof), 1),
            "trace_length": trace_length(proposal.proof.steps),
            "stored_trace_length": goal.trace_length,
            "context_actions": configuration.context_length,
            "auxiliary_steps": configuration.auxiliary_steps,
            "new_facts": configuration.new_facts,
            "words": count_words(proposal.statement.sentences),
        },
        "merits": {name: round(merit, 2) + 0.0 for name, merit in proposal.merits.items()},
    } | proposal.proof.to_json()


def as_text(title: str, proposals: Sequence[Proposal]) -> str:
    """All statements, then all hints, then all solutions."""
    statements, hints, solutions = [], [], []
    for number, proposal in enumerate(proposals, start=1):
        solution = write_solution(proposal.proof, proposal.statement)
        label = f"{number}. "
        statements.append(paragraph(proposal.statement.sentences, TEXT_WIDTH, label))
        hints.append(hint_lines(solution, TEXT_WIDTH, label))
        about = ", ".join((proposal.difficulty, *as_entry(proposal).notes))
        lines = solution_lines(solution, TEXT_WIDTH)
        solutions.append([f"Problem {number} ({about})", "", *lines])
    return paragraphs([title], *statements, ["Hints"], *hints, ["Solutions"], *solutions)
