"""The sentence of idea that opens a solution, and the hints that lead up to it."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from tgfast.report.document import Prose, capitalised, plain
from tgfast.report.solution.arguments import Arguer
from tgfast.report.solution.fact_kinds import bisected, kind_of, tables_of
from tgfast.report.solution.inferences import Concluder
from tgfast.report.solution.maps import Maps
from tgfast.report.solution.outline import Block, Dependencies, telling, weight_of
from tgfast.report.solution.phrases import fill, is_bisector

# By how the rule's name begins: what it is in general, and in this figure. The first tell most.
_TOOLS = {
    "inversion and": ("inversion", "an inversion"),
    "inversion": ("inversion", "an inversion"),
    "Pascal": ("Pascal's theorem", "Pascal's theorem"),
    "Pappus": ("Pappus's theorem", "Pappus's theorem"),
    "Desargues": ("Desargues's theorem", "Desargues's theorem"),
    "Monge": ("Monge's theorem", "Monge's theorem"),
    "Ptolemy": ("Ptolemy's theorem", "Ptolemy's theorem"),
    "isogonal": ("isogonal conjugates", "isogonal conjugates in {△012}"),
    "radical": ("radical axes", "radical axes"),
    "common tangent": ("radical axes", "radical axes"),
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
# What to look for, and where: by the kind of the key claim. The nudge names no point.
_SOUGHT = {
    "cyclic": (
        "a cyclic quadrilateral",
        "find a circle through {0} and {1} and two more points of the figure",
    ),
    "simtri": ("similar triangles", "find a triangle that is similar to {△012}"),
    "contri": ("congruent triangles", "find a triangle that is congruent to {△012}"),
    "coll": ("three collinear points", "which other point of the figure lies on line {01}?"),
    "para": ("parallel lines", "find a line that is parallel to {01}"),
    "perp": ("a hidden right angle", "find a line that is perpendicular to {01}"),
    "cong": ("equal segments", "find a segment that is equal to {01}"),
    "midp": ("a hidden midpoint", "of which segment is {0} the midpoint?"),
    "circle": ("the centre of a circle", "of which triangle is {0} the circumcentre?"),
    "same": ("a second way to describe a point", "try to describe {0} in another way"),
    "eqangle": ("equal angles", "find an angle that is equal to that between {01} and {23}"),
}


class Tool(NamedTuple):
    rank: int
    general: Prose
    particular: Prose


class Idea:
    def __init__(
        self,
        arguer: Arguer,
        blocks: Sequence[Block],
        maps: Maps,
        concluder: Concluder,
    ) -> None:
        self._arguer, self._maps = arguer, maps
        self._statements = partial(concluder.statements, is_ahead=True)
        self._words = concluder.grounds.citation
        self._graph = graph = Dependencies(arguer)
        self._steps = [index for block in blocks for group in block.groups for index in group]
        claims = sorted((b for b in blocks if b.is_claim), key=lambda block: -block.worth)
        on_the_way = [
            g
            for block in blocks
            for g in block.groups
            if g[0] not in graph.goals
            and (
                tables_of(arguer.roles.facts[g[0]]) == ()
                or self._weight(set(self._steps) - graph.under(g[0])) > 1.2
            )
        ]
        on_the_way.sort(key=lambda group: -self._worth(group[0]))
        self._has_claims = bool(claims)
        self._key = next(iter([block.groups[-1] for block in claims] + on_the_way), None)

    def _weight(self, steps: Iterable[int]) -> float:
        return sum(weight_of(self._arguer.arguments[each]) for each in steps)

    def _worth(self, index: int) -> float:
        arguments = self._arguer.arguments
        share = self._weight(self._graph.under(index)) / self._weight(self._steps)
        return min(share + 0.3, 1.4 - share) * telling(arguments[index]) ** 2

    def _tools(self, steps: Sequence[int]) -> list[Tool]:
        roles, found = self._arguer.roles, list[Tool]()
        for index in steps:
            if own := self._maps.shown.get(index):
                found.append(Tool(1, (f"a {own.kind}",), own.name))
            for step in (roles.steps[i] for i in (index, *self._arguer.arguments[index].sources)):
                on = step.instance.get("on", ())
                if step is not roles.steps[index] and not roles.is_passing_theorem(
                    roles.steps.index(step)
                ):
                    continue
                if step.citation and not step.citation.is_school:
                    name = _name_of(step.citation.words)
                    is_map = name.endswith("similarity")
                    whole = self._words(step.citation)
                    is_short = "{" in step.citation.words and len(plain(whole)) <= _LONGEST_NAME
                    general = (name.replace("the ", "a ") if is_map else name,)
                    rank = len(_TOOLS) + 2 if "Reim" in name else int(is_map)
                    found.append(Tool(rank, general, whole if is_short else general))
                for rank, (start, words) in enumerate(_TOOLS.items(), start=2):
                    if step.rule.startswith(start) and not is_bisector(step.rule, on):
                        found.append(Tool(rank, (words[0],), fill(words[1], on)))
        return sorted(found, key=lambda tool: tool.rank)

    def _method(self, steps: Sequence[int]) -> tuple[Prose, Prose]:
        """A tool, or else the plainest thing that these steps do: as a noun, and as a verb."""
        if tools := self._tools(steps):
            return tools[0].particular, ("use ", *tools[0].particular)
        arguments = [self._arguer.arguments[index] for index in steps]
        for kind in ("simtri", "contri"):
            if count := sum(kind_of(each.fact) == kind for each in arguments):
                return (_FOUND[kind][count > 1],), (f"use {_FOUND[kind][1]}",)
        chains = (chain for each in arguments for chain in each.chains)
        telling_ones = (
            c
            for c in chains
            if any(len(side.terms) > 1 for o in c.offers for side in o.form)
            or c.sides.left.table == "direction"
        )
        longest = max(telling_ones, key=lambda chain: len(chain.offers), default=None)
        if longest is None or len(longest.offers) < 2:
            return (), ()
        noun, verb = _CHASES[longest.sides.left.table]
        return (noun,), (verb,)

    def sentence(self) -> Prose:
        """Nothing for a proof so short that it is its own idea."""
        arguments = self._arguer.arguments
        if self._weight(self._steps) < 2.2:
            return ()
        if not self._key:
            verb = self._method(self._steps)[1]
            return ("The idea is to ", *verb, ".") if verb else ()
        before = self._graph.under(self._key[0])
        tools = self._tools([index for index in self._steps if index in before])
        rest, verb = self._method([index for index in self._steps if index not in before])
        if tools and rest == tools[0].particular:
            rest = verb = ()
        kind = kind_of(arguments[self._key[0]].fact)
        if not self._has_claims and (tools or kind in _FOUND):
            count = sum(
                kind_of(arguments[each].fact) == kind
                for each in self._steps
                if each not in self._graph.goals
            )
            first = ("use ", *tools[0].particular) if tools else ("find ", _FOUND[kind][count > 1])
            then = (", and then to ", *verb) if verb and plain(first[1:]) not in plain(verb) else ()
            return ("The idea is to ", *first, *then, ".")
        using = ("use ", *tools[0].particular, " to ") if tools else ()
        words = (
            "The idea is to ",
            *using,
            "show that ",
            *self._statements(self._key[: 1 + (len(self._key) == 2)]),
        )
        is_chase = any(plain(rest) == noun for noun, _ in _CHASES.values())
        link = "; the rest is " if is_chase else "; the rest follows from "
        return (*words, *((link, *rest) if rest else ()), ".")

    def hints(self, defining: Callable[[Prose], list[Prose]]) -> tuple[Prose, ...]:
        """`defining` gives the sentences that the statement lacks for the points in some words."""
        if not self._key:
            return self._hints_on_the_goal(defining)
        fact = self._arguer.arguments[self._key[0]].fact
        sought, where = _SOUGHT.get(kind_of(fact), ("a relation between lengths", ""))
        if kind_of(fact) in ("direction", "aconst"):
            sought = "a relation between angles"
        tools = self._tools(self._steps)
        key = ("Show that ", *self._statements(self._key), ".")
        is_new = bool(defining(key))
        nudge: Prose = (f"Look for {sought}", "; you may need a new point" * is_new, ".")
        nudge += (" Think of ", *tools[0].general, ".") if tools else ()
        if on := bisected(fact):
            middle = fill("which line of the figure bisects {∠012}?", on)
        elif where and len(set(fact.points[:3])) > 1:
            points = fact.points
            if kind_of(fact) in ("cyclic", "coll"):  # the newest points say most
                points = tuple(sorted(points, key=[*self._arguer.roles.figure.points].index))[::-1]
            middle = fill(where, points)
        else:
            middle = (
                "try ",
                *(
                    self._method([*self._graph.under(self._key[0])])[0]
                    or ("to compare the two sides",)
                ),
            )
        middle = capitalised(*middle, "" if plain(middle).endswith("?") else ".")
        return nudge, _in_turn([*defining(key), middle]), key

    def _hints_on_the_goal(self, defining: Callable[[Prose], list[Prose]]) -> tuple[Prose, ...]:
        """A proof of one step has no claim on the way, so the last hint is what that step uses."""
        method = self._method(self._steps)[0]
        tools = self._tools(self._steps)
        if not method:
            return ()
        return (("Try ", *(tools[0].general if tools else method), "."),)


def _name_of(words: str) -> str:
    """Without the points that it is applied to."""
    return re.split(r"(?: (?:in|for|of|at|from|on|with))?(?: triangle)? \{", words)[0]


def _in_turn(sentences: Sequence[Prose]) -> Prose:
    return tuple(part for each in sentences for part in (" ", *each))[1:]
