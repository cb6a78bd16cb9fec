"""The sentences for the points that a solution speaks of and its statement does not."""

from collections.abc import Collection, Iterable, Sequence

from tgfast.language.authored import math
from tgfast.language.facts import Points
from tgfast.language.problem import Action, Call, Problem
from tgfast.report.document import Introduction, Math, Prose, plain
from tgfast.report.solution.authored import by_definitions
from tgfast.report.statement.authored import points_in
from tgfast.report.statement.writer import introduce

_LONGEST_JOINED = 150  # characters


def named_in(words: Iterable[Prose], points: Collection[str]) -> frozenset[str]:
    formulas = {part.text for each in words for part in each if isinstance(part, Math)}
    return frozenset().union(*(points_in(math(text), points) for text in formulas))


class Introducer:
    def __init__(self, problem: Problem, points: Points, hidden: frozenset[str]) -> None:
        self._problem, self._points = problem, points
        self.unseen = hidden.union(*(action.outputs for action in problem.auxiliaries))
        self.ready = {action: introduce(action, problem, points) for action in problem.auxiliaries}

    def introductions(self, used: Iterable[str]) -> list[Introduction]:
        problem, unseen, found = self._problem, self.unseen, []
        wanted = set(unseen.intersection(used))
        for action in reversed(problem.actions + problem.auxiliaries):
            if not wanted.intersection(action.outputs):
                continue
            own = None
            if problem.authored and action not in self.ready:
                own = by_definitions(action, wanted, problem)
            elif action.calls[0].construction == "InCircle" and wanted.isdisjoint(
                action.outputs[:3]
            ):
                action = Action(action.outputs[3:], (Call("InCenter", action.inputs),))
            if not own and action not in self.ready:
                self.ready[action] = introduce(action, problem, self._points)
            found.append(own or self.ready[action])
            wanted |= unseen & (found[-1].needs | named_in([found[-1].sentence], self._points))
        return found[::-1]

    def defining(self, *words: Prose) -> list[Prose]:
        introduced = self.introductions(named_in(words, self._points))
        return joined([each.sentence for each in introduced])


def joined(sentences: Sequence[Prose]) -> list[Prose]:
    """Two short ones that begin with "Let" become one."""
    found: list[Prose] = []
    is_free = False
    for each in sentences:
        first, is_let = each[0], plain(each).startswith("Let ") and ", and " not in plain(each)
        if is_free and is_let and len(plain(found[-1] + each)) <= _LONGEST_JOINED:
            *start, last = found[-1]
            end = last.removesuffix(".") if isinstance(last, str) else last
            found[-1], is_free = (*start, end, ", and l" + str(first)[1:], *each[1:]), False
        else:
            found.append(each)
            is_free = is_let
    return found
