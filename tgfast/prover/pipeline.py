"""From a problem to a verdict: draw, deduce, search, check, and look for a counterexample."""

import math
import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from typing import get_args

from tgfast import figure as figures
from tgfast.checker.errors import InexactFigureError
from tgfast.errors import describe_exit
from tgfast.figure.pinned import INEXACT
from tgfast.language import InputError
from tgfast.language.problem import Problem
from tgfast.prover.attempts import Loading, Prover, warm_up
from tgfast.prover.effort import Effort
from tgfast.prover.guides import Guides
from tgfast.prover.readings import judge
from tgfast.prover.result import Result
from tgfast.settings import Rules, SearchMethod

__all__ = ["Loading", "prove", "warm_up"]


def prove(
    problem: Problem,
    *,
    time_limit: float = 60.0,
    seed: int = 0,
    workers: int = 1,
    rules: Rules = "auto",
    search: SearchMethod = "auto",
    ignore_auxiliaries: bool = False,
    guides: Guides | None = None,
    progress: Callable[[int], None] | None = None,
    most_tries: float = math.inf,
    loading: Loading = nullcontext,
) -> Result:
    """As the public `prove`, which supplies the guides. Without them `auto` is `figure`."""
    if rules not in get_args(Rules) or search not in get_args(SearchMethod):
        raise ValueError(f"rules is one of {get_args(Rules)}, search of {get_args(SearchMethod)}")
    if search == "model" and guides is None:
        raise ValueError("the beam search needs models")
    if not time_limit > 0 or workers < 1:
        raise ValueError("the time limit must be positive, and there must be a worker")
    if not problem.goals and not problem.observations and not problem.open_text:
        error = InputError("there is nothing to prove: add a goal", problem.origin, problem.name)
        return Result.invalid(error)
    if ignore_auxiliaries:
        problem = problem.without_auxiliaries()
    with loading():
        figures.warm_up()
    start = time.monotonic()
    effort = Effort(start + time_limit, most_tries, progress)
    prover = Prover(seed, rules, search, workers * (search != "none"), effort, guides, loading)
    try:
        result = judge(problem, prover)
    except InexactFigureError:
        result = Result.invalid(InputError(INEXACT, problem.origin, problem.name))
    notes = [result.message, *prover.rejections[:1]]
    if lost := effort.lost_workers:
        notes.append(f"a worker {describe_exit(lost[0])} ({len(lost)} of {workers} lost)")
    return replace(
        result,
        message="; ".join(filter(None, notes)),
        rejected=len(prover.rejections),
        tries=effort.tries,
        deduction_seconds=next(iter(prover.closure_times), 0.0),
        seconds=time.monotonic() - start,
    )
