"""Equations with numbers for lengths, or with square roots, as equations without either.

A figure has no unit. So the first length that is given as a number only sets the unit, and every
later one is a ratio to it.
"""

from fractions import Fraction

from tgfast.language.builder import ProblemBuilder
from tgfast.language.errors import InputError
from tgfast.language.facts import Claim, Condition, Inequality, Predicate
from tgfast.language.lowering.equations import equation, inequality
from tgfast.language.polynomials import (
    Atoms,
    Polynomial,
    Quotient,
    atoms_of,
    constant,
    degree_of,
    sign_of,
    split_by_root,
    total,
)

NO_UNIT = (
    "every term must multiply equally many lengths, since the figure has no unit; compare lengths "
    "with each other, or first give one of them as a number"
)
_TANGLED = "the roots cannot be squared away here; leave one alone on its side"


def needs_unit(polynomial: Polynomial) -> bool:
    is_of_lengths = all(atom.kind in ("length", "sine") for atom in atoms_of(polynomial))
    return is_of_lengths and len(set(map(degree_of, polynomial))) > 1


def sets_unit(builder: ProblemBuilder, atoms: Atoms, difference: Polynomial) -> bool:
    """If this assumption gives the first length or its square, it does so and says nothing else."""
    lengths = {monomial: c for monomial, c in difference.items() if degree_of(monomial)}
    number = {monomial: c for monomial, c in difference.items() if not degree_of(monomial)}
    if builder.unit or len(lengths) != 1 or atoms_of(number) or not number:
        return False
    (monomial,) = lengths
    if {each.kind for each in monomial} != {"length"} or len(set(monomial)) > 1 or monomial[2:]:
        return False
    if sign_of(number) != -sign_of(lengths):
        return False
    builder.check_stated(monomial[0].points)
    value = Quotient(number).over(constant(-lengths[monomial]))
    builder.unit = atoms.length(*monomial[0].points).over(
        atoms.root(value) if monomial[1:] else value
    )
    return True


def homogeneous(builder: ProblemBuilder, atoms: Atoms, value: Quotient) -> Quotient:
    """With the unit to a power in each term that has too few lengths."""

    def side(polynomial: Polynomial) -> Quotient:
        if not needs_unit(polynomial):
            return Quotient(polynomial)
        highest = max(map(degree_of, polynomial))
        return total(
            Quotient({m: c}).times(unit_power(builder, atoms, highest - degree_of(m)))
            for m, c in polynomial.items()
        )

    return side(value.above).over(side(value.below))


def unit_power(builder: ProblemBuilder, atoms: Atoms, exponent: Fraction) -> Quotient:
    if exponent and (builder.unit is None or exponent.denominator != 1):
        raise InputError(NO_UNIT)
    power = atoms.adopted(builder.unit or constant(1)).power(abs(int(exponent)))
    return power if exponent >= 0 else constant(1).over(power)


def length_equation(
    builder: ProblemBuilder, atoms: Atoms, difference: Quotient
) -> list[Claim | Condition]:
    """What says that `difference` is zero: an equation, and the signs that squaring it forgot."""
    polynomial = homogeneous(builder, atoms, Quotient(difference.above)).above
    signs: list[Condition] = []
    while parts := _by_last_root(polynomial):
        plain, factor, polynomial = parts
        if plain and factor and sign_of(plain) * sign_of(factor) != -1:
            known, other = (plain, factor) if sign_of(plain) else (factor, plain)
            if not sign_of(known):
                raise InputError(_TANGLED)
            signs += _positive(Quotient(other).times(constant(-sign_of(known))).above)
    if builder.unit and needs_unit(difference.above) and (sign_of(polynomial) or not polynomial):
        ends = builder.unit.points[:2]  # the unit alone decides it, as in AB = 5 or AB + BC = 4
        return [
            Predicate("rconst", ends * 2, Fraction(2))
            if polynomial
            else Predicate("cong", ends * 2),
            *signs,
        ]
    return [equation(Quotient(polynomial, difference.below)), *signs]


def length_inequality(builder: ProblemBuilder, atoms: Atoms, difference: Quotient) -> Inequality:
    """The condition that `difference` is positive."""
    if not (sign := sign_of(difference.below)):
        raise InputError("a divisor with a minus sign may be negative; multiply it out")
    above = Quotient(difference.above).times(constant(sign))
    if conditions := _positive(homogeneous(builder, atoms, above).above):
        return conditions[0]
    raise InputError("no length or angle is left once the terms are collected")


def _positive(polynomial: Polynomial) -> list[Inequality]:
    """Nothing, for a positive number."""
    while parts := _by_last_root(polynomial):
        plain, factor, squared = parts
        if not factor:
            polynomial = plain
        elif sign_of(plain) * sign_of(factor) == -1:
            polynomial = Quotient(squared).times(constant(sign_of(plain))).above
        else:
            raise InputError(_TANGLED)
    if not atoms_of(polynomial) and sign_of(polynomial) > 0:
        return []
    return [inequality(Quotient(polynomial))]


def _by_last_root(polynomial: Polynomial) -> tuple[Polynomial, Polynomial, Polynomial] | None:
    """For P + R√Q: P, R, and what vanishes with it and has no √Q."""
    roots = [atom for monomial in polynomial for atom in monomial if atom.radicand]
    if not roots:
        return None
    plain, factor = split_by_root(polynomial, max(roots))
    if not factor:
        return plain, factor, plain
    square = Quotient(factor).power(2).times(Quotient(dict(max(roots).radicand)))
    return plain, factor, Quotient(plain).power(2).minus(square).above
