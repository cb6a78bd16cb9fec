"""The settings of a new run, and the refusal to resume a run under different ones."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tgfast.language import InputError
from tgfast.search.searcher import Searcher, SearchSettings
from tgfast.store.runs import Run

_LONGEST_SHOWN = 30


def settle(chosen: Mapping[str, Any], earlier: Run | None, folder: Path) -> dict[str, Any]:
    """What the user has not chosen is as it was in the earlier run, or else the default."""
    defaults = {"seed": 0, **asdict(SearchSettings())}
    if earlier is None:
        return {**defaults, **chosen}
    kinds = [
        {name: type(value) for name, value in each.items()} for each in (defaults, earlier.settings)
    ]
    if kinds[0] != kinds[1]:
        raise InputError(f"the run in {folder} has settings that this tgfast does not know")
    try:
        _search_settings(earlier.settings)
    except InputError as error:
        raise InputError(f"the run in {folder} has settings that cannot be used: {error}") from None
    differences = [
        _difference(name, earlier.settings[name], value)
        for name, value in chosen.items()
        if value != earlier.settings[name]
    ]
    if differences:
        raise InputError(
            f"the run in {folder} has other settings: {'; '.join(differences)}. "
            "It resumes without these options"
        )
    return earlier.settings


def searcher_of(run: Run, stream: int, state: str | None = None) -> Searcher:
    return Searcher(_search_settings(run.settings), run.settings["seed"], stream, state)


def _search_settings(settings: Mapping[str, Any]) -> SearchSettings:
    return SearchSettings(**{name: value for name, value in settings.items() if name != "seed"})


def _difference(name: str, earlier: object, chosen: object) -> str:
    before, now = json.dumps(earlier), json.dumps(chosen)
    if max(len(before), len(now)) > _LONGEST_SHOWN:
        return f"{name} differs"
    return f"{name} is {before}, not {now}"
