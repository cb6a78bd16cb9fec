"""Many positions of what moves in a problem, for each of a few figures of what stays fixed."""

from itertools import product
from typing import NamedTuple

import numpy as np

from tgfast.figure.batch import varied
from tgfast.figure.figure_pool import FigurePool
from tgfast.figure.program import Program
from tgfast.figure.sampler import Sampler
from tgfast.kernels.numeric.interpreter import Places, Reals
from tgfast.language.authored import Sought
from tgfast.language.curves import Circle, Line
from tgfast.language.plane import cross, dot
from tgfast.language.polynomials import Atom, Polynomial, Quotient

_FIGURES, _POSITIONS, _DRAWS = 6, 6, 256
_APART = 1e-2  # positions that are closer tell too little
_PLAINLY = 1e-4


class Positions(NamedTuple):
    """Each point has a row for each figure, and a column for each position."""

    at: dict[str, Places]
    sought: Sought

    def circles(self) -> tuple[Places, Reals]:
        assert isinstance(self.sought.subject, Circle)
        centres, radii = self.sought.subject.measured(self.at)
        return centres, np.abs(radii)

    def lines(self) -> tuple[Places, Places]:
        """A point of each, and its unit direction."""
        assert isinstance(self.sought.subject, Line)
        a, b = (self.at[name] for name in sorted(self.sought.subject))
        return a, (b - a) / abs(b - a)

    def rules_out(self) -> bool:
        """Whether in no figure the positions could meet or touch one circle, line or point.

        In the coordinates of Lie's sphere geometry each of these is one linear equation.
        """
        subject = self.sought.subject
        if isinstance(subject, Line):
            point, along = self.lines()
            columns = [along.real, along.imag, cross(along, point), np.ones(point.shape)]
        else:
            centre, radius = (self.at[subject], 0.0) if isinstance(subject, str) else self.circles()
            powers = dot(centre, centre) - radius**2
            columns = [np.ones(centre.shape), centre.real, centre.imag, powers, radius + 0 * powers]
        is_touching = self.sought.kind == "tangent"
        rows = np.stack(columns if is_touching else columns[:-1], axis=-1)
        rows /= np.linalg.norm(rows, axis=-1, keepdims=True)
        least = np.full(len(rows), np.inf)
        for signs in product((1, -1), repeat=_POSITIONS * is_touching):  # the sides of touching
            turned = rows.copy()
            turned[..., -1] *= signs or 1
            least = np.minimum(least, np.linalg.svd(turned, compute_uv=False)[:, -1])
        return bool((least > _PLAINLY).all())


def positions(pool: FigurePool, sought: Sought) -> Positions | None:
    """None if nothing can be moved."""
    moving = sought.moving
    assert moving is not None
    names = pool.problem.points
    fixed = [name for name in names if name not in moving.points]
    program = Program(fixed, moving.actions, moving.assumptions, moving.conditions)
    sampler = Sampler(program, pool.sampler.random, pool.sampler.budget, trusted=len(fixed))
    ranked = pool.ranked(pool.figures)
    found: list[Places] = []
    for figure in (varied(ranked, _FIGURES // 2) + ranked[3:]).points:
        guides = np.full((_DRAWS, len(names)), np.nan, np.complex128)
        guides[:, : len(fixed)] = figure[[names.index(name) for name in fixed]]
        rows: list[Places] = []
        for row in sampler.guided(guides).with_fewest_coinciding().roomiest_first().points:
            if all(abs(row - other).max() > _APART for other in rows):
                rows.append(row)
            if len(rows) == _POSITIONS:
                found.append(np.array(rows))
                break
        if len(found) == _FIGURES or sampler.budget.is_late():
            break
    if not found:
        return None
    return Positions(
        dict(zip(program.names, np.moveaxis(np.array(found), 2, 0), strict=True)), sought
    )


def value_of(quantity: Quotient, at: dict[str, Places]) -> Reals:
    """Angles are in degrees."""

    def atom(each: Atom) -> Reals:
        if each.radicand:
            return np.sqrt(total(dict(each.radicand)))
        match [at[name] for name in each.points]:
            case [a, b]:
                return np.abs(b - a) if each.kind == "length" else np.degrees(np.angle(b - a))
            case [a, b, c]:
                angle = abs(np.angle((c - b) / (a - b)))
                return np.sin(angle) if each.kind == "sine" else np.degrees(angle)
        return ones

    def total(polynomial: Polynomial) -> Reals:
        terms = (np.prod([ones, *map(atom, m)], axis=0) * float(c) for m, c in polynomial.items())
        return sum(terms, 0 * ones)

    ones = np.ones(next(iter(at.values())).shape)
    with np.errstate(all="ignore"):
        return total(quantity.above) / total(quantity.below)
