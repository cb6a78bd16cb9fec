"""The soundness campaign. `docs/checker.md` describes its method."""

from tgfast.bench.soundness.campaign import soundness

__all__ = ["soundness"]
