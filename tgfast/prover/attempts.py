"""A checked proof for a given figure: deduce, and then search for auxiliary points."""

import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import TypeVar

from tgfast import figure as figures
from tgfast.algebra.work import LimitError, RejectedError, UndecidedError
from tgfast.checker.counterexamples import exact_figure
from tgfast.checker.errors import InexactFigureError, ProofError
from tgfast.checker.proof import checked_figure
from tgfast.figure import Figure
from tgfast.language.facts import Question
from tgfast.language.problem import Problem
from tgfast.proof.backward_trace import trace
from tgfast.proof.rule_sets import FULL, RULE_SETS, SYNTHETIC, RuleSet
from tgfast.proof.steps import Step
from tgfast.prover.auxiliary import candidates, features
from tgfast.prover.auxiliary.ranked_pool import Ranker
from tgfast.prover.auxiliary.reduction import proof_of, reduced, renamed
from tgfast.prover.auxiliary.search import Find, search_figures
from tgfast.prover.beam.search import search_beam
from tgfast.prover.deduction import deduce
from tgfast.prover.effort import Effort
from tgfast.prover.guides import Guides
from tgfast.prover.result import Proof, Result
from tgfast.prover.workers import run_search
from tgfast.settings import Method, Rules, SearchMethod

Loading = Callable[[], AbstractContextManager[None]]  # is entered while kernels or models load
_Loaded = TypeVar("_Loaded")

_WRITING_SECONDS = 0.25  # what is found at the last moment still gets this long to become a proof
_SYNTHETIC_TRIES = 100  # how long `auto` looks for a synthetic proof once it has another
_SYNTHETIC_ALLOWANCE = 1.5  # and how many times longer that proof may be
_MOST_REJECTIONS = 20
# Under `auto`, the search that comes before a computation, and the time left that this may take.
_SHORT_TRIES, _SHORT_SHARE = 100, 0.1
_ALGEBRA_SHARE = 0.4
_COMPUTED_FIGURES = 2


def warm_up() -> None:
    """Compiles the Numba kernels, or loads them from their cache."""
    figures.warm_up()
    candidates.warm_up()
    features.warm_up()


@dataclass
class Prover:
    """Seeks proofs for one verdict, and keeps count of what they cost."""

    seed: int
    rules: Rules
    search: SearchMethod
    workers: int  # none for deduction alone
    effort: Effort
    guides: Guides | None
    loading: Loading
    method: Method | None = None  # without one it only deduces, and decides no scope
    leaves_open: bool = False  # whether the questions have answers that no fact states
    closure_times: list[float] = field(default_factory=list)
    rejections: list[str] = field(default_factory=list)
    _overflowed: bool = False
    _is_cut: bool = False
    _why_uncomputed: str = ""

    @property
    def may_compute(self) -> bool:
        """Asking for deduction alone, or for synthetic rules, is asking for no computation."""
        is_free = self.workers > 0 and self.rules != SYNTHETIC.name
        return self.method == "algebra" or (self.method == "auto" and is_free)

    def briefer(self, most_tries: float) -> "Prover":
        effort = Effort(self.effort.deadline, min(most_tries, self.effort.most_tries))
        return replace(self, workers=min(self.workers, 1), effort=effort)

    def prove_on(self, problem: Problem, drawn: Sequence[Figure]) -> Proof | None:
        """For any one of these figures."""
        if self.method == "algebra" or self.leaves_open:
            return self._by_algebra(problem, drawn, self.effort.deadline)
        rule_sets = (SYNTHETIC, FULL) if self.rules == "auto" else (RULE_SETS[self.rules],)
        proof = self._by_deduction(problem, drawn, rule_sets)
        self._is_cut = self.effort.is_late
        if proof is None and self.may_compute and not self._is_cut:
            with self.effort.share(_SHORT_SHARE, _SHORT_TRIES):
                proof = replace(self, workers=1)._by_search(problem, drawn, rule_sets[-1])
            deadline = time.monotonic() + self.effort.seconds_left * _ALGEBRA_SHARE
            if proof is None and (computed := self._by_algebra(problem, drawn, deadline)):
                return computed
        if proof is None and self.workers and not self._is_cut:
            proof = self._by_search(problem, drawn, rule_sets[-1])
        if proof and self.workers and self.rules == "auto" and proof.result.rules != SYNTHETIC.name:
            with suppress(MemoryError):
                proof = self._synthetic_instead(problem, drawn, proof.result) or proof
        return proof

    def with_scope(self, proof: Proof) -> Proof:
        if self.method is None:
            return proof
        from tgfast.prover import algebraic

        return algebraic.with_scope(proof)

    def why_unproved(self) -> str:
        if self.method == "algebra" or self.leaves_open:
            return f"the exact computation gives no proof: {self._why_uncomputed}"
        if self._overflowed:
            return "no proof was found: the figure has more coincidences than the database holds"
        if self._is_cut:
            return "no proof was found: the time ran out during deduction"
        if self.workers:
            return f"no proof was found in {self.effort.tries} tries with auxiliary points"
        return "deduction alone finds no proof"

    def _by_algebra(
        self, problem: Problem, drawn: Sequence[Figure], deadline: float
    ) -> Proof | None:
        from tgfast.prover import algebraic

        ways = [self.leaves_open]
        if not self.leaves_open and any(isinstance(goal, Question) for goal in problem.goals):
            ways.append(True)  # the value may only be very near the simple one that it seemed
        for leaves_open, figure in product(ways, drawn[:_COMPUTED_FIGURES]):
            try:
                return algebraic.prove(problem, figure, deadline, leaves_open)
            except RejectedError as error:
                self.rejections.append(
                    f"the checker rejected a computation, which is a bug: {error}"
                )
            except UndecidedError as error:
                self._why_uncomputed = str(error)
                if isinstance(error, LimitError):
                    break
        return None

    def _by_deduction(
        self, problem: Problem, drawn: Sequence[Figure], rule_sets: Sequence[RuleSet]
    ) -> Proof | None:
        for figure in drawn:
            for rules in rule_sets:
                reasoner, reached, seconds = deduce(problem, figure, rules, self.effort.deadline)
                self.closure_times.append(seconds)
                self._overflowed |= reasoner.database.overflowed
                steps = trace(reasoner, figure.goals, problem.auxiliaries) if reached else ()
                del reasoner  # so that its memory serves the next closure
                if steps and (proof := self._checked(problem, Find(problem, figure), rules, steps)):
                    return proof
                if self.effort.is_late:
                    return None
        return None

    def _load(self, loader: Callable[[], _Loaded]) -> _Loaded:
        """The first search loads its kernels and models, which is not the problem's time."""
        start = time.monotonic()
        with self.loading():
            loaded = loader()
        self.effort.deadline += time.monotonic() - start
        return loaded

    def _search(
        self,
        problem: Problem,
        drawn: Sequence[Figure],
        rules: RuleSet,
        worker: int,
        ranker: Ranker | None = None,
    ) -> Iterator[Find | None]:
        first, seed = worker % len(drawn), f"{self.seed} {worker}"
        in_turn = (*drawn[first:], *drawn[:first])
        return search_figures(problem, in_turn, rules, seed, self.effort.deadline, ranker)

    def _finds(
        self, problem: Problem, drawn: Sequence[Figure], rules: RuleSet
    ) -> Generator[Find, None, None]:
        guides, workers, effort = self.guides, self.workers, self.effort
        if guides and guides.proposer and self.search == "model":
            proposer = self._load(guides.proposer)
            return search_beam(
                problem, drawn, rules, proposer, seed=self.seed, workers=workers, effort=effort
            )
        ranker = self._load(guides.ranker) if guides and self.search != "figure" else None
        if ranker and self.search == "auto":  # a count of lemmas does better than the learned value
            ranker = Ranker(ranker.policy)
        self._load(warm_up if ranker else candidates.warm_up)
        return run_search(
            lambda worker: self._search(problem, drawn, rules, worker, ranker), workers, effort
        )

    def _by_search(self, problem: Problem, drawn: Sequence[Figure], rules: RuleSet) -> Proof | None:
        with closing(self._finds(problem, drawn, rules)) as finds:
            for find in finds:
                proof = self._checked(problem, find, rules)
                if proof or len(self.rejections) >= _MOST_REJECTIONS:
                    return proof
        return None

    def _synthetic_instead(
        self, problem: Problem, drawn: Sequence[Figure], proof: Result
    ) -> Proof | None:
        """A synthetic proof with the same auxiliaries, or with others that come quickly."""
        if self.effort.is_late:
            return None
        helped = replace(problem, auxiliaries=proof.auxiliaries)
        figure = replace(Figure.of(helped, dict(proof.points)), goals=proof.goals)
        other = self._checked(problem, Find(helped, figure), SYNTHETIC)
        if other is None:
            self._load(candidates.warm_up)
            tries = islice(self._search(problem, drawn, SYNTHETIC, 0), _SYNTHETIC_TRIES)
            find = next(filter(None, tries), None)
            other = self._checked(problem, find, SYNTHETIC) if find else None
        if other and len(other.result.steps) <= _SYNTHETIC_ALLOWANCE * len(proof.steps):
            return other
        return None

    def _checked(
        self, problem: Problem, find: Find, rules: RuleSet, steps: tuple[Step, ...] | None = None
    ) -> Proof | None:
        """The proof with the fewest of these auxiliaries, if the checker accepts it."""
        deadline = max(self.effort.deadline, time.monotonic()) + _WRITING_SECONDS
        steps = steps or proof_of(find, rules, deadline + _WRITING_SECONDS)
        if steps is None:
            return None
        if find.problem.auxiliaries:
            written = (*problem.points, *(p for each in problem.auxiliaries for p in each.outputs))
            fewer = renamed(reduced(find, steps, rules, deadline), written)
            if shorter := proof_of(fewer, rules, deadline + _WRITING_SECONDS):
                find, steps = fewer, shorter
        proof = Result(
            name=problem.name,
            verdict="proved",
            problem=problem.without_auxiliaries(),
            rules=rules.name,
            points=find.figure.points,
            auxiliaries=find.problem.auxiliaries,
            given_auxiliaries=problem.auxiliaries,
            goals=find.figure.goals,
            steps=steps,
        )
        try:
            figure = checked_figure(proof.to_json())
        except ProofError as error:
            if problem.pinned:
                _require_exact_figure(problem)
            self.rejections.append(f"the checker rejected a derivation, which is a bug: {error}")
            return None
        return Proof(replace(proof, conditions=tuple(figure.conditions)), list(figure.signs))


def _require_exact_figure(problem: Problem) -> None:
    """A rejection is no bug of ours if the user's own figure is what the checker refuses."""
    try:
        exact_figure(problem, {name: problem.coordinates[name] for name in problem.points})
    except InexactFigureError:
        raise
    except ProofError:
        pass
