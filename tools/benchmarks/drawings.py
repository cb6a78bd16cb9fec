"""The section of `make bench` on GeoGebra files: goals that are decided, and points rebuilt."""

import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.suite import Suite
from tgfast.api import prove_entry
from tgfast.cli.bench.tables import duration, table
from tgfast.figure import holds
from tgfast.figure.budget import Budget
from tgfast.figure.normalisation import Frame
from tgfast.figure.program import Program
from tgfast.figure.sampler import Sampler, generator
from tgfast.language import InputError, read_problems
from tgfast.language.facts import Question
from tgfast.language.formats.folders import Entry
from tgfast.language.formats.geogebra.archive import Construction, read_archive
from tgfast.language.formats.geogebra.syntax import LABEL
from tgfast.language.problem import Problem
from tgfast.settings import Settings

_VERDICTS = ("proved", "conditional", "refuted", "unproved", "unconstructible", "invalid")
_ALTERATIONS = 5  # of each goal
_DRAWS = 512
_NEAR = 1e-6


def drawings(suite: Suite) -> list[str]:
    """GeoGebra files, with 10 s a goal on one worker"""
    settings = Settings(time_limit=suite.limit(10))
    files = _files(suite, "prove")
    own = Counter[str](
        prove_entry(e, settings).verdict for file in files for e in read_problems(file)
    )
    altered: Counter[str] = Counter()
    for file in files:
        for entry in read_problems(file, [*_altered_goals(file)]):
            altered[verdict := prove_entry(entry, settings).verdict] += 1
            if verdict == "proved" and not _holds_as_saved(entry):
                suite.faults.append(f"{entry.name}: an altered goal is proved, but false as saved")
    rows = [
        (name, counts.total(), *(counts[verdict] for verdict in _VERDICTS))
        for name, counts in (("as in the files", own), ("with one object swapped", altered))
    ]
    return [table(("goals", "all", *_VERDICTS), rows), _rebuilding(_files(suite, "journal"))]


def _files(suite: Suite, name: str) -> list[Path]:
    if not (files := sorted((suite.benchmarks / "geogebra" / name).glob("*.ggb"))):
        raise InputError(f"{suite.benchmarks / 'geogebra' / name} is absent")
    return files[: suite.most_problems]


def _construction(file: Path) -> Construction:
    archive = read_archive(file.read_bytes(), file.name)
    assert archive
    return archive[0]


def _altered_goals(file: Path) -> Iterator[str]:
    drawing, chance = _construction(file), random.Random(file.name)
    points = [label for label, saved in drawing.saved.items() if saved.type == "point"]
    for step in (each for each in drawing.steps if each.command == "Prove"):
        for _ in range(_ALTERATIONS):
            parts = re.split(f"({LABEL})", step.inputs[0])
            at = chance.choice([at for at, part in enumerate(parts) if part in drawing.saved])
            kind = drawing.saved[parts[at]].type
            alike = (label for label, saved in drawing.saved.items() if saved.type == kind)
            parts[at] = chance.choice([each for each in alike if each not in parts] or points)
            yield "".join(parts)


def _holds_as_saved(problem: Entry) -> bool:
    assert isinstance(problem, Problem)
    goals = (goal for goal in problem.goals if not isinstance(goal, Question))
    return all(holds(goal, problem.coordinates) for goal in goals)


def _rebuilding(files: list[Path]) -> str:
    shares, seconds = [], []
    for file in files:
        start = time.process_time()
        (entry,) = read_problems(file, ())
        seconds.append(time.process_time() - start)
        saved = _construction(file).saved
        visible = {k: e.place for k, e in saved.items() if e.is_visible and e.place is not None}
        shares.append(_rebuilt(entry, visible) / len(visible) if visible else 0)
    counts = (sum(share >= least for share in shares) for least in (0.9, 1))
    row = (len(files), *counts, duration(median(seconds)), duration(max(seconds)))
    headings = ("drawings", "nine tenths rebuilt", "all rebuilt", "median CPU to read", "longest")
    return table(headings, [row])


def _rebuilt(problem: Entry, visible: dict[str, complex]) -> int:
    """In the worst of many figures that know only the places of the free points."""
    if isinstance(problem, InputError):
        return 0
    program = Program((), problem.actions, problem.assumptions, problem.conditions)
    frame = Frame.around(problem.coordinates)
    free = {name: place for name, place in problem.coordinates.items() if name in program.loose}
    sampler = Sampler(program, generator(0), Budget())
    rows = sampler.guided(frame.guides(program.names, free, _DRAWS)).points
    figures = (frame.coordinates(program.names, row) for row in rows)
    counts = (
        sum(abs(complex(*at[name]) - visible[name]) < _NEAR for name in visible.keys() & at.keys())
        for at in figures
    )
    return min(counts, default=0)
