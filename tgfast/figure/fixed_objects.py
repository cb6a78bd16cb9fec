"""Naming what stays fixed in a moving figure, as a construction on the fixed points.

The constructions are tried in the order of their depth. Whatever is found has yet to be proved.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice, permutations, product
from typing import NamedTuple

import numpy as np

from tgfast.figure.positions import Positions, value_of
from tgfast.figure.questions import exact_text
from tgfast.kernels.numeric.interpreter import Flags, Places, Reals
from tgfast.language.curves import Circle, Line
from tgfast.language.names import spelled
from tgfast.language.plane import circumcentre, cross, crossing, dot, foot
from tgfast.language.polynomials import Quotient, atoms_of
from tgfast.tolerances import DISTINCT

_MOST_POINTS = 9  # of the problem's own
_MOST_EXTENDED = 20_000  # tuples of inputs for one construction
_CLOSE = 1e-7


def _touching(a: Places, b: Places, c: Places, sign: int) -> Places:
    weights = sign * abs(b - c), abs(c - a), abs(a - b)
    centre: Places = (weights[0] * a + weights[1] * b + weights[2] * c) / sum(weights)
    return centre


def _arc_middle(a: Places, b: Places, c: Places) -> Places:
    """Of the arc BC that does not contain A."""
    return (_touching(a, b, c, 1) + _touching(a, b, c, -1)) / 2


def _pole(a: Places, b: Places, c: Places) -> Places:
    centre = circumcentre(a, b, c)
    return crossing(b, b + 1j * (b - centre), c, c + 1j * (c - centre))


# In the native language, the most familiar first. Each is one that goals.py lets a reading use.
_CONSTRUCTIONS: dict[str, Callable[..., Places]] = {
    "MidPoint({0}, {1})": lambda a, b: (a + b) / 2,
    "Circumcenter({0}, {1}, {2})": circumcentre,
    "OrthoCenter({0}, {1}, {2})": lambda a, b, c: a + b + c - 2 * circumcentre(a, b, c),
    "InCenter({0}, {1}, {2})": lambda a, b, c: _touching(a, b, c, 1),
    "Foot({1}, {0}, {2})": foot,
    "MidPoint(arc({1}, {2}) without {0})": _arc_middle,
    "MidPoint(arc({1}, {0}, {2}))": lambda a, b, c: (
        2 * circumcentre(a, b, c) - _arc_middle(a, b, c)
    ),
    "Reflect({0}, {1})": lambda a, b: 2 * b - a,
    "Reflect({0}, {1}, {2})": lambda a, b, c: 2 * foot(a, b, c) - a,
    "Centroid({0}, {1}, {2})": lambda a, b, c: (a + b + c) / 3,
    "ExCenter({0}, {1}, {2})": lambda a, b, c: _touching(a, b, c, -1),
    "Parallelogram({0}, {1}, {2})": lambda a, b, c: a + c - b,
    "Pole(line({1}, {2}), circle({0}, {1}, {2}))": _pole,
    "IntersectLineLine({0}, {1}, {2}, {3})": crossing,
}


class _Points(NamedTuple):
    """Different points, each with its place in every figure."""

    texts: list[str]
    places: Places

    def where(self, is_kept: Flags) -> Iterator[tuple[str, Places]]:
        return ((self.texts[row], self.places[row]) for row in np.flatnonzero(is_kept))


def fixed_objects(moved: Positions) -> Iterator[str]:
    """Those that agree with all the positions, the simplest first."""
    own = _own_points(moved)
    if isinstance(moved.sought.subject, Quotient):
        yield from _constants(moved, moved.sought.subject, own)
        return
    points, found = own, set[str]()
    for _ in range(3 if own.texts else 0):
        with np.errstate(all="ignore"):
            new = [each for each in islice(_objects(moved, points, own), 3) if each not in found]
        found.update(new)
        yield from new
        if len(found) > 1 or len(points.texts) > _MOST_EXTENDED // 4:
            return
        points = _extended(points, len(own.texts))


def _own_points(moved: Positions) -> _Points:
    named = {}
    for name, thing in moved.sought.names.items():
        if isinstance(thing, Circle):
            named[f"Center({spelled(name)})"] = thing.measured(moved.at)[0][:, 0]
        else:
            named[spelled(name)] = moved.at[thing][:, 0]
    count = len(next(iter(moved.at.values())))
    points = _distinct([*named], np.array([*named.values()]).reshape(-1, count))
    return _Points(points.texts[:_MOST_POINTS], points.places[:_MOST_POINTS])


def _distinct(texts: Sequence[str], places: Places) -> _Points:
    rows = np.flatnonzero((abs(places) < 1 / DISTINCT).all(axis=1))
    _, first = np.unique(np.round(places[rows, :2].sum(axis=1), 6), return_index=True)
    rows = rows[np.sort(first)]
    return _Points([texts[row] for row in rows.tolist()], places[rows])


def _extended(points: _Points, own: int) -> _Points:
    """With all constructions on the problem's own points and at most one other."""
    texts, places = [*points.texts], [points.places]
    for template, construct in _CONSTRUCTIONS.items():
        size = 1 + max(int(sign) for sign in template if sign.isdigit())
        tuples = (
            (*rest[:at], other, *rest[at:])
            for other in range(len(points.texts))
            for rest, at in product(permutations(range(min(own, other)), size - 1), range(size))
        )
        inputs = np.array([*islice(tuples, _MOST_EXTENDED)], np.int64).reshape(-1, size)
        corners = points.places[inputs.T]
        with np.errstate(all="ignore"):
            is_proper = (
                size == 2 or abs(cross(corners[1] - corners[0], corners[2] - corners[0])) > DISTINCT
            )
            places.append(np.where(is_proper, construct(*corners), np.nan))
        texts += [template.format(*(points.texts[each] for each in row)) for row in inputs.tolist()]
    return _distinct(texts, np.concatenate(places))


def _is_zero(values: Reals) -> Flags:
    """For each candidate, in all figures and positions."""
    is_zero: Flags = np.all(np.abs(values).reshape(len(values), -1) < _CLOSE, axis=1)
    return is_zero


def _objects(moved: Positions, points: _Points, own: _Points) -> Iterator[str]:
    kind, subject, at = moved.sought.kind, moved.sought.subject, points.places[:, :, None]
    if isinstance(subject, str):
        path = moved.at[subject]
        if kind == "point":
            yield from (text for text, _ in points.where(_is_zero(np.abs(at - path))))
        if kind in ("line", "locus"):
            yield from _lines(path, points, own)
        if kind in ("circle", "locus"):
            yield from _circles([np.abs(at - path)], points, _lengths(moved, own))
            centre = circumcentre(*path.T[:3])[:, None]
            radius = abs(path - centre)
            rim = [*islice(points.where(_is_zero(abs(at - centre) - radius)), 3)]
            yield from ["circle({}, {}, {})".format(*(text for text, _ in rim))] if rim[2:] else []
        return
    if isinstance(subject, Line):
        point, along = moved.lines()
        gaps = [abs(cross(along, at - point))]
    else:
        centres, radii = moved.circles()
        gaps = [abs(abs(at - centres) - radii), abs(at - centres) + radii]
    if kind == "tangent":
        yield from _circles(gaps, points, _lengths(moved, own))
    else:
        yield from (text for text, _ in points.where(_is_zero(gaps[0])))


def _lines(path: Places, points: _Points, own: _Points) -> Iterator[str]:
    along = (path[:, 1:2] - path[:, :1]) / abs(path[:, 1:2] - path[:, :1])
    if not _is_zero(cross(along, path - path[:, :1])[None])[0]:
        return
    on_it = points.where(_is_zero(cross(along, points.places[:, :, None] - path[:, :1])))
    texts = [text for text, _ in islice(on_it, 2)]
    if texts[1:]:
        yield "line({}, {})".format(*texts)
    for (a, one), (b, other) in combinations(zip(*own, strict=True), 2) if texts else ():
        for name, product_of in (("Parallel", cross), ("Perpendicular", dot)):
            if _is_zero(product_of(along[:, 0], other - one)[None])[0]:
                yield f"{name}({texts[0]}, line({a}, {b}))"


def _circles(radii: Sequence[Reals], points: _Points, lengths: dict[str, Reals]) -> Iterator[str]:
    """About each candidate for which one of these radii is the same in all positions."""
    for radius in radii:
        is_centre = _is_zero(radius - radius[:, :, :1]) & (radius[:, 0, 0] > DISTINCT)
        for row in np.flatnonzero(is_centre)[:2]:
            centre, size = points.texts[row], radius[row, :, 0]
            rim = points.where(_is_zero(abs(points.places - points.places[row]) - size))
            yield from (f"circle({centre}, {text})" for text, _ in islice(rim, 1))
            yield from (f"circle({centre}, {text})" for text in _multiples(size, lengths))


def _lengths(moved: Positions, own: _Points) -> dict[str, Reals]:
    named = [*zip(*own, strict=True)]
    unit = moved.sought.unit
    found = {"": value_of(unit, moved.at)[:, 0]} if unit else {}
    for (a, p), (b, q) in combinations(named, 2):
        found[f"|{a} {b}|" if "(" not in a + b else f"distance({a}, {b})"] = abs(p - q)
    for (a, p), (b, q), (c, r) in permutations(named, 3):
        with np.errstate(all="ignore"):
            found[f"distance({a}, line({b}, {c}))"] = abs(p - foot(p, q, r))
            found[f"radius(circle({a}, {b}, {c}))"] = abs(p - circumcentre(p, q, r))
    return found


def _multiples(values: Reals, models: dict[str, Reals]) -> Iterator[str]:
    """The models of which the values are the same simple multiple in every figure."""
    for text, model in models.items():
        with np.errstate(all="ignore"):
            ratios = values / model
        if (abs(model) > DISTINCT).all() and np.ptp(ratios) < _CLOSE:
            factor = exact_text(float(ratios.mean()))
            if "≈" not in factor:
                yield factor if not text else text if factor == "1" else f"{factor} * {text}"


def _constants(moved: Positions, quantity: Quotient, own: _Points) -> Iterator[str]:
    values = value_of(quantity, moved.at)
    kinds = {atom.kind for atom in atoms_of(*quantity)}
    if "direction" in kinds or not _is_zero((values / values[:, :1] - 1)[None])[0]:
        return
    values, named = values[:, 0], [*zip(*own, strict=True)]
    if len(values) > 1 and np.ptp(values) < _CLOSE and "≈" not in (text := exact_text(values[0])):
        yield text
    elif "angle" in kinds:
        for (a, p), (b, q), (c, r) in permutations(named, 3):
            angle = np.degrees(abs(np.angle((r - q) / (p - q))))
            for factor, shift in product((1, -1, 1 / 2, -1 / 2, 2, -2), (0, 90, 180)):
                if a < c and _is_zero((shift + factor * angle - values)[None])[0]:
                    times = {1: "", 1 / 2: "1/2 ", 2: "2 "}[abs(factor)]
                    start = f"{shift} {'+' if factor > 0 else '-'} " if shift else ""
                    yield f"{start}{times}angle({a}, {b}, {c})"
    else:
        lengths = _lengths(moved, own)
        sides = [(text, size) for text, size in lengths.items() if text.startswith("|")]
        products = {f"{a} * {b}": p * q for at, (a, p) in enumerate(sides) for b, q in sides[at:]}
        ratios = {f"{a} / {b}": p / q for (a, p), (b, q) in permutations(sides, 2)}
        yield from islice(_multiples(values, lengths | products | ratios), 2)
