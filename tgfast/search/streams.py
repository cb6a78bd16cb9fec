"""The searcher of one seed stream, for either kind of figure."""

from typing import Protocol

from tgfast.search.contest.searcher import ContestSearcher
from tgfast.search.searcher import Searcher
from tgfast.search.settings import SearchSettings
from tgfast.store.records import Harvest


class Walker(Protocol):
    def walk(self) -> Harvest: ...

    def state(self) -> str: ...


def searcher_for(
    settings: SearchSettings, seed: int, stream: int, state: str | None = None
) -> Walker:
    if settings.figures == "paper":
        return Searcher(settings, seed, stream, state)
    return ContestSearcher(settings, seed, stream, state)
