"""All that a proof may read from its figure: strict inequalities, decided exactly, with a margin.

Methods that ask a question (`apart`, `is_triangle`, `turn`) list nothing. The others raise unless
their inequality holds, and list it in `conditions`, worded so that repeats merge.
"""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import TypeAlias

from tgfast.checker.errors import ProofError
from tgfast.language.facts import Points, Position

Vector: TypeAlias = tuple[int, int]
_Product: TypeAlias = Callable[[Vector, Vector], int]

MARGIN = 1e-7  # for sines, and for distances and heights as a share of the figure's size
INVERSE_SQUARED_MARGIN = 10**14
DISTINCTNESS = "points that are apart in the figure are distinct"

_SHORT_NAME = re.compile(r"[^\W\d_][\d']*")


class Figure:
    def __init__(self, points: Points, own_points: Sequence[str]) -> None:
        self.points = points
        self.conditions: dict[str, None] = {}  # an ordered set
        self.signs: dict[Position, None] = {}  # the turns and angles on which those depend
        self.error = 1e-16  # by how much the figure misses the worst of its defining equations
        self.is_regular = True  # whether those equations are independent here
        self.play = 0.0  # how far a point may be from exact, as a share of its shortest segment
        self.leftover = 0.0  # the greatest error of an equation that is not independent
        # Floats are fractions over powers of two, so one scale makes them all integers.
        ratios = {name: [x.as_integer_ratio() for x in point] for name, point in points.items()}
        scale = max((below for pair in ratios.values() for _, below in pair), default=1)
        self._exact = {
            name: (x * (scale // x_below), y * (scale // y_below))
            for name, ((x, x_below), (y, y_below)) in ratios.items()
        }
        pairs = list(combinations(own_points, 2))
        self.size = max((math.dist(points[a], points[b]) for a, b in pairs), default=0.0)
        if self.size < 1e-100:
            raise ProofError("the problem's points all coincide")
        self.squared_size = max(norm(self.vector(a, b)) for a, b in pairs)
        self._apart: dict[tuple[str, str], bool] = {}
        self._triangles: dict[frozenset[str], bool] = {}
        self._joiner = "" if all(map(_SHORT_NAME.fullmatch, points)) else " "

    def vector(self, a: str, b: str) -> Vector:
        (ax, ay), (bx, by) = self._exact[a], self._exact[b]
        return bx - ax, by - ay

    def spell(self, points: Iterable[str]) -> str:
        return self._joiner.join(points)

    def note(self, condition: str, *groups: Iterable[str]) -> None:
        """The condition can change only as the points of one of these groups change their order."""
        self.conditions[condition] = None
        for group in groups:
            for triple in combinations(sorted(set(group)), 3):
                self.signs[Position("counter_clockwise", triple)] = None

    def apart(self, a: str, b: str) -> bool:
        if (a, b) not in self._apart:
            squared_distance = norm(self.vector(a, b))
            self._apart[a, b] = squared_distance * INVERSE_SQUARED_MARGIN > self.squared_size
        return self._apart[a, b]

    def is_triangle(self, a: str, b: str, c: str) -> bool:
        """Every height exceeds the margin, of the figure's size and of the longest side."""
        key = frozenset((a, b, c))
        if key not in self._triangles:
            u, v = self.vector(a, b), self.vector(a, c)
            longest = max(norm(u), norm(v), norm(self.vector(b, c)))
            bound = longest * max(longest, self.squared_size)
            self._triangles[key] = cross(u, v) ** 2 * INVERSE_SQUARED_MARGIN > bound
        return self._triangles[key]

    def turn(self, a: str, b: str, c: str) -> int:
        """+1 if the triangle ABC is counter-clockwise, else −1."""
        if not self.is_triangle(a, b, c):
            raise ProofError(f"{a}, {b}, {c} are not a real triangle")
        return 1 if cross(self.vector(a, b), self.vector(a, c)) > 0 else -1

    def curves_cross(self, squared_sine: float) -> bool:
        """Curves that touch, once moved by ε, cross at an angle of about √ε. Stay well above it."""
        return squared_sine > 100 * self.error

    def require_apart(self, a: str, b: str) -> None:
        if not self.apart(a, b):
            raise ProofError(f"{a} and {b} coincide in the figure")

    def require_triangle(self, a: str, b: str, c: str) -> None:
        self.turn(a, b, c)
        self.note(f"{', '.join(sorted((a, b, c)))} are not collinear")

    def require_not_parallel(self, a: str, b: str, c: str, d: str) -> None:
        self._require_angle(cross, "parallel", a, b, c, d)

    def require_not_perpendicular(self, a: str, b: str, c: str, d: str) -> None:
        self._require_angle(dot, "perpendicular", a, b, c, d)

    def orientation(self, a: str, b: str, c: str) -> int:
        """As `turn`, for a step whose truth depends on it."""
        ordered = sorted((a, b, c))
        way = "counter-clockwise" if self.turn(*ordered) > 0 else "clockwise"
        self.note(f"{self.spell(ordered)} is {way}", ordered)
        return self.turn(a, b, c)

    def likeness(self, first: Sequence[str], second: Sequence[str]) -> int:
        """+1 if two triangles have the same orientation, else −1."""
        one, other = sorted((sorted(first), sorted(second)))
        if one == other:
            self.require_triangle(*one)
        else:
            way = "alike" if self.turn(*one) == self.turn(*other) else "oppositely"
            self.note(f"{self.spell(one)} and {self.spell(other)} are oriented {way}", one, other)
        return self.turn(*first) * self.turn(*second)

    def acuteness(self, a: str, b: str, c: str) -> int:
        """+1 if the angle ABC is acute, −1 if it is obtuse."""
        a, c = sorted((a, c))
        angle = "∠" + self.spell((a, b, c))
        sign = self._sign(dot, b, a, b, c)
        if not sign:
            raise ProofError(f"{angle} is right")
        self.note(f"{angle} is {'acute' if sign > 0 else 'obtuse'}")
        self.signs[Position("acute", (a, b, c))] = None
        return sign

    def sense(self, a: str, b: str, c: str, d: str) -> int:
        """For vectors AB and CD known to be parallel: +1 if they point the same way, else −1."""
        sign = self._sign(dot, a, b, c, d)
        if not sign:
            raise ProofError(f"{self.spell((a, b))} is perpendicular to {self.spell((c, d))}")
        one, other = sorted((sorted((a, b)), sorted((c, d))))
        shared = {a, b} & {c, d}
        if len(shared) == 1:
            (vertex,), (p, q) = shared, sorted({a, b} ^ {c, d})
            place = "outside" if self._sign(dot, vertex, p, vertex, q) > 0 else "inside"
            self.note(f"{vertex} lies {place} segment {self.spell((p, q))}", (p, vertex, q))
        elif not shared:
            way = "the same way" if self._sign(dot, *one, *other) > 0 else "opposite ways"
            self.note(f"{self.spell(one)} and {self.spell(other)} point {way}", one + other)
        return sign

    def side(self, p: str, a: str, b: str) -> int:
        """For points known to be collinear: +1 if A and B are on one side of P, else −1."""
        return self.sense(p, a, p, b)

    def _require_angle(self, product: _Product, word: str, *points: str) -> None:
        one, other = sorted(self.spell(sorted(line)) for line in (points[:2], points[2:]))
        if not self._sign(product, *points):
            raise ProofError(f"{one} is {word} to {other}")
        self.note(f"{one} is not {word} to {other}")

    def _sign(self, product: _Product, a: str, b: str, c: str, d: str) -> int:
        self.require_apart(a, b)
        self.require_apart(c, d)
        return clear_sign(product, self.vector(a, b), self.vector(c, d))


def dot(u: Vector, v: Vector) -> int:
    return u[0] * v[0] + u[1] * v[1]


def cross(u: Vector, v: Vector) -> int:
    return u[0] * v[1] - u[1] * v[0]


def norm(u: Vector) -> int:
    """The squared length."""
    return u[0] * u[0] + u[1] * u[1]


def clear_sign(product: _Product, u: Vector, v: Vector) -> int:
    """The sign of the cosine (`dot`) or sine (`cross`) from u to v; 0 within the margin."""
    value = product(u, v)
    if value * value * INVERSE_SQUARED_MARGIN <= norm(u) * norm(v):
        return 0
    return 1 if value > 0 else -1
