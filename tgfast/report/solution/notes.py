"""What reasons take for granted and the statement does not say: a centre, a tangent, an arc.

Each is explained once: beside the reason that names it, or else in a sentence before the step.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tgfast.proof.steps import Citation, Step
from tgfast.report.document import Prose, plain
from tgfast.report.solution.equalities import INCENTRE_ANGLE
from tgfast.report.solution.fact_kinds import kind_of
from tgfast.report.solution.labels import SECANTS, Labels
from tgfast.report.solution.phrases import fill
from tgfast.report.solution.reasons import Reason, as_reason, clause, distinct, listed, reasoned
from tgfast.report.solution.roles import LENGTHS, Role

_OF_CENTRES = ("half a central angle", "tangent and chord")
_HIDDEN_AXES = ("kite", "bisector that is an altitude")
_INCENTRES = ("InCenter", "InCircle", "ExCenter", "ExCircle")
_OF_SYMMETRY = re.compile("symmetric|bisect|reflection|tangents|lies on circle|chords of")
# By the words of a reason: those by which the statement may have given it.
_TOLD = {"tangent to": "tangent|touch|incircle|excircle", "an arc": "arc "}
_OF_LOCI = ("coll", "cyclic")


def is_about_a_centre(step: Step) -> bool:
    return step.citation.name in _OF_CENTRES if step.citation else step.rule == "central angle"


def takes_no_midpoint(citation: Citation | None) -> bool:
    return citation is not None and {"midp", "cong"}.isdisjoint(map(kind_of, citation.hypotheses))


class Note(NamedTuple):
    premises: Sequence[Reason]
    fact: Reason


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
        kinds = [e.fact if e.fact.template == "{}" else e.fact.template for e in news]
        for kind in dict.fromkeys(kinds):
            own = [each for each, its in zip(news, kinds, strict=True) if its == kind]
            own.sort(key=lambda each: plain(each.fact.words))
            premises = distinct(reason for each in own for reason in each.premises)
            facts = [each.fact for each in own]
            yield reasoned(premises, listed(facts)), facts

    def add(self, premises: Sequence[Reason], fact: Reason) -> None:
        is_said = any(plain(each.words) == plain(fact.words) for each in premises)
        self.made += [Note(premises, fact)] * bool(premises and not is_said)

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
        is_untold = any(w in words and not re.search(s, self._told) for w, s in _TOLD.items())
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
        if takes_no_midpoint(citation):
            premises = [i for i in premises if kind_of(roles.facts[i]) != "midp"]
        if citation.name == INCENTRE_ANGLE:
            is_derived = not roles.is_made_by(citation.roles["I"], _INCENTRES)
        if citation.name in _HIDDEN_AXES and not any(map(roles.reflected, citation.roles.values())):
            fact = as_reason(self._labels.citation(citation))
            return self._of_axis(citation, premises) * self._is_new(fact)
        if _OF_SYMMETRY.search(citation.words) or citation.name == "midpoint of an arc":
            for each in premises:
                self.school(each)
            return []
        return self.why(as_reason(self._labels.citation(citation)), premises, is_derived)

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
        roles, labels, step = self._roles, self._labels, self._roles.steps[index]
        own = step.citation and [step.citation.roles[role] for role in "OABC"]
        centre, *rim = own or step.instance["on"]
        known = labels.circles.about(centre, rim[0], 0)
        if roles.is_made_as_centre(centre) or (known and known.name):
            return False
        shown = (roles.facts[each] for each in roles.asserted_among([index]))
        is_shown = any(kind_of(each) == "circle" and each.points[0] == centre for each in shown)
        fact = labels.centre(centre, rim)
        if roles.of[index] == Role.PASSING and not is_shown and self._is_new(fact):
            self.add([self._radii(index, (centre, *labels.in_order(rim)))], fact)
        return True

    def _radii(self, index: int, on: Sequence[str]) -> Reason:
        roles, reason = self._roles, clause(fill("${01} = {02} = {03}$", on))
        premises = [
            i
            for i in roles.sources(roles.steps[index].premises)
            if kind_of(roles.facts[i]) in LENGTHS and on[0] in roles.facts[i].points
        ]
        found = self._reasons_of(premises, True)
        reason = reason._replace(claims=tuple(number for each in found for number in each.claims))
        mirrored = {
            p
            for image in on[1:]
            for p in (image, *roles.reflected(image)[:1])
            if roles.reflected(image)
        }
        if mirrored == set(on[1:]):
            return reason._replace(aside=("by reflection",))
        return reason.because([each for each in found if len(each.words) > 1 and not each.aside])
