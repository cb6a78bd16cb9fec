"""Finds what a solution asserts in words, and measures it in the figure."""

import cmath
import re
from itertools import combinations

from tgfast.report.document import plain

NAME = r"[A-Z][0-9']*"
_RUN, _LIST = rf"((?:{NAME})+)(?![a-z])", rf"((?:{NAME}, )*{NAME})"
_ONE = rf"({NAME})"
_TOLERANCE = 1e-6


def _is_real(z):
    return abs(z.imag) <= _TOLERANCE * abs(z)


def _are_equal(*values):
    return all(cmath.isclose(each, values[0], rel_tol=_TOLERANCE) for each in values)


def _distinct(points):
    return [p for at, p in enumerate(points) if all(abs(p - q) > 1e-9 for q in points[:at])]


def _in_line(points):
    a, *others = _distinct(points)
    return all(_is_real((b - a) / (c - a)) for b, c in combinations(others, 2))


def _on_a_circle(points):
    a, b, c, *others = _distinct(points)
    is_round = not _in_line([a, b, c])
    return is_round and all(_is_real((a - c) * (b - d) / (b - c) / (a - d)) for d in others)


def _is_centre(centre, points):
    return _on_a_circle(points) and _are_equal(*(abs(each - centre[0]) for each in points))


def _bisects(line, angle, externally):
    a, vertex, c = angle
    u, v, w = (cmath.exp(1j * cmath.phase(each - vertex)) for each in (a, c, line[1]))
    return _is_real(w / (u - v if externally else u + v))


def _are_upright(one, other):
    return _is_real(1j * (one[0] - one[1]) / (other[0] - other[1]))


def _are_alike(one, sign, other):
    sides = zip(combinations(one, 2), combinations(other, 2), strict=True)
    ratios = [abs(a - b) / abs(x - y) for (a, b), (x, y) in sides]
    return not _in_line(one) and _are_equal(*ratios, *[1] * (sign == "≅"))


def _is_between(middle, a, b):
    return _are_equal(abs(middle - a) + abs(middle - b), abs(a - b))


_TESTS = {
    rf"{_LIST} are collinear": _in_line,
    rf"{_LIST} (?:are concyclic|lie on a circle)": _on_a_circle,
    rf"circle ((?:{NAME}){{3,}})(?![a-z])": _on_a_circle,
    rf"{_LIST} on their circle": _on_a_circle,
    rf"△{_RUN}": lambda corners: not _in_line(corners),
    rf"isosceles triangle {_RUN}": lambda p: (
        not _in_line(p) and _are_equal(abs(p[0] - p[1]), abs(p[0] - p[2]))
    ),
    rf"{_ONE} is the midpoint of ((?:{NAME}){{2}})(?![a-z])": lambda m, ends: _are_equal(
        ends[0] - m[0], m[0] - ends[1]
    ),
    rf"{_ONE}(?: is)? the circumcentre of △{_RUN}": _is_centre,
    rf"circle {_RUN} with centre {_ONE}": lambda rim, centre: _is_centre(centre, rim),
    rf"{_RUN} bisects ∠{_RUN}( externally|)": _bisects,
    rf"{_RUN} ⟂ {_RUN}": _are_upright,
    rf"{_RUN} ∥ {_RUN}": lambda a, b: _is_real((a[0] - a[1]) / (b[0] - b[1])),
    rf"△{_RUN} ([∼≅]) △{_RUN}": _are_alike,
    rf"{_ONE} lies between {_ONE} and {_ONE}": lambda m, a, b: _is_between(*m, *a, *b),
    rf"{_ONE} lies (inside|outside) segment {_RUN}": lambda m, where, ends: (
        _is_between(*m, *ends) == (where == "inside")
    ),
    rf"{_RUN} is the perpendicular bisector of {_RUN}": lambda line, ends: all(
        _are_equal(*(abs(point - end) for end in ends)) for point in line
    ),
    rf"diameter {_RUN} through {_ONE}": lambda ends, o: _are_equal(ends[0] - o[0], o[0] - ends[1]),
    rf"{_ONE} and {_ONE} coincide": lambda p, q: len(_distinct(p + q)) == 1,
}


def assertions(result, solution):
    """Each assertion's words, and whether it is true."""
    circles = {circle.name: circle for circle in solution.circles}
    texts = [*solution.closing, solution.hint]
    for step in solution.steps:
        texts += [step.claim, step.reason, *(link.reason for link in step.chain)]

    def places(names):
        return [complex(*result.points[name]) for name in names]

    def value(words):
        is_sign = words.strip() in ("", "externally", "inside", "outside", "∼", "≅")
        return words if is_sign else places(re.findall(NAME, words))

    for text in map(plain, texts):
        for pattern, test in _TESTS.items():
            for match in re.finditer(rf"(?<!\w){pattern}", text):
                yield match[0], test(*map(value, match.groups()))
        for match in re.finditer(rf"(?<!\w){_LIST} lies? on (?:a circle )?(\w+)", text):
            if circle := circles.get(match[2]):
                yield match[0], _on_a_circle(places(circle.through) + value(match[1]))
    for circle in circles.values():
        if circle.centre and len(circle.through) > 2:
            yield circle.name, _is_centre(places([circle.centre]), places(circle.through))
