"""The problems of an English text. Each is put into the native language, and read from that."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from tgfast.language.errors import InputError, NoProblemError
from tgfast.language.formats.english.layout import Text, texts
from tgfast.language.formats.english.readings import Reading
from tgfast.language.formats.english.statement import Statement, read_statement
from tgfast.language.formats.source import Line, Section
from tgfast.language.limits import MAX_ENGLISH_LENGTH, MAX_ENGLISH_PROBLEMS
from tgfast.language.names import printable, shortened
from tgfast.language.problem import Origin, Problem, Transcript

ReadNative = Callable[[Section], Problem | InputError]

_MOST_RIVALS = 7
_ADVICE = (
    "Say it in other words, or put a line of the native language in its place. The rest is read as:"
)


def read_english(source: str, file: str, read: ReadNative) -> list[Problem | InputError]:
    if len(source) > MAX_ENGLISH_LENGTH:
        raise InputError(f"a text in English may have at most {MAX_ENGLISH_LENGTH:,} characters")
    try:
        found = texts(source)
    except RecursionError:
        raise InputError(f"the brackets in {file} are nested too deeply") from None
    if not found:
        raise NoProblemError(f"{file} holds no problem: it has only titles")
    if len(found) > MAX_ENGLISH_PROBLEMS:
        raise InputError(f"a text in English may have at most {MAX_ENGLISH_PROBLEMS:,} problems")
    made: list[tuple[Text, list[Problem | InputError]]] = []
    for number, text in enumerate(found, 1):
        text = text._replace(title=text.title or f"Problem {number}" * (len(found) > 1))
        entries = [*_entries(text, file, read)]
        if made and text.may_go_on and any(isinstance(each, InputError) for each in entries):
            whole = made[-1][0]._replace(passages=made[-1][0].passages + text.passages)
            joined = [*_entries(whole, file, read)]
            if all(isinstance(each, Problem) for each in joined):  # it needs the one before
                made[-1] = whole, joined
                continue
        made.append((text, entries))
    return [each for _, entries in made for each in entries]


def _entries(text: Text, file: str, read: ReadNative) -> Iterator[Problem | InputError]:
    heading = Line(file, text.line, text.title)
    if all(each.is_native for each in text.passages):
        yield read(Section(heading, [Line(file, each.line, each.text) for each in text.passages]))
        return
    statement = read_statement(text.passages)
    if statement.faults:
        yield _refusal(statement, file, read(Section(heading, [])).name)
    for label, readings in statement.parts.items():
        made = [
            (each, read(Section(heading, [heading._replace(text=e) for e in each.lines], label)))
            for each in readings[: _MOST_RIVALS + 1]
        ]
        yield _with_rivals(made, statement.notes)


def _with_rivals(
    made: Sequence[tuple[Reading, Problem | InputError]], notes: Sequence[str]
) -> Problem | InputError:
    problems: list[Problem] = []
    for reading, problem in made:
        if isinstance(problem, Problem) and problem not in problems:
            text, own = "\n".join(reading.lines), filter(None, (*notes, reading.note))
            problems.append(
                replace(problem, transcript=Transcript(text, (*own,), cost=reading.cost))
            )
    if not problems:
        reading, error = made[0]
        assert isinstance(error, InputError)
        cause = f"{error.cause}. The statement is read as:{_indented(reading.lines)}"
        return InputError(cause, error.origin, error.name)
    first, *rivals = problems
    assert first.transcript
    return replace(first, transcript=replace(first.transcript, rivals=(*rivals,)))


def _refusal(statement: Statement, file: str, name: str) -> InputError:
    errors = [
        InputError(printable(cause), Origin(file, said.line, shortened(said.text, 300)), name)
        for said, cause in statement.faults
    ]
    if statement.rest:
        last = errors.pop()
        cause = f"{last.cause}. {_ADVICE}{_indented(statement.rest)}"
        errors.append(InputError(cause, last.origin, name))
    errors[0].others = errors[1:]
    return errors[0]


def _indented(lines: Sequence[str]) -> str:
    return "".join(f"\n    {printable(line)}" for line in lines)
