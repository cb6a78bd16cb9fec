"""Runs a command's work on each problem, so that a bad one does not stop the others."""

from collections.abc import Callable, Iterable

from tgfast.batch.bugs import describe_bug
from tgfast.batch.deputy import TaskError
from tgfast.batch.reading import Entry
from tgfast.cli.console import Status, complain
from tgfast.language import InputError
from tgfast.language.problem import Problem


def print_each(entries: Iterable[Entry], write: Callable[[Problem], str], gap: str) -> Status:
    """Prints what `write` makes of each problem, with `gap` between them."""
    status, before = Status.DONE, ""
    for entry in entries:
        try:
            if isinstance(entry, InputError):
                raise entry
            text = write(entry)
        except InputError as error:
            complain(f"{entry.name}: {error}")
            status = Status.BAD_INPUT
        except ImportError:
            raise  # no other problem would fare better
        except Exception as error:
            cause = error if isinstance(error, TaskError) else describe_bug(error)
            complain(f"{entry.name}: {cause}")
            status = max(status, Status.FAILED)
        else:
            print(before + text, flush=True)
            before = gap
    return status
