"""What the shipped language models have learned, on generated problems that they never saw."""

import math
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from itertools import compress
from random import Random

from benchmarks import jobs
from benchmarks.suite import Suite
from tgfast.checker import ProofError, check_proof
from tgfast.cli.bench.tables import duration, table
from tgfast.figure import Figure, survey
from tgfast.kernels.search.actions import KINDS
from tgfast.kernels.search.placement import DRAWABLE
from tgfast.language import InputError
from tgfast.language.facts import Fact
from tgfast.language.problem import Action, Call, Problem
from tgfast.models.folder import SHIPPED
from tgfast.models.language_model import LanguageModel
from tgfast.models.proposer import load_proposer
from tgfast.models.tokens import MOST_REMAINING
from tgfast.models.training.examples import value_example
from tgfast.models.training.stream import is_held_out
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.prover.auxiliary.reduction import proof_of
from tgfast.prover.auxiliary.search import Find
from tgfast.prover.beam.proposer import Branch, Proposal, Proposer
from tgfast.prover.beam.search import search_beam
from tgfast.prover.deduction import deduce
from tgfast.prover.effort import Effort
from tgfast.prover.result import Result
from tgfast.store.reading import Store
from tgfast.store.records import ACTION_WIDTH
from tgfast.store.sampling import StoredProblem

SEED, PATHS = 1001, 8000  # of the search; the shipped models learned from other seeds
BUDGETS = (1, 4, 16, 64, 256)  # closures
_MOST_PROBLEMS = 200
_SHOWINGS = 4  # of each problem to the value model, since names and orders are random
_KINDS = [kind for kind in KINDS if kind.name in DRAWABLE]


class RandomProposer:
    """Uniform over all actions, or first over their kinds. The search drops the invalid ones."""

    device = "the CPU"

    def __init__(self, *, by_kind: bool) -> None:
        self._by_kind = by_kind

    def read(
        self, problem: Problem, figure: Figure, goal: Fact, random: Random, deadline: float
    ) -> "_RandomReading":
        return _RandomReading(figure, random, self._by_kind)


class _RandomReading:
    opening: tuple[Action, ...] = ()

    def __init__(self, figure: Figure, random: Random, by_kind: bool) -> None:
        self.figure, self._random, self._by_kind = figure, random, by_kind

    def sample(self, branches: Sequence[Branch], count: int, *, is_long: bool) -> list[Proposal]:
        random, proposals = self._random, list[Proposal]()
        for branch in random.choices(range(len(branches)), k=count):
            names = [*self.figure.points, *(p for a in branches[branch].actions for p in a.outputs)]
            sizes = [math.perm(len(names), k.input_count) / len(k.spellings) for k in _KINDS]
            (kind,) = random.choices(_KINDS, list(map(bool, sizes)) if self._by_kind else sizes)
            call = Call(kind.name, tuple(random.sample(names, kind.input_count)))
            # Far apart, so that pooling the proposals of one place does not change their order.
            proposals.append(Proposal(branch, call, -100.0 * len(proposals)))
        return proposals

    def remaining(self, branches: Sequence[Branch], proposals: Sequence[Proposal]) -> list[float]:
        return [0.0] * len(proposals)


def held_out(suite: Suite) -> list[str]:
    """The shipped language models on held-out generated problems, with the synthetic rules"""
    value = LanguageModel(SHIPPED, "value")
    proposers: dict[str, Proposer] = {
        "random valid actions": RandomProposer(by_kind=False),
        "random kinds, then random inputs": RandomProposer(by_kind=True),
        "policy": load_proposer(SHIPPED, with_value=False),
        "policy and value": load_proposer(SHIPPED),
    }
    stored = _generated(PATHS // 25 if suite.is_trial else PATHS)
    problems = stored[: suite.most_problems or _MOST_PROBLEMS]
    return [*solving_tables(problems, proposers, suite.faults), value_table(stored, value)]


def solving_tables(
    stored: Sequence[StoredProblem], proposers: dict[str, Proposer], faults: list[str]
) -> list[str]:
    """The first proposer is the yardstick."""
    posed, is_long = [], []
    for each in stored:
        problem = each.problem().without_auxiliaries()
        figures = survey(problem).figures[:1]
        if figures and not deduce(problem, figures[0], SYNTHETIC).reached:
            posed.append((problem, figures))
            is_long.append(_length(each) > 1)
    needed, costs = {}, []
    for label, proposer in proposers.items():
        start = time.process_time()
        needed[label] = [_closures_needed(*each, proposer, faults) for each in posed]
        closures = sum(min(count, BUDGETS[-1]) for count in needed[label])
        costs.append(f"{label} {duration((time.process_time() - start) / max(closures, 1))}")
    of_long = {label: list(compress(counts, is_long)) for label, counts in needed.items()}
    return [
        f"Of {len(posed)} problems that need auxiliaries, those proved within so many closures:",
        _counts_table(needed),
        f"Of the {sum(is_long)} among them that were found with two or more auxiliaries:",
        _counts_table(of_long),
        f"CPU time for each closure, with all that it takes to propose it: {'; '.join(costs)}.",
    ]


def _counts_table(needed: dict[str, list[float]]) -> str:
    rows, yardstick = [], [0] * len(BUDGETS)
    for label, closures in needed.items():
        counts = [sum(each <= budget for each in closures) for budget in BUDGETS]
        pairs = zip(counts, yardstick, strict=True)
        rows.append((label, *(f"{n} ({n / base:.1f}×)" if base else n for n, base in pairs)))
        yardstick = counts if len(rows) == 1 else yardstick
    return table(("proposer", *map(str, BUDGETS)), rows)


def _length(problem: StoredProblem) -> int:
    configuration = problem.configuration
    return len(configuration.actions) // ACTION_WIDTH - configuration.context_length


def value_table(stored: Sequence[StoredProblem], value: LanguageModel) -> str:
    random, counts, right = Random(0), Counter[int](), Counter[int]()
    for problem in stored:
        for label in range(min(_length(problem), MOST_REMAINING + 1)):
            counts[label] += 1
            for _ in range(_SHOWINGS):
                *before, draft = value_example(problem, random, True, label).tokens
                past = value.read(before, math.inf)
                logits = value.ask("remaining", past, [0], [draft], math.inf)
                right[label] += int(logits.argmax() == label)
    shares = {label: right[label] / count / _SHOWINGS for label, count in sorted(counts.items())}
    headings = [f"{label}{' or more' * (label == MOST_REMAINING)}" for label in shares]
    balanced = f"{sum(shares.values()) / len(shares):.1%}, against {1 / len(shares):.0%} by chance"
    return table(
        ("steps that remain", *headings, "balanced"),
        [
            ("problems", *(counts[label] for label in shares), ""),
            ("value model right", *(f"{share:.0%}" for share in shares.values()), balanced),
        ],
    )


@cache
def _generated(paths: int) -> list[StoredProblem]:
    """One goal of each held-out configuration, in the order of their hashes."""
    folder = jobs.new_folder()
    jobs.search(folder, "--seed", SEED, "--paths", paths, "--open-tries", 0)
    jobs.merged(folder)
    with Store(folder / "store.h5") as store:
        found = [StoredProblem(each, each.goals[0]) for each in store if is_held_out(each)]
    if not found:
        raise InputError("the search was too short to find a held-out problem")
    return found


def _closures_needed(
    problem: Problem, figures: Sequence[Figure], proposer: Proposer, faults: list[str]
) -> float:
    """A find counts only if the checker accepts a proof with its auxiliaries."""
    effort = Effort(most_tries=BUDGETS[-1])
    finds = search_beam(problem, figures, SYNTHETIC, proposer, seed=0, workers=1, effort=effort)
    with closing(finds):
        for find in finds:
            try:
                _check(find)
            except ProofError as error:
                faults.append(f"{problem.name}: the checker rejected a derivation: {error}")
            else:
                return effort.tries
    return math.inf


def _check(find: Find) -> None:
    problem, figure = find
    result = Result(
        name=problem.name,
        verdict="proved",
        problem=problem.without_auxiliaries(),
        rules=SYNTHETIC.name,
        points=figure.points,
        auxiliaries=problem.auxiliaries,
        goals=figure.goals,
        steps=proof_of(find, SYNTHETIC, math.inf) or (),
    )
    check_proof(result.to_json())
