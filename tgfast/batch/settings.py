"""How every problem of a batch is to be proved."""

import math
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

_CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The keyword arguments of `tgfast.prove`."""

    time_limit: float = 60.0
    seed: int = 0
    workers: int = 1
    rules: Literal["auto", "synthetic", "full"] = "auto"
    search: Literal["auto", "none", "figure", "model"] = "auto"
    ignore_auxiliaries: bool = False
    models: Path | None = None


def usable_cores() -> int:
    """A container or a batch job may see many more cores than it is allowed to use."""
    has_affinity = hasattr(os, "sched_getaffinity")
    cores = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    try:
        quota, period = map(int, _CPU_QUOTA.read_text().split())
    except (OSError, ValueError):  # no such file, or the quota is `max`
        return cores
    return min(cores, math.ceil(quota / period))
