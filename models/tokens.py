"""The language that the models read and write: <Context> <Goal> <Auxiliaries>.

A token is a row of seven words: a role, a construction or predicate, the point that it makes, and
up to four points that it uses. So a problem takes about one token a point. The models write an
auxiliary a word at a time, and each of its beginnings is a draft, which no other token sees.
"""

from collections.abc import Iterable, Sequence
from itertools import count, islice
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.search.actions import ACTIONS, KINDS, PREDICATES
from tgfast.kernels.search.moves import MOST_POINTS
from tgfast.language.problem import MAX_POINTS
from tgfast.store.records import ACTION_WIDTH

Token = tuple[int, ...]
Tokens = NDArray[np.int64]

# "Further" marks an action's outputs after the first, and a goal's points after the fourth.
ROLES = (
    "given",
    "further given",
    "goal",
    "further goal",
    "auxiliary",
    "further auxiliary",
    "draft",
)
GIVEN, _, GOAL, FURTHER_GOAL, AUXILIARY, _, DRAFT = range(1, len(ROLES) + 1)
_NAMES = (f"{letter}{n or ''}" for n in count() for letter in ascii_uppercase)
NAMES = tuple(islice(_NAMES, MAX_POINTS + MOST_POINTS))  # a translation brings points of its own
VOCABULARY = ("", *ROLES, *ACTIONS, *PREDICATES, "placeholder", *NAMES)
BLANK = 0  # pads, and stands for a construction or predicate that has no word
FIRST_ACTION, FIRST_PREDICATE, PLACEHOLDER, FIRST_NAME = (
    VOCABULARY.index(word) for word in (ACTIONS[0], PREDICATES[0], "placeholder", NAMES[0])
)
MOST_INPUTS = 4
WIDTH = 3 + MOST_INPUTS
ROLE, WORD, OUTPUT = range(3)
UNKNOWN = -1  # as a kind or a predicate
MOST_REMAINING = 4  # the value model's last class is this many steps or more


class Step(NamedTuple):
    """An action on numbered points."""

    kind: int
    outputs: tuple[int, ...]
    inputs: tuple[int, ...]


class Aim(NamedTuple):
    predicate: int
    points: tuple[int, ...]


class Writer:
    """Writes tokens for the points 0 up to `point_count`, under names drawn at random."""

    def __init__(self, point_count: int, random: Random) -> None:
        self._names = random.sample(range(FIRST_NAME, len(VOCABULARY)), point_count)
        self._random = random

    def prompt(self, context: Iterable[Step], goal: Aim | None) -> list[Token]:
        """Of the ways to write each action and the goal, one is drawn. None is the placeholder."""
        tokens = [token for step in context for token in self._made(GIVEN, self._respelled(step))]
        if goal is None:
            return [*tokens, self._token(GOAL, PLACEHOLDER, BLANK, ())]
        word = BLANK if goal.predicate == UNKNOWN else FIRST_PREDICATE + goal.predicate
        points = self._reordered(goal)
        tokens.append(self._token(GOAL, word, BLANK, points[:MOST_INPUTS]))
        for start in range(MOST_INPUTS, len(points), MOST_INPUTS):
            tokens.append(self._token(FURTHER_GOAL, word, BLANK, points[start:][:MOST_INPUTS]))
        return tokens

    def auxiliary(self, step: Step) -> list[Token]:
        return self._made(AUXILIARY, step)

    def draft(self, kind: int = UNKNOWN, inputs: Sequence[int] = ()) -> Token:
        return self._token(DRAFT, _word(kind), BLANK, inputs)

    def name(self, point: int) -> int:
        return self._names[point]

    def _made(self, role: int, step: Step) -> list[Token]:
        return [
            self._token(role + (n > 0), _word(step.kind), self._names[point], step.inputs)
            for n, point in enumerate(step.outputs)
        ]

    def _token(self, role: int, word: int, output: int, inputs: Sequence[int]) -> Token:
        names = [self._names[point] for point in inputs]
        return (role, word, output, *names, *(BLANK,) * (MOST_INPUTS - len(names)))

    def _respelled(self, step: Step) -> Step:
        if step.kind == UNKNOWN:
            return step
        order, swaps = self._random.choice(KINDS[step.kind].spellings)
        inputs = tuple(step.inputs[slot] for slot in order)
        return Step(step.kind, step.outputs[:: -1 if swaps else 1], inputs)

    def _reordered(self, goal: Aim) -> list[int]:
        random, points = self._random, list(goal.points)
        name = "" if goal.predicate == UNKNOWN else PREDICATES[goal.predicate]
        if name in ("", "coll", "cyclic"):
            return random.sample(points, len(points))
        if name == "midp":
            return [points[0], *random.sample(points[1:], 2)]
        if name == "simtri":
            corners = random.sample(range(3), 3)
            return [points[start + i] for start in random.sample((0, 3), 2) for i in corners]
        segments = [random.sample(points[i : i + 2], 2) for i in range(0, len(points), 2)]
        if len(segments) == 2:
            random.shuffle(segments)
        else:  # a proportion: its outer terms may change places, or its inner, or the two pairs
            outer, inner = random.sample((segments[::3], segments[1:3]), 2)
            random.shuffle(outer)
            random.shuffle(inner)
            segments = [outer[0], *inner, outer[1]]
        return [point for segment in segments for point in segment]


def _word(kind: int) -> int:
    return BLANK if kind == UNKNOWN else FIRST_ACTION + kind


def steps_of(actions: bytes) -> list[Step]:
    """From a stored sequence."""
    steps, made = [], 0
    for start in range(0, len(actions), ACTION_WIDTH):
        kind = KINDS[actions[start]]
        inputs = tuple(actions[start + 1 : start + 1 + kind.input_count])
        steps.append(Step(actions[start], tuple(range(made, made + kind.output_count)), inputs))
        made += kind.output_count
    return steps


def least_spelling(step: Step) -> Step:
    """Models write an auxiliary in one way only, so that no samples are spent on the others."""
    inputs, swaps = min(
        (tuple(step.inputs[slot] for slot in order), swaps)
        for order, swaps in KINDS[step.kind].spellings
    )
    return Step(step.kind, step.outputs[:: -1 if swaps else 1], inputs)


def padded(sequences: Sequence[Sequence[Token]]) -> Tokens:
    tokens = np.zeros((len(sequences), max(map(len, sequences)), WIDTH), np.int64)
    for row, sequence in zip(tokens, sequences, strict=True):
        if sequence:
            row[: len(sequence)] = sequence
    return tokens
