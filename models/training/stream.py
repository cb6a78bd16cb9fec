"""Streams a store of any size as shuffled problems, balanced over classes of their length."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from random import Random
from typing import Any, NamedTuple

from tgfast.models.tokens import MOST_REMAINING
from tgfast.store.batch import Batch
from tgfast.store.encoding import problem_key
from tgfast.store.filters import Filters
from tgfast.store.reading import Store
from tgfast.store.records import ACTION_WIDTH, Configuration
from tgfast.store.sampling import StoredProblem

LONGEST_CLASS = 14  # of the long-auxiliary policy; longer auxiliaries count as this
_BLOCK_ROWS = 2**14
_CACHED_BLOCKS = 8
_SAMPLED_ROWS = 1024
_END = 256

# Each class is a range of numbers of auxiliary actions. The value model's class is its label, which
# any longer auxiliaries can show.
CLASSES = {
    "policy": [range(1, _END)],
    "long_policy": [
        *(range(n, n + 1) for n in range(1, LONGEST_CLASS)),
        range(LONGEST_CLASS, _END),
    ],
    "value": [range(label + 1, _END) for label in range(MOST_REMAINING + 1)],
}
HELD_OUT_ONE_IN = 16


def is_held_out(configuration: Configuration) -> bool:
    """Decided by the canonical context alone, so every store agrees, and no context is on both
    sides with other goals or auxiliaries."""
    context = configuration.actions[: configuration.context_length * ACTION_WIDTH]
    digest = blake2b(context, digest_size=8, person=b"held out").digest()
    return int.from_bytes(digest, "little") % HELD_OUT_ONE_IN == 0


class Draw(NamedTuple):
    problem: StoredProblem
    label: int  # its class


class Source:
    """The problems that are neither open nor excluded, a block at a time."""

    def __init__(self, store: Store, excluded: Filters) -> None:
        self.store, self.excluded = store, excluded
        self.block_count = -(-len(store) // _BLOCK_ROWS)
        self._block = lru_cache(_CACHED_BLOCKS)(self._read)

    def identity(self) -> dict[str, Any]:
        """What a training must have again in order to resume."""
        store = self.store
        # Rows are in the order of a hash, so the first ones stand for all.
        first = store.batch(0, min(len(store), _SAMPLED_ROWS))["configurations/key"].tobytes()
        sizes = {"configurations": len(store), "problems": store.problem_count}
        return {
            "store": {**sizes, "digest": _digest(first)},
            "exclusions": _digest(b"".join(sorted(self.excluded.excluded_keys))),
        }

    def admits(self, problem: StoredProblem) -> bool:
        """Whether a model may learn from it."""
        keys = self.excluded.excluded_keys
        return not (is_held_out(problem.configuration) or (keys and problem_key(*problem) in keys))

    def configurations(self, block: int, lengths: range, held_out: bool) -> list[Configuration]:
        batch = self._block(block)
        counts = batch.counts["actions"] - batch["configurations/context_length"]
        is_inside = (counts >= lengths.start) & (counts < lengths.stop)
        chosen = batch.keeping_goals(batch.for_each_goal(is_inside))
        return [each for each in chosen if is_held_out(each) == held_out]

    def _read(self, block: int) -> Batch:
        start = block * _BLOCK_ROWS
        batch = self.store.batch(start, min(start + _BLOCK_ROWS, len(self.store)))
        return self.excluded.apply(batch, Counter())


def _digest(content: bytes) -> str:
    return blake2b(content, digest_size=8).hexdigest()


class Stream:
    """Takes the classes that have problems in turn. A few numbers, its `state`, resume it."""

    def __init__(
        self, source: Source, classes: Sequence[range], seed: str, *, held_out: bool = False
    ) -> None:
        readers = (_Reader(source, each, f"{seed} {each}", held_out) for each in classes)
        self._readers = [(label, each) for label, each in enumerate(readers) if each.begin()]
        self._seed, self._drawn = seed, 0

    def __bool__(self) -> bool:
        return bool(self._readers)

    def draw(self, count: int) -> list[Draw]:
        random, draws = Random(f"{self._seed} {self._drawn}"), []
        for turn in range(self._drawn, self._drawn + count):
            label, reader = self._readers[turn % len(self._readers)]
            configuration = reader.next()
            goal = random.choice(configuration.goals)
            draws.append(Draw(StoredProblem(configuration, goal), label))
        self._drawn += count
        return draws

    @property
    def state(self) -> tuple[int, list[tuple[int, int]]]:
        return self._drawn, [(reader.visit, reader.taken) for _, reader in self._readers]

    def resume(self, state: tuple[int, list[tuple[int, int]]]) -> None:
        self._drawn, cursors = state
        for (_, reader), cursor in zip(self._readers, cursors, strict=True):
            reader.seek(*cursor)


class _Reader:
    """Rows are in the order of a hash, so shuffling blocks, and within each, mixes them fully."""

    def __init__(self, source: Source, lengths: range, seed: str, held_out: bool) -> None:
        self._source, self._lengths, self._seed, self._held_out = source, lengths, seed, held_out
        self.visit = self.taken = 0
        self._rows: list[Configuration] = []
        self._epoch, self._order = -1, list[int]()

    def begin(self) -> bool:
        """Whether the store has any of this class."""
        return any(self.seek(visit, 0) for visit in range(self._source.block_count))

    def next(self) -> Configuration:
        while self.taken == len(self._rows):
            self.seek(self.visit + 1, 0)
        self.taken += 1
        return self._rows[self.taken - 1]

    def seek(self, visit: int, taken: int) -> int:
        """Returns the number of rows in the block of that visit."""
        count = self._source.block_count
        epoch, place = divmod(visit, count)
        if epoch != self._epoch:
            self._epoch = epoch
            self._order = Random(f"{self._seed} epoch {epoch}").sample(range(count), count)
        self._rows = self._source.configurations(self._order[place], self._lengths, self._held_out)
        Random(f"{self._seed} visit {visit}").shuffle(self._rows)
        self.visit, self.taken = visit, taken
        return len(self._rows)
