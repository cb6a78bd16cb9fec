"""The shape of a solution: the order of its steps, and the few of them that become claims."""

from collections.abc import Iterable
from typing import NamedTuple

from tgfast.report.solution.arguments import Arguer, Argument
from tgfast.report.solution.fact_kinds import kind_of
from tgfast.report.solution.roles import Role

# Weights are in printed lines.
_WITHOUT_CLAIMS = 5.5  # a proof that is one paragraph
_LONGEST_PARAGRAPH = 5.5
_LEAST_CLAIM = 2.0
_MOST_CLAIMS = 6  # about
_LEAST_REST = 1.2  # that a claim leaves, or it is only the goal again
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
    return 0.6 + 0.2 * bool(argument.sources) + sum(0.1 + 0.35 * len(c.offers) for c in shown)


def telling(argument: Argument) -> float:
    return _TELLING.get(kind_of(argument.fact), 0.5)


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

    def _visit(self, head: int) -> None:
        if head not in self.order:
            for each in sorted(self.heads_under(head), key=lambda i: (-len(self.under(i)), i)):
                self._visit(each)
            self.order += self.group(head)


class Block(NamedTuple):
    """A paragraph. Each step comes with its copies, and a claim is what the last of them says."""

    groups: list[list[int]]
    is_claim: bool
    worth: float = 0.0  # of a claim: most if it tells much, and half of the proof leads up to it


def outline(arguer: Arguer) -> list[Block]:
    graph, arguments = Dependencies(arguer), arguer.arguments
    heads = [index for index in graph.order if graph.head(index) == index]
    users = {head: [h for h in heads if head in graph.heads_under(h)] for head in heads}

    def weight(steps: Iterable[int]) -> float:
        return sum(weight_of(arguments[index]) for index in steps)

    total = weight(graph.order)
    if total <= _WITHOUT_CLAIMS:
        return [Block([graph.group(head) for head in heads], False)]
    least, claimed, claims = max(_LEAST_CLAIM, total / (_MOST_CLAIMS + 2)), set[int](), set[int]()
    for head in (each for each in heads if each not in graph.goals):
        own = graph.only_for(head) - claimed
        is_shared = len(users[head]) > 1
        is_heavy = weight(own) * (telling(arguments[head]) + is_shared) / (1 + is_shared) >= least
        if is_heavy and total - weight(graph.under(head)) >= _LEAST_REST:
            claims.add(head)
            claimed |= own
    while True:  # a long paragraph gives up its best step
        owners: dict[int, int] = {}
        for head in reversed(heads):
            places = {owners[user] for user in users[head]}
            is_own = head in claims or head in graph.goals or len(places) != 1
            owners[head] = head if is_own else places.pop()
        gains = {}
        for head in (each for each in heads if owners[each] != each):
            whole = {i for h in heads if owners[h] == owners[head] for i in graph.group(h)}
            part = weight(whole & graph.under(head))
            if weight(whole) > max(_LONGEST_PARAGRAPH, 2 * least):
                gains[head] = min(part, weight(whole) - part) * telling(arguments[head])
        if max(gains.values(), default=0) < _LEAST_REST:
            break
        claims.add(max(gains, key=gains.__getitem__))
    blocks: list[Block] = []
    for top in (head for head in heads if owners[head] == head):
        groups = [graph.group(head) for head in heads if owners[head] == top]
        size = weight(index for group in groups for index in group)
        is_opening = not any(claims & graph.under(i) for i in graph.heads_under(top))
        if top in claims or (
            top not in graph.goals and size * (1 + telling(arguments[top])) >= 2 * _LEAST_CLAIM
        ):
            claims.add(top)
            share = weight(graph.under(top)) / total
            blocks.append(
                Block(groups, True, min(share + 0.2, 1.3 - share) * telling(arguments[top]))
            )
        elif is_opening and top not in graph.goals and blocks:  # plain remarks go to the start
            blocks[:0] = [Block([], False)] * blocks[0].is_claim
            blocks[0].groups.extend(groups)
        elif blocks and not blocks[-1].is_claim and top not in graph.goals:
            blocks[-1].groups.extend(groups)
        else:
            blocks.append(Block(groups, False))
    return blocks
