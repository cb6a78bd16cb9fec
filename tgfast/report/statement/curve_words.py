"""Words for lines and circles, in the points that a reader has met so far."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, combinations
from typing import TypeVar

from tgfast.language.curves import Circle, Line
from tgfast.language.problem import Call
from tgfast.report.statement.phrases import Name, Part, Phrase, say
from tgfast.report.statement.setting import Bisector, Setting

_Option = TypeVar("_Option", bound=Part)

CIRCUMCIRCLE = "the [circumcircle|circumcircles] of ~[triangle|triangles] {}"
INCIRCLE = "the [incircle|incircles] of ~[triangle|triangles] {}"
PERPENDICULAR = "the [perpendicular|perpendiculars] from {} to {}"
PERPENDICULAR_AT = "the [perpendicular|perpendiculars] to {} at {}"
PARALLEL = "the [line|lines] through {} parallel to {}"
GUIDED = (PARALLEL, PERPENDICULAR, PERPENDICULAR_AT)
REFLECTION = "the [reflection|reflections] of {} in {}"
EXCIRCLE = "the [excircle|excircles] of ~[triangle|triangles] {} opposite {}"
ON_DIAMETER = "the [circle|circles] with [diameter|diameters] {}"
TANGENT_AT = "the [tangent|tangents] at {} to {}"
TANGENT_TO = "the [tangent|tangents] to {} at {}"
MEDIATOR = "the perpendicular [bisector|bisectors] of {}"
BISECTOR = "the @ [bisector|bisectors] of [angle|angles] {}"
ALTITUDE = "the [altitude|altitudes] from {} to {}"
MEDIAN = "the [median|medians] from {} to {}"
CENTRED = "the [circle|circles] centred at {} through {}"
NINE_POINT_CIRCLE = "the nine-point [circle|circles] of ~[triangle|triangles] {}"
POLYGON_CIRCUMCIRCLE = "the circumcircle of {}"
POLYGON_INCIRCLE = "the incircle of {}"
CIRCLE_ROLES = {
    **dict.fromkeys((CIRCUMCIRCLE, POLYGON_CIRCUMCIRCLE), "circumcircle"),
    **dict.fromkeys((INCIRCLE, POLYGON_INCIRCLE), "incircle"),
}


def is_round(curve: Part) -> bool:
    if isinstance(curve, Phrase):
        return bool(re.search(r"circle|\barc\b", curve.template))
    return isinstance(curve, Name) and curve.kind == "circle"


def arc_by(ends: Name, circle: Part, mark: str, *, contains: bool) -> Phrase:
    negation = "" if contains else "not "
    return say(f"the [arc|arcs] {{}} of {{}} {negation}containing {{}}", ends, circle, mark)


class CurveWords:
    """Avoids hidden points and those from `before` on, wherever it can."""

    def __init__(self, setting: Setting, hidden: frozenset[str], before: int) -> None:
        self.setting, self.structure = setting, setting.structure
        self.hidden, self._before = hidden, before

    def has(self, *points: str) -> bool:
        places = self.setting.places
        return all(places[point] < self._before and point not in self.hidden for point in points)

    def usable(self, points: Iterable[str]) -> tuple[str, ...]:
        return self.setting.in_order(point for point in points if self.has(point))

    def first(self, options: Iterable[_Option]) -> _Option | None:
        return next((option for option in options if self.has(*option.points)), None)

    def figure(self, points: Iterable[str]) -> Name:
        """A segment or a triangle."""
        return Name(tuple(points), "set")

    def of(self, locus: Call) -> Part | None:
        """None for a locus that is better said by its equation."""
        match locus.construction, locus.inputs:
            case "OnLine", (a, b):
                return self.line(a, b)
            case "AnyPoint", ends:
                return say("[segment|segments] {}", self.figure(ends))
            case "OnRay", ends:
                return say("[ray|rays] {}", Name(ends))
            case "OnOppositeRay", (a, b):
                return say("the [extension|extensions] of {} beyond {}", self.figure((a, b)), a)
            case ("OnParallel" | "OnPerpendicular") as name, (point, a, b):
                return self._directed(point, a, b, is_upright=name == "OnPerpendicular")
            case "OnTangent", (point, centre):
                return say(TANGENT_AT, point, self.circle(centre, point))
            case "OnPerpBisector", ends:
                return say(MEDIATOR, self.figure(ends))
            case (("OnBisector" | "OnExternalBisector") as name, (a, vertex, b)):
                return self._bisector(Bisector(vertex, frozenset((a, b)), "External" in name))
            case "OnMirroredLine", (a, b, c):
                return say(REFLECTION, say("[line|lines] {}", self.line(b, a)), self.line(b, c))
            case "OnCircle", (centre, point):
                return self.circle(centre, point)
            case "OnCircumcircle", (a, b, c):
                return self.circle_through(a, b, c)
            case "OnDiameterCircle", ends:
                return say(ON_DIAMETER, self.figure(ends), circle=Circle(ends, definition=locus))
            case "AnyArc", (a, b, centre):
                return self.arc(a, b, centre)
        return None

    def line(self, a: str, b: str) -> Part:
        given = Name((a, b), "line")
        line = self.structure.line(a, b)
        side = self.usable(line.intersection(self.setting.triangle))
        if len(side) == 2:
            return Name(side, "line")
        if self.has(a, b):
            return given
        return self.by_points(line) or self.first(self._descriptions(line)) or given

    def by_points(self, line: Line) -> Name | None:
        pairs = combinations(self.usable(line), 2)
        return next((Name(pair, "line") for pair in pairs if self.structure.apart(*pair)), None)

    def circle(self, centre: str, point: str) -> Phrase:
        if (classical := self.classical_circle(centre, point)) is not None:
            return classical
        rim = self.structure.rim(centre, point)
        circle = Circle(self.setting.in_order(rim), centre)
        diameters = (
            say(ON_DIAMETER, self.figure(ends), circle=circle)
            for ends in combinations(self.usable(rim), 2)
            if self.structure.is_midpoint(centre, *ends)
        )
        through = point if self.has(point) else (*self.usable(rim), point)[0]
        about = say(CENTRED, centre, through)
        options = [replace(about, circle=circle), *diameters, *self._circumcircles(circle)]
        if self.setting.construction_of(centre) in ("MidPoint", "CircumscribedCircle"):
            options.sort(key=lambda option: "diameter" not in option.template)
        return self.first(options) or options[0]

    def classical_circle(self, centre: str, point: str) -> Phrase | None:
        """A circle of a triangle, such as its incircle, if the centre was made as that of one."""
        setting, rim = self.setting, self.structure.rim(centre, point)
        circle = Circle(setting.in_order(rim), centre)
        if any(setting.contacts.get(each, ("",))[0] == centre for each in rim):
            triangle, opposite = setting.touching[centre]
            name = self.figure(triangle)
            words = say(EXCIRCLE, name, opposite) if opposite else say(INCIRCLE, name)
            return self.first([replace(words, circle=circle)])
        action = setting.makers[centre]
        corners = action.inputs
        if setting.construction_of(centre) == "NinePointCenter" and rim >= set(action.outputs[:3]):
            return self.first([say(NINE_POINT_CIRCLE, self.figure(corners), circle=circle)])
        if setting.construction_of(centre) != "CircumscribedCircle" or corners[0] not in rim:
            return None
        if any(self.structure.is_midpoint(centre, *ends) for ends in combinations(corners, 2)):
            return None
        own = say(CIRCUMCIRCLE, self.figure(corners), circle=circle)
        return self.first([own]) or self.first(self._circumcircles(circle))

    def circle_through(self, *corners: str) -> Phrase:
        own = say(CIRCUMCIRCLE, self.figure(corners), circle=Circle(corners))
        if (centre := self.structure.centre_of(*corners)) is None:
            return own
        known = self.classical_circle(centre, corners[0])
        return self.first([known or own, own, self.circle(centre, corners[0])]) or own

    def arc(self, start: str, end: str, centre: str) -> Phrase:
        """The arc that runs counter-clockwise."""
        circle, ends = self.circle(centre, start), self.figure((start, end))
        figures = self.setting.choices(list(self.setting.places)[self._before])
        for mark in self.usable(self.structure.rim(centre, start) - {start, end}):
            if turn := figures.turn(start, mark, end):
                return arc_by(ends, circle, mark, contains=turn > 0)
        if turn := figures.turn(centre, start, end):
            size = "minor" if turn > 0 else "major"
            return say(f"the {size} [arc|arcs] {{}} of {{}}", ends, circle)
        for mark in self.usable(self.setting.places.keys() - {start, end}):
            if turn := figures.turn(start, mark, end):
                side = "on the side of" if turn > 0 else "facing away from"
                return say(f"the [arc|arcs] {{}} of {{}} {side} {{}}", ends, circle, mark)
        return say("the counter-clockwise [arc|arcs] from {} to {} of {}", start, end, circle)

    def mediated(self, line: Line) -> Iterator[tuple[str, ...]]:
        """The segments of which the line is the perpendicular bisector."""
        for point in self.setting.in_order(line):
            for rim in self.structure.rims.get(point, ()):
                chords = combinations(self.usable(rim), 2)
                yield from (ends for ends in chords if self.structure.is_mediator(line, *ends))

    def _directed(self, point: str, a: str, b: str, *, is_upright: bool) -> Part:
        """The perpendicular or parallel to AB. A side of the triangle is the best guide."""
        structure, base = self.structure, self.structure.line(a, b)
        across = structure.lines_at(base, right_angle=not is_upright) + [base] * is_upright
        along = structure.lines_at(base, right_angle=is_upright) + [base] * (not is_upright)
        drawn = (name for line in along if point in line and (name := self.by_points(line)))
        named = (each for line in across for each in self._uprights(point, line))
        guides = [(line, True) for line in across] + [(line, False) for line in along]
        guides.sort(key=lambda each: (len(each[0] & {*self.setting.triangle}) < 2, each[0] != base))
        guided = (
            self._guided(point, line, self.line(a, b) if line == base else name, is_across)
            for line, is_across in guides
            if (name := self.by_points(line)) and (is_across or point not in line)
        )
        given = self._guided(point, base, self.line(a, b), is_upright)
        return self.first(chain[Part](drawn, named, guided)) or given

    def _guided(self, point: str, guide: Line, name: Part, is_across: bool) -> Phrase:
        if not is_across:
            return say(PARALLEL, point, name)
        if point in guide:
            return say(PERPENDICULAR_AT, name, point)
        return say(PERPENDICULAR, point, name)

    def _descriptions(self, line: Line) -> Iterator[Phrase]:
        yield from map(self._bisector, self.setting.bisectors_on(line))
        yield from (say(MEDIATOR, self.figure(ends)) for ends in self.mediated(line))
        for point in self.usable(line):
            ends = set(self.setting.triangle) - {point}
            if len(ends) == 2 and any(self.structure.is_midpoint(p, *ends) for p in line):
                yield say(MEDIAN, point, self.figure(ends))
            for other in self.structure.lines_at(line, right_angle=True):
                yield from self._uprights(point, other)
            for is_across in (True, False):
                for other in self.structure.lines_at(line, right_angle=is_across):
                    if name := self.by_points(other):
                        yield self._guided(point, other, name, is_across)

    def _uprights(self, point: str, base: Line) -> Iterator[Phrase]:
        """The perpendicular to `base` through the point, where it has a name of its own."""
        for centre in self.setting.in_order(base - {point}) if point in base else ():
            if circle := self.classical_circle(centre, point):
                yield say(TANGENT_AT, point, circle)
            elif self.setting.draws_circle(centre, point):
                yield say(TANGENT_AT, point, self.circle(centre, point))
        for each in self.setting.bisectors.get(base, ()):
            if each.vertex == point:
                yield self._bisector(each._replace(is_external=not each.is_external))
        for middle, ends in self.structure.midpoints:
            if middle == point and ends <= base:
                yield say(MEDIATOR, self.figure(ends))
        ends = frozenset(self.setting.triangle) - {point}
        if len(ends) == 2 and ends <= base:
            yield say(ALTITUDE, point, Name((*ends,), "line"))

    def _circumcircles(self, circle: Circle) -> Iterator[Phrase]:
        for corners in combinations(self.usable(circle.through), 3):
            if self.structure.apart(*corners):
                yield say(CIRCUMCIRCLE, self.figure(corners), circle=circle)
                return

    def _bisector(self, bisector: Bisector) -> Phrase:
        a, b = sorted(bisector.ends)
        kind = "external" if bisector.is_external else "~internal"
        return say(BISECTOR.replace("@", kind), Name((a, bisector.vertex, b), "angle"))
