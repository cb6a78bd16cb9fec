"""The entries of `data/lemmas.tg`, and those that solutions cite as rules of inference."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from tgfast.kernels.engine.rule import Rule
from tgfast.language import InputError, parse_problems
from tgfast.language.facts import AngleEquation, Claim, Fact, Question, renamed
from tgfast.language.problem import Problem
from tgfast.proof.steps import Citation

_WORDS = re.compile(
    r"^problem (.+)\n# (school|cite|cite only): (.+)(?:\n# here: (.+))?(?:\n# case: (.+))?$",
    re.MULTILINE,
)


class Entry(NamedTuple):
    problem: Problem
    mark: str = ""
    words: str = ""  # by which solutions cite it, if they do
    setting: str = ""
    case: str = ""

    @property
    def is_school(self) -> bool:
        return self.mark == "school"


@dataclass(frozen=True, kw_only=True)
class Lemma(Rule):
    """An entry with one of its goals. The slots are the entry's own points."""

    entry: Entry
    hypotheses: tuple[Fact, ...]
    goal: Fact

    def premises_on(self, points: Sequence[str], p: int = 1, q: int = 1) -> list[Fact]:
        roles = dict(zip(self.slots, points, strict=True))
        return [renamed(fact, roles.__getitem__) for fact in self.hypotheses]

    def conclusion_on(self, points: Sequence[str], p: int = 1, q: int = 1) -> Fact:
        return renamed(self.goal, dict(zip(self.slots, points, strict=True)).__getitem__)

    def cited_on(self, points: Sequence[str]) -> Citation:
        roles, hypotheses = dict(zip(self.slots, points, strict=True)), self.premises_on(points)
        entry = self.entry
        return Citation(
            self.name,
            entry.words,
            roles,
            (*hypotheses,),
            entry.is_school,
            entry.setting,
            entry.case,
        )


@cache
def entries() -> tuple[Entry, ...]:
    text = files("tgfast.proof.lemmas").joinpath("lemmas.tg").read_text("utf-8")
    marks = {name: rest for name, *rest in _WORDS.findall(text)}
    found = []
    for problem in parse_problems(text, "lemmas.tg"):
        if isinstance(problem, InputError):
            raise problem
        found.append(Entry(problem, *marks.get(problem.name, ())))
    return tuple(found)


def classical_lemmas() -> tuple[Problem, ...]:
    """Those that are problems in their own right."""
    return tuple(entry.problem for entry in entries() if entry.mark in ("", "cite"))


@cache
def cited_lemmas() -> tuple[Lemma, ...]:
    """School facts first."""
    return tuple(lemma for entry in entries() if entry.words for lemma in _lemmas(entry))


def _lemmas(entry: Entry) -> list[Lemma]:
    problem = entry.problem
    if any(len(point) > 1 for point in problem.points):
        raise InputError("a cited lemma's points have one letter each", name=problem.name)
    first = problem.actions[0].outputs
    return [
        Lemma(
            problem.name,
            "".join(problem.points),
            "",
            "",
            "".join(first) if len(first) == 3 else "",
            entry=entry,
            hypotheses=tuple(_fact(claim, problem) for claim in problem.hypotheses),
            goal=_fact(goal, problem),
        )
        for goal in problem.goals
    ]


def _fact(claim: Claim | Question, problem: Problem) -> Fact:
    if isinstance(claim, AngleEquation | Question):
        raise InputError("a cited lemma has directed angles, and asks nothing", name=problem.name)
    return claim
