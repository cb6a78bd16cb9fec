"""What a solution says in the author's terms: its opening, its circles and its last sentences."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from tgfast.language.authored import Asked, Authored, unmarked
from tgfast.language.curves import Line
from tgfast.language.facts import Condition, Question
from tgfast.language.names import spelled
from tgfast.language.notation import write_points
from tgfast.language.problem import Action, Problem
from tgfast.report.document import Introduction, Math, Part, Prose, Solution, in_a_row, plain
from tgfast.report.statement.authored import definitions_of, points_in, prose

UNIT = ("Only the shape of the figure matters, so the given lengths are used as ratios.",)


def by_definitions(
    action: Action, wanted: Collection[str], problem: Problem
) -> Introduction | None:
    """For those of its points that are wanted, if the author's objects describe them all."""
    names, definitions = [p for p in action.outputs if p in wanted], definitions_of(problem)
    if not all(name in definitions for name in names):
        return None
    phrases = [definitions[name] for name in names]
    items = [
        (Math(spelled(name)), " " if at else " be ", *prose(phrase))
        for at, (name, phrase) in enumerate(zip(names, phrases, strict=True))
    ]
    sentence = ("Let ", *in_a_row(items, ", and "), ".")
    return Introduction(sentence, points_in(" ".join(phrases), problem.points))


def line_names(authored: Authored, used: Sequence[str]) -> Iterator[Prose]:
    """Chains know a line only by its points."""
    clauses = []
    for line in (each for each in authored.curves if isinstance(each, Line)):
        on = [point for point in used if point in line]
        if line.name and on[1:]:
            clauses.append((Math(line.name), " is the line ", Math(write_points(on[:2]))))
    if clauses:
        yield ("Note that ", *in_a_row(clauses), ".")


def conclusions(authored: Authored, parts: Sequence[Part]) -> Iterator[Prose]:
    """Each claim as it was asked, unless the steps have ended on those very words."""
    claims = [a for a in authored.asked if not any(isinstance(g, Question) for g in a.lowered)]
    seen = [a for a in claims if a.lowered and all(isinstance(g, Condition) for g in a.lowered)]
    if seen:
        yield ("The figure shows that ", *in_a_row(prose(each.words) for each in seen), ".")
    shown = [each for each in claims if each not in seen]
    text = " ".join(plain(each) for each in Solution((), tuple(parts)).prose)
    is_said = len(shown) > 1 and all(unmarked(each.words) in text for each in shown)
    if shown and shown[0].is_value:
        yield from _hence(shown[shown[0].ending == shown[0].words :])
        yield prose(f"The answer is {shown[0].ending}.")
    elif not is_said:
        yield from _hence([replace(each, words=each.ending or each.words) for each in shown])


def _hence(claims: Sequence[Asked]) -> Iterator[Prose]:
    if clauses := [*dict.fromkeys(prose(each.words) for each in claims)]:
        yield ("Hence ", *in_a_row(clauses, ", and "), ".")
