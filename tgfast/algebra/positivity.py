"""Showing that a branch has no figure: some product of its positive quantities is negative.

The quantities are the margins of the problem's conditions, the lengths whose signs the branch has
chosen, and squares. Their factors must cancel exactly, which integer linear algebra decides.
"""

import cmath
import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice

from flint import fmpz_mat

from tgfast.algebra.derivation import Derivation
from tgfast.algebra.field import Field, Number
from tgfast.algebra.plan import is_simple
from tgfast.algebra.plane import Complex
from tgfast.algebra.work import UndecidedError
from tgfast.figure.program import columns_of
from tgfast.kernels.numeric import interpreter as op
from tgfast.language.facts import Position

_MOST_TRIPLES = 60


def is_impossible(derivation: Derivation) -> bool:
    margins = list(_margins(derivation))
    if not all(margins):
        return True
    plane = derivation.plane
    known = [(x, 1) for x in (*margins, *(root for _, root in plane.roots))]
    known += [(square.number, 1) for square in plane.squares]
    return _has_negative_product(derivation.field, [*known, *_squares(derivation)])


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


def _has_negative_product(field: Field, positives: list[tuple[Number, int]]) -> bool:
    rows, phases = [], []
    for number, exponent in positives:
        if not number:
            continue
        row: Counter[str] = Counter()
        phase = 0.0
        for polynomial, sign in ((number.above, exponent), (number.below, -exponent)):
            content, factors = field.factors(polynomial)
            phase += math.pi * (content < 0) * sign
            for factor, power in factors:
                if field.is_fixed(factor):
                    phase += cmath.phase(complex(field.evaluate(factor))) * power * sign
                else:
                    row[str(factor)] += power * sign
        rows.append(row)
        phases.append(phase)
    names = ["", *{name for row in rows for name in row}]
    if not rows:
        return False
    field.work.charge(len(rows) ** 2 * len(names) * 5)
    echelon, combinations_ = fmpz_mat([[row[name] for name in names] for row in rows]).hnf(True)
    for rest, counts in zip(echelon.tolist(), combinations_.tolist(), strict=True):
        if not any(rest) and max(map(abs, counts)) < 10**6:
            phase = sum(int(n) * each for n, each in zip(counts, phases, strict=True))
            if math.cos(phase) < -1 + 1e-9:
                return True
    return False
