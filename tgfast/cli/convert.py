"""Prints problems in another language."""

from typing import Literal

from tgfast.cli.console import Status, complain, use_utf8
from tgfast.cli.options import GoalOptions
from tgfast.cli.parser import declared, option
from tgfast.cli.per_problem import print_each, tell_notes
from tgfast.language import InputError, write_problem
from tgfast.language.facts import AngleEquation, Question
from tgfast.language.formats.flat.writer import write_flat_heading
from tgfast.language.formats.folders import named, read_entries
from tgfast.language.problem import Problem
from tgfast.language.signatures import Peer


@declared
class Options(GoalOptions):
    to: Literal["tg", "ag", "ag1", "flat"] = option(
        "native, Newclid's, the first AlphaGeometry's, or Yuclid's flat format"
    )


def run(options: Options) -> Status:
    entries = named(read_entries(options.files, options.goal), options.name)
    # The flat format has no heading of its own, so only several problems get one.
    is_headed = options.to == "flat" and len(entries) > 1

    def write(problem: Problem) -> str:
        tell_notes(problem)
        heading = write_flat_heading(problem) if is_headed else ""
        return heading + _converted(problem, options).rstrip("\n")

    use_utf8()
    return print_each(entries, write, gap="" if options.to in ("ag", "ag1") else "\n")


def _converted(problem: Problem, options: Options) -> str:
    def report(loss: str) -> None:
        complain(f"{problem.name}: {loss}")

    if options.to == "tg" or not _needs_figure(problem, options.to):
        return write_problem(problem, options.to, report=report)

    from tgfast.cli.flat_figures import write_flat_figure
    from tgfast.figure import survey

    surveyed = survey(problem, options.seed)
    if not surveyed.figures:
        raise InputError(surveyed.message)
    figure = surveyed.as_given
    if surveyed.status == "refuted":
        report(f"the figure is a counterexample: {surveyed.message}")
    if options.to == "flat":
        return write_flat_figure(problem, figure, report)
    return write_problem(problem, options.to, figure.points, report)


def _needs_figure(problem: Problem, language: Peer) -> bool:
    if problem.pinned:
        claims = (*problem.assumptions, *problem.goals)
        return language == "flat" and any(isinstance(c, Question | AngleEquation) for c in claims)
    if language == "flat":
        return True
    # The writer uses a figure only for what it cannot say, so any stand-in shows whether it would.
    names = (point for action in problem.actions + problem.auxiliaries for point in action.outputs)
    stand_in = {name: (float(index), float(index**2)) for index, name in enumerate(names)}
    try:
        return write_problem(problem, language, stand_in) != write_problem(problem, language)
    except InputError:
        return True
