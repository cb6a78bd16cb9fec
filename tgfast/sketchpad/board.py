"""A sketch that is drawn: its points, and its lines and circles with the terms for them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from tgfast.language.curves import Circle, Line
from tgfast.language.facts import Points
from tgfast.language.formats.native.writer import as_word
from tgfast.language.names import spelled
from tgfast.language.plane import normalised, off_line
from tgfast.language.problem import Problem, Transcript
from tgfast.report.picture import sketch as shapes
from tgfast.report.picture.authored import course
from tgfast.report.picture.page_layout import named_sketch
from tgfast.sketchpad.drawing import Plan, drawn, plan_of
from tgfast.sketchpad.messages import Kind, Sketch, Thing
from tgfast.sketchpad.script import Script, script_of
from tgfast.tolerances import VISIBLE

_PART_OF_A_LINE = re.compile(r"(side|segment|ray|extension)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Curve:
    """A line or circle of the picture."""

    term: str
    name: str | None
    shape: Line | Circle
    ends: tuple[str, ...] = ()  # of the segment that it was first drawn as, unless it is whole

    @property
    def kind(self) -> Kind:
        return "line" if isinstance(self.shape, Line) else "circle"


@dataclass(frozen=True, eq=False)
class Board:
    script: Script
    plan: Plan
    points: Points
    hidden: frozenset[str] = frozenset()

    @classmethod
    def of(cls, sketch: Sketch, is_moving: bool = False) -> Self:
        """One that `is_moving` has been drawn, and has left the places that its text gives."""
        plan = plan_of(sketch.text)
        points: Points = plan.points_from(sketch.places)
        if not is_moving or len(points) < len(plan.keys):
            points = drawn(plan, sketch.places)
        return cls(script_of(sketch.text), plan, points, frozenset(sketch.hidden))

    @property
    def problem(self) -> Problem:
        return self.plan.problem

    @cached_property
    def at(self) -> dict[str, complex]:
        return normalised(self.points)

    @cached_property
    def named(self) -> list[str]:
        return [name for name in self.points if name not in self.plan.unnamed]

    @cached_property
    def curves(self) -> list[Curve]:
        """Those that can be spoken of, hidden or not."""
        return [*self._lines(), *self._circles()]

    @cached_property
    def shown(self) -> shapes.Sketch:
        whole, gone = self._whole, [each.shape for each in self.curves if self.is_hidden(each)]
        lines = [each for each in gone if isinstance(each, Line)]
        circles = [each for each in gone if isinstance(each, Circle)]
        return whole._replace(
            points={name: role for name, role in whole.points.items() if name not in self.hidden},
            lines=[e for e in whole.lines if not self.is_among(Line(e.points), lines)],
            whole_lines=[e for e in whole.whole_lines if not self.is_among(e.line, lines)],
            circles=[e for e in whole.circles if not any(e.is_same(c, self.at) for c in circles)],
        )

    def is_hidden(self, curve: Curve) -> bool:
        return (curve.name or curve.term) in self.hidden

    def things(self) -> list[Thing]:
        """In the order of the text."""
        curves = {each.name: each for each in self.curves}
        return [
            Thing(
                name,
                *((c.kind, entry.definition, c.term) if c else ("point", entry.definition, name)),
            )
            for name, entry in self.script.definitions.items()
            if (c := curves.get(name)) or name in self.named
        ]

    def word(self, *points: str) -> str:
        return as_word(points, self.named)

    def holds(self, line: Line, point: str) -> bool:
        start, way = course(line, self.at)
        return off_line(self.at[point], start, start + way) < VISIBLE**2

    @cached_property
    def _whole(self) -> shapes.Sketch:
        # As in any drawing, a line that joins two points needs no label.
        problem = replace(self.problem, transcript=Transcript("", is_drawing=True))
        return named_sketch(problem, self.at, self.plan.unnamed)

    def is_among(self, line: Line, others: list[Line]) -> bool:
        start, way = course(line, self.at)
        return any(
            all(off_line(z, a, a + u) < VISIBLE**2 for z in (start, start + way / abs(way)))
            for a, u in (course(each, self.at) for each in others)
            if way
        )

    def _lines(self) -> Iterator[Curve]:
        found: list[Line] = []
        for line in self._authored():
            if isinstance(line, Line) and line.name and line.definition:
                ends = line.definition.inputs if line.definition.construction == "OnLine" else ()
                is_joining = bool(ends) and self.plan.unnamed.isdisjoint(ends)
                is_part = _PART_OF_A_LINE.match(self.script.model_of(line.name).definition)
                term = self.word(*ends) if is_joining else spelled(line.name)
                found.append(line)
                yield Curve(term, line.name, line, ends if is_part else ())
        for segment in self._whole.lines:
            ends = tuple(name for name in segment.points if name in self.named)
            ends = max(
                ((a, b) for a in ends for b in ends[::-1]),
                key=lambda pair: abs(self.at[pair[0]] - self.at[pair[1]]),
                default=(),
            )
            if len({*ends}) == 2 and not self.is_among(join := Line(ends), found):
                found.append(join)
                yield Curve(self.word(*ends), None, join, ends)

    def _circles(self) -> Iterator[Curve]:
        for circle in self._whole.circles:
            rim = [name for name in self.named if circle.holds(name, self.at)]
            stated = [name for name in circle.through if name in rim]
            if circle.name:
                yield Curve(spelled(circle.name), circle.name, circle)
            elif circle.centre in self.named and stated:
                centre, point = spelled(str(circle.centre)), spelled(stated[0])
                yield Curve(f"circle({centre}, {point})", None, circle)
            elif stated[2:]:
                yield Curve(f"circle({self.word(*stated[:3])})", None, circle)
            elif stated[1:] and not circle.centre:
                yield Curve(f"DiameterCircle({self.word(*stated)})", None, circle)

    def _authored(self) -> tuple[Line | Circle, ...]:
        return self.problem.authored.curves if self.problem.authored else ()
