"""The seventeen actions once more, with no order, no names and no database: only coordinates.

An action is known by its kind and the points, lines and circles that it uses, and a diagram by the
set of its actions. A point is drawn once for each labelling of the triangle in the symmetry group.
"""

from cmath import phase, rect
from functools import cache
from itertools import product
from math import sin, tau

from tgfast.kernels.search.actions import KINDS
from tgfast.search.sequences import inputs_of, rows_of

GROUPS = {
    1: [(0, 1, 2)],
    2: [(0, 1, 2), (0, 2, 1)],
    3: [(0, 1, 2), (1, 2, 0), (2, 0, 1)],
}


class DegenerateError(Exception):
    pass


def require(condition):
    if not condition:
        raise DegenerateError


@cache
def spot(z):
    return round(z.real + 0.123456789, 6), round(z.imag + 0.123456789, 6)


def cross(u, v):
    return (u.conjugate() * v).imag


def foot(p, a, b):
    require(abs(b - a) > 1e-7)
    return a + (b - a) * ((p - a) / (b - a)).real


@cache
def line(a, b):
    return spot(foot(0.31 + 0.73j, a, b))


@cache
def circle(o, a):
    require(abs(a - o) > 1e-7)
    return spot(o), spot(abs(a - o))


def meet(p, u, q, v):
    require(abs(cross(u, v)) > 1e-7)
    return p + u * cross(q - p, v) / cross(u, v)


def chord(middle, along, o, a):
    square = abs(a - o) ** 2 - abs(middle - o) ** 2
    require(square > 1e-7)
    return [middle + sign * along / abs(along) * square**0.5 for sign in (-1, 1)]


def share(a, b):
    """Generic, and the same point from either end."""
    return 0.5 + 0.3 * sin(5 * (a - b).real + 7 * (a - b).imag)


def act(name, points, is_mirrored):
    """What identifies the action, the circles that it needs, one that it draws, and its points."""
    a, b, c, d = (*points, None, None)[:4]
    corners = frozenset(map(spot, points[:3]))
    if name in ("InCenter", "CircumscribedCircle", "IsogonalConjugate"):
        require(abs(cross(b - a, c - a)) > 1e-7)
    match name:
        case "AnyPoint":
            return corners, [], None, [a + (b - a) * share(a, b)]
        case "MidPoint":
            return corners, [], None, [(a + b) / 2]
        case "ExtendEqual":
            return (spot(a), spot(b)), [], None, [2 * b - a]
        case "CenterCircle":
            return circle(a, b), [], circle(a, b), []
        case "Foot":
            return (spot(b), line(a, c)), [], None, [foot(b, a, c)]
        case "InCenter":
            x, y, z = abs(b - c), abs(c - a), abs(a - b)
            return corners, [], None, [(a * x + b * y + c * z) / (x + y + z)]
        case "CircumscribedCircle":
            o = meet((a + b) / 2, (b - a) * 1j, (a + c) / 2, (c - a) * 1j)
            return corners, [], circle(o, a), [o]
        case "AnyArc" | "MidArc":
            a, b = (b, a) if is_mirrored else (a, b)
            require(circle(c, a) == circle(c, b) and spot(a) != spot(b))
            turn = phase((b - c) / (a - c)) % tau * (share(a, b) if name == "AnyArc" else 0.5)
            return (spot(a), spot(b), spot(c)), [circle(c, a)], None, [c + (a - c) * rect(1, turn)]
        case "Perpendicular":
            return (spot(a), spot(b), line(b, c)), [], None, [meet(b, c - b, a, (b - a) * 1j)]
        case "Para":
            return (spot(a), line(b, c), line(c, d)), [], None, [meet(c, d - c, a, c - b)]
        case "IntersectLineLine":
            return frozenset((line(a, b), line(c, d))), [], None, [meet(a, b - a, c, d - c)]
        case "IntersectLineCircleOn":
            return (line(a, b), spot(b), spot(c)), [circle(c, b)], None, [2 * foot(c, a, b) - b]
        case "IntersectLineCircleOff":
            used = circle(c, d)
            return (line(a, b), used), [used], None, chord(foot(c, a, b), b - a, c, d)
        case "IntersectCircleCircle":
            require(spot(a) != spot(c))
            used = [circle(a, b), circle(c, d)]
            along = 0.5 + (abs(b - a) ** 2 - abs(d - c) ** 2) / (2 * abs(c - a) ** 2)
            sense = 1j if is_mirrored else -1j
            return frozenset(used), used, None, chord(a + (c - a) * along, (c - a) * sense, a, b)
    rays = [(q - p) * (r - p) * (d - p).conjugate() for p, q, r in ((a, b, c), (b, c, a))]
    return (corners, spot(d)), [], None, [meet(a, rays[0], b, rays[1])]


def is_odd(labelling):
    return (labelling[1] - labelling[0]) % 3 == 2


def diagram_of(actions, triangle, labelling):
    """None if the sequence cannot be drawn with this labelling."""
    points, identities = [triangle[corner] for corner in labelling], set()
    try:
        for row in rows_of(actions)[1:]:
            name, inputs = KINDS[row[0]].name, [points[point] for point in inputs_of(row)]
            identity, _, _, outputs = act(name, inputs, is_odd(labelling))
            identities.add((name, identity))
            points += outputs
    except DegenerateError:
        return None
    return frozenset(identities)


def all_diagrams(triangle, order, names, max_actions):
    """Every action with every tuple of inputs, in every order."""
    root = [tuple(triangle[each[corner]] for each in GROUPS[order]) for corner in range(3)]
    found, pending = {frozenset()}, [(frozenset(), root, frozenset(), 1)]
    while pending:
        node = pending.pop()
        for kind in (kind for kind in KINDS if kind.name in names):
            for inputs in product(node[1], repeat=kind.input_count):
                try:
                    child = _step(node, kind.name, inputs, order)
                except DegenerateError:
                    continue
                if child[3] <= max_actions and child[0] not in found:
                    found.add(child[0])
                    pending += [child] * (child[3] < max_actions)
    return found


def _step(node, name, inputs, order):
    diagram, points, circles, length = node
    results = []
    for index, labelling in enumerate(GROUPS[order]):
        results.append(act(name, [point[index] for point in inputs], is_odd(labelling)))
        require(circles.issuperset(results[-1][1]))
    identities = {(name, identity) for identity, *_ in results}
    drawn = {each[2] for each in results} - {None}
    places = {frozenset(map(spot, each[3])) for each in results}
    new = list(zip(*(each[3] for each in results), strict=True))
    if not new:
        require(not drawn & circles)
    elif len(places) > 1:
        new = [point[turn:] + point[:turn] for turn in range(order) for point in new]
    grown = points + new
    require(not identities & diagram and len({spot(point[0]) for point in grown}) == len(grown))
    return diagram | identities, grown, circles | drawn, length + len(places if new else drawn)
