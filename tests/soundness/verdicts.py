"""Generated problems whose right verdicts are known, shared among the cores in seeded parts."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from random import Random

from loky import cpu_count

from benchmarks.suite import Suite
from soundness import loosened_problems, restated_problems
from soundness.campaign import CPU_SECONDS, Part, run, shares
from soundness.findings import Findings
from soundness.weakened_problems import searched_problems
from tgfast.cli.bench.tables import table
from tgfast.language.problem import Problem

_SEED = 0
_PROBLEMS = 1000  # of each kind
_IN_A_PART = 25
_OWN_EVERY = 2  # one part of restated problems in so many takes the project's own

_COUNTS = (
    *(loosened_problems.LOOSENED, loosened_problems.RARE, loosened_problems.PROVED),
    *(f"loosened and {verdict}" for verdict in ("conditional", "unproved", "refuted")),
    loosened_problems.UNSUGGESTED,
    *(
        restated_problems.RESTATED,
        restated_problems.POINTS,
        restated_problems.DENIED,
        restated_problems.REJECTED,
    ),
    *(f"restated and {verdict}" for verdict in ("proved", "conditional", "unproved")),
    CPU_SECONDS,
)


def verdicts(suite: Suite) -> list[str]:
    """Loosened problems may not be proved, and restated ones not refuted or unconstructible"""
    own = [entry for entry in suite.own_set() if isinstance(entry, Problem)]
    findings = run(parts_of(_SEED, suite.most_problems or _PROBLEMS, own), cpu_count())
    suite.faults += findings.faults
    return [table(("counted", "number"), ((n, f"{findings.counts[n]:,}") for n in _COUNTS))]


def parts_of(seed: int, size: int, own: Sequence[Problem]) -> list[Part]:
    parts: list[Part] = []
    for stream, share in enumerate(shares(size, _IN_A_PART)):
        parts.append(partial(loosen, seed, stream, share))
        parts.append(partial(restate, seed, stream, share, own if stream % _OWN_EVERY else ()))
    return parts


def loosen(seed: int, stream: int, size: int, findings: Findings) -> None:
    random = Random(f"{seed} {stream}")
    for _ in range(size):
        loosened_problems.attack(random, findings)


def restate(seed: int, stream: int, size: int, own: Sequence[Problem], findings: Findings) -> None:
    """The given problems, or else those of the problem search."""
    random = Random(f"{seed} {stream}")
    problems = (random.choice(own) for _ in count()) if own else searched_problems(seed, stream)
    while findings.counts[restated_problems.RESTATED] < size:
        restated_problems.attack(next(problems), random, findings)
