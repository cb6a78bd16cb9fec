"""Prints problems in another language."""

from dataclasses import dataclass, field
from typing import Literal

from tgfast.batch.reading import named, read_entries
from tgfast.cli.console import Status, complain, use_utf8
from tgfast.cli.each import print_each
from tgfast.cli.options import InputOptions, about
from tgfast.language import InputError, write_problem
from tgfast.language.facts import Question
from tgfast.language.flat_writer import write_flat_heading
from tgfast.language.problem import Problem


@dataclass(kw_only=True)
class Options(InputOptions):
    to: Literal["tg", "ag", "flat"] = field(
        metadata=about("the native language, AlphaGeometry's, or Yuclid's flat format")
    )


def run(options: Options) -> Status:
    entries = named(read_entries(options.files), options.name)
    # The flat format has no heading of its own, so only several problems get one.
    is_headed = options.to == "flat" and len(entries) > 1

    def write(problem: Problem) -> str:
        heading = write_flat_heading(problem) if is_headed else ""
        return heading + _converted(problem, options).rstrip("\n")

    use_utf8()
    return print_each(entries, write, gap="" if options.to == "ag" else "\n")


def _converted(problem: Problem, options: Options) -> str:
    if not _needs_figure(problem, options.to):
        return write_problem(problem, options.to)

    from tgfast.batch.flattening import write_flat_figure
    from tgfast.figure import survey

    surveyed = survey(problem, options.seed)
    if not surveyed.figures:
        raise InputError(surveyed.message)
    figure = surveyed.figures[0]
    if surveyed.status == "refuted":
        complain(f"{problem.name}: the figure is a counterexample: {surveyed.message}")
    if options.to == "flat":
        return write_flat_figure(problem, figure)
    return write_problem(problem, options.to, figure.points)


def _needs_figure(problem: Problem, language: str) -> bool:
    if language == "tg":
        return False
    if problem.pinned:
        return language == "flat" and any(isinstance(goal, Question) for goal in problem.goals)
    if language == "flat":
        return True
    # The writer uses a figure only to keep a branch, so any stand-in shows whether it would.
    names = (point for action in problem.actions + problem.auxiliaries for point in action.outputs)
    stand_in = {name: (float(index), float(index**2)) for index, name in enumerate(names)}
    try:
        return write_problem(problem, "ag", stand_in) != write_problem(problem, "ag")
    except InputError:
        return True
