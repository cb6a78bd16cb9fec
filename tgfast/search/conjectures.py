"""Conjectures that a whole path leaves open go to the prover. What it cannot prove is kept."""

import math
from itertools import islice

from tgfast.figure import survey
from tgfast.kernels.board import Board
from tgfast.kernels.tree import Path
from tgfast.proof.rule_sets import FULL
from tgfast.prover.deduction import deduce
from tgfast.prover.figure_search import search_figures
from tgfast.search.contexts import Context
from tgfast.search.problems import Gains
from tgfast.search.sequences import stored_figure
from tgfast.store.encoding import padded, to_problem
from tgfast.store.records import Configuration, StoredGoal
from tgfast.store.vocabulary import PREDICATES

_DRAWING_COST = 20  # of a survey and its closures, in tries
_LEAST_PLAIN = PREDICATES.index("eqangle")


def open_conjecture(path: Path, gains: Gains, board: Board) -> Configuration | None:
    """The latest one that is general: early ones are on many paths."""
    for moves, facts in reversed(list(gains.items())):
        open_facts = [f for f, proof in facts.items() if not proof and f[0] <= _LEAST_PLAIN]
        if not open_facts:
            continue
        context = Context(path.actions, path.figure, moves)
        for fact, symmetry in context.goals(open_facts, board).items():
            predicate, points = context.least(fact)
            goal = StoredGoal(predicate, padded(points), symmetry, 0)
            figure = stored_figure(context.figure)
            return Configuration(context.actions, moves.bit_count(), 0, 0, True, figure, (goal,))
    return None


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
