"""Draws a problem's figure. Several problems get a file each, numbered: OUT-1.svg, OUT-2.svg."""

from dataclasses import replace
from pathlib import Path

from tgfast.cli.console import Status, complain
from tgfast.cli.options import GoalOptions, file_path
from tgfast.cli.parser import declared, flag, force_option, option
from tgfast.cli.per_problem import attempt, tell_notes
from tgfast.language import InputError, describe
from tgfast.language.authored import unmarked
from tgfast.language.formats.folders import named, read_entries
from tgfast.language.names import printable
from tgfast.language.problem import Problem
from tgfast.system.guard import Guard
from tgfast.system.progress import Progress

_SUFFIXES = (".svg", ".png", ".pdf", ".asy")


@declared
class Options(GoalOptions):
    out: Path = option(
        f"the file to write: {', '.join(_SUFFIXES)}", "OUT", args=["-o", "--out"], type=file_path
    )
    ignore_auxiliaries: bool = flag("leave out the auxiliary points that a file gives")
    as_worded: bool = flag("leave out the points that the English statement does without")
    force: bool = force_option("a file")


def run(options: Options) -> Status:
    out = options.out
    if out.suffix.lower() not in _SUFFIXES:
        raise InputError(f"`{out}` must end in {', '.join(_SUFFIXES[:-1])} or {_SUFFIXES[-1]}")
    entries = named(read_entries(options.files, options.goal), options.name)
    # Numbers follow the input, and a name from a file never becomes part of a path.
    digits = len(str(len(entries)))
    places = {
        out.with_stem(f"{out.stem}-{number:0{digits}}") if len(entries) > 1 else out: entry
        for number, entry in enumerate(entries, start=1)
    }
    guard = Guard(options.files, options.force)
    guard.check_sealed("figure", [path for path in places if isinstance(places[path], Problem)])
    status, pictures = Status.DONE, {}
    with Progress(len(entries)) as progress:
        for path, entry in places.items():
            progress.begin(printable(entry.name))
            picture = attempt(lambda problem: _draw(problem, options), entry)
            if isinstance(picture, Status):
                status = max(status, picture)
            else:
                pictures[path] = picture
    replace(guard, has_failed=status != Status.DONE).write_sealed("figure", pictures)
    for path in pictures:
        print(f"{path}: {printable(places[path].name)}")
    return status


def _draw(problem: Problem, options: Options) -> bytes:
    from tgfast.figure import holds
    from tgfast.figure.ranked_figures import claims_of
    from tgfast.report.picture import best_points, printed, scene_of
    from tgfast.report.picture.open_problems import as_drawn
    from tgfast.report.statement.writer import word_statement

    tell_notes(problem)
    scaffolding = problem.transcript.scaffolding if problem.transcript else frozenset()
    if options.ignore_auxiliaries:
        problem = problem.without_auxiliaries()
    problem = as_drawn(problem, options.seed)
    authored = problem.authored
    hidden = authored.hidden if authored else frozenset()
    hidden = hidden.difference(*(action.inputs for action in problem.auxiliaries)) | scaffolding
    points = best_points(problem, options.seed, hidden=hidden)
    statement = word_statement(problem, points)
    if options.as_worded and not authored and (hidden := statement.hidden):
        points = best_points(problem, options.seed, hidden=hidden)
    scene = scene_of(
        problem,
        points,
        hidden=hidden,
        with_auxiliaries=True,
        may_mirror=not statement.says_clockwise,
    )
    name = printable(problem.name)
    asked = authored.asked if authored else ()
    words = {goal: unmarked(each.words) for each in asked for goal in each.lowered}
    false = (goal for goal in claims_of(problem, points) if not holds(goal, points))
    for claim in dict.fromkeys(words.get(goal) or describe(goal) for goal in false):
        complain(f"{name}: the figure is a counterexample: `{claim}` is false")
    return printed(scene, options.out.suffix[1:].lower())
