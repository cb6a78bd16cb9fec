"""Puts denials, and claims of "a common point" or "a fixed circle", into native words."""

from collections.abc import Sequence

from tgfast.language.formats.english import terms
from tgfast.language.formats.english.discourse import MARKS, Discourse
from tgfast.language.formats.english.terms import (
    MisfitError,
    Term,
    fact,
    names_in,
    unflipped,
    whole,
)

_NEEDED = {"point": 2, "line": 2, "circle": 3}  # incidences that determine one
_OF_MANY_POINTS = {"line": "coll", "circle": "cyclic"}


def denial(facts: Sequence[Term], discourse: Discourse) -> list[Term]:
    """What is known is not denied: the ends of "not a diameter" stay on their circle."""
    known = discourse.incidence()
    facts = [unflipped(each) for each in facts if each.head != "shape"]
    facts = [each for each in facts if not known.is_evident(each)]
    if not facts or any(each.head in (*MARKS, "again", "becomes") for each in facts):
        raise MisfitError("what it denies is not understood")
    match facts:
        case [Term("or_", options)]:
            return [each for option in options for each in denial([option], discourse)]
        case [Term("meets", (one, other))] if "side" not in (one.head, other.head):
            return [_apart(whole(one), whole(other), discourse)]
        case [Term("equal", parts)]:
            return [fact("unequal", *parts)]
        case [Term("same", parts)]:
            return [fact("differ", *parts)]
    return [fact("not_", *facts)]


def _apart(one: Term, other: Term, discourse: Discourse) -> Term:
    lines = [each for each in (one, other) if discourse.kinds_of(each) <= terms.LINE]
    if len(lines) == 2:
        return fact("para", one, other)
    if not lines:  # (d² − r² − s²)² > 4r²s², whether they lie apart or one within the other
        centres = (terms.point("Center", each) for each in (one, other))
        radii = (Term("radius", (each,), "quantity") for each in (one, other))
        d, r, s = (_squared(each) for each in (Term("distance", (*centres,), "quantity"), *radii))
        gap = Term("-", (Term("-", (d, r), "quantity"), s), "quantity")
        return fact("less", Term("·", (terms.number(4), r, s), "quantity"), _squared(gap))
    circle = other if one in lines else one
    distance = Term("distance", (terms.point("Center", circle), lines[0]), "quantity")
    return fact("less", Term("radius", (circle,), "quantity"), distance)


def _squared(quantity: Term) -> Term:
    return Term("^", (quantity, terms.number(2)), "quantity")


def closed(facts: Sequence[Term], discourse: Discourse) -> list[Term]:
    """The claims, without the things whose existence they assert."""
    claims = [*dict.fromkeys(map(unflipped, facts))]  # a point that is listed twice counts once
    claims = [_within_bar(each, discourse) for each in claims]
    moving = [each for each in claims if each.head in ("moving", "arbitrary")]
    discourse.state(moving)
    claims = [each for each in claims if each not in moving]
    known = discourse.incidence()
    for name in [*discourse.born]:
        is_new = discourse.born[name] == discourse.sentence and len(discourse.kinds[name]) == 1
        is_new &= (
            name in discourse.unnamed
            or discourse.declared.get(name, discourse.sentence) == discourse.sentence
        )
        thing = terms.name(name)
        if is_new and known.value(thing) == thing and ("arbitrary", name) not in discourse.marks:
            claims = _without(thing, claims, discourse)
    return [_of_fixed(each, discourse) for each in claims]


def _within_bar(claim: Term, discourse: Discourse) -> Term:
    """A bar may mean the segment, so that much is claimed."""
    match claim:
        case Term("on", (point, Term("pair") as pair)) if point.head in discourse.declared:
            is_barred = terms.key(pair) in discourse.barred
            return fact("on", point, pair._replace(head="side")) if is_barred else claim
    return claim


def _of_fixed(claim: Term, discourse: Discourse) -> Term:
    if claim.head != "fixed":
        return claim
    is_point = discourse.kinds_of(claim.parts[0]) & terms.POINT
    if not is_point and not discourse.kinds_of(claim.parts[0]) & terms.QUANTITY:
        raise MisfitError("only a point or a quantity can be claimed to be fixed")
    return fact("fixed_point" if is_point else "constant", *claim.parts)


def _without(thing: Term, claims: list[Term], discourse: Discourse) -> list[Term]:
    (kind,) = discourse.kinds[thing.head]
    own = [each for each in claims if thing.head in names_in(each)]
    described = [each for each in discourse.stated if thing.head in names_in(each.fact)]
    if ("semicircle", thing.head) in discourse.marks or fact("semicircle", thing) in own:
        return claims
    if not own or kind not in _NEEDED or any(each.role == "given" for each in described):
        return claims
    if thing.head in discourse.definite:  # "the line through A and B" is not asserted to exist
        return claims
    facts = [*own, *(each.fact for each in described)]
    place = int(kind != "point")
    incident = [each for each in facts if each.head == "on" and each.parts[place] == thing]
    partners = [*dict.fromkeys(each.parts[1 - place] for each in incident)]
    others = [each for each in facts if each not in incident and not _is_idle(each, partners)]
    rest = [each for each in claims if each not in own]
    # One curve has many points. That it "passes through one point" is said of all its positions.
    is_fixed = len(partners) == 1 and not others and any(e == "moving" for e, _ in discourse.marks)
    if is_fixed or ("fixed", thing.head) in discourse.marks or fact("fixed", thing) in others:
        word = _fixed(kind, partners, [each for each in others if each.head != "fixed"], thing)
    elif thing.head in discourse.unnamed and not others and len(partners) > _NEEDED[kind]:
        word = fact(_OF_MANY_POINTS.get(kind, "concurrent"), *partners)
    else:
        defining = [each for each in incident if each in own]
        if len(defining) < _NEEDED[kind] or any(each.head == "same" for each in own):
            defining = [each for each in own if each.head == "same" and thing in each.parts][:1]
        if kind == "point":
            defining.sort(
                key=lambda e: e.head == "on" and discourse.kinds_of(e.parts[1]) > terms.LINE
            )
        defining = defining[: _NEEDED[kind]]
        if kind != "point" and not others and len(incident) == len(defining):
            raise MisfitError(f"it takes more points to say that they lie on a {kind}")
        again = [each for each in own if each.head == "again"]
        discourse.state([fact(e.head, *map(whole, e.parts)) for e in defining] + again)
        is_bounded = [e for e in defining if any(p.head in ("side", "ray") for p in e.parts)]
        return [each for each in claims if each not in defining + again or each in is_bounded]
    discourse.stated = [each for each in discourse.stated if each not in described]
    return [*rest, word]


def _is_idle(claim: Term, curves: Sequence[Term]) -> bool:
    """`concurrent` itself asks for a point other than one that the first two circles share."""
    if claim.head != "differ":
        return claim.head == "again" or (claim.head == "unique" and len(curves) > 2)
    return all(each.kind == "circle" and claim.parts[1] in terms.walk(each) for each in curves[:2])


def _fixed(kind: str, partners: Sequence[Term], others: Sequence[Term], thing: Term) -> Term:
    if len(partners) == 1 and not others and partners[0].head not in ("side", "ray", "extension"):
        return fact(f"fixed_{kind}", whole(partners[0]))
    if not partners and kind == "circle" and [each.head for each in others] == ["tangent"]:
        return fact("fixed_circle", *(whole(each) for each in others[0].parts if each != thing))
    raise MisfitError(f"this claim about a fixed {kind} is not understood")
