"""Similar triangles that are one map: a homothety, a rotation or a spiral similarity."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from tgfast.language.facts import Fact
from tgfast.language.notation import write_points
from tgfast.proof.steps import CITED
from tgfast.report.document import Math, Prose, capitalised, in_a_row
from tgfast.report.solution.arguer import Arguer
from tgfast.report.solution.argument import Argument
from tgfast.report.solution.fact_kinds import kind_of
from tgfast.report.solution.phrases import fill, names
from tgfast.report.solution.recasting import PAIRS

_SPIRAL = "spiral similarity"


@dataclass
class Map:
    """A direct similarity with a fixed point."""

    kind: str
    centre: str
    images: dict[str, str]
    steps: list[int] = field(default_factory=list)  # that each add to its images
    is_cited: bool = False  # by a lemma, which has named it

    @property
    def name(self) -> Prose:
        return (f"the {self.kind} at ", names([self.centre]))

    def giving(self, fact: Fact, source: Prose, words: Prose) -> Prose:
        """For similar triangles that follow at once from those of the `source`."""
        pairs = list(zip(fact.points[:3], fact.points[3:], strict=True))
        if self.kind == _SPIRAL and (self.centre, self.centre) in pairs:
            (a, b), (x, y) = (pair for pair in pairs if pair[0] != self.centre)
            ends = (a, b, x, y) if self.images.get(a) == x else (x, y, a, b)
            pairing = ("as ", PAIRS, ", ", *words)
            is_named = self.is_cited or len(self.steps) > 1
            if self.images.get(ends[0]) != ends[2] or (is_named and not source):
                return ("we have ", *source, "; ", *pairing) if source else pairing
            takes = fill("a spiral similarity at {0} takes {12} to {34}", (self.centre, *ends))
            start = ("since ", *source, ", ") if source else ("so ",)
            return (*start, *takes, ". ", *capitalised(*pairing))
        return ("by ", *self.name, ", ", *words)

    def takes(self, points: Iterable[str]) -> Prose:
        return in_a_row((names([p]), " to ", names([self.images[p]])) for p in points)


class Maps:
    """A map is named if it gives a step by itself."""

    def __init__(self, arguer: Arguer, order: Iterable[int]) -> None:
        self._arguer = arguer
        self._all: list[Map] = []
        self.giving: dict[int, Map] = {}  # by the step that follows from the map alone
        for index in order:
            argument = arguer.arguments[index]
            if kind_of(argument.fact) in ("simtri", "contri"):
                self._enter(index, argument)
        is_used = [m for m in self._all if m in self.giving.values()]
        self.shown: Mapping[int, Map] = {index: each for each in is_used for index in each.steps}

    def _enter(self, index: int, argument: Argument) -> None:
        points, figure = argument.fact.points, self._arguer.roles.figure
        if figure.turn(*points[:3]) != figure.turn(*points[3:]):
            return
        sources = set(argument.sources)
        source = next((each for each in self._all if sources <= set(each.steps)), None)
        if source and sources and argument.model is None:
            self.giving[index] = source
            return
        pairs = list(zip(points[:3], points[3:], strict=True))
        centres = [one for one, other in pairs if one == other]
        if len(centres) != 1:
            return
        moved = [pair for pair in pairs if pair[0] != pair[1]]
        for known in (each for each in self._all if each.centre == centres[0]):
            for images in (dict(moved), {other: one for one, other in moved}):
                if images.items() & known.images.items():
                    known.images |= images
                    known.steps.append(index)
                    return
        kind = "rotation" if kind_of(argument.fact) == "contri" else _SPIRAL
        if all(self._arguer.lines.is_collinear((*centres, *pair)) for pair in moved):
            kind = "half-turn" if kind == "rotation" else "homothety"
        self._all.append(Map(kind, centres[0], dict(moved), [index], argument.rule == CITED))

    def remark(self, index: int) -> Prose:
        """What a step's similar triangles say of their map."""
        if not (own := self.shown.get(index)) or self._arguer.roles.steps[index].citation:
            return ()
        if own.kind == _SPIRAL and len(own.steps) == 1:
            return ()
        points, facts = self._arguer.arguments[index].fact.points, self._arguer.roles.facts
        halves = (points[:3], points[3:])
        moved = max(([p for p in half if p in own.images] for half in halves), key=len)
        if index == own.steps[0]:
            return (f"so a {own.kind} at ", names([own.centre]), " takes ", *own.takes(moved))
        older = {p for each in own.steps[: own.steps.index(index)] for p in facts[each].points}
        news = [point for point in moved if point not in older] or moved
        return ("so ", *own.name, " also takes ", *own.takes(news))


def inverted(rule: str, on: tuple[str, ...], points: Iterable[str]) -> tuple[Prose, Prose]:
    """The sentence that names the images under the inversions, and what is then shown of them."""
    primes = max(name.count("'") for name in points)
    maps, shapes = list[Prose](), list[str]()
    for *corners, centre in (on[:4], on[4:]):
        if centre == corners[0]:
            shapes.append(write_points(corners))
            continue
        primes += 1
        images = [name + "′" * primes for name in corners]
        start = "one" if maps else "an inversion"
        words = fill(start + " at {3} take {0}, {1}, {2} to ", (*corners, centre))
        maps.append((*words, Math(", ".join(images))))
        shapes.append("".join(images))
    a, b, _, o = on[4:] if on[3] == on[0] else on[:4]
    x, y = (name + "′" * (primes - len(maps) + 1) for name in (a, b))
    alike = Math(f"△{o}{x}{y} ∼ △{write_points((o, b, a))}")
    why = (". Recall that ", alike, ", and likewise for any two points and their images")
    opening = ("let ", *in_a_row(maps, ", and let "), *why)
    one, other = shapes
    if rule == "inversion onto a line":
        return opening, (Math(one), " and ", Math(other), " are lines, divided in the same ratio")
    if " and " not in rule:
        return opening, (Math(one), " and ", Math(other), " have their distances in proportion")
    return opening, (Math(f"△{one} ∼ △{other}"), f" ({rule.split()[-1]})")
