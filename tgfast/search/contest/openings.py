"""The figures that the search starts from: the usual openings of problems, or a user's own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import NamedTuple

import numpy as np

from tgfast.figure import Figure
from tgfast.figure.budget import Budget
from tgfast.figure.program import Program
from tgfast.figure.sampler import Sampler, generator
from tgfast.kernels.contest.statement import MODEL_COUNT, MOST_GIVEN_OBJECTS, Opening
from tgfast.kernels.contest.steps import Op
from tgfast.kernels.numeric.interpreter import Places
from tgfast.language import InputError, parse_problems
from tgfast.language.curves import Circle
from tgfast.language.problem import Problem
from tgfast.tolerances import VISIBLE

_DRAWS, _ROUNDS = 256, 8
_ROOMIEST = 3 * MODEL_COUNT
_NO_PART_OF_A_FIGURE = re.compile(r"(format|prove|find|observe|vary|place|pinned|choose)\b")


class Usual(NamedTuple):
    text: str
    share: float  # of the walks
    cost: float  # a special figure has many facts, and most are special cases of others
    swaps: str = ""  # its symmetries, each as cycles of names: "A,B C,D"; "; " parts them


USUAL = (
    Usual("A, B, C = AcuteTriangle()", 0.77, 0, "B,C; A,B,C"),
    Usual("A, B, C = IsoscelesTriangle()", 0.02, 0.9),
    Usual("A, B, C = RightTriangle()", 0.02, 1.0, "B,C"),
    Usual("A, B, C, D = CyclicQuadrilateral()", 0.08, 0.2, "A,B C,D; B,D; A,C B,D"),
    Usual("A, B, C, D = TangentialQuadrilateral()\nω = Incircle(ABCD)", 0.03, 0.3, "A,B C,D; B,D"),
    Usual("A, B, C, D = ConvexQuadrilateral()", 0.015, 0.2, "A,C B,D; B,D; A,B C,D"),
    Usual("A, B, C, D = Parallelogram()", 0.015, 0.5, "B,D"),
    Usual("A, B, C, D = Trapezoid()", 0.01, 0.5, "A,B C,D"),
    Usual("ω1 = FreeCircle()\nω2 = FreeCircle()\nA, B = Intersect(ω1, ω2)", 0.04, 0.1, "ω1,ω2"),
)


@dataclass(frozen=True, eq=False)
class Start:
    lines: list[str]  # of the native language
    names: list[str]  # of the corners, the other points, and the named circles
    circles: list[Circle]  # the named ones
    figures: list[Figure]  # by model, with the points that the text hides
    is_special: bool  # its points are bound by something
    cost: float
    openings: list[Opening]  # without a symmetry, and then with each of its own


def start_of(text: str, cost: float = 0, swaps: str | None = None) -> Start:
    """Without `swaps` the symmetries are looked for. Raises InputError if it cannot be drawn."""
    problem, lines = _figure_of(text)
    hidden = problem.authored.hidden if problem.authored else frozenset()
    curves = problem.authored.curves if problem.authored else ()
    circles = [each for each in curves if isinstance(each, Circle) and each.name]
    points = [name for name in problem.points if name not in hidden]
    names = [*points, *(str(circle.name) for circle in circles)]
    if not 2 <= len(points) <= len(names) <= MOST_GIVEN_OBJECTS:
        raise InputError(f"a starting figure has from 2 to {MOST_GIVEN_OBJECTS} points and circles")
    corners = len(lines[0].partition("=")[0].split(","))
    corners = corners if corners > 1 else min(3, len(points))
    program = Program((), problem.actions, problem.assumptions, problem.conditions)
    sampler = Sampler(program, generator(0), Budget())

    def objects(row: Places) -> list[tuple[complex, ...]]:
        at = dict(zip(program.names, row.tolist(), strict=True))
        measured = (circle.measured(at) for circle in circles)
        return [*((at[name],) for name in points), *((o, o + r) for o, r in measured)]

    columns = [program.names.index(name) for name in points[:corners]]
    rows = _of_unit_size(_roomiest(sampler, columns), columns)
    if swaps is None:
        redrawn = _relabelled(sampler, rows[0], columns)
        symmetries = [s for row in redrawn if (s := _matching(objects(row), objects(rows[0])))]
    else:
        symmetries = [_permutation(cycles, names) for cycles in swaps.split("; ") if cycles]
    ops = [Op.GIVEN_POINT] * len(points) + [Op.GIVEN_CIRCLE] * len(circles)
    models = [objects(row) for row in rows]
    places = ([(z.real, z.imag) for z in row] for row in rows.tolist())
    figures = [Figure.of(problem, dict(zip(program.names, row, strict=True))) for row in places]
    same = tuple(range(len(names)))
    labellings = _closure(same, symmetries)
    openings = [Opening(ops, models, corners, each, labellings) for each in (same, *symmetries)]
    is_special = bool(problem.hypotheses) and len(points) > 2
    return Start(lines, names, circles, figures, is_special, cost, openings)


def _figure_of(text: str) -> tuple[Problem, list[str]]:
    text = re.sub(r"(?m)^problem .*", "", text)  # its name may have a semicolon
    lines = [line.strip().removeprefix("auxiliary").strip() for line in re.split("[;\n]", text)]
    lines = [line for line in lines if line and not _NO_PART_OF_A_FIGURE.match(line)]
    problem, *others = parse_problems("\n".join(lines), "the starting figure")
    if isinstance(problem, InputError):
        raise problem
    if others or problem.open_text:
        raise InputError("the starting figure must be one figure, without parts or cases")
    return replace(problem, goals=()), lines


def _roomiest(sampler: Sampler, corners: Sequence[int]) -> Places:
    """First the one that is farthest from having equal sides by chance."""
    batch = sampler.fresh(_DRAWS)
    for _ in range(_ROUNDS):
        if len(batch) < _ROOMIEST:
            batch += sampler.fresh(_DRAWS)
    if len(batch := batch.with_fewest_coinciding()) < MODEL_COUNT:
        raise InputError("the starting figure cannot be drawn")
    rows = batch.points[np.argsort(-batch.separation, kind="stable")[: len(batch) // 2]]
    rows = np.concatenate([rows, batch.points])[: max(len(rows), MODEL_COUNT)]
    shown = rows[:, corners]
    first, second = np.triu_indices(len(corners), 1)
    sides = np.sort(np.abs(shown[:, first] - shown[:, second]))
    gaps = np.diff(sides, prepend=0) / sides[:, -1:]
    best = int(np.where(gaps > VISIBLE, gaps, 1).min(axis=1).clip(max=0.11).argmax())
    spread = np.linspace(0, len(rows) - 1, MODEL_COUNT - 1).astype(int)
    return rows[[best, *spread]]


def _of_unit_size(rows: Places, corners: Sequence[int]) -> Places:
    rows = rows - rows[:, corners].mean(axis=1, keepdims=True)
    scaled: Places = rows / np.abs(rows[:, corners]).max(axis=1, keepdims=True)
    return scaled


def _relabelled(sampler: Sampler, row: Places, corners: Sequence[int]) -> Iterator[Places]:
    """The figure on the same corners: with two of them exchanged, or two pairs, or three turned."""
    for order in list(permutations(corners))[1:] if len(corners) <= 4 else ():
        guides = np.full((1, len(row)), np.nan, np.complex128)
        guides[0, corners] = row[list(order)]
        yield from sampler.guided(guides).points


def _matching(
    redrawn: Sequence[tuple[complex, ...]], objects: Sequence[tuple[complex, ...]]
) -> tuple[int, ...] | None:
    """Each object's image, if the figure is the same and the order of the symmetry is 2 or 3."""
    marks = [
        np.array([(each[0], abs(each[-1] - each[0])) for each in figure])
        for figure in (redrawn, objects)
    ]
    distances = np.abs(marks[0][:, None] - marks[1]).sum(axis=2)
    images = tuple(distances.argmin(axis=1).tolist())
    is_same = distances.min(axis=1).max() < VISIBLE and len(set(images)) == len(images)
    same = tuple(range(len(images)))
    return images if is_same and len(_closure(same, [images])) in (2, 3) else None


def _permutation(cycles: str, names: Sequence[str]) -> tuple[int, ...]:
    images = {name: name for name in names}
    for cycle in (each.split(",") for each in cycles.split()):
        images.update(zip(cycle, [*cycle[1:], cycle[0]], strict=True))
    return tuple(names.index(images[name]) for name in names)


def _closure(same: tuple[int, ...], symmetries: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
    group = [same]
    for member in group:
        products = (tuple(member[at] for at in each) for each in symmetries)
        group += [each for each in dict.fromkeys(products) if each not in group]
    return group
