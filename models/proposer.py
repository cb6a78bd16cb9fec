"""The exported policies and value model, as the beam search's proposer."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from tgfast.figure import Figure
from tgfast.kernels.search.actions import ACTIONS
from tgfast.language.facts import Fact
from tgfast.language.problem import Call, Problem
from tgfast.models.language_model import LanguageModel, Past
from tgfast.models.prompts import Prompt, prompt_of
from tgfast.models.sampler import Reals, Sample, sample_actions
from tgfast.models.tokens import MOST_REMAINING, NAMES, OUTPUT, UNKNOWN, Step, Token, Writer
from tgfast.prover.beam.proposer import Branch, Proposal, Proposer, Reading


def load_proposer(folder: Path, *, with_value: bool = True) -> Proposer:
    """Raises InputError if the folder lacks a model, or one is damaged or does not fit."""
    return _Models(
        LanguageModel(folder, "policy"),
        LanguageModel(folder, "long_policy"),
        LanguageModel(folder, "value") if with_value else None,
    )


class _Models(NamedTuple):
    policy: LanguageModel
    long_policy: LanguageModel
    value: LanguageModel | None

    @property
    def device(self) -> str:
        return self.policy.device

    def read(
        self, problem: Problem, figure: Figure, goal: Fact, random: Random, deadline: float
    ) -> Reading:
        return _Reading(self, prompt_of(problem, figure), goal, random, deadline)


class _Reading:
    """Each model reads the prompt once, and every branch shares that cache."""

    def __init__(
        self, models: _Models, prompt: Prompt, goal: Fact, random: Random, deadline: float
    ) -> None:
        self.figure, self.opening = prompt.figure, prompt.opening
        self._models, self._deadline = models, deadline
        self._names = prompt.names
        self._writer = Writer(len(NAMES), random)
        self._prompt = self._writer.prompt(prompt.context, prompt.aim(goal))
        self._random = np.random.default_rng(random.getrandbits(64))
        self._read: dict[LanguageModel, Past] = {}

    def sample(self, branches: Sequence[Branch], count: int, *, is_long: bool) -> list[Proposal]:
        policy = self._models.long_policy if is_long else self._models.policy
        past = self._past(policy, branches)
        names = [self._names_in(branch) for branch in branches]
        # For each branch and point, the token that makes it.
        points = [self._writer.name(point) for point in range(max(map(len, names)))]
        makers = (past.tokens[:, None, :, OUTPUT] == np.array(points)[:, None]).argmax(2)
        is_usable = np.zeros(makers.shape, bool)
        for row, own in zip(is_usable, names, strict=True):
            row[: len(own)] = list(map(bool, own))

        def ask(begun: Sequence[Sample]) -> Reals:
            owners = [sample.branch for sample in begun]
            drafts = [self._writer.draft(sample.kind, sample.inputs) for sample in begun]
            if begun[0].kind == UNKNOWN:
                return policy.ask("actions", past, owners, drafts, self._deadline)
            logits = policy.ask("points", past, owners, drafts, self._deadline)
            by_point = np.take_along_axis(logits, makers[owners], 1)
            return np.where(is_usable[owners], by_point, -np.inf)

        before = [branch.log_probability for branch in branches]
        return [
            Proposal(
                branch, Call(ACTIONS[kind], tuple(str(names[branch][i]) for i in inputs)), total
            )
            for branch, kind, inputs, total, _ in sample_actions(ask, before, count, self._random)
        ]

    def remaining(self, branches: Sequence[Branch], proposals: Sequence[Proposal]) -> list[float]:
        value = self._models.value
        if value is None:
            return [0.0] * len(proposals)
        numbers = [self._numbers_in(branch) for branch in branches]
        drafts = [self._writer.draft(*_coded(call, numbers[owner])) for owner, call, _ in proposals]
        owners = [proposal.branch for proposal in proposals]
        logits = value.ask("remaining", self._past(value, branches), owners, drafts, self._deadline)
        chances = np.exp(logits - np.logaddexp.reduce(logits, 1, keepdims=True))
        return list(map(float, chances @ np.arange(MOST_REMAINING + 1)))

    def _past(self, model: LanguageModel, branches: Sequence[Branch]) -> Past:
        if model not in self._read:
            self._read[model] = model.read(self._prompt, self._deadline)
        return model.extend(self._read[model], list(map(self._tokens, branches)), self._deadline)

    def _names_in(self, branch: Branch) -> list[str | None]:
        return [*self._names, *(name for action in branch.actions for name in action.outputs)]

    def _numbers_in(self, branch: Branch) -> dict[str, int]:
        return {name: number for number, name in enumerate(self._names_in(branch)) if name}

    def _tokens(self, branch: Branch) -> list[Token]:
        numbers, tokens = self._numbers_in(branch), []
        for action in branch.actions:
            kind, inputs = _coded(action.calls[0], numbers)
            outputs = tuple(numbers[name] for name in action.outputs)
            tokens += self._writer.auxiliary(Step(kind, outputs, inputs))
        return tokens


def _coded(call: Call, numbers: dict[str, int]) -> tuple[int, tuple[int, ...]]:
    return ACTIONS.index(call.construction), tuple(numbers[name] for name in call.inputs)
