"""The easiest proof that comes quickly. A problem is no harder than that."""

import math

from tgfast.language.problem import Problem
from tgfast.prover.pipeline import prove
from tgfast.prover.result import Result
from tgfast.prover.shortening import shorten
from tgfast.settings import Method

# Shortening counts its own work. This limit is far above it, so that load changes no proof.
_SHORTENING_SECONDS = 60.0
_WORK = 2.0  # seconds, since a sheet solves dozens of problems


def easiest_proof(
    problem: Problem,
    time_limit: float = 60.0,
    method: Method | None = None,
    most_tries: float = math.inf,
) -> Result:
    """Checked and shortened. The problem's own auxiliaries compete with others, and with none."""
    first = prove(
        problem, time_limit=time_limit, search="figure", method=method, most_tries=most_tries
    )
    return first if first.rejected else shorten(first, _SHORTENING_SECONDS, work=_WORK)
