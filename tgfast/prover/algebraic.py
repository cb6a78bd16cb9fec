"""Checked proofs by exact computation, and the decision of scope, within limits of time and memory.

What is small runs here. The rest runs in a process of its own, which can be stopped in the middle
of a multiplication.
"""

import faulthandler
import os
import resource
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from tgfast.algebra.answers import exact_text, squared_value
from tgfast.algebra.derivation import Derivation
from tgfast.algebra.plan import Plan
from tgfast.algebra.race import race
from tgfast.algebra.record import record_of
from tgfast.algebra.scope import Scope, decide, has_assumptions, signs_at
from tgfast.algebra.work import (
    SECOND,
    LimitError,
    OutOfWorkError,
    RejectedError,
    UndecidedError,
    Work,
)
from tgfast.checker.computation import NO_IDENTITY
from tgfast.checker.errors import ProofError
from tgfast.checker.figure import Figure as ExactFigure
from tgfast.checker.measurements import asked_value
from tgfast.checker.proof import checked_figure
from tgfast.figure import Figure
from tgfast.language.facts import Claim, Points, Question
from tgfast.language.problem import Problem
from tgfast.prover.result import Proof, Result
from tgfast.system.pool import Pool, WorkerEndedError

_Outcome = TypeVar("_Outcome")

SCOPE_WORK = SECOND * 3 // 10
SMALL_WORK = SECOND // 2
MOST_WORK = SECOND * 100
MOST_BYTES = 2**31  # beyond what the process has already
_SCOPE_SECONDS = 1.5  # several times what its work takes
_LEAST_SECONDS = 0.25  # for checking a computation that ends at the last moment
_MOST_SECONDS = 3600  # whatever the deadline
_TOO_LARGE = "it passes the limits on work and memory"
_LATE = "the time ran out"


def prove(problem: Problem, figure: Figure, deadline: float, leaves_open: bool = False) -> Proof:
    """Raises UndecidedError. If it `leaves_open` the questions, no fact states their answers."""
    problem = problem.without_auxiliaries()
    points = {name: figure.points[name] for name in problem.points}
    figure = Figure.of(problem, points) if leaves_open else replace(figure, points=points)
    task = partial(_prove, problem, figure, leaves_open)
    if not has_assumptions(problem):  # they call for factoring, whose cost no size tells
        with suppress(OutOfWorkError):
            return task(Work(SMALL_WORK, deadline))
    return _apart(partial(task, Work(MOST_WORK, deadline)), deadline + _LEAST_SECONDS)


def with_scope(proof: Proof) -> Proof:
    result = proof.result
    if result.problem is None or (result.computation and not has_assumptions(result.problem)):
        return proof
    return _within(proof, scope_of(result.problem, result.points, result.goals))


def scope_of(problem: Problem, points: Points, goals: Sequence[Claim]) -> Scope:
    """The goals are the problem's, as facts in this figure."""
    if problem.pinned:
        return Scope(False)
    deadline = time.monotonic() + _SCOPE_SECONDS
    task = partial(_scope, problem, points, goals, deadline)
    with suppress(UndecidedError):
        return _apart(task, deadline) if has_assumptions(problem) else task()
    return Scope(False)


def exact_answer(problem: Problem, points: Points, deadline: float) -> str | None:
    """The values of the problem's questions near this figure."""

    def task() -> str:
        derivation = race(Plan(problem, points, ()), Work(MOST_WORK / 20, deadline))
        return _answer(derivation, _questions(problem))

    with suppress(UndecidedError):
        return _apart(task, deadline)
    return None


def _questions(problem: Problem) -> list[Question]:
    return [goal for goal in problem.goals if isinstance(goal, Question)]


def _prove(problem: Problem, figure: Figure, leaves_open: bool, work: Work) -> Proof:
    questions = _questions(problem) if leaves_open else []
    derivation = race(Plan(problem, figure.points, figure.goals), work)
    signs = signs_at(derivation.branching.choices)
    result = Result(
        name=problem.name,
        verdict="proved",
        problem=problem,
        points=figure.points,
        goals=figure.goals,
        computation=record_of(derivation, questions),
        answers=(_answer(derivation, questions),) if questions else (),
    )
    try:
        exact = checked_figure(result.to_json())
    except ProofError as error:
        if NO_IDENTITY in str(error):
            raise RejectedError(str(error)) from None
        raise UndecidedError(f"the checker cannot confirm it: {error}") from None
    result = replace(result, conditions=tuple(exact.conditions))
    proof = Proof(result, [*exact.signs, *signs] or None)
    if has_assumptions(problem):
        return proof  # its scope has a time of its own, since the verdict may rest on it
    deadline = min(time.monotonic() + _SCOPE_SECONDS, work.deadline)
    return _within(proof, _scope(problem, figure.points, figure.goals, deadline, derivation))


def _within(proof: Proof, scope: Scope) -> Proof:
    """A branch on which the goal fails adds to the signs at which to look for that."""
    signs = [*scope.doubts, *(proof.signs or ())]
    result = replace(proof.result, is_decided=scope.is_all)
    if result.computation:
        return Proof(result, [] if scope.is_all else signs or None, scope.strays)
    return Proof(result, signs, scope.strays)


def _scope(
    problem: Problem,
    points: Points,
    facts: Sequence[Claim],
    deadline: float,
    known: Derivation | None = None,
) -> Scope:
    return decide(problem, points, facts, Work(SCOPE_WORK, deadline), known)


def _answer(derivation: Derivation, questions: Sequence[Question]) -> str:
    derivation.work.pause = derivation.work.limit
    squares = derivation.after_drawing(lambda: [squared_value(derivation, q) for q in questions])
    figure = ExactFigure(derivation.plan.figure, derivation.plan.problem.points)
    values = [asked_value(figure, question) for question in questions]
    return ", ".join(map(exact_text, questions, squares, values))


def _apart(task: Callable[[], _Outcome], deadline: float) -> _Outcome:
    """In a process that is killed at the deadline. Whatever stops it is an UndecidedError."""
    try:
        with Pool() as pool:
            try:
                worker = pool.start(partial(_confined, task))
            except (OSError, AssertionError):  # the latter in a daemon, which may have no child
                return task()
            if not pool.ready(min(max(deadline - time.monotonic(), 0), _MOST_SECONDS)):
                raise LimitError(_LATE)
            outcome: _Outcome = pool.receive(worker)
            return outcome
    except (OutOfWorkError, WorkerEndedError, MemoryError):
        is_late = time.monotonic() > deadline - _LEAST_SECONDS
        raise LimitError(_LATE if is_late else _TOO_LARGE) from None


def _confined(task: Callable[[], _Outcome], requests: Iterator[object]) -> Iterator[_Outcome]:
    # FLINT prints a complaint and aborts when it is refused memory.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    faulthandler.disable()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(OSError, ValueError), open("/proc/self/statm") as sizes:
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        most = int(sizes.read().split()[0]) * resource.getpagesize() + MOST_BYTES
        if soft == resource.RLIM_INFINITY or most < soft:
            resource.setrlimit(resource.RLIMIT_AS, (most, hard))
    yield task()
