"""The names behind the numbers in a stored record."""

from tgfast.kernels.search.actions import ACTIONS, PREDICATES

SYMMETRIES = ("none", "self", "mirror", "rotational")

__all__ = ["ACTIONS", "PREDICATES", "SYMMETRIES"]
