"""Why a stored problem is not on the sheet."""

from enum import Enum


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
