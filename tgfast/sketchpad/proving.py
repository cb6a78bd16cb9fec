"""Proving a sketch's goal or one of its facts, and showing the verdict in the user's own figure."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np
from msgspec import Struct

from tgfast.api import prove_entry
from tgfast.checker import ProofError, check_proof
from tgfast.figure.batch import orientations, spacing
from tgfast.figure.normalisation import Frame
from tgfast.language import InputError, write_problem
from tgfast.language.facts import Points
from tgfast.propose.known.index import Index
from tgfast.prover.result import Result
from tgfast.prover.shortening import shorten, warm_up
from tgfast.report.document import plain
from tgfast.report.pages import page_of
from tgfast.report.pages.content import Content
from tgfast.settings import Settings
from tgfast.sketchpad.claims import statements_of
from tgfast.sketchpad.drawing import Plan, aligned, drawn_on, plan_of, problem_of
from tgfast.sketchpad.messages import Claim, File, Places, Posed, Report, Sketch
from tgfast.sketchpad.walkthrough import Line, Stage, Walkthrough
from tgfast.sketchpad.wording import Typesetter
from tgfast.system.supervisor import Monitor
from tgfast.tolerances import VISIBLE

_SHORTENING_SECONDS = 20.0
_DRAWS, _CHECKS = 64, 3  # of the auxiliaries on the user's figure
_REMEMBERED = 64

_results: dict[str, Result] = {}


class Verdict(Struct):
    verdict: str
    statement: str  # HTML, as are the hints
    remarks: list[str]
    answers: list[str]  # to `find`
    known_as: str
    hints: list[str]
    lines: list[Line]
    stages: list[Stage]
    is_own_figure: bool
    suggested: str | None
    counterexample: Places | None  # for the whole sketch
    counter_stage: Stage | None  # in its place, where the rest of the sketch cannot be drawn there
    posed: Posed | None


def prove(request: Claim, monitor: Monitor) -> Verdict:
    result = _judged(request.sketch, request.claim, monitor)
    if result.verdict in ("invalid", "unconstructible") or not result.problem:
        raise InputError(result.message)
    moved = in_figure(result, request.sketch.places)
    content, walk = Content(moved or result, keeps_figure=bool(moved)), Walkthrough(request.view)
    proofs = [(content.heading, content)] * bool(content.solution) + content.cases
    for heading, each in proofs:
        walk.add(heading if proofs[1:] else "", each)
    failing = result.points if result.verdict == "refuted" else result.counterexample
    places = _whole_figure(request.sketch, result, failing) if failing else None
    counter = Walkthrough(request.view)
    if failing and not places:
        refuted = Result(
            name=result.name, verdict="refuted", problem=result.problem, points=failing
        )
        counter.add_statement(Content(refuted, keeps_figure=True))
    typeset = Typesetter(content.result.points)
    return Verdict(
        result.verdict,
        typeset(*content.statement.sentences),
        [f"{each[:1].upper()}{each[1:]}." for each in content.remarks],
        [*result.answers] if result.has_proof or content.values else [],
        _name_in_print(result),
        [typeset(each) for each in content.solution.hints] if content.solution else [],
        walk.lines,
        walk.stages,
        bool(moved),
        result.suggested,
        places,
        next(iter(counter.stages), None),
        posed(
            result,
            " ".join(map(plain, content.statement.sentences)),
            figure=moved.points if moved else None,
        ),
    )


def report(request: Report, monitor: Monitor) -> File:
    result = _judged(request.sketch, request.claim, monitor)
    return File(
        page_of("report", f".{request.suffix}", title=result.name, contents=[Content(result)])
    )


def posed(
    result: Result, statement: str, difficulty: str = "", figure: Points | None = None
) -> Posed | None:
    if result.verdict != "proved" or not result.problem:
        return None
    hints = () if result.reading else result.as_cited().auxiliaries  # they are for one reading
    places = result.problem.coordinates if result.problem.pinned else {}
    places = {name: figure[name] for name in result.problem.points} if figure else places
    text = write_problem(replace(result.problem, auxiliaries=hints, coordinates=places), "tg")
    return Posed(text, statement, difficulty)


def result_of(text: str, monitor: Monitor) -> Result:
    if text not in _results:
        result = prove_entry(problem_of(text), Settings(), monitor.show_tries, monitor.loading)
        if not result.has_proof:  # more time, or a machine with less to do, may find one
            return result
        with monitor.loading():
            warm_up(result)
        if len(_results) == _REMEMBERED:
            del _results[next(iter(_results))]
        _results[text] = shorten(result, _SHORTENING_SECONDS)
    return _results[text]


def _judged(sketch: Sketch, claim: str, monitor: Monitor) -> Result:
    """A claim is stated without the points that it does not need, unless it fails without them."""
    pruned, whole = statements_of(sketch.text, claim)
    result = result_of(pruned, monitor)
    if result.verdict in ("refuted", "conditional") and pruned != whole:
        other = result_of(whole, monitor)
        return other if other.verdict == "proved" or other.has_proof > result.has_proof else result
    return result


def in_figure(result: Result, places: Points) -> Result | None:
    """The same proof on the user's figure, if the checker accepts it there."""
    if not result.has_proof or result.parts or not result.problem or result.problem.pinned:
        return None
    plan = Plan(replace(result.problem, auxiliaries=result.auxiliaries))
    stated = Plan(result.problem.without_auxiliaries()).points_from(places)
    for points in islice(_alike_figures(plan, stated, result.points), _CHECKS):
        moved = replace(result, points=points)
        if result.computation:  # it is checked in its own figure only, but may decide them all
            return moved if result.scope == "all" else None
        with suppress(ProofError):
            return replace(moved, conditions=tuple(check_proof(moved.to_json())))
    return None


def _alike_figures(plan: Plan, guides: Points, model: Points) -> Iterator[Points]:
    """On these points, one for each configuration; first the one that is most like the model."""
    frame, names = Frame.around(guides), plan.program.names
    rows = plan.sampler().guided(frame.guides(names, guides, _DRAWS)).points
    rows = rows[np.argsort(-spacing(rows)[0], kind="stable")]
    signs, firsts = np.unique(orientations(rows), axis=0, return_index=True)
    likeness = np.abs(signs @ orientations(Frame.around(model).guides(names, model))[0])
    return (frame.coordinates(names, rows[at]) for at in firsts[np.argsort(-likeness)])


def _whole_figure(sketch: Sketch, result: Result, failing: Points) -> Places | None:
    """The whole sketch around a counterexample, if it can be drawn there."""
    assert result.problem is not None
    whole, own = plan_of(sketch.text), Plan(result.problem)
    if whole.problem.pinned:
        return None
    wanted = whole.points_from(aligned(own.places_from(failing), sketch.places))
    with suppress(InputError):
        points = drawn_on(whole, wanted)
        slack = VISIBLE**2 * Frame.around(wanted).scale
        if all(math.dist(points[name], place) < slack for name, place in wanted.items()):
            return whole.places_from(points)
    return None


def _name_in_print(result: Result) -> str:
    """Of a classical theorem or a contest's problem. An exercise's number tells nothing."""
    match = Index.shipped().lookup(result.problem) if result.verdict == "proved" else None
    return match.name if match and match.is_same and match.kind != "exercise" else ""
