"""Prints one of the problems that come with tgfast, or lists their names.

Try `tgfast example imo_2024_p4 | tgfast prove -`.
"""

from pathlib import Path

from tgfast.cli.console import Status, use_utf8
from tgfast.cli.parser import declared, optional
from tgfast.language import InputError
from tgfast.language.names import suggestion

_EXAMPLES = Path(__file__).with_name("examples")  # a link to data/


@declared
class Options:
    name: str | None = optional("the example", "NAME", str, args=["name"], nargs="?")


def example_paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_EXAMPLES.glob("*/*.tg"))}


def run(options: Options) -> Status:
    paths = example_paths()
    if options.name is None:
        print(*paths, sep="\n")
        return Status.DONE
    if options.name not in paths:
        hint = suggestion(options.name, paths) or "; `tgfast example` lists them"
        raise InputError(f"there is no example `{options.name}`{hint}")
    text = paths[options.name].read_text(encoding="utf-8")
    use_utf8()
    # Through a pipe there is no file to name the problem after.
    is_named = any(line.startswith("problem ") for line in text.splitlines())
    print(text if is_named else f"problem {options.name}\n{text}", end="")
    return Status.DONE
