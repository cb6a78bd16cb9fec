"""Draws a figure from the words of a statement alone. It shares no code with the wording.

It tries every way to read a phrase, and fails unless all of them agree. So it also fails on a point
that was not introduced, and on an intersection or an arc that the words leave open.
"""

import re
from itertools import product
from typing import NamedTuple

NAME = r"[A-Z](?:_[A-Z]|\d*)'?"
RUN = rf"(?:{NAME} ?)*{NAME}"
ITEM = rf"(?:{RUN}|[Ωωγ]\d*)"
LIST = re.compile(rf"(?<![\w'])((?:{ITEM}, )*{ITEM}) and ({ITEM})(?![\w'])")
PLURALS = re.compile(
    r"\b(altitude|angle|antipode|arc|bisector|\w*centre|centroid|\w*circle|conjugate|diameter|line|"
    r"extension|ray|median|midpoint|perpendicular|projection|reflection|segment|tangent|triangle)s\b"
)
CLOSE = 1e-6
FAR = 1e6


class Line(NamedTuple):
    at: complex
    way: complex
    ends: tuple = ()


class Circle(NamedTuple):
    centre: complex
    radius: float
    keeps: object = None  # for an arc: whether a point of the circle is on it
    ends: tuple = ()


class UnreadableError(Exception):
    pass


def cross(u, v):
    return (u.conjugate() * v).imag


def join(a, b):
    if abs(b - a) < 1e-9:
        raise ZeroDivisionError("one point makes no line")
    return Line(a, (b - a) / abs(b - a))


def ray(start, way):
    return join(start, start + way)._replace(ends=(start, start + FAR * way / abs(way)))


def upright(point, line):
    return Line(point, line.way * 1j)


def foot(point, line):
    return line.at + line.way * ((point - line.at) / line.way).real


def mediator(a, b):
    return upright((a + b) / 2, join(a, b))


def circumcircle(a, b, c):
    (centre,) = meet(mediator(a, b), mediator(a, c))
    return Circle(centre, abs(a - centre))


def touching(corners, opposite=None):
    weights = [
        abs(corners[i - 1] - corners[i - 2]) * (-1 if corners[i] == opposite else 1)
        for i in range(3)
    ]
    centre = sum(w * p for w, p in zip(weights, corners, strict=True)) / sum(weights)
    return Circle(centre, abs(centre - foot(centre, join(*corners[:2]))))


def bisector(a, b, c):
    return join(b, b + join(b, a).way + join(b, c).way)


def conjugate(point, corners):
    axes = [bisector(corners[i - 1], corners[i], corners[i - 2]) for i in range(2)]
    return meet(*(join(axis.at, 2 * foot(point, axis) - point) for axis in axes))[0]


def others(corners, corner):
    a, b = (each for each in corners if each != corner)
    return a, b


def meet(first, second):
    first, second = sorted((first, second), key=lambda curve: isinstance(curve, Circle))
    if isinstance(second, Line):
        return [
            first.at
            + first.way * cross(second.at - first.at, second.way) / cross(first.way, second.way)
        ]
    if isinstance(first, Circle):
        axis, gap = join(first.centre, second.centre), abs(first.centre - second.centre)
        along = (gap**2 + first.radius**2 - second.radius**2) / (2 * gap)
        first = upright(axis.at + axis.way * along, axis)
    middle = foot(second.centre, first)
    half = first.way * (second.radius**2 - abs(middle - second.centre) ** 2) ** 0.5
    return [middle - half, middle + half]


def lies_on(point, curve):
    if isinstance(curve, Circle):
        is_on = abs(abs(point - curve.centre) - curve.radius) < CLOSE
        return is_on and (curve.keeps is None or curve.keeps(point))
    is_inside = not curve.ends or ((curve.ends[0] - point) / (curve.ends[1] - point)).real < 0
    return abs(point - foot(point, curve)) < CLOSE and is_inside


def are_tangent(first, circle):
    if isinstance(first, Line):
        return lies_on(foot(circle.centre, first), circle)
    gap = abs(first.centre - circle.centre)
    return any(abs(gap - abs(first.radius + sign * circle.radius)) < CLOSE for sign in (1, -1))


def arc(ends, circle, mark, sign):
    """On the same side of the chord as the mark, or with sign -1 on the other."""
    a, b = ends
    return circle._replace(
        keeps=lambda p: cross(b - a, p - a) * cross(b - a, mark - a) * sign > 0, ends=ends
    )


def arc_with(ends, circle, mark, sign):
    return arc(ends, circle, mark, sign) if all(lies_on(p, circle) for p in (*ends, mark)) else None


def middle_of(curve):
    return next(p for p in meet(mediator(*curve.ends), curve) if curve.keeps(p))


def turn(a, b, c):
    return (join(b, c).way / join(b, a).way) ** 2


def is_zero(number):
    return abs(number) < CLOSE


def on_circle(point, circle, result):
    return result if lies_on(point, circle) else None


# P is a point's name; 2 and 3 are so many side by side; L, C and A a line, a circle and an arc.
RULES = {
    "L": {
        "(?:line )?{2}": lambda ends: join(*ends),
        "the perpendicular from {P} to {L}": upright,
        "the perpendicular to {L} at {P}": lambda k, p: upright(p, k) if lies_on(p, k) else None,
        "the line through {P} parallel to {L}": lambda p, k: Line(p, k.way),
        "the perpendicular bisector of {2}": lambda ends: mediator(*ends),
        "the tangent at {P} to {C}": lambda p, c: on_circle(p, c, upright(p, join(p, c.centre))),
        "the tangent to {C} at {P}": lambda c, p: on_circle(p, c, upright(p, join(p, c.centre))),
        "the altitude from {P} to {L}": upright,
        "the median from {P} to {2}": lambda p, ends: join(p, sum(ends) / 2),
        "the (?:internal )?bisector of angle {3}": lambda t: bisector(*t),
        "the external bisector of angle {3}": lambda t: upright(t[1], bisector(*t)),
        "the reflection of {L} in {L}": lambda k, m: join(
            *(2 * foot(p, m) - p for p in (k.at, k.at + k.way))
        ),
    },
    "C": {
        "the circumcircle of (?:triangle )?{3}": lambda t: circumcircle(*t),
        "the incircle of (?:triangle )?{3}": touching,
        "the excircle of (?:triangle )?{3} opposite {P}": touching,
        "the nine-point circle of (?:triangle )?{3}": lambda t: circumcircle(
            *((sum(t) - p) / 2 for p in t)
        ),
        "the circle with diameter {2}": lambda e: Circle(sum(e) / 2, abs(e[0] - e[1]) / 2),
        "the circle centred at {P} through {P}": lambda o, p: Circle(o, abs(p - o)),
    },
    "A": {
        "the arc {2} of {C} containing {P}": lambda *parts: arc_with(*parts, 1),
        "the arc {2} of {C} not containing {P}": lambda *parts: arc_with(*parts, -1),
        "the arc {2} of {C} on the side of {P}": lambda *parts: arc(*parts, 1),
        "the arc {2} of {C} facing away from {P}": lambda *parts: arc(*parts, -1),
        "the major arc {2} of {C}": lambda ends, c: arc(ends, c, c.centre, 1),
        "the minor arc {2} of {C}": lambda ends, c: arc(ends, c, c.centre, -1),
        "the counter-clockwise arc from {P} to {P} of {C}": lambda a, b, c: arc(
            (a, b), c, a - 1j * (b - a), 1
        ),
    },
    "curve": {"{L}": lambda k: k, "{C}": lambda c: c},
    "locus": {
        "{curve}": lambda c: c,
        "{A}": lambda a: a,
        "segment {2}": lambda e: join(*e)._replace(ends=e),
        "ray {2}": lambda e: ray(e[0], e[1] - e[0]),
        "the extension of {2} beyond {P}": lambda e, p: ray(p, 2 * p - sum(e)),
    },
    "noun": {
        "{P}": lambda p: p,
        "the midpoint of {2}": lambda ends: sum(ends) / 2,
        "the midpoint of {A}": middle_of,
        "the foot of the perpendicular from {P} to {L}": foot,
        "the projection of {P} onto {L}": foot,
        "the foot of the altitude of {3} from {P}": lambda t, p: foot(p, join(*others(t, p))),
        "the reflection of {P} in {noun}": lambda p, centre: 2 * centre - p,
        "the reflection of {P} in {L}": lambda p, k: 2 * foot(p, k) - p,
        "the antipode of {P} on {C}": lambda p, c: on_circle(p, c, 2 * c.centre - p),
        "the centre of {C}": lambda c: c.centre,
        "the circumcentre of (?:triangle )?{3}": lambda t: circumcircle(*t).centre,
        "the orthocentre of (?:triangle )?{3}": lambda t: sum(t) - 2 * circumcircle(*t).centre,
        "the nine-point centre of (?:triangle )?{3}": lambda t: (
            (sum(t) - circumcircle(*t).centre) / 2
        ),
        "the centroid of (?:triangle )?{3}": lambda t: sum(t) / 3,
        "the incentre of (?:triangle )?{3}": lambda t: touching(t).centre,
        "the excentre of (?:triangle )?{3} opposite {P}": lambda t, p: touching(t, p).centre,
        "the isogonal conjugate of {P} in (?:triangle )?{3}": conjugate,
        "the intersection of {L} and {L}": lambda first, second: meet(first, second)[0],
    },
    "claim": {
        "{points} are collinear": lambda ps: all(lies_on(p, join(*ps[:2])) for p in ps),
        "{points} are concyclic": lambda ps: all(lies_on(p, circumcircle(*ps[:3])) for p in ps),
        "{noun} lies on {curve}": lies_on,
        "{curves} are concurrent": lambda ls: lies_on(meet(*ls[:2])[0], ls[2]),
        "{curves} meet on {curve}": lambda ls, curve: lies_on(meet(*ls)[0], curve),
        "{L} bisects segment {2}": lambda k, ends: lies_on(sum(ends) / 2, k),
        "{curve} is tangent to {C}": are_tangent,
        "{curves} are tangent": lambda cs: are_tangent(*cs),
        "{L} (?:⟂|is perpendicular to) {L}": lambda k, m: is_zero((k.way / m.way).real),
        "{L} (?:∥|is parallel to) {L}": lambda k, m: is_zero((k.way / m.way).imag),
        "{2} = {2}": lambda s, t: is_zero(abs(s[0] - s[1]) - abs(t[0] - t[1])),
        "{P} is the midpoint of {2}": lambda p, ends: is_zero(2 * p - sum(ends)),
        "{P} is the circumcentre of triangle {3}": lambda p, t: is_zero(
            p - circumcircle(*t).centre
        ),
        "triangles {3} and {3} are congruent": lambda s, t: all(
            is_zero(abs(s[i] - s[i - 1]) - abs(t[i] - t[i - 1])) for i in range(3)
        ),
        "{angle} = {angle}": lambda s, t: is_zero(s - t),
        "lines {L} and {L} are symmetric about {L}": lambda k, m, axis: is_zero(
            (k.way * m.way / axis.way**2).imag
        ),
        "{2} : {2} = {2} : {2}": lambda *s: is_zero(
            abs((s[0][0] - s[0][1]) * (s[3][0] - s[3][1]))
            - abs((s[1][0] - s[1][1]) * (s[2][0] - s[2][1]))
        ),
        "triangles {3} and {3} are similar": lambda s, t: is_zero(shape(s) - shape(t)),
    },
    "angle": {
        r"∡\(?{3}\)?": lambda t: turn(*t),
        r"∡\({L}, {L}\)": lambda k, m: (m.way / k.way) ** 2,
    },
    # Each gives a test of the first of two points, which is called X here.
    "which": {
        "with {new} nearer to {P}": lambda i, p: lambda two: abs(two[i] - p) < abs(two[1 - i] - p),
        "with {new} on the same side of {L} as {P}": lambda i, k, p: (
            lambda two: cross(k.way, two[i] - k.at) * cross(k.way, p - k.at) > 0
        ),
        "with vector {pair} in the direction of {2}": lambda _, e: (
            lambda two: ((two[1] - two[0]) / (e[1] - e[0])).real > 0
        ),
        "with {2} ?{new} counter-clockwise": lambda e, i: (
            lambda two: cross(e[1] - e[0], two[i] - e[0]) > 0
        ),
    },
}


def shape(corners):
    ratio = (corners[2] - corners[0]) / (corners[1] - corners[0])
    return complex(ratio.real, abs(ratio.imag))


def items_of(text):
    return re.split(", | and ", text)


def singular(text, count):
    """The phrases that a phrase with lists of this length stands for."""
    plain = PLURALS.sub(r"\1", text).replace("feet", "foot").replace("be points", "be a point")
    plain = (
        re.sub(r"\bsquares\b", "square", plain)
        .replace(" are erected", " is erected")
        .replace("sides", "side")
    )
    plain = plain.replace("are parallelograms", "is a parallelogram")
    plain = re.sub(
        r"\b(meet|touch)\b", lambda verb: {"meet": "meets", "touch": "touches"}[verb[0]], plain
    )
    if any(len(items_of(found[0])) != count for found in LIST.finditer(plain)):
        return []
    return [LIST.sub(lambda found, at=at: items_of(found[0])[at], plain) for at in range(count)]


def splits(pattern, text):
    """Every way to fill the holes of a pattern."""
    head, hole, tail = re.fullmatch(r"(.*?)(?:\{(\w+)\}(.*))?", pattern).groups()
    if hole is None:
        yield from [()] * bool(re.fullmatch(head, text))
    elif found := re.match(head, text):
        rest, following = text[found.end() :], re.compile(tail.split("{")[0])
        for end in range(1 if tail else len(rest), len(rest) + 1):
            if following.match(rest, end):
                yield from (((hole, rest[:end]), *more) for more in splits(tail, rest[end:]))


class Reader:
    """`truth` places the triangle and the free points. The words must allow those places."""

    def __init__(self, truth):
        self.truth, self.known, self.verdicts = truth, {}, []
        self.open_pairs = []  # intersections that the words do not tell apart
        self._history, self._new = [], ()

    def read(self, sentences):
        for sentence in sentences:
            text = sentence.removesuffix(".").replace(", respectively", "")
            text = text if re.match(rf"{RUN}\b|Ω", text) else text[0].lower() + text[1:]
            if text.startswith("prove that "):
                claims = re.split(",(?: and)? that ", text.removeprefix("prove that "))
                self.verdicts += [self._one("claim", claim) for claim in claims]
            elif not self.known:
                self._opening(text)
            elif not text.startswith("here ∡ is a directed angle"):
                self._sentence(text)
        return self

    def _opening(self, text):
        found = re.fullmatch(
            rf"let ({RUN}) be an? (?:acute )?(?:scalene )?triangle"
            "(, labelled clockwise,?)?(?: with (.*))?",
            text,
        )
        if not found:
            raise UnreadableError(text)
        triangle, self.is_oriented, features = found.groups()
        self.known = {name: self.truth[name] for name in re.findall(NAME, triangle)}
        a, b, c = self.known.values()
        assert not self.is_oriented or cross(b - a, c - a) < 0
        features = re.sub(r"^\w+ ≠ \w+", "", features or "")
        features, _, altitudes = features.partition("altitude")
        for role, name in re.findall(
            rf"(?!and )\b([a-z][a-z -]+?) ({ITEM})(?:, and |, | and |$)", features
        ):
            self._sentence(f"let {name} be the {role} of {triangle}")
        for apex, name in re.findall(f"({NAME}) ?({NAME})", altitudes):
            self._sentence(f"let {name} be the foot of the altitude of {triangle} from {apex}")

    def _sentence(self, text):
        while text:
            ends = [(len(text), len(text)), *(m.span() for m in re.finditer(", (?:and )?", text))]
            for end, start in sorted(ends, reverse=True):
                if self._clause(text[:end]):
                    self._history.append(text[:end])
                    text = text[start:]
                    break
            else:
                raise UnreadableError(text)

    def _clause(self, text):
        if found := re.fullmatch(rf"define (.*) like (.*), swapping ({NAME}) and ({NAME})", text):
            return self._by_analogy(*found.groups())
        text = re.sub(rf"^denote by ((?:{ITEM}(?:, | and )?)+) ", r"let \1 be ", text)
        text = re.sub(rf"^({ITEM}) (the|a) ", r"let \1 be \2 ", text)
        text, _, demands = re.sub(",( such that )", r"\1", text).partition(" such that ")
        counts = {len(items_of(found[0])) for found in LIST.finditer(text)}
        for parts in ([text], *(singular(text, count) for count in counts)):
            made = [self._definition(part) for part in parts]
            if made and all(made):
                for each in made:
                    assert self.known.keys().isdisjoint(each), f"{text} reuses a name"
                    self.known.update(each)
                assert all(self._one("claim", each) for each in items_of(demands) if each)
                return True
        return False

    def _by_analogy(self, names, models, one, other):
        mirror = Reader(self.truth)
        mirror.known = dict(list(self.known.items())[:3])
        mirror.known[one], mirror.known[other] = self.known[other], self.known[one]
        for text in self._history:
            if mirror._clause(text):  # fails only for a free point that has no image
                mirror._history.append(text)
        self.known.update(
            zip(items_of(names), map(mirror.known.__getitem__, items_of(models)), strict=True)
        )
        return True

    def _definition(self, text):
        if found := re.fullmatch(rf"let ({NAME}) be a point on (.*)", text):
            point = self.truth[found[1]]
            return any(lies_on(point, each) for each in self._all("locus", found[2])) and {
                found[1]: point
            }
        if found := re.fullmatch(rf"let ({NAME}) be a common point of (.*)", text):
            point, pairs = self.truth[found[1]], self._all("curves", found[2])
            return any(all(lies_on(point, each) for each in pair) for pair in pairs) and {
                found[1]: point
            }
        if found := re.fullmatch(rf"let ({NAME}) be a point", text):
            return {found[1]: self.truth[found[1]]}
        if found := re.fullmatch(rf"let ({ITEM}) be (.*)", text):
            kind = "noun" if re.fullmatch(NAME, found[1]) else "C"
            return self._all(kind, found[2]) and {found[1]: self._one(kind, found[2])}
        if found := re.fullmatch(rf"(.*) touches (.*) at ({NAME})", text):
            for circle, line in product(self._all("C", found[1]), self._all("L", found[2])):
                return are_tangent(line, circle) and {found[3]: foot(circle.centre, line)}
        found = re.fullmatch(
            rf"(.*) meets? (?:(.*?) )??(again )?at ({NAME}(?: and {NAME})?)(?:, (with .*))?", text
        )
        if not found or (found[2] and " meets " not in text):
            return None
        if found[2]:
            pairs = list(product(self._all("curve", found[1]), self._all("curve", found[2])))
        else:
            pairs = self._all("curves", found[1])
        return len(pairs) == 1 and self._meeting(
            meet(*pairs[0]), items_of(found[4]), found[3], found[5]
        )

    def _meeting(self, points, names, again, which):
        if again:
            old = [each for each in self.known.values() if isinstance(each, complex)]
            points = [point for point in points if not any(is_zero(point - each) for each in old)]
        if len(points) != len(names):
            return None
        orders = [points, points[::-1]][: len(points)]
        if which:
            self._new = names
            orders = [
                order for test in self._all("which", which) for order in orders if test(order)
            ]
        elif len(names) == 2:
            self.open_pairs.append(names)
            orders = [min(orders, key=lambda order: abs(order[0] - self.truth[names[0]]))]
        return len(orders) == 1 and dict(zip(names, orders[0], strict=True))

    def _one(self, kind, text):
        first, *rest = self._all(kind, text) or [None]
        if first is None or any(each != first for each in rest):
            raise UnreadableError(f"{text} has {len(rest) + (first is not None)} readings")
        return first

    def _all(self, kind, text):
        if kind in ("P", "2", "3", "points"):
            names = re.findall(NAME, text)
            form = LIST.pattern if kind == "points" else RUN
            count = len(names) if kind == "points" else 1 if kind == "P" else int(kind)
            fits = (
                re.fullmatch(form, text) and len(names) == count and self.known.keys() >= {*names}
            )
            places = tuple(self.known[name] for name in names) if fits else ()
            return [places[0] if kind == "P" else places] if fits else []
        if kind in ("new", "pair"):
            names = re.findall(NAME, text)
            fits = names == self._new if kind == "pair" else text in self._new
            return [self._new.index(names[0])] if fits else []
        if kind == "curves":
            return self._curves(text)
        if kind == "C" and isinstance(
            named := self.known.get(text.removeprefix("circle ")), Circle
        ):
            return [named]
        readings = (
            meaning(*values)
            for pattern, meaning in RULES[kind].items()
            for holes in splits(pattern, text)
            for values in product(*(self._all(*hole) for hole in holes))
        )
        return [each for each in readings if each is not None]

    def _curves(self, text):
        counts = {len(items_of(found[0])) for found in LIST.finditer(text)}
        ways = [singular(text, count) for count in counts] + [items_of(text)]
        readings = (
            each
            for way in ways
            if len(way) > 1
            for each in product(*(self._all("curve", part) for part in way))
        )
        return list(dict.fromkeys(readings))
