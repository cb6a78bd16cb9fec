"""Fills in the meaning of an entry, whose calls may be helpers as well as native ones."""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce

from tgfast.language.formats.english import shapes, terms
from tgfast.language.formats.english.claims import denial
from tgfast.language.formats.english.discourse import Discourse
from tgfast.language.formats.english.identity import identity, same_spread
from tgfast.language.formats.english.syntax import may_be
from tgfast.language.formats.english.terms import (
    MisfitError,
    Term,
    fact,
    line,
    number,
    point,
    polygon,
    whole,
)

Bindings = Mapping[str, Term | tuple[Term, ...]]

_OPERATIONS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "·", ast.Div: "/", ast.Pow: "^"}
_MAY_REPEAT = ("equal", "becomes", "simtri", "contri", "same_turn")
_HERE = point("here")  # in the condition that picks an arc from its circle
_MAPS = ("Reflect", "Invert", "Translate", "Rotate", "Homothety", "Spiral")
_KINDS = {
    **dict.fromkeys(("line", "side", "ray", "extension", "vector"), "segment"),
    **dict.fromkeys(("Bisector", "ExternalTangent", "InternalTangent"), "line"),
    **dict.fromkeys(("circumcircle", "Incircle"), "circle"),
    **dict.fromkeys(
        ("distance", "radius", "perimeter", "sqrt", "FreeRatio", "FreeLength"), "quantity"
    ),
    **{
        "angle": "angle",
        "turn": "angle",
        "circle": "circle",
        "Excircle": "circle",
        "NinePointCircle": "circle",
        "polygon": "polygon",
    },
}


class UnboundError(Exception):
    """The template needs a phrase that the sentence has left out."""


class Filler:
    def __init__(self, discourse: Discourse, bindings: Bindings) -> None:
        self._discourse, self._bindings = discourse, bindings

    def things(self, template: ast.expr, kind: str = "") -> list[Term]:
        """Several where a list stands in the place of one thing."""
        match template:
            case ast.Constant(value):
                return [number(value)]
            case ast.Name(word):
                return self._variable(word)
            case ast.UnaryOp(_, operand):
                return [Term("-", (number(0), *self.things(operand)), "quantity")]
            case ast.BinOp(left, sign, right):
                parts = (*self.things(left), *self.things(right))
                return [Term(_OPERATIONS[type(sign)], parts, "quantity")]
            case ast.Call(ast.Name(head), arguments):
                rows = self._rows(arguments)
                return [each for row in rows for each in self._thing(head, row, kind)]
        raise ValueError(f"the lexicon cannot say {ast.unparse(template)}")

    def facts(self, template: ast.expr) -> list[Term]:
        match template:
            case ast.Call(ast.Name("or_"), options):
                return [fact("or_", *(each for option in options for each in self.facts(option)))]
            case ast.Call(ast.Name("which_case"), [case]):
                return shapes.which_case(self._discourse, self.facts(case))
            case ast.Call(ast.Name("not_"), [denied]):
                return denial(self.facts(denied), self._discourse)
            case ast.Call(ast.Name(head), arguments):
                return [each for row in self._rows(arguments) for each in self._fact(head, row)]
        raise ValueError(f"the lexicon cannot say {ast.unparse(template)}")

    def _variable(self, word: str) -> list[Term]:
        if word == _HERE.head:
            return [_HERE]
        if word in self._bindings:
            bound = self._bindings[word]
            return [bound] if isinstance(bound, Term) else [*bound]
        if not re.fullmatch("[A-Z]{2,}", word):
            raise UnboundError(word)
        points = [each for letter in word for each in self._variable(letter)]
        return [polygon(*points) if points[2:] else line(*points)]

    def _rows(self, arguments: Sequence[ast.expr]) -> list[tuple[Term, ...]]:
        rows: list[tuple[Term, ...]] = [()]
        for argument in arguments:
            if isinstance(argument, ast.Starred):
                is_given = ast.unparse(argument.value) in self._bindings
                things = self.things(argument.value) if is_given else []
                spread = [p for e in things for p in (e.parts if e.kind == "polygon" else [e])]
                rows = [(*row, *spread) for row in rows]
            else:
                rows = [(*row, each) for row in rows for each in self.things(argument)]
        return rows

    def _thing(self, head: str, parts: tuple[Term, ...], kind: str) -> list[Term]:
        helpers: dict[str, Callable[..., Term | list[Term]]] = {
            "vertices": lambda shape: [*shape.parts],
            "sides": partial(shapes.sides, self._discourse),
            "trisectors": partial(shapes.trisectors, self._discourse),
            "diagonals": shapes.diagonals,
            "angles": lambda shape: [shapes.corner(each, shape) for each in shape.parts],
            "first_three": lambda shape: polygon(*shape.parts[:3]),
            "point_off": shapes.point_off,
            "corner": shapes.corner,
            "circumcircle": terms.circumcircle,
            "foot": lambda cevian: shapes.foot(self._discourse.incidence().value(cevian)),
            "centre": partial(shapes.centre, self._discourse),
            "in_any_order": partial(shapes.in_any_order, self._discourse),
            "total": lambda *parts: reduce(lambda a, b: Term("+", (a, b), "quantity"), parts),
            "product": lambda *parts: reduce(lambda a, b: Term("·", (a, b), "quantity"), parts),
            "opposite_sides": partial(shapes.opposite_sides, self._discourse),
            "right_angle": partial(shapes.right_angle, self._discourse),
            "plain_arc": partial(shapes.plain_arc, self._discourse),
            "larger": lambda one, other: shapes.by_size(self._discourse, one, other)[1],
            "smaller": lambda one, other: shapes.by_size(self._discourse, one, other)[0],
            "bases": lambda shape: shapes.special_sides(self._discourse, shape, are_bases=True),
            "legs": lambda shape: shapes.special_sides(self._discourse, shape, are_bases=False),
            "image": lambda x, map_: self._thing(map_.head, (x, *map_.parts), "image"),
            "middle": lambda cevian: point("MidPoint", shapes.start(cevian), shapes.foot(cevian)),
        }
        if head in helpers:
            made = helpers[head](*parts)
            return made if isinstance(made, list) else [made]
        if head == "MidPoint" and parts[0].head == "part":
            middle, (_, ends, _) = self._discourse.fresh("point"), parts[0].parts
            bisector = Term("PerpBisector", ends.parts, "line")
            self._discourse.state(
                [*self._fact("on", (middle, parts[0])), fact("on", middle, bisector)]
            )
            return [middle]
        if kind == "image" or (head in _MAPS and kind != "map"):
            kinds = self._discourse.kinds_of(parts[0])
            kind = "point" if "point" in kinds else "line" if kinds & terms.LINE else "circle"
            if head == "Invert" and kind != "point":  # a line or a circle, as the figure has it
                return [self._of_either_kind(Term(head, parts, "circle"))]
        if head in ("Reflect", "Foot", "Altitude", "Perpendicular", "Parallel", "distance"):
            parts = tuple(map(whole, parts))
        return [Term(head, parts, _KINDS.get(head) or kind or "point")]

    def _of_either_kind(self, curve: Term) -> Term:
        made = self._discourse.fresh("circle")
        self._discourse.kinds[made.head] = frozenset({"line", "circle"})
        self._discourse.state([fact("same", made, curve)])
        return made

    def _fact(self, head: str, parts: tuple[Term, ...]) -> list[Term]:
        match head, parts:
            case "same", (one, other):
                return identity(one, other, self._discourse)
            case "para" | "perp" | "same_side" | "opposite_side" | "same_way", _:
                parts = tuple(map(whole, parts))
            case ("cyclic", (_, _, _)) | ("tangential", (Term(_, (_, _, _)),)):
                return []
            case "concurrent", (_, _):
                head = "meets"
            case "diameter", (circle, a, b):
                centre = fact("same", point("Center", circle), point("MidPoint", a, b))
                return [fact("on", a, circle), fact("on", b, circle), centre]
            case "nested", (one, other):
                return [shapes.nested(self._discourse, one, other)]
            case "on_one_side", (one, other, straight):
                return [shapes.on_one_side(self._discourse, one, other, straight)]
            case "outward" | "inward", (built, shape):
                return [shapes.built_on(built, shape, head == "outward")]
            case "internally" | "externally", _ if any(
                self._discourse.kinds_of(each) <= terms.LINE for each in parts
            ):
                return []  # it was said of a list of lines and circles
            case "on", (thing, Term("part", (circle, _, condition))):
                selected = terms.substituted(condition, {_HERE: thing})._replace(kind="fact")
                return [fact("on", thing, circle), selected]
            case "equal", (one, other) if "spread" in (one.head, other.head):
                return [same_spread(one, other)]
            case "has_corners", (shape, *points):
                if not {*points} <= {*shape.parts}:
                    raise MisfitError(
                        "it speaks of a corner or side that the polygon does not have"
                    )
                return []
            case "has_leg", (shape, leg):
                legs = shapes.special_sides(self._discourse, shape, are_bases=False)
                if {*leg.parts} not in ({*each.parts} for each in legs):
                    raise MisfitError("what it calls a leg is none")
                return []
            case "between_numbers", (low, quantity, high):
                if terms.names_in(low) or terms.names_in(high):
                    raise MisfitError("a quantity is read as lying only between numbers")
                return [fact("less", low, quantity), fact("less", quantity, high)]
            case "has_no_corner", (arc,):
                if arc.head != "arc_without":
                    raise MisfitError("it is not clear which arc is meant")
                return []
            case "on_a_side", (built, *sides):
                if not any({*each.parts} <= {*built.parts} for each in sides):
                    raise MisfitError("the polygon has none of these sides")
                return []
            case "symmetric", (one, other, axis):
                return self._symmetric(whole(one), whole(other), whole(axis))
            case "differ", (one, other):
                kinds = may_be(self._discourse.kinds_of(other))
                self._discourse.narrow(one, kinds)
                return [fact("unequal" if kinds == terms.QUANTITY else head, one, other)]
            case "again", (thing,) if not thing.is_name:
                return []
        if len({*map(terms.key, parts)}) < len(parts) and head not in _MAY_REPEAT:
            raise MisfitError("it relates a thing to itself")
        return [fact(head, *parts)]

    def _symmetric(self, one: Term, other: Term, axis: Term) -> list[Term]:
        known = self._discourse.incidence()
        if any(known.lies(each, other) and known.lies(each, axis) for each in one.parts):
            turns = (Term("turn", each, "angle") for each in ((one, axis), (axis, other)))
            return [fact("equal", *turns)]
        return identity(other, Term("Reflect", (one, axis), "line"), self._discourse)
