"""Classical names for points, from the structure of their construction and not from the figure."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations, permutations, product

from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.facts import Predicate
from tgfast.language.loci import confines, constrains, loci_of
from tgfast.language.problem import Action
from tgfast.report.statement.curve_words import CurveWords
from tgfast.report.statement.definitions import Definition, plainly
from tgfast.report.statement.phrases import Name, Part, Phrase, as_locus, say
from tgfast.report.statement.setting import Setting

FOOT = "the [foot|feet] of the [perpendicular|perpendiculars] from {} to {}"
ALTITUDE_FOOT = "the [foot|feet] of the [altitude|altitudes] of {} from {}"
MIDPOINT = "the [midpoint|midpoints] of {}"
_REFLECTION = "the [reflection|reflections] of {} in {}"
# Each point of these has a name of its own.
_SEPARABLE = ("InCircle", "ExCircle", "Centroid", "NinePointCenter")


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
            yield replace(self._centre("incentre", corners.points), carries=bisecting)
        else:
            template = "the [excentre|excentres] of ~[triangle|triangles] {} opposite {}"
            phrase = say(template, corners, circle.opposite)
            yield Definition((x,), phrase, role="excentre", carries=bisecting)

    def contacts(self) -> Iterator[Definition]:
        if self.point in self.setting.contacts:
            centre, ends = self.setting.contacts[self.point]
            circle = self.curves.classical_circle(centre, self.point)
            side = Name(tuple(ends), "line")
            if circle is not None:
                phrase = say("{} <touches|touch> {} at @", circle, side)
                yield Definition((self.point,), phrase, is_noun=False, role="contact")

    def midpoints(self) -> Iterator[Definition]:
        for middle, ends in self.structure.midpoints:
            if middle == self.point:
                yield self._noun("midpoint", say(MIDPOINT, self.curves.figure(ends)))

    def centres(self) -> Iterator[Definition]:
        yield from chain(self._orthocentres(), self._centroids(), self._circumcentres())

    def reflections(self) -> Iterator[Definition]:
        setting, curves = self.setting, self.curves
        for middle, ends in self.structure.midpoints:
            if self.point not in ends or setting.places[middle] > setting.places[self.point]:
                continue
            (source,) = ends - {self.point}
            if (circle := curves.classical_circle(middle, source)) is not None:
                template = "the [antipode|antipodes] of {} on {}"
                yield self._noun("antipode", say(template, source, circle))
            ray = self.structure.line(source, middle)
            for mirror in setting.lines_through(middle):
                is_mirror = self.structure.are_perpendicular(ray, mirror)
                if is_mirror and (name := curves.by_points(mirror)):
                    yield self._reflection(source, as_locus(name))
            yield self._noun("reflection", say(_REFLECTION, source, middle))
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
                if ends | {vertex} <= set(circle.circle.through) and self.structure.apart(
                    vertex, self.point
                ):
                    name = self.curves.figure(ends)
                    arc = self.curves.arc_by(name, circle, vertex, contains=is_external)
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
                yield self._centre("nine-point centre", inputs, "nine-point ")
            case "ExtendEqual", (source, middle):
                yield self._noun("reflection", say(_REFLECTION, source, middle))
            case "Reflect", (source, a, b):
                yield self._reflection(source, as_locus(curves.line(a, b)))
            case "MidArc", (start, end, centre):
                yield self._noun("arc midpoint", say(MIDPOINT, curves.arc(start, end, centre)))
            case "IsogonalConjugate", (*corners, source):
                template = "the isogonal [conjugate|conjugates] of {} in ~[triangle|triangles] {}"
                yield self._noun("conjugate", say(template, source, curves.figure(corners)))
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
            if base.construction == "OnLine":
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
                            yield self._centre("orthocentre", (a, b, c), "", third)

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
                    yield self._centre("centroid", (a, b, c), "", *third)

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
                    yield self._centre("circumcentre", ends, "", Predicate("circle", (x, *ends)))

    def _centre(
        self, role: str, corners: tuple[str, ...], prefix: str = "", *carries: Predicate
    ) -> Definition:
        word = role.removeprefix(prefix)
        template = f"the {prefix}[{word}|{word}s] of ~[triangle|triangles] {{}}"
        return self._noun(role, say(template, self.curves.figure(corners)), *carries)

    def _reflection(self, source: str, mirror: Part) -> Definition:
        return self._noun("reflection", say(_REFLECTION, source, mirror))

    def _noun(self, role: str, phrase: Phrase, *carries: Predicate) -> Definition:
        return Definition((self.point,), phrase, role=role, carries=carries)
