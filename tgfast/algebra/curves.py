"""Lines and circles in the coordinates (z, z̄), and where they meet. Both are linear in z̄."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from tgfast.algebra.field import Number
from tgfast.algebra.plane import Complex, nonzero
from tgfast.algebra.roots import Solver
from tgfast.algebra.work import NoFigureError
from tgfast.tolerances import VISIBLE


class Line(NamedTuple):
    """z̄ = slope × z + intercept."""

    slope: Number
    intercept: Number

    def at(self, z: Number) -> Complex:
        return Complex(z, self.slope * z + self.intercept)

    def miss(self, z: complex, w: complex) -> float:
        return abs(self.slope.near * z + self.intercept.near - w)


class Circle(NamedTuple):
    """(z − centre)(z̄ − conjugate) = the squared radius."""

    centre: Number
    conjugate: Number
    squared_radius: Number

    @property
    def power(self) -> Number:
        """That of the origin."""
        return self.centre * self.conjugate - self.squared_radius

    def at(self, z: Number) -> Complex:
        return Complex(z, self.conjugate + self.squared_radius / (z - self.centre))

    def miss(self, z: complex, w: complex) -> float:
        squared = self.squared_radius.near
        excess = (z - self.centre.near) * (w - self.conjugate.near) - squared
        return abs(excess) / (1 + abs(squared))


Curve: TypeAlias = Line | Circle


def line_through(point: Complex, direction: Complex) -> Line:
    slope = nonzero(direction).w / direction.z
    return Line(slope, point.w - slope * point.z)


def apollonius(a: Complex, b: Complex, squared_ratio: Number) -> Curve:
    z, w, _ = nonzero(a.to(b))
    if not (excess := squared_ratio - 1):
        return line_through(Complex(a.z + z / 2, a.w + w / 2), Complex(z, -w))
    share = squared_ratio / excess
    return Circle(a.z + z * share, a.w + w * share, z * w * share / excess)


def meetings(
    solver: Solver, one: Curve, other: Curve, known: Iterable[Complex], near: complex
) -> list[Complex]:
    """A `known` point that is on both, and the other by Vieta. Else the one on this branch."""
    if isinstance(one, Circle) and isinstance(other, Circle):
        z, w, _ = nonzero(Complex(other.centre - one.centre, other.conjugate - one.conjugate))
        line, circle = Line(-w / z, (other.power - one.power) / z), one
    elif isinstance(one, Line) and isinstance(other, Line):
        if one.slope == other.slope:
            raise NoFigureError("two lines are parallel")
        simpler = min(one, other, key=lambda each: len(each.intercept.above))
        return [simpler.at((other.intercept - one.intercept) / (one.slope - other.slope))]
    else:
        line, circle = (one, other) if isinstance(one, Line) else (other, one)  # type: ignore[assignment]
    offset = (circle.conjugate - line.intercept) / line.slope - circle.centre
    for point in known:
        z, w, _ = point
        if all(curve.miss(z.near, w.near) < VISIBLE for curve in (line, circle)):
            squared = (z - circle.centre) * (w - circle.conjugate)
            if squared == circle.squared_radius and line.at(z).w == w:
                second = circle.centre * 2 + offset - z
                return [point] if second == z else [point, line.at(second)]
    half = offset / 2
    middle = circle.centre + half
    square = half * half + circle.squared_radius / line.slope
    return [line.at(middle + solver.square_root(square, near - middle.near))]
