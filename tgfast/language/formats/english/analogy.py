"""Reads "Define Y and Z similarly": the model of each name, and which points change places."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tgfast.language.formats.english import terms
from tgfast.language.formats.english.discourse import Discourse
from tgfast.language.formats.english.syntax import Node, Things
from tgfast.language.formats.english.terms import MisfitError, Term, fact

if TYPE_CHECKING:
    from tgfast.language.formats.english.nouns import Nouns

_NO_MODEL = "it is not clear whose definition `{}` repeats"


def analogy(things: Things, note: Node | None, nouns: "Nouns") -> list[Term]:
    discourse = nouns.discourse
    earlier = [each for each in discourse.declared if each not in discourse.unnamed]
    news = nouns.things(things)
    if not discourse.polygons or not all(
        each.is_name and each.head not in earlier for each in news
    ):
        raise MisfitError('"similarly" needs new names, and a triangle whose corners change places')
    corners = [each.head for each in discourse.polygons[0].parts]
    models = [each for each in earlier if each not in corners]
    notes = _notes(note)
    told = [nouns.named(each).head for each in notes.get("modelled", [()])[0]]
    groups = _as_told(news, told) if told else _grouped(news, models, corners)
    swapped = [[nouns.named(each) for each in names] for names in notes.get("swapping", ())]
    facts = []
    for model, copies in groups.items():
        if model not in earlier:
            raise MisfitError(_NO_MODEL.format(copies[0].head))
        for each in copies:
            discourse.narrow(each, discourse.kinds[model])
            discourse.declare(each)
        cycles = [terms.polygon(*each) for each in _in_twos(swapped)]
        if "rotating" in notes:
            turns, original = notes["rotating"]
            if any(each != original[at:] + original[:at] for at, each in enumerate(turns, 1)):
                raise MisfitError("the points must move on by one place")
            cycles = [terms.polygon(*map(nouns.named, original))]
        elif not cycles and len(copies) == 1:
            cycles = [_swap(model, copies[0].head, corners, discourse)]
        facts.append(fact("makes", Term("similarly", (terms.name(model), *cycles)), *copies))
    for shown in notes.get("corners", ()):
        _check_corners(nouns.things(shown), groups, corners)
    return facts


def _notes(note: Node | None) -> dict[str, list[Any]]:
    if note is None or note.tag == "nothing":
        return {}
    inner = [each for each in note.parts if isinstance(each, Node)]
    return {note.tag: [each for each in note.parts if each not in inner]} | _notes(
        next(iter(inner), None)
    )


def _in_twos(lists: Sequence[Sequence[Term]]) -> list[Sequence[Term]]:
    points = [each for some in lists for each in some]
    if len(points) % 2:
        raise MisfitError("points change places in pairs")
    return [points[at : at + 2] for at in range(0, len(points), 2)]


def _as_told(news: Sequence[Term], models: Sequence[str]) -> dict[str, list[Term]]:
    if len(models) not in (1, len(news)):
        raise MisfitError(_NO_MODEL.format(news[0].head))
    return {model: [*news[at :: len(models)]] for at, model in enumerate(models)}


def _grouped(
    news: Sequence[Term], models: Sequence[str], corners: Sequence[str]
) -> dict[str, list[Term]]:
    """Y and Z follow X, and ω_B follows ω_A. Failing that, they follow the last names defined."""
    groups: dict[str, dict[int, Term]] = {}
    for new in news:
        steps = {model: step for model in models if (step := _steps(model, new.head, corners))}
        fitting = [e for e in steps if steps[e] == len(groups.get(e, ())) + 1]
        fitting = fitting or [e for e in steps if _corner_in(e, corners) is not None]
        if not fitting:
            count = len(corners) - 1
            size = (
                len(news) // count if len(news) % count == 0 and len(news) == count else len(news)
            )
            if len(models) < size or groups:
                raise MisfitError(_NO_MODEL.format(new.head))
            return _as_told(news, models[-size:])
        groups.setdefault(fitting[-1], {})[steps[fitting[-1]]] = new
    for model, copies in groups.items():
        if len(copies) > 1 and sorted(copies) != [*range(1, len(copies) + 1)]:
            raise MisfitError(_NO_MODEL.format(model))
    return {model: [copies[step] for step in sorted(copies)] for model, copies in groups.items()}


def _steps(model: str, new: str, corners: Sequence[str]) -> int:
    """By how many places all the letters and digits that differ have moved on, or 0."""
    if len(model) != len(new):
        return 0
    order = "".join(corners).lower()
    steps = set()
    for old, letter in zip(model.lower(), new.lower(), strict=True):
        if old != letter and len(order) == len(corners) and {old, letter} <= {*order}:
            steps.add((order.index(letter) - order.index(old)) % len(order))
        elif old != letter:
            steps.add(ord(letter) - ord(old))
    return step if len(steps) == 1 and 0 < (step := steps.pop()) < len(corners) else 0


def _corner_in(name: str, corners: Sequence[str]) -> str | None:
    """The corner that a name such as `I_a` or `B'` is called after."""
    letter = re.sub(r"[0-9']", "", name.rpartition("_")[2]).upper()
    return letter if letter in corners else None


def _swap(model: str, new: str, corners: Sequence[str], discourse: Discourse) -> Term:
    named = [_corner_in(each, corners) for each in (model, new)]
    if named[0] and named[1] and named[0] != named[1]:
        return terms.polygon(terms.name(named[0]), terms.name(named[1]))
    if len(corners) != 3:
        raise MisfitError(f"it does not say which points change places for `{new}`")
    a, b, c = map(terms.name, corners)
    return terms.polygon(*discourse.choices.choose([(b, c), (a, b), (a, c)], 0.3))


def _check_corners(
    shown: Sequence[Term], groups: dict[str, list[Term]], corners: Sequence[str]
) -> None:
    """In "similarly for B and C" the corners must be the ones that the copies stand for."""
    for copies in groups.values():
        meant = [_corner_in(each.head, corners) for each in copies]
        meant = meant if all(meant) else [*corners[1 : len(copies) + 1]]
        firsts = [next((e.head for e in terms.walk(thing) if e.is_name), "") for thing in shown]
        if firsts != meant:
            raise MisfitError("it is not clear which points change places")
