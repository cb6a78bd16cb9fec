from tgfast.kernels.search.tree import Path

def sample_sizes(path: Path, seed: int) -> list[float]:
    """Descends from the root. Returns an unbiased estimate of the number of nodes by length."""
