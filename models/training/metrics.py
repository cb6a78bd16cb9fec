"""A network's loss and accuracy on examples."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor, nn

from tgfast.models.tokens import padded
from tgfast.models.training.examples import Example, policy_example, value_example
from tgfast.models.training.stream import Draw

_ALIKE = 0.6  # the shortest of a micro-batch, as a share of its longest


class Score(NamedTuple):
    loss: Tensor  # summed over the words that were asked for
    right: int  # of those words
    words: int
    steps: int  # auxiliaries that were written, or judged


def example_of(role: str, draw: Draw, random: Random, with_goal: bool) -> Example:
    if role == "value":
        return value_example(draw.problem, random, with_goal, draw.label)
    return policy_example(draw.problem, random, with_goal)


def micro_batches(examples: Sequence[Example], size: int) -> Iterator[Sequence[Example]]:
    """Of like length, so that little is spent on padding."""
    part: list[Example] = []
    for example in sorted(examples, key=lambda each: -len(each.tokens)):
        if len(part) == size or (part and len(example.tokens) < _ALIKE * len(part[0].tokens)):
            yield part
            part = []
        part.append(example)
    yield part


def score(network: nn.Module, examples: Sequence[Example], device: torch.device) -> Score:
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
