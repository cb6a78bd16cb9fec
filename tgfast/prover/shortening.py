"""A shorter derivation of a proved result."""

from tgfast.prover.result import Result


def shorten(result: Result, seconds: float) -> Result:
    """A checked result with no more steps."""
    return result
