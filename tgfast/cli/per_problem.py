"""Runs a command's work on each problem, so that a bad one does not stop the others."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from tgfast.cli.console import Status, complain
from tgfast.errors import TaskError
from tgfast.language import InputError
from tgfast.language.formats.folders import Entry
from tgfast.language.problem import Problem

_Product = TypeVar("_Product")


def print_each(entries: Iterable[Entry], write: Callable[[Problem], str], gap: str) -> Status:
    """Prints what `write` makes of each problem, with `gap` between them."""
    status, before = Status.DONE, ""
    for entry in entries:
        text = attempt(write, entry)
        if isinstance(text, Status):
            status = max(status, text)
        else:
            print(before + text, flush=True)
            before = gap
    return status


def attempt(work: Callable[[Problem], _Product], entry: Entry) -> _Product | Status:
    """What the work makes of the problem, or else a status, after a complaint."""
    try:
        if isinstance(entry, InputError):
            raise entry
        return work(_settled(entry))
    except InputError as error:
        complain(f"{entry.name}: {error}")
        return Status.BAD_INPUT
    except ImportError:
        raise  # no other problem would fare better
    except Exception as error:
        cause = error if isinstance(error, TaskError) else TaskError.from_exception(error)
        complain(f"{entry.name}: {cause}")
        return Status.FAILED


def _settled(problem: Problem) -> Problem:
    if not problem.transcript or not problem.transcript.rivals:
        return problem
    from tgfast.prover.rivals import settled

    return settled(problem)


def tell_notes(problem: Problem) -> None:
    """On what its reader left out, mended or chose."""
    for note in problem.transcript.notes if problem.transcript else ():
        complain(f"{problem.name}: {note}")
