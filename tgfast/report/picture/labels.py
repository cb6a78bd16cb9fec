"""Placing labels: near their own points, and clear of strokes, dots and each other."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from tgfast.kernels.numeric.interpreter import Places, Reals
from tgfast.report.picture.lettering import Lettering
from tgfast.report.picture.scene import DOT_RADIUS, FONT_SIZE, Arc, Dot, Label, Polyline, Stroke
from tgfast.report.picture.shapes import Role

_WAYS = np.exp(2j * np.pi * np.arange(36) / 36)
_GAPS = (3.6, 5.5, 8.0, 11.0, 15.0)  # between a point and the edge of its label
_CLEAR = 1.6
_PASSES = 3
_TRACE = 1.0


class _Choices(NamedTuple):
    lettering: Lettering
    role: Role
    centres: Places
    costs: Reals


def place_labels(
    dots: Sequence[Dot],
    named: Sequence[tuple[str, Stroke]],
    strokes: Sequence[Stroke],
    points: Collection[str],
) -> list[Label]:
    """The labels of the dots, then those of named lines and circles and of angles.

    `points` has the names of the hidden ones too.
    """
    ink = np.array([z for stroke in strokes for z in stroke.trace(_TRACE)], np.complex128)
    places = np.array([dot.place for dot in dots], np.complex128)
    choices = [_around_dot(dot, Lettering.of(dot.name, points), ink, places) for dot in dots]
    for name, stroke in named:
        if isinstance(stroke, Polyline):
            choices.append(_along_line(name, stroke, ink, places))
        else:
            choices.append((_in_angle if stroke.is_mark else _along_arc)(name, stroke, ink, places))
    sizes = np.array([each.lettering.size * FONT_SIZE for each in choices])
    centres = np.full(len(choices), complex(1e9))
    # The most hemmed-in choose first, and then each moves to its best place given the others.
    order = sorted(range(len(choices)), key=lambda index: -np.median(choices[index].costs))
    for index in order * _PASSES:
        centres[index] = 1e9
        own = choices[index]
        gaps = box_gaps(own.centres[:, None] - centres, sizes[index] + sizes)
        crowding = 30 * np.maximum(2.5 - gaps, 0) + 0.3 * np.maximum(6 - gaps, 0)
        centres[index] = own.centres[(own.costs + crowding.sum(axis=1)).argmin()]
    pairs = zip(choices, centres.tolist(), strict=True)
    return [Label(each.lettering, centre, each.role) for each, centre in pairs]


def box_gaps(offsets: Places, size: complex | Places) -> Reals:
    """From a box of this size to places at these offsets from its centre; negative inside it."""
    x, y = np.abs(offsets.real) - size.real / 2, np.abs(offsets.imag) - size.imag / 2
    gaps: Reals = np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0)
    return gaps


def _beside(place: complex | Places, ways: Places, gap: float, size: complex) -> Places:
    """Centres of boxes that lie this far from the place, in these directions."""
    reach = np.full(ways.shape, gap)
    for _ in range(6 + int(size.real // 20)):  # a wide box clears its point only step by step
        reach += gap - box_gaps(ways * reach, size)
    centres: Places = place + ways * reach
    return centres


def _around_dot(dot: Dot, lettering: Lettering, ink: Places, places: Places) -> _Choices:
    size = lettering.size * FONT_SIZE
    centres = np.concatenate([_beside(dot.place, _WAYS, gap, size) for gap in _GAPS])
    gaps = np.repeat(_GAPS, len(_WAYS))
    nearby = ink[np.abs(ink - dot.place) < _GAPS[-1] + abs(size) + 8]
    others = places[np.abs(places - dot.place) > 0.01]
    to_others = box_gaps(others - centres[:, None], size).min(axis=1, initial=99.0)
    outwards = np.tile(_WAYS, len(_GAPS)) * np.exp(-1j * np.angle(dot.place - places.mean()))
    costs = _cost_of_ink(centres, size, nearby) + 0.9 * gaps - 0.5 * outwards.real
    costs += 30 * np.maximum(DOT_RADIUS + _CLEAR - to_others, 0)
    costs += 1.5 * np.maximum(gaps + 4 - to_others, 0)  # it could be taken for another's
    # Nor should a stroke come between a label and its point.
    for share in (0.3, 0.5):
        between = dot.place + (centres - dot.place) * share
        distances = np.abs(nearby - between[:, None]).min(axis=1, initial=9.0)
        costs += 1.5 * (distances < 1) * (gaps > _GAPS[1])
    return _Choices(lettering, dot.role, centres, costs)


def _along_arc(name: str, arc: Arc, ink: Places, places: Places) -> _Choices:
    lettering = Lettering.of(name)
    size = lettering.size * FONT_SIZE
    rim = np.array([arc.at(share) for share in np.linspace(0.03, 0.97, 40)])
    ways = (rim - arc.centre) / arc.radius
    centres = np.concatenate([_beside(rim, way * ways, 3.0, size) for way in (1, -1)])
    foreign = np.concatenate([ink[np.abs(np.abs(ink - arc.centre) - arc.radius) > 0.01], places])
    room = np.abs(foreign[:, None] - centres).min(axis=0, initial=30.0)
    costs = _cost_of_ink(centres, size, ink) - 0.3 * room + np.repeat([0, 2], len(rim))
    costs -= 0.3 * np.tile(ways.imag, 2)
    return _Choices(lettering, "given" if arc.role == "guide" else arc.role, centres, costs)


def _along_line(name: str, line: Polyline, ink: Places, places: Places) -> _Choices:
    lettering = Lettering.of(name)
    size, (a, b) = lettering.size * FONT_SIZE, line.corners
    shares, across = np.linspace(0.02, 0.98, 40), 1j * (b - a) / abs(b - a)
    stops, ways = a + (b - a) * shares, np.full(len(shares), across)
    centres = np.concatenate([_beside(stops, way * ways, 3.0, size) for way in (1, -1)])
    foreign = np.concatenate([ink[np.abs(((ink - a) / across).real) > 0.01], places])
    room = np.abs(foreign[:, None] - centres).min(axis=0, initial=30.0)
    costs = _cost_of_ink(centres, size, ink) - 0.3 * room - 4 * np.tile(np.abs(shares - 0.5), 2)
    return _Choices(lettering, line.role, centres, costs)


def _in_angle(text: str, arc: Arc, ink: Places, places: Places) -> _Choices:
    lettering = Lettering(text, is_size=True)
    size = lettering.size * FONT_SIZE
    ways = np.exp(1j * (arc.start + arc.sweep * np.array([0.5, 0.35, 0.65, 0.2, 0.8])))
    gaps = arc.radius + np.arange(1.0, 40, 3)
    centres = np.concatenate([_beside(arc.centre, ways, gap, size) for gap in gaps])
    costs = _cost_of_ink(centres, size, np.concatenate([ink, places]), ample=2)
    costs += 0.35 * np.repeat(gaps, len(ways)) + 3 * np.tile(np.abs(ways - ways[0]), len(gaps))
    return _Choices(lettering, arc.role, centres, costs)


def _cost_of_ink(centres: Places, size: complex, ink: Places, ample: float = 9) -> Reals:
    gaps = box_gaps(ink - centres[:, None], size)
    least = gaps.min(axis=1, initial=ample)
    costs: Reals = 8 * np.maximum(_CLEAR - least, 0) + 10 * (least < 0.4) - 0.6 * least
    costs += 0.1 * (gaps < 0).sum(axis=1)
    return costs
