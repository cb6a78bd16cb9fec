"""A proof by computation, with what leads from the statement to it and back."""

from tgfast.language import describe
from tgfast.language.facts import Question
from tgfast.language.problem import Problem
from tgfast.prover.result import Result
from tgfast.report.computation import Computation, summarised, written_out
from tgfast.report.document import Math, Solution, in_a_row
from tgfast.report.solution import endings
from tgfast.report.solution.authored import UNIT, conclusions
from tgfast.report.solution.introductions import Introducer
from tgfast.report.statement.authored import prose


def computed_solution(
    result: Result, computation: Computation, problem: Problem, introducer: Introducer
) -> Solution:
    """Coordinates that are written out name every point, also those that the statement hides."""
    short, authored = written_out(computation), problem.authored
    body, named = short or summarised(computation), set(problem.points if short else ())
    opening = [each.sentence for each in introducer.introductions(named)]
    if authored:
        opening = [*map(prose, authored.preface), *opening, *[UNIT] * authored.has_unit]
        ending = list(conclusions(authored, (), result.points))
    else:
        claims = [[Math(describe(g))] for g in problem.goals if not isinstance(g, Question)]
        ending = [("Hence ", *in_a_row(claims), ".")] if claims else []
    asked = [describe(g).removeprefix("find ") for g in problem.goals if isinstance(g, Question)]
    for answer in result.answers[:1] if asked else ():
        values = zip(asked, answer.split(", ", len(asked) - 1), strict=False)
        ending.append(endings.answer_sentence(result, ((Math(f"{a} = {v}"),) for a, v in values)))
    limits = (*endings.readings(result.conditions), *endings.caveat(result))
    return Solution(
        opening=(*opening, *body.opening),
        parts=body.parts,
        closing=(*body.closing, *ending, *limits),
        revealed=introducer.unseen & named,
    )
