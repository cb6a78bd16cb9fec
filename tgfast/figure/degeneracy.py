"""Figures that meet a statement in a way that nobody means.

A point that is free, or chosen as one of two, falls on an older one; or a free point meets an
assumption by flattening its angles or lines.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from tgfast.figure.program import Program
from tgfast.figure.residuals import spanning
from tgfast.kernels.numeric.interpreter import Flags, Integers, Places
from tgfast.language.facts import AngleEquation, Claim, Predicate
from tgfast.language.plane import signed_area
from tgfast.tolerances import DISTINCT, VANISHING

_MOST_LINES = 64


def degeneracies(program: Program, points: Places) -> Integers:
    """How many of these each figure has. Those that all figures share do no harm."""
    counts = np.zeros(len(points), np.int64)
    if program.says_same or not len(points):
        return counts
    number = {name: index for index, name in enumerate(program.names)}
    points = points / abs(points - points[:, :1]).max(axis=1, keepdims=True, initial=VANISHING)
    claims = [check.subject for check in program.constraints if isinstance(check.subject, Claim)]
    for last in {number[name] for name in (*program.chosen, *program.loose)}:
        older = points[:, np.flatnonzero(program.ranks[last, :last] < 3)]
        counts += (abs(older - points[:, last, None]) < VANISHING).sum(axis=1)
    flattening = set(program.loose) - program.unnamed
    for names in {frozenset(group) for group in _spreading(claims)}:
        group = sorted(number[name] for name in names)
        if len(group) > 2 and program.names[group[-1]] in flattening:
            counts += _is_flat(points[:, group])
    return counts


def _spreading(claims: list[Claim]) -> Iterator[tuple[str, ...]]:
    """The groups of points that should not lie on one line."""
    lines = []
    for claim in claims:
        match claim:
            case Predicate("para", names):
                yield names
            case Predicate("eqangle", names):
                yield from (names[:4], names[4:])
            case Predicate("coll", names):
                lines.append(names)
            case AngleEquation(terms) if len(terms) > 1:
                yield from (names for _, names in terms)
    for one, other in combinations(lines[:_MOST_LINES], 2):
        if len({*one} & {*other}) == 1:
            yield one + other


def _is_flat(points: Places) -> Flags:
    areas = [signed_area(*triple) for triple in spanning(list(points.T), 3)]
    size = abs(points - points[:, :1]).max(axis=1)
    is_flat: Flags = np.abs(areas).max(axis=0) <= DISTINCT * size**2
    return is_flat
