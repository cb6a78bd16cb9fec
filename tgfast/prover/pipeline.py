"""From a problem to a verdict: draw, deduce, search, check, and look for a counterexample."""

import math
import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from importlib import import_module
from typing import get_args

from tgfast import figure as figures
from tgfast.checker.errors import InexactFigureError
from tgfast.errors import describe_exit
from tgfast.figure.pinned import INEXACT
from tgfast.language import InputError
from tgfast.language.facts import Relation
from tgfast.language.problem import Problem
from tgfast.prover.attempts import Loading, Prover, warm_up
from tgfast.prover.effort import Effort
from tgfast.prover.guides import Guides
from tgfast.prover.readings import judge
from tgfast.prover.result import Result
from tgfast.prover.rivals import settled
from tgfast.settings import Method, Rules, SearchMethod

__all__ = ["Loading", "prove", "warm_up"]

# Of the time left after a computation. The search seldom reaches a sum of products.
_READABLE_SHARE, _PRODUCT_SHARE = 0.9, 0.1
_READABLE_SECONDS = 10.0  # at most


def prove(
    problem: Problem,
    *,
    time_limit: float = 60.0,
    seed: int = 0,
    workers: int = 1,
    method: Method | None = None,
    rules: Rules = "auto",
    search: SearchMethod = "auto",
    ignore_auxiliaries: bool = False,
    guides: Guides | None = None,
    progress: Callable[[int], None] | None = None,
    most_tries: float = math.inf,
    loading: Loading = nullcontext,
) -> Result:
    """As the public `prove`, which supplies the guides. Without them `auto` is `figure`.

    Without a method it only deduces, and decides no scope.
    """
    if rules not in get_args(Rules) or search not in get_args(SearchMethod):
        raise ValueError(f"rules is one of {get_args(Rules)}, search of {get_args(SearchMethod)}")
    if search == "model" and guides is None:
        raise ValueError("the beam search needs models")
    if not time_limit > 0 or workers < 1:
        raise ValueError("the time limit must be positive, and there must be a worker")
    if not problem.goals and not problem.observations and not problem.open_text:
        cause = "there is nothing to prove: add a goal, or give one with --goal"
        return Result.invalid(InputError(cause, problem.origin, problem.name))
    if ignore_auxiliaries:
        problem = problem.without_auxiliaries()
    with loading():
        figures.warm_up()
        if method:
            import_module("tgfast.prover.algebraic")
    start = time.monotonic()
    try:
        problem = settled(problem, seed)
    except InputError as error:
        return Result.invalid(error)
    effort = Effort(start + time_limit, most_tries, progress)
    searchers = workers * (search != "none")
    prover = Prover(seed, rules, search, searchers, effort, guides, loading, method)
    try:
        result = judge(problem, prover)
        if method == "auto" and result.method == "algebra":
            result = _readable_instead(problem, result, prover)
    except InexactFigureError:
        result = Result.invalid(InputError(INEXACT, problem.origin, problem.name))
    notes = [result.message, *prover.rejections[:1]]
    if lost := effort.lost_workers:
        notes.append(f"a worker {describe_exit(lost[0])} ({len(lost)} of {workers} lost)")
    return replace(
        result,
        message="; ".join(filter(None, notes)),
        transcript=problem.transcript,
        rejected=len(prover.rejections),
        tries=effort.tries,
        deduction_seconds=next(iter(prover.closure_times), 0.0),
        seconds=time.monotonic() - start,
    )


def _readable_instead(problem: Problem, computed: Result, prover: Prover) -> Result:
    """The search goes on for a while. The computation stands if it finds nothing."""
    if prover.effort.is_spent:
        return computed
    goals = (goal for each in (computed, *computed.parts) for goal in each.goals)
    has_products = any(isinstance(goal, Relation) and goal.of == "product" for goal in goals)
    share = _PRODUCT_SHARE if has_products else _READABLE_SHARE
    with prover.effort.share(share, seconds=_READABLE_SECONDS):
        deduced = judge(problem, replace(prover, method="deduction"))
    if deduced.counterexample and not computed.counterexample:
        return deduced
    if deduced.verdict != computed.verdict:
        return computed
    return replace(deduced, suggested=deduced.suggested or computed.suggested)
