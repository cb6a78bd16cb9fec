"""Solves facts for one unknown point, line or circle, given the things that are defined."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from tgfast.language.formats.english import terms
from tgfast.language.formats.english.incidence import Incidence, corners_of
from tgfast.language.formats.english.shapes import base_of, foot, side
from tgfast.language.formats.english.terms import Term, line, names_in, point, polygon, whole


class Solution(NamedTuple):
    value: Term
    used: tuple[Term, ...]  # the facts that it makes true
    freedom: int = 0
    choice: str = ""  # words after the call, such as `internally`


class Context(Protocol):
    said: Incidence  # by all the facts

    def kind_of(self, thing: Term) -> str: ...


def _line(head: str, *parts: Term) -> Term:
    return Term(head, parts, "line")


def _circle(head: str, *parts: Term) -> Term:
    return Term(head, parts, "circle")


def _partners(unknown: Term, facts: Sequence[Term], *heads: str) -> Iterator[tuple[Term, Term]]:
    """For each fact between the unknown and a thing that does not depend on it, that thing."""
    for each in facts:
        if each.head in heads and len(each.parts) == 2 and unknown in each.parts:
            other = each.parts[each.parts[0] == unknown]
            if unknown.head not in names_in(other):
                yield other, each


def solve(unknown: Term, facts: Sequence[Term], context: Context) -> Solution | None:
    """`facts` speak of no other unknown. None for a quantity that they do not define."""
    for value, each in _partners(unknown, facts, "same"):
        return Solution(value, (each,))
    solver = {"point": _point, "line": _straight, "circle": _round}.get(context.kind_of(unknown))
    return solver(unknown, facts, context) if solver else None


def _point(unknown: Term, facts: Sequence[Term], context: Context) -> Solution:
    for each in facts:
        if value := _inverted(unknown, each):
            return Solution(value, (each,))
    loci: list[tuple[Term, tuple[Term, ...]]] = []
    for each in sorted(facts, key=lambda e: e.head == "between"):  # it can select, unlike `on`
        for curve, is_all in _loci(unknown, each, context):
            if curve.head == "Contact":
                on_circle = (
                    e for e in facts if e.head == "on" and e.parts == (unknown, curve.parts[1])
                )
                return Solution(curve, (each, *on_circle))
            same = [at for at, (one, _) in enumerate(loci) if _is_one_curve(one, curve, context)]
            if not same:
                loci.append((curve, (each,) * is_all))
            elif loci[same[0]][0].head in ("line", "pair") and context.said.is_same(
                loci[same[0]][0], curve
            ):  # a part of it says more
                loci[same[0]] = curve, (*loci[same[0]][1], *(each,) * is_all)
    if len(loci) > 1:
        return _meeting(loci, context)
    if loci:
        return Solution(point("On", loci[0][0]), loci[0][1], 1)
    for shape, each in _partners(unknown, facts, "inside"):
        if shape.kind == "polygon":
            return Solution(point("Inside", shape), (each,), 2)
    return Solution(point("Free"), (), 2)


def _is_one_curve(one: Term, other: Term, context: Context) -> bool:
    are_alike = context.kind_of(one) == context.kind_of(other)
    return context.said.is_same(one, other) or (are_alike and context.said.is_one_curve(one, other))


def _inverted(unknown: Term, fact: Term) -> Term | None:
    """The point, where the fact was said of another: M is the midpoint of AX."""
    match fact.head, fact.parts:
        case "parallelogram", (shape,) if unknown in shape.parts:
            at = shape.parts.index(unknown)
            return point("Parallelogram", *(shape.parts * 2)[at + 1 : at + 4])
        case "equilateral", (Term(_, (_, _, _)) as shape,) if unknown in shape.parts:
            return point("EquilateralPoint", *(each for each in shape.parts if each != unknown))
        case "same", (one, other):
            for known, made in ((one, other), (other, one)):
                if unknown.head in names_in(known) or unknown not in made.parts:
                    continue
                if made.head == "MidPoint" and made.parts[1:]:
                    end = made.parts[made.parts[0] == unknown]
                    if known.head == "Center":
                        return point("Antipode", end, known.parts[0])
                    return point("Reflect", end, known)
                is_involution = made.head in ("Reflect", "IsogonalConjugate", "Antipode", "Invert")
                if is_involution and unknown.head not in names_in(made.parts[1]):
                    return made._replace(parts=(known, made.parts[1]))
    return None


def _loci(unknown: Term, fact: Term, context: Context) -> Iterator[tuple[Term, bool]]:
    """A curve on which the fact puts the point, and whether that is all that it says."""
    parts = fact.parts
    others = tuple(each for each in parts if unknown.head not in names_in(each))
    if len(others) != len(parts) - 1:
        return
    (own,) = (each for each in parts if each not in others)
    if own == unknown:
        match fact.head, len(parts):
            case "on", _:
                yield others[0], True
            case "coll", size:
                yield line(*others[:2]), size == 3
            case "between", 3:
                is_middle = parts[1] == unknown
                ends = others if parts[2] == unknown else others[::-1]
                yield side(*others) if is_middle else Term("extension", ends, "segment"), True
            case "cyclic", size:
                yield _circle("circle", polygon(*others[:3])), size == 4
    elif own.kind == "segment" and unknown in own.parts and len(others) == 1:
        start, (other,) = own.parts[own.parts[0] == unknown], others
        match fact.head:
            case "para" if context.said.lies(start, other):
                yield whole(other), True
            case "para" | "perp":
                yield (
                    _line("Parallel" if fact.head == "para" else "Perpendicular", start, other),
                    True,
                )
            case "on" if other != start and own.head == "side":
                yield Term("extension", (start, other), "segment"), True
            case "on" if other != start:
                yield line(start, other), own.head in ("line", "pair")
            case "tangent":
                tangent = _tangent(start, other, context)
                is_contact = tangent.head == "TangentFrom" and context.said.lies(unknown, other)
                yield point("Contact", tangent, other) if is_contact else tangent, True
    elif fact.head == "on" and own.head == "circle" and unknown in corners_of(own):
        rest = [each for each in corners_of(own) if each != unknown]
        if others[0] not in rest:
            yield _circle("circle", polygon(*rest, others[0])), True


def _tangent(start: Term, circle: Term, context: Context) -> Term:
    return _line("TangentAt" if context.said.lies(start, circle) else "TangentFrom", start, circle)


def _meeting(loci: Sequence[tuple[Term, tuple[Term, ...]]], context: Context) -> Solution:
    for at, (one, used) in enumerate(loci):
        for other, also in loci[at + 1 :]:
            if context.said.touch(one, other):
                pair = (other, one) if context.kind_of(one) == "line" else (one, other)
                return Solution(point("Contact", *pair), used + also)
    (one, used), (other, also) = loci[:2]
    for cevian, base in ((one, other), (other, one)):
        own = base_of(cevian)
        if own and base.head in ("line", "pair") and context.said.is_same(own, base):
            return Solution(foot(cevian), used + also)
    return Solution(point("Intersect", one, other), used + also)


def far_end(solution: Solution) -> Solution | None:
    """For the second point of "the altitude AD" or "the tangent PA", if nothing else places it."""
    locus = solution.value.parts[0] if solution.value.head == "On" else solution.value
    if locus.head == "TangentFrom":
        return Solution(point("Contact", locus, locus.parts[1]), solution.used)
    return Solution(foot(locus), solution.used) if base_of(locus) else None


def _straight(unknown: Term, facts: Sequence[Term], context: Context) -> Solution:
    through = [*_partners(unknown, facts, "on")]
    along = [*_partners(unknown, facts, "para", "perp")]
    touched = [*_partners(unknown, facts, "tangent")]
    if len(touched) == 2 and context.said.is_same(touched[0][0], touched[1][0]):  # and an arc of it
        arc = min(touched, key=lambda each: each[0].kind != "arc")[0]
        return Solution(_line("TangentAt", point("On", arc), arc), (*dict(touched).values(),), 1)
    for (start, first), (circle, second) in ((a, b) for a in through for b in touched):
        if context.said.lies(start, circle):
            return Solution(_line("TangentAt", start, circle), (first, second))
    conditions = [
        each for each in facts if each in [f for _, f in (*through, *along[:1], *touched)]
    ]
    used = tuple(conditions[:2])
    points, ways, circles = (
        [e for e, f in some if f in used] for some in (through, along, touched)
    )
    heads = ["Parallel" if each.head == "para" else "Perpendicular" for _, each in along]
    match points, ways, circles:
        case [a, b], _, _:
            return Solution(line(a, b), used)
        case _, _, [one, other]:
            return _common_tangent(unknown, one, other, used, facts, context)
        case [start], _, [circle]:
            return Solution(_line("TangentFrom", start, circle), used)
        case [start], [way], _:
            return Solution(_line(heads[0], start, way), used)
        case _, [way], [circle]:
            across = _line(
                {"Parallel": "Perpendicular"}.get(heads[0], "Parallel"),
                point("Center", circle),
                way,
            )
            return Solution(_line("TangentAt", point("Intersect", across, circle), circle), used)
        case [start], _, _:
            return Solution(_line("LineThrough", start), used, 1)
        case _, [way], _:
            return Solution(_line(heads[0], point("Free"), way), used, 1)
        case _, _, [circle]:
            return Solution(_line("TangentAt", point("On", circle), circle), used, 1)
    return Solution(_line("FreeLine"), (), 2)


def _common_tangent(
    unknown: Term,
    one: Term,
    other: Term,
    used: tuple[Term, ...],
    facts: Sequence[Term],
    context: Context,
) -> Solution:
    """Only external ones exist where the circles meet. Otherwise it may be of either kind."""
    for each in facts:
        if each.head in ("external", "internal"):
            return Solution(_line(f"{each.head.title()}Tangent", one, other), (*used, each))
    if context.said.meet(one, other):
        return Solution(_line("ExternalTangent", one, other), used)
    return Solution(_line("TangentAt", point("On", one), one), used[:1], 1)


def _round(unknown: Term, facts: Sequence[Term], context: Context) -> Solution:
    through = [*_partners(unknown, facts, "on")]
    touched = [*_partners(unknown, facts, "tangent")]
    for centre, each in _partners(point("Center", unknown), facts, "same"):
        if unknown.head not in names_in(centre):
            return _about(centre, each, unknown, facts, context)
    if len(through) > 2:
        points, used = zip(*through[:3], strict=True)
        return Solution(_circle("circle", polygon(*points)), used)
    chosen = [*through, *touched][:3]
    used, freedom = tuple(each for _, each in chosen), 3 - len(chosen)
    if not any(each.head == "tangent" for each in used):
        head = "CircleThrough" if used else "FreeCircle"
        return Solution(_circle(head, *(each for each, _ in chosen)), used, freedom)
    circles = [each for each, _ in chosen if context.kind_of(each) == "circle"]
    for word in ("internally", "externally"):
        ways = dict(_partners(unknown, facts, word))
        if circles and all(each in ways for each in circles):
            used += tuple(ways[each] for each in circles)
            return Solution(_circle("TangentCircle", *(e for e, _ in chosen)), used, freedom, word)
    return Solution(_circle("TangentCircle", *(each for each, _ in chosen)), used, freedom)


def _about(
    centre: Term, said: Term, unknown: Term, facts: Sequence[Term], context: Context
) -> Solution:
    through = dict(_partners(unknown, facts, "on"))
    through.pop(centre, None)
    if centre.head == "MidPoint" and centre.parts[1:] and {*centre.parts} <= through.keys():
        used = (said, *(through[each] for each in centre.parts))
        return Solution(_circle("DiameterCircle", *centre.parts), used)
    for rim, each in through.items():
        return Solution(_circle("circle", centre, rim), (said, each))
    for radius, each in _partners(Term("radius", (unknown,), "quantity"), facts, "equal", "same"):
        if unknown.head not in names_in(radius):
            return Solution(_circle("circle", centre, radius), (said, each))
    for straight, each in _partners(unknown, facts, "tangent"):
        if context.kind_of(straight) == "line":
            used = (said, each) if straight.head not in ("side", "ray") else (said,)
            return Solution(_circle("circle", centre, point("Foot", centre, whole(straight))), used)
    return Solution(_circle("circle", centre, terms.point("Free")), (said,), 1)
