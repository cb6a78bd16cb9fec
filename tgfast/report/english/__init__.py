"""Statements as a contest would word them."""

from tgfast.language import describe, describe_action
from tgfast.language.facts import Points, Question
from tgfast.language.problem import Action, Problem
from tgfast.report.document import Statement
from tgfast.report.english.naming import with_conventional_names
from tgfast.report.prose import Math, Prose

__all__ = ["introduce", "with_conventional_names", "word_statement"]


def word_statement(problem: Problem, points: Points) -> Statement:
    sentences = [introduce(action, problem, points) for action in problem.actions]
    for each in (*problem.assumptions, *problem.conditions):
        sentences.append(("Suppose that ", Math(describe(each)), "."))
    for goal in problem.goals:
        opening = "Find " if isinstance(goal, Question) else "Prove that "
        sentences.append((opening, Math(describe(goal).removeprefix("find ")), "."))
    return Statement(tuple(sentences))


def introduce(action: Action, problem: Problem, points: Points) -> Prose:
    return (f"{describe_action(action)}.",)
