"""The facts that a sentence states, and the claims that it asks to prove."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from tgfast.language.formats.english import frames, syntax, terms
from tgfast.language.formats.english.analogy import analogy
from tgfast.language.formats.english.claims import closed, denial
from tgfast.language.formats.english.discourse import Discourse, Role
from tgfast.language.formats.english.formulas import check_degrees, quantity, ratios
from tgfast.language.formats.english.frames import Column
from tgfast.language.formats.english.identity import as_quantity, identity
from tgfast.language.formats.english.lexicon import OBJECT
from tgfast.language.formats.english.nouns import Alternatives, Nouns
from tgfast.language.formats.english.sentences import Pairing
from tgfast.language.formats.english.syntax import Node, Noun, Predicate, Things
from tgfast.language.formats.english.terms import MisfitError, Term, fact


class SentenceReader:
    def __init__(self, discourse: Discourse, pairing: Pairing, is_letting: bool) -> None:
        self.discourse, self.pairing = discourse, pairing
        self.alternative: int | None = None
        self._nouns = Nouns(self)
        self._is_letting = is_letting  # the sentence begins with "let"
        self._is_within = False  # a clause that is denied, or one of several

    def read(self, sentence: Node, is_task: bool) -> None:
        """`is_task` for the last sentence of a statement that never says "prove"."""
        discourse = self.discourse
        if sentence.tag == "sought":
            self._seek(*sentence.parts)
        elif sentence.tag == "asked" or is_task:
            self._ask(sentence.parts[0])
        elif sentence.tag == "concluded":
            raise MisfitError("it could be a hypothesis or a claim; begin it with Suppose or Prove")
        else:
            discourse.state(self.clause(sentence.parts[0]))

    @contextmanager
    def _as(self, role: Role) -> Iterator[None]:
        before, self.discourse.role = self.discourse.role, role
        yield
        self.discourse.role = before

    def _suppose(self, clause: Node) -> None:
        with self._as("given"):
            self.discourse.state(self.clause(clause))

    def _ask(self, statement: Node) -> None:
        match statement.tag, statement.parts:
            case "implication" | "conditional", (premise, claim):
                self._suppose(premise)
                self._ask(claim)
            case "with_aside", (claim, aside):
                self._ask(Node("implication", (Node("aside", (claim, aside)), claim)))
            case "implication_with_aside", (premise, claim, aside):
                self._suppose(premise)
                self._ask(Node("with_aside", (claim, aside)))
            case _:
                with self._as("described"):
                    claims = closed(self.clause(statement), self.discourse)
                self.discourse.ask(claims)

    def _seek(self, things: Things, aside: Node | None = None) -> None:
        if aside:
            self._suppose(aside)
        # The locus of the points "such that…" is that of a point of which this is supposed.
        with self._as("given" if things.members[0].head == "locus" else "described"):
            sought = self._nouns.things(things)
        asked = (e if e.kind == "locus" else as_quantity(e, self.discourse) for e in sought)
        self.discourse.ask([fact("find", each) for each in asked])

    def clause(self, node: Node) -> list[Term]:
        """The facts that it asserts. Those that only describe its things are stated at once."""
        discourse, is_given = self.discourse, self.discourse.role != "described"
        match node.tag, node.parts:
            case "both", parts:
                facts = self.clause(parts[0])
                if is_given and not self._is_within:  # later phrases may point back to them
                    discourse.state(facts)
                    facts = []
                return [*facts, *self.clause(parts[1])]
            case "aside", (_, aside):
                return self.clause(aside)
            case (
                ("implication" | "conditional" | "with_aside" | "implication_with_aside"),
                parts,
            ) if is_given:
                # "If AB meets CD at X, let M be…" names things; it states no implication.
                if node.tag == "conditional" and not _is_definition(parts[1]):
                    raise MisfitError("an `if … then` is read only in what is to be proved")
                for part in parts[:-1]:
                    discourse.state(self.clause(part))
                return self.clause(parts[-1])
            case "parenthesis", (clause, aside):
                facts = self.clause(clause)
                with self._as(discourse.role if is_given else "aside"):
                    discourse.state(self.clause(aside))
                return facts
            case "either", parts:
                options = [self._closed(self._inner(each)) for each in parts]
                return [fact("or_", *(each for option in options for each in _options(option)))]
            case "equivalence", parts if not is_given:
                sides = [fact("all", *self._closed(self.clause(each))) for each in parts]
                if not all(each.parts for each in sides):
                    raise MisfitError("one side of its equivalence only defines a point")
                return [fact("iff", *sides)]
            case "denied", (clause,):
                return denial(self._inner(clause), discourse)
            case "drawn", (clause,) if is_given:  # "Draw DE ⟂ AB" brings E
                before = {*discourse.born}
                facts = self.clause(clause)
                discourse.ends |= discourse.born.keys() - before - discourse.declared.keys()
                return facts
            case "supposed" | "condition", (clause,) if is_given:
                return self.clause(clause)
            case "frame" | "introduction" | "existence", (things,) if is_given:
                for thing in self._nouns.things(things):
                    discourse.state([fact("shape", thing)] * (thing.kind == "polygon"))
                    discourse.declare(thing)
                return []
            case "frame", (
                Things((Noun(kinds=terms.POLYGON),)) as things,
            ):  # "Prove that in ABC, …"
                self._suppose(Node("frame", (things,)))
                return []
            case "existence", (things,):
                return [each for noun in things.members for each in self._nouns.noun(noun)[1]]
            case "predication", (things, predicates):
                return self._each_alternative(things, predicates)
            case "likewise", (things,) if discourse.predicates:  # "so is ABCD"
                old = frozenset[str]().union(*map(terms.names_in, discourse.subjects))
                if any(e.parts and old & syntax.points_in(e) for e in discourse.predicates):
                    raise MisfitError('it is not clear what "so" says of the new points')
                return self._each_alternative(things, discourse.predicates)
            case "formula", parts:
                return self._formula(parts)
            case "analogy", (things, *notes) if is_given:
                return analogy(things, notes[0] if notes else None, self._nouns)
        raise MisfitError("this kind of sentence is not read here")

    def _inner(self, node: Node) -> list[Term]:
        before, self._is_within = self._is_within, True
        facts = self.clause(node)
        self._is_within = before
        return facts

    def _closed(self, facts: list[Term]) -> list[Term]:
        return closed(facts, self.discourse) if self.discourse.role == "described" else facts

    def _each_alternative(self, things: Things, predicates: tuple[Predicate, ...]) -> list[Term]:
        before = self.discourse.copy()
        try:
            return self._predication(things, predicates)
        except Alternatives as alternatives:
            vars(self.discourse).update(vars(before))
            options = []
            for self.alternative in range(alternatives.count):
                count = len(self.discourse.stated)
                facts = self._predication(things, predicates)
                if (
                    self.discourse.role == "given"
                ):  # what describes its things holds in this case alone
                    facts += [
                        each.fact
                        for each in self.discourse.stated[count:]
                        if each.fact.head != "shape"
                    ]
                    self.discourse.stated[count:] = [
                        e for e in self.discourse.stated[count:] if e.fact.head == "shape"
                    ]
                options.append(self._closed([terms.unflipped(each) for each in facts]))
            self.alternative = None
        return [fact("or_", *(each for option in options for each in _options(option)))]

    def _predication(self, things: Things, predicates: tuple[Predicate, ...]) -> list[Term]:
        are_groups = things.members[1:] and all(e.is_bare and e.names[1:] for e in things.members)
        if are_groups and not any(each.complements or each.parts for each in predicates):
            groups = (Things((each,)) for each in things.members)
            return [one for each in groups for one in self._predication(each, predicates)]

        def is_wanted(thing: Term) -> bool:
            shape = ((self.discourse.kinds_of(thing), 0),)
            return syntax.is_said_of(predicates[0], shape)

        self._nouns.verbs = predicates
        with self._as("given" if self._is_generic(things) else self.discourse.role):
            subjects = self._nouns.things(things, is_wanted)
        self._nouns.verbs, self.discourse.subjects = (), (*subjects,)
        if predicates[0].head == "be" and self._is_letting:
            self._refuse_second_definition(subjects)
        if self.discourse.role != "described":
            for each in subjects:
                if (each.is_name or each.kind == "polygon") and predicates[0].head != "vary":
                    self.discourse.declare(each)
                elif syntax.says_touching(predicates):  # "PA and PB touch ω" brings P
                    self.discourse.ends |= terms.names_in(each) - self.discourse.declared.keys()
        said, unstated = list[list[Term]](), self.discourse.unstated
        for predicate in predicates:
            said.append(self.predicate(subjects, predicate))
            self.discourse.unstated = [*unstated, *(each for some in said for each in some)]
        self.discourse.unstated, self.discourse.predicates = unstated, predicates
        if longer := [e.parts[1] for some in said for e in some if e.head == "becomes"]:
            self.discourse.mention("extension", longer)
            said = [[each for each in some if each.head != "becomes"] for some in said]
        if self.discourse.role == "described" and not all(said):
            raise MisfitError("it is not clear what this claims")
        return [each for some in said for each in some]

    def _is_generic(self, things: Things) -> bool:
        """ "Prove that a convex quadrilateral ABCD is…" is about every such quadrilateral."""
        (noun, *others), discourse = things.members, self.discourse
        is_first = not discourse.declared and not discourse.stated and not self._is_within
        is_polygon = noun.kinds == terms.POLYGON and noun.article in ("a", "any")
        return is_first and is_polygon and not others

    def _refuse_second_definition(self, subjects: list[Term]) -> None:
        """After a goal, a name may be meant anew, and then its old meaning must not hold too."""
        discourse = self.discourse
        names = (
            name
            for each in subjects
            if each.is_name or each.kind == "polygon"
            for name in terms.names_in(each)
        )
        for name in sorted(names) if discourse.goals and discourse.role == "given" else ():
            if discourse.declared.get(name, discourse.sentence) < discourse.goals[-1].sentence:
                raise MisfitError(
                    f"`{name}` is defined a second time; rename it, or number the problems"
                )

    def predicate(self, subjects: list[Term], predicate: Predicate) -> list[Term]:
        discourse, nouns = self.discourse, self._nouns
        if "perhaps" in predicate.adverbs and discourse.role == "given":  # not necessarily
            return []
        if "perhaps" in predicate.adverbs:
            raise MisfitError('"not necessarily" is not read in a goal')
        match predicate.head, predicate.parts:
            case "be", (things,):
                facts = nouns.being(subjects, things)
            case "either", options:
                cases = (
                    self._closed([e for one in some for e in self.predicate(subjects, one)])
                    for some in options
                )
                facts = [fact("or_", *(each for case in cases for each in _options(case)))]
            case "form", (things,):
                facts = self._forming(subjects, things)
            case "have", (things,):
                facts = nouns.noun(things.members[0], owners=subjects)[1]
            case "such_that", (clause,):
                facts = self._inner(clause)
            case "whose", (things, predicates):
                made = [nouns.noun(each, owners=subjects) for each in things.members]
                owned = [thing for some, _ in made for thing in some]
                facts = [each for _, some in made for each in some]
                facts += [each for one in predicates for each in self.predicate(owned, one)]
            case "where", (things, (*others, last), word):
                curves = nouns.things(things)
                facts = [each for one in others for each in self.predicate(curves, one)]
                facts += [
                    each for some in self._rows(curves, last, (word, subjects)) for each in some
                ]
            case _:
                rows = self._rows(subjects, predicate)
                if "not" in predicate.adverbs:
                    return [each for row in rows for each in denial(row, discourse)]
                return [each for row in rows for each in row]
        return denial(facts, discourse) if "not" in predicate.adverbs else facts

    def _forming(self, subjects: list[Term], shape: Things) -> list[Term]:
        """Points are its corners, and three lines its sides."""
        if all(self.discourse.kinds_of(each) & terms.POINT for each in subjects):
            named = self._nouns.things(shape)[0].parts if shape.members[0].names else ()
            if {*named} == {*subjects}:
                return []
        elif len(subjects) == 3:
            lines = [terms.whole(each) for each in subjects]
            subjects = [terms.point("Intersect", lines[at - 2], lines[at - 1]) for at in range(3)]
        else:
            raise MisfitError("only three lines are read as forming a polygon")
        return self._nouns.being([terms.polygon(*subjects)], shape)

    def _rows(
        self, subjects: list[Term], predicate: Predicate, gap: tuple[str, list[Term]] | None = None
    ) -> list[list[Term]]:
        """The facts of each application of the first entry that fits."""
        discourse = self.discourse
        fitting = syntax.fitting(predicate, [(gap[0], syntax.ANYTHING)] if gap else ())
        arguments = []
        for place, (_, things) in enumerate(predicate.complements):

            def is_wanted(thing: Term, place: int = place) -> bool:
                slots = (each[place] for _, each in fitting)
                return thing not in subjects and any(
                    frames.fits(e, thing, discourse) for e in slots
                )

            discourse.topic = (*subjects,)
            arguments.append(self._nouns.things(things, is_wanted))
        failure = MisfitError(f'"{predicate.head.replace("_", " ")}" does not fit these things')
        for entry, slots in fitting:
            assert entry.subject
            if not entry.needed_adverbs <= predicate.adverbs:
                continue
            columns = [
                *map(Column, (entry.subject, *slots), (subjects, *arguments, *(gap or ())[1:]))
            ]
            try:
                rows = frames.rows_of(entry, columns, discourse, 1, self.pairing)
                bound = [each for row in rows for each in frames.bindings_of(entry, row, discourse)]
                made = [
                    frames.facts_of(entry, each, predicate.adverbs, discourse) for each in bound
                ]
            except MisfitError as error:
                failure = error
                continue
            if any(e.head in ("concurrent", "coll") and len(e.parts) < 3 for r in made for e in r):
                raise MisfitError("it takes three things or more to be concurrent or collinear")
            return made
        raise failure

    def _formula(self, parts: tuple[Node | str, ...]) -> list[Term]:
        """A name alone may be a point or a line. Beside a quantity it is one too."""
        discourse, sides, signs = self.discourse, parts[::2], parts[1::2]
        formulas = [each for each in sides if isinstance(each, Node)]
        chains = [ratios(each) for each in formulas]
        if any(each[2:] for each in chains) and len({*map(len, chains)}) == 1:  # a : b : c
            pairs = (
                tuple(Node(":", (each[at], each[at + 1])) for each in chains)
                for at in range(len(chains[0]) - 1)
            )
            return [
                e
                for one in pairs
                for e in self._formula(
                    tuple(x for pair in zip(one, [*signs, ""], strict=True) for x in pair)[:-1]
                )
            ]
        are_names = all(each.tag == "variable" for each in formulas)
        values = [
            self._nouns.named(each.parts[0]) if are_names else quantity(each, self._nouns)
            for each in formulas
        ]
        check_degrees((*values,))
        facts = []
        for sign, (left, right) in zip(signs, pairwise(values), strict=True):
            are_measures = all(e.kind in terms.QUANTITY for e in (left, right))
            if sign in ("<", ">") or (sign == "=" and are_measures):
                left, right = (as_quantity(each, discourse) for each in (left, right))
                ordered = (right, left) if sign == ">" else (left, right)
                facts.append(fact("equal" if sign == "=" else "less", *ordered))
            elif sign == "=" and left.kind == "polygon":
                raise MisfitError("write ≅ between triangles, and ∠ before angles")
            elif sign == "=":
                one, other = (right, left) if right.is_name and not left.is_name else (left, right)
                is_length = other.kind == "segment" and "quantity" in discourse.kinds_of(one)
                discourse.narrow(one, terms.QUANTITY if is_length else discourse.kinds_of(one))
                facts += identity(one, other, discourse)
            elif sign == "≠":
                facts.append(fact("unequal" if are_measures else "differ", left, right))
            else:
                facts += self._related(left, str(sign), right)
        return facts

    def _related(self, left: Term, sign: str, right: Term) -> list[Term]:
        slot = Things((Noun(kinds=self.discourse.kinds_of(right)),))
        for entry, (filled,) in syntax.fitting(Predicate(sign, ((OBJECT, slot),))):
            assert entry.subject
            columns = [Column(entry.subject, [left]), Column(filled, [right])]
            (row,) = frames.rows_of(entry, columns, self.discourse, 1, "")
            (bound,) = frames.bindings_of(entry, row, self.discourse)
            return frames.facts_of(entry, bound, frozenset(), self.discourse)
        raise MisfitError(f"{sign} does not fit these things")


def _options(facts: list[Term]) -> tuple[Term, ...]:
    if len(facts) == 1:
        return facts[0].parts if facts[0].head == "or_" else (facts[0],)
    return (fact("all", *facts),)


def _is_definition(clause: Node) -> bool:
    return clause.tag in ("introduction", "analogy")
