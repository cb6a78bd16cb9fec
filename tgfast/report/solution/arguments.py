"""The argument of each numbered step: its chains, and what else it cites."""

from collections.abc import Sequence
from typing import NamedTuple

from tgfast.checker.interface import ProofFigure
from tgfast.language.facts import AngleEquation, Fact, Predicate
from tgfast.language.incidence import Incidence
from tgfast.language.problem import Problem
from tgfast.proof.steps import CHASES, GIVENS, Step
from tgfast.report.solution.chains import Chain, Chainer
from tgfast.report.solution.expressions import Lines, Sides, sides_of, sides_of_sum
from tgfast.report.solution.fact_kinds import (
    common_side,
    corresponding,
    is_power,
    kind_of,
    rotations,
    tables_of,
)
from tgfast.report.solution.numbered_steps import Numbering, Role

_TABLE_OF = {rule: table for table, rule in CHASES.items()}
Test = list[Fact]


class Argument(NamedTuple):
    fact: Fact
    rule: str
    chains: tuple[Chain, ...]
    cited: tuple[int, ...]  # beside the chains
    test: tuple[Fact, ...] = ()  # the premises that were shown, where the rule leaves a choice
    factor: int = 1  # the chains are of this multiple of an angle
    goal: Fact | None = None  # one that only says the fact in other words
    angle_sum: Sides | None = None  # the fact as its goal has it

    @property
    def sources(self) -> list[int]:
        return [*self.cited, *(index for chain in self.chains for index in chain.sources)]


class Arguer:
    def __init__(self, problem: Problem, goals: Sequence[Fact], numbering: Numbering) -> None:
        self._numbering, self._steps, self._goals = numbering, numbering.steps, numbering.goals
        self._figure = figure = numbering.figure
        # A goal that adds up ordinary angles is chased with those very angles, directed.
        self._sums: dict[Fact, Sides] = {
            fact: sides_of_sum(goal, figure.points)
            for goal, fact in zip(problem.goals, goals, strict=True)
            if isinstance(goal, AngleEquation) and not isinstance(fact, Predicate)
        }
        known = {point for step in self._steps for point in step.fact.points}
        givens = [*problem.hypotheses, *(f for action in problem.auxiliaries for f in action.facts)]
        whole = Incidence(givens, figure.apart).lines()
        self._lines = Lines([line & known for line in whole], figure.apart, {})
        self.needed: set[int] = set()  # every step that is numbered or mentioned

    def arguments(self) -> dict[int, Argument]:
        """By step, in order, for the numbered steps that the goals need."""
        roles, steps, needed = self._numbering.roles, self._steps, self.needed
        needed.update(index for index, step in enumerate(steps) if step.fact in self._goals)
        numbered = [index for index, role in enumerate(roles) if role == Role.NUMBERED]
        argued = {index: self._argued(index) for index in numbered}
        found: dict[int, Argument] = {}
        restated: dict[int, Fact] = {}
        for index in reversed(range(len(steps))):
            if index in needed and roles[index] == Role.NUMBERED:
                argument = argued.get(index) or self._argued(index)
                source = self._restated(argument, index)
                if source is None or source in restated:
                    found[index] = argument._replace(goal=restated.get(index))
                else:
                    restated[source], roles[source] = argument.fact, Role.NUMBERED
                needed.update(argument.sources)
            elif index in needed:
                sources = self._numbering.sources(steps[index].premises)
                needed.update(i for i in sources if not self._numbering.is_given_line(i))
        return dict(reversed(found.items()))

    def _restated(self, argument: Argument, index: int) -> int | None:
        """The derived step of which this goal is only another wording."""
        step = self._steps[index]
        is_plain = step.rule == "definition" or step.rule in _TABLE_OF
        if step.fact not in self._goals or step.fact in self._sums or not is_plain:
            return None
        if len(set(argument.sources)) != 1:
            return None
        source = self._steps[argument.sources[0]]
        is_same = kind_of(step.fact) == kind_of(source.fact) or all(
            tables_of(fact) for fact in (step.fact, source.fact)
        )
        is_derived = source.rule not in GIVENS and source.fact not in self._goals
        is_last = not self._numbering.uses[index]
        return argument.sources[0] if is_same and is_derived and is_last else None

    def _argued(self, index: int) -> Argument:
        """Later chains can use the equal sides of triangles that turn out to be congruent."""
        argument = self._argument(index, self._steps[index])
        fact = argument.fact
        is_similarity = kind_of(fact) == "simtri" and fact not in self._goals
        if is_similarity and (common_side(fact) or "cong" in map(kind_of, argument.test)):
            self._numbering.facts[index] = Predicate("contri", fact.points)
            return argument._replace(fact=self._numbering.facts[index])
        return argument

    def _argument(self, index: int, step: Step) -> Argument:
        numbering = self._numbering
        fact = numbering.facts[index]
        is_recast = fact != step.fact and kind_of(fact) == "cyclic"
        rule = "inscribed angles" if is_recast else step.rule
        argument = Argument(fact, rule, (), (), angle_sum=self._sums.get(fact))
        argument = (
            self._by_division(step, argument)
            or self._by_tests(step, argument)
            or self._by_premises(step, argument)
        )
        shown, cited = [], list(argument.cited)
        for chain in argument.chains:
            if self._only_quotes(argument, chain):
                cited += chain.sources
            else:
                shown.append(chain)
        chained = {source for chain in shown for source in chain.sources}
        cited = [
            i for i in dict.fromkeys(cited) if i not in chained and not numbering.is_given_line(i)
        ]
        return argument._replace(chains=tuple(shown), cited=tuple(cited))

    def _only_quotes(self, argument: Argument, chain: Chain) -> bool:
        """Whether it would only repeat a fact, which can as well be cited."""
        if not chain.moves:
            angles = [len(side.terms) for side in chain.sides if side.table == "direction"]
            return angles != [1, 1] or str(chain.sides.left) == str(chain.sides.right)
        if len(chain.moves) > 1 or argument.factor > 1:
            return False
        (move,) = chain.moves
        source = move.sources[0]
        if kind_of(self._numbering.facts[source]) in ("cyclic", "simtri", "contri"):
            return False
        if kind_of(move.equality) in ("cong", "perp") and move.is_evident:
            return not self._numbering.is_passing_theorem(source)
        return (
            self._numbering.roles[source] == Role.NUMBERED
            and move.is_evident
            and len(move.sources) == 1
            and bool(tables_of(self._steps[source].fact))
        )

    def _by_division(self, step: Step, argument: Argument) -> Argument | None:
        folded = (self._steps[i] for i in step.premises if self._numbering.roles[i] == Role.FOLDED)
        division = next((each for each in (step, *folded) if each.rule == "divide angle"), None)
        if division is None:
            return None
        whole, part = (
            max(map(abs, self._figure.equation(fact).terms.values()))
            for fact in (self._steps[division.premises[0]].fact, division.fact)
        )
        sources = self._numbering.sources(division.premises)
        sides = self._sums.get(division.fact) or sides_of(self._figure, division.fact, "direction")
        chain = sides and self._chainer(sources).chain(sides.times(whole // part))
        if not chain or chain.moves:  # else the known lines give it without any division
            argument = argument._replace(factor=whole // part)
        return (
            argument._replace(chains=(chain,)) if chain else argument._replace(cited=tuple(sources))
        )

    def _by_tests(self, step: Step, argument: Argument) -> Argument | None:
        """With the shortest chains for any of the tests that give the fact by its rule."""
        rule, chainer = argument.rule, self._chainer(self._numbering.sources(step.premises))
        tests = _tests_for(self._figure, argument.fact, rule, step.instance.get("on", ()))
        premises = dict.fromkeys(premise for test in tests for premise in test)
        chains = {p: chain for p in premises if (chain := self._chain(chainer, p, rule))}
        complete = [test for test in tests if all(premise in chains for premise in test)]
        if not complete:
            return None
        test = min(complete, key=lambda test: sum(_bulk(chains[premise]) for premise in test))
        return argument._replace(chains=tuple(chains[p] for p in test), test=tuple(test))

    def _by_premises(self, step: Step, argument: Argument) -> Argument:
        chains, cited = [], []
        for index in step.premises:
            premise, sources, chain = self._steps[index], self._numbering.sources([index]), None
            if self._numbering.roles[index] == Role.FOLDED:
                chain = self._chain(self._chainer(sources), premise.fact, premise.rule)
            chains += [chain] if chain else []
            cited += [] if chain else sources
        return argument._replace(chains=tuple(chains), cited=tuple(cited))

    def _chain(self, chainer: Chainer, fact: Fact, rule: str) -> Chain | None:
        products = is_power(fact) and not rule.startswith("similar")
        for table in [_TABLE_OF[rule]] if rule in _TABLE_OF else tables_of(fact):
            sides = self._sums.get(fact) or sides_of(self._figure, fact, table, products)
            if sides and (chain := chainer.chain(sides)):
                return chain
        return None

    def _chainer(self, sources: Sequence[int]) -> Chainer:
        return Chainer(self._figure, {i: self._numbering.facts[i] for i in sources}, self._lines)


def _bulk(chain: Chain) -> float:
    return sum(
        0.8 + len(move.result.terms) / 10 + (not move.is_evident) / 3 for move in chain.moves
    )


def _tests_for(figure: ProofFigure, fact: Fact, rule: str, on: Sequence[str]) -> list[Test]:
    """Sets of equations, any of which gives the fact by this rule. Empty for other rules."""
    kind, points = kind_of(fact), fact.points
    tests: list[Test] = []
    if kind == "coll" and len(points) == 3 and rule in ("same direction", "definition"):
        tests = [[Predicate("para", (a, b, a, c))] for a, b, c in rotations(points)]
    elif kind == "cyclic" and len(points) == 4 and rule in ("inscribed angles", "definition"):
        pairs = [((points[0], b), (c, d)) for b, c, d in rotations(points[1:])]
        for (a, b), (c, d) in pairs + [pair[::-1] for pair in pairs]:
            tests.append([Predicate("eqangle", (c, a, c, b, d, a, d, b))])
    elif rule == "isosceles":
        o, a, b = on
        tests = [[Predicate("eqangle", (a, o, a, b, b, a, b, o))]]
    elif kind == "simtri" and rule.startswith(("similar by", "definition")):
        tests = _similarity_tests(figure, tuple(on) or points, rule.split()[-1])
    elif tables_of(fact) and rule in ("definition", *CHASES.values()):
        return [[fact]]
    return [test for test in tests if all(_is_proper(figure, premise) for premise in test)]


def _similarity_tests(figure: ProofFigure, points: tuple[str, ...], test: str) -> list[Test]:
    angles, sides, *ratios = zip(*corresponding(figure, points), strict=True)
    if test in ("SAS", "SSA"):
        angle = angles[test == "SSA"]
        return [[angle, sides[0], sides[2]], *([angle, ratio[0]] for ratio in ratios)]
    pairs = ((0, 1), (0, 2), (1, 2))
    if test == "SSS":
        return [[*sides], *([form[i], form[j]] for i, j in pairs for form in ratios)]
    return [[angles[i], angles[j]] for i, j in pairs]


def _is_proper(figure: ProofFigure, fact: Fact) -> bool:
    return all(map(figure.apart, fact.points[::2], fact.points[1::2]))
