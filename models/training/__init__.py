"""Training with torch, and export to ONNX. Nothing that proves imports this."""

import sys
from importlib.util import find_spec
from pathlib import Path


def _hide_our_kernels() -> None:
    """Under `python -m` in the project's folder, transformers would take our kernels/ for its own
    optional package of that name, and fail to import."""
    found = find_spec("kernels")
    ours = Path(__file__).resolve().parents[2] / "kernels" / "__init__.py"
    if found and found.origin and Path(found.origin).resolve() == ours:
        sys.modules["kernels"] = None  # type: ignore[assignment]


_hide_our_kernels()
