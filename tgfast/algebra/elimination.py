"""Imposing an equation on the parameters, by resultants and factorisation.

Each factor is a family of solutions. The chosen one is solved for a parameter, which is then gone.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NoReturn

from tgfast.algebra.field import (
    ROOTS,
    VARIABLES,
    Field,
    Number,
    Polynomial,
    coefficients,
    variables_of,
)
from tgfast.algebra.roots import FieldChangedError, Solver, substituted


def impose(solver: Solver, equation: Polynomial, prefers_last: bool) -> NoReturn:
    """Solves for the parameter of least degree, or if it `prefers_last` and can, for the newest."""
    field, is_irreducible = solver.field, False
    solver.branching.is_complete &= not solver.has_gaps
    while True:
        equation = solver.vanishing_factor(equation)
        unknown = _unknown(field, equation, prefers_last)
        roots = variables_of(equation).intersection(ROOTS)
        tied = [k for k in roots if unknown is None or unknown in field.roots[k].rests_on]
        if unknown is None or tied:
            equation, is_irreducible = field.norm(equation, min(tied))[0], False
        elif roots and not is_irreducible and equation.degrees()[unknown] > 1:
            equation, is_irreducible = _factor_over_roots(solver, equation, unknown), True
        elif solver.vanishes((parts := coefficients(equation, unknown))[-1]):
            # As where two lines that would fix a point are one: the earlier points are special.
            equation, is_irreducible, solver.branching.is_complete = parts[-1], False, False
        else:
            break
    # Where the leading coefficient vanishes, solutions are only limits of those that are found.
    # Whole families may hide there if the coefficients have roots, or if another equation follows.
    if not field.is_fixed(parts[-1]):
        solver.has_gaps = True
        solver.branching.is_complete &= not roots
    _replace(solver, unknown, [field.number(part) for part in parts])


def seek_zero_divisor(field: Field, polynomial: Polynomial) -> None:
    """Raises ZeroDivisorError if it is one. It may then be 0 on the branch, though not in form."""
    if not all(root.is_square_root for root in field.roots.values()):
        while roots := variables_of(polynomial).intersection(ROOTS):
            polynomial, _ = field.norm(polynomial, min(roots))


def split(solver: Solver, divisor: Polynomial, index: int) -> NoReturn:
    """Replaces a root's equation by the factor that the root satisfies in the figure."""
    field, root = solver.field, solver.field.roots[index]
    whole, rest = (
        [field.number(part) for part in coefficients(each, index)]
        for each in (root.equation, divisor)
    )
    common, value = _gcd(whole, rest), complex(field.values[index])

    def miss(parts: list[Number]) -> float:
        terms = [part.near * value**k for k, part in enumerate(parts)]
        return abs(sum(terms)) / sum(map(abs, terms))

    solver.branching.is_complete &= root.is_fixed
    _replace(solver, index, min(common, _divided(whole, common)[0], key=miss))


def _factor_over_roots(solver: Solver, equation: Polynomial, unknown: int) -> Polynomial:
    """Trager's method: the factors of the norm cut out those of the equation."""
    field, norm = solver.field, equation
    while roots := variables_of(norm).intersection(ROOTS):
        norm, _ = field.norm(norm, min(roots))
    factor = solver.vanishing_factor(norm)
    if factor.degrees()[unknown] == norm.degrees()[unknown]:
        return equation
    if factor.degrees()[unknown] <= 1:
        return factor
    one, other = ([*map(field.number, coefficients(each, unknown))] for each in (equation, factor))
    common = _gcd(one, other)
    terms = (
        part / common[-1] * field.number(VARIABLES[unknown] ** k) for k, part in enumerate(common)
    )
    return sum(terms, field.constant(0)).above


def _gcd(one: list[Number], other: list[Number]) -> list[Number]:
    while other:
        one, other = other, _divided(one, other)[1]
    return one


def _unknown(field: Field, equation: Polynomial, prefers_last: bool) -> int | None:
    degrees, used = equation.degrees(), variables_of(equation)
    newest_first = [k for k in reversed(field.values) if k not in ROOTS]
    candidates = [k for k in newest_first if k in field.beneath(used)]

    def degree(parameter: int) -> int:
        """An estimate of it, once the roots that rest on the parameter are gone."""
        total = int(degrees[parameter])
        for root in (field.roots[k] for k in used if k in ROOTS):
            if parameter in root.rests_on:
                total = max(total * len(root.lower), int(root.equation.degrees()[parameter]), 1)
        return total

    if prefers_last and any(degree(each) <= 2 for each in candidates[:2]):
        return min(candidates[:2], key=degree)
    return min(candidates, key=degree, default=None)


def _divided(above: list[Number], below: list[Number]) -> tuple[list[Number], list[Number]]:
    """The quotient and the remainder of two polynomials, given by their coefficients."""
    rest, quotient = list(above), []
    while len(rest) >= len(below):
        quotient.append(rest.pop() / below[-1])
        for k, part in enumerate(below[:-1], len(rest) - len(below) + 1):
            rest[k] -= quotient[-1] * part
    while rest and not rest[-1]:
        rest.pop()
    return quotient[::-1], rest


def _replace(solver: Solver, index: int, parts: Sequence[Number]) -> NoReturn:
    """The variable becomes a root of this polynomial. Roots that rest on it are found again."""
    field = solver.field
    stale = {index, *(k for k, root in field.roots.items() if index in root.rests_on)}
    places = {k: complex(field.values.pop(k)) for k in stale}
    old = {k: field.roots.pop(k) for k in stale if k in ROOTS}
    solver.unities = {n: x for n, x in solver.unities.items() if stale.isdisjoint(x.variables)}
    solver.solved = [
        (lower, x)
        for lower, x in solver.solved
        if stale.isdisjoint(x.variables | variables_of(*lower))
    ]

    def solved_again(k: int) -> Number:
        is_fixed = k in old and old[k].is_fixed
        if k != index:
            equation = [field.number(part, near=0) for part in coefficients(old[k].equation, k)]
            return solver.solve(list(map(image, equation)), places[k], is_fixed)
        value = solver.solve(parts, places[k], is_fixed)
        if k in old:
            solver.solved.append((old[k].lower, value))
        return value

    images: dict[int, Callable[[], Number]] = {k: cache(partial(solved_again, k)) for k in stale}
    image = partial(substituted, images=images)
    with solver.undisturbed():
        images[index]()
    raise FieldChangedError(stale, image, is_faithful=False)
