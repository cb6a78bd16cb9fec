"""Measurements in floating point. They refuse a figure; they never justify an equality."""

import cmath
import math
from collections.abc import Sequence
from itertools import combinations

from tgfast.checker import definitions
from tgfast.checker.equations import Equation, is_trivial, turns
from tgfast.checker.errors import ProofError, checking
from tgfast.checker.figure import MARGIN, Figure, clear_sign, cross, dot
from tgfast.language.branches import branch_of
from tgfast.language.facts import (
    AngleEquation,
    Claim,
    Condition,
    Fact,
    Inequality,
    Negation,
    Position,
    Predicate,
    Question,
)
from tgfast.language.notation import describe
from tgfast.language.problem import Action

DEFINING_TOLERANCE = 1e-8  # for hypotheses and auxiliaries: well inside the margin
DERIVED_TOLERANCE = 1e-7
_MAX_DIRECTION_COEFFICIENT = 10**6  # beyond it, a measured sum modulo π means nothing


def require_true(figure: Figure, fact: Fact, tolerance: float) -> float:
    """Raises unless the fact is meaningful and true in the figure. Returns its error there."""
    error = fact_error(figure, fact)
    if not error <= tolerance:
        raise ProofError("it is false in the figure")
    return error


def fact_error(figure: Figure, fact: Fact) -> float:
    """Raises if the fact has no meaning in the figure."""
    if isinstance(fact, Predicate) and fact.name == "same":
        return math.inf if figure.apart(*fact.points) else 0.0
    errors = [equation_error(figure, stated) for stated in definitions.definition(figure, fact)]
    return max(errors, default=0.0)


def require_defining(figure: Figure, fact: Fact) -> None:
    figure.error = max(figure.error, require_true(figure, fact, DEFINING_TOLERANCE))


def require_angles_true(figure: Figure, claim: AngleEquation) -> None:
    """The directed form of the claim forgets multiples of π, so measure the ordinary angles."""
    # The forgotten multiples are at least π/scale apart, and the tolerance must tell them apart.
    scale = math.lcm(*(count.denominator for count, _ in claim.terms))
    if sum(abs(count) for count, _ in claim.terms) * scale > _MAX_DIRECTION_COEFFICIENT:
        raise ProofError("its coefficients are too large to measure it")
    if not angles_error(figure, claim) <= DERIVED_TOLERANCE:
        raise ProofError("it is false in the figure")


def angles_error(figure: Figure, claim: AngleEquation) -> float:
    total = math.fsum(count * _angle(figure, *points) for count, points in claim.terms)
    return abs(total - claim.equals) / max(abs(float(count)) for count, _ in claim.terms)


def asked_value(figure: Figure, question: Question) -> float:
    """An angle or a turn as a multiple of π; the logarithm of a ratio."""
    match question.asks, question.points:
        case "angle", (a, b, c):
            return _angle(figure, a, b, c)
        case "turn" | "ratio", (a, b, c, d):
            figure.require_apart(a, b)
            figure.require_apart(c, d)
            turn = cmath.log(complex(*_offset(figure, c, d)) / complex(*_offset(figure, a, b)))
            return -turn.real if question.asks == "ratio" else turn.imag / math.pi
    raise ProofError("it is not a question")


def is_met(figure: Figure, condition: Condition) -> bool:
    if isinstance(condition, Inequality):
        return _exceeds(figure, condition)
    if isinstance(condition, Negation):
        return any(_is_false(figure, claim) for claim in condition.claims)
    return _is_placed(figure, condition)


def _is_false(figure: Figure, claim: Claim | Condition) -> bool:
    if isinstance(claim, Condition):
        return not is_met(figure, claim)
    if isinstance(claim, AngleEquation):
        return angles_error(figure, claim) > 10 * MARGIN
    return fact_error(figure, claim) > 10 * MARGIN


def require_condition(figure: Figure, condition: Condition) -> None:
    if not is_met(figure, condition):
        raise ProofError("it is false in the figure")


def require_branch(figure: Figure, action: Action) -> None:
    """Seed facts have other solutions: those of an incentre hold of an excentre too."""
    for statement in branch_of(action):
        with checking(f"it needs `{describe(statement)}`"):
            if isinstance(statement, Predicate):
                require_true(figure, statement, DERIVED_TOLERANCE)
            else:
                require_condition(figure, statement)


def direction_error(figure: Figure, stated: Equation) -> float:
    """How far from a multiple of π the sum of a direction equation is, in radians."""
    total = math.pi * turns(stated) if stated.constants else 0.0
    for (a, b), count in stated.unknowns.items():
        if abs(count) > _MAX_DIRECTION_COEFFICIENT:
            raise ProofError("a direction's coefficient is too large")
        x, y = _offset(figure, a, b)
        total += count * math.atan2(y, x)
    return abs(math.remainder(total, math.pi))


def equation_error(figure: Figure, stated: Equation) -> float:
    unknowns = stated.unknowns
    if not unknowns:
        return 0.0 if is_trivial(stated) else math.inf
    largest = max(map(abs, unknowns.values()))
    if stated.table == "direction":
        return direction_error(figure, stated) / largest
    if stated.table == "log":
        values = [(_magnitude(figure, points), count) for points, count in unknowns.items()]
        return abs(sum(n / largest * math.log(x) for x, n in [*values, *stated.constants]))
    power = 2 if stated.table == "square" else 1
    terms = [n / largest * _magnitude(figure, points) ** power for points, n in unknowns.items()]
    return abs(sum(terms)) / sum(map(abs, terms))


def _offset(figure: Figure, a: str, b: str) -> tuple[float, float]:
    (ax, ay), (bx, by) = figure.points[a], figure.points[b]
    return bx - ax, by - ay


def _magnitude(figure: Figure, points: Sequence[str]) -> float:
    """The sine of an angle, or a product of lengths."""
    if len(points) == 3:
        return math.sin(math.pi * _angle(figure, *points))
    places = [figure.points[point] for point in points]
    return math.prod(map(math.dist, places[::2], places[1::2]))


def _angle(figure: Figure, a: str, b: str, c: str) -> float:
    """The ordinary angle ABC, as a multiple of π."""
    figure.require_apart(a, b)
    figure.require_apart(b, c)
    (ux, uy), (vx, vy) = _offset(figure, b, a), _offset(figure, b, c)
    return math.atan2(abs(ux * vy - uy * vx), ux * vx + uy * vy) / math.pi


def _exceeds(figure: Figure, inequality: Inequality) -> bool:
    is_angle = inequality.of == "angle"
    terms = [
        count * (_angle(figure, *points) if is_angle else _magnitude(figure, points))
        for count, points in inequality.terms
        if is_angle or all(map(figure.apart, points[::2], points[1::2]))  # else it is 0
    ]
    return bool(sum(terms) - inequality.exceeds > MARGIN * sum(map(abs, terms)))


def _is_placed(figure: Figure, position: Position) -> bool:
    def cosine(a: str, b: str, c: str, d: str) -> int:
        is_angle = figure.apart(a, b) and figure.apart(c, d)
        return clear_sign(dot, figure.vector(a, b), figure.vector(c, d)) if is_angle else 0

    def side(point: str, a: str, b: str) -> int:
        return figure.turn(a, b, point) if figure.is_triangle(a, b, point) else 0

    def edges(polygon: Sequence[str]) -> list[tuple[str, str]]:
        return list(zip(polygon, (*polygon[1:], polygon[0]), strict=True))

    match position.name, position.points:
        case "between", (a, m, b):
            return cosine(a, m, a, b) > 0 and cosine(m, b, a, b) > 0
        case "acute" | "obtuse", (a, b, c):
            return cosine(b, a, b, c) == (1 if position.name == "acute" else -1)
        case "same_side" | "opposite_side", (p, q, a, b):
            return side(p, a, b) * side(q, a, b) == (1 if position.name == "same_side" else -1)
        case "same_way", (a, b, c, d):
            return cosine(a, b, c, d) > 0
        case "counter_clockwise", (a, b, c):
            return side(c, a, b) > 0
        case "noncollinear", points:
            return any(figure.is_triangle(*trio) for trio in combinations(points, 3))
        case "nonparallel", (a, b, c, d):
            is_angle = figure.apart(a, b) and figure.apart(c, d)
            return is_angle and clear_sign(cross, figure.vector(a, b), figure.vector(c, d)) != 0
        case "nonperpendicular", (a, b, c, d):
            return cosine(a, b, c, d) != 0
        case "same_turn", (a, b, c, x, y, z):
            return side(c, a, b) * side(z, x, y) > 0
        case "like_turns", (a, b, c, d, e, f, g, h):
            ab, cd, ef, gh = map(figure.vector, (a, c, e, g), (b, d, f, h))
            are_turns = all(map(figure.apart, (a, c, e, g), (b, d, f, h)))
            first, second = (dot(ab, cd), cross(ab, cd)), (dot(ef, gh), cross(ef, gh))
            return are_turns and clear_sign(dot, first, second) > 0
        case "alike_angles" | "unlike_angles", (a, b, c, x, y, z):
            likeness = cosine(b, a, b, c) * cosine(y, x, y, z)
            return likeness == (1 if position.name == "alike_angles" else -1)
        case "inside", (p, *polygon):
            return {side(p, *edge) for edge in edges(polygon)} in ({1}, {-1})
        case "outside", (p, *polygon):
            return {side(p, *edge) for edge in edges(polygon)} >= {1, -1}
        case "convex", corners:
            sides = {side(p, *edge) for edge in edges(corners) for p in corners if p not in edge}
            return sides in ({1}, {-1})
    raise ProofError("it is not a condition")
