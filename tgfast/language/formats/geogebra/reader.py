"""Reads a drawing as a problem for each of its goals, or as one problem without a goal.

The statement has only what its goal needs, since any other meeting might exist in only some
figures, and so weaken it. The other points follow as auxiliaries.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from tgfast.language.builder import ProblemBuilder
from tgfast.language.errors import InputError
from tgfast.language.formats.geogebra import notes
from tgfast.language.formats.geogebra.archive import read_archive
from tgfast.language.formats.geogebra.branches import word_choices
from tgfast.language.formats.geogebra.drawing import Drawing, Entry
from tgfast.language.formats.geogebra.goals import read_goal
from tgfast.language.formats.geogebra.script import Clause, Script, labels_of, mentioned, twins_of
from tgfast.language.formats.geogebra.sheet import (
    Bound,
    Node,
    TooMuchWork,
    closure,
    in_order,
    nodes_of,
)
from tgfast.language.formats.geogebra.syntax import LABEL
from tgfast.language.formats.geogebra.things import Claim, Part, Polygon
from tgfast.language.formats.given_goals import goal_clauses, goal_names
from tgfast.language.formats.native import reader as native
from tgfast.language.formats.source import Line
from tgfast.language.limits import MAX_DRAWING_GOALS, MAX_DRAWING_STEPS
from tgfast.language.names import printable
from tgfast.language.problem import MAX_POINTS, Problem, Transcript

_MOST_ROUNDS = 6  # of leaving out what the native reader refuses
_MOST_NODES = 3 * MAX_POINTS
_MOST_STROKES = 100
_TOO_MANY = f"a problem may have at most {MAX_POINTS} points"
_NO_ROOM = f"{_TOO_MANY}, and {_MOST_NODES} objects in all"


def read_drawing(
    data: bytes, file: str, stem: str, goals: Sequence[str] | None
) -> list[Problem | InputError] | None:
    """None if the archive is no drawing. `goals` take the place of the file's own."""
    if (archive := read_archive(data, file)) is None:
        return None
    try:
        drawing = Drawing(*archive)
        asked = [read_goal(drawing, goal) for goal in goals or ()]
    except TooMuchWork:
        cause = f"{file} takes more than the limit of {MAX_DRAWING_STEPS:,} steps to draw"
        raise InputError(cause) from None
    labels = None
    if goals is None:
        asked = [entry for entry in drawing.entries.values() if entry.is_goal]
        labels = [printable(entry.label) for entry in asked]
    if len(asked) > MAX_DRAWING_GOALS:
        raise InputError(f"{file} has more than the limit of {MAX_DRAWING_GOALS} goals")
    named = zip(goal_names(stem, len(asked), labels), asked, strict=True)
    entries = [_entry(drawing, file, name, goal) for name, goal in named]
    return entries or [_entry(drawing, file, stem, None)]


def _entry(drawing: Drawing, file: str, name: str, goal: Entry | None) -> Problem | InputError:
    try:
        if goal and goal.cause:
            raise InputError(f"{file}: {notes.why_unread(goal)}")
        return _Translation(drawing, file, goal).problem(name)
    except InputError as error:
        error.name = name
        return error


class _Translation:
    def __init__(self, drawing: Drawing, file: str, goal: Entry | None) -> None:
        self._drawing, self._file = drawing, file
        self._labels = labels_of(drawing.entries.values())
        self._refused: dict[Node, str] = {}
        self._needed = drawing.needed_by([goal]) if goal else []
        self._claims = [goal.thing.text] if goal and isinstance(goal.thing, Claim) else []
        self._claims += dict.fromkeys(each for entry in self._needed for each in entry.presupposed)
        roots = [node for each in self._claims for node in nodes_of(each)]
        bounded = [point for e in self._needed for bound in e.bounds for point in bound.points]
        if _is_too_many(mentioned([*roots, *bounded])):
            raise InputError(f"{file}: the goal needs too many objects; {_NO_ROOM}")
        self._word_choices(roots, bounded)
        roots += (point for bound in _bounds(self._needed) for point in bound.points)
        twins = twins_of(drawing.sheet.points)
        self._stated = mentioned([*roots, *(twins[n] for n in mentioned(roots) if n in twins)])

    def _word_choices(self, roots: list[Node], bounded: list[Node]) -> None:
        """The points of the goal count most, and then the last that it rests on."""
        stated = mentioned([*roots, *bounded])
        kept = self._others(stated)
        drawn = [node for entry in kept for node in _nodes(entry)]
        ordered = (*(p for node in roots for p in (node, *node.inputs)), *stated[::-1], *drawn)
        named = [n for n in dict.fromkeys(ordered) if n.kind == "point" and n in self._labels]
        shown = {node for node in named if self._labels[node].saved.is_visible}
        bounds = [bound for entry in (*self._needed, *kept) for bound in entry.bounds]
        word_choices(mentioned([*stated, *drawn]), named, shown, bounds)

    def problem(self, name: str) -> Problem:
        """What the native reader refuses is left out too, unless the goal needs it."""
        for _ in range(_MOST_ROUNDS):
            kept = self._others(self._stated)
            nodes = mentioned([*self._stated, *(node for each in kept for node in _nodes(each))])
            if not nodes:
                causes = "".join(f"\n{each}" for each in notes.left_out(self._drawing.entries, {}))
                raise InputError(f"{self._file} has no points that can be read{causes}")
            words = " ".join(part for e in self._claims for part in e if isinstance(part, str))
            taken = [*self._drawing.entries, *re.findall(LABEL, words)]
            script = Script(nodes, self._labels, taken)
            statement, hints = self._clauses(script, nodes, kept)
            clauses = [*statement, *hints, *script.places()]
            lines = [Line(self._file, at, clause.text) for at, clause in enumerate(clauses, 1)]
            builder = ProblemBuilder(name, lines[0].origin())
            try:
                native.lower(lines, builder, ())
            except InputError as error:
                self._refuse(error, clauses, nodes)
                continue
            problem = builder.build()
            shown = {entry.label for entry in self._labels.values() if entry.saved.is_visible}
            transcript = Transcript(
                "\n".join(clause.text for clause in statement),
                (*self._notes(script, kept),),
                is_drawing=True,
                scaffolding=frozenset(problem.coordinates.keys() - shown),
            )
            return replace(problem, transcript=transcript)
        raise InputError(f"{self._file} has too many objects that cannot be read")

    def _clauses(
        self, script: Script, nodes: Sequence[Node], kept: Sequence[Entry]
    ) -> tuple[list[Clause], list[Clause]]:
        """Of the statement, and of the auxiliaries."""
        if not self._claims:
            bounds = (each for each in _bounds(kept) if {*each.points} <= {*nodes})
            shown = [entry for entry in kept if entry.saved.is_visible]
            strokes = islice(script.strokes(shown), _MOST_STROKES)
            return [*script.definitions(nodes, bounds), *strokes], []
        goals = [Clause(goal) for each in self._claims for goal in goal_clauses(script.write(each))]
        others = [node for node in nodes if node not in self._stated]
        statement = [*script.definitions(self._stated, _bounds(self._needed)), *goals]
        return statement, [*script.definitions(others, (), are_hints=True)]

    def _others(self, stated: Sequence[Node]) -> list[Entry]:
        """The objects that fit beside these. Any that do not are entered as refused."""
        kept, nodes, refused = [], {*stated}, self._refused
        for entry in self._drawing.entries.values():
            own = _nodes(entry)
            is_point = isinstance(entry.thing, Node) and entry.thing.kind == "point"
            if own and (is_point or (entry.saved.is_visible and not self._claims)):
                new = closure(own, lambda n: () if n in nodes or n in refused else n.mentioned)
                new = [node for node in new if node not in nodes]
                cause = next((refused[node] for node in new if node in refused), "")
                if cause := cause or _NO_ROOM * _is_too_many([*nodes, *new]):
                    refused.update(
                        dict.fromkeys(new if cause == _NO_ROOM else {*own} - nodes, cause)
                    )
                else:
                    kept.append(entry)
                    nodes.update(new)
        return kept

    def _refuse(self, error: InputError, clauses: Sequence[Clause], nodes: Sequence[Node]) -> None:
        """The nodes at fault. Raises the error if the problem cannot do without them."""
        for each in (error, *error.others):
            node = clauses[each.origin.line - 1].node if each.origin else None
            if node is None or node in self._stated:
                raise error
            self._refused[node] = each.cause
            if _TOO_MANY in each.cause:
                self._refused |= {n: _NO_ROOM for n in nodes if n.number >= node.number}

    def _notes(self, script: Script, kept: Sequence[Entry]) -> Iterable[str]:
        lost = (node for node in self._refused if node in self._labels and node not in self._stated)
        refused = {self._labels[node].label: self._refused[node] for node in in_order(lost)}
        yield from notes.left_out(self._drawing.entries, refused)
        yield from notes.remarks_on(self._needed or kept, self._labels)
        for each in self._claims[1:]:
            yield f"The drawing takes `{script.write(each)}` for granted, so that is proved too."


def _is_too_many(nodes: Sequence[Node]) -> bool:
    return len(nodes) > _MOST_NODES or sum(node.kind == "point" for node in nodes) > MAX_POINTS


def _bounds(entries: Iterable[Entry]) -> list[Bound]:
    """One that no sample fails goes without saying. Its absence can only make a goal harder."""
    bounds = (bound for entry in entries for bound in entry.bounds)
    return [b for b in bounds if any(margin <= 0 for margin in b.margins())]


def _nodes(entry: Entry) -> Sequence[Node]:
    thing = entry.thing
    if isinstance(thing, Polygon):
        return thing.corners
    return thing.points if isinstance(thing, Part) else [thing] if isinstance(thing, Node) else []
