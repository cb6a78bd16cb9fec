"""One closure of a whole problem."""

import math
import time
from typing import NamedTuple

from tgfast.figure import Figure
from tgfast.language.problem import Problem
from tgfast.proof.reasoner import Reasoner, size_of
from tgfast.proof.rule_sets import RuleSet


class Deduction(NamedTuple):
    reasoner: Reasoner
    reached: bool
    seconds: float  # all of the database's work, from its first point on


def deduce(
    problem: Problem, figure: Figure, rules: RuleSet, deadline: float = math.inf, room: int = 0
) -> Deduction:
    """Closes the problem with its auxiliaries, up to its goals. `room` is for further points."""
    points = {name: figure.points[name] for name in problem.points}
    count = len(points) + sum(len(action.outputs) for action in problem.auxiliaries)
    reasoner = Reasoner(rules, size_of(points), count + room)
    start = time.perf_counter()
    reasoner.add_points(points)
    reasoner.assume(figure.hypotheses)
    for action in problem.auxiliaries:
        reasoner.apply(action, figure.points)
    reasoner.aim(figure.goals)
    reached = reasoner.close(deadline)
    return Deduction(reasoner, reached, time.perf_counter() - start)
