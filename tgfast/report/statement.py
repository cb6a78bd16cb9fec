"""A problem's statement in words. It needs no engine, so that `check` can show it too."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import groupby

from tgfast.language import describe, describe_action
from tgfast.language.facts import Fact, Question
from tgfast.language.problem import Action, Call, Problem

_INDENT = "  "
TEXT_WIDTH = 100 - len(_INDENT)  # under a heading
_DIRECTED_ANGLES = "∡ABC is a directed angle: the turn from line BA to line BC, modulo 180°."


def paragraphs(*parts: Sequence[str]) -> str:
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def explain_notation(facts: Iterable[str]) -> list[str]:
    return [_DIRECTED_ANGLES] if any("∡" in fact for fact in facts) else []


def section(heading: str, lines: Iterable[str]) -> list[str]:
    """The lines, indented under their heading; nothing if there are none."""
    body = [_INDENT + line if line else line for line in lines]
    return [heading, *body] if body else []


def run_on(items: Sequence[str]) -> list[str]:
    """Short items, several to a line and none of them split."""
    unbreakable = (item.replace(" ", "\0") for item in items)
    lines = textwrap.wrap(
        "; ".join(unbreakable),
        TEXT_WIDTH,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace("\0", " ") for line in lines]


def write_actions(actions: Iterable[Action]) -> list[str]:
    lines = []
    for is_free, group in groupby(actions, lambda action: action.calls == (Call("Free"),)):
        run = list(group)
        if is_free and len(run) > 1:
            lines.append(f"{', '.join(action.outputs[0] for action in run)} are points.")
        else:
            lines += [f"{describe_action(action)}." for action in run]
    return lines


def write_statement(problem: Problem) -> list[str]:
    lines = write_actions(problem.actions)
    lines += [
        f"Suppose that {describe(each)}." for each in problem.assumptions + problem.conditions
    ]
    for goal in problem.goals:
        text = describe(goal)
        is_question = isinstance(goal, Question)
        lines.append(f"{text[0].upper()}{text[1:]}." if is_question else f"Prove that {text}.")
    return section("Statement", lines)


def write_answers(problem: Problem, proved_goals: Sequence[Fact]) -> list[str]:
    pairs = zip(problem.goals, proved_goals, strict=True)
    return section("Answer", (describe(fact) for goal, fact in pairs if isinstance(goal, Question)))
