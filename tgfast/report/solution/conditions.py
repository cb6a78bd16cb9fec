"""The checker's conditions, as the last sentence of a solution."""

import re
from collections.abc import Iterable, Iterator

from tgfast.report.literal_statement import telling
from tgfast.report.prose import Math, Prose
from tgfast.report.solution.phrases import listed

_BETWEEN = re.compile(r"(.+) lies (inside|outside) segment (.+)")
# A point's name has no space, so it cannot pass for these words of the checker.
_KINDS = {
    "the order of points on lines": _BETWEEN,
    "which way parallel segments point": re.compile(r" point (the same way|opposite ways)$"),
    "the orientation of triangles": re.compile(r" are oriented | is (counter-)?clockwise$"),
    "which angles are acute": re.compile(r" (is|are)( both)? (acute|obtuse)$"),
    "the branch of each divided angle": re.compile(r" is within "),
    "which crossing of two curves a point is": re.compile(r" at the same crossing "),
    "the size of sums of angles": re.compile(r" (half turn|is not 180°|differ|differ by 180°)$"),
}
_MOST_ORDERS = 2


def readings(conditions: Iterable[str]) -> Iterator[Prose]:
    """What the steps take from the figure, by kind. The result keeps the whole list.

    A condition of no known kind is given in full, so that "only" stays true.
    """
    read = telling(conditions)
    orders = [match for each in read if (match := _BETWEEN.fullmatch(each))]
    items: list[Prose] = []
    if len(orders) <= _MOST_ORDERS:
        read = [each for each in read if not _BETWEEN.fullmatch(each)]
        items = [("that ", Math(m[1]), f" lies {m[2]} segment ", Math(m[3])) for m in orders]
    kinds = [(kind,) for kind, words in _KINDS.items() if any(map(words.search, read))]
    others = [each for each in read if not any(words.search(each) for words in _KINDS.values())]
    if items := [*kinds, *items, *(("that " + each,) for each in others)]:
        yield ("Degenerate cases aside, we read from the figure only ", *listed(items), ".")
