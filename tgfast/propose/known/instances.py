"""A known problem with one goal, and the search for its instances among the points of figures.

Its free points are tried on the figure's points, and the rest is drawn from them. So it does not
matter how the figure made its points, nor whether it has the known problem's helpers.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import blake2b
from itertools import accumulate, combinations, permutations
from typing import NamedTuple

import numpy as np

from tgfast.figure import Figure, survey
from tgfast.figure.batch import Batch, holding
from tgfast.figure.budget import Budget
from tgfast.figure.program import Program, worst
from tgfast.figure.sampler import Sampler, generator
from tgfast.kernels.numeric.interpreter import Flags, Integers, Places
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.facts import Claim, Points, Predicate, Question, renamed
from tgfast.language.problem import Action, Problem
from tgfast.proof.reasoner import size_of
from tgfast.proof.steps import construction_sequence
from tgfast.report.statement.setting import Structure
from tgfast.report.statement.writer import word_statement
from tgfast.tolerances import VANISHING

_DRAWS = 32
_BRANCH_TRIES = 16
_MOST_ROWS = 4000  # for each figure; beyond that, later assignments of free points are not tried


class Drawings(NamedTuple):
    """Figures of about unit size, one a row, with NaN for the points that a figure lacks."""

    points: Places
    tolerance: float

    @classmethod
    def of(cls, points: Points) -> "Drawings":
        places = np.array([[complex(*place) for place in points.values()]])
        return cls((places - places.mean()) / size_of(points), VANISHING)


class Rows(NamedTuple):
    """Attempts to draw a known problem: in which figure, and where its points are so far."""

    figure: Integers
    points: Places

    def where(self, chosen: Flags | Integers | slice) -> "Rows":
        return Rows(self.figure[chosen], self.points[chosen])


def exact_figure(problem: Problem) -> Figure | None:
    """A figure of the statement in which the goals hold, near the given coordinates if it can."""
    problem = problem.without_auxiliaries()
    if not problem.pinned and not any(isinstance(goal, Question) for goal in problem.goals):
        program = Program(
            (), problem.actions, problem.assumptions, problem.conditions, problem.goals
        )
        batch: Batch = Sampler(program, generator(0), Budget()).fresh(_DRAWS)
        if (batch := batch[holding(batch)]) and not program.constraints:
            row = batch.roomiest_first().points[0].tolist()
            places = {name: (z.real, z.imag) for name, z in zip(program.names, row, strict=True)}
            return Figure.of(problem, places)
    drawn = survey(problem)
    return drawn.figures[0] if drawn.status == "holds" else None


def known_parts(problem: Problem) -> Iterator["Known"]:
    """One for each goal, without the points that the goal does not need."""
    if (figure := exact_figure(problem)) is None:
        return
    supposed = [point for claim in problem.assumptions for point in claim.points]
    seeds = [fact for action in problem.actions for fact in action.facts]
    structure = Structure(seeds, figure.points)
    for asked, fact in zip(problem.goals, figure.goals, strict=True):
        goal = fact if isinstance(asked, Question) else asked
        goal = _on_oldest_points(goal, structure, problem.points)
        actions = construction_sequence(problem.actions, (*goal.points, *supposed))
        part = Problem(problem.name, actions, (goal,), assumptions=problem.assumptions)
        yield Known(part, goal, figure)


def _on_oldest_points(goal: Claim, structure: Structure, order: Sequence[str]) -> Claim:
    """The same claim about the same lines, without the points that merely lie on them."""

    def oldest(*ends: str) -> tuple[str, ...]:
        line = sorted(structure.line(*ends), key=order.index)
        return next(pair for pair in (*combinations(line, 2), ends) if structure.apart(*pair))

    if isinstance(goal, Predicate) and goal.name in ("perp", "para"):
        return replace(goal, points=(*oldest(*goal.points[:2]), *oldest(*goal.points[2:])))
    if isinstance(goal, Predicate) and goal.name == "coll" and len(goal.points) == 3:
        for point, a, b in permutations(goal.points):
            if len(structure.line(a, b) - {point}) > 2 and point not in structure.line(a, b):
                return replace(goal, points=(point, *oldest(a, b)))
    return goal


class Known:
    def __init__(self, problem: Problem, goal: Claim, figure: Figure) -> None:
        self.name, self.problem, self.goal = problem.name, problem, goal
        self.names = problem.points
        self.points = {name: figure.points[name] for name in self.names}
        self.goal_columns = sorted({self.names.index(point) for point in goal.points})
        self._least = len(self.goal_columns)
        if isinstance(goal, Predicate) and goal.kind.fixed_by:
            self._least = goal.kind.arity
        self._stages = list(self._plan())
        self._keys = list(accumulate(_fingerprint(program) for program, _ in self._stages))
        self._verdict = Program(self.names, goals=[goal])

    @cached_property
    def essential(self) -> list[int]:
        """The points that its statement in words, or its goal, cannot do without."""
        hidden = word_statement(self.problem, self.points).hidden - set(self.goal.points)
        return [at for at, name in enumerate(self.names) if name not in hidden]

    @property
    def grows_from_triangle(self) -> bool:
        return len(self.problem.actions[0].outputs) == 3 and not self.problem.actions[0].inputs

    @cached_property
    def is_rigid(self) -> bool:
        """Whether its triangle fixes all of its points."""
        return self.grows_from_triangle and sum(is_choice for _, is_choice in self._stages) == 1

    def _drawn(self, triangles: Rows, drawings: Drawings, memory: dict[bytes, Rows]) -> Rows:
        """Every way to draw it on these triangles; on any points, if it begins otherwise."""
        rows = triangles
        if not self.grows_from_triangle:
            figures = np.arange(len(drawings.points))
            rows = Rows(figures, np.empty((len(figures), 0), np.complex128))
        for (program, is_choice), key in zip(self._stages, self._keys, strict=True):
            if not len(rows.figure):
                return Rows(rows.figure, np.empty((0, len(self.names)), np.complex128))
            if key not in memory:
                step = _chosen if is_choice else _completed
                memory[key] = step(rows, program, drawings)
            rows = memory[key]
        return rows

    def instances(
        self, triangles: Rows, drawings: Drawings, memory: dict[bytes, Rows]
    ) -> Iterator[tuple[int, list[int]]]:
        """Where the goal is true and about the figure's own points: the figure, and for each known
        point its number there, or -1. Problems that begin alike share their work in `memory`."""
        rows = self._drawn(triangles, drawings, memory)
        last = rows.points[:, self.goal_columns[self._least - 1 :], None].real
        is_near = np.abs(last - drawings.points.real[rows.figure, None]) < drawings.tolerance
        if not is_near.any():
            return
        rows = rows.where(np.flatnonzero(is_near.any(axis=(1, 2))))
        gaps = np.abs(rows.points[..., None] - drawings.points[rows.figure, None])
        is_at = gaps < drawings.tolerance
        numbers = np.where(is_at.any(axis=2), is_at.argmax(axis=2), -1)
        ordered = np.sort(numbers[:, self.goal_columns], axis=1)
        distinct = (np.diff(ordered, axis=1, prepend=-1) > 0).sum(axis=1)
        if (chosen := np.flatnonzero(distinct >= self._least)).size:
            chosen = chosen[_hold(self._verdict, rows.where(chosen), drawings)]
            yield from zip(rows.figure[chosen].tolist(), numbers[chosen].tolist(), strict=True)

    def among(self, claim: Claim, numbers: Sequence[int], names: Sequence[str]) -> Claim:
        """A claim of an instance, in the figure's names."""
        found = {own: names[at] for own, at in zip(self.names, numbers, strict=True) if at >= 0}
        if not isinstance(claim, Predicate):
            return renamed(claim, found.__getitem__)
        points = [found[point] for point in claim.points if point in found]
        is_set = claim.kind.fixed_by
        return replace(claim, points=tuple(dict.fromkeys(points) if is_set else points))

    def premises(self, numbers: Sequence[int], names: Sequence[str]) -> Iterator[Claim]:
        """The hypotheses of an instance, as far as the figure has distinct points for them."""
        for claim in self.problem.hypotheses:
            found = [numbers[self.names.index(point)] for point in set(claim.points)]
            if min(found) >= 0 and len(set(found)) == len(found):
                yield self.among(claim, numbers, names)

    def _plan(self) -> Iterator[tuple[Program, bool]]:
        """Programs that draw some points, or that test a choice of one, in turn."""
        made: list[str] = []
        run: list[Action] = []
        pending = list(self.problem.assumptions)
        for action in self.problem.actions:
            earlier = [*made, *(point for each in run for point in each.outputs)]
            if not self._is_choice(action, earlier):
                run.append(action)
                continue
            if run:
                yield Program(made, run), False
            made, run = earlier, []
            pending += action.facts
            is_triangle = not made and self.grows_from_triangle
            for points in [action.outputs] if is_triangle else combinations(action.outputs, 1):
                made = [*made, *points]
                ripe = [claim for claim in pending if set(claim.points) <= set(made)]
                pending = [claim for claim in pending if claim not in ripe]
                yield Program(made, goals=ripe), True
        if run:
            yield Program(made, run), False
        if pending:
            yield Program(self.names, goals=pending), True

    def _is_choice(self, action: Action, earlier: Sequence[str]) -> bool:
        """Whether the earlier points leave open where the action's points lie."""
        first = CONSTRUCTIONS[action.calls[0].construction]
        if not first.inputs or (first.is_locus and len(action.calls) == 1):
            return True
        may_choose = any(word in first.draw for word in ("either", "on(", "circle("))
        if len(action.calls) == 1 and not may_choose:
            return False
        program = Program(earlier, [action])
        guides = np.full((_BRANCH_TRIES, len(program.names)), np.nan, np.complex128)
        guides[:, : len(earlier)] = [complex(*self.points[name]) for name in earlier]
        parameters = generator(0).standard_normal((_BRANCH_TRIES, len(program.tape.parameters)))
        new = program.run(parameters, guides, until=program.drawing).points[:, len(earlier) :]
        return bool(program.constraints) or not np.allclose(new, new[0])


def _fingerprint(program: Program) -> bytes:
    """Equal for programs that differ only in the names of their points."""
    parts = (program.code, program.ranks, np.array(program.tape.constants, np.complex128))
    return blake2b(b"".join(part.tobytes() for part in parts), digest_size=16).digest()


def _chosen(rows: Rows, program: Program, drawings: Drawings) -> Rows:
    if program.given > rows.points.shape[1]:
        rows = _extended(rows, drawings)
    return rows.where(_hold(program, rows, drawings)) if program.goals else rows


def _extended(rows: Rows, drawings: Drawings) -> Rows:
    """Each row with each point of its figure that it does not use yet."""
    rows = rows.where(slice(_MOST_ROWS * len(drawings.points)))
    offered = drawings.points[rows.figure]
    is_used = (rows.points[..., None] == offered[:, None]).any(axis=1)
    row, point = np.nonzero(~is_used & ~np.isnan(offered))
    return Rows(rows.figure[row], np.column_stack([rows.points[row], offered[row, point]]))


def _completed(rows: Rows, program: Program, _: Drawings) -> Rows:
    guides = np.full((len(rows.figure), len(program.names)), np.nan, np.complex128)
    guides[:, : program.given] = rows.points
    parameters = np.zeros((len(guides), len(program.tape.parameters)))
    points = program.run(parameters, guides, until=program.drawing).points
    return Rows(rows.figure, points).where(~np.isnan(points[:, -1].real))


def _hold(program: Program, rows: Rows, drawings: Drawings) -> Flags:
    readings = program.run(np.empty((len(rows.figure), 0)), rows.points).readings
    return worst(readings) < drawings.tolerance
