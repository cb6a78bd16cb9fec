"""Any file or text that tgfast reads, as a sketch."""

import re
from contextlib import suppress

import msgspec
from msgspec import Struct

from tgfast.figure import survey
from tgfast.language import InputError, write_problem
from tgfast.language.formats.files import ARCHIVE, decoded
from tgfast.language.formats.readers import problems_in
from tgfast.language.names import printable
from tgfast.language.problem import Problem
from tgfast.prover.rivals import settled
from tgfast.report.statement.point_names import problem_in_capitals
from tgfast.sketchpad.drawing import drawn, plan_of, problem_of
from tgfast.sketchpad.editing import HIDDEN
from tgfast.sketchpad.messages import MOST_CHARACTERS, Opening, Sketch
from tgfast.sketchpad.script import Script, script_of
from tgfast.system.supervisor import Monitor

_MOST_CHOICES = 2000


class Opened(Struct):
    """A sketch, or else the names of the problems to choose from."""

    sketch: Sketch | None = None
    title: str = ""
    notes: list[str] = []
    choices: list[str] = []


def opened(request: Opening, monitor: Monitor) -> Opened:
    file = printable(request.name)
    source = "" if request.content.startswith(ARCHIVE) else decoded(request.content, file)
    entries = problems_in(request.content, file)
    if entries[1:] and request.choice is None:
        if len(entries) > _MOST_CHOICES:
            raise InputError(f"{file} has more than the {_MOST_CHOICES:,} problems that fit a list")
        return Opened(choices=[each.name for each in entries])
    problem = entries[min(request.choice or 0, len(entries) - 1)]
    if isinstance(problem, InputError):
        if entries[1:] or not file.endswith(".tg") or len(source) > MOST_CHARACTERS:
            raise InputError(str(problem))
        return Opened(Sketch(source), problem.name)  # to be mended there
    problem = settled(problem)
    notes = [*problem.transcript.notes] if problem.transcript else []
    text = _text_of(problem, source if len(entries) == 1 else "", notes)
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"a sketch may have at most {MOST_CHARACTERS:,} characters")
    plan, script = plan_of(text), script_of(text)
    places = plan.places_from(plan.problem.coordinates)
    with suppress(InputError):  # the page then marks the line that has no figure
        places = plan.places_from(drawn(plan, {}))
    hidden = sorted(problem.transcript.scaffolding - plan.unnamed) if problem.transcript else []
    for note in (each.comment for each in script.entries if each.comment.startswith(HIDDEN)):
        with suppress(msgspec.DecodeError):
            hidden += msgspec.json.decode(note.removeprefix(HIDDEN), type=list[str])
    script = Script(tuple(each for each in script.entries if not each.comment.startswith(HIDDEN)))
    return Opened(Sketch(str(script.without_places()), places, hidden), problem.name, notes)


def _text_of(problem: Problem, source: str, notes: list[str]) -> str:
    """A native text keeps its comments, and English becomes one."""
    with suppress(InputError):
        if source and not problem.transcript and problem_of(source):
            return source
    if not (transcript := problem.transcript):
        if problem.chooses_branches:  # which become conditions, so that they hold for any claim
            problem = survey(problem).problem or problem
        return write_problem(problem_in_capitals(problem), "tg")
    # A drawing's transcript has no places, and none of the points that its goal does without.
    whole = write_problem(problem, "tg").partition("\n")[2]
    sentences = re.split(r"(?<=\.) ", " ".join(" ".join((source, *notes)).split()))
    comments = "".join(f"# {printable(each)}\n" for each in sentences if each)
    return comments + (whole if transcript.is_drawing else transcript.text)
