"""Many figures of one problem, auxiliaries included, ranked by a cost that the caller gives."""

from collections.abc import Callable, Sequence

import numpy as np

from tgfast.figure.batch import Batch, holding
from tgfast.figure.budget import Budget
from tgfast.figure.given_figure import holds, read
from tgfast.figure.normalisation import Frame
from tgfast.figure.program import Program, worst
from tgfast.figure.questions import answer
from tgfast.figure.sampler import Sampler, generator
from tgfast.kernels.numeric.interpreter import Places, Reals
from tgfast.language.facts import Claim, Points, Question
from tgfast.language.problem import Problem

_ROUNDS = 6
_PARENTS = 8
# A false goal should miss by this much, so that a reader can see it.
_PLAINLY_FALSE = 0.15


def claims_of(problem: Problem, points: Points) -> list[Claim]:
    """The goals, each question with its answer in this figure. One that has none is left out."""
    claims = (
        answer(goal, read(goal, points)[0]) if isinstance(goal, Question) else goal
        for goal in problem.goals
    )
    return [claim for claim in claims if claim]


def vary(
    problem: Problem,
    models: Sequence[Points],
    cost: Callable[[Places], Reals],
    seed: int,
    draws: int,
) -> Places:
    """The cheapest figures that were found, one a row, in which the goals fare as in the models.

    The columns are the points in order of construction. An infinite cost rules a figure out.
    There are `draws` random figures, and then rounds of small changes to the best so far.
    """
    claims = claims_of(problem, models[0])
    actions = (*problem.actions, *problem.auxiliaries)
    program = Program((), actions, problem.assumptions, problem.conditions, claims)
    sampler = Sampler(program, generator(seed), Budget())
    are_true = all(holds(claim, models[0]) for claim in claims)
    guides = [Frame.around(points).guides(program.names, points) for points in models]
    followed = sampler.guided(np.concatenate(guides))
    most_coinciding = followed.coinciding.max() if len(followed) else np.inf

    def priced(batch: Batch) -> tuple[Batch, Reals]:
        batch = batch[batch.coinciding <= most_coinciding]
        if are_true:
            batch = batch[holding(batch)]
            return batch, cost(batch.points)
        miss = np.nan_to_num(worst(batch.goals), nan=_PLAINLY_FALSE)
        batch, miss = batch[miss > _PLAINLY_FALSE / 100], miss[miss > _PLAINLY_FALSE / 100]
        return batch, cost(batch.points) + 10 * np.log(np.maximum(_PLAINLY_FALSE / miss, 1))

    found, costs = priced(followed + sampler.fresh(draws))
    rows = np.argsort(costs, kind="stable")[: min(_PARENTS, np.isfinite(costs).sum())]
    found, costs = found[rows], costs[rows]
    # Each line of descent keeps its own best, so that several configurations stay on offer.
    for done in range(_ROUNDS if len(found) else 0):
        leaders = np.argsort(costs, kind="stable")[: max(_PARENTS >> done // 2, 2)]
        for row in leaders.tolist():
            count = max(draws // (4 * len(leaders)), 8)
            children, their_costs = priced(sampler.around(found[row : row + 1], count))
            if len(children) and their_costs.min() < costs[row]:
                best = int(their_costs.argmin())
                found.parameters[row] = children.parameters[best]
                found.points[row], costs[row] = children.points[best], their_costs[best]
    return found.points[np.argsort(costs, kind="stable")]
