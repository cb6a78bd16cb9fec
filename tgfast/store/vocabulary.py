"""The names behind the numbers in a stored record."""

from tgfast.kernels.search.actions import ACTIONS, PREDICATES

SYMMETRIES = ("none", "self", "mirror", "rotational")
# What a finding asks for, as a contest would call it.
GOAL_KINDS = (
    "tangent",
    "concurrent",
    "fixed",
    "coll",
    "cyclic",
    "perp",
    "midp",
    "cong",
    "eqangle",
    "para",
)

__all__ = ["ACTIONS", "GOAL_KINDS", "PREDICATES", "SYMMETRIES"]
