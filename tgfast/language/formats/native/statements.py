"""The claims, questions and conditions of the native language."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count
from typing import TypeAlias, cast, get_args

from tgfast.language.errors import InputError
from tgfast.language.facts import (
    AngleEquation,
    Condition,
    Goal,
    Inequality,
    Position,
    Predicate,
    Quantity,
    Question,
    Relation,
    Term,
    acute_triangle,
)
from tgfast.language.formats.flat.statements import STATEMENT_NAMES, Dialect, parse_statements
from tgfast.language.formats.native.argument_groups import check_arguments
from tgfast.language.formats.native.equations import equation, inequality
from tgfast.language.formats.native.expressions import (
    FUNCTIONS,
    TOO_MANY_TERMS,
    TURN_WORDS,
    ExpressionReader,
)
from tgfast.language.formats.native.tokens import Cursor
from tgfast.language.formats.paper_facts import PAPER_FACTS, Shape, paper_fact, points_of
from tgfast.language.goals import POSITIONS
from tgfast.language.limits import MAX_TERMS
from tgfast.language.names import shortened, suggestion
from tgfast.language.predicates import PREDICATES
from tgfast.language.reductions import REDUCTIONS
from tgfast.language.signatures import Kind
from tgfast.language.validation import check_count

Reduce: TypeAlias = Callable[[str, Sequence[Shape]], Sequence[Predicate]]

_SHAPES = ("circle", "line", "segment", "angle", "triangle", "ratio", *TURN_WORDS)
_CIRCLES = ([3], [1, 1, 1], [1, 1])  # the points in each argument
_KINDS: dict[str, Kind] = {
    **PREDICATES,
    **POSITIONS,
    "eqline": PREDICATES["coll"],
    "foot_between": POSITIONS["between"],
    "acute_angle": POSITIONS["acute"],
    "obtuse_angle": POSITIONS["obtuse"],
}
_SYNONYMS = {word: kind.name for kind in _KINDS.values() for word in kind.synonyms}
_CALLS = (*_KINDS, "eqcircle", *REDUCTIONS, *_SYNONYMS)
_COMPARISONS = ("=", "<", ">")
_INFIX = {kind.sign: name for name, kind in PREDICATES.items() if kind.sign}


def read_statements(cursor: Cursor, reduce: Reduce) -> list[Goal | Condition]:
    """All the statements of a clause. `reduce` turns tangency and concurrency into facts."""
    statements = [*_read_one(cursor, reduce)]
    while cursor.accept(","):
        statements += _read_one(cursor, reduce)
    cursor.finish()
    return statements


def read_question(cursor: Cursor) -> Question:
    reader = ExpressionReader(cursor)
    if cursor.accept(*TURN_WORDS):
        question = Question("turn", reader.turn_lines())
    else:
        above, below = ([*side.items()] for side in reader.expression())
        match above, below:
            case [((angle,), 1)], [((), 1)] if angle.kind == "angle":
                question = Question("angle", angle.points)
            case [((first,), 1)], [((second,), 1)] if first.kind == second.kind == "length":
                question = Question("ratio", first.points + second.points)
            case _:
                raise InputError("`find` takes `angle(ABC)`, `turn(AB, CD)` or a ratio `AB/CD`")
    cursor.finish()
    return question


def read_arguments(cursor: Cursor) -> tuple[list[Shape], Fraction | None]:
    """What stands in a call's brackets: shapes, and perhaps a number after them."""
    shapes = []
    number = None
    with cursor.brackets():
        while cursor.peek().keyword != ")":
            if cursor.peek().kind == "number" or cursor.peek().keyword in ("+", "-"):
                number = cursor.rational()
                cursor.accept("°")
                break
            shapes.append(_read_shape(cursor))
            if not cursor.accept(",", "/", ":"):
                break
    return shapes, number


def _read_shape(cursor: Cursor) -> Shape:
    is_named = cursor.at_call() and cursor.peek().keyword in _SHAPES
    kind = cursor.take().keyword if is_named else cursor.accept("∠", "∡", "△")
    kind = {"∠": "angle", "△": "triangle"}.get(kind, kind)
    if cursor.peek().keyword == "(":
        shapes, number = read_arguments(cursor)
        if number is not None:
            raise InputError("a shape is given by points alone")
        if kind == "circle" and [len(shape.points) for shape in shapes] not in _CIRCLES:
            raise InputError("a circle is `circle(ABC)`, or `circle(O, A)` about O through A")
        return Shape(points_of(shapes), kind)
    points = list(cursor.points())
    while cursor.peek().is_name:
        points += cursor.points()
    return Shape(tuple(points), kind)


def _read_one(cursor: Cursor, reduce: Reduce) -> Sequence[Goal | Condition]:
    first = cursor.peek()
    if cursor.at_call() and first.keyword in ("relation", "exceeds"):
        return [_read_sum(cursor)]
    if cursor.at_call() and first.keyword in _CALLS:
        cursor.take()
        name = _SYNONYMS.get(first.keyword, first.keyword)
        return _called(name, *read_arguments(cursor), reduce)
    sign = _first_sign(cursor)
    if sign in _COMPARISONS:
        return _read_comparisons(cursor)
    if sign in _INFIX:
        left = _read_shape(cursor)
        cursor.expect(sign)
        right = _read_shape(cursor)
        if len(left.points) != len(right.points):
            raise InputError(f"the two sides of `{sign}` need equally many points")
        if sign == "≅" and (left.kind == "angle" or len(left.points) == 2):
            raise InputError("`≅` is for triangles; between segments or angles, write `=`")
        check_arguments(_INFIX[sign], _KINDS[_INFIX[sign]], [left, right])
        return [Predicate(_INFIX[sign], left.points + right.points)]
    if sign:
        raise InputError(f"`{sign}` cannot be used: a condition is strict, with `<` or `>`")
    if first.keyword in STATEMENT_NAMES and not cursor.at_call():
        words = [cursor.take().text]
        while cursor.peek().is_name:
            words += cursor.points()
        return parse_statements(words + cursor.take_text(until=",").split(), Dialect())
    if first.kind == "word" and first.keyword not in FUNCTIONS:
        hint = suggestion(first.text, _CALLS)
        if hint or cursor.at_call():
            raise InputError(f"there is no fact `{shortened(first.text)}`{hint}")
    raise InputError("expected a fact such as `perp(AB, CD)`, or an equation such as `AB = 2 CD`")


def _first_sign(cursor: Cursor) -> str:
    """The sign of the statement that begins here, which a comma outside brackets ends."""
    signs = (*_COMPARISONS, *_INFIX, "<=", ">=", "!=", "≤", "≥", "≠")
    depth = 0
    for ahead in count():
        token = cursor.peek(ahead)
        depth += {"(": 1, ")": -1}.get(token.keyword, 0)
        if token.keyword in signs:
            return token.text
        if token.kind == "end" or (token.keyword == "," and not depth):
            break
    return ""


def _read_comparisons(cursor: Cursor) -> list[Goal | Condition]:
    """`a = b = c` and `a < b < c` compare each side with the next."""
    reader = ExpressionReader(cursor)
    statements: list[Goal | Condition] = []
    left = reader.expression()
    while sign := cursor.accept(*_COMPARISONS):
        right = reader.expression()
        difference = right.minus(left) if sign == "<" else left.minus(right)
        statements.append(equation(difference) if sign == "=" else inequality(difference))
        left = right
    if not statements:
        raise cursor.unexpected("`=`, `<` or `>`")
    return statements


def _called(
    name: str, shapes: list[Shape], number: Fraction | None, reduce: Reduce
) -> Sequence[Goal | Condition]:
    points = points_of(shapes)
    if name in _KINDS:  # the others go by their shapes, not by position
        check_arguments(name, _KINDS[name], shapes)
    if name in PREDICATES and (unit := PREDICATES[name].value):
        return [Predicate(name, points, number / 180 if number and unit == "angle" else number)]
    if number is not None:
        raise InputError(f"`{name}` takes no number")
    if name in REDUCTIONS:
        return reduce(name, shapes)
    if name in PAPER_FACTS or name in PREDICATES:
        return paper_fact(name, shapes)
    if name in ("acute", "obtuse") and [shape.kind for shape in shapes] != ["angle"]:
        if name == "obtuse":
            raise InputError("say which angle is obtuse: `obtuse(angle(ABC))`")
        check_count(name, points, 3, 3)
        return acute_triangle(points)
    if name in ("between", "foot_between"):
        check_count(name, points, 3, 3)
        return [Position("between", points), *[Predicate("coll", points)] * (name == "between")]
    return [Position(_KINDS[name].name, points)]


def _read_sum(cursor: Cursor) -> Relation | AngleEquation | Inequality:
    """A relation term by term, exactly as it is stored: `relation(log, 2 A B, -2 C D, 3)`."""
    is_inequality = cursor.take().keyword == "exceeds"
    quantities = ("product", "angle") if is_inequality else (*get_args(Quantity), "angle")
    terms: list[Term] = []
    with cursor.brackets():
        quantity = cursor.accept(*quantities)
        if not quantity:
            raise cursor.unexpected("one of " + ", ".join(quantities))
        while True:
            cursor.expect(",")
            number = cursor.rational()
            if not cursor.peek().is_name:
                break
            terms.append((number, _read_shape(cursor).points))
    if len(terms) > MAX_TERMS:
        raise InputError(TOO_MANY_TERMS)
    if is_inequality:
        return Inequality("angle" if quantity == "angle" else "product", tuple(terms), number)
    if quantity == "angle":
        return AngleEquation(tuple(terms), number)
    return Relation(cast(Quantity, quantity), tuple(terms), number)
