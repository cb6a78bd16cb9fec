"""The idea of a solution: its key claim, its tools, and the sentence that says them."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from tgfast.language.facts import Fact, Predicate
from tgfast.proof.steps import Citation
from tgfast.report.document import Prose, in_a_row, plain
from tgfast.report.solution.arguer import Arguer
from tgfast.report.solution.chain import Chain
from tgfast.report.solution.fact_kinds import ALIKE, kind_of, tables_of
from tgfast.report.solution.inferences import Concluder
from tgfast.report.solution.maps import Maps
from tgfast.report.solution.outline import Block, Dependencies, telling, weight_of
from tgfast.report.solution.phrases import fill, is_bisector, names
from tgfast.report.solution.reasons import CENTRE, listed

# By how the rule's name begins: what it is in general, and in this figure. The first tell most.
_TOOLS = {
    "inversion": ("inversion", "an inversion"),
    "Pascal": ("Pascal's theorem", "Pascal's theorem"),
    "Pappus": ("Pappus's theorem", "Pappus's theorem"),
    "Desargues": ("Desargues's theorem", "Desargues's theorem"),
    "Monge": ("Monge's theorem", "Monge's theorem"),
    "Ptolemy": ("Ptolemy's theorem", "Ptolemy's theorem"),
    "isogonal": ("isogonal conjugates", "isogonal conjugates in {△012}"),
    "radical": ("radical axes", "radical axes"),
    "common tangent": ("the power of a point", "the power of {0}"),
    "line of centres": ("radical axes", "a radical axis"),
    "cross-ratio": ("cross-ratios", "cross-ratios"),
    "harmonic": ("harmonic ranges", "a harmonic range"),
    "complete quadrilateral": ("harmonic ranges", "a harmonic range"),
    "Menelaus": ("Menelaus's theorem", "Menelaus's theorem"),
    "Ceva": ("Ceva's theorem", "Ceva's theorem"),
    "law of sines": ("the law of sines", "the law of sines"),
    "power": ("the power of a point", "the power of {0}"),
    "bisector ratio": ("the angle bisector theorem", "the angle bisector theorem"),
    "Pythagoras": ("Pythagoras's theorem", "Pythagoras's theorem"),
}
_LONGEST_NAME = 40  # of a lemma with its points
_BEYOND_NAME = re.compile(
    r"(?<=lemma) |(?<=theorem) |(?<=homothety) "
    r"|(?: (?:in|for|of|at|from|on|with|that takes))?(?: triangles?)? \{"
)
_CHASES = {
    "direction": ("an angle chase", "chase angles"),
    "log": ("a computation with ratios", "compare ratios"),
    "length": ("a computation with lengths", "add up lengths"),
    "square": ("a computation with squares", "compute with squared lengths"),
}
_FOUND = {  # one, and several
    "cyclic": ("a cyclic quadrilateral", "cyclic quadrilaterals"),
    "simtri": ("a pair of similar triangles", "similar triangles"),
    "contri": ("a pair of congruent triangles", "congruent triangles"),
}
_DULL = 0.09  # the worth of a step that is no key
_SLIGHT = 2.2  # the weight of a proof that is its own idea
_LEAST_REST = 1.2  # after a key claim that is one equation


class Tool(NamedTuple):
    rank: int
    general: Prose
    particular: Prose


class Method(NamedTuple):
    noun: Prose = ()
    verb: Prose = ()
    is_chase: bool = False


class Idea:
    """`key` is the step on the way that tells most, with its copies. `added` are auxiliaries."""

    def __init__(
        self,
        arguer: Arguer,
        blocks: Sequence[Block],
        maps: Maps,
        concluder: Concluder,
        added: Collection[str],
    ) -> None:
        self._arguments, self._roles, self._maps = arguer.arguments, arguer.roles, maps
        self._concluder, self._graph = concluder, Dependencies(arguer)
        groups = [group for block in blocks for group in block.groups]
        self.steps = [index for group in groups for index in group]
        self._claims = [block.groups[-1] for block in blocks if block.is_claim]
        self._shown, self.added = set(arguer.shown), added
        self._ranked = sorted(
            (g for g in groups if self._worth(g) > _DULL), key=self._worth, reverse=True
        )
        self.key = self._ranked[0] if self._ranked else []
        # With no key step, the key may be some centres that the statement does not show.
        notes = concluder.grounds.notes.made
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
        if whole - part < _LEAST_REST and is_goal:
            return 0.0
        if index in self._graph.goals or (tables_of(argument.fact) and whole - part < _LEAST_REST):
            return 0.0
        balance = min(part / whole + 0.3, 1.4 - part / whole)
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
        return is_plain and not any(chased) and kind_of(argument.fact) not in ALIKE

    def tools(self, steps: Iterable[int]) -> list[Tool]:
        """The lemmas, maps and theorems that these steps use, the most telling first."""
        roles, found = self._roles, list[Tool]()
        for index in sorted(steps):
            if own := self._maps.shown.get(index):
                found.append(Tool(1, (f"a {own.kind}",), own.name))
            passing = filter(roles.is_passing_theorem, self._arguments[index].sources)
            for step in (roles.steps[each] for each in (index, *passing)):
                on = step.instance.get("on", ())
                found += self._lemma(step.citation) if step.citation else ()
                for rank, (start, words) in enumerate(_TOOLS.items(), start=2):
                    if step.rule.startswith(start) and not is_bisector(step.rule, on):
                        found.append(Tool(rank, (words[0],), fill(words[1], on)))
        return sorted(found, key=lambda tool: tool.rank)

    def _lemma(self, citation: Citation) -> list[Tool]:
        """One that is cited without its points, as Reim's theorem is, only spares a short chase."""
        if citation.is_school or "{" not in citation.words:
            return []
        name = _BEYOND_NAME.split(citation.words)[0]
        is_map, whole = (
            name.endswith(("similarity", "homothety")),
            self._concluder.grounds.labels.citation(citation),
        )
        general = (name.replace("the ", "a ") if is_map else name,)
        return [
            Tool(int(is_map), general, whole if len(plain(whole)) <= _LONGEST_NAME else general)
        ]

    def method(self, steps: Collection[int]) -> Method:
        """A tool, or else the plainest thing that these steps do."""
        if tools := self.tools(steps):
            return Method(tools[0].particular, ("use ", *tools[0].particular))
        arguments = [self._arguments[index] for index in sorted(steps)]
        for kind in ALIKE:
            if any(kind_of(each.fact) == kind for each in arguments):
                return Method((_FOUND[kind][1],), (f"use {_FOUND[kind][1]}",))
        chains = [chain for each in arguments for chain in each.chains if _is_chase(chain)]
        if not chains:
            return Method()
        noun, verb = _CHASES[max(chains, key=lambda c: len(c.offers)).sides.left.table]
        return Method((noun,), (verb,), True)

    def sentence(self) -> Prose:
        if self._weight(self.steps) < _SLIGHT:
            return ()
        if self.centres:
            return (
                "The idea is that ",
                *listed(self.centres),
                *_rest(self.method(self.steps)),
                ".",
            )
        if not self.key:
            verb = self.method(self.steps).verb
            return ("The idea is to ", *verb, ".") if verb else ()
        has_room = len(self._claims) > 2 or self.key not in self._claims
        others = (group for group in self._ranked[1:] if group in self._claims and has_room)
        plan = sorted([self.key, *islice(others, 1)], key=lambda group: self.steps.index(group[0]))
        before = set().union(*(self._graph.under(group[0]) for group in plan))
        tool = next((each.particular for each in self.tools(before)), ())
        rest = self.method(after := set(self.steps) - before)
        if tool and self.tools(before)[0].general in (e.general for e in self.tools(after)[:1]):
            rest = Method()
        kind = kind_of(self.key_fact)
        is_telling = isinstance(self.key_fact, Predicate) and kind != "eqratio"
        if (self._claims and is_telling) or not (tool or kind in _FOUND):
            using = ("use ", *tool, " to ") if tool else ()
            claims = (self.statement(g[: 1 + (len(g) == 2 > len(plan))]) for g in plan)
            return (
                "The idea is to ",
                *using,
                "show that ",
                *in_a_row(claims, ", and then that "),
                *_rest(rest),
                ".",
            )
        first: Prose = ("use ", *tool)
        if not tool:
            inner = set(self.steps).difference(self._graph.goals)
            count = sum(kind_of(self._arguments[each].fact) == kind for each in inner)
            news = [point for point in self.key_fact.points if point in self.added][:1]
            where = (" through " if kind == "cyclic" else " with a vertex at ", names(news))
            first = ("find ", _FOUND[kind][count > 1], *(where if news else ()))
        is_new = rest.verb and not (kind in ALIKE and _FOUND[kind][1] in plain(rest.verb))
        return ("The idea is to ", *first, *((", and then to ", *rest.verb) if is_new else ()), ".")


def _rest(method: Method) -> Prose:
    link = "; the rest is " if method.is_chase else "; the rest follows from "
    return (link, *method.noun) if method.noun else ()


def _is_chase(chain: Chain) -> bool:
    """As against one link, or a row of equal lengths."""
    return len(chain.offers) > 1 and not chain.is_row
