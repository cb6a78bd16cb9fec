"""The things that noun phrases stand for, and the facts that predicates state of them."""

import string
from collections.abc import Callable, Sequence
from typing import Protocol

from tgfast.language.formats.english import frames, syntax, terms
from tgfast.language.formats.english.discourse import Discourse
from tgfast.language.formats.english.formulas import quantity
from tgfast.language.formats.english.frames import Column
from tgfast.language.formats.english.identity import identity
from tgfast.language.formats.english.lexicon import Entry, Slot
from tgfast.language.formats.english.sentences import Pairing
from tgfast.language.formats.english.syntax import Node, Noun, Predicate, Things
from tgfast.language.formats.english.templates import Filler, UnboundError
from tgfast.language.formats.english.terms import MisfitError, Term, fact
from tgfast.language.formats.english.words import Name

_Made = tuple[list[Term], list[Term]]  # things, and the facts that describe them
_Arguments = list[tuple[str, list[Term]]]  # after each preposition

_MARKED_NOUNS = {"[": "segment", "∠": "angle", "⌒": "arc", "⊙": "circle", "→": "ray"}
_PLAIN_NOUNS = ("circle", "line", "point")
_REACH = 3  # a pronoun points back to one of so many things of a fitting kind
_FARTHER_BACK = 0.7  # so dear that it is taken only if the nearer thing gives no figure
_ANOTHER_ONE = 0.3  # of what "the circle" may mean


class Alternatives(Exception):
    """A phrase stands for one of several things, so its clause is read once for each."""

    def __init__(self, count: int) -> None:
        self.count = count


class Clauses(Protocol):
    discourse: Discourse
    pairing: Pairing
    alternative: int | None

    def clause(self, node: Node) -> list[Term]: ...

    def predicate(self, subjects: list[Term], predicate: Predicate) -> list[Term]: ...


class Nouns:
    def __init__(self, clauses: Clauses) -> None:
        self._clauses, self._discourse = clauses, clauses.discourse
        self.verbs: tuple[Predicate, ...] = ()  # of the subject that is being read

    def things(self, things: Things, wanted: Callable[[Term], bool] | None = None) -> list[Term]:
        """What describes them is stated. `wanted` tells which things a pronoun may stand for."""
        members = things.members
        if things.joint == "or":
            members = (members[self._alternative(len(members))],)
        found: list[Term] = []
        for noun in members:
            made, facts = self.noun(noun, wanted=wanted)
            self._discourse.state(facts)
            found += made
        if members[1:]:
            self._discourse.mention("", found)
        return found

    def being(self, subjects: list[Term], things: Things) -> list[Term]:
        """The facts that say that the subjects are these things."""
        members = things.members
        if things.joint == "or":
            members = (members[self._alternative(len(members))],)
        counts = [syntax.count_of_noun(each) for each in members]
        if len(members) == 1 or len(subjects) == 1:
            shares = [subjects] * len(members)
        else:
            counts[-1] += (len(subjects) - sum(counts)) * members[-1].is_plural
            if sum(counts) != len(subjects) or not counts[-1] > 0:
                raise MisfitError("it has more names than things, or fewer")
            shares = [subjects[sum(counts[:at]) :][:count] for at, count in enumerate(counts)]
        facts: list[Term] = []
        for noun, share in zip(members, shares, strict=True):
            if (noun.head or noun.article == "other") and not noun.names:
                facts += self.noun(noun, share)[1]
                continue
            named = self.things(Things((noun,)))
            is_naming = len(named) == len(share) and all(map(self._is_new_name, named))
            facts += self._identities(*((named, share) if is_naming else (share, named)))
        return facts

    def noun(
        self,
        noun: Noun,
        subjects: Sequence[Term] = (),
        owners: Sequence[Term] = (),
        wanted: Callable[[Term], bool] | None = None,
    ) -> _Made:
        """`subjects` are said to be it, and `owners` to have it."""
        discourse, facts = self._discourse, list[Term]()
        if noun.head == "like_measure":  # "twice that of ABC"
            heads = (noun._replace(head=each.head) for each in discourse.recent())
            fitting = (
                e
                for e in heads
                if e.head not in ("", noun.head, "side", "segment") and syntax.fitting(e)
            )
            noun = next(fitting, noun._replace(head="nothing"))
        if noun.article == "it":
            things = self._antecedent(noun.is_plural, lambda e: not wanted or all(map(wanted, e)))
        elif noun.article == "other" and not noun.head:
            return self._other(subjects)
        elif not noun.head:
            things = [self.named(each) for each in noun.names]
        elif not subjects and not owners and (earlier := self._earlier(noun)):
            things = earlier
        else:
            named = [*subjects] or [self.named(each, noun.head) for each in noun.names]
            # "the arcs BC and BAC" are made by different entries
            if not named and not owners and noun.article == "a" and noun.corners:
                named = self._unnamed_polygon(noun.corners)
            is_mixed = len({len(each.parts) for each in named if each.kind != "angle"}) > 1
            made = [
                self._made(noun, e, owners)
                for e in ([[e] for e in named] if is_mixed and not subjects else [named])
            ]
            things, facts = (
                [e for some, _ in made for e in some],
                [e for _, some in made for e in some],
            )
        if noun.head == "extension" and not noun.complements[1:]:
            things = [self._as_extended(each) for each in things]
        discourse.mention(noun.head, things)
        if noun.article == "any":
            facts += [fact("arbitrary", each) for each in things]
        if noun.article == "other" and not owners:
            facts += [fact("again", each) for each in things if each.is_name]
        for predicate in (*noun.adjectives, *noun.modifiers):
            discourse.unstated = [*discourse.unstated, *facts]
            if owners and predicate.head in ("same", "common") and things[1:]:
                facts += [e for one in things[1:] for e in identity(things[0], one, discourse)]
            for each in self._clauses.predicate(things, predicate):
                if each.head == "unique" and noun.article == "the" and discourse.role == "given":
                    continue  # the author vouches for it
                if each.head == "becomes":
                    things = [each.parts[1] if one == each.parts[0] else one for one in things]
                else:
                    facts.append(each)
        return things, facts

    def named(self, name: Name | Node, head: str = "") -> Term:
        """A sign before a name is a noun of its own, unless it repeats `head`."""
        discourse = self._discourse
        if isinstance(name, Node):
            return quantity(name, self)
        if name.mark == "⊙" and len(name.points) == 2:  # ⊙(AB), on that diameter
            return Term("DiameterCircle", self.named(Name(name.points)).parts, "circle")
        if name.mark == "⊙" and not name.points[1:]:
            return self._circle_about(name.points[0])
        points = [discourse.name(each) for each in name.points]
        if len({*points}) < len(points):
            raise MisfitError(f"`{''.join(name.points)}` has a point twice")
        for each in points if points[1:] or name.mark else ():
            discourse.narrow(each, terms.POINT)
        if name.mark == "∡" and len(points) == 3:
            lines = (terms.line(points[1], each) for each in points[::2])
            return Term("turn", (*lines,), "angle")
        noun = _MARKED_NOUNS.get(name.mark.replace("∡", "∠"))
        if noun and not head.endswith(("arc", "vector", noun)):
            (thing,), facts = self._made(Noun(noun), [self.named(Name(name.points))], ())
            discourse.state(facts)
            return thing
        if name.mark == "‾":
            discourse.barred.add(terms.key(terms.pair(*points)))
        if points[2:]:
            shape = terms.polygon(*points)
            known = [discourse.declared[e] for e in name.points if e in discourse.declared]
            is_new = not known or (name.mark == "△" and {*known} == {discourse.sentence})
            if is_new and discourse.role == "given" and [shape] == discourse.polygons[:1]:
                discourse.declare(shape)
                discourse.state([fact("shape", shape)])
            return shape
        return terms.pair(*points) if points[1:] else points[0]

    @property
    def discourse(self) -> Discourse:
        return self._discourse

    def _as_extended(self, part: Term) -> Term:
        """After "Extend AB beyond A", the extension of AB is that one."""
        earlier = (e.things[0] for e in self._discourse.recent(is_plural=False))
        same = (e for e in earlier if e.head == part.head and {*e.parts} == {*part.parts})
        return next(same, part)

    def _is_new_name(self, thing: Term) -> bool:
        """As S is in "whose centre is S"."""
        discourse = self._discourse
        is_new = thing.is_name and discourse.born[thing.head] == discourse.sentence
        return is_new and discourse.role == "given" and thing.head not in discourse.declared

    def _other(self, subjects: Sequence[Term]) -> _Made:
        """In "Let U be a common point of l and ω, and V the other", V is said to be as U is."""
        discourse = self._discourse
        names = [
            e
            for e in discourse.declared
            if terms.name(e) not in subjects and e not in discourse.unnamed
        ]
        own = [
            e
            for e in discourse.stated
            if e.sentence == discourse.sentence and e.owner in names[-1:]
        ]
        if len(subjects) != 1 or not own:
            raise MisfitError('"the other" has nothing to point back to')
        model = terms.name(names[-1])
        discourse.narrow(subjects[0], discourse.kinds_of(model))
        facts = [terms.substituted(each.fact, {model: subjects[0]}) for each in own]
        return [*subjects], [*facts, fact("differ", subjects[0], model)]

    def _unnamed_polygon(self, corners: int) -> list[Term]:
        """The first polygon of a statement is ABC or ABCD where it has no name."""
        discourse = self._discourse
        letters = [*string.ascii_uppercase[:corners]]
        is_first = not any(each.fact.head == "shape" for each in discourse.stated)
        if not is_first or discourse.declared.keys() & letters or discourse.role != "given":
            return []
        return [self.named(Name((*letters,)))]

    def _circle_about(self, centre: str) -> Term:
        """`(O)`. Its centre is a point of the problem only if the text speaks of it."""
        discourse, text = self._discourse, f"ω_{centre.replace('_', '')}"
        is_new, circle = text not in discourse.born, discourse.name(text)
        discourse.narrow(circle, terms.CIRCLE)
        if is_new and centre in discourse.written - discourse.ends:
            discourse.state(
                identity(discourse.name(centre), terms.point("Center", circle), discourse)
            )
        return circle

    def _alternative(self, count: int) -> int:
        if self._clauses.alternative is None:
            raise Alternatives(count)
        if self._clauses.alternative >= count:
            raise MisfitError("it has two lists with `or`")
        return self._clauses.alternative

    def _antecedent(
        self, is_plural: bool | None, fits: Callable[[Sequence[Term]], bool]
    ) -> list[Term]:
        options = [each.things for each in self._discourse.recent(is_plural) if fits(each.things)]
        if not options:
            raise MisfitError("a pronoun in it has nothing to point back to")
        if self.verbs and is_plural is not None:  # a subject goes on with the last one
            options.sort(key=lambda each: each != self._discourse.subjects)
        return [*self._discourse.choices.choose(options[:_REACH], _FARTHER_BACK)]

    def _earlier(self, noun: Noun) -> list[Term]:
        """What "the circle" or "these tangents" points back to, if anything."""
        is_plain = not (noun.names or noun.complements or noun.modifiers)
        if is_plain and not noun.article and not noun.number and noun.kinds == terms.POLYGON:
            noun = noun._replace(article="the")
        if noun.article != "this" and not (is_plain and noun.article == "the"):
            return []
        discourse, is_polygon = self._discourse, noun.kinds == terms.POLYGON
        is_of_kind = noun.head in _PLAIN_NOUNS or is_polygon
        is_sought = (
            is_of_kind or noun.kinds == {"line"} or noun.head.startswith(("semi", "extension"))
        )
        if noun.names or (noun.article == "the" and not is_sought):
            return []
        found = [
            each.things
            for each in discourse.recent(noun.is_plural)
            if noun.head in each.head or is_of_kind
            if all(discourse.kinds_of(e) <= syntax.may_be(noun.kinds) for e in each.things)
            if not is_polygon or noun.corners in (0, len(each.things[0].parts))
            if noun.number in (0, len(each.things))
            if noun.article == "this" or noun.head != "line" or each.things[0].kind != "segment"
        ]
        if not found and noun.is_plural:  # they were named one by one
            things = (
                each.things[0]
                for each in discourse.recent(is_plural=False)
                if noun.head in each.head or is_of_kind
                if discourse.kinds_of(each.things[0]) <= syntax.may_be(noun.kinds)
            )
            latest = discourse.circles([]) if noun.head == "circle" else [*things]
            count = noun.number or 2
            found = [tuple(latest[count - 1 :: -1])] if latest[count - 1 :] else []
        is_main = is_polygon and not noun.is_plural
        main = [
            (e,) for e in discourse.polygons[:1] if is_main and noun.corners in (0, len(e.parts))
        ]
        step = _ANOTHER_ONE if noun.article == "the" else _FARTHER_BACK
        options = [*dict.fromkeys((*main, *found) if noun.article == "the" else found)]
        return [*discourse.choices.choose(options[:2], step)] if options else []

    def _made(self, noun: Noun, named: list[Term], owners: Sequence[Term]) -> _Made:
        """By the first entry that fits."""
        discourse = self._discourse

        def shape(things: Sequence[Term]) -> list[tuple[str, syntax.Shape]]:
            return [("of", tuple((discourse.kinds_of(e), len(e.parts)) for e in things))]

        def may_own(things: Sequence[Term]) -> bool:
            is_midpoint = noun.head == "centre" and things[0].kind == "segment"
            is_other = not {*things} & {*named} and not is_midpoint
            return is_other and bool(syntax.fitting(noun, shape(things)))

        if noun.article == "its" and not owners:
            owners = self._antecedent(None, may_own)
            if noun.head == "reflection" and [each.head for each in owners] == ["Reflect"]:
                owners = discourse.choices.choose([owners[0].parts[:1], owners], _ANOTHER_ONE)
        arguments: _Arguments = [(word, self.things(each)) for word, each in noun.complements]
        arguments += [("of", [*owners])] * bool(owners)
        fitting = syntax.fitting(noun, shape(owners) if owners else ())
        is_first = True
        failure = MisfitError(f"nothing here can have a {noun.head.replace('_', ' ')}")
        for entry, slots in sorted(
            fitting, key=lambda e: (e[0].kind == "property") != bool(owners)
        ):
            columns = [
                Column(slot, things) for slot, (_, things) in zip(slots, arguments, strict=True)
            ]
            try:
                return self._applied(entry, columns, noun, named)
            except (MisfitError, UnboundError) as error:
                if isinstance(error, MisfitError) and (is_first or str(error) != frames.MISSING):
                    failure, is_first = error, False
        adjective, _, rest = noun.head.partition("_")
        if rest == "line" and adjective in ("parallel", "perpendicular") and noun.is_plural:
            lines, facts = self._made(noun._replace(head="line"), named, owners)
            return lines, facts + self._clauses.predicate(lines, Predicate(adjective))
        raise failure

    def _applied(self, entry: Entry, columns: list[Column], noun: Noun, named: list[Term]) -> _Made:
        discourse, slot = self._discourse, syntax.name_slot(entry)
        is_by_name = bool(slot and named and all(frames.fits(slot, e, discourse) for e in named))
        if slot and is_by_name:
            columns = [*columns, Column(slot, named)]
        count = len(named) or noun.number
        rows = frames.rows_of(entry, columns, discourse, count, self._clauses.pairing)
        # In "the tangents from A touch ω", the verb says which circle is meant.
        is_told = (
            entry.is_indefinite
            and "tangent" in noun.head
            and syntax.says_touching((*noun.modifiers, *self.verbs))
        )
        bindings = [
            e for row in rows for e in frames.bindings_of(entry, row, discourse, not is_told)
        ]
        if entry.is_indefinite:
            return self._indefinite(entry, bindings, noun, named)
        made = [
            (thing, frames.facts_of(entry, bound, frozenset(), discourse))
            for bound in bindings
            for thing in Filler(discourse, bound).things(entry.templates[0], entry.kind)
        ]
        if noun.article == "other" and len(made) > len(rows):  # "the other two sides"
            said = {_carrier(e) for one in discourse.mentions for e in one.things}
            made = [each for each in made if _carrier(each[0]) not in said]
            if len(made) != (count or len(made) * noun.is_plural or 1) or not made:
                raise MisfitError('it is not clear what "the other" leaves out')
        is_single = count == 1 or not (count or noun.is_plural or noun.article == "any")
        if len(made) > len(rows) == 1 and is_single:
            # "A median" is any of them. Which one "the median" is, the figure may tell.
            is_any = noun.article in ("a", "any") or noun.number == 1
            if noun.head == "opposite_side":
                raise MisfitError("it is not clear what the side is opposite to")
            made = [
                made[self._alternative(len(made))] if is_any else discourse.choices.choose(made, 0)
            ]
        if noun.number not in (0, len(made)):
            raise MisfitError(f"it does not say which {noun.number} of them are meant")
        things, facts = [thing for thing, _ in made], [e for _, some in made for e in some]
        if slot and is_by_name and not slot.is_optional:
            self._declare(named, entry, slot, noun)
            return things, facts
        return (named, facts + self._identities(named, things)) if named else (things, facts)

    def _declare(self, named: list[Term], entry: Entry, slot: Slot, noun: Noun) -> None:
        """A polygon brings its corners with it. A line does so only where it is itself new."""
        discourse = self._discourse
        is_new = not (noun.names and discourse.sentence) or noun.article == "a" or noun.number > 0
        if entry.kind == "polygon":
            is_first = not any(each.fact.head == "shape" for each in discourse.stated)
            is_new = is_new or is_first or bool(noun.adjectives or entry.templates[1:])
        else:
            is_new = is_new and slot.kinds == terms.SEGMENT and not entry.templates[1:]
            is_new &= noun.head != "side"  # of a polygon, which brings its corners
        if discourse.role == "given" and is_new:
            for each in named:
                if entry.kind == "polygon":
                    discourse.state([fact("shape", each)])
                discourse.declare(each)

    def _indefinite(
        self, entry: Entry, bindings: list[frames.Bound], noun: Noun, named: list[Term]
    ) -> _Made:
        discourse, kind = self._discourse, frozenset({entry.kind})
        count = len(named) or noun.number or max(len(bindings), syntax.count_of_noun(noun))
        if len(bindings) not in (1, count):
            raise MisfitError("it has more names than things, or fewer")
        for each in named:
            discourse.narrow(
                each, terms.LINE if entry.kind == "line" else syntax.may_be(kind) - {"segment"}
            )
        is_unsaid = not (noun.names or noun.complements or noun.modifiers or entry.meaning)
        if (
            is_unsaid
            and noun.article in ("the", "this")
            and noun.head in _PLAIN_NOUNS
            and not noun.adjectives
        ):
            raise MisfitError(f'"the {noun.head}" has nothing to point back to')
        things = named or [discourse.fresh(entry.kind) for _ in range(count)]
        facts: list[Term] = []
        is_common = noun.head.startswith(("same", "common")) and not noun.complements
        if noun.article != "a" and not is_common and not noun.names:
            discourse.definite.update(each.head for each in things if not named)
        for at, thing in enumerate(things):
            # "The point H" names a point that is there already; "a point H" brings it.
            is_new = not noun.names or noun.article != "the" or noun.modifiers
            if discourse.role == "given" and is_new and (thing.is_name or not entry.meaning):
                discourse.declare(thing)
            discourse.ends.update({each.head for each in thing.parts} - discourse.declared.keys())
            bound = bindings[at % len(bindings)] | {"it": thing}
            facts += frames.facts_of(entry, bound, frozenset(), discourse)
        return things, facts

    def _identities(self, subjects: Sequence[Term], things: Sequence[Term]) -> list[Term]:
        if len(things) not in (1, len(subjects)):
            raise MisfitError("it has more names than things, or fewer")
        if len(things) < len(subjects) and all(each.is_name for each in subjects):
            raise MisfitError("it gives several names to one thing")
        pairs = zip(subjects, [*things] * len(subjects), strict=False)
        return [each for one, other in pairs for each in identity(one, other, self._discourse)]


def _carrier(thing: Term) -> Term:
    return terms.key(terms.whole(thing))
