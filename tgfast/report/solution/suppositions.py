"""What is supposed of a free point that the statement does not name, for its introduction."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from tgfast.language.facts import AngleEquation, Claim
from tgfast.language.loci import is_loose
from tgfast.language.notation import describe
from tgfast.language.problem import Problem
from tgfast.report.document import Math, Prose, in_a_row
from tgfast.report.solution.phrases import claim, fill
from tgfast.report.statement.authored import definitions_of


class Supposition(NamedTuple):
    fact: Claim
    chosen: str  # the last free point on which it depends
    last: str  # the unnamed point with whose introduction it can be said


def suppositions_of(problem: Problem, hidden: Collection[str]) -> Iterator[Supposition]:
    """But for points that the author's objects describe: the statement says it of those."""
    described = definitions_of(problem)
    for fact in problem.assumptions:
        behind = {*fact.points}
        for action in reversed(problem.actions):
            if not (own := [point for point in action.outputs if point in behind]):
                continue
            if is_loose(action):
                if (chosen := own[-1]) in hidden and chosen not in described:
                    unnamed = (p for p in (chosen, *fact.points) if p in hidden)
                    yield Supposition(fact, chosen, max(unnamed, key=problem.points.index))
                break
            behind.update(action.inputs)


def _said(fact: Claim) -> Prose:
    return (Math(describe(fact)),) if isinstance(fact, AngleEquation) else claim(fact)


def with_suppositions(sentence: Prose, supposed: Sequence[Supposition]) -> Prose:
    if not supposed:
        return sentence
    *start, end = sentence
    words = [*start, end.removesuffix(".") if isinstance(end, str) else end]
    for at, chosen in enumerate(dict.fromkeys(each.chosen for each in supposed)):
        own = [each for each in supposed if each.chosen == chosen]
        is_direct = not at and own[0].last == chosen
        words += (" such that ",) if is_direct else fill(", where {0} is such that ", [chosen])
        words += in_a_row(_said(each.fact) for each in own)
    return (*filter(None, words), ".")
