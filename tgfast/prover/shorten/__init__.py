"""A proof that is easier to read than the engine's first. `docs/solutions.md` has the method."""

from tgfast.prover.shorten.local_search import shorten

__all__ = ["shorten"]
