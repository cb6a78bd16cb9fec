"""Proves problems under a supervisor. Only its worker imports the engine."""

import math
import time
from collections.abc import Callable
from dataclasses import replace

from tgfast.errors import TaskError
from tgfast.language import InputError
from tgfast.language.formats.folders import Entry
from tgfast.language.problem import Problem
from tgfast.prover.result import Result
from tgfast.settings import Settings
from tgfast.system.errands import Errand, Task, side_by_side
from tgfast.system.supervisor import Monitor, Supervisor


def prepare(supervisor: Supervisor, settings: Settings) -> str:
    """Raises InputError, before any proving, if the engine or the models cannot be loaded.

    Returns what the user should know of the models, if anything.
    """
    try:
        return supervisor.call(math.inf, _load, settings)
    except TaskError as error:
        raise InputError(f"the prover cannot be loaded; {error}") from None


def prove_by(
    supervisor: Supervisor, entry: Entry, settings: Settings, progress: Callable[[int], None] | None
) -> Result:
    (result,) = side_by_side([proving(entry, settings)], supervisor, 1, progress)
    return result


def proving(entry: Entry, settings: Settings) -> Errand[Result]:
    """There is a result even if the worker crashes or hangs."""
    if isinstance(entry, InputError):
        return Result.invalid(entry)
    start = time.monotonic()
    try:
        result: Result = yield Task(settings.time_limit, _prove, (entry, settings))
    except TaskError as error:
        return replace(Result.failed(entry, error, time.monotonic() - start), tries=error.tries)
    return result


def _load(monitor: Monitor, settings: Settings) -> str:
    from tgfast.figure import warm_up
    from tgfast.models.guides import check_models, guides_in

    warm_up()
    check_models(settings.search, settings.models)
    proposer = guides_in(settings.models).proposer
    if settings.search != "model" or proposer is None:
        return ""
    return f"the policy and value models run on {proposer().device}"


def _prove(monitor: Monitor, problem: Problem, settings: Settings) -> Result:
    with monitor.loading():
        from tgfast.api import prove_entry

    return prove_entry(problem, settings, monitor.show_tries, monitor.loading)
