"""A goal that is given beside a drawing: in GeoGebra's spelling, or in the native language."""

import re
from contextlib import suppress

from tgfast.language.errors import InputError
from tgfast.language.formats.geogebra.archive import Saved, Step
from tgfast.language.formats.geogebra.drawing import BUILT_IN, Drawing, Entry
from tgfast.language.formats.geogebra.sheet import Node, Text, Together, text
from tgfast.language.formats.geogebra.syntax import LABEL, MISFIT, Expression, Unreadable, parse
from tgfast.language.formats.geogebra.things import (
    Claim,
    Combination,
    Part,
    Polygon,
    Quantity,
    Slider,
)
from tgfast.language.formats.geogebra.vocabulary import COMMANDS
from tgfast.language.formats.native.tokens import split_word, unquote
from tgfast.language.names import plain_text

_NAME = re.compile(rf'("(?:[^"\\]|\\.)*+"|(?>{LABEL})(?!\())')
_TESTS = re.compile(r"prove|are[a-z]|istangent", re.IGNORECASE)
_TAKES_POLYGON = re.compile(r"(\[|(?<!\bon)\(|tri\([^()]*,)\s*$", re.IGNORECASE)
_RELATIONS = ("==", "∈", "∥", "⊥", "∧")


def read_goal(drawing: Drawing, goal: str) -> Entry:
    goal = plain_text(goal).strip()
    with suppress(Unreadable):
        tree = parse(goal)
        is_test = bool(_TESTS.match(tree.name))
        if is_test or (tree.name in _RELATIONS and _is_known(drawing, tree)):
            entry = drawing.read(Step(("goal",), "Prove", (goal,)), 0, Saved())
            is_misfit = entry.culprit == entry.label and entry.cause.startswith(MISFIT)
            if is_test or not is_misfit:  # `A B = C D` is no product of points
                return entry
    entry, words = Entry("goal", Saved(), is_goal=True), list[Text]()
    for index, piece in enumerate(pieces := _NAME.split(goal)):
        used = _objects(drawing, piece) if index % 2 else []
        entry.uses += tuple(each.label for each in used)
        if lost := next((each for each in used if each.cause), None):
            entry.cause, entry.culprit = lost.cause, lost.culprit
            return entry
        if used and (cause := _why_unsaid(used[0], "".join(pieces[:index]))):
            entry.cause, entry.culprit = cause, entry.label
            return entry
        words.append(_said(used) if used else (piece,))
    entry.thing = Claim(tuple(part for each in words for part in each), is_goal=True)
    return entry


def _is_known(drawing: Drawing, tree: Expression) -> bool:
    """`AB = CD` has the grammar of GeoGebra too, but not its names."""
    if tree.kind == "label":
        return tree.name in drawing.entries or tree.name in BUILT_IN
    is_command = (
        tree.kind == "number" or tree.name.lower() in COMMANDS or tree.name in drawing.tools
    )
    is_native = tree.name[:1].islower() and tree.name not in ("sqrt", *drawing.tools)
    return is_command and not is_native and all(_is_known(drawing, e) for e in tree.arguments)


def _objects(drawing: Drawing, word: str) -> list[Entry]:
    """One by its label, or points that are written together. None for a word of the language."""
    with suppress(InputError):
        word = unquote(word) if word.startswith('"') else word
        if word in drawing.entries:
            return [drawing.entries[word]]
        points = {label for label, each in drawing.entries.items() if _is_point(each)}
        return [drawing.entries[label] for label in split_word(word, points)]
    return []


def _is_point(entry: Entry) -> bool:
    return (
        entry.thing.kind == "point"
        if isinstance(entry.thing, Node)
        else entry.saved.type == "point"
    )


def _why_unsaid(entry: Entry, before: str) -> str:
    """Three corners alone would be read as their circle, and a label as a row of points."""
    if isinstance(entry.thing, Slider | Combination):
        return f"a claim cannot name a slider or a vector, such as `{entry.label}`"
    if isinstance(entry.thing, Polygon) and not _TAKES_POLYGON.search(before[-80:]):
        return f"the polygon `{entry.label}` needs a word such as `area` or `simtri`"
    return ""


def _said(entries: list[Entry]) -> Text:
    things = [entry.thing for entry in entries]
    match things:
        case [Node() as node]:
            return (node,)
        case [Part() as part]:
            return part.text
        case [Claim() as claim]:
            return claim.text
        case [Polygon(corners)]:
            return (Together(corners),)
        case [Quantity() as quantity]:
            return text("({})", quantity.text)
    return (Together(tuple(each for each in things if isinstance(each, Node))),)
