"""What a step concludes, and by which theorem."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tgfast.language.facts import Fact, Points
from tgfast.language.incidence import radii_of
from tgfast.language.notation import shared_vertex
from tgfast.proof.steps import CITED, GIVENS
from tgfast.report.document import Math, Prose, in_a_row, plain
from tgfast.report.solution.argument import Argument
from tgfast.report.solution.configuration import between, case_of, orientation, with_arc
from tgfast.report.solution.fact_kinds import ALIKE, common_side, isosceles_of, kind_of, tables_of
from tgfast.report.solution.grounds import Grounds
from tgfast.report.solution.labels import run
from tgfast.report.solution.maps import inverted
from tgfast.report.solution.ordinary_angles import size_of
from tgfast.report.solution.phrases import fill, meaning, names, theorem, touching
from tgfast.report.solution.reasons import listed
from tgfast.report.solution.recasting import PAIRS, tangent_of
from tgfast.report.solution.special_steps import projection, rescaling
from tgfast.tolerances import VANISHING

_BY_SIDES = ("SAS", "SSS", "SSA")


class Asked(NamedTuple):
    """The statement's words. They stand for a goal, or else are said to be its meaning."""

    words: Mapping[Fact, Prose]
    meaning: Prose


class Inference(NamedTuple):
    theorem: Prose = ()  # follows "by"
    meaning: Prose = ()  # what the premises amount to, from which the fact is plain
    preparation: Prose = ()  # a sentence that must come first
    bridge: Prose = ()  # and one that follows the equations
    setting: Prose = ()  # the parts that the points play in the theorem


class Concluder:
    """`times` has the place of each asserted step in the solution."""

    def __init__(
        self,
        grounds: Grounds,
        asked: Mapping[Fact, Prose],
        times: Mapping[int, int],
    ) -> None:
        self._notation, self.grounds, self._circles = (
            grounds.notation,
            grounds,
            grounds.labels.circles,
        )
        self._arguments, self._roles = self._notation.arguer.arguments, self._notation.arguer.roles
        self._asked, self._times = asked, times

    def statement(self, index: int, is_ahead: bool = False) -> Prose:
        """Of a step's fact. If it is said ahead of the solution, it has none of its new names."""
        argument = self._arguments[index]
        fact, time = argument.goal or argument.fact, self._times[index]
        if fact in self._asked:
            self._notation.written += [fact] * (tables_of(fact) != ("direction",))
            return self._asked[fact]
        if (on := tangent_of(self._roles.steps[index])) and fact not in self._roles.goals:
            tangent = fill("{01} is tangent to circle $({123})$", on)
            return tangent if is_ahead else self.grounds.labels.tangent(on[:2], on[1:]).words
        if argument.rule == "central angle" and fact not in self._roles.goals:
            return fill(
                "{0} is the circumcentre of {△123}", self._roles.steps[index].instance["on"]
            )
        if argument.rule == "centre of chords" and fact not in self._roles.goals:
            centre, *rim = self._roles.steps[index].instance["on"]
            words = meaning(argument.rule, (centre, *self.grounds.labels.around(rim)), {})
            return words if is_ahead else self.grounds.labels.with_names(words)
        if kind_of(fact) == "circle" and not (
            argument.rim or is_ahead or fact in self._roles.goals
        ):
            return self.grounds.labels.centre(fact.points[0], fact.points[1:]).words
        if kind_of(fact) != "cyclic" and not argument.rim:
            return self._notation.fact(fact)
        rim = self.grounds.labels.around(argument.rim or fact.points)
        circle = self._circles.through(rim, time + 1)
        if circle and circle.name and self._circles.new.get(circle.name) == time and not is_ahead:
            return (names(rim), " lie on a circle ", Math(circle.name))
        for known in (each for each in self._circles.known(time) if each.name):
            if is_ahead and known.name in self._circles.new:
                continue
            if len(news := set(rim) - set(known.through)) == 1:
                return (names(news), " lies on ", Math(str(known.name)))
        return (names(rim), " are concyclic")

    def _rim(self, index: int) -> Sequence[str]:
        """The points that a step puts on one circle, unless the statement has words for that."""
        argument = self._arguments[index]
        is_circle = kind_of(argument.fact) == "cyclic"
        is_asked = (argument.goal or argument.fact) in self._asked
        return () if is_asked else argument.rim or argument.fact.points * is_circle

    def is_on_circle(self, index: int) -> bool:
        """Whether it only says that points are on a circle on which they are known."""
        fact, now = self._arguments[index].fact, self._times[index]
        if kind_of(fact) == "cyclic":
            return bool(self._circles.through(fact.points, now))
        centre, *ends = radii_of(fact) or ("",)
        circle = self._circles.about(centre, ends[0], now) if ends else None
        return circle is not None and ends[1] in circle.through

    def is_idle(self, index: int) -> bool:
        """Whether it only says again of a circle which points are on it, or which is its centre."""
        fact = self._arguments[index].fact
        if self._arguments[index].rule == "equal radii" and fact not in self._roles.goals:
            known = self._circles.through(fact.points, self._times[index])
            return bool(known and known.name)
        if kind_of(fact) != "circle" or fact in self._roles.goals:
            return False
        circle = self._circles.about(fact.points[0], fact.points[1], self._times[index])
        return bool(circle and {*fact.points[1:]} <= {*circle.through})

    def statements(self, group: Sequence[int], is_ahead: bool = False) -> Prose:
        first, *others = each = [self.statement(index, is_ahead) for index in group]
        rims = [self._rim(index) for index in group]
        if others and all(rims) and all(len({*rims[0]} & {*rim}) > 2 for rim in rims):
            everyone = names(self.grounds.labels.around(point for rim in rims for point in rim))
            if first[1] != " lies on " and kind_of(self._arguments[group[0]].fact) == "cyclic":
                return (everyone, *first[1:])
        if others and len({words[1:] for words in each}) == 1 and first[1:]:
            if is_ahead and all(rims) and first[1:] == (" are concyclic",):
                return (
                    *in_a_row(run(*self.grounds.labels.around(rim)) for rim in rims),
                    " are cyclic",
                )
            if plain(first[1:]).startswith(" are "):
                return (*first, ", and so are ", *in_a_row((e[:1] for e in others), ", and "))
            if first[1] == " lies on ":
                return (*in_a_row(words[:1] for words in each), " lie on ", *first[2:])
        return in_a_row(each, " and " if len(first) == 1 else ", and ")

    def inference(self, index: int, has_equations: bool) -> Inference:
        argument, step = self._arguments[index], self._roles.steps[index]
        on, rule, places = step.instance.get("on", ()), argument.rule, self._notation.points
        if rule in GIVENS:
            return Inference(("hypothesis",))
        if image := self._roles.defines(step):
            return Inference(fill("the definition of {0}", [image]))
        if step.citation:
            words = self.grounds.labels.citation(step.citation)
            if step.citation.name == "radii" and not argument.rim:
                middle, *rim = (step.citation.roles[role] for role in "OABC")
                if self._circles.is_said(middle, rim, self._times[index]):
                    words = ()
                elif not any({*rim} <= {*each.through} for each in self._circles.given(middle)):
                    circle = self.grounds.labels.circle([*rim, step.citation.roles["D"]])
                    words = (*fill("{0} is the centre of ", [middle]), *circle)
            if step.citation.name == "equal tangents":
                middle, contact = (step.citation.roles[role] for role in "OA")
                is_known = self._circles.about(middle, contact, self._times[index])
                words += fill(" to the circle centred at {0}", [middle]) * (not is_known)
            if step.citation.is_school:
                return Inference(meaning=with_arc(words, step.citation, self.grounds.labels))
            setting = self.grounds.setting(step.citation)
            return Inference(words, setting=with_arc(setting, step.citation, self.grounds.labels))
        if rule == "power by tangent" and has_equations:
            return Inference(meaning=meaning(rule, on, places))
        if rule in ("power of a point", "power by tangent"):
            circle = self.grounds.labels.circle(on[1:])
            return Inference((*fill("the power of {0} with respect to ", on), *circle))
        facts = (self._roles.facts[each] for each in argument.sources)
        if rule == "centre on radius" and ("midp", on[0]) in (
            (kind_of(f), f.points[0]) for f in facts
        ):
            return Inference()  # the middle of a hypotenuse
        if rule == "central angle":
            centre = fill("{0} is the circumcentre of {△123}", on)
            return Inference(meaning=centre * (argument.fact in self._roles.goals))
        if rule.startswith("inversion"):
            naming, shapes = inverted(rule, (*on,), places)
            return Inference((), ("in terms of the images, ", *shapes), naming)
        if rule == "segment sum":
            return Inference(
                meaning=listed([between(on, self.grounds.labels, (" in the figure",))])
            )
        if rule == "rescale":
            return Inference(rescaling(step, self._roles.steps))
        if rule.startswith("cross-ratio"):
            circle = self.grounds.labels.circle(on[5:8])
            return Inference(*projection(rule, on, self._roles.figure, circle))
        if rule == "common tangent":
            bridge = self.grounds.labels.with_names(touching(on))
            return Inference(meaning=meaning(rule, on, places), bridge=bridge)
        via = meaning(rule, on, places, step.instance.get("curves", ()))
        return Inference(theorem(rule, on), self.grounds.labels.with_names(via))

    def conclusion(self, group: Sequence[int], inference: Inference) -> Prose:
        argument, step = self._arguments[group[0]], self._roles.steps[group[0]]
        words, via = self.statements(group), inference.meaning
        if argument.side:
            words = fill("${△012} ∼ {△345}$", argument.fact.points)
        elif argument.rule == "equal radii":
            words, via = (
                tuple(" lie on a circle" if e == " are concyclic" else e for e in words),
                (),
            )
            words += fill(" centred at {0}", step.instance["on"]) * (
                " lie on a circle" in plain(words)
            )
        elif argument.rim and argument.rule == CITED:
            via = ()
        are_tangents = plain(via).partition(" ")[2].startswith(
            "is tangent"
        ) and "tangent to" in plain(words)
        if via and via != words and not are_tangents:
            words = (*via, ", so ", *words)
        labels, shared = self.grounds.labels, _shared_angle(argument, self._notation.points)
        is_by_sides = argument.rule.removeprefix("similar by ") in _BY_SIDES
        is_by_sides &= not (shared or argument.is_pair)
        turning = orientation(argument, labels) if is_by_sides else ()
        remarks = (_test(argument), shared, turning, case_of(step, argument, labels))
        asides = [part for each in remarks if each for part in ("; ", *each)]
        words += (" (", *asides[1:], ")") if asides else ()
        if argument.side:
            return (*words, "; as ", Math(str(argument.side.sides)), ", they are congruent")
        return words


def _shared_angle(argument: Argument, places: Points) -> Prose:
    """Of two similar triangles, where it lies between the same lines."""
    for chain in argument.chains if kind_of(argument.fact) in ALIKE else ():
        sides = (side.terms[0][1] for side in chain.sides if len(side.terms) == 1)
        corners = [shared_vertex(angle) for angle in sides if len(angle) == 4]
        if not chain.offers and len(corners) == 2 and corners[0] and corners[1]:
            (a, vertex, _), (c, _, d) = corners[0], corners[1]
            is_common = min(size_of(places, (a, vertex, end)) for end in (c, d)) < VANISHING
            return fill(("common angle" if is_common else "vertical angles") + " at {}", [vertex])
    return ()


def _test(argument: Argument) -> Prose:
    """For similar triangles, unless it is the usual one."""
    test = argument.rule.removeprefix("similar by ")
    if argument.is_pair:
        return (PAIRS,)
    if argument.is_of_isosceles:
        return ("isosceles with equal apex angles",)
    if test in _BY_SIDES:
        return (test,)
    is_congruence = kind_of(argument.fact) == "contri" and not isosceles_of(argument.fact)
    if test != "AA" or not is_congruence or argument.side:
        return ()
    side = common_side(argument.fact)
    is_between = {angle.points[0] for angle in argument.test} == {*side}
    return fill(("ASA" if is_between else "AAS") + ", with the common side {}", side)
