"""Why a stored problem is not on the sheet."""

from enum import Enum


class Reason(Enum):
    """In the order of the tests. A problem is counted under the first that it fails."""

    OPEN = "open: no proof is known"
    UNWANTED = "of another goal type, size or symmetry than was asked for"
    SLIGHT = "the stored proof is only a few steps"
    CRAMPED = "no clear figure"
    SPECIAL_CASE = "needless condition: the goal holds in a more general figure"
    DISGUISE = "a classical point in disguise"
    SWAP = "a goal point can be swapped for an earlier one"
    DETOUR = "needless point: a roundabout way to a simpler one"
    WORDY = "the statement is too long"
    ROUTINE = "deduction alone does it in a few steps"
    KNOWN = "a known problem, in disguise or with decoration"
    OTHER_DIFFICULTY = "of another difficulty than was asked for"
    REPEAT = "the same fact as a problem on the sheet"
    VARIANT = "a variant of a figure on the sheet"
    UNCHECKED = "no checked proof, which is a bug"
