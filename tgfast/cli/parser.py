"""Reads a command's line into its dataclass of options."""

from argparse import SUPPRESS, Action
from dataclasses import fields
from typing import Any

from argparse_dataclass import ArgumentParser


class Parser(ArgumentParser[Any]):
    """Adds what the library leaves out: a field's `const`, and lists that are given in parts."""

    def __init__(self, options: type[Any], **details: Any) -> None:
        self._constants = {
            f"--{each.name.replace('_', '-')}": each.metadata.get("const")
            for each in fields(options)
        }
        super().__init__(options, **details)

    def add_argument(self, *names: str, **details: Any) -> Action:
        if (constant := self._constants.get(names[0])) is not None:
            details["const"] = constant
        if names[0].startswith("-") and details.get("nargs") == "+":
            details |= {"action": "extend", "default": SUPPRESS}
        return super().add_argument(*names, **details)
