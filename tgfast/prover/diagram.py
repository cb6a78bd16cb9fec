"""A figure that grows and shrinks by actions, with everything that follows from them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from tgfast import display
from tgfast.figure import holds, place, survey
from tgfast.figure.invariants import varying
from tgfast.language import InputError, describe, parse_action, parse_goal
from tgfast.language.arguments import check_choice, check_type, whole_number
from tgfast.language.directed_angles import to_fact
from tgfast.language.facts import Fact, Goal, Points, Question
from tgfast.language.problem import MAX_POINTS, Action, Problem
from tgfast.proof import known_facts
from tgfast.proof.backward_trace import trace
from tgfast.proof.reasoner import Reasoner, size_of
from tgfast.proof.rule_sets import RULE_SETS
from tgfast.proof.steps import Step, construction_sequence, proof_sequence, trace_length

_FREE_SIZE = 2.0  # `place` draws the first points of a figure in about the unit disc


@dataclass(frozen=True)
class Trace:
    """How the database derived a fact. Only `prove` also has it checked."""

    steps: tuple[Step, ...]
    construction_sequence: tuple[Action, ...]  # the actions that stating the fact needs
    proof_sequence: tuple[Action, ...]  # the actions that these steps need
    length: int  # the paper's proof trace length


class Diagram:
    """The paper's Markov state: each action is followed by forward chaining to closure."""

    def __init__(self, *, seed: int = 0, rules: Literal["synthetic", "full"] = "synthetic") -> None:
        check_choice("rules", rules, tuple(RULE_SETS))
        self._seed = whole_number("seed", seed, 0, 2**63 - 1)
        self._reasoner = Reasoner(RULE_SETS[rules].with_listing(), _FREE_SIZE, MAX_POINTS)
        self._points: dict[str, tuple[float, float]] = {}
        self._actions: list[Action] = []
        self.problem: Problem | None = None  # what `of` drew, with its branches chosen

    @classmethod
    def of(
        cls, problem: Problem, *, seed: int = 0, rules: Literal["synthetic", "full"] = "synthetic"
    ) -> "Diagram":
        """The problem with its auxiliaries, in a figure where its goals hold if there is one."""
        if isinstance(problem, InputError):  # the readers give one in a bad problem's place
            raise problem
        check_type("problem", problem, Problem, "one item from `parse_problems`")
        diagram = cls(seed=seed, rules=rules)
        drawn = survey(problem, diagram._seed)
        if not drawn.figures:
            raise InputError(drawn.message, name=problem.name)
        diagram.fill(drawn.problem or problem, drawn.as_given.points)
        return diagram

    def fill(self, problem: Problem, points: Points) -> None:
        """Makes an empty diagram this figure of the problem. It is not public."""
        self.problem, reasoner = problem, self._reasoner
        reasoner.size = size_of({name: points[name] for name in problem.points})
        self._points = dict(points)
        self._actions = [*problem.actions, *problem.auxiliaries]
        for action in self._actions:
            reasoner.apply(action, points)
        self.grant(to_fact(claim, points) for claim in problem.assumptions)

    def grant(self, facts: Iterable[Fact]) -> None:
        """Takes facts of the figure for known, and closes. It is not public."""
        self._reasoner.assume(facts)
        self._reasoner.close()

    @property
    def points(self) -> Mapping[str, tuple[float, float]]:
        return dict(self._points)

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(self._actions)

    def apply(self, action: Action | str) -> None:
        """Draws the action's points and closes. If that fails, the diagram is as it was."""
        check_type("action", action, Action | str, "an action, or its text")
        if isinstance(action, str):
            action = parse_action(action, self._points)
        if len(self._points) + len(action.outputs) > MAX_POINTS:
            raise InputError(f"a figure may have at most {MAX_POINTS} points", action.origin)
        # Equal seeds would put every free point of a kind at the same share of its curve.
        placed = place(action, self._points, self._seed * MAX_POINTS + len(self._points))
        self._reasoner.push()
        self._points.update(placed)
        self._actions.append(action)
        try:
            self._reasoner.apply(action, placed)
            self._reasoner.close()
        except BaseException:
            self.undo()
            raise

    def undo(self) -> Action:
        """Takes back the last action that `apply` made, and returns it."""
        self._reasoner.pop()
        action = self._actions.pop()
        for name in action.outputs:
            del self._points[name]
        return action

    def facts(self) -> list[Fact]:
        """What is known in this figure. Each class is listed once, tied to its first member."""
        return known_facts.facts(self._reasoner)

    def local_facts(self) -> list[Fact]:
        """Those of `facts` that fail in another configuration of the same actions."""
        stated, actions = self.problem or Problem("", ()), self.actions
        if stated.pinned or not actions:
            return []
        facts = self.facts()
        whole = replace(stated, actions=actions, auxiliaries=())
        local = varying(whole, self._points, facts)
        return [fact for fact in facts if fact in local]

    def conjectures(self) -> list[Fact]:
        """What the figure shows and the database lacks."""
        return known_facts.conjectures(self._reasoner)

    def knows(self, fact: Fact | str) -> bool:
        fact = self._as_fact(fact)
        return holds(fact, self._points) and self._reasoner.knows(fact)

    def trace(self, fact: Fact | str) -> Trace:
        fact = self._as_fact(fact)
        if not self.knows(fact):
            raise InputError(f"it is not known that {describe(fact)}")
        steps = trace(self._reasoner, [fact])
        return Trace(
            steps,
            construction_sequence(self._actions, fact.points),
            proof_sequence(self._actions, steps),
            trace_length(steps),
        )

    def _repr_svg_(self) -> str | None:
        return display.show(self)

    def _as_fact(self, fact: Fact | str) -> Fact:
        check_type("fact", fact, Goal | str, "a fact, or its text")
        claim = parse_goal(fact, self._points) if isinstance(fact, str) else fact
        if isinstance(claim, Question):
            raise InputError("a diagram is asked for facts; `prove` answers questions")
        if unknown := [name for name in claim.points if name not in self._points]:
            raise InputError(f"the figure has no point {unknown[0]}")
        return to_fact(claim, self._points)
