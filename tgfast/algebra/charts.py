"""Ways to give a problem parameters. Similarity lets the first free points be put where it suits.

The cost of a computation differs a thousandfold between them.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from tgfast.algebra.field import Field
from tgfast.algebra.plane import Complex, real
from tgfast.algebra.work import UndecidedError
from tgfast.tolerances import DISTINCT

# From the places of the free points in the figure: the first few exactly, and the places that
# come to lie at 0 and 1.
Frame: TypeAlias = Callable[[Field, Sequence[complex]], tuple[list[Complex], complex, complex]]


def plain(field: Field, places: Sequence[complex]) -> tuple[list[Complex], complex, complex]:
    """The first two points lie at 0 and 1."""
    if len(places) < 2 or abs(places[1] - places[0]) < DISTINCT:
        raise UndecidedError("it does not begin with two different points")
    return [real(field.constant(0)), real(field.one)], places[0], places[1]


def circumcircle(field: Field, places: Sequence[complex]) -> tuple[list[Complex], complex, complex]:
    """The first three lie on the unit circle."""
    a, b, c = _triangle(places)
    u, v = b - a, c - a
    centre = a + u * v * (v - u).conjugate() / (u * v.conjugate() - u.conjugate() * v)
    corners = [field.one, *(field.parameter((p - centre) / (a - centre)) for p in (b, c))]
    return [Complex(z, z.inverse()) for z in corners], centre, a


def incircle(field: Field, places: Sequence[complex]) -> tuple[list[Complex], complex, complex]:
    """The sides of the first three touch the unit circle."""
    a, b, c = _triangle(places)
    weights = abs(b - c), abs(c - a), abs(a - b)
    centre = (weights[0] * a + weights[1] * b + weights[2] * c) / sum(weights)
    feet = [p + (q - p) * ((centre - p) / (q - p)).real for p, q in ((b, c), (c, a), (a, b))]
    d, e, f = field.one, *(field.parameter((p - centre) / (feet[0] - centre)) for p in feet[1:])
    corners = [
        Complex(p * q * 2 / (p + q), (p + q).inverse() * 2) for p, q in ((e, f), (f, d), (d, e))
    ]
    return corners, centre, feet[0]


def _triangle(places: Sequence[complex]) -> Sequence[complex]:
    if (
        len(places) < 3
        or abs(((places[1] - places[0]).conjugate() * (places[2] - places[0])).imag) < DISTINCT
    ):
        raise UndecidedError("it does not begin with a triangle")
    return places[:3]


class Chart(NamedTuple):
    frame: Frame
    # The parameter of a point on a curve is its z, or how far it is along the curve's own vector.
    style: Literal["absolute", "relative"]
    # Whether to change parameters for more than a monomial's root, and to solve an assumption
    # for any parameter that is linear in it.
    is_bold: bool = False
    first: int = 0  # the free point that the frame begins with

    def in_order(self, free: list[int]) -> list[int]:
        return free[self.first : 3] + free[: self.first] + free[3:]


# Each is the cheapest by far for some problems. The first two suit the most.
CHARTS = (
    Chart(plain, "relative"),
    Chart(circumcircle, "relative", is_bold=True),
    Chart(circumcircle, "absolute", is_bold=True, first=2),
    Chart(plain, "absolute", first=2),
    Chart(plain, "absolute", is_bold=True),
    Chart(circumcircle, "absolute"),
    Chart(incircle, "absolute"),
    Chart(plain, "relative", first=1),
)
