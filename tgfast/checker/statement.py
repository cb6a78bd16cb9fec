"""The proof is of the stated problem: in a figure of it, from its hypotheses, to its goals."""

from collections.abc import Sequence
from fractions import Fraction

from tgfast.checker import definitions
from tgfast.checker.equations import turns
from tgfast.checker.errors import ProofError, checking
from tgfast.checker.figure import Figure
from tgfast.checker.measurements import (
    require_angles_true,
    require_branch,
    require_condition,
    require_defining,
)
from tgfast.language.directed_angles import to_fact
from tgfast.language.facts import AngleEquation, Claim, Fact, Predicate, Question, Relation
from tgfast.language.notation import describe
from tgfast.language.problem import Problem


def check_pinned(figure: Figure, problem: Problem) -> None:
    if problem.pinned:
        for name in problem.points:
            if figure.points[name] != problem.coordinates.get(name):
                raise ProofError(f"{name} is not where the problem puts it")


def check_figure(figure: Figure, problem: Problem) -> dict[Fact, Claim]:
    """Raises unless the figure is one of the problem. Returns the hypotheses by their facts."""
    hypotheses = {}
    for claim in problem.hypotheses:
        fact = to_fact(claim, figure.points)
        with checking(f"the hypothesis {_label(fact)}"):
            if isinstance(claim, AngleEquation):
                require_angles_true(figure, claim)
            require_defining(figure, fact)
        hypotheses[fact] = claim
    for action in problem.actions:
        with checking(f"the action `{action}`"):
            require_branch(figure, action)
    for condition in problem.conditions:
        with checking(f"the condition on {', '.join(dict.fromkeys(condition.points))}"):
            require_condition(figure, condition)
    return hypotheses


def check_goals(
    figure: Figure,
    problem: Problem,
    stated: Sequence[Fact],
    proved: Sequence[Fact],
    valued: Sequence[Question] = (),
) -> None:
    """The `valued` questions are answered otherwise than by a fact."""
    if not problem.goals:
        raise ProofError("the problem has no goal")
    goals = [goal for goal in problem.goals if goal not in valued]
    if len(stated) != len(goals):
        raise ProofError(f"`goals` must list the problem's {len(goals)} goals")
    reached = set(proved)
    for index, (goal, fact) in enumerate(zip(goals, stated, strict=True)):
        with checking(f"goal {index}"):
            if isinstance(goal, Question):
                _check_answer(figure, goal, fact)
            elif fact != to_fact(goal, figure.points):
                raise ProofError("it is not the problem's goal")
            if isinstance(goal, AngleEquation):
                require_angles_true(figure, goal)
                note_orientations(figure, goal)
                if isinstance(fact, Relation):
                    figure.note(f"the sum of angles in goal {index} has no extra half turn")
            if fact not in reached:
                raise ProofError("no step reaches it")
    for observation in problem.observations:
        with checking(f"the observation `{describe(observation)}`"):
            require_condition(figure, observation)
        figure.note(describe(observation), observation.points)


def note_orientations(figure: Figure, claim: AngleEquation) -> None:
    """List the orientations under which an equation of ordinary angles is its directed fact."""
    terms = [(count, points) for count, points in claim.terms if count]
    if len(terms) == 1:
        ((count, points),) = terms
        _note_single_angle(figure, points, claim.equals / count)
    elif claim.equals:
        for _, points in terms:
            figure.orientation(*points)
    else:
        for _, points in terms:
            figure.likeness(terms[0][1], points)


def _note_single_angle(figure: Figure, points: Sequence[str], value: Fraction) -> None:
    if value.denominator == 1:
        a, b, c = points
        figure.side(b, a, c)
    elif value.denominator != 2:
        figure.orientation(*points)


def _check_answer(figure: Figure, question: Question, fact: Fact) -> None:
    """The fact must fix the asked quantity itself, not a multiple of it modulo π."""
    points = question.points
    match question.asks, points:
        case "ratio", _:
            asked = definitions.equal_lengths(figure, *points)
        case "turn", _:
            asked = definitions.parallel(figure, *points)
        case "angle", (a, b, c):
            asked = definitions.parallel(figure, b, a, b, c)
        case _:
            raise ProofError("it is not a question")
    match definitions.definition(figure, fact):
        case [answer] if answer.table == asked.table and set(fact.points) == set(points):
            counts = answer.unknowns.values()
            is_unit = answer.table == "log" or all(abs(count) == 1 for count in counts)
            if answer.unknowns.keys() == asked.terms.keys() and sum(counts) == 0 and is_unit:
                if question.asks == "angle":
                    _note_single_angle(figure, points, turns(answer))
                return
    raise ProofError("it does not answer the problem's question")


def _label(fact: Fact) -> str:
    if isinstance(fact, Predicate):
        return f"`{fact}`"
    return f"on {', '.join(dict.fromkeys(fact.points))}"
