"""A problem in reverse: its goal defines a point, and the point's place is to be proved."""

from functools import lru_cache

from tgfast.kernels.contest.statement import Claim, Statement
from tgfast.kernels.contest.steps import Op
from tgfast.language import InputError, parse_problems
from tgfast.prover.pipeline import prove
from tgfast.search.contest.merit import Appraisal
from tgfast.search.contest.openings import USUAL, Start
from tgfast.search.contest.text import Wording, wording_of

_TRIES = 40
# The others are conditions with several solutions, or none that a figure could be solved for.
_REVERSIBLE = (Claim.ON, Claim.EQUAL, Claim.PERP, Claim.PARA)
_CORNERS = (0, 1, 2)


def converse_of(start: Start, statement: Statement, appraisal: Appraisal) -> Wording | None:
    """Only of a symmetric problem on a plain triangle, and only if it is proved."""
    if start.lines != [USUAL[0].text] or appraisal.symmetry != "self":
        return None
    if statement.goal[0] not in _REVERSIBLE:
        return None
    steps = statement.steps
    goal: tuple[int, ...] | None = None
    for at, (op, *inputs) in enumerate(steps):
        if op == Op.ON_LINE:
            steps[at], goal = (Op.INSIDE, *_CORNERS), (Claim.ON, at, inputs[0])
        elif op == Op.MIDPOINT and sorted(inputs) == [1, 2] and not appraisal.is_moving:
            steps[at], goal = (Op.ON_SEGMENT, 1, 2), (Claim.EQUAL, at, 1, at, 2)
    if goal is None:
        return None
    converse = Statement(statement.opening, steps[len(_CORNERS) :], goal)
    wording = wording_of(start, converse, appraisal.orbits, statement.goal)
    return wording if _is_proved(wording.text) else None


@lru_cache(4096)
def _is_proved(text: str) -> bool:
    (problem,) = parse_problems(text)
    if isinstance(problem, InputError):
        return False
    return (
        prove(problem, search="figure", method="deduction", most_tries=_TRIES).verdict == "proved"
    )
