"""Conjectures that the search leaves open go to the prover. What it cannot prove is kept."""

import math
import struct
from collections.abc import Iterator

from tgfast.figure import Figure, survey
from tgfast.kernels.search.layered_database import LayeredDatabase
from tgfast.proof.rule_sets import FULL
from tgfast.prover.auxiliary.search import search_figures
from tgfast.prover.deduction import deduce
from tgfast.search.contexts import Context
from tgfast.search.sequences import Fact, stored_figure
from tgfast.store.encoding import padded, to_problem
from tgfast.store.records import Configuration, StoredGoal


def as_open_problem(
    context: Context, conjecture: Fact, database: LayeredDatabase
) -> Configuration | None:
    """None if deduction with the full rules settles it, as it does most."""
    predicate, points = context.least(conjecture)
    goal = StoredGoal(predicate, padded(points), 0, 0)
    length, figure = context.moves.bit_count(), stored_figure(context.figure)
    configuration = Configuration(context.actions, length, 0, 0, True, figure, (goal,))
    problem = to_problem(configuration, goal, "conjecture")
    exact = dict(zip(problem.points, struct.iter_unpack("2d", context.figure), strict=True))
    if deduce(problem, Figure.of(problem, exact), FULL).reached:
        return None
    symmetry = context.goals([conjecture], database).get(conjecture)
    if symmetry is None:
        return None
    return configuration._replace(goals=(goal._replace(symmetry=symmetry),))


class Trial:
    """The prover's work on one conjecture, a try at a time, so that no walk is long."""

    def __init__(self, conjecture: Configuration, done: int = 0) -> None:
        self.conjecture, self.done = conjecture, 0
        self._failures = _failures(conjecture)
        for _ in range(done):
            self.withstands_try()

    def withstands_try(self) -> bool:
        self.done += 1
        return next(self._failures, False)

    def to_json(self) -> list[int | str]:
        conjecture, (goal,) = self.conjecture, self.conjecture.goals
        packed = (conjecture.actions, conjecture.figure, goal.points)
        numbers = (conjecture.context_length, goal.predicate, goal.symmetry, self.done)
        return [*(each.hex() for each in packed), *numbers]

    @classmethod
    def from_json(cls, record: list[int | str]) -> "Trial":
        actions, figure, points = (bytes.fromhex(str(each)) for each in record[:3])
        length, predicate, symmetry, done = map(int, record[3:])
        goal = StoredGoal(predicate, points, symmetry, 0)
        return cls(Configuration(actions, length, 0, 0, True, figure, (goal,)), done)


def _failures(conjecture: Configuration) -> Iterator[bool]:
    """True for each try that fails. Ends at a proof, or at a figure in which the goal is false."""
    problem = to_problem(conjecture, conjecture.goals[0], "conjecture")
    drawn = survey(problem, time_limit=math.inf)
    held, figure_count = drawn.holds_in
    if drawn.status != "holds" or held < figure_count:
        return
    if any(deduce(problem, figure, FULL).reached for figure in drawn.figures):
        return
    for find in search_figures(problem, drawn.figures, FULL, "conjecture", math.inf):
        if find:
            return
        yield True
