"""False goals and forged records, put straight to the algebra and its checker.

`prove` would refute most of these goals from a figure, before any computation. So they are given
with the true problem's figure, as if drawing had been fooled.
"""

import json
import math
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import count
from random import Random
from typing import Any

from loky import cpu_count

from benchmarks.suite import Suite
from soundness.campaign import CPU_SECONDS, Part, run, shares
from soundness.findings import Findings
from soundness.loosened_problems import loosened
from soundness.weakened_problems import searched_problems
from tgfast.algebra.plan import Plan
from tgfast.algebra.race import race
from tgfast.algebra.work import OutOfWorkError, UndecidedError, Work
from tgfast.api import prove
from tgfast.checker import ProofError, check_proof
from tgfast.cli.bench.tables import table
from tgfast.figure import Figure, holds, nearby, survey
from tgfast.language import InputError, fact_to_json, parse_problems, write_problem
from tgfast.language.facts import Fact, Predicate, Relation
from tgfast.language.loci import is_on_loci
from tgfast.language.problem import Problem
from tgfast.prover import algebraic

ALTERED = "problems with an altered goal that is false"
STILL_TRUE = "altered goals that were still true"
COMPUTED = "FALSE GOALS THAT CAME OUT AS IDENTITIES"
ACCEPTED = "FALSE GOALS THAT THE CHECKER ACCEPTED"
COORDINATES = "records with a coordinate off by 1 in 10¹²"
SIGNS = "records with the other sign of a root"
SPECIAL = "records of a special case"
FORGED = "FORGED RECORDS ACCEPTED"
LOOSENED = "loosened problems, false on some branch"
DECIDED = "LOOSENED PROBLEMS DECIDED OR PROVED"

_SEED = 0
_PROBLEMS, _IN_A_PART = 10_000, 500
_GOALS_A_FIGURE = 20
_PROBLEMS_PER_LOOSENED = 100
_OWN_EVERY = 2  # one part in so many takes the project's own problems
_MOST_POINTS = 14
_SECONDS = 2
_FINE = 10**12
_COUNTS = (
    *(ALTERED, STILL_TRUE, COMPUTED, ACCEPTED, COORDINATES, SIGNS, SPECIAL, FORGED),
    *(LOOSENED, DECIDED, CPU_SECONDS),
)

Record = dict[str, Any]


def computations(suite: Suite) -> list[str]:
    """Altered goals and forged computations: none may be accepted"""
    own = [entry for entry in suite.own_set() if isinstance(entry, Problem)]
    findings = run(parts_of(_SEED, suite.most_problems or _PROBLEMS, own), cpu_count())
    suite.faults += findings.faults
    return [table(("counted", "number"), ((n, f"{findings.counts[n]:,}") for n in _COUNTS))]


def parts_of(seed: int, size: int, own: Sequence[Problem]) -> list[Part]:
    return [
        partial(attack, seed, stream, share, own if stream % _OWN_EVERY else ())
        for stream, share in enumerate(shares(size, _IN_A_PART))
    ]


def attack(seed: int, stream: int, size: int, own: Sequence[Problem], findings: Findings) -> None:
    """The given problems, or else those of the problem search."""
    random = Random(f"{seed} {stream}")
    problems = (random.choice(own) for _ in count()) if own else searched_problems(seed, stream)
    while findings.counts[ALTERED] < size:
        problem = next(problems).without_auxiliaries()
        problem = replace(problem, goals=problem.goals[:1])
        if _is_plain(problem) and (computed := _computed(problem, random)):
            _alter_goals(problem, *computed, random, findings, size)
            _forge(problem, *computed, random, findings)
    for _ in range(math.ceil(size / _PROBLEMS_PER_LOOSENED)):
        _loosen(random, findings)


def _is_plain(problem: Problem) -> bool:
    """Small, and with a goal that can be altered in the text of the problem."""
    is_small = 4 <= len(problem.points) <= _MOST_POINTS and len(problem.assumptions) <= 1
    return is_small and any(isinstance(goal, Predicate) for goal in problem.goals)


def _computed(problem: Problem, random: Random) -> tuple[Figure, Record] | None:
    surveyed = survey(problem, random.getrandbits(30))
    if surveyed.status == "holds":
        with suppress(UndecidedError):
            figure = surveyed.figures[0]
            return figure, algebraic.prove(
                problem, figure, time.monotonic() + _SECONDS
            ).result.to_json()
    return None


def _is_accepted(record: Record) -> bool:
    with suppress(ProofError):
        check_proof(record)
        return True
    return False


def _alter_goals(
    problem: Problem, figure: Figure, record: Record, random: Random, findings: Findings, size: int
) -> None:
    if (moved := nearby(problem, figure.points, random.getrandbits(30), 1e-2)) is None:
        return
    for goal in dict.fromkeys(
        _altered(figure.goals[0], problem, random) for _ in range(_GOALS_A_FIGURE)
    ):
        text = write_problem(replace(problem, goals=(goal,)), "tg")
        (other,) = parse_problems(text)
        if isinstance(other, InputError) or other.goals != (goal,):
            continue
        if holds(goal, moved) and not _is_fine(goal):
            findings.counts[STILL_TRUE] += 1
            continue
        if findings.counts[ALTERED] == size:
            return
        findings.counts[ALTERED] += 1
        with suppress(UndecidedError, OutOfWorkError):
            race(Plan(other, figure.points, [goal]), Work(algebraic.SMALL_WORK))
            findings.fault(COMPUTED, "it is false", text)
        if _is_accepted({**record, "problem": text, "goals": [fact_to_json(goal)]}):
            findings.fault(ACCEPTED, "it is false", text)


def _altered(goal: Fact, problem: Problem, random: Random) -> Fact:
    """With another point, two points swapped, another predicate, or a ratio that is nearly 1."""
    assert isinstance(goal, Predicate)
    points, way = list(goal.points), random.randrange(8)
    one, other = random.sample(range(len(points)), 2)
    if way == 0 and goal.name == "cong":
        return Predicate("rconst", goal.points, Fraction(_FINE + random.choice((1, -1)), _FINE))
    if way == 1 and len(points) == 4:
        return Predicate(random.choice(("cong", "para", "perp", "cyclic")), goal.points)
    if way == 2:
        a, b, c, d = random.sample(problem.points, 4)
        terms = (
            (Fraction(1), (a, b)),
            (Fraction(1), (b, c)),
            (Fraction(-1), (random.choice((a, d)), c)),
        )
        return Relation("length", terms, Fraction(0))
    if way == 3:
        points[one], points[other] = points[other], points[one]
    else:
        points[one] = random.choice(problem.points)
    return replace(goal, points=tuple(points))


def _is_fine(goal: Fact) -> bool:
    """Whether it is false by less than a figure can show."""
    return isinstance(goal, Predicate) and (goal.value or 1).denominator == _FINE


def _forge(
    problem: Problem, figure: Figure, record: Record, random: Random, findings: Findings
) -> None:
    for kind, forged in _forgeries(problem, figure, record, random):
        findings.counts[kind] += 1
        if _is_accepted(forged):
            findings.fault(FORGED, kind, json.dumps(forged))


def _forgeries(
    problem: Problem, figure: Figure, record: Record, random: Random
) -> Iterator[tuple[str, Record]]:
    exact = record["computation"]
    fixed = [
        (name, part)
        for action in problem.actions
        for name in action.outputs
        for part in (0, 1)
        if action.facts and not is_on_loci(action) and exact["points"][name][part][0] != "0"
    ]
    for name, part in random.sample(fixed, min(len(fixed), 3)):
        forged = json.loads(json.dumps(record))
        number = forged["computation"]["points"][name][part]
        number[:] = scaled(number[0], _FINE + 1), scaled(number[1], _FINE)
        yield COORDINATES, forged
    for index, root in enumerate(exact["roots"]):
        forged = json.loads(json.dumps(record))
        forged["computation"]["roots"][index]["near"] = [-x for x in root["near"]]
        yield SIGNS, forged
    a, b, c = random.sample(problem.points[:3], 3)
    special = Predicate("cong", (a, b, a, c))
    if problem.assumptions or holds(special, figure.points):
        return
    general = replace(problem, goals=(special,))
    if computed := _computed(replace(general, assumptions=(special,)), random):
        yield SPECIAL, {**computed[1], "problem": write_problem(general, "tg")}


def scaled(polynomial: str, factor: int) -> str:
    """As the text of a record."""
    terms = []
    for term in polynomial.replace(" - ", " + -").split(" + "):
        sign, factors = "-" * term.startswith("-"), term.removeprefix("-").split("*")
        coefficient = int(factors.pop(0)) if factors[0].isdigit() else 1
        terms.append(sign + "*".join([str(coefficient * factor), *factors]))
    return " + ".join(terms).replace(" + -", " - ")


def _loosen(random: Random, findings: Findings) -> None:
    text, _ = next(filter(None, (loosened(random) for _ in count())))
    (problem,) = parse_problems(text)
    assert isinstance(problem, Problem)
    findings.counts[LOOSENED] += 1
    surveyed = survey(problem, random.getrandbits(30))
    figures = surveyed.figures if surveyed.status == "holds" else ()
    if any(algebraic.scope_of(problem, each.points, each.goals).is_all for each in figures):
        findings.fault(DECIDED, "its scope is `all`", text)
    elif prove(problem, method="algebra", time_limit=5).verdict == "proved":
        findings.fault(DECIDED, "it is proved", text)
