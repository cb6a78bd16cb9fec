"""Builds what is said of things, and whole clauses."""

from typing import Any

from tgfast.language.formats.english import syntax, terms, words
from tgfast.language.formats.english.lexicon import OBJECT
from tgfast.language.formats.english.phrases.fitting import (
    A_LITTLE,
    UNLIKELY,
    Complements,
    Costly,
    Predicates,
    completed_noun,
    completed_predicate,
    doubt,
    with_kinds,
    with_neither,
)
from tgfast.language.formats.english.phrases.nouns import Nouns
from tgfast.language.formats.english.syntax import (
    Complement,
    Node,
    Noun,
    Predicate,
    Things,
    count_of,
    fitting,
    is_said_of,
    shape_of,
)
from tgfast.language.formats.english.words import Name, Token


class Phrases(Nouns):
    def object(self, things: Things) -> Complements:
        return ((OBJECT, things),)

    def complement(self, word: Token, things: Things) -> Complement:
        return word.word, things

    def comparison(self, word: Token, things: Things) -> Complement | None:
        """As in "nearer to l than A is"."""
        return (word.word, things) if word.word in ("than", "as") else None

    def bare_adverb(self, token: Token) -> str:
        return token.word

    def adverb_and_object(self, token: Token, things: Things) -> Complements:
        return token.word, (OBJECT, things)

    def object_and(self, things: Things, complement: Complement | str) -> Complements:
        return (OBJECT, things), complement

    def relation(self, token: Token, complements: Complements = ()) -> Costly | None:
        is_verb = token.word.partition("_")[0] in words.listed("verbs")
        is_verb |= token.written in ("", "belong", "belongs", "contain", "contains")
        is_finite = is_verb and not token.written.endswith(("ing", "ed"))
        made = completed_predicate(Predicate(token.word, is_finite=is_finite), complements)
        return made and Costly(A_LITTLE * self._has_comma, (made,))

    def finite(self, predicates: Predicates) -> Costly:
        return Costly(UNLIKELY * (not predicates[0].is_finite), predicates)

    def participle(self, predicates: Predicates) -> Costly:
        is_verb = predicates[0].is_finite and predicates[0].head not in ("on", "notin", "equal")
        return Costly(1.5 * UNLIKELY * is_verb, predicates)

    def adverb(self, token: Token, predicates: Predicates) -> Predicates | None:
        first, *others = predicates
        if token.word == "not" and first.head == "be" and first.parts[0].joint == "or":
            each = (self.being(Things((noun,))) for noun in first.parts[0].members)
            return (*(one._replace(adverbs=frozenset({"not"})) for (one,) in each), *others)
        first = with_neither(first._replace(adverbs=first.adverbs | {token.word}))
        return (first, *others) if fitting(first) or token.word in ("not", "perhaps") else None

    def non_relation(self, predicates: Predicates) -> Predicates | None:
        return self.adverb(Token("not", 0, 0), predicates)

    def two_relations(self, token: Token, last: Predicates) -> Costly | None:
        """As in "is equal and parallel to CD"."""
        first = completed_predicate(Predicate(token.word), last[0].complements)
        return first and Costly(A_LITTLE, (first, *last)) if last[0].complements else None

    def of_that_kind(self, *tokens: Token) -> Predicates | None:
        """As in "is not an isosceles"."""
        *adverbs, article, word = tokens
        made = completed_predicate(Predicate(word.word), (*(each.word for each in adverbs),))
        return (made,) if made and article.word == "a" else None

    def in_interval(self, *bounds: Node) -> Predicates | None:
        nouns = (*filter(None, map(self.quantity, bounds)),)
        return (Predicate("between", ((OBJECT, Things(nouns, "and")),)),) if nouns[1:] else None

    def in_the_row(self, names: tuple[Name, ...]) -> Predicates | None:
        things = self._things(names)
        return things and (Predicate("in_the_order", ((OBJECT, things),)),)

    def one_of_two(self, noun: Noun, *parts: Any) -> Costly | None:
        """As in "two points, the nearer of which to A is Q". The other one gets no name."""
        word = [each for each in parts if isinstance(each, Token)][-1]
        *marks, names = (each for each in parts if not isinstance(each, Token))
        chosen = completed_predicate(Predicate(word.word), (*marks,))
        if not chosen or word.word not in ("nearer", "farther") or noun.number != 2 or noun.names:
            return None
        named = self.named(noun._replace(number=0, is_plural=False), names)
        return named and self.modified(named.phrase, (chosen,))

    def repeated(self, predicates: Predicates, complements: Complements) -> Costly | None:
        """As in "meets AB at D and AC at E", and "is tangent to l and internally to ω"."""
        last, adverbs = predicates[-1], [each for each in complements if isinstance(each, str)]
        phrases = [each for each in complements if not isinstance(each, str)]
        if not last.complements or not phrases:
            return None
        (word, things), (old_word, old_things) = phrases[0], last.complements[0]
        is_alike = len(phrases) == len(last.complements)
        if word not in (OBJECT, old_word) or (word == OBJECT and not (is_alike and phrases[1:])):
            return None
        kept = (
            last.adverbs - {"again", "internally", "externally"}
            if adverbs
            else last.adverbs - {"again"}
        )
        both = Things(old_things.members + things.members, "and")
        if not is_alike and phrases[1:] and count_of(phrases[1][1]) == count_of(both):
            merged = completed_predicate(
                last._replace(complements=()), ((word, both), *complements[1:])
            )
            return merged and Costly(0, (*predicates[:-1], merged))  # "to ω and to l at T and P"
        again = Predicate(last.head, adverbs=kept, is_finite=last.is_finite)
        made = completed_predicate(again, ((old_word, things), *phrases[1:], *adverbs))
        return made and Costly(A_LITTLE * (not is_alike), (*predicates, made))

    def or_predicate(self, first: Predicates, second: Predicates) -> Costly:
        cost = self.and_predicate(first, second).cost
        if any("not" in each.adverbs for each in first):  # neither the one nor the other
            return Costly(cost, first + (self.adverb(Token("not", 0, 0), second) or ()))
        return Costly(
            cost, (Predicate("either", is_finite=first[0].is_finite, parts=(first, second)),)
        )

    def that_where(self, things: Things, predicates: Predicates) -> Costly | None:
        made = self.where(things, predicates)
        return Costly(UNLIKELY / 2, made) if made else None

    def also_modified(self, first: Predicates, second: Predicates) -> Costly | None:
        said = (each for each in first[-1].parts if isinstance(each, Things))
        is_number = any(isinstance(e, Node) for each in said for e in each.members[-1].names)
        return None if is_number and not second[0].parts else Costly(A_LITTLE * 2, first + second)

    def being(self, things: Things) -> Predicates:
        return (Predicate("be", parts=(things,)),)

    def being_negated(self, token: Token, things: Things) -> Predicates | None:
        return self.adverb(token, self.being(things))

    def forming(self, things: Things) -> Predicates | None:
        (shape, *others) = things.members
        fits = shape.kinds == terms.POLYGON and not others
        return (Predicate("form", parts=(things,)),) if fits else None

    def bracketed(self, clause: Node) -> Costly:
        return Costly(A_LITTLE, _such_that(clause))

    def such_that(self, clause: Node) -> Predicates | None:
        is_idle = clause.tag == "introduction" and all(e.is_bare for e in clause.parts[0].members)
        return None if is_idle else _such_that(clause)

    def having(self, things: Things) -> Costly | None:
        if not all(each.head for each in things.members):
            return None
        made = tuple(Predicate("have", parts=(Things((each,)),)) for each in things.members)
        return Costly(-doubt(things), made)  # the owner fills the gap

    def oddly_had(self, predicates: Predicates) -> Costly | None:
        """As in "a circle of radius r" and "the circle on AB as diameter"."""
        had = [each.parts[0].members[0] for each in predicates if each.head == "have"]
        fits = had and all(
            (e.names or e.adjectives) and e.head in ("centre", "radius", "diameter", "area")
            for e in had
        )
        return Costly(UNLIKELY / 2, predicates) if fits else None

    def absolute(self, clause: Node) -> Costly | None:
        """As in "with D on BC", where no verb is expected."""
        is_verbless = clause.tag == "predication" and clause.parts[1][0].head != "be"
        is_verbless = is_verbless and not clause.parts[1][0].is_finite
        made = Costly(A_LITTLE - 0.7 * UNLIKELY * is_verbless, _such_that(clause))
        return None if clause.tag == "introduction" else made

    def having_as(self, had: Things, things: Things) -> Costly | None:
        """As in "with the segment AB as a diameter"."""
        (first, *others), (noun, *more) = had.members, things.members
        if (
            others
            or more
            or not first.names
            or first.modifiers
            or first.head not in ("", "side", "segment", "point")
        ):
            return None
        named = self.named(noun, tuple(e for e in first.names if isinstance(e, Name)))
        made = named and self.having(Things((named.phrase,)))
        return made and Costly(-doubt(things) - doubt(had), made.phrase)

    def whose(self, things: Things, predicates: Predicates) -> Costly | None:
        clause = self.predication(things, predicates)
        made = (Predicate("whose", parts=(things, predicates)),)
        return Costly(-doubt(things), made) if clause else None

    def where(self, things: Things, predicates: Predicates, word: str = "at") -> Predicates | None:
        """As in "the point where AB meets CD"."""
        last = predicates[-1]
        more: Predicates = ()
        for preposition, (members, _) in last.complements[-1:]:  # "… at a point other than A"
            if preposition == word and [(e.head, e.article, e.names) for e in members] == [
                ("point", "a", ())
            ]:
                last, more = last._replace(complements=last.complements[:-1]), members[0].modifiers
        fits = any(
            entry.subject and syntax.takes(entry.subject, shape_of(things))
            for entry, _ in fitting(last, [(word, syntax.ANYTHING)])
        )
        made = Predicate("where", parts=(things, (*predicates[:-1], last), word))
        return (made, *more) if fits else None

    def which(self, word: Token, things: Things, predicates: Predicates) -> Predicates | None:
        return self.where(things, predicates, word.word)

    def other_than(self, names: tuple[Name, ...]) -> Predicates | None:
        noun = self.bare(names)
        return noun and (Predicate("other_than", ((OBJECT, Things((noun,))),)),)

    # Clauses

    def predication(self, things: Things, predicates: Predicates) -> Costly | None:
        is_open = things.members[0].is_plural and not things.members[0].names
        count = count_of(things) + is_open
        if not all(is_said_of(each, shape_of(things), count) for each in predicates):
            return None
        match predicates:  # "One of the common points is P" gives P its meaning
            case (
                Predicate(
                    "be", (), adverbs, _, (Things((Noun("", names=(Name(), *_)) as names,)),)
                ),
            ):
                is_described = all(each.head and not each.names for each in things.members)
                if is_described and not adverbs and not names.modifiers:
                    things, predicates = Things((names,)), self.being(things)
        is_unequal = any(
            count_of(things) != count_of(each.parts[0]) and not each.parts[0].members[-1].is_plural
            for each in predicates
            if each.head == "be"
        )
        return Costly(UNLIKELY * is_unequal, Node("predication", (things, predicates)))

    def fragment(self, things: Things, rest: Node | None = None) -> Costly | None:
        """As in "Triangle ABC with orthocentre H"."""
        if not all(each.head or each.kinds == terms.POLYGON for each in things.members):
            return None
        first = Node("frame", (things,))
        return Costly(
            1.5 * UNLIKELY, Node("given", (Node("both", (first, rest)) if rest else first,))
        )

    def framed(self, things: Things, clause: Node) -> Costly:
        return Costly(A_LITTLE, Node("both", (Node("frame", (things,)), clause)))

    def moving_too(self, names: tuple[Name, ...]) -> Costly | None:
        things = self._things(names)
        return things and self.predication(things, (Predicate("vary"),))

    def same_verb(self, clauses: Node, things: Things, complements: Complements) -> Costly | None:
        """As in "AB and CD meet at X, and AD and BC at Y"."""
        last = clauses
        while last.tag == "both":
            last = last.parts[1]
        if last.tag != "predication" or last.parts[1][0].parts:
            return None
        model = last.parts[1][0]
        verb = completed_predicate(model._replace(complements=()), complements)
        if not verb or [word for word, _ in verb.complements] != [
            word for word, _ in model.complements
        ]:
            return None
        made = self.predication(things, (verb,)) if verb.complements[0][0] != OBJECT else None
        return made and Costly(made.cost + A_LITTLE, Node("both", (clauses, made.phrase)))

    def and_placed(self, clauses: Node, things: Things) -> Costly | None:
        """As in "Let ABC be a triangle, D on BC and E on CA"."""
        if not things.members[1:] or not all(map(_is_placed, things.members)):
            return None
        return Costly(UNLIKELY / 2, Node("both", (clauses, Node("introduction", (things,)))))

    def named_too(self, things: Things, names: tuple[Name, ...]) -> Costly | None:
        """As in "Denote the incentre by I and the circumcentre by O"."""
        made = self.identity(names, things) if things.members[0].head else None
        return made and Costly(made.cost + UNLIKELY / 4, made.phrase)

    def found_there(self, word: Token, place: Things, things: Things) -> Costly | None:
        """As in "On BC lies a point D"."""
        return self.fronted(word, place, Node("introduction", (things,)))

    def row(self, *lists: tuple[Name, ...]) -> tuple[Name, ...]:
        return sum(lists, ())

    def itemised(self, general: Node, items: Things) -> Node | None:
        """As in "Three points are chosen on the sides: D on BC, E on CA and F on AB"."""
        if general.tag != "predication" or not all(e.names and e.modifiers for e in items.members):
            return None
        (noun, *others), predicates = general.parts[0].members, general.parts[1]
        names = tuple(name for each in items.members for name in each.names)
        if others or noun.names or not 1 < noun.number == len(names):
            return None
        named = Node("predication", (Things((noun._replace(names=names),)), predicates))
        return Node("both", (named, Node("introduction", (items,))))

    def acute_and_obtuse(self, things: Things) -> Costly | None:
        return self.predication(things, (Predicate("acute_and_obtuse"),))

    def in_a_row(self, names: tuple[Name, ...]) -> Costly | None:
        things = self._things(names)
        return things and self.predication(things, (Predicate("in_this_order"),))

    def mere_mention(self, things: Things) -> Costly:
        """As in "A circle is drawn"; but seldom "Let M, and N lie on AB"."""
        is_named = not things.members[0].head and not things.members[-1].modifiers
        return Costly(UNLIKELY * (0.7 + is_named), Node("introduction", (things,)))

    def implication(self, premise: Node, claim: Node) -> Node:
        """ "In ABC, M is…" only sets the scene."""
        return Node("conditional" if _has_condition(premise) else "implication", (premise, claim))

    def with_aside(self, claim: Node, aside: Node) -> Node | None:
        """In "Prove X if Y, and Z", Z may be a claim."""
        is_unclear = aside.tag == "condition" and _is_apart(aside.parts[0])
        return None if is_unclear else Node("with_aside", (claim, aside))

    def only_if(self, premise: Node, claim: Node) -> Node:
        return Node("conditional", (premise, claim))

    def imagined(self, things: Things) -> Costly:
        """Dear, lest "suppose P, Q and R lie on BC" say that of R alone."""
        return Costly(UNLIKELY * (things.members[-1].article != "a"), Node("frame", (things,)))

    def scene(self, premise: Node, rest: Node) -> Costly | None:
        if premise.tag != "frame":
            return None
        return Costly(A_LITTLE, Node("implication", (premise, rest)))

    def apart(self, first: Node, second: Node) -> Node:
        """After ", and". The mark keeps it out of the sides of "or" and "if and only if"."""
        return Node("both", (first, second, "apart"))

    def either(self, first: Node, second: Node) -> Node | None:
        return None if _is_apart(first) or _is_apart(second) else Node("either", (first, second))

    def motion(self, clause: Node) -> Node | None:
        """Any other clause after "as" may be a reason, and so a claim."""
        last = clause.parts[1] if clause.tag == "both" else clause
        is_motion = last.tag == "predication" and last.parts[1][0].head == "vary"
        return clause if is_motion else None

    def equivalent(self, first: Node, second: Node) -> Node | None:
        if _is_apart(first) or _is_apart(second):
            return None
        return Node(
            "equivalence", (*(first.parts if first.tag == "equivalence" else [first]), second)
        )

    def locus(self, things: Things) -> Node | None:
        noun = with_kinds(Noun("locus", complements=(("of", things),)))
        return noun and Node("sought", (Things((noun,)),))

    def identity(self, subject: Any, things: Any) -> Costly | None:
        subject = subject if isinstance(subject, Things) else self._things(subject)
        return subject and self.predication(subject, self.being(things))

    def naming(self, things: Things, names: tuple[Name, ...]) -> Costly | None:
        return self.identity(names, things)

    def gapped(self, names: tuple[Name, ...], things: Things) -> Costly | None:
        """As in "Let ABC be a triangle, and M the midpoint of BC"."""
        first = things.members[0]
        made = (
            self.identity(names, things)
            if (first.head or first.article == "other") and not first.names
            else None
        )
        return made and Costly(
            made.cost + UNLIKELY / 4 * (1 + 2 * (not first.article)), made.phrase
        )

    def equated(self, names: tuple[Name, ...], things: Things) -> Costly | None:
        return self.identity(names, things) if things.members[0].head else None

    def crossing(self, first: tuple[Name, ...], second: tuple[Name, ...]) -> Things | None:
        one, other = self._things(first), self._things(second)
        noun = Noun("intersection", article="the", is_plural=True)
        if not one or not other:
            return None
        made = with_kinds(noun._replace(complements=(("of", one), ("with", other))))
        return made and Things((made,))

    def placed(self, things: Things, complements: Complements) -> Costly | None:
        """As in "Tangents are drawn from P to ω"."""
        noun: Noun | None = things.members[-1]
        for each in complements:
            noun = None if isinstance(each, str) or not noun else completed_noun(noun, each)
        if not noun or things.members[1:]:
            return None
        cost = doubt(Things((noun,))) - doubt(things) + A_LITTLE
        return Costly(cost, Node("introduction", (Things((noun,)),)))

    def fronted(self, word: Token, other: Things, clause: Node) -> Costly | None:
        """As in "On BC, a point D is chosen"."""
        if clause.tag not in ("introduction", "predication"):
            return None
        things, predicate, members = clause.parts[0], Predicate(word.word, ((OBJECT, other),)), []
        for noun in things.members:
            made = completed_noun(noun, (word.word, other))
            if not made and fitting(predicate):
                modified = self.modified(noun._replace(modifiers=()), (predicate, *noun.modifiers))
                made = modified and modified.phrase
            if not made:
                return None
            members.append(made)
        placed = things._replace(members=(*members,))
        cost = doubt(placed) - doubt(things) + A_LITTLE
        return Costly(cost, clause._replace(parts=(placed, *clause.parts[1:])))

    def command(self, verb: Token, things: Things, complements: Complements = ()) -> Costly | None:
        predicate = completed_predicate(Predicate(verb.word), complements)
        return predicate and self.predication(things, (predicate,))

    def chosen(self, names: tuple[Name, ...], clause: Node) -> Costly | None:
        """As in "Let D be…, and E such that…"."""
        things = self._things(names)
        return things and Costly(UNLIKELY, Node("both", (Node("introduction", (things,)), clause)))

    def _things(self, names: tuple[Name, ...]) -> Things | None:
        noun = self.bare(names)
        return noun and Things((noun,))


def _such_that(clause: Node) -> Predicates:
    return (Predicate("such_that", parts=(clause,)),)


def _is_placed(noun: Noun) -> bool:
    is_verbless = noun.modifiers and not noun.modifiers[0].is_finite and not noun.modifiers[0].parts
    return bool(is_verbless and not noun.head and noun.kinds & terms.POINT)


def _has_condition(premise: Node) -> bool:
    return premise.tag == "condition" or (
        premise.tag == "both" and any(map(_has_condition, premise.parts[:2]))
    )


def _is_apart(clause: Node) -> bool:
    return clause.tag == "both" and (len(clause.parts) > 2 or _is_apart(clause.parts[0]))
