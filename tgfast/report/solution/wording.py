"""An argument in words: its claim, its reason, and the links of its chains."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from tgfast.language.facts import Fact, Relation
from tgfast.proof.steps import CHASES, Step
from tgfast.report.document import Link, SolutionStep
from tgfast.report.prose import Math, Prose, plain
from tgfast.report.solution.arguing import Argument
from tgfast.report.solution.chains import Chain
from tgfast.report.solution.circles import Circles
from tgfast.report.solution.citing import Citations
from tgfast.report.solution.expressions import Expression
from tgfast.report.solution.loci import kind_of
from tgfast.report.solution.phrases import claim, names
from tgfast.report.solution.sides import Sides, tables_of
from tgfast.report.solution.theorems import theorem

# Rules that need a midpoint only for the line that it is on.
_OF_LINES = frozenset(
    {"cross-ratio", "Pappus", "Pascal", "Pascal converse", "Desargues", "Menelaus", "Ceva"}
    | {"power of a point", "radical centre", "bisector ratio", "complete quadrilateral"}
)
_DEFINITIONS = {
    "coll": "same direction",
    "cyclic": "inscribed angles",
    "simtri": "similar by AA",
    "midp": "midpoint",
}


def worded(
    index: int,
    steps: Sequence[Step],
    argument: Argument,
    citations: Citations,
    circles: Circles,
    sums: Mapping[Fact, Sides],
) -> SolutionStep:
    cited = [*argument.cited, *(i for chain in argument.chains for i in chain.twins)]
    said = [i for i in cited if argument.rule not in _OF_LINES or kind_of(steps[i].fact) != "midp"]
    reason, chains = _reason(steps, index, argument), argument.chains
    moves = [move for chain in chains for move in chain.moves]
    is_one_link = len(moves) == 1 and moves[0].is_evident and argument.test == (argument.fact,)
    if is_one_link and kind_of(steps[moves[0].sources[0]].fact) in ("simtri", "cyclic"):
        # The link would be the claim itself, so it needs no line of its own.
        reason, chains, cited = citations.reason(moves[0]), (), argument.sources
    if grounds := citations.grounds(said):
        reason = (*reason, ", as ", *grounds)
    return SolutionStep(
        claim=_claim(index, argument, circles, sums),
        reason=reason,
        cites=citations.numbers(cited),
        chain=tuple(link for chain in chains for link in _links(chain, citations)),
        facts=(steps[index].fact, *filter(None, [argument.goal])),
        support=citations.facts(argument.sources),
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


def _reason(steps: Sequence[Step], index: int, argument: Argument) -> Prose:
    rule, kind, on = argument.rule, kind_of(argument.fact), steps[index].instance.get("on", ())
    if argument.factor > 1:
        division = "halving" if argument.factor == 2 else f"dividing by {argument.factor}"
        is_chase = rule == "divide angle" or (rule == "definition" and kind != "cyclic")
        start = theorem(
            CHASES["direction"]
            if is_chase
            else _DEFINITIONS[kind]
            if rule == "definition"
            else rule,
            on,
        )
        return (*start, f", after {division} as the figure shows")
    if rule == "definition" or rule in CHASES.values():
        tables = [chain.sides.left.table for chain in argument.chains]
        if not argument.sources:
            return ("adding up the turns" if kind == "direction" else "construction",)
        if (
            not tables
            and len(argument.sources) == 1
            and kind_of(steps[argument.sources[0]].fact) == kind
        ):
            return ("restating",)
        if kind == "contri":
            return ("a similarity with one pair of equal sides",)
        if not tables and kind in ("coll", "cyclic"):
            return (f"joining what is known of one {'line' if kind == 'coll' else 'circle'}",)
        if kind == "cong" and all(
            len(m.result.terms) == 1 for c in argument.chains for m in c.moves
        ):
            return ("comparing lengths",)
        if rule == "definition" and kind == "midp":
            rule = "midpoint"
        elif rule == "definition" and tables:
            rule = CHASES[tables[0]] if tables_of(argument.fact) else _DEFINITIONS.get(kind, rule)
    if "cong" in map(kind_of, argument.test):
        rule = rule.replace("similar", "congruent")
    if rule == "centre on radius":
        for fact in (steps[i].fact for i in argument.sources):
            if kind_of(fact) == "midp" and fact.points[0] == on[0] and set(fact.points) < set(on):
                return ("Thales's theorem",)
    if rule == "rescale" and (
        factor := _factor(argument.fact, [steps[i].fact for i in steps[index].premises])
    ):
        return ("multiplying each term of ", *claim(factor[0]), " by ", Math(str(factor[1])))
    return theorem(rule, on, steps[index].instance.get("curves", ()))


def _factor(product: Fact, cited: Sequence[Fact]) -> tuple[Fact, Expression] | None:
    """The sum that is rescaled, and the factor as its first term has it."""
    for model in cited:
        if (
            isinstance(model, Relation)
            and isinstance(product, Relation)
            and model.of in ("length", "product")
        ):
            powers: Counter[tuple[str, ...]] = Counter()
            for sign, (_, points) in ((1, product.terms[0]), (-1, model.terms[0])):
                for ends in zip(points[::2], points[1::2], strict=True):
                    powers[tuple(sorted(ends))] += sign
            terms = tuple((power, ends) for ends, power in powers.items() if power)
            return model, Expression("log", terms, product.terms[0][0] / model.terms[0][0])
    return None


def _links(chain: Chain, citations: Citations) -> Iterator[Link]:
    left, right = map(str, chain.sides)
    if not chain.moves:
        if left != right and len(chain.sides.left.terms) == len(chain.sides.right.terms):
            yield Link((Math(left),))
            numbers, facts = citations.numbers(chain.lines), citations.facts(chain.sources)
            yield Link((Math(f"= {right}"),), ("the same two lines",), numbers, facts)
        return
    yield Link((Math(left),))
    for move in chain.moves:
        reason, numbers = citations.reason(move), citations.numbers(move.sources + move.lines)
        if plain(reason) == f"{left} = {move.result}":
            reason = ("shown above",) if citations.numbers(move.sources) else ("given",)
        left, facts = str(move.result), citations.facts(move.sources + move.lines + chain.twins)
        yield Link((Math(f"= {left}"),), reason, numbers, facts)
