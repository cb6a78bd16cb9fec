"""Theorems on log |sin ABC|. A sine needs a real triangle by itself."""

from fractions import Fraction

from tgfast.checker.errors import ProofError
from tgfast.checker.figure import Vector, clear_sign, cross, dot
from tgfast.checker.theorems.declaration import Claim, Family, Instance

FAMILY = Family()

_RIGHT = Fraction(1, 2)
_SQUARED_SINES = {
    Fraction(1, 6): Fraction(1, 4),
    Fraction(1, 4): Fraction(1, 2),
    Fraction(1, 3): Fraction(3, 4),
    _RIGHT: Fraction(1),
}


@FAMILY.theorem("law of sines", "ABC")
def law_of_sines(on: Instance) -> list[Claim]:
    return [on.relation("log", 1, AC=1, ABC=-1, AB=-1, ACB=1)]


@FAMILY.theorem("equal sines", "ABC XYZ")
def equal_sines(on: Instance) -> list[Claim]:
    on.needs_one_of(on.angles(ABC=1, XYZ=-1), on.angles(ABC=1, XYZ=1))
    return [on.relation("log", 1, ABC=1, XYZ=-1)]


@FAMILY.theorem("equal sines converse", "ABC XYZ")
def equal_sines_converse(on: Instance) -> list[Claim]:
    on.needs(on.relation("log", 1, ABC=1, XYZ=-1))
    # The tangents must have one sign. At 90° both branches meet, and `acuteness` refuses.
    sign = on.figure.likeness(on["ABC"], on["XYZ"])
    sign *= on.figure.acuteness(*on["ABC"]) * on.figure.acuteness(*on["XYZ"])
    return [on.angles(ABC=1, XYZ=-sign)]


@FAMILY.theorem("known sine", "ABC")
def known_sine(on: Instance) -> list[Claim]:
    for angle, squared_sine in _SQUARED_SINES.items():
        if on.knows(on.angles(angle, ABC=1)) or on.knows(on.angles(-angle, ABC=1)):
            return [on.relation("log", squared_sine, ABC=2)]
    raise ProofError("that the angle is a multiple of 30° or 45° does not follow")


@FAMILY.theorem("known sine converse", "ABC")
def known_sine_converse(on: Instance) -> list[Claim]:
    for angle, squared_sine in _SQUARED_SINES.items():
        if on.knows(on.relation("log", squared_sine, ABC=2)):
            if angle == _RIGHT:
                return ["perp BA BC"]
            sign = on.figure.orientation(*on["BAC"]) * on.figure.acuteness(*on["ABC"])
            return [on.angles(sign * angle, ABC=1)]
    raise ProofError("that the sine has a known value does not follow")


@FAMILY.theorem("double angle", "ABC DEF XYZ")
def double_angle(on: Instance) -> list[Claim]:
    on.needs_one_of(on.angles(_RIGHT, DEF=1, ABC=1), on.angles(_RIGHT, DEF=1, ABC=-1))
    on.needs_one_of(on.angles(XYZ=1, ABC=2), on.angles(XYZ=1, ABC=-2))
    return [on.relation("log", 2, XYZ=1, ABC=-1, DEF=-1)]


@FAMILY.theorem("sine ratio", "ABC DEF GHI JKL")
def sine_ratio(on: Instance) -> list[Claim]:
    """With θ = α + β, sin β / sin α = sin θ (cot α − cot θ), which fixes α unless sin θ = 0."""
    on.needs(on.relation("log", 1, ABC=1, DEF=-1, GHI=-1, JKL=1))
    _require_equal_sums(on)
    if not clear_sign(cross, (1, 0), _sum(on, "ABC", "DEF")):
        raise ProofError("the angles add up to 180°")
    on.figure.note(f"{_spell_sum(on, 'ABC', 'DEF')} is not 180°")
    return [on.angles(ABC=1, GHI=-1)]


@FAMILY.theorem("sine product", "ABC DEF GHI JKL")
def sine_product(on: Instance) -> list[Claim]:
    """2 sin α sin β = cos(α − β) − cos(α + β), so α − β = ±(γ − δ), and α is γ or δ."""
    on.needs(on.relation("log", 1, ABC=1, DEF=1, GHI=-1, JKL=-1))
    _require_equal_sums(on)
    angles = " and ".join(sorted(_spell_sum(on, angle) for angle in ("ABC", "JKL")))
    if not clear_sign(cross, _sum(on, "ABC"), _sum(on, "JKL")):
        raise ProofError(f"{angles} are equal")
    on.figure.note(f"{angles} differ")
    return [on.angles(ABC=1, GHI=-1)]


def _require_equal_sums(on: Instance) -> None:
    """α + β = γ + δ as real numbers, with each angle taken between 0 and π.

    Then all four sines are positive, so a relation between their sizes holds with signs too.
    """
    on.needs(on.angles(ABC=1, DEF=1, GHI=-1, JKL=-1))
    sums = " and ".join(sorted((_spell_sum(on, "ABC", "DEF"), _spell_sum(on, "GHI", "JKL"))))
    if clear_sign(dot, _sum(on, "ABC", "DEF"), _sum(on, "GHI", "JKL")) <= 0:
        raise ProofError(f"{sums} differ by 180°")
    on.figure.note(f"{sums} do not differ by 180°", on["ABC"], on["DEF"], on["GHI"], on["JKL"])


def _sum(on: Instance, *angles: str) -> Vector:
    """A complex number whose argument is the sum of directed angles, each between 0 and π."""
    x, y = 1, 0
    for angle in angles:
        a, b, c = on[angle]
        u, v, sign = on.figure.vector(b, a), on.figure.vector(b, c), on.figure.turn(b, a, c)
        cosine, sine = sign * dot(u, v), sign * cross(u, v)
        x, y = x * cosine - y * sine, x * sine + y * cosine
    return x, y


def _spell_sum(on: Instance, *angles: str) -> str:
    return " + ".join(sorted("∡" + on.figure.spell(on[angle]) for angle in angles))
