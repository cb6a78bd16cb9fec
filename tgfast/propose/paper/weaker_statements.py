"""Drops one of a point's conditions, by sliding it along a curve, and sees what changes.

If nothing else moves, the point only names a line. If the figure moves and the goal still holds,
the condition was needless. A slide is a few more actions, so the search's kernel draws it.
"""

from collections.abc import Collection
from typing import Literal

import numpy as np

from tgfast.kernels.search.claims import holds
from tgfast.kernels.search.placement import draw_figure
from tgfast.propose.paper.drawn_problem import DrawnProblem
from tgfast.search.sequences import row_of
from tgfast.store.records import NO_POINT
from tgfast.store.vocabulary import ACTIONS
from tgfast.tolerances import DISTINCT, VANISHING

Effect = Literal["breaks the goal", "moves nothing", "keeps the goal"]

# In each slide P is the point, a to d are its action's inputs, and x and y are the slide's own
# earlier points. Its last point takes the place of P.
_SLIDES = {
    "AnyPoint": ("MidPoint ab; MidArc abx; AnyPoint Py",),
    "AnyArc": ("AnyPoint Pc",),
    "MidPoint": ("AnyPoint Pa", "MidArc abP; AnyPoint Px"),
    "ExtendEqual": ("AnyPoint Pb", "AnyArc Pab"),
    "Foot": ("AnyPoint Pa", "AnyPoint Pb"),
    "InCenter": ("AnyPoint Pa", "AnyPoint Pb", "AnyPoint Pc"),
    "CircumscribedCircle": tuple(f"MidArc {side}P; AnyPoint Px" for side in ("ab", "bc", "ca")),
    "MidArc": ("AnyArc aPc", "AnyPoint Pc"),
    "Perpendicular": ("AnyPoint Pa", "AnyPoint Pb"),
    "Para": ("AnyPoint Pa", "AnyPoint Pc"),
    "IntersectLineLine": ("AnyPoint Pa", "AnyPoint Pc"),
    "IntersectLineCircleOn": ("AnyPoint Pb", "AnyArc Pbc"),
    "IntersectLineCircleOff": ("AnyPoint Pa", "AnyArc Pdc"),
    "IntersectCircleCircle": ("AnyArc Pba", "AnyArc Pdc"),
    "IsogonalConjugate": ("AnyPoint Pa", "AnyPoint Pb", "AnyPoint Pc"),
}
_MEETING = ACTIONS.index("IntersectLineLine")
_ROOMY = 0.1
_SEEDS = 4


def effects_of_sliding(problem: DrawnProblem, point: int) -> set[Effect]:
    slides = _SLIDES[problem.kinds[point]]
    return {_effect(problem, point, slide, problem.inputs[point]) for slide in slides}


def effect_of_sliding_on(problem: DrawnProblem, point: int, curve: bytes) -> Effect:
    """Along the line through two earlier points, or the circle through three."""
    slide = "AnyPoint Pa" if len(curve) == 2 else "CircumscribedCircle abc; AnyArc Pax"
    return _effect(problem, point, slide, curve)


def holds_for_other_cevians(problem: DrawnProblem, contacts: Collection[int]) -> bool:
    """Whether the feet of the bisectors will do for these points of contact of the incircle.

    No slide of one point shows that, for the three cevians must go on meeting.
    """
    rows = list(problem.rows)
    for point in contacts:
        start, centre, end = problem.inputs[point]
        for corner in {0, 1, 2} - {start, end}:
            rows[problem.makers[point]] = row_of(_MEETING, [corner, centre, start, end])
    figures = (draw_figure(b"".join(rows), seed, _ROOMY) for seed in range(_SEEDS))
    return any(figure and holds(figure, problem.goal) for figure in figures)


def _effect(problem: DrawnProblem, point: int, recipe: str, inputs: bytes) -> Effect:
    steps = [step.split() for step in recipe.split(";")]
    split = problem.makers[point] + 1
    first = problem.outputs[split - 1].stop  # the number of the slide's first point
    slots = dict(zip("abcd", inputs, strict=False))
    slots |= {"P": point, "x": first, "y": first + 1}
    slide = [row_of(ACTIONS.index(kind), [slots[each] for each in on]) for kind, on in steps]
    head = b"".join(problem.rows[:split] + slide)
    kept = bytes([*range(first), *range(first + len(slide), NO_POINT)]).ljust(256, b"\xff")
    moved = kept[:point] + bytes([first + len(slide) - 1]) + kept[point + 1 :]
    before, after = (
        head + b"".join(row[:1] + row[1:].translate(numbers) for row in problem.rows[split:])
        for numbers in (kept, moved)
    )
    goal = (problem.goal[0], problem.goal[1].translate(moved))
    for seed in range(_SEEDS):
        if not (figure := draw_figure(after, seed, 0)):
            continue
        if not holds(figure, goal):
            break
        if original := draw_figure(before, seed, 0):
            places = np.frombuffer(figure, np.complex128)
            if _has_collapsed(places[list(set(goal[1]))]):
                break
            shift = np.abs(places - np.frombuffer(original, np.complex128)).max()
            return "moves nothing" if shift < VANISHING else "keeps the goal"
    return "breaks the goal"


def _has_collapsed(places: np.typing.NDArray[np.complex128]) -> bool:
    """A goal says nothing once two of its points are one."""
    return bool((np.abs(places[:, None] - places) < DISTINCT).sum() > len(places))
