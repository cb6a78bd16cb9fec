"""Finds a chain for a chase, by the form of its goal and the equalities that read best."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations
from math import lcm

from tgfast.checker.interface import common_names
from tgfast.language.facts import Quantity
from tgfast.report.solution.angle_chains import Plan, Planner
from tgfast.report.solution.angle_names import without_renamed_ends, written
from tgfast.report.solution.chain import Chain, Line
from tgfast.report.solution.equalities import Equality, Offer, Used, equalities
from tgfast.report.solution.expressions import Lines, Sides, angle_of, angles
from tgfast.report.solution.fact_kinds import is_line, kind_of
from tgfast.report.solution.length_chains import length_chains, ordered
from tgfast.report.solution.linear_combination import sparse_weights
from tgfast.report.solution.ordinary_angles import turn_of
from tgfast.report.solution.roles import Role, Roles

_MOST_FACTS = 160
_MOST_LINKS = 48  # nobody reads a longer chain, and ordering one takes cubic time
_TRIED = 3  # combinations, and forms of the goal for each
_LEAST_SIZES = 2  # known angles in a chase that is done by values
_FINEST = 720  # parts of 180°
EASY, _HARD = 6, 16  # prices of an angle chase, above which more is tried


class Chainer:
    """Makes chains from the cited steps, and from other `known` ones where they give a short cut.

    Angles are named by the `favoured` points, as far as there is a choice.
    """

    def __init__(
        self,
        roles: Roles,
        cited: Sequence[int],
        known: Sequence[int],
        lines: Lines,
        favoured: Sequence[str],
    ) -> None:
        shown = {*roles.asserted_among(cited)}
        radii = (i for i in known if roles.of[i] == Role.PASSING and roles.centre_of(i))
        cited = [
            *cited,
            *(
                i
                for i in radii
                if i not in cited
                and roles.is_evident(i)
                and not roles.shown_radii([i])
                and shown >= {*roles.asserted_among([i])}
            ),
        ]
        self._roles, self._cited, self._favoured = roles, cited, favoured
        self._all = [*dict.fromkeys((*cited, *known))]
        facts = {index: roles.facts[index] for index in cited}
        self._coincidences = tuple(i for i, fact in facts.items() if kind_of(fact) == "same")
        aliases = common_names(facts.values())
        self._given_lines = Lines(lines.lines(), lines.is_apart, aliases) if aliases else lines
        self._shown_lines = {
            index: fact.points
            for index, fact in facts.items()
            if is_line(fact)
            and not self._given_lines.is_collinear([aliases.get(p, p) for p in fact.points])
        }
        self._lines = self._given_lines.including(self._shown_lines.values())
        self._planner = Planner(self._lines)
        self._offered: dict[Quantity, list[Equality]] = {}

    def chain(self, goals: Sequence[Sides], most: float = math.inf) -> Chain | None:
        """For one of several equations in a table. None if the facts give none or are too many.

        Angles are not regrouped for a chain that would cost over the `most`.
        """
        if len(self._cited) > _MOST_FACTS:
            return None
        table = goals[0].left.table
        steps = self._all if len(self._all) <= _MOST_FACTS else self._cited
        if table == "square":  # with products if that works
            self._offered[table] = equalities(self._roles, steps, table, self._lines, True)
            if found := self._of_lengths(goals):
                return self._with_lines(found, goals[0])
            del self._offered[table]
        if table not in self._offered:
            self._offered[table] = equalities(self._roles, steps, table, self._lines)
        found = self._of_angles(goals, most) if table == "direction" else self._of_lengths(goals)
        return found and self._with_lines(found, goals[0])

    def _combinations(self, sides: Sides, widely: bool = False) -> Iterator[tuple[Sides, Used]]:
        """With the multiple of the sides that they give."""
        table, (wanted, constant) = sides.left.table, sides.change(self._lines)
        cited = [e for e in self._offered[table] if widely or {*e.sources} <= {*self._cited}]
        rows = [each.terms for each in cited]
        for weights in sparse_weights(wanted, rows, table == "direction")[:_TRIED]:
            scale = lcm(*(weight.denominator for weight in weights.values()))
            used = [(int(weight * scale), cited[index]) for index, weight in weights.items()]
            if len(used) <= _MOST_LINKS and _is_balanced(table, constant, scale, used):
                yield sides.times(scale), used

    def _of_angles(self, goals: Sequence[Sides], most: float = math.inf) -> Chain | None:
        given = self._given_lines
        goals = [
            Sides(*(side.without_flat_angles(given) for side in sides))
            if len(sides.left.terms) + len(sides.right.terms) > 1
            else sides
            for sides in goals
        ]
        offered = self._offered["direction"]
        plans = list(self._planner.paths(self._with_transversals(goals, offered), offered))
        for widely in (False, True):
            least = min((most, *(plan.price for plan in plans)))
            if least > (_HARD if widely else EASY) and not (widely and offered[_MOST_FACTS:]):
                plans += self._by_combinations(goals, least, widely)
        if not plans:
            return None
        plan = min(plans, key=lambda plan: plan.price + 1.5 * _is_flat(plan.sides))
        if valued := self._by_values(plan):
            return valued
        lemmas: list[Plan] = []
        while plan.price > _HARD and (split := self._planner.split(plan, self._favoured)):
            plan, lemmas = split[0], [*lemmas, split[1]]
        chains = [
            Chain((*written(e, self._lines, self._favoured),), e.price) for e in (plan, *lemmas)
        ]
        is_crossed = plan.sides not in goals and len(goals[0].left.terms) == 1
        if is_crossed and (
            plan.sides.right.constant
            or set(plan.sides.left.terms[0][1][2:]).isdisjoint(plan.sides.right.terms[0][1][2:])
        ):
            chains[0] = chains[0]._replace(lines=(*without_renamed_ends(chains[0].lines),))
        return chains[0]._replace(price=sum(c.price for c in chains), lemmas=tuple(chains[1:]))

    def _by_values(self, plan: Plan) -> Chain | None:
        """Two angles that are equal because of their sizes are worked out one after the other."""
        sizes = sum(bool(2 * turn.equality.constant % 1) for turn in plan.turns)
        if sizes < _LEAST_SIZES or any(len(e.terms) != 1 or e.constant for e in plan.sides):
            return None
        (times, angle), places = plan.sides.left.terms[0], self._roles.figure.points
        value = Fraction(times * turn_of(places, angle)).limit_denominator(_FINEST) % 1
        offered, parts, shown = self._offered["direction"], list[Chain](), list[Offer]()
        for goal in (Sides(side, angles(constant=value)) for side in plan.sides):
            if part := self._of_angles([goal]):
                parts.append(part)
                shown.append(Offer(goal, tuple(dict.fromkeys(part.sources)), "shown"))
                known = Equality(*goal.change(self._lines), (shown[-1],))
                self._offered["direction"] = [known, *offered] if part.offers[1:] else offered
        self._offered["direction"] = offered
        if len(parts) < 2 or any(part.lemmas for part in parts):
            return None
        given, other = sorted(parts, key=lambda part: len(part.offers))
        if len(given.offers) == 1:
            return other._replace(lines=(*other.lines, Line(given.sides.left, (*given.offers,))))
        lines = (Line(plan.sides.left), Line(plan.sides.right, (*shown,)))
        return Chain(lines, given.price + other.price, lemmas=(*parts,))

    def _by_combinations(
        self, goals: Sequence[Sides], least: float, widely: bool
    ) -> Iterator[Plan]:
        """Those that look best are planned, unless they are too long to beat the `least` price."""
        by_row: dict[object, list[Sides]] = {}
        for sides in goals:
            by_row.setdefault(frozenset(sides.change(self._lines)[0].items()), []).append(sides)
        options = [
            (ordered(form, used, self._lines)[0], form, used)
            for forms in by_row.values()
            for _, used in self._combinations(forms[0], widely)
            for form in self._with_transversals(forms, [each for _, each in used])
        ]
        for _, form, used in sorted(options, key=lambda each: each[0])[:_TRIED]:
            if len(used) * 1.9 < least:
                yield (plan := self._planner.ordered(form, used) if used else Plan(0, form, ()))
                least = min(least, plan.price)

    def _with_transversals(
        self, goals: Sequence[Sides], offered: Sequence[Equality]
    ) -> list[Sides]:
        """Two lines are parallel, or are one, if they make equal angles with a third, and
        perpendicular if those are complementary. Nor need a sum of two angles be carried along.
        """
        forms, lines = list(goals), self._lines
        for left, right in (each for each in goals if len(each.left.terms) == 2):
            for first, second in permutations(left.terms) if not right.terms else ():
                moved = left._replace(terms=(second,)).inverse._replace(constant=right.constant)
                forms.append(Sides(left._replace(terms=(first,)), moved))
        sides_ = (side for each in offered for offer in each.offers[:2] for side in offer.form)
        others = dict.fromkeys(lines.through(*ends) for side in sides_ for ends in side.segments)
        for sides in (each for each in goals if _is_flat(each) or _is_right(each)):
            times, angle = sides.left.terms[0]
            one, other = lines.through(*angle[:2]), lines.through(*angle[2:])
            order = [*angle, *self._favoured]
            for line in others if one != other else ():
                meetings = [set(line).intersection(each) for each in (one, other)]
                is_apart = set(one).isdisjoint(other) or _is_right(sides)
                if (
                    line not in (one, other)
                    and all(meetings)
                    and (is_apart or set.intersection(*meetings))
                ):
                    start, end = (angle_of(line, each, lines, order) for each in (other, one))
                    form = Sides(angles(start), angles(end, constant=sides.right.constant))
                    forms.append(form.times(times))
        return forms

    def _of_lengths(self, goals: Sequence[Sides]) -> Chain | None:
        """All the goals are forms of one equation."""
        ways = self._combinations(goals[0])
        chains = (each for way in ways for each in length_chains(goals, *way, self._lines))
        return min(chains, key=lambda chain: chain.price, default=None)

    def _with_lines(self, chain: Chain, goal: Sides) -> Chain:
        """With as few of the derived lines as it needs."""
        parts = (chain, *chain.lemmas)
        offers = [offer for part in parts for offer in part.offers]
        forms = (side for offer in offers for side in offer.form)
        expressions = (*(line.expression for part in parts for line in part.lines), *forms)
        segments = {frozenset(ends) for each in expressions for ends in each.segments}
        segments.update(frozenset(ends) for offer in offers for ends in offer.segments)
        if _is_flat(goal) or _is_right(goal):  # a chain may have other names for these two lines
            segments.update(map(frozenset, goal.left.segments))
        for index in chain.sources:  # a tangent's radius
            if kind_of(fact := self._roles.facts[index]) == "perp":
                segments.update(map(frozenset, (fact.points[:2], fact.points[2:])))
        together = [
            (one, other)
            for one, other in combinations(sorted(map(sorted, segments)), 2)
            if self._lines.through(*one) == self._lines.through(*other)
        ]
        needed = list(self._shown_lines)
        for index in self._shown_lines:
            fewer = [each for each in needed if each != index]
            lines = self._given_lines.including(self._shown_lines[each] for each in fewer)
            if all(lines.through(*one) == lines.through(*other) for one, other in together):
                needed = fewer
        if len(offers) == 1 and offers[0].law == "lines" and _is_flat(goal):
            own = (offers[0]._replace(law=""),)  # or it would be its own reason
            chain = chain._replace(
                lines=tuple(e._replace(offers=own * bool(e.offers)) for e in chain.lines)
            )
        straight = tuple(dict.fromkeys(frozenset((*one, *other)) for one, other in together))
        return chain._replace(straight=straight, known=(*needed, *self._coincidences))


def _is_flat(sides: Sides) -> bool:
    """Whether it says that one angle is 0°."""
    return len(sides.left.terms) == 1 and not sides.right.terms and not sides.right.constant % 1


def _is_right(sides: Sides) -> bool:
    """Whether it says that one angle is 90°."""
    is_one = [times for times, _ in sides.left.terms] == [1] and not sides.right.terms
    return is_one and sides.right.constant % 1 == Fraction(1, 2)


def _is_balanced(table: Quantity, constant: Fraction, scale: int, used: Used) -> bool:
    """Whether the constants agree too: a test for congruent triangles may well be false."""
    if table != "log":
        return (constant - sum(weight * each.constant for weight, each in used)) % 1 == 0
    total = constant**scale
    for weight, each in used:
        total /= each.constant**weight
    return total == 1
