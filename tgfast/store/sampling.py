"""The problems of a store, in its own order or at random, with names that find them again."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from random import Random
from typing import NamedTuple, TypeAlias

from tgfast.language.problem import Problem
from tgfast.store.encoding import to_problem
from tgfast.store.keys import configuration_key
from tgfast.store.reading import Store
from tgfast.store.records import Configuration, Finding, StoredGoal, name_of
from tgfast.store.vocabulary import SYMMETRIES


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
        return name_of(key, self.is_open)

    @property
    def is_open(self) -> bool:
        return self.configuration.is_open

    @property
    def symmetry(self) -> str:
        return SYMMETRIES[self.goal.symmetry]

    def problem(self) -> Problem:
        """The stored figure places the statement's points, and the auxiliaries are drawn on it."""
        whole = to_problem(self.configuration, self.goal, self.name)
        return replace(whole, coordinates={each: whole.coordinates[each] for each in whole.points})


# Either has `name`, `is_open`, `symmetry` and `problem()`.
Stored: TypeAlias = StoredProblem | Finding


def select(
    store: Store, count: int | None = None, seed: int = 0, *, with_open: bool = False
) -> Iterator[Stored]:
    """All problems, or up to `count` of them, drawn evenly and without repeats."""

    def at(index: int) -> Stored:
        if index < store.problem_count:
            return StoredProblem(*store.problem(index))
        return store.finding(index - store.problem_count)

    problems: Iterator[Stored]
    if count is None:
        problems = (StoredProblem(each, goal) for each in store for goal in each.goals)
        problems = chain(problems, store.findings())
    else:
        problems = map(at, _shuffled(store.problem_count + store.finding_count, Random(seed)))
    return islice((each for each in problems if with_open or not each.is_open), count)


def _shuffled(size: int, chance: Random) -> Iterator[int]:
    """Fisher and Yates's shuffle, which here remembers only the places that it has touched."""
    moved: dict[int, int] = {}
    for place in range(size):
        other = chance.randrange(place, size)
        yield moved.get(other, other)
        moved[other] = moved.pop(place, place)
