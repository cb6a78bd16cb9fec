"""Whether an equation is a combination of others: an integer one for directions, else rational.

Directions are known only modulo π, so 2x = 0 does not give x = 0, but with 3x = 0 it does. Their
rows are therefore reduced as in Euclid's algorithm, which keeps the lattice that they span.
"""

import math

from tgfast.checker.equations import Equation, Row, Variable, combine, is_trivial
from tgfast.checker.errors import ProofError
from tgfast.language.facts import Quantity

_MAX_BITS = 4096


class Span:
    """Rows in echelon form. A row's pivot is its greatest variable; constants sort first."""

    def __init__(self, table: Quantity) -> None:
        self._table: Quantity = table
        self._rows: dict[Variable, Row] = {}

    def add(self, row: Row) -> None:
        while True:
            row, pivot = self._reduce(row)
            if pivot is None:
                if not is_trivial(Equation(self._table, row)):
                    raise ProofError("the cited facts contradict each other")
                return
            # What is left is smaller at the pivot than the row that it displaces.
            displaced = self._rows.get(pivot)
            self._rows[pivot] = row
            if displaced is None:
                return
            row = displaced

    def contains(self, row: Row) -> bool:
        row, pivot = self._reduce(row)
        return pivot is None and is_trivial(Equation(self._table, row))

    def _reduce(self, row: Row) -> tuple[Row, Variable | None]:
        """The remainder, and its greatest unknown if it has one."""
        while row and (pivot := max(row))[0]:
            base = self._rows.get(pivot)
            if base is None:
                return row, pivot
            have, unit = row[pivot], base[pivot]
            if have.bit_length() + unit.bit_length() > _MAX_BITS:
                raise ProofError("the coefficients grow too large to check")
            if self._table == "direction" or have % unit == 0:
                row = combine(1, row, -(have // unit), base)
                if pivot in row:
                    return row, pivot
            else:
                row = combine(unit, row, -have, base)
                common = math.gcd(*row.values())
                row = {variable: count // common for variable, count in row.items()}
        return row, None
