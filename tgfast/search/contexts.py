"""One context within a diagram, and which of its new facts are worth a problem."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from tgfast.kernels.search.canonical import least_form
from tgfast.kernels.search.claims import holds
from tgfast.kernels.search.layered_database import LayeredDatabase
from tgfast.kernels.search.placement import draw_figure
from tgfast.search.randomness import hashed
from tgfast.search.sequences import Diagram, Fact, everything, renamed_figure, rows_of
from tgfast.search.symmetry import REFLECTIONS, ROTATION, symmetry_map
from tgfast.store.encoding import Renaming, least_goal
from tgfast.store.vocabulary import SYMMETRIES

_DRAWS = 48
_FRESH_FIGURES = 16
_FEWEST_FIGURES = 4  # a context that seldom exists makes a poor problem
_FRESH_MARGIN = 0.05
_FRESH_CLOSURES = 3


def renamed(fact: Fact, renamings: Iterable[Renaming]) -> Fact:
    return fact[0], least_goal(*fact, renamings)


class Context:
    """Works on the canonical form, so that what it decides does not depend on the path.

    Facts come and go with the diagram's numbers for their points.
    """

    def __init__(self, diagram: Diagram, moves: int) -> None:
        self.diagram, self.moves = diagram, moves
        self.actions, self._renamings = least_form(diagram.actions, moves)

    @cached_property
    def figure(self) -> bytes:
        return renamed_figure(self.diagram.figure, self._renamings[0])

    def least(self, fact: Fact) -> Fact:
        """With the canonical numbers, and the same for all its images under automorphisms."""
        return renamed(fact, self._renamings)

    def _own(self, fact: Fact) -> Fact:
        return renamed(fact, self._renamings[:1])

    def general(self, facts: Iterable[Fact]) -> list[Fact]:
        """Those that hold in every fresh figure, the plainest first."""
        figures = self._fresh_figures
        if len(figures) < _FEWEST_FIGURES:
            return []
        ranked = sorted((self.least(fact), self._own(fact), fact) for fact in facts)
        return [fact for _, own, fact in ranked if all(holds(figure, own) for figure in figures)]

    def goals(self, new_facts: Iterable[Fact], database: LayeredDatabase) -> dict[Fact, int]:
        """Those that are general and independent, one of each symmetric set; their symmetry."""
        facts = {self._own(fact): fact for fact in self.general(new_facts)}
        if not facts:
            return {}
        database.load(self.actions, self.figure)
        database.lay(everything(self.actions))
        chosen = {self.least(facts[own]): own for own in reversed(independent([*facts], database))}
        symmetries = {own: self._symmetry(own, database) for own in sorted(chosen.values())}
        # Lengths add up in the order that a figure shows, so another figure may give more away.
        for figure in self._fresh_figures[:_FRESH_CLOSURES]:
            database.load(self.actions, figure)
            database.lay(everything(self.actions), [*symmetries])
            symmetries = {own: kind for own, kind in symmetries.items() if not database.knows(own)}
        return {facts[own]: kind for own, kind in symmetries.items()}

    @cached_property
    def _fresh_figures(self) -> list[bytes]:
        seed, figures = hashed(self.actions), []
        for draw in range(_DRAWS):
            if figure := draw_figure(self.actions, seed + draw, _FRESH_MARGIN):
                figures.append(figure)
                if len(figures) == _FRESH_FIGURES:
                    break
        return figures

    @cached_property
    def _maps(self) -> list[list[int] | None]:
        rows = rows_of(self.actions)
        return [symmetry_map(rows, self.figure, corners) for corners in (*REFLECTIONS, ROTATION)]

    def _symmetry(self, goal: Fact, database: LayeredDatabase) -> int:
        *reflections, rotation = self._maps
        mirrored = [(goal[0], bytes(map(m.__getitem__, goal[1]))) for m in reflections if m]
        mirrored = [image for image in mirrored if holds(self.figure, image)]
        if any(_follows(image, [goal], database) for image in mirrored):
            return SYMMETRIES.index("self")
        return SYMMETRIES.index("rotational" if rotation else "mirror" if mirrored else "none")


def _follows(fact: Fact, premises: Sequence[Fact], database: LayeredDatabase) -> bool:
    database.lay(0, [fact], premises)
    follows = database.knows(fact)
    database.lift()
    return follows


def independent(facts: Sequence[Fact], database: LayeredDatabase) -> list[Fact]:
    """A subset from which all follow, and none from the others. Earlier ones are preferred."""
    kept: list[Fact] = []
    for fact in facts:
        if not _follows(fact, kept, database):
            kept.append(fact)
    for fact in kept[-2::-1]:
        if _follows(fact, [other for other in kept if other != fact], database):
            kept.remove(fact)
    return kept
