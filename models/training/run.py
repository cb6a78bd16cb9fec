"""Trains and exports the language models of a folder. What is finished is not done again."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tgfast.language import InputError
from tgfast.models.tokens import VOCABULARY
from tgfast.models.training.backbones import new_network
from tgfast.models.training.checkpoints import Checkpoints, load_weights
from tgfast.models.training.export import Exporter
from tgfast.models.training.model_files import Export
from tgfast.models.training.network import Network
from tgfast.models.training.presets import Shape
from tgfast.models.training.trainer import Fitting, Job
from tgfast.system.guard import Guard

_MEANING = {"vocabulary": VOCABULARY}


class Run:
    def __init__(self, job: Job, out: Path, guard: Guard, earlier: Path | None = None) -> None:
        """`earlier` is the folder of another training, whose weights this one begins with."""
        self._job, self._out, self._guard, self._earlier = job, out, guard, earlier
        self._settings = _settings_of(job)
        if earlier:
            if earlier.resolve() == out.resolve():
                raise InputError("--begin-with needs another folder than --out")
            state = self._earlier_state(earlier, "policy")
            self._settings["earlier"] = {
                **state["settings"],
                "step": state["step"],
                **_outcome(state),
            }
        self._exporter = Exporter()
        if job.preset.batch < job.team.size:
            raise InputError(f"{job.team.size} ranks cannot share a batch of {job.preset.batch}")

    def train(self, roles: Sequence[str], announce: Callable[[str], None]) -> None:
        """On every rank."""
        trained = dict.fromkeys(("policy", *roles) if self._job.preset.is_thrifty else roles)
        for role in roles:
            self._export(role).check()
        for role in trained:
            self._export(role).check_training()
        for role in trained:
            checkpoints = self._checkpoints(role)
            state = checkpoints.load()
            if state and state["is_done"]:
                announce(f"the {role} is trained already")
                continue
            is_trained = bool(self._earlier) or (self._job.preset.is_thrifty and role != "policy")
            fitting = Fitting(self._job, role, self._beginning(role), checkpoints, is_trained)
            if state:
                announce(f"resuming the {role} after step {state['step']:,}")
                fitting.resume(state)
            if self._job.team.rank == 0:
                checkpoints.rewind_log(state)
            del state
            fitting.run()

    def export(self, role: str, provenance: Mapping[str, Any]) -> Path:
        if (export := self._export(role)).is_wanted():
            network, state = self._trained(role)
            training = {**self._own_settings(role), **provenance, **_outcome(state)}
            self._exporter.export(network, export, role, training)
        return export.path

    def _export(self, role: str) -> Export:
        return Export(self._out, role, self._checkpoints(role), self._guard)

    def _beginning(self, role: str) -> Network:
        if self._job.preset.is_thrifty and role != "policy":
            return self._trained("policy")[0]
        network = new_network(self._job.preset.start, self._job.seed)
        if self._earlier:
            weights = self._earlier_state(self._earlier, role)["network"]
            load_weights(network, weights, self._earlier)
        return network

    def _earlier_state(self, folder: Path, role: str) -> Mapping[str, Any]:
        checkpoints = Checkpoints(folder, role, _MEANING, {})
        state = checkpoints.load()
        if not state:
            raise InputError(f"cannot begin with {folder}: there is no {checkpoints.path}")
        if state["settings"]["start"] != self._settings["start"]:
            raise InputError(f"cannot begin with {folder}: it has another --preset or --base")
        is_alike = state["settings"]["exclusions"] == self._settings["exclusions"]
        if self._job.source.excluded.excluded_keys and not is_alike:
            raise InputError(
                f"cannot begin with {folder}: it has another --exclude, so it may have learned "
                "from problems that this training excludes"
            )
        return state

    def _trained(self, role: str) -> tuple[Network, Mapping[str, Any]]:
        checkpoints = self._checkpoints(role)
        if not (state := checkpoints.load()):
            raise InputError(f"{checkpoints.path} is gone; all ranks must share that folder")
        network = new_network(self._job.preset.start, self._job.seed)
        load_weights(network, state["network"], checkpoints.path)
        return network, state

    def _checkpoints(self, role: str) -> Checkpoints:
        return Checkpoints(self._out, role, _MEANING, self._own_settings(role), self._guard)

    def _own_settings(self, role: str) -> dict[str, Any]:
        preset = self._job.preset
        settings = {**self._settings, "steps": preset.steps[role]}
        if preset.is_thrifty and role != "policy":
            settings["policy_steps"] = preset.steps["policy"]
        return settings


def _settings_of(job: Job) -> dict[str, Any]:
    """All that decides the weights, but for rounding, which the devices decide."""
    preset = job.preset
    return {
        "seed": job.seed,
        "start": _described(preset.start),
        "batch": preset.batch,
        "learning_rates": preset.learning_rates,
        "warm_up": preset.warm_up,
        "is_thrifty": preset.is_thrifty,
        **job.source.identity(),
    }


def _described(start: Shape | str) -> dict[str, int] | str:
    """Of a folder only the name, since exports repeat this and a checkpoint may move."""
    if isinstance(start, Shape):
        return start._asdict()
    return Path(start).resolve().name if Path(start).is_dir() else start


def _outcome(state: Mapping[str, Any]) -> dict[str, float]:
    return {"cpu_seconds": round(state["cpu_seconds"]), **state["judgement"]}
