"""Lays the sketch of a problem out on the page, as the scene that every format prints."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from tgfast.language.curves import Circle
from tgfast.language.facts import Points
from tgfast.language.plane import ends, normalised, off_line, off_segment, unit
from tgfast.language.problem import Problem
from tgfast.language.validation import groups_of
from tgfast.report.picture.authored import DrawnLine, course
from tgfast.report.picture.labels import place_labels
from tgfast.report.picture.marks import Marker, corners_of
from tgfast.report.picture.scene import DOT_RADIUS, Arc, Dot, Polyline, Scene, Stroke
from tgfast.report.picture.shapes import ROLES, DrawnCircle, Model
from tgfast.report.picture.sketch import Sketch, sketch_of
from tgfast.report.picture.strokes import (
    SLACK,
    across,
    clipped,
    cropped,
    holds_point,
    is_inside,
    merged,
)
from tgfast.report.picture.viewport import reads_backwards, window
from tgfast.report.statement.symmetry import is_handed
from tgfast.tolerances import VISIBLE

# The picture's longer side grows with crowding, until its nearest points are this far apart.
_SMALLEST, _LARGEST, _ROOM = 220.0, 320.0, 24.0
_OVERSHOOT = 14.0  # of a line past a hidden point, and of a cropped circle past the rest
_MARGIN = 4.0
_RING = 2.8


def compose(
    problem: Problem,
    points: Points,
    *,
    hidden: Collection[str] = (),
    circles: Sequence[Circle] = (),
    auxiliary_circles: Sequence[Circle] = (),
    may_mirror: bool = True,
) -> Scene:
    """Shows the problem's auxiliaries too. The circles are those that a text calls by name.

    The figure is mirrored if its base reads from right to left and the statement cannot tell.
    """
    at = normalised(points)
    if may_mirror and reads_backwards(problem, at) and not is_handed(problem):
        at = {name: -z.conjugate() for name, z in at.items()}
    return fitted(named_sketch(problem, at, hidden, circles, auxiliary_circles), at)


def named_sketch(
    problem: Problem,
    at: Model,
    hidden: Collection[str] = (),
    circles: Sequence[Circle] = (),
    auxiliary_circles: Sequence[Circle] = (),
) -> Sketch:
    """With the circles that a text calls by name."""
    if authored := problem.authored:
        circles = [each for each in authored.curves if isinstance(each, Circle) and each.name]
    named = [DrawnCircle(c.through, c.centre, "given", name=c.name) for c in circles]
    named += [DrawnCircle(c.through, c.centre, "auxiliary", name=c.name) for c in auxiliary_circles]
    sketch = sketch_of(problem, at, hidden, named)
    return sketch._replace(
        circles=[
            replace(each, name=next((c.name for c in named if each.is_same(c, at)), None))
            for each in sketch.circles
        ]
    )


def fitted(sketch: Sketch, at: Model) -> Scene:
    """On a page of its own size."""
    low, high = extent(sketch, at)
    scale = _scale([at[name] for name in sketch.points], high - low)
    page = {name: (z - low) * scale for name, z in at.items()}
    frame = (-_OVERSHOOT * (1 + 1j), (high - low) * scale + _OVERSHOOT * (1 + 1j))
    return _framed(lay_out(sketch, page, frame))


def extent(sketch: Sketch, at: Model) -> tuple[complex, complex]:
    low, high = window(sketch, {name: np.array([z]) for name, z in at.items()})
    return complex(low[0]), complex(high[0])


def lay_out(
    sketch: Sketch,
    page: dict[str, complex],
    frame: tuple[complex, complex],
    with_labels: bool = True,
    margin: complex = 0,
) -> Scene:
    """What lies within the frame, for points that have their places on the page.

    The names of lines and circles keep out of its margin.
    """
    inner = frame[0] + margin, frame[1] - margin
    dots = [Dot(name, page[name], role) for name, role in sketch.points.items()]
    wholes = [(each.line.name, _whole(each, page, frame)) for each in sketch.whole_lines]
    segments = _segments(sketch, page) + [line for _, line in wholes if line]
    segments = merged([*segments, *_extensions(sketch, page, segments, frame)])
    strokes: list[Stroke] = [part for each in segments for part in _within(each, frame)]
    names: dict[str, Stroke] = {
        name: part for name, line in wholes if name and line for part in _within(line, inner)
    }
    for circle in sketch.circles:
        centre, radius = circle.measured(page)
        arcs = cropped(Arc(centre, abs(radius), circle.role), *frame)
        arcs = [arc for arc in arcs if any(holds_point(arc, dot.place) for dot in dots)] or arcs
        strokes += arcs
        if margin:
            arcs = cropped(Arc(centre, abs(radius), circle.role), *inner)
        if arcs and circle.name:
            names.setdefault(circle.name, max(arcs, key=lambda arc: arc.sweep))
    strokes.sort(key=lambda stroke: -ROLES.index(stroke.role))
    marker = Marker(sketch.marks, page, segments, [dot.place for dot in dots])
    strokes += [*_rings(sketch.subjects, page, strokes, sketch.is_authored), *marker.strokes]
    texts = [*marker.sizes, *names.items()]
    labels = place_labels(dots, texts, strokes, page) if with_labels else []
    return Scene(frame[1], (*marker.tints,), (*strokes,), (*dots,), (*labels,), page)


def _within(segment: Polyline, frame: tuple[complex, complex]) -> list[Polyline]:
    slack = SLACK * (1 + 1j)
    low, high = frame[0] - slack, frame[1] + slack
    if all(is_inside(z, low, high) for z in segment.corners):
        return [segment]
    part = clipped(segment.corners[0], segment.corners[1], low, high)
    return [replace(segment, corners=part)] if part else []


def _scale(places: Sequence[complex], extent: complex) -> float:
    side = max(extent.real, extent.imag)
    if side < VISIBLE:
        return _SMALLEST
    gaps = (abs(a - b) for a, b in combinations(places, 2))
    nearest = min((gap for gap in gaps if gap > VISIBLE), default=side)
    wanted = max(_ROOM * side / nearest, _SMALLEST + 8 * (len(places) - 7))
    return min(max(wanted, _SMALLEST), _LARGEST) / side


def _segments(sketch: Sketch, page: Mapping[str, complex]) -> list[Polyline]:
    """A line runs on past a hidden end, unless it stops at another line, as a median does."""
    plain = [Polyline(ends([page[p] for p in line.points]), line.role) for line in sketch.lines]

    def beyond(end: complex, start: complex) -> complex:
        is_stopped = any(abs(page[name] - end) < SLACK for name in sketch.points) or any(
            off_segment(end, a, b) < SLACK < min(abs(end - a), abs(end - b))
            for a, b in (each.corners for each in plain)
        )
        return end if is_stopped else end + _OVERSHOOT * unit(end - start)

    return [Polyline((beyond(*s.corners), beyond(*s.corners[::-1])), s.role) for s in plain]


def _whole(
    drawn: DrawnLine, page: dict[str, complex], frame: tuple[complex, complex]
) -> Polyline | None:
    """A little past its points, or across the picture if it has fewer than two."""
    start, way = course(drawn.line, page)
    if drawn.points[1:]:
        a, b = ends([page[name] for name in drawn.points])
        return Polyline((a - _OVERSHOOT * unit(b - a), b + _OVERSHOOT * unit(b - a)), drawn.role)
    part = across(start, way, *frame)
    return Polyline(part, drawn.role) if part else None


def _extensions(
    sketch: Sketch,
    page: Mapping[str, complex],
    segments: Sequence[Polyline],
    frame: tuple[complex, complex],
) -> Iterator[Polyline]:
    """The arms of a right angle or of a goal's angle run on until they meet, if that is in view."""
    for mark in sketch.marks:
        is_wanted = mark.kind == "right" or (mark.kind == "arcs" and mark.role == "goal")
        for names in groups_of(4, mark.points) if is_wanted else ():
            lines = [(page[a], page[b]) for a, b in groups_of(2, names)]
            corners = corners_of(*lines[0], *lines[1])
            arms = [
                [s for s in segments if all(off_line(z, *line) < SLACK for z in s.corners)]
                for line in lines
            ]
            if not (corners and all(arms) and is_inside(vertex := corners[0].vertex, *frame)):
                continue
            for pieces in arms:
                piece = min(pieces, key=lambda each: off_segment(vertex, *each.corners))
                if off_segment(vertex, *piece.corners) > SLACK:
                    start = min(piece.corners, key=lambda z: abs(z - vertex))
                    is_auxiliary = "auxiliary" in (mark.role, piece.role)
                    yield Polyline((start, vertex), "auxiliary" if is_auxiliary else "guide")


def _rings(
    subjects: Sequence[str], page: Mapping[str, complex], drawn: Sequence[Stroke], anywhere: bool
) -> Iterator[Arc]:
    """Round a point that a goal is about, if the words give it no name."""

    def passes(stroke: Stroke, place: complex) -> bool:
        if isinstance(stroke, Arc):
            return holds_point(stroke, place)
        return off_segment(place, *stroke.corners) < SLACK

    curves = [stroke for stroke in drawn if stroke.role == "goal"]
    for name in dict.fromkeys(subjects):
        if anywhere or any(passes(curve, page[name]) for curve in curves):
            yield Arc(page[name], _RING, "goal", is_mark=True)


def _framed(scene: Scene) -> Scene:
    """Moved so that all its ink lies between the origin and its size."""
    ink = [z for stroke in scene.strokes for z in stroke.trace(3)]
    ink += [dot.place + way * DOT_RADIUS * (1 + 1j) for dot in scene.dots for way in (1, -1)]
    ink += [label.centre + way * label.size / 2 for label in scene.labels for way in (1, -1)]
    xs, ys = [z.real for z in ink] or [0], [z.imag for z in ink] or [0]
    shift = complex(_MARGIN - min(xs), _MARGIN - min(ys))
    return Scene(
        complex(max(xs) + _MARGIN, max(ys) + _MARGIN) + shift,
        tuple(tint.moved(shift) for tint in scene.tints),
        tuple(stroke.moved(shift) for stroke in scene.strokes),
        tuple(replace(dot, place=dot.place + shift) for dot in scene.dots),
        tuple(replace(label, centre=label.centre + shift) for label in scene.labels),
        {name: z + shift for name, z in scene.places.items()},
    )
