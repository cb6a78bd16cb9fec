"""Between stored records and problems, and keys that do not depend on the names of points."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice, permutations
from string import ascii_uppercase

from tgfast.kernels.search.actions import KINDS
from tgfast.kernels.search.canonical import construction_of, least_form
from tgfast.language.facts import Predicate
from tgfast.language.problem import Action, Call, Problem
from tgfast.store.records import ACTION_WIDTH, GOAL_WIDTH, NO_POINT, Configuration, StoredGoal
from tgfast.store.search_actions import translations
from tgfast.store.vocabulary import PREDICATES

Renaming = tuple[bytes, bool]  # the new number of each point; whether the figure is reflected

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
    return min(
        bytes(spelling)
        for numbers, _ in renamings
        for spelling in _spellings(PREDICATES[predicate], [numbers[point] for point in points])
    )


def padded(points: bytes) -> bytes:
    return points.ljust(GOAL_WIDTH, bytes([NO_POINT]))


def _unpadded(goal: StoredGoal) -> bytes:
    return goal.points.rstrip(bytes([NO_POINT]))


def _key(actions: bytes, predicate: int, points: bytes) -> bytes:
    context, renamings = least_form(actions, construction_of(actions, points))
    return context + bytes([predicate]) + padded(least_goal(predicate, points, renamings))


def _spellings(predicate: str, points: list[int]) -> Iterator[Sequence[int]]:
    """Orders of the points that say the same, among them the least. Quicker than all `variants`."""
    if predicate in ("coll", "cyclic"):
        yield sorted(points)
    elif predicate == "midp":
        yield [points[0], *sorted(points[1:])]
    elif predicate == "simtri":
        for corners in permutations(zip(points[:3], points[3:], strict=True)):
            first, second = zip(*corners, strict=True)
            yield from (first + second, second + first)
    elif predicate in ("perp", "cong", "para"):
        segments = sorted(points[:2]), sorted(points[2:])
        yield min(segments) + max(segments)
    elif predicate in ("eqangle", "eqratio"):
        terms = [sorted(points[i : i + 2]) for i in range(0, len(points), 2)]
        outer, inner = sorted(terms[::3]), sorted(terms[1:3])
        yield outer[0] + inner[0] + inner[1] + outer[1]
        yield inner[0] + outer[0] + outer[1] + inner[1]
    else:
        raise NotImplementedError(f"{predicate} has no canonical form in a store")
