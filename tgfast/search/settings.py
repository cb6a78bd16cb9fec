"""What a search is asked to do."""

from dataclasses import dataclass, fields
from typing import Literal

from tgfast.language import InputError
from tgfast.search.prior import LONGEST_PATH, read_prior
from tgfast.search.start import Start
from tgfast.search.themes import read_themes

ORDERS = {"none": 1, "mirror": 2, "rotation": 3}  # how many actions an orbit has
_MOST_OPEN_TRIES = 100_000
# For each kind of figure, the settings that do not apply to it, with their options.
_NOT_FOR = {
    "paper": {"about": "--about"},
    "contest": {
        "max_actions": "--max-actions",
        "use_buffer": "--no-buffer",
        "prior": "--prior",
        "open_tries": "--open-tries",
    },
}


@dataclass(frozen=True)
class SearchSettings:
    symmetry: Literal["mirror", "rotation", "none"] = "mirror"
    max_actions: int = 28  # with the base triangle
    use_prior: bool = True
    use_buffer: bool = True
    prior: str = ""  # the JSON text of another table than ours
    start: str = ""  # the text of a figure to search from
    open_tries: int = 200  # the prover's tries for an open conjecture; 0 leaves conjectures alone
    figures: Literal["paper", "contest"] = "paper"
    about: str = ""  # names of THEMES, joined by commas, which steer a search for contest figures

    def __post_init__(self) -> None:
        for field in fields(self):
            if type(getattr(self, field.name)) is not type(field.default):
                raise InputError(f"{field.name} must be of type {type(field.default).__name__}")
        if self.figures not in _NOT_FOR:
            raise InputError(f"the figures are one of {', '.join(_NOT_FOR)}")
        for name, option in _NOT_FOR[self.figures].items():
            if getattr(self, name) != getattr(SearchSettings, name):
                raise InputError(
                    f"{option} does not apply to a search with --figures {self.figures}"
                )
        if self.about:
            read_themes(self.about)
        if self.symmetry not in ORDERS:
            raise InputError(f"the symmetry is one of {', '.join(ORDERS)}")
        if not 2 <= self.max_actions <= LONGEST_PATH:
            raise InputError(f"a path has from 2 to {LONGEST_PATH} actions")
        if not 0 <= self.open_tries <= _MOST_OPEN_TRIES:
            raise InputError(f"an open conjecture gets from 0 to {_MOST_OPEN_TRIES:,} tries")
        if self.prior:
            read_prior(self.prior)
        if self.start and self.figures == "paper":  # the other searcher checks its own
            Start(self.start, self.order, self.max_actions)

    @property
    def themes(self) -> tuple[str, ...]:
        return read_themes(self.about) if self.about else ()

    @property
    def order(self) -> int:
        return ORDERS[self.symmetry]
