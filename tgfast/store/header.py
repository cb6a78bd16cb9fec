"""What a file knows besides its problems and paths: their origin, and what they cost."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from tgfast.store.keys import least_keys
from tgfast.store.layout import Array


class Effort(NamedTuple):
    """Of one seed stream since its beginning, not since its last shard."""

    paths: int = 0
    cpu_seconds: float = 0.0


@dataclass(frozen=True)
class Header:
    runs: dict[int, dict[str, Any]] = field(default_factory=dict)  # settings, by their hash
    efforts: dict[tuple[int, int], Effort] = field(default_factory=dict)  # by run and stream
    least_states: Array = field(default_factory=lambda: np.empty(0, np.uint64))
    dropped: dict[str, int] = field(default_factory=dict)  # problems, by this file's filters
    resume: str = ""  # in a shard, the state of the searcher after its last path

    @staticmethod
    def united(headers: Iterable["Header"]) -> "Header":
        """Efforts are running totals, so the greatest counts, and nothing can count twice."""
        runs: dict[int, dict[str, Any]] = {}
        efforts: dict[tuple[int, int], Effort] = {}
        states = Header().least_states
        for header in headers:
            runs |= header.runs
            for stream, effort in header.efforts.items():
                efforts[stream] = max(effort, efforts.get(stream, effort))
            states = least_keys(np.concatenate((states, header.least_states)))
        return Header(runs, efforts, states)
