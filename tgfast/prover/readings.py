"""The verdict on an open problem, from verdicts on its readings. See language/authored.py."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np

from tgfast.figure.budget import Budget, LateError
from tgfast.figure.counterexamples import exact_rows
from tgfast.figure.failed_survey import without_figure
from tgfast.figure.figure_pool import FigurePool, populate
from tgfast.figure.fixed_objects import fixed_objects
from tgfast.figure.given_figure import meets
from tgfast.figure.normalisation import coordinates
from tgfast.figure.positions import positions, value_of
from tgfast.figure.questions import exact_text, simple_fraction, steady_values
from tgfast.figure.sampler import generator
from tgfast.kernels.numeric.interpreter import Places, Reals
from tgfast.language import InputError, parse_problems, write_problem
from tgfast.language.authored import BY_POSITIONS, Alternatives, Sought, Split, listed, unmarked
from tgfast.language.facts import Question
from tgfast.language.formats.readers import read_as
from tgfast.language.polynomials import Quotient, atoms_of
from tgfast.language.problem import Problem
from tgfast.prover import verdicts
from tgfast.prover.attempts import Prover
from tgfast.prover.result import Result
from tgfast.tolerances import DISTINCT

_GRAVEST_FIRST = ("invalid", "refuted", "unconstructible", "unproved", "conditional", "proved")
_FIXED_OBJECTS = 2  # that are tried before positions are compared
_BRIEF_TRIES = 300  # for one of several ways, before the next has its turn


def judge(problem: Problem, prover: Prover) -> Result:
    """The gravest verdict among the cases, with the proofs of the others as its parts."""
    try:
        results = _results(problem, prover)
    except InputError as error:  # it shows only under one reading
        return Result.invalid(InputError(error.cause, error.origin, problem.name))
    if any(each.verdict != "unconstructible" for each in results):  # a case may just be impossible
        results = [
            replace(r, verdict="unproved") if r.verdict == "unconstructible" else r for r in results
        ]
    first, *others = sorted(results, key=lambda each: _GRAVEST_FIRST.index(each.verdict))
    result = replace(first, parts=tuple(each for each in others if each.has_proof))
    if others and result.suggested and not _is_enough(problem, result.suggested, prover):
        return replace(result, suggested=None)
    return result


def _is_enough(problem: Problem, line: str, prover: Prover) -> bool:
    """A line that one case needs may leave another without figures."""
    (narrower,) = parse_problems(write_problem(problem, "tg") + line)
    if isinstance(narrower, InputError):
        return False
    results = _results(narrower, prover.briefer(2 * prover.effort.tries + _BRIEF_TRIES))
    return all(each.verdict == "proved" for each in results)


def _results(problem: Problem, prover: Prover) -> list[Result]:
    match problem.authored and problem.authored.pending:
        case Split(count):
            results: list[Result] = []
            for number in range(1, count + 1):
                results += _results(_deciding(problem, str(number)), prover)
                if results[-1].verdict in _GRAVEST_FIRST[:2]:
                    break
            return results
        case Alternatives(count):
            return [_one_of(problem, count, prover)]
        case Sought() as sought:
            return [_with_sought(problem, sought, prover)]
    return [_judged(problem, prover)]


def _deciding(problem: Problem, decision: str) -> Problem:
    assert problem.authored is not None
    return read_as(problem, (*problem.authored.reading, decision))


def _judged(problem: Problem, prover: Prover) -> Result:
    """A plain problem. A failure is told in the author's words."""
    result, authored = verdicts.judge(problem, prover), problem.authored
    if authored is None or result.problem is None:
        return result
    result = replace(result, answers=result.answers or authored.answers)
    message = _in_own_words(result, problem) or result.message
    if authored.suppositions and result.verdict != "proved":
        message = f"supposing that {unmarked(listed(authored.suppositions))}, {message}"
    return replace(result, message=message)


def _in_own_words(result: Result, problem: Problem) -> str:
    """The message about a counterexample, with measurements only if the author would know them."""
    authored, is_refuted = problem.authored, result.verdict == "refuted"
    points = result.points if is_refuted else result.counterexample
    if not authored or not points or result.answers[1:]:
        return ""
    start, _, measured = result.message.partition(
        " is false: " if is_refuted else "; in another figure, "
    )
    for asked in authored.asked:
        claims = [each for each in asked.lowered if not isinstance(each, Question)]
        is_drawn = points.keys() >= {*problem.points}  # or else parallel lines stopped the drawing
        if (
            not all(meets(each, points) for each in claims)
            if is_drawn
            else BY_POSITIONS in authored.reading
        ):
            said = f"it is false that {unmarked(asked.words)}"
            is_plain = authored.hidden.isdisjoint(p for each in claims for p in each.points)
            if (
                is_plain
                and measured
                and not authored.has_unit
                and BY_POSITIONS not in authored.reading
            ):
                said += f": {measured}"
            return said if is_refuted else f"{start}; in another figure {said}"
    return ""


def _one_of(problem: Problem, count: int, prover: Prover) -> Result:
    """An alternative that always holds; else one that holds wherever the others fail."""
    for suffix in ("", " otherwise"):
        for number in range(1, count + 1):
            plain = _deciding(problem, f"{number}{suffix}")
            survey = verdicts.surveyor_of(plain, prover).survey
            if survey.status == "holds" and (suffix or not survey.counterexample):
                result = _judged(plain, prover)
                if suffix or not result.counterexample:
                    return result
    return _judged(plain, prover)  # where the others fail, the last one does too


def _with_sought(problem: Problem, sought: Sought, prover: Prover) -> Result:
    try:
        budget = Budget(verdicts.seconds_for_drawing(prover))
        pool = populate(problem, generator(prover.seed), budget)
        if not len(pool.figures):
            return verdicts.unproved(replace(without_figure(pool), problem=problem))
        if sought.kind == "value":
            assert isinstance(sought.subject, Quotient)
            return _with_value(problem, sought.subject, pool, prover)
        return _with_fixed_object(problem, sought, pool, prover)
    except LateError:
        return _open(problem, "unproved", "the time ran out before a figure was drawn")


def _with_value(problem: Problem, quantity: Quotient, pool: FigurePool, prover: Prover) -> Result:
    is_angle = any(atom.kind == "angle" for atom in atoms_of(quantity.above))
    unit = "°" * (is_angle and not any(atom.kind == "angle" for atom in atoms_of(quantity.below)))

    def measure(points: Places) -> Reals:
        return value_of(quantity, dict(zip(problem.points, points.T, strict=True)))[:, None]

    pool.spread()
    values = steady_values(pool, measure, lambda value: simple_fraction(value[0]) is not None)
    texts = tuple(dict.fromkeys(exact_text(value[0], unit) for value in values))
    for plain in _decided(problem, [text for text in texts if "≈" not in text]):
        result = _judged(plain, prover)
        if result.counterexample and texts[1:]:
            result = replace(
                result, message=f"the answer depends on the figure: {' or '.join(texts)}"
            )
        return replace(result, answers=texts)
    if texts:
        cause = f"the figures show {' or '.join(texts)}, which is not recognised as an exact number"
        return replace(_open(problem, "unproved", cause, pool), answers=texts)
    figures = pool.figures.roomiest_first()
    exact = figures[np.fromiter(exact_rows(problem, figures), int)]
    met = measure(exact.points)[:, 0]
    if pool.is_degenerate() or not len(met) or not np.ptp(met) > 100 * DISTINCT * abs(met).max():
        return _open(problem, "unproved", "no figure was exact enough to read the answer", pool)
    here, there = met[0], met[abs(met - met[0]).argmax()]
    cause = f"there is no answer: it is {here:.6g}{unit} here, and {there:.6g}{unit} elsewhere"
    return replace(
        _open(problem, "refuted", cause), points=coordinates(problem.points, exact.points[0])
    )


def _with_fixed_object(
    problem: Problem, sought: Sought, pool: FigurePool, prover: Prover
) -> Result:
    """A counterexample to an object that was guessed says nothing against the statement."""
    moved = positions(pool, sought)
    if moved is None:
        cause = "no figure was found in which what varies can move while the rest stays fixed"
        return _open(problem, "unproved", cause, pool)
    named = [*islice(_decided(problem, fixed_objects(moved)), _FIXED_OBJECTS)]
    compared = [*_decided(problem, [BY_POSITIONS])]
    ways, open_results = named + compared, []
    for turn in [prover.briefer(_BRIEF_TRIES)] * bool(ways[1:]) + [prover]:
        for plain in [*ways]:
            result = _judged(plain, turn)
            is_false = result.counterexample or result.verdict not in ("proved", "unproved")
            if result.verdict == "proved" or (is_false and plain in compared):
                return result
            if is_false:
                ways.remove(plain)
            elif turn is prover:
                open_results.append(result)
                break
    if open_results:
        return open_results[0]
    if not compared and not isinstance(sought.subject, Quotient) and moved.rules_out():
        return _open(problem, "refuted", "six positions in one figure rule it out", pool)
    return _open(problem, "unproved", "no construction on the fixed points was found for it", pool)


def _decided(problem: Problem, decisions: Iterator[str] | Sequence[str]) -> Iterator[Problem]:
    """Less those that the language refuses, such as a point that defines the curve itself."""
    for decision in decisions:
        with suppress(InputError):
            yield _deciding(problem, decision)


def _open(problem: Problem, verdict: str, message: str, pool: FigurePool | None = None) -> Result:
    points = coordinates(problem.points, pool.ranked(pool.figures).points[0]) if pool else {}
    return Result(
        name=problem.name,
        verdict=verdict,  # type: ignore[arg-type]
        message=message,
        problem=problem.without_auxiliaries(),
        points=points,
    )
