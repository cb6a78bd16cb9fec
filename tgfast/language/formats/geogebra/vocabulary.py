"""The table of GeoGebra's commands that are read. The files beside this one fill it.

A signature has a letter for each argument:

    P  a point                     L  a line, or a part of one     C  a circle, or an arc
    S  a segment                   K  a line or a circle, whole    G  a polygon
    V  a vector, or a point        Q  a number, length or angle    B  a claim
    X  anything

`L`, `C` and `K` give the function the whole curve. A final `…` repeats the last letter.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias, TypeVar

from tgfast.language.formats.geogebra.sheet import Node, Sheet, text, together
from tgfast.language.formats.geogebra.syntax import MISFIT, Unreadable
from tgfast.language.formats.geogebra.things import (
    Claim,
    Combination,
    Part,
    Polygon,
    Quantity,
    Several,
    Slider,
    Thing,
)
from tgfast.language.names import shortened

Made: TypeAlias = Thing | Several | tuple[Thing, ...]  # a tuple has the outputs in their order
_Function = TypeVar("_Function", bound=Callable[..., Made])

COMMANDS: dict[str, list[tuple[str, Callable[..., Made]]]] = {}  # by the name in lower case
_NOUNS = {Polygon: "polygon", Quantity: "number", Slider: "slider", Combination: "vector"}


def command(names: str, *signatures: str) -> Callable[[_Function], _Function]:
    """Enters a function, which takes the sheet and the arguments. The first that fits is meant."""

    def enter(function: _Function) -> _Function:
        for name in names.split():
            COMMANDS.setdefault(name.lower(), []).extend((each, function) for each in signatures)
        return function

    return enter


def apply(sheet: Sheet, name: str, things: Sequence[Thing]) -> Made:
    for signature, function in COMMANDS[name.lower()]:
        letters = signature.removesuffix("…")
        if signature.endswith("…"):
            letters = letters.ljust(len(things), letters[-1])
        if len(letters) == len(things):
            arguments = [*map(_taken_as, letters, things)]
            if all(each is not None for each in arguments):
                return function(sheet, *arguments)
    nouns = shortened(", ".join(map(_noun, things)))
    raise Unreadable(f"{MISFIT} `{name}({nouns})`")


def length(a: Node, b: Node) -> Quantity:
    return Quantity(text("{}", together(a, b)), abs(a.value - b.value), ends=(a, b))


def _taken_as(letter: str, thing: Thing) -> Any:
    whole = thing.curve if isinstance(thing, Part) else thing
    match letter, thing:
        case ("X", _) | ("G", Polygon()) | ("B", Claim()) | ("S", Part("side")):
            return thing
        case ("Q", Quantity()) | ("V", Combination()):
            return thing
        case "Q", Part("side", _, ends):
            return length(*ends)
        case "V", Node("point"):
            return Combination({thing: Fraction(1)})
    kinds = {"P": ("point",), "L": ("line",), "C": ("circle",), "K": ("line", "circle")}
    return whole if isinstance(whole, Node) and whole.kind in kinds.get(letter, ()) else None


def _noun(thing: Thing) -> str:
    if isinstance(thing, Part):
        return "segment" if thing.shape == "side" else thing.shape
    return thing.kind if isinstance(thing, Node) else _NOUNS.get(type(thing), "claim")
