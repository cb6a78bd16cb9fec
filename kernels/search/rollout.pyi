import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.search.tree import Path

def descend(path: Path, prior: NDArray[np.float64], seed: int) -> None:
    """Extends the path to its full length, unless it gets stuck or too symmetric.

    The prior has a weight by depth, generating depth, kind and self-symmetry.
    """
