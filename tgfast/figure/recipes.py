"""Turns an action into instructions by following the `draw` recipes of its constructions.

A recipe is assignments and requirements in the words of `vocabulary`, joined by semicolons. That
of a locus ends in a bare curve, so that two of them can be intersected.
"""

import ast
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from tgfast.figure import vocabulary
from tgfast.figure.tape import Curve, Tape, Value
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.problem import Action, Call

_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.BitAnd: operator.and_,
    ast.USub: operator.neg,
}
_WORDS: dict[str, Any] = {**vars(vocabulary), "abs": abs}


@dataclass(frozen=True)
class Placement:
    points: list[Value]
    surplus: list[Call]  # calls that the drawing does not use; the solver must satisfy them


def place_action(
    tape: Tape, action: Action, points: Mapping[str, Value], may_touch: bool
) -> Placement:
    """Draws with the call that fixes the points if there is one, else with up to two curves."""
    if not action.outputs:
        return Placement([], [])
    lead, *others = sorted(action.calls, key=_precedence)
    if not is_curve(lead):
        scope, _ = _follow(tape, lead, points)
        return Placement([scope[slot] for slot in _outputs(lead)], others)
    curve = curve_of(tape, lead, points)
    if others and is_curve(others[0]):
        other = curve_of(tape, others.pop(0), points)
        point = vocabulary.shared(curve, other) if may_touch else curve & other
    else:
        point = vocabulary.on(curve)
    tape.guide(point, len(points))
    return Placement([point], others)


def is_curve(call: Call) -> bool:
    return CONSTRUCTIONS[call.construction].is_locus and isinstance(
        _statements(call.construction)[-1], ast.Expr
    )


def curve_of(tape: Tape, call: Call, points: Mapping[str, Value]) -> Curve:
    _, curve = _follow(tape, call, points)
    assert isinstance(curve, Curve)
    return curve


def _precedence(call: Call) -> int:
    construction = CONSTRUCTIONS[call.construction]
    if not construction.facts:
        return 3
    return 1 if is_curve(call) else 2 if construction.is_locus else 0


def _outputs(call: Call) -> list[str]:
    return CONSTRUCTIONS[call.construction].outputs.split()


@cache
def _statements(construction: str) -> list[ast.stmt]:
    return ast.parse(CONSTRUCTIONS[construction].draw).body


def _follow(tape: Tape, call: Call, points: Mapping[str, Value]) -> tuple[dict[str, Any], Any]:
    """The recipe's variables at its end, and the value of its last statement."""
    slots, outputs = CONSTRUCTIONS[call.construction].inputs.split(), _outputs(call)
    scope: dict[str, Any] = {"free": partial(vocabulary.free, tape)}
    scope.update(zip(slots, (points[name] for name in call.inputs), strict=True))
    if call.value is not None:
        scope["value"] = tape.value(float(call.value))
    result = None
    for statement in _statements(call.construction):
        assert isinstance(statement, ast.Assign | ast.Expr)
        result = _evaluate(statement.value, scope)
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)]):
                scope[name] = result
                if name in outputs:
                    tape.guide(result, len(points) + outputs.index(name))
    return scope, result


def _evaluate(node: ast.expr, scope: Mapping[str, Any]) -> Any:
    match node:
        case ast.Name(id=name):
            return scope[name] if name in scope else _WORDS[name]
        case ast.Call(func=word, args=arguments):
            return _evaluate(word, scope)(*(_evaluate(each, scope) for each in arguments))
        case ast.BinOp(left=left, op=sign, right=right):
            return _OPERATORS[type(sign)](_evaluate(left, scope), _evaluate(right, scope))
        case ast.UnaryOp(op=sign, operand=operand):
            return _OPERATORS[type(sign)](_evaluate(operand, scope))
        case ast.Constant(value=constant):
            return constant
    raise SyntaxError(f"a recipe cannot contain `{ast.unparse(node)}`")
