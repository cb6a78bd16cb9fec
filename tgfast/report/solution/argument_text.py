"""An argument in words: its claim, its reason, and the links of its chains."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from tgfast.checker.interface import ProofFigure
from tgfast.language.facts import Claim, Fact, Relation
from tgfast.language.notation import write_points
from tgfast.proof.steps import CHASES, Step
from tgfast.report.document import Link, Math, Prose, SolutionStep, in_a_row, plain
from tgfast.report.solution.arguments import Argument
from tgfast.report.solution.chains import Chain
from tgfast.report.solution.circle_names import Circles
from tgfast.report.solution.citations import Citations
from tgfast.report.solution.expressions import Expression, Sides
from tgfast.report.solution.fact_kinds import common_side, is_line, isosceles_of, kind_of
from tgfast.report.solution.phrases import claim, names
from tgfast.report.solution.theorems import theorem

# Rules that need a midpoint only for the line that it is on.
_OF_LINES = frozenset(
    {"cross-ratio", "Pappus", "Pascal", "Pascal converse", "Desargues", "Menelaus", "Ceva"}
    | {"power of a point", "radical centre", "bisector ratio", "complete quadrilateral"}
)
_PLAIN = ("definition", "same direction", "divide angle", *CHASES.values())
# The test by which a goal of several equations is shown.
_DEFINITIONS = {"cyclic": "inscribed angles", "simtri": "similar by AA", "midp": "midpoint"}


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
    reason, chains = _reason_for(steps[index], argument, steps, figure), argument.chains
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


def _reason_for(
    step: Step, argument: Argument, steps: Sequence[Step], figure: ProofFigure
) -> Prose:
    sources = [steps[index].fact for index in argument.sources]
    rule, on = argument.rule, step.instance.get("on", ())
    if rule in _PLAIN:
        words = _plainly(argument, sources)
    elif rule == "centre on radius" and any(_is_diameter(fact, on) for fact in sources):
        words = ("Thales's theorem",)
    elif rule == "rescale":
        words = _rescaling(argument.fact, [steps[index].fact for index in step.premises])
    elif rule.startswith("similar by"):
        words = _likeness(argument)
    elif rule.startswith("cross-ratio"):
        words = _projection(rule, on, figure)
    else:
        words = theorem(rule, on, step.instance.get("curves", ()))
    if argument.factor == 1:
        return words
    division = "halving" if argument.factor == 2 else f"dividing by {argument.factor}"
    return (*words, f", after {division} as the figure shows")


def _plainly(argument: Argument, sources: Sequence[Fact]) -> Prose:
    kind, chains = kind_of(argument.fact), argument.chains
    if not sources:
        return ("adding up the turns" if kind == "direction" else "construction",)
    if not chains and list(map(kind_of, sources)) == [kind] and argument.factor == 1:
        return ("restating",)
    if not chains and kind in ("coll", "para", "eqangle") and all(map(is_line, sources)):
        return ("joining what is known of one line",)
    if not chains and kind == "cyclic":
        return ("joining what is known of one circle",)
    if kind == "contri":
        return ("a similarity with one pair of equal sides",)
    if kind == "simtri" and not argument.test:  # it may as well rest on the sides
        return theorem("definition", ())
    lines = [move.result for chain in chains for move in chain.moves]
    if kind in ("cong", "circle") and all(len(line.terms) == 1 for line in lines):
        return ("comparing lengths",)
    chase = CHASES[chains[0].sides.left.table] if chains else argument.rule
    return theorem(_DEFINITIONS.get(kind, chase), ())


def _likeness(argument: Argument) -> Prose:
    """Angles and proportions give a congruence only with a side, so that side is named."""
    rule, fact = argument.rule, argument.fact
    is_by_angles = rule == "similar by AA"
    if "cong" in map(kind_of, argument.test):
        rule = rule.replace("similar", "congruent")
    words = theorem(rule, ())
    if isosceles_of(fact):
        mirrored = (*words, ", in it and ", Math("△" + write_points(fact.points[3:])))
        return theorem("isosceles", ()) if is_by_angles else mirrored
    if kind_of(fact) == "contri" and (side := common_side(fact)):
        link = " and" if is_by_angles else ", with"
        return (*words, f"{link} the common side ", Math(write_points(side)))
    return words


def _projection(rule: str, on: Sequence[str], figure: ProofFigure) -> Prose:
    """Names both ranges. Last on a line, the centre stands for the point at infinity."""

    def range_of(points: Sequence[str]) -> Prose:
        if figure.is_triangle(*points[:3]):
            return (names(points), " on their circle")
        if points[3] == on[0]:
            return in_a_row([(names(points[:3]),), ("the point at infinity",)])
        return (names(points),)

    verb = ", which matches " if rule.endswith("converse") else ", which takes "
    return (*theorem(rule, on), verb, *range_of(on[1:5]), " to ", *range_of(on[5:]))


def _is_diameter(fact: Fact, on: Sequence[str]) -> bool:
    return kind_of(fact) == "midp" and fact.points[0] == on[0] and set(fact.points) < set(on)


def _rescaling(product: Fact, cited: Sequence[Fact]) -> Prose:
    """The factor is given as the first term has it."""
    for model in cited:
        is_sum = kind_of(model) in ("length", "product")
        if is_sum and isinstance(model, Relation) and isinstance(product, Relation):
            powers: Counter[tuple[str, ...]] = Counter()
            for sign, (_, points) in ((1, product.terms[0]), (-1, model.terms[0])):
                for ends in zip(points[::2], points[1::2], strict=True):
                    powers[tuple(sorted(ends))] += sign
            terms = tuple((power, ends) for ends, power in powers.items() if power)
            factor = str(Expression("log", terms, abs(product.terms[0][0] / model.terms[0][0])))
            if factor == "1":
                return ("putting equal products into ", *claim(model))
            return ("multiplying each term of ", *claim(model), " by ", Math(factor))
    return theorem("rescale", ())
