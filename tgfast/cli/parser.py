"""How a command declares its options as a dataclass, and how its line is read into that."""

from argparse import SUPPRESS, Action, ArgumentTypeError
from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, TypeVar, dataclass_transform

from argparse_dataclass import ArgumentParser

from tgfast.cli.options import about, about_force, number_in

_Options = TypeVar("_Options")


@dataclass_transform(kw_only_default=True)
def declared(options: type[_Options]) -> type[_Options]:
    return dataclass(kw_only=True)(options)


def option(purpose: str, metavar: str | None = None, default: Any = MISSING, **details: Any) -> Any:
    """Without a default it is required."""
    return field(default=default, metadata=about(purpose, metavar, **details))


def optional(
    purpose: str, metavar: str | None, kind: Callable[[str], object], **details: Any
) -> Any:
    return option(purpose, metavar, None, type=kind, **details)


def flag(purpose: str) -> Any:
    return option(purpose, default=False)


def number(purpose: str, least: int, greatest: int, default: int | None = None) -> Any:
    return option(purpose, "N", default, type=number_in(int, least, greatest))


def seed_option(default: int | None = 0, purpose: str = "for random choices") -> Any:
    return number(f"{purpose} (default: 0)", 0, 2**63 - 1, default)


def force_option(what: str) -> Any:
    return field(default=False, metadata=about_force(what))


def file_list(purpose: str) -> Any:
    return field(default_factory=list, metadata=about(purpose, "FILE", nargs="+"))


def some_of(names: Sequence[str], refusal: str = "is none of") -> Callable[[str], tuple[str, ...]]:
    """An option's type: names with commas between them."""

    def parse(text: str) -> tuple[str, ...]:
        chosen = [name.strip() for name in text.split(",")]
        for name in chosen:
            if name not in names:
                raise ArgumentTypeError(f"`{name}` {refusal}: {', '.join(names)}")
        return tuple(name for name in names if name in chosen)

    return parse


class Parser(ArgumentParser[Any]):
    """Adds what the library leaves out: a field's `const`, and lists that are given in parts."""

    def __init__(self, options: type[Any], **details: Any) -> None:
        self._metadata = {f"--{e.name.replace('_', '-')}": e.metadata for e in fields(options)}
        super().__init__(options, **details)

    def add_argument(self, *names: str, **details: Any) -> Action:
        metadata: Mapping[str, Any] = self._metadata.get(names[0], {})
        if (constant := metadata.get("const")) is not None:
            details["const"] = constant
        if names[0].startswith("-") and details.get("nargs") == "+":
            details |= {"action": "extend", "default": SUPPRESS}
        if metadata.get("is_repeated"):
            details |= {"action": "append", "default": SUPPRESS}
        return super().add_argument(*names, **details)
