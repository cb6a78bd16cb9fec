"""What a user is told, in place of a traceback, when tgfast itself is at fault."""

import os
import traceback

_PLEA = "this is a bug in tgfast, please report it"


def describe_bug(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{os.path.basename(frame.filename)}, line {frame.lineno}"
    return f"internal error: {type(error).__name__}: {error} ({place}); {_PLEA}"


def describe_rejections(count: int) -> str:
    return f"THE CHECKER REJECTED {count} DERIVATION{'S' * (count != 1)} OF THE GOAL; {_PLEA}"


def is_bug(message: str) -> bool:
    return message.endswith(_PLEA)
