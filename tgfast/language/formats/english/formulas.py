"""The quantities that formulas stand for."""

from typing import Protocol

from tgfast.language.formats.english import terms
from tgfast.language.formats.english.discourse import Discourse
from tgfast.language.formats.english.identity import as_quantity
from tgfast.language.formats.english.syntax import Node, Things
from tgfast.language.formats.english.terms import MisfitError, Term, number
from tgfast.language.formats.english.words import Name

_STRAIGHT_ANGLE = Term("180", (), "angle")
_OF_CIRCLES = ("radius", "power", "distance")  # in the others, `(ABC)` is a polygon


class Nouns(Protocol):
    @property
    def discourse(self) -> Discourse: ...

    def named(self, name: Name | Node) -> Term: ...

    def things(self, things: Things) -> list[Term]: ...


def quantity(formula: Node, nouns: Nouns) -> Term:
    match formula.tag, formula.parts:
        case "number", (text,):
            return number(text)
        case "straight_angle", _:
            return _STRAIGHT_ANGLE
        case "variable", (name,):
            is_corner = nouns.discourse.kinds.get(name.points[0]) == terms.POINT
            is_angle = is_corner and not name.mark and not name.points[1:]  # as in A + B = 90°
            return as_quantity(
                nouns.named(name._replace(mark="∠") if is_angle else name), nouns.discourse
            )
        case "length", (variable,):
            return quantity(variable, nouns)
        case "measure", (things,):
            first, *others = nouns.things(things)
            if others:
                raise MisfitError("several things stand where one quantity is needed")
            return as_quantity(first, nouns.discourse)
        case "turn", ((one, other),):
            return Term(
                "turn", (terms.whole(nouns.named(one)), terms.whole(nouns.named(other))), "angle"
            )
        case "function", (word, *arguments):
            return _function(word, arguments, nouns)
        case ":", (Node(":"), _):
            raise MisfitError("`a : b : c` is read only as equal to another such chain")
        case "beside", parts:
            return Term("·", tuple(quantity(each, nouns) for each in parts), "quantity")
        case "+" | "-" | "·" | "/" | ":" | "^" as sign, parts:
            values = tuple(quantity(each, nouns) for each in parts)
            return Term(sign.replace(":", "/"), values, "quantity")
    raise MisfitError("a formula in it is not understood")


def ratios(formula: Node) -> list[Node]:
    return [*ratios(formula.parts[0]), formula.parts[1]] if formula.tag == ":" else [formula]


def _function(word: str, arguments: list[Node], nouns: Nouns) -> Term:
    if word in ("sqrt", "√"):
        return Term("sqrt", tuple(quantity(each, nouns) for each in arguments), "quantity")
    if any(each.tag != "variable" for each in arguments):
        raise MisfitError(f"`{word}` is read only of what has a name, such as an angle `ABC`")
    names = [each.parts[0] for each in arguments]
    if word not in ("sin", "cos", "tan", "cot"):
        plain = (each if word in _OF_CIRCLES else each._replace(mark="") for each in names)
        return Term(word, tuple(map(nouns.named, plain)), "quantity")
    angle = nouns.named(names[0]._replace(mark="∠"))
    sine, cosine = (
        Term(each, (terms.polygon(*angle.parts),), "quantity") for each in ("sin", "cos")
    )
    quotients = {"tan": (sine, cosine), "cot": (cosine, sine)}
    return Term("/", quotients[word], "quantity") if word in quotients else sine._replace(head=word)


def check_degrees(sides: tuple[Term, ...]) -> None:
    """π is read as 180°, which is right only among angles."""
    parts = [each for side in sides for each in terms.walk(side)]
    if _STRAIGHT_ANGLE in parts and not any(e.head in ("angle", "turn") for e in parts):
        raise MisfitError("π is read only in an equation of angles")
