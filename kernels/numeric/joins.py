"""One stage of finding a lemma in a figure: each partial match, with each point that fits it.

A test is a sum of entries of one table of segments. The sums wrap at 32 bits, as directions do.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.numeric.cache import kernel

_TOLERANCE = 400  # about 10⁻⁷ of a half turn

_Integers: TypeAlias = NDArray[np.int64]


@kernel
def extend_rows(
    rows: _Integers,
    tests: _Integers,
    tables: _Integers,
    apart: NDArray[np.bool_],
    start: int,
    end: int,
    found: _Integers,
) -> None:
    """Writes the number of matches at the start of `found`, and the matches in its other rows.

    Each test is its table, whether it must fail, its value and its number of terms. Each of those
    follows, as a coefficient and two columns.
    """
    count, last = 1, rows.shape[1]
    for row in range(len(rows)):
        for point in range(start, end):
            fits, at = True, 0
            for column in range(last):
                found[count, column] = rows[row, column]
            found[count, last] = point
            while fits and at < len(tests):
                total = _TOLERANCE - tests[at + 2]
                for term in range(at + 4, at + 4 + 3 * tests[at + 3], 3):
                    a, b = found[count, tests[term + 1]], found[count, tests[term + 2]]
                    total += tests[term] * tables[tests[at], a, b]
                fits = (total & 0xFFFFFFFF > 2 * _TOLERANCE) == (tests[at + 1] == 1)
                at += 4 + 3 * tests[at + 3]
            for column in range(last if fits else 0):
                fits = fits and apart[rows[row, column], point]
            count += fits
    found[0, 0] = count - 1


def warm_up() -> None:
    """Compiles the kernel, or loads it from its cache."""
    rows = np.zeros((1, 1), np.int64)
    extend_rows(rows, rows[0], rows[None], np.zeros((1, 1), np.bool_), 0, 0, rows)
