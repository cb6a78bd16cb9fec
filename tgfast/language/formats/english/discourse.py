"""What the sentences so far have said, and what "it" and "the circle" may point back to."""

from collections.abc import Iterable, Sequence
from copy import copy
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from tgfast.language.formats.english import terms
from tgfast.language.formats.english.incidence import Incidence
from tgfast.language.formats.english.syntax import Predicate
from tgfast.language.formats.english.terms import Kinds, MisfitError, Term, names_in

_Option = TypeVar("_Option")

# `described`: the goal takes it for granted, so it defines something there or must be proved too.
# `aside`: it follows the goal, and may only define.
Role: TypeAlias = Literal["given", "described", "aside"]
MARKS = (
    "fixed",
    "moving",
    "arbitrary",
    "semicircle",
    "end",
)  # said of a name, but no facts of a figure
_REDEFINED = 0.8  # the cost of reading a phrase as a second definition of a name


class Stated(NamedTuple):
    fact: Term
    role: Role
    sentence: int
    owner: str  # the name that it was said of


class Goal(NamedTuple):
    claims: tuple[Term, ...]
    sentence: int


class Mention(NamedTuple):
    head: str  # the noun, if there was one
    things: tuple[Term, ...]


class Choices:
    """Picks among a phrase's meanings. A sentence is read again for each other run of picks."""

    def __init__(self, picks: Sequence[int] = ()) -> None:
        self._picks = picks
        self._counts: list[int] = []
        self.cost = 0.0

    def choose(self, options: Sequence[_Option], step: float) -> _Option:
        """Each option costs `step` more than the one before."""
        if len(options) == 1:
            return options[0]
        at = len(self._counts)
        pick = self._picks[at] if at < len(self._picks) else 0
        self._counts.append(len(options))
        self.cost += step * pick
        return options[pick]

    def others(self) -> list[tuple[int, ...]]:
        """The runs that first differ from this one at a choice that it met for the first time."""
        picks = (*self._picks, *[0] * len(self._counts))
        places = range(len(self._picks), len(self._counts))
        return [(*picks[:at], pick) for at in places for pick in range(1, self._counts[at])]


class Discourse:
    def __init__(self, points: Iterable[str], names: Iterable[str], main: Term | None) -> None:
        self.written = frozenset(names)  # all the names of the text
        self.kinds: dict[str, Kinds] = dict.fromkeys(points, terms.POINT)
        self.born: dict[str, int] = {}  # the sentence of a name's first use, in order of use
        self.declared: dict[str, int] = {}  # the sentence that says what it is
        self.ends: set[str] = set()  # as D in "the altitude AD", which lies on the side opposite
        self.unnamed: set[str] = set()
        self.definite: set[str] = set()  # those unnamed ones that "the" stood before
        self.barred: set[Term] = set()  # pairs that were written with a bar, or as (AB)
        self.marks: set[tuple[str, str]] = set()
        self.stated: list[Stated] = []
        self.unstated: list[Term] = []  # of the phrases that are being read
        self.goals: list[Goal] = []
        self.mentions: list[Mention] = []
        self.polygons: list[Term] = [main] if main else []  # the main one first
        self.subjects: tuple[Term, ...] = ()  # of the last clause
        self.predicates: tuple[Predicate, ...] = ()  # and what it said of them
        self.topic: tuple[Term, ...] = ()  # of the predicate that is being read
        self.sentence = 0
        self.role: Role = "given"
        self.choices = Choices()

    def copy(self) -> "Discourse":
        made = copy(self)
        for field, value in vars(self).items():
            if isinstance(value, dict | set | list):
                setattr(made, field, copy(value))
        return made

    @property
    def facts(self) -> list[Term]:
        return [*(each.fact for each in self.stated), *self.unstated]

    def name(self, text: str) -> Term:
        is_capital = text[0].isascii() and text[0].isupper()
        self.kinds.setdefault(text, terms.NAMEABLE - (frozenset() if is_capital else terms.POINT))
        self.born.setdefault(text, self.sentence)
        return terms.name(text)

    def fresh(self, kind: str) -> Term:
        """A name that the text does not use."""
        letter = {"point": "X", "line": "l", "circle": "w"}.get(kind, "k")
        taken = self.written | self.born.keys()
        text = next(f"{letter}{n}" for n in range(1, 10**4) if f"{letter}{n}" not in taken)
        self.kinds[text] = frozenset({kind})
        self.unnamed.add(text)
        return self.name(text)

    def declare(self, thing: Term) -> None:
        for each in thing.parts if thing.kind in ("segment", "polygon") else [thing]:
            if each.is_name:
                self.declared.setdefault(each.head, self.sentence)

    def kinds_of(self, thing: Term) -> Kinds:
        return self.kinds[thing.head] if thing.is_name else frozenset({thing.kind})

    def narrow(self, thing: Term, kinds: Kinds) -> None:
        if not self.kinds_of(thing) & kinds:
            what = f"`{thing.head}`" if thing.is_name else f"a {thing.kind}"
            raise MisfitError(f"{what} stands where {' or '.join(sorted(kinds))} is needed")
        if thing.is_name:
            self.kinds[thing.head] &= kinds

    def state(self, facts: Iterable[Term]) -> None:
        for fact in facts:
            if fact.head in MARKS:
                self.ends.update(each.head for each in fact.parts if fact.head == "end")
                self.marks.update((fact.head, each) for each in self._marked(fact.parts[0]))
                continue
            if fact.head == "same" and self._is_old(fact.parts[0]):
                self.choices.cost += _REDEFINED * (not self.incidence().is_evident(fact))
            fact, owner = self._owned(fact)
            self.stated.append(Stated(fact, self.role, self.sentence, owner))

    def check_places(self) -> None:
        """A point on both AB and AC would be A, which no author means."""
        places = [
            each.fact.parts
            for each in self.stated
            if each.fact.head == "on" and each.fact.parts[1].kind == "segment"
            if each.fact.parts[0].is_name and each.fact.parts[0].head not in self.unnamed
        ]
        for (point, one), (same, other) in combinations(places, 2):
            shared = {*one.parts} & {*other.parts} if point == same else set()
            is_corner = len(shared) == 1 and point not in (*one.parts, *other.parts)
            if is_corner and (corner := shared.pop()).is_name and not self._is_row(one, other):
                raise MisfitError(f"it makes `{point.head}` and `{corner.head}` one point")

    def _is_row(self, one: Term, other: Term) -> bool:
        """Whether the points of these two lines are said to be collinear."""
        known, points = self.incidence(), {*one.parts, *other.parts}
        rows = (e.fact for e in self.stated if e.fact.head in ("coll", "between", "in_this_order"))
        lines = (e for each in self.stated for e in each.fact.parts[1:] if each.fact.head == "on")
        return any(points <= {*each.parts} for each in rows) or any(
            all(known.lies(point, each) for point in points) for each in (one, other, *lines)
        )

    def ask(self, claims: Sequence[Term]) -> None:
        for claim in claims:
            self._name_all(claim)
        self.goals.append(Goal((*claims,), self.sentence))

    def _name_all(self, fact: Term) -> None:
        """The main polygon may not have been named yet."""
        for each in sorted(names_in(fact)):
            self.name(each)

    def _is_old(self, thing: Term) -> bool:
        return thing.is_name and self.declared.get(thing.head, self.sentence) < self.sentence

    def _marked(self, thing: Term) -> list[str]:
        """A variable chord has ends that vary, unless they were there before."""
        names = sorted(names_in(thing))
        return [each for each in names if thing.is_name or self.born.get(each) == self.sentence]

    def _owned(self, fact: Term) -> tuple[Term, str]:
        """It is about its first name if that is new. Otherwise it is about its latest name."""
        self._name_all(fact)
        first, order = fact.parts[0], [*self.born]
        owner = max(names_in(fact), key=order.index, default="")
        if fact.head == "end_on":  # it is about a line, and about its end only if that is new
            is_new = first.is_name and first.head not in self.declared
            self.ends.update([first.head] * is_new)
            return terms.unflipped(fact), first.head * is_new
        if ends := [e.head for e in first.parts if first.kind == "segment" and e.head in self.ends]:
            owner = ends[-1] if self.born[ends[-1]] == self.sentence else owner
        if first.is_name and self.declared.get(first.head, self.sentence) == self.sentence:
            owner = first.head
            if fact.head in ("on", "same", "between") and owner not in self.ends:
                self.declare(first)
        return terms.unflipped(fact), owner

    def mention(self, head: str, things: Sequence[Term]) -> None:
        self.mentions.append(Mention(head, (*things,)))
        self.polygons += [e for e in things if e.kind == "polygon" and e not in self.polygons]

    def recent(self, is_plural: bool | None = None) -> list[Mention]:
        """The latest first. The things of a list are also there one by one."""
        found: dict[tuple[Term, ...], Mention] = {}
        for each in reversed(self.mentions):
            alone = [Mention(each.head, (thing,)) for thing in reversed(each.things)]
            for one in (each, *alone):
                if is_plural in (None, len(one.things) > 1) and not found.get(one.things, one).head:
                    found[one.things] = one
                elif is_plural in (None, len(one.things) > 1):
                    found.setdefault(one.things, one)
        return [*found.values()]

    def incidence(self) -> Incidence:
        return Incidence(each.fact for each in self.stated)

    def circles(self, points: Sequence[Term]) -> list[Term]:
        """Those that a phrase about these points may leave unsaid, the likeliest first."""
        known = self.incidence()
        things = (each.things[0] for each in self.recent(is_plural=False))
        found = [each for each in things if self.kinds_of(each) == {"circle"}]
        # A triangle ABC that goes without saying yields to any circle that was spoken of.
        mentioned = {thing for each in self.mentions for thing in each.things}
        for shape in [each for each in self.polygons if each in mentioned or not found]:
            circle = terms.circumcircle(shape)
            is_cyclic = known.is_evident(terms.fact("cyclic", *shape.parts))
            if is_cyclic and points and {*points} <= {*shape.parts}:
                found.append(circle)
        scores = [sum(known.lies(point, each) for point in points) for each in found]
        best: list[Term] = []
        for circle, score in zip(found, scores, strict=True):
            if score == max(scores) and not any(known.is_same(circle, each) for each in best):
                best.append(circle)
        return best
