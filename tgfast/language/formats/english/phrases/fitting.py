"""Whether a phrase can take a further word, and what it costs to leave it as it is."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tgfast.language.formats.english import lexicon, syntax, terms
from tgfast.language.formats.english.lexicon import NAMED
from tgfast.language.formats.english.syntax import (
    Complement,
    Noun,
    Predicate,
    Things,
    count_of,
    fitting,
    is_said_of,
)

Predicates = tuple[Predicate, ...]
Complements = tuple[Complement | str, ...]  # an adverb is a word alone
MARKED = {
    "[": "segment",
    "‾": "segment",
    "△": "polygon",
    "∠": "angle",
    "∡": "angle",
    "⊙": "circle",
    "⌒": "arc",
    "→": "segment",
}

UNLIKELY = 1.0  # also the cost of what must be taken from the context
A_LITTLE = 0.1


class Costly(NamedTuple):
    cost: float
    phrase: Any


def with_kinds(noun: Noun) -> Noun | None:
    kinds, corners = frozenset[str](), set()
    for entry, slots in fitting(noun):
        if entry.kind != "image":
            kinds |= {entry.kind}
            slot = syntax.name_slot(entry)
            corners.add(slot.corners if slot else 3)
            continue
        source = [
            c[1] for slot, c in zip(slots, noun.complements, strict=True) if slot.patterns == ("x",)
        ]
        found = (each.kinds for things in source for each in things.members)
        kinds |= frozenset().union(*found) or terms.THING
        kinds |= {"line"} if "segment" in kinds else frozenset()
        may_be_inverse = noun.head in ("image", "inverse", "inversion") and kinds & terms.CURVE
        kinds |= {"line", "circle"} if may_be_inverse else frozenset()
    if noun.names and noun.kinds:
        return noun if kinds & noun.kinds else None
    size = corners.pop() if kinds == terms.POLYGON and len(corners) == 1 else 0
    return noun._replace(kinds=kinds, corners=size) if kinds else None


def completed_noun(noun: Noun, complement: Complement) -> Noun | None:
    if noun.is_bare and noun.kinds == {"arc"}:
        noun = noun._replace(head="arc", is_plural=len(noun.names) > 1)
    if noun.is_bare and noun.kinds == terms.SEGMENT:  # "BC of triangle ABC"
        noun = noun._replace(head="side", is_plural=len(noun.names) > 1)
    made = with_kinds(noun._replace(complements=(*noun.complements, complement)))
    for first in () if made else noun.adjectives[-1:]:  # "an inscribed triangle in ω"
        if longer := completed_predicate(first, (*first.complements, complement)):
            return with_adjective(noun._replace(adjectives=noun.adjectives[:-1]), longer)
    return made


def merged_modifiers(earlier: Predicates, later: Predicates) -> Predicates | None:
    """ "The lines through A parallel to l and through B parallel to m" have one list of each."""
    for at, old in enumerate(earlier if len(later) == 1 else ()):
        (new,) = later
        if old.head == new.head and len(old.complements) == len(new.complements) == 1:
            (word, first), (_, second) = *old.complements, *new.complements
            if count_of(first) == count_of(second) == 1:
                both = ((word, Things(first.members + second.members, "and")),)
                return (*earlier[:at], old._replace(complements=both), *earlier[at + 1 :])
    return None


def with_adjective(noun: Noun, adjective: Predicate) -> Noun | None:
    fits = is_said_of(adjective, ((noun.kinds, noun.corners),))
    return noun._replace(adjectives=(adjective, *noun.adjectives)) if fits else None


def completed_predicate(predicate: Predicate, complements: Complements) -> Predicate | None:
    made = predicate._replace(
        complements=tuple(each for each in complements if not isinstance(each, str)),
        adverbs=predicate.adverbs | {each for each in complements if isinstance(each, str)},
    )
    return with_neither(made) if fitting(made) else None


def with_neither(predicate: Predicate) -> Predicate:
    """ "Not on AB or CD" is said of both."""
    if "not" not in predicate.adverbs and predicate.head not in ("other_than", "notin"):
        return predicate
    both = tuple((word, each._replace(joint="and")) for word, each in predicate.complements)
    return predicate._replace(complements=both)


def doubt(things: Things) -> float:
    """What it costs to take these nouns as complete."""
    cost = 0.0
    for noun in things.members:
        if noun.head in ("circle", "line", "point") and noun.article == "the":
            cost += 0.7 * UNLIKELY * (not noun.names and not noun.modifiers)
        if noun.head:
            cost += min(_gaps(noun, entry, slots) for entry, slots in fitting(noun))
    return cost


def _gaps(noun: Noun, entry: lexicon.Entry, filled: Sequence[lexicon.Slot]) -> float:
    gaps = [each for each in syntax.lacking(entry, filled) if NAMED not in each.prepositions]
    cost = sum(
        UNLIKELY * (0.7 if each.is_from_context else 0.1 if each.is_optional else 1.5)
        for each in gaps
    )
    counts = [
        count_of(things) / (len(slot.patterns) if not slot.takes_all else 2)
        for slot, (_, things) in zip(filled, noun.complements, strict=True)
    ]
    cost += 2 * UNLIKELY * any(count < 1 for count in counts)
    is_several = any(count >= 2 for count in counts)
    if counts and noun.is_plural != is_several and (is_several or not entry.is_indefinite):
        cost += UNLIKELY * (1 if is_several else 0.7)
    return cost
