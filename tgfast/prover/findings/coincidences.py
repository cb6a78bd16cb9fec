"""What a geometer would notice in one figure, among the points that it shows."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from tgfast.language import plane
from tgfast.language.authored import listed
from tgfast.language.curves import Circle, Line
from tgfast.language.facts import Predicate
from tgfast.language.incidence import Incidence
from tgfast.language.names import spelled
from tgfast.language.notation import describe, write_points
from tgfast.language.problem import Call, Problem
from tgfast.prover.findings.equal_measures import classes, repeated, some_pairs, sorting_key
from tgfast.prover.findings.spans import Spans
from tgfast.tolerances import EQUAL, VISIBLE

_Names = tuple[str, ...]

MOST_POINTS = 32
_UNDRAWN = 0.7  # of the weight is left for each line or circle that the figure does not draw
_FAR = 20  # times the figure's size


@dataclass(frozen=True)
class Coincidence:
    """Its `fact` may need further points, which `helpers` define. They are called 0, 1, …"""

    claim: str  # in the native language
    words: str
    weight: float  # how striking its kind is
    fact: Predicate
    helpers: tuple[Call, ...] = ()
    # What it is about, where its fact does not show that.
    lines: tuple[_Names, ...] = ()
    circles: tuple[Circle, ...] = ()

    @property
    def kind(self) -> str:
        return self.claim.partition("(")[0]


class Coincidences:
    def __init__(self, problem: Problem, spans: Spans, shown: Sequence[str]) -> None:
        origin = shown[0]
        places = plane.places_of(spans.points)
        size = max(abs(places[name] - places[origin]) for name in shown) or 1
        self._at = {name: (z - places[origin]) / size for name, z in places.items()}
        self._same = [pair for pair in combinations(shown, 2) if self._length(pair) < EQUAL]
        self._names = [name for name in shown if name not in {b for _, b in self._same}]
        known = Incidence(problem.hypotheses)
        curves = problem.authored.curves if problem.authored else ()
        strokes: list[Collection[str]] = [
            *known.lines(),
            *(c for c in curves if isinstance(c, Line)),
        ]
        strokes += [action.outputs for action in problem.actions if len(action.outputs) == 3]
        predicates = (each for each in problem.hypotheses if isinstance(each, Predicate))
        strokes += [s for f in predicates if f.name != "cong" for s in f.kind.segments(f.points)]
        # The named lines that are not drawn through two of the points, with those on them.
        self._spanned = {ends: name for name, ends in spans.ends.items()}
        self._on_spanned = {ends: self._on_line(*ends) for ends in self._spanned}
        made = {each.name: {*each.definition.inputs} for each in curves if each.definition}
        self._makers = {ends: made.get(name, set()) for ends, name in self._spanned.items()}
        strokes += [*self._spanned, *self._on_spanned.values()]
        self._strokes = {frozenset(pair) for each in strokes for pair in combinations(each, 2)}
        self._joins = [*self._collinear()]
        self._lines = self._joins + [ends for ends, on in self._on_spanned.items() if not on[1:]]
        drawn = [each for each in curves if isinstance(each, Circle) and each.through]
        if not problem.authored:
            rims = ((o, rim) for o in known.rims for rim in known.rims[o] if len(rim) > 2)
            drawn = [*known.circles(), *(Circle((*sorted(rim),), o) for o, rim in rims)]
        self._circles: list[tuple[Circle, float]] = []
        for circle in drawn:
            self._enter(circle, 1)
        for rim in self._concyclic():
            self._enter(Circle(rim), _UNDRAWN)

    def all(self) -> Iterator[Coincidence]:
        yield from (_plain("same", pair, 1.2) for pair in self._same)
        for line in self._lines:
            if line[2:]:
                yield _plain("coll", line, 1.1 + 0.1 * len(line[3:6]))
        for ends, points in self._on_spanned.items():
            for point in (each for each in points if each not in ends):
                claim, fact = f"on({spelled(point)}, {self._term(ends)})", (point, *ends)
                words = f"{point} lies on {self._spanned[ends]}"
                yield Coincidence(claim, words, 1.1, Predicate("coll", fact), lines=(ends,))
        for circle, _ in self._circles:
            if len(rim := self._shown(circle.through)) > 3:
                yield _plain("cyclic", rim, 1.1 + 0.1 * len(rim[4:7]))
        yield from (*self._concurrent(), *self._touching_lines(), *self._touching_circles())
        yield from (*self._directions(), *self._lengths(), *self._angles())

    def _length(self, ends: Sequence[str]) -> float:
        return abs(self._at[ends[1]] - self._at[ends[0]])

    def _heading(self, ends: Sequence[str]) -> complex:
        return plane.unit(self._at[ends[1]] - self._at[ends[0]])

    def _drawn(self, *lines: Sequence[str]) -> float:
        pairs = (map(frozenset, combinations(line, 2)) for line in lines)
        return _UNDRAWN ** sum(map(self._strokes.isdisjoint, pairs))

    def _ends(self, line: _Names) -> _Names:
        """Two of its points, by which it was drawn if it was."""
        drawn = (pair for pair in combinations(line, 2) if frozenset(pair) in self._strokes)
        return next(drawn, line[:2])

    def _collinear(self) -> Iterator[_Names]:
        """Every line through two or more points."""
        seen = set[tuple[str, str]]()
        for a, b in combinations(self._names, 2):
            if (a, b) not in seen and self._length((a, b)) > VISIBLE:
                seen.update(combinations(line := self._on_line(a, b), 2))
                yield line

    def _on_line(self, a: str, b: str) -> _Names:
        at, back = self._at, self._heading((a, b)).conjugate()
        return tuple(p for p in self._names if abs(((at[p] - at[a]) * back).imag) < EQUAL)

    def _term(self, ends: _Names) -> str:
        return spelled(self._spanned[ends]) if ends in self._spanned else _spaced(ends)

    def _written(self, ends: _Names) -> str:
        return self._spanned.get(ends) or write_points(ends)

    def _concyclic(self) -> Iterator[_Names]:
        at, triples_of_points = self._at, [*combinations(self._names, 3)]
        a, b, c = (np.array([at[each[i]] for each in triples_of_points], complex) for i in range(3))
        centres = plane.circumcentre(a, b, c)
        is_circle = (np.abs(plane.signed_area(a, b, c)) > VISIBLE**2) & (np.abs(centres) < _FAR)
        keys = sorting_key(centres) + np.abs(a - centres)
        for triples in classes((keys[i], triples_of_points[i]) for i in repeated(keys, is_circle)):
            rim = [name for name in self._names if any(name in each for each in triples)]
            circle = Circle((*rim,))
            if all(abs(self._gap(at[name], circle)) < EQUAL for name in rim):
                yield circle.through

    def _gap(self, place: complex, circle: Circle) -> float:
        centre, radius = circle.measured(self._at)
        return abs(place - centre) - abs(radius)

    def _enter(self, circle: Circle, weight: float) -> None:
        """With all the shown points on it, unless it is there already or cannot be named."""
        if not circle.centre and len(circle.through) < 3 and not _is_on_diameter(circle):
            return
        if any(circle.is_same(other, self._at) for other, _ in self._circles):
            return
        rim = tuple(name for name in self._names if abs(self._gap(self._at[name], circle)) < EQUAL)
        centre, _ = circle.measured(self._at)
        middle = next((name for name in self._at if abs(self._at[name] - centre) < EQUAL), None)
        if rim[2:] or (rim and middle in self._names):
            self._circles.append((Circle(rim, middle, name=circle.name), weight))
        elif circle.name and (middle or circle.through[2:]):  # by points that are not shown
            through = tuple(dict.fromkeys(rim + circle.through))
            self._circles.append((Circle(through, middle, name=circle.name), weight))

    def _concurrent(self) -> Iterator[Coincidence]:
        """At a point that the figure does not show."""
        at, every = self._at, self._lines
        starts, stops = (np.array([at[line[i]] for line in every], complex) for i in range(2))
        ways, (first, second) = (
            np.exp(1j * np.angle(stops - starts)),
            np.triu_indices(len(every), 1),
        )
        holds = np.array([[name in line for name in at] for line in every], float).reshape(
            -1, len(at)
        )
        places = plane.crossing(starts[first], stops[first], starts[second], stops[second])
        is_apart = np.abs(plane.cross(ways[first], ways[second])) > VISIBLE
        is_new = is_apart & ((holds @ holds.T)[first, second] == 0) & (np.abs(places) < _FAR)
        keys = sorting_key(places)
        crossings = ((keys[i], (every[first[i]], every[second[i]])) for i in repeated(keys, is_new))
        for pairs in classes(crossings):
            lines = sorted(dict.fromkeys(e for pair in pairs for e in pair), key=self._drawn)[::-1]
            a, b, c = map(self._ends, lines[:3])
            place = plane.crossing(*(at[name] for name in a + b))
            is_shown = any(abs(at[name] - place) < EQUAL for name in self._names)
            is_on_third = plane.off_line(place, at[c[0]], at[c[1]]) < EQUAL
            if len({*a, *b, *c}) == 6 and is_on_third and not is_shown:
                yield Coincidence(
                    f"concurrent({', '.join(map(self._term, (a, b, c)))})",
                    f"{listed(map(self._written, (a, b, c)))} are concurrent",
                    1.3 * self._drawn(a, b, c) ** 0.8,
                    Predicate("coll", ("0", *c)),
                    (Call("IntersectLineLine", a + b),),
                    (a, b, c),
                )

    def _touching_lines(self) -> Iterator[Coincidence]:
        courses = [(e, self._at[e[0]], self._heading(e).conjugate()) for e in self._lines]
        for circle, weight in self._circles:
            centre, radius = circle.measured(self._at)
            (middle,), helpers = _centres([circle])
            for line, start, back in courses:
                if abs(abs(((centre - start) * back).imag) - abs(radius)) > EQUAL:
                    continue
                a, b = self._ends(line)
                if touch := next((name for name in line if name in circle.through), ""):
                    fact, more = Predicate("perp", (middle, touch, a, b)), []
                else:
                    fact = Predicate("cong", (middle, str(len(helpers)), middle, circle.through[0]))
                    more = [Call("Foot", (a, middle, b))]
                yield Coincidence(
                    f"tangent({self._term((a, b))}, {self._call(circle)})",
                    f"{self._written((a, b))} is tangent to {self._words(circle)}"
                    + f" at {touch}" * bool(touch),
                    1.3 * weight * self._drawn(line),
                    fact,
                    (*helpers, *more),
                    ((a, b),),
                    (circle,),
                )

    def _touching_circles(self) -> Iterator[Coincidence]:
        for (one, ours), (other, theirs) in combinations(self._circles, 2):
            (o, r), (q, s) = one.measured(self._at), other.measured(self._at)
            misses = (abs(abs(o - q) - abs(abs(r) + sign * abs(s))) for sign in (1, -1))
            if abs(o - q) < VISIBLE or min(misses) > EQUAL:
                continue
            (first, second), helpers = _centres([one, other])
            if touch := next((name for name in one.through if name in other.through), ""):
                fact = Predicate("coll", (first, second, touch))
            else:
                fact = Predicate("cong", (second, str(len(helpers)), second, other.through[0]))
                helpers += [Call("NearestTouch", (first, one.through[0], second, other.through[0]))]
            yield Coincidence(
                f"tangent({self._call(one)}, {self._call(other)})",
                f"{self._words(one)} is tangent to {self._words(other)}"
                + f" at {touch}" * (touch in self._names),
                1.6 * ours * theirs,
                fact,
                (*helpers,),
                circles=(one, other),
            )

    def _call(self, circle: Circle) -> str:
        if circle.name:
            return spelled(circle.name)
        points = (
            circle.through[:3] if circle.through[2:] else (str(circle.centre), circle.through[0])
        )
        return f"circle({', '.join(map(spelled, points))})"

    def _words(self, circle: Circle) -> str:
        rim = self._shown(circle.through)
        if rim[2:]:
            return f"circle {write_points(rim[:3])}"
        if rim and circle.centre in self._names:
            return f"the circle about {circle.centre} through {rim[0]}"
        return f"circle {circle.name}"

    def _shown(self, points: _Names) -> _Names:
        return tuple(name for name in points if name in self._names)

    def _directions(self) -> Iterator[Coincidence]:
        for lines in classes((sorting_key(self._heading(line) ** 4), line) for line in self._lines):
            for one, other in some_pairs(sorted(lines, key=self._drawn, reverse=True)):
                is_parallel = abs(plane.dot(self._heading(one), self._heading(other))) > 0.5
                name, sign = ("para", "∥") if is_parallel else ("perp", "⟂")
                pair = self._ends(one), self._ends(other)
                found = _plain(name, pair[0] + pair[1], 0.95 * self._drawn(one, other))
                if any({*a} <= self._makers.get(b, set()) for a, b in ((pair), pair[::-1])):
                    continue  # that is how the line was made
                if self._spanned.keys() & pair:
                    claim = f"{name}({', '.join(map(self._term, pair))})"
                    words = f" {sign} ".join(map(self._written, pair))
                    found = replace(found, claim=claim, words=words, lines=pair)
                yield found

    def _lengths(self) -> Iterator[Coincidence]:
        for segments in classes((self._length(e), e) for e in combinations(self._names, 2)):
            for one, other in some_pairs(segments):
                shared, ends = (
                    {*one} & {*other},
                    [p for p in one + other if (one + other).count(p) == 1],
                )
                if not shared:
                    yield _plain("cong", one + other, 0.7 * self._drawn(one, other) ** 0.5)
                elif (
                    abs(sum(self._at[p] for p in ends) - 2 * self._at[apex := min(shared)]) < EQUAL
                ):
                    yield _plain("midp", (apex, *ends), 1.0)
                else:
                    yield _plain("cong", (apex, ends[0], apex, ends[1]), 0.85)

    def _angles(self) -> Iterator[Coincidence]:
        """Bisectors and isogonal lines, where the figure draws the arms."""
        for vertex in self._names:
            lines = (line for line in self._joins if vertex in line and self._drawn(line) == 1)
            arms = [next(name for name in line if name != vertex) for line in lines]
            pairs = [*combinations(arms, 2), *zip(arms, arms, strict=True)]
            sums = (
                (self._heading((vertex, a)) * self._heading((vertex, b)), (a, b)) for a, b in pairs
            )
            for found in classes((sorting_key(turn**2), pair) for turn, pair in sums):
                for (a, b), (c, d) in some_pairs(found):
                    if a != b:
                        arms_of = (vertex, a, vertex, c, vertex, d, vertex, b)
                        yield _plain("eqangle", arms_of, 0.8 if c == d else 0.6)


def _plain(name: str, points: _Names, weight: float) -> Coincidence:
    fact = Predicate(name, points)
    claim = f"{name}({', '.join(map(_spaced, fact.kind.distinct_groups(points)))})"
    if name in ("coll", "cyclic"):
        claim = f"{name}({', '.join(map(spelled, points))})"
    return Coincidence(claim, describe(fact), weight, fact)


def _spaced(points: Iterable[str]) -> str:
    return " ".join(map(spelled, points))


def _is_on_diameter(circle: Circle) -> bool:
    return (
        circle.definition is not None
        and circle.definition.construction == "OnDiameterCircle"
        and len(circle.through) == 2
    )


def _centres(circles: Sequence[Circle]) -> tuple[list[str], list[Call]]:
    names, helpers = [], list[Call]()
    for circle in circles:
        names.append(circle.centre or str(len(helpers)))
        helpers += [] if circle.centre else [Call("CircumscribedCircle", circle.through[:3])]
    return names, helpers
