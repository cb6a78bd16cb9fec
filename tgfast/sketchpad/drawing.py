"""The figure of a text, with its points where the user left them."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from zlib import crc32

import numpy as np

from tgfast.figure import survey
from tgfast.figure.batch import Batch, holding, spacing
from tgfast.figure.budget import Budget
from tgfast.figure.drawing_failures import explain
from tgfast.figure.normalisation import Frame
from tgfast.figure.program import Program
from tgfast.figure.sampler import Sampler, generator
from tgfast.kernels.numeric.interpreter import Places
from tgfast.language import InputError, parse_problems
from tgfast.language.authored import Split
from tgfast.language.facts import Points, Question
from tgfast.language.formats.native import reader as native
from tgfast.language.formats.readers import is_taken_for, read_as
from tgfast.language.formats.source import clean_lines, split_clauses
from tgfast.language.plane import places_of
from tgfast.language.problem import Problem
from tgfast.report.picture.best_figure import best_points

FILE = "sketch"
# What a text may say before it has a figure.
_PREAMBLE = re.compile(r"(?i)(problem|format|reserved|part|pinned|choose branches)\b[^=]*")
_DRAWS = (8, 512)  # the second only if the first finds no figure
_CHOICES = 64  # draws, where some point has no place yet
_JIGGLES = (0.03, 0.1, 0.3)  # of the figure's size


class ForeignText(InputError):
    """It can be read, but must be put into the native language before the tools can change it."""


@dataclass(frozen=True, eq=False)
class Plan:
    """A problem, compiled for drawing."""

    problem: Problem

    @cached_property
    def program(self) -> Program:
        problem = self.problem
        goals = [goal for goal in problem.goals if not isinstance(goal, Question)]
        actions = problem.actions + problem.auxiliaries
        return Program((), actions, problem.assumptions, problem.conditions, goals)

    @cached_property
    def unnamed(self) -> frozenset[str]:
        actions = self.problem.actions + self.problem.auxiliaries
        return frozenset(point for action in actions for point in action.unnamed)

    @cached_property
    def keys(self) -> dict[str, str]:
        """Unnamed points change their letters as the text grows, so they go by their making."""
        keys, seen = dict[str, str](), Counter[str]()
        for action in self.problem.actions + self.problem.auxiliaries:
            making = repr([(c.construction, [keys[p] for p in c.inputs]) for c in action.calls])
            for point in action.outputs:
                seen[making] += point in self.unnamed
                key = f" {crc32(making.encode()):x} {seen[making]}"
                keys[point] = key if point in self.unnamed else point
        return keys

    def points_from(self, places: Points) -> dict[str, tuple[float, float]]:
        return {name: places[key] for name, key in self.keys.items() if key in places}

    def places_from(self, points: Points) -> dict[str, tuple[float, float]]:
        return {key: points[name] for name, key in self.keys.items() if name in points}

    def sampler(self) -> Sampler:
        return Sampler(self.program, generator(0), Budget(), trusted=len(self.program.names))


@lru_cache(maxsize=64)
def problem_of(text: str) -> Problem:
    if all(_PREAMBLE.fullmatch(each.text) for each in split_clauses(clean_lines(text, FILE))):
        return Problem(FILE, ())
    first, *others = parse_problems(text, FILE)
    if isinstance(first, InputError):
        raise first
    if others:
        raise ForeignText(f"this text holds {1 + len(others)} problems, and a sketch has one")
    if first.transcript or not is_taken_for(text, native):
        raise ForeignText("this can be read, once it is put into the sketchpad's own language")
    return first


@lru_cache(maxsize=64)
def plan_of(text: str) -> Plan:
    """Of several cases, the first is drawn."""
    problem = problem_of(text)
    while (authored := problem.authored) and isinstance(authored.pending, Split):
        problem = read_as(problem, (*authored.reading, "1"))
    return Plan(problem)


def drawn(plan: Plan, places: Points) -> Points:
    """Points leave their places only as far as they must, for there to be a figure."""
    problem = plan.problem
    guides = plan.points_from(places) | dict(problem.coordinates)
    if not problem.actions:
        return {}
    if not guides or problem.pinned:
        return _whole(plan, best_points(problem, hidden=plan.unnamed))
    try:
        return drawn_on(plan, guides)
    except InputError:
        sampler, frame, names = plan.sampler(), Frame.around(guides), plan.program.names
    wanted = frame.guides(names, guides, _DRAWS[-1])
    for spread in _JIGGLES:
        x, y = sampler.random.standard_normal((2, *wanted.shape)) * spread
        if len(batch := sampler.guided(wanted + x + 1j * y)):
            return frame.coordinates(names, _best(batch, wanted[0], spread))
    surveyed = survey(replace(problem, goals=(), observations=()))
    if not surveyed.figures:
        raise explain(sampler, problem)
    return aligned(_whole(plan, surveyed.figures[0].points), guides)


def drawn_on(plan: Plan, guides: Points) -> Points:
    """With the free points at their guides, as far as the assumptions allow."""
    sampler, frame, names = plan.sampler(), Frame.around(guides), plan.program.names
    for count in _DRAWS if guides.keys() >= {*names} else (_CHOICES, *_DRAWS[1:]):
        wanted = frame.guides(names, guides, count)
        if len(batch := sampler.guided(wanted)):
            return frame.coordinates(names, _best(batch, wanted[0]))
    raise explain(sampler, plan.problem)


def aligned(points: Points, model: Points) -> Points:
    """Moved, turned and scaled to lie as near to the model as they can."""
    at, wanted = places_of(points), places_of(model)
    shared = [name for name in at if name in wanted]
    if len(shared) < 2:
        return points
    ours, theirs = (np.array([each[name] for name in shared]) for each in (at, wanted))
    u, v = ours - ours.mean(), theirs - theirs.mean()
    turn = np.exp(1j * np.angle(np.vdot(u, v))) * np.linalg.norm(v) / (np.linalg.norm(u) or 1)
    row = (np.array([*at.values()]) - ours.mean()) * (turn or 1) + theirs.mean()
    return Frame().coordinates([*at], row)


def _whole(plan: Plan, points: Mapping[str, tuple[float, float]]) -> Points:
    """A survey drops the auxiliaries that it cannot draw, and a sketch must say why."""
    return points if points.keys() >= plan.keys.keys() else drawn_on(plan, points)


def _best(batch: Batch, wanted: Places, slack: float = 1e-3) -> Places:
    """Of those that stray least, one in which the goals hold; then the least cramped."""
    strays = np.nan_to_num(np.abs(batch.points - wanted)).max(axis=1)
    separation, coinciding, _, _ = spacing(batch.points)
    is_far = strays > strays.min() + slack
    row: Places = batch.points[np.lexsort((-separation, coinciding, ~holding(batch), is_far))[0]]
    return row
