import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.search.tree import Path

def descend(path: Path, prior: NDArray[np.float64], seed: int) -> None:
    """Extends the path to its full length, unless it gets stuck or too symmetric.

    The prior has a weight by depth, generating depth, kind and self-symmetry.
    """

def extend_until_known(
    branch: Path, conjecture: tuple[int, bytes], odds: NDArray[np.float64], seed: int
) -> bool:
    """Extends the branch by actions of kinds with these odds. True once it knows the conjecture."""

def sample_sizes(path: Path, seed: int) -> list[float]:
    """Descends from the root. Returns an unbiased estimate of the number of nodes by length."""
