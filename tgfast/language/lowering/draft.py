"""A problem while it is lowered: its unnamed points, and what holds by construction."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count
from typing import NamedTuple, TypeAlias

from tgfast.language.authored import math
from tgfast.language.builder import ProblemBuilder
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.errors import InputError
from tgfast.language.facts import Claim, Condition, Negation, Predicate, renamed
from tgfast.language.incidence import Crowd, Incidence
from tgfast.language.loci import confines, has_two_solutions, is_loose, leaves_choice
from tgfast.language.lowering.crowds import crowds_of
from tgfast.language.notation import write_points
from tgfast.language.polynomials import Quotient
from tgfast.language.problem import Action, Call, Origin

HERE = ""  # stands for the new point in a condition on it
ITSELF = "\x01"  # stands for the words of a curve that is still being made

_LETTERS = {
    **dict.fromkeys(("CircumscribedCircle", "Free"), "O"),
    **dict.fromkeys(("InCenter", "ExCenter"), "I"),
    **dict.fromkeys(("Foot", "NearestTouch"), "T"),
    **{"MidPoint": "M", "OrthoCenter": "H"},
}
# The calls of one output that these contain, with the places of their inputs among all the slots.
_CONTAINED = {
    "InCircle": "Foot 536; Foot 634; Foot 435; InCenter 456",
    "ExCircle": "Foot 536; Foot 634; Foot 435; ExCenter 456",
    "Centroid": "MidPoint 56; MidPoint 64; MidPoint 45; IntersectLineLine 4051",
    "NinePointCenter": "MidPoint 56; MidPoint 64; MidPoint 45; CircumscribedCircle 012",
}


@dataclass(frozen=True)
class Curve:
    """A line or a circle, or a part of one."""

    is_line: bool
    locus: Call
    through: tuple[str, ...] = ()
    centre: str | None = None
    bounds: tuple[Condition, ...] = ()  # on HERE, for a ray, a segment or an arc
    words: str = field(default="", compare=False)

    @property
    def points(self) -> tuple[str, ...]:
        """Those that it is made of."""
        return (*self.locus.inputs, *self.through)

    def renamed(self, new: Callable[[str], str]) -> "Curve":
        locus = replace(self.locus, inputs=tuple(map(new, self.locus.inputs)))
        bounds = tuple(renamed(bound, lambda point: point and new(point)) for bound in self.bounds)
        centre = self.centre and new(self.centre)
        return Curve(self.is_line, locus, tuple(map(new, self.through)), centre, bounds)


# A point, a curve, the corners of a polygon, or a quantity.
Thing: TypeAlias = str | Curve | tuple[str, ...] | Quotient
Statements: TypeAlias = list[Claim | Condition]


class Definition(NamedTuple):
    """Of one or more points. If it is unique, it is made once however often it is written."""

    outputs: tuple[str, ...]
    calls: tuple[Call, ...]
    conditions: tuple[Condition, ...]
    is_unique: bool
    clause: int


@dataclass
class Draft:
    """`names` gives the author's names to points that lowering makes, by their serial numbers.

    They are known from an earlier pass, since a point may be named long after it was needed.
    """

    builder: ProblemBuilder
    names: dict[int, str] = field(default_factory=dict)
    taken: set[str] = field(default_factory=set)  # no new point gets these names
    origin: Origin | None = None
    clause: int = 0
    part: str = "definition"  # or "assumed", "claimed", "auxiliary", or "lone" outside a problem
    is_lowered: bool = False  # whether it says anything that a problem of points does not keep
    made: list[str] = field(default_factory=list)
    known: dict[str, str] = field(default_factory=dict)  # the author's points, as they were made
    things: dict[str, Curve | Quotient] = field(default_factory=dict)  # by the author's names
    curves: list[Curve] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)
    words: dict[str, str] = field(default_factory=dict)  # for points that were made
    noted: list[Predicate] = field(default_factory=list)  # true by construction, but no seed facts
    supposed: list[tuple[int, Claim | Condition]] = field(default_factory=list)  # with the clause
    presupposed: list[tuple[str, Statements]] = field(default_factory=list)  # with their words
    touching: list[set[Curve]] = field(default_factory=list)  # pairs of circles
    crowds: list[Crowd] = field(default_factory=list)
    # With the clause. An action is worded only if the problem turns out to need its sentences.
    sentences: list[tuple[int, str | Action]] = field(default_factory=list)
    mentioned: list[str] = field(default_factory=list)  # made points that the sentences name
    naming: Sequence[str] = ()  # the names that the present clause gives
    corners: Sequence[str] = ()  # the names of the first polygon
    ties: dict[str, tuple[str, ...]] = field(default_factory=dict)  # see `inputs_of`
    gaps: list[tuple[str, ...]] = field(default_factory=list)  # distances to lines, which may be 0
    lacks_unit: Origin | None = None  # where one was needed, until one is given
    incentres: dict[frozenset[str], str] = field(default_factory=dict)  # of tangential openings
    foreseen: Sequence[str | Curve] = ()  # what a `FreeCircle` will be assumed to pass or touch
    aside: str = ""  # what the word that is being lowered adds to its English
    used: set[str] = field(default_factory=set)  # of the named quantities
    has_circles: bool = False  # `w = Circumcircle(A, B, C)` names the circle, and not its centre
    has_centres: bool = False  # it names the centre, which also stands for the circle
    varies: bool = False  # whether the problem has a `vary`
    varied: list[str] = field(default_factory=list)
    constants: list[str] = field(
        default_factory=list
    )  # points of units, free numbers and scaffolds

    def trial(self, is_worded: bool = True) -> "Draft":
        """A copy on which a clause can be read without effect, but perhaps for its sentences."""
        shared = ("sentences", "taken", "used") if is_worded else ("used",)
        own = {k: copy(v) for k, v in vars(self).items() if type(v) in (list, dict, set)}
        return replace(
            self, builder=self.builder.fork(), **{k: own[k] for k in own if k not in shared}
        )

    def facts(self) -> list[Predicate]:
        return [*self.builder.seed_facts, *self.noted]

    def incidence(self, without: str = "") -> Incidence:
        facts = [f for f in self.facts() if without not in f.points] if without else self.facts()
        return Incidence(facts, crowds=self.crowds)

    def note(self, name: str, *points: str) -> None:
        if self.part != "auxiliary":
            self.noted.append(Predicate(name, points))

    def construct(self, action: Action, conditions: Sequence[Condition] = ()) -> None:
        """An action whose points have their names."""
        if self.part != "auxiliary":
            self.builder.check_stated(action.inputs)
        is_unique = not is_loose(action) and (bool(conditions) or not leaves_choice(action))
        if self.made and self.part != "auxiliary" and action.shuns is None:
            # Only a choice that the author names shuns other points, and only those named so far.
            is_own = not is_unique and any(p in self.naming for p in action.outputs)
            named = (p for p in self.builder.points if p in self.known.values() or p in self.naming)
            action = replace(action, shuns=(*named, *action.outputs) if is_own else ())
        known, earlier = self.incidence(), self.builder.actions + self.builder.auxiliaries
        self.builder.construct(action, auxiliary=self.part == "auxiliary")
        self.crowds += crowds_of(known, action, earlier)
        self.definitions.append(
            Definition(action.outputs, action.calls, (*conditions,), is_unique, self.clause)
        )
        name, slots = action.calls[0].construction, action.outputs + action.inputs
        for point, text in zip(
            slots, filter(None, _CONTAINED.get(name, "").split(";")), strict=False
        ):
            inner, places = text.split()
            call = Call(inner, tuple(slots[int(at)] for at in places))
            self.definitions.append(Definition((point,), (call,), (), True, self.clause))
        if name in ("InCircle", "ExCircle"):
            for other in slots[1:3]:
                self.note("cong", slots[3], slots[0], slots[3], other)
        for condition in conditions:
            self.suppose(at(condition, action.outputs[0]))

    def find(self, calls: Sequence[Call], conditions: Sequence[Condition] = ()) -> list[Definition]:
        key = set(map(canonical, calls)), set(conditions)
        return [
            each
            for each in self.definitions
            if (set(map(canonical, each.calls)), set(each.conditions)) == key
        ]

    def points(
        self,
        calls: Sequence[Call],
        conditions: Sequence[Condition] = (),
        letters: str = "",
        may_shun: bool = True,
    ) -> tuple[str, ...]:
        """`conditions` are given only where they leave one solution."""
        self.is_lowered = True
        if found := [each for each in self.find(calls, conditions) if each.is_unique]:
            return found[0].outputs
        if self.part == "lone":
            raise InputError("this needs further points, so it can stand only in a problem")
        name = calls[0].construction
        slots = CONSTRUCTIONS[name].outputs.split()
        default = slots if slots[1:] else _LETTERS.get(name, "X") if len(calls) == 1 else "X"
        outputs = tuple(map(self.new_name, letters or default))
        unnamed = tuple(point for point in outputs if point not in self.names.values())
        action = Action(outputs, (*calls,), self.origin, self.part == "claimed", unnamed)
        action = action if may_shun else replace(action, shuns=())
        self.construct(action, conditions)
        return outputs

    def point(self, construction: str, *inputs: str, letter: str = "") -> str:
        return self.points([Call(construction, inputs)], letters=letter)[0]

    def suppose(self, *statements: Claim | Condition) -> None:
        """As a part of a definition. An auxiliary is a hint, and may do without its conditions."""
        for statement in statements:
            if self.part == "lone" or (self.part == "auxiliary" and isinstance(statement, Claim)):
                raise InputError("this assumes something, so it can stand only in a statement")
            if self.part != "auxiliary" and not self.is_supposed(statement):
                self.assume(statement)

    def assume(self, statement: Claim | Condition) -> None:
        self.builder.assume(statement, self.origin or self.builder.origin)
        self.supposed.append((self.clause, statement))

    def is_supposed(self, statement: Claim | Condition) -> bool:
        return any(each == statement for _, each in self.supposed)

    def presuppose(self, words: str, statements: Iterable[Claim | Condition]) -> None:
        """What a definition takes for granted is proved too, unless the problem assumes it."""
        if (statements := list(statements)) and self.part != "auxiliary":
            self.presupposed.append((words, statements))

    def say(self, sentence: str | Action) -> None:
        if self.part != "auxiliary":
            self.sentences.append((self.clause, sentence))

    def words_for(self, *points: str) -> str:
        """An unnamed point is described, unless a sentence has introduced it."""
        match points:
            case [point] if self.is_unnamed(point) and point not in self.mentioned:
                return self.words.get(point) or math(point)
        return math(write_points(points))

    def name_contact(self, point: str, curve: Curve) -> None:
        if self.is_unnamed(point) and curve.words:
            self.words[point] = f"the point where {ITSELF} touches {curve.words}"

    def is_unnamed(self, point: str) -> bool:
        return point in self.made and point not in self.known.values()

    def inputs_of(self, point: str) -> tuple[str, ...]:
        """A free point that lowering made is tied to the arguments of the call that needed it."""
        return self.action_of(point).inputs + self.ties.get(point, ())

    def tautology(self) -> Predicate:
        """Stands for a claim that the constructions make true as they are."""
        return Predicate("cong", tuple(self.builder.points)[:2] * 2)

    def narrows(self, earlier: "Draft") -> bool:
        """Whether what was read since then needs points that only some figures have."""
        new = self.definitions[len(earlier.definitions) :]
        own = {at(each, d.outputs[0]) for d in new for each in d.conditions}
        stated = (each for _, each in self.supposed[len(earlier.supposed) :] if each not in own)
        actions = [(self.action_of(each.outputs[0]), each.conditions) for each in new]
        return any(
            _is_confined(a) or (has_two_solutions(a) and not again) for a, again in actions
        ) or any(not isinstance(each, Negation) and len(each.points) > 2 for each in stated)

    def action_of(self, point: str) -> Action:
        return next(
            each
            for each in self.builder.actions + self.builder.auxiliaries
            if point in each.outputs
        )

    def new_name(self, letter: str) -> str:
        names = (f"{letter}{number or ''}" for number in count())
        name = self.names.get(len(self.made)) or next(n for n in names if n not in self.taken)
        self.taken.add(name)
        self.made.append(name)
        return name


def _is_confined(action: Action) -> bool:
    """A ray always meets a circle about its origin."""
    ray, circle = action.calls[0], action.calls[-1]
    is_radial = circle.construction in ("AtRatio", "AtProportion") and "Ray" in ray.construction
    return confines(action) and not (is_radial and ray.inputs[0] == circle.inputs[0])


def points_of(thing: object) -> tuple[str, ...]:
    if isinstance(thing, Curve | Quotient):
        return thing.points
    return (thing,) if isinstance(thing, str) else thing if isinstance(thing, tuple) else ()


def at(condition: Condition, point: str) -> Condition:
    return renamed(condition, lambda each: each or point)


@lru_cache(maxsize=4096)
def canonical(call: Call) -> tuple[object, ...]:
    """The same for all the orders of the inputs that change nothing."""
    entry = CONSTRUCTIONS[call.construction]
    slots, orders = entry.inputs.split(), [call.inputs]
    for order in orders:
        for symmetry in filter(None, entry.symmetries.split(";")):
            other = tuple(order[slots.index(slot)] for slot in symmetry.split())
            orders += [other] * (other not in orders)
    return call.construction, min(orders), call.value
