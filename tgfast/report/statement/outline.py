"""Chooses the points that the statement does without, and so how the others are defined."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from tgfast.language.facts import Condition, Goal, Points, Predicate
from tgfast.language.loci import confines, constrains, has_two_solutions
from tgfast.language.problem import Action, Problem
from tgfast.report.statement.claims import word_claim
from tgfast.report.statement.classical_points import define
from tgfast.report.statement.curve_words import (
    PARALLEL,
    PERPENDICULAR,
    PERPENDICULAR_AT,
    CurveWords,
)
from tgfast.report.statement.definitions import (
    COMMON_POINT,
    MEETING,
    SECOND_MEETING,
    Definition,
)
from tgfast.report.statement.distinctness import coinciding
from tgfast.report.statement.phrases import Phrase, walk, word_count
from tgfast.report.statement.setting import Setting
from tgfast.report.statement.structure import Structure

# In words: what "Let X be" and one more name cost a reader, and a line described inside a phrase.
_NEW_POINT = 4
_NESTED_LINE = 9
_NAMED_CIRCLE = 2
_GUIDED = (PARALLEL, PERPENDICULAR, PERPENDICULAR_AT)
_MEETINGS = (MEETING, SECOND_MEETING, COMMON_POINT)


@dataclass(frozen=True)
class Outline:
    setting: Setting
    definitions: tuple[Definition, ...]  # in the order of construction
    claims: tuple[Phrase, ...]  # the assumptions, the conditions, the goals and the observations

    @cached_property
    def shown(self) -> frozenset[str]:
        return frozenset(name for each in self.definitions for name in each.names)

    @cached_property
    def cost(self) -> int:
        phrases = [*(each.phrase for each in self.definitions), *self.claims]
        inner = [part for each in phrases for part in walk(each) if isinstance(part, Phrase)]
        circles = Counter(part for part in inner if part.circle)
        saved = sum((n - 1) * (word_count(each) - _NAMED_CIRCLE) for each, n in circles.items())
        nested = sum(
            isinstance(slot, Phrase) and slot.template in _GUIDED and each.template not in _MEETINGS
            for each in inner
            for slot in each.slots
        )
        words = sum(map(word_count, phrases))
        return words - saved + _NEW_POINT * len(self.definitions) + _NESTED_LINE * nested


def outline_of(problem: Problem, points: Points, wanted: Collection[str] = ()) -> Outline:
    """With classical names, unless one of them would give a goal away. `wanted` points show."""
    outline = _shortest(Setting(problem, points), wanted)
    setting = outline.setting
    carried = [fact for point in problem.points for fact in _carried(point, outline)]
    told = Structure([*setting.facts, *carried], setting.points) if carried else setting.structure
    # Of two points that coincide, one would get the other's definition.
    if any(map(told.suggests, problem.goals)) or coinciding(problem.points, points):
        outline = _shortest(Setting(problem, points, literal=True), wanted)
    return replace(outline, definitions=_with_pairs(outline.definitions))


def _carried(point: str, outline: Outline) -> tuple[Predicate, ...]:
    """A hidden point's name may stand in a goal, and tell as much there."""
    said = next((each for each in outline.definitions if point in each.names), None)
    said = said or define(point, outline.setting, frozenset(outline.setting.places) - outline.shown)
    return said.carries if said else ()


def _shortest(setting: Setting, wanted: Collection[str]) -> Outline:
    problem, hidden = setting.problem, frozenset[str]()
    kept = _kept(setting).union(wanted)
    best = _attempt(setting, hidden, kept, None)
    assert best is not None, "with nothing hidden, the table says every action"
    for point in reversed(problem.points) if not setting.literal else _last_resorts(setting):
        if point in best.shown and point not in kept:
            trial = _attempt(setting, hidden | {point}, kept, best)
            if trial is not None and trial.cost < best.cost:
                best, hidden = trial, hidden | {point}
    return best


def _last_resorts(setting: Setting) -> list[str]:
    """Even a literal statement does without the point that only says "concurrent" or "tangent"."""
    makers = ("IntersectLineLine", "NearestTouch")
    return [
        point for point in setting.problem.points[-1:] if setting.construction_of(point) in makers
    ]


def _claims(problem: Problem) -> tuple[Goal | Condition, ...]:
    return (*problem.assumptions, *problem.conditions, *problem.goals, *problem.observations)


def _kept(setting: Setting) -> set[str]:
    """Free shapes, restrictions, and what nothing uses: its author wanted it for its own sake."""
    problem = setting.problem
    used = {point for claim in _claims(problem) for point in claim.points}
    used.update(point for action in problem.actions for point in action.inputs)
    return {
        point
        for action in problem.actions
        if not action.inputs
        or constrains(action)
        or confines(action)
        or _may_not_exist(action, setting)
        or used.isdisjoint(action.outputs)
        or not problem.goals
        for point in action.outputs
    }


def _may_not_exist(action: Action, setting: Setting) -> bool:
    """To name such a point is to suppose that its curves meet."""
    if not has_two_solutions(action):
        return False
    said = define(action.outputs[0], setting, frozenset())
    return said is None or not (said.role or said.phrase.template == SECOND_MEETING)


def _attempt(
    setting: Setting, hidden: frozenset[str], kept: set[str], earlier: Outline | None
) -> Outline | None:
    """Rewords what mentions a hidden point, and defines only the points that are then needed."""
    problem, curves = setting.problem, CurveWords(setting, hidden, len(setting.places))
    claims = []
    for at, claim in enumerate(_claims(problem)):
        old = earlier.claims[at] if earlier else None
        if (phrase := old if old and curves.can_say(old) else word_claim(claim, curves)) is None:
            return None
        claims.append(phrase)
    known = {name: each for each in earlier.definitions for name in each.names} if earlier else {}
    needed = kept.union(*(claim.points for claim in claims))
    definitions: list[Definition] = []
    for point in reversed(problem.points):
        if point in needed and not (definitions and point in definitions[-1].names):
            found = known.get(point)
            if found is None or not hidden.isdisjoint((*found.needs, *found.names)):
                found = define(point, setting, hidden)
            if found is None:
                return None
            definitions.append(found)
            needed |= found.needs
    return Outline(setting, tuple(reversed(definitions)), tuple(claims))


def _with_pairs(definitions: tuple[Definition, ...]) -> tuple[Definition, ...]:
    """A common point of two curves, and then their other one, are both at once."""
    paired: list[Definition] = []
    for each in definitions:
        last = paired[-1] if paired else each
        templates = (last.phrase.template, each.phrase.template)
        if templates == (COMMON_POINT, SECOND_MEETING) and {*last.phrase.slots} == {
            *each.phrase.slots
        }:
            phrase = replace(last.phrase, template=MEETING)
            paired[-1] = Definition(last.names + each.names, phrase, is_noun=False, is_choice=True)
        else:
            paired.append(each)
    return tuple(paired)
