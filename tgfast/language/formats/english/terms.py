"""What a statement means: things and facts as trees of the native language's calls."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

Kinds = frozenset[str]

POINT = frozenset({"point"})
SEGMENT = frozenset({"segment"})  # a line that is given by two points, or the part between them
LINE = SEGMENT | {"line"}
CIRCLE = frozenset({"circle", "arc"})
CURVE = LINE | CIRCLE
THING = POINT | CURVE
POLYGON = frozenset({"polygon"})
ANGLE = frozenset({"angle"})
QUANTITY = SEGMENT | ANGLE | {"quantity"}
NAMEABLE = frozenset({"point", "line", "circle", "quantity"})

_PARTS_OF_LINES = ("side", "ray", "extension", "pair", "vector")
_UNORDERED = frozenset(
    {"line", "side", "equal", "para", "perp", "tangent", "differ", "MidPoint", "same"}
    | {"PerpBisector", "DiameterCircle", "InCenter", "OrthoCenter", "Circumcenter", "Intersect"}
    | {"cyclic", "coll", "or_", "Contact", "ExternalTangent"}
)
_OF_ANY_LABELLING = ("circle", "circumcircle", "Incircle", "NinePointCircle", "Centroid")


class MisfitError(Exception):
    """This reading of a sentence makes no sense. The text says why."""


class Term(NamedTuple):
    """A name, a number, or a call. A name has the kind `name`: what it names may be known late."""

    head: str
    parts: "tuple[Term, ...]" = ()
    kind: str = "fact"

    @property
    def is_name(self) -> bool:
        return self.kind == "name"


def name(text: str) -> Term:
    return Term(text, (), "name")


def number(text: object) -> Term:
    return Term(str(text), (), "quantity")


def fact(head: str, *parts: Term) -> Term:
    return Term(head, parts)


def pair(a: Term, b: Term) -> Term:
    """`AB` alone: a length, or a line that may be meant as a segment."""
    return Term("pair", (a, b), "segment")


def line(a: Term, b: Term) -> Term:
    return Term("line", (a, b), "segment")


def polygon(*corners: Term) -> Term:
    return Term("polygon", corners, "polygon")


def circumcircle(shape: Term) -> Term:
    return Term("circle" if len(shape.parts) == 3 else "circumcircle", (shape,), "circle")


def point(head: str, *parts: Term) -> Term:
    return Term(head, parts, "point")


def whole(curve: Term) -> Term:
    return line(*curve.parts) if curve.head in _PARTS_OF_LINES else curve


def unflipped(claim: Term) -> Term:
    """`through` and `end_on` are `on`. They differ in which thing they were said of."""
    if claim.head not in ("through", "end_on"):
        return claim
    return fact("on", *claim.parts[:: -1 if claim.head == "through" else 1])


def walk(term: Term) -> Iterator[Term]:
    yield term
    for part in term.parts:
        yield from walk(part)


@lru_cache(maxsize=8192)
def names_in(term: Term) -> frozenset[str]:
    if term.is_name:
        return frozenset({term.head})
    return frozenset().union(*map(names_in, term.parts))


def substituted(term: Term, values: Mapping[Term, Term]) -> Term:
    if term in values:
        return values[term]
    return term._replace(parts=tuple(substituted(part, values) for part in term.parts))


@lru_cache(maxsize=8192)
def key(term: Term) -> Term:
    """The same for terms that differ only in an order that does not matter."""
    parts = tuple(map(key, term.parts))
    head = "line" if term.head == "pair" else term.head
    if head in _UNORDERED:
        parts = tuple(sorted(parts))
    elif head in _OF_ANY_LABELLING and parts[0].head == "polygon":
        parts = (parts[0]._replace(parts=tuple(sorted(parts[0].parts))),)
    elif term.head == "angle":
        parts = min(parts, parts[::-1])
    elif head in ("Bisector", "ExternalBisector") and not parts[1:]:
        parts = (parts[0]._replace(parts=min(parts[0].parts, parts[0].parts[::-1])),)
    return Term(head, parts, "name" if term.is_name else "")
