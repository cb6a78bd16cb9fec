"""An angle chase as people write it.

Each link either regroups or renames angles, or puts equal ones in their place; never both. Best is
a path on which every expression is one angle with a vertex.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count, permutations
from typing import NamedTuple

from tgfast.checker.interface import Row, Variable
from tgfast.report.solution.equalities import Equality, Offer
from tgfast.report.solution.expressions import Angle, Expression, Lines, Sides, angle_of

Pair = tuple[Variable, Variable]  # the angle from one line to another
Sum = tuple[Pair, ...]  # sorted, with repetitions
Used = Sequence[tuple[int, Equality]]  # with their weights

_BEAM = 6
_HIDDEN = 1.2
_TRIED, _MOST_RUNS = 3, 300  # ways to split a chain
_SPLIT = 1.5  # its price
_LINK, _REGROUPING, _NO_VERTEX = 0.7, 0.3, 1.8
_MOST_AT_ONCE = 3  # equalities in one link
_MOST_RENAMED = 6  # links in a chain that spells out each new name of an angle


class Line(NamedTuple):
    """An expression of a chain, and the equalities that lead to it. None do if it only regroups."""

    expression: Expression
    offers: tuple[Offer, ...] = ()


class _Move(NamedTuple):
    old: Sum
    new: Sum
    offer: Offer
    form: Sides | None  # as it is applied; None where one line of an angle gives way to another

    @property
    def price(self) -> float:
        """For a form that the reader must first derive from the reason."""
        is_of_lines = sum(len(side.terms) for side in self.offer.form) == 1
        return _HIDDEN * (not self.offer.is_plain or not (self.form or is_of_lines))


class _Turn(NamedTuple):
    before: Sum
    after: Sum
    move: _Move
    constant: Fraction  # after it
    equality: Equality
    weight: int
    joins: bool  # whether it shares its link with the turn before


class Plan(NamedTuple):
    price: float
    sides: Sides
    turns: tuple[_Turn, ...]


def price_of(pairs: Sum) -> float:
    kinds = set(pairs)
    stray = sum(set(start).isdisjoint(end) for start, end in kinds)
    return len(kinds) + 0.3 * (len(pairs) - len(kinds)) + _NO_VERTEX * stray + 0.2 * len(kinds) ** 2


def _pairs(expression: Expression, lines: Lines) -> Sum:
    found = []
    for times, angle in expression.terms:
        pair = lines.through(*angle[:2]), lines.through(*angle[2:])
        found += [pair if times > 0 else (pair[1], pair[0])] * abs(times) * (pair[0] != pair[1])
    return tuple(sorted(found))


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
            forms = ((o, o.form if sign > 0 else o.form.swapped) for o in equality.offers)
            self._moves[key] = [
                _Move(_pairs(form.left, self._lines), _pairs(form.right, self._lines), offer, form)
                for offer, one in forms
                for form in (one, one.swapped.inverse)
            ]
        return self._moves[key]

    def _swaps(self, equality: Equality, sign: int, pairs: Sum) -> Iterator[_Move]:
        """A parallel or a perpendicular takes the place of one line of an angle."""
        if sorted(equality.terms.values()) == [-1, 1]:
            going, coming = sorted(equality.terms, key=lambda line: sign * equality.terms[line])
            for start, end in dict.fromkeys(pairs):
                new = (start, coming) if end == going else (going, end) if start == coming else None
                if new and new[0] != new[1]:
                    yield _Move(((start, end),), (new,), equality.offers[0], None)

    def paths(self, choices: Sequence[Sides], offered: Sequence[Equality]) -> Iterator[Plan]:
        """Chains of single angles, by Dijkstra's algorithm."""
        edges: dict[Sum, list[tuple[int, Equality, _Move]]] = {}
        swapping = [(sign, e) for e in offered if len(e.terms) == 2 for sign in (1, -1)]
        for sign, equality in ((sign, each) for each in offered for sign in (1, -1)):
            for move in self._moves_of(equality, sign):
                if len(set(move.old)) <= 1 >= len(set(move.new)):
                    edges.setdefault(move.old, []).append((sign, equality, move))
        for sides in choices:
            start, end = (_pairs(side, self._lines) for side in sides)
            ties, seen = count(), set()
            heap: list[tuple[float, int, Sum, Fraction, tuple[_Turn, ...]]]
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
                            cost = (
                                _cost(move.new, later) + 0.05 * len(equality.sources) + move.price
                            )
                            turn = _Turn(now, move.new, move, later, equality, sign, False)
                            heappush(
                                heap, (price + cost, next(ties), move.new, later, (*turns, turn))
                            )

    def ordered(self, sides: Sides, used: Used) -> Plan:
        """A beam search for the order, and the forms, that are easiest to follow."""
        start, end = (_pairs(side, self._lines) for side in sides)
        signs = [1 if weight > 0 else -1 for weight, _ in used]
        moves = [self._moves_of(each, sign) for sign, (_, each) in zip(signs, used, strict=True)]
        liked = {*end, *(pair for each in moves for move in each for pair in move.old)}
        regrouped = _Regrouper(liked)
        weights = tuple(abs(weight) for weight, _ in used)
        first = (price_of(start), weights, start, (), sides.left.constant, ())
        levels: list[dict[object, tuple]] = [{} for _ in range(sum(weights))] + [{0: first}]  # type: ignore[type-arg]
        for level in range(sum(weights), 0, -1):
            for price, left, now, idle, constant, turns in sorted(
                levels[level].values(), key=lambda each: each[0]
            )[:_BEAM]:
                tidy = regrouped(now, ())
                for at in (at for at, weight in enumerate(left) if weight):
                    swaps = self._swaps(used[at][1], signs[at], now + tidy)
                    for move in (*moves[at], *swaps):
                        for times in {left[at], 1}:
                            old, new = move.old * times, move.new * times
                            later = (constant + times * signs[at] * used[at][1].constant) % 1
                            rest, cost = _without(now, old), 0.0
                            if rest is None or (not old and rest != tidy):
                                rest = regrouped(now, old)
                                cost = _REGROUPING + price_of(old + rest)
                            before, after = (tuple(sorted(each + rest)) for each in (old, new))
                            stays = _without(idle, old) if old and not cost else None
                            joins = stays is not None and not all(
                                turn.joins for turn in (turns[-1], *turns[1 - _MOST_AT_ONCE :])
                            )
                            cost += move.price + _cost(after, later) - joins * price_of(now)
                            cost += 2.0 * (not old and bool(now))  # angles out of nowhere
                            cost += (_REGROUPING + 1) * (level == times and after != end)
                            lacking = (*left[:at], left[at] - times, *left[at + 1 :])
                            made = move._replace(old=old, new=new)
                            turn = _Turn(
                                before, after, made, later, used[at][1], times * signs[at], joins
                            )
                            stays = stays if joins else rest
                            state = (price + cost, lacking, after, stays, later, (*turns, turn))
                            known = levels[level - times].setdefault((lacking, after), state)
                            if state[0] < known[0]:
                                levels[level - times][lacking, after] = state
        price, *_, turns = min(levels[0].values(), key=lambda each: each[0])
        return Plan(price, sides, turns)

    def split(self, plan: Plan, favoured: Sequence[str]) -> tuple[Plan, Plan] | None:
        """A cheaper plan, and one for two equal angles that it takes as shown, if there are such."""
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

    def _runs(self, used: Used) -> Iterator[tuple[_Turn, ...]]:
        """Paths of several links, from one angle with a vertex to another."""
        signs = [(1 if weight > 0 else -1, each) for weight, each in used]
        signs = [(sign, each) for sign, each in signs if each.offers[0].law != "shown"]
        moves = [(sign, each, m) for sign, each in signs for m in self._moves_of(each, sign)]
        pending: list[tuple[_Turn, ...]] = [
            (_Turn(m.old, m.new, m, sign * each.constant % 1, each, sign, False),)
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
                    pending.append((*run, _Turn(now, move.new, move, later, each, sign, False)))

    def _ends(self, run: Sequence[_Turn], favoured: Sequence[str]) -> Sides:
        def side(pairs: Sum, form: Expression | None, constant: Fraction) -> Expression:
            known = self._names(form) if form else {}
            angle = known.get(pairs[0]) or angle_of(*pairs[0], self._lines, favoured)
            return Expression("direction", ((1, angle),), constant)

        first, last = run[0].move.form, run[-1].move.form
        left = side(run[0].before, first and first.left, Fraction(0))
        return Sides(left, side(run[-1].after, last and last.right, run[-1].constant))

    def written(self, plan: Plan, favoured: Sequence[str]) -> list[Line]:
        """From the left side to the right."""
        lines = self._spelled(plan, favoured, renames=True)
        if len(lines) > _MOST_RENAMED + 1:
            lines = self._spelled(plan, favoured, renames=False)
        return lines

    def _names(self, expression: Expression) -> dict[Pair, Angle]:
        return {
            pair: angle if times > 0 else angle[2:] + angle[:2]
            for times, angle in expression.terms
            for pair in _pairs(expression._replace(terms=((times, angle),)), self._lines)
            if set(angle[:2]) & set(angle[2:]) or set(pair[0]).isdisjoint(pair[1])
        }

    def _spelled(self, plan: Plan, favoured: Sequence[str], renames: bool) -> list[Line]:
        """An angle keeps its name while it stays, and a new one has that of its next use."""
        left, right = plan.sides
        coming = [
            self._names(turn.move.form.left) if turn.move.form and turn.move.new else {}
            for turn in plan.turns
        ]
        coming.append(self._names(right))
        names, lines = self._names(left), [Line(left)]

        def spelled(pairs: Sum, constant: Fraction, at: int) -> Expression:
            nonlocal names
            near = [point for angle in names.values() for point in angle]
            ahead = {pair: angle for each in coming[at:][::-1] for pair, angle in each.items()}
            known = ahead | names
            order = [*(point for point in near if point in favoured), *favoured]
            names = {p: known.get(p) or angle_of(*p, self._lines, order) for p in pairs}
            terms = tuple((times, names[pair]) for pair, times in Counter(pairs).items())
            expression = Expression("direction", terms, constant)
            return _in_order(expression, lines[-1].expression)

        now = _pairs(left, self._lines)
        for at, turn in enumerate(plan.turns):
            is_renamed = any(names.get(p, a) != a for p, a in coming[at].items())
            if turn.before != now or (renames and is_renamed and len(set(now)) == 1):
                names |= coming[at]
                before = spelled(turn.before, lines[-1].expression.constant, at)
                lines += [Line(before)] * (str(before) != str(lines[-1].expression))
            earlier = lines.pop().offers if turn.joins else ()
            names |= self._names(turn.move.form.right) if turn.move.form and turn.move.old else {}
            after = spelled(now := turn.after, turn.constant, at + 1)
            lines.append(Line(after, (*earlier, turn.move.offer)))
        is_same = now == _pairs(right, self._lines) and len(lines) > 1
        if is_same and (not renames or len(set(now)) > 1 or str(lines[-1][0]) == str(right)):
            return [*lines[:-1], lines[-1]._replace(expression=right)]
        return [*lines, Line(right)]


def _is_plain(pairs: Sum) -> bool:
    return len(pairs) == 1 and not set(pairs[0][0]).isdisjoint(pairs[0][1])


def _saving(run: Sequence[_Turn]) -> float:
    return sum(3.5 - price_of(turn.after) for turn in run)


def _cost(pairs: Sum, constant: Fraction) -> float:
    return _LINK + price_of(pairs) + 0.3 * bool(pairs and constant)


def _in_order(expression: Expression, before: Expression) -> Expression:
    """Angles in succession follow each other, unless they stand in the place of earlier ones."""
    expression = expression.aligned_with(before)
    if len(expression.terms) == 2 > len(before.terms) and before.terms:
        start = set(before.terms[0][1][:2])
        terms = sorted(expression.terms, key=lambda term: -len(start.intersection(term[1][:2])))
        return expression._replace(terms=tuple(terms))
    return expression


class _Regrouper:
    """Writes what is left of a sum, when some angles are taken out, as the plainest angles."""

    def __init__(self, liked: set[Pair]) -> None:
        self._liked, self._known = liked, dict[tuple[Sum, Sum], Sum]()

    def __call__(self, whole: Sum, part: Sum) -> Sum:
        if (whole, part) not in self._known:
            row: Row = {}
            for start, end in (*whole, *((end, start) for start, end in part)):
                row[start], row[end] = row.get(start, 0) - 1, row.get(end, 0) + 1
            starts, ends = ([v for v in row for _ in range(sign * row[v])] for sign in (-1, 1))
            self._known[whole, part] = self._paired(starts, ends)
        return self._known[whole, part]

    def _paired(self, starts: list[Variable], ends: list[Variable]) -> Sum:
        def price(pairs: Sum) -> float:
            return price_of(pairs) - 0.8 * len(self._liked.intersection(pairs))

        if len(starts) <= 3:
            ways = (tuple(sorted(zip(starts, each, strict=True))) for each in permutations(ends))
            return min(ways, key=price)
        pairs = []
        for start in starts:
            pairs.append(min(((start, end) for end in ends), key=lambda pair: price((pair,))))
            ends.remove(pairs[-1][1])
        return tuple(sorted(pairs))
