"""What every format says of a result besides its proof."""

from tgfast.batch.bugs import describe_rejections
from tgfast.proof.steps import trace_length
from tgfast.prover.result import Result


def remarks_on(result: Result) -> list[str]:
    remarks = [result.message] if result.message else []
    held, drawn = result.holds_in
    is_partial = result.verdict in ("proved", "unproved") and held < drawn
    if is_partial and "the goal holds" not in result.message:
        remarks.append(f"the goal holds in only some configurations ({held} of {drawn} figures)")
    if result.rejected:
        remarks.append(describe_rejections(result.rejected))
    return remarks


def measures_of(result: Result) -> str:
    count = len(result.steps)
    return (
        f"{count} step{'s' * (count != 1)} by the {result.rules} rules, "
        f"proof trace length {trace_length(result.steps)}"
    )
