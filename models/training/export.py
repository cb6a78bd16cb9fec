"""Exports a network to ONNX, and refuses an export that does not answer as torch does."""

from collections.abc import Mapping
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import DynamicCache

from tgfast.kernels.search.actions import ACTIONS, KINDS, PREDICATES
from tgfast.language import InputError
from tgfast.models.folder import read_description, read_model
from tgfast.models.language_model import INPUTS, OUTPUTS
from tgfast.models.tokens import VOCABULARY, WIDTH, Aim, Step, Writer, padded
from tgfast.models.training.model_files import Export, check_parity, describe, quietly
from tgfast.models.training.network import Network
from tgfast.system.atomic_files import move, publishing

# Greater weights go in a file beside the ONNX file, of which serving keeps a copy in memory.
MOST_BYTES = 10**8


class Cached(nn.Module):
    """One graph for a prompt and for what follows it. Each token's cache is one flat row."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network.eval()
        cache, tokens = DynamicCache(), torch.ones((1, 1, WIDTH), dtype=torch.int64)
        with torch.no_grad():
            hidden = network.extend(tokens, tokens, cache, None).hidden
        # Of each layer's keys and then its values: the heads, and the size of one.
        self._shapes = [(part.shape[1], part.shape[3]) for part in _parts(cache)]
        self._widths = [*(heads * size for heads, size in self._shapes), hidden.shape[2]]
        self.width = sum(self._widths)

    def forward(
        self, tokens: Tensor, past_tokens: Tensor, past_cache: Tensor
    ) -> tuple[Tensor, ...]:
        *flat, past_hidden = torch.split(past_cache, self._widths, 2)
        parts = [
            torch.unflatten(part, 2, shape).transpose(1, 2)
            for part, shape in zip(flat, self._shapes, strict=True)
        ]
        cache = DynamicCache()
        for layer, (keys, values) in enumerate(zip(parts[::2], parts[1::2], strict=True)):
            cache.update(keys, values, layer)
        whole = torch.cat((past_tokens, tokens), 1)
        *logits, hidden = self.network.extend(tokens, whole, cache, past_hidden)
        new = [
            part[:, :, past_tokens.shape[1] :].transpose(1, 2).flatten(2) for part in _parts(cache)
        ]
        return (*logits, torch.cat((*new, hidden), 2))


class Exporter:
    """For networks of one architecture. Tracing is slow, so they share one graph."""

    def __init__(self) -> None:
        self._program: Any = None

    def export(
        self, network: Network, export: Export, role: str, training: Mapping[str, Any]
    ) -> None:
        import onnx_ir
        import onnxscript.optimizer

        cached = Cached(network.requires_grad_(False))
        with quietly():
            self._program = self._program or _traced(cached)
            model = self._program.model.clone()
            for name, weights in cached.state_dict().items():
                if name in model.graph.initializers:
                    model.graph.initializers[name].const_value = onnx_ir.tensor(
                        weights.numpy(), name=name
                    )
            # Its rewriting would take minutes on a deep model, and onnxruntime does that anyway.
            onnxscript.optimizer.fold_constants(model)
            onnxscript.optimizer.remove_unused_nodes(model)
        beside = _name_of_weights(model, role)
        description = {
            "weights": beside,
            "vocabulary": VOCABULARY,
            "actions": {kind.name: kind.input_count for kind in KINDS},
            "cache_width": cached.width,
            "inputs": INPUTS,
            "outputs": OUTPUTS,
            "training": training,
        }
        describe(model, role, description)
        _publish(model, network, export, role, beside)


def _parts(cache: Any) -> list[Tensor]:
    return [part for layer in cache.layers for part in (layer.keys, layer.values)]


def _traced(cached: Cached) -> Any:
    # A size of 1, or two equal sizes, would be taken for a rule.
    tokens, past = (torch.ones((2, length, WIDTH), dtype=torch.int64) for length in (3, 4))
    try:
        return torch.onnx.export(
            cached.eval(),
            (tokens, past, torch.zeros(2, 4, cached.width)),
            input_names=list(INPUTS),
            output_names=list(OUTPUTS),
            dynamic_shapes=(
                {0: "batch", 1: "new"},
                {0: "batch", 1: "past"},
                {0: "batch", 1: "past"},
            ),
            optimize=False,  # it would fold this network's weights into the graph
            verbose=False,
        )
    except torch.onnx.OnnxExporterError as error:
        cause = str(error.__cause__ or error).strip().splitlines()[0]
        raise InputError(f"torch cannot export this architecture to ONNX: {cause}") from None


def _name_of_weights(model: Any, role: str) -> str | None:
    """Weights beside the file are named by their content, so an older export stays whole."""
    tensors = [value.const_value for value in model.graph.initializers.values()]
    if sum(tensor.nbytes for tensor in tensors) <= MOST_BYTES:
        return None
    digest = blake2b(digest_size=4)
    for tensor in tensors:
        digest.update(tensor.tobytes())
    return f"{role}.{digest.hexdigest()}.weights"


def _publish(model: Any, network: Network, export: Export, role: str, beside: str | None) -> None:
    import onnx_ir

    path, older = export.path, None
    with suppress(InputError, OSError):
        older = read_description(path, role).get("weights")
    with (
        publishing(path, export.check_vacancy) as draft,
        TemporaryDirectory(".export", f".{role}.", path.parent) as name,
    ):
        folder = Path(name)
        onnx_ir.save(model, folder / path.name, external_data=beside)
        check_parity(role, parity_error(network, read_model(folder / path.name, role).session))
        if beside:
            with publishing(path.with_name(beside)) as weights:
                move(folder / beside, weights)
        move(folder / path.name, draft)
    if older and older != beside:  # other weights may be those of a model that was renamed
        path.with_name(older).unlink()


def parity_error(network: Network, session: Any) -> float:
    """The greatest difference of a logit. Torch reads at once, and ONNX in two calls."""
    middle, foot = ACTIONS.index("MidPoint"), ACTIONS.index("Foot")
    context = [Step(0, (0, 1, 2), ()), Step(middle, (3,), (0, 1)), Step(foot, (4,), (0, 3, 2))]
    writer = Writer(6, Random(0))
    prompt = writer.prompt(context, Aim(PREDICATES.index("cong"), (3, 4, 2, 1)))
    drafts = [writer.draft(), writer.draft(foot, (4,))]
    longer = [*writer.auxiliary(Step(middle, (5,), (2, 4))), *drafts, writer.draft(middle, (5, 1))]
    first, second = padded([prompt] * 3), padded([drafts, longer, drafts[:1]])
    with torch.no_grad():
        expected = network(torch.from_numpy(np.hstack((first, second))))
    nothing = np.zeros((3, 0, session.get_inputs()[2].shape[2]), np.float32)
    (cache,) = session.run(
        ["cache"], dict(zip(INPUTS, (first, first[:, :0], nothing), strict=True))
    )
    names = list(OUTPUTS)[:3]
    given = session.run(names, dict(zip(INPUTS, (second, first, cache), strict=True)))
    errors = [
        np.abs(getattr(expected, name)[:, len(prompt) :].numpy() - logits).max()
        for name, logits in zip(names, given, strict=True)
    ]
    return float(np.max(errors))
