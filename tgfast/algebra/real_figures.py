"""Real figures of a branch: values of its parameters at which each z̄ is the conjugate of its z.

Drawing may miss a family of solutions that is thin, far away, or a multiple root. Its exact
coordinates have none of these faults, so Newton's method finds its figures from starts of any size.
"""

import time

import numpy as np

from tgfast.algebra.derivation import Derivation
from tgfast.algebra.field import ROOTS, Polynomial
from tgfast.kernels.numeric.interpreter import Places, Reals
from tgfast.language.facts import Points

_STARTS = 48
_FARTHEST = 5  # powers of ten
_ITERATIONS = 48
_SOLVED = 1e-11
_LEAST_GAIN = 20  # in the last step; a figure that converges more slowly is collapsing
_PROBE = 1e-8
_DAMPING = 1e-2
_MOST_TERMS = 1500  # of all the coordinates


def real_figures(derivation: Derivation, deadline: float) -> list[Points]:
    """They lie on the branch's equations, but need not meet its signs or the conditions."""
    branch = _Branch(derivation)
    if branch.terms > _MOST_TERMS:
        return []
    with np.errstate(all="ignore"):
        values = branch.starts(np.random.default_rng(0))
        found = [np.empty((0, len(derivation.points)), complex)]
        earlier = np.full(len(values), np.inf)
        for _ in range(_ITERATIONS):
            places, mirrored = branch.points(values)
            size = abs(places - places[:, :1]).max(axis=1, keepdims=True)
            misses = (mirrored - places.conj()) / size
            errors = abs(misses).max(axis=1)
            is_found = errors < np.minimum(_SOLVED, earlier / _LEAST_GAIN)
            found.append(((places - places[:, :1]) / size)[is_found])
            rows = np.flatnonzero(errors >= _SOLVED)
            if not len(rows) or not branch.parameters or time.monotonic() > deadline:
                break
            values, earlier = branch.stepped(values[rows], misses[rows], size[rows]), errors[rows]
    names = list(derivation.points)
    return [
        {name: (z.real, z.imag) for name, z in zip(names, row, strict=True)}
        for row in np.vstack(found).tolist()
    ]


class _Polynomials:
    """Evaluates several at once, for each row of values."""

    def __init__(self, polynomials: list[Polynomial], variables: list[int]) -> None:
        terms = [dict(each.terms()) for each in polynomials]
        monomials = list(dict.fromkeys(key for each in terms for key in each))
        self.exponents = np.array([[int(key[k]) for k in variables] for key in monomials], int)
        weights = [[float(each.get(key, 0)) for each in terms] for key in monomials]
        self._weights = np.array(weights, complex)

    def __call__(self, values: Places) -> Places:
        monomials = np.ones((len(values), len(self.exponents)), complex)
        for column, exponents in zip(values.T, self.exponents.T, strict=True):
            monomials *= np.vander(column, exponents.max() + 1, increasing=True)[:, exponents]
        results: Places = monomials @ self._weights
        return results


class _Branch:
    """Its coordinates in floats. A row of values has the parameters, and then the roots."""

    def __init__(self, derivation: Derivation) -> None:
        field = derivation.field
        numbers = [x for point in derivation.points.values() for x in (point.z, point.w)]
        used = sorted(field.beneath(set().union(*(x.variables for x in numbers))), reverse=True)
        self.parameters = sum(k not in ROOTS for k in used)
        self._usual = np.array([complex(field.values[k]) for k in used], complex)
        polynomials = [each for x in numbers for each in (x.above, x.below)]
        self.terms = sum(map(len, polynomials))
        self._coordinates = _Polynomials(polynomials if self.terms <= _MOST_TERMS else [], used)
        self._roots = {
            column: _Polynomials(list(field.roots[k].lower), used)
            for column, k in enumerate(used)
            if k in ROOTS and not field.roots[k].is_fixed
        }

    def starts(self, random: np.random.Generator) -> Places:
        x, y = random.standard_normal((2, _STARTS, len(self._usual)))
        is_far = random.random(x.shape) < np.linspace(0, 0.7, _STARTS)[:, None]
        sizes = 10 ** (random.uniform(-_FARTHEST, _FARTHEST, x.shape) * is_far)
        values = np.tile(self._usual, (_STARTS, 1))
        values[:, : self.parameters] = ((x + 1j * y) * sizes)[:, : self.parameters]
        return self._with_roots(values, random)

    def points(self, values: Places) -> tuple[Places, Places]:
        parts = self._coordinates(values)
        return parts[:, 0::4] / parts[:, 1::4], parts[:, 2::4] / parts[:, 3::4]

    def stepped(self, values: Places, misses: Places, size: Reals) -> Places:
        """One damped step of Gauss and Newton, in which each parameter moves on its own scale."""
        count, scales = self.parameters, abs(values) + _PROBE
        probes = values + _PROBE * scales * np.eye(count, values.shape[1])[:, None]
        moved = self.points(self._with_roots(probes.reshape(-1, values.shape[1])))
        dz, dw = (
            (there.reshape(count, *here.shape) - here) / (_PROBE * size)
            for there, here in zip(moved, self.points(values), strict=True)
        )
        slopes = np.vstack([dw - dz.conj(), 1j * (dw + dz.conj())]).transpose(1, 2, 0)
        matrix = np.nan_to_num(np.hstack([slopes.real, slopes.imag]), posinf=0, neginf=0)
        wanted = np.hstack([misses.real, misses.imag])
        left, sizes, right = np.linalg.svd(matrix, full_matrices=False)
        floor = _DAMPING * (wanted**2).sum(axis=1, keepdims=True) + (1e-6 * sizes[:, :1]) ** 2
        along = np.einsum("rek,re->rk", left, wanted) * sizes / (sizes**2 + floor)
        step = np.einsum("rkp,rk->rp", right, along)
        values[:, :count] -= (step[:, :count] + 1j * step[:, count:]) * scales[:, :count]
        return self._with_roots(values)

    def _with_roots(self, values: Places, random: np.random.Generator | None = None) -> Places:
        """Each root becomes the nearest solution of its equation, or one at random."""
        for column, equation in self._roots.items():
            lower = np.nan_to_num(equation(values), posinf=0, neginf=0)
            if lower.shape[1] == 2:
                middle = lower[:, 1:] / -2
                roots = middle + np.sqrt(middle**2 - lower[:, :1]) * [1, -1]
            else:
                companions = np.tile(np.eye(lower.shape[1], k=1) + 0j, (len(values), 1, 1))
                companions[:, -1] = -lower
                roots = np.linalg.eigvals(companions)
            misses = random.random(roots.shape) if random else abs(roots - values[:, column, None])
            values[:, column] = roots[np.arange(len(values)), misses.argmin(axis=1)]
        return values
