"""The decorator for Numba entry points: cached on disk, and quick to load from there.

`cache=True` will not do. It ignores a cache that it cannot write, so each start of a read-only
installation compiles again. It misses a change to a callee in another file, and fails on a damaged
index. And before reading it imports all that it needs to compile, which makes a start 0.2 s
slower. tests/installation/test_caching.py shows when Numba's internals have moved.
"""

import hashlib
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, ParamSpec, cast

from llvmlite import binding as llvm
from numba import njit
from numba.core import caching, config
from numba.core.runtime.nrt import rtsys

from tgfast import tolerances

_Arguments = ParamSpec("_Arguments")

# For what the entry points call.
compiled = njit(error_model="numpy")
inlined = njit(error_model="numpy", inline="always")


def kernel(function: Callable[_Arguments, None]) -> Callable[_Arguments, None]:
    dispatcher: Any = njit(error_model="numpy", nogil=True)(function)
    dispatcher._cache = _Caches(function)
    return cast(Callable[_Arguments, None], dispatcher)


class _Caches:
    """Reads the user's cache and the installation's, and writes the first that it can."""

    def __init__(self, function: Callable[..., None]) -> None:
        self._writable: Any = None
        with suppress(RuntimeError):  # there is nowhere to write
            self._writable = caching.FunctionCache(function)  # type: ignore[no-untyped-call]
        self._readable = [self._writable] if self._writable else []
        if not config.CACHE_DIR:  # type: ignore[attr-defined]
            self._readable.append(_InstalledCache(function))  # type: ignore[no-untyped-call]
        stamp = _stamp_of(Path(function.__code__.co_filename).parent)
        for each in self._readable:
            name = f"{each._impl.filename_base}.{_processor()}"
            each._cache_file = caching.IndexDataCacheFile(each._cache_path, name, stamp)  # type: ignore[no-untyped-call]

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)  # type: ignore[no-untyped-call]
        for each in self._readable:
            load = each._load_overload
            with suppress(Exception):  # a damaged file may raise anything
                if found := load(signature, context):
                    return found
        _announce_compiling(is_kept=self._writable is not None)
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if self._writable is None:
            return
        with suppress(OSError):
            try:
                self._writable.save_overload(signature, result)
            except Exception:  # the index may be damaged
                self._writable.flush()
                self._writable.save_overload(signature, result)


class _InstalledLocator(caching.InTreeCacheLocator):
    def ensure_cache_path(self) -> None:
        """It is only read."""


class _InstalledImplementation(caching.CompileResultCacheImpl):
    _locator_classes = [_InstalledLocator]  # noqa: RUF012


class _InstalledCache(caching.FunctionCache):
    _impl_class = _InstalledImplementation


@cache
def _processor() -> str:
    """Each kind has its own files, lest ranks that compile at once take each other's code."""
    chosen = config.CPU_NAME, config.CPU_FEATURES  # type: ignore[attr-defined]
    own = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    return hashlib.sha256(repr((chosen, own)).encode()).hexdigest()[:8]


@cache
def _stamp_of(folder: Path) -> bytes:
    """Of all that a kernel may take code or constants from."""
    sources = (*sorted(folder.glob("*.py")), Path(tolerances.__file__))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).digest()


@cache
def _announce_compiling(*, is_kept: bool) -> None:
    sequel = "later runs start at once" if is_kept else "set NUMBA_CACHE_DIR to keep them"
    logging.getLogger("tgfast").warning("tgfast: compiling the numeric kernels; %s", sequel)
