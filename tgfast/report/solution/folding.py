"""Which checked steps get a number, and what becomes of the others."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from enum import Enum, auto

from tgfast.language.facts import Fact
from tgfast.proof.steps import CHASES, GIVENS, Step
from tgfast.report.solution.loci import Apart, is_line, kind_of, merged


class Role(Enum):
    GIVEN = auto()  # cited in words
    SILENT = auto()  # regroups the points of known lines or circles, so its sources stand for it
    FOLDED = auto()  # a chase that is written inside the one step that uses it
    PASSING = auto()  # follows at once from what it cites, and is said as the reason for a link
    NUMBERED = auto()


# Rules that a solution applies without a pause, if their premises need no chase.
_LIGHT = frozenset(
    {
        *("base angles", "central angle", "equal radii", "midpoint", "segment sum"),
        *("power of a point", "power by tangent", "power by centre", "bisector ratio"),
        *("law of sines", "equal sines", "known sine", "Pythagoras"),
        *("equal products", "equal products converse", "proportional segments"),
    }
)
# For these the premise is the news, and the conclusion only another way to say it.
_RESTATING = frozenset({"base angles", "Pythagoras", "known sine", "equal sines", "equal products"})
# Theorems about a circle, which a chase may be the first to show.
_ON_CIRCLES = (
    "power of a point",
    "radical",
    "Pascal",
    "cross-ratio",
    "centre of chords",
    "Ptolemy",
)
_MOST_RADII = 3  # equal lengths in a row that need no chain
_MOST_LINKS = 9  # in the chains of one step, if it has several
_MOST_CHAINS = 2


class Folding:
    def __init__(self, steps: Sequence[Step], goals: Collection[Fact], apart: Apart) -> None:
        self.steps, self._apart = steps, apart
        self._uses = Counter(index for step in steps for index in step.premises)
        self.roles: list[Role] = []
        self.circles: set[int] = set()  # chases that are stated as "concyclic"
        for index, step in enumerate(steps):
            self._make_room(step)
            self.roles.append(Role.NUMBERED if step.fact in goals else self._role(index, step))

    def sources(self, cited: Iterable[int]) -> list[int]:
        """The steps to name for these."""
        found: dict[int, None] = {}
        for index in cited:
            if self.roles[index] in (Role.SILENT, Role.FOLDED):
                found.update(dict.fromkeys(self.sources(self.steps[index].premises)))
            else:
                found[index] = None
        return list(found)

    def folded_into(self, step: Step) -> list[int]:
        return [index for index in step.premises if self.roles[index] == Role.FOLDED]

    def _links(self, step: Step) -> list[int]:
        sources = self.sources(step.premises)
        return [
            i
            for i in sources
            if self.roles[i] != Role.GIVEN or kind_of(self.steps[i].fact) != "coll"
        ]

    def _role(self, index: int, step: Step) -> Role:
        if step.rule in GIVENS:
            return Role.GIVEN
        if self._only_regroups(step):
            return Role.SILENT
        if step.rule in CHASES.values():
            if self._is_about_equal_lengths(step):
                return Role.PASSING
            if self._uses[index] == 1:
                return Role.FOLDED
            return Role.SILENT if self._restates(step) else Role.NUMBERED
        if step.rule not in _LIGHT:
            return Role.NUMBERED
        chased = [i for i in self.folded_into(step) if len(self._links(self.steps[i])) > 1]
        if len(chased) == 1 and step.rule in _RESTATING:
            self.roles[chased.pop()] = Role.NUMBERED
        is_deep = any(self._is_passing_theorem(i) for i in self.sources(step.premises))
        return Role.NUMBERED if chased or is_deep else Role.PASSING

    def _is_passing_theorem(self, index: int) -> bool:
        """A reason may rest on radii or a midpoint, but not on another reason's theorem."""
        kind = kind_of(self.steps[index].fact)
        return self.roles[index] == Role.PASSING and kind not in (
            "cong",
            "rconst",
            "midp",
            "cyclic",
        )

    def _restates(self, step: Step) -> bool:
        """Whether it is one fact, with other points for its lines."""
        links = self._links(step)
        is_single = all(kind_of(self.steps[i].fact) not in ("cyclic", "simtri") for i in links)
        return step.rule == CHASES["direction"] and len(links) <= 1 and is_single

    def _only_regroups(self, step: Step) -> bool:
        facts = [self.steps[index].fact for index in self.sources(step.premises)]
        if step.rule in ("same direction", CHASES["direction"]):
            return all(map(is_line, facts))
        if step.rule == "inscribed angles" and all(kind_of(fact) == "cyclic" for fact in facts):
            circles = merged((fact.points for fact in facts), 3, self._apart)
            return any(circle >= set(step.fact.points) for circle in circles)
        return False

    def _is_about_equal_lengths(self, step: Step) -> bool:
        facts = [self.steps[index].fact for index in self.sources(step.premises)]
        if kind_of(step.fact) not in ("cong", "rconst"):
            return False
        if len(facts) == 1:
            return not self._is_passing_theorem(self.sources(step.premises)[0])
        are_lengths = all(kind_of(fact) in ("cong", "circle", "midp") for fact in facts)
        links = sum(len(self._lengths(index)) for index in self.sources(step.premises))
        return kind_of(step.fact) == "cong" and are_lengths and links <= _MOST_RADII

    def _lengths(self, index: int) -> list[int]:
        """The equal lengths that one which is said in passing rests on."""
        step = self.steps[index]
        if self.roles[index] == Role.PASSING and step.rule in CHASES.values():
            return [i for source in self.sources(step.premises) for i in self._lengths(source)]
        return [index]

    def _make_room(self, step: Step) -> None:
        """Gives their own numbers to the chases that this step cannot hold."""
        folded = sorted(self.folded_into(step), key=lambda i: len(self._links(self.steps[i])))
        for index in folded:
            cited = self.steps[index]
            if step.rule in CHASES.values():
                self.roles[index] = Role.SILENT if self._restates(cited) else Role.NUMBERED
            elif step.rule.startswith(_ON_CIRCLES) and _shows_a_circle(cited.fact):
                self.roles[index] = Role.NUMBERED
                self.circles.add(index)
        sizes = {i: len(self._links(self.steps[i])) for i in folded if self.roles[i] == Role.FOLDED}
        long = [index for index, size in sizes.items() if size > 1]
        while len(long) > _MOST_CHAINS or (
            len(long) > 1 and sum(map(sizes.__getitem__, long)) > _MOST_LINKS
        ):
            self.roles[long.pop()] = Role.NUMBERED


def _shows_a_circle(fact: Fact) -> bool:
    match kind_of(fact), fact.points:
        case "eqangle", (c, a, c2, b, d, a2, d2, b2):
            return (c, d, a, b) == (c2, d2, a2, b2) and len({a, b, c, d}) == 4
    return False
