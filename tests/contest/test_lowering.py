"""Each word of the contest language against its meaning in complex arithmetic, both ways: what is
drawn is what the word means, and all that the word means is drawn.
"""

from cmath import phase, rect
from contextlib import suppress
from dataclasses import replace
from functools import cache, reduce
from itertools import compress, pairwise, product
from math import cos, inf, pi, sqrt, tau
from operator import add
from types import SimpleNamespace

import numpy as np
import pytest

from tgfast import parse_problems
from tgfast.figure.batch import holding
from tgfast.figure.budget import Budget
from tgfast.figure.positions import value_of
from tgfast.figure.program import Program
from tgfast.figure.sampler import Sampler, generator
from tgfast.language.loci import is_loose
from tgfast.language.lowering.vocabulary import WORDS

CLOSE = 1e-6


def equal(a, b):
    return abs(a - b) < CLOSE


def cross(u, v):
    return (u.conjugate() * v).imag


def unit(z):
    return z / abs(z)


class Line:
    """The points a + t (b − a), with t between the bounds."""

    def __init__(self, a, b, low=-inf, high=inf):
        self.a, self.b, self.u, self.low, self.high = a, b, b - a, low, high

    def place(self, z):
        return ((z - self.a) / self.u).real

    def foot(self, z):
        return self.a + self.u * self.place(z)

    def has(self, z):
        return equal(z, self.foot(z)) and self.low + CLOSE < self.place(z) < self.high - CLOSE

    def stretches(self):
        return [*pairwise(sorted({self.low, self.high, min(max(0, self.low), self.high)}))]


class Circle:
    def __init__(self, centre, radius, keeps=lambda z: True):
        self.o, self.r, self.keeps = centre, abs(radius), keeps

    def place(self, z):
        return phase(z - self.o) % tau

    def has(self, z):
        return equal(abs(z - self.o), self.r) and self.keeps(z)

    def power(self, z):
        return abs(z - self.o) ** 2 - self.r**2

    def inverse(self, z):
        return self.o + self.r**2 / (z - self.o).conjugate()

    def stretches(self):
        sectors = pairwise(np.linspace(0, tau, 9))
        return [s for s in sectors if all(self.keeps(self.o + rect(self.r, t)) for t in s)]


def towards(point, direction):
    return Line(point, point + direction)


def meet(one, other):
    if isinstance(one, Circle):
        found = meet(radical_axis(one, other), one)
    elif isinstance(other, Line):
        turn = cross(one.u, other.u)
        found = [] if equal(turn, 0) else [one.a + one.u * cross(other.a - one.a, other.u) / turn]
    else:
        square = -other.power(middle := one.foot(other.o))
        found = [middle + sign * unit(one.u) * sqrt(max(square, 0)) for sign in (1, -1)]
    return [z for z in found if one.has(z) and other.has(z)]


def radical_axis(k, w):
    apart = w.o - k.o
    return towards(k.o + apart * (w.power(k.o) + k.r**2) / abs(apart) ** 2 / 2, 1j * apart)


def through(a, b, c):
    centre = a + 1j * ((c - a) * -(abs(b - a) ** 2) + (b - a) * abs(c - a) ** 2) / (
        2 * cross(b - a, c - a)
    )
    return Circle(centre, a - centre)


def arc(circle, a, b, mark, side):
    return Circle(
        circle.o, circle.r, lambda z: side * cross(b - a, z - a) * cross(b - a, mark - a) > CLOSE
    )


def weighted(a, b, c, weights):
    return np.dot(weights, (a, b, c)) / sum(weights)


def incircle(a, b, c, sign=1):
    centre = weighted(a, b, c, (sign * abs(b - c), abs(c - a), abs(a - b)))
    return Circle(centre, centre - Line(a, b).foot(centre))


def bisector(a, b, c, sign=1):
    return towards(b, unit(a - b) + sign * unit(c - b))


def lemoine(a, b, c):
    return weighted(a, b, c, (abs(b - c) ** 2, abs(c - a) ** 2, abs(a - b) ** 2))


def midway(a, b, c):
    return through((a + b) / 2, (b + c) / 2, (c + a) / 2)


def mixtilinear(a, b, c, sign):
    """The incircle or the excircle, enlarged from A."""
    circle, scale = incircle(a, b, c, sign), cos(phase((b - a) / (c - a)) / 2) ** -2
    return Circle(a + scale * (circle.o - a), scale * circle.r)


def tangents(k, w, sign):
    """Both centres lie on one side of these, or on opposite sides."""
    cosine = (k.r - sign * w.r) / abs(w.o - k.o)
    normals = [unit(w.o - k.o) * complex(cosine, s * sqrt(1 - cosine**2)) for s in (1, -1)]
    return [towards(k.o + k.r * normal, 1j * normal) for normal in normals]


def apollonius(*things):
    """Each condition is linear in x, y, a signed radius r, and s = x² + y² − r²."""

    def row(thing, sign):
        if isinstance(thing, Line):
            n = 1j * unit(thing.u)
            return n.real, n.imag, sign, 0, (n.conjugate() * thing.a).real
        o, r = (thing.o, sign * thing.r) if isinstance(thing, Circle) else (thing, 0)
        return 2 * o.real, 2 * o.imag, 2 * r, -1, abs(o) ** 2 - r**2

    found = []
    for signs in product((1, -1), repeat=3):
        rows = np.array([*map(row, things, signs)])
        start, step = np.linalg.lstsq(rows[:, :4], rows[:, 4])[0], np.linalg.svd(rows[:, :4])[2][3]
        x, y, r, s = (np.poly1d(each) for each in zip(step, start, strict=True))
        for t in np.roots(np.round((x * x + y * y - r * r - s).coeffs, 13)):
            t = t.real if abs(t.imag) < CLOSE else np.nan
            new = Circle(complex(x(t), y(t)), r(t))
            if 1e-4 < new.r < 1e4 and not any(equal(new.o, old.o) for old in found):
                found.append(new)
    return found


def contact(k, other):
    if isinstance(other, Line):
        return other.foot(k.o)
    ends = (k.o + sign * k.r * unit(other.o - k.o) for sign in (1, -1))
    return min(ends, key=lambda z: abs(other.power(z)))


def touches(k, other):
    return k.has(point := contact(k, other)) and other.has(point)


def is_outside(k, w):
    return abs(k.o - w.o) > k.r + w.r - CLOSE


def turned(corners):
    """The turn from each side to the next."""
    sides = [b - a for a, b in pairwise((*corners, corners[0], corners[1]))]
    return [phase(v / u) for u, v in pairwise(sides)]


def is_convex(*corners):
    turns = turned(corners)
    is_strict = all(CLOSE < t * np.sign(turns[0]) < pi - CLOSE for t in turns)
    return is_strict and equal(abs(sum(turns)), tau)


def sides(*corners):
    return [abs(a - b) for a, b in pairwise((*corners, corners[0]))]


def area(*corners):
    return abs(sum(cross(a, b) for a, b in pairwise((*corners, corners[0])))) / 2


def alike(values):
    return np.ptp([*values]) < CLOSE


def is_cyclic(*corners):
    return is_convex(*corners) and all(map(through(*corners[:3]).has, corners))


def is_tangential(*corners):
    if not is_convex(*corners):
        return False
    (centre,) = meet(bisector(*corners[:3]), bisector(*(2 * corners)[1:4]))
    return alike(abs(centre - Line(*s).foot(centre)) for s in pairwise((*corners, corners[0])))


def is_parallelogram(a, b, c, d):
    return is_convex(a, b, c, d) and equal(a + c, b + d)


def is_rhombus(*corners):
    return is_parallelogram(*corners) and alike(sides(*corners))


def is_rectangle(a, b, c, d):
    return is_parallelogram(a, b, c, d) and equal(abs(a - c), abs(b - d))


def is_kite(a, b, c, d):
    return is_convex(a, b, c, d) and equal(2 * Line(a, c).foot(b), b + d)


def is_trapezoid(a, b, c, d):
    return is_convex(a, b, c, d) and equal(cross(b - a, d - c), 0)


def is_regular(*corners):
    return is_convex(*corners) and alike(sides(*corners)) and alike(turned(corners))


def concur(*curves):
    if isinstance(curves[1], Circle):  # curves of one pencil leave no one point to be claimed
        axis, first = radical_axis(*curves[1:]), curves[0]
        other = first if isinstance(first, Line) else radical_axis(first, curves[1])
        if axis.has(other.a) and axis.has(other.b):
            raise ZeroDivisionError
    return any(curves[2].has(z) for z in meet(*curves[:2]))


# A convex quadrilateral ABCD, and a circle about O through R that lies in the triangle ABC. The
# circle about P through Q is outside both.
PLACES = {"A": 0.1 + 0.9j, "B": -0.8 - 0.4j, "C": 0.9 - 0.5j, "D": 0.95 + 0.45j}
PLACES |= {"O": 0.03 + 0.02j, "R": 0.2 + 0.13j, "P": -1.1 + 0.75j, "Q": -0.95 + 0.98j}
GIVEN = "; ".join(f"{name} = Free()" for name in PLACES)
SETTING = f"{GIVEN}; k = circle(O, R); v = circle(P, Q); w = circle(ABC)"


def solutions(A, B, C, D, O, R, P, Q):  # noqa: E741
    """Of each definition, given these points."""
    k, v, w = Circle(O, R - O), Circle(P, Q - P), through(A, B, C)
    AB, BC, CA, G = Line(A, B), Line(B, C), Line(C, A), (A + B + C) / 3
    far, near = (arc(w, B, C, A, side) for side in (-1, 1))
    middle = towards((B + C) / 2, 1j * (C - B))
    on_secant = sorted(meet(Line(O, D), w), key=lambda z: abs(z - P))
    from_a = sorted(tangents(Circle(A, 0), k, 1), key=lambda line: abs(line.foot(B) - B))
    (again,) = (z for z in meet(Line(A, O), w) if not equal(z, A))
    maps = {
        "Reflect({}, D)": lambda z: 2 * D - z,
        "Reflect({}, CD)": lambda z: 2 * Line(C, D).foot(z) - z,
        "Reflect({}, PerpBisector(B, C))": lambda z: 2 * middle.foot(z) - z,
        "Translate({}, AD)": lambda z: z + D - A,
        "Rotate({}, A, 50)": lambda z: A + (z - A) * rect(1, pi * 50 / 180),
        "Rotate({}, D, -110)": lambda z: D + (z - D) * rect(1, -pi * 110 / 180),
        "Rotate({}, D, 180)": lambda z: 2 * D - z,
        "Rotate({}, D, angle(ABC))": lambda z: D + (z - D) * unit((C - B) / (A - B)),
        "Homothety({}, D, -2/3)": lambda z: D - 2 / 3 * (z - D),
        "Homothety({}, D, 1/2)": lambda z: (D + z) / 2,
        "Homothety({}, D, 2)": lambda z: 2 * z - D,
        "Homothety({}, D, -AB/CD)": lambda z: D - (z - D) * abs((A - B) / (C - D)),
        "Homothety({}, A, Foot(C, AB), B)": lambda z: A + (z - A) * (B - A) / (AB.foot(C) - A),
        "Complement({}, ABC)": lambda z: (A + B + C - z) / 2,
        "Anticomplement({}, ABC)": lambda z: A + B + C - 2 * z,
        "Spiral({}, D, A, C)": lambda z: D + (z - D) * (C - D) / (A - D),
    }
    images = {
        text.format(thing): [image]
        for text, f in maps.items()
        for thing, image in (
            ("Q", f(Q)),
            ("AB", Line(f(A), f(B))),
            ("k", Circle(f(O), f(R) - f(O))),
            ("w", through(f(A), f(B), f(C))),
        )
    }
    return images | {
        "line(A, B)": [AB],
        "side(A, B)": [Line(A, B, 0, 1)],
        "ray(A, B)": [Line(A, B, 0)],
        "extension(A, B)": [Line(A, B, 1)],
        "Parallel(D, AB)": [towards(D, B - A)],
        "Perpendicular(D, Median(A, BC))": [towards(D, 1j * (G - A))],
        "PerpBisector(B, C)": [middle],
        "Bisector(ABC)": [bisector(A, B, C)],
        "ExternalBisector(ABC)": [bisector(A, B, C, -1)],
        "Bisector(BA, BC)": [bisector(A, B, C, sign) for sign in (1, -1)],
        "Bisector(AC, BD)": [bisector(A, *meet(CA, Line(B, D)), B, sign) for sign in (1, -1)],
        "Trisector(ABC)": [towards(B, (A - B) * rect(1, phase((C - B) / (A - B)) / 3))],
        "Median(A, BC)": [Line(A, G)],
        "Symmedian(A, BC)": [Line(A, lemoine(A, B, C))],
        "TangentAt(A, w)": [towards(A, 1j * (A - w.o))],
        "TangentFrom(A, k)": from_a,
        "TangentFrom(A, k) nearer to B": from_a[:1],
        "TangentFrom(B, Incircle(ABC)) other than AB": [BC],
        "Diameter(D, w)": [Line(D, w.o)],
        "ExternalTangent(k, v)": tangents(k, v, 1),
        "InternalTangent(k, v)": tangents(k, v, -1),
        "RadicalAxis(k, v)": [radical_axis(k, v)],
        "RadicalAxis(w, circle(O, A))": [radical_axis(w, Circle(O, A - O))],
        "RadicalAxis(w, circle(ABD))": [AB],
        "Polar(D, v)": [towards(v.inverse(D), 1j * (D - P))],
        "EulerLine(ABC)": [Line(G, w.o)],
        "SimsonLine(Intersect(AO, w), ABC)": [Line(BC.foot(again), CA.foot(again))],
        "Invert(AB, circle(A, D))": [AB],
        "Invert(w, circle(A, D))": [Line(*map(Circle(A, D - A).inverse, (B, C)))],
        "Invert(AB, k)": [through(O, k.inverse(A), k.inverse(B))],
        "Invert(k, w)": [through(*(w.inverse(O + rect(k.r, t)) for t in range(3)))],
        "Invert(D, w)": [w.inverse(D)],
        "CircleThrough(A, B, C)": [w],
        "Circumcircle(A, B, C, Antipode(A, w))": [w],
        "circle(D, AB)": [Circle(D, A - B)],
        "circle(D, 2 AB / 3)": [Circle(D, (A - B) * 2 / 3)],
        "circle(D, sqrt(AB * CD))": [Circle(D, sqrt(abs((A - B) * (C - D))))],
        "DiameterCircle(A, B)": [Circle((A + B) / 2, (A - B) / 2)],
        "Incircle(ABC)": [incircle(A, B, C)],
        "Excircle(ABC)": [incircle(A, B, C, -1)],
        "Mixtilinear(ABC)": [mixtilinear(A, B, C, 1)],
        "ExMixtilinear(ABC)": [mixtilinear(A, B, C, -1)],
        "NinePointCircle(ABC)": [midway(A, B, C)],
        "arc(BAC)": [near],
        "arc(BC) containing A": [near],
        "arc(BC) not containing A": [far],
        "minor_arc(BC, w)": [arc(w, B, C, w.o, -1)],
        "major_arc(BC, w)": [arc(w, B, C, w.o, 1)],
        "TangentCircle(A, O, BC)": apollonius(A, O, BC),
        "TangentCircle(A, B, BC)": apollonius(A, B, BC),
        "TangentCircle(A, D, k)": apollonius(A, D, k),
        "TangentCircle(A, D, k) externally": [c for c in apollonius(A, D, k) if is_outside(c, k)],
        "TangentCircle(A, D, k) internally": [
            c for c in apollonius(A, D, k) if not is_outside(c, k)
        ],
        "TangentCircle(O, AB, AC)": apollonius(O, AB, CA),
        "TangentCircle(AB, BC, CA)": apollonius(AB, BC, CA),
        "TangentCircle(side(A, B), side(B, C), CA)": [incircle(A, B, C)],
        "TangentCircle(AB, AC, k)": apollonius(AB, CA, k),
        "TangentCircle(AC, BD, w)": apollonius(CA, Line(B, D), w),
        "TangentCircle(A, BC, k)": apollonius(A, BC, k),
        "TangentCircle(A, k, v)": apollonius(A, k, v),
        "TangentCircle(AD, k, w)": apollonius(Line(A, D), k, w),
        "TangentCircle(k, v, circle(D, C))": apollonius(k, v, Circle(D, C - D)),
        "Intersect(Median(A, BC), BD)": meet(Line(A, G), Line(B, D)),
        "Intersect(OD, w)": on_secant,
        "Intersect(OD, w) nearer to P": on_secant[:1],
        "Intersect(OD, w) farther from P": on_secant[1:],
        "Intersect(ray(O, D), w)": meet(Line(O, D, 0), w),
        "Intersect(AO, w)": [again],
        "Intersect(w, circle(D, O))": meet(w, Circle(D, O - D)),
        "Intersect(PerpBisector(B, C), arc(BAC))": meet(middle, near),
        "Foot(D, Parallel(A, BC))": [towards(A, C - B).foot(D)],
        "Center(w)": [w.o],
        "Center(A, B, C, Parallelogram(A, B, C))": [(A + C) / 2],
        "IsogonalConjugate(Centroid(A, B, C), ABC)": [lemoine(A, B, C)],
        "Contact(Excircle(ABC), AB)": [contact(incircle(A, B, C, -1), AB)],
        "Contact(NinePointCircle(ABC), Incircle(ABC))": [
            contact(midway(A, B, C), incircle(A, B, C))
        ],
        "Contact(Excircle(ABC), NinePointCircle(ABC))": [
            contact(incircle(A, B, C, -1), midway(A, B, C))
        ],
        "MidPoint(arc(BC) not containing A)": meet(middle, far),
        "Antipode(A, w)": [2 * w.o - A],
        "Pole(BC, w)": [w.inverse(BC.foot(w.o))],
        "Pole(BC, k)": [k.inverse(BC.foot(O))],
        "RadicalCenter(k, v, w)": meet(radical_axis(k, v), radical_axis(k, w)),
        "Centroid(ABC)": [G],
        "SymmedianPoint(ABC)": [lemoine(A, B, C)],
        "NinePointCenter(ABC)": [midway(A, B, C).o],
    }


def quantities(A, B, C, D, O, R, P, Q):  # noqa: E741
    """As multiples of PQ or of its square."""
    size = abs(P - Q)
    return {
        "distance(A, B) / PQ": abs(A - B) / size,
        "distance(D, Median(A, BC)) / PQ": abs(D - Line(A, (B + C) / 2).foot(D)) / size,
        "radius(k) / PQ": abs(O - R) / size,
        "circumradius(ABC) / PQ": through(A, B, C).r / size,
        "inradius(ABC) / PQ": incircle(A, B, C).r / size,
        "exradius(ABC) / PQ": incircle(A, B, C, -1).r / size,
        "perimeter(ABCD) / PQ": sum(sides(A, B, C, D)) / size,
        "power(O, w) / PQ^2": through(A, B, C).power(O) / size**2,
        "area(ABC) / PQ^2": area(A, B, C) / size**2,
        "[ABOC] / PQ^2": area(A, B, O, C) / size**2,
        "area(APBCD) / PQ^2": area(A, P, B, C, D) / size**2,
        "cos(AOB)": cos(phase((A - O) / (B - O))),
    }


def is_inside(z, *corners):
    return equal(sum(area(z, *side) for side in pairwise((*corners, corners[0]))), area(*corners))


# What has freedom: a test that every figure passes, and tests that some pass and some fail. The
# points are those of the setting and those named here.
FAMILIES = {
    "l = FreeLine(); E = Foot(A, l); F = Foot(B, l)": (
        lambda p: equal(cross(p.E - p.A, p.F - p.B), 0),
        lambda p: cross(p.F - p.E, p.A - p.E) > 0,
        lambda p: ((p.A - p.E) / (p.B - p.F)).real > 0,
    ),
    "l = LineThrough(D); E = On(l); F = On(l)": (
        lambda p: Line(p.E, p.F).has(p.D),
        lambda p: ((p.E - p.F) ** 2).imag > 0,
        lambda p: Line(p.E, p.F, 0, 1).has(p.D),
    ),
    "c = FreeCircle(); E = Center(c); F = On(c); G = On(c)": (
        lambda p: Circle(p.E, p.F - p.E).has(p.G),
        lambda p: Circle(p.E, p.F - p.E).power(p.A) > 0,
    ),
    "c = FreeCircle(); assume tangent(c, AB), tangent(c, AC); E = Center(c); F = On(c)": (
        lambda p: all(touches(Circle(p.E, p.F - p.E), Line(p.A, z)) for z in (p.B, p.C)),
        lambda p: cross(p.B - p.A, p.E - p.A) > 0,
        lambda p: bisector(p.B, p.A, p.C).has(p.E),
    ),
    "c = TangentCircle(k); E = Center(c); F = On(c)": (
        lambda p: touches(Circle(p.E, p.F - p.E), Circle(p.O, p.R - p.O)),
        lambda p: is_outside(Circle(p.E, p.F - p.E), Circle(p.O, p.R - p.O)),
    ),
    "c = CircleThrough(A, B); E = Center(c)": (
        lambda p: equal(abs(p.E - p.A), abs(p.E - p.B)),
        lambda p: cross(p.B - p.A, p.E - p.A) > 0,
    ),
    "E = Free(); where meets(side(A, E), k)": (
        lambda p: bool(meet(Line(p.A, p.E, 0, 1), Circle(p.O, p.R - p.O))),
        lambda p: Circle(p.O, p.R - p.O).power(p.E) > 0,
    ),
    "E, F = Contact(Incircle(ABC), AB, AC); G = Free(); where scalene(AEG)": (
        lambda p: (
            equal(p.E, contact(incircle(p.A, p.B, p.C), Line(p.A, p.B)))
            and equal(p.F, contact(incircle(p.A, p.B, p.C), Line(p.A, p.C)))
        ),
        lambda p: abs(p.G - p.A) > abs(p.G - p.E),
    ),
    "E = Inside(ABCD)": (
        lambda p: is_inside(p.E, p.A, p.B, p.C, p.D),
        lambda p: is_inside(p.E, p.A, p.B, p.C),
    ),
    "r = FreeRatio(); E = Homothety(B, A, r)": (
        lambda p: Line(p.A, p.B, 0).has(p.E),
        lambda p: Line(p.A, p.B, 1).has(p.E),
    ),
    "d = FreeLength(); E = On(circle(A, d)); F = On(circle(B, d))": (
        lambda p: equal(abs(p.E - p.A), abs(p.F - p.B)),
        lambda p: abs(p.E - p.A) > abs(p.A - p.B),
    ),
    "E, F, G = Triangle(AB, CD, OP)": (
        lambda p: all(
            Line(*ends).has(z)
            for ends, corners in (
                ((p.A, p.B), (p.F, p.G)),
                ((p.C, p.D), (p.G, p.E)),
                ((p.O, p.P), (p.E, p.F)),
            )
            for z in corners
        ),
    ),
    "E, F, G, H = InscribedPolygon(w)": (
        lambda p: (
            is_cyclic(p.E, p.F, p.G, p.H)
            and equal(through(p.E, p.F, p.G).o, through(p.A, p.B, p.C).o)
        ),
        lambda p: cross(p.F - p.E, p.G - p.E) > 0,
    ),
}

# The corners, what the polygon is, and what it need not be.
OPENINGS = {
    "Polygon": ("ABCDE", lambda *corners: area(*corners[:3]) > CLOSE, is_convex),
    "ConvexQuadrilateral": ("ABCD", is_convex, is_cyclic),
    "ConvexHexagon": ("ABCDEF", is_convex, is_cyclic),
    "CyclicPentagon": ("ABCDE", is_cyclic, is_tangential),
    "TangentialQuadrilateral": ("ABCD", is_tangential, is_kite),
    "TangentialPentagon": ("ABCDE", is_tangential, is_cyclic),
    "Parallelogram": ("ABCD", is_parallelogram, is_rhombus),
    "Rhombus": ("ABCD", is_rhombus, is_rectangle),
    "Kite": ("ABCD", is_kite, is_rhombus),
}
REGULAR = "A, B, C, D, E, F, G = RegularPolygon()"


def about(centre, rim):
    return Circle(centre, rim - centre)


def are_coaxal(*circles):
    axis = radical_axis(*circles[:2])
    return all(alike(each.power(z) for each in circles) for z in (axis.a, axis.b))


def circles(a, b, c, d):
    return about(a, b), about(c, d)


# Claims about the points A, B, C…, which are tried on a small lattice, where they are often true.
CLAIMS = {
    "A on side(B, C)": lambda a, b, c: Line(b, c, 0, 1).has(a),
    "A on Bisector(BCD)": lambda a, b, c, d: bisector(b, c, d).has(a),
    "A on ExternalBisector(BCD)": lambda a, b, c, d: bisector(b, c, d, -1).has(a),
    "A on Symmedian(B, CD)": lambda a, b, c, d: Line(b, lemoine(b, c, d)).has(a),
    "passes(arc(BCD), A)": lambda a, b, c, d: arc(through(b, c, d), b, d, c, 1).has(a),
    "passes(circle(B, CD), A)": lambda a, b, c, d: Circle(b, c - d).has(a),
    "bisects(AB, CD)": lambda a, b, c, d: Line(a, b).has((c + d) / 2),
    "bisects(side(A, B), CD)": lambda a, b, c, d: Line(a, b, 0, 1).has((c + d) / 2),
    "bisects(AB, CAD)": lambda a, b, c, d: bisector(c, a, d).has(b),
    "tangent(AB, circle(C, D))": lambda a, b, c, d: touches(about(c, d), Line(a, b)),
    "tangent(ray(A, B), circle(C, D))": lambda a, b, c, d: touches(about(c, d), Line(a, b, 0)),
    "tangent(AB, circle(ACD))": lambda a, b, c, d: touches(through(a, c, d), Line(a, b)),
    "tangent(circle(A, B), circle(C, D))": lambda a, b, c, d: touches(*circles(a, b, c, d)),
    "tangent(circle(A, B), circle(C, B))": lambda a, b, c: touches(*circles(a, b, c, b)),
    "tangent(AB, circle(C, D), A)": lambda a, b, c, d: (
        about(c, d).has(a) and touches(about(c, d), Line(a, b))
    ),
    "tangent(circle(A, B), circle(C, D), B)": lambda a, b, c, d: (
        about(c, d).has(b) and touches(*circles(a, b, c, d))
    ),
    "tangent_externally(circle(A, B), circle(C, D))": lambda a, b, c, d: equal(
        abs(a - c), abs(a - b) + abs(c - d)
    ),
    "tangent_internally(circle(A, B), circle(C, D))": lambda a, b, c, d: equal(
        abs(a - c), abs(abs(a - b) - abs(c - d))
    ),
    "inside(A, circle(B, C))": lambda a, b, c: about(b, c).power(a) < -CLOSE,
    "inside(circle(A, B), circle(C, D))": lambda a, b, c, d: (
        abs(a - c) + abs(a - b) < abs(c - d) - CLOSE
    ),
    "outside(circle(A, B), circle(C, D))": lambda a, b, c, d: (
        abs(a - c) > abs(a - b) + abs(c - d) + CLOSE
    ),
    "concurrent(AB, CD, EF)": lambda a, b, c, d, e, f: concur(Line(a, b), Line(c, d), Line(e, f)),
    "concurrent(AB, circle(C, D), circle(E, F))": lambda a, b, c, d, e, f: concur(
        Line(a, b), *circles(c, d, e, f)
    ),
    "concurrent(circle(A, B), circle(C, D), circle(E, F))": lambda a, b, c, d, e, f: concur(
        about(a, b), *circles(c, d, e, f)
    ),
    "coaxal(circle(A, B), circle(C, D), circle(E, F))": lambda a, b, c, d, e, f: are_coaxal(
        about(a, b), *circles(c, d, e, f)
    ),
    "coaxal(circle(A, B), circle(C, B), circle(D, E))": lambda a, b, c, d, e: are_coaxal(
        about(a, b), *circles(c, b, d, e)
    ),
    "parallelogram(ABCD)": lambda a, b, c, d: is_parallelogram(a, b, c, d),
    "rhombus(ABCD)": lambda a, b, c, d: is_rhombus(a, b, c, d),
    "rectangle(ABCD)": is_rectangle,
    "square(ABCD)": lambda a, b, c, d: is_regular(a, b, c, d),
    "kite(ABCD)": is_kite,
    "trapezoid(ABCD)": is_trapezoid,
    "isosceles_trapezoid(ABCD)": lambda a, b, c, d: (
        is_trapezoid(a, b, c, d) and is_cyclic(a, b, c, d)
    ),
    "equilateral(ABCD)": lambda a, b, c, d: alike(sides(a, b, c, d)),
    "equiangular(ABCD)": is_rectangle,
    "regular(ABCD)": lambda a, b, c, d: is_regular(a, b, c, d),
    "tangential(ABCD)": lambda a, b, c, d: is_tangential(a, b, c, d),
}


def lowered(text):
    (problem,) = parse_problems(text)
    if isinstance(problem, Exception):
        raise problem
    return problem


def drawn(problem, given, rows):
    """The figures with the given points at the places of these rows, and where the goals hold."""
    actions = [each for each in problem.actions if not {*each.outputs} <= {*given}]
    goals = problem.goals + problem.observations
    program = Program([*given], actions, problem.assumptions, problem.conditions, goals)
    guides = np.full((len(rows), len(program.names)), np.nan, np.complex128)
    guides[:, : len(given)] = rows
    sampler = Sampler(program, generator(0), Budget(), trusted=len(given))
    batch = reduce(
        add, map(sampler.guided, np.array_split(guides, -(-len(rows) // sampler.most_rows)))
    )
    figures = [dict(zip(program.names, row, strict=True)) for row in batch.points.tolist()]
    return [SimpleNamespace(**each) for each in figures], holding(batch)


def in_setting(text, places):
    problem = lowered(f"{SETTING}; {text}")
    count = 1500 if problem.assumptions else 400  # the solver starts from only a few
    figures, holds = drawn(problem, places, [[*places.values()]] * count)
    assert figures
    return figures, holds


def defining(definition, meant):
    """A curve shows in a point on it, and in its centre or its distance from a point."""
    if not isinstance(meant[0], Line | Circle):
        return f"X = {definition}"
    mark = "Center(x)" if isinstance(meant[0], Circle) else "Foot(R, x)"
    return f"x = {definition}; X = On(x); Y = Translate({mark}, PQ); prove X on x"


SOLUTIONS = solutions(**PLACES)
QUANTITIES = quantities(**PLACES)
MIRRORED = {name: z.conjugate() for name, z in PLACES.items()}
MIRRORED_SOLUTIONS = solutions(**MIRRORED)
both_orientations = pytest.mark.parametrize("places", [PLACES, MIRRORED], ids=["left", "right"])


@both_orientations
@pytest.mark.parametrize("definition", SOLUTIONS)
def test_a_definition_gives_its_solutions_and_no_others(definition, places):
    meant = (SOLUTIONS if places is PLACES else MIRRORED_SOLUTIONS)[definition]
    figures, holds = in_setting(defining(definition, meant), places)
    assert holds.all()

    def is_it(solution, p):
        if not isinstance(solution, Line | Circle):
            return equal(p.X, solution)
        mark = solution.o if isinstance(solution, Circle) else solution.foot(p.R)
        return solution.has(p.X) and equal(p.Y, mark + p.Q - p.P)

    assert all(any(is_it(each, p) for each in meant) for p in figures)
    assert all(any(is_it(each, p) for p in figures) for each in meant)
    if len(meant) == 1 and isinstance(curve := meant[0], Line | Circle):
        for low, high in curve.stretches():
            assert any(low < curve.place(p.X) < high for p in figures)


@both_orientations
@pytest.mark.parametrize("text", QUANTITIES)
def test_a_quantity_has_its_value(text, places):
    problem = lowered(f"{SETTING}; find 2 * {text}")
    (figure,), _ = drawn(problem, places, [[*places.values()]])
    at = {name: np.array([z]) for name, z in vars(figure).items()}
    assert value_of(problem.authored.pending.subject, at) == pytest.approx(2 * QUANTITIES[text])


@pytest.mark.parametrize("text", FAMILIES)
def test_what_is_free_keeps_its_freedom(text):
    (figures, _), (always, *sometimes) = in_setting(text, PLACES), FAMILIES[text]
    assert all(map(always, figures))
    for test in sometimes:
        assert {*map(test, figures)} == {True, False}


def polygons(text, names):
    figures, _ = drawn(lowered(text), "", np.zeros((2000, 0)))
    return [[getattr(p, name) for name in names] for p in figures[:60]]


@pytest.mark.parametrize("word", OPENINGS)
def test_an_opening_gives_any_polygon_of_its_shape(word):
    names, is_meant, is_special = OPENINGS[word]
    found = polygons(f"{', '.join(names)} = {word}()", names)
    assert all(is_meant(*corners) for corners in found)
    assert not all(is_special(*corners) for corners in found)
    assert {turned(corners)[0] > 0 for corners in found} == {True, False}
    assert {abs(turned(corners)[0]) > pi / 2 for corners in found} == {True, False}


def test_a_regular_polygon_is_labelled_counter_clockwise():
    found = polygons(REGULAR, "ABCDEFG")
    assert {is_regular(*corners) and turned(corners)[0] > 0 for corners in found} == {True}


def claiming(text):
    names = "ABCDEF"[: CLAIMS[text].__code__.co_argcount]
    return names, "; ".join(f"{name} = Free()" for name in names) + f"; observe: {text}"


@cache
def lattice_figures(count):
    """Of different points. Where there are four, the last three make a triangle."""
    points = [complex(x, y) / 4 for x in range(4) for y in range(5)]
    rows = np.random.default_rng(0).permuted(np.tile(points, (2500, 1)), axis=1)[:, :count].tolist()
    return [(*row,) for row in rows if count != 4 or area(*row[1:]) > 0]


@pytest.mark.parametrize("text", CLAIMS)
def test_the_facts_of_a_claim_hold_exactly_when_it_does(text):
    names, statement = claiming(text)
    problem = lowered(statement)
    draws = 3 if any(map(is_loose, problem.actions[len(names) :])) else 1  # one may be cramped
    figures, holds = drawn(problem, names, [*lattice_figures(len(names))] * draws)
    holding_in = {tuple(getattr(p, name) for name in names) for p in compress(figures, holds)}
    truths = {}
    for points in lattice_figures(len(names)):
        with suppress(ZeroDivisionError):  # the claim says nothing of a flat triangle
            truths[points] = bool(CLAIMS[text](*points))
    assert {*truths.values()} == {True, False}
    assert [points for points in holding_in if truths.get(points) is False] == []
    assert [
        points for points in compress(truths, truths.values()) if points not in holding_in
    ] == []


def test_every_meaning_is_tried(monkeypatch):
    meanings, tried = {word.lower: word for words in WORDS.values() for word in words}, set()

    def noting(lower):
        return lambda *arguments: tried.add(lower) or lower(*arguments)

    for key, words in WORDS.items():
        monkeypatch.setitem(WORDS, key, [replace(w, lower=noting(w.lower)) for w in words])
    in_the_setting = (
        *(defining(*entry) for entry in SOLUTIONS.items()),
        *(f"find 2 * {text}" for text in QUANTITIES),
        *FAMILIES,
    )
    for text in (
        *(f"{SETTING}; {text}" for text in in_the_setting),
        *(f"{', '.join(names)} = {word}()" for word, (names, *_) in OPENINGS.items()),
        *(claiming(text)[1] for text in CLAIMS),
        REGULAR,
    ):
        lowered(text)
    assert [(w.name, w.signature) for lower, w in meanings.items() if lower not in tried] == []
