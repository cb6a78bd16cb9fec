"""What the user asks of a sheet."""

import math
from dataclasses import dataclass

from tgfast.store.vocabulary import PREDICATES as GOALS
from tgfast.store.vocabulary import SYMMETRIES

# The least effort of each band, set from IMO problems by `make bench ONLY=calibration`.
BANDS = {"easy": 10, "medium": 20, "hard": 33}
__all__ = ["BANDS", "DIFFICULTIES", "GOALS", "SYMMETRIES", "Request", "band_of"]

DIFFICULTIES = tuple(BANDS)


def band_of(effort: float) -> str | None:
    """None for what is too slight for a contest."""
    return next((name for name, least in reversed(BANDS.items()) if effort >= least), None)


@dataclass(frozen=True, kw_only=True)
class Request:
    count: int = 10
    difficulties: tuple[str, ...] = DIFFICULTIES
    goals: tuple[str, ...] = GOALS
    symmetries: tuple[str, ...] = ("self", "mirror", "rotational")
    most_points: int = 16  # that the construction makes, the triangle's corners included
    most_words: int = 89

    @property
    def best_efforts(self) -> tuple[float, float]:
        """From where to where the hardest band that is asked for reaches."""
        least = max(BANDS[name] for name in self.difficulties)
        return least, min((each for each in BANDS.values() if each > least), default=math.inf)
