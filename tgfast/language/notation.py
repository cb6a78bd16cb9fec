"""Statements and actions in mathematical notation, for people."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.facts import (
    AngleEquation,
    Condition,
    Goal,
    Inequality,
    Negation,
    Position,
    Predicate,
    Question,
    Relation,
    Term,
)
from tgfast.language.names import spelled
from tgfast.language.problem import Action, Call
from tgfast.language.validation import groups_of

# Names like these can stand side by side, since each letter begins a new one.
_SHORT_NAME = re.compile(r"[^\W\d_²³][0-9']*")
_CAPITAL_NAME = re.compile(r"[A-Z][a-z]?[0-9']*")  # and so can these, such as Ia


def describe(statement: Goal | Condition) -> str:
    """For example `AB ⟂ CD`. ∡ is a directed angle modulo 180°, and ∠ an ordinary one."""
    match statement:
        case Position("convex", (_, _, _) as corners):
            return f"{write_points(corners)} is a triangle"
        case Predicate() | Position():
            return from_table(statement)
        case Negation(claims):
            first = describe(claims[0])
            if len(claims) == 1 and first.count(" = ") == 1:
                return first.replace(" = ", " ≠ ")
            return "it is not the case that " + " and ".join(map(describe, claims))
        case Question():
            return "find " + from_table(statement)
        case Relation("direction"):
            return _directions(statement)
        case Relation("log"):
            return _equal_products(statement)
        case Relation(of, terms):
            factors = 2 if of == "square" else 1
            return _compare([(c, _lengths(points * factors)) for c, points in terms], "=")
        case AngleEquation(terms, constant):
            return _compare(
                [(c, _angle(points)) for c, points in terms], "=", constant, write_degrees
            )
        case Inequality("product", ((count, (a, b)),), 0) if count > 0:
            return f"{a} ≠ {b}"
        case Inequality(of, terms, constant):
            quantity, unit = (_angle, write_degrees) if of == "angle" else (_lengths, str)
            return _compare([(c, quantity(points)) for c, points in terms], ">", constant, unit)


def describe_action(action: Action, write: Callable[[Sequence[str]], str] | None = None) -> str:
    """For example `M is the midpoint of AB`."""
    return ", and ".join(
        _phrase(call, action.outputs, write or write_points) for call in action.calls
    )


def side_by_side(points: Sequence[str]) -> str:
    """`AB` or `t1t2`, but `I_a B`."""
    is_short = any(all(map(form.fullmatch, points)) for form in (_SHORT_NAME, _CAPITAL_NAME))
    return ("" if is_short else " ").join(map(spelled, points))


def shared_vertex(lines: Sequence[str]) -> tuple[str, str, str] | None:
    """The angle ABC that turns the first of two lines onto the second, if they meet at a B."""
    first, second = groups_of(2, lines)
    for b, a in (first, first[::-1]):
        for vertex, c in (second, second[::-1]):
            if b == vertex and a != c:
                return a, b, c
    return None


def write_points(points: Sequence[str]) -> str:
    text = side_by_side(points)
    return f"({text})" if " " in text and len(points) > 1 else text


def _phrase(call: Call, outputs: tuple[str, ...], write: Callable[[Sequence[str]], str]) -> str:
    entry = CONSTRUCTIONS[call.construction]
    actual = dict(zip(entry.slots, outputs + call.inputs, strict=True))

    def fill(run: re.Match[str]) -> str:
        if run[0] == "{value}" and call.value is not None:
            return write_degrees(call.value) if entry.value == "angle" else str(call.value)
        return write([actual[slot] for slot in re.findall(r"\w+", run[0])])

    return re.sub(r"(?:\{\w+\})+", fill, entry.phrase)


def _number(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"({value})"


def write_degrees(multiple_of_pi: Fraction) -> str:
    return _number(multiple_of_pi * 180) + "°"


def _angle(points: Sequence[str]) -> str:
    return "∠" + write_points(points)


def write_turn(lines: Sequence[str]) -> str:
    if angle := shared_vertex(lines):
        return "∡" + write_points(angle)
    return f"∡({side_by_side(lines[:2])}, {side_by_side(lines[2:])})"


def _ratio(points: Sequence[str]) -> str:
    return f"{write_points(points[:2])} : {write_points(points[2:])}"


def write_power(base: str, exponent: Fraction) -> str:
    if exponent != 1 and base.startswith("sin "):
        base = f"({base})"
    return base + {"1": "", "2": "²", "3": "³"}.get(str(exponent), f"^{_number(exponent)}")


def _lengths(points: Sequence[str]) -> str:
    powers = Counter(groups_of(2, points))
    return " · ".join(
        write_power(write_points(ends), Fraction(power)) for ends, power in powers.items()
    )


def _multiple(coefficient: Fraction, text: str) -> str:
    return text if coefficient == 1 else f"{_number(coefficient)} {text}".strip()


def _compare(
    terms: Sequence[tuple[Fraction, str]],
    sign: str,
    constant: Fraction = Fraction(0),
    unit: Callable[[Fraction], str] = str,
) -> str:
    """`terms sign constant`, with each negative term moved to the other side."""
    left = [_multiple(c, text) for c, text in terms if c > 0]
    right = [_multiple(-c, text) for c, text in terms if c < 0]
    if constant:
        (right if constant > 0 else left).append(unit(abs(constant)))
    zero = unit(Fraction(0))
    return f"{' + '.join(left) or zero} {sign} {' + '.join(right) or zero}"


def _equal_products(relation: Relation) -> str:
    def side(factor: int, terms: Iterable[Term]) -> str:
        factors = (
            write_power(
                write_points(points) if len(points) == 2 else f"sin {_angle(points)}", abs(power)
            )
            for power, points in terms
        )
        return _multiple(Fraction(factor), " · ".join(factors)) or "1"

    left = side(relation.equals.denominator, (term for term in relation.terms if term[0] > 0))
    right = side(relation.equals.numerator, (term for term in relation.terms if term[0] < 0))
    return f"{left} = {right}"


def paired_turns(relation: Relation) -> tuple[list[Term], list[Term], list[Term]]:
    """The directed angles on the left and on the right, and the lines that are left over.

    Lines that meet at a named point are paired first.
    """
    weights: dict[tuple[str, ...], Fraction] = {}
    for coefficient, line in relation.terms:
        weights[line] = weights.get(line, Fraction(0)) + coefficient
    pairs = [(start, end) for start in weights for end in weights]
    turns = []
    for start, end in sorted(pairs, key=lambda pair: not shared_vertex(pair[0] + pair[1])):
        weight = min(-weights[start], weights[end])
        if weight > 0:
            turns.append((weight, start, end))
            weights[start] += weight
            weights[end] -= weight
    on_left = len(turns) if relation.equals % 1 else (len(turns) + 1) // 2
    return (
        [(weight, start + end) for weight, start, end in turns[:on_left]],
        [(weight, end + start) for weight, start, end in turns[on_left:]],
        [(weight, line) for line, weight in weights.items() if weight],
    )


def _directions(relation: Relation) -> str:
    left, right, unpaired = paired_turns(relation)
    terms = [(weight, write_turn(lines)) for weight, lines in left]
    terms += [(-weight, write_turn(lines)) for weight, lines in right]
    terms += [(weight, f"direction({side_by_side(line)})") for weight, line in unpaired]
    return _compare(terms, "=", relation.equals % 1, write_degrees)


def from_table(
    statement: Predicate | Position | Question,
    template: str = "",
    marked: Callable[[str], str] = str,
) -> str:
    """By its record's notation, or another template. Each field is passed through `marked`."""

    def write(mark: str, points: Sequence[str]) -> str:
        if mark == "value":
            assert isinstance(statement, Predicate)
            number = statement.constant
            is_angle = statement.kind.value == "angle"
            return (
                write_degrees(number % 1)
                if is_angle
                else "{} : {}".format(*number.as_integer_ratio())
            )
        if len(points) == 1:
            return points[0]
        return {"": write_points, ",": ", ".join, "∠": _angle, "∡": write_turn, ":": _ratio}[mark](
            points
        )

    kind = statement.kind
    return kind.fill(template or kind.notation, statement.points, lambda *f: marked(write(*f)))
