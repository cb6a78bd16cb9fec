"""Reads problems from a file or a text, in whichever language it is written."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from tgfast.language.arguments import check_type
from tgfast.language.authored import Reading
from tgfast.language.builder import TOO_MANY_STATEMENTS, ProblemBuilder
from tgfast.language.errors import InputError, NoProblemError
from tgfast.language.formats import tong
from tgfast.language.formats.alphageometry import reader as alphageometry
from tgfast.language.formats.files import ARCHIVE, SIZE_LIMIT, decoded, read_bytes, shown_name
from tgfast.language.formats.flat import reader as flat
from tgfast.language.formats.given_goals import with_goals
from tgfast.language.formats.native import reader as native
from tgfast.language.formats.native.foreign_habits import hint_for
from tgfast.language.formats.source import Line, Section, clean_lines, split_clauses
from tgfast.language.limits import MAX_FILE_BYTES, MAX_PROBLEM_LENGTH, MAX_PROBLEMS, MAX_STATEMENTS
from tgfast.language.problem import Problem


class _Language(NamedTuple):
    typical_clause: re.Pattern[str]
    sections: Callable[[list[Line]], list[Section]]
    read: Callable[[list[Line], ProblemBuilder], None]


# A clause votes for the first language that it looks like, so one bad clause misleads nobody.
_LANGUAGES = tuple(
    _Language(re.compile(pattern, re.IGNORECASE), module.sections, module.read)
    for pattern, module in (
        (r"(action|fact)\s*\(", tong),
        (r"point\s+[^\s=]+\s+[-+.0-9]", flat),
        (r'(?:[^="]|"(?:[^"\\]|\\.)*+")*+=\s*\w+\s*\(', native),
        (
            r"[^=()]*=\s*(?![0-9./]+(\s|$))(?-i:[a-z0-9]|\w+\s+\w)[^()]*+$|[^\s=()@]+@[^=()]*+=",
            alphageometry,
        ),
    )
)
_STATEMENT = re.compile(
    r"(problem|name|assume|where|prove|find)[\s:]|observe[\s:]+[^\s=,]", re.IGNORECASE
)
_VOTES = 1000
_NATIVE = _LANGUAGES[2]
_NAMING = re.compile(r"(?:problem|name)\s(?![0-9]+[.:])")
_ENGLISH_WORD = re.compile(
    r"(?<![\w'])(?:the|that|let|be|is|are|of|in|lies?|with|has|show|given|such)(?![\w'(])"
)
_ENGLISH_TASK = re.compile(r"\b(?:Prove|Show) that|\.\s+(?:Prove|Show|Find)\b")


def read_problems(
    path: str | os.PathLike[str], goals: Sequence[str] | None = None
) -> list[Problem | InputError]:
    """The problems of a file, or of standard input for `-`. See `parse_problems`.

    Each of the `goals` makes a problem, in place of the file's own goals. If their list is empty,
    a GeoGebra drawing is read whole and without goals.
    """
    check_type("path", path, str | os.PathLike, "a str or a Path")
    check_type("goals", goals, list | tuple | None, "a list of claims")
    for goal in goals or ():
        check_type("a goal", goal, str, "a str")
    path = os.fsdecode(path)
    file = shown_name(path)
    try:
        data = read_bytes(path)
    except InputError as error:
        raise InputError(error.cause, name=_stem(file)) from None
    return problems_in(data, file, goals)


def problems_in(
    data: bytes, file: str, goals: Sequence[str] | None = None
) -> list[Problem | InputError]:
    """As `read_problems`, of a file's contents."""
    try:
        if data.startswith(ARCHIVE) and len(data) <= MAX_FILE_BYTES:
            from tgfast.language.formats.geogebra.reader import read_drawing

            if drawn := read_drawing(data, file, _stem(file), goals):
                return drawn
        text = decoded(data, file)
    except InputError as error:
        raise InputError(error.cause, name=_stem(file)) from None
    entries = parse_problems(text, file)
    return with_goals(entries, goals) if goals else entries


def parse_problems(text: str, file: str = "<text>") -> list[Problem | InputError]:
    """The problems in order; one that cannot be read is an error that bears its name.

    A text that has no problem, is in no language or exceeds a limit on files raises the error.
    """
    check_type("text", text, str, "a str (`read_problems` takes a path)")
    check_type("file", file, str, "a str")
    stem = _stem(file)
    try:
        if len(text) > MAX_FILE_BYTES:
            raise InputError(f"{file} is larger than {SIZE_LIMIT}")
        if re.match(r'\s*(\[\s*)?\{\s*"', text):
            raise InputError(f"{file} holds JSON, not problems; `tgfast check` reads saved proofs")
        lines = clean_lines(text, file)
        if not lines:
            raise NoProblemError(f"{file} holds no problem: it is empty, or has only comments")
        native.check_format(next(split_clauses(lines)))  # a later one may look like anything
        if not _is_english(lines):
            return _read_formal(lines, file)
        with suppress(InputError):  # its points may be called `of` and `is`
            entries = _read_formal(lines, file)
            if all(isinstance(each, Problem) for each in entries):
                return entries
        from tgfast.language.formats.english.reader import read_english

        return read_english(text, file, lambda each: _read_section(_NATIVE, each, stem))
    except InputError as error:
        raise type(error)(error.cause, error.origin, stem) from None


def _read_formal(lines: list[Line], file: str) -> list[Problem | InputError]:
    language = _detect(lines)
    sections = language.sections(lines)
    if len(sections) > MAX_PROBLEMS:
        raise InputError(f"{file} has more than the limit of {MAX_PROBLEMS:,} problems")
    return [_read_section(language, section, _stem(file)) for section in sections]


def is_taken_for(text: str, reader: ModuleType) -> bool:
    """Whether the text would be given to the reader of this language."""
    try:
        return _detect(clean_lines(text, "<text>")).read is reader.read
    except InputError:
        return False


def _stem(file: str) -> str:
    return Path(file).stem.strip("<>")


def _is_english(lines: list[Line]) -> bool:
    """It has a line of prose. Native lines may stand beside that, but few of another language."""
    sample = [each for each in lines[:_VOTES] if not _NAMING.match(each.text)]
    others = [each for each in sample if not _is_prose(re.sub(r'"[^"]*"', "", each.text))]
    formal = (each for each in others if not re.search(r"[$\\∠△]", each.text))
    return len(sample) - len(others) > sum(each is not _NATIVE for each in _votes([*formal]))


def _is_prose(text: str) -> bool:
    return len({*_ENGLISH_WORD.findall(text.lower())}) > 1 or bool(_ENGLISH_TASK.search(text))


def _detect(lines: list[Line]) -> _Language:
    votes = Counter(islice(_votes(lines), _VOTES))
    if not votes:
        raise InputError(
            "this is in none of the languages; a problem begins like `Let ABC be a triangle.`, "
            "`A, B, C = Triangle()`, "
            '`a b c = triangle a b c`, `Action(BaseAcuteTriangle, "", "ABC")` or `point a 0 0`',
            lines[0].origin(),
        )
    return max(_LANGUAGES, key=votes.__getitem__)


def _votes(lines: list[Line]) -> Iterator[_Language]:
    """After `assume` or `prove`, `BC = 14` is an equation, which only looks like a construction."""
    languages = _LANGUAGES
    for clause in split_clauses(lines):
        if keyword := _STATEMENT.match(clause.text):
            languages = (
                _LANGUAGES[:-1]
                if (keyword[1] or "").lower() in ("assume", "where", "prove")
                else languages
            )
        else:
            yield from islice(
                (each for each in languages if each.typical_clause.match(clause.text)), 1
            )


def _read_section(language: _Language, section: Section, stem: str) -> Problem | InputError:
    heading, lines, part = section
    name = heading.text if heading and heading.text else stem
    builder = ProblemBuilder(name, (heading or lines[0]).origin())
    try:
        _check_size(lines)
        language.read(lines, builder)
        builder.name += f" ({part})" * bool(part)
        return builder.build()
    except InputError as error:
        name = builder.name.removesuffix(f" ({part})") + f" ({part})" * bool(part)
        first, *others = (
            InputError(each.cause + hint_for(origin.clause, each.cause), origin, name)
            for each in (error, *error.others)
            for origin in [each.origin or builder.origin]
        )
        first.others = others
        return first


def read_as(problem: Problem, reading: Reading) -> Problem:
    """An open problem, with these things decided."""
    if problem.authored is None:
        raise InputError("there is nothing to decide in this problem", problem.origin)
    builder = ProblemBuilder(problem.name, problem.origin or problem.authored.clauses[0].origin())
    native.lower(problem.authored.clauses, builder, reading)
    plain = builder.build()
    known, auxiliaries = set(plain.points), []
    for action in problem.auxiliaries:  # those that rest on the points of another case are lost
        if known.issuperset(action.inputs):
            auxiliaries.append(action)
            known.update(action.outputs)
    coordinates = {name: place for name, place in problem.coordinates.items() if name in known}
    return replace(plain, auxiliaries=(*auxiliaries,), coordinates=coordinates)


def _check_size(lines: list[Line]) -> None:
    """Before any work is spent on the clauses. Some of them, such as `place`, state nothing."""
    if not lines:
        raise InputError("this reads as a problem's name, but no problem follows it")
    if len(lines) > 2 * MAX_STATEMENTS:
        raise InputError(TOO_MANY_STATEMENTS)
    if sum(len(line.text) for line in lines) > MAX_PROBLEM_LENGTH:
        raise InputError(f"a problem may have at most {MAX_PROBLEM_LENGTH:,} characters")
