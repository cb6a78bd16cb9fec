"""Says a problem from any language in the seventeen actions, as far as that can be done.

A statement may leave open what the actions must fix: which of two intersections, which arc, which
two altitudes. So there may be several translations. Points that cannot be said are left out, with
all that is built on them.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, permutations
from typing import NamedTuple, TypeVar

from tgfast.kernels.search.actions import KINDS, Role
from tgfast.kernels.search.canonical import defining_points
from tgfast.kernels.search.moves import MOST_POINTS
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.facts import Goal, Predicate
from tgfast.language.problem import Action, Call, Problem
from tgfast.store.records import ACTION_WIDTH, NO_POINT
from tgfast.store.vocabulary import ACTIONS, PREDICATES

_Option = TypeVar("_Option")

_MOST_TRANSLATIONS = 256
_FREE_SHAPES = ("Free", "Segment", "Triangle", "AcuteTriangle", "BaseAcuteTriangle")

# On the slots of the table of constructions. A bar separates alternatives.
_IN_CIRCLE = "I InCenter A B C; X Foot B I C; Y Foot C I A; Z Foot A I B"
_MEDIAL = "X MidPoint B C; Y MidPoint C A; Z MidPoint A B"
_RECIPES = {
    "OrthoCenter": " | ".join(
        f"D Foot {b} {a} {c}; E Foot {a} {b} {c}; X IntersectLineLine {a} D {b} E"
        for a, b, c in ("ABC", "BCA", "CAB")
    ),
    "InCircle": _IN_CIRCLE,
    "Centroid": " | ".join(
        f"{_MEDIAL}; G IntersectLineLine {medians}" for medians in ("A X B Y", "B Y C Z", "C Z A X")
    ),
    "NinePointCenter": f"{_MEDIAL}; N CircumscribedCircle X Y Z",
    "Reflect": "F Foot A P B; X ExtendEqual P F",
    "Parallelogram": "M MidPoint A C; X ExtendEqual B M",
    "Translate": "M MidPoint P B; X ExtendEqual A M",
}
# Each of these ends in the two points that name its line, or its centre and a point of it.
_LINES = {
    "OnLine": "A B",
    "OnRay": "A B",
    "OnOppositeRay": "A B",
    "AnyPoint": "A B",
    "OnPerpendicular": "F Foot A P B; P F",
    "OnBisector": "I InCenter A B C; B I",
}
_CIRCLES = {
    "OnCircle": "O A",
    "OnCircumcircle": "O CircumscribedCircle A B C; O A",
    "OnDiameterCircle": "O MidPoint A B; O A",
}


class Translation(NamedTuple):
    actions: bytes
    goals: list[tuple[int, bytes]]  # predicates with their points
    left_out: list[Action]
    numbers: dict[str, int]  # of the named points; the actions may make others too


class _UnsayableError(Exception):
    pass


def translations(problem: Problem, with_auxiliaries: bool = False) -> Iterator[Translation]:
    """None unless the figure grows from a triangle of which nothing is assumed."""
    actions = (*problem.actions, *(problem.auxiliaries if with_auxiliaries else ()))
    pending: list[list[int]] = [] if problem.assumptions else [[]]
    for choices in islice(pending, _MOST_TRANSLATIONS):  # grows while it is read
        writer = _Writer(choices)
        left_out = [action for action in actions if not writer.write(action)]
        if len(writer.corners) < 3:
            return
        said = [part for goal in problem.goals for part in writer.goals(goal)]
        yield Translation(writer.rows, said, left_out, writer.numbers)
        pending += writer.other_choices


class _Writer:
    """One translation. It follows the given choices, and takes the first option after them."""

    def __init__(self, choices: list[int]) -> None:
        self.rows = bytes([0, *[NO_POINT] * (ACTION_WIDTH - 1)])
        self.corners: list[str] = []
        self.other_choices: list[list[int]] = []
        self._given, self._made = choices, list[int]()
        self.numbers: dict[str, int] = {}
        self._point_count = 3
        self._outputs: dict[tuple[int, ...], list[int]] = {}
        self._is_clockwise: bool | None = None

    def write(self, action: Action) -> bool:
        try:
            outputs = self._outputs_of(action)
        except _UnsayableError:
            return False
        self.numbers.update(zip(action.outputs, outputs, strict=True))
        return True

    def goals(self, goal: Goal) -> Iterator[tuple[int, bytes]]:
        if not isinstance(goal, Predicate) or not set(goal.points) <= self.numbers.keys():
            return
        name, points = goal.name, [self.numbers[point] for point in goal.points]
        parts: list[Sequence[int]] = [points]
        if name in ("coll", "cyclic"):
            parts = list(combinations(dict.fromkeys(points), 3 if name == "coll" else 4))
        elif name == "circle":
            name, centre = "cong", points[0]
            parts = [(centre, a, centre, b) for a, b in combinations(points[1:], 2)]
        elif name == "contri":
            name = "simtri"
        elif name in ("perp", "para", "eqangle"):
            lines = (self._line(*points[i : i + 2]) for i in range(0, len(points), 2))
            parts.append([point for line in lines for point in line])
        if name in PREDICATES:
            yield from ((PREDICATES.index(name), bytes(part)) for part in parts)

    def _choose(self, options: Sequence[_Option]) -> _Option:
        if not options:
            raise _UnsayableError
        if len(self._made) < len(self._given):
            self._made.append(self._given[len(self._made)])
        else:
            self.other_choices += [[*self._made, other] for other in range(1, len(options))]
            self._made.append(0)
        return options[self._made[-1]]

    def _outputs_of(self, action: Action) -> Sequence[int]:
        if not set(action.inputs) <= self.numbers.keys():
            raise _UnsayableError
        if len(action.calls) == 2 and len(action.outputs) == 1:
            return [self._meet(*action.calls)]
        if len(action.calls) != 1:
            raise _UnsayableError
        (call,) = action.calls
        name = call.construction
        if name in _FREE_SHAPES:
            return self._corners(action.outputs, name)
        if name in ACTIONS:
            return self._add(name, *self._inputs(call))
        if name in _RECIPES:
            slots = self._follow(self._choose(_RECIPES[name].split("|")).split(";"), call)
            return [slots[slot] for slot in CONSTRUCTIONS[name].outputs.split()]
        if name in _LINES:
            return self._add("AnyPoint", *self._curve(call))
        centre, rim = self._curve(call)
        ends = self._choose(list(permutations(defining_points(self.rows, centre, 1 << rim), 2)))
        return self._add("AnyArc", *ends, centre)

    def _corners(self, names: Sequence[str], shape: str) -> range:
        if len(self.corners) + len(names) > 3:
            raise _UnsayableError
        if shape == ACTIONS[0]:
            self._is_clockwise = True
        self.corners += names
        return range(len(self.corners) - len(names), len(self.corners))

    def _inputs(self, call: Call) -> list[int]:
        return [self.numbers[name] for name in call.inputs]

    def _follow(self, recipe: Sequence[str], call: Call) -> dict[str, int]:
        names = CONSTRUCTIONS[call.construction].inputs.split()
        slots = dict(zip(names, self._inputs(call), strict=True))
        for output, name, *inputs in map(str.split, recipe):
            (slots[output],) = self._add(name, *(slots[slot] for slot in inputs))
        return slots

    def _curve(self, call: Call) -> tuple[int, int]:
        if call.construction not in _LINES | _CIRCLES:
            raise _UnsayableError
        *recipe, ends = (_LINES | _CIRCLES)[call.construction].split(";")
        slots = self._follow(recipe, call)
        first, second = ends.split()
        return slots[first], slots[second]

    def _line(self, a: int, b: int) -> list[int]:
        return defining_points(self.rows, -1, 1 << a | 1 << b) or sorted((a, b))

    def _on_line(self, a: int, b: int) -> list[int]:
        line = self._line(a, b)
        return [p for p in range(self._point_count) if p in line or self._line(p, line[0]) == line]

    def _on_circle(self, centre: int, rim: int) -> list[int]:
        return [
            point
            for point in range(self._point_count)
            if point == rim or defining_points(self.rows, centre, 1 << rim | 1 << point)
        ]

    def _meet(self, one: Call, other: Call) -> int:
        for first, second in ((one, other), (other, one)):
            if (point := self._named_meeting(first, second)) is not None:
                return point
        if one.construction in _CIRCLES:
            one, other = other, one
        (a, b), (c, d) = self._curve(one), self._curve(other)
        if other.construction in _LINES:
            return self._add("IntersectLineLine", a, b, c, d)[0]
        is_line = one.construction in _LINES
        members = self._on_line(a, b) if is_line else self._on_circle(a, b)
        shared = [point for point in members if point in self._on_circle(c, d)]
        if not shared:
            name = "IntersectLineCircleOff" if is_line else "IntersectCircleCircle"
            return self._choose(self._add(name, a, b, c, d))
        unnamed = [point for point in shared if point not in self.numbers.values()]
        if len(shared) > 1 and unnamed:  # an earlier action has made both intersections
            return self._choose(unnamed)
        if is_line:
            return self._add("IntersectLineCircleOn", a if a != shared[0] else b, shared[0], c)[0]
        return self._add("ExtendEqual", shared[0], *self._add("Foot", a, shared[0], c))[0]

    def _named_meeting(self, first: Call, second: Call) -> int | None:
        """Where one action says what the two loci do."""
        names, p, q = (first.construction, second.construction), *map(self._inputs, (first, second))
        if names == ("OnPerpBisector",) * 2 and len({*p, *q}) == 3:
            return self._add("CircumscribedCircle", *{*p, *q})[0]
        if names == ("OnBisector",) * 2 and set(p) == set(q):
            return self._add("InCenter", *p)[0]
        if names == ("OnAngleCopy",) * 2 and p[0] == p[3] != q[0] == q[3]:
            if set(p[:3]) == set(q[:3]) and p[4] == q[4]:
                return self._add("IsogonalConjugate", *p[:3], p[4])[0]
        elif names[0] in _CIRCLES and names[1] == "OnPerpBisector":
            centre, rim = self._curve(first)
            if set(q) <= set(self._on_circle(centre, rim)):
                return self._add("MidArc", *self._choose((q, q[::-1])), centre)[0]
        if _LINES.get(names[0]) != "A B":
            return None
        line = self._on_line(*p)
        if names[1] == "OnPerpBisector" and set(q) <= set(line):
            return self._add("MidPoint", *q)[0]
        if names[1] == "OnPerpendicular" and set(q[1:]) <= set(line):
            return self._add("Foot", p[0], q[0], p[1])[0]
        if names[1] == "OnTangent":
            q = [q[0], *q]
        elif names[1] not in ("OnPerpendicular", "OnParallel"):
            return None
        guide = self._on_line(*q[1:])
        for corner in (point for point in guide if point in line):
            far = p[0] if p[0] != corner else p[1]
            if names[1] == "OnParallel":
                return self._add("Para", q[0], q[1] if q[1] != corner else q[2], corner, far)[0]
            if q[0] in guide:
                return self._add("Perpendicular", q[0], corner, far)[0]
        return None

    def _add(self, name: str, *given: int) -> list[int]:
        """The outputs of this action. Its curves are named by the points that define them."""
        number, inputs = ACTIONS.index(name), list(given)
        kind, is_reversed = KINDS[number], False
        for slot, (role, anchor) in enumerate(kind.roles):
            point, held = given[slot], given[anchor]
            if role != Role.EXACT and point == held:
                raise _UnsayableError
            if role == Role.LINE and slot < anchor and {point, held} != {*self._line(point, held)}:
                inputs[slot], inputs[anchor] = self._line(point, held)
                is_reversed = kind.output_count == 2 and self._choose((False, True))
            elif role == Role.ALONG:
                inputs[slot] = min(set(self._line(point, held)) - {held})
            elif role == Role.RIM:
                inputs[slot] = min(defining_points(self.rows, held, 1 << point), default=point)
        if kind.reflected != kind.spellings[0]:
            if self._is_clockwise is None:
                self._is_clockwise = self._choose((False, True))
            if not self._is_clockwise:
                inputs = [inputs[slot] for slot in kind.reflected.order]
                is_reversed = kind.reflected.swaps_outputs
        row, swaps = min(
            ((number, *(inputs[slot] for slot in order)), swaps) for order, swaps in kind.spellings
        )
        if kind.is_free or row not in self._outputs:
            self._append(row, kind.output_count)
        return self._outputs[row][:: -1 if swaps != is_reversed else 1]

    def _append(self, row: tuple[int, ...], output_count: int) -> None:
        end = self._point_count + output_count
        if max(end, len(self.rows) // ACTION_WIDTH + 1) > MOST_POINTS:
            raise _UnsayableError
        self.rows += bytes(row).ljust(ACTION_WIDTH, bytes([NO_POINT]))
        self._outputs[row] = list(range(self._point_count, end))
        self._point_count = end
