"""The facts that hold in a figure, and the locus on which each of them puts each of its points."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tgfast.report.picture.penalties import subsets
from tgfast.search.sequences import Fact
from tgfast.store.layout import Array
from tgfast.store.vocabulary import PREDICATES
from tgfast.tolerances import EQUAL, VISIBLE

_COLL, _CYCLIC, _PERP, _CONG, _PARA = map(
    PREDICATES.index, ("coll", "cyclic", "perp", "cong", "para")
)


class Locus(NamedTuple):
    point: int
    heading: complex  # of the curve at that point, so that two curves can be told apart
    fact: Fact  # that puts the point on it; the fact's other points draw the curve


def facts_of(places: Array) -> list[Fact]:
    """Collinear triples, concyclic quadruples, and parallel, perpendicular or equal segments."""
    pairs, triples, quadruples = (subsets(len(places), size).T for size in (2, 3, 4))
    a, b, c = places[triples.T]
    found = _facts(_COLL, triples[_is_real((b - a) / (c - a))])
    a, b, c, d = places[quadruples.T]
    is_cyclic = _is_real((b - a) * (d - c) / ((c - a) * (d - b))) & ~_is_real((b - a) / (c - a))
    found += _facts(_CYCLIC, quadruples[is_cyclic])

    ends = pairs[subsets(len(pairs), 2).T].reshape(-1, 4)
    a, b, c, d = places[ends.T]
    ratios = (b - a) / (d - c)
    is_off_line = np.abs(((c - a) / (b - a)).imag) > EQUAL
    found += _facts(_PARA, ends[_is_real(ratios) & is_off_line])
    found += _facts(_PERP, ends[_is_real(ratios * 1j)])
    return found + _facts(_CONG, ends[np.abs(np.abs(ratios) - 1) < EQUAL])


def loci_of(fact: Fact, places: list[complex]) -> Iterator[Locus]:
    """One for each point that the fact could help to define."""
    predicate, points = fact
    for slot, point in enumerate(points):
        here = places[point]
        others = [places[other] - here for other in points if other != point]
        if predicate == _COLL:
            yield Locus(point, others[0], fact)
        elif predicate == _CYCLIC:
            yield Locus(point, others[0] * others[1] / (others[0] - others[1]), fact)
        elif points.count(point) == 1:  # a parallel, a perpendicular, or a circle with its centre
            along = places[points[slot ^ 1]] - here
            yield Locus(point, along * 1j if predicate == _CONG else along, fact)
        elif slot < 2:  # a perpendicular bisector, or a circle on a diameter
            u, v = others
            yield Locus(point, (u - v if predicate == _CONG else u + v) * 1j, fact)


def cross(first: Locus, second: Locus) -> bool:
    turn = first.heading / second.heading
    return abs(turn.imag) > VISIBLE * abs(turn)


def _is_real(numbers: Array) -> Array:
    is_real: Array = np.abs(numbers.imag) < EQUAL * np.abs(numbers.real)
    return is_real


def _facts(predicate: int, rows: Array) -> list[Fact]:
    return [(predicate, bytes(points)) for points in rows.tolist()]
