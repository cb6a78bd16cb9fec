"""Builds noun phrases, and lists of them."""

from typing import Any

from tgfast.language.formats.english import lexicon, syntax, terms, words
from tgfast.language.formats.english.phrases.fitting import (
    A_LITTLE,
    MARKED,
    UNLIKELY,
    Costly,
    Predicates,
    completed_noun,
    merged_modifiers,
    with_adjective,
    with_kinds,
)
from tgfast.language.formats.english.phrases.formulas import Formulas, is_number
from tgfast.language.formats.english.syntax import (
    Node,
    Noun,
    Predicate,
    Things,
    fitting,
    is_said_of,
    may_be,
)
from tgfast.language.formats.english.terms import Kinds
from tgfast.language.formats.english.words import Name, Token

_PARTS_OF_LINES = ("side", "segment", "ray", "extension")


class Nouns(Formulas):
    def last_name(self, names: tuple[Name, ...], name: Name) -> Costly:
        return Costly(A_LITTLE * self._has_comma * (len(names) == 1), (*names, name))

    def bare(self, *parts: Any) -> Noun | None:
        *article, names = parts
        kinds = {self.kinds_of(each) for each in names}
        common = frozenset.intersection(*kinds)
        if not common:
            return None  # names of different kinds are a list of nouns
        if article and article[0].word != "the":  # "a △ABC"
            is_marked = article[0].word in ("a", "any") and names[0].mark in ("△", "⊙")
            head = "triangle" if common == terms.POLYGON else "circle"
            made = Noun(head, common, 3 * (head == "triangle"), names, article[0].word)
            return made if is_marked and not names[1:] else None
        sizes = {len(each.points) for each in names}
        corners = sizes.pop() if common == terms.POLYGON and len(sizes) == 1 else 0
        return Noun("", common, corners, names)

    def quantity(self, formula: Node) -> Noun | None:
        is_name = formula.tag in ("variable", "measure")
        return None if is_name else Noun("", frozenset({"quantity"}), names=(formula,))

    def multiple_of(self, factor: Node, things: Things) -> Noun | None:
        measure = self.measure(things) or next(
            (e for e in things.members[0].names if isinstance(e, Node) and not things.members[1:]),
            None,
        )
        return (
            self.quantity(Node("·", (factor, measure))) if measure and is_number(factor) else None
        )

    def pronoun(self, token: Token) -> Noun:
        is_plural = token.written != "it"
        return Noun("", terms.THING | terms.POLYGON, article="it", is_plural=is_plural)

    def the_other(self, token: Token) -> Noun | None:
        if token.word == "this":  # "the latter"
            return Noun(
                "", terms.THING | terms.POLYGON, article="it", is_plural=token.written == "these"
            )
        return (
            Noun("", terms.THING, article="other")
            if "other" in (token.word, token.written[2:])
            else None
        )

    def with_adverb(self, noun: Noun, token: Token) -> Noun | None:
        """Only a turn has one: "by 60° clockwise"."""
        if noun.head != "rotation" or "clockwise" not in token.word:
            return None
        return noun._replace(head=f"{token.word}_rotation")

    def noun(self, token: Token, names: tuple[Name, ...] = ()) -> Costly | None:
        noun = with_kinds(Noun(token.word, is_plural=token.is_plural))
        return self.named(noun, names) if noun and names else noun and Costly(0, noun)

    def noun_of_size(self, token: Token, formula: Node) -> Noun | None:
        noun = with_kinds(Noun(token.word, names=(formula,)))
        is_measure = noun and noun.kinds <= terms.QUANTITY - terms.SEGMENT
        return noun if is_measure and self.quantity(formula) else None

    def named(self, noun: Noun, names: tuple[Name, ...]) -> Costly | None:
        if noun.names or not noun.head or (noun.article == "a" and (names[1:] or noun.number)):
            return None
        kinds = noun.kinds | terms.SEGMENT
        for each in names:
            kinds &= self._kinds_if_named(noun, each)
        corners = {len(each.points) for each in names} if kinds == terms.POLYGON else set()
        cost = UNLIKELY * (noun.is_plural != (len(names) > 1))
        cost += A_LITTLE * self._has_comma + UNLIKELY / 2 * bool(noun.modifiers or noun.complements)
        size = corners.pop() if len(corners) == 1 else 0
        return (
            Costly(cost, noun._replace(names=names, kinds=kinds, corners=size)) if kinds else None
        )

    def _kinds_if_named(self, noun: Noun, name: Name) -> Kinds:
        shape, kinds = ((self.kinds_of(name), len(name.points)),), frozenset[str]()
        for entry, _ in fitting(noun):
            slot = syntax.name_slot(entry)
            own = noun.kinds if entry.kind == "image" else frozenset({entry.kind}) & noun.kinds
            is_its_name = slot and (syntax.takes(slot, shape) or _repeats_sign(slot, name, own))
            is_needed = slot and not slot.is_optional
            if is_its_name or (not is_needed and may_be(own) & shape[0][0]):
                kinds |= own
        is_segment = "line" in kinds and shape[0][0] == terms.SEGMENT
        return kinds | terms.SEGMENT if is_segment else kinds

    def apposition(self, names: tuple[Name, ...], noun: Noun) -> Costly | None:
        named = self.named(noun, names) if noun.article in ("", "the", "its", "a") else None
        return named and Costly(named.cost + UNLIKELY / 2 * (1 + (not noun.article)), named.phrase)

    def adjective(self, token: Token, noun: Noun) -> Noun | None:
        return with_adjective(noun, Predicate(token.word))

    def adverb_and_adjective(self, adverb: Token, token: Token, noun: Noun) -> Noun | None:
        return with_adjective(noun, Predicate(token.word, adverbs=frozenset({adverb.word})))

    def adjective_and_names(self, token: Token, names: tuple[Name, ...]) -> Costly | None:
        """As in "acute △ABC"."""
        noun = self.bare(names)
        if not noun or not noun.corners:
            return None
        head = "triangle" if noun.corners == 3 else "polygon"
        made = with_adjective(noun._replace(head=head), Predicate(token.word))
        return made and Costly(UNLIKELY / 2 * (not names[0].mark), made)

    def name_first(self, *parts: Any) -> Costly | None:
        """As in "the BC side", "the B, C tangents" and "P, Q, R three points"."""
        at = next(at for at, each in enumerate(parts) if not isinstance(each, Token))
        names, noun = parts[at], self.determined(*parts[:at], *parts[at + 1 :])
        if not noun or noun.names:
            return None
        named = self.named(noun, names)
        made = self.at_corner(names, noun) if at else None
        made = made or (named and named.phrase)
        return made and Costly(UNLIKELY * (1 if at or noun.number else 1.5), made)

    def non(self, noun: Noun) -> Noun | None:
        if not noun.adjectives:
            return None
        first, *others = noun.adjectives
        return noun._replace(adjectives=(first._replace(adverbs=frozenset({"not"})), *others))

    def at_corner(self, names: tuple[Name, ...], noun: Noun) -> Noun | None:
        """As in "the A-excircle", and "an A-right triangle"."""
        corner = self.bare(names)
        if not corner:
            return None
        complement = ("-", Things((corner,)))
        for first in noun.adjectives[:1]:
            rest = noun._replace(adjectives=noun.adjectives[1:])
            return with_adjective(rest, first._replace(complements=(complement,)))
        return with_kinds(noun._replace(complements=(*noun.complements, complement)))

    def at_corners(self, *parts: Any) -> Noun | None:
        *corners, noun = parts
        return self.at_corner(sum(corners, ()), noun)

    def owned(self, name: Name, noun: Noun) -> Noun | None:
        owner = self.bare((name,))
        return owner and completed_noun(noun, ("of", Things((owner,))))

    def owned_by_noun(self, token: Token, *parts: Any) -> Costly | None:
        """As in "the triangle's incircle" and "triangle ABC circumcircle"."""
        *names, noun = parts
        owner = self.noun(token, *names)
        if not owner or noun.names or not owner.phrase.kinds <= terms.POLYGON | terms.CIRCLE:
            return None
        things = Things((owner.phrase._replace(article="" if names else "the"),))
        made = completed_noun(noun, ("of", things))
        return made and Costly(owner.cost + UNLIKELY / 2, made)

    def others(self, *parts: Any) -> Noun | None:
        """As in "two other chords"."""
        *article, number, noun = parts
        is_plain = all(each.word == "the" for each in article)
        return self.determined(Token("other", 0, 0), number, noun) if is_plain else None

    def determined(self, *parts: Any) -> Noun | None:
        *before, noun = parts
        was_plural = noun.is_plural
        for token in before:
            count = words.paired("numbers").get(token.word, token.word)
            if count.isdigit() and 0 < int(count) < 25:
                article = noun.article or "a" * (count == "1")
                noun = noun._replace(number=int(count), is_plural=count != "1", article=article)
            elif token.word == "that":  # "that arc which…", or "that circle"
                if noun.is_plural or noun.names:  # it begins a clause
                    return None
                noun = noun._replace(article="the")
            elif token.word in words.listed("articles"):
                if noun.article and (noun.article, token.word) != ("a", "its"):
                    return None
                noun = noun._replace(
                    number=noun.number
                    or int(noun.article == "a" or (was_plural and token.word == "a")),
                    article=token.word,
                    is_plural=(noun.is_plural and token.word != "a")
                    or (token.written == "their" and noun.kinds <= terms.QUANTITY),
                )
            else:
                return None
        if noun.article == "a" and (
            noun.names[1:] or (was_plural and noun.names)
        ):  # "one of the points A and B"
            return None
        return None if noun.number and len(noun.names) not in (0, noun.number) else noun

    def with_complement(self, noun: Noun, word: Token, things: Things) -> Costly | None:
        made = completed_noun(noun, (word.word, things))
        for at, (own, earlier) in enumerate(
            noun.complements if noun.is_plural and not made else ()
        ):
            if own == word.word:  # "the tangents at B and at C"
                both = (own, Things(earlier.members + things.members, "and"))
                merged = (*noun.complements[:at], both, *noun.complements[at + 1 :])
                made = with_kinds(noun._replace(complements=merged))
        cost = A_LITTLE * (self._has_comma + 2 * len(noun.modifiers)) + UNLIKELY * (not noun.head)
        return made and Costly(cost, made)

    def modified(self, noun: Noun, predicates: Predicates) -> Costly | None:
        if not all(is_said_of(each, ((noun.kinds, noun.corners),)) for each in predicates):
            return None
        if any(isinstance(each, Node) for each in noun.names):  # "30° greater than…"
            return None
        is_clause = predicates[0].head == "such_that"
        cost = A_LITTLE * (not noun.head) * (1 + is_clause)
        cost += UNLIKELY / 2 * (not noun.head and not noun.kinds & terms.POINT)
        cost += 2 * A_LITTLE * bool(noun.modifiers or noun.complements)  # the nearest is likelier
        merged = (
            merged_modifiers(noun.modifiers, predicates)
            if noun.is_plural and not noun.names
            else None
        )
        return Costly(cost, noun._replace(modifiers=merged or noun.modifiers + predicates))

    def with_aside_within(self, noun: Noun, clause: Node) -> Costly | None:
        made = self.modified(noun, (Predicate("such_that", parts=(clause,)),))
        return made and Costly(made.cost + UNLIKELY / 2, made.phrase)

    def modified_too(self, noun: Noun, predicates: Predicates) -> Costly | None:
        return self.modified(noun, predicates) if noun.modifiers or noun.complements else None

    def alone(self, noun: Noun) -> Things:
        return Things((noun,))

    def listed(self, things: Things, noun: Noun, joint: str = "") -> Costly | None:
        last = things.members[-1]
        are_names = last.names and isinstance(last.names[0], Name)
        are_groups = joint and len(last.names) == len(noun.names) > 1  # "A, B, C and D, E, F"
        if (
            last.is_bare
            and not noun.head
            and last.kinds & noun.kinds
            and are_names
            and not are_groups
        ):
            return None  # they are one list of names
        cost = UNLIKELY / 2 * (not joint) * (len(things.members) == 1)
        cost += A_LITTLE * bool(things.joint) + UNLIKELY * (not may_be(last.kinds) & noun.kinds) / 4
        cost += UNLIKELY / 4 * (not noun.head and bool(last.complements or last.modifiers))
        return Costly(cost, Things((*things.members, _like(last, noun)), joint))

    def listed_last(self, things: Things, noun: Noun) -> Costly | None:
        return None if things.joint == "or" else self.listed(things, noun, "and")

    def listed_or(self, things: Things, noun: Noun) -> Things | None:
        return None if things.joint == "and" else Things((*things.members, noun), "or")

    def shared_complement(self, things: Things, word: Token, other: Things) -> Things | None:
        """As in "the incentre and the circumcentre of ABC"."""
        members = [completed_noun(each, (word.word, other)) for each in things.members]
        if len(members) < 2 or not all(members) or not all(each.head for each in things.members):
            return None
        return things._replace(members=tuple(filter(None, members)))

    def two_kinds(self, *parts: Any) -> Things | None:
        """As in "the internal and external bisectors of ∠A"."""
        *_, word, noun = parts
        base = next((e for e in _heads(noun.head) if f"{word.word}_{e}" in lexicon.nouns()), "")
        noun = noun._replace(is_plural=False)
        other = with_kinds(noun._replace(head=f"{word.word}_{base}")) if base else None
        return other and Things((other, noun), "and")


def _like(last: Noun, noun: Noun) -> Noun:
    """In "on ray AB and AC" the noun serves both, unlike in "side BC and AI meet at D"."""
    if last.head not in _PARTS_OF_LINES or last.modifiers or last.complements[1:]:
        return noun
    is_segment = noun.is_bare and noun.kinds == terms.SEGMENT
    if not is_segment or not (last.names[1:] or syntax.points_in(last) & syntax.points_in(noun)):
        return noun
    own = last._replace(is_plural=len(noun.names) > 1, number=0)
    if last.names:
        return own._replace(names=noun.names)
    return own._replace(complements=(("of", Things((noun,))),))


def _heads(head: str) -> list[str]:
    return [head, head.partition("_")[2]]


def _repeats_sign(slot: lexicon.Slot, name: Name, kinds: Kinds) -> bool:
    """As in "arc ⌒BC" and "angle ∠A". A hat on three points may be an angle's or an arc's."""
    is_same = MARKED.get(name.mark) in kinds or (name.mark == "∠" and "arc" in kinds)
    return is_same and len(name.points) == len(slot.patterns[0].lstrip("∠"))
