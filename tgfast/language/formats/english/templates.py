"""Fills in the meaning of an entry. Those of its calls that are not native are here."""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from itertools import permutations

from tgfast.language.formats.english import terms
from tgfast.language.formats.english.claims import denial
from tgfast.language.formats.english.discourse import Discourse
from tgfast.language.formats.english.incidence import Incidence, corners_of, sides_of
from tgfast.language.formats.english.syntax import may_be
from tgfast.language.formats.english.terms import (
    MisfitError,
    Term,
    fact,
    line,
    number,
    pair,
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


def side(a: Term, b: Term) -> Term:
    return Term("side", (a, b), "segment")


def base_of(cevian: Term) -> Term | None:
    """The line on which an altitude, a bisector or the like ends."""
    match cevian.head, cevian.parts:
        case "Altitude" | "Perpendicular" | "Median" | "Symmedian", (_, base):
            return whole(base)
        case "Bisector" | "ExternalBisector", (angle,):
            return line(*angle.parts[::2])
    return None


def foot(cevian: Term) -> Term:
    base = base_of(cevian)
    if cevian.head == "pair":
        return cevian.parts[1]
    if base is None:
        raise MisfitError("only a line from a point to another line has a foot")
    if cevian.head == "Median":
        return point("MidPoint", *base.parts)
    if cevian.head in ("Altitude", "Perpendicular"):
        return point("Foot", cevian.parts[0], base)
    return point("Intersect", cevian, base)


def corner(vertex: Term, shape: Term) -> Term:
    if vertex not in shape.parts:
        raise MisfitError(f"`{vertex.head}` is no corner of a polygon, so its angle is not known")
    at = shape.parts.index(vertex)
    return Term(
        "angle", (shape.parts[at - 1], vertex, (*shape.parts, *shape.parts)[at + 1]), "angle"
    )


def identity(one: Term, other: Term, discourse: Discourse) -> list[Term]:
    """The facts that say that one is the other."""
    kinds = discourse.kinds_of(one), discourse.kinds_of(other)
    if one.kind == other.kind == "polygon" and len(one.parts) == len(other.parts):
        return [fact("same", *each) for each in zip(one.parts, other.parts, strict=True)]
    if any(each <= {"quantity", "angle"} for each in kinds):
        one, other = as_quantity(one, discourse), as_quantity(other, discourse)
        if "spread" in (one.head, other.head):
            return [_same_spread(one, other)]
        return [fact("same" if one.is_name else "equal", one, other)]
    if other.kind == "segment" and one.kind != "segment" and not one.is_name:
        one, other = other, one
    if one.kind == other.kind == "segment" and {one.head, other.head} & {"side", "ray", "vector"}:
        if one.head == other.head == "ray" and one.parts[0] == other.parts[0]:
            return [fact("end_on", one.parts[1], other)]
        if "line" not in (one.head, other.head):
            raise MisfitError("only whole lines, and rays from one point, are read as the same")
    if one.kind == "segment":
        discourse.narrow(other, terms.LINE)
        facts = [fact("end_on", each, whole(other)) for each in one.parts]
        if one.head == "ray" and other.head == "Bisector" and not other.parts[1:]:
            a, vertex, c = other.parts[0].parts
            facts.append(fact("same_side", one.parts[1], c, line(vertex, a)))
        elif one.head == "side" and discourse.role == "described" and (base := base_of(other)):
            facts += [fact("on", each, base) for each in one.parts if each != _start(other)]
        return facts
    wider = [terms.LINE if k & terms.LINE else frozenset() for k in kinds]
    discourse.narrow(one, kinds[1] | wider[1] | ({"circle"} if "arc" in kinds[1] else set()))
    discourse.narrow(other, kinds[0] | wider[0] | ({"arc"} if "circle" in kinds[0] else set()))
    return [fact("same", one, other)]


def as_quantity(thing: Term, discourse: Discourse) -> Term:
    discourse.narrow(thing, terms.QUANTITY)
    if thing.kind == "segment" and thing.head not in ("pair", "side"):
        raise MisfitError(f"a {thing.head} is not read as a length")
    return pair(*thing.parts)._replace(kind="quantity") if thing.kind == "segment" else thing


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
                return self._which_case(self.facts(case))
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
            "sides": lambda shape: [side(*ends) for ends in sides_of(shape)],
            "diagonals": _diagonals,
            "angles": lambda shape: [corner(each, shape) for each in shape.parts],
            "first_three": lambda shape: polygon(*shape.parts[:3]),
            "point_on": _point_on,
            "corner": corner,
            "circumcircle": terms.circumcircle,
            "foot": lambda cevian: foot(self._discourse.incidence().value(cevian)),
            "centre": self._centre,
            "in_any_order": self._in_any_order,
            "total": lambda *parts: reduce(lambda a, b: Term("+", (a, b), "quantity"), parts),
            "product": lambda *parts: reduce(lambda a, b: Term("·", (a, b), "quantity"), parts),
            "opposite_sides": lambda shape: [line(*sides_of(shape)[at]) for at in (0, 2, 3, 1)],
            "plain_arc": self._plain_arc,
            "larger": lambda one, other: self._by_size(one, other)[1],
            "smaller": lambda one, other: self._by_size(one, other)[0],
            "bases": lambda shape: self._special_sides(shape, are_bases=True),
            "legs": lambda shape: self._special_sides(shape, are_bases=False),
            "image": lambda x, map_: self._thing(map_.head, (x, *map_.parts), "image"),
            "middle": lambda cevian: point("MidPoint", _start(cevian), foot(cevian)),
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

    def _which_case(self, facts: list[Term]) -> list[Term]:
        """A base says which sides are equal or parallel, but not that any are."""
        said = (*(each.fact for each in self._discourse.stated), *self._discourse.unstated)
        cases = {terms.key(e) for one in said for e in (one.parts if one.head == "or_" else [one])}
        if not cases.issuperset(map(terms.key, facts)):
            raise MisfitError("only an isosceles triangle or a trapezoid is read as having a base")
        return facts

    def _in_any_order(self, shape: Term) -> Term:
        """A claim in words need not list the corners in the order in which they match."""
        if self._discourse.role != "described" or len(shape.parts) != 3:
            return shape
        if not self._discourse.choices.choose([False, True], 0.3):
            return shape
        return polygon(*self._discourse.choices.choose([*permutations(shape.parts)][1:], 0))

    def _centre(self, shape: Term) -> Term:
        """Of a parallelogram, or of a polygon that is said to have a circumcircle."""
        facts = [*(each.fact for each in self._discourse.stated), *self._discourse.unstated]
        said = {each.head for each in facts if each.parts == (shape,)}
        options = [
            point("Center", terms.circumcircle(shape)),
            point("MidPoint", *shape.parts[:3:2]),
        ]
        is_cyclic = Incidence(facts).is_evident(fact("cyclic", *shape.parts))
        if said & {"parallelogram", "rhombus", "rectangle", "square"}:
            return options[1]
        if not is_cyclic and "regular" not in said:
            raise MisfitError("only a parallelogram or a cyclic polygon has a centre")
        return options[0]

    def _by_size(self, one: Term, other: Term) -> tuple[Term, Term]:
        """The smaller circle and the larger. If nothing says which is which, the figure will."""
        facts = [each.fact for each in self._discourse.stated]
        for small, large in ((one, other), (other, one)):
            if {_is_smaller(small, large), fact("inside", small, large)} & {*facts}:
                return small, large
        small, large = self._discourse.choices.choose([(one, other), (other, one)], 0.2)
        self._discourse.state([_is_smaller(small, large)])
        return small, large

    def _special_sides(self, shape: Term, are_bases: bool) -> list[Term]:
        """A hypotenuse counts as a base. The facts so far must tell the bases from the legs."""
        facts = [*(each.fact for each in self._discourse.stated), *self._discourse.unstated]
        known = {*map(terms.key, facts)}
        possible = {terms.key(one) for each in facts if each.head == "or_" for one in each.parts}
        sides, signs = [side(*ends) for ends in sides_of(shape)], {}
        for at, base in enumerate(sides):
            before, after = (whole(sides[e]) for e in (at - 1, (at + 1) % len(sides)))
            if len(sides) == 3:
                apex = corner(shape.parts[at], shape)
                signs[fact("equal", before, after)] = signs[fact("equal", apex, number(90))] = [
                    base
                ]
            elif at < 2:
                signs[fact("para", whole(base), whole(sides[at - 2]))] = [base, sides[at - 2]]
        options = [each for each in signs if terms.key(each) in known][:1]
        options = options or [each for each in signs if terms.key(each) in possible]
        if not options:
            raise MisfitError("it does not say which sides are the bases and which the legs")
        sign = self._discourse.choices.choose(options, 0)
        self._discourse.state([sign] * (terms.key(sign) not in known))
        return signs[sign] if are_bases else [each for each in sides if each not in signs[sign]]

    def _plain_arc(self, a: Term, b: Term, circle: Term) -> Term:
        """That without the triangle's third corner, or else the minor one."""
        corners = corners_of(self._discourse.incidence().value(circle))
        others = [each for each in corners if each not in (a, b)]
        if len(others) == len(corners) - 2 and all(
            (corners.index(a) - corners.index(b)) % len(corners) in (1, len(corners) - 1)
            for _ in others[:1]
        ):
            options = [Term("arc_without", (line(a, b), others[0]), "arc")]
            options.append(Term("arc", (polygon(a, others[0], b),), "arc"))
        else:
            options = [Term(e, (line(a, b), circle), "arc") for e in ("minor_arc", "major_arc")]
        return self._discourse.choices.choose(options, 0.4)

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
            case "outward" | "inward", (built, shape):
                return [_built_on(built, shape, head == "outward")]
            case "internally" | "externally", _ if any(
                self._discourse.kinds_of(each) <= terms.LINE for each in parts
            ):
                return []  # it was said of a list of lines and circles
            case "on", (thing, Term("part", (circle, _, condition))):
                selected = terms.substituted(condition, {_HERE: thing})._replace(kind="fact")
                return [fact("on", thing, circle), selected]
            case "equal", (one, other) if "spread" in (one.head, other.head):
                return [_same_spread(one, other)]
            case "has_corners", (shape, *points):
                if not {*points} <= {*shape.parts}:
                    raise MisfitError(
                        "it speaks of a corner or side that the polygon does not have"
                    )
                return []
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


def _same_spread(one: Term, other: Term) -> Term:
    """The angle between two lines is the turn from either of them to the other."""
    one, other = (one, other) if one.head == "spread" else (other, one)
    other = other._replace(head="turn") if other.head == "spread" else other
    lines = tuple(map(whole, one.parts))
    return fact(
        "or_", *(fact("equal", Term("turn", e, "angle"), other) for e in (lines, lines[::-1]))
    )


def _is_smaller(small: Term, large: Term) -> Term:
    return fact("less", *(Term("radius", (each,), "quantity") for each in (small, large)))


def _built_on(built: Term, shape: Term, is_outward: bool) -> Term:
    shared = [each for each in built.parts if each in shape.parts]
    if len(shared) != 2:
        raise MisfitError("the two polygons have no side in common")
    own, other = (next(e for e in each.parts if e not in shared) for each in (built, shape))
    return fact("opposite_side" if is_outward else "same_side", own, other, line(*shared))


def _diagonals(shape: Term) -> list[Term]:
    """The long ones, if the corners are even in number."""
    half, odd = divmod(len(shape.parts), 2)
    if odd:
        raise MisfitError("the diagonals of this polygon need names")
    return [side(shape.parts[at], shape.parts[at + half]) for at in range(half)]


def _start(cevian: Term) -> Term:
    first = cevian.parts[0] if cevian.parts else cevian
    return first.parts[1] if first.kind == "polygon" else first


def _point_on(straight: Term) -> Term:
    if straight.kind != "segment":
        raise MisfitError("between two lines, each must be given by two points")
    return straight.parts[0]
