"""The independent proof checker. `docs/checker.md` says what its acceptance means."""

from tgfast.checker.errors import ProofError
from tgfast.checker.proof import FORMAT, check_proof, check_saved, verdict_of

__all__ = ["FORMAT", "ProofError", "check_proof", "check_saved", "verdict_of"]
