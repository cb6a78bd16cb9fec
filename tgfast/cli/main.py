"""Picks the command, and turns whatever ends it into a message and an exit status."""

import atexit
import gc
import importlib
import os
import sys
from collections.abc import Callable, Sequence
from types import ModuleType

from tgfast.cli.console import Status, complain, prepare_streams
from tgfast.system.termination import tidy_termination

COMMANDS = {
    "prove": "prove each problem of each file",
    "example": "print one of the problems that come with tgfast, or list them",
    "check": "check saved proofs again, with the independent checker",
    "convert": "print problems in another language",
    "draw": "draw a problem's figure, as SVG, PNG, PDF or Asymptote",
    "facts": "list what deduction knows of a figure, and what is only conjectured",
    "sketchpad": "draw, drag, discover and prove in the browser",
    "search": "search for new problems, alone or under mpiexec or srun",
    "prior": "compute the action prior that guides the search, from any problems",
    "estimate": "estimate how many diagrams the search's tree has",
    "merge": "merge runs into one store, without duplicates",
    "stats": "count what a store or a run holds",
    "export": "print a store's problems with their auxiliaries",
    "train": "train the models that guide the prover on a store, and export them",
    "rediscover": "list the classical lemmas that a store or a run contains",
    "bench": "count and time the proofs of problem sets, beside Yuclid where it is installed",
    "propose": "find new problems, or take a store's best, and set them as a sheet",
}
_MEANT = {"proof": "prove", "solve": "prove"}  # by spelling alone they would suggest otherwise


def main(
    arguments: Sequence[str] | None = None, dispatch: Callable[[Sequence[str]], int] | None = None
) -> int:
    """Without arguments, this is the process's entry point and reads its command line."""
    dispatch = dispatch or _dispatch
    try:
        if arguments is None:
            _prepare_process()
            with tidy_termination():
                status = dispatch(sys.argv[1:])
        else:
            status = dispatch(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        complain("interrupted")
        return Status.INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return Status.PIPE_CLOSED
    except OSError as error:  # a full disk, say
        complain(str(error))
        _discard_output()
        return Status.BAD_INPUT
    except Exception as error:
        return explain(error)
    return status


def _prepare_process() -> None:
    prepare_streams()
    # Our matrices are tiny, and a pool of BLAS threads is slow to start and unsafe to fork.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing Numba makes a great many lasting objects: do not search them for garbage so often,
    # nor again at exit.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)


def _dispatch(arguments: Sequence[str]) -> int:
    name, *rest = arguments or [""]
    if name in ("-h", "--help", "help"):
        print(_usage())
    elif name == "--version":
        from importlib.metadata import version

        print(f"tgfast {version('tgfast')}")
    elif name in COMMANDS:
        return run_command(importlib.import_module(f"tgfast.cli.{name}"), f"tgfast {name}", rest)
    else:
        from tgfast.language.names import suggestion

        cause = f"`{name}` is not a command" if name else "a command is needed"
        complain(f"{cause}{suggestion(_MEANT.get(name, name), COMMANDS)}\n\n{_usage()}")
        return Status.BAD_INPUT
    return Status.DONE


def run_command(command: ModuleType, name: str, arguments: Sequence[str]) -> int:
    """The module has a dataclass `Options`, and a function `run` that takes one."""
    from tgfast.cli.parser import Parser

    parser = Parser(command.Options, prog=name, description=command.__doc__)
    try:
        options = parser.parse_args(arguments)
    except SystemExit as stop:  # the parser has printed its help or its complaint
        return Status.BAD_INPUT if stop.code else Status.DONE
    return int(command.run(options))


def _usage() -> str:
    commands = "\n".join(f"  {name:<12}{purpose}" for name, purpose in COMMANDS.items())
    return (
        "usage: tgfast COMMAND [OPTIONS]\n\n"
        f"A prover for olympiad geometry whose every proof is checked.\n\n{commands}\n\n"
        "`tgfast COMMAND --help` lists a command's options."
    )


def explain(error: Exception) -> Status:
    from tgfast.errors import TaskError, is_lack_of_memory
    from tgfast.language import InputError

    if is_lack_of_memory(error):
        complain(str(TaskError.from_exception(error)))
        return Status.BAD_INPUT
    if isinstance(error, InputError | OSError):
        complain(str(error))
        return Status.BAD_INPUT
    if isinstance(error, ImportError):
        complain(f"the installation is incomplete ({error}); install tgfast again")
        return Status.BAD_INPUT
    complain(str(TaskError.from_exception(error)))
    return Status.BUG


def _discard_output() -> None:
    """Python flushes again at exit, and would report the same failure with a traceback."""
    if (stream := sys.__stdout__) and stream is sys.stdout:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
