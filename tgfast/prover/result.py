"""What proving a problem comes to, and its line of JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeAlias

from tgfast import display
from tgfast.checker.proof import DEDUCTION_FORMAT, FORMAT
from tgfast.errors import TaskError
from tgfast.language import InputError, fact_to_json, write_problem
from tgfast.language.authored import Reading
from tgfast.language.facts import Fact, Points, Position
from tgfast.language.problem import Action, Problem, Transcript
from tgfast.proof.steps import Step, construction_sequence

Verdict: TypeAlias = Literal[
    "proved", "conditional", "unproved", "refuted", "unconstructible", "invalid"
]


@dataclass(frozen=True, kw_only=True)
class Result:
    """`docs/proving.md` explains the fields, which are the keys of `prove --json`."""

    name: str
    verdict: Verdict
    message: str = ""
    problem: Problem | None = None  # the statement, without auxiliaries
    holds_in: tuple[int, int] = (0, 0)
    conditions: tuple[str, ...] = ()
    rejected: int = 0
    seconds: float = 0.0
    deduction_seconds: float = 0.0
    tries: int = 0  # closures that the search for auxiliaries made
    rules: str = ""  # the rule set that found the proof
    points: Points = field(default_factory=dict, hash=False)
    auxiliaries: tuple[Action, ...] = ()
    given_auxiliaries: tuple[Action, ...] = field(default=(), compare=False)  # it is not saved
    goals: tuple[Fact, ...] = ()
    steps: tuple[Step, ...] = ()
    # The same proof with each cited lemma as one step, if it cites any. It is not saved.
    cited_steps: tuple[Step, ...] = field(default=(), compare=False)
    counterexample: Points | None = field(default=None, hash=False)
    suggested: str | None = None  # a `where` line under which the problem is proved
    answers: tuple[str, ...] = ()  # for `find`: each answers all the questions, in order
    cases: tuple["Result", ...] = ()  # proofs for the other families of solutions
    parts: tuple["Result", ...] = ()  # proofs of the other readings, such as a converse
    computation: Mapping[str, Any] | None = field(default=None, hash=False)  # in place of steps
    is_decided: bool = False  # whether the goals were decided exactly in every configuration
    transcript: Transcript | None = field(default=None, compare=False)  # of English or a drawing
    # What was cut short or went wrong, if anything. In JSON only the message tells of it.
    failure: TaskError | None = field(default=None, compare=False)

    @property
    def method(self) -> Literal["deduction", "algebra"]:
        others = (each.method == "algebra" for each in (*self.cases, *self.parts))
        return "algebra" if self.computation or any(others) else "deduction"

    @property
    def scope(self) -> Literal["all", "tested"] | None:
        """Configurations that were not decided were searched for a counterexample."""
        if self.verdict != "proved":
            return None
        return "all" if all(each.is_decided for each in (self, *self.parts)) else "tested"

    @property
    def reading(self) -> Reading:
        authored = self.problem and self.problem.authored
        return authored.reading if authored else ()

    @property
    def has_proof(self) -> bool:
        """Whether the checker accepted a proof, if only for some figures."""
        return self.verdict in ("proved", "conditional")

    def as_cited(self) -> "Result":
        """For readers: without the steps and the points that only the lemmas' own proofs have.

        The checker does not take this form. Each of its facts is that of a checked step.
        """
        if not self.cited_steps:
            return self
        return replace(self.with_steps(self.cited_steps), cited_steps=())

    def with_steps(self, steps: tuple[Step, ...]) -> "Result":
        """Unchecked, and without the auxiliaries that these steps do not need."""
        kept = construction_sequence(self.auxiliaries, (p for step in steps for p in step.points))
        gone = {name for each in self.auxiliaries if each not in kept for name in each.outputs}
        points = {name: place for name, place in self.points.items() if name not in gone}
        return replace(self, steps=steps, auxiliaries=kept, points=points)

    @classmethod
    def invalid(cls, error: InputError) -> "Result":
        return cls(name=error.name, verdict="invalid", message=str(error))

    @classmethod
    def failed(cls, problem: Problem, failure: TaskError, seconds: float) -> "Result":
        """For a problem on which the prover failed, so that nothing is known of it."""
        return cls(
            name=problem.name,
            verdict="unproved",
            message=str(failure),
            seconds=seconds,
            failure=failure,
        )

    def _repr_html_(self) -> str | None:
        return display.show(self)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT if self.method == "algebra" else DEDUCTION_FORMAT,
            "name": self.name,
            "verdict": self.verdict,
            "message": self.message,
            "holds_in": list(self.holds_in),
            "rejected": self.rejected,
            "seconds": self.seconds,
            "deduction_seconds": self.deduction_seconds,
            "tries": self.tries,
            "method": self.method,
            "scope": self.scope,
            "problem": write_problem(self.problem, "tg") if self.problem else "",
            **({"notes": list(self.transcript.notes)} if self.transcript else {}),
            "answers": list(self.answers),
            "suggested": self.suggested,
            "counterexample": self.counterexample and _coordinates(self.counterexample),
            **self._proof_to_json(),
            "cases": [case._proof_to_json() for case in self.cases],
            "reading": list(self.reading),
            "parts": [part.to_json() for part in self.parts],
        }

    def _proof_to_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules,
            "conditions": list(self.conditions),
            "points": _coordinates(self.points),
            "auxiliaries": [
                {"points": list(action.outputs), "text": str(action)} for action in self.auxiliaries
            ],
            "goals": [fact_to_json(goal) for goal in self.goals],
            "steps": [step.to_json() for step in self.steps],
            **({"computation": self.computation} if self.computation else {}),
        }


class Proof(NamedTuple):
    result: Result
    signs: list[Position] | None  # the turns and angles that it reads from its figure, if known
    strays: tuple[Points, ...] = ()  # figures on branches where a computation finds it to fail


def _coordinates(points: Points) -> dict[str, list[float]]:
    return {name: list(place) for name, place in points.items()}
