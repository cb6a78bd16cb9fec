"""What the user asks of a sheet."""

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
    def ample_effort(self) -> float:
        """Beyond this, a longer proof makes a problem no better."""
        return max(BANDS[name] for name in self.difficulties)
