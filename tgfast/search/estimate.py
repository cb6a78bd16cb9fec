"""The size of the tree: by the paper's sampling, and exactly at small depth.

The product of the numbers of children along a uniform descent is an unbiased estimate of the
number of nodes at its end (Knuth). Those numbers are themselves sampled, which keeps it unbiased.
"""

from collections.abc import Iterator
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from tgfast.kernels.search.rollout import sample_sizes
from tgfast.kernels.search.tree import Path
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.search.randomness import Generator
from tgfast.search.settings import SearchSettings

PAPERS_EXPONENT = 56  # for its mirror-symmetric diagrams of up to 28 actions

# The search refuses cramped figures, but another figure of the same diagram may be roomy.
_MARGIN = 1e-3


class Estimate(NamedTuple):
    mean: float
    standard_error: float


def root(settings: SearchSettings, seed: int) -> Path:
    """Of the tree on one figure."""
    path = Path(SYNTHETIC.mask, settings.order, settings.max_actions, _MARGIN)
    path.begin(seed)
    return path


def estimate_sizes(settings: SearchSettings, seed: int, trajectories: int) -> list[Estimate]:
    """Item n is the number of diagrams with up to n actions."""
    path, generator = root(settings, seed), Generator(seed, 0)
    samples = []
    for _ in range(trajectories):
        path.begin(seed)
        samples.append(sample_sizes(path, generator.seed()))
    totals = ([sum(sizes[: n + 1]) for sizes in samples] for n in range(settings.max_actions + 1))
    return [Estimate(fmean(each), stdev(each) / sqrt(trajectories)) for each in totals]


def _visit(path: Path) -> Iterator[Path]:
    """Takes the path to every node below it, in turn, beginning with its own."""
    yield path
    if path.lengths[-1] < path.max_actions:
        for action in path.children():
            path.take(action)
            yield from _visit(path)
            path.undo()


def exact_sizes(settings: SearchSettings, seed: int) -> list[int]:
    """Item n is the number of diagrams with up to n actions."""
    lengths = [path.lengths[-1] for path in _visit(root(settings, seed))]
    return [sum(length <= n for length in lengths) for n in range(settings.max_actions + 1)]
