"""What the user asks of a sheet."""

import math
from dataclasses import dataclass

from tgfast.propose.difficulty import BANDS
from tgfast.store.vocabulary import PREDICATES as GOALS
from tgfast.store.vocabulary import SYMMETRIES

__all__ = ["DIFFICULTIES", "GOALS", "SYMMETRIES", "Wishes"]

DIFFICULTIES = tuple(BANDS)


@dataclass(frozen=True, kw_only=True)
class Wishes:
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
