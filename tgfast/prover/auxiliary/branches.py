"""The beam search over sets of the figure's candidates, which the ranker guides.

A branch is a few auxiliaries that are kept. A visit lays them, has the policy score the candidates
of that larger figure, and makes some tries on top. A try that fails may still prove a lemma: a new
relation among the points that were there before it. The few candidates that the lemma needs then
extend the branch, so a proof with several lemmas need not be hit in one try. The policy also
extends a branch by itself, since a key point may prove nothing until others are built on it. The
value of each branch, after its own closure, decides which is visited next.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from tgfast.prover.auxiliary.candidates import Candidate, Pool
from tgfast.prover.auxiliary.features import Progress, own_features
from tgfast.prover.auxiliary.layers import Find, Layers
from tgfast.prover.auxiliary.ranked_pool import MOST_RANKED_POINTS, RankedPool, Ranker

_WIDTH = 256
_MOST_KEPT = 12  # a branch with so many points is not extended
_TRIES_A_VISIT = 6
_FEWEST_POINTS, _MOST_POINTS = 7, 30  # of a try; the first ones are smaller
_FIRST_POINTS, _SIZE_GROWTH = 2.0, 1.3
_REDRAWING_SHARE = 0.6
_GUESSES, _MOST_GUESSED = 1, 4  # extensions that the policy makes at a visit, and their points
# Most branches have one visit, and a small pool. One that keeps being chosen gets large ones.
_SMALL_POOL, _LARGE_POOL, _VISITS_A_POOL = 300, 2048, 8
_TEMPERATURE = 0.3
_SLOWING = 0.1  # a visit takes about so much longer for each point that is kept


@dataclass(eq=False)
class Branch:
    laid: tuple[Candidate, ...]
    progress: Progress
    parent: "Branch | None" = None
    source: RankedPool | None = None  # the parent's pool, which had its last points
    value: float = 0.0
    visits: int = 0
    pool: RankedPool | None = None
    known: set[int] = field(default_factory=set)  # what its tries have shown of its points


class Beam:
    def __init__(
        self, layers: Layers, ranker: Ranker, random: Random, *, keeps_features: bool = False
    ) -> None:
        """Training needs the pools' features. Those of a long search would fill the memory."""
        self._keeps_features = keeps_features
        self._layers, self._ranker, self._random = layers, ranker, random
        self._given_relations = layers.relation_count()
        self._known = {layers.knowledge(layers.own_count)}  # of the problem's points, by any try
        self._most_points = _FIRST_POINTS
        self._most_kept = min(_MOST_KEPT, MOST_RANKED_POINTS - layers.own_count)
        self.visited = Branch((), Progress(0, 0))
        self.branches = [self.visited]

    def tries(self, first: Pool) -> Iterator[Find | None]:
        """Without end. `first` has the candidates of the problem's own figure."""
        layers, root = self._layers, self.visited
        root.pool = self._ranked(first)
        yield from self._visit(root)
        root.value = self._value_of(root)  # most problems end sooner
        while True:
            self.branches.sort(key=_priority, reverse=True)
            del self.branches[_WIDTH:]
            self.visited = branch = max(self.branches, key=self._noisy_priority)
            layers.lay(branch.laid)
            if branch.pool is None or branch.visits % _VISITS_A_POOL == 0:
                size = _LARGE_POOL if branch.visits else _SMALL_POOL
                branch.pool = self._ranked(Pool(layers.places, size, self._random))
            yield from self._visit(branch)
            layers.take_back()

    def _noisy_priority(self, branch: Branch) -> float:
        return _priority(branch) - _TEMPERATURE * math.log(self._random.expovariate(1) or 1)

    def _ranked(self, pool: Pool) -> RankedPool:
        ranked = RankedPool(pool, self._layers.closed, self._ranker, self._random)
        if not self._keeps_features:
            del ranked.features
        return ranked

    def _value_of(self, branch: Branch) -> float:
        return self._ranker.value(own_features(self._layers.closed), branch.progress)

    def _visit(self, branch: Branch) -> Iterator[Find | None]:
        layers, random, pool = self._layers, self._random, branch.pool
        assert pool is not None
        count, may_grow = len(layers.places), len(branch.laid) < self._most_kept
        branch.visits += 1
        branch.known.add(layers.knowledge(count))
        for _ in range(_TRIES_A_VISIT):
            chosen = pool.choose(self._next_size(), int(random.random() < _REDRAWING_SHARE))
            is_proved = layers.lay(chosen)
            yield layers.find() if is_proved else None
            lemma = self._lemma(branch, count) if may_grow and not is_proved else None
            layers.take_back()
            if lemma and (needed := self._needed(chosen, *lemma)):
                yield from self._extend(branch, needed, is_side_lemma=lemma[0] > layers.own_count)
        for _ in range(_GUESSES * may_grow):
            yield from self._extend(branch, pool.choose(random.randint(1, _MOST_GUESSED), 0))

    def _next_size(self) -> int:
        self._most_points = most = min(self._most_points * _SIZE_GROWTH, _MOST_POINTS)
        fewest = min(_FEWEST_POINTS, most)
        return round(fewest * math.pow(most / fewest, self._random.random()))

    def _lemma(self, branch: Branch, count: int) -> tuple[int, int] | None:
        """If the last try has shown something new: among how many first points, and its hash."""
        for among, known in ((self._layers.own_count, self._known), (count, branch.known)):
            if (knowledge := self._layers.knowledge(among)) not in known:
                known.add(knowledge)
                return among, knowledge
            if not branch.laid:
                break
        return None

    def _needed(self, chosen: Sequence[Candidate], among: int, knowledge: int) -> list[Candidate]:
        """Lays them one by one until the lemma is back. The last is needed, and is laid first."""
        layers, needed = self._layers, list[Candidate]()
        while layers.knowledge(among) != knowledge:
            shown = (layers.lay([each]) or layers.knowledge(among) == knowledge for each in chosen)
            count = next((count for count, is_shown in enumerate(shown, 1) if is_shown), 0)
            layers.take_back(count or len(chosen))
            if not count:  # a closure that meets a limit depends on the order
                layers.take_back(len(needed))
                return []
            *chosen, last = chosen[:count]
            needed.append(last)
            layers.lay([last])
        layers.take_back(len(needed))
        return needed

    def _extend(
        self, parent: Branch, added: Sequence[Candidate], *, is_side_lemma: bool = False
    ) -> Iterator[Find | None]:
        layers = self._layers
        is_proved = layers.lay(added)
        yield layers.find() if is_proved else None
        if added and not is_proved:
            relations = layers.relation_count() - self._given_relations
            progress = Progress(relations, parent.progress.side_lemmas + is_side_lemma)
            branch = Branch(tuple(layers.laid), progress, parent, parent.pool)
            branch.value = self._value_of(branch)
            self.branches.append(branch)
        layers.take_back()


def _priority(branch: Branch) -> float:
    """Each visit that fails is evidence against the value."""
    return branch.value - math.log1p(branch.visits) - _SLOWING * len(branch.laid)
