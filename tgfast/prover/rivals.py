"""Lets figures choose among the readings of a statement in English."""

import math
import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

from tgfast.checker.errors import InexactFigureError
from tgfast.figure import Figure, survey, warm_up
from tgfast.language import InputError
from tgfast.language.problem import Problem, Transcript
from tgfast.prover.attempts import Prover
from tgfast.prover.effort import Effort
from tgfast.prover.readings import judge
from tgfast.prover.result import Result
from tgfast.tolerances import DISTINCT

# In the costs that the grammar gives. A reading much dearer than one that can be drawn is never
# taken because it is true: that would be to mend the statement.
_PLAUSIBLE = 0.6
_AS_LIKELY = 0.15
_SECONDS = 2.0  # for the figures of one reading
TRUE, PARTLY_TRUE, FALSE, NO_FIGURE = range(4)


class _Onlooker(Prover):
    """Seeks no proof, so a verdict says only what the figures show."""

    def prove_on(self, problem: Problem, figures: Sequence[Figure]) -> None:
        return None


def settled(problem: Problem, seed: int = 0) -> Problem:
    """The reading that is meant, without rivals. It is an InputError if several may be."""
    if not problem.transcript or not problem.transcript.rivals:
        return problem
    warm_up()
    drawn: list[tuple[int, Problem, Result]] = []
    for reading in (problem, *problem.transcript.rivals):
        true = [each for truth, each, _ in drawn if truth == TRUE]
        limit = _cost(true[0]) + _AS_LIKELY if true else math.inf
        if drawn and _cost(reading) > min(limit, _cost(drawn[0][1]) + _PLAUSIBLE):
            break
        if drawn and _suppositions(reading) > _suppositions(drawn[0][1]):
            continue
        result = probed(reading, seed)
        if truth_of(result) != NO_FIGURE:
            drawn.append((truth_of(result), reading, result))
    if not drawn:
        return _noting(problem, "")
    truth, chosen, result = min(drawn, key=lambda each: each[0])
    for other_truth, other, its in drawn:
        is_rival = truth == other_truth == TRUE and other is not chosen
        if is_rival and not (allows(result, its, seed) or allows(its, result, seed)):
            raise InputError(_question(chosen, other, "both"), problem.origin, problem.name)
        if other_truth != truth == TRUE and _are_cases(chosen, other):
            raise InputError(_question(chosen, other, "the first"), problem.origin, problem.name)
    if chosen is problem and all(each == truth for each, _, _ in drawn):
        return _noting(problem, "")
    is_by_truth = any(each != truth for each, _, _ in drawn)
    reason = "in which the goal holds" if is_by_truth else "that can be drawn"
    return _noting(chosen, f"Of the ways to read the words, this is the one {reason}.")


def _transcript(problem: Problem) -> Transcript:
    assert problem.transcript is not None
    return problem.transcript


def _cost(problem: Problem) -> float:
    return _transcript(problem).cost


def _suppositions(problem: Problem) -> int:
    """A reading that supposes more is not taken for being true."""
    lines = _transcript(problem).text.splitlines()
    return sum(each.startswith(("assume", "where")) for each in lines)


def _are_cases(one: Problem, other: Problem) -> bool:
    """As "the hypotenuse" may be any side. The goal must not choose what is assumed."""
    first, second = (
        {line for line in _transcript(each).text.splitlines() if line.startswith("assume")}
        for each in (one, other)
    )
    return bool(first - second and second - first) and math.isclose(_cost(one), _cost(other))


def _noting(problem: Problem, note: str) -> Problem:
    notes = (*_transcript(problem).notes, *filter(None, [note]))
    return replace(problem, transcript=replace(_transcript(problem), notes=notes, rivals=()))


def probed(problem: Problem, seed: int) -> Result:
    effort = Effort(time.monotonic() + _SECONDS, 0, None)
    try:
        return judge(problem, _Onlooker(seed, "synthetic", "none", 0, effort, None, nullcontext))
    except (InputError, InexactFigureError) as error:
        return Result.invalid(InputError(str(error)))


def truth_of(result: Result) -> int:
    if result.verdict in ("invalid", "unconstructible") or not result.points:
        return NO_FIGURE
    if result.verdict == "refuted":
        return FALSE
    return PARTLY_TRUE if result.counterexample else TRUE


def allows(reading: Result, other: Result, seed: int) -> bool:
    """Whether the other reading's figure is one of this reading too."""
    assert reading.problem is not None
    assert other.problem is not None
    named = {*reading.points} & {*other.points} - reading.problem.unnamed - other.problem.unnamed
    figure = replace(reading.problem, goals=(), observations=())
    for side in (1, -1):  # one of them may fix the orientation
        places = {n: (side * x, y) for n, (x, y) in other.points.items() if n in figure.points}
        for each in survey(replace(figure, coordinates=places), seed, _SECONDS).figures:
            if all(math.dist(each.points[name], places[name]) < DISTINCT for name in named):
                return True
    return False


def _question(one: Problem, other: Problem, true_in: str) -> str:
    first, second = (_transcript(each).text.splitlines() for each in (one, other))
    own = ("; ".join(e for e in a if e not in b) for a, b in ((first, second), (second, first)))
    return (
        "the words can be read in two ways, and the goal holds in {}: `{}` or `{}`. "
        "Which is meant? Say it in other words, or with one of these lines".format(true_in, *own)
    )
