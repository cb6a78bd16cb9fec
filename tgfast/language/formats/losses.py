"""What a problem says beyond its facts, and a peer's language may lose."""

from collections.abc import Iterable, Iterator, Sequence

from tgfast.language.branches import branch_of
from tgfast.language.facts import Condition, Inequality, Position, Predicate
from tgfast.language.notation import describe, describe_action
from tgfast.language.problem import Action


def lost_conditions(conditions: Sequence[Condition]) -> Iterator[str]:
    if conditions:
        yield f"only the coordinates keep {_listed(conditions)}"


def lost_branch(action: Action, parts: Sequence[Action]) -> Iterator[str]:
    """How the actions that are written for this one differ from it."""
    own = _branch([action])
    written = _branch(parts)
    lost = [each for each in own if each not in written]
    if any(isinstance(each, Inequality) and len(each.terms) > 2 for each in lost):
        yield f"only the coordinates keep that {describe_action(action)}"  # no formula is as plain
    elif lost:
        yield f"only the coordinates keep {_listed(lost)}, of `{action}`"
    if gained := [each for each in written if each not in own]:
        yield f"the text adds {_listed(gained)}, as in the coordinates"


def _branch(actions: Iterable[Action]) -> list[Condition | Predicate]:
    """Every peer takes it for granted that a triangle is not flat."""
    return [
        each
        for action in actions
        for each in branch_of(action)
        if not (isinstance(each, Position) and each.name == "convex" and len(each.points) == 3)
    ]


def _listed(statements: Iterable[Condition | Predicate]) -> str:
    return ", ".join(f"`{describe(statement)}`" for statement in statements)
