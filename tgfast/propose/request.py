"""What the user asks of a sheet, and why a stored problem may fall short of it."""

import math
from dataclasses import dataclass
from enum import Enum

from tgfast.store.vocabulary import PREDICATES

# The least effort of each band, set from IMO problems by `make bench ONLY=calibration`.
BANDS = {"easy": 8, "medium": 15, "hard": 25}
DIFFICULTIES = tuple(BANDS)


def band_of(effort: float) -> str | None:
    """None for what is too slight for a contest."""
    return next((name for name, least in reversed(BANDS.items()) if effort >= least), None)


@dataclass(frozen=True, kw_only=True)
class Request:
    count: int = 10
    difficulties: tuple[str, ...] = DIFFICULTIES
    goals: tuple[str, ...] = PREDICATES
    symmetries: tuple[str, ...] = ("self", "mirror", "rotational")
    most_points: int = 16  # that the construction makes, the triangle's corners included
    most_words: int = 89

    @property
    def best_efforts(self) -> tuple[float, float]:
        """From where to where the hardest band that is asked for reaches."""
        least = max(BANDS[name] for name in self.difficulties)
        return least, min((each for each in BANDS.values() if each > least), default=math.inf)


class Reason(Enum):
    """A problem is counted once, under the first test that it fails."""

    OPEN = "open: no proof is known"
    OTHER_SYMMETRY = "not of the symmetry asked for"
    OTHER_GOAL = "not of the goal type asked for"
    LARGE = "too many points"
    RESTATED = "the same statement with other auxiliaries"
    CRAMPED = "no clear figure"
    SPECIAL_CASE = "needless condition: the goal holds in a more general figure"
    DISGUISE = "needless points: a classical point in disguise"
    SWAP = "needless points: an earlier point could stand in the goal"
    DETOUR = "needless points: a roundabout way to a simpler point"
    FOLKLORE = "a fact about classical points alone"
    IDLE_TRIANGLE = "needless points: a simpler figure than a triangle would do"
    ROUTINE = "deduction alone does it in a few steps"
    KNOWN = "a known problem, in disguise or with decoration"
    WORDY = "too many words"
    FRAGILE = "true in only some configurations"
    SLIGHT = "too short a proof"
    OTHER_DIFFICULTY = "not of the difficulty asked for"
    REPEAT = "the same fact as a problem on the sheet"
    VARIANT = "a variant of a figure on the sheet"
    UNCHECKED = "no checked proof, which is a bug"
    OUTRANKED = "outranked, and not tested further"
