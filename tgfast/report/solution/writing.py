"""From checked steps to a solution."""

from dataclasses import replace

from tgfast.checker.figure import Figure
from tgfast.language import InputError
from tgfast.prover.result import Result
from tgfast.report.document import Solution, Statement
from tgfast.report.solution import framing
from tgfast.report.solution.arguing import Arguer
from tgfast.report.solution.circles import Circles
from tgfast.report.solution.folding import Folding, Role
from tgfast.report.solution.loci import kind_of
from tgfast.report.solution.wording import Worder


def write_solution(result: Result, statement: Statement | None = None) -> Solution:
    """The proof of a proved result. It goes on from the statement's circles and hidden points."""
    if result.verdict != "proved" or result.problem is None:
        raise InputError(
            f"there is no solution: the verdict is `{result.verdict}`", name=result.name
        )
    statement = statement or Statement(())
    problem = replace(result.problem, auxiliaries=result.auxiliaries)
    figure = Figure(result.points, problem.points)
    folding = Folding(result.steps, result.goals, figure.apart)
    arguments = Arguer(result, figure, folding).arguments()

    circles = Circles(statement.circles, figure.apart)
    # What is given is known from the start, wherever the steps happen to state it.
    for index, step in sorted(
        enumerate(result.steps), key=lambda s: folding.roles[s[0]] != Role.GIVEN
    ):
        fact = arguments[index].fact if index in arguments else step.fact
        is_said = index in arguments or folding.roles[index] in (Role.GIVEN, Role.PASSING)
        if kind_of(fact) == "cyclic" and is_said:
            is_centred = step.rule == "equal radii" and index not in arguments
            circles.enter(index, fact.points, step.instance["on"][0] if is_centred else None)
    circles.name_those_in_use(
        (i for each in arguments.values() for i in each.sources), result.points
    )
    named = tuple(framing.circle_names(circles, arguments))

    numbers = {index: number for number, index in enumerate(arguments, start=1)}
    worder = Worder(result, folding, circles, numbers)
    steps = tuple(worder.step(index, argument) for index, argument in arguments.items())
    used = [p for step in result.steps for p in (*step.fact.points, *step.instance.get("on", ()))]
    introduced = framing.introductions(result, problem, statement.hidden, used)
    return Solution(
        opening=(*introduced.values(), *named, *framing.notation(steps)),
        steps=steps,
        closing=(*framing.conclusions(result, problem), *framing.readings(result.conditions)),
        hint=framing.hint(steps, introduced, result.auxiliaries),
        circles=circles.named(),
    )
