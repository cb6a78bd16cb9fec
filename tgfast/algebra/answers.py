"""The exact value of a ratio or an angle, and how it is written."""

import math
from fractions import Fraction

from flint import arb, arb_poly, ctx, fmpq, fmpz, fmpz_mpoly_ctx, fmpz_poly

from tgfast.algebra.derivation import Derivation
from tgfast.algebra.elimination import seek_zero_divisor
from tgfast.algebra.field import BITS, ROOTS, coefficients, variables_of
from tgfast.algebra.work import UndecidedError
from tgfast.language.facts import Question
from tgfast.language.notation import write_degrees
from tgfast.tolerances import EQUAL

_FINEST_ANGLE = 20_000


def squared_value(derivation: Derivation, question: Question) -> fmpz_poly:
    """The minimal polynomial of the square of a ratio, or of an angle's cosine."""
    field, at = derivation.field, question.points
    a, b, c, d = at if len(at) == 4 else (at[1], at[0], at[1], at[2])
    u, v = derivation.claims.vector(a, b), derivation.claims.vector(c, d)
    above = u.dot(v).z ** 2 / v.dot(v).z if question.kind.is_angle else v.dot(v).z
    square = above / u.dot(u).z if question.kind.is_angle else u.dot(u).z / above
    unknown = field.parameter(square.near)
    (index,) = unknown.variables
    try:
        equation = derivation.solver.vanishing_factor((unknown - square).above)
        while roots := variables_of(equation).intersection(ROOTS):
            equation = derivation.solver.vanishing_factor(field.norm(equation, min(roots))[0])
    finally:
        del field.values[index]
    if variables_of(equation) != {index}:
        raise UndecidedError("the value is not constant")
    minimal = [int(sum(part.coeffs())) for part in coefficients(equation, index)]
    if rest := sum((square**k * c for k, c in enumerate(minimal)), field.constant(0)):
        seek_zero_divisor(field, rest.above)
        raise UndecidedError("the value is not constant")
    return fmpz_poly(minimal)


def exact_text(question: Question, square: fmpz_poly, value: float) -> str:
    """`value` is the ratio's logarithm, or the angle as a multiple of π, in the figure."""
    if not question.kind.is_angle:
        return _root_of(square, math.exp(value))
    value = value % 1 if question.kind.is_directed else value
    share = Fraction(value).limit_denominator(_FINEST_ANGLE)
    with ctx.workprec(4 * BITS):
        cosine = arb.cos_pi_fmpq(fmpq(share.numerator, share.denominator))
        if abs(share - value) < EQUAL and arb_poly(square.coeffs())(cosine * cosine).contains(0):
            return write_degrees(share % 1 if question.kind.is_directed else share)
    return f"arccos({_root_of(square, math.cos(math.pi * value))})"


def _root_of(square: fmpz_poly, value: float) -> str:
    """The number near `value` whose square has that minimal polynomial."""
    factors = [factor for factor, _ in square.inflate(2).factor()[1]]
    own = min(factors, key=lambda f: abs(float(f(fmpq(*value.as_integer_ratio())))))
    if own.degree() <= 2:
        return _surd(own, value)
    if square.degree() == 2:
        return f"{'-' * (value < 0)}√({_surd(square, value * value)})"
    written = str(fmpz_mpoly_ctx.get("x").from_dict({(k,): c for k, c in enumerate(own.coeffs())}))
    return f"the root of {written.replace('*', '')} near {value:.10g}"


def _surd(polynomial: fmpz_poly, value: float) -> str:
    """As (p + q√d)/r."""
    c, b, a = (*map(int, polynomial.coeffs()), 0)[:3]
    if not a:
        return str(Fraction(-c, b))
    primes = fmpz(b * b - 4 * a * c).factor(trial_limit=10_000)
    primes = [(p.isqrt(), 2 * n) if p.is_square() else (p, n) for p, n in primes]  # the cofactor
    radicand = math.prod(int(p) for p, n in primes if n % 2)
    factor = math.prod(int(p) ** (int(n) // 2) for p, n in primes)
    common = math.gcd(b, factor, 2 * a)
    shift, factor, below = -b // common, factor // common, 2 * a // common
    root, is_added = f"{factor if factor > 1 else ''}√{radicand}", value > shift / below
    if shift < 0 and is_added:
        text = f"{root} - {-shift}"
    else:
        text = (
            f"{shift} {'+' if is_added else '-'} {root}" if shift else "-" * (not is_added) + root
        )
    return text if below == 1 else f"({text})/{below}" if shift else f"{text}/{below}"
