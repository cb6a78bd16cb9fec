"""The drawing tools, made from the language's tables of words and constructions."""

import re
from collections.abc import Iterator
from functools import cache
from string import Formatter
from typing import get_type_hints

from msgspec import Struct

from tgfast.language.action_checks import name_key
from tgfast.language.constructions import CONSTRUCTIONS, Construction
from tgfast.language.lowering.draft import Curve
from tgfast.language.lowering.vocabulary import WORDS, Word

# What a tool waits for, by the letter of a signature. A spot is any place, and makes no point.
_INPUTS = {"P": "point", "L": "line", "C": "circle", "K": "curve", "X": "any", "Q": "number"}
_SPELLED_OUT = {"△": "PPP", "X…": "X X X", "P…": "P P"}
_POLYGONS = {"Quadrilateral": 4, "RegularPentagon": 5, "RegularHexagon": 6}
# The picture shows no arcs, and the sketchpad's own tools do what the others do.
_LEFT_OUT = re.compile(
    r".*arc(_.*)?|extension|On|OnLine|OnCircle|OnArc|MidArc|ArcMidpoint|Perp.*Bisector"
)
_CIRCLE = re.compile(r"[^{]*circle")
_TITLES = {
    "CircumscribedCircle": "Circumcentre",
    "ExMixtilinear": "Mixtilinear excircle",
    "Mixtilinear": "Mixtilinear incircle",
    "NinePointCircle": "Nine-point circle",
    "NinePointCenter": "Nine-point centre",
}


class Tool(Struct, frozen=True):
    key: str
    title: str
    about: str
    inputs: tuple[str, ...]
    makes: str  # point, line, circle, segment or polygon; `same` is the kind of its first input
    call: str = ""  # with {} for each group of inputs
    groups: tuple[int, ...] = ()
    count: int = 1  # of the names that it gives
    aliases: str = ""


_OWN = (
    Tool("Point", "Point", "a free point, a point on a curve, or a crossing", ("point",), "point"),
    Tool("Triangle", "Triangle", "a triangle, by its corners", ("point",) * 3, "polygon"),
    Tool(
        "Quadrilateral",
        "Quadrilateral",
        "a quadrilateral, by its corners",
        ("point",) * 4,
        "polygon",
    ),
    Tool(
        "MidPoint",
        "Midpoint",
        "the midpoint of a segment",
        ("segment",),
        "point",
        "MidPoint({})",
        (1,),
    ),
    Tool(
        "PerpBisector",
        "Perpendicular bisector",
        "the perpendicular bisector of a segment",
        ("segment",),
        "line",
        "PerpBisector({})",
        (1,),
    ),
    Tool(
        "ArcMidpoint",
        "Arc midpoint",
        "the midpoint of the arc AC that contains B",
        ("point",) * 3,
        "point",
        "MidPoint(arc({}))",
        (3,),
    ),
)


@cache
def tools() -> dict[str, Tool]:
    """A word takes lines and circles, so it stands in for the construction of its name."""
    found = {each.key: each for each in (*_OWN, *_of_words())}
    taken = {name_key(key.split()[0]) for key in found}
    plain = (e for e in CONSTRUCTIONS.values() if e.outputs and name_key(e.name) not in taken)
    return found | {each.name: _of_construction(each) for each in plain if each.name != "Free"}


def _of_words() -> Iterator[Tool]:
    synonyms: dict[object, list[Word]] = {}
    for word in (each for words in WORDS.values() for each in words):
        is_polygon = "#" in word.signature and "#4" not in word.signature
        is_wanted = not is_polygon or any(map(word.name.endswith, _POLYGONS))
        is_arcs = word.signature in ("C", "C K K…") and word.name != "Center"
        if word.role == "thing" and is_wanted and not (is_arcs or _LEFT_OUT.fullmatch(word.name)):
            size = _corners(word) if is_polygon else 0
            synonyms.setdefault((word.lower, word.signature, size), []).append(word)
    tools = (_of_word(*each) for each in synonyms.values())
    return iter({(each.title, each.inputs): each for each in tools}.values())


def _corners(word: Word) -> int:
    return next((count for name, count in _POLYGONS.items() if word.name.endswith(name)), 4)


def _of_word(word: Word, *synonyms: Word) -> Tool:
    groups = " ".join(_SPELLED_OUT.get(each, each) for each in word.signature.split()).split()
    count = _corners(word) if "#" in word.signature else 3 if word.name == "Triangle" else 1
    groups = [each for each in groups if "#" not in each]
    inputs = tuple(_INPUTS[letter] for each in groups for letter in each)
    makes = "point"
    if inputs[:1] == ("any",) and "…" not in word.signature:
        makes = "same"
    elif word.name == "segment":
        makes = "segment"
    elif get_type_hints(word.lower).get("return") is Curve:
        makes = "circle" if _CIRCLE.match(word.english) else "line"
    is_loose = re.match("a (line|circle|point|convex)", word.english) and "X…" not in word.signature
    return Tool(
        f"{word.name} {word.signature}".strip(),
        "Circumcircle" if word.english.startswith("the circumcircle") else _title(word.name),
        _about(word, groups),
        inputs + ("spot",) * bool(is_loose or not inputs),
        makes,
        f"{'side' if makes == 'segment' else word.name}({', '.join(['{}'] * len(groups))})",
        tuple(map(len, groups)),
        count,
        " ".join(each.name for each in synonyms),
    )


def _about(word: Word, groups: list[str]) -> str:
    """Its English, with letters for several points, in the order in which they are clicked."""
    if "#" in word.signature:
        return "a quadrilateral in a circle" if groups else f"a {_title(word.name).lower()}"
    if word.signature == "PP" and word.english.endswith(" {}") and word.english.count(" ") == 1:
        return f"the {word.english.split()[0]} from one point to another"
    if "X…" in word.signature:
        return "a circle that passes through or touches three objects"
    letters = iter("ABCDEF")
    parts = [
        "".join(next(letters) for _ in each)
        if each[0] == "P" and "".join(groups).count("P") > 1
        else f"{('a', 'a second', 'a third')[groups[:at].count(each)]} {_INPUTS[each]}"
        for at, each in enumerate(groups)
    ]
    parts = [" and ".join(parts)] if "…" in word.signature else parts
    fields = {"first": "A", "article": "an", "angle": "so many degrees counter-clockwise"}
    return Formatter().vformat(word.english, parts, fields).replace("a any", "an object")


def _of_construction(entry: Construction) -> Tool:
    inputs = ("point",) * len(entry.inputs.split()) + ("number",) * bool(entry.value)
    about = entry.phrase.format_map({slot: slot for slot in entry.slots} | {"value": "a number"})
    order = f"; click {', '.join(entry.inputs.split())}" if entry.inputs else ""
    is_loose = entry.is_locus or not inputs
    return Tool(
        entry.name,
        _title(entry.name),
        about + order,
        inputs + ("spot",) * is_loose,
        "point",
        f"{entry.name}({', '.join(['{}'] * len(inputs))})",
        (1,) * len(inputs),
        len(entry.outputs.split()),
    )


def _title(name: str) -> str:
    if name in _TITLES:
        return _TITLES[name]
    name = re.sub("(?<=^Mid)P|(?<=^In)C|(?<=^Ex)C|(?<=^Ortho)C", lambda c: c[0].lower(), name)
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", name).capitalize().replace("enter", "entre")
