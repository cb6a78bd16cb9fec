"""Draws a problem's figure. Several problems get a file each, numbered: OUT-1.svg, OUT-2.svg."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from tgfast.batch.reading import named, read_entries
from tgfast.cli.console import Status, complain
from tgfast.cli.each import print_each
from tgfast.cli.options import InputOptions, about
from tgfast.cli.places import check_place, file_path
from tgfast.language import InputError, describe
from tgfast.language.problem import Problem
from tgfast.language.spelling import printable

_SUFFIXES = (".svg", ".png", ".pdf", ".asy")


@dataclass(kw_only=True)
class Options(InputOptions):
    out: Path = field(
        metadata=about(
            f"the file to write: {', '.join(_SUFFIXES)}",
            "OUT",
            args=["-o", "--out"],
            type=file_path,
        )
    )
    ignore_auxiliaries: bool = field(
        default=False, metadata=about("leave out the auxiliary points that a file gives")
    )
    as_worded: bool = field(
        default=False,
        metadata=about("leave out the points that the English statement does without"),
    )


def run(options: Options) -> Status:
    out = options.out
    if out.suffix.lower() not in _SUFFIXES:
        raise InputError(f"`{out}` must end in {', '.join(_SUFFIXES[:-1])} or {_SUFFIXES[-1]}")
    entries = named(read_entries(options.files), options.name)
    # Numbers follow the input, and a name from a file never becomes part of a path.
    digits, status = len(str(len(entries))), Status.DONE
    for number, entry in enumerate(entries, start=1):
        path = out.with_stem(f"{out.stem}-{number:0{digits}}") if len(entries) > 1 else out
        outcome = print_each([entry], partial(_draw, path=path, options=options), gap="")
        status = max(status, outcome)
    return status


def _draw(problem: Problem, path: Path, options: Options) -> str:
    from tgfast.figure import holds
    from tgfast.figure.variations import claims_of
    from tgfast.report.english import word_statement
    from tgfast.report.figures import best_points, printed, scene_of
    from tgfast.store.publishing import publishing

    check_place(path, options.files, "figure")
    if options.ignore_auxiliaries:
        problem = problem.without_auxiliaries()
    points = best_points(problem, options.seed)
    statement = word_statement(problem, points)
    hidden = statement.hidden if options.as_worded else frozenset()
    if hidden:
        points = best_points(problem, options.seed, hidden=hidden)
    scene = scene_of(
        problem,
        points,
        hidden=hidden,
        with_auxiliaries=True,
        may_mirror=not statement.says_clockwise,
    )
    with publishing(path) as draft:
        draft.write_bytes(printed(scene, path.suffix[1:].lower()))
    name = printable(problem.name)
    for goal in claims_of(problem, points):
        if not holds(goal, points):
            complain(f"{name}: the figure is a counterexample: `{describe(goal)}` is false")
    return f"{path}: {name}"
