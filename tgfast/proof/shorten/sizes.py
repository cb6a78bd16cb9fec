"""The sizes of the angles and ratios that a fact speaks of, in the figure.

A chase that follows one size from link to link is easy to read. With each further size its lines
become sums or products, which must be regrouped.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import permutations, product

from tgfast.language.facts import Fact, Points, Relation

Sizes = frozenset[int]
_Segment = Sequence[str]
_GRAIN = 1e6


def sizes_in(fact: Fact, points: Points, is_angles: bool) -> Sizes:
    """An angle counts as its complement does, and a ratio as its double. Right angles have none."""
    sizes = set()
    for (a, b), (c, d) in _compared(fact):
        one, other = (complex(*points[q]) - complex(*points[p]) for p, q in ((a, b), (c, d)))
        if one and other:
            quotient = cmath.log(one / other)
            turn = 2 * quotient.imag if is_angles else math.pi / math.log(2) * quotient.real
            sizes.add(round(_GRAIN * abs(math.sin(turn))))
    return frozenset(sizes - {0})


def _compared(fact: Fact) -> Iterator[tuple[_Segment, _Segment]]:
    """Nothing if the fact only puts one segment in the place of another."""
    ends = fact.points
    terms: list[tuple[float, _Segment]]
    if isinstance(fact, Relation):
        terms = [(float(count), segment) for count, segment in fact.terms if len(segment) == 2]
    else:
        terms = [(count, ends[2 * at : 2 * at + 2]) for at, count in enumerate(fact.kind.weights)]
        if fact.name == "cyclic":
            yield from (((a, b), (a, c)) for a, b, c in permutations(ends[:4], 3) if b < c)
        elif "△" in fact.kind.form:
            yield from (((a, b), (a, c)) for a, b, c in permutations(ends[:3]) if b < c)
            yield ends[:2], ends[3:5]
    if len(terms) > 2:
        yield from product((s for n, s in terms if n > 0), (s for n, s in terms if n < 0))
