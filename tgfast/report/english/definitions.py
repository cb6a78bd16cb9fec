"""What introduces a point, and the plain way to say any action: by its loci, or by the table."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from tgfast.language import describe
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.facts import Predicate
from tgfast.language.problem import Action, Call
from tgfast.report.english.curves import Curves
from tgfast.report.english.phrases import Formula, Name, Part, Phrase, Several, as_subject, say
from tgfast.report.english.scene import loci_of

MEETING = "{} <meets|meet> {} at @"
SECOND_MEETING = "{} <meets|meet> {} again at @"
COMMON_POINT = "a common point of {} and {}"

_ROUND = ("OnCircle", "OnCircumcircle", "OnDiameterCircle", "AnyArc")
_UNIQUE = ("OnAngleCopy", "OnAngle")  # straight loci that are said by an equation
_SLOTS = re.compile(r"(?:\{\w+\})+")


@dataclass(frozen=True)
class Definition:
    names: tuple[str, ...]
    phrase: Phrase
    is_noun: bool = True  # the phrase completes "Let X be"; otherwise it is a clause
    role: str = ""  # such as "orthocentre"
    is_choice: bool = False  # the words leave the points some freedom
    presumes: tuple[str, ...] = ()  # points that the reader must know of, though they are not said
    carries: tuple[Predicate, ...] = ()  # what its name tells a reader besides

    @cached_property
    def needs(self) -> frozenset[str]:
        return frozenset((*self.phrase.points, *self.presumes)) - set(self.names)


def plainly(action: Action, curves: Curves) -> Definition:
    loci = loci_of(action)
    parts = [curves.of(locus) for locus in loci]
    said = [part for part in parts if part is not None]
    if len(said) == len(loci) == 2:
        return _meeting(action, curves, said)
    if loci:
        return _on_loci(action, loci, parts)
    return from_table(action)


def _meeting(action: Action, curves: Curves, parts: list[Part]) -> Definition:
    names, loci = action.outputs, loci_of(action)
    if loci[0].construction in _ROUND and loci[1].construction not in _ROUND:
        parts = parts[::-1]
    elif isinstance(parts[0], Name) and loci[1].construction not in _ROUND:
        parts = parts if isinstance(parts[1], Name) else parts[::-1]
    meeting = Definition(names, Phrase(MEETING, tuple(parts), is_unordered=True), is_noun=False)
    if not any(locus.construction in _ROUND for locus in loci):
        return replace(meeting, role="crossing")
    if len(names) == 2:
        return replace(meeting, is_choice=True)
    first, second = (_members(names[0], locus, curves) for locus in loci)
    earlier = curves.scene.problem.points[: curves.scene.places[names[0]]]
    known = [p for p in earlier if p in first & second and curves.structure.apart(p, names[0])]
    if known:
        phrase = replace(meeting.phrase, template=SECOND_MEETING)
        return replace(meeting, phrase=phrase, presumes=(known[0],))
    return Definition(names, replace(meeting.phrase, template=COMMON_POINT), is_choice=True)


def _members(point: str, locus: Call, curves: Curves) -> frozenset[str]:
    """The points that evidently lie on a locus of this point."""
    structure, inputs = curves.structure, locus.inputs
    match locus.construction:
        case "OnCircle":
            return frozenset(structure.rim(*inputs))
        case "OnCircumcircle" | "OnDiameterCircle":
            centre = structure.centre_of(*inputs) if len(inputs) == 3 else None
            return frozenset(structure.rim(centre, inputs[0]) if centre else inputs)
        case "OnPerpBisector":
            return frozenset(p for p in structure.rims if inputs[1] in structure.rim(p, inputs[0]))
        case "AnyPoint" | "OnMirroredLine":
            return frozenset(inputs if len(inputs) == 2 else inputs[1:2])
        case "OnRay" | "OnOppositeRay":
            return frozenset(inputs[:1])
    return curves.scene.line_of(point, locus) or frozenset()


def _on_loci(action: Action, loci: tuple[Call, ...], parts: list[Part | None]) -> Definition:
    places = [as_subject(part) for part in parts if part is not None]
    equations = [
        Formula(describe(fact), fact.points)
        for locus, part in zip(loci, parts, strict=True)
        if part is None
        for fact in Action(action.outputs, (locus,)).facts
    ]
    is_unique = len(loci) == 2 and all(
        locus.construction in _UNIQUE if part is None else locus.construction not in _ROUND
        for locus, part in zip(loci, parts, strict=True)
    )
    template = "the point" if is_unique else "[a point|points]"
    slots: list[Part] = []
    for words, items in ((" on {}", places), (" such that {}", equations)):
        if items:
            template += words
            slots.append(items[0] if len(items) == 1 else Several(tuple(items)))
    if len(places) > 1:
        template = template.replace("[a point|points] on", "a common point of")
    elif equations:
        template = template.replace("[a point|points]", "a point")
    return Definition(action.outputs, say(template, *slots), is_choice=not is_unique)


def from_table(action: Action) -> Definition:
    first, *others = (_table_phrase(call, action.outputs) for call in action.calls)
    entry = CONSTRUCTIONS[action.calls[0].construction]
    is_open = any(word in entry.draw for word in ("free", "either", "on(", "circle("))
    if not others and len(action.outputs) == 1 and entry.phrase.startswith("{X} is "):
        noun = Phrase(first.template.removeprefix("{} is "), first.slots[1:])
        return Definition(action.outputs, noun, is_choice=is_open)
    if re.match(r"\{\} (is|lies) ", first.template):
        verb = "be" if first.template.startswith("{} is") else "lie"
        first = replace(first, template=f"let {{}} {verb} {first.template.split(' ', 2)[2]}")
    elif first.template.startswith("{}"):
        first = replace(first, template="suppose that " + first.template)
    if others:
        first = say(
            "{}, where also {}", first, others[0] if len(others) == 1 else Several((*others,))
        )
    return Definition(action.outputs, first, is_noun=False, is_choice=is_open)


def _table_phrase(call: Call, outputs: tuple[str, ...]) -> Phrase:
    entry = CONSTRUCTIONS[call.construction]
    actual = dict(zip(entry.slots, outputs + call.inputs, strict=True))
    slots = [
        Formula(f"{call.value * 180}°", ())
        if run == "{value}" and call.value is not None
        else Name(tuple(actual[slot] for slot in re.findall(r"\w+", run)))
        for run in _SLOTS.findall(entry.phrase)
    ]
    return Phrase(_SLOTS.sub("{}", entry.phrase), tuple(slots))
