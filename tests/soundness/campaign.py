"""Shares the campaign among the cores, in seeded parts, and reports its counts."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from multiprocessing import get_context
from random import Random

import numpy as np
from loky import cpu_count

from benchmarks.suite import Suite
from soundness import fact_trials, proof_trials, weakened_problems, worded_problems
from soundness.diagrams import diagrams
from soundness.findings import Findings
from soundness.openings import DERIVING_RULES
from tgfast.cli.bench.tables import table
from tgfast.kernels.engine.rules import RULES
from tgfast.language.problem import Problem
from tgfast.prover.pipeline import warm_up

_SEED = 0
_DIAGRAMS = 100_000
_DIAGRAMS_PER_CERTIFIED, _DIAGRAMS_PER_WEAKENED, _DIAGRAMS_PER_WORDED = 25, 80, 50
_DIAGRAMS_IN_A_PART, _PROBLEMS_IN_A_PART = 500, 25
_OWN_EVERY = 4  # one part of weakened problems in so many takes the project's own
_PROVING_SECONDS = 0.2
CPU_SECONDS = "seconds of CPU"

_COUNTS = (
    fact_trials.DIAGRAMS,
    fact_trials.WITH_TWINS,
    fact_trials.TOUCHING,
    fact_trials.CONCLUSIONS,
    fact_trials.TIES,
    fact_trials.ROWS,
    fact_trials.RETESTED,
    fact_trials.FALSE,
    fact_trials.UNDECIDED,
    proof_trials.ACCEPTED,
    proof_trials.REJECTED,
    proof_trials.REDRAWN,
    proof_trials.GRANTED,
    proof_trials.REFUSED,
    proof_trials.UNSOUND,
    weakened_problems.GIVEN_UP,
    weakened_problems.TRIES,
    weakened_problems.PROVED,
    weakened_problems.REJECTED,
)

Part = Callable[[Findings], None]


def soundness(suite: Suite) -> list[str]:
    """Derived facts on fresh figures, and weakened problems: nothing may be false or proved"""
    own = [entry for entry in suite.own_set() if isinstance(entry, Problem)]
    size, seconds = suite.most_problems or _DIAGRAMS, suite.limit(_PROVING_SECONDS)
    findings = run(parts_of(_SEED, size, own, seconds), cpu_count())
    suite.faults += findings.faults
    if not suite.is_trial:
        idle = [name for name, fired in firings_by_name(findings).items() if not fired]
        suite.faults += [f"the campaign never made the rule `{name}` fire" for name in idle]
        undrawn = [name for name in worded_problems.CONSTRUCTIONS if not findings.drawn[name]]
        suite.faults += [f"the campaign never drew `{name}`" for name in undrawn]
    return report(findings)


def parts_of(seed: int, size: int, own: Sequence[Problem], seconds: float) -> list[Part]:
    """For so many diagrams, and weakened and worded problems in proportion."""
    parts: list[Part] = [
        partial(judge_diagrams, f"{seed} {number}", count)
        for number, count in enumerate(shares(size, _DIAGRAMS_IN_A_PART))
    ]
    problems = -(-size // _DIAGRAMS_PER_WEAKENED)
    for number, count in enumerate(shares(problems, _PROBLEMS_IN_A_PART)):
        sources = own if number % _OWN_EVERY == _OWN_EVERY - 1 else ()
        parts.append(partial(attack_problems, seed, number, count, sources, seconds))
    for number, count in enumerate(shares(-(-size // _DIAGRAMS_PER_WORDED), _PROBLEMS_IN_A_PART)):
        parts.append(partial(attack_words, f"{seed} {number}", count, seconds))
    return parts


def run(parts: Sequence[Part], workers: int) -> Findings:
    warm_up()  # the workers inherit the loaded kernels
    findings = Findings()
    with ProcessPoolExecutor(workers, get_context("fork")) as pool:
        for each in pool.map(findings_of, parts):
            findings.add(each)
    return findings


def findings_of(part: Part) -> Findings:
    findings, start = Findings(), time.process_time()
    with np.errstate(all="ignore"):  # what has no meaning is NaN, which fails every test
        part(findings)
    findings.counts[CPU_SECONDS] = round(time.process_time() - start)
    return findings


def judge_diagrams(seed: str, count: int, findings: Findings) -> None:
    random = Random(seed)
    for diagram in diagrams(random):
        if (trial := fact_trials.Trial.of(diagram, random)) is None:
            findings.skipped["diagrams whose hypotheses could not be solved again"] += 1
            continue
        reasoner = trial.judge(findings)
        if findings.counts[fact_trials.DIAGRAMS] % _DIAGRAMS_PER_CERTIFIED == 0:
            proof_trials.certify(trial, reasoner, findings)
        if findings.counts[fact_trials.DIAGRAMS] == count:
            return


def attack_problems(
    seed: int, stream: int, count: int, own: Sequence[Problem], seconds: float, findings: Findings
) -> None:
    """The given problems, or else those of the problem search."""
    random = Random(f"{seed} {stream}")
    problems = (
        random.choices(own, k=count) if own else weakened_problems.searched_problems(seed, stream)
    )
    for problem in islice(problems, count):
        weakened_problems.attack(problem, random, seconds, findings)


def attack_words(seed: str, count: int, seconds: float, findings: Findings) -> None:
    random = Random(seed)
    for _ in range(count):
        worded_problems.attack(random, seconds, findings)


def firings_by_name(findings: Findings) -> Counter[str]:
    firings = Counter(dict.fromkeys(DERIVING_RULES, 0))
    for number, count in findings.firings.items():
        firings[RULES[number].name] += count
    return firings


def report(findings: Findings) -> list[str]:
    counted = (*_COUNTS, *worded_problems.COUNTS, CPU_SECONDS)
    counts = [(name, f"{findings.counts[name]:,}") for name in counted]
    kinds = [
        (kind, *(f"{findings.kinds[kind, way]:,}" for way in fact_trials.SPECIALNESS))
        for kind in sorted({kind for kind, _ in findings.kinds})
    ]
    firings = ", ".join(f"{name} {n:,}" for name, n in firings_by_name(findings).most_common())
    drawn = ", ".join(f"{name} {findings.drawn[name]:,}" for name in worded_problems.CONSTRUCTIONS)
    variants = sum(map(len, DERIVING_RULES.values()))
    return [
        table(("counted", "number"), counts),
        table(("diagrams grown from", *fact_trials.SPECIALNESS), kinds),
        table(
            ("skipped", "number"), ((why, f"{n:,}") for why, n in findings.skipped.most_common())
        ),
        f"{len(findings.firings)} of the rules' {variants} variants fired. By rule: {firings}.",
        f"Worded problems with the constructions that only lowering needs: {drawn}.",
    ]


def shares(total: int, most: int) -> list[int]:
    return [min(most, total - start) for start in range(0, total, most)]
