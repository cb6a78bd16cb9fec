"""Makes a network: of a Llama with random weights, or of any Hugging Face causal model."""

import os
import re
from random import Random
from typing import Any, NoReturn
from unittest.mock import patch

import torch
import transformers
from torch import Tensor, nn

from tgfast.language import InputError
from tgfast.models.tokens import FIRST_PREDICATE, PLACEHOLDER, VOCABULARY, Step, Writer, padded
from tgfast.models.training.network import Network
from tgfast.models.training.presets import Shape


def new_network(start: Shape | str, seed: int) -> Network:
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    torch.manual_seed(seed)
    if isinstance(start, Shape):
        return _network(*_random(start))
    try:
        network = _network(*_pretrained(start))
        heeds_mask = _heeds_mask(network)
    except Exception as error:  # the hub, the file formats and each architecture have their own
        cause = next(iter(str(error).strip().splitlines()), type(error).__name__)
        raise InputError(f"cannot start from the causal language model {start}: {cause}") from None
    if not heeds_mask:
        raise InputError(f"cannot start from {start}: it is no transformer that takes a whole mask")
    return network


def _network(backbone: Any, words: Tensor) -> Network:
    backbone.set_input_embeddings(nn.Embedding(1, words.shape[1]).requires_grad_(False))
    return Network(backbone, words)


def _random(shape: Shape) -> tuple[Any, Tensor]:
    config = transformers.AutoConfig.for_model(
        "llama",
        vocab_size=3,
        num_hidden_layers=shape.layers,
        hidden_size=shape.size,
        num_attention_heads=shape.heads,
        intermediate_size=shape.inner_size,
        initializer_range=0.04,
    )
    words = torch.randn(len(VOCABULARY), shape.size) * 0.2
    words[FIRST_PREDICATE:PLACEHOLDER] = 0  # so one that the store lacks reads as the blank
    # The fused kernels of attention give no gradient for its biases.
    backbone = transformers.AutoModel.from_config(config, attn_implementation="eager")  # type: ignore[no-untyped-call]
    return backbone, words


def _pretrained(name: str) -> tuple[Any, Tensor]:
    """Each of our words begins as the mean embedding of its pieces in the model's own tokens."""
    model = _causal_model(name)
    tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    embed, words = model.get_input_embeddings(), []
    for word in VOCABULARY:
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", word or "blank")
        if not (pieces := tokenizer.encode(f" {spaced}", add_special_tokens=False)):
            raise ValueError(f"its tokenizer cannot spell `{spaced}`")
        words.append(embed(torch.tensor(pieces)).detach().mean(0))
    return model.base_model, torch.stack(words)


def _causal_model(name: str) -> Any:
    """Nothing that comes with a model is run or unpickled."""
    config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
    if getattr(config, "quantization_config", None):
        raise ValueError("its weights are quantised")
    # For a model without safetensors, transformers would ask the hub to convert it in public.
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
    # Despite `use_safetensors`, a folder's index or configuration can name a pickle.
    with patch.object(torch, "load", _refuse_pickle):
        loaded: Any = transformers.AutoModelForCausalLM.from_pretrained(
            name,
            dtype=torch.float32,
            attn_implementation="eager",
            trust_remote_code=False,
            use_safetensors=True,
            use_kernels=False,  # those of the hub are downloaded code, and cannot be exported
            output_loading_info=True,
        )
    model, loading = loaded
    # It fills what the files lack with random numbers.
    inside = f"{model.base_model_prefix}."
    if missing := sorted(key for key in loading["missing_keys"] if key.startswith(inside)):
        raise ValueError(f"its files lack {len(missing)} of its weights, such as {missing[0]}")
    return model


def _refuse_pickle(*arguments: object, **options: object) -> NoReturn:
    raise ValueError("its weights are pickled, and only safetensors files are read")


def _heeds_mask(network: Network) -> bool:
    """A draft must change nothing after it, or the samples that share a cache would mix."""
    writer = Writer(1, Random(0))
    prompt, draft = writer.prompt([Step(0, (0,), ())], None), writer.draft()
    tokens = torch.from_numpy(padded([[*prompt, draft], [*prompt, writer.draft(1, (0,)), draft]]))
    with torch.no_grad():
        hidden = network.eval()(tokens).hidden
    return torch.allclose(hidden[0, 2], hidden[1, 3], atol=1e-3)
