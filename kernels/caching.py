"""The decorator for Numba entry points: cached on disk, and quick to load from there.

Before reading its cache Numba imports all that it would need in order to compile, SciPy's linear
algebra included, which takes longer than the rest of a proof. Compiled code needs none of that.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, ParamSpec

from numba import njit
from numba.core.runtime.nrt import rtsys

_Arguments = ParamSpec("_Arguments")


def kernel(function: Callable[_Arguments, None]) -> Callable[_Arguments, None]:
    dispatcher: Any = njit(error_model="numpy", nogil=True)(function)
    # With nowhere to write, or a Numba whose internals have moved, starting is merely slower.
    with suppress(RuntimeError, AttributeError):
        dispatcher.enable_caching()
        _skip_compiler_imports(dispatcher._cache)
    compiled: Callable[_Arguments, None] = dispatcher
    return compiled


def _skip_compiler_imports(cache: Any) -> None:
    load, load_with_imports = cache._load_overload, cache.load_overload

    def load_overload(signature: Any, context: Any) -> Any:
        try:
            rtsys.initialize(context)
            return load(signature, context)
        except Exception:
            return load_with_imports(signature, context)

    cache.load_overload = load_overload
