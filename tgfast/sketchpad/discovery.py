"""What is true in a sketch, the most surprising first. Nothing here is proved yet."""

import time
from collections.abc import Callable

from msgspec import Struct

from tgfast.figure import nearby
from tgfast.language.curves import Circle
from tgfast.language.facts import Points
from tgfast.prover.findings.coincidences import MOST_POINTS, Coincidence, Coincidences
from tgfast.prover.findings.ranking import Ranked, most_surprising
from tgfast.prover.findings.spans import Spans, spans_of
from tgfast.report.document import Math
from tgfast.sketchpad.board import Board
from tgfast.sketchpad.messages import Discovery, Sketch, Subject
from tgfast.sketchpad.script import script_of
from tgfast.sketchpad.wording import Typesetter

_MOST_NEWS, _MOST_FACTS = 6, 12
_SECONDS = 3.0
_MOVE = 0.03  # of the figure's size


class Fact(Struct):
    claim: str  # in the native language
    words: str  # HTML
    is_deduced: bool
    subject: Subject


class Found(Struct):
    new: list[str]  # the terms of what the last step made
    facts: list[Fact]


def facts(request: Discovery) -> Found:
    """Of the last step even a slight fact is told, and of the whole figure only what surprises."""
    # Without its goals, since an `iff` is drawn with one side supposed.
    sketch = request.sketch
    board = Board.of(Sketch(str(script_of(sketch.text).asking([])), sketch.places, sketch.hidden))
    problem = board.problem
    shown = [p for p in board.named if p in problem.points and p not in board.hidden]
    known = request.known
    new = [e for e in board.things() if e.name not in known] if known is not None and shown else []
    if len(shown := shown[-MOST_POINTS:]) < 2 or (known is not None and not new):
        return Found([], [])
    # A user may have dragged the points into a special position. A figure nearby is in none.
    points: Points = nearby(problem, board.points, 0, _MOVE) or board.points
    spans = spans_of(problem, {name: points[name] for name in problem.points}, shown)
    found = Coincidences(problem, spans, shown).all()
    ranked = most_surprising(
        problem,
        spans,
        filter(_is_about(board, spans, [each.name for each in new]), found) if new else found,
        _MOST_NEWS if new else _MOST_FACTS,
        time.monotonic() + _SECONDS,
        with_slight=bool(new),
    )
    typeset = Typesetter(board.named)
    return Found([each.term for each in new], [_fact(each, spans, typeset) for each in ranked])


def _is_about(board: Board, spans: Spans, new: list[str]) -> Callable[[Coincidence], bool]:
    curves = [each for each in board.curves if each.name in new]
    circles = [each.shape for each in curves if isinstance(each.shape, Circle)]
    lines = [
        {*spans.ends.get(str(each.name), each.shape)}
        for each in curves
        if not isinstance(each.shape, Circle)
    ]

    def is_about(found: Coincidence) -> bool:
        fact = found.fact
        segments = [*found.lines, *fact.kind.segments(fact.points)]
        rims = [*found.circles, *[Circle(fact.points)] * (fact.name == "cyclic")]
        return (
            any(name in new for each in (fact.points, *found.lines) for name in each)
            or any(name in new for each in found.circles for name in each.through)
            or any(line >= {*each} for line in lines for each in segments)
            or any(circle.is_same(each, board.at) for circle in circles for each in rims)
        )

    return is_about


def _fact(ranked: Ranked, spans: Spans, typeset: Typesetter) -> Fact:
    found, names = ranked.coincidence, {ends: name for name, ends in spans.ends.items()}
    subject = Subject(
        "" if found.lines or found.circles else found.claim,
        [[names[each]] if each in names else [*each] for each in found.lines],
        [(each.centre, [*each.through]) for each in found.circles],
        [*found.fact.points[:1]] if found.kind == "on" else [],
    )
    return Fact(found.claim, typeset((Math(found.words),)), ranked.ideas is not None, subject)
