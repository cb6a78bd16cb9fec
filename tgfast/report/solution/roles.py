"""Which checked steps get a sentence, and what becomes of the others."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from enum import Enum, auto
from itertools import permutations

from tgfast.checker.interface import ProofFigure
from tgfast.language.curves import Line
from tgfast.language.facts import Fact, Predicate
from tgfast.language.incidence import Incidence, radii_of
from tgfast.language.problem import Action
from tgfast.language.validation import groups_of
from tgfast.proof.steps import CHASES, GIVENS, Step
from tgfast.report.solution.definitions import Definitions
from tgfast.report.solution.expressions import Sides
from tgfast.report.solution.fact_kinds import (
    ALIKE,
    common_side,
    is_bisector,
    is_line,
    isosceles_of,
    kind_of,
    rim_of,
)
from tgfast.report.solution.recasting import as_test


class Role(Enum):
    GIVEN = auto()  # cited in words
    SILENT = auto()  # says nothing that its sources do not, so they stand for it
    FOLDED = auto()  # a chase that is written inside the step that uses it
    PASSING = auto()  # follows at once from what it cites, and is said as the reason for a link
    ASSERTED = auto()  # has a sentence of its own


ALTITUDE = "bisector that is an altitude"
IMAGES = ("Reflect", "Mirror")
LENGTHS = ("cong", "rconst", "midp", "circle")
_THIRDS = ("third altitude", "third bisector")
# Rules that a solution applies without a pause, if their premises need no chase.
_LIGHT = frozenset(
    {
        *("base angles", "central angle", "equal radii", "midpoint", "segment sum"),
        *("power of a point", "power by tangent", "power by centre", "bisector ratio"),
        *("law of sines", "equal sines", "known sine", "Pythagoras"),
        *("equal products", "equal products converse", "proportional segments"),
        *(*_THIRDS, "double angle"),
    }
)
# For these the premise is the news, and the conclusion only another way to say it.
_RESTATING = frozenset({"base angles", "Pythagoras", "known sine", "equal sines", "equal products"})
# These are said in passing even if their premises are.
_SHALLOW = _RESTATING | {"power by tangent", "double angle", "central angle"}
# For these the conclusion is the news.
_OF_ONE_ANGLE = frozenset({"same direction", "inscribed angles", "isosceles", "definition"})
# Theorems about a circle, which a chase may be the first to show.
_ON_CIRCLES = ("power of a", "radical", "Pascal", "cross-ratio", "centre of chords", "Ptolemy")
# Equal lengths that the definitions of a tangent and of a reflection as good as state.
_PLAIN = (
    "equal tangents",
    "distances from the sides of an angle",
    "point on a perpendicular bisector",
)
_MOST_RADII = 3  # equal lengths in a row that need no chain
_MOST_LINKS = 9  # in the chains of one step, if it has several
_MOST_CHAINS = 2


def _stated(step: Step, told: Incidence) -> Fact:
    """∡ABC = ∡ABD is better said as PA ∥ PB is, as a line."""
    fact = step.fact
    if step.rule in GIVENS:
        return fact
    if kind_of(fact) == "eqangle" and step.rule == CHASES["direction"]:
        a, b, c, d = groups_of(2, fact.points)
        for same, (one, other) in (((a, c), (b, d)), ((b, d), (a, c))):
            if len({told.line(*ends) for ends in same}) == 1 and told.line(*one) != told.line(
                *other
            ):
                fact = Predicate("para", one + other)
    points = tuple(dict.fromkeys(fact.points))
    return Predicate("coll", points) if kind_of(fact) == "para" and len(points) == 3 else fact


class Roles(Definitions):
    """`told` has the lines that the definitions of points make known."""

    def __init__(
        self,
        steps: Sequence[Step],
        goals: Collection[Fact],
        figure: ProofFigure,
        told: Iterable[Line],
        actions: Iterable[Action],
        hidden: Collection[str],
    ) -> None:
        super().__init__(actions, hidden)
        self.steps, self.figure = list(steps), figure
        self.told = Incidence((s.fact for s in steps if s.rule in GIVENS), figure.apart, told)
        self.uses = Counter(index for step in steps for index in step.premises)
        self.goals = goals = frozenset(goals)
        self.of: list[Role] = []
        self.sums: dict[Fact, Sides] = {}  # of angles, with the terms that the statement gave them
        self._stand_ins: dict[int, list[int]] = {}  # for steps that prove a known locus again
        # As they are stated: a chase may be put as "concyclic", and a similarity as a congruence.
        self.facts = [
            step.fact if step.fact in goals else _stated(step, self.told) for step in steps
        ]
        for index, step in enumerate(steps):
            self._make_room(step)
            self.of.append(Role.ASSERTED if step.fact in goals else self._role(index, step))
            is_secant = step.citation and step.citation.name == "tangent and secant"
            if is_secant and self.of[index] == Role.ASSERTED and self._folded_into(step):
                self.steps[index] = as_test(step, "AA")

    def sources(self, cited: Iterable[int]) -> list[int]:
        """The steps to name for these."""
        found, seen, pending = [], set(), [*cited][::-1]
        while pending:
            if (index := pending.pop()) in seen:
                continue
            seen.add(index)
            if self.of[index] in (Role.SILENT, Role.FOLDED):
                pending += reversed(self._stand_ins.get(index, self.steps[index].premises))
            else:
                found.append(index)
        return found

    def asserted_among(self, cited: Iterable[int]) -> list[int]:
        """What is said in passing hands on the asserted steps that it rests on."""
        seen: set[int] = set()
        while news := set(self.sources(cited)) - seen:
            seen |= news
            cited = [p for i in news if self.of[i] == Role.PASSING for p in self.steps[i].premises]
        return sorted(index for index in seen if self.of[index] == Role.ASSERTED)

    def is_given_line(self, index: int) -> bool:
        return self.of[index] == Role.GIVEN and kind_of(self.facts[index]) == "coll"

    def is_evident(self, index: int) -> bool:
        """Whether a reader has it already, or needs only the radii of one circle to see it."""
        step = self.steps[index]
        if self.of[index] != Role.PASSING:
            return True
        sources = self.sources(step.premises)
        if step.citation and step.citation.name == "radii":
            radii = (i for i in sources if self._kind(i) == "cong")
            return all(map(self.is_evident, sources)) and not self.shown_radii(radii)
        centres = {self.centre_of(i) for i in sources} | {self.centre_of(index)} - {""}
        is_of_radii = step.rule in (*CHASES.values(), "equal radii") and len(centres) == 1
        return is_of_radii and "" not in centres and all(map(self.is_evident, sources))

    def is_row(self, index: int) -> bool:
        """Whether it joins equal lengths, other than known radii, for one step alone."""
        step = self.steps[index]
        is_chase = self.of[index] == Role.PASSING and step.rule in CHASES.values()
        if not is_chase or self.uses[index] > 1 or len(under := self.sources(step.premises)) < 2:
            return False
        centres = {*map(self.centre_of, (index, *under))}
        return len(centres) > 1 or "" in centres or self.shown_radii(under)

    def radii_under(self, cited: Iterable[int]) -> list[int]:
        """What these steps rest on, if they are said in passing, and so on for the radii there."""
        passing = (self.steps[index] for index in cited if self.of[index] == Role.PASSING)
        under = [index for step in passing for index in step.premises]
        return under and [*under, *self.radii_under(filter(self.centre_of, under))]

    def shown_radii(self, cited: Iterable[int]) -> bool:
        """Whether these rest on equal lengths that took a proof."""
        return any(self._kind(i) in ("cong", *ALIKE) for i in self.asserted_among(cited))

    def centre_of(self, index: int) -> str:
        fact = self.steps[index].fact
        return (radii_of(fact) or fact.points * (kind_of(fact) in ("midp", "circle")) or ("",))[0]

    def is_plain(self, index: int) -> bool:
        """Whether it needs no word where a lemma rests on it."""
        step = self.steps[index]
        under = self.sources(step.premises)
        if self.is_evident(index) or self.is_by_definition(index):
            return True
        if step.citation:
            ends = radii_of(step.fact)[1:]
            if any(self.reflected(one)[:1] == (other,) for one, other in permutations(ends, 2)):
                return not self.asserted_among(under)
            return step.citation.name in _PLAIN and all(self.of[i] == Role.GIVEN for i in under)
        if step.rule in _THIRDS:
            return all(self.of[i] == Role.GIVEN for i in under)
        return step.rule in CHASES.values() and all(map(self.is_plain, under))

    def defines(self, step: Step) -> str:
        """The image under a spiral similarity, if these similar triangles only define it."""
        images = (p for p in step.fact.points if self.is_made_by(p, ("SpiralPoint",)))
        under = {self.steps[index].fact for index in self.sources(step.premises)}
        is_alike = kind_of(step.fact) in ALIKE
        return next((p for p in images if is_alike and under <= {*self._actions[p].facts}), "")

    def on_bisector(self, index: int) -> tuple[str, ...]:
        """A point and a segment, if this step says that it was made on that one's bisector."""
        on = radii_of(self.facts[index]) if self.of[index] == Role.GIVEN else ()
        calls = self._actions[on[0]].calls if on else ()
        is_made = any(
            c.construction == "OnPerpBisector" and {*c.inputs} == {*on[1:]} for c in calls
        )
        return on * is_made

    def mirror_of(self, fact: Fact) -> tuple[str, ...]:
        """The same, and then the image, for two triangles that such a reflection swaps."""
        side = common_side(fact) if kind_of(fact) in ALIKE else ()
        pairs = [*zip(fact.points[:3], fact.points[3:], strict=False)]
        for pair in pairs if side and all((end, end) in pairs for end in side) else ():
            for image, point in (pair, pair[::-1]):
                if (on := self.reflected(image))[:1] == (point,) and self.told.line(*on[1:]) >= {
                    *side
                }:
                    return (*on, image)
        return ()

    def is_by_definition(self, index: int) -> bool:
        """Whether it is an orthocentre's third altitude, or an incentre's third bisector."""
        step = self.steps[index]
        if step.rule not in _THIRDS:
            return False
        on, kind = set(step.instance["on"]), kind_of(step.fact)
        owns = (self._actions[point].facts for point in on)
        return any(sum(kind_of(f) == kind and on >= set(f.points) for f in own) > 1 for own in owns)

    def is_passing_theorem(self, index: int) -> bool:
        """As against equal lengths and circles, which need no reason beside them."""
        is_plain = self._kind(index) in (*LENGTHS, "cyclic") and not self.steps[index].citation
        return self.of[index] == Role.PASSING and not is_plain

    def _kind(self, index: int) -> str:
        return kind_of(self.steps[index].fact)

    def _links(self, step: Step) -> list[int]:
        """About one for each link that its chain will have."""
        sources = self.sources(step.premises)
        if step.rule in (CHASES["direction"], "divide angle"):
            return [index for index in sources if not is_line(self.facts[index])]
        return sources

    def _folded_into(self, step: Step) -> dict[int, int]:
        """With their numbers of links, fewest first."""
        folded = (index for index in step.premises if self.of[index] == Role.FOLDED)
        sizes = {index: len(self._links(self.steps[index])) for index in folded}
        return dict(sorted(sizes.items(), key=lambda each: each[1]))

    def _role(self, index: int, step: Step) -> Role:
        if step.rule in GIVENS:
            return Role.GIVEN
        if self._only_regroups(step):
            return Role.SILENT
        if self.mirror_of(step.fact):
            self.facts[index] = Predicate("contri", step.fact.points)
            return Role.GIVEN
        if self._is_told(step):
            return Role.GIVEN
        members = self._known_circle(index, step) or self._known_line(index, step)
        if members := members or self._known_isosceles(step):
            self._stand_ins[index] = members
            return Role.SILENT
        if step.rule in CHASES.values():
            if self._is_about_equal_lengths(step):
                return Role.PASSING
            is_shared = self.uses[index] > 1 and len(self._links(step)) > 1
            return Role.ASSERTED if is_shared else Role.FOLDED
        is_light = step.citation.is_school if step.citation else step.rule in _LIGHT
        if not is_light and not is_bisector(step.rule, step.instance.get("on", ())):
            return Role.ASSERTED
        chased = [each for each, size in self._folded_into(step).items() if size > 1]
        if len(chased) == 1 and step.rule in _RESTATING:
            self.of[chased.pop()] = Role.ASSERTED
        if step.citation and (step.citation.case or kind_of(step.fact) == "cyclic"):
            return Role.ASSERTED
        if step.citation and step.citation.name == ALTITUDE and self.asserted_among(step.premises):
            return Role.ASSERTED
        if step.rule == "equal radii" and self._is_derived(step):
            return Role.ASSERTED
        lower = filter(self.is_passing_theorem, self.sources(step.premises))
        is_deep = step.rule not in _SHALLOW and not all(self._is_part_of(i, step) for i in lower)
        return Role.ASSERTED if chased or is_deep else Role.PASSING

    def _is_part_of(self, index: int, step: Step) -> bool:
        """Whether it is a definition, or a school fact about much the same points as this one."""
        common = set(self.steps[index].points).intersection(step.points)
        if self.is_by_definition(index):
            return True
        return bool(step.citation) and len(common) > 2 and not self.asserted_among([index])

    def _only_regroups(self, step: Step) -> bool:
        """Whether it names other points of a line that is known."""
        facts = [self.facts[index] for index in self.sources(step.premises)]
        own = _stated(step, self.told)
        others = [kind_of(fact) for fact in facts if not is_line(fact)]
        if step.rule == CHASES["direction"] and others == [kind_of(own)] in (["perp"], ["para"]):
            return True
        return step.rule in ("same direction", CHASES["direction"]) and all(map(is_line, facts))

    def _is_told(self, step: Step) -> bool:
        """Such as two points that are made on one tangent, or on one parallel."""
        sources, fact = self.sources(step.premises), _stated(step, self.told)
        others = [index for index in sources if self.of[index] != Role.GIVEN]
        if kind_of(fact) == "coll" and self.told.is_collinear(fact.points):
            return True
        kinds = [*map(self._kind, sources)] * (kind_of(fact) == "coll")
        if kinds == ["perp"] * 2:  # or the orthocentre, on an altitude
            is_centre = any(self.is_made_by(point, ("OrthoCenter",)) for point in fact.points)
            has_foot = any(self.is_made_by(point, ("Foot",)) for point in fact.points)
            return bool(others or (is_centre and has_foot)) and all(
                map(self.is_by_definition, others)
            )
        return kinds == ["para"] * 2 and not others

    def _known_line(self, index: int, step: Step) -> list[int]:
        """An earlier asserted step that has this step's points on a line already."""
        asserted = (i for i in range(index) if self.of[i] == Role.ASSERTED)
        own = self.facts[index]
        lines = (i for i in asserted if kind_of(self.facts[i]) == kind_of(own) == "coll")
        return [i for i in lines if set(own.points) <= set(self.facts[i].points)][:1]

    def _known_isosceles(self, step: Step) -> list[int]:
        """Base angles and their equal sides, where these make a triangle its own mirror image."""
        sources = self.sources(step.premises)
        if not isosceles_of(step.fact) or [self.steps[i].rule for i in sources] != ["base angles"]:
            return []
        return [*sources, *self.steps[sources[0]].premises]

    def _known_circle(self, index: int, step: Step) -> list[int]:
        """Earlier steps that between them put this step's four points on one circle."""
        is_chase = step.rule == CHASES["direction"]
        rim = step.fact.points if kind_of(step.fact) == "cyclic" else rim_of(step.fact) * is_chase
        wanted = set(rim)
        if not wanted:
            return []

        def circle_of(members: Iterable[int]) -> set[str]:
            circles = Incidence(map(self.facts.__getitem__, members), self.figure.apart).circles()
            return next((set(c.through) for c in circles if wanted.issubset(c.through)), set())

        said = (i for i in range(index) if self.of[i] != Role.SILENT)
        members = [i for i in said if kind_of(self.facts[i]) == "cyclic"]
        circle = circle_of(members)
        members = [i for i in members if set(self.facts[i].points) <= circle]
        for dropped in members[::-1]:
            if circle_of(fewer := [i for i in members if i != dropped]):
                members = fewer
        return members

    def _is_about_equal_lengths(self, step: Step) -> bool:
        sources = self.sources(step.premises)
        if kind_of(step.fact) not in LENGTHS:
            return False
        if len(sources) == 1:
            return not self.is_passing_theorem(sources[0])
        are_lengths = all(self._kind(index) in LENGTHS for index in sources)
        return are_lengths and sum(map(self._count_lengths, sources)) <= _MOST_RADII

    def _count_lengths(self, index: int) -> int:
        """The facts that one which is said in passing stands for."""
        step = self.steps[index]
        if self.of[index] == Role.PASSING and step.rule in CHASES.values():
            return sum(map(self._count_lengths, self.sources(step.premises)))
        return 1

    def _is_derived(self, step: Step) -> bool:
        """Whether the definitions of its points do not put them on one circle."""
        centre, *rim = step.instance["on"]
        under = self.sources(step.premises)
        images = [p for p in rim if self.is_made_by(p, IMAGES)]
        shown = map(self._kind, self.asserted_among(under))
        is_given = all(map(self.is_evident, under)) and set(shown).isdisjoint(LENGTHS + ALIKE)
        is_drawn = self.is_made_as_centre(centre) or {*rim} <= self.told.rim(centre, rim[0])
        return bool(images) or not (is_given and is_drawn)

    def _circle_shown_by(self, fact: Fact) -> tuple[str, ...]:
        """Four points of a line see a chord at equal angles too."""
        rim = rim_of(fact)
        return rim if rim and self.figure.is_triangle(*rim[:3]) else ()

    def _make_room(self, step: Step) -> None:
        """Gives their own sentences to the chases that this step cannot hold."""
        if step.rule in _OF_ONE_ANGLE and len(step.premises) == 1:
            cited = self.steps[index := step.premises[0]]
            if cited.rule == "divide angle" and self.uses[index] == 1:
                self.of[index] = Role.ASSERTED if cited.fact in self.goals else Role.FOLDED
        is_large_circle = kind_of(step.fact) == "cyclic" and len(step.premises) > 1
        needs_circles = step.rule.startswith(_ON_CIRCLES) or is_large_circle
        if step.citation:
            needs_circles |= "cyclic" in map(kind_of, step.citation.hypotheses)
        for index, size in self._folded_into(step).items():
            cited = self.steps[index]
            if step.rule in CHASES.values():
                is_restated = size <= 1 and cited.rule == step.rule
                self.of[index] = Role.FOLDED if is_restated else Role.ASSERTED
            elif needs_circles and (rim := self._circle_shown_by(cited.fact)):
                self.of[index] = Role.ASSERTED
                self.facts[index] = Predicate("cyclic", rim)
        long = {index: size for index, size in self._folded_into(step).items() if size > 1}
        while len(long) > _MOST_CHAINS or (len(long) > 1 and sum(long.values()) > _MOST_LINKS):
            self.of[long.popitem()[0]] = Role.ASSERTED
