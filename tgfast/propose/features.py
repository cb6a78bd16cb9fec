"""Numbers that describe a problem: its definitions, how they depend on each other, and its figure.

None tells the kind of goal, or the language: those differ between sets of problems for reasons that
have nothing to do with their worth.
"""

from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np

from tgfast.kernels.numeric.interpreter import Flags, Integers, Places, Reals
from tgfast.language.plane import cross, dot
from tgfast.language.problem import Problem
from tgfast.propose.definitions import Definitions
from tgfast.propose.known.fingerprint import NOTHING, Hashes, every_view, hashed
from tgfast.propose.known.index import weight
from tgfast.propose.known.parts import Part, parts_of
from tgfast.tolerances import VANISHING

_GROUPS = {
    "midpoints": ("midpoint",),
    "reflections": ("reflect_in_point", "reflect_in_line", "parallelogram"),
    "feet": ("foot",),
    "lines_meeting": ("meet",),
    "lines_meeting_circles": ("meet_again",),
    "circles_meeting": ("circles_meet_again",),
    "centres": ("circumcentre", "orthocentre", "centroid"),
    "incentres_and_contacts": ("incentre", "excentre", "contact"),
    "points_of_circles": ("antipode", "arc_midpoint", "pole"),
}
_CLASSICAL = 0.6  # the weight of a point that over a dozen published problems have
_MOST_POINTS = 20
_MOST_VIEWS = 18


def features(problem: Problem) -> dict[str, float] | None:
    """None if it asks nothing that holds."""
    part = next(parts_of(problem), None)
    if part is None or not len(views := every_view(part)[:_MOST_VIEWS]):
        return None
    definitions = Definitions(part)
    shown = [*definitions.opening, *(each.point for each in definitions.points)][-_MOST_POINTS:]
    places = views[:, [part.problem.points.index(point) for point in shown]]
    return {
        **_of_definitions(definitions),
        **_of_dependencies(definitions),
        **_of_elements(part, definitions, views),
        **_of_figure(np.nan_to_num(places)),
    }


def _of_definitions(definitions: Definitions) -> dict[str, float]:
    kinds = Counter(each.kind for each in definitions.points)
    curves = [curve for each in definitions.points for curve in each.curves]
    size = max(len(definitions.points), 1)
    shares = {name: sum(kinds[kind] for kind in group) / size for name, group in _GROUPS.items()}
    special = ("parallel", "perpendicular", "perp_bisector", "bisector", "tangent_at")
    return {
        "size": float(np.log(size)),
        **shares,
        "variety": len(kinds) / size,
        "special_lines": sum(curve in special for curve in curves) / size,
        "has_free_point": any(kind.startswith("free") for kind in kinds),
    }


def _of_dependencies(definitions: Definitions) -> dict[str, float]:
    points, size = definitions.points, max(len(definitions.points), 1)
    made = {each.point: each for each in points}
    uses = Counter(parent for each in points for parent in each.parents)
    depths: dict[str, int] = {}
    for each in points:
        depths[each.point] = 1 + max((depths.get(p, 0) for p in each.parents), default=0)
    alike = Counter((each.kind, depths[each.point]) for each in points)
    asked = definitions.goal_points
    links = [(each, parent) for each in points for parent in each.parents]
    inner = [(each, made[parent]) for each, parent in links if parent in made]
    deepest = max(depths.values(), default=0)
    return {
        "depth": deepest / size,
        "stepping_stones": sum(uses[p] == 1 and p not in asked for p in made) / size,
        "hub": max((uses[point] for point in made), default=0) / size,
        "twins": sum(count for count in alike.values() if count > 1) / size,
        "repeated_steps": sum(one.kind == other.kind for one, other in inner) / size,
        "links_to_opening": 1 - len(inner) / max(len(links), 1),
        "goal_on_opening": len(asked - made.keys()) / max(len(asked), 1),
        "goal_on_deepest": sum(depths.get(point) == deepest for point in asked) > 1,
    }


def _of_elements(part: Part, definitions: Definitions, views: Places) -> dict[str, float]:
    """Symmetry shows as two labellings of the triangle that give the same points."""
    hashes = hashed(part, views).hashes
    made = [(each.point,) for each in definitions.points]
    own = hashes[:, [each.points in made for each in part.elements]]
    asked = hashes[:, [each in part.asked for each in part.elements]]
    is_relabelled = np.abs(views[:, None, :3] - views[:, :3]).max(axis=2) > VANISHING
    is_classical = [min(map(weight, column)) < _CLASSICAL for column in own.T.tolist()]
    in_figure = _shared(own) * is_relabelled
    return {
        "symmetry": float(in_figure.max()),
        "is_symmetric": in_figure.max() == 1,
        "threefold_symmetry": (in_figure == 1).sum(axis=1).max() > 1,
        "goal_symmetry": float((_shared(asked) * is_relabelled).max()),
        "classical_points": sum(is_classical) / max(len(made), 1),
    }


def _shared(hashes: Hashes) -> Reals:
    """For each two rows, the share of the one's elements that the other has."""
    is_there = (hashes[:, None, :, None] == hashes[:, None, :]).any(axis=3)
    is_own = hashes != NOTHING
    counts: Integers = (is_there & is_own[:, None]).sum(axis=2)
    shares: Reals = counts / np.maximum(is_own.sum(axis=1, keepdims=True), 1)
    return shares


@np.errstate(all="ignore")
def _of_figure(places: Places) -> dict[str, float]:
    """What holds in it, whether stated or not, and how well it can be drawn."""
    count, first = places.shape[1], places[0]
    triples, quadruples = _subsets(count, 3), _subsets(count, 4)
    a, b, c = first[triples]
    is_collinear = np.abs(cross(b - a, c - a)) < VANISHING
    sides = np.array([b - a, c - b, a - c])
    is_right = (np.abs(dot(sides, np.roll(sides, 1, 0))) < VANISHING).any(axis=0)
    is_isosceles = (np.abs(np.abs(sides) - np.roll(np.abs(sides), 1, 0)) < VANISHING).any(axis=0)
    a, b, c, d = first[quadruples]
    is_cyclic = np.abs(cross((a - c) * (b - d), (a - d) * (b - c))) < VANISHING
    is_cyclic &= np.abs(cross(b - a, c - a)) > VANISHING
    gaps = np.abs(np.diff(places[:, _subsets(count, 2)], axis=1))[:, 0]
    widths = gaps.max(axis=1, initial=1)
    nearest = gaps.min(axis=1, initial=1, where=gaps > VANISHING)
    return {
        "collinear_points": _covered(triples, is_collinear) / count,
        "concyclic_points": _covered(quadruples, is_cyclic) / count,
        "collinear_triples": float(np.log1p(is_collinear.sum() / count)),
        "concyclic_quadruples": float(np.log1p(is_cyclic.sum() / count)),
        "right_angles": float(np.log1p(is_right.sum() / count)),
        "isosceles_triangles": float(np.log1p((is_isosceles & ~is_collinear).sum() / count)),
        "on_circumcircle": float(np.mean(np.abs(np.abs(first) - 1) < VANISHING)),
        "width": float(np.log(np.median(widths))),
        "room": float(np.log((nearest / widths).max())),
    }


def _covered(subsets: Integers, holds: Flags) -> int:
    return len(set(subsets[:, holds].ravel().tolist()))


@cache
def _subsets(count: int, size: int) -> Integers:
    return np.array(list(combinations(range(count), size)), np.int64).reshape(-1, size).T
