"""Words for the drawing's choice between two solutions, such as `nearer to A`.

Any point that is nearer to one of the two will do: the words then choose exactly one in every
figure, and the saved one in the drawing. So does a side of a chord that the line bisects. But far
from the drawing they differ. The best are those under which its equal angles stay equal.
"""

import operator
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, product

from tgfast.language import plane
from tgfast.language.formats.geogebra.measures import equal_measures, gaps_of
from tgfast.language.formats.geogebra.meetings import OTHER
from tgfast.language.formats.geogebra.primitives import gap
from tgfast.language.formats.geogebra.samples import Value, sampled, signed
from tgfast.language.formats.geogebra.sheet import Bound, Choice, Node, closure

NEARER, _FARTHER = "nearer to", "farther from"
_SAME, _OPPOSITE = "same_side", "opposite_side"
_MOST_MARKS = 24
_MOST_POINTS = 18  # whose angles are compared
_MOST_WEIGHED = 24  # choices; any further ones take the first words that fit
_CLEAR = 1e-3  # of the distance between the two solutions
_EQUAL = 1e-7


def word_choices(
    nodes: Sequence[Node], named: Sequence[Node], shown: Collection[Node], bounds: Sequence[Bound]
) -> None:
    """For the choices among these nodes.

    `named` are the points that have labels, the most important first. Some are `shown`.
    """
    choices = [node for node in nodes if node.root is not None and not _is_second(node)]
    marks = {}
    for node in choices:
        marks[node] = [*_marks(node, named, shown)]
        node.choice = next(iter(marks[node]), None)
    nodes = closure(
        [*nodes, *(m for each in marks.values() for c in each for m in c.points)], _parents
    )
    _compute(nodes)
    weighed = [node for node in choices if marks[node][1:]][:_MOST_WEIGHED]
    for node in weighed * min(len(weighed), 2):  # again, once the later choices are better
        followers = _followers(node, nodes)
        node.choice = _best(node, marks[node], followers, named, bounds)
        _compute([node, *followers])


def _followers(node: Node, nodes: Sequence[Node]) -> list[Node]:
    moved = {node: None}
    for each in nodes:
        if not moved.keys().isdisjoint(_parents(each)):
            moved[each] = None
    return [*moved][1:]


def _parents(node: Node) -> list[Node]:
    return [*node.inputs, *(node.choice.points if node.choice else ())]


def _roots(node: Node) -> Value:
    return node.compute(*(each.value for each in node.inputs))


def _lead(roots: Value, choice: Choice) -> Value:
    """Positive if the first solution is the nearer to the mark, or is on its side."""
    mark = choice.mark.value
    if not choice.chord:
        return (abs(roots[1] - mark) - abs(roots[0] - mark)) / abs(roots[0] - roots[1])
    a, b = (end.value for end in choice.chord)
    return signed(((mark - a) / (b - a)).imag, plane.signed_area(a, b, roots[0]))


def _takes_first(roots: Value, choice: Choice) -> Value:
    test = operator.gt if choice.words in (NEARER, _SAME) else operator.le
    return sampled(test, _lead(roots, choice), 0)


def _compute(nodes: Sequence[Node]) -> None:
    for node in nodes:
        node.value = _roots(node)
        if node.choice:
            is_first = _takes_first(node.value, node.choice)
            node.value = sampled(lambda test, a, b: a if test else b, is_first, *node.value)
        elif node.root is not None:
            node.value = node.value[node.root]


def _marks(node: Node, named: Sequence[Node], shown: Collection[Node]) -> Iterator[Choice]:
    """First the points that it rests on. No mark may bring a point that only some figures have."""
    own, roots = {*closure(node.inputs, _parents)}, _roots(node)
    earlier = [p for p in own.union(named) if p.kind == "point" and p.number < node.number]
    earlier.sort(key=lambda point: (point not in shown, point not in own, point.number))
    earlier = earlier[:_MOST_MARKS]
    chords = [ends for ends in combinations(earlier, 2) if _is_halved(node, *ends)][:1]
    for chord, mark in product((*chords, ()), earlier):
        lead = _lead(roots, choice := Choice("", mark, chord))
        if abs(lead[0]) > _CLEAR and sum(abs(each) < _EQUAL for each in lead) < 2:
            added = closure(choice.points, lambda each: () if each in own else _parents(each))
            if all(each in own or _always_exists(each) for each in added):
                alike, unlike = (_SAME, _OPPOSITE) if chord else (NEARER, _FARTHER)
                yield choice._replace(words=alike if (lead[0] > 0) == (node.root == 0) else unlike)


def _is_halved(node: Node, a: Node, b: Node) -> bool:
    """Whether AB is a chord of the circle that the line bisects, and so parts the two meetings."""
    straight, circle = node.inputs[0], node.inputs[-1]
    if straight.kind != "line":
        return False
    radius = abs(circle.value[1] - circle.value[0])
    if abs(gap(a.value, circle)[0]) > _EQUAL * radius[0]:
        return False
    misses = gap(a.value, circle), gap(b.value, circle), gap((a.value + b.value) / 2, straight)
    return not any(miss > _EQUAL for each in misses for miss in abs(each) / radius)


def _is_second(node: Node) -> bool:
    return node.choice is not None and node.choice.words == OTHER


def _always_exists(node: Node) -> bool:
    return (node.root is None or _is_second(node)) and not node.assumption


def _best(
    node: Node,
    marks: list[Choice],
    followers: Sequence[Node],
    named: Sequence[Node],
    bounds: Sequence[Bound],
) -> Choice:
    moved = {node, *followers}
    own = [node, *(each for each in named if each in moved)][: _MOST_POINTS // 2]
    points = [*dict.fromkeys([*own, *(each for each in named if each not in moved), *named])]
    del points[_MOST_POINTS:]
    pairs = equal_measures(points, moved)
    needed = {*closure(points, lambda each: _parents(each) if each in moved else ())}
    roots, gaps, within = _roots(node), [], []
    for root in roots:
        node.value = root
        _compute([each for each in followers if each in needed])
        gaps.append(gaps_of(pairs))
        inside = (bound.margins() for bound in bounds if bound.points[0] is node)
        within.append(sum((sampled(operator.gt, each, 0) for each in inside), 0 * root.real))
    # In each sample, by how much the first solution does better than the second.
    kept = sum((sampled(_advantage, *pair) for pair in zip(*gaps, strict=True)), 0 * roots[0].real)

    def faults(choice: Choice) -> tuple[int, int]:
        sign = 2 * _takes_first(roots, choice) - 1
        lost, outside = (sum(x < 0 for x in e * sign) for e in (kept, within[0] - within[1]))
        return lost // 2, outside // 4

    return min(marks, key=faults)


def _advantage(first: float, second: float) -> int:
    return (first < _EQUAL <= second) - (second < _EQUAL <= first)
