"""Options that several commands share, and the checks of their values."""

import os
from argparse import ArgumentTypeError
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

from tgfast.settings import Method, Rules, SearchMethod, Settings

_Number = TypeVar("_Number", int, float)


def number_in(kind: type[_Number], least: float, greatest: float) -> Callable[[str], _Number]:
    def parse(text: str) -> _Number:
        try:
            if least <= (number := kind(text)) <= greatest:
                return number
        except ValueError:
            pass
        noun = "a whole number" if kind is int else "a number"
        raise ArgumentTypeError(f"`{text}` is not {noun} from {least:,} to {greatest:,}")

    return parse


def folder_path(text: str) -> Path:
    """An option's type. `Path` would take an unset variable's empty text for this folder."""
    if not text:
        raise ArgumentTypeError("the name is empty")
    return Path(os.path.expanduser(text))  # a shell leaves the tilde of `--out=~/run` alone


def file_path(text: str) -> Path:
    """An option's type. `Path` would drop a final slash, and so make a file of a folder."""
    if text and os.path.basename(text) in ("", ".", ".."):
        raise ArgumentTypeError(f"`{text}` is the name of a folder; name the file too")
    if text == "-":
        raise ArgumentTypeError("this cannot go to standard output; name a file")
    return folder_path(text)


def about(purpose: str, metavar: str | None = None, **details: Any) -> dict[str, Any]:
    """A field's metadata, as argparse-dataclass reads it."""
    return {"help": purpose, "metavar": metavar, **details}


def about_workers(default: str) -> dict[str, Any]:
    purpose = f"processes that work at once (default: {default})"
    return about(purpose, "N", type=number_in(int, 1, 1024))


def about_force(what: str) -> dict[str, Any]:
    return about(f"replace {what} even if it cannot be made again")


SECONDS = number_in(float, 0.001, 1_000_000)


def about_time_limit() -> dict[str, Any]:
    return about(f"seconds for each problem (default: {Settings.time_limit:g})", "S", type=SECONDS)


@dataclass(kw_only=True)
class InputOptions:
    files: list[str] = field(
        metadata=about(
            "problems or GeoGebra drawings; a folder stands for its files, - for the input",
            "FILE",
            args=["files"],
            nargs="+",
        )
    )
    name: str | None = field(
        default=None, metadata=about("take only the problem of this name", "NAME", type=str)
    )
    seed: int = field(
        default=Settings.seed,
        metadata=about("for random choices (default: 0)", "N", type=number_in(int, 0, 2**63 - 1)),
    )


@dataclass(kw_only=True)
class GoalOptions(InputOptions):
    goal: list[str] | None = field(
        default=None,
        metadata=about(
            "a claim in place of the file's goals; each one makes a problem",
            "CLAIM",
            type=str,
            is_repeated=True,
        ),
    )


@dataclass(kw_only=True)
class ProvingOptions(InputOptions):
    time_limit: float = field(default=Settings.time_limit, metadata=about_time_limit())
    workers: int = field(default=Settings.workers, metadata=about_workers("1"))
    method: Method = field(
        default=Settings.method,
        metadata=about("`auto` prefers a readable proof to a computation (default: auto)"),
    )
    rules: Rules = field(
        default=Settings.rules,
        metadata=about("`auto` prefers a synthetic proof, if one comes quickly (default: auto)"),
    )
    search: SearchMethod = field(
        default=Settings.search,
        metadata=about("how to look for auxiliary points (default: auto)"),
    )
    models: Path | None = field(
        default=None,
        metadata=about(
            "a folder from `tgfast train`, in place of the shipped", "DIR", type=folder_path
        ),
    )
    ignore_auxiliaries: bool = field(
        default=False, metadata=about("do without the auxiliary points that a file gives")
    )

    def settings(self) -> Settings:
        return Settings(**{each.name: getattr(self, each.name) for each in fields(Settings)})
