"""The rule sets, as choices among the closure's stages."""

from dataclasses import dataclass
from typing import Literal

from tgfast.kernels.engine.stages import STAGES, stages_of


@dataclass(frozen=True)
class RuleSet:
    name: Literal["synthetic", "full"]
    stages: tuple[str, ...]

    @property
    def mask(self) -> int:
        return sum(STAGES[stage] for stage in set(self.stages))

    def without(self, *stages: str) -> "RuleSet":
        return RuleSet(self.name, tuple(each for each in self.stages if each not in stages))

    @property
    def synthetic_part(self) -> "RuleSet":
        return SYNTHETIC.without(*set(SYNTHETIC.stages).difference(self.stages))

    def with_listing(self) -> "RuleSet":
        """Also keeps the handlers that derive nothing, but know which facts there are."""
        return RuleSet(self.name, (*self.stages, *stages_of("listing"), "perpendiculars", "angles"))


SYNTHETIC = RuleSet("synthetic", stages_of("core", "theorems"))
FULL = RuleSet("full", stages_of("core", "theorems", "transversals", "metric"))
RULE_SETS = {rules.name: rules for rules in (SYNTHETIC, FULL)}
# How the names begin of the rules that only `full` has.
METRIC_RULES = (
    *("Menelaus", "Ceva", "Pythagoras", "Stewart", "power by centre", "equal products"),
    *("square chase", "collinear products", "inversion"),
    *("law of sines", "equal sines", "known sine", "double angle", "sine"),
)
