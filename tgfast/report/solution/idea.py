"""The idea of a solution: its key claim, its tools, and the sentence that says them."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from tgfast.language.facts import Fact, Predicate
from tgfast.report.document import Math, Prose, in_a_row, plain
from tgfast.report.solution.arguer import Arguer
from tgfast.report.solution.chain import Chain
from tgfast.report.solution.fact_kinds import ALIKE, OF_ANGLES, kind_of, tables_of
from tgfast.report.solution.maps import Maps
from tgfast.report.solution.outline import Block, Dependencies, telling, weight_of
from tgfast.report.solution.reasons import CENTRE, listed
from tgfast.report.solution.sentences import Writer
from tgfast.report.solution.tools import Tool, tools_of

_CHASES = {
    "direction": ("an angle chase", "chase angles"),
    "log": ("a computation with ratios", "compare ratios"),
    "length": ("a computation with lengths", "add up lengths"),
    "square": ("a computation with squares", "compute with squared lengths"),
}
_TRIANGLES = {"simtri": "similar triangles", "contri": "congruent triangles"}
_ONE_ANGLE = re.compile(r"[∠∡][^ (]+|90°")
_MOST_COPIES = 3
_LONGEST_PLAN = 135  # characters, if the rest is to be told too
_LONGEST_EQUATION = 32  # characters of one that is worth announcing
_DULL = 0.09  # the worth of a step that is no key
_SLIGHT = 2.2  # the weight of a proof that is its own idea
_OF_TWO_STAGES = 7.0  # and of one that has room for a second stage
_MOST_STAGES, _LONGEST_GAP = 3, 4.5  # in the last hint; and the weight of the steps between two
_LEAST_REST = 1.2  # after a key claim that is one equation


class Method(NamedTuple):
    noun: Prose = ()
    verb: Prose = ()
    is_chase: bool = False
    aim: Prose = ()  # the equal angles to which a chase leads


class Stage(NamedTuple):
    """A step on the way, with its copies, and the tool that it is the first to need."""

    group: Sequence[int]
    tool: Tool | None


class Idea:
    """`key` is the step on the way that tells most, with its copies. `added` are auxiliaries."""

    def __init__(
        self,
        arguer: Arguer,
        blocks: Sequence[Block],
        maps: Maps,
        writer: Writer,
        added: Collection[str],
    ) -> None:
        self._arguments, self._roles, self._maps = arguer.arguments, arguer.roles, maps
        self._concluder, self._ends = writer.concluder, writer.ends
        self._meanings = writer.meanings
        self._graph = Dependencies(arguer)
        groups = [group for block in blocks for group in block.groups]
        self.steps = [index for group in groups for index in group]
        self._claims = [block.groups[-1] for block in blocks if block.is_claim]
        self._blocks = blocks
        self._shown, self.added = set(arguer.shown), added
        self._ranked = sorted(
            (g for g in groups if self._worth(g) > _DULL), key=self._worth, reverse=True
        )
        self.key = self._ranked[0] if self._ranked else []
        # With no key step, the key may be some centres that the statement does not show.
        notes = writer.concluder.grounds.notes.made
        self.centres = [
            each.fact for each in notes if each.fact.template == CENTRE and not self.key
        ]

    @property
    def key_fact(self) -> Fact:
        """The newest points of a line or a circle come first, as they say most."""
        argument, places = self._arguments[self.key[0]], [*self._roles.figure.points]
        fact = Predicate("cyclic", argument.rim) if argument.rim else argument.fact
        if kind_of(fact) in ("cyclic", "coll"):
            return Predicate(kind_of(fact), tuple(sorted(fact.points, key=places.index)[::-1]))
        return fact

    @property
    def before_key(self) -> set[int]:
        return self._leading_to(self.key)

    def _leading_to(self, group: Sequence[int]) -> set[int]:
        """Those of its own paragraph, and the named lemmas on the way."""
        own = next(
            {i for each in b.groups for i in each} for b in self._blocks if group in b.groups
        )
        under = self._graph.under(group[0])
        return {i for i in under if i in own or any(not tool.rank for tool in self.tools([i]))}

    def statement(self, group: Sequence[int]) -> Prose:
        return self._concluder.statements(group, is_ahead=True)

    def _weight(self, steps: Iterable[int]) -> float:
        return sum(weight_of(self._arguments[each]) for each in steps)

    def _worth(self, group: Sequence[int]) -> float:
        """Most if it tells much, is no routine, comes halfway, and has one new point."""
        index = group[0]
        argument, under = self._arguments[index], self._graph.under(index)
        whole, part = self._weight(self.steps), self._weight(under)
        points = set(argument.fact.points)
        is_goal = any(points == set(goal.points) for goal in self._roles.goals)
        is_circle = kind_of(argument.fact) == "cyclic" or argument.rim
        if is_circle and all(map(self._concluder.is_on_circle, set(self.steps) - under)):
            return 0.0
        if whole - part < _LEAST_REST and is_goal:
            return 0.0
        if self._concluder.is_idle(index):
            return 0.0
        if index in self._graph.goals or (tables_of(argument.fact) and whole - part < _LEAST_REST):
            return 0.0
        head_start = min(0.3, _SLIGHT / whole) if self._is_routine(index) else 0.3
        balance = min(part / whole + head_start, 1.4 - part / whole)
        worth = balance * telling(argument) ** 2 / (1 + max(len(points - self._shown) - 1, 0) / 3)
        worth *= 1.3 ** ((group in self._claims) + (not points.isdisjoint(self.added)))
        if not isinstance(argument.fact, Predicate):  # a sum of angles, or a product
            worth /= 4
        if self._is_routine(index):
            worth /= 1.5 if kind_of(argument.fact) == "cyclic" else 2.5
        return worth

    def _is_routine(self, index: int) -> bool:
        """Whether school facts give it, or parallels and equal lengths."""
        argument, citation = self._arguments[index], self._roles.steps[index].citation
        chased = (
            c
            for c in argument.chains
            if _is_chase(c) and not c.is_of_lines and not c.is_of_right_angles
        )
        is_plain = citation.is_school if citation else not self.tools([index])
        is_plain &= kind_of(argument.fact) not in ALIKE or self._is_plain_similarity(index)
        return is_plain and not any(chased)

    def _is_plain_similarity(self, index: int) -> bool:
        """By angles that need no earlier step."""
        return self._arguments[index].rule == "similar by AA" and not self._graph.cited_by(index)

    def tools(self, steps: Iterable[int]) -> list[Tool]:
        return tools_of(steps, self._concluder.grounds.labels, self._maps)

    @property
    def last_meaning(self) -> Prose:
        """The fact from which the last step is plain, if it has one."""
        return self._meanings.get(self.steps[-1], ())

    def first_with(self, tool: Tool) -> Prose:
        """What the first step with this tool shows, unless that is a goal."""
        index = next(each for each in self.steps if tool in self.tools([each]))
        return () if index in self._graph.goals else self.statement([index])

    def method(self, steps: Collection[int], plan: Sequence[Stage] = ()) -> Method:
        """A tool, or else the plainest thing that they do. What the `plan` has is not repeated."""
        if tool := self._main_tool(steps, plan):
            return Method(tool.particular, ("use ", *tool.particular))
        has_triangles = any(kind_of(self._arguments[each.group[0]].fact) in ALIKE for each in plan)
        arguments = [self._arguments[index] for index in sorted(steps)]
        for kind, words in _TRIANGLES.items():
            if any(kind_of(each.fact) == kind for each in arguments):
                return Method() if has_triangles else Method((words,), (f"use {words}",))
        chains = [chain for each in arguments for chain in each.chains if _is_chase(chain)]
        chains = [chain for chain in chains if not (chain.is_evident or chain.is_of_lines)]
        if self.tools(steps):  # the plan has named what its lengths come from
            chains = [chain for chain in chains if chain.sides.left.table == "direction"]
        if not chains:
            cited = (self._roles.steps[index].citation for index in sorted(steps))
            plain_ones = (e.words for e in cited if e and not e.is_school and "{" not in e.words)
            words = next(plain_ones, "").removeprefix("the converse of ")
            return Method((words,), (f"use {words}",)) if words else Method()
        table = max(chains, key=lambda chain: len(chain.offers)).sides.left.table
        noun, verb = _CHASES[table]
        return Method((noun,), (verb,), True, self._aim(steps) * (table == "direction"))

    def _main_tool(self, steps: Collection[int], plan: Sequence[Stage]) -> Tool | None:
        """One that is applied to several sets of points is named without them."""
        used = {stage.tool.general for stage in plan if stage.tool}
        first, *others = [*(e for e in self.tools(steps) if e.general not in used), None]
        if first and any(e and e.general == first.general and e != first for e in others):
            return first._replace(particular=first.general)
        return first

    def _aim(self, steps: Collection[int]) -> Prose:
        """What the last chase shows, unless that is the goal itself."""
        chased = (
            i
            for i in self.steps[::-1]
            if i in steps and any(not c.is_evident for c in self._arguments[i].chains)
        )
        index = next(chased, -1)
        ends = self._ends.get(index, ("",))
        if not all(map(_ONE_ANGLE.fullmatch, ends)):
            return ()
        is_goal = index in self._graph.goals and kind_of(self._arguments[index].fact) in OF_ANGLES
        is_goal |= index in self._graph.goals and "90°" in ends
        return () if is_goal else (Math(" = ".join(ends)),)

    @cached_property
    def plan(self) -> list[Stage]:
        """The key step, and one more in a proof that is long enough."""
        under, whole = self._graph.under, self._weight(self.steps)
        is_early = self._weight(under(self.key[0])) < whole / 2
        is_early &= (
            whole > _OF_TWO_STAGES or not self.method(set(self.steps) - under(self.key[0])).noun
        )
        others = [group for group in self._ranked[1:] if self._is_sayable(group)]
        claims = (group for group in others if group in self._claims)
        later = (
            group
            for group in others
            if self.key[0] in under(group[0])
            and (is_early or kind_of(self._arguments[group[0]].fact) in ALIKE)
            and group[0] not in self._maps.giving
        )
        groups, done = [self.key, *islice((*claims, *later), 1)], set[int]()
        stages: list[Stage] = []
        for group in sorted(groups, key=lambda group: self.steps.index(group[0])):
            stages.append(Stage(group, self._main_tool(self._leading_to(group) - done, stages)))
            done |= under(group[0])
        return stages

    @cached_property
    def route(self) -> list[Stage]:
        """The plan, and more steps where it leaves a reader too far to go."""
        stages = list(self.plan)
        most = _MOST_STAGES + (self._weight(self.steps) > _MOST_STAGES * 2 * _LONGEST_GAP)
        while len(stages) < most and max(self._gaps(stages)) > _LONGEST_GAP:
            taken = [stage.group for stage in stages]
            options = (g for g in self._ranked if g not in taken and not self._is_routine(g[0]))
            news = (Stage(group, None) for group in options if self._is_sayable(group))
            ways = (sorted([*stages, e], key=lambda s: self.steps.index(s.group[0])) for e in news)
            best = min([stages, *ways], key=lambda way: sum(gap**2 for gap in self._gaps(way)))
            if best is stages:
                break
            stages = best
        return stages

    def _gaps(self, stages: Sequence[Stage]) -> Iterator[float]:
        done = set[int]()
        for steps in (*(self._graph.under(stage.group[0]) for stage in stages), set(self.steps)):
            yield self._weight(steps - done)
            done |= steps

    def rest(self, stages: Sequence[Stage]) -> Method:
        """What is left to do after these."""
        done = (self._graph.under(stage.group[0]) for stage in stages)
        return self.method(set(self.steps).difference(*done), stages)

    def _is_sayable(self, group: Sequence[int]) -> bool:
        words = plain(self.statement(group[:1]))
        return " = " not in words or (len(words) <= _LONGEST_EQUATION and "sin" not in words)

    def sentence(self) -> Prose:
        if self._weight(self.steps) < _SLIGHT:
            return ()
        if self.centres:
            ending = _then(self.method(self.steps))
            return ("The idea is that ", *listed(self.centres), *ending, ".")
        if not (self.key and self._is_sayable(self.key)):
            method = self.method(self.steps)
            if method.aim:
                return ("The idea is to show that ", *method.aim, ", by ", *method.noun, ".")
            return ("The idea is to ", *method.verb, ".") if self.tools(self.steps) else ()
        stages = list[Prose]()
        for group, tool in self.plan:
            using = ("use ", *tool.particular, " to ") if tool else ()
            start = ("to ", *using, "show ") if using or not stages else ()
            stages.append((*start, "that ", *self.statement(group[:_MOST_COPIES])))
        ending = _then(self.rest(self.plan))
        is_whole = [*self._gaps(self.plan)][-1] <= _OF_TWO_STAGES
        ending *= is_whole and sum(len(plain(each)) for each in stages) <= _LONGEST_PLAN
        return ("The idea is ", *in_a_row(stages, ", and then "), *ending, ".")


def _then(method: Method) -> Prose:
    if method.aim:
        return ("; ", *method.noun, " then gives ", *method.aim)
    link = "; the rest is " if method.is_chase else "; the rest follows from "
    return (link, *method.noun) if method.noun else ()


def _is_chase(chain: Chain) -> bool:
    """As against one link, two ratios, or a row of equal lengths."""
    return len(chain.offers) > 1 + (chain.sides.left.table == "log") and not chain.is_row
