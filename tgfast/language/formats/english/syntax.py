"""The phrases of a parsed sentence, and the entries of the lexicon that they fit."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from tgfast.language.formats.english import lexicon, terms
from tgfast.language.formats.english.lexicon import NAMED, Entry, Slot
from tgfast.language.formats.english.terms import Kinds
from tgfast.language.formats.english.words import Name

_SHARED_BY_CIRCLES = ("through", "pass", "tangent", "touch")  # two circles through A, B and C


class Node(NamedTuple):
    """A clause or a formula. The tag is the name of the rule that made it."""

    tag: str
    parts: tuple[Any, ...]


class Predicate(NamedTuple):
    """What is said of something: a verb, adjective or preposition, with what follows it."""

    head: str
    complements: "tuple[Complement, ...]" = ()
    adverbs: frozenset[str] = frozenset()
    is_finite: bool = False  # a verb that can make a sentence by itself
    # For `be`, `have`, `such_that`, `whose` and `where`, which are not in the lexicon.
    parts: tuple[Any, ...] = ()


class Noun(NamedTuple):
    """A noun with all that belongs to it. Names alone, and formulas, have no head."""

    head: str = ""
    kinds: Kinds = frozenset()
    corners: int = 0  # of a polygon, if that is known
    names: tuple[Name | Node, ...] = ()
    article: str = ""
    number: int = 0  # of things, if one stands before it
    is_plural: bool = False
    adjectives: tuple[Predicate, ...] = ()
    complements: "tuple[Complement, ...]" = ()
    modifiers: tuple[Predicate, ...] = ()

    @property
    def is_bare(self) -> bool:
        return not self.head and not self.modifiers


class Things(NamedTuple):
    members: tuple[Noun, ...]
    joint: str = ""  # `and` or `or`, once the list has ended


Complement: TypeAlias = tuple[str, Things]  # a preposition and its object
Shape: TypeAlias = tuple[tuple[Kinds, int], ...]  # the kinds and corners of each member of a list


ANYTHING: Shape = ((terms.THING, 0),)


def shape_of(things: Things) -> Shape:
    return tuple((each.kinds, each.corners) for each in things.members)


def takes(slot: Slot, shape: Shape) -> bool:
    return all(
        kinds & slot.kinds and (not slot.corners or corners in (0, slot.corners))
        for kinds, corners in shape
    )


def fitting(
    phrase: Noun | Predicate, extra: Sequence[tuple[str, Shape]] = ()
) -> tuple[tuple[Entry, tuple[Slot, ...]], ...]:
    """The entries that have a slot for each complement, with those slots."""
    shapes = (*((word, shape_of(things)) for word, things in phrase.complements), *extra)
    if isinstance(phrase, Noun):
        return _fitting(phrase.head, True, shapes, frozenset())
    return _fitting(phrase.head, False, shapes, phrase.adverbs - {"not", "perhaps"})


@lru_cache(maxsize=16384)
def _fitting(
    head: str, is_noun: bool, shapes: tuple[tuple[str, Shape], ...], adverbs: frozenset[str]
) -> tuple[tuple[Entry, tuple[Slot, ...]], ...]:
    entries = (lexicon.nouns() if is_noun else lexicon.relations()).get(head, ())
    return tuple(
        (entry, slots)
        for entry in entries
        if adverbs <= entry.adverbs
        for slots in _assignments(entry.slots, shapes)
    )


def _assignments(
    free: tuple[Slot, ...], shapes: tuple[tuple[str, Shape], ...]
) -> Iterator[tuple[Slot, ...]]:
    if not shapes:
        yield ()
        return
    (preposition, shape), rest = shapes[0], shapes[1:]
    for at, slot in enumerate(free):
        if preposition in slot.prepositions and takes(slot, shape):
            for others in _assignments(free[:at] + free[at + 1 :], rest):
                yield slot, *others


def lacking(entry: Entry, filled: Sequence[Slot]) -> list[Slot]:
    return [slot for slot in entry.slots if slot not in filled]


def name_slot(entry: Entry) -> Slot | None:
    return next((slot for slot in entry.slots if NAMED in slot.prepositions), None)


def may_be(kinds: Kinds) -> Kinds:
    """What a thing of these kinds may be said to be, or may be called."""
    groups = (terms.LINE, terms.CIRCLE, terms.QUANTITY)
    return kinds.union(*(group for group in groups if group & kinds))


def count_of(things: Things) -> int:
    """How many things it seems to speak of, before it is known what they are."""
    return sum(map(count_of_noun, things.members))


def count_of_noun(noun: Noun) -> int:
    if noun.names or noun.number:
        return len(noun.names) or noun.number
    counts = [1 + noun.is_plural]
    for _, slots in fitting(noun)[:1]:
        for slot, (_, things) in zip(slots, noun.complements, strict=True):
            counts += [count_of(things)] * (not slot.is_together)
    for each in noun.modifiers if noun.is_plural else ():
        counts += [count_of(part) for part in each.parts if isinstance(part, Things)]
        is_circle = noun.kinds <= terms.CIRCLE and each.head in _SHARED_BY_CIRCLES
        counts += [count_of(things) for _, things in each.complements[:1] if not is_circle]
    return max(counts)


def is_said_of(predicate: Predicate, shape: Shape, count: int = 3) -> bool:
    match predicate.head, predicate.parts:
        case "be", (things,):
            kinds = may_be(frozenset().union(*(each.kinds for each in things.members)))
            slots = (name_slot(entry) for noun in things.members for entry, _ in fitting(noun))
            return all(each & kinds for each, _ in shape) or any(
                e and takes(e, shape) for e in slots
            )
        case "have" | "whose", (things, *_):
            return all(fitting(each, [("of", shape)]) for each in things.members)
        case "where", (_, predicates, word):
            return bool(fitting(predicates[-1], [(word, shape)]))
        case "form", _:
            return count > 2 and all(each & (terms.POINT | terms.LINE) for each, _ in shape)
        case "either", options:
            return all(is_said_of(each, shape, count) for option in options for each in option)
        case "such_that", _:
            return True
    return any(
        entry.subject
        and takes(entry.subject, shape)
        and (count > 1 or not entry.subject.is_together or len(slots) > 0)
        and entry.needed_adverbs <= predicate.adverbs
        and all(slot.is_optional for slot in lacking(entry, slots))
        for entry, slots in fitting(predicate)
    )


def points_in(phrase: object) -> set[str]:
    if isinstance(phrase, Name):
        return {*phrase.points}
    return set().union(*map(points_in, phrase)) if isinstance(phrase, tuple) else set()


def says_touching(predicates: Sequence[Predicate]) -> bool:
    return any(each.head in ("touch", "tangent") and each.complements for each in predicates)
