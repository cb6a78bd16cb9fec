from tgfast.prover.result import Result


def shorten(result: Result, seconds: float) -> Result:
    return result
