"""What it means that one thing is another."""

from tgfast.language.formats.english import terms
from tgfast.language.formats.english.discourse import Discourse
from tgfast.language.formats.english.shapes import base_of, start
from tgfast.language.formats.english.terms import (
    MisfitError,
    Term,
    fact,
    line,
    pair,
    whole,
)


def identity(one: Term, other: Term, discourse: Discourse) -> list[Term]:
    """The facts that say that one is the other."""
    kinds = discourse.kinds_of(one), discourse.kinds_of(other)
    if one.kind == other.kind == "polygon" and len(one.parts) == len(other.parts):
        return [fact("same", *each) for each in zip(one.parts, other.parts, strict=True)]
    if any(each <= {"quantity", "angle"} for each in kinds):
        one, other = as_quantity(one, discourse), as_quantity(other, discourse)
        if "spread" in (one.head, other.head):
            return [same_spread(one, other)]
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
            facts += [fact("on", each, base) for each in one.parts if each != start(other)]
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


def same_spread(one: Term, other: Term) -> Term:
    """The angle between two lines is the turn from either of them to the other."""
    one, other = (one, other) if one.head == "spread" else (other, one)
    other = other._replace(head="turn") if other.head == "spread" else other
    lines = tuple(map(whole, one.parts))
    return fact(
        "or_", *(fact("equal", Term("turn", e, "angle"), other) for e in (lines, lines[::-1]))
    )
