"""The expressions of a planned angle chase, with points for the lines of its angles."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, takewhile

from tgfast.report.solution.angle_chains import Plan, Sum, Turn, named_in, pairs_of
from tgfast.report.solution.chain import Line
from tgfast.report.solution.expressions import Angle, Expression, Lines, angle_of
from tgfast.report.solution.regroupings import Pair, polygons

_MOST_RENAMED = 6  # links in a chain that spells out each new name of an angle


def written(plan: Plan, lines: Lines, favoured: Sequence[str]) -> list[Line]:
    """From the left side to the right."""
    found = _Namer(plan, lines, favoured).chain(renames=True)
    if len(found) > _MOST_RENAMED + 1:
        found = _Namer(plan, lines, favoured).chain(renames=False)
    for at, (before, line) in enumerate(pairwise(found), start=1):
        if not line.offers:
            sums = (pairs_of(each.expression, lines) for each in (before, line))
            found[at] = line._replace(polygons=(*polygons(*sums),))
    return found


def without_renamed_ends(chain: Sequence[Line]) -> Sequence[Line]:
    """For the angles at a transversal, which need no particular names."""
    if chain[2:] and not chain[1].offers and len(chain[1].expression.terms) == 1:
        chain = chain[1:]
    if chain[2:] and not chain[-1].offers and len(chain[-2].expression.terms) == 1:
        chain = chain[:-1]
    return chain


class _Namer:
    """An angle keeps its name and place while it stays. A new one is named as it is next used."""

    def __init__(self, plan: Plan, lines: Lines, favoured: Sequence[str]) -> None:
        self._plan, self._lines, self._favoured = plan, lines, favoured
        self._coming = [
            named_in(turn.move.form.left, lines) if turn.move.form and turn.move.new else {}
            for turn in plan.turns
        ]
        self._coming.append(named_in(plan.sides.right, lines))
        self._names: dict[Pair, Angle] = named_in(plan.sides.left, lines)  # in their order

    def chain(self, renames: bool) -> list[Line]:
        left, right = self._plan.sides
        chain, now = [Line(left)], pairs_of(left, self._lines)
        for at, turn in enumerate(turns := self._plan.turns):
            joined = takewhile(lambda i: turns[i].joins, range(at + 1, len(turns)))
            coming = {pair: name for i in (*joined, at) for pair, name in self._coming[i].items()}
            is_renamed = any(self._names.get(p, a) != a for p, a in coming.items())
            renamed = None
            is_bare = not turn.move.form and len(now) == 1 and set(now[0][0]).isdisjoint(now[0][1])
            if turn.before != now or (renames and is_renamed and len(set(now)) == 1):
                order = self._in_succession(turn.before, now)
                constant = chain[-1].expression.constant
                before = self._spelled(order, turn.before, constant, at, coming)
                chain += [Line(before)] * (str(before) != str(chain[-1].expression))
            elif is_renamed and not turn.joins and len(set(now)) > 1:
                renamed = self._spelled([*self._names], now, chain[-1][0].constant, at, coming)
            # Two parallels at once spare the reader an angle that has no vertex.
            joins = turn.joins or (is_bare and at > 0 and not self._plan.turns[at - 1].move.form)
            earlier = chain.pop() if joins else Line(left, renamed=renamed)
            form, now = turn.move.form, turn.after
            news = named_in(form.right, self._lines) if form and turn.move.old else {}
            after = self._spelled(self._in_place(turn), now, turn.constant, at + 1, news)
            offers = (*earlier.offers, turn.move.offer)
            is_first = [*self._names][:1] == [*turn.move.new][:1] and len(now) > 1
            chain.append(Line(after, offers[:: -1 if is_first else 1], renamed=earlier.renamed))
        is_same = now == pairs_of(right, self._lines) and len(chain) > 1
        if is_same and (not renames or len(set(now)) > 1 or str(chain[-1][0]) == str(right)):
            return [*chain[:-1], chain[-1]._replace(expression=right)]
        return [*chain, Line(right)]

    def _in_place(self, turn: Turn) -> list[Pair]:
        order: list[Pair] = []
        for pair in self._names:
            order += [pair, *turn.move.new] if pair in turn.move.old else [pair]
        return [pair for pair in dict.fromkeys((*order, *turn.after)) if pair in turn.after]

    def _in_succession(self, pairs: Sum, before: Sum) -> list[Pair]:
        """Those that stay come first, and a new angle starts where the one before it ends."""
        order = [pair for pair in self._names if pair in pairs]
        rest = [pair for pair in dict.fromkeys(pairs) if pair not in order]
        starts = [start for start, _ in (*self._names, *before) if (start, _) not in order]
        while rest:
            ends = [end for _, end in order[-1:]]
            order.append(max(rest, key=lambda pair: (pair[0] in ends, pair[0] in starts[:1])))
            rest.remove(order[-1])
        return order

    def _spelled(
        self, order: list[Pair], pairs: Sum, constant: Fraction, at: int, news: dict[Pair, Angle]
    ) -> Expression:
        ahead = {pair: angle for each in self._coming[at:][::-1] for pair, angle in each.items()}
        known, counts = ahead | self._names | news, Counter(pairs)
        near = (point for angle in self._names.values() for point in angle)
        points = [*(point for point in near if point in self._favoured), *self._favoured]
        self._names = {
            pair: known.get(pair) or angle_of(*pair, self._lines, points) for pair in order
        }
        terms = tuple((counts[pair], angle) for pair, angle in self._names.items())
        return Expression("direction", terms, constant)
