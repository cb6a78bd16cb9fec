"""Which of a proof's facts belong to its own configuration, and fail in others of the problem."""

from collections.abc import Iterable
from dataclasses import replace

from tgfast.figure.invariants import varying
from tgfast.language.facts import Claim, Fact
from tgfast.prover.result import Result
from tgfast.report.literal_statement import telling


def local_facts(result: Result, facts: Iterable[Fact]) -> set[Claim]:
    """A proof that reads no order or orientation is valid in every configuration."""
    if result.problem is None or not telling(result.conditions):
        return set()
    problem = replace(result.problem, auxiliaries=result.auxiliaries)
    return varying(problem, result.points, list(facts))
