"""Auxiliary points as a solver finds them: the image of a point under a map that the figure has.

The maps are reflections, homotheties and spiral similarities that take some of the figure's points
to others. An image is the likelier the more lines and circles of the figure pass through it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tgfast.language.problem import Action, Call
from tgfast.tolerances import CLEARANCE, DISTINCT, EQUAL

_FURTHEST = 4.0  # from the first point, in a figure of unit size
_DIGITS, _STRAIGHT = 7, 10 * EQUAL
_ACROSS = "IsoscelesTrapezoidPoint"  # the reflection in a perpendicular bisector

_Places: TypeAlias = NDArray[np.complex128]
_Calls = tuple[tuple[str, tuple[int, ...]], ...]


class Image(NamedTuple):
    moved: _Places  # the images of all the points
    source: int
    calls: _Calls
    is_mirrored: bool = False

    @property
    def place(self) -> complex:
        return complex(self.moved[self.source])

    def action(self, name: str, names: Sequence[str]) -> Action:
        calls = (Call(kind, tuple(names[at] for at in inputs)) for kind, inputs in self.calls)
        return Action((name,), tuple(calls))


def likely_images(places: Sequence[complex]) -> list[tuple[Image, int]]:
    """Each at a new place of its own, with its number of curves. The likeliest is first."""
    figure = np.array(places)
    # Three of the points, where the one after the last is the point at infinity.
    triples = np.array(list(combinations(range(len(places) + 1), 3)), np.intp).reshape(-1, 3).T
    found: dict[complex, tuple[Image, int]] = {}
    for image in (*_reflections(places), *_similarities(places)):
        key, offsets = _rounded(image.place), abs(figure - image.place)
        if key not in found and offsets.min() > CLEARANCE and offsets[0] < _FURTHEST:
            found[key] = image, _count_of_curves(image, figure, triples)
    return sorted((each for each in found.values() if each[1]), key=lambda each: -each[1])


def _count_of_curves(image: Image, figure: _Places, triples: NDArray[np.intp]) -> int:
    """Of those through the image that the map does not explain."""
    # Inversion about the image turns the lines and circles through it into lines.
    inverted = np.append(1 / (figure - image.place), 0)
    others = image.moved[abs(image.moved - image.place) > DISTINCT]
    moved = np.append(1 / (others - image.place), 0)
    curves, count = triples[:, _are_in_line(*inverted[triples])], 0
    while curves.size:
        a, b = inverted[curves[:2, 0]]
        members = _are_in_line(a, b, inverted) | np.isin(np.arange(len(inverted)), curves[:, 0])
        curves = curves[:, ~members[curves].all(axis=0)]
        is_own = members[image.source] and (members[-1] or image.is_mirrored)
        count += not is_own and int(_are_in_line(a, b, moved).sum()) < 3
    return count


def _are_in_line(a: _Places, b: _Places, c: _Places) -> NDArray[np.bool_]:
    cross = (b - a) * np.conj(c - a)
    in_line: NDArray[np.bool_] = abs(cross.imag) <= _STRAIGHT * (abs(cross) + abs(b - a) ** 2)
    return in_line


def _reflections(places: Sequence[complex]) -> Iterator[Image]:
    """In each axis that swaps two pairs of points, or swaps one and has two points on it."""
    figure = np.array(places)
    for a, b in combinations(range(len(places)), 2):
        if abs(step := places[b] - places[a]) < DISTINCT:
            continue
        images = places[b] - step * np.conj((figure - places[a]) / step)
        sources, targets = np.nonzero(abs(images[:, None] - figure) < DISTINCT)
        fixed = [int(p) for p in sources[sources == targets]]
        if len(sources) < 4 or a != sources[sources != targets][0]:
            continue
        has_axis = len(fixed) > 1 and abs(places[fixed[0]] - places[fixed[1]]) > CLEARANCE
        for p in range(len(places)):
            call = ("Reflect", (p, *fixed[:2])) if has_axis else (_ACROSS, (a, b, p))
            yield Image(images, p, (call,), is_mirrored=True)


def _similarities(places: Sequence[complex]) -> Iterator[Image]:
    """About each point, by each ratio that takes two points to two others."""
    figure = np.array(places)
    for o, centre in enumerate(places):
        arms = {p: z - centre for p, z in enumerate(places) if abs(z - centre) > CLEARANCE}
        by_ratio = defaultdict(list)
        for a, b in permutations(arms, 2):
            by_ratio[_rounded(arms[b] / arms[a])].append((a, b))
        for ratio, pairs in by_ratio.items():
            # A half turn is among the plain candidates.
            for p in arms if len(pairs) > 1 and ratio not in (1, -1) else ():
                # A homothety's image is drawn by a parallel, from a pair on another line.
                off = [each for each in pairs if _rounded(arms[p] / arms[each[0]]).imag]
                a, b = (off or pairs)[0]
                calls: _Calls = (("SpiralPoint", (p, o, a, b)),)
                if not ratio.imag:
                    calls = (("OnLine", (o, p)), ("OnParallel", (b, a, p)))
                if off or ratio.imag:
                    yield Image(centre + (figure - centre) * arms[b] / arms[a], p, calls)


def _rounded(place: complex) -> complex:
    return complex(round(place.real, _DIGITS), round(place.imag, _DIGITS))
