"""All that `tgfast facts` finds out about a problem's figure."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import product
from typing import Any, Literal

from tgfast.figure import holds, nearby
from tgfast.language import fact_to_json
from tgfast.language.facts import Fact, Points
from tgfast.language.formats.given_goals import with_goals
from tgfast.language.problem import Problem, Transcript
from tgfast.prover.attempts import Loading
from tgfast.prover.diagram import Diagram
from tgfast.prover.findings.coincidences import MOST_POINTS, Coincidence, Coincidences
from tgfast.prover.findings.ranking import Ranked, most_surprising
from tgfast.prover.findings.spans import Spans, spans_of
from tgfast.prover.pipeline import prove
from tgfast.prover.result import Result

_MOST_FINDINGS = 10
_MOST_ACCIDENTS = 6
_MOVE = 0.03  # of the figure's size
# Shares of the time limit. The last proof may take a little longer than it is given.
_RANKING, _PROVING, _ATTEMPT = 0.4, 0.7, 1 / 30
_WAYS = ((None, "none"), ("algebra", "none"), (None, "figure"))  # the method and the search


@dataclass(frozen=True)
class Finding:
    claim: str  # in the native language, as a goal
    words: str
    verdict: Literal["proved", "conditional", "unproved"]
    is_local: bool  # whether some other figure of the problem is a counterexample
    suggested: str | None  # a `where` line under which it is proved
    surprise: float


@dataclass(frozen=True)
class Facts:
    problem: Problem
    points: Points
    known: list[Fact]
    local: list[Fact]  # derived too, but false in other configurations
    conjectures: list[Fact]
    findings: list[Finding]
    accidents: list[Coincidence]  # true only at the given coordinates
    hidden: frozenset[str]  # the points that the author has not named, or does not show
    transcript: Transcript

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.problem.name,
            "points": dict(self.points),
            "facts": [*map(fact_to_json, self.known)],
            "local_facts": [*map(fact_to_json, self.local)],
            "conjectures": [*map(fact_to_json, self.conjectures)],
            "findings": [*map(asdict, self.findings)],
            "accidents": [{"claim": e.claim, "words": e.words} for e in self.accidents],
            "notes": [*self.transcript.notes],
        }


def facts_of(
    problem: Problem,
    seed: int,
    rules: Literal["synthetic", "full"],
    seconds: float,
    loading: Loading,
) -> Facts:
    start = time.monotonic()
    transcript = problem.transcript or Transcript("")
    diagram = Diagram.of(problem, seed=seed, rules=rules)
    problem, given = diagram.problem or problem, diagram.points
    hidden = transcript.scaffolding | (
        problem.authored.hidden if problem.authored else problem.unnamed
    )
    # Given coordinates may be special, as on a grid. A figure nearby is not.
    general = (nearby(problem, given, seed, _MOVE) if problem.coordinates else None) or given
    if general is not given and not problem.pinned:
        diagram = Diagram(seed=seed, rules=rules)
        diagram.fill(problem, general)
    local, conjectures = dict.fromkeys(diagram.local_facts()), diagram.conjectures()
    known = [fact for fact in diagram.facts() if fact not in local]

    shown = [name for name in problem.points if name not in hidden][:MOST_POINTS]
    spans = spans_of(problem, {name: general[name] for name in problem.points}, shown)
    found = Coincidences(problem, spans, shown).all() if shown else ()
    ranked = most_surprising(problem, spans, found, _MOST_FINDINGS, start + _RANKING * seconds)
    prover = partial(prove, seed=seed, loading=loading)
    findings = _judged(problem, ranked, prover, start + _PROVING * seconds, _ATTEMPT * seconds)

    accidents = []
    if shown and general is not given:
        special = Coincidences(problem, Spans({}, (), given), shown).all()
        plain = (each for each in special if not each.helpers)
        accidents = [each for each in plain if not holds(each.fact, general)]
        accidents = sorted(accidents, key=lambda each: -each.weight)[:_MOST_ACCIDENTS]
    return Facts(
        problem, given, known, [*local], conjectures, findings, accidents, hidden, transcript
    )


def _judged(
    problem: Problem,
    ranked: list[Ranked],
    prover: Callable[..., Result],
    deadline: float,
    attempt: float,
) -> list[Finding]:
    """Each is proved as `prove` would, by the quick ways first for all of them."""
    goals = with_goals([problem], [each.coincidence.claim for each in ranked])
    results = [Result(name="", verdict="unproved")] * len(ranked)
    for (method, search), (at, goal) in product(_WAYS, enumerate(goals)):
        left = min(deadline - time.monotonic(), attempt)
        if left > 0 and isinstance(goal, Problem) and not results[at].has_proof:
            result = prover(goal, time_limit=left, method=method, search=search)
            results[at] = replace(
                result, counterexample=result.counterexample or results[at].counterexample
            )
    return [
        Finding(
            each.coincidence.claim,
            each.coincidence.words,
            result.verdict if result.verdict in ("proved", "conditional") else "unproved",
            bool(result.counterexample),
            result.suggested,
            round(each.surprise, 2),
        )
        for each, result in zip(ranked, results, strict=True)
        if result.verdict != "refuted"  # a near miss in one figure
    ]
