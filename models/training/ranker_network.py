"""The ranker's network, a function of the set of the figure's points, and its export to ONNX."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from tgfast.kernels.numeric.features import CHANNELS
from tgfast.kernels.numeric.point_definitions import CONSTRUCTIONS
from tgfast.models.folder import read_model
from tgfast.models.ranker import MEANING, ROLE, blank_features
from tgfast.models.training.model_files import Export, check_parity, describe, quietly
from tgfast.prover.auxiliary.features import CANDIDATE_FEATURES, POINT_FEATURES, Features
from tgfast.prover.auxiliary.ranked_pool import Ranker
from tgfast.system.atomic_files import publishing

_KINDS = len(CONSTRUCTIONS) + 1  # 0 stands for an absent second call
_SLOTS = 3
_INPUTS = {
    "incidences": "float32 [places, points, channels]: counts of the events, in four blocks: all, "
    "with a goal's point, open, and open by the goal; then two marks. "
    "The points are the first places",
    "points": "float32 [points, features]: in a goal, input of a goal's point, order, auxiliary, "
    "and the kind of its goal",
    "places": "int64 [candidates]: the candidate's row of incidences",
    "definitions": "int64 [candidates, 8]: two calls, each a construction and 3 points; -1 pads",
    "candidates": "float32 [candidates, features]: log draws, log draws of its place, log "
    "definitions of its place, redraws a point, unknown defining facts, second layer, full rules",
}
_OUTPUTS = {"scores": "float32 [candidates]: up to a constant, the log chance that it is needed"}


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


def export_ranker(network: RankerNetwork, export: Export, training: Mapping[str, Any]) -> None:
    places, points, candidates = map(torch.export.Dim, ("places", "points", "candidates"))
    example = tuple(map(torch.from_numpy, blank_features()))
    shapes = ({0: places, 1: points}, {0: points}, *[{0: candidates}] * 3)
    description = {**MEANING, "inputs": _INPUTS, "outputs": _OUTPUTS, "training": training}
    with quietly():
        program: Any = torch.onnx.export(
            network.eval(),
            example,
            input_names=list(_INPUTS),
            output_names=list(_OUTPUTS),
            dynamic_shapes=shapes,
            verbose=False,
        )
    describe(program.model, ROLE, description)
    with publishing(export.path, export.check_vacancy) as draft:
        draft.write_bytes(program.model_proto.SerializeToString())
        check_parity(ROLE, parity_error(network, read_model(draft, ROLE).session))


def parity_error(network: RankerNetwork, session: Any) -> float:
    """The greatest difference of a score, on random features of other sizes than were traced."""
    random, blank = np.random.default_rng(0), blank_features()
    grown = (np.repeat(each, 2, 0) for each in (blank.incidences.repeat(2, 1), *blank[1:]))
    features = Features(*(random.integers(4, size=a.shape).astype(a.dtype) for a in grown))
    (scores,) = session.run(list(_OUTPUTS), features._asdict())
    return float(np.abs(scores - ranker_of(network)(features)).max())
