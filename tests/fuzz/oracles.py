"""What must hold of any input to the readers. Whatever these functions raise is a finding."""

import re
from contextlib import suppress

from geogebra.drawings import FOOT_TOOL, archive, drawing_xml

from tgfast.checker import ProofError, check_proof, check_saved
from tgfast.checker.fields import read_problem
from tgfast.cli.proof_files import read_saved
from tgfast.figure.given_figure import read
from tgfast.figure.program import worst
from tgfast.language import InputError, fact_from_json, parse_problems, write_problem
from tgfast.language.authored import Alternatives, Split
from tgfast.language.facts import Question
from tgfast.language.formats.files import ARCHIVE
from tgfast.language.formats.geogebra.reader import read_drawing
from tgfast.language.formats.readers import read_as
from tgfast.report.statement.word_for_word import write_answers, write_statement

TOLERANCE = 1e-3  # the checker may move a figure by 1e-5 of its size before it measures


def try_problems(text):
    try:
        entries = parse_problems(text)
    except InputError:
        return
    for entry in entries:
        if isinstance(entry, InputError):
            assert entry.origin.line >= 1
        else:
            _try_problem(entry)


def try_drawing(data):
    """Steps as in `geogebra.drawings`, perhaps with a goal after `?`; XML; or an archive."""
    goals = None
    if not data.startswith(ARCHIVE):
        steps, *asked = data.decode(errors="replace").split("?", 1)
        try:
            data = (
                archive(data) if "<geogebra" in steps else archive(*drawing_xml(steps, FOOT_TOOL))
            )
        except ValueError:  # no steps of that kind
            return
        goals = asked or None
    try:
        entries = read_drawing(data, "drawing.ggb", "drawing", goals) or ()
    except InputError:
        return
    for entry in entries:
        if not isinstance(entry, InputError):
            assert all(note.isprintable() for note in entry.transcript.notes)
            _try_problem(entry)


def _try_problem(problem):
    assert write_statement(problem)
    assert parse_problems(write_problem(problem, "tg")) == [problem]
    for language in ("ag", "ag1", "flat"):
        _convert(problem, language)
    _decide(problem)


def _decide(problem):
    """A problem that was read is also read in each of its cases, as the prover will read it."""
    match problem.authored and problem.authored.pending:
        case Split(count):
            decisions = [f"{number + 1}" for number in range(count)]
        case Alternatives(count):
            decisions = [f"{n + 1}{suffix}" for n in range(count) for suffix in ("", " otherwise")]
        case _:
            return
    for decision in decisions:
        _decide(read_as(problem, (*problem.authored.reading, decision)))


def _convert(problem, language):
    """These languages lose something, but only once: what they say reads back as itself."""
    try:
        text = write_problem(problem, language, report=[].append)
    except InputError:
        return
    (converted,) = parse_problems(text)
    assert not isinstance(converted, InputError), f"{converted} of\n{text}"
    assert converted.points[: len(problem.points)] == problem.points
    assert bool(converted.goals) == bool(problem.goals)
    assert bool(converted.observations) == bool(problem.observations)
    assert not converted.conditions
    # Reading collects an equation's terms, and may leave a `simtri` without its orientation.
    if not re.search("equation|r2const|simtri|contri", text):
        assert write_problem(converted, language) == text


def try_proofs(path):
    """Returns how many of the file's proofs were accepted."""
    accepted = 0
    for entry in read_saved(path):
        if not isinstance(entry, InputError) and _is_accepted(entry.record):
            _measure_goals(entry.record)
            accepted += 1
    return accepted


def _is_accepted(record):
    """An unlisted condition is no obstacle here, so that more mutants reach the measurement."""
    try:
        check_proof(record)
    except ProofError as error:
        # The checker turns any exception into a rejection. Only overflow is meant to go that way.
        if not isinstance(error.__cause__, ArithmeticError | None):
            raise error.__cause__ from None
        return False
    with suppress(ProofError):
        check_saved(record)
    return True


def _measure_goals(record):
    """With the drawing code, which shares nothing with the checker."""
    problem = read_problem(record)
    facts = [fact_from_json(goal) for goal in record["goals"]]
    points = {name: tuple(map(float, record["points"][name])) for name in problem.points}
    for goal in (*facts, *problem.goals):
        if goal.points and not isinstance(goal, Question):
            assert worst(read(goal, points))[0] < TOLERANCE, f"{goal} is false"
    assert write_statement(problem) + write_answers(problem, facts)
