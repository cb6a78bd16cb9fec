"""Files to take away: the figure as it stands, and a sheet of problems."""

from types import SimpleNamespace

from tgfast.language import InputError
from tgfast.report.pages import SheetEntry, page_of
from tgfast.report.pages.content import Content
from tgfast.report.picture import printed
from tgfast.report.picture.page_layout import fitted
from tgfast.report.statement.writer import word_statement
from tgfast.sketchpad.board import Board
from tgfast.sketchpad.drawing import plan_of
from tgfast.sketchpad.messages import Export, File, Printing
from tgfast.sketchpad.proving import in_figure, result_of
from tgfast.sketchpad.script import script_of
from tgfast.sketchpad.wording import Typesetter
from tgfast.system.supervisor import Monitor


def export(request: Export, monitor: Monitor) -> File:
    board = Board.of(request.sketch)
    if not board.points:
        raise InputError("there is no figure yet")
    scene = fitted(board.shown, board.at)
    if request.suffix != "tex":
        with monitor.loading():  # matplotlib lists the machine's fonts on its first run
            import matplotlib.font_manager  # noqa: F401

        return File(printed(scene, request.suffix))
    statement = word_statement(board.problem, board.points, board.named)
    content = SimpleNamespace(statement=statement, tokens=Typesetter(board.points).tokens)
    return File(page_of("figure", ".tex", content=content, scene=scene))


def sheet(request: Printing, monitor: Monitor) -> File:
    """A kept sheet has only texts, so each problem is proved and checked before it is set."""
    entries = []
    for number, each in enumerate(request.sheet.problems, start=1):
        plan = plan_of(each.text)
        result = result_of(str(script_of(each.text).without_places()), monitor)
        if result.verdict != "proved":
            raise InputError(f"problem {number} is {result.verdict} now; try again, or remove it")
        places = plan.places_from(plan.problem.coordinates)
        moved = in_figure(result, places) if places else None
        content = Content(moved or result, keeps_figure=bool(moved))
        entries.append((SheetEntry(result, each.difficulty), content))
    values = {"title": request.sheet.title, "with_solutions": request.with_solutions}
    return File(page_of("sheet", f".{request.suffix}", entries=entries, **values))
