"""Trains the models on a store and exports them to ONNX; alone, or under torchrun or srun.

A training that a signal stops continues when the same command is given again.
"""

import os
import re
import shutil
import sys
import time
from argparse import ArgumentTypeError
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from hashlib import blake2b
from importlib.util import find_spec
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from loky import cpu_count

from tgfast.cli.console import Status, complain
from tgfast.cli.options import SECONDS, folder_path, number_in
from tgfast.cli.parser import (
    declared,
    file_list,
    force_option,
    number,
    option,
    optional,
    seed_option,
    some_of,
)
from tgfast.language import InputError
from tgfast.language.problem import Problem
from tgfast.models.training.presets import LANGUAGE_MODELS, MODELS, PRESETS, RANKER_PRESETS
from tgfast.system.atomic_files import claiming, remove_drafts
from tgfast.system.guard import Guard
from tgfast.system.termination import STOP_SIGNALS, Stopped, StopRequests

if TYPE_CHECKING:
    from tgfast.models.training.exercises import Exclusions
    from tgfast.models.training.stream import Source
    from tgfast.store.filters import Filters
    from tgfast.store.reading import Store

_LIBRARIES = ("torch", "transformers", "onnx", "onnx_ir", "onnxscript")
_COUNT = number_in(int, 1, 10**9)
_MODEL_NAMES = some_of(MODELS, "is none of the models")
_PAUSE = 60  # seconds between lines of progress, unless a terminal can redraw one


def _step_counts(text: str) -> tuple[int, ...]:
    counts = tuple(map(_COUNT, text.split(",")))
    if len(counts) not in (1, len(LANGUAGE_MODELS)):
        raise ArgumentTypeError(f"give one number, or one each for {', '.join(LANGUAGE_MODELS)}")
    return counts


@declared
class Options:
    store: Path = option("from `tgfast merge`", "STORE", args=["store"])
    out: Path = option(
        "the model folder; a training that is there is resumed", "DIR", type=folder_path
    )
    preset: str = option(
        "the size of models and training (default: small)", default="small", choices=tuple(PRESETS)
    )
    only: tuple[str, ...] = option(
        f"some of: {', '.join(MODELS)}", "MODEL,...", MODELS, type=_MODEL_NAMES
    )
    exclude: list[str] = file_list("learn from none of the problems of these files or folders")
    base: str | None = optional("fine-tune this Hugging Face causal model", "NAME_OR_FOLDER", str)
    begin_with: Path | None = optional(
        "begin with the weights of this earlier training", "DIR", folder_path
    )
    seed: int = seed_option()
    steps: tuple[int, ...] = option(
        "the policy's steps, which scale the others'; or those of all three language models",
        "N[,N,N]",
        default=(),
        type=_step_counts,
    )
    batch: int | None = optional("examples a step, over all devices", "N", _COUNT)
    micro_batch: int | None = optional("examples on a device at once", "N", _COUNT)
    precision: Literal["auto", "bf16", "fp32"] = option(
        "`auto` mixes in bf16 where the device has it", default="auto"
    )
    problems: int | None = optional("new problems in each of the ranker's rounds", "N", _COUNT)
    workers: int = number(
        "processes for the ranker's searches (default: all usable cores)", 1, 1024, cpu_count()
    )
    checkpoint_seconds: float = option(
        "the time between checkpoints (default: 300)", "S", 300.0, type=SECONDS
    )
    force: bool = force_option("a model or a checkpoint")


def run(options: Options) -> int:
    if missing := [name for name in _LIBRARIES if not find_spec(name)]:
        raise InputError(
            f"training needs {', '.join(missing)}: in the project's folder, run "
            '`make install TRAIN=1` or `pip install ".[train]"`'
        )
    _check_folders(options)
    # Threads that spin while they wait make training many times slower on a machine that is shared.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    with StopRequests() as stops, ExitStack() as stack:
        from tgfast.models.training.stream import HELD_OUT_ONE_IN, Source
        from tgfast.store.reading import Store

        is_first = os.environ.get("RANK", "0") == "0"
        store = stack.enter_context(Store(options.store))
        roles = _language_models(options, store, is_first)
        excluded, provenance = _exclusions(options.exclude, is_first and bool(roles))
        provenance |= {"preset": options.preset, "held_out": f"one context in {HELD_OUT_ONE_IN}"}
        source = Source(store, excluded)
        if is_first:
            folder = options.out / "training"
            stack.enter_context(claiming(folder, f"another training is using {options.out}"))
            _remove_unfinished(options.out)
        earlier = options.begin_with.glob("training/*.npz") if options.begin_with else ()
        guard = Guard([options.store, *options.exclude, *earlier], options.force)
        ranker = None
        if "ranker" in options.only:  # on every rank, so that a refusal comes before hours of work
            from tgfast.models.training.exercises import Exercises
            from tgfast.models.training.ranker import RankerTraining

            exercises = Exercises(source, _theorems(options.exclude))
            preset = RANKER_PRESETS[options.preset].changed(options.problems)
            ranker = RankerTraining(exercises, options.out, preset, options.seed, guard)
        if roles:
            _train_language_models(options, roles, source, guard, provenance, stops)
        if is_first and ranker and not stops.received:
            with suppress(Stopped):
                ranker.train(options.checkpoint_seconds, stops, complain, options.workers)
                print(ranker.export(provenance), flush=True)
    if stops.received:
        if is_first:
            complain(f"stopped by {stops.received.name}; the same command continues")
        return 128 + stops.received  # as a shell reports death by that signal
    return Status.DONE


def _language_models(options: Options, store: "Store", is_first: bool) -> list[str]:
    """Those that are asked for, and that this store can teach."""
    roles = [role for role in options.only if role in LANGUAGE_MODELS]
    if not (store.problem_count or store.finding_count):
        raise InputError(f"{options.store} holds no problems; search for longer")
    if roles and not store.problem_count:
        cause = (
            f"{options.store} holds only contest figures, and the language models learn from the "
            "paper's"
        )
        if "ranker" not in options.only:
            raise InputError(f"{cause}; search with --figures paper")
        if is_first:
            complain(f"training the ranker alone: {cause}")
        return []
    if roles and store.finding_count and is_first:
        complain(
            f"the language models skip {store.finding_count:,} problems on contest figures, and "
            "learn from the paper's alone"
        )
    return roles


def _check_folders(options: Options) -> None:
    if os.path.lexists(options.out) and not options.out.is_dir():
        raise InputError(f"--out must be a folder, and {options.out} is not one")
    base = options.base or ""
    if (os.path.lexists(base) or base.startswith((".", "/"))) and not os.path.isdir(base):
        raise InputError(f"--base must be a model's name or folder, and {base} is neither")


def _remove_unfinished(out: Path) -> None:
    """The files of a training that was killed. The folder may hold other jobs' drafts too."""
    for role in MODELS:
        remove_drafts(out / "training", rf"{role}\.npz")
        remove_drafts(out, rf"{role}\.(onnx|[0-9a-f]{{8}}\.weights)")
        for folder in out.glob(f".{role}.*.export"):
            if re.fullmatch(rf"\.{role}\.[a-z0-9_]{{8}}", folder.stem):
                shutil.rmtree(folder)


def _train_language_models(
    options: Options,
    roles: Sequence[str],
    source: "Source",
    guard: Guard,
    provenance: Mapping[str, Any],
    stops: StopRequests,
) -> None:
    """Returns early if any rank is asked to stop, and then `stops` has that signal on all."""
    from tgfast.models.training.devices import joining
    from tgfast.models.training.run import Run
    from tgfast.models.training.trainer import Job

    preset = PRESETS[options.preset].changed(
        options.base, options.steps, options.batch, options.micro_batch
    )
    with joining(options.precision) as team:
        announce = complain if team.rank == 0 else lambda _: None
        announce(f"training on {team}")
        if isinstance(preset.start, str) and not Path(preset.start).exists():
            announce(f"{preset.start} is no folder, so it is taken from the Hugging Face hub")
        seconds, report = options.checkpoint_seconds, _Progress().show
        job = Job(source, preset, options.seed, team, seconds, stops, report)
        training = Run(job, options.out, guard, options.begin_with)
        try:
            training.train(roles, announce)
        except Stopped:
            counts = team.sums([stops.received == each for each in STOP_SIGNALS])
            stops.received = next(compress(STOP_SIGNALS, counts))
            return
    for role in roles if team.rank == 0 else ():
        if not stops.received:
            print(training.export(role, provenance), flush=True)


def _exclusions(paths: Sequence[str], is_told: bool) -> tuple["Filters", dict[str, Any]]:
    """With what the models say of them."""
    from tgfast.store.filters import Filters

    filters = Filters.excluding(False, paths)
    if filters.unsayable and is_told:
        complain(
            f"{filters.unsayable:,} of the {filters.listed:,} problems to exclude cannot be said "
            "in the search's seventeen actions, and will match nothing for the language models"
        )
    files = [Path(path).resolve().name for path in paths]
    counts = {"problems": filters.listed, "unsayable": filters.unsayable}
    return filters, {"excluded": {"files": files, **counts}}


def _theorems(paths: Sequence[str]) -> "Exclusions":
    """Those of the files and all published ones, with their near variants."""
    from tgfast.language.formats.folders import read_entries
    from tgfast.models.training.exercises import Exclusions
    from tgfast.propose.known.index import VARIANT, Index, fingerprint
    from tgfast.propose.known.library import readable

    if not paths:
        return Exclusions()
    published, index, digests = Index.shipped(), Index.shipped(), []
    for problem in readable(read_entries(paths)):
        if marks := fingerprint(problem):
            digests.append(blake2b(marks.hashes.tobytes() + marks.is_asked.tobytes()).digest())
            if not ((match := published.lookup(marks)) and match.is_same):  # adding is slow
                index.add(problem.name, problem)

    def covers(problem: Problem) -> bool:
        match = index.lookup(problem)
        return match is not None and (match.is_same or match.likeness >= VARIANT)

    return Exclusions(covers, blake2b(b"".join(sorted(digests)), digest_size=8).hexdigest())


class _Progress:
    def __init__(self) -> None:
        self._next_line = 0.0

    def show(self, record: Mapping[str, Any]) -> None:
        line = "{model}, {stage}: step {step:,} of {steps:,}, loss {loss:.3f}".format_map(record)
        is_lasting = record["step"] == record["steps"] or "held_out_loss" in record
        if "held_out_loss" in record:
            judgement = "; held out: loss {held_out_loss:.3f}, {held_out_accuracy:.1%} right"
            line += judgement.format_map(record)
        if sys.stderr.isatty():
            print(f"\r\x1b[K{line}", end="\n" * is_lasting, file=sys.stderr, flush=True)
        elif is_lasting or time.monotonic() > self._next_line:
            self._next_line = time.monotonic() + _PAUSE
            complain(line)
