"""What a merge leaves out: the paper's filters, and the problems of given benchmarks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from tgfast.kernels.search.actions import KINDS
from tgfast.language import InputError
from tgfast.language.formats.folders import read_entries
from tgfast.language.problem import Problem
from tgfast.store.batch import OUTPUT_COUNTS, Batch, first_flaw
from tgfast.store.encoding import padded, problem_key, problem_keys
from tgfast.store.keys import spread
from tgfast.store.layout import Array
from tgfast.store.records import NO_POINT, Configuration, Finding, StoredGoal
from tgfast.store.search_actions import translations
from tgfast.store.vocabulary import PREDICATES

LONGEST_CONTEXT = 24
DULL_PREDICATES = ("eqratio", "simtri", "para")

_DULL = [PREDICATES.index(name) for name in DULL_PREDICATES]
_WEIGHTS = spread(range(1, len(KINDS) + 1))


@dataclass(frozen=True)
class Filters:
    """Each judges a problem by itself, so merging in stages equals merging at once."""

    as_in_paper: bool = False
    excluded_keys: frozenset[bytes] = frozenset()
    excluded_outlines: tuple[int, ...] = ()
    listed: int = 0  # problems to exclude
    unsayable: int = 0  # those that the search's actions cannot state

    @classmethod
    def of(cls, as_in_paper: bool, excluded: Sequence[Problem]) -> Self:
        keys = [problem_keys(problem) for problem in excluded]
        said = Batch.of([each for problem in excluded for each in _as_stored(problem)])
        outlines = tuple(np.unique(_outlines(said)).tolist())
        return cls(as_in_paper, frozenset().union(*keys), outlines, len(keys), keys.count(set()))

    @classmethod
    def excluding(cls, as_in_paper: bool, paths: Sequence[str]) -> Self:
        """A problem that cannot be read is an error, since it might then stay in the store."""
        problems = []
        for entry in read_entries(paths):
            if isinstance(entry, InputError):
                raise InputError(f"cannot exclude {entry.name}: {entry}")
            problems.append(entry)
        return cls.of(as_in_paper, problems)

    def identity(self) -> object:
        return self.as_in_paper, sorted(self.excluded_keys)

    def apply(self, batch: Batch, dropped: Counter[str]) -> Batch:
        """Counts each problem that it drops under the first reason."""
        is_kept = np.ones(len(batch["goals/predicate"]), bool)
        for reason, is_met in self._reasons(batch):
            dropped[reason] += int(np.count_nonzero(is_met & is_kept))
            is_kept &= ~is_met
        return batch if is_kept.all() else batch.keeping_goals(is_kept)

    def sift(self, findings: list[Finding], dropped: Counter[str]) -> list[Finding]:
        """The paper's filters are for its own figures."""
        if not self.excluded_keys:
            return findings
        kept = [each for each in findings if not problem_keys(each.problem()) & self.excluded_keys]
        dropped["excluded"] += len(findings) - len(kept)
        return kept

    def _reasons(self, batch: Batch) -> Iterator[tuple[str, Array]]:
        if self.as_in_paper:
            is_long = batch["configurations/context_length"] > LONGEST_CONTEXT
            yield f"with a context of over {LONGEST_CONTEXT} actions", batch.for_each_goal(is_long)
            yield (
                f"with a goal of {'/'.join(DULL_PREDICATES)}",
                np.isin(batch["goals/predicate"], _DULL),
            )
        if self.excluded_keys:
            yield "excluded", self._is_excluded(batch)

    def _is_excluded(self, batch: Batch) -> Array:
        """Keys are made one at a time, so only for the few goals with the right outline."""
        is_suspect = np.isin(_outlines(batch), np.array(self.excluded_outlines, np.uint64))
        suspects = batch.keeping_goals(is_suspect)
        if flaw := first_flaw(suspects):
            raise InputError(f"one of the inputs is damaged: {flaw}")
        is_excluded = np.zeros_like(is_suspect)
        is_excluded[is_suspect] = [
            problem_key(configuration, goal) in self.excluded_keys
            for configuration in suspects
            for goal in configuration.goals
        ]
        return is_excluded


def _as_stored(problem: Problem) -> Iterator[Configuration]:
    for said in translations(problem):
        goals = tuple(
            StoredGoal(predicate, padded(points), 0, 0) for predicate, points in said.goals
        )
        yield Configuration(said.actions, 0, 0, 0, False, b"", goals)


def _outlines(batch: Batch) -> Array:
    """For each goal, a hash of its predicate and of the kinds of action that make its points."""
    kinds = batch["actions/code"][:, 0]
    weights = np.append(np.repeat(_WEIGHTS[kinds], OUTPUT_COUNTS[kinds]), np.uint64(0))
    first_points = np.insert(np.cumsum(OUTPUT_COUNTS[kinds]), 0, 0)[batch.offsets("actions")[:-1]]
    points = batch["goals/points"]
    rows = np.where(
        points == NO_POINT, len(weights), batch.for_each_goal(first_points)[:, None] + points
    )
    outlines: Array = weights.take(rows, mode="clip").sum(axis=1) + batch["goals/predicate"]
    return outlines
