"""The problems of a store, in its own order or at random, with names that find them again."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

from tgfast.language.problem import Problem
from tgfast.store.encoding import to_problem
from tgfast.store.keys import configuration_key
from tgfast.store.reading import Store
from tgfast.store.records import Configuration, StoredGoal


class StoredProblem(NamedTuple):
    configuration: Configuration
    goal: StoredGoal

    @property
    def name(self) -> str:
        """The same in every store that has this problem."""
        goal = bytes((self.goal.predicate,)) + self.goal.points
        key = configuration_key(
            self.configuration._replace(actions=self.configuration.actions + goal)
        )
        return f"{'open' if self.configuration.is_open else 'tg'}_{key[:8].hex()}"

    def problem(self) -> Problem:
        """The stored figure places the statement's points, and the auxiliaries are drawn on it."""
        whole = to_problem(self.configuration, self.goal, self.name)
        return replace(whole, coordinates={each: whole.coordinates[each] for each in whole.points})


def select(
    store: Store, count: int | None = None, seed: int = 0, *, with_open: bool = False
) -> Iterator[StoredProblem]:
    """All problems, or up to `count` of them, drawn evenly and without repeats."""
    if count is None:
        pairs = ((each, goal) for each in store for goal in each.goals)
    else:
        pairs = (store.problem(index) for index in _shuffled(store.problem_count, Random(seed)))
    wanted = (StoredProblem(*pair) for pair in pairs if with_open or not pair[0].is_open)
    return islice(wanted, count)


def _shuffled(size: int, chance: Random) -> Iterator[int]:
    """Fisher and Yates's shuffle, which here remembers only the places that it has touched."""
    moved: dict[int, int] = {}
    for place in range(size):
        other = chance.randrange(place, size)
        yield moved.get(other, other)
        moved[other] = moved.pop(place, place)
