"""The quick tasks: draw, drag, light up, and change the text as a tool asks."""

import json
from dataclasses import replace

from tgfast.language import InputError
from tgfast.language.formats.native.tokens import Cursor
from tgfast.language.names import KEYWORDS, plain_text, printable, spelled
from tgfast.sketchpad.board import Board
from tgfast.sketchpad.dragging import dragged
from tgfast.sketchpad.drawing import plan_of
from tgfast.sketchpad.messages import Drag, Edit, Figure, Lighting, Look, Picture, Sketch, Step
from tgfast.sketchpad.pictures import Page, fitting
from tgfast.sketchpad.script import script_of
from tgfast.sketchpad.steps import mirrored, stepped
from tgfast.sketchpad.tools import tools

HIDDEN = "# Hidden in the sketchpad: "


def draw(request: Look) -> Figure:
    board, view = Board.of(request.sketch), request.view
    if board.points and (request.fits or not board.plan.points_from(request.sketch.places)):
        view = fitting(board.shown, board.points, view)
    return Figure(
        board.plan.places_from(board.points),
        view,
        Page(view).board(board),
        board.things() if board.points else [],
        board.script.has_goal,
    )


def drag(request: Drag) -> Figure:
    board, page = Board.of(request.sketch, is_moving=True), Page(request.view)
    points, hindrance = dragged(board.plan, board.points, request.point, request.to)
    board = replace(board, points=points)
    return Figure(
        board.plan.places_from(points),
        request.view,
        page.board(board, is_moving=True),
        light=page.subject(board, request.subject) if request.subject else None,
        hindrance=hindrance,
    )


def light(request: Lighting) -> Picture:
    return Page(request.view).subject(Board.of(request.sketch), request.subject)


def preview(request: Step) -> Picture:
    board = stepped(Board.of(request.sketch), tools()[request.tool], request.picks, request.view)
    return Page(request.view).board(board, is_moving=True)


def step(request: Step) -> Sketch:
    before = Board.of(request.sketch)
    board = stepped(before, tools()[request.tool], request.picks, request.view)
    return _sketch_of(mirrored(before, board) if request.is_mirrored else board)


def delete(request: Edit) -> Sketch:
    board = Board.of(request.sketch)
    sketch, script = _sketch_of(board), board.script.without(request.name)
    gone = board.script.definitions.keys() - script.definitions.keys()
    plan_of(str(script))
    places = {key: place for key, place in sketch.places.items() if key not in gone}
    return Sketch(str(script), places, [each for each in sketch.hidden if each not in gone])


def suppose(request: Edit) -> Sketch:
    sketch = request.sketch
    text = str(script_of(sketch.text).with_condition(request.words))
    plan_of(text)
    return Sketch(text, sketch.places, sketch.hidden)


def place(request: Edit) -> Sketch:
    """After a drag, the lines that place points follow the figure."""
    sketch, board = request.sketch, Board.of(request.sketch, is_moving=True)
    placed = {name: board.points[name] for name in board.problem.coordinates}
    text = str(board.script.with_places(placed)) if placed else sketch.text
    return Sketch(text, sketch.places, sketch.hidden)


def save(request: Edit) -> str:
    board = Board.of(request.sketch)
    note = HIDDEN + json.dumps(sorted(board.hidden), ensure_ascii=False) + "\n"
    return str(board.script.with_places(board.points)) + note * bool(board.hidden)


def rename(request: Edit) -> Sketch:
    board, old, new = Board.of(request.sketch), request.name, plain_text(request.words).strip()
    if new.lower() in KEYWORDS:
        raise InputError(f"`{new}` is no name, since it is a word of the language")
    if spelled(new) != new or Cursor(new).names() != [new]:
        raise InputError(
            f"`{printable(new)}` is no name; a name is a letter, and then letters, digits, _ or '"
        )
    if new != old and new in board.script.definitions:
        raise InputError(f"the name `{new}` is taken")
    script = board.script.renamed(old, new)
    plan = plan_of(str(script))
    if len(plan.keys) != len(board.points):
        raise InputError(f"with the name `{new}` the text would mean something else")
    places = zip(plan.keys, (board.points[name] for name in board.plan.keys), strict=True)
    after = Board(script, plan, dict(places))
    terms = {a.term: b.term for a, b in zip(board.curves, after.curves, strict=False) if not a.name}
    hidden = (new if each == old else terms.get(each, each) for each in board.hidden)
    return _sketch_of(replace(after, hidden=frozenset(hidden)))


def _sketch_of(board: Board) -> Sketch:
    return Sketch(str(board.script), board.plan.places_from(board.points), sorted(board.hidden))
