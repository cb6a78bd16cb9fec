"""What reasons take for granted and the statement does not say: a centre, a tangent, an arc.

Each is explained once: beside the reason that names it, or else in a sentence before the step.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tgfast.language.incidence import radii_of
from tgfast.language.notation import write_points
from tgfast.proof.steps import Citation, Step
from tgfast.report.document import Math, Prose, plain
from tgfast.report.solution.equalities import INCENTRE_ANGLE
from tgfast.report.solution.fact_kinds import kind_of
from tgfast.report.solution.labels import SECANTS, Labels
from tgfast.report.solution.phrases import fill, names
from tgfast.report.solution.reasons import (
    CENTRE,
    Reason,
    as_reason,
    clause,
    distinct,
    listed,
    reasoned,
)
from tgfast.report.solution.roles import ALTITUDE, Role

_OF_CENTRES = ("half a central angle", "tangent and chord")
_HIDDEN_AXES = ("kite", ALTITUDE)
INCENTRES = ("InCenter", "InCircle", "ExCenter", "ExCircle")
_OF_SYMMETRY = re.compile("symmetric|bisect|reflection|tangents|lies on circle|chords of")
_TOUCHING = re.compile("tangent|touch|incircle|excircle")  # as a statement gives a tangent
_MOST_ASIDE = 2  # reasons
_OF_LOCI = ("coll", "cyclic")


def is_about_a_centre(step: Step) -> bool:
    return step.citation.name in _OF_CENTRES if step.citation else step.rule == "central angle"


def takes_no_midpoint(citation: Citation | None) -> bool:
    return citation is not None and {"midp", "cong"}.isdisjoint(map(kind_of, citation.hypotheses))


class Note(NamedTuple):
    premises: Sequence[Reason]
    fact: Reason
    sequel: Reason | None = None  # what the fact then gives


class Notes:
    """`told` is the statement's text. `reasons_of` words some steps, for a link if it is asked."""

    def __init__(
        self, labels: Labels, told: str, reasons_of: Callable[[Iterable[int], bool], list[Reason]]
    ) -> None:
        self._labels, self._told, self._reasons_of = labels, told, reasons_of
        self._roles = labels.notation.arguer.roles
        self.made: list[Note] = []
        self._explained: set[str] = set()
        self._said = 0

    def news(self) -> Iterator[tuple[Prose, list[Reason]]]:
        """Sentences, each with the facts of one kind that it says."""
        news, self._said = self.made[self._said :], len(self.made)
        kinds = [e.fact if e.sequel or e.fact.template == "{}" else e.fact.template for e in news]
        for kind in dict.fromkeys(kinds):
            own = [each for each, its in zip(news, kinds, strict=True) if its == kind]
            own.sort(key=lambda each: plain(each.fact.words))
            premises = distinct(reason for each in own for reason in each.premises)
            facts, sequel = [each.fact for each in own], own[0].sequel
            words = (*listed(facts), *((", so ", *sequel.words) if sequel else ()))
            yield reasoned(premises, words), [*facts, *filter(None, [sequel])]

    def add(self, premises: Sequence[Reason], fact: Reason, sequel: Reason | None = None) -> None:
        is_said = any(plain(each.words) == plain(fact.words) for each in premises)
        self.made += [Note(premises, fact, sequel)] * bool(premises and not is_said)

    def because(self, reason: Reason, others: Sequence[Reason]) -> Reason:
        """Brackets do not nest, and hold few reasons: the others come in a sentence before."""
        if len(others) == 1 and others[0].aside[:1] == ("as ",):
            self.add([clause(others[0].aside[1:])], others[0]._replace(aside=()), reason)
            return reason
        if len(others) > _MOST_ASIDE or any(each.aside for each in others):
            self.add(others, reason._replace(claims=()))
            return reason
        return reason.because(others)

    def mirror(self, copies: Iterable[int]) -> None:
        """A centre that has just been explained is followed by those that "Similarly" will use."""
        roles = self._roles
        if any(each.fact.template == CENTRE for each in self.made[self._said :]):
            for index in roles.sources(i for copy in copies for i in roles.steps[copy].premises):
                if is_about_a_centre(roles.steps[index]) and not roles.asserted_among([index]):
                    self.centre(index)

    def _is_new(self, fact: Reason) -> bool:
        is_new = plain(fact.words) not in self._explained
        self._explained.add(plain(fact.words))
        return is_new

    def why(self, fact: Reason, premises: Iterable[int], is_derived: bool = False) -> list[Reason]:
        """Nothing if the statement has as good as said it."""
        roles, words = self._roles, plain(fact.words)
        premises = [i for i in premises if kind_of(roles.facts[i]) not in _OF_LOCI]
        shown = (kind_of(roles.facts[i]) for i in roles.asserted_among(premises))
        is_derived |= any(kind not in _OF_LOCI for kind in shown)
        is_derived |= not self._labels.notation.is_terse and any(map(self._is_news, premises))
        is_untold = "tangent to" in words and not _TOUCHING.search(self._told)
        is_wanted = (is_derived or is_untold) and self._is_new(fact)
        return self._reasons_of(premises, True) if is_wanted else []

    def _is_news(self, index: int) -> bool:
        """Whether it gives a direction by a theorem, which a reader would have to find."""
        roles = self._roles
        is_theorem = roles.is_passing_theorem(index) and not roles.is_by_definition(index)
        return is_theorem and kind_of(roles.facts[index]) in ("para", "perp")

    def why_school(self, index: int) -> list[Reason]:
        """A plain symmetry needs no reason, but what it rests on may."""
        roles, citation = self._roles, self._roles.steps[index].citation
        if not citation or roles.of[index] != Role.PASSING:
            return []
        premises, is_derived = roles.sources(roles.steps[index].premises), False
        if citation.name in _OF_CENTRES:
            is_derived = self.centre(index)
            premises = [i for i in premises if kind_of(roles.facts[i]) == "perp"]
        if citation.name == SECANTS[1] and (own := self._tangents(premises)):
            return self.why_school(own[0])
        if takes_no_midpoint(citation) or "midpoint of the" in citation.words:
            premises = [i for i in premises if kind_of(roles.facts[i]) != "midp"]
        if citation.name == "intercept theorem":  # its words are the parallels themselves
            premises = [
                i
                for i in premises
                if roles.of[i] != Role.ASSERTED or kind_of(roles.facts[i]) != "para"
            ]
        is_derived |= citation.words.endswith("with equal base angles")
        if citation.name == INCENTRE_ANGLE:
            is_derived = not roles.is_made_by(citation.roles["I"], INCENTRES)
        if citation.name in _HIDDEN_AXES and not any(map(roles.reflected, citation.roles.values())):
            fact = as_reason(self._labels.citation(citation))
            return self._of_axis(citation, premises) * self._is_new(fact)
        if citation.name == "midpoint of an arc":
            chords = [i for i in premises if radii_of(roles.facts[i])[:1] == (citation.roles["M"],)]
            fact = as_reason(self._labels.citation(citation))
            is_made = "arc " in self._told and not roles.asserted_among(chords)
            if not is_made and self._is_new(fact):
                return [clause(fill("${01} = {02}$", [citation.roles[role] for role in "MBC"]))]
        if unstated := self._of_parallels(index, citation) or self._of_line(citation, premises):
            return unstated * self._is_new(as_reason(self._labels.citation(citation)))
        if _OF_SYMMETRY.search(citation.words) or citation.name == "midpoint of an arc":
            for each in premises:
                self.school(each)
            return []
        return self.why(as_reason(self._labels.citation(citation)), premises, is_derived)

    def _of_parallels(self, index: int, citation: Citation) -> list[Reason]:
        """The sides of a parallelogram, if it took an angle chase to see that they are parallel."""
        roles = self._roles
        sides = [i for i in roles.steps[index].premises if kind_of(roles.facts[i]) == "para"]
        chased = [
            i
            for i in sides
            if roles.of[i] == Role.FOLDED
            and any(kind_of(roles.facts[j]) == "eqangle" for j in roles.sources([i]))
        ]
        if not chased or "is a parallelogram" not in citation.words:
            return []
        return [
            clause(self._labels.notation.fact(roles.facts[i])).because(
                self._reasons_of(roles.sources([i]), True) if i in chased else ()
            )
            for i in sides
        ]

    def _of_line(self, citation: Citation, premises: Sequence[int]) -> list[Reason]:
        """An axis that is known under other points, and the line that was shown to join them."""
        roles = self._roles
        lines = [
            i
            for i in premises
            if roles.of[i] == Role.ASSERTED and kind_of(roles.facts[i]) == "coll"
        ]
        axes = [i for i in premises if self._is_news(i)]
        is_renamed = lines and axes and _OF_SYMMETRY.search(citation.words)
        return self._reasons_of([*axes, *lines], True) if is_renamed else []

    def _of_axis(self, citation: Citation, premises: Sequence[int]) -> list[Reason]:
        if citation.name != "kite":
            return self._reasons_of(premises, False)
        on = [citation.roles[role] for role in "OPAB"]
        is_plain = all(self._roles.of[index] == Role.GIVEN for index in premises)
        return [clause(fill(f"${{{n}2}} = {{{n}3}}$", on)) for n in "01" if is_plain]

    def school(self, index: int) -> None:
        """For a school fact whose own words are not said."""
        if (why := self.why_school(index)) and (citation := self._roles.steps[index].citation):
            self.add(why, as_reason(self._labels.citation(citation)))

    def tangent(self, fact: Reason, premises: Sequence[int]) -> None:
        """Equal angles that a tangent gave are no reason for that tangent."""
        if own := self._tangents(premises):
            self.school(own[0])
        else:
            self.add(self.why(fact, premises), fact)

    def _tangents(self, premises: Sequence[int]) -> list[int]:
        cited = {index: self._roles.steps[index].citation for index in premises}
        return [index for index, each in cited.items() if each and each.name == _OF_CENTRES[1]]

    def centre(self, index: int) -> bool:
        """For a step about a circle with its centre. Returns whether that is a derived one."""
        step = self._roles.steps[index]
        own = step.citation and [step.citation.roles[role] for role in "OABC"]
        centre, *rim = own or step.instance["on"]
        return self.circle(centre, rim, [index])

    def circle(self, centre: str, rim: Sequence[str], steps: Sequence[int]) -> bool:
        """Says that the radii on which these steps rest make this the centre, if that is news."""
        roles, labels = self._roles, self._labels
        under = roles.sources(i for index in steps for i in roles.steps[index].premises)
        radii = [index for index in under if roles.centre_of(index) == centre]
        is_given = all(map(roles.is_plain, radii)) and not roles.shown_radii(radii)
        drawn = [each for each in labels.circles.given(centre) if {*rim} <= {*each.through}]
        is_made = roles.is_made_as_centre(centre) and not self._are_images(rim, radii)
        if any(each.name for each in drawn) or (is_given and (is_made or drawn)):
            return False
        shown = (roles.facts[each] for each in roles.asserted_among(radii))
        is_shown = any(kind_of(each) == "circle" and each.points[0] == centre for each in shown)
        fact, news = labels.centre(centre, rim), set(rim)
        for circle in (c for c in labels.circles.given(centre) if news.intersection(c.through)):
            news -= {*circle.through}
            if circle.name and len(news) == 1:
                fact = clause((names(news), " lies on ", Math(circle.name)))
        is_told = labels.circles.is_said(centre, rim, labels.now)
        if roles.of[steps[0]] == Role.PASSING and not (is_shown or is_told) and self._is_new(fact):
            self.add([self.radii(centre, labels.in_order(rim), radii)], fact)
        return True

    def _are_images(self, rim: Sequence[str], radii: Iterable[int]) -> bool:
        """Whether only a reflection gives one of these radii."""
        roles = self._roles
        facts = (roles.facts[index] for index in radii)
        drawn = {point for fact in facts if kind_of(fact) == "circle" for point in fact.points}
        return any(on[0] in rim for p in rim if p not in drawn and (on := roles.reflected(p)))

    def radii(self, centre: str, rim: Sequence[str], sources: Sequence[int]) -> Reason:
        """As one row. Of the radii of a circle that the reader knows, one stands for all."""
        roles, circles = self._roles, self._labels.circles.given(centre, self._labels.now)
        own = next((c.through for c in circles if 1 < len({*rim} & {*c.through}) < len(rim)), ())
        ends = [point for point in rim if point not in own]
        direct = [
            {*roles.facts[i].points}
            for i in (*sources, *roles.asserted_among(sources))
            if not roles.steps[i].rule.endswith("chase") and kind_of(roles.facts[i]) != "circle"
        ]
        direct += ({point, *roles.reflected(point)[:1]} for point in rim)
        partners = {point for each in direct if each.intersection(ends) for point in each}
        ends += sorted(own, key=lambda point: (point not in partners, point not in rim))[:1]
        row = clause((Math(" = ".join(write_points((centre, end)) for end in ends)),))
        claims = (n for each in self._reasons_of(sources, True) for n in each.claims)
        row = row._replace(claims=(*claims,), is_sequel=True)
        if not self._is_new(clause((str(sorted({centre, *ends})),))):
            return row
        theorems = [i for i in sources if not (roles.centre_of(i) and roles.is_plain(i))]
        if self._are_images(rim, sources) and not theorems and not roles.shown_radii(sources):
            return row._replace(aside=("by reflection",))
        found = self._reasons_of(theorems or (i for i in sources if not roles.is_evident(i)), True)
        return row.because([each for each in found if each.words[1:] or "△" in plain(each.words)])
