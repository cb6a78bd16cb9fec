"""The single equalities that known facts offer, each enough for one link of a chain."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, permutations
from typing import Literal, NamedTuple

from tgfast.checker.interface import ProofFigure, Row
from tgfast.language.facts import Fact, Predicate, Quantity, renamed
from tgfast.language.incidence import Incidence
from tgfast.report.solution.expressions import (
    Expression,
    Lines,
    Sides,
    angles,
    quotient,
    sides_of,
)
from tgfast.report.solution.fact_kinds import ALIKE, corresponding, is_power, kind_of, tables_of
from tgfast.report.solution.recasting import tangent_of
from tgfast.report.solution.roles import Roles

_LARGEST_CIRCLE = 12  # its equal angles grow as the fourth power of its points
_MOST_RADII = 3  # steps between two
INCENTRE_ANGLE = "angle at the incentre"
_RIGHT = Fraction(1, 2)

# What an equality is called, where it is more than a part of one fact.
Law = Literal[
    "",
    "inscribed",
    "central",
    "tangent",
    "diameter",
    "radii",
    "lines",
    "ratio lemma",
    "trigonometric Ceva",
    "shown",
]


class Offer(NamedTuple):
    form: Sides
    sources: tuple[int, ...]  # steps
    law: Law = ""
    on: tuple[str, ...] = ()  # the points that the law is applied to
    is_plain: bool = True  # false for ∡(a, c) = ∡(b, d), where the fact says ∡(a, b) = ∡(c, d)
    arms: tuple[tuple[str, ...], ...] = ()  # of the equal angles that gave two parallels

    @property
    def segments(self) -> list[tuple[str, ...]]:
        """Those whose lines matter, although its form does not show them."""
        places = {"tangent": "01", "diameter": "01 02", "ratio lemma": "31 32"}.get(self.law, "")
        return [*(tuple(self.on[int(at)] for at in pair) for pair in places.split()), *self.arms]


class Equality(NamedTuple):
    """Adding the terms and the constant to an expression puts a right side for a left one."""

    terms: Row  # directions go by whole lines
    constant: Fraction
    offers: tuple[Offer, ...]  # ways to write it, all from the same sources

    @property
    def sources(self) -> tuple[int, ...]:
        return self.offers[0].sources


Used = Sequence[tuple[int, Equality]]  # with their weights


def equalities(
    roles: Roles, steps: Collection[int], table: Quantity, lines: Lines, in_products: bool = False
) -> list[Equality]:
    """An equality that several of the steps give is taken from the first of them."""
    facts = {index: renamed(roles.facts[index], lines.point) for index in steps}
    offers = [
        Offer(form, (index,), is_plain=is_plain)
        for index, fact in facts.items()
        for form, is_plain in _forms(roles.figure, fact, table)
    ]
    if table == "direction":
        sums = {i: roles.sums[fact] for i, fact in facts.items() if fact in roles.sums}
        offers = [e for e in offers if e.sources[0] not in sums and _is_seen(e, roles, lines)]
        offers += [Offer(form, (index,)) for index, form in sums.items()]
        offers = [*_inscribed(facts, lines), *_at_centres(roles, facts, lines), *offers]
        offers[:0] = _at_incentres(roles, facts, lines)
        alike = (each for each in offers if _may_hide_parallels(roles, each))
        offers[:0] = filter(None, (_as_lines(each, lines) for each in list(alike)))
        offers += [*_through_a_line(facts, lines), *_of_two_bases(roles, facts, lines)]
        offers += [each for offer in offers if not offer.law for each in _doubled(offer, lines)]
    else:
        offers += _radii(roles, facts, table)
    if in_products:
        own = {index: offer for index in facts if (offer := in_products_of(roles, index))}
        offers = [*own.values(), *(each for each in offers if each.sources[0] not in own)]
    if table == "log":
        offers[:0] = _of_several_triangles(roles, facts, lines)
    places = {index: place for place, index in enumerate(steps)}
    found: dict[object, Equality] = {}
    for offer in sorted(offers, key=lambda each: max(map(places.__getitem__, each.sources))):
        terms, constant = offer.form.change(lines)
        if not terms:
            continue
        sign = 1 if terms[min(terms)] > 0 else -1
        key = frozenset((variable, sign * count) for variable, count in terms.items())
        known = found.setdefault(key, Equality(terms, constant, ()))
        if not known.offers or known.sources == offer.sources:
            turned = offer if terms == known.terms else offer._replace(form=offer.form.swapped)
            found[key] = known._replace(offers=(*known.offers, turned))
    return list(found.values())


def in_products_of(roles: Roles, index: int) -> Offer | None:
    """A power of a point is a product, although the table of squares has it as three squares."""
    step = roles.steps[index]
    on, zero = tuple(step.instance.get("on", ())), Fraction(0)
    if step.rule == "equal products":
        ratio = Fraction(step.instance["ratio"])
        terms = (
            (ratio.denominator, (*on[:2], on[0], on[2])),
            (ratio.numerator, (*on[3:5], on[3], on[5])),
        )
        return Offer(Sides(*(Expression("square", (term,), zero) for term in terms)), (index,))
    if step.rule != "power by centre":
        return None
    p, a, b, o = on
    far, near = sorted(
        ((o, p), (o, a)), key=lambda ends: -math.dist(*map(roles.figure.points.__getitem__, ends))
    )
    product = Expression("square", ((1, (p, a, p, b)),), zero)
    return Offer(Sides(product, Expression("square", ((1, far), (-1, near)), zero)), (index,))


def _forms(figure: ProofFigure, fact: Fact, table: Quantity) -> Iterator[tuple[Sides, bool]]:
    for part in _parts(figure, fact, table):
        is_product = is_power(part) and kind_of(fact) == "eqratio"
        if sides := sides_of(figure, part, table, is_product):
            yield sides, True
            if kind_of(part) == "eqangle":
                p = part.points
                yield Sides(angles(p[:2] + p[4:6]), angles(p[2:4] + p[6:])), False


def _is_seen(offer: Offer, roles: Roles, lines: Lines) -> bool:
    """Crossed angles are, at one vertex or at a tangent. Elsewhere they hide two angle sums."""
    if offer.is_plain or tangent_of(step := roles.steps[offer.sources[0]]):
        return True
    arms = {lines.through(*arm) for side in offer.form for arm in side.segments}
    is_tangent = step.citation is not None and step.citation.name.startswith("tangent and")
    return is_tangent or len(arms) < 4 or bool(set.intersection(*map(set, arms)))


def _doubled(offer: Offer, lines: Lines) -> Iterator[Offer]:
    """A bisector, and a pair of base angles, also make one angle twice another."""
    if offer.is_plain and all([n for n, _ in side.terms] == [1] for side in offer.form):
        for one, other in (offer.form, offer.form.swapped):
            first, second = one.terms[0][1], other.terms[0][1]
            is_fork = lines.through(*first[2:]) == lines.through(*second[:2])
            if is_fork and not (one.constant or other.constant):
                whole = angles(first[:2] + second[2:])
                yield from (offer._replace(form=Sides(e.times(2), whole)) for e in (one, other))


def as_two_lines(form: Sides, lines: Lines) -> Predicate | None:
    """Equal angles may only say that two lines are parallel, or perpendicular."""
    terms, constant = form.change(lines)
    if sorted(terms.values()) != [-1, 1] or 2 * constant % 1:
        return None
    arms = {lines.through(*arm): arm for side in form for arm in side.segments}
    on = tuple(point for line in terms for point in arms[line])
    if constant % 1:
        return Predicate("perp", on)
    return Predicate("para", on) if len({*on}) > 2 else None


def _may_hide_parallels(roles: Roles, offer: Offer) -> bool:
    index = offer.sources[0]
    is_school = roles.is_passing_theorem(index) and kind_of(roles.facts[index]) == "eqangle"
    return kind_of(roles.facts[index]) in ALIKE or (is_school and not offer.law and offer.is_plain)


def _as_lines(offer: Offer, lines: Lines) -> Offer | None:
    if (
        (fact := as_two_lines(offer.form, lines))
        and fact.name == "para"
        and len({*fact.points}) == 4
    ):
        arms = tuple(arm for side in offer.form for arm in side.segments)
        form = Sides(angles(fact.points), angles())
        return Offer(form, offer.sources, "lines", fact.points, arms=arms)
    return None


def _through_a_line(facts: Mapping[int, Fact], lines: Lines) -> Iterator[Offer]:
    """Two perpendiculars to one line are parallel."""
    uprights = [
        (index, base, own)
        for index, fact in facts.items()
        if kind_of(fact) == "perp"
        for base, own in permutations((fact.points[:2], fact.points[2:]))
    ]
    for (first, base, one), (second, same, other) in combinations(uprights, 2):
        if lines.through(*base) == lines.through(*same) and set(lines.through(*one)).isdisjoint(
            lines.through(*other)
        ):
            yield Offer(
                Sides(angles(one + other), angles()), (first, second), "lines", one + other + base
            )


def _parts(figure: ProofFigure, fact: Fact, table: Quantity) -> Iterator[Fact]:
    """Facts of one equation each. Those of lines and circles are made apart from these."""
    kind, points = kind_of(fact), fact.points
    if kind in ("simtri", "contri"):
        for angle, side, *ratios in corresponding(figure, points):
            yield from (angle, side) if kind == "contri" else (angle, *ratios * (table == "log"))
    elif kind in ("midp", "circle"):
        centre, *rim = points
        yield from (Predicate("cong", (centre, a, centre, b)) for a, b in combinations(rim, 2))
        for end in rim * (kind == "midp"):
            yield Predicate("rconst", (*rim, centre, end), Fraction(2))
    elif isinstance(fact, Predicate) and fact.kind.parts:
        yield from (each for part in fact.parts for each in _parts(figure, part, table))
    elif tables_of(fact):
        yield fact


def _circles(facts: Mapping[int, Fact], lines: Lines) -> Iterator[dict[int, set[str]]]:
    """Each as the steps that put points on it."""
    rims = {index: set(fact.points) for index, fact in facts.items() if kind_of(fact) == "cyclic"}
    for circle in Incidence(facts.values(), lines.is_apart).circles():
        if len(circle.through) <= _LARGEST_CIRCLE:
            yield {index: rim for index, rim in rims.items() if rim.issubset(circle.through)}


def _showing(circle: Mapping[int, set[str]], points: Collection[str]) -> tuple[int, ...]:
    """One or two of a circle's steps if they have these points on it, and else all."""
    alone = ((index,) for index, rim in circle.items() if rim.issuperset(points))
    pairs = (
        (i, j)
        for i, j in combinations(circle, 2)
        if len(circle[i] & circle[j]) > 2 and (circle[i] | circle[j]).issuperset(points)
    )
    return next(alone, None) or next(pairs, None) or tuple(circle)


def _inscribed(facts: Mapping[int, Fact], lines: Lines) -> Iterator[Offer]:
    for circle in _circles(facts, lines):
        for rim in combinations(sorted(set().union(*circle.values())), 4):
            sources = _showing(circle, rim)
            for a, b in combinations(rim, 2):
                c, d = (point for point in rim if point not in (a, b))
                if all(lines.is_apart(viewer, end) for viewer in (c, d) for end in (a, b)):
                    form = Sides(angles((c, a, c, b)), angles((d, a, d, b)))
                    yield Offer(form, sources, "inscribed", rim)


def _at_centres(roles: Roles, facts: Mapping[int, Fact], lines: Lines) -> Iterator[Offer]:
    """The central angle theorem in the forms that people use: also at a tangent and a diameter."""
    circles = list(_circles(facts, lines))
    uprights = {i: fact.points for i, fact in facts.items() if kind_of(fact) == "perp"}
    for index in (i for i in facts if roles.steps[i].rule == "central angle"):
        o, *own = map(lines.point, roles.steps[index].instance["on"])
        circle = next((c for c in circles if set().union(*c.values()).issuperset(own)), {})
        for a, b, c in permutations(sorted(set(own).union(*circle.values())), 3):
            if not lines.apart(o, a, b, c):
                continue
            rim = () if {a, b, c} == set(own) else _showing(circle, {*own, a, b, c})
            sources, on = (index, *rim), (o, a, b, c)
            inscribed = angles((c, a, c, b))
            if lines.through(o, a) == lines.through(o, b):
                yield Offer(Sides(inscribed, angles(constant=_RIGHT)), sources, "diameter", on)
                continue
            complement = inscribed.inverse._replace(constant=_RIGHT)
            is_open = len({lines.through(o, end) for end in (a, b, c)}) == 3
            if is_open or lines.through(o, b) == lines.through(o, c):
                yield Offer(Sides(angles((a, b, a, o)), complement), sources, "central", on)
            if not is_open:
                continue
            yield Offer(Sides(angles((o, a, o, b)), inscribed.times(2)), sources, "central", on)
            for other, (p, q, r, s) in uprights.items():
                for radius, line in permutations((lines.through(p, q), lines.through(r, s))):
                    if radius == lines.through(o, a) and a in line:
                        t = next(x for x in (p, q, r, s) if x in line and lines.apart(x, a))
                        form = Sides(angles((a, t, a, b)), inscribed)
                        yield Offer(form, (*sources, other), "tangent", (*on, t))


def _of_two_bases(roles: Roles, facts: Mapping[int, Fact], lines: Lines) -> Iterator[Offer]:
    """The base angles of two isosceles triangles with one apex are the central angle theorem."""
    bases = {
        index: [*map(lines.point, roles.steps[index].instance["on"])]
        for index in facts
        if roles.steps[index].rule == "base angles"
        and roles.is_made_as_centre(roles.steps[index].instance["on"][0])
    }
    for (first, (o, *one)), (second, (apex, *other)) in combinations(bases.items(), 2):
        if o == apex and len(shared := {*one} & {*other}) == 1:
            (c,), (a, b) = shared, sorted({*one} ^ {*other})
            if lines.apart(a, b) and len({lines.through(o, end) for end in (a, b, c)}) == 3:
                form = Sides(angles((o, a, o, b)), angles((c, a, c, b)).times(2))
                yield Offer(form, (first, second), "central", (o, a, b, c))


def _at_incentres(roles: Roles, facts: Mapping[int, Fact], lines: Lines) -> Iterator[Offer]:
    """∡BIC = 90° + ∡BAI, at each of the three corners."""
    for index in facts:
        if (citation := roles.steps[index].citation) and citation.name == INCENTRE_ANGLE:
            *corners, i = (lines.point(citation.roles[role]) for role in "ABCI")
            for a, b, c in permutations(corners):
                half = angles((a, b, a, i), constant=_RIGHT)
                yield Offer(Sides(angles((i, b, i, c)), half), (index,))


def _radii(roles: Roles, facts: Mapping[int, Fact], table: Quantity) -> Iterator[Offer]:
    """Any two radii of a circle, by the fewest steps that lead from one to the other."""
    ways: dict[tuple[str, ...], tuple[int, ...]] = {}
    for index, fact in facts.items():
        if (centre := roles.centre_of(index)) and roles.is_evident(index):
            ends = [end for end in fact.points if end != centre]
            ways |= {(centre, a, b): (index,) for a, b in permutations(ends, 2)}
    direct = dict(ways)
    for _ in range(_MOST_RADII - 1):
        for (o, a, b), way in [*ways.items()]:
            for c, more in ((k[2], each) for k, each in direct.items() if k[:2] == (o, b)):
                ways.setdefault((o, a, c), (*way, *more))
    for (o, a, b), way in ways.items():
        if way[1:] and a < b and not (way[2:] and roles.shown_radii(way)):
            neutral = Fraction(table == "log")
            form = Sides(*(Expression(table, ((1, (o, end)),), neutral) for end in (a, b)))
            yield Offer(form, way, "radii", (o, a, b))


def _of_several_triangles(roles: Roles, facts: Mapping[int, Fact], lines: Lines) -> Iterator[Offer]:
    """What the laws of sines in two or three triangles are better known as."""
    triangles = {
        frozenset(map(lines.point, roles.steps[index].instance["on"])): index
        for index in facts
        if roles.steps[index].rule == "law of sines"
    }
    for one, other in combinations(triangles, 2):
        if len(one & other) != 2:
            continue
        (b,), (c,), sources = one - other, other - one, (triangles[one], triangles[other])
        for a, d in permutations(sorted(one & other)):
            if lines.is_collinear((b, c, d)):
                sines = quotient([(a, b), (b, a, d)], [(a, c), (d, a, c)])
                form = Sides(quotient([(b, d)], [(d, c)]), sines)
                yield Offer(form, sources, "ratio lemma", (a, b, c, d))
            elif a < min(b, c) and (third := triangles.get(frozenset((b, c, d)))) is not None:
                above = quotient([(b, a, d), (c, b, d), (a, c, d)], [])
                form = Sides(above, quotient([(d, a, c), (d, b, a), (d, c, b)], []))
                yield Offer(form, (*sources, third), "trigonometric Ceva", (a, b, c, d))
