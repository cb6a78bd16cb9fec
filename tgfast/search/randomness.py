"""Random numbers whose whole state is a counter, so that a checkpoint can hold it."""

from bisect import bisect
from collections.abc import Sequence
from hashlib import blake2b
from itertools import accumulate


def hashed(data: bytes) -> int:
    """63 bits, which leaves room to count upwards from it."""
    return int.from_bytes(blake2b(data, digest_size=8).digest(), "little") >> 1


class Generator:
    def __init__(self, seed: int, stream: int, count: int = 0) -> None:
        self._name = f"{seed} {stream}"
        self.count = count

    def seed(self) -> int:
        self.count += 1
        return hashed(f"{self._name} {self.count}".encode())

    def uniform(self) -> float:
        return (self.seed() >> 10) / 2**53

    def weighted(self, weights: Sequence[float]) -> int:
        sums = list(accumulate(weights))
        return bisect(sums, self.uniform() * sums[-1], hi=len(sums) - 1)
