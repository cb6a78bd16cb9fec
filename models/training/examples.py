"""A stored problem as tokens, with what a model should answer at each draft.

Each showing is different: other names, another valid order of the actions, other spellings.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from tgfast.kernels.search.actions import KINDS
from tgfast.models import tokens as language
from tgfast.models.tokens import MOST_REMAINING, OUTPUT, UNKNOWN, Aim, Step, Token, Writer
from tgfast.store.records import NO_POINT
from tgfast.store.sampling import StoredProblem

# Users' problems have constructions and goals without a word. So some of ours lose theirs.
_UNNAMED_ACTIONS, _UNNAMED_GOALS = 0.03, 0.05


class Answer(NamedTuple):
    position: int
    output: str  # of the network
    choice: int


class Example(NamedTuple):
    tokens: list[Token]
    answers: list[Answer]


def policy_example(problem: StoredProblem, random: Random, with_goal: bool) -> Example:
    """Only the words of the auxiliaries are asked for."""
    writer, tokens, auxiliaries = _begin(problem, random, with_goal)
    answers = []
    for step in auxiliaries:
        makers = {token[OUTPUT]: position for position, token in enumerate(tokens)}
        answers.append(Answer(len(tokens), "actions", step.kind))
        tokens.append(writer.draft())
        for slot, point in enumerate(step.inputs):
            answers.append(Answer(len(tokens), "points", makers[writer.name(point)]))
            tokens.append(writer.draft(step.kind, step.inputs[:slot]))
        if step is not auxiliaries[-1]:
            tokens += writer.auxiliary(step)
    return Example(tokens, answers)


def value_example(problem: StoredProblem, random: Random, with_goal: bool, label: int) -> Example:
    """The auxiliaries up to one after which `label` remain; at the cut-off, at least so many."""
    writer, tokens, auxiliaries = _begin(problem, random, with_goal)
    last = len(auxiliaries) - 1 - label
    if label == MOST_REMAINING:
        last = random.randint(0, last)
    for step in auxiliaries[:last]:
        tokens += writer.auxiliary(step)
    answer = Answer(len(tokens), "remaining", label)
    return Example(
        [*tokens, writer.draft(auxiliaries[last].kind, auxiliaries[last].inputs)], [answer]
    )


def _begin(
    problem: StoredProblem, random: Random, with_goal: bool
) -> tuple[Writer, list[Token], list[Step]]:
    configuration, goal = problem
    base, *steps = language.steps_of(configuration.actions)
    # A mirror image would change which arc is meant, and nothing else.
    corners = random.sample(base.outputs, 3)
    is_reflected = (corners[1] - corners[0]) % 3 != 1
    given = configuration.context_length - 1
    context, auxiliaries = _reordered(steps[:given], random), _reordered(steps[given:], random)
    steps = [base._replace(outputs=tuple(corners)), *context, *auxiliaries]
    numbers = {old: new for new, old in enumerate(p for step in steps for p in step.outputs)}
    steps = [_renumbered(step, numbers, is_reflected) for step in steps]
    context, auxiliaries = steps[: given + 1], steps[given + 1 :]

    for index in range(1, len(context)):
        if random.random() < _UNNAMED_ACTIONS:
            _, outputs, inputs = context[index]
            context[index] = Step(UNKNOWN, outputs, tuple(random.sample(inputs, len(inputs))))
    aim = Aim(goal.predicate, tuple(numbers[point] for point in goal.points if point != NO_POINT))
    if random.random() < _UNNAMED_GOALS:
        aim = Aim(UNKNOWN, tuple(dict.fromkeys(aim.points)))
    writer = Writer(len(numbers), random)
    prompt = writer.prompt(context, aim if with_goal else None)
    return writer, prompt, list(map(language.least_spelling, auxiliaries))


def _reordered(steps: Sequence[Step], random: Random) -> list[Step]:
    """A random order in which each action still comes after those that make its inputs."""
    times: dict[int, float] = {}
    timed = []
    for step in steps:
        time = max([times.get(point, 0.0) for point in step.inputs]) + random.expovariate(1)
        times.update(dict.fromkeys(step.outputs, time))
        timed.append((time, step))
    return [step for _, step in sorted(timed)]


def _renumbered(step: Step, numbers: dict[int, int], is_reflected: bool) -> Step:
    kind, outputs, inputs = step
    if is_reflected:
        order, swaps = KINDS[kind].reflected
        inputs, outputs = tuple(inputs[slot] for slot in order), outputs[:: -1 if swaps else 1]
    return Step(kind, tuple(numbers[p] for p in outputs), tuple(numbers[p] for p in inputs))
