"""The decorator for Numba entry points: cached on disk, and quick to load from there.

Numba's own cache falls short in four ways. It misses a change to a callee in another file. It
ignores a cache that it cannot write, as in a read-only installation. It fails on a damaged file or
a full disk. And before reading it imports all that it would need in order to compile, SciPy's
linear algebra included, which takes longer than the rest of a proof.
"""

import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, ParamSpec

from numba import njit
from numba.core import caching, config
from numba.core.runtime.nrt import rtsys

_Arguments = ParamSpec("_Arguments")


def kernel(function: Callable[_Arguments, None]) -> Callable[_Arguments, None]:
    dispatcher: Any = njit(error_model="numpy", nogil=True)(function)
    # With a Numba whose internals have moved, starting is merely slower.
    with suppress(AttributeError):
        dispatcher._cache = _Caches(function)
    compiled: Callable[_Arguments, None] = dispatcher
    return compiled


class _Caches:
    """Reads the user's cache and the installation's, and writes the first that it can."""

    def __init__(self, function: Callable[..., None]) -> None:
        self._writable: Any = None
        with suppress(RuntimeError):  # there is nowhere to write
            self._writable = caching.FunctionCache(function)  # type: ignore[no-untyped-call]
        self._readable = [self._writable] if self._writable else []
        if not config.CACHE_DIR:  # type: ignore[attr-defined]
            self._readable.append(_InstalledCache(function))  # type: ignore[no-untyped-call]
        for each in self._readable:
            each._cache_file._source_stamp = _stamp_of(Path(function.__code__.co_filename).parent)

    def load_overload(self, signature: Any, context: Any) -> Any:
        if compiled := next(filter(None, self._stored(signature, context)), None):
            return compiled
        _announce_compiling(is_kept=self._writable is not None)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if self._writable is None:
            return
        with suppress(OSError):
            try:
                self._writable.save_overload(signature, compiled)
            except Exception:  # the index may be damaged
                self._writable.flush()
                self._writable.save_overload(signature, compiled)

    def _stored(self, signature: Any, context: Any) -> Iterator[Any]:
        for each in self._readable:
            with suppress(Exception):
                rtsys.initialize(context)  # type: ignore[no-untyped-call]
                yield each._load_overload(signature, context)
        for each in self._readable:  # the slow way, should the quick one no longer work
            with suppress(Exception):
                yield each.load_overload(signature, context)


class _InstalledLocator(caching.InTreeCacheLocator):
    def ensure_cache_path(self) -> None:
        """It is only read."""


class _InstalledImplementation(caching.CompileResultCacheImpl):
    _locator_classes = [_InstalledLocator]  # noqa: RUF012


class _InstalledCache(caching.FunctionCache):
    _impl_class = _InstalledImplementation


@cache
def _stamp_of(folder: Path) -> bytes:
    sources = (path.read_bytes() for path in sorted(folder.glob("*.py")))
    return hashlib.sha256(b"".join(sources)).digest()


@cache
def _announce_compiling(*, is_kept: bool) -> None:
    sequel = "later runs start at once" if is_kept else "set NUMBA_CACHE_DIR to keep them"
    logging.getLogger("tgfast").warning("tgfast: compiling the numeric kernels; %s", sequel)
