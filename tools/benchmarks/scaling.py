"""The cost of one closure as a figure grows. As a program, it closes one random figure."""

import json
import math
import random
import sys
import time
from pathlib import Path
from typing import Literal, NamedTuple

from benchmarks.meter import meter, peak_bytes
from tgfast.figure import Figure, holds, place
from tgfast.language import InputError
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.facts import Points
from tgfast.language.problem import Action, Call, Problem
from tgfast.proof.reasoner import size_of
from tgfast.proof.rule_sets import RULE_SETS
from tgfast.prover.deduction import deduce

# What olympiad figures mostly consist of.
_KINDS = ("MidPoint", "Foot", "IntersectLineLine", "CircumscribedCircle", "InCenter", "ExtendEqual")
# In units of the first triangle's longest side.
_NEAREST, _FARTHEST = 0.02, 3.0


class Cost(NamedTuple):
    seconds: float
    added_bytes: int  # by how much the closure raised the process's peak memory
    peak_bytes: int


def random_figure(size: int, seed: int) -> tuple[Problem, Figure]:
    """Random constructions on a triangle. With one seed, a larger figure extends a smaller."""
    chance = random.Random(seed)
    actions = [Action(("P0", "P1", "P2"), (Call("AcuteTriangle"),))]
    points = place(actions[0], {}, seed)
    side = size_of(points)
    while len(points) < size:
        entry = CONSTRUCTIONS[chance.choice(_KINDS)]
        if len(entry.inputs.split()) <= len(points):
            inputs = tuple(chance.sample(list(points), len(entry.inputs.split())))
            action = Action((f"P{len(points)}",), (Call(entry.name, inputs),))
            if new := _well_placed(action, points, side):
                actions.append(action)
                points |= new
    problem = Problem(f"random {size}", tuple(actions))
    return problem, Figure.of(problem, points)


def cost_in_fresh_process(size: int, rules: str, seed: int, time_limit: float) -> Cost:
    job = json.dumps([size, rules, seed, time_limit])
    reading = meter(sys.executable, "-m", __name__, job, folder=str(Path(__file__).parents[1]))
    if reading.status:
        raise RuntimeError(f"a closure of {size} points failed: {reading.output[-200:].strip()}")
    return Cost(*json.loads(reading.output))


def _well_placed(action: Action, points: Points, side: float) -> Points:
    """The action's point, or nothing if it is missing, crowded or far out."""
    try:
        new = place(action, points)
    except InputError:
        return {}
    gaps = [math.dist(new[action.outputs[0]], old) / side for old in points.values()]
    is_clear = min(gaps) > _NEAREST and gaps[0] < _FARTHEST
    return new if is_clear and all(holds(fact, {**points, **new}) for fact in action.facts) else {}


def _cost(size: int, rules: Literal["synthetic", "full"], seed: int, time_limit: float) -> Cost:
    problem, figure = random_figure(size, seed)
    before, start = peak_bytes(), time.perf_counter()
    deduce(problem, figure, RULE_SETS[rules], time.monotonic() + time_limit)
    return Cost(time.perf_counter() - start, peak_bytes() - before, peak_bytes())


if __name__ == "__main__":
    print(json.dumps(_cost(*json.loads(sys.argv[1]))))
