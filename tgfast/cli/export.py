"""Prints a store's problems with their auxiliaries, each once the checker has passed its proof."""

import json
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from tgfast.cli.console import Status, complain, use_utf8
from tgfast.cli.parser import declared, flag, number, option, seed_option
from tgfast.errors import TaskError, is_lack_of_memory
from tgfast.language import InputError, write_problem
from tgfast.language.problem import Problem
from tgfast.store.records import Finding

if TYPE_CHECKING:
    from tgfast.store.sampling import Stored

_Format = Literal["tg", "ag", "jsonl"]
_OPEN_MARK = "# OPEN: true in every figure tried, but no proof is known\n"


_FALSE = "it is false in some figures"


class _LeftOutError(Exception):
    """No bug. The search sees a few figures of a problem, so it may fail in others, for one."""


@declared
class Options:
    store: Path = option("as `merge` writes it", "STORE", args=["store"])
    format: _Format = option(
        "the native language (the default), AlphaGeometry's, or a line of JSON", default="tg"
    )
    sample: int | None = number("only so many, drawn at random", 1, 10**15)
    seed: int = seed_option(purpose="for the sample")
    open: bool = flag("take open problems too, marked as such")


def run(options: Options) -> Status:
    from tgfast.store.reading import Store
    from tgfast.store.sampling import select

    use_utf8()
    status, count = Status.DONE, 0
    losses: dict[str, str] = {}  # by problem
    with Store(options.store) as store:
        for stored in select(store, options.sample, options.seed, with_open=options.open):
            count += 1
            try:
                text = _written(stored, _vouched_for(stored), options.format, losses)
            except _LeftOutError as error:
                complain(f"{stored.name} is left out, as {error}")
            except Exception as error:
                if isinstance(error, ImportError) or is_lack_of_memory(error):
                    raise  # the next problem would fare no better
                cause = error if isinstance(error, InputError) else TaskError.from_exception(error)
                complain(f"{stored.name} is left out: {cause}")
                status = Status.FAILED
            else:
                print(text, end="\n" * (options.format != "ag"), flush=True)
    for name, loss in islice(losses.items(), 1):
        complain(f"`ag` cannot say all of {len(losses):,} of the problems; in {name}, {loss}")
    if count < (options.sample or 1):
        complain(f"{options.store} has too few problems: {count:,}")
    return status


def _vouched_for(stored: "Stored") -> Problem:
    from tgfast.figure import survey
    from tgfast.prover.pipeline import prove

    problem = stored.problem()
    if stored.is_open:
        drawn = survey(problem)
        if drawn.status == "refuted" or drawn.counterexample:
            raise _LeftOutError(f"{_FALSE}: {drawn.message}")
    else:
        is_finding = isinstance(stored, Finding)  # whose auxiliaries may have to be found again
        result = prove(problem) if is_finding else prove(problem, rules="synthetic", search="none")
        if result.verdict == "conditional" and not result.rejected:
            raise _LeftOutError(f"{_FALSE}: {result.message}")
        if is_finding and result.verdict == "unproved" and not result.rejected:
            raise _LeftOutError("its proof was not found again within the time limit")
        if result.verdict != "proved" or result.rejected:
            raise RuntimeError(f"the stored problem is {result.verdict}: {result.message}")
    return problem


def _written(stored: "Stored", problem: Problem, form: _Format, losses: dict[str, str]) -> str:
    if form != "jsonl":
        points = problem.coordinates or None
        try:
            text = write_problem(problem, form, points, partial(losses.__setitem__, problem.name))
        except InputError as error:
            raise _LeftOutError(f"`{form}` cannot say it: {error}") from None
        return _OPEN_MARK * stored.is_open + text
    if isinstance(stored, Finding):
        measures = ("goal_kind", "steps", "is_moving", "needs_auxiliaries", "effort", "merit")
        own = {name: getattr(stored, name) for name in measures}
    else:
        own = {
            "auxiliary_steps": stored.configuration.auxiliary_steps,
            "new_facts": stored.configuration.new_facts,
            "trace_length": stored.goal.trace_length,
        }
    return json.dumps(
        {
            "name": problem.name,
            "open": stored.is_open,
            "context": list(map(str, problem.actions)),
            "goal": "; ".join(map(str, problem.goals)),
            "auxiliaries": list(map(str, problem.auxiliaries)),
            **own,
            "symmetry": stored.symmetry,
            "points": problem.coordinates,
            "problem": write_problem(problem, "tg"),
        }
    )
