"""Training with torch, and export to ONNX. Nothing that proves imports this."""

import sys
from pathlib import Path

# `python -m` in the project's folder puts it first on the path, where our kernels/ would hide the
# package of that name that transformers imports. The sort is stable, and moves that folder last.
_PROJECT = Path(__file__).resolve().parents[2]
sys.path.sort(key=lambda entry: Path(entry).resolve() == _PROJECT)
