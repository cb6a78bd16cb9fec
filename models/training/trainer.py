"""Trains one language model through its two stages: the goal's placeholder, then real goals.

A step depends only on the settings and its number. Every rank draws the whole batch and takes its
share, so a run resumes exactly, and on any number of devices.
"""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel

from tgfast.language import InputError
from tgfast.models.tokens import padded
from tgfast.models.training.checkpoints import Checkpoints, load_weights
from tgfast.models.training.devices import Team
from tgfast.models.training.examples import Example, policy_example, value_example
from tgfast.models.training.network import Network
from tgfast.models.training.presets import Preset, Shape
from tgfast.models.training.stream import CLASSES, Draw, Source, Stream
from tgfast.system.termination import ShouldStop, Stopped

_LOGGED_STEPS = 10
_JUDGED_STEPS = 500
# As factors of the preset's learning rate:
_MUON_RATE = 2.5
_LATER_RATE = 0.3  # for a network that is trained already
_ALIKE = 0.6  # the shortest of a micro-batch, as a share of its longest


@dataclass(frozen=True)
class Job:
    source: Source
    preset: Preset
    seed: int
    team: Team
    checkpoint_seconds: float
    should_stop: ShouldStop
    report: Callable[[Mapping[str, Any]], None]  # hears each line of the log, on rank 0


class Fitting:
    def __init__(
        self, job: Job, role: str, network: Network, checkpoints: Checkpoints, is_trained: bool
    ) -> None:
        """`is_trained` says that the network has learned our tokens before."""
        self._rate_factor = _LATER_RATE if is_trained else 1
        self._job, self._role, self._checkpoints = job, role, checkpoints
        self._network = network.to(job.team.device)
        self._stream = Stream(job.source, CLASSES[role], f"{job.seed} {role}")
        if not self._stream:
            raise InputError(
                "the store has no problem to learn from: each is open, held out or excluded; "
                "search for longer"
            )
        held_out = Stream(job.source, CLASSES[role], "held out", held_out=True)
        self._held_out = held_out.draw(job.preset.checked) if held_out else []
        # Several ranks must agree on which weights get gradients.
        for head in (network.actions, network.asking, network.offering):
            head.requires_grad_(role != "value")
        network.remaining.requires_grad_(role == "value")
        self._optimisers = _optimisers(network, job.preset)
        self._first_stage, self._steps = job.preset.steps[role][0], sum(job.preset.steps[role])
        self._step, self._cpu_seconds = 0, 0.0
        self._totals = [0.0] * 4  # as in a Score, since the last line of the log
        self._judgement: dict[str, float] = {}

    def resume(self, state: Mapping[str, Any]) -> None:
        load_weights(self._network, state["network"], self._checkpoints.path)
        for optimiser, saved in zip(self._optimisers, state["optimisers"], strict=True):
            moments = {
                int(number): {name: torch.from_numpy(array) for name, array in arrays.items()}
                for number, arrays in saved.items()
            }
            optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
        self._stream.resume(state["stream"])
        self._step, self._cpu_seconds, self._totals = (
            state[name] for name in ("step", "cpu_seconds", "totals")
        )

    def run(self) -> None:
        job, team, saved = self._job, self._job.team, time.monotonic()
        model: nn.Module = self._network
        if team.size > 1:
            model = DistributedDataParallel(model, gradient_as_bucket_view=True)
        while self._step < self._steps:
            start = time.process_time()
            totals = self._take_step(model)
            *totals, seconds, stops = team.sums(
                [*totals, time.process_time() - start, job.should_stop()]
            )
            if not math.isfinite(totals[0]):
                raise InputError(
                    f"the {self._role} diverged at step {self._step}; try --precision fp32"
                )
            self._totals = [sum(pair) for pair in zip(self._totals, totals, strict=True)]
            self._cpu_seconds += seconds
            if team.rank == 0:
                self._log()
                is_due = time.monotonic() - saved > job.checkpoint_seconds
                if stops or is_due or self._step == self._steps:
                    self._save()
                    saved = time.monotonic()
            if stops or self._step == self._steps:
                team.sums([0])  # the others wait for the checkpoint
            if stops:
                raise Stopped

    def _take_step(self, model: nn.Module) -> list[float]:
        job, team = self._job, self._job.team
        with_goal, seed = self._step >= self._first_stage, f"{job.seed} {self._role} {self._step}"
        draws = list(enumerate(self._stream.draw(job.preset.batch)))[team.rank :: team.size]
        examples = [
            _example_of(self._role, draw, Random(f"{seed} {n}"), with_goal) for n, draw in draws
        ]
        torch.manual_seed(Random(f"{seed} rank {team.rank}").getrandbits(63))  # for any dropout
        model.train()
        totals, parts = [0.0] * 4, list(_micro_batches(examples, job.preset.micro_batch))
        for part in parts:
            is_quiet = isinstance(model, DistributedDataParallel) and part is not parts[-1]
            with model.no_sync() if is_quiet else nullcontext():  # type: ignore[operator]
                with team.autocast():
                    loss, *counts = _score(model, part, team.device)
                # The ranks' gradients are averaged.
                torch.autograd.backward(loss * team.size / job.preset.batch)
            totals = [a + b for a, b in zip(totals, (loss.item(), *counts), strict=True)]
        nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
        for optimiser in self._optimisers:
            factor = _MUON_RATE if isinstance(optimiser, torch.optim.Muon) else 1
            optimiser.param_groups[0]["lr"] = self._rate(self._step) * factor
            optimiser.step()
            optimiser.zero_grad()
        self._step += 1
        return totals

    def _rate(self, step: int) -> float:
        """In each stage, a warm-up and then a cosine."""
        preset, stage = self._job.preset, int(step >= self._first_stage)
        step, length = step - stage * self._first_stage, preset.steps[self._role][stage]
        share = min((step + 1) / preset.warm_up, (1 + math.cos(math.pi * step / length)) / 2)
        return preset.learning_rates[stage] * share * self._rate_factor

    def _log(self) -> None:
        step = self._step
        is_judged = step % _JUDGED_STEPS == 0 or step in (self._first_stage, self._steps)
        if step % _LOGGED_STEPS and not is_judged:
            return
        with_goal = step > self._first_stage
        record = {
            "model": self._role,
            "stage": "goals" if with_goal else "placeholder",
            "step": step,
            "steps": self._steps,
            "learning_rate": self._rate(step - 1),
            **_rates(self._totals, ""),
            "cpu_seconds": round(self._cpu_seconds, 1),
        }
        if is_judged and self._held_out:
            self._judgement = _rates(self._judge(with_goal), "held_out_")
            record |= self._judgement
        self._totals = [0.0] * 4
        self._checkpoints.log(record)
        self._job.report(record)

    def _judge(self, with_goal: bool) -> list[float]:
        team, random = self._job.team, Random(0)
        examples: list[Example] = [
            _example_of(self._role, draw, random, with_goal) for draw in self._held_out
        ]
        parts = _micro_batches(examples, self._job.preset.micro_batch)
        with torch.no_grad(), team.autocast():
            scores = [_score(self._network.eval(), part, team.device) for part in parts]
        return [float(sum(column)) for column in zip(*scores, strict=True)]

    def _save(self) -> None:
        is_done = self._step == self._steps
        moments = [optimiser.state_dict()["state"] for optimiser in self._optimisers]
        self._checkpoints.save(
            {
                "network": self._network.state_dict(),
                "optimisers": [] if is_done else moments,
                "stream": self._stream.state,
                "step": self._step,
                "is_done": is_done,
                "cpu_seconds": self._cpu_seconds,
                "totals": self._totals,
                "judgement": self._judgement,
            }
        )


def _rates(totals: Sequence[float], prefix: str) -> dict[str, float]:
    """The loss is in nats for an auxiliary, and the accuracy for a word."""
    loss, right, words, steps = totals
    return {f"{prefix}loss": round(loss / steps, 4), f"{prefix}accuracy": round(right / words, 4)}


def _optimisers(network: Network, preset: Preset) -> list[torch.optim.Optimizer]:
    """Muon learns faster from random weights. A pretrained model keeps the AdamW that made it."""
    is_random = isinstance(preset.start, Shape)
    matrices: list[nn.Parameter] = []
    others: list[nn.Parameter] = []
    for name, weights in network.named_parameters():
        if weights.requires_grad:
            is_matrix = is_random and ".layers." in name and weights.ndim == 2
            (matrices if is_matrix else others).append(weights)
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    if not matrices:
        return [adam]
    muon = torch.optim.Muon(
        matrices, weight_decay=0.05, momentum=0.9, adjust_lr_fn="match_rms_adamw"
    )
    return [adam, muon]


class Score(NamedTuple):
    loss: Tensor  # summed over the words that were asked for
    right: int  # of those words
    words: int
    steps: int  # auxiliaries that were written, or judged


def _example_of(role: str, draw: Draw, random: Random, with_goal: bool) -> Example:
    if role == "value":
        return value_example(draw.problem, random, with_goal, draw.label)
    return policy_example(draw.problem, random, with_goal)


def _micro_batches(examples: Sequence[Example], size: int) -> Iterator[Sequence[Example]]:
    """Of like length, so that little is spent on padding."""
    part: list[Example] = []
    for example in sorted(examples, key=lambda each: -len(each.tokens)):
        if len(part) == size or (part and len(example.tokens) < _ALIKE * len(part[0].tokens)):
            yield part
            part = []
        part.append(example)
    yield part


def _score(network: nn.Module, examples: Sequence[Example], device: torch.device) -> Score:
    outputs = network(torch.from_numpy(padded([each.tokens for each in examples])).to(device))
    asked: dict[str, list[tuple[int, int, int]]] = {}
    for row, example in enumerate(examples):
        for position, output, choice in example.answers:
            asked.setdefault(output, []).append((row, position, choice))
    loss, right = torch.zeros((), device=device), 0
    for output, answers in asked.items():
        rows, positions, choices = torch.tensor(answers, device=device).T
        logits = getattr(outputs, output)[rows, positions].float()
        loss = loss + nn.functional.cross_entropy(logits, choices, reduction="sum")
        right += int((logits.argmax(1) == choices).sum())
    words = sum(map(len, asked.values()))
    return Score(loss, right, words, words - len(asked.get("points", ())))
