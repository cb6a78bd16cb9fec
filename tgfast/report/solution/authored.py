"""What a solution says in the author's terms: its opening, its circles and its last sentences."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from tgfast.language.authored import Asked, Authored, math, unmarked
from tgfast.language.curves import Circle, Line
from tgfast.language.facts import Condition, Fact, Question
from tgfast.language.names import spelled
from tgfast.language.notation import write_points
from tgfast.language.problem import Action, Problem
from tgfast.report.document import Introduction, Math, Prose, SolutionStep, in_a_row, plain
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


def with_circle_names(
    step: SolutionStep, circles: Sequence[Circle], points: Collection[str]
) -> SolutionStep:
    """A theorem names its circles by their points."""

    def name_of(formula: Math) -> str | None:
        rim = points_in(math(formula.text), points)
        return next((c.name for c in circles if len(rim) > 2 and rim <= {*c.through}), None)

    def renamed(words: Prose) -> Prose:
        parts, is_circle = list(words), False
        for at, part in enumerate(words):
            if isinstance(part, str):
                is_circle = part.endswith(("circle ", "circles ")) or (
                    is_circle and part in (", ", " and ")
                )
            elif is_circle and (name := name_of(part)):
                parts[at - 1] = plain(words[at - 1 : at]).removesuffix("circle ")
                parts[at] = Math(name)
        return tuple(filter(None, parts))

    chain = tuple(replace(link, reason=renamed(link.reason)) for link in step.chain)
    return replace(step, reason=renamed(step.reason), chain=chain)


def conclusions(
    authored: Authored, steps: Sequence[SolutionStep], goals: Collection[Fact]
) -> Iterator[Prose]:
    """Each claim as it was asked, unless the steps have ended on those very words."""
    claims = [a for a in authored.asked if not any(isinstance(g, Question) for g in a.lowered)]
    seen = [a for a in claims if a.lowered and all(isinstance(g, Condition) for g in a.lowered)]
    if seen:
        yield ("The figure shows that ", *in_a_row(prose(each.words) for each in seen), ".")
    shown = [each for each in claims if each not in seen]
    # In any order of the letters, since the step is known to state that goal.
    said = [
        sorted(plain(step.claim).rpartition(", that is, ")[2])
        for step in steps
        if any(fact in goals for fact in step.facts)
    ]
    is_said = all(sorted(unmarked(each.words)) in said for each in shown)
    if shown and shown[0].is_value:
        yield from _hence(shown[shown[0].ending == shown[0].words :])
        yield prose(f"The answer is {shown[0].ending}.")
    elif not is_said:
        yield from _hence([replace(each, words=each.ending or each.words) for each in shown])


def _hence(claims: Sequence[Asked]) -> Iterator[Prose]:
    if clauses := [*dict.fromkeys(prose(each.words) for each in claims)]:
        yield ("Hence ", *in_a_row(clauses, ", and "), ".")
