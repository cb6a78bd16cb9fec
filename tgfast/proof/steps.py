"""A proof as numbered steps, and the paper's measures of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tgfast.language.facts import Fact, Quantity
from tgfast.language.problem import Action
from tgfast.language.records import fact_to_json

# The rule of a step that follows in one table.
CHASES: dict[Quantity, str] = {
    "direction": "angle chase",
    "log": "ratio chase",
    "length": "length chase",
    "square": "square chase",
}
GIVENS = ("given", "auxiliary")
CITED = "lemma"  # the rule of a step that stands for several checked ones


class Citation(NamedTuple):
    """A lemma of the library, on points of a proof."""

    name: str
    words: str  # follows "by", or for a school fact "since"; a field such as {A} is a role
    roles: Mapping[str, str]  # the proof's point for each of the lemma's
    hypotheses: tuple[Fact, ...]  # on the proof's points
    is_school: bool  # so plain that it is said in passing
    setting: str = ""  # a clause that says which point plays which part
    case: str = ""  # and one for what the lemma reads from the figure

    @property
    def phrase(self) -> str:
        return self.words.format_map(self.roles)


@dataclass(frozen=True)
class Step:
    fact: Fact
    rule: str
    premises: tuple[int, ...] = ()  # earlier steps, counted from 0
    # What the checker needs to find a theorem's instance: `on`, and maybe `ratio` or `curves`.
    instance: Mapping[str, Any] = field(default_factory=dict, hash=False)
    action: Action | None = None  # for a fact that defines points, the action that makes them
    citation: Citation | None = field(default=None, hash=False)  # if the rule is CITED

    @property
    def points(self) -> tuple[str, ...]:
        """Those of its fact and of its theorem's instance."""
        return (*self.fact.points, *self.instance.get("on", ()))

    def to_json(self) -> dict[str, Any]:
        fact = fact_to_json(self.fact)
        return {"fact": fact, "rule": self.rule, "from": list(self.premises), **self.instance}


def trace_length(steps: Iterable[Step]) -> int:
    """The paper's proof trace length: the edges of the dependency graph."""
    return sum(len(step.premises) for step in steps)


def in_reading_order(steps: Sequence[Step], goals: Iterable[Fact]) -> tuple[Step, ...]:
    """What is given, and then each step as shortly before its first use as can be."""
    places = {i: None for i, step in enumerate(steps) if step.rule in GIVENS}
    facts = [step.fact for step in steps]
    waiting = [facts.index(goal) for goal in goals][::-1]
    while waiting:
        if missing := [i for i in steps[waiting[-1]].premises if i not in places]:
            waiting.append(min(missing))
        else:
            places[waiting.pop()] = None
    moved = {old: new for new, old in enumerate(places)}
    return tuple(
        replace(steps[old], premises=tuple(sorted(moved[i] for i in steps[old].premises)))
        for old in moved
    )


def construction_sequence(actions: Sequence[Action], points: Iterable[str]) -> tuple[Action, ...]:
    """The fewest actions that draw these points, in order."""
    wanted, needed = set(points), []
    for action in reversed(actions):
        if wanted.intersection(action.outputs):
            needed.append(action)
            wanted.update(action.inputs)
    return tuple(reversed(needed))


def proof_sequence(actions: Sequence[Action], steps: Iterable[Step]) -> tuple[Action, ...]:
    """The fewest actions that draw every point that the steps mention."""
    return construction_sequence(actions, (point for step in steps for point in step.fact.points))
