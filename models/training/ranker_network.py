"""The ranker's network: a function of the set of the figure's points, however many they are."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from tgfast.kernels.numeric.features import CHANNELS
from tgfast.kernels.numeric.point_definitions import CONSTRUCTIONS
from tgfast.prover.auxiliary.features import CANDIDATE_FEATURES, POINT_FEATURES, Features
from tgfast.prover.auxiliary.ranked_pool import Ranker

_KINDS = len(CONSTRUCTIONS) + 1  # 0 stands for an absent second call
_SLOTS = 3


def _layers(inputs: int, width: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), nn.Linear(width, outputs))


class RankerNetwork(nn.Module):
    def __init__(self, width: int = 32) -> None:
        super().__init__()
        self.point = _layers(CHANNELS + POINT_FEATURES, 2 * width, width)
        self.incidence = nn.Linear(CHANNELS, width)
        self.pair = nn.Linear(width, width)
        self.place = _layers(2 * width + CHANNELS, 2 * width, 2 * width)
        self.slot_gain = nn.Embedding(_KINDS * _SLOTS, width)
        self.slot_bias = nn.Embedding(_KINDS * _SLOTS, width)
        self.kind = nn.Embedding(_KINDS, width)
        self.call = nn.Linear(width, 2 * width)
        self.candidate = nn.Linear(CANDIDATE_FEATURES, 2 * width)
        self.score = _layers(2 * width, 2 * width, 1)
        nn.init.normal_(self.slot_gain.weight, 1, 0.3)
        nn.init.normal_(self.slot_bias.weight, 0, 0.1)
        nn.init.normal_(self.kind.weight, 0, 0.1)

    def forward(
        self,
        incidences: Tensor,
        points: Tensor,
        places: Tensor,
        definitions: Tensor,
        candidates: Tensor,
    ) -> Tensor:
        totals = torch.log1p(incidences.sum(1))
        by_point = self.point(torch.cat((totals[torch.arange(points.shape[0])], points), 1))
        pairs = self.pair(torch.relu(self.incidence(incidences.sqrt()) + by_point)).relu()
        by_place = self.place(torch.cat((pairs.mean(1), pairs.amax(1), totals), 1))

        calls = definitions.reshape(-1, 2, 1 + _SLOTS)
        kinds, inputs = calls[..., 0] + 1, calls[..., 1:]
        slots = kinds[..., None] * _SLOTS + torch.arange(_SLOTS, device=kinds.device)
        rows = places[:, None, None] * points.shape[0] + inputs.clamp(min=0)
        at_inputs = nn.functional.embedding(rows, pairs.flatten(0, 1))
        by_slot = (at_inputs * self.slot_gain(slots) + self.slot_bias(slots)).relu()
        by_call = (by_slot * (inputs >= 0)[..., None]).sum(2) + self.kind(kinds)
        whole = by_place[places] + self.call(by_call).relu().sum(1) + self.candidate(candidates)
        scores: Tensor = self.score(whole.relu())[:, 0]
        return scores


def scores_of(network: RankerNetwork, features: Features) -> Tensor:
    incidences, *others = map(torch.from_numpy, features)
    scores: Tensor = network(incidences.float(), *others)
    return scores


def ranker_of(network: RankerNetwork) -> Ranker:
    def score(features: Features) -> NDArray[np.float32]:
        with torch.inference_mode():
            return scores_of(network, features).numpy()

    return score
