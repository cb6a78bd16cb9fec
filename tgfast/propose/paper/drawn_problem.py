"""A stored problem's statement on exact figures, in the search's numbers for its points."""

from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np

from tgfast.kernels.search.actions import KINDS
from tgfast.kernels.search.claims import holds
from tgfast.kernels.search.layered_database import LayeredDatabase
from tgfast.kernels.search.placement import draw_figure
from tgfast.language import InputError
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.search.sequences import Fact, everything, inputs_of, outputs_of, rows_of
from tgfast.search.symmetry import REFLECTIONS, ROTATION, symmetry_map
from tgfast.store.layout import Array
from tgfast.store.records import ACTION_WIDTH, NO_POINT
from tgfast.store.sampling import StoredProblem
from tgfast.store.vocabulary import PREDICATES

CORNERS = 0b111  # sets of points are bit masks

_EXCHANGES = (*REFLECTIONS, ROTATION)
_DRAWS = 64
_MARGIN = 0.7


class DrawnProblem:
    """The context without its auxiliaries. It has no figures if all that were drawn are cramped."""

    def __init__(self, stored: StoredProblem) -> None:
        configuration, goal = stored
        self.actions = configuration.actions[: configuration.context_length * ACTION_WIDTH]
        self.goal: Fact = (goal.predicate, goal.points.rstrip(bytes([NO_POINT])))
        self.predicate = PREDICATES[goal.predicate]
        self.rows = rows_of(self.actions)
        self.outputs = outputs_of(self.rows)
        drawn = (draw_figure(self.actions, seed, _MARGIN) for seed in range(_DRAWS))
        try:
            self.figures = [figure for figure in drawn if figure and holds(figure, self.goal)]
        except ValueError as error:
            raise InputError(f"the stored problem {stored.name} is damaged: {error}") from None

        # By point: the action that makes it, that action's inputs, and all that it is built on.
        self.makers = [index for index, made in enumerate(self.outputs) for _ in made]
        self.kinds = [KINDS[self.rows[maker][0]].name for maker in self.makers]
        self.inputs = [inputs_of(self.rows[maker]) for maker in self.makers]
        self.needs: list[int] = []
        for point, inputs in enumerate(self.inputs):
            self.needs.append(self.needs_of(inputs) | 1 << point)
        self.constructed = range(CORNERS.bit_count(), len(self.makers))
        is_free = [KINDS[row[0]].is_free for row in self.rows]
        self.free = mask_of(point for point, maker in enumerate(self.makers) if is_free[maker])

    def needs_of(self, points: Iterable[int]) -> int:
        needs = CORNERS
        for point in points:
            needs |= self.needs[point]
        return needs

    def kind_in_effect(self, point: int) -> str:
        """A chord through the centre only reflects a point."""
        kind, inputs = self.kinds[point], self.inputs[point]
        return "ExtendEqual" if kind == "IntersectLineCircleOn" and inputs[0] == inputs[2] else kind

    def users_of(self, point: int) -> list[int]:
        return [other for other in self.constructed if point in self.inputs[other]]

    @cached_property
    def places(self) -> Array:
        """The first figure, as complex numbers."""
        return np.frombuffer(self.figures[0], np.complex128)

    @cached_property
    def symmetries(self) -> dict[tuple[int, ...], list[int]]:
        """Each point's image, for each exchange of the corners that the statement allows."""
        maps = ((each, symmetry_map(self.rows, self.figures[0], each)) for each in _EXCHANGES)
        return {corners: images for corners, images in maps if images}

    def partners_of(self, point: int) -> int:
        """The point with its images."""
        maps = self.symmetries.values()
        once = {point, *(images[point] for images in maps)}
        return mask_of([*once, *(images[each] for images in maps for each in once)])

    def knows(self, fact: Fact) -> bool:
        """Whether synthetic deduction gives this true fact without auxiliaries."""
        database = _database()
        if (database.actions, database.figure) != (self.actions, self.figures[0]):
            database.load(self.actions, self.figures[0])
            database.lay(everything(self.actions))
        return database.knows(fact)


def mask_of(points: Iterable[int]) -> int:
    return sum(1 << point for point in set(points))


@cache
def _database() -> LayeredDatabase:
    return LayeredDatabase(SYNTHETIC.mask)
