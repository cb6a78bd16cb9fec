"""What introduces a point, and the plain way to say any action: by its loci, or by the table."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from tgfast.figure import holds
from tgfast.language import describe
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.curves import Circle, Line, curve_of
from tgfast.language.facts import Predicate
from tgfast.language.loci import ends_of, has_two_solutions, leaves_choice, loci_of
from tgfast.language.problem import Action, Call
from tgfast.report.statement.curve_words import CurveWords
from tgfast.report.statement.phrases import (
    ANY_POINT,
    Formula,
    Name,
    Part,
    Phrase,
    Several,
    as_locus,
    mentions,
    say,
)

MEETING = "{} <meets|meet> {} at @"
SECOND_MEETING = "{} <meets|meet> {} again at @"
COMMON_POINT = "a common point of {} and {}"
# What the first sentence says of the triangle, in this order.
OPENING_ROLES = (
    *("circumcircle", "circumcentre", "incircle", "incentre"),
    *("orthocentre", "centroid", "nine-point centre"),
)

_SLOTS = re.compile(r"(?:\{\w+\})+")
_CIRCLES_AND_SLOTS = re.compile(r"the circle about \{\w\} through \{\w\}|" + _SLOTS.pattern)


@dataclass(frozen=True)
class Definition:
    names: tuple[str, ...]
    phrase: Phrase
    is_noun: bool = True  # the phrase completes "Let X be"; otherwise it is a clause
    role: str = ""  # such as "orthocentre"
    is_choice: bool = False  # the words leave the points some freedom
    avoids: tuple[str, ...] = ()  # what "again" or "other than" means: the reader must know of it
    carries: tuple[Predicate, ...] = ()  # what its name tells a reader besides

    @cached_property
    def needs(self) -> frozenset[str]:
        return frozenset((*self.phrase.points, *self.avoids)) - set(self.names)

    @property
    def lines(self) -> tuple[Line, ...]:
        """The points that "BE meets CF at H" puts on one line."""
        is_meeting = self.role == "crossing" or self.phrase.template == SECOND_MEETING
        named = (slot for slot in self.phrase.slots if isinstance(slot, Name) and is_meeting)
        return tuple(Line(self.names + slot.points) for slot in named if slot.kind == "line")


def plainly(action: Action, curves: CurveWords) -> Definition:
    loci = loci_of(action)
    parts = [curves.of(locus) for locus in loci]
    said = [part for part in parts if part is not None]
    if len(said) == len(loci) == 2:
        return _meeting(action, curves, said)
    if loci:
        return _on_loci(action, loci, parts)
    return from_table(action, curves)


def _meeting(action: Action, curves: CurveWords, parts: list[Part]) -> Definition:
    names, loci = action.outputs, loci_of(action)
    is_round = [isinstance(curve_of(locus), Circle) for locus in loci]
    if is_round[0] and not is_round[1]:
        parts = parts[::-1]
    elif isinstance(parts[0], Name) and not is_round[1]:
        parts = parts if isinstance(parts[1], Name) else parts[::-1]
    meeting = Definition(names, Phrase(MEETING, tuple(parts), is_unordered=True), is_noun=False)
    if not any(is_round):
        return replace(meeting, role="crossing")
    if len(names) == 2:
        return replace(meeting, is_choice=True)
    first, second = (_members(names[0], locus, curves) for locus in loci)
    earlier = curves.setting.problem.points[: curves.setting.places[names[0]]]
    known = [p for p in earlier if p in first & second and curves.structure.apart(p, names[0])]
    is_new = all(curves.structure.apart(p, names[0]) for p in earlier if p in first & second)
    if known and is_new:
        phrase = replace(meeting.phrase, template=SECOND_MEETING)
        return replace(meeting, phrase=phrase, avoids=(known[0],))
    parts.sort(key=lambda part: not isinstance(part, Name))
    places = curves.setting.points
    for other in known or earlier:  # that it lies on both curves may take a theorem
        moved = {**places, names[0]: places[other]}
        is_common = known or all(holds(fact, moved) for fact in action.facts)
        if is_common and curves.structure.apart(other, names[0]):
            phrase = say(COMMON_POINT + ", other than {}", *parts, other)
            return Definition(names, phrase, avoids=(other,))
    return Definition(names, Phrase(COMMON_POINT, tuple(parts), True), is_choice=True)


def ends_met(action: Action, curves: CurveWords) -> list[str]:
    """The ends of its segments, rays and arcs that lie on its other loci, and are not meant."""
    point, places = action.outputs[0], curves.setting.points

    def is_on(end: str, locus: Call) -> bool:
        facts = Action(action.outputs, (locus,)).facts
        moved = {**places, point: places[end]}
        return end in _members(point, locus, curves) or all(holds(each, moved) for each in facts)

    ends = (end for call in action.calls for end in ends_of(call))
    return [end for end in ends if all(is_on(end, locus) for locus in action.calls)]


def _members(point: str, locus: Call, curves: CurveWords) -> frozenset[str]:
    """The points that evidently lie on a locus of this point."""
    structure, inputs = curves.structure, locus.inputs
    match locus.construction:
        case "OnCircle":
            return frozenset(structure.rim(*inputs))
        case "OnCircumcircle":
            return frozenset(structure.circle_through(*inputs).through)
        case "OnDiameterCircle":
            arms = {p: [structure.line(p, end) for end in inputs] for p in curves.setting.places}
            return frozenset(inputs).union(p for p in arms if structure.are_perpendicular(*arms[p]))
        case "OnPerpBisector":
            return frozenset(p for p in structure.rims if inputs[1] in structure.rim(p, inputs[0]))
        case "OnMirroredLine":
            return frozenset(inputs[1:2])
    return curves.setting.line_of(point, locus) or frozenset(ends_of(locus))


def _on_loci(action: Action, loci: tuple[Call, ...], parts: list[Part | None]) -> Definition:
    places = [as_locus(part) for part in parts if part is not None]
    equations = [
        Formula(describe(fact), fact.points)
        for locus, part in zip(loci, parts, strict=True)
        if part is None
        for fact in Action(action.outputs, (locus,)).facts
    ]
    is_unique = len(loci) == 2 and not has_two_solutions(action)
    template = "the point" if is_unique else ANY_POINT
    slots: list[Part] = []
    for words, items in ((" on {}", places), (" such that {}", equations)):
        if items:
            template += words
            slots.append(items[0] if len(items) == 1 else Several(tuple(items)))
    if len(places) > 1:
        template = template.replace(ANY_POINT + " on", "a common point of")
    elif equations:
        template = template.replace(ANY_POINT, "a point")
    return Definition(action.outputs, say(template, *slots), is_choice=not is_unique)


def from_table(action: Action, curves: CurveWords | None = None) -> Definition:
    """With `curves`, a circle is called by what it is and not by its centre."""
    first, *others = (_table_phrase(call, action.outputs, curves) for call in action.calls)
    is_open = leaves_choice(action)
    if not others and len(action.outputs) == 1 and first.template.startswith("{} is the "):
        noun = Phrase(first.template.removeprefix("{} is "), first.slots[1:])
        return Definition(action.outputs, noun, is_choice=is_open)
    if first.template.startswith("{}"):
        if action.inputs and len(mentions(first.slots[0])) > 1:
            template = "choose @ so that " + first.template
        else:
            template = "let " + first.template.replace(" is ", " be ", 1).replace(
                " lies ", " lie ", 1
            )
        first = replace(first, template=template)
    if others:
        first = say("{}, where also {}", first, Several((*others,)) if others[1:] else others[0])
    return Definition(action.outputs, first, is_noun=False, is_choice=is_open)


def _table_phrase(call: Call, outputs: tuple[str, ...], curves: CurveWords | None) -> Phrase:
    entry = CONSTRUCTIONS[call.construction]
    actual = dict(zip(entry.slots, outputs + call.inputs, strict=True))
    pattern = _CIRCLES_AND_SLOTS if curves and outputs else _SLOTS
    slots: list[Part] = []
    for run in pattern.findall(entry.phrase):
        points = tuple(actual.get(slot, "") for slot in re.findall(r"\{(\w+)\}", run))
        if run == "{value}" and call.value is not None:
            number = f"{call.value * 180}°" if entry.value == "angle" else str(call.value)
            slots.append(Formula(number, ()))
        else:
            slots.append(curves.circle(*points) if curves and run[0] != "{" else Name(points))
    return Phrase(pattern.sub("{}", entry.phrase), tuple(slots))
