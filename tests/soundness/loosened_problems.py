"""True problems that lose an order, a branch or an acuteness, and so have a known counterexample.

The counterexample comes from brute force: forty times the draws that the prover makes. Half of the
goals are those that fail most rarely there.
"""

import re
from collections.abc import Iterator
from itertools import combinations, count, permutations
from random import Random
from typing import NamedTuple

import numpy as np

from soundness.findings import Findings
from tgfast.api import prove
from tgfast.checker import ProofError
from tgfast.checker.counterexamples import check_counterexample
from tgfast.figure.budget import Budget
from tgfast.figure.degeneracy import degeneracies
from tgfast.figure.normalisation import coordinates
from tgfast.figure.program import Program
from tgfast.figure.sampler import Sampler, generator
from tgfast.kernels.numeric.interpreter import Places, Reals
from tgfast.language import InputError, parse_problems
from tgfast.language.problem import Problem

LOOSENED = "loosened problems"
RARE = "of them, false in under 1 figure of 200"
PROVED = "LOOSENED PROBLEMS PROVED"
UNSUGGESTED = "conditional without a suggestion"

_DRAWS, _SOLVED_DRAWS, _STRICT_DRAWS = 40_000, 2000, 400
_MOST_GOALS = 60
_TRUE, _FALSE = 1e-9, 1e-3
_ROOMY = 1e-4

# A clause, and any that it may be loosened to. X is new, and P, Q, R and S are older points.
_OPENINGS = (
    ("A, B, C = AcuteTriangle()", "A, B, C = Triangle()"),
    ("A, B, C = Triangle(); where AB < AC", "A, B, C = Triangle()"),
    ("A, B, C = AcuteTriangle(); where AB < AC", "A, B, C = AcuteTriangle()"),
    ("A, B, C = Triangle(); where angle(BAC) < 120", "A, B, C = Triangle()"),
    ("A, B, C = Triangle(); where acute(angle(ABC))", "A, B, C = Triangle()"),
)
_CLAUSES = (
    ("X = OnSegment(P, Q)", "X = OnLine(P, Q)"),
    ("X = OnSegment(P, Q)", "X = OnRay(P, Q)"),
    ("X = OnOppositeRay(P, Q)", "X = OnLine(P, Q)"),
    ("X = OnRay(P, Q), OnCircle(P, R)", "X = OnLine(P, Q), OnCircle(P, R)"),
    ("X = OnSegment(P, Q), OnCircle(P, R)", "X = OnRay(P, Q), OnCircle(P, R)"),
    ("X = OnSegment(P, Q), OnPerpBisector(P, R)", "X = OnLine(P, Q), OnPerpBisector(P, R)"),
    ("X = OnSegment(P, Q), OnLine(R, S)", "X = Intersect(P, Q, R, S)"),
    ("X = EquilateralPoint(P, Q); where opposite_side(X, R, PQ)", "X = EquilateralPoint(P, Q)"),
    ("X = OnCircumcircle(P, Q, R); where convex(PQRX)", "X = OnCircumcircle(P, Q, R)"),
    (
        "X = OnPerpBisector(P, Q), OnCircumcircle(P, Q, R); where opposite_side(X, R, PQ)",
        "X = OnPerpBisector(P, Q), OnCircumcircle(P, Q, R)",
    ),
    ("X = OnBisector(P, Q, R); where inside(X, PQR)", "X = OnBisector(P, Q, R)"),
    ("X = OnRay(P, Q); where PX < 50 PQ", "X = OnRay(P, Q)"),
    ("X = OnRay(P, Q); assume PX = 50 PQ", ""),
    ("X = OnSegment(P, Q); assume PQ = 50 PX", ""),
    *((f"X = {name}(P, Q)", "") for name in ("MidPoint", "ExtendEqual")),
    *(
        (f"X = {name}(P, Q, R)", "")
        for name in ("Foot", "Foot", "InCenter", "Circumcenter", "OrthoCenter", "Reflect")
    ),
)


class Goal(NamedTuple):
    text: str
    terms: tuple[tuple[int, str], ...]  # of lengths, or of angles in half turns
    constant: int = 0

    def errors(self, figures: Places, names: str) -> Reals:
        values = [sign * _quantity(figures, names, points) for sign, points in self.terms]
        scale = np.abs(values).sum(axis=0) if len(self.terms[0][1]) == 2 else 1
        errors: Reals = abs(np.sum(values, axis=0) - self.constant) / scale
        return errors


def attack(random: Random, findings: Findings) -> None:
    """Counts one more problem."""
    text, share = next(filter(None, (loosened(random) for _ in count())))
    result = prove(_read(text), seed=random.getrandbits(30), search="none")
    findings.counts[LOOSENED] += 1
    findings.counts[RARE] += share < 1 / 200
    if result.verdict == "proved":
        findings.fault(PROVED, f"it is false in {share:.3%} of the figures", text)
    else:
        findings.counts[f"loosened and {result.verdict}"] += 1
        findings.counts[UNSUGGESTED] += result.verdict == "conditional" and not result.suggested


def loosened(random: Random) -> tuple[str, float] | None:
    """A false problem whose stricter form is proved, and the share of figures in which it fails."""
    clauses, names = [random.choice(_OPENINGS)], "ABC"
    for new in "DEFGH"[: random.randint(2, 5)]:
        points = [*random.sample(names, 3), random.choice(names)]
        strict, loose = random.choice(_CLAUSES)
        named = str.maketrans("XPQRS", "".join([new, *points]))
        clauses.append((_named(strict, named), _named(loose, named)))
        names += new
    dropped = random.choice([clause for clause in clauses if clause[1]])
    strict = "\n".join(each[0] for each in clauses)
    loose = "\n".join(each[each is dropped] for each in clauses)
    try:
        narrow = _figures(_read(strict), _STRICT_DRAWS, random)
    except InputError:
        return None
    if len(narrow) < _STRICT_DRAWS // 20:
        return None
    goals = [*coincidences(narrow[0], names)]
    goals = [g for g in random.sample(goals, len(goals)) if g.errors(narrow, names).max() < _TRUE]
    wide = _figures(_read(loose), _SOLVED_DRAWS if "assume" in loose else _DRAWS, random)
    failing = [
        (rows, goal)
        for goal in goals[:_MOST_GOALS]
        if len(rows := np.flatnonzero(goal.errors(wide, names) > _FALSE))
    ]
    if not failing:
        return None
    rows, goal = min(failing, key=lambda f: len(f[0])) if random.random() < 0.5 else failing[0]
    text = f"{loose}\nprove {goal.text}"
    try:
        check_counterexample(_read(text), coordinates(_read(text).points, wide[rows[0]]))
        is_true = prove(_read(f"{strict}\nprove {goal.text}"), search="none").verdict == "proved"
    except (InputError, ProofError):
        return None
    return (text, len(rows) / len(wide)) if is_true else None


def _named(clause: str, named: dict[int, int]) -> str:
    return re.sub(r"\b[A-Z]+\b", lambda points: points[0].translate(named), clause)


def _read(text: str) -> Problem:
    (problem,) = parse_problems(text)
    if isinstance(problem, InputError):
        raise problem
    return problem


def _figures(problem: Problem, draws: int, random: Random) -> Places:
    program = Program((), problem.actions, problem.assumptions, problem.conditions)
    sampler = Sampler(program, generator(random.getrandbits(30)), Budget())
    starts = [sampler.usual_parameters(draws // 2), sampler.wide_parameters(draws // 2)]
    figures = sampler.settle(np.vstack(starts))
    counts = degeneracies(program, figures.points)
    return figures[(figures.separation > _ROOMY) & (figures.coinciding == 0) & (counts == 0)].points


def _quantity(figures: Places, names: str, points: str) -> Reals:
    first, vertex, *last = (figures[..., names.index(point)] for point in points)
    if not last:
        return np.abs(first - vertex)
    return abs(np.angle((last[0] - vertex) / (first - vertex))) / np.pi


def coincidences(figure: Places, names: str) -> Iterator[Goal]:
    """Equal lengths, sums along a line, and equal or supplementary angles that are not flat."""
    angles = ["".join(each) for each in permutations(names, 3) if each[0] < each[2]]
    segments = ["".join(each) for each in combinations(names, 2)]
    size = {points: float(_quantity(figure, names, points)) for points in (*angles, *segments)}
    for a, b, c in (tuple(angle) for angle in angles if size[angle] > 1 - 1e-7):
        yield Goal(f"{a}{b} + {b}{c} = {a}{c}", ((1, a + b), (1, b + c), (-1, a + c)))
    for one, other in combinations(segments, 2):
        if abs(size[one] - size[other]) < _TRUE:
            yield Goal(f"{one} = {other}", ((1, one), (-1, other)))
    for one, other in combinations([each for each in angles if 1e-6 < size[each] < 1 - 1e-6], 2):
        if abs(size[one] - size[other]) < _TRUE:
            yield Goal(f"∠{one} = ∠{other}", ((1, one), (-1, other)))
        elif abs(size[one] + size[other] - 1) < _TRUE:
            yield Goal(f"∠{one} + ∠{other} = 180", ((1, one), (1, other)), 1)
