"""Finds the argument of each asserted step that reads best."""

import math
from collections.abc import Sequence

from tgfast.language.directed_angles import to_fact
from tgfast.language.facts import AngleEquation, Fact, Predicate, Quantity
from tgfast.language.incidence import Incidence
from tgfast.language.problem import Problem
from tgfast.language.validation import groups_of
from tgfast.proof.steps import CHASES, GIVENS, Step
from tgfast.report.solution.argument import Argument, is_evident
from tgfast.report.solution.chain import Chain
from tgfast.report.solution.chainer import EASY, Chainer
from tgfast.report.solution.criteria import Test, is_even, known_rims, tangent_tests, tests_for
from tgfast.report.solution.expressions import Lines, Sides, sides_of, sides_of_sum
from tgfast.report.solution.fact_kinds import (
    ALIKE,
    common_side,
    corresponding,
    is_line,
    is_power,
    isosceles_of,
    kind_of,
    spiral_of,
    tables_of,
)
from tgfast.report.solution.orders import Orders
from tgfast.report.solution.roles import LENGTHS, Role, Roles

_TABLE_OF = {rule: table for table, rule in CHASES.items()}


class Arguer:
    """`shown` are the points that the reader knows from the statement."""

    def __init__(self, problem: Problem, roles: Roles, shown: Sequence[str]) -> None:
        self.roles, self._steps, self.shown = roles, roles.steps, shown
        self._figure = figure = roles.figure
        sums = (c for c in (*problem.assumptions, *problem.goals) if isinstance(c, AngleEquation))
        for claim in sums:
            if not isinstance(fact := to_fact(claim, figure.points), Predicate):
                roles.sums[fact] = sides_of_sum(claim, figure.points)
        known = {point for step in self._steps for point in step.fact.points}
        givens = [*problem.hypotheses, *(f for action in problem.auxiliaries for f in action.facts)]
        givens += [step.fact for i, step in enumerate(self._steps) if roles.is_given_line(i)]
        given = Incidence(givens, figure.apart)
        self.orders = Orders(problem, given)
        self.lines = Lines([line & known for line in given.lines()], figure.apart, {})
        # In order, since later chains can use the equal sides of triangles found to be congruent.
        asserted = [index for index, role in enumerate(roles.of) if role == Role.ASSERTED]
        self.arguments = {index: self._argued(index) for index in asserted}
        self.goals = [
            self._ending(index) for index in asserted if roles.facts[index] in roles.goals
        ]

    def _ending(self, index: int) -> int:
        """The step itself, or the derived one of which this goal is only another wording."""
        step, argument = self._steps[index], self.arguments[index]
        is_plain = step.rule == "definition" or step.rule in _TABLE_OF
        if not is_plain or step.fact in self.roles.sums or self.roles.uses[index]:
            return index
        if len(set(argument.sources)) != 1:
            return index
        source = self._steps[at := argument.sources[0]]
        kinds = ["cong" if isosceles_of(f) else kind_of(f) for f in (step.fact, source.fact)]
        is_same = kinds[0] == kinds[1] or all(tables_of(f) for f in (step.fact, source.fact))
        if not is_same or source.rule in GIVENS or source.fact in self.roles.goals:
            return index
        self.roles.of[at] = Role.ASSERTED
        known = self.arguments.get(at) or self._argued(at)
        if known.goal:
            return index
        self.arguments[at] = known._replace(goal=step.fact)
        return at

    def _argued(self, index: int) -> Argument:
        argument = self._argument(index, self._steps[index])
        fact = argument.fact
        is_similarity = kind_of(fact) == "simtri" and fact not in self.roles.goals
        if not is_similarity:
            return argument
        has_sides = "cong" in map(kind_of, argument.test) and not argument.is_of_isosceles
        if not (common_side(fact) or has_sides):
            if not (side := self._equal_side(index)):
                return argument
            argument = argument._replace(chains=(*argument.chains, side), side=side)
        self.roles.facts[index] = Predicate("contri", fact.points)
        return argument._replace(fact=self.roles.facts[index])

    def _equal_side(self, index: int) -> Chain | None:
        """Similar triangles are congruent if two of their sides are known to be equal."""
        facts = self.roles.facts
        sides = [side for _, side, *_ in corresponding(self._figure, facts[index].points)]
        if not is_even(self._figure, sides[0]):
            return None
        known = [i for i in self._stated(index) if kind_of(facts[i]) in LENGTHS]
        chainer = self._chainer(index, known)
        chains = (self._chain(chainer, side, "") for side in sides)
        return next((chain for chain in chains if chain and len(chain.offers) == 1), None)

    def _argument(self, index: int, step: Step) -> Argument:
        roles, fact = self.roles, self.roles.facts[index]
        if roles.defines(step):
            return Argument(fact, "definition", (), (*roles.sources(step.premises),))
        is_recast = fact != step.fact and kind_of(fact) == "cyclic"
        argument = Argument(fact, "inscribed angles" if is_recast else step.rule)
        is_chased = Role.FOLDED in (roles.of[each] for each in step.premises)
        if (
            step.citation
            and step.citation.name == "radii"
            and is_chased
            and fact not in roles.goals
        ):
            argument = argument._replace(rim=(*map(step.citation.roles.__getitem__, "ABCD"),))
        argument = (
            self._as_pair(index, argument)
            or self._without_centre(index, argument)
            or self._by_division(index, argument)
            or self._by_tests(index, argument)
            or self._by_premises(index, argument)
        )
        shown, cited = [], list(argument.cited)
        for chain in argument.chains:
            if self._only_quotes(argument, chain):
                cited += chain.sources
            else:
                shown.append(chain)
        chained = {source for chain in shown for source in chain.sources}
        cited = [i for i in dict.fromkeys(cited) if i not in chained and not roles.is_given_line(i)]
        argument = argument._replace(chains=tuple(shown), cited=tuple(cited))
        marked = (each._replace(is_evident=is_evident(each, argument, roles)) for each in shown)
        return argument._replace(chains=tuple(marked))

    def _only_quotes(self, argument: Argument, chain: Chain) -> bool:
        """Whether it would only repeat a fact, which can as well be cited."""
        if not chain.offers:
            is_idle = len({*map(str, chain.sides)}) == 1 or str(chain.sides.right) == "0°"
            return chain.sides.left.table != "direction" or is_idle
        kinds = [kind_of(self.roles.facts[i]) for offer in chain.offers for i in offer.sources]
        if chain.is_of_lines and chain.fact and kinds == [kind_of(chain.fact)]:
            return True
        if len(chain.lines) > 2 or len(chain.offers) > 1 or argument.factor > 1:
            return False
        (offer,) = chain.offers
        kind = kind_of(self.roles.facts[offer.sources[0]])
        is_said = self.roles.of[offer.sources[0]] == Role.ASSERTED and kind != "cong"
        if kind_of(argument.fact) == "simtri" and not is_said:  # to show what corresponds
            return False
        if offer.law or not tables_of(self.roles.facts[offer.sources[0]]):
            return False
        if self.roles.is_passing_theorem(offer.sources[0]):
            return False
        sizes = [[len(side.terms) for side in each] for each in (chain.sides, offer.form)]
        return kind != "para" and sorted(sizes[0]) == sorted(sizes[1])

    def _as_pair(self, index: int, argument: Argument) -> Argument | None:
        """△OAB ∼ △OXY, if they turn alike, gives △OAX ∼ △OBY at once."""
        facts, turn = self.roles.facts, self._figure.turn
        if kind_of(argument.fact) != "simtri" or not (own := spiral_of(argument.fact, turn)):
            return None
        (o, a, b, _, x, y), alike = (
            own,
            (i for i in self._stated(index) if kind_of(facts[i]) in ALIKE),
        )
        partner = {*Predicate("simtri", (o, a, x, o, b, y)).variants()}
        found = (i for i in alike if Predicate("simtri", facts[i].points) in partner)
        return next(
            (
                Argument(argument.fact, "similar by SAS", (), (i,), is_pair=True)
                for i in found
                if self.roles.of[i] == Role.ASSERTED
            ),
            None,
        )

    def _without_centre(self, index: int, argument: Argument) -> Argument | None:
        """People show by inscribed angles that a point is on a circle or a line touches it."""
        step, roles = self._steps[index], self.roles
        is_tangency = kind_of(step.fact) == "perp" and step.fact in roles.goals
        if not (step.rule == "centre on radius" or (is_tangency and step.rule in _TABLE_OF)):
            return None
        sources = roles.sources(step.premises)
        options = []
        for centre, rim in known_rims((self._steps[each] for each in sources), step, roles.told):
            news = [point for point in step.fact.points[1:] if point not in rim]
            if is_tangency and centre in roles.hidden:
                option, tests = argument, [*tangent_tests(step.fact, centre, rim, self.lines)]
            elif not is_tangency and centre == step.fact.points[0] and len(news) == 1:
                option = argument._replace(rule="inscribed angles", rim=(*rim, *news))
                tests = [
                    t[0]
                    for t in tests_for(
                        self._figure, Predicate("cyclic", option.rim), option.rule, ()
                    )
                ]
            else:
                continue
            forms = [
                sides for fact in tests for sides in self._forms(fact, "direction", option.rule)
            ]
            if chain := forms and self._chainer(index, sources).chain(forms):
                if [set(offer.on) for offer in chain.offers] == [set(option.rim)] != [set()]:
                    central = (i for i in sources if self._steps[i].rule == "central angle")
                    radii = roles.sources(p for i in central for p in self._steps[i].premises)
                    centres = [i for i in (*sources, *radii) if roles.centre_of(i) == centre]
                    return Argument(argument.fact, "definition", (), (*chain.sources, *centres))
                options.append(option._replace(chains=(chain,), test=(tests[0],)))
        return min(options, key=lambda option: option.chains[0].price, default=None)

    def _by_division(self, index: int, argument: Argument) -> Argument | None:
        step = self._steps[index]
        folded = (self._steps[i] for i in step.premises if self.roles.of[i] == Role.FOLDED)
        division = next((each for each in (step, *folded) if each.rule == "divide angle"), None)
        if division is None:
            return None
        whole, part = (
            max(map(abs, self._figure.equation(fact).terms.values()))
            for fact in (self._steps[division.premises[0]].fact, division.fact)
        )
        factor, sources = whole // part, self.roles.sources(division.premises)
        tests = tests_for(self._figure, argument.fact, argument.rule, step.instance.get("on", ()))
        facts = [test[0] for test in tests if len(test) == 1] or [division.fact]
        goals = [sides for fact in facts for sides in self._forms(fact, "direction", "")]
        chainer = self._chainer(index, sources)
        if goals and (chain := chainer.chain(goals)):  # other facts make the division needless
            return argument._replace(chains=(chain,))
        if goals and (chain := chainer.chain([sides.times(factor) for sides in goals])):
            return argument._replace(chains=(chain,), factor=factor)
        return argument._replace(cited=tuple(sources), factor=factor)

    def _by_tests(self, index: int, argument: Argument) -> Argument | None:
        """With the shortest chains for any of the tests that give the fact by its rule."""
        step, rule = self._steps[index], argument.rule
        tests = tests_for(self._figure, argument.fact, rule, step.instance.get("on", ()))
        if not tests:
            return None
        chainer = self._chainer(index, self.roles.sources(step.premises))
        if len(tests) > 1 and all(len(test) == 1 for test in tests):
            forms = [sides for (fact,) in tests for sides in self._forms(fact, "direction", rule)]
            chain = chainer.chain(forms)
            return chain and argument._replace(chains=(chain,), test=(*tests[0],))
        premises = dict.fromkeys(premise for test in tests for premise in test)
        most = 0 if (is_by_angles := rule == "similar by AA") else math.inf
        chains = {p: chain for p in premises if (chain := self._chain(chainer, p, rule, most))}
        for premise in premises if is_by_angles else ():
            prices = sorted(each.price for each in chains.values())
            most = prices[1] if prices[1:] else math.inf  # two pairs of equal angles are enough
            is_easy = premise in chains and chains[premise].price <= EASY
            if not is_easy and (chain := self._chain(chainer, premise, rule, most)):
                chains[premise] = chain
        complete = [test for test in tests if all(premise in chains for premise in test)]
        if not complete:
            return None

        def price(test: Test) -> float:
            return sum(chains[p].price - (kind_of(p) == "cong") * 2 for p in test)

        test = min(complete, key=price)
        return argument._replace(chains=tuple(chains[p] for p in test), test=tuple(test))

    def _by_premises(self, index: int, argument: Argument) -> Argument:
        chains, cited = [], []
        for at in self._steps[index].premises:
            premise, sources, chain = self._steps[at], self.roles.sources([at]), None
            if self.roles.of[at] == Role.FOLDED or (
                self.roles.is_row(at) and argument.rule != "equal radii"
            ):
                under = self.roles.sources(premise.premises)
                chainer = self._chainer(at if sources == [at] else index, under)
                chain = self._chain(chainer, premise.fact, premise.rule)
            elif self.roles.of[at] == Role.SILENT and is_line(self.roles.facts[at]):
                sources = [i for i in sources if kind_of(self.roles.facts[i]) != "midp"]
            chains += [chain] if chain else []
            cited += [] if chain else sources
        return argument._replace(chains=tuple(chains), cited=tuple(cited))

    def _chain(
        self, chainer: Chainer, fact: Fact, rule: str, most: float = math.inf
    ) -> Chain | None:
        tables = [_TABLE_OF[rule]] if rule in _TABLE_OF else tables_of(fact)
        for table in (
            ("log", "square") if rule == CHASES["square"] and kind_of(fact) == "cong" else tables
        ):
            if (goals := self._forms(fact, table, rule)) and (chain := chainer.chain(goals, most)):
                return chain._replace(fact=fact)
        return None

    def in_shown_points(self, fact: Fact) -> Fact:
        """A point that only names a line gives way to one that the reader knows."""
        if not isinstance(fact, Predicate) or fact.kind.table != "direction":
            return fact
        points = list(fact.points)
        for at, point in enumerate(fact.points):
            is_vertex = point in points[at - at % 4 :][2 - at % 4 // 2 * 2 :][:2]
            if point in self.roles.hidden and not is_vertex:
                line = self.lines.through(point, other := points[at ^ 1])
                known = (p for p in self.shown if p in line and self._figure.apart(p, other))
                points[at] = next(known, point)
        return Predicate(fact.name, tuple(points), fact.value)

    def _forms(self, fact: Fact, table: Quantity, rule: str) -> list[Sides]:
        """A proportion may be shown in any of its forms, unless it is a test of similarity."""
        if fact in self.roles.sums:
            return [self.roles.sums[fact]]
        fact = fact if rule.startswith(("similar", "inscribed")) else self.in_shown_points(fact)
        is_free = kind_of(fact) == "eqratio" and not rule.startswith("similar")
        forms = [sides_of(self._figure, fact, table, is_free and is_power(fact))]
        if is_free and not is_power(fact):
            a, b, c, d = groups_of(2, fact.points)
            forms.append(sides_of(self._figure, Predicate("eqratio", a + c + b + d), table))
        if kind_of(fact) == "eqratio" and table == "log":
            forms.append(sides_of(self._figure, fact, table, True))
        return [sides for sides in forms if sides]

    def _stated(self, index: int) -> list[int]:
        """The steps before this one that a reason can cite."""
        return [i for i in range(index) if self.roles.of[i] not in (Role.SILENT, Role.FOLDED)]

    def _chainer(self, index: int, sources: Sequence[int]) -> Chainer:
        known = self._stated(index)
        near = [p for i in (index, *sources) for p in self._steps[i].fact.points]
        favoured = sorted(dict.fromkeys((*near, *self.shown)), key=lambda p: p not in self.shown)
        return Chainer(self.roles, sources, known, self.lines, favoured)
