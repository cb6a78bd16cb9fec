"""The cheapest way to write a row as a sum of others, where each costs so much per unit of weight.

It is a linear programme. The dual simplex method solves it from the wanted row outwards, as
Dijkstra's would a shortest path, so it can stop at a given price. The answer is only a suggestion.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.numeric.cache import compiled, kernel

WIDTH = 8  # a row is so many variables, and then their coefficients, of which the last may be 0
_SMALL = 1e-7
_MOST_PIVOTS, _MOST_MET = 100, 64  # the second is of variables
ANSWER_SIZE = 2 + 2 * _MOST_MET

_Reals: TypeAlias = NDArray[np.float64]
_Integers: TypeAlias = NDArray[np.int32]


@kernel
def index_rows(rows: _Reals, firsts: _Integers, nexts: _Integers) -> None:
    """Chains the terms of each variable, from `firsts`, which is all -1. A term is WIDTH j + k."""
    for j in range(len(rows)):
        for k in range(WIDTH):
            if rows[j, WIDTH + k] != 0:
                nexts[WIDTH * j + k] = firsts[int(rows[j, k])]
                firsts[int(rows[j, k])] = WIDTH * j + k


@kernel
def cheapest_sum(
    rows: _Reals,
    firsts: _Integers,
    nexts: _Integers,
    costs: _Reals,
    wanted: _Reals,
    most: float,
    found: _Reals,
) -> None:
    """Writes a count of its work and the size of the sum, and then each row's number and weight.

    The size is 0 if the sum would cost over `most`.
    """
    found[0] = found[1] = 0
    # The basis starts as the variables themselves, which have sign 0 and must all leave or be 0.
    # Only those that have been met are stored.
    places, met = np.full(len(firsts), -1, np.int32), np.empty(_MOST_MET, np.int32)
    inverse, basis = np.empty((_MOST_MET, _MOST_MET)), np.empty(_MOST_MET, np.int32)
    values, signs = np.zeros(_MOST_MET), np.zeros(_MOST_MET)
    earned, rates = np.zeros(len(rows)), np.zeros(len(rows))
    touched = np.empty(WIDTH * len(rows), np.int32)
    size, price, leaving, entering, side = 0, 0.0, -1, -1, 0.0
    for _ in range(_MOST_PIVOTS):
        row = wanted if entering < 0 else rows[entering]
        width = 0
        while width < WIDTH and row[WIDTH + width] != 0:
            variable = int(row[width])
            if variable >= len(firsts) or size == _MOST_MET:
                return
            if places[variable] < 0:
                places[variable], met[size] = size, variable
                for i in range(size):
                    inverse[i, size] = inverse[size, i] = 0
                inverse[size, size], size = 1, size + 1
            if entering < 0:
                values[places[variable]] = row[WIDTH + width]
            width += 1
        if entering >= 0:
            _pivot(inverse, values, size, leaving, row, width, places)
            basis[leaving], signs[leaving] = entering, side
        leaving, worst = -1, _SMALL
        for i in range(size):
            fault = abs(values[i]) if signs[i] == 0 else -signs[i] * values[i]
            if fault > worst:
                leaving, worst = i, fault
        if leaving < 0:
            for i in range(size):
                if signs[i] != 0 and abs(values[i]) > _SMALL:
                    found[1] += 1
                    found[2 * int(found[1])], found[2 * int(found[1]) + 1] = basis[i], values[i]
            return
        count = 0
        for i in range(size):
            slope = inverse[leaving, i] if values[leaving] > 0 else -inverse[leaving, i]
            term = firsts[met[i]] if abs(slope) > _SMALL else -1
            while term >= 0:
                rates[term // WIDTH] += slope * rows[term // WIDTH, WIDTH + term % WIDTH]
                touched[count], count, term = term // WIDTH, count + 1, nexts[term]
        found[0] += count + 4 * size
        step = np.inf
        for j in touched[:count]:
            if abs(rates[j]) > _SMALL:
                room = (costs[j] - (earned[j] if rates[j] > 0 else -earned[j])) / abs(rates[j])
                if room < step:
                    entering, step, side = j, room, 1.0 if rates[j] > 0 else -1.0
        price += step * worst
        if price > most:
            return
        for j in touched[:count]:
            earned[j] += step * rates[j]
            rates[j] = 0


@compiled
def _pivot(
    inverse: _Reals,
    values: _Reals,
    size: int,
    leaving: int,
    row: _Reals,
    width: int,
    places: _Integers,
) -> None:
    for turn in range(size):
        i, share = (leaving + turn) % size, 0.0
        for k in range(width):
            share += inverse[i, places[int(row[k])]] * row[WIDTH + k]
        if i == leaving:
            values[i] /= share
            for column in range(size):
                inverse[i, column] /= share
        elif abs(share) > _SMALL:
            values[i] -= share * values[leaving]
            for column in range(size):
                inverse[i, column] -= share * inverse[leaving, column]


def warm_up() -> None:
    """Compiles the kernels, or loads them from their cache."""
    rows, index = np.zeros((1, 2 * WIDTH)), np.full(WIDTH, -1, np.int32)
    index_rows(rows, index, index)
    cheapest_sum(rows, index, index, np.ones(1), rows[0], 0.0, np.zeros(ANSWER_SIZE))
