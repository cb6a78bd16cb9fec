"""The sentences of one step: its equations with their reasons, and then what follows from them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from tgfast.language.facts import Claim, Fact
from tgfast.language.notation import shared_vertex
from tgfast.report.document import Link, Math, Prose, Sentence, capitalised, in_a_row, plain
from tgfast.report.solution.arguments import Argument
from tgfast.report.solution.circle_names import Circles
from tgfast.report.solution.displays import Equation, equations_of
from tgfast.report.solution.fact_kinds import isosceles_of, kind_of
from tgfast.report.solution.grounds import Grounds
from tgfast.report.solution.maps import Maps, inverted, is_plain_reflection, mirror_of
from tgfast.report.solution.notation import Notation
from tgfast.report.solution.phrases import cited, fill, meaning, names, theorem
from tgfast.report.solution.reasons import Reason, distinct, is_formula, listed, noun, reasoned
from tgfast.report.solution.special_steps import case_of, projection, rescaling

IN_THE_FIGURE = "in the configuration shown"
_LONGEST = 190  # characters of a sentence that has its conclusion too
_MOST_SHARED = 2  # reasons of equations that share a sentence
_LONGEST_SHARED = 90  # characters of their formulas
# Rules that need a midpoint only for the line that it is on.
_OF_LINES = frozenset(
    {"cross-ratio", "Pappus", "Pascal", "Pascal converse", "Desargues", "Menelaus", "Ceva"}
    | {"power of a point", "radical centre", "bisector ratio", "complete quadrilateral"}
)


_ALIKE = ("simtri", "contri")


@dataclass
class _Draft:
    """A sentence without its full stop."""

    words: Prose
    display: tuple[Link, ...] = ()


class Asked(NamedTuple):
    """The statement's words. They stand for a goal, or else are said to be its meaning."""

    words: Mapping[Fact, Prose]
    meaning: Prose


class Writer:
    """Words the steps in their order."""

    def __init__(
        self,
        notation: Notation,
        circles: Circles,
        maps: Maps,
        asked: Asked,
        local: Collection[Claim],
        times: Mapping[int, int],
    ) -> None:
        self._notation, self._circles, self._maps = notation, circles, maps
        self._arguer, self._roles = notation.arguer, notation.arguer.roles
        self._asked, self._meaning, self._local = asked.words, asked.meaning, local
        self.numbers: dict[int, int] = {}  # of the claims so far, by step
        self.grounds = Grounds(notation, circles, self.numbers)
        self.times = times
        self._last: frozenset[int] = frozenset()  # the steps that the sentence before concluded
        self._turns, self._lead = count(), ""
        self.marked = 0  # steps that hold only in some configurations

    def begin_paragraph(self, lead: str) -> None:
        self._last, self._lead = frozenset(), lead

    def statement(self, index: int) -> Prose:
        """Of a step's fact, as it is first said."""
        argument = self._arguer.arguments[index]
        fact, time = argument.goal or argument.fact, self.times[index]
        if fact in self._asked:
            return self._asked[fact]
        if kind_of(fact) == "cyclic":
            rim = self.grounds.around(fact.points)
            circle = self._circles.through(rim, time + 1)
            if circle and circle.name and self._circles.new.get(circle.name) == time:
                return (names(rim), " lie on a circle ", Math(circle.name))
            for known in (each for each in self._circles.known(time) if each.name):
                if len(news := set(rim) - set(known.through)) == 1:
                    return (names(news), " lies on ", Math(str(known.name)))
            return (names(rim), " are concyclic")
        return self._notation.fact(fact)

    def statements(self, group: Sequence[int]) -> Prose:
        first, *others = map(self.statement, group)
        if (
            others
            and len({each[1:] for each in (first, *others)}) == 1
            and plain(first[1:2]).startswith(" are ")
        ):
            return (*first, ", and so are ", *in_a_row((each[:1] for each in others), ", and "))
        return in_a_row((first, *others), " and " if len(first) == 1 else ", and ")

    def sentences(self, group: Sequence[int], is_claimed: bool) -> list[Sentence]:
        """Of a step and its copies. If it `is_claimed`, the reader has just read what it says."""
        index, steps, arguments = group[0], self._roles.steps, self._arguer.arguments
        argument, start = arguments[index], len(self._notation.written)
        self.grounds.now = self.times[index]
        is_joint = [
            bool(steps[i].citation) and steps[i].citation == steps[index].citation for i in group
        ]
        together = [index, *(i for i, joins in zip(group[1:], is_joint[1:], strict=True) if joins)]
        copies = [each for each in group if each not in together]
        drafts = self._drafts(together, argument, is_claimed and not copies)
        if any(each in self._local for each in self._notation.written[start:]):
            self.marked += 1
            drafts[0].words = (IN_THE_FIGURE, ", ", *drafts[0].words)
        elif self._lead.endswith(", ") or plain(drafts[0].words).startswith("we "):
            drafts[0].words = (self._lead, *drafts[0].words)
        self._lead = ""
        self._last = frozenset(group)
        facts = tuple(steps[each].fact for each in together) + tuple(filter(None, [argument.goal]))
        support = tuple(dict.fromkeys(self._roles.facts[each] for each in argument.sources))
        found = [
            Sentence(
                capitalised(*each.words, "" if each.display else "."), each.display, facts, support
            )
            for each in drafts
        ]
        if copies:
            own = tuple(f for i in copies for f in (steps[i].fact, arguments[i].goal) if f)
            found.append(Sentence(("Similarly, ", *self.statements(copies), "."), facts=own))
        return found

    def _drafts(self, group: Sequence[int], argument: Argument, is_claimed: bool) -> list[_Draft]:
        index, step = group[0], self._roles.steps[group[0]]
        conclusion = self.statements(group)
        if short := self._by_map(index, argument, conclusion):
            return [_Draft(short)]
        equations, extra = self._premises(index, argument)
        why, via = self._reasons(index, argument, equations)
        opening: list[_Draft] = []
        if argument.rule.startswith("inversion"):
            naming, via = inverted(argument.rule, (*step.instance["on"],), self._notation.points)
            opening, why = [_Draft(naming)], ("the formulas for inversion",)
        if argument.factor > 1 and (not equations or "∡" in equations[-1].ends[0]):
            why = (f"dividing by {argument.factor}, with the figure to choose the value,",)
        is_alone = len(argument.chains) == 1 and bool(equations) and not (why or via or extra)
        is_last = index == max(self.times, key=self.times.__getitem__)
        if is_alone and _says(equations[-1], conclusion):
            if not (is_last and self._meaning):
                return self._shown(equations)
            conclusion, is_last = self._meaning, False
        if is_claimed and len(group) == 1 and not via:
            conclusion = _in_brief(argument) or conclusion
        if (
            via
            and plain(via) != plain(conclusion)
            and not ("tangent" in plain(via) and "tangent" in plain(conclusion))
        ):
            conclusion = (*via, ", and hence ", *conclusion)
        tests = (
            _test(argument),
            _shared_angle(argument) * bool(equations),
            case_of(step, self._notation),
        )
        if asides := [part for each in tests if each for part in ("; ", *each)]:
            conclusion += (" (", *asides[1:], ")")
        if is_last and self._meaning:
            conclusion += (", which means that ", *self._meaning)
        if remark := self._maps.remark(index):
            conclusion += (". ", *capitalised(*remark))
        reasons = [*extra, *[noun(why)] * bool(why)]
        if not equations:
            return [*opening, _Draft(self._after(reasons, conclusion))]
        drafts = [*opening, *self._shown(equations)]
        is_long = drafts[-1].display or len(plain(drafts[-1].words + conclusion)) > _LONGEST
        if reasons:
            return [*drafts, _Draft(reasoned(reasons, conclusion, follows=True))]
        if is_long or (len(drafts) > 1 and len(argument.chains) > 1):
            return [*drafts, _Draft((self._hence(), *conclusion))]
        drafts[-1].words += (", so ", *conclusion)
        return drafts

    def _premises(self, index: int, argument: Argument) -> tuple[list[Equation], list[Reason]]:
        roles, said = self._roles, list(argument.cited)
        if argument.rule in _OF_LINES:
            said = [i for i in said if kind_of(roles.facts[i]) != "midp"]
        if roles.steps[index].citation:  # its phrase says which definitions it rests on
            said = [i for i in said if roles.asserted_among([i])]
        extra = self.grounds.of_steps(said)
        equations = [
            each
            for chain in argument.chains
            if chain.sources or len(argument.chains) == 1 or kind_of(argument.fact) not in _ALIKE
            for each in equations_of(chain, argument.factor, self.grounds, self._notation)
        ]
        if self._is_evident(argument, equations):
            offers = (offer for chain in argument.chains for offer in chain.offers)
            if kind_of(argument.fact) == "cyclic":
                return [], self.grounds.of_steps(argument.sources)
            known = self.grounds.of_steps(i for chain in argument.chains for i in chain.known)
            found = [reason for offer in offers for reason in self.grounds.of_offer(offer)]
            return [], distinct([*found, *known, *extra])
        return equations, extra

    def _hence(self) -> str:
        return ("hence ", "thus ", "therefore ")[next(self._turns) % 3]

    def _reasons(
        self, index: int, argument: Argument, equations: Sequence[Equation]
    ) -> tuple[Prose, Prose]:
        """The theorem that it applies, or else what its premises amount to."""
        step, places = self._roles.steps[index], self._notation.points
        on, rule = step.instance.get("on", ()), argument.rule
        if step.citation:
            return cited(step.citation), ()
        if rule in ("power of a point", "power by tangent"):
            tangent = meaning(rule, on, places) if equations else ()
            power = fill("the power of {0} with respect to ", on) + self.grounds.circle(on[1:])
            return () if tangent else power, tangent
        facts = (self._roles.facts[each] for each in argument.sources)
        if rule == "centre on radius" and any(
            kind_of(f) == "midp" and f.points[0] == on[0] for f in facts
        ):
            return (), ()  # the middle of a hypotenuse
        if rule == "rescale":
            return rescaling(step, self._roles.steps), ()
        if rule.startswith("cross-ratio"):
            return projection(rule, on, self._roles.figure)
        return theorem(rule, on), meaning(rule, on, places, step.instance.get("curves", ()))

    def _by_map(self, index: int, argument: Argument, conclusion: Prose) -> Prose:
        if own := self._maps.giving.get(index):
            is_pair = argument.fact.points[0] == argument.fact.points[3] == own.centre
            start = "spiral similarities come in pairs, so " if is_pair else ""
            if own.kind == "spiral similarity" and start:
                return (start, *conclusion)
            return reasoned([noun(own.name)], conclusion)
        if is_plain_reflection(argument, self._arguer):
            mirror = fill("{2} and {3} are symmetric about {01}, and so ", mirror_of(argument.fact))
            return self._after(self.grounds.of_steps(argument.sources), (*mirror, *conclusion))
        return ()

    def _is_evident(self, argument: Argument, equations: Sequence[Equation]) -> bool:
        """Whether its reasons say all that its equations would."""
        offers = [offer for chain in argument.chains for offer in chain.offers]
        kinds = {kind_of(self._roles.facts[offer.sources[0]]) for offer in offers}
        if argument.factor > 1 or any(each.display for each in equations):
            return False
        if kind_of(argument.fact) in ("simtri", "contri"):
            return kinds == {"para"} and all(len(chain.offers) <= 1 for chain in argument.chains)
        if kind_of(argument.fact) == "cyclic":
            return [(o.law, set(o.on)) for o in offers] == [
                ("inscribed", set(argument.fact.points))
            ]
        if argument.rule == "power by tangent":
            return [offer.law for offer in offers] == ["tangent"]
        is_one = (
            len(offers) == 1
            and argument.test == (argument.fact,)
            and len(argument.chains[0].lines) == 2
        )
        return is_one and kind_of(argument.fact) in ("cong", "perp", "para")

    def _after(self, reasons: Sequence[Reason], words: Prose, is_further: bool = False) -> Prose:
        """What the last sentence has just said is not repeated."""
        others = [r for r in reasons if is_further or not (r.steps and r.steps <= self._last)]
        follows, start = len(others) < len(reasons), "also, " * is_further
        if others:
            return (start, *reasoned(others, words, follows))
        if follows:
            return (self._hence(), *words)
        return (start or ("we have " if is_formula(words) else "note that "), *words)

    def _shown(self, equations: Sequence[Equation]) -> list[_Draft]:
        drafts = []
        for at, (reasons, formula, display, _, combines, verb) in enumerate(_shared(equations)):
            if display:
                since = ("since ", *listed(reasons), ", ") if reasons else ()
                words = (*since, "we also have" if at else "we have")
            elif combines > 1:
                since = ("as ", *listed(reasons), ", ") if reasons else ()
                if all(len(each.words) == 1 or each.is_noun for each in reasons):
                    using = (" and using ", *listed(reasons)) if reasons else ()
                    words = (f"{verb} these", *using, ", we get ", *formula)
                else:
                    words = (*since, f"{verb} these gives ", *formula)
            elif combines:
                words = reasoned(reasons, formula, True) if reasons else ("that is, ", *formula)
            else:
                words = self._after(reasons, formula, at > 0)
            drafts.append(_Draft(words, display))
        return drafts


def _shared(equations: Sequence[Equation]) -> list[Equation]:
    """Short equations with few reasons between them stand in one sentence."""
    groups = [[equations[0]]]
    for each in equations[1:]:
        group = [*groups[-1], each]
        reasons = distinct(reason for member in group for reason in member.reasons)
        is_few = len(reasons) <= max(_MOST_SHARED, *(len(member.reasons) for member in group))
        length = sum(len(plain(member.formula)) for member in group)
        is_short = length <= _LONGEST_SHARED + 30 * (len(reasons) < 2)
        if is_few and is_short and not any(member.display or member.combines for member in group):
            groups[-1] = group
        else:
            groups.append([each])
    return [
        group[-1]._replace(
            reasons=distinct(reason for each in group for reason in each.reasons),
            formula=in_a_row(each.formula for each in group),
        )
        for group in groups
    ]


def _in_brief(argument: Argument) -> Prose:
    """For the end of a claim's proof."""
    count = {3: "three", 4: "four"}.get(len(set(argument.fact.points)))
    match kind_of(argument.fact):
        case "cyclic" | "coll" as kind if count:
            return (f"the {count} points are {'concyclic' if kind == 'cyclic' else 'collinear'}",)
        case "simtri" | "contri" as kind if not isosceles_of(argument.fact):
            return (f"the triangles are {'similar' if kind == 'simtri' else 'congruent'}",)
    return ()


def _says(equation: Equation, conclusion: Prose) -> bool:
    """In any order of the letters, since the chain is known to be of that fact."""
    return sorted(" = ".join(equation.ends)) == sorted(plain(conclusion))


def _shared_angle(argument: Argument) -> Prose:
    """Of two similar triangles, where it lies between the same lines."""
    for chain in argument.chains if kind_of(argument.fact) in _ALIKE else ():
        corners = [shared_vertex(angle) for _, angle in chain.sides.left.terms if len(angle) == 4]
        if not chain.sources and corners and corners[0]:
            return fill("the angles at {1} are equal", corners[0])
    return ()


def _test(argument: Argument) -> Prose:
    """For similar triangles, unless it is the usual one."""
    test = argument.rule.removeprefix("similar by ")
    if test in ("SAS", "SSS", "SSA"):
        return (test,)
    is_congruence = kind_of(argument.fact) == "contri" and not isosceles_of(argument.fact)
    return ("ASA",) * (test == "AA" and is_congruence)
