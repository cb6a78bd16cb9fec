import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.search.tree import Path

def extend_until_known(
    branch: Path, conjecture: tuple[int, bytes], odds: NDArray[np.float64], seed: int
) -> bool:
    """Extends the branch by actions of kinds with these odds. True once it knows the conjecture."""
