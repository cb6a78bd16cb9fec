"""What a solution says in the author's terms: its opening, its circles and its last sentences."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from tgfast.language.authored import Authored, math, unmarked
from tgfast.language.curves import Line
from tgfast.language.facts import Condition, Question
from tgfast.language.names import spelled
from tgfast.language.notation import write_points
from tgfast.language.problem import Action, Problem
from tgfast.report.document import Introduction, Math, Part, Prose, Solution, in_a_row, plain
from tgfast.report.statement.authored import definitions_of, named_in, points_in, prose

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


def by_names(words: str, authored: Authored, named: Collection[str]) -> str:
    """A point that the statement does not describe goes by the name that the solution gave it."""
    stated = " ".join(authored.sentences)
    for point, phrase in sorted(authored.definitions.items(), key=lambda each: -len(each[1])):
        if point in named and phrase not in stated and math(point) not in words:
            words = words.replace(phrase, math(spelled(point)))
    return words


def conclusions(
    authored: Authored, parts: Sequence[Part], points: Collection[str]
) -> Iterator[Prose]:
    """Each claim as it was asked, unless the steps have ended on those very words."""
    claims = [a for a in authored.asked if not any(isinstance(g, Question) for g in a.lowered)]
    seen = [a for a in claims if a.lowered and all(isinstance(g, Condition) for g in a.lowered)]
    if seen:
        yield ("The figure shows that ", *in_a_row(prose(each.words) for each in seen), ".")
    shown = [each for each in claims if each not in seen]
    body = Solution((), tuple(parts)).prose
    text, named = " ".join(map(plain, body)), named_in(body, points)
    is_said = len(shown) > 1 and all(unmarked(each.words) in text for each in shown)
    if shown and shown[0].is_value:
        yield from _hence(each.words for each in shown[shown[0].ending == shown[0].words :])
        yield prose(f"The answer is {shown[0].ending}.")
    elif not is_said:
        endings = (by_names(each.ending, authored, named) or each.words for each in shown)
        yield from _hence(endings)


def _hence(claims: Iterable[str]) -> Iterator[Prose]:
    if clauses := [*dict.fromkeys(map(prose, claims))]:
        yield ("Hence ", *in_a_row(clauses, ", and "), ".")
