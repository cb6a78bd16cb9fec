"""What the user asks of a sheet, and why a stored problem may fall short of it."""

import math
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from tgfast.store.vocabulary import GOAL_KINDS, PREDICATES

# The least effort of each band, set from IMO problems by `make bench ONLY=calibration`.
BANDS = {"easy": 7, "medium": 13, "hard": 22}
DIFFICULTIES = tuple(BANDS)
GOALS = tuple(dict.fromkeys((*GOAL_KINDS, *PREDICATES)))

_DOUBLING = 1.2  # the merit that it costs to have half the effort that is wanted, or twice
_DOUBT = 2.0  # and what more, if it seems to miss all the bands that are asked for


def band_of(effort: float) -> str | None:
    """None for what is too slight for a contest."""
    return next((name for name, least in reversed(BANDS.items()) if effort >= least), None)


@dataclass(frozen=True, kw_only=True)
class Request:
    count: int = 10
    difficulties: tuple[str, ...] = DIFFICULTIES
    goals: tuple[str, ...] = GOALS
    symmetries: tuple[str, ...] = ()  # if empty, any; but of the paper's problems not `none`
    themes: tuple[str, ...] = ()  # a statement has one at least
    most_points: int = 16  # that the construction makes, the triangle's corners included
    most_words: int = 89

    def allows(self, goal_kind: str) -> bool:
        """A concurrency is a collinearity too."""
        return goal_kind in self.goals or (goal_kind == "concurrent" and "coll" in self.goals)

    def worth_of(self, effort: float) -> float:
        """0 within the hardest band that is asked for, and less on either side of it."""
        return -_DOUBLING * _doublings(effort, max(self.difficulties, key=BANDS.__getitem__))

    def prospect_of(self, estimate: float) -> float:
        """0 within any band that is asked for. An estimate is a guide, and rules nothing out."""
        return -_DOUBT * min(_doublings(estimate, name) for name in self.difficulties)


def _doublings(effort: float, band: str) -> float:
    least = BANDS[band]
    most = min((each for each in BANDS.values() if each > least), default=math.inf)
    effort = max(effort, 1)
    return abs(math.log2(effort / min(max(effort, least), most)))


class Reason(Enum):
    """A problem is counted once, under the first test that it fails."""

    OPEN = "open: no proof is known"
    OTHER_SYMMETRY = "not of the symmetry asked for"
    OTHER_GOAL = "not of the goal type asked for"
    OTHER_THEME = "not about the theme asked for"
    UNREADABLE = "its stored text cannot be read"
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
    SET_BEFORE = "in the history, or a variant of a problem there"
    WORDY = "too many words"
    FRAGILE = "true in only some configurations"
    UNSOLVED = "no proof that people can read came quickly"
    SLIGHT = "too short a proof"
    OTHER_DIFFICULTY = "not of the difficulty asked for"
    REPEAT = "the same fact as a problem on the sheet"
    VARIANT = "a variant of a figure on the sheet"
    UNCHECKED = "no checked proof, which is a bug"
    OUTRANKED = "outranked, and not tested further"


class Rejection(NamedTuple):
    reason: Reason
    detail: str = ""  # the name of the known problem, or what went wrong
