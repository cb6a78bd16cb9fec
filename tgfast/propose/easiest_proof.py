"""The easiest proof that comes quickly. A problem is no harder than that."""

import math

from tgfast.language.problem import Problem
from tgfast.prover.pipeline import prove
from tgfast.prover.result import Result
from tgfast.prover.shortening import price_of, shorten
from tgfast.settings import Method

# Shortening counts its own work. This limit is far above it, so that load changes no proof.
_SHORTENING_SECONDS = 60.0
_WORK = 2.0  # seconds, since a sheet solves dozens of problems
IDEA = 0.2  # for each point of the statement; `make bench ONLY=calibration` fits this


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


def effort_of(proof: Result, idea: float = IDEA) -> float:
    """What it takes to find the proof: its price, and more for each idea that it needs.

    An auxiliary point or a named lemma is quick to read, but a solver must think of it, and has
    the more to choose from the larger the figure is.
    """
    cited = proof.as_cited()
    lemmas = {
        step.citation.words for step in cited.steps if step.citation and not step.citation.is_school
    }
    size = len(proof.problem.points) if proof.problem else 0
    return price_of(proof) + idea * size * (len(lemmas) + len(cited.auxiliaries))
