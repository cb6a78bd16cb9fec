"""Conjectures that a whole path leaves open go to the prover. What it cannot prove is kept."""

import math
from itertools import islice

from tgfast.figure import survey
from tgfast.kernels.board import Board
from tgfast.proof.rule_sets import FULL
from tgfast.prover.deduction import deduce
from tgfast.prover.figure_search import search_figures
from tgfast.search.contexts import Context
from tgfast.search.sequences import Fact, stored_figure
from tgfast.store.encoding import padded, to_problem
from tgfast.store.records import Configuration, StoredGoal

_DRAWING_COST = 20  # of a survey and its closures, in tries


def as_open_problem(context: Context, conjecture: Fact, board: Board) -> Configuration | None:
    if not (symmetries := context.goals([conjecture], board)):
        return None
    predicate, points = context.least(conjecture)
    return Configuration(
        actions=context.actions,
        context_length=context.moves.bit_count(),
        auxiliary_steps=0,
        new_facts=0,
        is_open=True,
        figure=stored_figure(context.figure),
        goals=(StoredGoal(predicate, padded(points), symmetries[conjecture], 0),),
    )


def withstands_prover(conjecture: Configuration, tries: int) -> tuple[bool, int]:
    """Whether it is true in every figure drawn and yet unproved, and the work done, in tries."""
    problem = to_problem(conjecture, conjecture.goals[0], "conjecture")
    drawn = survey(problem, time_limit=math.inf)
    held, figure_count = drawn.holds_in
    if drawn.status != "holds" or held < figure_count:
        return False, _DRAWING_COST
    if any(deduce(problem, figure, FULL).reached for figure in drawn.figures):
        return False, _DRAWING_COST
    outcomes = islice(search_figures(problem, drawn.figures, FULL, "open", math.inf), tries)
    used = next((count for count, find in enumerate(outcomes, 1) if find), None)
    return used is None, _DRAWING_COST + (used or tries)
