"""What every export does around torch's exporter."""

import logging
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from tgfast.language import InputError
from tgfast.models.folder import metadata

_TOLERANCE = 5e-3  # of a logit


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
