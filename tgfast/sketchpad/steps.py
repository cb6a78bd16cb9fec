"""From a tool and its clicks to new clauses of the text."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count, islice

from tgfast.language import InputError
from tgfast.language.curves import Circle, Line
from tgfast.language.facts import Points
from tgfast.language.names import spelled
from tgfast.language.plane import places_of
from tgfast.report.picture.viewport import base_polygon
from tgfast.sketchpad.board import Board
from tgfast.sketchpad.drawing import drawn, drawn_on, plan_of
from tgfast.sketchpad.messages import Pick, Place, View
from tgfast.sketchpad.tools import Tool
from tgfast.tolerances import VISIBLE

_POINTS = "ABCDEFGHKLMNPQRSTUVWXYZ"
_CURVES = {"line": "lmn", "circle": "wk", "segment": ""}
# The letters that contests give, by the start of the definition.
_USUAL = (
    ("MidPoint", "MNKL"),
    ("(Circumscribed|Center)", "O"),
    ("InCenter", "I"),
    ("ExCenter", "J"),
    ("OrthoCenter", "H"),
    ("Centroid", "G"),
    ("On", "PQRS"),
    ("Intersect", "XYZ"),
)
_REACH = 30  # pixels from a click to the crossing that it means
_SHAPE = 0.5  # of the view, for a shape that is put down by one click


def stepped(board: Board, tool: Tool, picks: Sequence[Pick], view: View) -> Board:
    """With too few picks, only the points that they make."""
    is_whole = len(picks) == len(tool.inputs)
    if tool.makes == "polygon" and is_whole and not any(e.point or e.curves for e in picks):
        names = [*islice(_names(board, "point"), len(picks))]
        guides = {name: pick.at for name, pick in zip(names, picks, strict=True) if pick.at}
        return _added(board, f"{', '.join(names)} = {tool.key}()", guides)
    terms = []
    for wanted, pick in zip(tool.inputs, picks, strict=False):
        if wanted == "point" or (wanted == "any" and not pick.curves):
            board, name = _point(board, pick, view)
            terms.append(name)
        elif wanted != "spot":
            terms.append(pick.number or pick.point or pick.curves[0])
    if tool.makes == "polygon":
        return _joined(board, terms, is_whole)
    if not (is_whole and tool.call):
        return board
    parts, kind = iter(terms), tool.makes
    groups = ([*islice(parts, size)] for size in tool.groups)
    call = tool.call.format(*(_group(board, each) for each in groups))
    if kind == "same":
        kinds = {each.term: each.kind for each in board.curves}
        kind = "point" if terms[0] in board.named else kinds.get(terms[0], "line")
    names = [*islice(_names(board, kind, call if tool.count == 1 else ""), tool.count)]
    clause, last = f"{', '.join(names)} = {call}", picks[-1].at
    if tool.inputs == ("spot",) and kind == "point" and last:
        return _added(board, clause, _shape(clause, last, view))
    return _steered(board, clause, last, tool.inputs[-1] == "spot")


def mirrored(before: Board, board: Board) -> Board:
    """With the image of each new thing, when the ends of the first polygon's base change places."""
    base = base_polygon(before.problem) if before.points else ()
    if len(base) < 3 or not {*before.named} >= {*base}:
        return board
    pairs = (base[:2], base[2:4]) if len(base) == 4 else (base[:2],)
    for thing in (each for each in board.things() if each.name not in before.script.definitions):
        kind = "segment" if thing.definition.startswith("side") else thing.kind
        name = next(_names(board, kind, thing.definition))
        swaps = ", ".join(board.word(*each) for each in pairs)
        with suppress(InputError):  # it is its own image, or that is there already
            board = _added(board, f"{name} = similarly({spelled(thing.name)}, {swaps})", {})
    return board


def _group(board: Board, terms: Sequence[str]) -> str:
    return board.word(*terms) if {*terms} <= {*board.named} else " ".join(terms)


def _point(board: Board, pick: Pick, view: View) -> tuple[Board, str]:
    if pick.point:
        return board, pick.point
    if pick.curves[1:] and pick.at:
        call = f"Intersect({pick.curves[0]}, {pick.curves[1]})"
        name = next(_names(board, "point", call))
        with suppress(InputError):  # curves may pass near each other and not meet there
            met = _steered(board, f"{name} = {call}", pick.at, False)
            if math.dist(met.points[name], pick.at) * view.scale < _REACH:
                return met, name
    call = "Free()"
    if pick.curves:
        ends = next((each.ends for each in board.curves if each.term == pick.curves[0]), ())
        if ends and pick.at:
            a, b = (places_of(board.points)[end] for end in ends)
            ends *= 0 < ((complex(*pick.at) - a) / (b - a)).real < 1
        call = f"OnSegment({', '.join(map(spelled, ends))})" if ends else f"On({pick.curves[0]})"
    name = next(_names(board, "point", call))
    return _steered(board, f"{name} = {call}", pick.at, True), name


def _joined(board: Board, corners: Sequence[str], is_closed: bool) -> Board:
    if len({*corners}) < len(corners):
        raise InputError("a polygon's corners are different points")
    for at in range(not is_closed, len(corners)):
        with suppress(_Repeated):
            side = board.word(corners[at - 1], corners[at])
            board = _added(board, f"{next(_names(board, 'segment'))} = side({side})", {})
    return board


def _steered(board: Board, clause: str, at: Place | None, is_placed: bool) -> Board:
    """The click places what is free, or chooses among two solutions."""
    plan = plan_of(str(board.script.with_step(clause)))
    old = plan.points_from(board.plan.places_from(board.points))
    open_ = (*(plan.program.loose if is_placed else ()), *plan.program.chosen)
    new = [name for name in open_ if name not in old]
    if at and new:
        with suppress(InputError):  # the nearer solution may be the one that has a name already
            return _added(board, clause, {new[0]: at})
    return _added(board, clause, {})


class _Repeated(InputError):
    pass


def _added(board: Board, clause: str, guides: Points) -> Board:
    script = board.script.with_step(clause)
    plan = plan_of(str(script))
    old = plan.points_from(board.plan.places_from(board.points))
    points = drawn_on(plan, old | dict(guides)) if old or guides else drawn(plan, {})
    grown = replace(board, script=script, plan=plan, points=points)
    for name in script.definitions.keys() - board.script.definitions.keys():
        if twin := _twin(board, grown, name):
            raise _Repeated(f"that is {twin}, which is there already")
    return grown


def _twin(before: Board, board: Board, name: str) -> str | None:
    at = board.at
    if name in board.named:
        return next((e for e in before.named if abs(at[e] - at[name]) < VISIBLE**2), None)
    own = next((each for each in board.curves if each.name == name), None)
    if own is None:
        return "a curve"
    for other in (e for e in before.curves if e.kind == own.kind and not before.is_hidden(e)):
        now = next((each for each in board.curves if each.term == other.term), other)
        if isinstance(own.shape, Line) and isinstance(now.shape, Line):
            is_same = {*other.ends} == {*own.ends} and board.is_among(own.shape, [now.shape])
        elif isinstance(own.shape, Circle) and isinstance(now.shape, Circle):
            is_same = bool(other.name) and own.shape.is_same(now.shape, at)
        if is_same:
            return other.name or other.term
    return None


def _names(board: Board, kind: str, call: str = "") -> Iterator[str]:
    if kind == "point":
        letters = next((own for start, own in _USUAL if re.match(start, call)), "")
        letters += "DEF" * bool(board.named[2:]) + _POINTS
    else:
        letters = _CURVES[kind]
    numbered = (
        f"{each}{n}"
        for n in count(1)
        for each in (letters if kind == "point" else letters[:1] or "s")
    )
    taken = {*board.script.definitions}
    for name in chain(letters, numbered):
        if name not in taken:
            taken.add(name)
            yield name


def _shape(clause: str, at: Place, view: View) -> Points:
    model, size = _model(clause), _SHAPE * min(view.width, view.height) / view.scale
    middle = sum(model.values()) / len(model)
    reach = 2 * max(abs(z - middle) for z in model.values())
    placed = {name: complex(*at) + (z - middle) * size / reach for name, z in model.items()}
    return {name: (z.real, z.imag) for name, z in placed.items()}


@lru_cache(maxsize=16)
def _model(clause: str) -> dict[str, complex]:
    plan = plan_of(clause)
    return {n: z for n, z in places_of(drawn(plan, {})).items() if n not in plan.unnamed}
