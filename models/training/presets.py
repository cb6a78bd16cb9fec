"""Named sizes of training, from a miniature to the paper's."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

LANGUAGE_MODELS = ("policy", "long_policy", "value")
MODELS = (*LANGUAGE_MODELS, "ranker")
_FINE_TUNING_RATES = (1e-4, 2.5e-5)


class Shape(NamedTuple):
    """Of a Llama with random weights."""

    layers: int
    size: int
    heads: int
    inner_size: int


class Preset(NamedTuple):
    start: Shape | str  # or a Hugging Face model's name or folder
    batch: int
    micro_batch: int  # as many as a device takes at once; gradients accumulate over the rest
    # For each language model: the steps with the goal's placeholder, then with real goals.
    steps: dict[str, tuple[int, int]]
    learning_rates: tuple[float, float]
    checked: int  # held-out examples on which each stage is judged
    warm_up: int = 10
    is_thrifty: bool = True  # the other two models begin as the trained policy

    def changed(
        self, base: str | None, steps: Sequence[int], batch: int | None, micro_batch: int | None
    ) -> "Preset":
        """`steps` are each model's, or the policy's alone. All else keeps its proportion."""
        scales = [n / sum(own) for n, own in zip(steps, self.steps.values(), strict=False)] or [1]
        pairs = zip(self.steps.items(), cycle(scales))
        return self._replace(
            start=base or self.start,
            batch=batch or self.batch,
            micro_batch=micro_batch or self.micro_batch,
            steps={
                role: (max(round(first * scale), 1), max(round(second * scale), 1))
                for (role, (first, second)), scale in pairs
            },
            learning_rates=_FINE_TUNING_RATES if base else self.learning_rates,
        )


def _steps(*pairs: tuple[int, int]) -> dict[str, tuple[int, int]]:
    return dict(zip(LANGUAGE_MODELS, pairs, strict=True))


PRESETS = {
    "tiny": Preset(
        Shape(2, 64, 8, 96), 24, 24, _steps((5, 55), (2, 8), (2, 13)), (5e-3, 5e-3), 48, 3
    ),
    "small": Preset(
        Shape(4, 128, 8, 256), 64, 64, _steps((80, 1920), (10, 90), (20, 280)), (3e-3, 3e-3), 640
    ),
    "medium": Preset(
        Shape(8, 256, 8, 768),
        512,
        128,
        _steps((4000, 36_000), (200, 1800), (400, 3600)),
        (1e-3, 1e-3),
        4096,
        100,
    ),
    "paper": Preset(
        "deepseek-ai/deepseek-coder-1.3b-instruct",
        2048,
        64,
        _steps(*[(45_000, 200)] * 3),
        _FINE_TUNING_RATES,
        4096,
        is_thrifty=False,
    ),
}


class RankerPreset(NamedTuple):
    rounds: int
    problems: int  # new ones in a round, at most
    tries: int
    epochs: int
    width: int

    def changed(self, problems: int | None) -> "RankerPreset":
        return self._replace(problems=problems or self.problems)


RANKER_PRESETS = {
    "tiny": RankerPreset(2, 15, 12, 3, 8),
    "small": RankerPreset(3, 1500, 120, 3, 48),
    **dict.fromkeys(("medium", "paper"), RankerPreset(8, 20_000, 400, 3, 64)),
}
