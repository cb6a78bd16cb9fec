"""From a problem to a verdict: draw, deduce, search, and have the proof checked."""

import math
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from dataclasses import replace
from itertools import islice
from typing import Literal, TypeVar, get_args

from tgfast import figure as figures
from tgfast.checker import ProofError, check_proof
from tgfast.checker.errors import InexactFigureError
from tgfast.language import InputError
from tgfast.language.problem import Problem
from tgfast.proof.rule_sets import FULL, RULE_SETS, SYNTHETIC, RuleSet
from tgfast.proof.steps import Step
from tgfast.proof.tracing import trace
from tgfast.prover import candidates, features
from tgfast.prover.beam import search_beam
from tgfast.prover.deduction import deduce
from tgfast.prover.effort import Effort
from tgfast.prover.figure_search import Find, search_figures
from tgfast.prover.guides import Guides
from tgfast.prover.processes import describe_end
from tgfast.prover.ranking import Ranker
from tgfast.prover.reduction import proof_of, reduced, renamed
from tgfast.prover.result import Result
from tgfast.prover.workers import run_search

Rules = Literal["auto", "synthetic", "full"]
SearchMethod = Literal["auto", "none", "figure", "model"]
Loading = Callable[[], AbstractContextManager[None]]  # is entered while kernels or models load
_Loaded = TypeVar("_Loaded")

_WRITING_SECONDS = 0.25  # what is found at the last moment still gets this long to become a proof
_SYNTHETIC_TRIES = 100  # how long `auto` looks for a synthetic proof once it has another
_SYNTHETIC_ALLOWANCE = 1.5  # and how many times longer that proof may be
_MOST_REJECTIONS = 20
_INEXACT = (
    "the hypotheses nearly hold, but no exact figure lies near this one, as may happen where "
    "curves touch; give the coordinates with more digits"
)


def warm_up() -> None:
    """Compiles the Numba kernels, or loads them from their cache."""
    figures.warm_up()
    candidates.warm_up()
    features.warm_up()


def prove(
    problem: Problem,
    *,
    time_limit: float = 60.0,
    seed: int = 0,
    workers: int = 1,
    rules: Rules = "auto",
    search: SearchMethod = "auto",
    ignore_auxiliaries: bool = False,
    guides: Guides | None = None,
    progress: Callable[[int], None] | None = None,
    most_tries: float = math.inf,
    loading: Loading = nullcontext,
) -> Result:
    """As the public `prove`, which supplies the guides. Without them `auto` is `figure`."""
    if rules not in get_args(Rules) or search not in get_args(SearchMethod):
        raise ValueError(f"rules is one of {get_args(Rules)}, search of {get_args(SearchMethod)}")
    if search == "model" and guides is None:
        raise ValueError("the beam search needs models")
    if not time_limit > 0 or workers < 1:
        raise ValueError("the time limit must be positive, and there must be a worker")
    if not problem.goals:
        error = InputError("there is nothing to prove: add a goal", problem.origin, problem.name)
        return Result.invalid(error)
    if ignore_auxiliaries:
        problem = problem.without_auxiliaries()
    with loading():
        figures.warm_up()
    start = time.monotonic()
    effort = Effort(start + time_limit, most_tries, progress)
    prover = _Prover(problem, seed, effort, guides, loading)
    try:
        result = prover.run(rules, search, workers if search != "none" else 0)
    except InexactFigureError:
        result = Result.invalid(InputError(_INEXACT, problem.origin, problem.name))
    return replace(result, seconds=time.monotonic() - start)


class _Prover:
    def __init__(
        self, problem: Problem, seed: int, effort: Effort, guides: Guides | None, loading: Loading
    ) -> None:
        self._problem, self._seed, self._effort = problem, seed, effort
        self._guides, self._loading = guides, loading
        time_left = max(effort.deadline - time.monotonic(), _WRITING_SECONDS)
        self._survey = figures.survey(problem, seed, time_left)
        status, shown = self._survey.status, self._survey.figures[:1]
        self._open = Result(
            name=problem.name,
            verdict="unproved" if status == "holds" or status == "late" else status,
            message=self._survey.message,
            problem=problem.without_auxiliaries(),
            holds_in=self._survey.holds_in,
            points=shown[0].points if shown else {},
            goals=shown[0].goals if shown else (),
        )
        self._closure_times: list[float] = []
        self._rejections: list[str] = []
        self._overflowed = False

    def run(self, rules: Rules, search: SearchMethod, workers: int) -> Result:
        if self._survey.status != "holds":
            return self._open
        rule_sets = (SYNTHETIC, FULL) if rules == "auto" else (RULE_SETS[rules],)
        proof = self._by_deduction(rule_sets)
        is_cut = self._effort.is_late
        if proof is None and workers and not is_cut:
            proof = self._by_search(rule_sets[-1], search, workers)
        if proof and workers and rules == "auto" and proof.rules != SYNTHETIC.name:
            with suppress(MemoryError):
                proof = self._synthetic_instead(proof) or proof
        notes = [self._survey.message, *self._rejections[:1]]
        if lost := self._effort.lost_workers:
            notes.append(f"a worker {describe_end(lost[0])} ({len(lost)} of {workers} lost)")
        if proof is None:
            notes.insert(0, self._why_unproved(workers, is_cut))
        return replace(
            proof or self._open,
            message="; ".join(filter(None, notes)),
            rejected=len(self._rejections),
            tries=self._effort.tries,
            deduction_seconds=self._closure_times[0],
        )

    def _why_unproved(self, workers: int, is_cut: bool) -> str:
        if self._overflowed:
            return "no proof was found: the figure has more coincidences than the database holds"
        if is_cut:
            return "no proof was found: the time ran out during deduction"
        if workers:
            return f"no proof was found in {self._effort.tries} tries with auxiliary points"
        return "deduction alone finds no proof"

    def _by_deduction(self, rule_sets: Sequence[RuleSet]) -> Result | None:
        deadline = self._effort.deadline
        for figure in self._survey.figures:
            for rules in rule_sets:
                reasoner, reached, seconds = deduce(self._problem, figure, rules, deadline)
                self._closure_times.append(seconds)
                self._overflowed |= reasoner.database.overflowed
                steps = trace(reasoner, figure.goals, self._problem.auxiliaries) if reached else ()
                del reasoner  # so that its memory serves the next closure
                if steps and (proof := self._checked(Find(self._problem, figure), rules, steps)):
                    return proof
                if self._effort.is_late:
                    return None
        return None

    def _load(self, loader: Callable[[], _Loaded]) -> _Loaded:
        """The first search loads its kernels and models, which is not the problem's time."""
        start = time.monotonic()
        with self._loading():
            loaded = loader()
        self._effort.deadline += time.monotonic() - start
        return loaded

    def _search(
        self, rules: RuleSet, worker: int, ranker: Ranker | None = None
    ) -> Iterator[Find | None]:
        drawn = self._survey.figures
        first = worker % len(drawn)
        return search_figures(
            self._problem,
            drawn[first:] + drawn[:first],
            rules,
            f"{self._seed} {worker}",
            self._effort.deadline,
            ranker,
        )

    def _finds(
        self, rules: RuleSet, search: SearchMethod, workers: int
    ) -> Generator[Find, None, None]:
        guides = self._guides
        if guides and search == "model":
            proposer = self._load(guides.proposer)
            return search_beam(
                self._problem,
                self._survey.figures,
                rules,
                proposer,
                seed=self._seed,
                workers=workers,
                effort=self._effort,
            )
        ranker = self._load(guides.ranker) if guides and search == "auto" else None
        self._load(warm_up if ranker else candidates.warm_up)
        return run_search(lambda worker: self._search(rules, worker, ranker), workers, self._effort)

    def _by_search(self, rules: RuleSet, search: SearchMethod, workers: int) -> Result | None:
        with closing(self._finds(rules, search, workers)) as finds:
            for find in finds:
                proof = self._checked(find, rules)
                if proof or len(self._rejections) >= _MOST_REJECTIONS:
                    return proof
        return None

    def _synthetic_instead(self, proof: Result) -> Result | None:
        """A synthetic proof with the same auxiliaries, or with others that come quickly."""
        if self._effort.is_late:
            return None
        problem = replace(self._problem, auxiliaries=proof.auxiliaries)
        figure = replace(figures.Figure.of(problem, dict(proof.points)), goals=proof.goals)
        other = self._checked(Find(problem, figure), SYNTHETIC)
        if other is None:
            self._load(candidates.warm_up)
            find = next(filter(None, islice(self._search(SYNTHETIC, 0), _SYNTHETIC_TRIES)), None)
            other = self._checked(find, SYNTHETIC) if find else None
        if other and len(other.steps) <= _SYNTHETIC_ALLOWANCE * len(proof.steps):
            return other
        return None

    def _checked(
        self, find: Find, rules: RuleSet, steps: tuple[Step, ...] | None = None
    ) -> Result | None:
        """The proof with the fewest of these auxiliaries, if the checker accepts it."""
        deadline = max(self._effort.deadline, time.monotonic()) + _WRITING_SECONDS
        steps = steps or proof_of(find, rules, deadline + _WRITING_SECONDS)
        if steps is None:
            return None
        if find.problem.auxiliaries:
            fewer = renamed(reduced(find, steps, rules, deadline), self._open.points)
            if shorter := proof_of(fewer, rules, deadline + _WRITING_SECONDS):
                find, steps = fewer, shorter
        proof = replace(
            self._open,
            verdict="proved",
            rules=rules.name,
            points=find.figure.points,
            auxiliaries=find.problem.auxiliaries,
            goals=find.figure.goals,
            steps=steps,
        )
        try:
            return replace(proof, conditions=tuple(check_proof(proof.to_json())))
        except ProofError as error:
            if self._problem.pinned:
                self._require_exact_figure(proof)
            self._rejections.append(f"the checker rejected a derivation, which is a bug: {error}")
            return None

    def _require_exact_figure(self, proof: Result) -> None:
        """A rejection is no bug of ours if the user's own figure is what the checker refuses."""
        points = {name: proof.points[name] for name in self._problem.points}
        try:
            check_proof(replace(proof, points=points, auxiliaries=(), steps=()).to_json())
        except InexactFigureError:
            raise
        except ProofError:
            pass  # it has no steps
