"""Showing that a branch has no figure: some product of its positive quantities is negative.

The quantities are the margins of the problem's conditions, the lengths whose signs the branch has
chosen, and squares. Their factors must cancel exactly, which integer linear algebra decides.
All but the margins may be 0, so the product shows only that one on each side of the bar is 0.
"""

import cmath
import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice, pairwise
from typing import NamedTuple

import numpy as np
from flint import fmpz_mat

from tgfast.algebra.derivation import Derivation
from tgfast.algebra.field import Field, Number, Polynomial
from tgfast.algebra.plan import is_simple
from tgfast.algebra.plane import Complex
from tgfast.algebra.work import UndecidedError
from tgfast.figure.program import columns_of
from tgfast.kernels.numeric import interpreter as op
from tgfast.language.facts import AngleEquation, Position, Predicate

_MOST_TRIPLES = 60


class _Quantity(NamedTuple):
    """One that is not negative, in factors."""

    powers: Counter[str]
    phase: float  # of its constant factor
    zeros: dict[str, Polynomial]  # the factors above the bar


def is_impossible(derivation: Derivation) -> bool:
    margins = list(_margins(derivation))
    if not all(margins):
        return True
    plane = derivation.plane
    known = [(x, 1) for x in (*margins, *(root for _, root in plane.roots))]
    known += [(square.number, 1) for square in plane.squares]
    field = derivation.field
    quantities = [_factored(field, x, n) for x, n in (*known, *_squares(derivation)) if x]
    if not (products := list(_negative_products(field, quantities))):
        return False
    nonzero = {factor for each in quantities[: len(margins)] for factor in each.zeros}
    doubtful = {k: p for each in quantities for k, p in each.zeros.items() if k not in nonzero}
    segments = filter(None, _proper_segments(derivation))
    while not any(_has_positive_side(each, quantities, doubtful) for each in products):
        if (segment := next(segments, None)) is None:
            positive = [each for each in quantities if doubtful.keys().isdisjoint(each.zeros)]
            return any(_negative_products(field, positive))
        doubtful = {k: p for k, p in doubtful.items() if not _divides(field, p, segment.above)}
    return True


def _has_positive_side(
    exponents: list[int], quantities: list[_Quantity], doubtful: dict[str, Polynomial]
) -> bool:
    """Whether no quantity above the bar, or none below it, has a factor that may be 0."""
    pairs = zip(exponents, quantities, strict=True)
    return len({n > 0 for n, each in pairs if n and doubtful.keys() & each.zeros}) < 2


def _divides(field: Field, factor: Polynomial, polynomial: Polynomial) -> bool:
    if any(m > n for m, n in zip(factor.degrees(), polynomial.degrees(), strict=True)):
        return False
    field.work.charge(len(factor) * len(polynomial))
    return bool((polynomial % factor).is_zero())


def _proper_segments(derivation: Derivation) -> Iterator[Number]:
    """The vectors, and their conjugates, that a claim or a free point needs to be other than 0."""
    plan = derivation.plan
    names, pairs = plan.problem.points, list[tuple[str, ...]]()
    for k in np.flatnonzero(~plan.program.may_coincide):
        pairs += [(older, names[k]) for older in names[:k]]
    for claim in (*plan.problem.hypotheses, *plan.goals):
        if isinstance(claim, Predicate):
            pairs += claim.kind.segments(claim.points)
            pairs += [x for p in claim.kind.polygons(claim.points) for x in combinations(p, 2)]
        elif isinstance(claim, AngleEquation) or claim.of in ("direction", "log"):
            pairs += [pair for n, points in claim.terms if n for pair in pairwise(points)]
    for pair in dict.fromkeys(tuple(sorted(each)) for each in pairs):
        yield from derivation.claims.vector(*pair)[:2]


def _margins(derivation: Derivation) -> Iterator[Number]:
    """What the conditions and the recipes require to be positive, but for positive factors."""
    program = derivation.plan.program
    checks = [
        check
        for check in program.conditions
        if isinstance(check.subject, Position) or _is_simple(check.subject)
    ]
    columns = set(columns_of(checks).tolist())
    for operation, register, column, *_ in program.tape.code[: program.drawing.length]:
        if operation == op.REQUIRE or (operation == op.READ and column in columns):
            with suppress(UndecidedError):  # what is not algebraic gives no help
                if isinstance(margin := derivation.interpreter.value(register), Complex):
                    yield margin.z + margin.w


def _is_simple(statement: object) -> bool:
    """Whether the program has its numbers exactly."""
    numbers = [getattr(statement, key, None) for key in ("value", "equals", "exceeds")]
    numbers += [coefficient for coefficient, _ in getattr(statement, "terms", ())]
    parts = getattr(statement, "claims", ())
    return all(map(is_simple, filter(None, numbers))) and all(map(_is_simple, parts))


def _squares(derivation: Derivation) -> Iterator[tuple[Number, int]]:
    """Squared lengths and areas among the points at which choices were made."""
    groups = [sorted(set(choice.points)) for choice in derivation.branching.choices]
    groups += [sorted(set(each.points)) for each in derivation.plan.problem.conditions]
    pairs, triples = (dict.fromkeys(x for g in groups for x in combinations(g, n)) for n in (2, 3))
    vector = derivation.claims.vector
    for pair in pairs:
        yield vector(*pair).z * vector(*pair).w, 1
    for a, b, c in islice(triples, _MOST_TRIPLES):
        yield vector(a, b).cross(vector(a, c)).z, 2


def _factored(field: Field, number: Number, exponent: int) -> _Quantity:
    powers: Counter[str] = Counter()
    phase, zeros = 0.0, {}
    for polynomial, sign in ((number.above, exponent), (number.below, -exponent)):
        content, factors = field.factors(polynomial)
        phase += math.pi * (content < 0) * sign
        for factor, power in factors:
            if field.is_fixed(factor):
                phase += cmath.phase(complex(field.evaluate(factor))) * power * sign
            else:
                powers[str(factor)] += power * sign
                if sign > 0:
                    zeros[str(factor)] = factor
    return _Quantity(powers, phase, zeros)


def _negative_products(field: Field, quantities: list[_Quantity]) -> Iterator[list[int]]:
    """Exponents with which they multiply to a negative constant."""
    if not quantities:
        return
    names = ["", *sorted({name for each in quantities for name in each.powers})]
    field.work.charge(len(quantities) ** 2 * len(names) * 5)
    rows = [[each.powers[name] for name in names] for each in quantities]
    echelon, combinations_ = fmpz_mat(rows).hnf(True)
    for rest, counts in zip(echelon.tolist(), combinations_.tolist(), strict=True):
        if not any(rest) and max(map(abs, counts)) < 10**6:
            phase = sum(int(n) * each.phase for n, each in zip(counts, quantities, strict=True))
            if math.cos(phase) < -1 + 1e-9:
                yield list(map(int, counts))
