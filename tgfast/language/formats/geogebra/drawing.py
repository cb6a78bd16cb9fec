"""Carries out a construction, step by step, and leaves out what cannot be read.

A command may have several solutions, also deep inside a formula or a tool of the user's. All the
ways are tried, and the one that puts the object where GeoGebra saved it is meant.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from statistics import median

from tgfast.language.formats.geogebra import claims, constructions, maps, shapes  # noqa: F401
from tgfast.language.formats.geogebra import primitives as make
from tgfast.language.formats.geogebra.archive import Construction, Saved, Step
from tgfast.language.formats.geogebra.quantities import number
from tgfast.language.formats.geogebra.sheet import Bound, Node, Sheet, Text
from tgfast.language.formats.geogebra.syntax import (
    LABEL,
    UNDEFINED,
    Expression,
    Unreadable,
    call,
    parse,
)
from tgfast.language.formats.geogebra.things import (
    Combination,
    Part,
    Quantity,
    Several,
    Slider,
    Thing,
    are_alike,
    is_as_saved,
    saved_circle,
)
from tgfast.language.formats.geogebra.vocabulary import COMMANDS, Made, apply
from tgfast.language.limits import MAX_NAME_LENGTH, MAX_TOOL_DEPTH
from tgfast.language.names import shortened

BUILT_IN = ("°", "π", "pi", "xAxis", "yAxis")
_MOST_WAYS = 256  # of one object


@dataclass
class Entry:
    """An object of the drawing, or a goal."""

    label: str
    saved: Saved
    uses: tuple[str, ...] = ()
    is_goal: bool = False
    thing: Thing | None = None
    bounds: list[Bound] = field(default_factory=list)
    presupposed: list[Text] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    cause: str = ""  # why it is left out
    culprit: str = ""  # the object that has that cause: itself, or one that it depends on


class Drawing:
    def __init__(self, construction: Construction, tools: Mapping[str, Construction]) -> None:
        self.entries: dict[str, Entry] = {}
        self.sheet = Sheet(_size(construction))
        self.tools = tools
        self._ways: list[list[int]] = []  # for each decision so far, the way taken and their number
        self._decided = 0
        for step in construction.steps:
            for index, label in enumerate(step.outputs):
                if label and label not in self.entries:
                    saved = construction.saved.get(label, Saved())
                    self.entries[label] = self.read(step, index, saved)

    def read(self, step: Step, index: int, saved: Saved) -> Entry:
        label = step.outputs[index]
        entry = Entry(label, saved, is_goal=_is_goal(step))
        self.sheet.spend(sum(map(len, step.inputs)) / 4)
        try:
            if (
                len(label) > MAX_NAME_LENGTH
                or not re.fullmatch(r"\S+", label)
                or not label.isprintable()
            ):
                raise Unreadable("its name is too long, or has spaces or invisible signs")
            if _is_free(step, saved):
                self._search(entry, lambda: self._free(label, saved))
                return entry
            expression = _expression(step)
            entry.uses = tuple(each for each in expression.labels() if each in self.entries)
            if lost := next((e for e in map(self.entries.get, entry.uses) if e and e.cause), None):
                return replace(entry, cause=lost.cause, culprit=lost.culprit)
            if saved.type == "point" and saved.coordinates and saved.place is None:
                raise Unreadable(UNDEFINED)
            things = {each: self.entries[each].thing for each in entry.uses}
            self._search(entry, lambda: self._output(expression, things, 0, index))
        except Unreadable as error:
            entry.cause, entry.culprit = str(error), label
        return entry

    def needed_by(self, entries: Iterable[Entry]) -> list[Entry]:
        """These, after the objects that GeoGebra needs for them."""
        entries = [*entries]
        labels = {label for entry in entries for label in entry.uses}
        for entry in reversed(self.entries.values()):
            if entry.label in labels:
                labels.update(entry.uses)
        return [*(each for each in self.entries.values() if each.label in labels), *entries]

    def _search(self, entry: Entry, attempt: Callable[[], Thing]) -> None:
        before, found, causes = self.sheet, list[tuple[Sheet, Thing]](), []
        for _ in self._all_ways():
            self.sheet = before.fork()
            self.sheet.place = entry.saved.place
            try:
                thing = attempt()
                if not is_as_saved(self.sheet, thing, entry.saved):
                    raise Unreadable("its construction does not put it where the file has it")
                found.append((self.sheet, thing))
            except Unreadable as error:
                causes.append(str(error))
            except ArithmeticError:
                causes.append(UNDEFINED)
        self.sheet = before
        if not found:
            is_void = any(x != x for x in (*entry.saved.coordinates, *entry.saved.matrix))
            raise Unreadable(UNDEFINED if is_void else min(causes, key=UNDEFINED.__eq__))
        sheet, thing = min(found, key=lambda each: (len(each[0].presupposed), len(each[0].nodes)))
        is_placed = isinstance(thing, Node) and entry.saved.place is not None and thing.word == "On"
        if not is_placed and not all(
            other is thing or are_alike(sheet, thing, other) for _, other in found
        ):
            raise Unreadable("it has several solutions, and the file does not show which is meant")
        self.sheet = sheet
        entry.thing = _as_set(thing, entry.saved)
        entry.bounds, entry.presupposed, entry.remarks = (
            sheet.bounds,
            sheet.presupposed,
            sheet.remarks,
        )

    def _all_ways(self) -> Iterator[None]:
        """Counts through the decisions, as an odometer does."""
        self._ways = []
        for _ in range(_MOST_WAYS):
            self._decided = 0
            yield
            while self._ways and self._ways[-1][0] + 1 == self._ways[-1][1]:
                self._ways.pop()
            if not self._ways:
                return
            self._ways[-1][0] += 1

    def _decide(self, count: int) -> int:
        if self._decided == len(self._ways):
            self._ways.append([0, count])
        self._decided += 1
        return self._ways[self._decided - 1][0]

    def _free(self, label: str, saved: Saved) -> Thing:
        sheet = self.sheet
        if saved.place is not None:
            return make.free_point(sheet, saved.place, label)
        if saved.type == "line" and saved.coordinates:
            return constructions.free_line(sheet, saved.coordinates, label)
        if saved.type in ("numeric", "angle") and saved.value:
            return Slider(label, saved.value[0])
        if saved.type == "conic" and saved.matrix and (circle := saved_circle(saved))[1] > 0:
            places = circle[0], circle[0] + circle[1] * (0.6 + 0.8j)
            return make.circle_about(
                sheet, *(make.free_point(sheet, p, (label, p)) for p in places)
            )
        if saved.type == "point":
            raise Unreadable(UNDEFINED)
        raise Unreadable(f"tgfast does not read a free {shortened(saved.type or 'object')}")

    def _output(
        self, expression: Expression, things: Mapping[str, Thing | None], depth: int, index: int = 0
    ) -> Thing:
        """One of the objects that an expression makes. A sum of points becomes a point."""
        made = self._made(expression, things, depth, index)
        if isinstance(made, Combination) and sum(made.weights.values()) == 1:
            return maps.point_of(self.sheet, made)
        return made

    def _made(
        self, expression: Expression, things: Mapping[str, Thing | None], depth: int, index: int = 0
    ) -> Thing:
        self.sheet.spend(0.3)
        kind, name = expression.kind, expression.name
        if kind == "number":
            return number(self.sheet, Fraction(name))
        if kind == "label":
            return things.get(name) or self._built_in(name)
        if name not in self.tools and name.lower() not in COMMANDS and name != ",":
            raise Unreadable(f"tgfast does not read the command `{shortened(name)}`")
        evaluate = self._made if name in ("+", "-", "*", "/") else self._output
        arguments = [evaluate(each, things, depth) for each in expression.arguments]
        # A tool may have the name of a command, and then its number of inputs tells them apart.
        tool = self.tools.get(name)
        if tool and (len(tool.inputs) == len(arguments) or name.lower() not in COMMANDS):
            return self._use(tool, arguments, depth + 1, index)
        made: Made = self._literal(arguments) if name == "," else apply(self.sheet, name, arguments)
        if isinstance(made, Several):
            return made.makers[self._decide(len(made.makers))]()
        if index >= len(made := made if isinstance(made, tuple) else (made,)):
            raise Unreadable(f"tgfast does not read this output of `{name}`")
        return made[index]

    def _built_in(self, name: str) -> Thing:
        if name not in BUILT_IN:
            raise Unreadable(f"the drawing has no object `{shortened(name)}` before it")
        if name.endswith("Axis"):
            return constructions.axes(self.sheet)[name == "yAxis"]
        return number(self.sheet, Fraction(1 if name == "°" else 180), is_angle=True)

    def _literal(self, pair: list[Thing]) -> Node:
        x, y = (each.rational if isinstance(each, Quantity) else None for each in pair)
        if x is None or y is None:
            raise Unreadable("its coordinates are formulas")
        return make.free_point(self.sheet, complex(x, y), (x, y))

    def _use(self, tool: Construction, arguments: list[Thing], depth: int, index: int) -> Thing:
        """Only the steps that this output needs are carried out."""
        if depth > MAX_TOOL_DEPTH:
            raise Unreadable(f"its tools call each other more than {MAX_TOOL_DEPTH} deep")
        if len(arguments) != len(tool.inputs) or index >= len(tool.outputs):
            raise Unreadable("it does not fit its tool")
        things: dict[str, Thing | None] = dict(zip(tool.inputs, arguments, strict=True))
        needed, steps = {tool.outputs[index]}, []
        self.sheet.spend(sum(len(step.outputs) + len(step.inputs) for step in tool.steps) / 50)
        for step in reversed(tool.steps):
            for at, label in enumerate(step.outputs):
                if label in needed and label not in things:
                    self.sheet.spend(sum(map(len, step.inputs)) / 20)
                    steps.append((label, step, at))
                    needed.update(_expression(step).labels() if step.inputs else ())
        for label, step, at in reversed(steps):
            if step.inputs:
                thing = self._output(_expression(step), things, depth, at)
                things[label] = _as_set(thing, tool.saved.get(label, Saved())._replace(value=()))
            else:
                raise Unreadable(f"its tool has a free object `{shortened(label)}` of its own")
        return things.get(tool.outputs[index]) or self._built_in(tool.outputs[index])


def _as_set(thing: Thing, saved: Saved) -> Thing:
    """With the user's settings: whether a part is met beyond its ends, how an angle is shown."""
    if isinstance(thing, Quantity) and thing.is_angle and saved.value:
        return replace(thing, counted=saved.value[0])
    return replace(thing, is_extended=saved.is_extended) if isinstance(thing, Part) else thing


def _expression(step: Step) -> Expression:
    inputs = map(parse, step.inputs)
    return call(step.command, *inputs) if step.command else next(inputs)


def _is_goal(step: Step) -> bool:
    start = step.command or re.split(r"[(\[]", "".join(step.inputs), maxsplit=1)[0]
    return start.strip().lower() in claims.PROVING


def _is_free(step: Step, saved: Saved) -> bool:
    """An expression that names no object only says where a free one lies."""
    if step.command or not step.inputs:
        return not step.command
    words = {*re.findall(LABEL, re.sub(r"(?<=[0-9])E(?=-?[0-9])", "", step.inputs[0]))}
    if saved.type == "point":
        return not words and saved.place is not None
    return saved.type in ("line", "conic") and words <= {"x", "y"} and "=" in step.inputs[0]


def _size(construction: Construction) -> float:
    """One that a few remote points do not change."""
    places = [each.place for each in construction.saved.values() if each.place is not None]
    if not places:
        return 1.0
    middle = complex(median(z.real for z in places), median(z.imag for z in places))
    return 2 * median([abs(z - middle) for z in places if z != middle] or [0.5])
