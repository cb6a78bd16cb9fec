"""What a search is asked to do."""

from dataclasses import dataclass, fields
from typing import Literal

from tgfast.language import InputError
from tgfast.search.prior import LONGEST_PATH, read_prior
from tgfast.search.start import Start

ORDERS = {"none": 1, "mirror": 2, "rotation": 3}  # how many actions an orbit has
_MOST_OPEN_TRIES = 100_000


@dataclass(frozen=True)
class SearchSettings:
    symmetry: Literal["mirror", "rotation", "none"] = "mirror"
    max_actions: int = 28  # with the base triangle
    use_prior: bool = True
    use_buffer: bool = True
    prior: str = ""  # the JSON text of another table than ours
    start: str = ""  # the text of a figure to search from
    open_tries: int = 200  # the prover's tries for an open conjecture; 0 leaves conjectures alone

    def __post_init__(self) -> None:
        for field in fields(self):
            if type(getattr(self, field.name)) is not type(field.default):
                raise InputError(f"{field.name} must be of type {type(field.default).__name__}")
        if self.symmetry not in ORDERS:
            raise InputError(f"the symmetry is one of {', '.join(ORDERS)}")
        if not 2 <= self.max_actions <= LONGEST_PATH:
            raise InputError(f"a path has from 2 to {LONGEST_PATH} actions")
        if not 0 <= self.open_tries <= _MOST_OPEN_TRIES:
            raise InputError(f"an open conjecture gets from 0 to {_MOST_OPEN_TRIES:,} tries")
        if self.prior:
            read_prior(self.prior)
        if self.start:
            Start(self.start, self.order, self.max_actions)

    @property
    def order(self) -> int:
        return ORDERS[self.symmetry]
