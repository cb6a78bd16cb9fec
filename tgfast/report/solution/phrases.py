"""Facts in words."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import chain, zip_longest

from tgfast.language.facts import Fact, Points, Predicate
from tgfast.language.names import spelled
from tgfast.language.notation import describe, shared_vertex, write_points, write_power
from tgfast.report.document import Math, Prose, is_in_words
from tgfast.report.solution.fact_kinds import is_power, isosceles_of, kind_of


def names(points: Iterable[str]) -> Math:
    return Math(", ".join(map(spelled, points)))


def claim(fact: Fact) -> Prose:
    points = fact.points
    if corners := isosceles_of(fact):
        legs = " = ".join(write_points((corners[0], end)) for end in corners[1:])
        return (Math("△" + write_points(points[:3])), " is isosceles with ", Math(legs))
    match kind_of(fact):
        case "para" if len(set(points)) == 3:
            return (names(dict.fromkeys(points)), " are collinear")
        case "circle":
            return (
                names(points[:1]),
                " is the circumcentre of ",
                Math("△" + write_points(points[1:])),
            )
        case "eqratio" if is_power(fact):
            a, b, c, d = (write_points(points[i : i + 2]) for i in range(0, 8, 2))
            return (Math(f"{_product(a, d)} = {_product(b, c)}"),)
    words = _in_words(fact) if isinstance(fact, Predicate) else ()
    return words or (Math(describe(fact)),)


def _in_words(fact: Predicate) -> Prose:
    """Its record's notation, unless that is a formula."""
    template, fields = fact.kind.fields(fact.kind.notation, fact.points)
    if not is_in_words(template, fields):
        return ()
    slots = (names(group) if mark else Math(write_points(group)) for mark, group in fields)
    parts = chain.from_iterable(zip_longest(template.split("{}"), slots))
    return tuple(filter(None, parts))


def _product(one: str, other: str) -> str:
    return write_power(one, Fraction(2)) if one == other else f"{one} · {other}"


def hypothesis(fact: Fact, places: Points) -> Prose:
    """As `claim`, but a bisector is called one."""
    if kind_of(fact) == "eqangle":
        first, second = shared_vertex(fact.points[:4]), shared_vertex(fact.points[4:])
        if first and second and first[1] == second[1] and first[2] == second[0]:
            (a, vertex, d), c = first, second[2]
            origin, *others = (complex(*places[name]) for name in (vertex, a, d, c))
            u, line, v = (place - origin for place in others)
            is_inner = (u / line).imag * (v / line).imag < 0
            angle = Math("∠" + write_points((a, vertex, c)))
            return (
                Math(write_points((vertex, d))),
                " bisects ",
                angle,
                *[" externally"] * (not is_inner),
            )
    return claim(fact)
