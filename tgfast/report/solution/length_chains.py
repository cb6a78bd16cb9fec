"""Chases of ratios, lengths and squares: a chain if its expressions stay short, else a list."""

from collections.abc import Collection, Iterator, Sequence

from tgfast.checker.interface import Row, combine
from tgfast.language.facts import Quantity
from tgfast.report.solution.chain import Chain, Line
from tgfast.report.solution.equalities import Equality, Offer, Used
from tgfast.report.solution.expressions import Expression, Lines, Sides

_BEAM = 12
_MOST_SIMPLE = 3  # equal lengths or sums of segments that one link applies
_MOST_FACTORS = 6  # in a line of a chain with sines
_MOST_FOR_THIRDS = 6  # equalities


def length_chains(
    goals: Sequence[Sides], sides: Sides, used: Used, lines: Lines
) -> Iterator[Chain]:
    """The equalities that are `used` give the `sides`, which are a multiple of the first goal."""
    table, wanted = sides.left.table, goals[0].change(lines)[0]
    has_sines = any(len(variable) == 3 for _, each in used for variable in each.terms)
    if table != "length" and (len(used) > 1 or has_sines):
        offers = tuple(_plainest(each, weight) for weight, each in used)
        price = 3 + sum(len(each.terms) * 0.7 for _, each in used)
        is_weighted = sides != goals[0] or any(abs(weight) > 1 for weight, _ in used)
        yield Chain((Line(goals[0].left), Line(goals[0].right, offers)), price, True, is_weighted)
    forms = [sides]
    if sides == goals[0]:
        forms = [each if each.change(lines)[0] == wanted else each.swapped for each in goals]
    if table == "log" and len(wanted) == 2 <= len(used) <= _MOST_FOR_THIRDS:
        # Equal lengths often have equal ratios to a third, or else a ratio that comes to 1.
        left, right = sides
        for third in dict.fromkeys(v for _, each in used for v in each.terms if v not in wanted):
            forms.append(
                Sides(*(side._replace(terms=(*side.terms, (-1, third))) for side in sides))
            )
        ratio = left._replace(terms=(*left.terms, *right.inverse.terms))
        forms.append(Sides(ratio, right._replace(terms=())))
    if has_sines and sides == goals[0]:
        yield from _of_sines(sides, used, lines)
    for form in forms if not has_sines else ():
        price, order = ordered(form, used, lines)
        yield Chain(tuple(_written(form, order, lines)), price + _detour(form, forms[0]))


def _of_sines(sides: Sides, used: Used, lines: Lines) -> Iterator[Chain]:
    """From one quotient to another. A link may apply the law of sines above and below at once."""
    left, right = sides
    terms = (*left.terms, *right.inverse.terms)
    above, below = ([term for term in terms if term[0] * sign > 0] for sign in (1, -1))
    for first in ((one, other) for one in above for other in below if len(terms) in (2, 4)):
        rest = left._replace(terms=tuple(term for term in terms if term not in first)).inverse
        form = Sides(left._replace(terms=first), right._replace(terms=rest.terms))
        _, order = ordered(form, used, lines)
        row, best = form.left.row(lines), {0: (0.0, [0])}  # the cheapest lines up to each place
        for at, (weight, equality) in enumerate(order, start=1):
            row = combine(1, row, weight, equality.terms)
            size = sum(map(abs, row.values()))
            starts = [i for i in best if at - i <= _MOST_SIMPLE and _can_join(order[i:at])]
            if starts and size <= _MOST_FACTORS:
                price, stops = min((best[i][0] + (at - i) ** 2, best[i][1]) for i in starts)
                best[at] = price + size**2 / 4, [*stops, at]
        if whole := best.get(len(order)):
            yield Chain(tuple(_written(form, order, lines, whole[1])), whole[0] / 5)


def _can_join(used: Used) -> bool:
    """Two laws of sines, or else one proportion at most among equal lengths and equal sines."""
    large = [each for _, each in used if len(each.terms) > 2]
    are_laws = all(any(len(variable) == 3 for variable in each.terms) for each in large)
    return len(large) < 2 or (are_laws and len(used) == 2)


def ordered(sides: Sides, used: Used, lines: Lines) -> tuple[float, Used]:
    """A beam search for the order whose expressions are shortest in all."""
    table, start = sides.left.table, sides.left.row(lines)
    beam: list[tuple[float, tuple[int, ...], Row]] = [(0.0, (), start)]
    for _ in used:
        best: dict[frozenset[int], tuple[float, tuple[int, ...], Row]] = {}
        for price, order, row in beam:  # cheapest first, and a set of moves fixes its row
            for index, (weight, equality) in enumerate(used):
                if index not in order and (key := frozenset((*order, index))) not in best:
                    after = combine(1, row, weight, equality.terms)
                    best[key] = price + _clutter(after, table), (*order, index), after
        beam = sorted(best.values(), key=lambda each: each[:2])[: _BEAM // (1 + len(used) // 8)]
    return beam[0][0] + _clutter(start, table), [used[index] for index in beam[0][1]]


def _written(sides: Sides, used: Used, lines: Lines, stops: Collection[int] = ()) -> Iterator[Line]:
    """With a line after each of these numbers of equalities, if they are given."""
    table, before = sides.left.table, sides.left
    row, constant = before.row(lines), before.constant
    forms = (sides, *(each.offers[0].form for _, each in used))
    terms = [points for form in forms for side in form for _, points in side.terms]
    spelling = {lines.quantity(points): points for points in reversed(terms)}
    yield Line(before)
    offers: list[Offer] = []
    fresh: set[tuple[str, ...]] = set()
    for at, (weight, equality) in enumerate(used):
        row = combine(1, row, weight, equality.terms)
        constant *= equality.constant**weight if table == "log" else 0
        offers.append(_plainest(equality, weight))
        fresh.update(equality.terms)
        if at + 1 == len(used):
            break
        pair = (equality, used[at + 1][1])
        are_lengths = all(len(each.terms) == 2 for each in pair)
        is_apart = fresh.isdisjoint(pair[1].terms)
        can_join = is_apart if table == "length" and not are_lengths else are_lengths
        can_join &= (is_apart or len(row) > 1) and len(offers) < _MOST_SIMPLE
        if at + 1 in stops if stops else not can_join:
            spelled = tuple((count, spelling.get(v, v)) for v, count in row.items())
            before = Expression(table, spelled, constant).aligned_with(before)
            yield Line(before, tuple(offers))
            offers, fresh = [], set()
    yield Line(sides.right, tuple(offers))


def _plainest(equality: Equality, weight: int) -> Offer:
    offer = equality.offers[0]
    is_ratio = (
        any(count < 0 for count, _ in offer.form.left.terms) and offer.form.left.table == "log"
    )
    turned = offer.form.inverse if is_ratio else offer.form.swapped
    return offer if weight > 0 else offer._replace(form=turned)


def _detour(form: Sides, goal: Sides) -> float:
    """The price of showing a goal in another form. A ratio that comes to 1 is a natural one."""
    return 0.0 if form == goal else 0.9 if form.right.terms else -0.5


def _clutter(row: Row, table: Quantity) -> float:
    size = sum(map(abs, row.values()))
    if table == "log":
        return (2.0, 1.0, 1.2, 2.6, 3.6)[size] if size < 5 else 1.3 * size
    if table != "direction":
        return len(row) + 2 * max(len(row) - 4, 0) * (table == "square")
    stray = sum(  # an angle whose lines do not meet at a named point is hard to see
        all(set(line).isdisjoint(other) for other in row if row[other] * count < 0)
        for line, count in row.items()
    )
    return len(row) + 0.8 * stray
