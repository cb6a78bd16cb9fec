"""The sentences of one step: its equations with their reasons, and then what follows from them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, permutations

from tgfast.language.incidence import radii_of
from tgfast.report.document import Link, Math, Prose, Sentence, capitalised, in_a_row, plain
from tgfast.report.solution.argument import Argument
from tgfast.report.solution.displays import Equation, equations_of, shared
from tgfast.report.solution.fact_kinds import ALIKE, kind_of
from tgfast.report.solution.grounds import Grounds
from tgfast.report.solution.inferences import Asked, Concluder
from tgfast.report.solution.maps import Maps
from tgfast.report.solution.notes import is_about_a_centre
from tgfast.report.solution.phrases import fill, names
from tgfast.report.solution.premises import worth_saying
from tgfast.report.solution.reasons import (
    CENTRE,
    CYCLIC,
    INSCRIBED,
    MIDPOINT,
    Reason,
    clause,
    distinct,
    is_formula,
    listed,
    noun,
    reasoned,
    varied,
    with_have,
    without,
)
from tgfast.report.solution.recasting import CONTACT
from tgfast.report.solution.roles import Role

IN_THE_FIGURE = "in the configuration shown"
_ABOUT_CIRCLE = re.compile(r"^\S+ (lies on|is tangent to) (circle )?\S+$")
_HENCES = ("hence ", "thus ", "therefore ")
_FURTHER = ("", "also, ", "moreover, ")
_MOST_RENAMED = 4  # pairs of points that "Similarly" lists
_LONGEST = 190  # characters of a sentence that has its conclusion too
_OF_TANGENTS = ("Pascal", "radical axis")  # they take equal angles only for the tangent


@dataclass
class _Draft:
    """A sentence without its full stop."""

    words: Prose
    display: tuple[Link, ...] = ()


class Writer:
    """Words the steps in their order, which `times` has."""

    def __init__(
        self,
        grounds: Grounds,
        maps: Maps,
        asked: Asked,
        times: Mapping[int, int],
    ) -> None:
        self._notation = notation = grounds.notation
        self._grounds, self._maps, self._times = grounds, maps, times
        self._arguments, self._roles = notation.arguer.arguments, notation.arguer.roles
        self._meaning = asked.meaning
        self.concluder = Concluder(grounds, asked.words, times)
        self._last: frozenset[int] = frozenset()  # the steps that the sentence before concluded
        self._final: frozenset[int] = frozenset()  # those of them that "Similarly" gave, or all
        self._hences, self._lead = cycle(_HENCES), ""
        self._recalled: set[Prose] = set()
        self._notes: list[Prose] = []  # the sentences before this step
        self._copies: Sequence[int] = ()  # of this step
        self._noted: set[Prose] = set()  # what the last of them says
        self.ends: dict[int, tuple[str, str]] = {}  # of the one chain that a step has
        self.meanings: dict[int, Prose] = {}  # what the premises of a step amount to
        self.marked = 0  # steps that hold only in some configurations

    def begin_paragraph(self, lead: str) -> None:
        self._last, self._lead = frozenset(), lead

    def sentences(self, group: Sequence[int]) -> list[Sentence]:
        """Of a step and its copies. A lemma's several conclusions share a sentence."""
        index, steps, arguments = group[0], self._roles.steps, self._arguments
        start, citation = len(self._notation.written), steps[index].citation
        self._grounds.labels.now = self._times[index]
        together = [i for i in group if i == index or (citation and steps[i].citation == citation)]
        copies = [each for each in group if each not in together]
        self._notes, self._noted, self._copies = [], set(), copies
        drafts = self._drafts(together)
        drafts[:0] = map(_Draft, self._notes)
        if any(each in self._notation.local for each in self._notation.written[start:]):
            self.marked += 1
            first, *rest = drafts[0].words
            drafts[0].words = (IN_THE_FIGURE, ", ", *[first] * (first not in _HENCES), *rest)
        elif self._lead.endswith(", ") or plain(drafts[0].words).startswith("we "):
            drafts[0].words = (self._lead, *drafts[0].words)
        if remark := self._maps.remark(index):
            drafts.append(_Draft(remark))
        self._last, self._lead = frozenset(group), ""
        self._final = frozenset(copies or group)

        def sentence(draft: _Draft, shown: Sequence[int], cited: Sequence[int]) -> Sentence:
            facts = (fact for i in shown for fact in (steps[i].fact, arguments[i].goal) if fact)
            radii = self._roles.radii_under(
                i for i in cited if is_about_a_centre(steps[i]) or self._roles.centre_of(i)
            )
            support = dict.fromkeys(self._roles.facts[each] for each in (*cited, *radii))
            words = capitalised(*varied(draft.words), "" if draft.display else ".")
            return Sentence(words, draft.display, tuple(facts), tuple(support))

        mirrored = self._roles.sources(i for copy in copies for i in steps[copy].premises)
        centres = [
            i
            for i in mirrored
            if is_about_a_centre(steps[i]) and not self._roles.asserted_among([i])
        ]
        found = [sentence(e, together, [*arguments[index].sources, *centres]) for e in drafts]
        if copies:
            words = self._likened(copies)
            found.append(sentence(_Draft(words), copies, ()))
        return found + [sentence(_Draft(words), (), ()) for words in self._joined(group)]

    def _joined(self, group: Sequence[int]) -> Iterator[Prose]:
        """A circle that proves to be a named one brings its other points, if they are needed."""
        labels, facts = self._grounds.labels, self._roles.facts
        end = max(self._times[index] for index in group) + 1
        later = (self._arguments[index] for index, time in self._times.items() if time >= end)
        used = [
            {*facts[i].points} for e in later for i in e.sources if kind_of(facts[i]) == "cyclic"
        ]
        said = {p for i in group for p in self._arguments[i].rim or self._arguments[i].fact.points}
        before = labels.circles.known(labels.now)
        for own, other in permutations(before, 2):
            whole = labels.circles.through((*own.through, *other.through), end)
            if not (whole and own.name and other.through[3:]) or other.name:
                continue
            needed = {point for rim in used if rim <= {*whole.through} for point in rim}
            needed -= said if Math(own.name) in self.concluder.statements(group) else set()
            if news := labels.in_order(needed & {*other.through} - {*own.through}):
                name, verb = Math(own.name), " lie on " if news[1:] else " lies on "
                circle = labels.circle(other.through)
                yield ("so ", *circle, " is ", name, ", and ", names(news), verb, name, " too")

    def _likened(self, copies: Sequence[int]) -> Prose:
        """With the renaming if that is hard to guess."""
        words, (first, *others) = self.concluder.statements(copies), copies
        images = dict(self._arguments[first].renaming)
        if not images or others:
            return ("similarly, ", *words)
        if all(images.get(image, point) == point for point, image in images.items()):
            pairs = (p for at, p in enumerate(images.items()) if p[1] not in [*images][:at])
            items = [fill("{0} with {1}", pair) for pair in pairs]
            start = "exchanging "
        else:
            items, start = [fill("{0} by {1}", pair) for pair in images.items()], "replacing "
        items[_MOST_RENAMED:] = [("so on",)] * (len(items) > _MOST_RENAMED)
        verb = ", we get " if is_formula(words) else ", we see that "
        return ("similarly, ", start, *in_a_row(items), verb, *words)

    def _drafts(self, group: Sequence[int]) -> list[_Draft]:
        index, argument = group[0], self._arguments[group[0]]
        if own := self._maps.giving.get(index):
            sources = self._grounds.of_steps(i for i in argument.sources if i not in self._last)
            return [
                _Draft(own.giving(argument.fact, listed(sources), self.concluder.statements(group)))
            ]
        meaning = self._meaning * (self._times[index] + 1 == len(self._times))
        if self._last and self._is_reached(index, bool(meaning)):
            return [_Draft((next(self._hences), *(meaning or self.concluder.statements(group))))]
        is_again = self._grounds.is_cited_again(self._roles.steps[index].citation)
        equations, extra = ([], []) if is_again else self._premises(index, argument)
        if equations and len(argument.chains) == 1 and not argument.is_halved:
            self.ends[index] = equations[-1].ends
        self._grounds.notes.mirror(self._copies)
        for note, facts in self._grounds.notes.news():
            self._notes.append(note)
            self._last, self._noted = frozenset(), {each.words for each in facts}
        just_said = [r for r in extra if r.template != CYCLIC and self._is_just_said(r)]
        is_further = bool(equations and just_said) and kind_of(argument.fact) in ALIKE
        extra = self._unrepeated(
            [r for r in extra if not (is_further and r in just_said)], equations
        )
        inference = self.concluder.inference(index, bool(equations))
        self.meanings[index] = inference.meaning
        if argument.is_halved and not equations:
            division = f"dividing by {argument.factor}, with the figure to choose the value,"
            inference = inference._replace(theorem=(division,))
        said = [*(reason.words for reason in extra), *(each.formula[-1:] for each in equations)]
        if inference.meaning and sorted(plain(inference.meaning)) in map(sorted, map(plain, said)):
            inference = inference._replace(meaning=())
        if inference.meaning[-1:] == (" is cyclic",) and (extra or just_said):
            inference = inference._replace(meaning=())
        extra = without(extra, inference.meaning, inference.setting)
        is_alone = len(argument.chains) == 1 and bool(equations) and not (any(inference) or extra)
        is_recast = (
            meaning
            and argument.test
            and kind_of(argument.fact) == "perp" != kind_of(argument.test[0])
        )
        if is_alone and (is_recast or _says(equations[-1], self.concluder.statements(group))):
            conclusion = meaning
        elif axis := meaning and self._on_axis(index, meaning):
            conclusion, extra = (
                (*axis, ", which means that ", *meaning),
                [r for r in extra if r.steps],
            )
        elif meaning and (
            argument.rule == CONTACT or _ABOUT_CIRCLE.search(plain(inference.meaning))
        ):
            is_same = argument.rule != CONTACT and "lies on" in plain(inference.meaning)
            conclusion = (*(*inference.meaning, ", which means that ") * (not is_same), *meaning)
        else:
            conclusion = self.concluder.conclusion(group, inference)
            conclusion += (", which means that ", *meaning) if meaning else ()
        drafts = [_Draft(inference.preparation)] * bool(inference.preparation)
        named = noun(inference.theorem)._replace(aside=inference.setting)
        reasons = [*extra, *[named] * bool(inference.theorem)]
        if inference.bridge:
            shown = self._shown(equations, False)
            return [
                *shown,
                _Draft(inference.bridge),
                _Draft(reasoned(reasons, conclusion) if reasons else ("now ", *conclusion)),
            ]
        if not equations:
            if inference.meaning and not reasons and ", so " in conclusion:
                return [_Draft(("since ", *with_have(conclusion)))]
            is_sequel = self._last.intersection(self._roles.asserted_among(argument.sources))
            if is_sequel and not reasons:
                return [*drafts, _Draft((next(self._hences), *conclusion))]
            return [*drafts, _Draft(self._after(reasons, conclusion))]
        drafts += self._shown(equations, is_further)
        if not conclusion:
            return drafts
        words = reasoned(reasons, conclusion, follows=True) if reasons else ("so ", *conclusion)
        is_long = drafts[-1].display or len(plain(drafts[-1].words + words)) > _LONGEST
        if extra or is_further or is_long or (len(drafts) > 1 and len(argument.chains) > 1):
            return [*drafts, _Draft(words if reasons else (next(self._hences), *conclusion))]
        drafts[-1].words += (", ", *words)
        return drafts

    def _is_reached(self, index: int, has_meaning: bool) -> bool:
        """Whether a goal about a circle needs no more than the sentence before."""
        roles, argument = self._roles, self._arguments[index]
        if not has_meaning and argument.fact not in roles.goals:
            return False
        shown = [
            i for i in argument.sources if roles.of[i] == Role.ASSERTED or not roles.is_evident(i)
        ]
        is_twin = [kind_of(roles.facts[i]) for i in shown] == ["same"]
        is_twin &= has_meaning or kind_of(argument.fact) in ("coll", "cyclic")
        return (is_twin and shown[0] in self._last) or self.concluder.is_on_circle(index)

    def _on_axis(self, index: int, meaning: Prose) -> Prose:
        """A perpendicular bisector of the statement needs no other points to stand for it."""
        citation, roles = self._roles.steps[index].citation, self._roles
        if not citation or citation.name != "three points on a perpendicular bisector":
            return ()
        ends = [citation.roles[role] for role in "AB"]
        shown = (
            radii_of(roles.facts[i])[:1]
            for i in roles.asserted_among(self._arguments[index].sources)
        )
        for axis in (
            fill("the perpendicular bisector of {01}", each) for each in (ends, ends[::-1])
        ):
            if (
                plain(axis) in plain(meaning)
                and len(own := [p for each in shown for p in each]) == 1
            ):
                return (*fill("{0} lies on ", own), *axis)
        return ()

    def _premises(self, index: int, argument: Argument) -> tuple[list[Equation], list[Reason]]:
        roles, grounds = self._roles, self._grounds
        said, rows = worth_saying(roles.steps[index], argument, grounds)
        chains = [chain for chain in argument.chains if chain is not argument.side]
        is_alike = kind_of(argument.fact) in ALIKE and bool(argument.chains[1:] or argument.cited)
        evident = [chain for chain in chains if chain.is_evident or (is_alike and not chain.offers)]
        reasons = [r for c in evident for offer in c.offers for r in grounds.of_offer(offer, False)]
        reasons += grounds.of_lines([i for chain in evident for i in chain.known])
        lines = [i for i in said if kind_of(roles.facts[i]) == "coll" and i not in self._last]
        is_of_lines = not argument.chains and kind_of(argument.fact) == "coll"
        reasons += (grounds.of_steps if is_of_lines else grounds.of_lines)(
            lines
        ) + grounds.of_steps((i for i in said if i not in lines), argument.rule in _OF_TANGENTS)
        equations = [
            each
            for chain in chains
            if chain not in evident
            for each in equations_of(chain, argument, grounds, self._notation)
        ]
        if equations and _is_recalled(equations[0]):
            first, *equations = equations
            equations += [first] * bool(equations)
            rows += [clause(first.formula)] * (not equations)
        return equations, distinct([*rows, *reasons])

    def _after(self, reasons: Sequence[Reason], words: Prose, start: str = "") -> Prose:
        """What the last sentence has just said is not repeated, unless this has another `start`."""
        is_further = bool(start)
        said = [r for r in reasons if not is_further and self._is_just_said(r)]
        is_needed = reasons[1:] and all(each.template == INSCRIBED for each in reasons)
        is_needed = is_needed or not any(each.steps & self._final for each in said)
        others = [each for each in reasons if is_needed or each not in said]
        others = [each for each in others if is_further or each.words not in self._noted]
        follows = len(others) < len(reasons)
        is_given = others and all(each.is_silent and not each.steps for each in others)
        if others := [each for each in others if not each.is_silent]:
            return (start, *reasoned(others, words, follows))
        if follows or (self._noted and reasons and not is_further):
            return (next(self._hences), *words)
        if is_given and not is_further and plain(words)[0] in "∠∡":
            return ("by hypothesis, ", *words)
        return (start or ("we have " if is_formula(words) else "note that "), *words)

    def _is_just_said(self, reason: Reason) -> bool:
        return bool(reason.steps) and reason.steps <= self._last

    def _unrepeated(self, extra: Sequence[Reason], equations: Sequence[Equation]) -> list[Reason]:
        """A midpoint or a centre that the step before has recalled is not recalled again."""
        own = [*extra, *(reason for each in equations for reason in each.reasons)]
        before, self._recalled = (
            self._recalled,
            {r.words for r in own if r.template in (MIDPOINT, CENTRE)},
        )
        for each in equations if self._last else ():
            if not any(sign in plain(each.formula) for sign in "∠∡/"):  # a row of equal lengths
                each.reasons[:] = [r for r in each.reasons if r.words not in before]
        return [each for each in extra if each.steps or not self._last or each.words not in before]

    def _shown(self, equations: Sequence[Equation], is_further: bool) -> list[_Draft]:
        drafts, is_terse = [], self._notation.is_terse
        for at, equation in enumerate(shared(equations, is_terse), start=is_further):
            reasons, formula, display, _, combines, verb, is_sequel = equation
            if display:
                reasons = [r for r in reasons if not self._is_just_said(r)]
                reasons = [each for each in reasons if at or each.words not in self._noted]
                since = ("since ", *listed(reasons), ", ") if reasons else ()
                verb = "we also have" if at else "we then have" if self._last else "we have"
                words = (*since, "it follows that" if is_sequel else verb)
            elif combines > 1:
                since = ("as ", *listed(reasons), ", ") if reasons else ()
                if all(len(each.words) == 1 or each.is_noun for each in reasons):
                    using = (" and using ", *listed(reasons)) if reasons else ()
                    words = (f"{verb} these", *using, ", we get ", *formula)
                else:
                    words = (*since, f"{verb} these gives ", *formula)
            elif verb and not at and reasons[1:] and all(map(self._is_just_said, reasons)):
                words = (f"{verb} these gives ", *formula)
            elif combines or is_sequel:
                start = "so " if is_sequel else "that is, "
                reasons = [each for each in reasons if not each.is_silent]
                words = reasoned(reasons, formula, True) if reasons else (start, *formula)
            else:
                words = self._after(reasons, formula, _FURTHER[at and 2 - at % 2])
            drafts.append(_Draft(words, display))
        return drafts


def _is_recalled(equation: Equation) -> bool:
    """Whether it only repeats two equal lengths or two parallels, which no proof begins with."""
    is_bare = all(each.is_silent for each in equation.reasons) and not equation.display
    return is_bare and bool(re.fullmatch(r"[^ ∠∡/]+ [=∥⟂] [^ /]+", plain(equation.formula)))


def _says(equation: Equation, conclusion: Prose) -> bool:
    """In any order of the letters, since the chain is known to be of that fact."""
    one = "=".join(equation.ends) if any(equation.ends) else plain(equation.formula)
    other = plain(conclusion).replace(":", "/")
    return sorted(one.replace(" ", "")) == sorted(other.replace(" ", ""))
