"""Finds what a solution asserts in words, and measures it in the figure."""

import cmath
import re
from itertools import combinations

from tgfast.report.document import plain

NAME = r"[A-Z](?:_\w|[a-d])?[0-9']*"
_RUN, _LIST = rf"((?:{NAME})+)(?![a-z′])", rf"((?:{NAME}, )*{NAME}(?: and {NAME})?)"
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
    line = sorted(line, key=lambda point: abs(point - vertex))
    u, v, w = (cmath.exp(1j * cmath.phase(each - vertex)) for each in (a, c, line[1]))
    return _is_real(w / (u - v if externally else u + v))


def _are_upright(one, other):
    return _is_real(1j * (one[0] - one[1]) / (other[0] - other[1]))


def _are_alike(one, sign, other):
    sides = zip(combinations(one, 2), combinations(other, 2), strict=True)
    ratios = [abs(a - b) / abs(x - y) for (a, b), (x, y) in sides]
    return not _in_line(one) and _are_equal(*ratios, *[1] * (sign == "≅"))


def _touches(line, rim):
    a, b, c = (each - line[0] for each in _distinct(rim)[:3])
    centre = (b - a) * (abs(c) ** 2 - abs(a) ** 2) - (c - a) * (abs(b) ** 2 - abs(a) ** 2)
    centre /= (b - a) * (c - a).conjugate() - (c - a) * (b - a).conjugate()
    return _are_equal(
        abs((centre / (line[1] - line[0])).imag * (line[1] - line[0])), abs(centre - a)
    )


def _is_between(middle, a, b):
    return _are_equal(abs(middle - a) + abs(middle - b), abs(a - b))


def _turn_alike(one, other):
    first, second = (((c - a) / (b - a)).imag for a, b, c in (one, other))
    return first * second > 0


_SIGNS = ("", "not", "externally", "inside", "outside", "equally", "oppositely", "∼", "≅")
_TESTS = {
    rf"{_LIST} are collinear": _in_line,
    rf"{_LIST} (?:are concyclic|lie on a circle)": _on_a_circle,
    rf"circles? \({_RUN}\)": _on_a_circle,
    rf"{_RUN} (?:is|are) cyclic": _on_a_circle,
    rf"{_RUN} is tangent to circle \({_RUN}\)": _touches,
    rf"{_RUN} is a diameter of circle \({_RUN}\)": lambda ends, rim: _is_centre(
        [sum(ends) / 2], ends + rim
    ),
    rf"{_ONE} is the orthocentre of △{_RUN}": lambda h, t: all(
        _are_upright([*h, t[i]], [t[i - 1], t[i - 2]]) for i in range(3)
    ),
    rf"{_ONE} is the incentre of △{_RUN}": lambda i, t: all(
        _bisects([t[k], *i], [t[k - 1], t[k], t[k - 2]], "") for k in range(3)
    ),
    rf"{_ONE} and {_ONE} are symmetric about {_RUN}": lambda p, q, axis: all(
        _are_equal(abs(each - p[0]), abs(each - q[0])) for each in axis
    ),
    rf"{_ONE} takes {_ONE} to {_ONE} and {_ONE} to {_ONE}": lambda o, a, x, b, y: _are_equal(
        (x[0] - o[0]) / (a[0] - o[0]), (y[0] - o[0]) / (b[0] - o[0])
    ),
    rf"{_ONE} and {_ONE} are the midpoints of {_RUN} and {_RUN}": lambda m, n, one, other: (
        _are_equal(2 * m[0], sum(one)) and _are_equal(2 * n[0], sum(other))
    ),
    rf"△{_RUN}(?![A-Z])": lambda corners: not _in_line(corners),
    rf"{_ONE} is the midpoint of ((?:{NAME}){{2}})(?![a-z])": lambda m, ends: _are_equal(
        ends[0] - m[0], m[0] - ends[1]
    ),
    rf"{_ONE}(?: is)? the circumcentre of △{_RUN}": _is_centre,
    rf"{_RUN} is cyclic \(with centre {_ONE}": lambda rim, centre: _is_centre(centre, rim),
    rf"{_RUN} bisects ∠{_RUN}( externally|)": _bisects,
    rf"{_RUN} ⟂ {_RUN}": _are_upright,
    rf"{_RUN} ∥ {_RUN}": lambda a, b: _is_real((a[0] - a[1]) / (b[0] - b[1])),
    rf"△{_RUN} ([∼≅]) △{_RUN}": _are_alike,
    rf"{_ONE} lies between {_ONE} and {_ONE}": lambda m, a, b: _is_between(*m, *a, *b),
    rf"{_ONE} lies (inside|outside) both segments {_RUN} and {_RUN}": lambda m, where, *segments: (
        all(_is_between(*m, *ends) == (where == "inside") for ends in segments)
    ),
    rf"((?:{NAME}){{2}}) is the perpendicular bisector of {_RUN}": lambda line, ends: all(
        _are_equal(*(abs(point - end) for end in ends)) for point in line
    ),
    rf"△{_RUN} [∼≅] △{_RUN} \([^()]*(equally|oppositely) oriented": lambda one, other, way: (
        _turn_alike(one, other) == (way == "equally")
    ),
    rf"{_ONE} lies outside segment {_RUN}": lambda m, ends: not _is_between(*m, *ends),
    rf"{_ONE} is the midpoint of the arc {_RUN}[^,.]*? (not |)containing {_ONE}": (
        lambda m, ends, no, mark: _turn_alike(ends + m, ends + mark) == (not no)
    ),
    rf"{_ONE} and {_ONE} coincide": lambda p, q: len(_distinct(p + q)) == 1,
}


def assertions(result, solution):
    """Each assertion's words, and whether it is true."""
    circles = {circle.name: circle for circle in solution.circles}
    texts = [*solution.prose, *solution.hints]

    def places(names):
        return [complex(*result.points[name]) for name in names]

    def value(words):
        return words if words.strip() in _SIGNS else places(re.findall(NAME, words))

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
