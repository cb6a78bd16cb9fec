"""An angle chase as people write it.

Each link either regroups or renames angles, or puts equal ones in their place; never both. Best is
a path on which every expression is one angle with a vertex.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count, permutations
from typing import NamedTuple

from tgfast.checker.interface import Row, Variable
from tgfast.report.solution.equalities import Equality, Offer, Used
from tgfast.report.solution.expressions import Angle, Expression, Lines, Sides, angle_of
from tgfast.report.solution.regroupings import Pair, polygons

Sum = tuple[Pair, ...]  # sorted, with repetitions

_BEAM = 6
_HIDDEN, _FROM_NOWHERE = 1.2, 2.0
_TRIED, _MOST_RUNS = 3, 300  # ways to split a chain
_SPLIT = 1.5  # its price
_LINK, _REGROUPING, _NO_VERTEX = 0.7, 0.3, 1.8
_POLYGON, _PADDING = 0.4, 2.5
_WIDE = 3  # further corners that a reader cannot see, beyond a quadrilateral
_MOST_AT_ONCE = 2  # equalities in one link


class _Move(NamedTuple):
    old: Sum
    new: Sum
    offer: Offer
    form: Sides | None  # as it is applied; None where one line of an angle gives way to another
    price: float  # of a form that the reader must first derive from the reason


class Turn(NamedTuple):
    before: Sum
    after: Sum
    move: _Move
    constant: Fraction  # after it
    equality: Equality
    weight: int
    joins: bool  # whether it shares its link with the turn before


class _State(NamedTuple):
    price: float
    left: tuple[int, ...]  # how often each equality is still to be used
    now: Sum
    idle: Sum  # the angles that the last link has not touched
    constant: Fraction
    turns: tuple[Turn, ...]


class Plan(NamedTuple):
    price: float
    sides: Sides
    turns: tuple[Turn, ...]


@lru_cache(maxsize=4096)
def price_of(pairs: Sum) -> float:
    kinds = set(pairs)
    stray = sum(set(start).isdisjoint(end) for start, end in kinds)
    return len(kinds) + 0.3 * (len(pairs) - len(kinds)) + _NO_VERTEX * stray + 0.2 * len(kinds) ** 2


@lru_cache(maxsize=4096)
def _regrouping(before: Sum, after: Sum) -> float:
    """One triangle is easy to see. Several polygons, or a corner with no name, are not."""
    corners = [corner for polygon in polygons(before, after) for corner in polygon]
    hidden = max(len(corners) - 3, 0) + sum(len(corner) > 1 for corner in corners) / 2
    is_padded = any((end, start) in after for start, end in after)
    hidden += _WIDE * (len(corners) > 4)
    return _REGROUPING + _POLYGON * (bool(corners) + 2 * hidden) + _PADDING * is_padded


def pairs_of(expression: Expression, lines: Lines) -> Sum:
    found = []
    for times, angle in expression.terms:
        pair = lines.through(*angle[:2]), lines.through(*angle[2:])
        found += [pair if times > 0 else (pair[1], pair[0])] * abs(times) * (pair[0] != pair[1])
    return tuple(sorted(found))


def named_in(expression: Expression, lines: Lines) -> dict[Pair, Angle]:
    """But for names that hide a vertex."""
    return {
        pair: angle if times > 0 else angle[2:] + angle[:2]
        for times, angle in expression.terms
        for pair in pairs_of(expression._replace(terms=((times, angle),)), lines)
        if set(angle[:2]) & set(angle[2:]) or set(pair[0]).isdisjoint(pair[1])
    }


def _without(whole: Sum, part: Sum) -> Sum | None:
    rest = list(whole)
    for pair in part:
        if pair not in rest:
            return None
        rest.remove(pair)
    return tuple(rest)


class Planner:
    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._kept: list[Equality] = []  # moves are stored by the identity of their equality
        self._moves: dict[tuple[int, int], list[_Move]] = {}

    def _moves_of(self, equality: Equality, sign: int) -> list[_Move]:
        if (key := (id(equality), sign)) not in self._moves:
            lines = self._lines
            forms = ((o, o.form if sign > 0 else o.form.swapped) for o in equality.offers)
            self._moves[key] = [
                _Move(pairs_of(form.left, lines), pairs_of(form.right, lines), offer, form, price)
                for offer, one in forms
                for form in (one, one.swapped.inverse)
                for price in [_HIDDEN * (not offer.is_plain)]
            ]
        return self._moves[key]

    def _swaps(self, equality: Equality, sign: int, pairs: Sum) -> Iterator[_Move]:
        """A parallel or a perpendicular takes the place of one line of an angle."""
        if sorted(equality.terms.values()) == [-1, 1] and not 2 * equality.constant % 1:
            going, coming = sorted(equality.terms, key=lambda line: sign * equality.terms[line])
            for start, end in dict.fromkeys(pairs):
                new = (start, coming) if end == going else (going, end) if start == coming else None
                if new and new[0] != new[1]:
                    offer = equality.offers[0]
                    is_of_lines = len(offer.form.left.terms + offer.form.right.terms) == 1
                    yield _Move(((start, end),), (new,), offer, None, _HIDDEN * (not is_of_lines))

    def paths(self, choices: Sequence[Sides], offered: Sequence[Equality]) -> Iterator[Plan]:
        """Chains of single angles, by Dijkstra's algorithm."""
        edges: dict[Sum, list[tuple[int, Equality, _Move]]] = {}
        swapping = [(sign, e) for e in offered if len(e.terms) == 2 for sign in (1, -1)]
        for sign, equality in ((sign, each) for each in offered for sign in (1, -1)):
            for move in self._moves_of(equality, sign):
                if len(set(move.old)) <= 1 >= len(set(move.new)):
                    edges.setdefault(move.old, []).append((sign, equality, move))
        for sides in choices:
            start, end = (pairs_of(side, self._lines) for side in sides)
            ties, seen = count(), set()
            heap: list[tuple[float, int, Sum, Fraction, tuple[Turn, ...]]]
            heap = [(price_of(start), 0, start, sides.left.constant % 1, ())]
            while heap:
                price, _, now, constant, turns = heappop(heap)
                if now == end:
                    if constant == sides.right.constant % 1:
                        yield Plan(price, sides, turns)
                        break
                elif now not in seen:
                    seen.add(now)
                    alone = now if len(now) == 1 else ()
                    swaps = ((s, e, m) for s, e in swapping for m in self._swaps(e, s, alone))
                    for sign, equality, move in (*edges.get(now, ()), *swaps):
                        if move.new not in seen and (move.new or constant or equality.constant):
                            later = (constant + sign * equality.constant) % 1
                            cost = _cost(move.new, later) + move.price + len(equality.sources) / 20
                            if turns and not (move.form or turns[-1].move.form or _is_plain(now)):
                                cost -= _NO_VERTEX  # the two links become one
                            path = (*turns, Turn(now, move.new, move, later, equality, sign, False))
                            heappush(heap, (price + cost, next(ties), move.new, later, path))

    def ordered(self, sides: Sides, used: Used) -> Plan:
        """A beam search for the order, and the forms, that are easiest to follow."""
        start, end = (pairs_of(side, self._lines) for side in sides)
        moves = [self._moves_of(each, 1 if weight > 0 else -1) for weight, each in used]
        regrouped = _Regrouper({*end, *(p for each in moves for move in each for p in move.old)})
        weights = tuple(abs(weight) for weight, _ in used)
        levels: list[dict[object, _State]] = [{} for _ in range(sum(weights) + 1)]
        levels[-1][start] = _State(price_of(start), weights, start, (), sides.left.constant, ())
        for level in reversed(levels[1:]):
            for state in sorted(level.values(), key=lambda each: each.price)[:_BEAM]:
                for after in self._successors(state, used, end, regrouped):
                    level_after, key = levels[sum(after.left)], (after.left, after.now)
                    if after.price < level_after.setdefault(key, after).price:
                        level_after[key] = after
        best = min(levels[0].values(), key=lambda each: each.price)
        return Plan(best.price, sides, best.turns)

    def _successors(
        self, state: _State, used: Used, end: Sum, regrouped: "_Regrouper"
    ) -> Iterator[_State]:
        price, left, now, idle, constant, turns = state
        tidy = regrouped(now, ())
        is_full = not turns or all(turn.joins for turn in turns[1 - _MOST_AT_ONCE :])
        starts, ends = ({pair[side] for pair in tidy} for side in (0, 1))

        def fit(move: _Move) -> float:
            """How much of what it replaces is there. Moves that fit badly are not worth a try."""
            found = sum((start in starts) + (end in ends) for start, end in move.old)
            return (
                0.5 if not move.old else 1 if {*move.old} <= {*now} else found / 2 / len(move.old)
            )

        options = {}
        for at, (weight, equality) in enumerate(used):
            if left[at]:
                sign = 1 if weight > 0 else -1
                moves = (*self._moves_of(equality, sign), *self._swaps(equality, sign, now + tidy))
                options[at] = sign, equality, [(fit(move), move) for move in moves]
        best = max(each for _, _, fits in options.values() for each, _ in fits)
        for at, (sign, equality, fits) in options.items():
            least = max(best / 2, *(each for each, _ in fits))
            moves = tuple(move for each, move in fits if each >= least)
            for times in {left[at], 1}:
                later = (constant + times * sign * equality.constant) % 1
                lacking = (*left[:at], left[at] - times, *left[at + 1 :])
                for move in moves:
                    old, new = move.old * times, move.new * times
                    rest, cost = _without(now, old), 0.0
                    if rest is None or (not old and rest != tidy):
                        rest = regrouped(now, old)
                        cost = _regrouping(now, tuple(sorted(old + rest))) + price_of(old + rest)
                    before, after = tuple(sorted(old + rest)), tuple(sorted(new + rest))
                    stays = _without(idle, old) if old and not (cost or is_full) else None
                    joins = stays is not None
                    cost += move.price + _cost(after, later) - joins * price_of(now)
                    cost += _FROM_NOWHERE * (not old and bool(now))
                    if not any(lacking) and after != end:
                        cost += _regrouping(after, end) + 1
                    made = _Move(old, new, move.offer, move.form, move.price)
                    turn = Turn(before, after, made, later, equality, times * sign, joins)
                    stays = rest if stays is None else stays
                    yield _State(price + cost, lacking, after, stays, later, (*turns, turn))

    def split(self, plan: Plan, favoured: Sequence[str]) -> tuple[Plan, Plan] | None:
        """A cheaper plan if there is one, and that for two equal angles which it takes as shown."""
        weights: Counter[int] = Counter()
        for turn in plan.turns:
            weights[id(turn.equality)] += turn.weight
        known = {id(turn.equality): turn.equality for turn in plan.turns}
        used = [(weights[key], each) for key, each in known.items() if weights[key]]
        runs = {frozenset(id(turn.equality) for turn in run): run for run in self._runs(used)}
        best = None
        for keys, run in sorted(runs.items(), key=lambda each: -_saving(each[1]))[:_TRIED]:
            times = min(abs(weights[key]) for key in keys)
            lemma = Plan(
                sum(_cost(t.after, t.constant) for t in run), self._ends(run, favoured), run
            )
            terms, constant = lemma.sides.change(self._lines)
            sources = tuple(dict.fromkeys(i for turn in run for i in turn.equality.sources))
            shown = Equality(terms, constant, (Offer(lemma.sides, sources, "shown"),))
            self._kept.append(shown)
            rest = [(w - times * (id(e) in keys) * (1 if w > 0 else -1), e) for w, e in used]
            main = self.ordered(plan.sides, [(times, shown), *(each for each in rest if each[0])])
            price = main.price + lemma.price + _SPLIT
            if price < (best[0] if best else plan.price):
                best = price, main, lemma
        return best and (best[1], best[2])

    def _runs(self, used: Used) -> Iterator[tuple[Turn, ...]]:
        """Paths of several links, from one angle with a vertex to another."""
        signs = [(1 if weight > 0 else -1, each) for weight, each in used]
        signs = [(sign, each) for sign, each in signs if each.offers[0].law != "shown"]
        moves = [(sign, each, m) for sign, each in signs for m in self._moves_of(each, sign)]
        pending: list[tuple[Turn, ...]] = [
            (Turn(m.old, m.new, m, sign * each.constant % 1, each, sign, False),)
            for sign, each, m in moves
            if _is_plain(m.old) and len(m.new) == 1
        ]
        for _ in range(_MOST_RUNS):
            if not pending:
                return
            run = pending.pop()
            now, constant = run[-1].after, run[-1].constant
            if run[1:] and _is_plain(now) and now != run[0].before:
                yield run
            swaps = ((sign, e, m) for sign, e in signs for m in self._swaps(e, sign, now))
            for sign, each, move in (*moves, *swaps):
                if (
                    move.old == now
                    and len(move.new) == 1
                    and all(t.equality is not each for t in run)
                ):
                    later = (constant + sign * each.constant) % 1
                    pending.append((*run, Turn(now, move.new, move, later, each, sign, False)))

    def _ends(self, run: Sequence[Turn], favoured: Sequence[str]) -> Sides:
        def side(pairs: Sum, form: Expression | None, constant: Fraction) -> Expression:
            known = named_in(form, self._lines) if form else {}
            angle = known.get(pairs[0]) or angle_of(*pairs[0], self._lines, favoured)
            return Expression("direction", ((1, angle),), constant)

        first, last = run[0].move.form, run[-1].move.form
        left = side(run[0].before, first and first.left, Fraction(0))
        return Sides(left, side(run[-1].after, last and last.right, run[-1].constant))


def _is_plain(pairs: Sum) -> bool:
    return len(pairs) == 1 and not set(pairs[0][0]).isdisjoint(pairs[0][1])


def _saving(run: Sequence[Turn]) -> float:
    return sum(3.5 - price_of(turn.after) for turn in run)


def _cost(pairs: Sum, constant: Fraction) -> float:
    return _LINK + price_of(pairs) + 0.3 * bool(pairs and constant)


class _Regrouper:
    """Writes what is left of a sum, when some angles are taken out, as the plainest angles."""

    def __init__(self, liked: set[Pair]) -> None:
        self._liked, self._known = liked, dict[object, Sum]()

    def __call__(self, whole: Sum, part: Sum) -> Sum:
        row: Row = {}
        for start, end in (*whole, *((end, start) for start, end in part)):
            row[start], row[end] = row.get(start, 0) - 1, row.get(end, 0) + 1
        if (key := frozenset(each for each in row.items() if each[1])) not in self._known:
            starts, ends = ([v for v in row for _ in range(sign * row[v])] for sign in (-1, 1))
            self._known[key] = self._paired(starts, ends)
        return self._known[key]

    def _paired(self, starts: list[Variable], ends: list[Variable]) -> Sum:
        def price(pairs: Sum) -> float:
            return price_of(pairs) - 0.8 * len(self._liked.intersection(pairs))

        if len(starts) <= 3:
            ways = (tuple(sorted(zip(starts, each, strict=True))) for each in permutations(ends))
            return min(dict.fromkeys(ways), key=price)
        pairs = []
        for start in starts:
            pairs.append(min(((start, end) for end in ends), key=lambda pair: price((pair,))))
            ends.remove(pairs[-1][1])
        return tuple(sorted(pairs))
