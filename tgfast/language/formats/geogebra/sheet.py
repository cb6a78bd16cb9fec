"""The points, lines and circles of a drawing: how each is said natively, and where it lies.

Each is computed in many samples at once. The first is the saved drawing. In the next few the free
points have moved a little, which tells what is so by necessity from what is so by accident. In the
rest they have moved far. None of these numbers becomes a hypothesis: they only choose the words.
"""

import cmath
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from tgfast.language.formats.geogebra.samples import COUNT, Samples, Value
from tgfast.language.formats.geogebra.syntax import UNDEFINED, Unreadable
from tgfast.language.limits import MAX_DRAWING_OBJECTS, MAX_DRAWING_STEPS, MAX_TOKENS

Kind: TypeAlias = Literal["point", "line", "circle"]

NEAR = slice(1, 7)
_SPREADS = (0, *[1e-3] * 6, *(0.05 * 40 ** (at / (COUNT - 8)) for at in range(COUNT - 7)))
_COINCIDING = 1e-8  # of the drawing's size; far below the square of the least spread


class Together(NamedTuple):
    """Points that are written as one word."""

    points: "tuple[Node, ...]"


Text: TypeAlias = "tuple[str | Node | Together, ...]"  # native text, before things have names


class Choice(NamedTuple):
    """Of two solutions: `nearer to` the mark, say, or on its `same_side` of a chord."""

    words: str
    mark: "Node"
    chord: "tuple[Node, ...]" = ()

    @property
    def points(self) -> "tuple[Node, ...]":
        return self.mark, *self.chord


@dataclass(eq=False)
class Node:
    kind: Kind
    word: str  # what made it, so that an idiom can be recognised
    text: Text
    inputs: "tuple[Node, ...]"
    compute: Callable[..., Value]  # from the values of the inputs
    value: Value = None
    number: int = 0  # its place in the order of construction
    centre: "Node | None" = None
    carrier: "Node | None" = None  # an earlier curve that is the same by construction
    assumption: Text = ()
    # If `compute` gives two solutions: the one in the drawing, and the words that choose it.
    root: int | None = None
    choice: Choice | None = None
    companions: "tuple[Node, ...]" = ()  # the further outputs of its call, which have no text
    probe: complex = field(default=0j, repr=False)  # a point's place in one sample

    @property
    def mentioned(self) -> "list[Node]":
        """What its clause names."""
        chosen = self.choice.points if self.choice else ()
        words = self.text or self.inputs[:1]
        return nodes_of((*words, *self.assumption, *chosen, *self.companions))


def text(template: str, *things: "str | Node | Together | Text") -> Text:
    first, *rest = template.split("{}")
    parts: list[str | Node | Together] = [first]
    for thing, after in zip(things, rest, strict=True):
        parts += [thing] if isinstance(thing, str | Node | Together) else thing
        parts.append(after)
    if len(parts) > MAX_TOKENS // 4:
        raise Unreadable("its formula is too long")
    return tuple(filter(None, parts))


def together(*points: Node) -> Together:
    return Together(points)


def nodes_of(words: Text) -> list[Node]:
    groups = ((w,) if isinstance(w, Node) else getattr(w, "points", ()) for w in words)
    return [node for group in groups for node in group]


def closure(nodes: Iterable[Node], parents: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """These and all that they rest on, in the order of construction."""
    found, waiting = set[Node](), [*nodes]
    while waiting:
        if (node := waiting.pop()) not in found:
            found.add(node)
            waiting += parents(node)
    return in_order(found)


def in_order(nodes: Iterable[Node]) -> list[Node]:
    return sorted(nodes, key=lambda node: node.number)


class Bound(NamedTuple):
    """That a meeting lies on a segment, a ray or an arc."""

    text: Text
    points: tuple[Node, ...]
    margin: Callable[..., Value]  # positive where it does

    def margins(self) -> Value:
        return self.margin(*(point.value for point in self.points))


class TooMuchWork(Exception):
    pass


class Sheet:
    def __init__(self, size: float) -> None:
        self.size = size
        self._spent = [0.0]  # which all the forks share
        self.nodes: dict[object, Node] = {}  # by definition, so that each is made once
        self.points: list[Node] = []
        self._on: dict[Node, tuple[Node, ...]] = {}  # a point's curves and a curve's points
        self._touching: frozenset[tuple[Node, Node]] = frozenset()
        self._roles: dict[str, object] = {}  # of the sliders that are in use
        # What the object in hand needs: of the figure, and as further goals. And what to tell.
        self.bounds: list[Bound] = []
        self.presupposed: list[Text] = []
        self.remarks: list[str] = []
        self.place: complex | None = None  # where it was saved, if it is a point

    def fork(self) -> "Sheet":
        """A copy on which a reading can be tried."""
        self.spend(1 + len(self.nodes) / 1000)
        other = copy(self)
        other.nodes, other.points, other._on = {**self.nodes}, [*self.points], {**self._on}
        other.bounds, other.presupposed, other.remarks = [], [], []
        return other

    def spend(self, steps: float) -> None:
        """A step takes about as long as one plain command."""
        self._spent[0] += steps
        if self._spent[0] > MAX_DRAWING_STEPS:
            raise TooMuchWork

    def noise(self) -> Value:
        """The same for the same drawing, and 0 in the first sample."""
        gauss = Random(len(self.nodes)).gauss
        return Samples([complex(gauss(0, each), gauss(0, each)) for each in _SPREADS])

    def constant(self, number: float) -> Value:
        return Samples([number] * COUNT)

    def add(self, node: Node, key: object = None, on: Iterable[Node] = ()) -> Node:
        """The node, or an earlier one with this key. It is incident with those that it is `on`."""
        self.spend(0.5)
        key = key or (node.word, *node.inputs)
        if key not in self.nodes:
            if len(self.nodes) >= 4 * MAX_DRAWING_OBJECTS:
                raise Unreadable("the drawing has too many objects")
            node.value = node.compute(*(each.value for each in node.inputs))
            node.value = node.value if node.root is None else node.value[node.root]
            self._check(node)
            node.number, self.nodes[key] = len(self.nodes), node
            if node.kind == "point":
                node.probe = complex(node.value[1])
                self.points.append(node)
        node = self.nodes[key]
        for other in on:
            self.join(*((node, other) if node.kind == "point" else (other, node)))
        return node

    def _check(self, node: Node) -> None:
        places = [node.value] if node.kind == "point" else node.value
        if not all(abs(each[0]) < self.size * 1e9 for each in places) or (
            places[1:] and not abs(places[1][0] - places[0][0]) > self.size * _COINCIDING
        ):
            raise Unreadable(UNDEFINED)
        if not any(map(cmath.isfinite, places[-1][NEAR])):
            raise Unreadable("it exists only by an accident of the drawing")

    def join(self, point: Node, curve: Node) -> None:
        curve = curve.carrier or curve
        if curve not in self._on.get(point, ()):
            self._on[point] = (*self._on.get(point, ()), curve)
            self._on[curve] = (*self._on.get(curve, ()), point)

    def employ(self, slider: str, role: object) -> None:
        """Each role has free points of its own, and would forget that the number is the same."""
        if self._roles.get(slider, role) != role:
            raise Unreadable(f"tgfast cannot tie it to the other use of the slider `{slider}`")
        self._roles = self._roles | {slider: role}

    def touch(self, straight: Node, circle: Node) -> Node:
        """Enters the line as a tangent by construction, and returns it."""
        self._touching |= {(straight.carrier or straight, circle.carrier or circle)}
        return straight

    def touches(self, straight: Node, circle: Node) -> bool:
        return (straight.carrier or straight, circle.carrier or circle) in self._touching

    def points_on(self, curve: Node) -> tuple[Node, ...]:
        """By construction."""
        points = self._on.get(curve.carrier or curve, ())
        self.spend(len(points) / 500)
        return points

    def curves_through(self, kind: Kind, points: Sequence[Node]) -> list[Node]:
        first, *others = (self._on.get(point, ()) for point in points)
        self.spend(sum(map(len, (first, *others))) / 500)
        shared = set(first).intersection(*others)
        return [curve for curve in first if curve.kind == kind and curve in shared]

    def shared_points(self, one: Node, other: Node) -> list[Node]:
        theirs = {*self.points_on(other)}
        return [point for point in self.points_on(one) if point in theirs]

    def vanishes(self, gap: Value, scale: Value = None) -> bool:
        """Whether a length is 0 wherever the free points are moved a little."""
        self.spend(0.3)
        size = self.size + (abs(Samples(scale[NEAR])) if scale else 0)
        misses = abs(Samples(gap[NEAR])) / size
        return any(m < _COINCIDING for m in misses) and not any(m >= _COINCIDING for m in misses)

    def point_at(self, place: Value) -> Node | None:
        """The first point that is always there."""
        self.spend(len(self.points) / 500)
        probe, reach = complex(place[1]), 1e-6 * self.size
        near = (each for each in self.points if not abs(each.probe - probe) > reach)
        return next((each for each in near if self.vanishes(each.value - place)), None)

    def presuppose_on(self, point: Node, curve: Node) -> None:
        """What only the numbers show is no hypothesis. It must be proved with the goal."""
        if point not in self.points_on(curve):
            self.presupposed.append(text("{} on {}", point, curve))
