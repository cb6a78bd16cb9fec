"""Runs an exported language model in onnxruntime: in batches, on a cache, and by a deadline."""

import math
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.search.actions import ACTIONS, KINDS, PREDICATES
from tgfast.language import InputError
from tgfast.models.folder import Model, load_model
from tgfast.models.runtime import FATAL, onnxruntime
from tgfast.models.tokens import BLANK, MOST_REMAINING, VOCABULARY, WIDTH, Token, Tokens, padded
from tgfast.prover.beam.proposer import OutOfTimeError

Reals = NDArray[np.float32]

# What each export says of itself.
INPUTS = {
    "tokens": "int64 [batch, new, 7]: role, word, output and four inputs, as places in "
    "`vocabulary`; 0 is blank, and a blank token pads",
    "past_tokens": "int64 [batch, past, 7]: the tokens before these. The context and the goal "
    "must come in one call",
    "past_cache": "float32 [batch, past, cache_width]: the `cache` of those tokens",
}
OUTPUTS = {
    "actions": "float32 [batch, new, 17]: at a draft without a word, the logits of `actions`",
    "points": "float32 [batch, new, past + new]: at a draft with a word, for each token the logit "
    "that its output is the next input",
    "remaining": "float32 [batch, new, 5]: at a complete draft, the logits that 0, 1, 2, 3 or more "
    "steps remain. Only the value model has learned this output, and only policies the others",
    "cache": "float32 [batch, new, cache_width]: each token's keys, values and hidden state",
}

_WITHOUT_KERNELS = "the CPU, because the model fails on this GPU; onnxruntime may be too old for it"
_MOST_TOGETHER = 64  # drafts on one copy of a cache; attention among them costs their square
_MOST_CACHE_BYTES = 2**28  # in one call


class Past(NamedTuple):
    """Several sequences that a model has read, padded to one length."""

    tokens: Tokens
    cache: Reals


class LanguageModel:
    """It takes and gives today's numbers of words and actions, whichever its file has."""

    def __init__(self, folder: Path, role: str) -> None:
        model = load_model(folder, role, may_use_gpu=True)
        self.device, self._session, self._path = model.device, model.session, model.path
        self._words, self._actions = _own_words(model), _own_actions(model)
        inputs = {each.name: each.shape for each in self._session.get_inputs()}
        outputs = {each.name for each in self._session.get_outputs()}
        self._width = (inputs.get("past_cache") or [None])[-1]
        is_ours = set(inputs) == set(INPUTS) and outputs == set(OUTPUTS)
        if not (is_ours and isinstance(self._width, int)):
            raise InputError(
                f"{model.path} is not a language model of tgfast's: it should take "
                f"{', '.join(INPUTS)} and give {', '.join(OUTPUTS)}"
            )
        try:
            self._try_out(len(model.description["actions"]))
        except InputError:
            if self.device != "CUDA":
                raise
            # A card that is newer than the build loads a model, and then has no code to run it.
            self.device, self._session = _WITHOUT_KERNELS, load_model(folder, role).session
            self._try_out(len(model.description["actions"]))

    def read(self, prompt: Sequence[Token], deadline: float) -> Past:
        tokens = padded([prompt])
        return Past(tokens, self._run("cache", self._nothing(), tokens, deadline))

    def extend(self, prompt: Past, sequences: Sequence[Sequence[Token]], deadline: float) -> Past:
        """Each of the sequences, after the one prompt."""
        tokens, rows = padded(sequences), np.zeros(len(sequences), np.int64)
        shared = Past(prompt.tokens[rows], prompt.cache[rows])
        if not tokens.size:
            return shared
        cache = self._run_all("cache", prompt, rows, tokens, deadline)
        return Past(np.hstack((shared.tokens, tokens)), np.hstack((shared.cache, cache)))

    def ask(
        self,
        output: str,
        past: Past,
        owners: Sequence[int],
        drafts: Sequence[Token],
        deadline: float,
    ) -> Reals:
        """The logits at each draft, which follows the sequence that `owners` gives for it.

        Drafts do not see each other, so those of one sequence lie side by side on its cache.
        """
        by_owner: dict[int, list[int]] = {}
        for index, owner in enumerate(owners):
            by_owner.setdefault(owner, []).append(index)
        together = min(math.ceil(len(drafts) / len(by_owner)), _MOST_TOGETHER)
        groups = [
            (owner, indices[start : start + together])
            for owner, indices in by_owner.items()
            for start in range(0, len(indices), together)
        ]
        tokens = padded([[drafts[index] for index in indices] for _, indices in groups])
        rows = np.array([owner for owner, _ in groups])
        logits = self._run_all(output, past, rows, tokens, deadline)
        if output == "points":
            logits = logits[..., : past.tokens.shape[1]]
        elif output == "actions":
            logits = np.where(self._actions < 0, -np.inf, logits[..., self._actions])
        answers = np.empty((len(drafts), logits.shape[2]), np.float32)
        answers[[index for _, indices in groups for index in indices]] = logits[tokens[..., 0] > 0]
        return answers

    def _nothing(self) -> Past:
        return Past(np.zeros((1, 0, WIDTH), np.int64), np.zeros((1, 0, self._width), np.float32))

    def _try_out(self, action_count: int) -> None:
        token = padded([[(1,) * WIDTH]])
        for output, count in (("actions", action_count), ("remaining", MOST_REMAINING + 1)):
            if self._run(output, self._nothing(), token, math.inf).shape != (1, 1, count):
                raise InputError(f"{self._path} gives `{output}` in the wrong shape")

    def _run_all(
        self, output: str, past: Past, rows: NDArray[np.int64], tokens: Tokens, deadline: float
    ) -> Reals:
        most = max(_MOST_CACHE_BYTES // past.cache[0].nbytes, 1)
        results = []
        for start in range(0, len(rows), most):
            own, new = rows[start : start + most], tokens[start : start + most]
            results.append(
                self._run(output, Past(past.tokens[own], past.cache[own]), new, deadline)
            )
        return np.concatenate(results)

    def _run(self, output: str, past: Past, tokens: Tokens, deadline: float) -> Reals:
        given = (self._words[tokens], self._words[past.tokens], past.cache)
        feed = dict(zip(INPUTS, given, strict=True))
        with _stopping_at(deadline) as options:
            try:
                (result,) = self._session.run([output], feed, options)
            except Exception as error:  # its errors share no other base
                if options.terminate:
                    raise OutOfTimeError from None
                raise InputError(f"{self._path} cannot be run: {error}") from None
        if not np.isfinite(result).all():
            raise InputError(f"{self._path} is damaged: it gives numbers that are not finite")
        return np.asarray(result, np.float32)


def _own_words(model: Model) -> NDArray[np.int64]:
    """An action or predicate that it lacks reads as one without a word, which it has learned."""
    places = model.places("vocabulary", VOCABULARY)
    for word, place in zip(VOCABULARY, places, strict=True):
        if place < 0 and word not in (*ACTIONS, *PREDICATES):
            raise InputError(
                f"{model.path} has another vocabulary than this tgfast, without `{word}`; "
                "train it again"
            )
    return np.where(places < 0, BLANK, places)


def _own_actions(model: Model) -> NDArray[np.int64]:
    places, input_counts = model.places("actions", ACTIONS), model.description["actions"]
    if not isinstance(input_counts, dict) or any(
        input_counts.get(kind.name, kind.input_count) != kind.input_count for kind in KINDS
    ):
        raise InputError(f"the actions of {model.path} take other inputs than this tgfast's")
    return places


@contextmanager
def _stopping_at(deadline: float) -> Iterator[Any]:
    """Options that stop a run between two operators. No thread outlives it: searches fork."""
    left = deadline - time.monotonic()
    if left <= 0:
        raise OutOfTimeError
    options = onnxruntime().RunOptions()
    options.log_severity_level = FATAL
    timer = threading.Timer(min(left, threading.TIMEOUT_MAX), setattr, (options, "terminate", True))
    timer.start()
    try:
        yield options
    finally:
        timer.cancel()
        timer.join()
