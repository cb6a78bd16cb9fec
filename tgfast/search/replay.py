"""The priority replay buffer: beginnings of paths that have led to problems."""

from collections.abc import Iterable
from math import log2
from typing import NamedTuple

from tgfast.search.randomness import Generator
from tgfast.store.records import ACTION_WIDTH

UTILITIES = {"coll": 8, "cyclic": 4, "simtri": 2, "cong": 1, "midp": 1}  # a midp is a cong
DEEPEST = 17  # actions
CAPACITY = 100
_LARGEST_OVERLAP = 0.8


class Prefix(NamedTuple):
    seed: int  # of its figure
    actions: bytes
    score: int


def overlap(one: bytes, other: bytes) -> float:
    """The actions of the shared beginning, over those of the union."""
    differences = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    shared = next(differences, min(len(one), len(other))) // ACTION_WIDTH
    return shared / ((len(one) + len(other)) // ACTION_WIDTH - shared)


class ReplayBuffer:
    def __init__(self, prefixes: Iterable[Prefix] = ()) -> None:
        self.prefixes = list(prefixes)

    def offer(self, prefix: Prefix) -> None:
        """A full buffer gives up its worst prefix for one that is at least as good."""
        worst = min(self.prefixes, key=lambda each: each.score, default=prefix)
        is_full = len(self.prefixes) >= CAPACITY
        if prefix.score <= 0 or (is_full and prefix.score < worst.score):
            return
        if all(overlap(prefix.actions, each.actions) <= _LARGEST_OVERLAP for each in self.prefixes):
            if is_full:
                self.prefixes.remove(worst)
            self.prefixes.append(prefix)

    def sample(self, generator: Generator) -> Prefix:
        return self.prefixes[
            generator.weighted([log2(prefix.score + 1) for prefix in self.prefixes])
        ]
