"""Proves olympiad geometry problems. These names are the public API; `docs/api.md` describes it.

They load on first use, so that the checker and `--help` start without Numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tgfast import display

if TYPE_CHECKING:
    from tgfast.api import prove
    from tgfast.checker import ProofError, check_saved
    from tgfast.language import InputError, parse_problems, read_problems
    from tgfast.language.problem import Problem
    from tgfast.prover.diagram import Diagram
    from tgfast.prover.result import Result

__all__ = [
    "Diagram",
    "InputError",
    "Problem",
    "ProofError",
    "Result",
    "check_saved",
    "parse_problems",
    "prove",
    "read_problems",
]

_HOMES = {
    "Diagram": "prover.diagram",
    "InputError": "language",
    "Problem": "language.problem",
    "ProofError": "checker",
    "Result": "prover.result",
    "check_saved": "checker",
    "parse_problems": "language",
    "prove": "api",
    "read_problems": "language",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tgfast' has no attribute {name!r}")
    return getattr(import_module(f"tgfast.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__


def _show(item: object) -> str | None:
    from tgfast.report.notebook import show

    return show(item)


display.show = _show
