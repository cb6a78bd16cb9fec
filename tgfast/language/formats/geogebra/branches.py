"""Words for the drawing's choice between two solutions, such as `nearer to A`.

Any point that is nearer to one of the two will do: the words then choose exactly one in every
figure, and the saved one in the drawing. So does a side of a chord that the line bisects. But far
from the drawing they differ. The best are those under which its equal angles stay equal.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, product

import numpy as np

from tgfast.language import plane
from tgfast.language.formats.geogebra.meetings import OTHER
from tgfast.language.formats.geogebra.primitives import gap
from tgfast.language.formats.geogebra.sheet import NEAR, Bound, Choice, Node, Value, closure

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
        node.choice = _best(node, marks[node], nodes[nodes.index(node) + 1 :], named, bounds)
        _compute(nodes[nodes.index(node) :])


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
    return ((mark - a) / (b - a)).imag * np.sign(plane.signed_area(a, b, roots[0]))


def _takes_first(node: Node, roots: Value, choice: Choice | None) -> Value:
    if choice is None:
        return node.root == 0
    return (_lead(roots, choice) > 0) == (choice.words in (NEARER, _SAME))


def _compute(nodes: Sequence[Node]) -> None:
    for node in nodes:
        node.value = _roots(node)
        if node.root is not None:
            node.value = np.where(_takes_first(node, node.value, node.choice), *node.value)


def _marks(node: Node, named: Sequence[Node], shown: Collection[Node]) -> Iterator[Choice]:
    """First the points that it rests on. No mark may bring a point that only some figures have."""
    own, roots = {*closure(node.inputs, _parents)}, _roots(node)
    earlier = [p for p in own.union(named) if p.kind == "point" and p.number < node.number]
    earlier.sort(key=lambda point: (point not in shown, point not in own, point.number))
    earlier = earlier[:_MOST_MARKS]
    chords = [ends for ends in combinations(earlier, 2) if _is_halved(node, *ends)][:1]
    for chord, mark in product((*chords, ()), earlier):
        lead = _lead(roots, choice := Choice("", mark, chord))
        if abs(lead[0]) > _CLEAR and (abs(lead) < _EQUAL).sum() < 2:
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
    return not (abs(np.array(misses)) > _EQUAL * radius).any()


def _is_second(node: Node) -> bool:
    return node.choice is not None and node.choice.words == OTHER


def _always_exists(node: Node) -> bool:
    return (node.root is None or _is_second(node)) and not node.assumption


def _best(
    node: Node,
    marks: list[Choice],
    later: Sequence[Node],
    named: Sequence[Node],
    bounds: Sequence[Bound],
) -> Choice:
    moved = {node: None}
    for each in later:
        if not moved.keys().isdisjoint(_parents(each)):
            moved[each] = None
    followers = [each for each in later if each in moved]
    own = [node, *(each for each in named if each in moved)][: _MOST_POINTS // 2]
    points = [*dict.fromkeys([*own, *(each for each in named if each not in moved), *named])]
    del points[_MOST_POINTS:]
    pairs = _equal_pairs(_measures(points))
    roots, kept, within = _roots(node), [], []
    for root in roots:
        node.value = root
        _compute(followers)
        kept.append(abs(np.subtract(*_measures(points)[pairs])))
        inside = (b.margin(*(p.value for p in b.points)) > 0 for b in bounds if b.points[0] is node)
        within.append(sum(inside, np.zeros(root.shape[-1])))
    is_known = np.isfinite(kept[0] + kept[1])
    counts = [((each < _EQUAL) & is_known).sum(axis=0) for each in kept]

    def faults(choice: Choice) -> tuple[int, int]:
        sign = np.where(_takes_first(node, roots, choice), 1, -1)
        lost, outside = (((a - b) * sign < 0).sum() for a, b in (counts, within))
        return lost // 2, outside // 4

    return min(marks, key=faults)


def _measures(points: Sequence[Node]) -> Value:
    """A row for each angle among the points, modulo 180° and without its sign.

    Ordinary angles, directions modulo 90° and lengths follow, each kind in a range of its own.
    """
    places = np.array([point.value for point in points])
    triples = np.array([*combinations(range(len(points)), 3)], int).reshape(-1, 3).T
    a, b, c = places[np.concatenate([np.roll(triples, by, axis=0) for by in range(3)], axis=1)]
    sides = np.subtract(*places[np.array(np.triu_indices(len(points), 1))])
    angles = abs(np.angle(((c - b) / (a - b)) ** 2))
    return np.concatenate(
        [
            angles,
            abs(np.angle((c - b) / (a - b))) + 20,
            np.angle(sides**4) + 10,
            np.log(abs(sides)) + 1000,
        ]
    )


def _equal_pairs(measures: Value) -> Value:
    """The rows of pairs that are equal near the drawing."""
    order = np.argsort(measures[:, 1])
    pairs = np.array([order[:-1], order[1:]])
    return pairs[:, (abs(np.subtract(*measures[pairs][..., NEAR])) < _EQUAL / 10).all(axis=1)]
