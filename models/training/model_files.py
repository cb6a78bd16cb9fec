"""What all exports share: a model's place, which keeps any file that its checkpoint did not give,
and the steps around torch's exporter."""

import json
import logging
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tgfast.language import InputError
from tgfast.models.folder import metadata, model_path, read_description
from tgfast.models.training.checkpoints import Checkpoints
from tgfast.system.guard import Guard

_TOLERANCE = 5e-3  # of a logit


class Export:
    """The place of one model. Its checkpoint can make the model again, but no edit of it."""

    def __init__(self, out: Path, role: str, checkpoints: Checkpoints, guard: Guard) -> None:
        self.path = model_path(out, role)
        self._role, self._checkpoints, self._guard = role, checkpoints, guard

    def check_training(self) -> None:
        """Refuses a checkpoint that cannot be resumed, and a log that would be cut short."""
        self._guard.check([self._checkpoints.path, self._checkpoints.log_path], lambda _: None)
        if not self._checkpoints.load(with_arrays=False):
            self._guard.check([self._checkpoints.log_path], self._objection_to_log)

    def check(self) -> None:
        self._checkpoints.load(with_arrays=False)  # other settings are the better reason to give
        self._guard.check([self.path], self._objection)

    def is_wanted(self) -> bool:
        """A model that is there already is left as it is, unless the command is forced."""
        self.check()
        return self._guard.force or not self._is_there()

    def check_vacancy(self) -> None:
        self._guard.check([self.path], lambda _: "it appeared during the export")

    def _is_there(self) -> bool:
        return self.path.exists() and self.path.stat().st_size > 0

    def _objection(self, path: Path) -> str | None:
        training = read_description(path, self._role).get("training")
        if not (state := self._checkpoints.load(with_arrays=False)):
            return f"there is no checkpoint {self._checkpoints.path} that could make it again"
        if not (isinstance(training, dict) and _origin(state).items() <= training.items()):
            return f"it is of another training than {self._checkpoints.path}"
        return None

    def _objection_to_log(self, path: Path) -> str | None:
        """A training that is killed before its first checkpoint leaves a log alone."""
        if self._is_there():
            return f"it is the log of {self.path}, which has no checkpoint"
        with path.open("rb") as file:
            return None if all(map(_is_metrics, file)) else "it is no log of a training"


def _origin(state: Mapping[str, Any]) -> dict[str, Any]:
    """What an export repeats of its checkpoint."""
    seconds = state.get("progress", state)["cpu_seconds"]
    return {**state["settings"], **state.get("judgement", {}), "cpu_seconds": round(seconds)}


def _is_metrics(line: bytes) -> bool:
    try:
        return {"stage", "step", "cpu_seconds"}.issubset(json.loads(line).keys())
    except (ValueError, AttributeError):
        return line.startswith(b'{"') and not line.endswith(b"\n")  # a full disk cut it short


@contextmanager
def quietly() -> Iterator[None]:
    """The exporter warns of its own internals."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)


def describe(model: Any, role: str, description: Mapping[str, Any]) -> None:
    """Replaces the exporter's notes, which have paths and stack traces, by our description."""
    graph = model.graph
    nodes = list(graph.all_nodes())
    outputs = (value for node in nodes for value in node.outputs)
    for each in (model, graph, *nodes, *graph.inputs, *graph.initializers.values(), *outputs):
        each.metadata_props.clear()
        each.doc_string = None
    model.metadata_props.update(metadata(role, description))


def check_parity(role: str, error: float) -> None:
    if not error < _TOLERANCE:
        raise InputError(f"the export of the {role} differs from torch, by {error:.2g}")
