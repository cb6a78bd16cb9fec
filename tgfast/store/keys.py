"""Keys of configurations, paths and states, and the estimate of how many states are distinct."""

from collections.abc import Sequence
from hashlib import blake2b

import numpy as np

from tgfast.store.layout import ALL_KEYS, Array
from tgfast.store.records import Configuration

# States are too many to keep. The k least keys of a union follow from those of its parts, and the
# greatest of them estimates the count with a standard error of 1 / sqrt(k), here 0.55%.
KEPT_STATES = 2**15


def configuration_key(configuration: Configuration) -> bytes:
    """128 bits, so that even among 10^12 configurations a collision has a chance of 10^-15."""
    marks = bytes((configuration.context_length, configuration.is_open))
    return blake2b(marks + configuration.actions, digest_size=16).digest()


def spread(keys: Sequence[int]) -> Array:
    """SplitMix64's finaliser: a bijection, after which the keys are even whatever made them."""
    mixed = np.array([key % ALL_KEYS.stop for key in keys], np.uint64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    return mixed


def least_keys(keys: Array) -> Array:
    ordered = np.sort(keys)
    return ordered[starts_of_runs(ordered)][:KEPT_STATES]


def estimate_distinct(least: Array) -> int:
    """Exact below KEPT_STATES."""
    if len(least) < KEPT_STATES:
        return len(least)
    return (len(least) - 1) * ALL_KEYS.stop // (int(least[-1]) + 1)


def starts_of_runs(*columns: Array) -> Array:
    """Marks each row that differs from the one before it."""
    is_start = np.zeros(len(columns[0]), bool)
    is_start[:1] = True
    for column in columns:
        is_start[1:] |= column[1:] != column[:-1]
    return is_start
