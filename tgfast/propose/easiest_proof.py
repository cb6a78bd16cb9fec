"""The easiest proof that comes quickly. A problem is no harder than that."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from tgfast.checker import ProofError, check_proof
from tgfast.figure import Figure
from tgfast.language.problem import Problem
from tgfast.proof.rule_sets import FULL, SYNTHETIC, RuleSet
from tgfast.proof.shorten.reading_cost import AUXILIARY, price_of_steps
from tgfast.proof.steps import Step, proof_sequence
from tgfast.prover.auxiliary.reduction import proof_of, reduced, renamed
from tgfast.prover.auxiliary.search import Find, search_figures
from tgfast.prover.pipeline import prove
from tgfast.prover.result import Result
from tgfast.prover.shortening import shorten

_TRIES = 40
_RIVALS = 2
_SYNTHETIC_ALLOWANCE = 1.5
# Shortening counts its own work. This limit is far above it, so that load changes no proof.
_SHORTENING_SECONDS = 20.0


def easiest_proof(problem: Problem, time_limit: float = 60.0) -> Result:
    """Checked and shortened. The problem's own auxiliaries compete with others, and with none."""
    first = prove(problem, time_limit=time_limit, search="figure")
    if not first.has_proof or first.rejected:
        return first
    proofs = [first, *_rivals(first, problem.without_auxiliaries())]
    if rejected := next((proof for proof in proofs if proof.rejected), None):
        return rejected
    return shorten(min(proofs, key=_reluctance), _SHORTENING_SECONDS)


def effort_of(proof: Result) -> float:
    """What the proof costs a reader, in ordinary steps. The bands of difficulty divide this."""
    return price_of_steps(proof.steps) + AUXILIARY * len(proof.auxiliaries)


def _reluctance(proof: Result) -> float:
    """A coach would rather show a synthetic solution than a shorter one by sines or inversion."""
    return effort_of(proof) * (1 if proof.rules == SYNTHETIC.name else _SYNTHETIC_ALLOWANCE)


def _rivals(first: Result, problem: Problem) -> Iterator[Result]:
    points = {name: first.points[name] for name in problem.points}
    bare = Find(problem, replace(Figure.of(problem, points), goals=first.goals))
    if steps := proof_of(bare, FULL, math.inf):
        yield _checked(first, bare, FULL, steps)
    if proof_of(bare, SYNTHETIC, math.inf):
        return
    tries = islice(search_figures(problem, [bare.figure], SYNTHETIC, "rivals", math.inf), _TRIES)
    found = [(f, steps) for f in tries if f and (steps := proof_of(f, SYNTHETIC, math.inf))]

    def price(rival: tuple[Find, tuple[Step, ...]]) -> float:
        find, steps = rival
        used = proof_sequence(find.problem.auxiliaries, steps)
        return price_of_steps(steps) + AUXILIARY * len(used)

    for find, steps in sorted(found, key=price)[:_RIVALS]:
        fewer = renamed(reduced(find, steps, SYNTHETIC, math.inf), points)
        if shorter := proof_of(fewer, SYNTHETIC, math.inf):
            yield _checked(first, fewer, SYNTHETIC, shorter)


def _checked(first: Result, find: Find, rules: RuleSet, steps: tuple[Step, ...]) -> Result:
    points, auxiliaries = find.figure.points, find.problem.auxiliaries
    proof = replace(first, rules=rules.name, points=points, auxiliaries=auxiliaries, steps=steps)
    try:
        return replace(proof, conditions=tuple(check_proof(proof.to_json())))
    except ProofError as error:
        message = f"the checker rejected a derivation, which is a bug: {error}"
        return replace(first, rejected=1, message=message)
