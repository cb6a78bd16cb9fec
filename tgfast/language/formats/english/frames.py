"""Applies an entry to the things of a sentence: lists are paired off, and gaps filled in."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import prod
from typing import NamedTuple

from tgfast.language.formats.english import terms
from tgfast.language.formats.english.discourse import Discourse
from tgfast.language.formats.english.identity import as_quantity
from tgfast.language.formats.english.lexicon import Entry, Slot, kinds_of
from tgfast.language.formats.english.sentences import Pairing
from tgfast.language.formats.english.templates import Filler, UnboundError
from tgfast.language.formats.english.terms import MisfitError, Term, names_in

_Group = tuple[Term, ...]  # what one slot gets
Bound = dict[str, Term | _Group]
Row = dict[Slot, _Group]

MISSING = "a phrase that it needs is missing, such as one with `of` or `to`"
_UNEVEN = "its lists are of lengths that cannot be paired off"


class Column(NamedTuple):
    slot: Slot
    things: Sequence[Term]


def fits(slot: Slot, thing: Term, discourse: Discourse) -> bool:
    has_corners = not slot.corners or len(thing.parts) == slot.corners
    return bool(discourse.kinds_of(thing) & slot.kinds) and has_corners


def rows_of(
    entry: Entry, columns: Sequence[Column], discourse: Discourse, count: int, pairing: Pairing
) -> list[Row]:
    """One for each time that the entry is applied. `count` is the number of things to be made."""
    if not all(fits(slot, each, discourse) for slot, things in columns for each in things):
        raise MisfitError("a thing in it is not of the kind that its place needs")
    widest = max([1, count, *(len(things) for slot, things in columns if not slot.is_together)])
    has_more = sum(bool(slot.kinds & terms.CURVE) for slot, _ in columns) > 1  # "coaxal with ω"
    groups = [_groups(column, widest, column.slot is entry.subject, has_more) for column in columns]
    sizes = sorted(len(each) for each in groups if len(each) > 1)
    are_lines = all(
        discourse.kinds_of(each) <= terms.LINE for c in columns[:1] for each in c.things
    )
    is_crossed = (
        (entry.takes_each or bool(pairing))
        and pairing != "respectively"
        and len(sizes) == len(groups) == 2
    )
    if is_crossed and sizes[0] == sizes[1] and not pairing:
        is_crossed = discourse.choices.choose([not are_lines, are_lines], 0.3)
    rows = [*product(*groups)] if is_crossed else _paired(groups, discourse)
    return [dict(zip((each.slot for each in columns), row, strict=True)) for row in rows]


def _groups(column: Column, widest: int, is_subject: bool, is_enough: bool) -> list[_Group]:
    slot, things = column
    size, (share, rest) = len(slot.patterns), divmod(len(things), widest)
    if slot.takes_all:
        size = (
            share
            if widest > 1 and share > 1 and not rest and slot.kinds & terms.CURVE
            else len(things)
        )
        if size < 2 and (not is_subject or slot.kinds != terms.POINT) and not is_enough:
            raise MisfitError(_UNEVEN)
    elif is_subject and 1 < size < len(things) != size * widest:
        return [*combinations(things, size)]
    if len(things) % size:
        raise MisfitError(_UNEVEN)
    return [tuple(things[at : at + size]) for at in range(0, len(things), size)]


def _paired(groups: Sequence[list[_Group]], discourse: Discourse) -> list[tuple[_Group, ...]]:
    """The longest list may have two things for each of the others, or one for each combination."""
    longest = max(map(len, groups), default=1)
    shorter = [at for at, each in enumerate(groups) if 1 < len(each) < longest]
    ways = []
    if prod(len(groups[at]) for at in shorter) == longest and shorter[1:]:
        ways.append([*product(*(range(len(groups[at])) for at in shorter))])
    if all(2 * len(groups[at]) == longest for at in shorter):
        ways.append([(row // 2,) * len(shorter) for row in range(longest)])
        if shorter:
            ways.append([(row % (longest // 2),) * len(shorter) for row in range(longest)])
    if not ways:
        raise MisfitError(_UNEVEN)
    places = [dict(zip(shorter, each, strict=True)) for each in discourse.choices.choose(ways, 0.2)]
    return [
        tuple(each[places[row].get(at, row % len(each))] for at, each in enumerate(groups))
        for row in range(longest)
    ]


def bindings_of(
    entry: Entry, row: Row, discourse: Discourse, uses_context: bool = True
) -> list[Bound]:
    """One, or one for each corner where that is left open, as in "the altitudes of ABC"."""
    lacking = [slot for slot in entry.slots if slot not in row]
    if any(not slot.is_optional for slot in lacking):
        raise MisfitError(MISSING)
    for slot in lacking:
        if uses_context and slot.is_from_context and entry.letters & {*"".join(slot.patterns)}:
            row = row | {slot: _from_context(slot, row, discourse)}
    found = list(_unified(sorted(row.items(), key=lambda each: each[0].corners), {}, discourse))
    if not found:
        raise MisfitError("its points do not go together, as a corner and the side opposite do")
    for slot, group in row.items():
        for thing in group:
            discourse.narrow(thing, slot.kinds)
    pinned = {letter for slot in row if not slot.corners for letter in "".join(slot.patterns)}
    open_corners = [s.patterns[0] for s in lacking if s.kinds == terms.POINT and not s.corners]
    shapes = "".join(slot.patterns[0] for slot in row if slot.corners)
    for letter in open_corners:
        if letter in shapes and not pinned & {*shapes}:
            corners = dict.fromkeys(each[letter] for each in found)
            return [next(each for each in found if each[letter] == one) for one in corners]
    return found[:1]


def _from_context(slot: Slot, row: Row, discourse: Discourse) -> _Group:
    things = [each for group in row.values() for each in group]
    names = frozenset().union(*map(names_in, things))
    if slot.kinds == terms.CIRCLE:
        points = [
            terms.name(each) for each in sorted(names) if discourse.kinds[each] == terms.POINT
        ]
        circles = discourse.circles(points)
        if len(circles) < len(slot.patterns):
            raise MisfitError("it does not say which circle is meant")
        if slot.is_together:
            order = [each for mention in discourse.mentions for each in mention.things]
            return tuple(sorted(circles[:2], key=lambda each: [*order, each].index(each)))
        return (discourse.choices.choose(circles[:3], 0.2),)
    latest = (each.things[0] for each in discourse.recent(is_plural=False))
    shapes = [*discourse.polygons[:1], *(each for each in latest if each.kind == "polygon")]
    shapes = [each for each in dict.fromkeys(shapes) if fits(slot, each, discourse)]
    shapes = [each for each in shapes if _has_corners(each, slot, row, discourse)]
    if not shapes:
        raise MisfitError("it does not say which triangle is meant")
    return (discourse.choices.choose(shapes[:2], 0.4),)


def _has_corners(shape: Term, slot: Slot, row: Row, discourse: Discourse) -> bool:
    if not slot.corners:  # any polygon, of which a point that is given alone must be a corner
        points = (group[0] for each, group in row.items() if each.patterns == ("A",))
        return all(each in shape.parts for each in points)
    return any(True for _ in _unified([*row.items(), (slot, (shape,))], {}, discourse))


def _unified(
    items: Sequence[tuple[Slot, _Group]], bound: Bound, discourse: Discourse
) -> Iterator[Bound]:
    """A letter stands for the same point wherever it occurs in the entry."""
    if not items:
        yield bound
        return
    (slot, group), rest = items[0], items[1:]
    if slot.takes_all:
        group = tuple(
            as_quantity(e, discourse) if slot.kinds == terms.QUANTITY else e for e in group
        )
        yield from _unified(rest, bound | {slot.patterns[0]: group}, discourse)
        return
    for ways in product(
        *(_ways(*each, discourse) for each in zip(slot.patterns, group, strict=True))
    ):
        if all(bound.get(letter, value) == value for way in ways for letter, value in way.items()):
            yield from _unified(
                rest, bound | {k: v for way in ways for k, v in way.items()}, discourse
            )


def _ways(pattern: str, thing: Term, discourse: Discourse) -> list[Bound]:
    """As it is written, and then begun at other points or read backwards."""
    letters, points = pattern.lstrip("∠"), thing.parts
    if not discourse.kinds_of(thing) & kinds_of(pattern):
        return []
    if len(letters) == 1:
        is_quantity = kinds_of(pattern) == terms.QUANTITY and thing.kind == "segment"
        return [{letters: as_quantity(thing, discourse) if is_quantity else thing}]
    if len(points) != len(letters):  # an angle between two lines has no three points
        return []
    orders = [
        points[at:] + points[:at] for at in range(len(points) if thing.kind == "polygon" else 1)
    ]
    own: Bound = {letters: thing} if thing.kind == "segment" else {}
    return [own | dict(zip(letters, e, strict=True)) for e in (*orders, *(o[::-1] for o in orders))]


def facts_of(
    entry: Entry, bound: Bound, adverbs: frozenset[str], discourse: Discourse
) -> list[Term]:
    """Less those that speak of a phrase or an adverb that the sentence has left out."""
    filler, facts = Filler(discourse, bound), []
    for template in entry.templates[entry.subject is None and not entry.is_indefinite :]:
        try:
            made = filler.facts(template)
        except UnboundError:
            continue
        facts += [each for each in made if each.head not in entry.adverbs - adverbs]
    return facts
