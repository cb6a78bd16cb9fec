"""`similarly`: the clauses behind a name are read again, with some points in place of others."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

from tgfast.language.action_checks import name_key
from tgfast.language.authored import listed, math
from tgfast.language.errors import InputError
from tgfast.language.facts import Position, renamed
from tgfast.language.formats.native.tokens import Cursor, is_points, split_word
from tgfast.language.lowering import incidences as on
from tgfast.language.lowering.draft import Curve, Draft, canonical
from tgfast.language.lowering.vocabulary import WORDS
from tgfast.language.polynomials import Quotient

Named: TypeAlias = str | Curve | Quotient
Permutation: TypeAlias = frozenset[tuple[str, str]]  # of the names that it changes
Scope: TypeAlias = dict[str, Named]


class Source(NamedTuple):
    """The clause that gave a name."""

    text: str
    number: int
    outputs: Sequence[str]
    is_choice: bool  # it leaves a freedom, or several solutions


def _after(first: Permutation, second: Permutation) -> Permutation:
    one, other = dict(first), dict(second)
    images = {name: other.get(one.get(name, name), one.get(name, name)) for name in one | other}
    return frozenset(pair for pair in images.items() if pair[0] != pair[1])


@contextmanager
def within(draft: Draft, scope: Scope) -> Iterator[dict[str, str]]:
    """Gives the points for a cursor. Meanwhile names mean what the scope says, and go unsaid."""
    saved = draft.things, draft.sentences, draft.mentioned
    things = {name: thing for name, thing in scope.items() if not isinstance(thing, str)}
    draft.things, draft.sentences, draft.mentioned = draft.things | things, [], [*draft.mentioned]
    try:
        yield draft.known | {name: thing for name, thing in scope.items() if isinstance(thing, str)}
    finally:
        draft.things, draft.sentences, draft.mentioned = saved


class Analogies:
    """`evaluate` reads a defining clause on a draft, and returns what it makes, without names."""

    def __init__(self, draft: Draft, evaluate: Callable[[Cursor, Draft], list[Named]]) -> None:
        self._draft, self._evaluate = draft, evaluate
        self.sources: dict[str, Source] = {}
        self.suppositions: list[tuple[int, str]] = []  # the problem's, each with its clause
        self.repeated: list[tuple[int, str, Scope]] = []  # those to be read again
        self._models: dict[str, tuple[str, Permutation]] = {}  # of names that `similarly` gave
        self._images: dict[tuple[str, Permutation], Named] = {}
        self._chosen: list[tuple[str, Permutation]] = []  # the images that are new choices
        self._exchanged: dict[str, None] = {}  # free points that took each other's places

    def define(
        self,
        outputs: Sequence[str],
        model: str,
        cycles: Sequence[Sequence[str]],
        bind: Callable[[str, Named], None],
    ) -> None:
        """Each name gets the definition of the one before it, with each cycle moved on by one."""
        step = {
            name: cycle[(at + 1) % len(cycle)] for cycle in cycles for at, name in enumerate(cycle)
        }
        if len(step) != sum(map(len, cycles)) or min(map(len, cycles)) < 2 or model in step:
            raise InputError("two or more different points change places, and not the one repeated")
        first, permutation = self._models.get(model, (model, frozenset()))
        self._exchanged, self._chosen, orders, count = {}, [], [[*step]], len(self.repeated)
        things = []
        for _ in outputs:
            permutation = _after(permutation, frozenset(step.items()))
            things.append(
                (self._image(first, permutation, self.sources[first].number), permutation)
            )
            orders.append([step[point] for point in orders[-1]])
        for name, permutation in self._chosen:  # which may grow meanwhile
            for number, text in self._suppositions_of(name):
                self.repeated.append((number, text, self._scope(self._names_in(text), permutation)))
        for name, (thing, permutation) in zip(outputs, things, strict=True):
            bind(name, thing)
            self._models[name] = first, permutation
        chosen = dict.fromkeys(name for name, _ in self._chosen)
        old, *new = (math(", ".join(order)) for order in orders)
        words = f"with {' and then '.join(new)} in place of {old}"
        if self._exchanged:
            words += f", {listed(map(math, self._exchanged))} changing places accordingly"
        if others := [name for name in chosen if name not in self.sources[first].outputs]:
            words += f", choosing {listed(map(math, others))} anew"
        if len(self.repeated) > count:
            words += ", under the corresponding suppositions"
        self._draft.say(f"Define {listed(map(math, outputs))} like {math(model)}, {words}.")

    def _names_in(self, text: str) -> list[str]:
        draft, cursor, names = self._draft, Cursor(text), []
        while (token := cursor.take()).kind != "end":
            if token.text in draft.things:
                names.append(token.text)
            elif (
                token.is_name
                and cursor.peek().keyword != "("
                and is_points(token.text, draft.known)
            ):
                names += split_word(token.text, draft.known)
        return names

    def _uses(self, name: str) -> list[str]:
        source = self.sources[name]
        names = [] if name in self._models else self._names_in(source.text)
        return [each for each in names if self.sources[each].number < source.number]

    def _behind(self, names: Sequence[str]) -> list[str]:
        found = [*dict.fromkeys(names)]
        for name in found:
            found += [each for each in dict.fromkeys(self._uses(name)) if each not in found]
        return found

    def _own(self, name: str) -> Named:
        return self._draft.known.get(name) or self._draft.things[name]

    def _scope(self, names: Sequence[str], permutation: Permutation) -> Scope:
        return {name: self._image(name, permutation) for name in names}

    def _image(self, name: str, permutation: Permutation, anew: int = -1) -> Named:
        """The clause with the number `anew` is read again even if nothing in it changes."""
        if name in dict(permutation) or not permutation:
            return self._own(dict(permutation).get(name, name))
        if name in self._models:
            first, earlier = self._models[name]
            return self._image(first, _after(earlier, permutation), self.sources[first].number)
        if (name, permutation) not in self._images:
            source = self.sources[name]
            scope = self._scope(self._uses(name), permutation)
            is_changed = any(thing != self._own(each) for each, thing in scope.items())
            is_unsettled = source.is_choice and self._has_other_suppositions(name, permutation)
            things = [self._own(each) for each in source.outputs]
            other = None
            if source.number != anew and (is_changed or is_unsettled):
                other = self._counterpart(name, permutation, scope)
            if other and not (other == name and is_unsettled):
                things[source.outputs.index(name)] = self._own(other)
                self._exchanged |= {name: None, other: None} if other != name else {}
            elif is_changed or is_unsettled or source.number == anew:
                made = self._read(self._draft, source, scope)
                pairs = zip(things, made, strict=True)
                things = [old if self._is_same(old, new) else new for old, new in pairs]
                self._chosen += [(each, permutation) for each in source.outputs if source.is_choice]
            self._images |= {
                (each, permutation): thing
                for each, thing in zip(source.outputs, things, strict=True)
            }
        return self._images[name, permutation]

    def _read(self, draft: Draft, source: Source, scope: Scope) -> list[Named]:
        with within(draft, scope) as known:
            return self._evaluate(Cursor(source.text, known), draft)

    def _is_same(self, old: Named, new: Named) -> bool:
        if not isinstance(old, Curve) or not isinstance(new, Curve) or old.bounds or new.bounds:
            return old == new
        needed = 2 if old.is_line else 1 if old.centre and old.centre == new.centre else 3
        is_alike = canonical(old.locus) == canonical(new.locus)
        return is_alike or len(on.shared_points(self._draft, old, new)) >= needed

    def _counterpart(self, name: str, permutation: Permutation, scope: Scope) -> str | None:
        """For a choice: itself, or the next of a whole round of named points chosen alike."""
        source, draft = self.sources[name], self._draft
        if not source.is_choice:
            return None
        head, *nested = re.findall(r"(\w+)\s*\(", source.text) or [""]
        is_unordered = any(word.unordered == 0 for word in WORDS.get(name_key(head), ()))
        if is_unordered and not nested and all(self._own(each) in scope.values() for each in scope):
            return name
        if name not in draft.known:
            return None
        alike = {
            each: _definition(draft, point, self.sources[each].number)
            for each, point in draft.known.items()
            if each in self.sources and self.sources[each].is_choice and each not in self._models
        }
        found, power = [], permutation
        while power:
            scope, trial = self._scope(self._uses(name), power), draft.trial(False)
            trial.clause = -1
            point = self._read(trial, source, scope)[source.outputs.index(name)]
            wanted = _definition(trial, str(point), -1)
            if wanted == alike[name]:
                found.append(name)
            elif len(others := [each for each in alike if alike[each] == wanted]) == 1:
                found += others
            else:
                return None
            power = _after(power, permutation)
        return found[0] if found[0] == name or not source.outputs[1:] else None

    def _suppositions_of(self, name: str) -> list[tuple[int, str]]:
        """Among those that come before `similarly`, the ones whose last choice this is."""
        draft, found = self._draft, []
        for number, text in self.suppositions:
            words = (each for each in Cursor(text).names() if each[:1].isupper() and each.isupper())
            if number < draft.clause and all(
                is_points(each, [*draft.known, *draft.things]) for each in words
            ):
                behind = self._behind(self._names_in(text))
                choices = [
                    each for each in self.sources if each in behind and self.sources[each].is_choice
                ]
                found += [(number, text)] * (choices[-1:] == [name] and name not in self._models)
        return found

    def _has_other_suppositions(self, name: str, permutation: Permutation) -> bool:
        """Whether what is supposed of this choice would speak of other things than before."""
        groups = []
        for _, text in self._suppositions_of(name):
            named = self._names_in(text)
            for each in named:  # what is made from the choice speaks of what else it is made from
                named += self._uses(each) if each != name and name in self._behind([each]) else []
            others = (each for each in named if each not in self.sources[name].outputs)
            groups.append([each for each in others if name not in self._behind([each])])
        images = {
            frozenset(self._key(self._image(n, permutation)) for n in each) for each in groups
        }
        return images != {frozenset(self._key(self._own(n)) for n in each) for each in groups}

    @staticmethod
    def _key(thing: Named) -> object:
        return repr(thing) if isinstance(thing, Quotient) else thing


def _definition(draft: Draft, point: str, clause: int) -> object:
    """Equal for points that are chosen in the same way."""
    stated = (each for at, each in draft.supposed if at == clause and point in each.points)
    conditions = (renamed(each, lambda name: "" if name == point else name) for each in stated)
    return (
        set(map(canonical, draft.action_of(point).calls)),
        set(draft.ties.get(point, ())),
        {
            (each.name, *map(frozenset, each.kind.arguments(each.points)))
            if isinstance(each, Position)
            else each
            for each in conditions
        },
    )
