"""The argument of each numbered step: its chains, and what else it cites."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tgfast.checker import meaning
from tgfast.checker.figure import Figure
from tgfast.language.facts import AngleEquation, Fact, Predicate
from tgfast.language.numeric import turning
from tgfast.proof.steps import CHASES, GIVENS, Step
from tgfast.prover.result import Result
from tgfast.report.solution.chains import Chain, Chainer
from tgfast.report.solution.expressions import Expression
from tgfast.report.solution.folding import Folding, Role
from tgfast.report.solution.loci import Lines, is_line, kind_of
from tgfast.report.solution.sides import Sides, is_power, sides_of, tables_of, tests_for

_TABLE_OF = {rule: table for table, rule in CHASES.items()}
_COMPOUND = ("cyclic", "simtri", "contri", "midp", "circle")


class Argument(NamedTuple):
    fact: Fact
    rule: str
    chains: tuple[Chain, ...]
    cited: tuple[int, ...]  # beside the chains
    goal: Fact | None = None  # one that only says the fact in other words

    @property
    def sources(self) -> list[int]:
        return [*self.cited, *(index for chain in self.chains for index in chain.sources)]


class Arguer:
    def __init__(self, result: Result, figure: Figure, folding: Folding) -> None:
        self._result, self._figure, self._folding = result, figure, folding
        self._steps = result.steps
        known = {point for step in self._steps for point in step.fact.points}
        givens = [
            *(result.problem.hypotheses if result.problem else ()),
            *(fact for action in result.auxiliaries for fact in action.facts),
        ]
        lines = [fact.points for fact in givens if isinstance(fact, Predicate) and is_line(fact)]
        whole = Lines(lines, figure.apart, {}).groups
        self.lines = Lines([line & known for line in whole], figure.apart, {})

    def arguments(self) -> dict[int, Argument]:
        """By step, in order, for the numbered steps that the goals need."""
        roles, steps = self._folding.roles, self._steps
        needed = {index for index, step in enumerate(steps) if step.fact in self._result.goals}
        found: dict[int, Argument] = {}
        restated: dict[int, Fact] = {}
        for index in reversed(range(len(steps))):
            if index in needed and roles[index] == Role.NUMBERED:
                argument = self._argument(index, steps[index])
                source = self._restated(argument, steps[index])
                if source is None or source in restated:
                    found[index] = argument._replace(goal=restated.get(index))
                else:
                    restated[source], roles[source] = argument.fact, Role.NUMBERED
                needed.update(argument.sources)
            elif index in needed:
                needed.update(self._folding.sources(steps[index].premises))
        return dict(reversed(found.items()))

    def _restated(self, argument: Argument, step: Step) -> int | None:
        """The derived step of which this goal is only another wording."""
        sources = set(argument.sources)
        if step.fact not in self._result.goals or len(sources) != 1 or self._sum_for(step.fact):
            return None
        (index,) = sources
        source = self._steps[index]
        kinds = {kind_of(step.fact), kind_of(source.fact)}
        is_same = len(kinds) == 1 or kinds.isdisjoint((*_COMPOUND, "coll"))
        is_plain = step.rule == "definition" or step.rule in _TABLE_OF
        is_derived = source.rule not in GIVENS and source.fact not in self._result.goals
        return index if is_plain and is_same and is_derived else None

    def _argument(self, index: int, step: Step) -> Argument:
        fact, rule, folding = step.fact, step.rule, self._folding
        if index in folding.circles:
            fact = Predicate("cyclic", tuple(step.fact.points[i] for i in (1, 3, 0, 4)))
            rule = "inscribed angles"
        sources = folding.sources(step.premises)
        chains = self._by_tests(step, fact, rule, sources)
        cited: list[int] = []
        if chains is None:
            chains = []
            for premise in step.premises:
                inner, chain = self._steps[premise], None
                if folding.roles[premise] == Role.FOLDED:
                    chain = self._chain(inner.fact, inner.rule, folding.sources(inner.premises))
                chains += [chain] if chain else []
                cited += [] if chain else folding.sources([premise])
        shown = []
        for chain in chains:
            if self._only_quotes(chain):
                cited += chain.sources
            else:
                shown.append(chain)
        cited = [
            i
            for i in cited
            if folding.roles[i] != Role.GIVEN or kind_of(self._steps[i].fact) != "coll"
        ]
        return Argument(fact, rule, tuple(shown), tuple(dict.fromkeys(cited)))

    def _only_quotes(self, chain: Chain) -> bool:
        """Whether it would only repeat a numbered claim."""
        if len(chain.moves) != 1 or len(chain.sources) != 1:
            return False
        (index,) = chain.sources
        is_single = kind_of(self._steps[index].fact) not in (*_COMPOUND, "coll")
        return is_single and self._folding.roles[index] == Role.NUMBERED

    def _by_tests(
        self, step: Step, fact: Fact, rule: str, sources: Sequence[int]
    ) -> list[Chain] | None:
        """The shortest chains for any of the tests that give the fact by its rule."""
        if rule == "divide angle":
            sides = self._sum_for(fact) or sides_of(self._figure, fact, "direction")
            whole, part = (
                max(map(abs, meaning.definition(self._figure, each)[0].unknowns.values()))
                for each in (self._steps[step.premises[0]].fact, fact)
            )
            chain = sides and self._chainer(sources).chain(sides.times(whole // part))
            return [chain] if chain else None
        tests = tests_for(self._figure, fact, rule, step.instance.get("on", ()))
        made = {p: self._chain(p, rule, sources) for p in dict.fromkeys(sum(tests, []))}
        options = [[chain for p in test if (chain := made[p])] for test in tests]
        complete = [
            each for each, test in zip(options, tests, strict=True) if len(each) == len(test)
        ]
        return min(complete, key=lambda chains: sum(map(_bulk, chains)), default=None)

    def _chain(self, fact: Fact, rule: str, sources: Sequence[int]) -> Chain | None:
        products = is_power(fact) and not rule.startswith("similar")
        for table in [_TABLE_OF[rule]] if rule in _TABLE_OF else tables_of(fact):
            sides = self._sum_for(fact) or sides_of(self._figure, fact, table, products)
            if sides and (chain := self._chainer(sources).chain(sides)):
                return chain
        return None

    def _chainer(self, sources: Sequence[int]) -> Chainer:
        return Chainer(self._figure, {i: self._steps[i].fact for i in sources}, self.lines)

    def _sum_for(self, fact: Fact) -> Sides | None:
        """A goal that adds up ordinary angles is chased with those very angles, directed."""
        result = self._result
        asked = dict(
            zip(result.goals, result.problem.goals if result.problem else (), strict=False)
        )
        goal = asked.get(fact)
        if not isinstance(goal, AngleEquation) or isinstance(fact, Predicate):
            return None
        if any(count.denominator != 1 for count, _ in goal.terms):
            return None
        left, right = (
            tuple(
                (
                    int(count) * sign,
                    (b, a, b, c) if turning(result.points, a, b, c) > 0 else (b, c, b, a),
                )
                for count, (a, b, c) in goal.terms
                if count * sign > 0
            )
            for sign in (1, -1)
        )
        return Sides(
            Expression("direction", left, Fraction(0)), Expression("direction", right, goal.equals)
        )


def _bulk(chain: Chain) -> float:
    return sum(1 + len(move.result.terms) / 10 + (not move.is_evident) / 20 for move in chain.moves)
