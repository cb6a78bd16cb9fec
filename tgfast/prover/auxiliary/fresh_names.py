"""Names for new points."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count

from tgfast.language.problem import Action

_LETTERS = "XYZUVWPQRSTMNKLJGFED"


def fresh_names(taken: Iterable[str]) -> Iterator[str]:
    """In the letter case that the user writes, and unlike any taken name in either case."""
    names = list(taken)
    letters = _LETTERS.lower() if all(name == name.lower() for name in names) else _LETTERS
    used = {name.lower() for name in names}
    candidates = (f"{letter}{number or ''}" for number in count() for letter in letters)
    return (name for name in candidates if name.lower() not in used)


def renamed_action(action: Action, names: Mapping[str, str]) -> Action:
    calls = (replace(call, inputs=tuple(names[p] for p in call.inputs)) for call in action.calls)
    outputs, unnamed = (tuple(names[p] for p in each) for each in (action.outputs, action.unnamed))
    shuns = action.shuns and tuple(names.get(p, p) for p in action.shuns)
    return replace(action, outputs=outputs, calls=tuple(calls), unnamed=unnamed, shuns=shuns)
