"""The rule sets, as choices among the closure's stages."""

from dataclasses import dataclass
from typing import Literal

from tgfast.kernels.engine.closure import STAGES

_CORE = ("lines", "twins", "centres", "segments", "circles", "ratios", "similar", "magnitudes")
_THEOREMS = (
    "triangle centres",
    "cevians",
    "powers",
    "radical axes",
    "isogonals",
    "incidences",
    "harmonics",
    "pencils",
)
_TRANSVERSALS = ("transversals",)
_METRIC = ("perpendiculars", "squares", "angles", "sines", "inversions")
_LISTING = ("parallels", "perpendiculars", "angles", "congruent")


@dataclass(frozen=True)
class RuleSet:
    name: Literal["synthetic", "full"]
    stages: tuple[str, ...]

    @property
    def mask(self) -> int:
        return sum(STAGES[stage] for stage in set(self.stages))

    def with_listing(self) -> "RuleSet":
        """Also keeps the handlers that derive nothing, but know which facts there are."""
        return RuleSet(self.name, self.stages + _LISTING)


SYNTHETIC = RuleSet("synthetic", _CORE + _THEOREMS)
FULL = RuleSet("full", _CORE + _THEOREMS + _TRANSVERSALS + _METRIC)
RULE_SETS = {rules.name: rules for rules in (SYNTHETIC, FULL)}
