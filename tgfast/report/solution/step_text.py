"""A numbered step in words: its claim, its reason and its links, and how it cites other steps."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from tgfast.checker.interface import ProofFigure
from tgfast.language.facts import Claim, Fact, Predicate, Relation
from tgfast.language.notation import describe, write_points
from tgfast.language.validation import groups_of
from tgfast.proof.steps import CHASES, Step
from tgfast.report.document import Link, Math, Prose, SolutionStep, in_a_row, plain
from tgfast.report.solution.arguments import Argument
from tgfast.report.solution.chains import Chain, Move
from tgfast.report.solution.circle_names import Circles
from tgfast.report.solution.expressions import Expression
from tgfast.report.solution.fact_kinds import common_side, is_line, isosceles_of, kind_of
from tgfast.report.solution.numbered_steps import Numbering, Role
from tgfast.report.solution.phrases import claim, fill, hypothesis, names, theorem
from tgfast.tolerances import VISIBLE

# Rules that need a midpoint only for the line that it is on.
_OF_LINES = frozenset(
    {"cross-ratio", "Pappus", "Pascal", "Pascal converse", "Desargues", "Menelaus", "Ceva"}
    | {"power of a point", "radical centre", "bisector ratio", "complete quadrilateral"}
)
_PLAIN = ("definition", "same direction", "divide angle", *CHASES.values())
# The test by which a goal of several equations is shown.
_DEFINITIONS = {"cyclic": "inscribed angles", "simtri": "similar by AA", "midp": "midpoint"}

_IN_PASSING = {
    "base angles": "${01} = {02}$",
    "segment sum": "{1} lies between {0} and {2}",
    "line of centres": "{01} is the perpendicular bisector of {27}",
    "Pythagoras": "Pythagoras with ${01} ⟂ {23}$",
}
_NEEDING_GROUNDS = ("equal sines", "known sine", "power by tangent", "equal prod", "proportional")


class Citations:
    """What a step rests on: by number, or in words if that has no number.

    They serve one numbered step, since circles gain their names as the proof goes on.
    """

    def __init__(
        self, now: int, numbering: Numbering, circles: Circles, numbers: Mapping[int, int]
    ) -> None:
        self._now, self._numbering, self.steps = now, numbering, numbering.steps
        self.circles, self._numbers, self.figure = circles, numbers, numbering.figure

    def facts(self, indices: Iterable[int]) -> tuple[Fact, ...]:
        return tuple(dict.fromkeys(self._numbering.facts[index] for index in indices))

    def unnumbered(self, indices: Iterable[int]) -> tuple[Fact, ...]:
        """The facts that are said in passing, since they have no step of their own."""
        return self.facts(index for index in indices if index not in self._numbers)

    def numbers(self, indices: Iterable[int]) -> tuple[int, ...]:
        """What is said in passing hands on the numbers that it rests on."""
        seen: set[int] = set()
        while news := set(self._numbering.sources(indices)) - seen:
            seen |= news
            indices = [p for i in news if i not in self._numbers for p in self.steps[i].premises]
        return tuple(sorted(self._numbers[index] for index in seen if index in self._numbers))

    def grounds(self, indices: Iterable[int]) -> Prose:
        """Clauses that can follow `as`, for those of the steps that have no number."""
        clauses: dict[object, Prose] = {}
        rims: dict[object, list[str]] = {}
        for index in indices:
            if index in self._numbers or self._numbering.is_given_line(index):
                continue
            circle = self.circles.at(index, self._now)
            if circle is None:
                clauses[self._clause(index)] = self._clause(index)
                continue
            rims.setdefault(circle, []).extend(self._numbering.facts[index].points)
            on = (" lie on ", Math(circle.name)) if circle.name else (" are concyclic",)
            clauses[circle] = (names(self._in_order(rims[circle])), *on, *self._centre([index]))
        return in_a_row(clauses.values())

    def reason(self, move: Move) -> Prose:
        index, equality = move.sources[0], move.equality
        step = self.steps[index]
        kind, shown = kind_of(self._numbering.facts[index]), Math(describe(equality))
        if kind == "cyclic":
            start = ("angles in ",) if move.is_evident else (shown, " in ")
            return (*start, *self._circle(index, equality.points), *self._centre(move.sources))
        if kind in ("simtri", "contri"):
            if move.is_evident:
                return claim(self._numbering.facts[index])
            if isosceles_of(step.fact):
                return (shown, " in an isosceles triangle")
            return (shown, f" in {'congruent' if kind == 'contri' else 'similar'} triangles")
        if kind == "circle":
            return (shown,)
        if len(move.sources) > 1 and kind == "cong":
            return ("equal radii about ", names(equality.points[:1]))
        if step.rule == "central angle" and move.size == 2 and (right := self._thales(step)):
            return right
        if len(move.sources) > 1 and step.rule != "central angle":
            return in_a_row(map(self._clause, move.sources))
        if len(move.sources) > 1 or self._numbering.is_passing_theorem(index):
            words = self._in_passing(index)
            is_plain = move.is_evident and step.rule != "central angle"
            if is_plain or step.rule in ("segment sum", "law of sines", "line of centres"):
                return words
            if step.rule == "equal sines":
                return (shown, *self._because(index))
            is_clause = step.rule in ("base angles", "central angle")
            return (*claim(equality), ", as " if is_clause else ", by ", *words)
        return self._clause(index)

    def _thales(self, step: Step) -> Prose:
        """The central angle theorem for a triangle that has the centre on a side."""
        centre, *rim = step.instance["on"]
        place = {name: complex(*self.figure.points[name]) for name in (centre, *rim)}
        for apex in rim:
            a, b = (point for point in rim if point != apex)
            if abs(place[a] + place[b] - 2 * place[centre]) < VISIBLE * abs(place[a] - place[b]):
                return fill("${∡012} = 90°$ on the diameter {02} through {3}", (a, apex, b, centre))
        return ()

    def _in_order(self, points: Iterable[str]) -> list[str]:
        return sorted(set(points), key=list(self.figure.points).index)

    def _circle(self, index: int, rim: Sequence[str]) -> Prose:
        circle = self.circles.at(index, self._now)
        if circle and circle.name:
            return (Math(circle.name),)
        return fill("circle {}", self._in_order(rim))

    def _centre(self, indices: Iterable[int]) -> Prose:
        """For a circle that is known by its radii, unless its name tells that."""
        for index in indices:
            step, circle = self.steps[index], self.circles.at(index, self._now)
            is_told = circle and circle.name and circle.centre
            if step.rule == "equal radii" and index not in self._numbers and not is_told:
                return (" with centre ", names(step.instance["on"][:1]))
        return ()

    def _clause(self, index: int) -> Prose:
        fact = self._numbering.facts[index]
        if self._numbering.roles[index] == Role.GIVEN:
            return hypothesis(fact, self.figure.points)
        if self._numbering.is_passing_theorem(index):
            return (*claim(fact), " (", *self._in_passing(index), ")")
        return claim(fact)

    def _in_passing(self, index: int) -> Prose:
        step = self.steps[index]
        on = tuple(step.instance["on"])
        match step.rule:
            case "central angle":
                return claim(Predicate("circle", (on[0], *self._in_order(on[1:]))))
            case "power of a point":
                sources = self._numbering.sources(step.premises)
                known = next((i for i in sources if self.circles.at(i, self._now)), index)
                circle = (*self._circle(known, on[1:]), *self._centre(sources))
                return ("the power of ", names(on[:1]), " in ", *circle)
        words = (
            fill(_IN_PASSING[step.rule], on) if step.rule in _IN_PASSING else theorem(step.rule, on)
        )
        return (*words, *self._because(index)) if step.rule.startswith(_NEEDING_GROUNDS) else words

    def _because(self, index: int) -> Prose:
        grounds = self.grounds(self._numbering.sources(self.steps[index].premises))
        return (", as ", *grounds) if grounds else ()


def worded(
    index: int, argument: Argument, citations: Citations, local: Collection[Claim]
) -> SolutionStep:
    steps, figure = citations.steps, citations.figure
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
        claim=_claim(index, argument, citations.circles),
        reason=reason,
        cites=citations.numbers(cited),
        chain=tuple(link for chain in chains for link in _links(chain, citations, local)),
        facts=(steps[index].fact, *filter(None, [argument.goal])),
        support=citations.facts(argument.sources),
        is_local=any(fact in local for fact in stated),
    )


def _claim(index: int, argument: Argument, circles: Circles) -> Prose:
    fact, goal, circle = argument.fact, argument.goal, circles.at(index, index)
    if argument.angle_sum:
        return (Math(" = ".join(map(str, argument.angle_sum))),)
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
    yield Link((Math(left),))
    if not chain.moves:
        numbers, facts = citations.numbers(chain.lines), citations.facts(chain.sources)
        yield Link((Math(f"= {right}"),), ("the same two lines",), numbers, facts)
    for move in chain.moves:
        reason, numbers = citations.reason(move), citations.numbers(move.sources + move.lines)
        if plain(reason) == f"{left} = {move.result}":
            reason = ("shown above",) if citations.numbers(move.sources) else ("given",)
        left = str(move.result)
        facts = citations.facts(move.sources + move.lines + chain.coincidences)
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
        mirrored = words + fill(", in it and {△345}", fact.points)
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
                for ends in groups_of(2, points):
                    powers[tuple(sorted(ends))] += sign
            terms = tuple((power, ends) for ends, power in powers.items() if power)
            factor = str(Expression("log", terms, abs(product.terms[0][0] / model.terms[0][0])))
            if factor == "1":
                return ("putting equal products into ", *claim(model))
            return ("multiplying each term of ", *claim(model), " by ", Math(factor))
    return theorem("rescale", ())
