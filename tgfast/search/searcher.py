"""One stream of the problem search: rollouts through the tree, and what each yields."""

import json

from tgfast.kernels.engine.stages import STAGES
from tgfast.kernels.search.rollout import descend
from tgfast.kernels.search.tree import Path
from tgfast.language import InputError
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.search.conjectures import Trial, as_open_problem
from tgfast.search.prior import flat_prior, read_prior, shipped_prior
from tgfast.search.problems import Findings, Harvester
from tgfast.search.randomness import Generator
from tgfast.search.replay import DEEPEST, UTILITIES, Prefix, ReplayBuffer
from tgfast.search.sequences import everything, rows_of
from tgfast.search.settings import SearchSettings
from tgfast.search.start import Start
from tgfast.store.records import ACTION_WIDTH, Configuration, Harvest
from tgfast.store.vocabulary import PREDICATES

__all__ = ["SearchSettings", "Searcher"]

# That stage derives nothing, but it lets a rollout see that a right angle is open.
_STAGES = SYNTHETIC.mask | STAGES["perpendiculars"]
_ROUND = 10  # rollouts from one prefix
_ROOT_SHARE = 0.5
_WALKS_PER_TRY = 2  # of the prover, which so gets a few per cent of the time


class Searcher:
    """Its results depend only on the settings, the seed and the stream."""

    def __init__(
        self, settings: SearchSettings, seed: int, stream: int, state: str | None = None
    ) -> None:
        self._settings = settings
        self._prior = flat_prior()
        if settings.use_prior:
            self._prior = read_prior(settings.prior) if settings.prior else shipped_prior()
        shape = (settings.order, settings.max_actions)
        self._start = Start(settings.start, *shape) if settings.start else None
        self._path = Path(_STAGES, *shape)
        self._harvester = Harvester(self._path, self._prior)
        self._generator = Generator(seed, stream)
        self._buffer = ReplayBuffer()
        self._prefix: Prefix | None = None
        self._walks = 0
        self._trial: Trial | None = None
        if state is not None:
            self._restore(state)

    def walk(self) -> Harvest:
        """One rollout, from the root or from a prefix of the buffer."""
        path, settings = self._path, self._settings
        if self._walks % _ROUND == 0:
            is_replay = self._buffer.prefixes and self._generator.uniform() >= _ROOT_SHARE
            self._prefix = self._buffer.sample(self._generator) if is_replay else None
        self._walks += 1
        known_steps = self._begin()
        known = everything(path.actions) if known_steps else 0
        descend(path, self._prior, self._generator.seed())

        findings = self._harvester.harvest(known, self._generator)
        found = findings.configurations + self._open_problems(findings)
        if settings.use_buffer:
            self._offer_prefix(findings)
        keys = path.keys
        is_full_length = path.lengths[-1] + settings.order > settings.max_actions
        return Harvest(keys[-1], is_full_length, keys[known_steps:], found)

    def state(self) -> str:
        """JSON from which a searcher with the same arguments goes on exactly as this one would."""
        prefixes = [self._prefix, *self._buffer.prefixes]
        record = {
            "draws": self._generator.count,
            "walks": self._walks,
            "trial": self._trial and self._trial.to_json(),
            "stems": [each and [each.seed, each.actions.hex(), each.score] for each in prefixes],
        }
        return json.dumps(record, separators=(",", ":"))

    def _restore(self, state: str) -> None:
        try:
            record = json.loads(state)
            self._generator.count, self._walks = int(record["draws"]), int(record["walks"])
            self._trial = Trial.from_json(record["trial"]) if record["trial"] else None
            current, *stored = record["stems"]
            self._prefix = self._read_prefix(*current) if current else None
            self._buffer = ReplayBuffer(self._read_prefix(*each) for each in stored)
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
            raise InputError("the saved state of the search cannot be read") from None

    def _read_prefix(self, seed: int, actions: str, score: int) -> Prefix:
        prefix = Prefix(int(seed), bytes.fromhex(actions), int(score))
        if prefix.score <= 0:
            raise ValueError
        self._replay(prefix)
        return prefix

    def _begin(self) -> int:
        """Returns the number of steps that an earlier walk has harvested."""
        if self._prefix:
            self._replay(self._prefix)
            return self._path.step_count
        self._go_to_root(self._generator.seed())
        return 0

    def _go_to_root(self, seed: int) -> None:
        if self._start:
            self._start.begin(self._path, seed)
        else:
            self._path.begin(seed)

    def _replay(self, prefix: Prefix) -> None:
        """Stops short if other rules than those that made the prefix have renamed an action."""
        path, rows = self._path, rows_of(prefix.actions)
        self._go_to_root(prefix.seed)
        while (length := path.lengths[-1]) < len(rows) and path.take(rows[length]):
            pass

    def _open_problems(self, findings: Findings) -> list[Configuration]:
        if self._walks % _WALKS_PER_TRY or not self._settings.open_tries:
            return []
        trial = self._trial
        if trial is None:
            # The last has the largest context, and so is the least likely to come again.
            for context, fact in findings.unproved[-1:]:
                if conjecture := as_open_problem(context, fact, self._harvester.database):
                    self._trial = Trial(conjecture)
        elif not trial.withstands_try():
            self._trial = None
        elif trial.done >= self._settings.open_tries:
            self._trial = None
            return [trial.conjecture]
        return []

    def _offer_prefix(self, findings: Findings) -> None:
        """The shortest beginning that has all the utility within the buffer's depth."""
        path = self._path
        deepest = min(DEEPEST, path.max_actions - 2 * path.order)
        ends = [end for end in path.lengths if end <= deepest]
        score = needs = 0
        for predicate, moves in findings.new_facts:
            utility = UTILITIES.get(PREDICATES[predicate], 0)
            if utility and moves.bit_length() <= max(ends, default=0):
                score += utility
                needs |= moves
        if score:
            length = min(end for end in ends if end >= needs.bit_length())
            self._buffer.offer(Prefix(path.seed, path.actions[: length * ACTION_WIDTH], score))
