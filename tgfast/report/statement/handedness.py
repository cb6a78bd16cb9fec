"""What tells a figure from its mirror image."""

from tgfast.language.facts import Goal, Position, Predicate, Question, Relation
from tgfast.language.problem import Problem

_HANDED = frozenset({"TurnLeft", "TurnRight", "SquareOnLeft"})


def is_handed(problem: Problem) -> bool:
    """Whether a mirror image would contradict what the statement says."""
    actions = (*problem.actions, *problem.auxiliaries)
    return (
        any(call.construction in _HANDED for action in actions for call in action.calls)
        or any(
            isinstance(each, Position) and each.name == "counter_clockwise"
            for each in (*problem.conditions, *problem.observations)
        )
        or any(map(names_a_turn, (*problem.hypotheses, *problem.goals)))
        or any(names_a_turn(fact) for action in problem.auxiliaries for fact in action.facts)
    )


def names_a_turn(claim: Goal) -> bool:
    """Whether it gives a directed angle a size that a mirror would change."""
    match claim:
        case Predicate() if claim.kind.table == "direction":
            return bool(2 * claim.constant % 1)
        case Relation("direction", _, value):
            return bool(2 * value % 1)
        case Question():
            return claim.kind.is_directed
    return False
