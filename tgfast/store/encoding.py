"""Between stored records and problems, and keys that do not depend on the names of points."""

import struct
from collections.abc import Iterable
from functools import cache
from itertools import accumulate, count, islice, permutations
from string import ascii_uppercase

from tgfast.kernels.search.actions import KINDS
from tgfast.kernels.search.canonical import construction_of, least_form
from tgfast.language import predicates
from tgfast.language.facts import Predicate
from tgfast.language.predicates import PredicateKind
from tgfast.language.problem import Action, Call, Problem
from tgfast.store.records import ACTION_WIDTH, GOAL_WIDTH, NO_POINT, Configuration, StoredGoal
from tgfast.store.search_actions import translations
from tgfast.store.vocabulary import PREDICATES

Renaming = tuple[bytes, bool]  # the new number of each point; whether the figure is reflected

_KINDS = [predicates.PREDICATES[name] for name in PREDICATES]
_NAMES = tuple(
    islice((f"{letter}{n or ''}" for n in count() for letter in ascii_uppercase), NO_POINT)
)


def to_actions(rows: bytes) -> tuple[Action, ...]:
    """The points are A, B, C and so on, in the order in which they are made."""
    names, actions = iter(_NAMES), []
    for start in range(0, len(rows), ACTION_WIDTH):
        kind = KINDS[rows[start]]
        inputs = tuple(_NAMES[point] for point in rows[start + 1 : start + 1 + kind.input_count])
        actions.append(Action(tuple(islice(names, kind.output_count)), (Call(kind.name, inputs),)))
    return tuple(actions)


def to_problem(configuration: Configuration, goal: StoredGoal, name: str) -> Problem:
    """The context gets its coordinates from the stored figure, and the auxiliaries follow."""
    actions = to_actions(configuration.actions)
    context = actions[: configuration.context_length]
    names = (name for action in context for name in action.outputs)
    points = tuple(_NAMES[point] for point in _unpadded(goal))
    return Problem(
        name,
        context,
        (Predicate(PREDICATES[goal.predicate], points),),
        actions[configuration.context_length :],
        coordinates=dict(zip(names, struct.iter_unpack("<2f", configuration.figure), strict=False)),
    )


def problem_key(configuration: Configuration, goal: StoredGoal) -> bytes:
    """Equal for two problems exactly if context and goal agree after renaming points."""
    return _key(configuration.actions, goal.predicate, _unpadded(goal))


def problem_keys(problem: Problem) -> set[bytes]:
    """The key of each goal, for each way to say the problem in the seventeen actions."""
    return {
        _key(translation.actions, *goal)
        for translation in translations(problem)
        for goal in translation.goals
    }


def least_goal(predicate: int, points: bytes, renamings: Iterable[Renaming]) -> bytes:
    """The least way to write a goal under any of these renamings."""
    kind, tables = _KINDS[predicate], (numbers.ljust(256) for numbers, _ in renamings)
    return min(each for table in tables for each in _spellings(kind, points.translate(table)))


def padded(points: bytes) -> bytes:
    return points.ljust(GOAL_WIDTH, bytes([NO_POINT]))


def _unpadded(goal: StoredGoal) -> bytes:
    return goal.points.rstrip(bytes([NO_POINT]))


def _key(actions: bytes, predicate: int, points: bytes) -> bytes:
    context, renamings = least_form(actions, construction_of(actions, points))
    return context + bytes([predicate]) + padded(least_goal(predicate, points, renamings))


def _spellings(kind: PredicateKind, points: bytes) -> list[bytes]:
    """Orders of the points that say the same, among them the least. Quicker than all `variants`."""
    spans, orders = _form_of(kind)
    if "△" in kind.form:  # the corners of polygons correspond, so they move together
        corners = permutations(zip(*(points[span] for span in spans), strict=True))
        choices = [list(map(bytes, zip(*each, strict=True))) for each in corners]
    else:
        choices = [[bytes(sorted(points[span])) for span in spans]]
    return [b"".join([groups[i] for i in order]) for groups in choices for order in orders]


@cache
def _form_of(kind: PredicateKind) -> tuple[list[slice], list[list[int]]]:
    """Where its arguments stand among its points, and the orders in which they may stand."""
    ends = [0, *accumulate(map(len, kind.arguments(kind.slots)))]
    orders = [list(map(int, order)) for order in kind.symmetries.split()]
    return list(map(slice, ends, ends[1:])), orders
