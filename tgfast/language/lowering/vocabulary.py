"""The table of the words that lowering knows: for things, for quantities, and for claims.

A signature has a word for each argument. `P` is a point and `PPP` three, written together or not.
`L` is a line, `C` a circle, `K` either, and `X` any of these. `Q` is a quantity, and `△` a polygon.
A final `…` allows more. `#` alone takes no argument, and makes as many points as are named.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar

from tgfast.language.action_checks import name_key

Role: TypeAlias = Literal["thing", "locus", "quantity", "claim"]
_Lower = TypeVar("_Lower", bound=Callable[..., Any])


@dataclass(frozen=True)
class Word:
    name: str
    role: Role
    signature: str
    english: str  # with {} for each argument; the arguments of `…` fill one, as a list
    lower: Callable[..., Any]  # takes the draft and the arguments
    # From this place on its points may come in any order. They are lowered in one.
    unordered: int | None = None


WORDS: dict[str, list[Word]] = {}  # by `name_key`; the first whose signature fits is meant


def word(
    names: str, signature: str, english: str, role: Role = "thing", unordered: int | None = None
) -> Callable[[_Lower], _Lower]:
    """Enters a function under each of these names."""

    def enter(lower: _Lower) -> _Lower:
        for name in names.split():
            WORDS.setdefault(name_key(name), []).append(
                Word(name, role, signature, english, lower, unordered)
            )
        return lower

    return enter
