"""One stream of the problem search: rollouts through the tree, and what each yields."""

import json

from tgfast.kernels.board import Board
from tgfast.kernels.gains import Finder
from tgfast.kernels.rollout import descend
from tgfast.kernels.tree import Path
from tgfast.language import InputError
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.prover import proving
from tgfast.search.conjectures import open_conjecture, withstands_prover
from tgfast.search.prior import flat_prior, read_prior, shipped_prior
from tgfast.search.problems import Gains, configurations
from tgfast.search.randomness import Generator
from tgfast.search.replay import DEEPEST, UTILITIES, ReplayBuffer, Stem
from tgfast.search.sequences import everything, rows_of
from tgfast.search.settings import SearchSettings
from tgfast.search.start import Start
from tgfast.store.records import ACTION_WIDTH, Configuration, Harvest
from tgfast.store.vocabulary import PREDICATES

__all__ = ["SearchSettings", "Searcher", "warm_up"]

_ROUND = 10  # rollouts from one stem
_ROOT_SHARE = 0.5
_TRIES_PER_WALK = 1  # what a walk earns for the prover, about a tenth of its own cost


def warm_up() -> None:
    """Compiles the Numba kernels, or loads them from their cache."""
    proving.warm_up()


class Searcher:
    """Its results depend only on the settings, the seed and the stream."""

    warm_up = staticmethod(warm_up)

    def __init__(
        self, settings: SearchSettings, seed: int, stream: int, state: str | None = None
    ) -> None:
        self._settings = settings
        self._prior = flat_prior()
        if settings.use_prior:
            self._prior = read_prior(settings.prior) if settings.prior else shipped_prior()
        shape = (settings.order, settings.max_actions)
        self._start = Start(settings.start, *shape) if settings.start else None
        self._path, self._board = Path(SYNTHETIC.mask, *shape), Board(SYNTHETIC.mask)
        self._finder = Finder(self._path, self._board)
        self._generator = Generator(seed, stream)
        self._buffer = ReplayBuffer()
        self._stem: Stem | None = None
        self._walks = 0
        self._credit = 0  # in the prover's tries
        if state is not None:
            self._restore(state)

    def walk(self) -> Harvest:
        """One rollout, from the root or from a stem of the buffer."""
        path, settings = self._path, self._settings
        if self._walks % _ROUND == 0:
            is_replay = self._buffer.stems and self._generator.uniform() >= _ROOT_SHARE
            self._stem = self._buffer.sample(self._generator) if is_replay else None
        self._walks += 1
        known_steps = self._begin()
        known = everything(path.actions) if known_steps else 0
        descend(path, self._prior, self._generator.seed())

        self._credit = min(self._credit + _TRIES_PER_WALK, 1)
        is_provers_turn = settings.open_tries > 0 and self._credit > 0
        gains = self._finder.find(False)
        found = list(configurations(path, gains, known, self._board))
        if is_provers_turn:
            found += self._open_problems()
        if settings.use_buffer:
            self._offer_stem(gains)
        keys = path.keys
        is_full_length = path.lengths[-1] + settings.order > settings.max_actions
        return Harvest(keys[-1], is_full_length, keys[known_steps:], found)

    def state(self) -> str:
        """JSON from which a searcher with the same arguments goes on exactly as this one would."""
        stems = [self._stem, *self._buffer.stems]
        record = {
            "draws": self._generator.count,
            "walks": self._walks,
            "credit": self._credit,
            "stems": [stem and [stem.seed, stem.actions.hex(), stem.score] for stem in stems],
        }
        return json.dumps(record, separators=(",", ":"))

    def _restore(self, state: str) -> None:
        try:
            record = json.loads(state)
            numbers = (int(record[key]) for key in ("draws", "walks", "credit"))
            self._generator.count, self._walks, self._credit = numbers
            current, *stored = record["stems"]
            self._stem = self._read_stem(*current) if current else None
            self._buffer = ReplayBuffer(self._read_stem(*each) for each in stored)
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
            raise InputError("the saved state of the search cannot be read") from None

    def _read_stem(self, seed: int, actions: str, score: int) -> Stem:
        stem = Stem(int(seed), bytes.fromhex(actions), int(score))
        if stem.score <= 0:
            raise ValueError
        self._replay(stem)
        return stem

    def _begin(self) -> int:
        """Returns the number of steps that an earlier walk has harvested."""
        if self._stem:
            self._replay(self._stem)
            return self._path.step_count
        self._go_to_root(self._generator.seed())
        return 0

    def _go_to_root(self, seed: int) -> None:
        if self._start:
            self._start.begin(self._path, seed)
        else:
            self._path.begin(seed)

    def _replay(self, stem: Stem) -> None:
        """Stops short if other rules than those that made the stem have renamed an action."""
        path, rows = self._path, rows_of(stem.actions)
        self._go_to_root(stem.seed)
        while (length := path.lengths[-1]) < len(rows) and path.take(rows[length]):
            pass

    def _open_problems(self) -> list[Configuration]:
        conjecture = open_conjecture(self._path, self._finder.find(True), self._board)
        self._credit -= 5 * _TRIES_PER_WALK
        if conjecture is None:
            return []
        is_open, cost = withstands_prover(conjecture, self._settings.open_tries)
        self._credit -= cost
        return [conjecture] if is_open else []

    def _offer_stem(self, gains: Gains) -> None:
        """The shortest beginning that has all the utility within the buffer's depth."""
        path = self._path
        deepest = min(DEEPEST, path.max_actions - 2 * path.order)
        ends = [end for end in path.lengths if end <= deepest]
        score = needs = 0
        for facts in gains.values():
            for (predicate, _), proof in facts.items():
                utility = UTILITIES.get(PREDICATES[predicate], 0)
                if utility and ends and proof.bit_length() <= ends[-1]:
                    score += utility
                    needs |= proof
        if score:
            length = min(end for end in ends if end >= needs.bit_length())
            self._buffer.offer(Stem(path.seed, path.actions[: length * ACTION_WIDTH], score))
