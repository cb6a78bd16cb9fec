"""Puts facts in the form that constructions need, where that takes the whole statement."""

from collections.abc import Sequence

from tgfast.language.formats.english import terms
from tgfast.language.formats.english.discourse import Discourse, Stated
from tgfast.language.formats.english.incidence import corners_of, sides_of
from tgfast.language.formats.english.terms import MisfitError, Term, fact, names_in

_OF_TANGENTS = ("tangent", "external", "internal")


def restated(
    stated: Sequence[Stated], claims: Sequence[Term], discourse: Discourse
) -> tuple[list[Stated], Sequence[Term]]:
    stated = _with_inscribed_corners(_without_idle_points(stated, claims, discourse))
    stated = _with_own_names(stated, discourse)
    stated, claims = _with_ordinary_angles(_with_common_tangents(stated, discourse), claims)
    for mark, name in sorted(discourse.marks):
        if mark == "semicircle":
            stated = [*stated, *_on_one_side(terms.name(name), stated, claims)]
    return [each for one in stated for each in _with_fixed_circle(one, stated, discourse)], claims


def _with_own_names(stated: Sequence[Stated], discourse: Discourse) -> list[Stated]:
    """A point that was made for a phrase gives way to the name that the phrase defines."""
    namings = [
        each
        for each in stated
        if each.fact.head == "same" and all(e.is_name for e in each.fact.parts)
        if each.fact.parts[1].head in discourse.unnamed and each.role == "given"
        if discourse.declared.get(each.fact.parts[0].head) == each.sentence
        if discourse.kinds_of(each.fact.parts[1]) == terms.POINT
    ]
    names = {each.fact.parts[1]: each.fact.parts[0] for each in namings}
    owners = {old.head: new.head for old, new in names.items()}
    return [
        e._replace(fact=terms.substituted(e.fact, names), owner=owners.get(e.owner, e.owner))
        for e in stated
        if e not in namings or names[e.fact.parts[1]] != e.fact.parts[0]
    ]


def _with_common_tangents(stated: Sequence[Stated], discourse: Discourse) -> Sequence[Stated]:
    """In "PQ touches two circles at P and Q", the line comes before its points."""
    kinds = (e for e in stated if e.fact.head in _OF_TANGENTS[1:] and e.role == "given")
    for said in [each for each in kinds if each.fact.parts[0].kind == "segment"]:
        ends = said.fact.parts[0].parts
        if all(discourse.born.get(each.head) == said.sentence for each in ends):
            line = discourse.fresh("line")
            forms = {Term(head, ends, "segment"): line for head in ("pair", "line")}
            stated = [
                each._replace(fact=terms.substituted(each.fact, forms), owner=line.head)
                if each.fact.head in _OF_TANGENTS and forms.keys() & each.fact.parts
                else each
                for each in stated
            ]
            stated += [said._replace(fact=fact("on", e, line), owner=e.head) for e in ends]
    return stated


def _with_inscribed_corners(stated: Sequence[Stated]) -> list[Stated]:
    """A polygon that is inscribed in another has each corner on a side, which must be named."""
    kept = [each for each in stated if each.fact.head != "inscribed"]
    for said in (each for each in stated if each not in kept):
        inner, outer = said.fact.parts
        sides = [{*ends} for ends in sides_of(outer)]
        for corner in (each for each in inner.parts if each not in outer.parts):
            places = (
                at
                for at, each in enumerate(kept)
                if each.fact.head == "on" and each.fact.parts[0] == corner
                if each.fact.parts[1].kind == "segment" and {*each.fact.parts[1].parts} in sides
            )
            if (at := next(places, None)) is None or said.role != "given":
                raise MisfitError(f"it does not say on which side `{corner.head}` lies")
            side = kept[at].fact.parts[1]._replace(head="side")
            kept[at] = kept[at]._replace(fact=fact("on", corner, side))
    return kept


def _with_fixed_circle(
    said: Stated, stated: Sequence[Stated], discourse: Discourse
) -> list[Stated]:
    """Where a corner moves on the circumcircle, the corners are made from the circle."""
    match said.fact:
        case Term("same", (circle, around)) if circle.is_name and corners_of(around):
            moving = [e for e in corners_of(around) if ("moving", e.head) in discourse.marks]
            is_track = any(
                each.fact.head == "on" and each.fact.parts[0] in moving
                for each in stated
                if circle.head in names_in(each.fact) or around in terms.walk(each.fact)
            )
            if moving and (is_track or ("fixed", circle.head) in discourse.marks):
                discourse.declare(circle)
                return [
                    said._replace(fact=fact("on", e, circle), owner=e.head)
                    for e in corners_of(around)
                ]
    return [said]


def _on_one_side(
    semicircle: Term, stated: Sequence[Stated], claims: Sequence[Term]
) -> list[Stated]:
    """The points of a semicircle lie on one side of its diameter."""
    middles = (
        e.fact.parts for e in stated if e.fact.parts[:1] == (terms.point("Center", semicircle),)
    )
    ends = next((each[1].parts for each in middles if each[1].head == "MidPoint"), ())
    on = [e for e in stated if e.fact.head == "on" and e.fact.parts[1] == semicircle]
    on = [each for each in on if each.fact.parts[0] not in ends]
    is_claimed = any(
        semicircle in e.parts for one in claims for e in terms.walk(one) if e.kind == "fact"
    )
    if is_claimed or any(each.role != "given" for each in on) or (on[1:] and not ends):
        raise MisfitError("a semicircle is read only in hypotheses, and with its diameter")
    return [
        each._replace(
            fact=fact("same_side", each.fact.parts[0], on[0].fact.parts[0], terms.line(*ends))
        )
        for each in on[1:]
    ]


def _with_ordinary_angles(
    stated: Sequence[Stated], claims: Sequence[Term]
) -> tuple[Sequence[Stated], Sequence[Term]]:
    """Directed angles have no order, so an author who compares them writes ∡ for ∠."""
    facts = (*claims, *(each.fact for each in stated))
    if not any(e.head == "turn" for one in facts if one.head == "less" for e in terms.walk(one)):
        return stated, claims
    angles = {
        each: Term("angle", (*each.parts[0].parts[::-1], each.parts[1].parts[1]), "angle")
        for one in facts
        for each in terms.walk(one)
        if each.head == "turn" and each.parts[0].parts[:1] == each.parts[1].parts[:1] != ()
    }
    changed = [each._replace(fact=terms.substituted(each.fact, angles)) for each in stated]
    return changed, [terms.substituted(each, angles) for each in claims]


def _without_idle_points(
    stated: Sequence[Stated], claims: Sequence[Term], discourse: Discourse
) -> list[Stated]:
    """ "They meet in two points" says that they meet. The points would only be in the way."""
    on_sides = {
        e.fact.parts[0] for e in stated if e.fact.head == "on" and e.fact.parts[1].head == "side"
    }
    kept = [  # "an interior point" of a segment that it lies on, or else of the triangle
        each._replace(fact=each.fact._replace(head="inside"))
        if each.fact.head == "interior"
        else each
        for each in stated
        if each.fact.head != "interior" or each.fact.parts[0] not in on_sides
    ]
    for name in discourse.unnamed:
        own = [each for each in kept if name in names_in(each.fact)]
        on = [each for each in own if each.fact.head == "on" and each.fact.parts[0].head == name]
        is_idle = all(e in on or e.fact.head in ("differ", "again") for e in own)
        if is_idle and len(on) == 2 and not any(name in names_in(each) for each in claims):
            meeting = on[0]._replace(
                fact=fact("meets", *(each.fact.parts[1] for each in on)), owner=""
            )
            kept = [*(each for each in kept if each not in own), meeting]
    return kept
