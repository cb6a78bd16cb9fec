"""The views of many problems, sorted by hash, and how much another view has in common with them."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import IO, NamedTuple

import numpy as np

from tgfast.kernels.numeric.interpreter import Flags, Integers
from tgfast.propose.known.fingerprint import IS_LINE, NOTHING, Fingerprint, Hashes

_COMMON = 20  # an element that so many problems have counts half
_LINE_WEIGHT = 0.5  # which lines are drawn depends more on the wording than which points are
_MOST_POSTINGS = 6000  # the commonest elements are not used to find candidates
_CANDIDATES = 10
_WEAKEST = 0.4  # of the best candidate's score

# Its elements, each with whether the goal is about it.
View = dict[int, bool]


def views_of(fingerprint: Fingerprint) -> Iterator[View]:
    return (view_of(row, fingerprint.is_asked) for row in fingerprint.hashes)


def view_of(hashes: Hashes, is_asked: Flags) -> View:
    view = dict.fromkeys(hashes.tolist(), False) | dict.fromkeys(hashes[is_asked].tolist(), True)
    view.pop(NOTHING, None)
    return view


class Candidate(NamedTuple):
    owner: int
    known: View
    new: View


class Table:
    def __init__(self, owners: Integers, sizes: Integers, hashes: Hashes, is_asked: Flags) -> None:
        """`owners` and `sizes` have an item for each view, and the others for each element."""
        self._owners, self._sizes = owners.astype(np.int64), sizes.astype(np.int64)
        self._hashes, self._is_asked = hashes, is_asked
        self._ends = np.cumsum(self._sizes)
        self._order = np.argsort(hashes, kind="stable")
        self._sorted = hashes[self._order]
        self._views = np.repeat(np.arange(len(sizes)), self._sizes)[self._order]

    @classmethod
    def of(cls, views: Iterable[tuple[int, View]]) -> "Table":
        """Sorted by hash, a view keeps nothing of the order of construction."""
        distinct = sorted({(owner, tuple(sorted(view.items()))) for owner, view in views if view})
        elements = np.array([item for _, view in distinct for item in view], int).reshape(-1, 2)
        owners = np.array([owner for owner, _ in distinct])
        sizes = np.array([len(view) for _, view in distinct])
        return cls(owners, sizes, elements[:, 0].astype(np.uint32), elements[:, 1].astype(bool))

    @classmethod
    def read(cls, file: IO[bytes]) -> tuple["Table", list[str], list[str]]:
        """With the name and the kind of each owner."""
        with np.load(file) as arrays:
            hashes = arrays["distinct"][arrays["numbers"]]
            table = cls(arrays["owners"], arrays["sizes"], hashes, arrays["is_asked"])
            return table, arrays["names"].tolist(), arrays["kinds"].tolist()

    def write(self, file: IO[bytes], names: list[str], kinds: list[str]) -> None:
        distinct, numbers = np.unique(self._hashes, return_inverse=True)
        np.savez_compressed(
            file,
            names=names,
            kinds=kinds,
            owners=self._owners.astype(np.uint16),
            sizes=self._sizes.astype(np.uint16),
            distinct=distinct,
            numbers=numbers.astype(np.uint32),
            is_asked=self._is_asked,
        )

    @cached_property
    def _shares(self) -> dict[int, float]:
        """For the elements that several problems have."""
        pairs = np.unique(self._sorted.astype(np.int64) << 16 | self._owners[self._views])
        hashes, counts = np.unique(pairs >> 16, return_counts=True)
        shares = _COMMON / (_COMMON + counts[counts > 1] - 1)
        return dict(zip(hashes[counts > 1].tolist(), shares.tolist(), strict=True))

    def weight(self, element: int) -> float:
        """How much it says that two problems share this element: 1 for a rare point."""
        return self._shares.get(element, 1.0) * (_LINE_WEIGHT if element & IS_LINE else 1)

    def candidates(self, fingerprint: Fingerprint) -> Iterator[Candidate]:
        """The pairs of views that share the most for their sizes, about one a problem."""
        hashes = fingerprint.hashes.ravel()
        starts = np.searchsorted(self._sorted, hashes)
        counts = np.searchsorted(self._sorted, hashes, "right") - starts
        rarest = np.argsort(counts, kind="stable")
        rarest = rarest[np.cumsum(counts[rarest]) <= _MOST_POSTINGS]
        counts = counts[rarest]
        own = np.repeat(rarest, counts)
        postings = starts[own] + np.arange(len(own)) - np.repeat(np.cumsum(counts) - counts, counts)
        rows, columns = np.divmod(own, len(fingerprint.is_asked))
        pairs, pair_of = np.unique(rows * len(self._sizes) + self._views[postings], False, True)
        is_asked = fingerprint.is_asked[columns] & self._is_asked[self._order[postings]]
        shared = np.bincount(pair_of, (1 + is_asked) / np.log(2 + np.repeat(counts, counts)))
        rows, views = np.divmod(pairs, max(len(self._sizes), 1))
        scores = shared / (self._sizes[views] + len(fingerprint.is_asked))
        ranked = np.argsort(-scores, kind="stable")
        ranked = ranked[scores[ranked] >= _WEAKEST * scores.max(initial=0)]
        _, firsts = np.unique(self._owners[views[ranked]], return_index=True)
        # The best two pairs get a look in any case, since the score is rough.
        for best in ranked[
            np.union1d(firsts, range(min(2, len(ranked))))[:_CANDIDATES].astype(int)
        ]:
            view = views[best]
            span = slice(self._ends[view] - self._sizes[view], self._ends[view])
            known = view_of(self._hashes[span], self._is_asked[span])
            new = view_of(fingerprint.hashes[rows[best]], fingerprint.is_asked)
            yield Candidate(int(self._owners[view]), known, new)
