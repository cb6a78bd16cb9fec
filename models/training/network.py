"""A Hugging Face causal transformer, fitted to read our tokens and to point at points.

Learning that two names are the same takes a transformer far more training than a small one gets.
So attention has a learned bias for each way in which two tokens can name the same point, and a
point is chosen by scoring the places where it is named. The context and the goal see each other;
from there on attention is causal.
"""

import inspect
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from tgfast.kernels.search.actions import ACTIONS
from tgfast.models import tokens as language
from tgfast.models.tokens import BLANK, OUTPUT, ROLE, WORD

NEVER = -1e4  # a logit that half precision can hold
_FIELDS = 1 + language.MOST_INPUTS  # that name points: the output, then the inputs
_LINKS = _FIELDS**2
_POINTER_SIZE = 32
_BIAS_SCALE = 4.0  # so that the biases move as fast as the weights, at one learning rate


class Outputs(NamedTuple):
    actions: Tensor  # [batch, new, action]
    points: Tensor  # [batch, new, past + new]: for the point that each token makes
    remaining: Tensor  # [batch, new, class]
    hidden: Tensor


class Network(nn.Module):
    def __init__(self, backbone: Any, words: Tensor) -> None:
        """`words` has a first embedding for each word of the vocabulary."""
        super().__init__()
        size, heads = backbone.config.hidden_size, backbone.config.num_attention_heads
        self.backbone = backbone
        # transformers renamed this argument within version 5.
        is_renamed = "cache" in inspect.signature(backbone.forward).parameters
        self._cache_keyword = "cache" if is_renamed else "past_key_values"
        self.words = nn.Parameter(words)
        self.field_gains = nn.Parameter(torch.randn(_FIELDS, words.shape[1]) * 0.1)
        self.field_marks = nn.Parameter(torch.randn(_FIELDS, words.shape[1]) * words.std())
        self.link_biases = nn.Parameter(_first_biases(heads))
        self.actions = nn.Linear(size, len(ACTIONS))
        self.remaining = nn.Linear(size, language.MOST_REMAINING + 1)
        self.asking = nn.Linear(size, _FIELDS * (_POINTER_SIZE + _LINKS))
        self.offering = nn.Linear(size, _POINTER_SIZE + _FIELDS * _LINKS)
        self.final_norm = nn.RMSNorm(size, eps=1e-6)  # pretrained models end at any scale

    def forward(self, tokens: Tensor) -> Outputs:
        return self.extend(tokens, tokens, None, None)

    def extend(
        self, tokens: Tensor, whole: Tensor, cache: Any, past_hidden: Tensor | None
    ) -> Outputs:
        """`whole` ends in `tokens`. The cache and the hidden states are of those before them."""
        past = whole.shape[1] - tokens.shape[1]
        links, is_seen = _links(tokens, whole), _visibility(tokens, whole)
        biases = (links @ self.link_biases).permute(0, 3, 1, 2) * _BIAS_SCALE
        is_lasting = _is_lasting(whole).long()
        hidden = self.backbone(
            inputs_embeds=self._embedded(tokens),
            attention_mask=torch.where(is_seen[:, None], biases, NEVER),
            position_ids=(is_lasting.cumsum(1) - is_lasting)[:, past:],
            use_cache=cache is not None,
            **{self._cache_keyword: cache},
        ).last_hidden_state
        hidden = self.final_norm(hidden.float())
        all_hidden = hidden if past_hidden is None else torch.cat((past_hidden, hidden), 1)
        points = self._pointed(hidden, all_hidden, whole, links, is_seen)
        return Outputs(self.actions(hidden), points, self.remaining(hidden), hidden)

    def _embedded(self, tokens: Tensor) -> Tensor:
        is_there = (tokens != BLANK)[..., None]
        words = nn.functional.embedding(tokens, self.words) * is_there
        names = words[:, :, OUTPUT:] * self.field_gains + self.field_marks * is_there[:, :, OUTPUT:]
        return words[:, :, ROLE] + words[:, :, WORD] + names.sum(2)

    def _pointed(
        self, hidden: Tensor, all_hidden: Tensor, whole: Tensor, links: Tensor, is_seen: Tensor
    ) -> Tensor:
        """Scores each field of each token, and gives a point the sum over those that name it."""
        asked = self.asking(hidden).unflatten(2, (_FIELDS, _POINTER_SIZE + _LINKS))
        queries, own_weights = asked.split((_POINTER_SIZE, _LINKS), 3)
        keys, weights = self.offering(all_hidden).split((_POINTER_SIZE, _FIELDS * _LINKS), 2)
        # b: the batch; q, k: the asking and the offering token; f: a field; l: a link
        scores = (
            torch.einsum("bqfd,bkd->bqkf", queries, keys) * _POINTER_SIZE**-0.5
            + torch.einsum("bqkl,bqfl->bqkf", links, own_weights)
            + torch.einsum("bqkl,bkfl->bqkf", links, weights.unflatten(2, (_FIELDS, _LINKS)))
        ) * is_seen[..., None]
        names, made = whole[:, :, OUTPUT:].flatten(1), whole[:, None, :, OUTPUT]
        totals = scores.flatten(2) @ (names[:, :, None] == made).to(scores.dtype)
        return torch.where(is_seen & (made != BLANK), totals.float() * 0.5, NEVER)


def _is_lasting(tokens: Tensor) -> Tensor:
    return (tokens[..., ROLE] != BLANK) & (tokens[..., ROLE] != language.DRAFT)


def _links(tokens: Tensor, whole: Tensor) -> Tensor:
    """[batch, new, all, link]: whether field i of one token and j of the other name one point."""
    fields = torch.arange(_LINKS, device=tokens.device)
    own = tokens[:, :, OUTPUT:].index_select(2, fields // _FIELDS).float()
    other = whole[:, :, OUTPUT:].index_select(2, fields % _FIELDS).float()
    return (torch.where(own == BLANK, -1.0, own)[:, :, None] == other[:, None]).float()


def _visibility(tokens: Tensor, whole: Tensor) -> Tensor:
    """[batch, new, all]. The prompt's roles are the first ones, so all tokens see the prompt."""
    others = torch.arange(whole.shape[1], device=tokens.device)
    own = others[whole.shape[1] - tokens.shape[1] :, None]
    is_open = (others < own) | (whole[:, None, :, ROLE] <= language.FURTHER_GOAL)
    return (others == own) | (is_open & _is_lasting(whole)[:, None])


def _first_biases(heads: int) -> Tensor:
    """Heads begin by looking at the maker of one input, or at tokens that use the same points."""
    patterns = torch.zeros(8, _FIELDS, _FIELDS)
    patterns[0, 1:, 0] = 0.75  # the makers of all its inputs
    patterns[1, 0, 1:] = 0.75  # the users of its output
    patterns[2, 1:, 1:] = 0.4  # the other users of its inputs
    for slot in range(1, _FIELDS):
        patterns[3 + slot, slot, 0] = 1.25
    return patterns[torch.arange(heads) % len(patterns)].flatten(1).T.contiguous()
