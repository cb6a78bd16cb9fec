"""All that the prover knows of learned models."""

from collections.abc import Callable
from typing import NamedTuple

from tgfast.prover.auxiliary.ranked_pool import Ranker
from tgfast.prover.beam.proposer import Proposer


class Guides(NamedTuple):
    """Each is loaded only when a search needs it, which most problems never do."""

    ranker: Callable[[], Ranker]
    proposer: Callable[[], Proposer] | None = None  # language models, for `--search model`
