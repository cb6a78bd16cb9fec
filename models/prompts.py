"""Puts any problem, from any language, into the models' seventeen actions.

The store's translation says what it can. Each other point becomes an action that makes it in the
figure from the points that its facts name, or else a construction without a word, which keeps
those points as its inputs. A prompt only guides the search, so nothing here can affect a proof.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from tgfast.figure import Figure
from tgfast.kernels.search.actions import ACTIONS, KINDS, PREDICATES
from tgfast.kernels.search.placement import DRAWABLE, are_clear, draw_action
from tgfast.language.facts import Fact, Predicate
from tgfast.language.problem import Action, Call, Problem
from tgfast.models.tokens import MOST_INPUTS, UNKNOWN, Aim, Step, steps_of
from tgfast.proof.reasoner import size_of
from tgfast.prover.auxiliary.fresh_names import fresh_names
from tgfast.store.search_actions import translations
from tgfast.tolerances import EQUAL

_MOST_NEIGHBOURS = 6
_MOST_GOAL_POINTS = 2 * MOST_INPUTS
_BASE, _ON_LINE = ACTIONS.index("BaseAcuteTriangle"), ACTIONS.index("AnyPoint")
_FIXING = [
    (number, kind)
    for number, kind in enumerate(KINDS)
    if kind.name in DRAWABLE and not kind.is_free and kind.output_count == 1
]


class Prompt(NamedTuple):
    context: list[Step]
    names: list[str | None]  # by number; None for a point that only the translation has
    opening: tuple[Action, ...]  # makes the translation's own points, as far as they can be drawn
    figure: Figure  # with those

    def aim(self, goal: Fact) -> Aim:
        """Of a long collinearity or circle, the latest points; of an equation, its points alone."""
        points = [self.names.index(name) for name in goal.points]
        distinct = sorted(set(points))
        name = goal.name if isinstance(goal, Predicate) else ""
        if name in ("coll", "cyclic"):
            points = distinct[-3:] if name == "coll" else distinct[-4:]
        elif name == "circle":
            name, points = "cong", [points[0], min(points[1:]), points[0], max(points[1:])]
        if name in PREDICATES:
            return Aim(PREDICATES.index(name), tuple(points))
        return Aim(UNKNOWN, tuple(distinct[-_MOST_GOAL_POINTS:]))


def prompt_of(problem: Problem, figure: Figure) -> Prompt:
    said = next(translations(replace(problem, assumptions=()), with_auxiliaries=True), None)
    context = steps_of(said.actions) if said else []
    names: list[str | None] = [None for step in context for _ in step.outputs]
    for name, number in said.numbers.items() if said else ():
        names[number] = names[number] or name  # a twin gets a token of its own, below
    places = {name: complex(*at) for name, at in figure.points.items()}
    size = size_of(figure.points)

    order = {name: index for index, name in enumerate(figure.points)}
    facts = [*figure.hypotheses, *(fact for each in problem.auxiliaries for fact in each.facts)]
    defining: dict[str, list[Fact]] = {name: [] for name in order}
    for fact in filter(lambda each: each.points, facts):
        defining[max(fact.points, key=order.__getitem__)].append(fact)
    for name in order:
        if name not in names:
            kind, inputs = _recognised(name, defining[name], places, size)
            if inputs or len(names) >= 3:
                context.append(Step(kind, (len(names),), tuple(map(names.index, inputs))))
            else:  # the first free points are the triangle
                context.append(Step(_BASE, (len(names),), ()))
            names.append(name)

    opening = tuple(_drawn(context, names, places, size))
    points = {name: (at.real, at.imag) for name, at in places.items()}
    return Prompt(context, names, opening, replace(figure, points=points))


def _drawn(
    context: Sequence[Step], names: list[str | None], places: dict[str, complex], size: float
) -> Iterator[Action]:
    """Draws and names the points that the translation brought, such as a circle's centre."""
    fresh = fresh_names(places)
    for kind, outputs, numbers in context:
        inputs = tuple(filter(None, (names[number] for number in numbers)))
        if len(outputs) != 1 or names[outputs[0]] or len(inputs) < len(numbers):
            continue
        drawn = draw_action(ACTIONS[kind], [places[name] for name in inputs], size)
        if drawn and are_clear(drawn, places.values(), size):
            names[outputs[0]] = name = next(fresh)
            places[name] = drawn[0]
            yield Action((name,), (Call(ACTIONS[kind], inputs),))


def _recognised(
    name: str, facts: Sequence[Fact], places: dict[str, complex], size: float
) -> tuple[int, Sequence[str]]:
    neighbours = list(dict.fromkeys(p for fact in facts for p in fact.points if p != name))
    neighbours = neighbours[:_MOST_NEIGHBOURS]
    for number, kind in _FIXING:
        for inputs in permutations(neighbours, kind.input_count):
            drawn = draw_action(kind.name, [places[each] for each in inputs], size)
            if drawn and abs(drawn[0] - places[name]) < EQUAL * size:
                return number, inputs
    match facts:
        case [Predicate("coll")] if len(neighbours) >= 2:
            return _ON_LINE, neighbours[:2]
    return UNKNOWN, neighbours[:MOST_INPUTS]
