"""Gives the nodes of a drawing their names, and writes their clauses in the native language."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from tgfast.language import plane
from tgfast.language.action_checks import is_construction
from tgfast.language.errors import InputError
from tgfast.language.formats.geogebra.branches import NEARER
from tgfast.language.formats.geogebra.drawing import Entry
from tgfast.language.formats.geogebra.meetings import OTHER
from tgfast.language.formats.geogebra.sheet import Bound, Node, Text, Together, closure, text
from tgfast.language.formats.geogebra.things import Part
from tgfast.language.formats.native import choices
from tgfast.language.formats.native.expressions import is_quantity
from tgfast.language.formats.native.tokens import is_points, split_word
from tgfast.language.names import spelled

_LETTERS = {"Circumcenter": "O", "InCenter": "I", "ExCenter": "J", "MidPoint": "M", "Foot": "F"}
_SAFE = re.compile(r"[^\W\d_](_?[0-9]+|_\w)?'*")  # names that are easy to read side by side
_KEYWORDS = {
    *("or", "on", "and", "not", "iff", "pi", "π", "sin", "cos", "to", "than", "from", "line"),
    *("observe", "vary", "reserved", "similarly", "part", "format", *choices.WORDS),
}


class Clause(NamedTuple):
    text: str
    node: Node | None = None  # that it defines or restricts


def mentioned(nodes: Iterable[Node]) -> list[Node]:
    """With all that their clauses name."""
    return closure(nodes, lambda node: node.mentioned)


def labels_of(entries: Iterable[Entry]) -> dict[Node, Entry]:
    """Of several labels for one node the first that is visible, or else the first."""
    labels: dict[Node, Entry] = {}
    for entry in sorted(entries, key=lambda each: not each.saved.is_visible):
        if isinstance(entry.thing, Node):
            labels.setdefault(entry.thing, entry)
    return labels


class Script:
    """Points keep their labels. A line through two points is written by them."""

    def __init__(
        self, nodes: Sequence[Node], labels: dict[Node, Entry], taken: Iterable[str]
    ) -> None:
        self._labels, self._taken = labels, {*taken}
        self.names = {n: labels[n].label for n in nodes if n.kind == "point" and n in labels}
        self._words = {*self.names.values()}
        for node in nodes:
            if node.kind == "point" and node not in labels:
                self.names[node] = self._fresh(_LETTERS.get(node.word, "X"))
        self._points = {*self.names.values()}
        uses = Counter(each for node in nodes for each in node.mentioned)
        for node in (each for each in nodes if each.kind != "point" and each.word != "line"):
            is_plain = all(each.kind == "point" or each.word == "line" for each in node.mentioned)
            if node in labels or uses[node] > 1 or not is_plain:
                label = labels[node].label if node in labels else ""
                self.names[node] = self._curve_name(label, node.kind)

    def _fresh(self, letter: str) -> str:
        names = (f"{letter}{number}" for number in count(1))
        name = next(n for n in names if n not in self._taken and not is_points(n, self._words))
        self._taken.add(name)
        self._words.add(name)
        return name

    def _curve_name(self, label: str, kind: str) -> str:
        is_word = label.lower() in _KEYWORDS or is_quantity(label) or is_construction(label)
        others = self._taken - {label} | self._words
        if not label or spelled(label) != label or is_word or is_points(label, others):
            return self._fresh("l" if kind == "line" else "w")
        self._words.add(label)
        return label

    def write(self, words: Text) -> str:
        return "".join(map(self._written, words))

    def _written(self, part: str | Node | Together) -> str:
        if isinstance(part, Together):
            return self._word(part.points) or " ".join(map(self._written, part.points))
        if isinstance(part, str):
            return part
        if part in self.names:
            return spelled(self.names[part])
        return (part.word == "line" and self._word(part.inputs)) or self.write(part.text)

    def _word(self, points: Sequence[Node]) -> str:
        """Empty if it could be misread."""
        names = tuple(self.names[point] for point in points)
        word = "".join(names)
        try:
            is_clear = split_word(word, self._words) == names
        except InputError:
            return ""
        is_safe = all(_SAFE.fullmatch(name) and name[0].isupper() for name in names)
        return word if is_clear and is_safe and word.lower() not in _KEYWORDS else ""

    def definitions(
        self, nodes: Sequence[Node], bounds: Iterable[Bound], are_hints: bool = False
    ) -> Iterator[Clause]:
        corners = [] if are_hints else _triangle(nodes)
        if corners:
            yield Clause(f"{', '.join(map(self._written, corners))} = Triangle()", corners[0])
        waiting: dict[Node, dict[str, None]] = {}
        for bound in bounds:
            last = max(bound.points, key=lambda point: point.number)
            waiting.setdefault(last, {})[self.write(bound.text)] = None
        twins = {one: other for one, other in twins_of(nodes).items() if one in nodes}
        made_earlier = {*corners, *twins.values()}
        for node in (each for each in nodes if each in self.names):
            if node.text and node not in made_earlier:
                outputs = [node, *node.companions, *([twins[node]] if node in twins else [])]
                words, condition = self._choice(node, are_hints)
                clause = f"{', '.join(map(self._written, outputs))} = {self.write(node.text)}"
                yield Clause("auxiliary " * are_hints + clause + words, node)
                if condition:
                    yield Clause(f"where {condition}", node)
            if node.assumption and not are_hints:  # or it would be a hypothesis
                yield Clause(f"assume {self.write(node.assumption)}", node)
            if node in waiting:
                yield Clause(f"where {', '.join(waiting[node])}", node)

    def _choice(self, node: Node, is_hint: bool) -> tuple[str, str]:
        """Words after its call, or else a condition. A hint is chosen by its coordinates."""
        if not node.choice or (is_hint and node.choice.words != OTHER):
            return "", ""
        words, mark, chord = node.choice
        if chord:
            return "", self.write(text(f"{words}({{}}, {{}}, {{}})", node, mark, Together(chord)))
        if not node.companions:
            return f" {words} {self._written(mark)}", ""
        ours, other = (self._written(Together((mark, p))) for p in (node, node.companions[1]))
        return "", f"{ours} {'<' if words == NEARER else '>'} {other}"

    def strokes(self, entries: Iterable[Entry]) -> Iterator[Clause]:
        """The segments, rays, arcs and lines through two points that the drawing shows."""
        for entry in entries:
            thing = entry.thing
            if isinstance(thing, Part) or (isinstance(thing, Node) and thing.word == "line"):
                points = thing.points if isinstance(thing, Part) else thing.inputs
                if all(point in self.names for point in points):
                    name = self._curve_name(entry.label, "line")
                    yield Clause(f"{name} = {self.write(thing.text)}")

    def places(self) -> Iterator[Clause]:
        for node, name in self.names.items():
            if node.kind == "point":
                saved = self._labels[node].saved.place if node in self._labels else None
                place = complex(node.value[0]) if saved is None else saved
                yield Clause(f"place {spelled(name)} ({place.real!r}, {place.imag!r})", node)


def twins_of(nodes: Sequence[Node]) -> dict[Node, Node]:
    """For a meeting that `nearer to` chooses, the other one. One clause must make them both."""
    pairs = ((n.choice.mark, n) for n in nodes if n.choice and n.choice.words == OTHER)
    return {
        first: second
        for first, second in pairs
        if first.text == second.text
        if not first.choice or first.choice.words != OTHER
    }


def _triangle(nodes: Sequence[Node]) -> list[Node]:
    """The first three free points, if they make a clear triangle in the drawing."""
    corners = [node for node in nodes if node.word == "Free"][:3]
    if len(corners) < 3:
        return []
    a, b, c = (corner.value[0] for corner in corners)
    spread = abs(a - b) ** 2 + abs(b - c) ** 2 + abs(c - a) ** 2
    return corners if abs(plane.signed_area(a, b, c)) > 1e-2 * spread else []
