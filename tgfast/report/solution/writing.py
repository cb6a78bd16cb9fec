"""From checked steps to a solution."""

from tgfast.language import describe, describe_action
from tgfast.prover.result import Result
from tgfast.report.document import Solution, SolutionStep, Statement
from tgfast.report.prose import Math


def write_solution(result: Result, statement: Statement | None = None) -> Solution:
    numbers: dict[int, int] = {}
    steps = []
    for index, step in enumerate(result.steps):
        if step.rule not in ("given", "auxiliary") or step.fact in result.goals:
            numbers[index] = len(numbers) + 1
            cites = tuple(numbers[each] for each in step.premises if each in numbers)
            support = tuple(result.steps[each].fact for each in step.premises)
            claim = (Math(describe(step.fact)),)
            steps.append(SolutionStep(claim, (step.rule,), cites, (), (step.fact,), support))
    opening = tuple((f"{describe_action(action)}.",) for action in result.auxiliaries)
    return Solution(opening, tuple(steps))
