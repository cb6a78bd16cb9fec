"""How a problem is to be proved. Commands read this without loading the engine."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Method = Literal["auto", "deduction", "algebra"]
Rules = Literal["auto", "synthetic", "full"]
SearchMethod = Literal["auto", "none", "figure", "model"]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The keyword arguments of `tgfast.prove`."""

    time_limit: float = 60.0
    seed: int = 0
    workers: int = 1
    method: Method = "auto"
    rules: Rules = "auto"
    search: SearchMethod = "auto"
    ignore_auxiliaries: bool = False
    models: Path | None = None
