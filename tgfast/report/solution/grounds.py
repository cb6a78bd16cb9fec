"""The reasons for a link or a step, in the words by which a reader knows them."""

import cmath
import re
from collections.abc import Iterable, Mapping, Sequence

from tgfast.language.incidence import radii_of
from tgfast.language.notation import write_points
from tgfast.language.plane import circumcentre
from tgfast.proof.steps import CHASES, Citation
from tgfast.report.document import Math, Prose, plain
from tgfast.report.solution import reasons
from tgfast.report.solution.circle_names import Circles
from tgfast.report.solution.equalities import INCENTRE_ANGLE, Offer
from tgfast.report.solution.fact_kinds import kind_of
from tgfast.report.solution.notation import Notation
from tgfast.report.solution.phrases import as_formulas, fill, is_bisector, meaning, names, theorem
from tgfast.report.solution.reasons import Reason, clause, distinct, listed, noun
from tgfast.report.solution.regroupings import Polygon
from tgfast.report.solution.roles import Role

_DISTANCES = "distances from the sides of an angle"
_FIELDS = re.compile(r"((?:circle )?\((?:\{\w\})+\)|[∠△]?(?:\{\w\})+)")
_SECANTS = ("two secants", "tangent and secant")


def _run(*points: str, sign: str = "") -> Prose:
    return (Math(sign + write_points(points)),)


class Grounds:
    """`numbers` has the claims so far. Circles too gain points and names as the proof goes on."""

    def __init__(self, notation: Notation, circles: Circles, numbers: Mapping[int, int]) -> None:
        self._notation, self._roles = notation, notation.arguer.roles
        self._circles, self._numbers = circles, numbers
        self._told: dict[int, int] = {}  # when each step's reason was first given
        self._lines: dict[int, int] = {}  # and when each line was first recalled
        self._said: dict[str, int] = {}  # and when each school fact's words were first said
        self.now = 0

    def _resting(self, reason: Reason, sources: Sequence[int]) -> Reason:
        asserted = self._roles.asserted_among(sources)
        claims = tuple(self._numbers[index] for index in asserted if index in self._numbers)
        is_circle = all(kind_of(self._roles.facts[index]) == "cyclic" for index in sources)
        is_bare = all(self._roles.of[index] == Role.ASSERTED for index in sources)
        steps = sources if is_bare else asserted * is_circle
        return reason._replace(steps=frozenset(steps), claims=claims)

    def citation(self, citation: Citation) -> Prose:
        """A lemma's words, with the names that lines, circles and triangles have here."""
        if citation.name == _SECANTS[0]:
            return (*_run(*self.around(map(citation.roles.__getitem__, "ABCD"))), " is cyclic")
        if citation.name == INCENTRE_ANGLE:
            on = [citation.roles[role] for role in "ABCI"]
            return meaning("third bisector", [*sorted(on[:3]), on[3]], self._notation.points)
        return self._filled(citation.words, citation.roles)

    def setting(self, citation: Citation) -> Prose:
        """A lemma is explained where it is first applied to these points."""
        words = self._filled(citation.setting, citation.roles)
        return words * self._is_news(words)

    def _filled(self, template: str, roles: Mapping[str, str]) -> Prose:
        found: list[str | Math] = []
        are_paired = template.count("triangle") > 1 or "triangles" in template
        for at, part in enumerate(_FIELDS.split(template)):
            points = [roles[role] for role in re.findall(r"\{(\w)\}", part)]
            before = plain(tuple(found[-1:]))
            if at % 2 == 0:
                found.append(part)
            elif part.startswith("circle "):
                found += self.circle(points)
            elif part.startswith("("):
                found.append(self.circle(points)[-1])
            elif part.startswith("△") or before.endswith("triangle "):
                found[-1] = before.removesuffix("triangle ")
                found += _run(*(points if are_paired else sorted(points)), sign="△")
            else:
                is_line = len(points) == 2 and (
                    before.endswith("about ")
                    or re.search(re.escape(part) + " is (tangent|the perp)", template)
                )
                points = [*self._notation.line(*points)] if is_line else points
                found += _run(*points, sign="∠" * part.startswith("∠"))
        return as_formulas(found)

    def of_offer(
        self, offer: Offer, is_linked: bool = True, is_product: bool = False
    ) -> list[Reason]:
        """If it `is_linked`, the reader sees the equality, which may be one of products."""
        on, sources = offer.on, offer.sources
        match offer.law:
            case "inscribed":
                return self._cyclic(sources, on, for_angles=is_linked)
            case "central":
                reason = self._centre(on[0], on[1:])
            case "diameter":
                reason = Reason(reasons.DIAMETER, (_run(*on[1:3]), self.circle(on[1:])))
            case "tangent":
                line = self._notation.line(on[1], on[4])
                reason = Reason(reasons.TANGENT, (_run(*line), self.circle(on[1:4])))
            case "radii" if not is_linked:
                return self.of_steps(sources)
            case "radii":
                reason = clause(fill("${01} = {02}$", on))
            case "ratio lemma":
                reason = Reason(reasons.RATIO_LEMMA, (_run(*on[:3], sign="△"),), is_noun=True)
            case "trigonometric Ceva":
                reason = noun(fill("trigonometric Ceva for {3} in {△012}", on))
            case "shown":
                shown = Math(" = ".join(self._notation.chain([*offer.form], 1)))
                return [Reason(reasons.SHOWN, ((shown,),))]
            case "":
                return self._of_secants(offer, is_product) or self.of_steps(sources, is_linked=True)
        return [self._resting(reason, sources)]

    def of_polygons(self, polygons: Iterable[Polygon]) -> list[Reason]:
        """Where a corner has no name, the side across from it is named."""
        found = []
        for polygon in polygons:
            named = [corner[0] for corner in polygon if len(corner) == 1]
            if len(polygon) == 3 and len(named) == 2:
                found.append(noun(fill("the angles with {01}", self._notation.line(*named))))
            elif len(named) < len(polygon) or len(named) > 4:
                found.append(noun(("regrouping",)))
            elif self._roles.figure.is_triangle(*named[:3]):
                words = _run(*sorted(named), sign="△") if len(named) == 3 else _run(*named)
                found.append(Reason(reasons.ANGLE_SUM, (words,), is_noun=True))
        return distinct(found)

    def _of_secants(self, offer: Offer, is_product: bool) -> list[Reason]:
        """Two chords, or a chord and a tangent, give a ratio by a pair of similar triangles."""
        index, *_ = offer.sources
        citation, left = self._roles.steps[index].citation, offer.form.left
        if not citation or citation.name not in _SECANTS or self._roles.of[index] != Role.PASSING:
            return []
        if left.table == "direction":
            return []
        vertex, *rim = (citation.roles[role] for role in "PABCD" if role in citation.roles)
        if is_product:
            reason = Reason(reasons.POWER, (_run(vertex), self.circle(rim)), is_noun=True)
        else:
            reason = self._with_its_reason(index, is_linked=False)
        return [self._resting(reason, [index])]

    def of_steps(self, indices: Iterable[int], is_linked: bool = False) -> list[Reason]:
        """Points on one circle are said together. A link shows the equality that it uses."""
        found, circles = [], dict[object, list[int]]()
        for index in indices:
            if kind_of(self._roles.facts[index]) == "cyclic":
                circle = self._circles.through(self._roles.facts[index].points, self.now)
                circles.setdefault(circle or index, []).append(index)
            elif self._roles.is_passing_theorem(index):
                found += self._in_passing(index, is_linked)
            elif self._roles.of[index] == Role.PASSING and self._is_restated(index):
                found += self.of_steps(
                    self._roles.sources(self._roles.steps[index].premises), is_linked
                )
            elif not self._roles.is_given_line(index):
                found.append(self._resting(self._stated(index), [index]))
        return distinct([*(r for each in circles.values() for r in self._cyclic(each)), *found])

    def of_lines(self, indices: Iterable[int]) -> list[Reason]:
        """Points that were shown to be in line, or to be one, are recalled only once."""
        news = [i for i in indices if self._lines.setdefault(i, self.now) == self.now]
        return self.of_steps(news, is_linked=True)

    def _is_restated(self, index: int) -> bool:
        """Whether it only puts together equal lengths, of which some needed a reason."""
        roles, step = self._roles, self._roles.steps[index]
        sources = roles.sources(step.premises)
        return step.rule in CHASES.values() and any(
            roles.of[i] == Role.ASSERTED or roles.steps[i].citation or self._is_restated(i)
            for i in sources
        )

    def _in_passing(self, index: int, is_linked: bool) -> list[Reason]:
        roles, step = self._roles, self._roles.steps[index]
        on, premises = step.instance.get("on", ()), roles.sources(step.premises)
        if step.rule in ("equal sines", "known sine"):
            return self.of_steps(premises)
        if step.rule == "base angles":
            reason = clause(fill("${01} = {02}$", on))
            if any(roles.steps[each].citation or self._is_restated(each) for each in premises):
                is_new = self._told.setdefault(index, self.now) == self.now
                why = [each._replace(claims=()) for each in self.of_steps(premises, True)]
                is_told = all(each.words != reason.words and not each.is_noun for each in why)
                if is_new and is_told and not any(roles.of[i] == Role.ASSERTED for i in premises):
                    reason = reason._replace(aside=("as ", *listed(why)))
            if len(premises) == 1 and kind_of(roles.facts[premises[0]]) == "cong":
                return [self._resting(reason, premises)]
        elif step.rule == "central angle":
            reason = self._centre(on[0], on[1:])
        elif step.rule == "segment sum":
            self._notation.written.append(step.fact)
            reason = clause(fill("{1} lies between {0} and {2}", on))
        elif is_bisector(step.rule, on):
            line = self._notation.line(*on[:2])
            reason = Reason(reasons.AXIS, (_run(*line), _run(*self._in_order((on[2], on[7])))))
        elif step.rule in ("power of a point", "power by tangent"):
            reason = Reason(reasons.POWER, (_run(on[0]), self.circle(on[1:])), is_noun=True)
        elif step.rule == "power by centre":
            circle = self._circles.about(on[3], on[1], self.now)
            words = self.circle(circle.through) if circle else fill("the circle centred at {3}", on)
            reason = Reason(reasons.POWER, (_run(on[0]), words), is_noun=True)
        elif step.rule == "law of sines":
            reason = Reason(reasons.SINES, (_run(*on, sign="△"),), is_noun=True)
        elif step.rule in ("Pythagoras", "equal products", "proportional segments"):
            is_right = step.rule == "Pythagoras" and len(set(on)) == 3
            named = [noun(theorem(step.rule, on))] * is_right
            return named or self.of_steps(premises)
        elif not step.citation and (words := theorem(step.rule, on)):
            reason = noun(words)
        else:
            reason = self._with_its_reason(index, is_linked)
        return [self._resting(reason, [index])]

    def _with_its_reason(self, index: int, is_linked: bool) -> Reason:
        """A school fact's own words make a link plain. Else they stand beside the fact, once."""
        step, reason = self._roles.steps[index], self._stated(index)
        if step.citation and (on := radii_of(step.fact)) and len(on) == 3:
            if self._is_circle(*on):
                return reason
            if step.citation.name == _DISTANCES and self._is_circle(
                step.citation.roles["I"], *on[1:]
            ):
                return clause(fill("{01} and {02} are the tangents from {0}", on))
        words = self.citation(step.citation) if step.citation else ()
        is_news = self._is_news(words)
        if words and is_linked:
            if words[1:] == (" is cyclic",):
                return Reason(reasons.CYCLIC, (words[:1],))
            if len(words) == 3 and isinstance(words[1], str):  # several may share their words
                return Reason(f"{{}}{words[1]}{{}}", (words[:1], words[2:]))
            return clause(words)
        if self._roles.is_by_definition(index) or self._told.setdefault(index, self.now) < self.now:
            return reason
        if words:
            return reason._replace(aside=("as ", *words) * is_news)
        on = step.instance.get("on", ())
        why = meaning(step.rule, on, self._notation.points)
        return reason._replace(aside=("as ", *why) if why else ())

    def _is_circle(self, centre: str, one: str, other: str) -> bool:
        """Whether the reader knows that circle from the start."""
        circle = self._circles.about(centre, one, 0)
        return circle is not None and other in circle.through

    def _stated(self, index: int) -> Reason:
        fact = self._roles.facts[index]
        words, kind, points = self._notation.fact(fact), kind_of(fact), fact.points
        if words[1:2] == (" bisects ",) and "externally" not in plain(words):
            return Reason(reasons.BISECTS, (words[:1], words[-1:]))
        if kind == "midp":
            return Reason(reasons.MIDPOINT, (_run(points[0]), _run(*self._in_order(points[1:]))))
        if kind == "circle":
            return self._centre(points[0], points[1:])
        return clause(fill("${0} = {1}$", points) if kind == "same" else words)

    def _centre(self, centre: str, rim: Sequence[str]) -> Reason:
        if len(circle := self.circle(rim)) == 1:
            return clause((*_run(centre), " is the centre of ", *circle))
        on = (centre, *self._in_order(rim))
        reason = clause(fill("{0} is the circumcentre of {△123}", on))
        if self._roles.is_made_as_centre(centre) or not self._is_news(reason.words):
            return reason
        return reason._replace(aside=fill("as ${01} = {02} = {03}$", on))

    def _is_news(self, words: Prose) -> bool:
        return self._said.setdefault(plain(words), self.now) == self.now

    def _in_order(self, points: Iterable[str]) -> list[str]:
        return sorted(set(points), key=list(self._notation.points).index)

    def around(self, points: Iterable[str]) -> list[str]:
        """In their order on their circle."""
        rim = sorted(set(points))
        if len(rim) < 4 or not self._roles.figure.is_triangle(*rim[:3]):
            return rim
        at = {name: complex(*self._notation.points[name]) for name in rim}
        centre = circumcentre(*(at[name] for name in rim[:3]))
        turns = {p: cmath.phase((at[p] - centre) / (at[rim[0]] - centre)) for p in rim}
        first, *rest = sorted(rim, key=lambda point: round(turns[point], 9) % cmath.tau)
        return [first, *min(rest, rest[::-1])]

    def circle(self, rim: Sequence[str]) -> Prose:
        """By its name, or else by these points; if they are only three, by its oldest three."""
        known = self._circles.through(rim, self.now)
        if known and known.name:
            return (Math(known.name),)
        if known and len(set(rim)) < 4 and len(known.through) > 2:
            rim = self._in_order(known.through)[:3]
        return ("circle ", Math(f"({write_points(self.around(rim))})"))

    def _cyclic(
        self, sources: Sequence[int], on: Sequence[str] = (), for_angles: bool = False
    ) -> list[Reason]:
        roles = self._roles
        rim = self.around(on or (point for index in sources for point in roles.facts[index].points))
        if len(circle := self.circle(rim)) == 1:
            reason = Reason(reasons.INSCRIBED, (circle,), is_noun=True)
            reason = reason if for_angles else clause((names(rim), " lie on ", *circle))
        else:
            reason = Reason(reasons.CYCLIC, (_run(*rim),))
        for index in (i for i in sources if roles.of[i] == Role.PASSING and len(circle) > 1):
            step = roles.steps[index]
            if step.citation and not roles.is_by_definition(index):
                reason = reason._replace(aside=self._with_its_reason(index, False).aside)
            elif step.rule == "equal radii" and not roles.is_given_circle(step):
                reason = reason._replace(aside=("with centre ", names(step.instance["on"][:1])))
        return [self._resting(reason, sources)]
