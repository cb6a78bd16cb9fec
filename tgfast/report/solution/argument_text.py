"""An argument in words: its claim, its reason, and the links of its chains."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from tgfast.checker.interface import ProofFigure
from tgfast.language.facts import Claim, Fact
from tgfast.proof.steps import Step
from tgfast.report.document import Link, SolutionStep
from tgfast.report.prose import Math, Prose, plain
from tgfast.report.solution.arguments import Argument
from tgfast.report.solution.chains import Chain
from tgfast.report.solution.circles import Circles
from tgfast.report.solution.citations import Citations
from tgfast.report.solution.loci import kind_of
from tgfast.report.solution.phrases import claim, names
from tgfast.report.solution.reasons import reason_for
from tgfast.report.solution.sides import Sides

# Rules that need a midpoint only for the line that it is on.
_OF_LINES = frozenset(
    {"cross-ratio", "Pappus", "Pascal", "Pascal converse", "Desargues", "Menelaus", "Ceva"}
    | {"power of a point", "radical centre", "bisector ratio", "complete quadrilateral"}
)


def worded(
    index: int,
    steps: Sequence[Step],
    argument: Argument,
    citations: Citations,
    circles: Circles,
    sums: Mapping[Fact, Sides],
    figure: ProofFigure,
    local: Collection[Claim],
) -> SolutionStep:
    cited = [*argument.cited, *(i for chain in argument.chains for i in chain.coincidences)]
    said = [i for i in cited if argument.rule not in _OF_LINES or kind_of(steps[i].fact) != "midp"]
    reason, chains = reason_for(steps[index], argument, steps, figure), argument.chains
    moves = [move for chain in chains for move in chain.moves]
    stated = [steps[index].fact, argument.fact, argument.goal, *citations.unnumbered(said)]
    is_one_link = len(moves) == 1 and moves[0].is_evident and argument.test == (argument.fact,)
    if is_one_link and kind_of(steps[moves[0].sources[0]].fact) in ("simtri", "cyclic"):
        # The link would be the claim itself, so it needs no line of its own.
        reason, chains, cited = citations.reason(moves[0]), (), argument.sources
        stated.append(moves[0].equality)
    if grounds := citations.grounds(said):
        reason = (*reason, ", as ", *grounds)
    return SolutionStep(
        claim=_claim(index, argument, circles, sums),
        reason=reason,
        cites=citations.numbers(cited),
        chain=tuple(link for chain in chains for link in _links(chain, citations, local)),
        facts=(steps[index].fact, *filter(None, [argument.goal])),
        support=citations.facts(argument.sources),
        is_local=any(fact in local for fact in stated),
    )


def _claim(index: int, argument: Argument, circles: Circles, sums: Mapping[Fact, Sides]) -> Prose:
    fact, goal, circle = argument.fact, argument.goal, circles.at(index, index)
    if fact in sums:
        return (Math(f"{sums[fact].left} = {sums[fact].right}"),)
    if circle and circle.name:
        news = circles.news.get(index)
        if circle.since == index:
            return (names(fact.points), " lie on a circle ", Math(circle.name))
        rim = news if news and not goal and len(fact.points) == 4 else fact.points
        return (names(rim), " lies on " if len(rim) == 1 else " lie on ", Math(circle.name))
    words = claim(fact)
    if goal is None or claim(goal) == words:
        return words
    is_reordered = kind_of(goal) == kind_of(fact) and sorted(goal.points) == sorted(fact.points)
    return claim(goal) if is_reordered else (*words, ", that is, ", *claim(goal))


def _links(chain: Chain, citations: Citations, local: Collection[Claim]) -> Iterator[Link]:
    left, right = map(str, chain.sides)
    if not chain.moves:
        numbers, facts = citations.numbers(chain.lines), citations.facts(chain.sources)
        yield Link((Math(left),))
        yield Link((Math(f"= {right}"),), ("the same two lines",), numbers, facts)
        return
    yield Link((Math(left),))
    for move in chain.moves:
        reason, numbers = citations.reason(move), citations.numbers(move.sources + move.lines)
        if plain(reason) == f"{left} = {move.result}":
            reason = ("shown above",) if citations.numbers(move.sources) else ("given",)
        left, facts = (
            str(move.result),
            citations.facts(move.sources + move.lines + chain.coincidences),
        )
        stated = (move.equality, *citations.unnumbered(move.sources))
        yield Link((Math(f"= {left}"),), reason, numbers, facts, any(f in local for f in stated))
