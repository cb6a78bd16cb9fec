"""The hook by which objects show themselves in a notebook, without importing what draws them."""

from collections.abc import Callable

show: Callable[[object], str | None]  # `tgfast/__init__.py` sets it, before any other module loads
