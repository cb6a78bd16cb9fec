"""From checked steps to a solution."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from tgfast.checker.interface import ProofFigure
from tgfast.language import InputError
from tgfast.language.loci import lines_made_on
from tgfast.proof.steps import in_reading_order
from tgfast.prover.result import Result
from tgfast.report.document import Solution, Statement
from tgfast.report.remarks import local_facts
from tgfast.report.solution.argument_text import worded
from tgfast.report.solution.arguments import Arguer, Argument
from tgfast.report.solution.circle_names import Circles
from tgfast.report.solution.citations import Citations
from tgfast.report.solution.fact_kinds import kind_of
from tgfast.report.solution.hint import hint
from tgfast.report.solution.numbered_steps import Numbering, Role
from tgfast.report.solution.opening_and_closing import (
    circle_names,
    conclusions,
    introductions,
    notation,
    readings,
    reservations,
)
from tgfast.report.statement.writer import introduce


def write_solution(result: Result, statement: Statement | None = None) -> Solution:
    """A result's proof. It goes on from the statement's circles and hidden points."""
    if not result.has_proof or result.problem is None:
        cause = f"there is no solution, since the verdict is `{result.verdict}`"
        raise InputError(cause, name=result.name)
    statement = statement or Statement(())
    problem = replace(result.problem, auxiliaries=result.auxiliaries)
    figure = ProofFigure(result.points, problem.points)
    added = {action: introduce(action, problem, result.points) for action in result.auxiliaries}
    told = [line for each in added.values() for line in each.lines]
    made_on = lines_made_on(problem.actions + problem.auxiliaries)
    ordered = in_reading_order(result.steps, result.goals)
    numbering = Numbering(ordered, result.goals, figure, [*statement.lines, *told, *made_on])
    arguer = Arguer(problem, result.goals, figure, numbering)
    arguments = arguer.arguments()

    circles = Circles(statement.circles, figure.apart)
    for index in sorted(arguer.needed):  # what is given comes first
        step, fact = numbering.steps[index], numbering.facts[index]
        if kind_of(fact) == "cyclic":
            has_centre = step.rule == "equal radii" and numbering.roles[index] == Role.PASSING
            circles.enter(index, fact.points, step.instance["on"][0] if has_centre else None)
    mentions = ((source, index) for index, each in arguments.items() for source in each.sources)
    circles.name_those_in_use(mentions, result.points, problem.points[:3])

    numbers = {index: number for number, index in enumerate(arguments, start=1)}
    chains = [chain for argument in arguments.values() for chain in argument.chains]
    facts = [step.fact for step in numbering.steps] + [each.fact for each in arguments.values()]
    facts += [numbering.facts[index] for index in arguer.needed]
    local = local_facts(result, [*facts, *(m.equality for chain in chains for m in chain.moves)])
    steps = []
    for index, argument in arguments.items():
        citations = Citations(index, numbering, circles, numbers, result.points)
        steps.append(
            worded(index, numbering.steps, argument, citations, circles, arguer.sums, figure, local)
        )
    used = {*_points_in(arguments), *(p for i in arguer.needed for p in numbering.steps[i].points)}
    unseen = statement.hidden.union(*(action.outputs for action in result.auxiliaries))
    introduced = introductions(problem, result.points, unseen, used, added)
    return Solution(
        opening=(
            *(each.sentence for each in introduced.values()),
            *circle_names(circles.all, arguments),
            *notation(steps, problem),
        ),
        steps=tuple(steps),
        closing=(
            *conclusions(result, problem),
            *readings(result.conditions),
            *reservations(result),
        ),
        hint=hint(steps, introduced, result.auxiliaries, unseen, frozenset(result.goals)),
        circles=circles.named(),
    )


def _points_in(arguments: Mapping[int, Argument]) -> Iterator[str]:
    """A chain may name a line by any of its points."""
    for chain in (chain for argument in arguments.values() for chain in argument.chains):
        for expression in (*chain.sides, *(move.result for move in chain.moves)):
            yield from (point for _, points in expression.terms for point in points)
