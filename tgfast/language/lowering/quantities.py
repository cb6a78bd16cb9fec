"""Areas, radii, distances and powers, as polynomials in the lengths between points."""

from fractions import Fraction
from itertools import combinations

from tgfast.language.authored import math
from tgfast.language.errors import InputError
from tgfast.language.facts import Condition, Position, Predicate, different
from tgfast.language.lowering import incidences as on
from tgfast.language.lowering import lengths
from tgfast.language.lowering.draft import Curve, Draft, Statements
from tgfast.language.lowering.vocabulary import word
from tgfast.language.polynomials import (
    Atom,
    Atoms,
    Polynomial,
    Quotient,
    atoms_of,
    constant,
    degree_of,
    total,
)

_Segments = list[tuple[str, ...]]


@word("distance dist", "P P", "the distance from {} to {}", role="quantity")
def distance(draft: Draft, a: str, b: str) -> Quotient:
    return Atoms().length(a, b)


@word("distance dist", "P L", "the distance from {} to {}", role="quantity")
def distance_to_line(draft: Draft, point: str, straight: Curve) -> Quotient:
    draft.gaps.append((point, on.foot(draft, point, straight)))
    return Atoms().length(*draft.gaps[-1])


@word("radius", "C", "the radius of {}", role="quantity")
def radius(draft: Draft, curve: Curve) -> Quotient:
    return Atoms().length(*on.radius(draft, curve))


@word("circumradius", "PPP", "the circumradius of triangle {}", role="quantity")
def circumradius(draft: Draft, *corners: str) -> Quotient:
    return radius(draft, on.circle(*corners))


@word("inradius", "PPP", "the inradius of triangle {}", role="quantity")
def inradius(draft: Draft, a: str, b: str, c: str, centre: str = "InCenter") -> Quotient:
    point = draft.point(centre, a, b, c)
    return Atoms().length(point, on.foot(draft, point, on.line(b, c)))


@word("exradius", "PPP", "the exradius of triangle {} opposite {first}", role="quantity")
def exradius(draft: Draft, a: str, b: str, c: str) -> Quotient:
    return inradius(draft, a, b, c, "ExCenter")


@word("power pow", "P C", "the power of {} with respect to {}", role="quantity")
def power(draft: Draft, point: str, curve: Curve) -> Quotient:
    atoms, (centre, rim) = Atoms(), on.radius(draft, curve)
    return atoms.length(point, centre).power(2).minus(atoms.length(centre, rim).power(2))


@word("perimeter", "△", "the perimeter of {}", role="quantity")
def perimeter(draft: Draft, corners: tuple[str, ...]) -> Quotient:
    atoms = Atoms()
    return total(atoms.length(corners[at - 1], corners[at]) for at in range(len(corners)))


@word("area", "△", "the area of {}", role="quantity")
def area(draft: Draft, corners: tuple[str, ...]) -> Quotient:
    atoms, first = Atoms(), corners[0]
    if len(corners) == 4 and not draft.is_supposed(Position("convex", corners)):
        # Convex or not, it has the area of a triangle with its diagonals for sides.
        corners = (first, corners[2], draft.point("Translate", first, corners[1], corners[3]))
    elif len(corners) > 3:
        draft.presuppose(f"{draft.words_for(*corners)} is convex", [Position("convex", corners)])
    triangles = ((first, *corners[at : at + 2]) for at in range(1, len(corners) - 1))
    return total(_triangle_area(draft, atoms, each) for each in triangles)


def _triangle_area(draft: Draft, atoms: Atoms, corners: tuple[str, ...]) -> Quotient:
    """The base is the side with most points on it, so that areas tend to share their heights."""
    base = max(combinations(corners, 2), key=lambda ends: len(on.points_on(draft, on.line(*ends))))
    (apex,) = (corner for corner in corners if corner not in base)
    height = atoms.length(apex, on.foot(draft, apex, on.line(*base)))
    return atoms.length(*base).times(height).times(constant(Fraction(1, 2)))


def cosine(draft: Draft, a: str, b: str, c: str) -> Quotient:
    atoms = Atoms()
    one, other, opposite = atoms.length(b, a), atoms.length(b, c), atoms.length(a, c)
    above = one.power(2).plus(other.power(2)).minus(opposite.power(2))
    return above.over(one.times(other).times(constant(2)))


@word("FreeLength", "", "a length", role="quantity")
def free_length(draft: Draft) -> Quotient:
    a, b = (_constant_point(draft, letter) for letter in "UV")
    draft.words |= {a: "a point", b: f"a point such that {_equation(draft, a + b)}"}
    return Atoms().length(a, b)


def _equation(draft: Draft, value: str) -> str:
    return math(f"{draft.naming[0]} = {value}") if draft.naming else f"the number is {math(value)}"


def _constant_point(draft: Draft, letter: str, construction: str = "Free", *inputs: str) -> str:
    """One that stays where it is, whatever else varies."""
    draft.constants.append(draft.point(construction, *inputs, letter=letter))
    return draft.constants[-1]


@word("FreeRatio", "", "a positive number", role="quantity")
def free_ratio(draft: Draft) -> Quotient:
    atoms, (a, b) = Atoms(), free_length(draft).points
    c = _constant_point(draft, "W", "OnRay", a, b)
    ratio = _equation(draft, f"{a}{c}/{a}{b}")
    draft.words |= {b: "another point", c: f"the point of ray {math(a + b)} such that {ratio}"}
    return atoms.length(a, c).over(atoms.length(a, b))


def provide_unit(draft: Draft, atoms: Atoms, polynomial: Polynomial, is_assumed: bool) -> None:
    """Where no plain length has set the unit, a segment of its own does."""
    if not lengths.needs_unit(polynomial) or draft.part == "lone":
        return
    draft.is_lowered = True
    degrees = set(map(degree_of, polynomial))
    if draft.builder.unit is None:
        size = max(round(float(abs(polynomial.get((), 1))) ** (1 / float(max(degrees)))), 1)
        first = _constant_point(draft, "V") if draft.varies else next(iter(draft.builder.points))
        end = _constant_point(draft, "U")
        draft.words[end] = f"a point at distance {size} from {math(first)}"
        draft.builder.unit = atoms.length(first, end).over(constant(size))
        draft.lacks_unit = draft.origin
    if is_assumed and len(degrees) == 2 and 0 in degrees:
        draft.lacks_unit = None


def equal(
    draft: Draft, atoms: Atoms, left: Quotient, right: Quotient, is_assumed: bool
) -> Statements:
    difference = left.minus(right)
    if (
        is_assumed
        and not draft.varies
        and lengths.sets_unit(draft.builder, atoms, difference.above)
    ):
        draft.is_lowered = True
        return []
    match [*difference.above] if draft.is_lowered else None:
        case []:
            return [draft.tautology()]
        case [(Atom(kind="length") as gap,)] if any(map(draft.is_unnamed, gap.points)):
            return [Predicate("same", gap.points)]
    for ends in draft.gaps if is_assumed else ():
        if all(any({*atom.points} == {*ends} for atom in term) for term in difference.above):
            raise InputError(
                "every term has the same distance to a line, which may be 0; cancel it"
            )
    provide_unit(draft, atoms, difference.above, is_assumed)
    return lengths.length_equation(draft.builder, atoms, difference)


def cancelled(draft: Draft, difference: Quotient) -> list[Condition]:
    """That the lengths in every term of an assumption are not 0, since it is divided by them."""
    factors = {atom for atom in atoms_of(difference.above) if atom.kind == "length"}
    return [
        different(*atom.points)
        for atom in sorted(factors.difference(atoms_of(difference.below)))
        if all(atom in term for term in difference.above) and len(difference.above) > 1
        if not any(map(draft.is_unnamed, atom.points)) and not {*atom.points} <= {*draft.corners}
    ]


def as_lengths(
    draft: Draft, value: Quotient, degree: int
) -> tuple[Fraction, _Segments, _Segments] | None:
    """As a fraction times some lengths over others, if it is one. A number may be a length."""
    if degree and value.is_number and draft.builder.unit:
        atoms = Atoms()
        value = atoms.adopted(value).times(atoms.adopted(draft.builder.unit))
    match [[*side.items()] for side in value]:
        case [[(above, a)], [(below, b)]] if len(above) - len(below) == degree:
            if all(atom.kind == "length" for atom in above + below):
                return a / b, [atom.points for atom in above], [atom.points for atom in below]
    return None


def in_degrees(angle: Quotient) -> Fraction | tuple[str, ...]:
    """A number, or the points of one ordinary angle."""
    if angle.rational is not None:
        return angle.rational
    match [[*side.items()] for side in angle]:
        case [[((atom,), count)], [((), 1)]] if atom.kind == "degree":
            return Fraction(count)
        case [[((atom,), 1)], [((), 1)]] if atom.kind == "angle":
            return tuple(atom.points)
    raise InputError("a rotation is by a number of degrees, or by `angle(ABC)`")
