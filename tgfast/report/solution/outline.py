"""The shape of a solution: the order of its steps, and the few of them that become claims."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from tgfast.proof.steps import CITED
from tgfast.report.solution.arguer import Arguer
from tgfast.report.solution.argument import Argument
from tgfast.report.solution.fact_kinds import kind_of
from tgfast.report.solution.roles import Role

# Weights are in printed lines.
_LEAST_CLAIM = 1.7  # the weight of its proof, which is then more than one short sentence
_LONGEST_REMARK = 2.2  # a longer paragraph that is used twice is a claim
_LEAST_REST = 1.2  # that a claim leaves, or it is only the goal again
# A paragraph costs the square of its weight, and these are what it costs to begin another.
_CLAIM, _DULL_CLAIM, _REMARK = 11.0, 9.0, 4.0
_LONG_PROOF = 18.0  # beyond this weight, claims grow longer rather than more
_MOST_COPIES = 3  # facts in one claim
_MOST_TRIED = 40  # steps, as claims
# How much a claim of each kind tells, where other kinds have 0.5.
_TELLING = {
    **{"cyclic": 1.0, "same": 1.0, "coll": 1.0, "perp": 0.9, "para": 0.9, "simtri": 0.9},
    **{"midp": 0.9, "circle": 0.9, "contri": 0.7, "cong": 0.8, "eqangle": 0.6},
}


def weight_of(argument: Argument) -> float:
    if argument.model is not None:
        return 0.3
    chains = (each for chain in argument.chains for each in (chain, *chain.lemmas))
    shown = (each for each in chains if not (each.is_evident or each.is_of_right_angles))
    return (
        0.6
        + 0.2 * bool(argument.sources)
        + 0.4 * (argument.rule == CITED)
        + sum(0.1 + (0.15 if c.is_row else 0.35) * len(c.offers) for c in shown)
    )


def telling(argument: Argument) -> float:
    return (
        0.85
        if "tangent" in argument.rule and kind_of(argument.fact) == "eqangle"
        else _TELLING.get(kind_of(argument.fact), 0.5)
    )


class Dependencies:
    """Among the asserted steps that the goals need. A step and its copies count as one."""

    def __init__(self, arguer: Arguer) -> None:
        self._roles, self._arguments = arguer.roles, arguer.arguments
        self._under: dict[int, set[int]] = {}
        self._needed: set[int] = set()
        pending = list(arguer.goals)
        while pending:
            if (index := pending.pop()) not in self._needed:
                self._needed.add(index)
                pending += [*self.cited_by(index), self.head(index)]
        self.goals = [*dict.fromkeys(map(self.head, arguer.goals))]
        self.order: list[int] = []  # each shortly before its first use
        for goal in self.goals:
            self._visit(goal)

    def head(self, index: int) -> int:
        model = self._arguments[index].model
        return index if model is None else model

    def group(self, head: int) -> list[int]:
        return [head, *sorted(i for i in self._needed if self._arguments[i].model == head)]

    def cited_by(self, index: int) -> list[int]:
        """The asserted steps that it uses, also by way of what it says in passing."""
        roles = self._roles
        if roles.of[index] == Role.ASSERTED:
            return roles.asserted_among(self._arguments[index].sources)
        return roles.asserted_among(roles.steps[index].premises)

    def heads_under(self, head: int) -> list[int]:
        cited = (self.head(each) for member in self.group(head) for each in self.cited_by(member))
        return [each for each in dict.fromkeys(cited) if each != head]

    def under(self, index: int) -> set[int]:
        """The step and all the asserted ones that must come before it."""
        if index not in self._under:
            is_asserted = self._roles.of[index] == Role.ASSERTED
            members = {index, *self.group(self.head(index))} if is_asserted else {index}
            cited = {each for member in members for each in self.cited_by(member)} - members
            self._under[index] = members.union(*map(self.under, cited))
        return self._under[index]

    def only_for(self, index: int) -> set[int]:
        """The step, and those that nothing else needs."""
        others, pending = set(), [each for each in self.goals if each != index]
        while pending:
            if (at := pending.pop()) not in others and at != index:
                others.update(self.group(at))
                pending += self.heads_under(at)
        return self.under(index) - others

    def _precedence(self, index: int) -> tuple[int, float, int]:
        """Short proofs come last, close to their use."""
        return -len(self.under(index)), -weight_of(self._arguments[index]), index

    def _visit(self, head: int) -> None:
        if head not in self.order:
            for each in sorted(self.heads_under(head), key=self._precedence):
                self._visit(each)
            self.order += self.group(head)


class Block(NamedTuple):
    """A paragraph. Each step comes with its copies, and a claim is what the last of them says."""

    groups: list[list[int]]
    is_claim: bool


class _Outliner:
    def __init__(self, arguer: Arguer) -> None:
        self._graph = graph = Dependencies(arguer)
        self._heads = heads = [index for index in graph.order if graph.head(index) == index]
        under = {head: graph.heads_under(head) for head in heads}
        self._users = {head: [each for each in heads if head in under[each]] for head in heads}
        self._telling = {head: telling(arguer.arguments[head]) for head in heads}
        self._weights = {
            head: sum(weight_of(arguer.arguments[each]) for each in graph.group(head))
            for head in heads
        }
        self._candidates = [
            h for h in heads if h not in graph.goals and len(graph.group(h)) <= _MOST_COPIES
        ]
        self._total = sum(self._weights.values())

    def _weight(self, steps: Iterable[int]) -> float:
        return sum(self._weights.get(each, 0) for each in steps)

    def _paragraphs(self, claims: set[int]) -> dict[int, list[int]]:
        """By their last steps. A step that two paragraphs use ends one of its own."""
        owners: dict[int, int] = {}
        for head in reversed(self._heads):
            places = {owners[user] for user in self._users[head]}
            is_own = head in claims or head in self._graph.goals or len(places) != 1
            owners[head] = head if is_own else places.pop()
        found: dict[int, list[int]] = {head: [] for head in self._heads if owners[head] == head}
        for head in self._heads:
            found[owners[head]].append(head)
        return found

    def _is_claim(self, top: int, steps: Iterable[int], claims: set[int]) -> bool:
        is_long = self._weight(steps) * (1 + self._telling[top]) / 2 >= _LONGEST_REMARK
        return top in claims or (is_long and top in self._candidates)

    def _price(self, claims: set[int]) -> float:
        price, scale = 0.0, max(1, self._total / _LONG_PROOF) ** 2
        for top, steps in self._paragraphs(claims).items():
            price += self._weight(steps) ** 2
            if top in claims and self._weight(steps) < _LEAST_CLAIM:
                return math.inf
            if self._is_claim(top, steps, claims):
                price += scale * (_CLAIM + _DULL_CLAIM * (1 - self._telling[top]))
            else:
                price += scale * _REMARK
        return price

    def _claims(self) -> set[int]:
        """They are added one by one, while that lowers the price."""
        rests = {head: self._total - self._weight(self._graph.under(head)) for head in self._heads}
        options = [head for head in self._candidates if rests[head] >= _LEAST_REST]
        options = sorted(options, key=lambda head: -self._telling[head])[:_MOST_TRIED]
        claims: set[int] = set()
        while (best := min([claims, *(claims | {h} for h in options)], key=self._price)) != claims:
            claims = best
        return claims

    def blocks(self) -> list[Block]:
        graph, chosen = self._graph, self._claims()
        if not chosen and self._total**2 < 3 * _CLAIM:
            return [Block([graph.group(head) for head in self._heads], False)]
        blocks: list[Block] = []
        claims: set[int] = set()
        for top, steps in self._paragraphs(chosen).items():
            groups, is_remark = [*map(graph.group, steps)], top not in graph.goals
            first = blocks[0].groups if blocks and not blocks[0].is_claim else []
            opening = self._weight(group[0] for group in first)
            if self._is_claim(top, steps, chosen):
                claims.add(top)
                blocks.append(Block(groups, True))
            elif (
                is_remark
                and blocks
                and claims.isdisjoint(graph.under(top))
                and opening < _LONGEST_REMARK
            ):
                blocks[:0] = [Block([], False)] * blocks[0].is_claim  # plain remarks come first
                blocks[0].groups.extend(groups)
            elif is_remark and blocks and not blocks[-1].is_claim:
                blocks[-1].groups.extend(groups)
            else:
                blocks.append(Block(groups, False))
        return blocks


def outline(arguer: Arguer) -> list[Block]:
    return _Outliner(arguer).blocks()
