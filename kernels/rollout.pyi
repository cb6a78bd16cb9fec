import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.tree import Path

def descend(path: Path, prior: NDArray[np.float64], seed: int) -> None:
    """Extends the path to its full length, unless it gets stuck or too symmetric.

    The prior has a weight by depth, generating depth, kind and self-symmetry.
    """

def is_too_symmetric(path: Path) -> bool:
    """Whether most of the figure itself is symmetric about one line or one point."""

def sample_sizes(path: Path, seed: int) -> list[float]:
    """Descends uniformly. Returns an unbiased estimate of the number of nodes of each length."""
