"""Names that must share places: two lines have one common point, and other curves two.

A further name for one of those would make the two curves pass for one. It may be the unnamed
solution that `nearer to` has turned down.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from tgfast.language.curves import Circle, curve_of
from tgfast.language.incidence import Crowd, Incidence, radii_of
from tgfast.language.loci import is_straight, loci_of
from tgfast.language.problem import Action


class Members(NamedTuple):
    """The points that a curve had before the new ones."""

    is_line: bool
    points: Collection[str]


def crowds_on(known: Incidence, curves: Sequence[Members], new: Collection[str]) -> Iterator[Crowd]:
    for one, other in combinations(curves, 2):
        places = 1 if one.is_line and other.is_line else 2
        shared = {*one.points} & {*other.points} - {*new}
        if len(shared) + len(new) > places and not known.has_apart(places + 1, shared):
            yield Crowd(places, frozenset({*shared, *new}))


def crowds_of(known: Incidence, action: Action, earlier: Sequence[Action]) -> Iterator[Crowd]:
    """`known` is from before the action."""
    if len(loci := loci_of(action)) > 1:
        curves = []
        for locus in loci:
            curve = curve_of(locus)
            own = curve.through if isinstance(curve, Circle) else curve or ()
            points = [
                *own,
                *(p for each in earlier if locus in loci_of(each) for p in each.outputs),
            ]
            if is_straight(locus):
                points = known.along(points)
            elif isinstance(curve, Circle) and curve.centre:
                points += known.circle_about(curve.centre, points[0]).through
            else:
                points += known.circle_through(*points).through
            curves.append(Members(is_straight(locus), points))
        yield from crowds_on(known, curves, action.outputs)
    for point in action.outputs:
        yield from crowds_on(known, [*_stated_curves(known, action, point)], [point])


def _stated_curves(known: Incidence, action: Action, point: str) -> Iterator[Members]:
    for fact in (each for each in action.facts if point in each.points):
        others = [each for each in fact.points if each != point]
        if fact.kind.fixed_by == 2 or fact.name == "midp":
            yield Members(True, known.along(others))
        elif fact.kind.fixed_by == 3:
            yield Members(False, known.circle_through(*others).through)
        elif point in (radii := radii_of(fact))[1:]:
            rim = radii[1 + (radii[1] == point)]
            yield Members(False, known.circle_about(radii[0], rim).through)
