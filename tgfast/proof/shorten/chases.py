"""The cheapest chase of a premise, from facts that each cost so much to cite.

A table explains a row by whichever facts came first. So a linear programme chooses the facts, and
the table is told those alone.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.numeric.cheapest_sums import ANSWER_SIZE, WIDTH, cheapest_sum, index_rows
from tgfast.proof.shorten.outlines import Chain
from tgfast.proof.shorten.pool import DIRECTION, Pool, Premise, Proposition
from tgfast.proof.shorten.reading_cost import links_in

_LINK = 0.5  # about what one more adds to the price of a chase
_NOISE = 0.25  # the share by which costs vary, since the true price is not linear
_FRACTIONS = 1.8  # how much dearer rows get once they have been halved
_ATTEMPTS = 6  # at a sum without fractions

_Reals: TypeAlias = NDArray[np.float64]
_Terms: TypeAlias = dict[int, int]  # coefficients by variable


class Offer(NamedTuple):
    """The rows that some facts have in one table."""

    owners: list[Proposition]  # by row
    rows: _Reals
    firsts: NDArray[np.int32]
    nexts: NDArray[np.int32]
    costs: _Reals


@dataclass(eq=False)
class Aim:
    """What a chase is to show. Rows that differ in sign, or in naming a line, have one aim."""

    table: int
    rows: _Reals | None  # one, or none if it is too wide; None if there is nothing to show


class Chaser:
    def __init__(self, pool: Pool) -> None:
        self._pool, self._noise = pool, np.random.default_rng(0)
        self._variables: dict[tuple[object, ...], int] = {}
        self._answer = np.zeros(ANSWER_SIZE)
        self._rows: list[dict[Proposition, tuple[_Reals, float]]] = [{}, {}, {}, {}]  # by table
        self._aims: dict[int, Aim] = {}  # by the id of a row, which the pool keeps
        self._aims_by_terms: dict[tuple[object, ...], Aim] = {}
        self._lines = [each for each in pool.givens if each.kind in ("coll", "midp")]
        self.work = 0.0  # in microseconds, estimated from counts alone
        # The segments of a line of the statement are one variable.
        database = pool.database
        database.push()
        for each in self._lines:
            each.add_to(database)
        pairs = (each for each in combinations(range(pool.own_count), 2) if database.apart(*each))
        self._directions = {pair: database.fingerprint(DIRECTION, *pair) for pair in pairs}
        database.pop()

    def offer(self, table: int, costs: Mapping[Proposition, float]) -> Offer:
        known, bit = self._rows[table], 1 << table
        facts = [each for each in costs if each.tables & bit]
        parts = [known[each] if each in known else self._learn(each, table) for each in facts]
        rows = np.concatenate([np.empty((0, 2 * WIDTH)), *[rows for rows, _ in parts]])
        prices = np.array(
            [costs[each] + link for each, (_, link) in zip(facts, parts, strict=True)]
        )
        prices *= 1 + _NOISE * (self._noise.random(len(facts)) - 0.5)
        owners = np.repeat(np.arange(len(facts)), [len(rows) for rows, _ in parts])
        firsts = np.full(len(self._variables), -1, np.int32)
        nexts = np.empty(WIDTH * len(rows), np.int32)
        index_rows(rows, firsts, nexts)
        self.work += 60 + 1.5 * len(facts)
        return Offer(
            [facts[at] for at in owners.tolist()], rows, firsts, nexts, prices[owners] + 0.01
        )

    def aim(self, row: Premise) -> Aim:
        if (aim := self._aims.get(id(row))) is None:
            terms = sorted(self._terms(row).items())
            if terms and terms[0][1] < 0:
                terms = [(variable, -count) for variable, count in terms]
            if (aim := self._aims_by_terms.get(key := (row[0], *terms))) is None:
                aim = Aim(row[0], self._array([dict(terms)]) if terms else None)
            self._aims[id(row)] = self._aims_by_terms[key] = aim
        return aim

    def sketch(self, aim: Aim, offer: Offer, most: float) -> Chain | None:
        """A chain without the statement's lines. None if it would cost about so much or more."""
        if (wanted := aim.rows) is None:
            return Chain((), 0)
        (owners, rows, firsts, nexts, costs), answer = offer, self._answer
        is_angles, chain = aim.table == DIRECTION, None
        for _ in range(_ATTEMPTS if len(wanted) else 0):
            cheapest_sum(rows, firsts, nexts, costs, wanted[0], most + _LINK, answer)
            work, size = answer[:2].tolist()
            self.work += 12 + work / 100 + 4 * size
            if not size:
                break
            found = answer[2 : 2 + 2 * int(size)].tolist()
            weights = dict(zip(map(int, found[::2]), found[1::2], strict=True))
            halved = [at for at, w in weights.items() if is_angles and abs(w - round(w)) > 1e-6]
            repeated = [owners[at] for at, weight in weights.items() if abs(weight) > 1.5]
            chain = Chain.citing([owners[at] for at in weights], repeated, is_angles, bool(halved))
            if not halved:
                break
            costs = costs.copy()
            costs[halved] *= _FRACTIONS
        return chain

    def told(self, row: Premise, sketch: Chain) -> Chain | None:
        """As the table explains it. None if rounding has misled the sketch."""
        database = self._pool.database
        order = [*self._lines, *sketch.cites] if row[0] == DIRECTION else sketch.cites
        self.work += 50 + 2 * len(order)
        database.push()
        for each in order:
            each.add_to(database)
        chain = Chain.in_(database, row, order) if database.knows(*row) else None
        database.pop()
        return chain

    def _learn(self, fact: Proposition, table: int) -> tuple[_Reals, float]:
        """Its rows, and what citing one adds to a chase."""
        fact.rows = fact.rows or self._pool.reasoner.safe_rows(fact.fact)
        found = [self._terms(row) for row in fact.rows if row[0] == table]
        if len(found) == 2:  # of similar triangles, which have a third
            sums = (_sum(found[0], found[1], sign) for sign in (1, -1))
            found = [*found, *(each for each in sums if len(each) <= 4)]
        self.work += 100
        link = _LINK * links_in([fact], table == DIRECTION)
        self._rows[table][fact] = learnt = self._array(found), link
        return learnt

    def _terms(self, row: Premise) -> _Terms:
        """A sine is its triangle's opposite side over the diameter, as in the table."""
        table, terms = row
        found: _Terms = {}
        for count, points in terms:
            a, b = sorted((points[0], points[-1]))
            line = self._directions.get((a, b)) if table == DIRECTION else None
            parts: list[tuple[tuple[int, ...], int]]
            parts = [((a, b) if line is None else (line,), count)]
            parts += [((*sorted(points),), -count)] if len(points) == 3 else []
            for key, share in parts:
                variable = self._variables.setdefault(key, len(self._variables))
                found[variable] = found.get(variable, 0) + share
        return {variable: count for variable, count in found.items() if count}

    def _array(self, rows: Iterable[_Terms]) -> _Reals:
        """Without those that are empty or too wide."""
        padded = [
            [*each, *(padding := [0] * (WIDTH - len(each))), *each.values(), *padding]
            for each in rows
            if 0 < len(each) <= WIDTH
        ]
        return np.array(padded, np.float64).reshape(-1, 2 * WIDTH)


def _sum(one: _Terms, other: _Terms, sign: int) -> _Terms:
    sums = {each: one.get(each, 0) + sign * other.get(each, 0) for each in one | other}
    return {variable: count for variable, count in sums.items() if count}
