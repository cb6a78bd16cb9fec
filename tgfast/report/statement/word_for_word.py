"""A statement word for word as it is constructed. It needs no numpy, so `check` can show it."""

import re
import textwrap
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from tgfast.language import describe, describe_action
from tgfast.language.authored import BY_POSITIONS, unmarked
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.facts import Condition, Fact, Goal, Points, Position, Predicate, Question
from tgfast.language.loci import has_two_solutions
from tgfast.language.notation import write_points
from tgfast.language.problem import Action, Call, Problem
from tgfast.report.document import PINNED, plain
from tgfast.report.layout import TEXT_WIDTH, paragraph, section, write_places
from tgfast.report.statement.authored import (
    authored_statement,
    definitions_of,
    fixing_points,
    points_in,
    prose,
)
from tgfast.report.statement.distinctness import distinctness, may_collapse

LOCAL = "in this configuration only"  # beside what fails in another figure of the problem
_DEGENERACY = re.compile(
    r"are distinct|are not (collinear|concyclic)|is not (parallel|perpendicular|flat)"
    r"|^no denominator "
)
# What an action fixes and its phrase in the table does not say.
_ORDERS = {
    "BaseAcuteTriangle": "{A}{B}{C} is labelled clockwise",
    "IntersectLineCircleOff": "vector {X}{Y} is in the direction of {A}{B}",
    "OnEqualAngles": "{X} is not on line {A}{C}",
    "IntersectCircleCircle": "{O}{Q}{X} is labelled counter-clockwise",
}


def write_actions(actions: Iterable[Action]) -> list[str]:
    lines = []
    for is_free, group in groupby(actions, lambda action: action.calls == (Call("Free"),)):
        run = list(group)
        if is_free and len(run) > 1:
            lines.append(f"{', '.join(action.outputs[0] for action in run)} are points.")
        else:
            lines += [", and ".join([describe_action(each), *_orders(each)]) + "." for each in run]
    return lines


def _orders(action: Action) -> Iterator[str]:
    for call in (each for each in action.calls if each.construction in _ORDERS):
        slots = CONSTRUCTIONS[call.construction].slots
        actual = dict(zip(slots, action.outputs + call.inputs, strict=True))
        words = re.split(r"((?:\{\w\})+)", _ORDERS[call.construction])
        words[1::2] = [write_points([actual[slot] for slot in run[1::3]]) for run in words[1::2]]
        yield "".join(words)


def write_statement(problem: Problem, points: Points | None = None) -> list[str]:
    """With all that is needed to read facts about its points, those without a name included."""
    lines = write_bare_statement(problem, points)
    if authored := problem.authored:
        heading = "The proof of one case begins" if authored.suppositions else "The proof begins"
        lines += section(heading, paragraph(map(prose, authored.preface), TEXT_WIDTH))
    return lines + write_unnamed(problem, problem.points)


def write_unnamed(problem: Problem, used: Collection[str]) -> list[str]:
    """Those of the points that the author has not named, and the ones that they rest on."""
    if not (authored := problem.authored):
        return []
    wanted, lines = {*used} & authored.hidden, list[str]()
    definitions = definitions_of(problem)
    for action in reversed(problem.actions):
        names = [point for point in action.outputs if point in wanted]
        if all(name in definitions for name in names):
            phrases = {name: definitions[name] for name in names}
            lines[:0] = [f"{name} is {unmarked(phrase)}." for name, phrase in phrases.items()]
            wanted |= points_in(" ".join(phrases.values()), problem.points) & authored.hidden
        else:
            lines[:0] = write_actions([action])
            wanted |= {*action.inputs} & authored.hidden
    return section("Unnamed points", lines)


def write_figure(problem: Problem | None, points: Points) -> list[str]:
    """The named points, and of the others only those that fix a line or a circle."""
    if not (problem and points and (authored := problem.authored)):
        return write_places(points)
    fixing = fixing_points(problem, authored)
    shown = {p: place for p, place in points.items() if p not in authored.hidden or p in fixing}
    notes = [f"{point} is {words}." for point, words in fixing.items() if point in points]
    # The last sentence of that preface is about the proof.
    notes += map(unmarked, authored.preface[:-1] if BY_POSITIONS in authored.reading else ())
    notes += ["Lengths are as given up to a common factor."] * authored.has_unit
    return write_places(shown) + textwrap.wrap(" ".join(notes), TEXT_WIDTH)


def write_bare_statement(problem: Problem, points: Points | None = None) -> list[str]:
    """`points` is a figure of the problem, which shows the points that have to coincide."""
    if authored := problem.authored:
        sentences = authored_statement(problem, authored, points or {}).sentences
        lines = [line for each in sentences for line in paragraph([each], TEXT_WIDTH)]
        places = problem.without_auxiliaries().coordinates if problem.pinned else {}
        return section("Statement", lines + write_places(places))
    lines = write_actions(problem.actions)
    supposed = problem.assumptions + problem.conditions
    lines += [f"Suppose that {_said(each, problem)}." for each in supposed]
    if problem.pinned:
        places = problem.without_auxiliaries().coordinates
        lines += [*textwrap.wrap(PINNED, TEXT_WIDTH), *write_places(places)]
    elif may_collapse(problem) or any(map(has_two_solutions, problem.actions)):
        sentence = distinctness(problem, problem.points, points or {})
        lines += textwrap.wrap(plain(sentence), TEXT_WIDTH)
    for goal in (*problem.goals, *problem.observations):
        text = _said(goal, problem)
        is_question = isinstance(goal, Question)
        lines.append(f"{text[0].upper()}{text[1:]}." if is_question else f"Prove that {text}.")
    return section("Statement", lines)


def _said(statement: Goal | Condition, problem: Problem) -> str:
    """These conditions do not put their points on a line, as their short wording would."""
    match statement:
        case Position("same_way", points):
            kind = statement.kind
            return kind.fill(kind.english, points, lambda _, ends: write_points(ends))
        case Position("between", (a, m, b)) if not any(
            isinstance(each, Predicate) and each.name == "coll" and {*each.points} >= {a, m, b}
            for each in (*problem.hypotheses, *problem.goals)
        ):
            return f"the projection of {m} onto {write_points((a, b))} lies inside that segment"
    return describe(statement)


def write_answers(
    problem: Problem, proved_goals: Sequence[Fact], is_conditional: bool = False
) -> list[str]:
    pairs = zip(problem.goals, proved_goals, strict=True)
    answers = [describe(fact) for goal, fact in pairs if isinstance(goal, Question)]
    if (authored := problem.authored) and authored.answers:
        answers += [unmarked(each.words) for each in authored.asked[:1]]
    return section("Answer" + f" {LOCAL}" * is_conditional, answers)


def describe_condition(problem: Problem | None) -> str:
    """What the verdict `conditional` means for it."""
    asks = problem and all(isinstance(goal, Question) for goal in problem.goals)
    asks = asks or bool(problem and problem.authored and problem.authored.answers)
    fault = "there is no one answer" if asks else "the statement is false in some figures"
    return f"{fault}: the proof covers only figures like its own"


def telling(conditions: Iterable[str]) -> list[str]:
    """Those of a proof's conditions that say more than that the figure is not degenerate."""
    return [each for each in conditions if not _DEGENERACY.search(each)]
