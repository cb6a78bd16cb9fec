"""Reads a drawing as a problem for each of its goals, or as one problem without a goal.

The statement has only what its goal needs, since any other meeting might exist in only some
figures, and so weaken it. The other points follow as auxiliaries.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from tgfast.language.authored import listed
from tgfast.language.builder import ProblemBuilder
from tgfast.language.errors import InputError
from tgfast.language.formats.geogebra.archive import read_archive
from tgfast.language.formats.geogebra.branches import word_choices
from tgfast.language.formats.geogebra.drawing import UNDEFINED, Drawing, Entry, TooMuchWork
from tgfast.language.formats.geogebra.goals import read_goal
from tgfast.language.formats.geogebra.script import Clause, Script, labels_of, mentioned, twins_of
from tgfast.language.formats.geogebra.sheet import Bound, Node, Text, closure, nodes_of
from tgfast.language.formats.geogebra.syntax import LABEL
from tgfast.language.formats.geogebra.things import Claim, Part
from tgfast.language.formats.given_goals import goal_clauses, goal_names
from tgfast.language.formats.native import reader as native
from tgfast.language.formats.source import Line
from tgfast.language.limits import MAX_DRAWING_CALLS, MAX_DRAWING_GOALS
from tgfast.language.names import printable, shortened
from tgfast.language.problem import MAX_POINTS, Origin, Problem, Transcript

# What only adorns or measures a drawing is not missed, unless something else needs it.
_ADORNMENTS = {"text", "image", "button", "textfield", "boolean", "numeric", "angle", "penstroke"}
_MOST_NAMES = 12  # in one note
_MOST_NOTES = 40
_MOST_ROUNDS = 6
_MOST_NODES = 4 * MAX_POINTS
_TOO_MANY = f"a problem may have at most {MAX_POINTS} points"


def read_drawing(
    data: bytes, file: str, stem: str, goals: Sequence[str] | None
) -> list[Problem | InputError] | None:
    """None if the archive is no drawing. `goals` take the place of the file's own."""
    if (archive := read_archive(data, file)) is None:
        return None
    with np.errstate(all="ignore"):
        try:
            drawing = Drawing(*archive)
            asked = [read_goal(drawing, goal) for goal in goals or ()]
        except TooMuchWork:
            raise InputError(
                f"{file} takes more than the limit of {MAX_DRAWING_CALLS:,} steps"
            ) from None
        if goals is None:
            asked = [entry for entry in drawing.entries.values() if entry.is_goal]
        if len(asked) > MAX_DRAWING_GOALS:
            raise InputError(f"{file} has more than the limit of {MAX_DRAWING_GOALS} goals")
        reader = _Reader(drawing, file)
        labels = [entry.label for entry in asked] if goals is None else None
        names = goal_names(stem, len(asked), labels)
        return [*map(reader.entry, names, asked)] or [reader.entry(stem, None)]


class _Reader:
    def __init__(self, drawing: Drawing, file: str) -> None:
        self._drawing, self._file = drawing, file
        self._labels = labels_of(drawing.entries.values())

    def entry(self, name: str, goal: Entry | None) -> Problem | InputError:
        try:
            if goal and goal.cause:
                culprit = (
                    f"the goal needs `{printable(shortened(goal.culprit))}`, which is left out"
                )
                subject = "the goal cannot be read" if goal.culprit == goal.label else culprit
                raise InputError(f"{self._file}: {subject}: {printable(goal.cause)}")
            return self._problem(name, goal)
        except InputError as error:
            error.name = name
            return error

    def _problem(self, name: str, goal: Entry | None) -> Problem:
        """What the native reader refuses is left out too, unless the goal needs it."""
        drawing = self._drawing
        needed = drawing.needed_by([goal]) if goal else []
        claims = [goal.thing.text] if goal and isinstance(goal.thing, Claim) else []
        presupposed = [*dict.fromkeys(each for entry in needed for each in entry.presupposed)]
        bounds = [bound for entry in needed for bound in entry.bounds]
        roots = [
            n for each in (*claims, *presupposed, *(b.text for b in bounds)) for n in nodes_of(each)
        ]
        if len(mentioned(roots)) > _MOST_NODES:
            raise InputError(f"{self._file}: the goal needs too many objects; {_TOO_MANY}")
        self._word([*(p for n in roots for p in (n, *n.inputs)), *mentioned(roots)[::-1]])
        bounds = [*filter(_restricts, bounds)]
        twins = twins_of(drawing.sheet.points)
        roots += [twins[node] for node in mentioned(roots) if node in twins]
        refused: dict[Node, str] = {}
        for _ in range(_MOST_ROUNDS):
            stated = mentioned(roots)
            kept = self._optional(stated, refused, goal is None)
            nodes = mentioned([*stated, *(node for each in kept for node in _nodes(each))])
            taken = re.findall(
                LABEL, " ".join(p for each in claims for p in each if isinstance(p, str))
            )
            script = Script(nodes, self._labels, [*drawing.entries, *taken])
            if goal:
                clauses = [
                    *script.definitions(stated, bounds),
                    *_goals(script, claims, presupposed),
                ]
                others = [node for node in nodes if node not in stated]
                hints = [*script.definitions(others, (), are_hints=True)]
            else:
                clauses = [
                    *script.definitions(
                        nodes,
                        (
                            b
                            for each in kept
                            for b in each.bounds
                            if {*b.points} <= {*nodes} and _restricts(b)
                        ),
                    )
                ]
                clauses += script.strokes(e for e in kept if e.saved.is_visible)
                hints = []
            whole = [*clauses, *hints, *script.places()]
            if not nodes:
                notes = "".join(f"\n{note}" for note in self._notes(refused, [], False))
                raise InputError(f"{self._file} has no points that can be read{notes}")
            try:
                problem = self._lowered(name, whole)
            except InputError as error:
                refused |= _refused(error, whole, stated, nodes)
                continue
            notes = [*self._notes(refused, needed or kept, bool(goal))]
            notes += [
                f"The drawing takes for granted that {script.write(each)}, so that is proved too."
                for each in presupposed
            ]
            text = "\n".join(clause.text for clause in clauses)
            shown = {e.label for e in self._labels.values() if e.saved.is_visible}
            hidden = frozenset(problem.coordinates.keys() - shown)
            transcript = Transcript(text, (*notes,), is_drawing=True, scaffolding=hidden)
            return replace(problem, transcript=transcript)
        raise InputError(f"{self._file} has too many objects that cannot be read")

    def _word(self, roots: Sequence[Node]) -> None:
        """The choices are weighed together with the rest of the drawing, as far as that is small."""
        named = [node for node in self._labels if node.kind == "point"][:MAX_POINTS]
        shown = {node for node, entry in self._labels.items() if entry.saved.is_visible}
        named = [*dict.fromkeys([*(n for n in roots if n.kind == "point"), *named])]
        drawn = [node for entry in self._drawing.entries.values() for node in _nodes(entry)]
        nodes = closure([*roots, *named, *drawn[:_MOST_NODES]], lambda n: [*n.inputs, *n.mentioned])
        bounds = [bound for entry in self._drawing.entries.values() for bound in entry.bounds]
        word_choices(nodes, named, shown, bounds)

    def _optional(
        self, stated: Sequence[Node], refused: dict[Node, str], with_curves: bool
    ) -> list[Entry]:
        """The objects that fit beside these. Any that do not are entered as refused."""
        kept, nodes = [], {*stated}
        for entry in self._drawing.entries.values():
            own = _nodes(entry)
            is_point = isinstance(entry.thing, Node) and entry.thing.kind == "point"
            if own and (is_point or (with_curves and entry.saved.is_visible)):
                new = closure(own, lambda node: [] if node in nodes else node.mentioned)
                cause = next((refused[node] for node in new if node in refused), "")
                grown = nodes.union(new)
                if len(grown) > _MOST_NODES or sum(n.kind == "point" for n in grown) > MAX_POINTS:
                    cause = cause or _TOO_MANY
                if cause and not nodes.issuperset(own):
                    refused.update(dict.fromkeys({*own} - nodes, cause))
                else:
                    kept.append(entry)
                    nodes = grown
        return kept

    def _lowered(self, name: str, clauses: Sequence[Clause]) -> Problem:
        lines = [Line(self._file, at, clause.text) for at, clause in enumerate(clauses, 1)]
        builder = ProblemBuilder(name, lines[0].origin())
        native.lower(lines, builder, ())
        return builder.build()

    def _notes(
        self, refused: dict[Node, str], used: Sequence[Entry], has_goal: bool
    ) -> Iterator[str]:
        entries = self._drawing.entries
        lost: dict[str, list[str]] = {}
        for entry in entries.values():
            if entry.cause and not entry.is_goal and entry.saved.type not in _ADORNMENTS:
                lost.setdefault(entry.culprit, []).extend(
                    [entry.label] * (entry.label != entry.culprit)
                )
        by_cause: dict[str, tuple[list[str], list[str]]] = {}
        for culprit, dependents in lost.items():
            if dependents or entries[culprit].cause != UNDEFINED:
                own, theirs = by_cause.setdefault(entries[culprit].cause, ([], []))
                own.append(culprit)
                theirs += dependents
        for node, cause in refused.items():
            if node in self._labels:
                by_cause.setdefault(cause, ([], []))[0].append(self._labels[node].label)
        for cause, (own, theirs) in [*by_cause.items()][:_MOST_NOTES]:
            more = (
                f" With {'them' if own[1:] else 'it'} {'go' if theirs[1:] else 'goes'} {_names(theirs)}."
                if theirs
                else ""
            )
            yield printable(f"Left out: {_names(own)} ({cause}).{more}")
        for entry in used:
            thing = entry.thing
            if (
                isinstance(thing, Node)
                and thing.kind == "point"
                and self._labels[thing] is not entry
            ):
                yield f"{entry.label} is the point {self._labels[thing].label}."
            subject = "In the goal" if entry.is_goal else f"For {entry.label}"
            yield from (f"{subject}, {remark}." for remark in dict.fromkeys(entry.remarks))


def _restricts(bound: Bound) -> bool:
    """One that no sample fails goes without saying. Its absence can only make a goal harder."""
    return bool((bound.margin(*(point.value for point in bound.points)) <= 0).any())


def _nodes(entry: Entry) -> Sequence[Node]:
    thing = entry.thing
    return thing.points if isinstance(thing, Part) else [thing] if isinstance(thing, Node) else []


def _goals(script: Script, claims: Sequence[Text], presupposed: Sequence[Text]) -> Iterator[Clause]:
    for each in (*claims, *presupposed):
        yield from map(Clause, goal_clauses(script.write(each)))


def _refused(
    error: InputError, clauses: Sequence[Clause], stated: Sequence[Node], nodes: Sequence[Node]
) -> dict[Node, str]:
    """The nodes at fault. Raises the error if the problem cannot do without them."""
    refused = {}
    for each in (error, *error.others):
        node = clauses[each.origin.line - 1].node if each.origin else None
        if node is None or node in stated:
            raise error
        refused[node] = each.cause
        if _TOO_MANY in each.cause:
            refused |= {later: each.cause for later in nodes if later.number > node.number}
    return refused


def _names(labels: Sequence[str]) -> str:
    more = [f"{len(labels) - _MOST_NAMES} more"] * (len(labels) > _MOST_NAMES)
    return listed([*map(shortened, labels[:_MOST_NAMES]), *more])
