"""Random problems in the words of the contest language, for the soundness campaign.

The goal is a coincidence of one figure. Brute force says whether it holds in all the others, on
every branch, and the verdict must agree. A true problem is then weakened.
"""

from contextlib import suppress
from random import Random

import numpy as np

from soundness import weakened_problems
from soundness.equations import NAMES
from soundness.findings import Findings
from soundness.loosened_problems import coincidences
from tgfast.api import prove
from tgfast.checker import ProofError
from tgfast.checker.counterexamples import check_counterexample
from tgfast.figure.budget import Budget
from tgfast.figure.degeneracy import degeneracies
from tgfast.figure.normalisation import coordinates
from tgfast.figure.program import Program
from tgfast.figure.sampler import Sampler, generator
from tgfast.kernels.numeric.interpreter import Places
from tgfast.language import InputError, parse_problems
from tgfast.language.curves import Line
from tgfast.language.lowering.vocabulary import WORDS
from tgfast.language.problem import Problem

WORDED = "worded problems"
BRANCHING = "of them, false in some figures"
CONFIRMED = "worded problems that are true and proved"
PROVED = "FALSE WORDED PROBLEMS PROVED"
DENIED = "TRUE WORDED PROBLEMS REFUTED OR UNCONSTRUCTIBLE"
REJECTED = "WORDED PROBLEMS WITH A REJECTED PROOF"
COUNTS = (WORDED, BRANCHING, CONFIRMED, PROVED, DENIED, REJECTED)

# The constructions that only lowering needs, each with a word and arguments that lead to it.
CONSTRUCTIONS = {
    "OnEitherBisector": ("Bisector", "L L"),
    "CircleTouchingLine": ("TangentCircle", "P P ExternalBisector(ACB)"),
    "CircleTouchingCircle": ("TangentCircle", "P P Incircle(ABC)"),
    "CircleTouchingLines": ("TangentCircle", "L L C"),
    "InversePoint": ("Invert", "X C"),
    "SpiralPoint": ("Spiral", "X P P P"),
    "TurnedPoint": ("Rotate", "X P angle(ABC)"),
    "TurnLeftBy": ("Rotate", "X P 60"),
    "TurnRightBy": ("Rotate", "X P -45"),
}
_MEANINGS = {
    word.lower: (word.name, word.signature.replace("△", "PPP").replace("…", " X X"))
    for words in WORDS.values()
    for word in words
    if word.role == "thing" and "#" not in word.signature and "_" not in word.name
}
_SHAPES = ("Triangle", "Triangle", "IsoscelesTriangle", "RightTriangle")
_NUMBERS = ("2", "-1/2", "3/2", "30", "90", "-120")
_MOST_POINTS, _DRAWS, _LEAST_FIGURES, _MOST_GOALS = 18, 3000, 30, 40
_TRUE, _FALSE, _ROOMY = 1e-7, 1e-3, 1e-2


def attack(random: Random, seconds: float, findings: Findings) -> None:
    """Counts one more problem."""
    while (posed := _posed(random)) is None:
        findings.skipped["worded constructions without a goal"] += 1
    text, problem, is_true = posed
    result = prove(problem, seed=random.getrandbits(30), time_limit=10 * seconds, search="none")
    findings.counts[WORDED] += 1
    findings.counts[BRANCHING] += not is_true
    findings.drawn.update({call.construction for each in problem.actions for call in each.calls})
    if result.rejected:
        findings.fault(REJECTED, result.message, text)
    elif not is_true and result.verdict == "proved":
        findings.fault(PROVED, "the checker confirms a counterexample", text)
    elif is_true and result.verdict in ("refuted", "unconstructible", "invalid"):
        findings.fault(DENIED, result.message, text)
    elif result.verdict == "proved":
        findings.counts[CONFIRMED] += 1
        if len(problem.points) <= len(NAMES):
            weakened_problems.attack(problem, random, seconds, findings)


def grown(random: Random) -> tuple[str, Problem, str]:
    """A text without a goal, as it is read, and its named points."""
    text = f"A, B, C = {random.choice(_SHAPES)}()"
    problem, named = _read(text), {"P": [*"ABC"], "L": [], "C": []}
    for point, curve in zip("DEFG"[: random.randint(2, 4)], "klmn", strict=False):
        name, signature = random.choice(
            [*(CONSTRUCTIONS if random.random() < 0.4 else _MEANINGS).values()]
        )
        call = _call(name, signature, named, random)
        with suppress(InputError):
            more, kind = f"{text}\n{curve} = {call}", ""
            if curve in (larger := _read(more)).points:
                more = f"{text}\n{point} = {call}"
            else:
                curves = larger.authored.curves if larger.authored else ()
                is_line = any(isinstance(c, Line) and c.name == curve for c in curves)
                kind = "L" if is_line else "C"
                ways = [("Intersect", f"{curve} K")] * 2
                ways += [("Foot", f"P {curve}") if is_line else ("Center", curve)]
                more += f"\n{point} = {_call(*random.choice(ways), named, random)}"
            if len((larger := _read(more)).points) <= _MOST_POINTS:
                text, problem = more, larger
                named["P"].append(point)
                named.get(kind, []).append(curve)
    return text, problem, "".join(named["P"])


def _call(name: str, signature: str, named: dict[str, list[str]], random: Random) -> str:
    def argument(slot: str) -> str:
        slot = random.choice({"K": "LC", "X": "PPLC"}.get(slot, [slot]))
        a, b, c = random.sample(named["P"], 3)
        if {*slot} == {"P"}:
            return (a + b + c)[: len(slot)]
        plain = {"L": [a + b], "C": [f"circle({a}{b}{c})", f"circle({a}, {b})"], "Q": _NUMBERS}
        return random.choice([*plain.get(slot, [slot]), *named.get(slot, ())])

    return f"{name}({', '.join(map(argument, signature.split()))})"


def _posed(random: Random) -> tuple[str, Problem, bool] | None:
    """With whether it is true. A goal that fails somewhere is preferred half of the time."""
    text, problem, names = grown(random)
    whole = _figures(problem, names, random)
    if len(whole) < _LEAST_FIGURES or len(names) < 4:
        return None
    figures = whole[:, [problem.points.index(name) for name in names]]
    goals = [goal for goal in coincidences(figures[0], names) if names[-1] in goal.text]
    goals = random.sample(goals, min(len(goals), _MOST_GOALS))
    if not goals:
        return None
    is_any = random.random() < 0.5
    goal = goals[0] if is_any else max(goals, key=lambda each: each.errors(figures, names).max())
    errors, text = goal.errors(figures, names), f"{text}\nprove {goal.text}"
    with suppress(InputError, ProofError):
        problem = _read(text)
        if problem.authored and problem.authored.asked[1:]:  # a word takes something for granted
            return None
        if errors.max() > _FALSE:
            check_counterexample(problem, coordinates(problem.points, whole[errors.argmax()]))
            return text, problem, False
        if errors.max() < _TRUE:
            return text, problem, True
    return None


def _figures(problem: Problem, names: str, random: Random) -> Places:
    """Those in which the named points are well apart."""
    program = Program((), problem.actions, problem.assumptions, problem.conditions)
    sampler = Sampler(program, generator(random.getrandbits(30)), Budget())
    batch = sampler.fresh(_DRAWS)
    points = batch.points[:, [problem.points.index(name) for name in names]]
    gaps = abs(points[:, :, None] - points[:, None])[:, *np.triu_indices(len(names), 1)]
    is_apart = gaps.min(axis=1) > _ROOMY * gaps.max(axis=1)
    is_proper = degeneracies(program, batch.points) == 0
    kept: Places = batch.points[is_apart & is_proper & (batch.separation > _ROOMY / 10)]
    return kept


def _read(text: str) -> Problem:
    (problem,) = parse_problems(text)
    if isinstance(problem, InputError):
        raise problem
    return problem
