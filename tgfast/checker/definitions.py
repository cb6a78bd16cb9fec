"""What each fact means, as equations: the few that define it, and the many that it gives."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from tgfast.checker.equations import Equation, equation, segment, translate
from tgfast.checker.errors import ProofError
from tgfast.checker.figure import Figure, norm
from tgfast.language.facts import Fact, Predicate, Quantity, Relation

_HALF = Fraction(1, 2)


def definition(figure: Figure, fact: Fact) -> list[Equation]:
    """Independent equations that are equivalent to the fact near this figure; none for `same`.

    Raises if the fact is degenerate there.
    """
    if isinstance(fact, Relation):
        return [equation(figure, fact.of, fact.terms, fact.equals)]
    points = fact.points
    match fact.name:
        case "para":
            return [_turn(figure, points, 0)]
        case "perp":
            return [_turn(figure, points, _HALF)]
        case "aconst" if fact.value is not None:
            return [_turn(figure, points, fact.value)]
        case "cong":
            return [equal_lengths(figure, *points)]
        case "rconst" if fact.value is not None:
            return [equation(figure, "log", [(1, points[:2]), (-1, points[2:])], fact.value)]
        case "eqangle":
            return [equal_differences(figure, "direction", *points)]
        case "eqratio":
            return [equal_differences(figure, "log", *points)]
        case "coll":
            return _on_line(figure, distinct_names(points))
        case "cyclic":
            return _on_circle(figure, distinct_names(points))
        case "midp":
            m, a, b = points
            figure.require_apart(a, b)
            return [*_on_line(figure, points), equal_lengths(figure, m, a, m, b)]
        case "circle":
            o, a, b, c = points
            for pair in combinations((a, b, c), 2):
                figure.require_apart(*pair)
            return [equal_lengths(figure, o, a, o, b), equal_lengths(figure, o, a, o, c)]
        case "simtri" | "contri":
            figure.require_triangle(*points[:3])
            figure.require_triangle(*points[3:])
            sides = [points[i : i + 2] for i in (0, 3)]
            scale = [equal_lengths(figure, *sides[0], *sides[1])] if fact.name == "contri" else []
            return [*similar_sides(figure, points), *scale]
        case "same":
            return []
    raise ProofError(f"`{fact}` is not a fact")


def consequences(figure: Figure, fact: Fact, table: Quantity) -> list[Equation]:
    """Equations that span all that a cited fact says in one table."""
    name = fact.name if isinstance(fact, Predicate) else None
    points = fact.points
    if table == "direction":
        match name:
            case "coll" | "midp":
                first, *others = _segments(figure, points) or [()]
                return [Equation(table, {first: 1, other: -1}) for other in others]
            case "cyclic":
                # A chord's direction is the sum of two angles, one for each end: half the end's
                # argument, plus π/4. Eliminating those leaves every inscribed-angle relation.
                half = {point: ("~", point, *points) for point in points}
                chords = _segments(figure, points)
                return [Equation(table, {(a, b): 1, half[a]: -1, half[b]: -1}) for a, b in chords]
            case "simtri" | "contri":
                return similar_angles(figure, points, figure.likeness(points[:3], points[3:]))
    elif name in ("coll", "cyclic", "para", "perp", "aconst", "eqangle"):
        return []
    known = definition(figure, fact)
    if name == "midp":
        m, a, b = points
        known.append(equation(figure, "log", [(1, (a, b)), (-1, (m, a))], 2))
    elif name == "contri":
        a, b, c, x, y, z = points
        known += [equal_lengths(figure, a, c, x, z), equal_lengths(figure, b, c, y, z)]
    return [translated for stated in known if (translated := translate(stated, table))]


def distinct_names(points: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(points))


def equal_lengths(figure: Figure, a: str, b: str, c: str, d: str) -> Equation:
    return equation(figure, "log", [(1, (a, b)), (-1, (c, d))], 1)


def equal_differences(figure: Figure, table: Quantity, *p: str) -> Equation:
    """An eqangle among directions, an eqratio among logarithms."""
    terms = [(1, p[0:2]), (-1, p[2:4]), (-1, p[4:6]), (1, p[6:8])]
    return equation(figure, table, terms, int(table == "log"))


def parallel(figure: Figure, *points: str) -> Equation:
    return _turn(figure, points, 0)


def inscribed(figure: Figure, a: str, b: str, c: str, d: str) -> Equation:
    """C and D see the chord AB under the same directed angle. They may coincide."""
    return equal_differences(figure, "direction", c, a, c, b, d, a, d, b)


def similar_sides(figure: Figure, points: Sequence[str]) -> list[Equation]:
    a, b, c, x, y, z = points
    return [
        equal_differences(figure, "log", a, b, a, c, x, y, x, z),
        equal_differences(figure, "log", a, b, b, c, x, y, y, z),
    ]


def similar_angles(figure: Figure, points: Sequence[str], likeness: int) -> list[Equation]:
    """Equal angles at the first two vertices of two triangles; mirrored if `likeness` is −1."""
    a, b, c, x, y, z = points
    return [
        equal_angles(figure, (b, a, c), (y, x, z), likeness),
        equal_angles(figure, (a, b, c), (x, y, z), likeness),
    ]


def equal_angles(figure: Figure, one: Sequence[str], other: Sequence[str], sign: int) -> Equation:
    """∡ABC = sign × ∡XYZ."""
    (a, b, c), (x, y, z) = one, other[::sign]
    return equal_differences(figure, "direction", b, a, b, c, y, x, y, z)


def _turn(figure: Figure, points: Sequence[str], value: int | Fraction) -> Equation:
    return equation(figure, "direction", [(-1, points[:2]), (1, points[2:])], value)


def _segments(figure: Figure, points: Sequence[str]) -> list[tuple[str, ...]]:
    pairs = combinations(distinct_names(points), 2)
    return [segment(a, b) for a, b in pairs if figure.apart(a, b)]


def _on_line(figure: Figure, points: Sequence[str]) -> list[Equation]:
    """Join each point to the farther end of the longest segment, for the best conditioning."""
    if len(points) < 3:
        return []
    ends = max(combinations(points, 2), key=lambda pair: norm(figure.vector(*pair)))
    return [
        parallel(figure, *ends, point, max(ends, key=lambda end: norm(figure.vector(point, end))))
        for point in points
        if point not in ends
    ]


def _on_circle(figure: Figure, points: Sequence[str]) -> list[Equation]:
    """Let each point see that side of a triangle whose ends are farther from it."""
    base = next((trio for trio in combinations(points, 3) if figure.is_triangle(*trio)), None)
    if base is None:
        raise ProofError("a circle needs three points that are not collinear")
    equations = []
    for point in points:
        if point not in base:
            nearest, a, b = sorted(base, key=lambda vertex: norm(figure.vector(point, vertex)))
            equations.append(inscribed(figure, a, b, nearest, point))
    return equations
