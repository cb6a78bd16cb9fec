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
from tgfast.prover.auxiliary.features import CANDIDATE_FEATURES, POINT_FEATURES, Features, Progress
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
_OUTPUTS = {
    "scores": "float32 [candidates]: up to a constant, the log chance that it is needed",
    "value": "float32 [3]: up to a constant, the log chance that this branch leads to a proof is "
    "the first, plus the others times its new relations and its side lemmas",
}
_HEADS = 4
_USUAL_POINTS = 12
_FAR = 1e4  # below any logit


def _layers(inputs: int, width: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), nn.Linear(width, outputs))


class RankerNetwork(nn.Module):
    """An encoder of the figure's points, and on it the heads of the policy and of the value."""

    def __init__(self, width: int = 32) -> None:
        super().__init__()
        self.point = _layers(CHANNELS + POINT_FEATURES, 2 * width, width)
        self.edge = nn.Linear(CHANNELS, _HEADS)
        self.attention = nn.Linear(width, 3 * width)
        self.update = _layers(2 * width, 2 * width, width)
        self.norm = nn.LayerNorm(width)
        self.figure = _layers(3 * width, width, width)
        self.value = nn.Linear(width, 3)

        self.incidence = nn.Linear(CHANNELS, width)
        self.pair = nn.Linear(width, width)
        self.place = _layers(3 * width + CHANNELS, 2 * width, 2 * width)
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
    ) -> tuple[Tensor, Tensor]:
        """Of one figure."""
        figures = torch.zeros(incidences.shape[0], dtype=torch.int64)
        own, is_point = torch.arange(points.shape[0])[None], torch.ones(1, points.shape[0])
        scores, value = self.of_figures(
            incidences, points[None], places, definitions, candidates, figures, own, is_point
        )
        return scores, value[0]

    def of_figures(
        self,
        incidences: Tensor,
        points: Tensor,
        places: Tensor,
        definitions: Tensor,
        candidates: Tensor,
        figures: Tensor,
        own: Tensor,
        is_point: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """Of several, padded. Each place has its figure, and each point its `own` place."""
        by_point, by_figure = self.encode(_rows(incidences, own), points, is_point)
        pairs = self.incidence(incidences.sqrt()) + _rows(by_point, figures)
        pairs = self.pair(pairs.relu()).relu() * _rows(is_point, figures)[..., None]
        pooled = (pairs.sum(1) / _USUAL_POINTS, pairs.amax(1), torch.log1p(incidences.sum(1)))
        by_place = self.place(torch.cat((*pooled, _rows(by_figure, figures)), 1))

        calls = torch.stack((definitions[:, :4], definitions[:, 4:]), 1)
        kinds, inputs = calls[..., 0] + 1, calls[..., 1:]
        slots = kinds[..., None] * _SLOTS + torch.arange(_SLOTS)
        rows = places[:, None, None] * points.shape[1] + inputs.clamp(min=0)
        at_inputs = _rows(pairs.flatten(0, 1), rows)
        by_slot = (at_inputs * self.slot_gain(slots) + self.slot_bias(slots)).relu()
        by_call = (by_slot * (inputs >= 0)[..., None]).sum(2) + self.kind(kinds)
        whole = _rows(by_place, places) + self.call(by_call).relu().sum(1)
        scores = self.score((whole + self.candidate(candidates)).relu())[:, 0]
        return scores, self.value(by_figure)

    def encode(self, incidences: Tensor, points: Tensor, is_point: Tensor) -> tuple[Tensor, Tensor]:
        """Each point, and each figure. Attention is biased by what two points have in common."""
        first = self.point(torch.cat((torch.log1p(incidences.sum(2)), points), 2))
        heads = self.attention(first).unflatten(2, (3, _HEADS, -1)).permute(2, 0, 3, 1, 4)
        queries, keys, values = heads.unbind()
        logits = queries @ keys.transpose(2, 3) * queries.shape[3] ** -0.5
        logits = logits + self.edge(incidences.sqrt()).permute(0, 3, 1, 2)
        shares = (logits + (is_point[:, None, None] - 1) * _FAR).softmax(3)
        heard = (shares @ values).transpose(1, 2).flatten(2)
        by_point = self.norm(first + self.update(torch.cat((first, heard), 2)))
        present = by_point.relu() * is_point[..., None]
        in_goal = (present * points[..., :1]).amax(1)
        pooled = (present.sum(1) / _USUAL_POINTS, present.amax(1), in_goal)
        return by_point, self.figure(torch.cat(pooled, 1))


def _rows(table: Tensor, numbers: Tensor) -> Tensor:
    """As `table[numbers]`, whose gradient is many times slower."""
    return torch.unflatten(table.index_select(0, numbers.flatten()), 0, numbers.shape)


def ranker_of(network: RankerNetwork) -> Ranker:
    @torch.inference_mode()
    def policy(features: Features) -> NDArray[np.float32]:
        scores: NDArray[np.float32] = network(*map(torch.from_numpy, features))[0].numpy()
        return scores

    @torch.inference_mode()
    def value(features: Features, progress: Progress) -> float:
        points = torch.from_numpy(features.points)[None]
        incidences = torch.from_numpy(features.incidences[: len(features.points)])[None]
        _, by_figure = network.encode(incidences, points, torch.ones(points.shape[:2]))
        return float(network.value(by_figure)[0].numpy() @ (1, *progress))

    return Ranker(policy, value)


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
    """The greatest difference of an output, on random features of other sizes than were traced."""
    random, blank = np.random.default_rng(0), blank_features()
    grown = (np.repeat(each, 2, 0) for each in (blank.incidences.repeat(2, 1), *blank[1:]))
    features = Features(*(random.integers(4, size=a.shape).astype(a.dtype) for a in grown))
    with torch.inference_mode():
        expected = torch.cat(network(*map(torch.from_numpy, features))).numpy()
    found = np.concatenate(session.run(list(_OUTPUTS), features._asdict()))
    return float(np.abs(found - expected).max())
