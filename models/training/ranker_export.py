"""The ranker as an ONNX file that describes itself."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch

from tgfast.models.folder import read_model
from tgfast.models.ranker import MEANING, ROLE, blank_features
from tgfast.models.training.kept_models import Export
from tgfast.models.training.onnx_cleanup import check_parity, describe, quietly
from tgfast.models.training.ranker_network import RankerNetwork, ranker_of
from tgfast.prover.auxiliary.features import Features
from tgfast.system.atomic_files import publishing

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
