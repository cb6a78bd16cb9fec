"""The reasons for a link or a step, in the words by which a reader knows them."""

from collections.abc import Iterable, Sequence

from tgfast.language.facts import Fact, Predicate
from tgfast.language.incidence import radii_of
from tgfast.proof.steps import CHASES, Citation
from tgfast.report.document import Math, Prose, plain
from tgfast.report.solution import reasons
from tgfast.report.solution.configuration import between, with_arc
from tgfast.report.solution.equalities import Offer
from tgfast.report.solution.fact_kinds import is_bisector, kind_of
from tgfast.report.solution.labels import SECANTS, Labels, run
from tgfast.report.solution.notes import INCENTRES, Notes
from tgfast.report.solution.phrases import fill, meaning, names, theorem
from tgfast.report.solution.reasons import Reason, as_reason, clause, distinct, noun
from tgfast.report.solution.recasting import tangent_of
from tgfast.report.solution.roles import Role

_DISTANCES = "distances from the sides of an angle"


class Grounds:
    """`told` is the statement's text."""

    def __init__(self, labels: Labels, told: str) -> None:
        self.labels, self.notation = labels, labels.notation
        self._roles, self.notes = labels.notation.arguer.roles, Notes(labels, told, self.of_steps)
        self.numbers: dict[int, int] = {}  # of the claims so far, by step
        self._told: dict[int, int] = {}  # when each step's reason was first given
        self._lines: dict[int, int] = {}  # and when each line was first recalled
        self._said: dict[str, int] = {}  # and when each school fact's words were first said

    def resting(self, reason: Reason, sources: Sequence[int]) -> Reason:
        asserted = self._roles.asserted_among(sources)
        own = (i for i in asserted if i in sources or kind_of(self._roles.facts[i]) != "coll")
        claims = tuple(self.numbers[index] for index in own if index in self.numbers)
        is_circle = all(kind_of(self._roles.facts[index]) == "cyclic" for index in sources)
        is_bare = all(self._roles.of[index] == Role.ASSERTED for index in sources)
        steps = sources if is_bare else asserted * is_circle
        is_theorem = reason.template == reasons.POWER  # its circle or its line is what was claimed
        claims *= not is_theorem
        return reason._replace(steps=frozenset(steps), claims=claims, is_sequel=not steps)

    def is_cited_again(self, citation: Citation | None) -> bool:
        """Whether an earlier sentence has applied this lemma to these points."""
        words = citation and self.labels.filled(citation.words + citation.setting, citation.roles)
        is_particular = bool(
            citation and citation.words.count("{") + citation.setting.count("{") > 3
        )
        return bool(words and is_particular and not self._is_news((*words, "cited")))

    def setting(self, citation: Citation) -> Prose:
        """A lemma is explained where it is first applied to these points."""
        words = self.labels.filled(citation.setting, citation.roles)
        return words * self._is_news(words)

    def of_offer(
        self, offer: Offer, is_linked: bool = True, is_product: bool = False
    ) -> list[Reason]:
        """If it `is_linked`, the reader sees the equality, which may be one of products."""
        on, sources = offer.on, offer.sources
        match offer.law:
            case "inscribed":
                return self._cyclic(sources, on, for_angles=is_linked)
            case "central":
                own = self._roles.steps[sources[0]].instance["on"]  # the radii that were shown
                self.notes.circle(on[0], own[1:] if own[3:] else on[1:], sources)
                reason = self.labels.centre(on[0], on[1:])
            case "diameter":
                reason = Reason(reasons.DIAMETER, (run(*on[1:3]), self.labels.circle(on[1:])))
            case "tangent":
                reason = self.labels.tangent((on[1], on[4]), on[1:4])
                is_derived = self.notes.centre(sources[0])
                reason = self.notes.because(
                    reason, self.notes.why(reason, sources[-1:], is_derived)
                )
            case "lines":
                reason = self._parallels(offer)
                if reason.aside:  # it does more than repeat its sources
                    return [self.resting(reason, sources)._replace(steps=frozenset())]
            case "radii" if not is_linked and self._roles.shown_radii(sources):
                return self.of_steps(sources)
            case "radii":
                reason = clause(fill("${01} = {02}$", on))
            case "ratio lemma":
                reason = Reason(reasons.RATIO_LEMMA, (run(*on[:3], sign="△"),), is_noun=True)
            case "trigonometric Ceva":
                reason = noun(fill("trigonometric Ceva for {3} in {△012}", on))
            case "shown":
                shown = Math(" = ".join(self.notation.chain([*offer.form], 1)))
                return [
                    Reason(reasons.SHOWN, (self.notation.of_two_lines(offer.form) or (shown,),))
                ]
            case "":
                return self._of_secants(offer, is_product) or self.of_steps(sources, is_linked=True)
        return [self.resting(reason, sources)]

    def _parallels(self, offer: Offer) -> Reason:
        reason = clause(self.notation.fact(Predicate("para", offer.on[:4])))
        roles, lines = self._roles, self.notation.arguer.lines

        def both(points: Sequence[str]) -> set[object]:
            return {lines.through(*points[:2]), lines.through(*points[2:4])}

        is_stated = any(
            kind_of(fact) == "para" and both(fact.points) == both(offer.on)
            for index, fact in enumerate(roles.facts)
            if roles.of[index] == Role.GIVEN or index in offer.sources
        )
        if is_stated or not self.is_new(Predicate("para", offer.on[:4])):
            return reason
        if offer.on[4:] and not any(map(self._roles.is_passing_theorem, offer.sources)):
            base = run(*self.notation.line(*offer.on[4:]))
            return reason._replace(aside=("both perpendicular to ", *base))
        return self.notes.because(reason, self.of_steps(offer.sources, is_linked=True))

    def _of_secants(self, offer: Offer, is_product: bool) -> list[Reason]:
        """Two chords, or a chord and a tangent, give a ratio by a pair of similar triangles."""
        index, *_ = offer.sources
        citation, left = self._roles.steps[index].citation, offer.form.left
        if not citation or citation.name not in SECANTS or self._roles.of[index] != Role.PASSING:
            return []
        vertex, *rim = (citation.roles[role] for role in "PABCD" if role in citation.roles)
        if left.table == "direction":
            under = self._roles.sources(self._roles.steps[index].premises)
            circles = [i for i in under if kind_of(self._roles.facts[i]) == "cyclic"]
            return self._cyclic(circles, rim, for_angles=True) if circles and rim[3:] else []
        if is_product:
            self.notes.school(index)
            reason = Reason(reasons.POWER, (run(vertex), self.labels.circle(rim)), is_noun=True)
        else:
            reason = self._with_its_reason(index, is_linked=False)
        return [self.resting(reason, [index])]

    def of_steps(self, indices: Iterable[int], is_linked: bool = False) -> list[Reason]:
        """Points on one circle are said together. A link shows the equality that it uses."""
        found, circles = [], dict[object, list[int]]()
        for index in indices:
            if kind_of(self._roles.facts[index]) == "cyclic":
                circle = self.labels.circles.through(
                    self._roles.facts[index].points, self.labels.now
                )
                circles.setdefault(circle or index, []).append(index)
            elif self._roles.is_passing_theorem(index) and not self._roles.is_evident(index):
                found += self._in_passing(index, is_linked)
            elif self._is_restated(index):
                found += self._of_lengths(index, is_linked)
            elif not self._roles.is_given_line(index):
                found.append(self.resting(self._stated(index), [index]))
        return distinct([*(r for each in circles.values() for r in self._cyclic(each)), *found])

    def of_lines(self, indices: Iterable[int]) -> list[Reason]:
        """Points that were shown to be in line, or to be one, are recalled only once."""
        news = [i for i in indices if self._lines.setdefault(i, self.labels.now) == self.labels.now]
        cited = {index: self._roles.steps[index].citation for index in news}
        plain_ones = [index for index, each in cited.items() if not each or "lie on" in each.words]
        return self.of_steps(plain_ones, True) + self.of_steps(
            i for i in news if i not in plain_ones
        )

    def is_new(self, fact: Fact) -> bool:
        """Whether no earlier step has shown these two lines to be parallel, or perpendicular."""
        ends = (fact.points[:2], fact.points[2:])
        lines = sorted(self.notation.arguer.lines.through(*each) for each in ends)
        return self._is_news((kind_of(fact), str(lines)))

    def _is_restated(self, index: int) -> bool:
        """Whether it only puts together equal lengths, of which some needed a reason."""
        roles, step = self._roles, self._roles.steps[index]
        if roles.of[index] != Role.PASSING or step.rule not in CHASES.values():
            return False
        sources = roles.sources(step.premises)
        is_plain = roles.is_evident(index) and not roles.shown_radii(sources)
        return not is_plain and any(roles.of[i] != Role.GIVEN for i in sources)

    def _of_lengths(self, index: int, is_linked: bool) -> list[Reason]:
        """Equal radii need only the theorem that gave the last of them."""
        roles = self._roles
        sources = roles.sources(roles.steps[index].premises)
        theorems = [i for i in sources if not roles.is_evident(i)]
        centres = {roles.centre_of(i) for i in (index, *sources)}
        if len(theorems) != 1 or len(centres) > 1 or "" in centres or roles.shown_radii(sources):
            return self.of_steps(sources, is_linked)
        found = self.of_steps(theorems, is_linked)
        if is_linked or len(found) > 1:
            return found
        third, aside = (
            {*roles.facts[theorems[0]].points} - {*roles.facts[index].points},
            found[0].aside,
        )
        if len(third) == 1 and roles.is_plain(theorems[0]):
            aside = fill("both equal to {}", (*centres, *third))
        return [self.resting(self._stated(index)._replace(aside=aside), [index])]

    def _in_passing(self, index: int, is_linked: bool) -> list[Reason]:
        roles, step = self._roles, self._roles.steps[index]
        on, premises = step.instance.get("on", ()), roles.sources(step.premises)
        if step.rule in ("equal sines", "known sine"):
            return self.of_steps(premises)
        if step.rule == "base angles":
            reason = clause(fill("${01} = {02}$", on))
            if any(roles.steps[i].citation or self._is_restated(i) for i in premises):
                is_new = self._told.setdefault(index, self.labels.now) == self.labels.now
                why = self.of_steps((i for i in premises if not roles.is_evident(i)), True)
                is_told = all(each.words != reason.words and not each.is_noun for each in why)
                is_told &= any(each.aside or len(each.words) > 1 for each in why)
                if all(map(roles.is_plain, premises)) and any(map(roles.reflected, on[1:])):
                    reason = reason._replace(aside=("by reflection",) * is_new)
                elif is_new and is_told:
                    reason = self.notes.because(reason, why)
            if len(premises) == 1 and kind_of(roles.facts[premises[0]]) == "cong":
                return [self.resting(reason, premises)]
        elif step.rule == "central angle":
            self.notes.centre(index)
            reason = self.labels.centre(on[0], on[1:])
        elif step.rule == "segment sum":
            self.notation.written.append(step.fact)
            reason = between(on, self.labels)
        elif is_bisector(step.rule, on):
            line = self.notation.line(*on[:2])
            reason = Reason(reasons.AXIS, (run(*line), run(*self.labels.in_order((on[2], on[7])))))
        elif step.rule in ("power of a point", "power by tangent"):
            reason = Reason(reasons.POWER, (run(on[0]), self.labels.circle(on[1:])), is_noun=True)
            if step.rule == "power by tangent":
                self.notes.tangent(self.labels.tangent((on[0], on[3]), on[1:]), premises)
        elif step.rule == "power by centre":
            self.notation.take_order(on[1], on[0], on[2])  # it gives the sign of the product
            circle = self.labels.circles.about(on[3], on[1], self.labels.now)
            words = (
                self.labels.circle(circle.through)
                if circle
                else fill("the circle centred at {3}", on)
            )
            reason = Reason(reasons.POWER, (run(on[0]), words), is_noun=True)
        elif step.rule == "law of sines":
            reason = Reason(reasons.SINES, (run(*on, sign="△"),), is_noun=True)
        elif step.rule in ("Pythagoras", "equal products", "proportional segments"):
            is_right = step.rule == "Pythagoras" and len(set(on)) == 3
            named = [noun(theorem(step.rule, on))] * is_right
            return named or self.of_steps(premises)
        elif not step.citation and (words := theorem(step.rule, on)):
            reason = noun(words)
        else:
            reason = self._with_its_reason(index, is_linked)
        return [self.resting(reason, [index])]

    def _with_its_reason(self, index: int, is_linked: bool) -> Reason:
        """A school fact's own words make a link plain. Else they stand beside the fact, once."""
        step, reason = self._roles.steps[index], self._stated(index)
        if step.citation and (on := radii_of(step.fact)):
            parts, is_incircle = step.citation.roles, False
            if step.citation.name == _DISTANCES:
                is_incircle = self._roles.is_made_by(parts["I"], INCENTRES)
                is_incircle |= self._is_circle(parts["I"], *on[1:])
            if self._is_circle(*on) or (is_incircle and on[0] == parts["I"]):
                return reason
            if is_incircle and on[0] == parts["A"]:
                return clause(fill("{01} and {02} are the tangents from {0}", on))
            if step.citation.name == "equal tangents" and on[0] == parts["P"] and not is_linked:
                return reason._replace(aside=("equal tangents",))
        words = self.labels.citation(step.citation) if step.citation else ()
        if step.citation and step.citation.name == "radii":
            centre, *rim = (step.citation.roles[role] for role in "OABC")
            self.notes.circle(centre, rim, [index])
            return reason
        is_news = self._is_news(words) or bool(step.citation and step.citation.name == SECANTS[0])
        if words and is_linked:
            return self.notes.because(as_reason(words), self.notes.why_school(index))
        if (
            self._roles.is_by_definition(index)
            or self._told.setdefault(index, self.labels.now) < self.labels.now
        ):
            return reason
        if step.citation and is_news and (under := self.notes.why_school(index)):
            self.notes.add(under, as_reason(with_arc(words, step.citation, self.labels)), reason)
            return reason
        if words:
            return reason._replace(aside=("as ", *words) * is_news)
        on = step.instance.get("on", ())
        why = meaning(step.rule, on, self.notation.points)
        return reason._replace(aside=("as ", *why) if why else ())

    def _is_circle(self, centre: str, one: str, other: str) -> bool:
        """Whether the reader knows that circle from the start."""
        circle = self.labels.circles.about(centre, one, 0)
        return circle is not None and other in circle.through

    def _stated(self, index: int) -> Reason:
        fact = self._roles.facts[index]
        words, kind, points = self.notation.fact(fact), kind_of(fact), fact.points
        if on := self._roles.mirror_of(fact):
            axis = self.notation.line(*on[1:3])
            return clause(fill("{0} is the reflection of {1} in {23}", (on[3], on[0], *axis)))
        if self._roles.steps[index].rule == "central angle":
            centre, *rim = self._roles.steps[index].instance["on"]
            return self.labels.centre(centre, rim)
        if on := tangent_of(self._roles.steps[index]):
            return self.labels.tangent(on[:2], on[1:])
        if words[1:2] == (" bisects ",) and "externally" not in plain(words):
            return Reason(reasons.BISECTS, (words[:1], words[-1:]))
        if kind == "midp":
            return Reason(
                reasons.MIDPOINT, (run(points[0]), run(*self.labels.in_order(points[1:])))
            )
        if kind == "circle":
            return self.labels.centre(points[0], points[1:])
        return clause(fill("${0} = {1}$", points) if kind == "same" else words)

    def _is_news(self, words: Prose) -> bool:
        return self._said.setdefault(plain(words), self.labels.now) == self.labels.now

    def _cyclic(
        self, sources: Sequence[int], on: Sequence[str] = (), for_angles: bool = False
    ) -> list[Reason]:
        roles = self._roles
        rim = self.labels.around(
            on or (point for index in sources for point in roles.facts[index].points)
        )
        if len(circle := self.labels.circle(rim)) == 1:
            reason = Reason(reasons.INSCRIBED, (circle,), is_noun=True)
            reason = reason if for_angles else Reason(reasons.ON_CIRCLE, ((names(rim),), circle))
        else:
            reason = Reason(reasons.CYCLIC, (run(*rim),))
        for step in (roles.steps[i] for i in sources if roles.of[i] == Role.PASSING):
            centre = step.instance["on"][:1] if step.rule == "equal radii" else ()
            kinds = {kind_of(roles.facts[i]) for i in roles.sources(step.premises)}
            if centre and circle[1:] and centre[0] not in roles.hidden and "circle" not in kinds:
                reason = reason._replace(aside=("with centre ", names(centre)))
        return [self.resting(reason, sources)]
