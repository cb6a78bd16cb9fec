"""The short conditions that a problem's setter might add, and which figures meet each.

A set of figures is a whole number with one bit a figure, so many thousands are tried at once.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, permutations
from typing import NamedTuple, TypeAlias

import numpy as np

from tgfast.kernels.numeric.interpreter import Flags, Places
from tgfast.language.facts import Condition, Inequality, Position, acute_triangle
from tgfast.language.plane import cross
from tgfast.language.problem import Problem
from tgfast.tolerances import DISTINCT

_Inputs: TypeAlias = Mapping[str, Sequence[str]]  # of the action that makes a point

_MOST_POINTS = 14
_DEGREES = (30, 45, 60, 120, 135, 150)
_ONE = Fraction(1)

# From the most natural to the least.
_KINDS = (
    *("acute triangle", "between", "on ray", "same_side", "opposite_side", "acute", "obtuse"),
    *("nearer", "convex", "inside", "outside", "same_way", "counter_clockwise", "degrees"),
    *("nonparallel", "same_turn", "alike_angles", "unlike_angles"),
)


class Candidate(NamedTuple):
    met: int  # the figures that meet it
    kind: str
    points: tuple[str, ...]
    degrees: int = 0  # the angle exceeds a positive number, or is less than a negative one's size

    @property
    def oddness(self) -> int:
        return _KINDS.index(self.kind)

    @property
    def conditions(self) -> tuple[Condition, ...]:
        points = self.points
        match self.kind:
            case "acute triangle":
                return tuple(acute_triangle(points))
            case "on ray":
                return (Position("same_way", points),)
            case "nearer":
                near, far = points[:2], points[::2]
                return (Inequality("product", ((_ONE, far), (-_ONE, near)), Fraction(0)),)
            case "degrees":
                sign = _ONE if self.degrees > 0 else -_ONE
                return (Inequality("angle", ((sign, points),), Fraction(self.degrees, 180)),)
        return (Position(self.kind, points),)


def bits(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def candidates(problem: Problem, points: Places, chosen: Sequence[str]) -> list[Candidate]:
    """One for each set of figures: that on the earliest points, and then the most natural.

    In a large problem only some points are used: those chosen as one of two, and those nearest to
    the goals.
    """
    number = {name: index for index, name in enumerate(problem.points)}
    inputs = {name: action.inputs for action in problem.actions for name in action.outputs}
    names = sorted(_relevant(problem, inputs, chosen), key=number.__getitem__)
    signs = _Signs(names, points[:, [number[name] for name in names]])
    defining = {name: inputs[name] or problem.points[: number[name]][-2:] for name in chosen}
    best: dict[int, tuple[tuple[int, int], Candidate]] = {}
    for candidate in signs.candidates(defining):
        if candidate.met:
            rank = (max(map(number.__getitem__, candidate.points)), candidate.oddness)
            if candidate.met not in best or rank < best[candidate.met][0]:
                best[candidate.met] = (rank, candidate)
    return [candidate for _, candidate in sorted(best.values(), key=lambda entry: entry[0])]


def _relevant(problem: Problem, inputs: _Inputs, chosen: Sequence[str]) -> list[str]:
    stated = (*problem.goals, *problem.observations, *problem.assumptions)
    names = [*problem.points[:3], *(name for each in chosen for name in (each, *inputs[each]))]
    names = list(dict.fromkeys([*names, *(name for each in stated for name in each.points)]))
    for name in names:
        names += [each for each in dict.fromkeys(inputs[name]) if each not in names]
    named = (
        name for name in dict.fromkeys([*names, *problem.points]) if name not in problem.unnamed
    )
    return [*named][:_MOST_POINTS]


class _Signs:
    """For each ordered triple ABC, the figures in which it turns left, and so on."""

    def __init__(self, names: Sequence[str], points: Places) -> None:
        self._names, self._at = names, dict(zip(names, np.ascontiguousarray(points.T), strict=True))
        self._kinds: dict[tuple[str, ...], tuple[int, int]] = {}  # where acute, where obtuse
        self._left: dict[tuple[str, ...], int] = {}
        for a, b, c in combinations(names, 3):
            u, v = self._at[b] - self._at[a], self._at[c] - self._at[a]
            area, least = cross(u, v), DISTINCT * (abs(u) ** 2 + abs(v) ** 2)
            for met, (p, q, r) in (
                (bits(area > least), (a, b, c)),
                (bits(area < -least), (c, b, a)),
            ):
                self._left[p, q, r] = self._left[q, r, p] = self._left[r, p, q] = met

    def candidates(self, defining: _Inputs) -> Iterator[Candidate]:
        with np.errstate(invalid="ignore", divide="ignore"):
            for triple in combinations(self._names, 3):
                yield from self._of_triple(*triple)
            for four in combinations(self._names, 4):
                yield from self._of_four(four)
            for name in filter(defining.__contains__, self._names):
                yield from self._of_choice(name, defining[name])
            for a, b, c in permutations(self._names[:3]) if len(self._names) > 2 else ():
                angles = np.degrees(abs(np.angle(self._turn(b, a, b, c))))
                for degrees in _DEGREES if a < c else ():
                    yield Candidate(bits(angles > degrees + 0.01), "degrees", (a, b, c), degrees)
                    yield Candidate(bits(angles < degrees - 0.01), "degrees", (a, b, c), -degrees)

    def _turn(self, a: str, b: str, c: str, d: str) -> Places:
        """The unit number that turns AB onto CD; NaN if one has no length."""
        u, v = self._at[b] - self._at[a], self._at[d] - self._at[c]
        return np.where(np.minimum(abs(u), abs(v)) > DISTINCT, u.conj() * v / abs(u * v), np.nan)

    def _alike(self, one: tuple[str, ...], other: tuple[str, ...]) -> int:
        left = self._left
        return left[one] & left[other] | left[one[::-1]] & left[other[::-1]]

    def _of_triple(self, a: str, b: str, c: str) -> Iterator[Candidate]:
        is_line = not self._left[a, b, c] | self._left[c, b, a]
        all_acute = -1
        for p, vertex, q in ((b, a, c), (a, b, c), (a, c, b)):
            cosines = self._turn(vertex, p, vertex, q).real
            acute, obtuse = bits(cosines > DISTINCT), bits(cosines < -DISTINCT)
            self._kinds[p, vertex, q] = self._kinds[q, vertex, p] = (acute, obtuse)
            all_acute &= acute
            yield Candidate(obtuse, "between" if is_line else "obtuse", (p, vertex, q))
            if is_line:
                yield Candidate(acute, "on ray", (vertex, p, vertex, q))
            else:
                yield Candidate(acute, "acute", (p, vertex, q))
            ratios = abs(self._at[q] - self._at[vertex]) / abs(self._at[p] - self._at[vertex])
            yield Candidate(bits(ratios > 1 + 4 * DISTINCT), "nearer", (vertex, p, q))
            yield Candidate(bits(ratios < 1 - 4 * DISTINCT), "nearer", (vertex, q, p))
        if [a, b, c] == self._names[:3]:
            yield Candidate(all_acute, "acute triangle", (a, b, c))
        for triple in ((a, b, c), (a, c, b)):
            yield Candidate(self._left[triple], "counter_clockwise", triple)

    def _of_choice(self, chosen: str, inputs: Sequence[str]) -> Iterator[Candidate]:
        """The right one of two points may change sides whenever some earlier sign changes."""
        earlier = self._names[: self._names.index(chosen)]
        for a, b in combinations([name for name in earlier if name in inputs], 2):
            for triangle in combinations(earlier, 3):
                for own in ((a, b, chosen), (b, a, chosen)):
                    yield Candidate(self._alike(own, triangle), "same_turn", own + triangle)
            for own in ((a, b, chosen), (b, a, chosen), (a, chosen, b)):
                acute, obtuse = self._kinds[own]
                for other, (also_acute, also_obtuse) in self._kinds.items():
                    if other[0] < other[2] and all(name in earlier for name in other):
                        alike = acute & also_acute | obtuse & also_obtuse
                        yield Candidate(alike, "alike_angles", own + other)
                        unlike = acute & also_obtuse | obtuse & also_acute
                        yield Candidate(unlike, "unlike_angles", own + other)

    def _of_four(self, four: tuple[str, ...]) -> Iterator[Candidate]:
        for a, b in combinations(four, 2):
            q, p = (name for name in four if name not in (a, b))
            yield Candidate(self._alike((a, b, p), (a, b, q)), "same_side", (p, q, a, b))
            yield Candidate(self._alike((a, b, p), (b, a, q)), "opposite_side", (p, q, a, b))
            if a == four[0]:
                turns = self._turn(a, b, q, p)
                cosines = turns.real
                yield Candidate(bits(abs(turns.imag) > DISTINCT), "nonparallel", (a, b, q, p))
                yield Candidate(bits(cosines > DISTINCT), "same_way", (a, b, q, p))
                yield Candidate(bits(cosines < -DISTINCT), "same_way", (a, b, p, q))
                convex = self._alike((a, q, b), (q, b, p)) & self._alike((b, p, a), (p, a, q))
                yield Candidate(convex & self._alike((a, q, b), (b, p, a)), "convex", (a, q, b, p))
        for p in four:
            a, b, c = (name for name in four if name != p)
            edges = ((a, b, p), (b, c, p), (c, a, p))
            inside = self._alike(*edges[:2]) & self._alike(*edges[1:])
            yield Candidate(inside, "inside", (p, a, b, c))
            beyond = [self._alike(edge, (c, b, a)) for edge in edges]
            yield Candidate(beyond[0] | beyond[1] | beyond[2], "outside", (p, a, b, c))
