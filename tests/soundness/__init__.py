"""The soundness campaign. `docs/checker.md` describes its method."""

from soundness.campaign import soundness

__all__ = ["soundness"]
