"""True constructive problems, with their points restated as constraints for the solver."""

from dataclasses import replace
from random import Random

from soundness.findings import Findings
from tgfast.api import prove
from tgfast.language import write_problem
from tgfast.language.branches import branch_of
from tgfast.language.facts import Claim, Condition
from tgfast.language.problem import Action, Call, Problem

RESTATED = "restated problems"
POINTS = "points that they give by constraints"
DENIED = "RESTATED PROBLEMS REFUTED OR UNCONSTRUCTIBLE"
REJECTED = "RESTATED PROBLEMS WITH A REJECTED PROOF"

_SHARES = (0.3, 0.6, 1.0)  # of the actions


def attack(problem: Problem, random: Random, findings: Findings) -> None:
    """Counts one more problem, if deduction proves this one."""
    seed = random.getrandbits(30)
    if problem.pinned or prove(problem, seed=seed, search="none").verdict != "proved":
        return
    other = restated(problem, random)
    if other == problem:
        return
    result = prove(other, seed=seed, search="none")
    findings.counts[RESTATED] += 1
    findings.counts[POINTS] += len(set(other.actions) - set(problem.actions))
    if result.verdict in ("refuted", "unconstructible", "invalid"):
        findings.fault(DENIED, result.message, write_problem(other, "tg"))
    elif result.rejected:
        findings.fault(REJECTED, result.message, write_problem(other, "tg"))
    else:
        findings.counts[f"restated and {result.verdict}"] += 1


def restated(problem: Problem, random: Random) -> Problem:
    """Some actions become free points, with their facts assumed and their branches required."""
    share = random.choice(_SHARES)
    actions: list[Action] = []
    stated: list[Claim | Condition] = [*problem.assumptions, *problem.conditions]
    for action in problem.actions:
        if action.facts and random.random() < share:
            actions += [Action((name,), (Call("Free"),)) for name in action.outputs]
            stated += [*action.facts, *branch_of(action)]
        else:
            actions.append(action)
    return replace(
        problem,
        actions=tuple(actions),
        assumptions=tuple(each for each in stated if isinstance(each, Claim)),
        conditions=tuple(each for each in stated if isinstance(each, Condition)),
    )
