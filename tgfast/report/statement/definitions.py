"""What introduces a point: a classical name, or else its loci, or else the words of the table.

A classical name comes from the structure of the construction, and never from the figure.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, combinations, permutations, product

from tgfast.figure import holds
from tgfast.language import describe
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.curves import Line
from tgfast.language.facts import Predicate
from tgfast.language.loci import (
    confines,
    constrains,
    ends_of,
    has_two_solutions,
    leaves_choice,
    loci_of,
)
from tgfast.language.problem import Action, Call
from tgfast.report.statement.curve_words import REFLECTION, CurveWords, arc_by, is_round
from tgfast.report.statement.phrases import (
    ANY_POINT,
    THE_POINT,
    Formula,
    Name,
    Part,
    Phrase,
    listed,
    say,
)
from tgfast.report.statement.setting import Setting

MEETING = "{} <meets|meet> {} at @"
SECOND_MEETING = "{} <meets|meet> {} again at @"
COMMON_POINT = "a common point of {} and {}"
TOUCHES = "{} <touches|touch> {} at @"
POINT_ON = ANY_POINT + " on {}"
CENTRES = ("circumcentre", "incentre", "orthocentre", "centroid", "nine-point centre")
# What the first sentence says of the triangle, in this order.
OPENING_ROLES = (
    *("circumcircle", "circumcentre", "incircle", "incentre"),
    *("orthocentre", "centroid", "nine-point centre"),
)

_SLOTS = re.compile(r"(?:\{\w+\})+")
_CIRCLES_AND_SLOTS = re.compile(r"the circle about \{\w\} through \{\w\}|" + _SLOTS.pattern)

FOOT = "the [foot|feet] of the [perpendicular|perpendiculars] from {} to {}"
ALTITUDE_FOOT = "the [foot|feet] of the [altitude|altitudes] of {} from {}"
MIDPOINT = "the [midpoint|midpoints] of {}"
ANTIPODE = "the [antipode|antipodes] of {} on {}"
CENTRE = "the [centre|centres] of {}"
EXCENTRE = "the [excentre|excentres] of ~[triangle|triangles] {} opposite {}"
CONJUGATE = "the isogonal [conjugate|conjugates] of {} in ~[triangle|triangles] {}"
_PARALLELOGRAMS = "is a parallelogram", "<is|are> <a parallelogram|parallelograms>"
# Each point of these has a name of its own.
_SEPARABLE = ("InCircle", "ExCircle", "Centroid", "NinePointCenter")


@dataclass(frozen=True)
class Definition:
    names: tuple[str, ...]
    phrase: Phrase
    is_noun: bool = True  # the phrase completes "Let X be"; otherwise it is a clause
    role: str = ""  # such as "orthocentre"
    is_choice: bool = False  # the words leave the points some freedom
    avoids: tuple[str, ...] = ()  # what "again" or "other than" means: the reader must know of it
    carries: tuple[Predicate, ...] = ()  # what its name tells a reader besides
    demands: tuple[Phrase, ...] = ()  # what follows "such that"

    @cached_property
    def needs(self) -> frozenset[str]:
        points = (point for each in (self.phrase, *self.demands) for point in each.points)
        return frozenset((*points, *self.avoids)) - set(self.names)

    @property
    def lines(self) -> tuple[Line, ...]:
        """The points that "BE meets CF at H" puts on one line."""
        is_meeting = self.role == "crossing" or self.phrase.template == SECOND_MEETING
        named = (slot for slot in self.phrase.slots if isinstance(slot, Name) and is_meeting)
        return tuple(Line(self.names + slot.points) for slot in named if slot.kind == "line")


def centre_template(role: str) -> str:
    word = role.split()[-1]
    return f"the {role.removesuffix(word)}[{word}|{word}s] of ~[triangle|triangles] {{}}"


def in_speaking_order(curves: Sequence[Part]) -> tuple[Part, ...]:
    """A line meets a circle, and a line that is described meets one that has a name."""
    return tuple(sorted(curves, key=lambda c: (is_round(c), isinstance(c, Name) > is_round(c))))


def plainly(action: Action, curves: CurveWords) -> Definition:
    if action.calls == (Call("Free"),):
        return Definition(action.outputs, say(ANY_POINT), is_choice=True)
    loci = loci_of(action)
    parts = [curves.of(locus) for locus in loci]
    if len(loci) == 2 and all(parts):
        return _meeting(action, curves, [*filter(None, parts)])
    return _on_loci(action, loci, parts) if loci else from_table(action, curves)


def _meeting(action: Action, curves: CurveWords, parts: list[Part]) -> Definition:
    names, loci = action.outputs, loci_of(action)
    parts = [*in_speaking_order(parts)]
    meeting = Definition(names, Phrase(MEETING, tuple(parts), is_unordered=True), is_noun=False)
    if not any(map(is_round, parts)):
        return replace(meeting, role="crossing")
    if len(names) == 2:
        return replace(meeting, is_choice=True)
    first, second = (members(names[0], locus, curves) for locus in loci)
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
        return end in members(point, locus, curves) or all(holds(each, moved) for each in facts)

    ends = (end for call in action.calls for end in ends_of(call))
    return [end for end in ends if all(is_on(end, locus) for locus in action.calls)]


def lies_with(second: Definition, first: Definition, setting: Setting) -> bool:
    """Whether it is evidently another point of the loci of the first."""
    point, other = first.names[0], second.names[0]
    curves = CurveWords(setting, frozenset(), len(setting.places))
    on_all = all(other in members(point, each, curves) for each in loci_of(setting.makers[point]))
    return on_all and setting.structure.apart(point, other) and not confines(setting.makers[point])


def members(point: str, locus: Call, curves: CurveWords) -> frozenset[str]:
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
    places = [part.as_locus() for part in parts if part is not None]
    equations = [
        say("{}", Formula(describe(fact), fact.points))
        for locus, part in zip(loci, parts, strict=True)
        if part is None
        for fact in Action(action.outputs, (locus,)).facts
    ]
    is_unique = len(loci) == 2 and not has_two_solutions(action)
    template = (THE_POINT if is_unique else ANY_POINT) + " on {}" * bool(places)
    template = "a common point of {}" if places[1:] else template
    phrase = say(template, *[listed(places)] if places else [])
    return Definition(action.outputs, phrase, is_choice=not is_unique, demands=(*equations,))


def from_table(action: Action, curves: CurveWords | None = None) -> Definition:
    """With `curves`, a circle is called by what it is and not by its centre."""
    first, *others = (_table_phrase(call, action.outputs, curves) for call in action.calls)
    is_open = leaves_choice(action)
    if not others and len(action.outputs) == 1 and first.template.startswith("{} is the "):
        noun = Phrase(first.template.removeprefix("{} is "), first.slots[1:])
        return Definition(action.outputs, noun, is_choice=is_open)
    if first.template.startswith("{}"):
        wish = "let " + first.template.replace(" is ", " be ", 1).replace(" lies ", " lie ", 1)
        is_joint = action.inputs and len(first.slots[0].points) > 1
        chosen = "choose @ so that " + first.template.replace(*_PARALLELOGRAMS)
        first = replace(first, template=chosen if is_joint else wish)
    if others:
        first = say("{}, where also {}", first, listed(others))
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


def define(point: str, setting: Setting, hidden: frozenset[str]) -> Definition | None:
    """The best definition that avoids the hidden points. It may define the point's fellows too."""
    action = setting.makers[point]
    curves = CurveWords(setting, hidden, min(map(setting.places.__getitem__, action.outputs)))
    options = (each for each in _options(point, action, curves) if curves.has(*each.needs))
    return next((each for each in options if hidden.isdisjoint(set(each.names) - {point})), None)


def _options(point: str, action: Action, curves: CurveWords) -> Iterator[Definition]:
    first = CONSTRUCTIONS[action.calls[0].construction]
    is_free = not first.inputs or (first.is_locus and len(action.calls) == 1)
    is_single = len(action.outputs) == 1 or first.name in _SEPARABLE
    if is_free or constrains(action) or confines(action) or not is_single:
        yield plainly(action, curves)
        return
    namer = _Namer(point, action, curves)
    if curves.setting.literal:
        yield from namer.as_constructed()
        yield plainly(action, curves)
        return
    yield from chain(namer.touching(), namer.contacts(), namer.midpoints())
    triangle = set(curves.setting.triangle)
    yield from (each for each in namer.centres() if each.needs == triangle)
    yield from chain(namer.reflections(), namer.arc_midpoints(), namer.as_constructed())
    yield plainly(action, curves)
    yield from namer.centres()


class _Namer:
    def __init__(self, point: str, action: Action, curves: CurveWords) -> None:
        self.point, self.action, self.curves = point, action, curves
        self.setting, self.structure = curves.setting, curves.structure

    def touching(self) -> Iterator[Definition]:
        if (circle := self.setting.touching.get(self.point)) is None:
            return
        corners, x = self.curves.figure(circle.corners), self.point
        bisecting = tuple(
            Predicate("eqangle", (b, a, b, x, b, x, b, c))
            for a, b, c in permutations(corners.points)
        )
        if circle.opposite is None:
            yield self._centre("incentre", corners.points, *bisecting)
        else:
            yield self._noun("excentre", say(EXCENTRE, corners, circle.opposite), *bisecting)

    def contacts(self) -> Iterator[Definition]:
        if self.point in self.setting.contacts:
            centre, ends = self.setting.contacts[self.point]
            if circle := self.curves.classical_circle(centre, self.point):
                phrase = say(TOUCHES, circle, Name(tuple(ends), "line"))
                yield Definition((self.point,), phrase, is_noun=False, role="contact")

    def midpoints(self) -> Iterator[Definition]:
        for middle, ends in self.structure.midpoints:
            if middle == self.point:
                yield self._noun("midpoint", say(MIDPOINT, self.curves.figure(ends)))

    def centres(self) -> Iterator[Definition]:
        return chain(self._orthocentres(), self._centroids(), self._circumcentres())

    def reflections(self) -> Iterator[Definition]:
        setting, curves = self.setting, self.curves
        for middle, ends in self.structure.midpoints:
            if self.point not in ends or setting.places[middle] > setting.places[self.point]:
                continue
            (source,) = ends - {self.point}
            if (circle := curves.classical_circle(middle, source)) is not None:
                yield self._noun("antipode", say(ANTIPODE, source, circle))
            ray = self.structure.line(source, middle)
            for mirror in setting.lines_through(middle):
                is_mirror = self.structure.are_perpendicular(ray, mirror)
                if is_mirror and (name := curves.by_points(mirror)):
                    yield self._reflection(source, name.as_locus())
            yield self._reflection(source, middle)
            for centre, others in self.structure.midpoints:
                if centre == middle and others != ends:
                    yield self._reflection(source, say(MIDPOINT, curves.figure(others)))

    def arc_midpoints(self) -> Iterator[Definition]:
        """Where a bisector meets the circumcircle again."""
        circles = [self.curves.of(locus) for locus in loci_of(self.action)]
        for line, circle in product(self.setting.lines_through(self.point), circles):
            if not isinstance(circle, Phrase) or circle.circle is None:
                continue
            for vertex, ends, is_external in self.setting.bisectors_on(line):
                is_inscribed = ends | {vertex} <= set(circle.circle.through)
                if is_inscribed and self.structure.apart(vertex, self.point):
                    name = self.curves.figure(ends)
                    arc = arc_by(name, circle, vertex, contains=is_external)
                    a, b = name.points
                    halves = Predicate("cong", (self.point, a, self.point, b))
                    yield self._noun("arc midpoint", say(MIDPOINT, arc), halves)

    def as_constructed(self) -> Iterator[Definition]:
        curves, inputs = self.curves, self.action.inputs
        match self.setting.construction_of(self.point), inputs:
            case "MidPoint", _:
                yield self._noun("midpoint", say(MIDPOINT, curves.figure(inputs)))
            case "InCenter" | "ExCenter", _:
                yield from self.touching()
            case "OrthoCenter", _:
                yield self._centre("orthocentre", inputs)
            case "CircumscribedCircle", _:
                yield self._centre("circumcentre", inputs)
            case "Centroid", _ if not self.setting.literal:
                yield self._centre("centroid", inputs)
            case "NinePointCenter", _ if not self.setting.literal:
                yield self._centre("nine-point centre", inputs)
            case "ExtendEqual", (source, middle):
                yield self._reflection(source, middle)
            case "Reflect", (source, a, b):
                yield self._reflection(source, curves.line(a, b).as_locus())
            case "MidArc", (start, end, centre):
                yield self._noun("arc midpoint", say(MIDPOINT, curves.arc(start, end, centre)))
            case "IsogonalConjugate", (*corners, source):
                yield self._noun("conjugate", say(CONJUGATE, source, curves.figure(corners)))
        yield from self._feet()

    def _feet(self) -> Iterator[Definition]:
        setting, corners, feet = self.setting, set(self.setting.triangle), []
        for base, upright in permutations(loci_of(self.action), 2):
            line, across = (setting.line_of(self.point, locus) for locus in (base, upright))
            if not line or not across or not self.structure.are_perpendicular(line, across):
                continue
            for apex in corners & across - line if len(corners & line) == 2 else ():
                triangle = self.curves.figure(corners)
                yield self._noun("altitude", say(ALTITUDE_FOOT, triangle, apex))
            # A line that the statement can name is not traded for a right angle.
            is_named = upright.construction == "OnLine" and self.curves.usable(across)[1:]
            if base.construction == "OnLine" and not is_named:
                given = upright.inputs[:1] if upright.construction == "OnPerpendicular" else ()
                sources = (*given, *self.curves.usable(across - line))
                side = self.curves.line(*base.inputs)
                feet += [self._noun("foot", say(FOOT, source, side)) for source in sources]
        yield from feet

    def _orthocentres(self) -> Iterator[Definition]:
        structure, usable = self.structure, self.curves.usable
        for first, second in combinations(self.setting.lines_through(self.point), 2):
            for a, b in product(usable(first - second), usable(second - first)):
                sides = (
                    [side for side in structure.lines_at(line, right_angle=True) if corner in side]
                    for line, corner in ((first, b), (second, a))
                )
                for one, other in product(*sides):
                    for c in usable(one & other):
                        if structure.is_triangle(a, b, c) and structure.apart(c, self.point):
                            third = Predicate("perp", (c, self.point, a, b))
                            yield self._centre("orthocentre", (a, b, c), third)

    def _centroids(self) -> Iterator[Definition]:
        structure = self.structure
        medians = (
            [
                (vertex, ends)
                for middle, ends in structure.midpoints
                if middle in line and not ends & line
                for vertex in self.curves.usable(line - {middle})
            ]
            for line in self.setting.lines_through(self.point)
        )
        for first, second in combinations(medians, 2):
            for (a, one), (b, other) in product(first, second):
                if a != b and one | {a} == other | {b}:
                    (c,) = one & other
                    feet = structure.line(c, self.point) & structure.line(a, b)
                    middles = (m for m, ends in structure.midpoints if ends == {a, b})
                    third = [Predicate("midp", (foot, a, b)) for foot in feet]
                    third += [Predicate("coll", (c, self.point, middle)) for middle in middles]
                    yield self._centre("centroid", (a, b, c), *third)

    def _circumcentres(self) -> Iterator[Definition]:
        x, structure = self.point, self.structure
        is_midpoint = any(middle == x for middle, _ in structure.midpoints)
        for rim in () if is_midpoint else structure.rims.get(x, ()):
            for corners in combinations(self.curves.usable(rim), 3):
                if structure.apart(*corners):
                    yield self._centre("circumcentre", corners)
                    break
        chords = (list(self.curves.mediated(line)) for line in self.setting.lines_through(x))
        for first, second in combinations(chords, 2):
            for one, other in product(first, second):
                if len(ends := self.setting.in_order({*one, *other})) == 3:
                    yield self._centre("circumcentre", ends, Predicate("circle", (x, *ends)))

    def _centre(self, role: str, corners: tuple[str, ...], *carries: Predicate) -> Definition:
        return self._noun(role, say(centre_template(role), self.curves.figure(corners)), *carries)

    def _reflection(self, source: str, mirror: Part | str) -> Definition:
        return self._noun("reflection", say(REFLECTION, source, mirror))

    def _noun(self, role: str, phrase: Phrase, *carries: Predicate) -> Definition:
        return Definition((self.point,), phrase, role=role, carries=carries)
