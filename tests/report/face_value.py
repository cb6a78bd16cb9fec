"""Looks for a counterexample to a statement, knowing only its words.

Whatever the words leave open is drawn at random: either intersection, either orientation, and any
solution of what is supposed. Nothing here comes from tgfast, so none of its conventions does.
"""

import cmath
import math
import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from itertools import combinations, product
from random import Random
from typing import NamedTuple

import numpy as np
from report.english_reader import (
    FAR,
    ITEM,
    LIST,
    NAME,
    RULES,
    RUN,
    Circle,
    Line,
    UnreadableError,
    bisector,
    circumcircle,
    cross,
    foot,
    items_of,
    join,
    meet,
    shape,
    singular,
    splits,
)

WRONG = 1e-4
ROOM = 5e-3  # between points that do not coincide


class NoFigureError(Exception):
    pass


NO_FIGURE = (ZeroDivisionError, OverflowError, NoFigureError, np.linalg.LinAlgError)


def off(point, curve):
    if isinstance(curve, Circle):
        return abs(point - curve.centre) - curve.radius
    return cross(curve.way, point - curve.at)


def gap(first, circle):
    """From touching."""
    if isinstance(first, Line):
        return abs(off(circle.centre, first)) - circle.radius
    apart = abs(first.centre - circle.centre)
    return min((apart - abs(first.radius + sign * circle.radius) for sign in (1, -1)), key=abs)


def rounded(number):
    """So that an equality meets no strict condition."""
    return 0.0 if abs(number) < 1e-9 else number


def side(a, b, c):
    return rounded(cross(b - a, c - a))


def cosine(a, b, c):
    return rounded((join(b, c).way / join(b, a).way).real)


def parts(number):
    return [number.real, number.imag]


def are_alike(numbers):
    return {np.sign(each) for each in numbers} in ({1}, {-1})


def is_inside(point, corners):
    return are_alike(side(corners[i - 1], corners[i], point) for i in range(len(corners)))


def is_convex(corners):
    return are_alike(side(*triple) for triple in combinations(corners, 3))


def is_flat(points):
    return all(abs(side(*triple)) < ROOM for triple in combinations(points, 3))


def collinear(points):
    line = join(*max(combinations(points, 2), key=lambda ends: abs(ends[0] - ends[1])))
    return [off(point, line) for point in points]


def concyclic(points):
    circle = circumcircle(*max(combinations(points, 3), key=lambda t: round(abs(side(*t)), 9)))
    return [off(point, circle) for point in points]


# Each gives numbers that vanish if it holds, and truth values.
CLAIMS = {
    "{points} are collinear": collinear,
    "{points} are not collinear": lambda ps: [not is_flat(ps)],
    "{points} are concyclic": concyclic,
    "{P} and {P} coincide": lambda p, q: parts(p - q),
    "{P} ≠ {P}": lambda p, q: [abs(p - q) > ROOM],
    "{noun} lies on {locus}": lambda p, c: [off(p, c), is_within(p, c)],
    "{curves} are concurrent": lambda ls: [off(meet(*ls[:2])[0], k) for k in ls[2:]],
    "{curves} meet on {curve}": lambda ls, curve: [off(meet(*ls)[0], curve)],
    "{L} bisects segment {2}": lambda k, ends: [off(sum(ends) / 2, k)],
    "{curve} is tangent to {C}": lambda first, circle: [gap(first, circle)],
    "{curves} are tangent": lambda circles: [gap(*circles)],
    "{L} (?:⟂|is perpendicular to) {L}": lambda k, m: [(k.way / m.way).real],
    "{L} (?:∥|is parallel to) {L}": lambda k, m: [(k.way / m.way).imag],
    "{L} is not perpendicular to {L}": lambda k, m: [abs((k.way / m.way).real) > ROOM],
    "{L} is not parallel to {L}": lambda k, m: [abs((k.way / m.way).imag) > ROOM],
    "{P} is {noun}": lambda p, q: parts(p - q),
    "lines {L} and {L} are symmetric about {L}": lambda k, m, axis: [
        (k.way * m.way / axis.way**2).imag
    ],
    "triangles {3} and {3} are similar": lambda s, t: parts(shape(s) - shape(t)),
    "triangles {3} and {3} are congruent": lambda s, t: [
        abs(s[i] - s[i - 1]) - abs(t[i] - t[i - 1]) for i in range(3)
    ],
    "triangles {3} and {3} have the same orientation": lambda s, t: [side(*s) * side(*t) > 0],
    "∠{3} is acute": lambda t: [cosine(*t) > 0],
    "∠{3} is obtuse": lambda t: [cosine(*t) < 0],
    "∠{3} and ∠{3} are both acute or both obtuse": lambda s, t: [cosine(*s) * cosine(*t) > 0],
    "one of ∠{3} and ∠{3} is acute and the other is obtuse": lambda s, t: [
        cosine(*s) * cosine(*t) < 0
    ],
    "triangle {3} is acute": lambda t: [cosine(t[i - 2], t[i - 1], t[i]) > 0 for i in range(3)],
    "{3} is a triangle": lambda t: [not is_flat(t)],
    "{3} is labelled counter-clockwise": lambda t: [side(*t) > 0],
    "{run} is convex": lambda ps: [is_convex(ps)],
    "{P} lies between {P} and {P}": lambda p, a, b: [off(p, join(a, b)), cosine(a, p, b) < 0],
    "the projection of {P} onto {2} lies inside that segment": lambda p, e: [
        0 < ((p - e[0]) / (e[1] - e[0])).real < 1
    ],
    "{P} lies inside {run}": lambda p, ps: [is_inside(p, ps)],
    "{P} lies outside {run}": lambda p, ps: [not is_inside(p, ps)],
    "{P} and {P} lie on the same side of {L}": lambda p, q, k: [rounded(off(p, k) * off(q, k)) > 0],
    "{P} and {P} lie on opposite sides of {L}": lambda p, q, k: [
        rounded(off(p, k) * off(q, k)) < 0
    ],
    "the vectors {2} and {2} point the same way": lambda s, t: [
        cross(join(*s).way, join(*t).way),
        (join(*s).way / join(*t).way).real > 0,
    ],
    "the angle between the vectors {2} and {2} is less than 90°": lambda s, t: [
        rounded((join(*s).way / join(*t).way).real) > 0
    ],
}
GRAMMAR = RULES | {"claim": CLAIMS}
GRAMMAR["noun"] = RULES["noun"] | {
    "the image of {P} under the translation that takes {P} to {P}": lambda p, a, b: p + b - a,
    "the image of {P} under a clockwise quarter turn about {P}": lambda p, o: o - (p - o) * 1j,
    "the image of {P} under a counter-clockwise quarter turn about {P}": lambda p, o: (
        o + (p - o) * 1j
    ),
}

# Shapes, as what they say of free points. The numbers stand for the names in order.
TRAPEZOID = "{0}{1} ∥ {2}{3} and {0}{1}{2}{3} is convex"
PARALLELOGRAM = TRAPEZOID + " and {0}{3} ∥ {1}{2}"
SHAPES = {
    "a segment": "",
    "(?:a quadrilateral|a pentagon)": "",
    "a convex quadrilateral": "{0}{1}{2}{3} is convex",
    "a convex pentagon": "{0}{1}{2}{3}{4} is convex",
    "an? (?:scalene |isosceles )?triangle": "{0}{1}{2} is a triangle",
    "an acute (?:scalene |isosceles )?triangle": "triangle {0}{1}{2} is acute",
    "an acute (?:scalene )?triangle, labelled clockwise,?": "triangle {0}{1}{2} is acute and "
    "{2}{1}{0} is labelled counter-clockwise",
    "an equilateral triangle": "{0}{1} = {1}{2} and {0}{1} = {0}{2} and {0}{1}{2} is a triangle",
    r"a triangle with a right angle at \w+": "{0}{1} ⟂ {0}{2}",
    r"an isosceles triangle with a right angle at \w+": "{0}{1} ⟂ {0}{2} and {0}{1} = {0}{2}",
    r"a trapezoid with right angles at \w+ and \w+": TRAPEZOID + " and {0}{1} ⟂ {0}{3}",
    r"a trapezoid with \w+ ∥ \w+": TRAPEZOID,
    r"an isosceles trapezoid with \w+ ∥ \w+": TRAPEZOID + " and {0}{2} = {1}{3}",
    "a parallelogram": PARALLELOGRAM,
    "a rectangle": PARALLELOGRAM + " and {0}{1} ⟂ {1}{2}",
    "a square": PARALLELOGRAM + " and {0}{1} ⟂ {1}{2} and {0}{1} = {1}{2}",
}
CENTRED = r"let \1 be the circle centred at \2 through "
# Sentences that take a circle, as what they say of free points.
FREE_CIRCLES = {
    "let @ be a diameter of a circle @": r"let \1 be a segment. "
    r"let \2 be the circle with diameter \1",
    "let @ be a circle with centre @, and @ a point on .*": rf"let \2\3 be a segment. {CENTRED}\3",
    f"let ({NAME})({NAME}) be a chord of a circle @ with centre @": r"let \4\1\2 be a triangle "
    r"with \4\1 = \4\2. let \3 be the circle centred at \4 through \1",
    "let @ be a circle with centre @ that passes through @ and @": r"let \2 be a point on the "
    rf"perpendicular bisector of \3\4. {CENTRED}\3",
    "let @ be a circle with centre @ that touches @ at @": r"let \2 be a point on the "
    rf"perpendicular to \3 at \4. {CENTRED}\4",
}


def is_within(point, curve):
    """For a point of the whole line or circle. The ends count."""
    if any(abs(point - end) < 1e-6 for end in curve.ends):
        return True
    if isinstance(curve, Circle):
        return curve.keeps is None or curve.keeps(point)
    return not curve.ends or ((curve.ends[0] - point) / (curve.ends[1] - point)).real < 0


def common(first, second):
    return [
        point
        for point in meet(first, second)
        if all(abs(off(point, each)) < 1e-7 and is_within(point, each) for each in (first, second))
    ]


def point_on(curve, number):
    if isinstance(curve, Circle):
        return curve.centre + cmath.rect(curve.radius, math.pi * number)
    if not curve.ends:
        return curve.at + curve.way * math.sinh(1.3 * number)
    start, end = curve.ends
    if abs(end - start) > FAR / 2:
        return start + curve.way * math.exp(1.3 * number)
    return start + (end - start) * (0.5 + 0.3 * number)


@cache
def readings(kind, text):
    """Each is a function of the named points and circles."""
    if kind in ("P", "2", "3", "run", "points"):
        names = re.findall(NAME, text)
        count = {"P": 1, "2": 2, "3": 3}.get(kind, len(names))
        if not re.fullmatch(LIST.pattern if kind == "points" else RUN, text) or len(names) != count:
            return ()
        if kind == "P":
            return (lambda at: at[text],)
        return (lambda at: tuple(at[name] for name in names),)
    if kind == "C" and re.fullmatch(r"(?:circle )?[Ωωγ]\d*", text):
        return (lambda at: at[text.removeprefix("circle ")],)
    if kind in ("curves", "loci"):
        counts = {len(items_of(found[0])) for found in LIST.finditer(text)}
        ways = [singular(text, count) for count in counts] + [items_of(text)]
        ways += [[text[: m.start()], text[m.end() :]] for m in re.finditer(" and ", text)]
        each = "curve" if kind == "curves" else "locus"
        lists = (c for way in ways if way[1:] for c in product(*(readings(each, w) for w in way)))
        return tuple(applied(lambda *curves: curves, curves) for curves in lists)
    if kind == "claim" and (formula := formula_of(text)):
        return (formula,)
    return tuple(
        applied(meaning, inner)
        for pattern, meaning in GRAMMAR[kind].items()
        for holes in splits(pattern, text)
        for inner in product(*(readings(*hole) for hole in holes))
    )


def applied(meaning, inner):
    def value(at):
        if (result := meaning(*[each(at) for each in inner])) is None:
            raise NoFigureError  # a point is not on the curve that the words put it on
        return result

    return value


def reading(kind, text):
    return next(iter(readings(kind, text)), None)


TERM = re.compile(
    rf"(?P<turn>∡\(({NAME})({NAME}), ({NAME})({NAME})\)|∡({NAME})({NAME})({NAME}))|"
    rf"(?P<sine>sin )?∠(?P<angle>(?:{NAME}){{3}})|(?P<length>(?:{NAME}){{2}})|"
    r"(?P<number>\d+|\(\d+/\d+\))(?P<degrees>°)?|(?P<sign>[-+·:()²³^ ])"
)
MEASURES = {
    "length": lambda a, b: abs(b - a),
    "angle": lambda a, b, c: math.acos(max(-1, min(1, cosine(a, b, c)))),
    "turn": lambda a, b, c, d: cmath.phase(join(c, d).way / join(a, b).way),
    "sin": math.sin,
}


@cache
def quantity(text):
    """Its value; None if it is no formula."""
    code = ""
    while text:
        if not (found := TERM.match(text)):
            return None
        names, text = re.findall(NAME, found[0]), text[found.end() :]
        if found["turn"] and len(names) == 3:
            names = [names[1], names[0], *names[1:]]
        kind = next((kind for kind in ("turn", "angle", "length") if found[kind]), None)
        piece = f"{kind}({', '.join(f'at[{name!r}]' for name in names)})"
        if found["number"]:
            piece = f"({found['number']}*{math.pi / 180 if found['degrees'] else 1})"
        elif found["sign"]:
            signs = {"·": "*", ":": "/", "²": "**(2)", "³": "**(3)", "^": "**", " ": ""}
            piece = signs.get(found[0], found[0])
        piece = f"sin({piece})" if found["sine"] else piece
        code += "*" * (code.endswith(")") and bool(re.match(r"[\w(]", piece))) + piece
    with suppress(SyntaxError):
        return eval(f"lambda at: {code}", dict(MEASURES))
    return None


def formula_of(text):
    found = re.fullmatch("(.*) ([=<>≠]) (.*)", text)
    if not found or not (left := quantity(found[1])) or not (right := quantity(found[3])):
        return None
    if found[2] != "=":
        signs = {">": (1,), "<": (-1,), "≠": (1, -1)}[found[2]]
        return lambda at: [bool(np.sign(rounded(left(at) - right(at))) in signs)]
    if "∡" in text:
        return lambda at: [math.sin(left(at) - right(at))]
    if "°" in text or ("∠" in text and "sin" not in text):
        return lambda at: [left(at) - right(at)]
    return lambda at: [(left(at) - right(at)) / (abs(left(at)) + abs(right(at)))]


@cache
def claims_in(text):
    """None unless all of the text is a list of claims."""
    if not text:
        return ()
    if claim := reading("claim", text):
        return (claim,)
    for gap_ in re.finditer("(?:,? and|,)(?: that)? ", text):
        if (first := reading("claim", text[: gap_.start()])) and (
            rest := claims_in(text[gap_.end() :])
        ):
            return (first, *rest)
    return None


class Step(NamedTuple):
    names: tuple
    place: object  # from the figure so far and three random numbers a name, to the new places
    demands: tuple = ()  # claims, for which the numbers are solved
    is_choice: bool = True


def freely(names, demands=()):
    def place(_, numbers):
        return [complex(*numbers[3 * at : 3 * at + 2]) for at in range(len(names))]

    return None if demands is None else Step(tuple(names), place, tuple(demands))


def fixed(name, value):
    return value and Step((name,), lambda at, _: [value(at)], is_choice=False)


def one_of(points, number):
    if not points:
        raise NoFigureError
    return points[-1 if number > 0 else 0]


def on_loci(name, where, demands, other):
    if demands is None:
        return None
    demands += claims_in(f"{name} ≠ {other}") if other else ()
    if locus := reading("locus", where):
        within = (lambda at: [is_within(at[name], locus(at))],)
        return Step((name,), lambda at, n: [point_on(locus(at), n[0])], demands + within)
    if not (loci := reading("loci", where)):
        return None
    more = (
        lambda at: [x for c in loci(at)[2:] for x in (off(at[name], c), is_within(at[name], c))],
    )
    return Step((name,), lambda at, n: [one_of(common(*loci(at)[:2]), n[2])], demands + more)


def meeting(loci, names, again, which):
    def place(at, numbers):
        points = common(*loci(at))
        if again:
            old = [each for each in at.values() if isinstance(each, complex)]
            points = [p for p in points if all(abs(p - each) > 1e-6 for each in old)]
        if len(names) == 1:
            return [one_of(points, numbers[2])]
        return one_of([points, points[::-1]] * (len(points) == 2), numbers[2])

    x, y = names[0], names[-1]
    for pattern, claim in {
        rf"with ({NAME}) nearer to ({NAME})": "{2}{1} > {0}{1}",
        rf"with ({NAME}) on the same side of (\w+) as ({NAME})": "{0} and {2} lie on the same side "
        "of {1}",
        r"with vector (\w+) in the direction of (\w+)": "the vectors {0} and {1} point the same "
        "way",
        r"with (\w+) counter-clockwise": "{0} is labelled counter-clockwise",
    }.items():
        if found := re.fullmatch(pattern, which or ""):
            demands = claims_in(claim.format(*found.groups(), x if found[1] == y else y))

            def ordered(at, numbers, demands=demands):
                orders = (place(at, [0, 0, sign * numbers[2]]) for sign in (1, -1))
                figures = ((o, at | dict(zip(names, o, strict=True))) for o in orders)
                return one_of([o for o, figure in figures if holds(demands[0](figure))], 0)

            return Step(tuple(names), ordered, is_choice=False)
    return None if which else Step(tuple(names), place, is_choice=bool(names[1:]))


def tangents(source, circle, names):
    def place(at, numbers):
        c, p = circle(at), at[source]
        points = common(c, Circle((c.centre + p) / 2, abs(c.centre - p) / 2))
        return one_of([points, points[::-1]] * (len(points) == 2), numbers[2])

    return circle and Step(names, place)


def common_tangents(one, other, names, is_inner=False):
    def place(at, numbers):
        c, d = one(at), other(at)
        d = d._replace(radius=-d.radius) if is_inner else d
        share = (c.radius - d.radius) / abs(d.centre - c.centre)
        angle = one_of([math.acos(share)] if abs(share) < 1 else [], 0)
        signs = one_of([(1, -1), (-1, 1)], numbers[2])
        ways = [join(c.centre, d.centre).way * cmath.rect(1, sign * angle) for sign in signs]
        return [each.centre + each.radius * way for way in ways for each in (c, d)][: len(names)]

    return one and other and Step(names, place)


def corner_circle(one, other, circle, names):
    def place(at, _):
        (c, a), (_, b), outer = one(at), other(at), circle(at)
        axis = bisector(a, c, b).way
        sine, offset = abs(cross(axis, join(c, a).way)), (outer.centre - c) / axis
        quadratic = [1 - sine**2, 2 * (outer.radius * sine - offset.real)]
        roots = np.roots([*quadratic, abs(offset) ** 2 - outer.radius**2]).tolist()
        fitting = sorted(t.real for t in roots if not t.imag and 0 < t.real * sine < outer.radius)
        centre = c + axis * one_of(fitting, 1)
        touch = outer.centre + join(outer.centre, centre).way * outer.radius
        return [centre, foot(centre, join(c, a)), foot(centre, join(c, b)), touch]

    return Step(names, place, is_choice=False)


def trisectors(corners, names):
    def place(at, _):
        a, b, c = (at[name] for name in re.findall(NAME, corners))
        third = cmath.phase((c - b) / (a - b)) / 3
        return [
            meet(join(a, c), join(b, b + (a - b) * cmath.rect(1, k * third)))[0] for k in (1, 2)
        ]

    return Step(names, place, is_choice=False)


def step_of(text, known):
    def match(pattern):
        return re.fullmatch(pattern.replace("@", f"({NAME})"), text)

    if found := match(r"let @ be a point inside (\w+)(?: such that (.*))?"):
        return freely(
            [found[1]],
            claims_in(
                " and ".join([f"{found[1]} lies inside {found[2]}", *filter(None, [found[3]])])
            ),
        )
    if found := match(r"let @ be (?:a|the) point(?: on (.*?))?(?: such that (.*))?"):
        demands = claims_in(found[3] or "")
        return (
            on_loci(found[1], found[2], demands, None) if found[2] else freely([found[1]], demands)
        )
    if found := match(r"let @ be a common point of (.*?)(?:, other than @)?(?: such that (.*))?"):
        return on_loci(found[1], found[2], claims_in(found[4] or ""), found[3])
    if found := match("let @ lie inside a segment @@"):
        return freely(
            found.groups(), claims_in("{} lies between {} and {}".format(*found.groups()))
        )
    if found := match(rf"(?:let|choose .* so that) ({RUN}) (?:be|is) (an? .*)"):
        names = re.findall(NAME, found[1])
        new = [name for name in names if name not in known]
        if apex := re.search(f"a right angle at ({NAME})", found[2]):
            names.sort(key=lambda name: name != apex[1])
        for pattern, claims in SHAPES.items():
            if shaped := re.fullmatch(rf"{pattern}(?:(?:,| and| with) (.*))?", found[2]):
                extra = claims_in(shaped[1] or "")
                if extra is not None:
                    return freely(new, claims_in(claims.format(*names)) + extra)
    if found := match(rf"(.*) ({RUN}) is erected (ex|in)ternally on side @@ of triangle (.*)"):
        shape, run, way, a, b, corners = found.groups()
        (mark,), names = {*re.findall(NAME, corners)} - {a, b}, re.findall(NAME, run)
        sides = "opposite sides" if way == "ex" else "the same side"
        step = step_of(f"let {run} be a{'n' * (shape[0] == 'e')} {shape}", known)
        where = claims_in(f"{names[2]} and {mark} lie on {sides} of {a}{b}")
        return step._replace(demands=step.demands + where)
    if found := match(rf"let ({ITEM}) be (.*)"):
        return fixed(found[1], reading("noun" if re.fullmatch(NAME, found[1]) else "C", found[2]))
    if found := match(r"([aA]) tangent from @ touches (.*) at @"):
        circle, source = reading("C", found[3]), found[2]

        def loci(at):
            centre = circle(at).centre
            return circle(at), Circle((centre + at[source]) / 2, abs(centre - at[source]) / 2)

        return circle and meeting(loci, [found[4]], False, None)
    if found := match(r"the tangents from @ touch (.*) at @ and @"):
        return tangents(found[1], reading("C", found[2]), found.groups()[2:])
    if found := match(
        r"the \w+ common tangents \w+ and \w+ touch (.*) at @ and @, and (.*) at @ and @"
    ):
        one, x, z, other, y, w = found.groups()
        return common_tangents(
            reading("C", one), reading("C", other), (x, y, z, w), "inner" in text
        )
    if found := match(r"an outer common tangent touches (.*) at @ and (.*) at @"):
        return common_tangents(reading("C", found[1]), reading("C", found[3]), (found[2], found[4]))
    if found := match(r"the trisectors of angle (\w+) meet \w+ at @ and @, with \2 nearer to .*"):
        return trisectors(found[1], (found[2], found[3]))
    if found := match(r"let @ and @ trisect segment @@, with \1 nearer to \3"):
        x, y, a, b = found.groups()
        return freely(
            (x, y), claims_in(f"{x} is the midpoint of {a}{y} and {y} is the midpoint of {x}{b}")
        )
    if found := match(r"let @ lie on (\w+), @ on (\w+), and the midpoint @ of \w+ on (\w+)"):
        claims = "{0} lies on {1}, {2} lies on {3}, {4} lies on {5}, {4} is the midpoint of {0}{2}"
        return freely(found.groups()[::2], claims_in(claims.format(*found.groups())))
    if found := match(r"[aA] line through @ meets (.*) at @ and (\w+) at @, with (.*)"):
        claims = "{2} lies on {1}, {4} lies on {3}, {4} lies on {0}{2}, {5}"
        return freely((found[3], found[5]), claims_in(claims.format(*found.groups())))
    if found := match(
        r"the largest circle that touches rays (\w+) and (\w+) at @ and @, "
        "and internally touches (.*) at @, has centre @"
    ):
        one, other, x, y, circle, z, centre = found.groups()
        return corner_circle(*map(reading, "22C", (one, other, circle)), (centre, x, y, z))
    if found := match(r"(.*) touches (.*) at @"):
        circle, line = reading("C", found[1]), reading("L", found[2])
        return fixed(found[3], circle and line and (lambda at: foot(circle(at).centre, line(at))))
    found = match(rf"(.*) meets? (?:(.*?) )??(again )?at ({NAME}(?: and {NAME})?)(?:, (with .*))?")
    if not found or (found[2] and " meets " not in text):
        return None
    loci = reading("loci", found[1])
    if found[2]:
        pair = [reading("locus", found[1]), reading("locus", found[2])]
        loci = all(pair) and applied(lambda *curves: curves, pair)
    return loci and meeting(loci, items_of(found[4]), found[3], found[5])


def with_demands(parts, demands):
    """Each of a list of demands goes to the last of these definitions whose point it names."""
    own = [[] for _ in parts]
    for demand in (
        re.split(r", (?![^(]*\))| and (?=.*[=≠<>∥⟂])", demands) if demands and parts else ()
    ):
        names = re.findall(NAME, demand)
        own[max(at for at, part in enumerate(parts) if not at or part.split()[1] in names)].append(
            demand
        )
    return [
        part + f" such that {' and '.join(its)}" * bool(its)
        for part, its in zip(parts, own, strict=True)
    ]


def angles_in(text):
    spans = re.findall(rf"[∠∡]({RUN})|({RUN} ∥ {RUN})", text)
    return [re.findall(NAME, "".join(span)) for span in spans]


def holds(outcome):
    return all(x if isinstance(x, bool) else abs(x) < WRONG for x in outcome)


def solved(residuals, start):
    """By Gauss and Newton, with short steps."""
    numbers, last = np.array(start), math.inf
    steps, used = np.eye(len(numbers)) * 1e-7, range(len(numbers))
    for done in range(40):
        now = np.array(residuals(numbers.tolist()))
        size = np.abs(now).max(initial=0)
        if size < 1e-13 or (size < 1e-11 and size > last / 2):
            return numbers.tolist()
        if done > 12 and size > 1e-2:
            break
        slopes = np.zeros((len(numbers), len(now)))
        slopes[used] = [residuals(trial) for trial in (numbers + steps[used]).tolist()] - now
        if not len(used := np.flatnonzero(slopes.any(axis=1))):  # many numbers move nothing
            break
        move = np.linalg.lstsq(slopes.T / 1e-7, -now, rcond=1e-6)[0]
        numbers, last = numbers + move / max(1, 2 * np.abs(move).max()), size
    raise NoFigureError


def equations(outcomes):
    return [x for outcome in outcomes for x in outcome if not isinstance(x, bool)]


class Statement:
    """Raises `UnreadableError` for words that it does not know."""

    def __init__(self, sentences):
        self.steps, self.supposed, self.goals, self.questions = [], [], [], []
        self.angles, self.keeps_angles = [], False  # whether the supposed ones may not be flat
        self.spread = []  # the points that are said not to be collinear
        self.twins = None  # the pairs that may coincide, if the words say that no others do
        for sentence in sentences:
            text = sentence.removesuffix(".").replace(", respectively", "")
            self._sentence(text if re.match(rf"{RUN}\b|Ω", text) else text[0].lower() + text[1:])

    def _sentence(self, text):
        for pattern, meaning in FREE_CIRCLES.items():
            if re.fullmatch(pattern := pattern.replace("@", f"({ITEM})"), text):
                for each in re.sub(pattern, meaning, text).split(". "):
                    self._sentence(each)
                return
        opening, _, rest = text.partition(" ")
        if opening in ("prove", "suppose"):
            if (claims := claims_in(rest.removeprefix("that "))) is None:
                raise UnreadableError(text)
            (self.goals if opening == "prove" else self.supposed).extend(claims)
            self.angles += angles_in(rest * (opening == "suppose"))
        elif opening == "find":
            self.questions += [
                (quantity(each), "∡" in each) for each in re.split(r", (?![^(]*\))| and ", rest)
            ]
        elif text.startswith("points with different names are distinct"):
            self.twins = {frozenset(pair) for pair in re.findall(f"({NAME}) and ({NAME})", text)}
            self.keeps_angles = "merely because" in text
            self.spread = [e.split(", ") for e in re.findall(f"{NAME}(?:, {NAME}){{2,}}", text)]
        elif found := re.fullmatch(
            rf"(let ({RUN}) be .*?),?(?: with| and|,) "
            "((?:circumc|inc|ortho|centroid|nine|altitude).*)",
            text,
        ):
            self._sentence(found[1])
            features, _, altitudes = found[3].partition("altitude")
            for role, name in re.findall(
                rf"([a-z][a-z -]+?) ({ITEM})(?:, and |, | and |$)", features
            ):
                self._sentence(f"let {name} be the {role} of {found[2]}")
            for apex, name in re.findall(f"({NAME}) ?({NAME})", altitudes):
                self._sentence(f"let {name} be the foot of the altitude of {found[2]} from {apex}")
        elif not text.startswith("here ∡ is a directed angle"):
            self._definitions(text)

    def _definitions(self, text):
        while text:
            ends = [(len(text), len(text)), *(m.span() for m in re.finditer(", (?:and )?", text))]
            for end, start in sorted(ends, reverse=True):
                if steps := self._clause(text[:end]):
                    self.steps, text = self.steps + steps, text[start:]
                    break
            else:
                raise UnreadableError(text)

    def _clause(self, text):
        if found := re.fullmatch(rf"define (.*) like (.*), swapping ({NAME}) and ({NAME})", text):
            return [self._by_analogy(*found.groups())]
        text = re.sub(rf"^denote by ((?:{ITEM}(?:, | and )?)+) ", r"let \1 be ", text)
        text = re.sub(rf"^({ITEM}) (the|a) ", r"let \1 be \2 ", text)
        known = {name for step in self.steps for name in step.names}
        head, _, demands = re.sub(",( such that )", r"\1", text).partition(" such that ")
        counts = {len(items_of(found[0])) for found in LIST.finditer(head)}
        for each in ([text], *(with_demands(singular(head, count), demands) for count in counts)):
            if (steps := [step_of(part, known) for part in each]) and all(steps):
                self.angles += angles_in(demands)
                return steps
        return None

    def _by_analogy(self, names, models, one, other):
        earlier = self.steps[1:]

        def place(at, _):
            mirror = {name: at[name] for name in self.steps[0].names} | {
                one: at[other],
                other: at[one],
            }
            for step in earlier:
                with suppress(UnreadableError, KeyError, *NO_FIGURE):
                    own = [at[name] for name in step.names]
                    places = own if step.is_choice else step.place(mirror, [1, 1, 1])
                    mirror |= zip(step.names, places, strict=True)
            return one_of(
                [[mirror[m] for m in items_of(models)]] * (mirror.keys() >= {*items_of(models)}), 0
            )

        return Step(tuple(items_of(names)), place, is_choice=False)

    def figure(self, chance):
        """Each step is solved by itself first, so that earlier points stay in general position."""
        numbers, at, starts = [], {}, []
        for step in self.steps:
            own = [chance.gauss(0, 1) for _ in range(3 * len(step.names))]

            def drawn(trial, step=step):
                at.update(zip(step.names, step.place(at, trial), strict=True))
                return [demand(at) for demand in step.demands]

            if equations(drawn(own)):
                with suppress(NoFigureError):
                    own = solved(lambda trial: equations(drawn(trial)), own)
                drawn(own)
            starts.append(len(numbers))
            numbers += own

        def whole(trial):
            at.clear()
            for step, start in zip(self.steps, starts, strict=True):
                at.update(zip(step.names, step.place(at, trial[start:]), strict=True))
            demands = (demand for step in self.steps for demand in step.demands)
            return [claim(at) for claim in (*demands, *self.supposed)]

        is_unmet = any(abs(x) > WRONG for x in equations(whole(numbers)))
        if is_unmet or equations(claim(at) for claim in self.supposed):
            moving = [n for n in range(len(numbers)) if n % 3 < 2 and self._moves(n, starts)]

            def changed(trial):
                for index, number in zip(moving, trial, strict=True):
                    numbers[index] = number
                outcomes = whole(numbers)
                return equations([*outcomes, *(parts(at[a] - at[b]) for a, b in merging)])

            merging = []
            changed(trial := solved(changed, [numbers[index] for index in moving]))
            # At a double root two points only come near, though they may coincide.
            names = [name for name in at if isinstance(at[name], complex)]
            merging += [(a, b) for a, b in combinations(names, 2) if abs(at[a] - at[b]) < WRONG]
            if merging:
                changed(solved(changed, trial))
        outcomes = whole(numbers)
        is_exact = all(abs(x) < 1e-9 for x in equations(outcomes))
        return at if is_exact and all(map(holds, outcomes)) and self._is_clear(at) else None

    def _moves(self, index, starts):
        return self.steps[sum(start <= index for start in starts) - 1].is_choice

    def _is_clear(self, at):
        points = {name: place for name, place in at.items() if isinstance(place, complex)}
        gaps = {frozenset((a, b)): abs(points[a] - points[b]) for a, b in combinations(points, 2)}
        size = max(gaps.values())
        close = {pair for pair, length in gaps.items() if length < ROOM * size}
        shape_ = {pair for pair in close if pair <= {*self.steps[0].names}}
        is_allowed = self.twins is None or close <= self.twins
        spread = self.spread + self.angles * self.keeps_angles
        if any(is_flat([at[name] for name in each]) for each in spread):
            return False
        return 0.1 < size < 50 and is_allowed and not shape_ and all(gaps[p] < 1e-9 for p in close)

    def survey(self, draws, enough=math.inf):
        """How many figures were drawn, and the first with a false goal or another answer."""
        chance, count, answers = Random(0), 0, defaultdict(list)
        for _ in range(draws):
            with suppress(*NO_FIGURE):
                if count >= enough or not (at := self.figure(chance)):
                    continue
                is_true = False
                with suppress(ZeroDivisionError):  # a goal without a meaning is not true
                    is_true = all(holds(goal(at)) for goal in self.goals)
                for index, (question, is_directed) in enumerate(self.questions):
                    answers[index].append(question(at))
                    change = answers[index][-1] - answers[index][0]
                    is_true &= abs(math.sin(change) if is_directed else change) < WRONG
                count += 1
                if not is_true:
                    return count, at
        return count, None
