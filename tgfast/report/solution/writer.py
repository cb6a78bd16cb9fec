"""From checked steps to a solution, with what stands before and after its numbered steps."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from tgfast.checker.interface import ProofFigure
from tgfast.language import InputError, describe
from tgfast.language.directed_angles import turning
from tgfast.language.facts import AngleEquation, Points, Predicate, Question, Relation
from tgfast.language.loci import lines_made_on
from tgfast.language.notation import write_degrees, write_points
from tgfast.language.plane import normalised
from tgfast.language.problem import Action, Call, Problem
from tgfast.proof.steps import in_reading_order
from tgfast.prover.result import Result
from tgfast.report.computation import Computation, summarised, written_out
from tgfast.report.document import (
    Introduction,
    Math,
    Prose,
    Solution,
    SolutionStep,
    Statement,
    in_a_row,
    plain,
)
from tgfast.report.remarks import local_facts
from tgfast.report.solution.arguments import Arguer
from tgfast.report.solution.authored import (
    UNIT,
    by_definitions,
    conclusions,
    line_names,
    with_circle_names,
)
from tgfast.report.solution.circle_names import Circles, TrackedCircle
from tgfast.report.solution.fact_kinds import kind_of
from tgfast.report.solution.hint import hint
from tgfast.report.solution.numbered_steps import Numbering, Role
from tgfast.report.solution.phrases import claim, fill
from tgfast.report.solution.step_text import Citations, worded
from tgfast.report.statement.authored import authored_statement, prose
from tgfast.report.statement.word_for_word import telling
from tgfast.report.statement.writer import introduce

_BETWEEN = re.compile(r"(.+) lies (inside|outside) segment (.+)")
# A point's name has no space, so it cannot pass for these words of the checker.
_KINDS = {
    "the order of points on lines": _BETWEEN,
    "which way parallel segments point": re.compile(r" point (the same way|opposite ways)$"),
    "the orientation of triangles": re.compile(r" are oriented | is (counter-)?clockwise$"),
    "which angles are acute": re.compile(r" (is|are)( both)? (acute|obtuse)$"),
    "the branch of each divided angle": re.compile(r" is within "),
    "which crossing of two curves a point is": re.compile(r" at the same crossing "),
    "the size of sums of angles": re.compile(r" (half turn|is not 180°|differ|differ by 180°)$"),
    "which roots are meant": re.compile(r" is the root of its equation that the figure shows$"),
    "the signs of lengths": re.compile(r"^the expression for .* is positive$"),
}
_MOST_ORDERS = 2

_Sentences = Mapping[Action, Introduction]


def write_solution(result: Result, statement: Statement | None = None) -> Solution:
    """A result's proof. It goes on from the statement's circles and hidden points."""
    if not result.has_proof or result.problem is None:
        cause = f"there is no solution, since the verdict is `{result.verdict}`"
        raise InputError(cause, name=result.name)
    problem = replace(result.problem, auxiliaries=result.auxiliaries)
    if authored := problem.authored:  # each reading has unnamed points of its own
        statement = authored_statement(problem, authored, result.points)
    statement = statement or Statement(())
    if result.computation:
        return _computed(result, result.computation, problem, statement.hidden)
    figure = ProofFigure(result.points, problem.points)
    added = {action: introduce(action, problem, result.points) for action in result.auxiliaries}
    told = [line for each in added.values() for line in each.lines]
    made_on = lines_made_on(problem.actions + problem.auxiliaries)
    ordered = in_reading_order(result.steps, result.goals)
    numbering = Numbering(ordered, result.goals, figure, [*statement.lines, *told, *made_on])
    arguer = Arguer(problem, result.goals, numbering)
    arguments = arguer.arguments()

    circles = Circles(statement.circles, figure.apart)
    for index in sorted(arguer.needed):  # what is given comes first
        step, fact = numbering.steps[index], numbering.facts[index]
        if kind_of(fact) == "cyclic":
            has_centre = step.rule == "equal radii" and numbering.roles[index] == Role.PASSING
            circles.enter(index, fact.points, step.instance["on"][0] if has_centre else None)
    mentions = ((source, index) for index, each in arguments.items() for source in each.sources)
    own, at = statement.circles if authored else (), normalised(result.points)
    # An author's letters may name lines and quantities too.
    taken = {*result.points, *(authored.text if authored else "")}
    circles.name_those_in_use(
        mentions, taken, problem.points[:3], lambda new: any(c.is_same(new, at) for c in own)
    )

    numbers = {index: number for number, index in enumerate(arguments, start=1)}
    chains = [chain for argument in arguments.values() for chain in argument.chains]
    facts = [step.fact for step in numbering.steps] + [each.fact for each in arguments.values()]
    facts += [numbering.facts[index] for index in arguer.needed]
    local = local_facts(result, [*facts, *(m.equality for chain in chains for m in chain.moves)])
    steps = [
        worded(index, argument, Citations(index, numbering, circles, numbers), local)
        for index, argument in arguments.items()
    ]
    steps = [with_circle_names(step, own, result.points) for step in steps] if own else steps
    used = {point for index in arguer.needed for point in numbering.steps[index].points}
    for chain in chains:  # it may name a line by any of its points
        for expression in (*chain.sides, *(move.result for move in chain.moves)):
            used.update(point for _, points in expression.terms for point in points)
    unseen = statement.hidden.union(*(action.outputs for action in result.auxiliaries))
    introduced = _introductions(problem, result.points, unseen, used, added)
    opening = [each.sentence for each in introduced.values()]
    if authored:
        lines = line_names(authored, [point for point in result.points if point in used])
        opening = [*map(prose, authored.preface), *opening, *lines, *[UNIT] * authored.has_unit]
    needed = used.union(*(each.needs for each in introduced.values()))
    return Solution(
        opening=(
            *opening,
            *_circle_names(circles.all, arguments),
            *_notation(steps, problem),
            *readings(result.conditions if authored else ()),  # so that the goal has the last word
        ),
        steps=tuple(steps),
        closing=tuple(_closing(result, problem, steps)),
        hint=hint(steps, introduced, result.auxiliaries, unseen, frozenset(result.goals)),
        circles=tuple(circle.so_far for circle in circles.all if circle.name),
        revealed=authored.hidden & needed if authored else frozenset(),
    )


def _computed(
    result: Result, computation: Computation, problem: Problem, hidden: frozenset[str]
) -> Solution:
    """Coordinates that are written out name every point, also those that the statement hides."""
    short, authored = written_out(computation), problem.authored
    body, named = short or summarised(computation), set(problem.points if short else ())
    introduced = _introductions(problem, result.points, hidden, named, {})
    opening = [each.sentence for each in introduced.values()]
    if authored:
        opening = [*map(prose, authored.preface), *opening, *[UNIT] * authored.has_unit]
        ending = list(conclusions(authored, (), result.goals))
    else:
        claims = [[Math(describe(g))] for g in problem.goals if not isinstance(g, Question)]
        ending = [("Hence ", *in_a_row(claims), ".")] if claims else []
    if asked := [
        describe(g).removeprefix("find ") for g in problem.goals if isinstance(g, Question)
    ]:
        start = "In this configuration the" if result.verdict == "conditional" else "The"
        for answer in result.answers[:1]:
            values = answer.split(", ", len(asked) - 1)
            pairs = ([Math(f"{a} = {value}")] for a, value in zip(asked, values, strict=False))
            ending.append((f"{start} answer is ", *in_a_row(pairs), "."))
    return Solution(
        opening=(*opening, *body.opening),
        steps=body.steps,
        closing=(*body.closing, *ending, *readings(result.conditions), *_caveat(result)),
        revealed=hidden & named,
    )


def _notation(steps: Sequence[SolutionStep], problem: Problem) -> Iterator[Prose]:
    text = " ".join(plain(part) for step in steps for part in step.prose)
    if "∡" in text:
        yield fill(
            "Angles marked $∡$ are directed and taken modulo $180°$: "
            "$∡PQR$ is the turn from line $QP$ to line $QR$"
            + ", and $∡(PQ, RS)$ is that from $PQ$ to $RS$" * ("∡(" in text)
            + ". They depend only on the lines, and turns in succession add up."
        )
        if any(isinstance(each, AngleEquation) for each in problem.assumptions):
            yield fill(
                "A given $∠PQR$ is $∡PQR$ or its negative, by the way that it turns in the figure."
            )
    if " inverted about " in text:
        yield fill(
            "The images of $P, Q, R$ under an inversion about $S$ form $PQR$ inverted about $S$, "
            "a triangle whose sides are as $QR · PS : RP · QS : PQ · RS$."
        )


def _introductions(
    problem: Problem, points: Points, unseen: Collection[str], used: set[str], ready: _Sentences
) -> _Sentences:
    """For the points that the solution uses and the statement does not show."""
    wanted, sentences = used.intersection(unseen), {}
    for action in reversed(problem.actions + problem.auxiliaries):
        if not wanted.intersection(action.outputs):
            continue
        if problem.authored and action not in ready:
            own = by_definitions(action, wanted, problem)
            sentences[action] = own or introduce(action, problem, points)
            wanted.update(sentences[action].needs.intersection(unseen))
        else:
            wanted.update(set(action.inputs).intersection(unseen))
            news, is_incircle = action, action.calls[0].construction == "InCircle"
            if is_incircle and set(action.outputs[:3]).isdisjoint(unseen):
                news = Action(action.outputs[3:], (Call("InCenter", action.inputs),))
            sentences[action] = ready.get(news) or introduce(news, problem, points)
    return dict(reversed(sentences.items()))


def _circle_names(circles: Iterable[TrackedCircle], numbered: Collection[int]) -> Iterator[Prose]:
    """For the named circles that neither the statement nor a numbered step introduces."""
    for circle in circles:
        if circle.name and circle.since is not None and circle.since not in numbered:
            rim = fill("{012}", circle.first)
            if circle.centre:
                rim = fill("about {0} through {1}", (circle.centre, *circle.first))
            yield ("Let ", Math(circle.name), " be the circle ", *rim, ".")


def _closing(result: Result, problem: Problem, steps: Sequence[SolutionStep]) -> Iterator[Prose]:
    if authored := problem.authored:
        yield from conclusions(authored, steps, result.goals)
        yield from _as_asked(result, problem)
    else:
        yield from _as_asked(result, problem)
        yield from readings(result.conditions)
    yield from _caveat(result)


def _caveat(result: Result) -> Iterator[Prose]:
    if result.verdict == "conditional":  # the last word, since the statement is not proved
        other = "the answer differs" if len(result.answers) > 1 else "the statement is false"
        yield (f"This covers only figures like this one: in the counterexample {other}.",)


def _as_asked(result: Result, problem: Problem) -> Iterator[Prose]:
    """From the checked facts back to what was asked, where that is in other terms."""
    for goal, fact in zip(problem.goals, result.goals, strict=True):
        if isinstance(goal, AngleEquation) and not problem.authored:
            start = "With the angles as they lie in the figure, this gives "
            yield (start, Math(describe(goal)), ".")
        elif isinstance(goal, Question):
            answer = claim(fact)
            if goal.asks == "angle" and isinstance(fact, Predicate):
                answer = _ordinary_angle(result, goal, fact) or answer
            elif goal.asks == "ratio" and isinstance(fact, Relation):
                answer = _root(goal, fact) or answer
            start = "In this configuration the" if result.verdict == "conditional" else "The"
            yield (f"{start} answer is ", *answer, ".")


def _ordinary_angle(result: Result, question: Question, fact: Predicate) -> Prose:
    a, b, c = question.points
    if fact.name == "perp":
        return fill("${∠} = 90°$", question.points)
    if fact.points != (b, a, b, c) or not fact.value:
        return ()
    value = turning(result.points, a, b, c) * fact.value % 1
    return (Math(f"∠{write_points(question.points)} = {write_degrees(value)}"),)


def _root(question: Question, fact: Relation) -> Prose:
    """The ratio that was asked for, where the fact has only its square."""
    above, below = question.points[:2], question.points[2:]
    powers = {frozenset(ends): power for power, ends in fact.terms}
    for power, square in ((2, fact.equals), (-2, 1 / fact.equals)):
        if powers == {frozenset(above): power, frozenset(below): -power}:
            root = f"√{square}" if square.denominator == 1 else f"√({square})"
            return (Math(f"{write_points(above)} : {write_points(below)} = {root}"),)
    return ()


def readings(conditions: Iterable[str]) -> Iterator[Prose]:
    """What the steps take from the figure, by kind. The result keeps the whole list.

    A condition of no known kind is given in full, so that "only" stays true.
    """
    read = telling(conditions)
    orders = [match for each in read if (match := _BETWEEN.fullmatch(each))]
    items: list[Prose] = []
    if len(orders) <= _MOST_ORDERS:
        read = [each for each in read if not _BETWEEN.fullmatch(each)]
        items = [("that ", Math(m[1]), f" lies {m[2]} segment ", Math(m[3])) for m in orders]
    kinds = [(kind,) for kind, words in _KINDS.items() if any(map(words.search, read))]
    others = [each for each in read if not any(words.search(each) for words in _KINDS.values())]
    if items := [*kinds, *items, *(("that " + each,) for each in others)]:
        yield ("Degenerate cases aside, we read from the figure only ", *in_a_row(items), ".")
