"""Which solution of its seed facts an action means, read from the table's `branch` column."""

from functools import cache

from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.facts import Condition, Inequality, Position, Predicate, renamed
from tgfast.language.formats.native.statements import read_statements
from tgfast.language.formats.native.tokens import Cursor
from tgfast.language.problem import Action


def branch_of(action: Action) -> list[Condition | Predicate]:
    """What must be true in a figure of the action. None of it is ever a premise."""
    statements: list[Condition | Predicate] = []
    for call in action.calls:
        slots = CONSTRUCTIONS[call.construction].slots
        actual = dict(zip(slots, action.outputs + call.inputs, strict=True)).__getitem__
        statements += [renamed(template, actual) for template in _templates(call.construction)]
    return statements


@cache
def _templates(construction: str) -> list[Condition | Predicate]:
    entry = CONSTRUCTIONS[construction]
    templates: list[Condition | Predicate] = []
    for clause in filter(None, entry.branch.split(";")):
        for statement in read_statements(Cursor(clause, entry.slots)):
            assert isinstance(statement, Position | Inequality | Predicate)
            templates.append(statement)
    return templates
