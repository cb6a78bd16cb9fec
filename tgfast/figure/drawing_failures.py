"""Why no figure could be drawn, in words."""

from fractions import Fraction
from itertools import combinations

from tgfast.figure.discrepancies import lacking_meaning
from tgfast.figure.normalisation import Frame
from tgfast.figure.program import Check, Program
from tgfast.figure.sampler import Sampler
from tgfast.kernels.numeric import interpreter as op
from tgfast.kernels.numeric.interpreter import Places
from tgfast.language.errors import InputError
from tgfast.language.facts import Condition, Goal
from tgfast.language.notation import describe
from tgfast.language.problem import Action, Origin, Problem
from tgfast.tolerances import EQUAL

_FEW_PARAMETERS = 8
_FINEST = 360

_MEETINGS = {
    op.PARALLEL: "are parallel",
    op.MISSING: "do not meet",
    op.TOUCHING: "touch instead of crossing",
    op.GRAZING: "cross too narrowly",
    op.OUT_OF_BOUNDS: "meet only beyond their ends",
}


def explain(sampler: Sampler, problem: Problem | None = None) -> InputError:
    """The error for a sampler that drew nothing, located in the problem if there is one."""
    program, obstacle = sampler.program, sampler.obstacle
    origin = problem.origin if problem else None
    if obstacle is None:
        return InputError("no figure was drawn within the time limit", origin)
    if obstacle.stop is not None:
        step, cause = obstacle.stop
        return _blame(program.action_at(step), _stop(program, step, cause), origin)
    if obstacle.check is not None:
        cause_text = _failure(program, obstacle.check, obstacle.points)
        if obstacle.check.action is None:
            return InputError(
                cause_text, problem.origin_of(obstacle.check.subject) if problem else None
            )
        return _blame(obstacle.check.action, cause_text, origin)
    return _crowding(program, obstacle.points, origin)


def is_conclusive(sampler: Sampler) -> bool:
    """Whether drawing nothing shows that there is no figure, and not that the solver fell short.

    That takes few parameters, and no constant so fine that a figure would be too thin to draw.
    """
    program = sampler.program
    stated = [c.subject for c in (*program.constraints, *program.conditions) if c.action is None]
    if not stated and not program.constraints:
        return True
    is_small = len(program.continuous) <= _FEW_PARAMETERS and not sampler.budget.is_late()
    is_cramped = sampler.obstacle and not (sampler.obstacle.stop or sampler.obstacle.check)
    return is_small and not is_cramped and max(map(_fineness, stated), default=1) <= _FINEST


def _fineness(statement: Goal | Condition) -> int:
    """The greatest numerator or denominator in the statement."""
    numbers = [getattr(statement, key, None) or 1 for key in ("value", "equals", "exceeds")]
    numbers += [coefficient for coefficient, _ in getattr(statement, "terms", ())]
    return max(abs(part) for number in numbers for part in Fraction(number).as_integer_ratio())


def _blame(action: Action, cause: str, origin: Origin | None) -> InputError:
    clause = "" if action.origin else f" by `{action}`"
    text = f"{', '.join(action.outputs)} cannot be drawn{clause}: {cause}"
    return InputError(text, action.origin or origin)


def _stop(program: Program, step: int, cause: int) -> str:
    tape = program.tape
    operation, a, b, _, _ = tape.code[step]
    if cause in _MEETINGS:
        one, other = (
            tape.wording(curve, "a line" if tape.code[curve][0] < op.CIRCLE else "a circle")
            for curve in (a, b)
        )
        return f"{one} and {other} {_MEETINGS[cause]}"
    if cause == op.UNMET:
        return tape.wording(step, "the construction is degenerate")
    if operation == op.STORE:
        return "two of the points that define it coincide"
    return f"{tape.wording(step, 'its curve')} is defined by points that coincide"


def _failure(program: Program, check: Check, row: Places) -> str:
    text = describe(check.subject)
    if check in program.conditions:
        if check.action:
            return f"the construction needs `{text}`, which no figure meets"
        return f"no figure meets the condition `{text}`"
    if flaw := lacking_meaning(check.subject, Frame().coordinates(program.names, row)):
        return f"`{text}` has no meaning, as {flaw}"
    if check not in program.constraints:
        return f"the construction needs `{text}`, which is false"
    others = [f"`{describe(each.subject)}`" for each in program.constraints if each is not check]
    together = f" together with {', '.join(others)}" if others else ""
    return f"no figure was found that satisfies `{text}`{together}"


def _crowding(program: Program, row: Places, origin: Origin | None) -> InputError:
    distances = {(i, j): abs(row[i] - row[j]) for i, j in combinations(range(len(row)), 2)}
    equal = EQUAL * max(distances.values())
    crowded = [
        (distance, later, earlier)
        for (earlier, later), distance in distances.items()
        if later >= program.given and (distance > equal or not program.may_coincide[later])
    ]
    _, later, earlier = min(crowded, default=(0, len(row) - 1, 0))
    cause = f"it is too close to {program.names[earlier]}, for the size of the figure"
    if program.constraints:
        constraints = ", ".join(f"`{describe(each.subject)}`" for each in program.constraints)
        cause += f", wherever {constraints} is satisfied"
    return _blame(program.action_of(program.names[later]), cause, origin)
