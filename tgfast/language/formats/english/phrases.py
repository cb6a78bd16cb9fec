"""Builds the phrases that the rules in grammar/sentences.lark find.

A method gives None for a phrase that makes no sense, and a cost with one that is unlikely.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from tgfast.language.formats.english import syntax, terms, words
from tgfast.language.formats.english.lexicon import NAMED, OBJECT
from tgfast.language.formats.english.syntax import (
    Complement,
    Node,
    Noun,
    Predicate,
    Things,
    count_of,
    fitting,
    is_said_of,
    may_be,
    shape_of,
)
from tgfast.language.formats.english.terms import Kinds
from tgfast.language.formats.english.words import Name, Token

_Predicates = tuple[Predicate, ...]
_Complements = tuple[Complement | str, ...]  # an adverb is a word alone
_MARKED = {
    "[": "segment",
    "△": "polygon",
    "∠": "angle",
    "∡": "angle",
    "⊙": "circle",
    "⌒": "arc",
    "→": "line",
}
_MEASURED = ("side", "side_length", "segment", "length", "angle", "ratio", "distance")

_UNLIKELY = 1.0  # also the cost of what must be taken from the context
_A_LITTLE = 0.1


class Costly(NamedTuple):
    cost: float
    phrase: Any


class Phrases:
    def __init__(self, points: Collection[str]) -> None:
        """`points` are the names that stand side by side somewhere, and so can only be points."""
        self._points = points
        self._has_comma = False

    def build(self, rule: Any, children: tuple[Any, ...]) -> tuple[float, Any] | None:
        """A rule that has no method here makes a node with its name."""
        self._has_comma = any(symbol.name == "_comma" for symbol in rule.expansion)
        method = getattr(self, rule.alias, None)
        made = method(*children) if method else Node(str(rule.alias), children)
        if made is None:
            return None
        cost, phrase = made if isinstance(made, Costly) else (0.0, made)
        if rule.origin.name not in ("things", "shared"):
            cost += sum(_doubt(each) for each in children if isinstance(each, Things))
        return cost, phrase

    def kinds_of(self, name: Name) -> Kinds:
        if name.mark:
            return frozenset({_MARKED[name.mark]})
        if name.points[1:]:
            return terms.POLYGON if name.points[2:] else terms.SEGMENT
        if name.points[0] in self._points:
            return terms.POINT
        is_capital = name.points[0][0].isupper() and name.points[0][0].isascii()
        return terms.NAMEABLE if is_capital else terms.NAMEABLE - terms.POINT

    # Lists of anything

    def one(self, item: Any) -> tuple[Any, ...]:
        return (item,)

    def more(self, items: tuple[Any, ...], item: Any) -> tuple[Any, ...]:
        return (*items, item)

    def first(self, item: Any, *_: Any) -> Any:
        return item

    def also(self, first: _Predicates, second: _Predicates) -> _Predicates:
        return first + second

    def and_predicate(self, first: _Predicates, second: _Predicates) -> Costly:
        """One "is" serves both in "is tangent to l and parallel to m"."""
        shares_verb = not any(each.is_finite or each.parts for each in (first[-1], second[0]))
        return Costly(-0.9 * _UNLIKELY * shares_verb, first + second)

    # Names and nouns

    def name(self, token: Token) -> Costly:
        return Costly(_UNLIKELY * (token.word == "a") * token.name.points[0].islower(), token.name)

    def last_name(self, names: tuple[Name, ...], name: Name) -> Costly:
        return Costly(_A_LITTLE * self._has_comma * (len(names) == 1), (*names, name))

    def bare(self, *parts: Any) -> Noun | None:
        *article, names = parts
        kinds = {self.kinds_of(each) for each in names}
        common = frozenset.intersection(*kinds)
        if not common or (article and article[0].word != "the"):
            return None  # names of different kinds are a list of nouns
        sizes = {len(each.points) for each in names}
        corners = sizes.pop() if common == terms.POLYGON and len(sizes) == 1 else 0
        return Noun("", common, corners, names)

    def quantity(self, formula: Node) -> Noun | None:
        is_name = formula.tag in ("variable", "measure")
        return None if is_name else Noun("", frozenset({"quantity"}), names=(formula,))

    def multiple_of(self, factor: Node, things: Things) -> Noun | None:
        measure = self.measure(things)
        is_number = not any(isinstance(each, Name) for each in _leaves(factor))
        return self.quantity(Node("·", (factor, measure))) if measure and is_number else None

    def pronoun(self, token: Token) -> Noun:
        is_plural = token.written != "it"
        return Noun("", terms.THING | terms.POLYGON, article="it", is_plural=is_plural)

    def the_other(self, token: Token) -> Noun | None:
        return Noun("", terms.THING, article="other") if token.word == "other" else None

    def with_adverb(self, noun: Noun, token: Token) -> Noun | None:
        """Only a turn has one: "by 60° clockwise"."""
        if noun.head != "rotation" or "clockwise" not in token.word:
            return None
        return noun._replace(head=f"{token.word}_rotation")

    def noun(self, token: Token, names: tuple[Name, ...] = ()) -> Costly | None:
        noun = _with_kinds(Noun(token.word, is_plural=token.is_plural))
        return self.named(noun, names) if noun and names else noun and Costly(0, noun)

    def noun_of_size(self, token: Token, formula: Node) -> Noun | None:
        noun = _with_kinds(Noun(token.word, names=(formula,)))
        is_measure = noun and noun.kinds <= terms.QUANTITY - terms.SEGMENT
        return noun if is_measure and self.quantity(formula) else None

    def named(self, noun: Noun, names: tuple[Name, ...]) -> Costly | None:
        if noun.names or not noun.head:
            return None
        kinds = noun.kinds | terms.SEGMENT
        for each in names:
            kinds &= self._kinds_if_named(noun, each)
        corners = {len(each.points) for each in names} if kinds == terms.POLYGON else set()
        cost = _UNLIKELY * (noun.is_plural != (len(names) > 1))
        cost += _A_LITTLE * self._has_comma + _UNLIKELY / 2 * bool(
            noun.modifiers or noun.complements
        )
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
        return named and Costly(named.cost + _UNLIKELY / 2 * (1 + (not noun.article)), named.phrase)

    def adjective(self, token: Token, noun: Noun) -> Noun | None:
        return _with_adjective(noun, Predicate(token.word))

    def adverb_and_adjective(self, adverb: Token, token: Token, noun: Noun) -> Noun | None:
        return _with_adjective(noun, Predicate(token.word, adverbs=frozenset({adverb.word})))

    def adjective_and_names(self, token: Token, names: tuple[Name, ...]) -> Costly | None:
        """As in "acute △ABC"."""
        noun = self.bare(names)
        if not noun or not noun.corners:
            return None
        head = "triangle" if noun.corners == 3 else "polygon"
        made = _with_adjective(noun._replace(head=head), Predicate(token.word))
        return made and Costly(_UNLIKELY / 2 * (not names[0].mark), made)

    def name_first(self, *parts: Any) -> Costly | None:
        """As in "the BC side", "the B, C tangents" and "P, Q, R three points"."""
        at = next(at for at, each in enumerate(parts) if not isinstance(each, Token))
        names, noun = parts[at], self.determined(*parts[:at], *parts[at + 1 :])
        if not noun or noun.names:
            return None
        named = self.named(noun, names)
        made = self.at_corner(names, noun) if at else None
        made = made or (named and named.phrase)
        return made and Costly(_UNLIKELY * (1 if at or noun.count else 1.5), made)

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
            return _with_adjective(rest, first._replace(complements=(complement,)))
        return _with_kinds(noun._replace(complements=(*noun.complements, complement)))

    def owned(self, name: Name, noun: Noun) -> Noun | None:
        owner = self.bare((name,))
        return owner and _with_complement(noun, ("of", Things((owner,))))

    def determined(self, *parts: Any) -> Noun | None:
        *before, noun = parts
        for token in before:
            count = words.paired("numbers").get(token.word, token.word)
            if count.isdigit() and 0 < int(count) < 25:
                article = noun.article or "a" * (count == "1")
                noun = noun._replace(count=int(count), is_plural=count != "1", article=article)
            elif token.word in words.listed("articles"):
                if noun.article and (noun.article, token.word) != ("a", "its"):
                    return None
                noun = noun._replace(
                    article=token.word, is_plural=noun.is_plural and token.word != "a"
                )
            else:
                return None
        return None if noun.count and len(noun.names) not in (0, noun.count) else noun

    def with_complement(self, noun: Noun, word: Token, things: Things) -> Costly | None:
        made = _with_complement(noun, (word.word, things))
        for at, (own, earlier) in enumerate(
            noun.complements if noun.is_plural and not made else ()
        ):
            if own == word.word:  # "the tangents at B and at C"
                both = (own, Things(earlier.members + things.members, "and"))
                merged = (*noun.complements[:at], both, *noun.complements[at + 1 :])
                made = _with_kinds(noun._replace(complements=merged))
        cost = _A_LITTLE * (self._has_comma + 2 * len(noun.modifiers)) + _UNLIKELY * (not noun.head)
        return made and Costly(cost, made)

    def modified(self, noun: Noun, predicates: _Predicates) -> Costly | None:
        if not all(is_said_of(each, ((noun.kinds, noun.corners),)) for each in predicates):
            return None
        is_clause = predicates[0].head == "such_that"
        cost = _A_LITTLE * (not noun.head) * (1 + is_clause)
        cost += _UNLIKELY / 2 * (not noun.head and not noun.kinds & terms.POINT)
        cost += 2 * _A_LITTLE * bool(noun.modifiers or noun.complements)  # the nearest is likelier
        merged = _merged(noun.modifiers, predicates) if noun.is_plural and not noun.names else None
        return Costly(cost, noun._replace(modifiers=merged or noun.modifiers + predicates))

    def modified_too(self, noun: Noun, predicates: _Predicates) -> Costly | None:
        return self.modified(noun, predicates) if noun.modifiers or noun.complements else None

    # Lists of nouns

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
        cost = _UNLIKELY / 2 * (not joint) * (len(things.members) == 1)
        cost += (
            _A_LITTLE * bool(things.joint) + _UNLIKELY * (not may_be(last.kinds) & noun.kinds) / 4
        )
        cost += _UNLIKELY / 4 * (not noun.head and bool(last.complements or last.modifiers))
        return Costly(cost, Things((*things.members, noun), joint))

    def listed_last(self, things: Things, noun: Noun) -> Costly | None:
        return None if things.joint == "or" else self.listed(things, noun, "and")

    def listed_or(self, things: Things, noun: Noun) -> Things | None:
        return None if things.joint == "and" else Things((*things.members, noun), "or")

    def shared_complement(self, things: Things, word: Token, other: Things) -> Things | None:
        """As in "the incentre and the circumcentre of ABC"."""
        members = [_with_complement(each, (word.word, other)) for each in things.members]
        if len(members) < 2 or not all(members) or not all(each.head for each in things.members):
            return None
        return things._replace(members=tuple(filter(None, members)))

    def two_kinds(self, *parts: Any) -> Things | None:
        """As in "the internal and external bisectors of ∠A"."""
        *_, word, noun = parts
        base = next(
            (e for e in _heads(noun.head) if f"{word.word}_{e}" in syntax.lexicon.nouns()), ""
        )
        noun = noun._replace(is_plural=False)
        other = _with_kinds(noun._replace(head=f"{word.word}_{base}")) if base else None
        return other and Things((other, noun), "and")

    # Predicates

    def object(self, things: Things) -> _Complements:
        return ((OBJECT, things),)

    def complement(self, word: Token, things: Things) -> Complement:
        return word.word, things

    def comparison(self, word: Token, things: Things) -> Complement | None:
        """As in "nearer to l than A is"."""
        return (word.word, things) if word.word in ("than", "as") else None

    def bare_adverb(self, token: Token) -> str:
        return token.word

    def adverb_and_object(self, token: Token, things: Things) -> _Complements:
        return token.word, (OBJECT, things)

    def object_and(self, things: Things, complement: Complement | str) -> _Complements:
        return (OBJECT, things), complement

    def relation(self, token: Token, complements: _Complements = ()) -> Costly | None:
        is_verb = token.word.partition("_")[0] in words.listed("verbs")
        is_verb |= token.written in ("", "belong", "belongs", "contain", "contains")
        is_finite = is_verb and not token.written.endswith(("ing", "ed"))
        made = _completed(Predicate(token.word, is_finite=is_finite), complements)
        return made and Costly(_A_LITTLE * self._has_comma, (made,))

    def finite(self, predicates: _Predicates) -> Costly:
        return Costly(_UNLIKELY * (not predicates[0].is_finite), predicates)

    def participle(self, predicates: _Predicates) -> Costly:
        is_verb = predicates[0].is_finite and predicates[0].head not in ("on", "not_on", "equal")
        return Costly(1.5 * _UNLIKELY * is_verb, predicates)

    def adverb(self, token: Token, predicates: _Predicates) -> _Predicates | None:
        first, *others = predicates
        first = _with_neither(first._replace(adverbs=first.adverbs | {token.word}))
        return (first, *others) if fitting(first) or token.word == "not" else None

    def non_relation(self, predicates: _Predicates) -> _Predicates | None:
        return self.adverb(Token("not", 0, 0), predicates)

    def repeated(self, predicates: _Predicates, complements: _Complements) -> _Predicates | None:
        """As in "meets AB at D and AC at E"."""
        last, first = predicates[-1], complements[0]
        if not last.complements or isinstance(first, str):
            return None
        word = last.complements[0][0] if first[0] == OBJECT else first[0]
        kept = last.adverbs - {"again", *(each for each in complements if isinstance(each, str))}
        again = _completed(Predicate(last.head, adverbs=kept), ((word, first[1]), *complements[1:]))
        is_alike = again and len(again.complements) == len(last.complements)
        return (*predicates, again) if again and is_alike else None

    def also_modified(self, first: _Predicates, second: _Predicates) -> Costly:
        return Costly(_A_LITTLE * 2, first + second)

    def being(self, things: Things) -> _Predicates:
        return (Predicate("be", parts=(things,)),)

    def being_negated(self, token: Token, things: Things) -> _Predicates | None:
        return self.adverb(token, self.being(things))

    def forming(self, things: Things) -> _Predicates | None:
        (shape, *others) = things.members
        fits = shape.kinds == terms.POLYGON and not others
        return (Predicate("form", parts=(things,)),) if fits else None

    def bracketed(self, clause: Node) -> Costly:
        return Costly(_A_LITTLE, self.such_that(clause))

    def such_that(self, clause: Node) -> _Predicates:
        return (Predicate("such_that", parts=(clause,)),)

    def having(self, things: Things) -> Costly | None:
        if not all(each.head for each in things.members):
            return None
        made = tuple(Predicate("have", parts=(Things((each,)),)) for each in things.members)
        return Costly(-_doubt(things), made)  # the owner fills the gap

    def oddly_had(self, predicates: _Predicates) -> Costly | None:
        """As in "a circle of radius r" and "the circle on AB as diameter"."""
        had = [each.parts[0].members[0] for each in predicates if each.head == "have"]
        fits = had and all(
            (e.names or e.adjectives) and e.head in ("centre", "radius", "diameter", "area")
            for e in had
        )
        return Costly(_UNLIKELY / 2, predicates) if fits else None

    def absolute(self, clause: Node) -> Costly | None:
        """As in "with D on BC", where no verb is expected."""
        is_verbless = clause.tag == "predication" and clause.parts[1][0].head != "be"
        is_verbless = is_verbless and not clause.parts[1][0].is_finite
        made = Costly(_A_LITTLE - 0.7 * _UNLIKELY * is_verbless, self.such_that(clause))
        return None if clause.tag == "introduction" else made

    def having_as(self, names: tuple[Name, ...], things: Things) -> Costly | None:
        named = self.named(things.members[0], names) if len(things.members) == 1 else None
        had = named and self.having(Things((named.phrase,)))
        return had and Costly(-_doubt(things), had.phrase)

    def whose(self, things: Things, predicates: _Predicates) -> Costly | None:
        clause = self.predication(things, predicates)
        made = (Predicate("whose", parts=(things, predicates)),)
        return Costly(-_doubt(things), made) if clause else None

    def where(
        self, things: Things, predicates: _Predicates, word: str = "at"
    ) -> _Predicates | None:
        """As in "the point where AB meets CD"."""
        last, more = predicates[-1], ()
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

    def which(self, word: Token, things: Things, predicates: _Predicates) -> _Predicates | None:
        return self.where(things, predicates, word.word)

    def other_than(self, names: tuple[Name, ...]) -> _Predicates | None:
        noun = self.bare(names)
        return noun and (Predicate("other_than", ((OBJECT, Things((noun,))),)),)

    # Clauses

    def predication(self, things: Things, predicates: _Predicates) -> Costly | None:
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
        return Costly(_UNLIKELY * is_unequal, Node("predication", (things, predicates)))

    def fragment(self, things: Things, rest: Node | None = None) -> Costly | None:
        """As in "Triangle ABC with orthocentre H"."""
        if not all(each.head or each.kinds == terms.POLYGON for each in things.members):
            return None
        first = Node("frame", (things,))
        return Costly(
            1.5 * _UNLIKELY, Node("given", (Node("both", (first, rest)) if rest else first,))
        )

    def framed(self, things: Things, clause: Node) -> Costly:
        return Costly(_A_LITTLE, Node("both", (Node("frame", (things,)), clause)))

    def moving_too(self, names: tuple[Name, ...]) -> Costly | None:
        things = self._things(names)
        return things and self.predication(things, (Predicate("vary"),))

    def mere_mention(self, things: Things) -> Costly:
        """As in "A circle is drawn"; but seldom "Let M, and N lie on AB"."""
        is_named = not things.members[0].head and not things.members[-1].modifiers
        return Costly(_UNLIKELY * (0.7 + is_named), Node("introduction", (things,)))

    def implication(self, premise: Node, claim: Node) -> Node:
        """ "In ABC, M is…" only sets the scene."""
        return Node("implication" if premise.tag == "frame" else "conditional", (premise, claim))

    def equivalent(self, first: Node, second: Node) -> Node:
        return Node(
            "equivalence", (*(first.parts if first.tag == "equivalence" else [first]), second)
        )

    def locus(self, things: Things) -> Node | None:
        noun = _with_kinds(Noun("locus", complements=(("of", things),)))
        return noun and Node("sought", (Things((noun,)),))

    def identity(self, subject: Any, things: Any) -> Costly | None:
        subject = subject if isinstance(subject, Things) else self._things(subject)
        return subject and self.predication(subject, self.being(things))

    def naming(self, things: Things, names: tuple[Name, ...]) -> Costly | None:
        return self.identity(names, things)

    def gapped(self, names: tuple[Name, ...], things: Things) -> Costly | None:
        """As in "Let ABC be a triangle, and M the midpoint of BC"."""
        first = things.members[0]
        made = self.identity(names, things) if first.head and not first.names else None
        return made and Costly(
            made.cost + _UNLIKELY / 4 * (1 + 2 * (not first.article)), made.phrase
        )

    def equated(self, names: tuple[Name, ...], things: Things) -> Costly | None:
        return self.identity(names, things) if things.members[0].head else None

    def crossing(self, first: tuple[Name, ...], second: tuple[Name, ...]) -> Things | None:
        one, other = self._things(first), self._things(second)
        noun = Noun("intersection", article="the", is_plural=True)
        if not one or not other:
            return None
        made = _with_kinds(noun._replace(complements=(("of", one), ("with", other))))
        return made and Things((made,))

    def placed(self, things: Things, complements: _Complements) -> Costly | None:
        """As in "Tangents are drawn from P to ω"."""
        noun: Noun | None = things.members[-1]
        for each in complements:
            noun = None if isinstance(each, str) or not noun else _with_complement(noun, each)
        if not noun or things.members[1:]:
            return None
        cost = _doubt(Things((noun,))) - _doubt(things) + _A_LITTLE
        return Costly(cost, Node("introduction", (Things((noun,)),)))

    def fronted(self, word: Token, other: Things, clause: Node) -> Costly | None:
        """As in "On BC, a point D is chosen"."""
        if clause.tag not in ("introduction", "predication"):
            return None
        things, predicate, members = clause.parts[0], Predicate(word.word, ((OBJECT, other),)), []
        for noun in things.members:
            made = _with_complement(noun, (word.word, other))
            if not made and fitting(predicate):
                modified = self.modified(noun._replace(modifiers=()), (predicate, *noun.modifiers))
                made = modified and modified.phrase
            if not made:
                return None
            members.append(made)
        placed = things._replace(members=(*members,))
        cost = _doubt(placed) - _doubt(things) + _A_LITTLE
        return Costly(cost, clause._replace(parts=(placed, *clause.parts[1:])))

    def command(self, verb: Token, things: Things, complements: _Complements = ()) -> Costly | None:
        predicate = _completed(Predicate(verb.word), complements)
        return predicate and self.predication(things, (predicate,))

    def chosen(self, names: tuple[Name, ...], clause: Node) -> Costly | None:
        """As in "Let D be…, and E such that…"."""
        things = self._things(names)
        return things and Costly(_UNLIKELY, Node("both", (Node("introduction", (things,)), clause)))

    def _things(self, names: tuple[Name, ...]) -> Things | None:
        noun = self.bare(names)
        return noun and Things((noun,))

    # Formulas

    def formula(self, left: Node, sign: Token, right: Node) -> Node:
        return Node("formula", (left, sign.word, right))

    def said_of_noun(self, *parts: Any) -> Costly | None:
        """As in "with sides AB > AC" and "the angle ∠A = 60°"."""
        *_, noun, formula = parts
        return Costly(_UNLIKELY / 2, formula) if noun.word in _MEASURED else None

    def chain(self, formula: Node, sign: Token, right: Node) -> Node:
        return Node("formula", (*formula.parts, sign.word, right))

    def operation(self, left: Node, sign: Token, right: Node) -> Node:
        return Node(sign.word, (left, right))

    def signed(self, sign: Token, right: Node) -> Node:
        return Node(sign.word, (Node("number", ("0",)), right))

    def side_by_side(self, left: Node, right: Node) -> Node | None:
        """`a/2 b` could be read in two ways, so a product is one factor."""
        are_factors = all(
            self.kinds_of(each.parts[0]) & terms.QUANTITY
            for each in (left, right)
            if each.tag == "variable"
        )
        return Node("·", (left, right)) if are_factors and right.tag != "number" else None

    def number(self, token: Token) -> Node:
        known = words.paired("numbers") | words.paired("multiples")
        return Node("number", (known.get(token.word, token.word),))

    def raised(self, base: Node, exponent: Token) -> Node:
        return Node("^", (base, self.number(exponent)))

    def degrees(self, value: Node) -> Node:
        return value

    def variable(self, token: Token) -> Costly:
        cost, name = self.name(token)
        return Costly(cost, Node("variable", (name,)))

    def measure(self, things: Things) -> Node | None:
        (first, *others) = things.members
        return None if others or not first.kinds & terms.QUANTITY else Node("measure", (things,))

    def area(self, token: Token) -> Node:
        return Node("function", ("area", Node("variable", (token.name,))))

    def function(self, token: Token, argument: Node) -> Node:
        return Node("function", (token.word, argument))

    def function_of_names(self, token: Token, names: tuple[Name, ...]) -> Node | None:
        arguments = (Node("variable", (each,)) for each in names)
        return Node("function", (token.word, *arguments)) if names[1:] else None


def _heads(head: str) -> list[str]:
    return [head, head.partition("_")[2]]


def _leaves(node: Node) -> list[Any]:
    return [leaf for p in node.parts for leaf in (_leaves(p) if isinstance(p, Node) else [p])]


def _repeats_sign(slot: syntax.Slot, name: Name, kinds: Kinds) -> bool:
    """As in "arc ⌒BC" and "angle ∠A". A hat on three points may be an angle's or an arc's."""
    is_same = _MARKED.get(name.mark) in kinds or (name.mark == "∠" and "arc" in kinds)
    return is_same and len(name.points) == len(slot.patterns[0].lstrip("∠"))


def _with_kinds(noun: Noun) -> Noun | None:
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
    if noun.names and noun.kinds:
        return noun if kinds & noun.kinds else None
    size = corners.pop() if kinds == terms.POLYGON and len(corners) == 1 else 0
    return noun._replace(kinds=kinds, corners=size) if kinds else None


def _with_complement(noun: Noun, complement: Complement) -> Noun | None:
    if noun.is_bare and noun.kinds == terms.SEGMENT:  # "BC of triangle ABC"
        noun = noun._replace(head="side", is_plural=len(noun.names) > 1)
    made = _with_kinds(noun._replace(complements=(*noun.complements, complement)))
    for first in () if made else noun.adjectives[-1:]:  # "an inscribed triangle in ω"
        if longer := _completed(first, (*first.complements, complement)):
            return _with_adjective(noun._replace(adjectives=noun.adjectives[:-1]), longer)
    return made


def _merged(earlier: _Predicates, later: _Predicates) -> _Predicates | None:
    """ "The lines through A parallel to l and through B parallel to m" have one list of each."""
    for at, old in enumerate(earlier if len(later) == 1 else ()):
        (new,) = later
        if old.head == new.head and len(old.complements) == len(new.complements) == 1:
            (word, first), (_, second) = *old.complements, *new.complements
            if count_of(first) == count_of(second) == 1:
                both = ((word, Things(first.members + second.members, "and")),)
                return (*earlier[:at], old._replace(complements=both), *earlier[at + 1 :])
    return None


def _with_adjective(noun: Noun, adjective: Predicate) -> Noun | None:
    fits = is_said_of(adjective, ((noun.kinds, noun.corners),))
    return noun._replace(adjectives=(adjective, *noun.adjectives)) if fits else None


def _completed(predicate: Predicate, complements: _Complements) -> Predicate | None:
    made = predicate._replace(
        complements=tuple(each for each in complements if not isinstance(each, str)),
        adverbs=predicate.adverbs | {each for each in complements if isinstance(each, str)},
    )
    return _with_neither(made) if fitting(made) else None


def _with_neither(predicate: Predicate) -> Predicate:
    """ "Not on AB or CD" is said of both."""
    if "not" not in predicate.adverbs and predicate.head not in ("other_than", "not_on"):
        return predicate
    both = tuple((word, each._replace(joint="and")) for word, each in predicate.complements)
    return predicate._replace(complements=both)


def _doubt(things: Things) -> float:
    """What it costs to take these nouns as complete."""
    cost = 0.0
    for noun in things.members:
        if noun.head in ("circle", "line", "point") and noun.article == "the":
            cost += 0.7 * _UNLIKELY * (not noun.names and not noun.modifiers)
        if noun.head:
            cost += min(_gaps(noun, entry, slots) for entry, slots in fitting(noun))
    return cost


def _gaps(noun: Noun, entry: syntax.Entry, filled: Sequence[syntax.Slot]) -> float:
    gaps = [each for each in syntax.lacking(entry, filled) if NAMED not in each.prepositions]
    cost = sum(
        _UNLIKELY * (0.7 if each.is_from_context else 0.1 if each.is_optional else 1.5)
        for each in gaps
    )
    counts = [
        count_of(things) / (len(slot.patterns) if not slot.takes_all else 2)
        for slot, (_, things) in zip(filled, noun.complements, strict=True)
    ]
    cost += 2 * _UNLIKELY * any(count < 1 for count in counts)
    is_several = any(count >= 2 for count in counts)
    if counts and noun.is_plural != is_several and (is_several or not entry.is_indefinite):
        cost += _UNLIKELY * (1 if is_several else 0.7)
    return cost
