"""From checked steps to a solution: the idea, a few claims with their proofs, and the goal."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tgfast.checker.interface import ProofFigure
from tgfast.figure.invariants import varying
from tgfast.language import InputError
from tgfast.language.authored import math
from tgfast.language.facts import AngleEquation, Claim, Fact, Predicate
from tgfast.language.incidence import Incidence
from tgfast.language.loci import lines_made_on
from tgfast.language.plane import normalised
from tgfast.language.problem import Problem
from tgfast.prover.result import Result
from tgfast.report.document import Math, Part, Prose, Solution, Statement, in_a_row, plain
from tgfast.report.solution import endings
from tgfast.report.solution.analogies import find_analogies
from tgfast.report.solution.arguer import Arguer
from tgfast.report.solution.authored import UNIT, by_names, conclusions, line_names
from tgfast.report.solution.circle_names import GIVEN, Circles
from tgfast.report.solution.computed import computed_solution
from tgfast.report.solution.fact_kinds import kind_of, rotations
from tgfast.report.solution.grounds import Grounds
from tgfast.report.solution.hints import hints
from tgfast.report.solution.idea import Idea
from tgfast.report.solution.inferences import Asked
from tgfast.report.solution.introductions import Introducer, where_needed, with_circles
from tgfast.report.solution.labels import Labels
from tgfast.report.solution.maps import Maps
from tgfast.report.solution.notation import AS_DRAWN, Notation, has_ordinary_angles
from tgfast.report.solution.ordinary_angles import LETTERS, Letters
from tgfast.report.solution.outline import outline, weight_of
from tgfast.report.solution.phrases import fill
from tgfast.report.solution.recasting import recast
from tgfast.report.solution.roles import Role, Roles
from tgfast.report.solution.sentences import IN_THE_FIGURE, Writer
from tgfast.report.statement.authored import mentions, named_in, prose
from tgfast.report.statement.writer import word_statement

_OF_KNOWN_ANGLES = ("EquilateralTriangle", "RightIsoscelesTriangle")
_LONG = 27  # the weight of a solution that fills a page
_MOST_MARKED = 2  # steps that each say that they are about one configuration


def write_solution(result: Result, statement: Statement | None = None) -> Solution:
    """A result's proof. It goes on from the statement's circles and hidden points."""
    if not result.has_proof or result.problem is None:
        cause = f"there is no solution, since the verdict is `{result.verdict}`"
        raise InputError(cause, name=result.name)
    own, result = result.problem, result.as_cited()
    problem = replace(own, auxiliaries=result.auxiliaries)
    if problem.authored:  # each reading has unnamed points of its own
        statement = word_statement(problem, result.points)
    statement = statement or Statement(())
    introducer = Introducer(problem, result.points, statement)
    if result.computation:
        return computed_solution(result, result.computation, problem, introducer)
    return _Composer(result, problem, statement, introducer).solution()


class _Body(NamedTuple):
    parts: list[Part]
    notation: Notation
    writer: Writer


class _Composer:
    def __init__(
        self, result: Result, problem: Problem, statement: Statement, introducer: Introducer
    ) -> None:
        self._result, self._problem, self._statement = result, problem, statement
        self._introducer = introducer
        told = [line for each in introducer.ready.values() for line in each.lines]
        made_on = lines_made_on(problem.actions + problem.auxiliaries)
        is_tangency = "tangent" in plain(endings.asked_in(statement, problem))
        roles = Roles(
            recast(result.steps, result.goals, result.points, is_tangency),
            result.goals,
            ProofFigure(result.points, problem.points),
            [*statement.lines, *told, *made_on],
            problem.actions + problem.auxiliaries,
            statement.hidden,
        )
        made = (each.sentence for each in introducer.ready.values())
        told_too = (each for each in statement.sentences[-1:] if "tangent at" in plain(each))
        self._told = " ".join(map(plain, (*statement.sentences[:-1], *told_too, *made)))
        shown = [point for point in result.points if point not in introducer.unseen]
        self._arguer = arguer = Arguer(problem, roles, shown)
        givens = (*problem.hypotheses, *(f for action in problem.auxiliaries for f in action.facts))
        self._givens = [each for each in givens if not isinstance(each, AngleEquation)]
        find_analogies(arguer, self._givens)
        self._blocks = outline(arguer)
        order = [index for block in self._blocks for group in block.groups for index in group]
        self._times = {index: time for time, index in enumerate(order)}
        self._is_long = sum(weight_of(arguer.arguments[index]) for index in order) > _LONG
        self._maps = Maps(arguer, order)
        first = problem.actions[0] if problem.actions else None
        is_triangle = first and first.calls[0].construction.endswith("Triangle")
        self._triangle = first.outputs[:3] if first and is_triangle else ()
        self._taken = {*result.points, *(problem.authored.text if problem.authored else "")}
        self._circles = self._named_circles()
        self._asked = endings.asked_in(statement, problem)
        # The statement's words stand for the checked goal if that has no point of its own.
        goals = [g for g in result.goals if {*arguer.in_shown_points(g).points} <= {*shown}]
        is_plain = self._asked and len(goals) == len(result.goals) == 1
        is_hidden = len(result.goals) == 1 and not goals
        self._as_asked = Asked({goals[0]: self._asked} if is_plain else {}, self._asked * is_hidden)

    def _named_circles(self) -> Circles:
        arguer, facts = self._arguer, self._arguer.roles.facts
        sources = [
            i for index in self._times for i in dict.fromkeys(arguer.arguments[index].sources)
        ]
        under = (
            i for each in sources for i in arguer.roles.sources(arguer.roles.steps[each].premises)
        )
        passing = (i for i in under if i not in arguer.arguments)
        own, at = self._statement.circles, normalised(self._result.points)
        circles = Circles(own, arguer, [*self._times, *sources, *passing], self._times)
        circles.name_those_in_use(
            [facts[index].points for index in sources if kind_of(facts[index]) == "cyclic"],
            {*self._taken, *(str(circle.name) for circle in own)},  # a letter may name a line too
            self._triangle,
            lambda new: any(circle.is_same(new, at) for circle in own),
        )
        return circles

    def _body(self, is_ordinary: bool, has_letters: bool, local: Collection[Claim] = ()) -> _Body:
        arguer, points = self._arguer, self._result.points
        letters = (
            Letters(self._triangle, self._bisectors(), arguer.lines, points)
            if has_letters
            else None
        )
        notation = Notation(arguer, self._line_names(), is_ordinary, letters, self._is_long, local)
        grounds = Grounds(Labels(notation, self._circles), self._told)
        writer = Writer(grounds, self._maps, self._as_asked, self._times)
        parts: list[Part] = []
        for block in self._blocks:
            is_last = block is self._blocks[-1] and any(part.number for part in parts)
            is_first = not parts and not block.is_claim and len(self._blocks) > 1
            ending = "finally, " if len(block.groups) == 1 else "now "
            writer.begin_paragraph(ending if is_last else "first, " if is_first else "")
            last = block.groups[-1]
            is_idle = writer.concluder.is_idle
            groups = [
                g for g in block.groups if not is_idle(g[0]) or (block.is_claim and g is last)
            ]
            if not (sentences := [each for group in groups for each in writer.sentences(group)]):
                continue
            facts = tuple(arguer.roles.steps[index].fact for index in last)
            number = 1 + sum(bool(part.number) for part in parts) if block.is_claim else None
            claim = writer.concluder.statements(last) if number else ()
            grounds.numbers.update(dict.fromkeys(last, number) if number else {})
            parts.append(Part(tuple(sentences), number, claim, facts))
        return _Body(parts, notation, writer)

    def _bisectors(self) -> list[Fact]:
        """The facts that need no proof, among which are the triangle's bisectors."""
        roles = self._arguer.roles
        plain_ones = (i for i, role in enumerate(roles.of) if role == Role.PASSING)
        return [*self._givens, *(roles.facts[i] for i in plain_ones if roles.is_by_definition(i))]

    def _line_names(self) -> list[tuple[str, str]]:
        told = [*self._statement.sentences, *(e.sentence for e in self._introducer.ready.values())]
        text = "".join(math(p.text) if isinstance(p, Math) else p for each in told for p in each)
        runs = (each.points for each in mentions(text, self._result.points))
        sides = ((a, b) for a in self._triangle for b in self._triangle if a < b)
        return [*dict.fromkeys((*((run[0], run[1]) for run in runs if len(run) == 2), *sides))]

    def _may_have_letters(self) -> bool:
        """α, β and γ are of no use where sizes of angles are known."""
        if not self._triangle or not self._taken.isdisjoint(LETTERS):
            return False
        sizes = (f for f in self._arguer.roles.facts if isinstance(f, Predicate))
        is_sized = any(each.name == "aconst" and 2 * each.constant % 1 for each in sizes)
        return (
            not is_sized and self._problem.actions[0].calls[0].construction not in _OF_KNOWN_ANGLES
        )

    def _best_body(self) -> tuple[_Body, bool]:
        """Ordinary angles if they hold in every figure, or if the proof needs its figure anyway.

        Also returns whether the whole solution is about one configuration.
        """
        has_letters, arguments = self._may_have_letters(), self._arguer.arguments
        is_directed = any("∡" in plain(each) for each in self._statement.sentences)
        is_sized = any(arguments[index].is_halved for index in self._times)
        is_sized |= has_ordinary_angles(self._problem)
        first = self._body(not is_directed, has_letters and not is_directed)
        if first.notation.has_idle_letters:
            first = self._body(True, has_letters := False)
        second = first if is_directed or is_sized else self._body(False, False)
        written = [*first.notation.written, *second.notation.written]
        written += [*first.notation.ventured, *second.notation.ventured]
        local = varying(self._problem, self._result.points, written) | {AS_DRAWN}
        is_general = local.intersection(first.notation.written) <= {*second.notation.written}
        body = first if is_general and not first.notation.has_reflex else second
        is_ordinary = body.notation.is_ordinary
        if local.isdisjoint([*body.notation.written, *body.notation.ventured]):
            return body, False
        marked = self._body(is_ordinary, is_ordinary and has_letters, local)
        return (body, True) if marked.writer.marked > _MOST_MARKED else (marked, False)

    def solution(self) -> Solution:
        result, authored = self._result, self._problem.authored
        (parts, notation, writer), is_local = self._best_body()
        idea = Idea(
            self._arguer,
            self._blocks,
            self._maps,
            writer,
            self._introducer.unseen - self._statement.hidden,
        )
        parts[-1] = self._ended(parts)
        closing = (*endings.answers(result, self._problem), *endings.caveat(result))
        notes = [
            *filter(None, [idea.sentence()]),
            *self._notes(notation, is_local),
        ]
        rims = self._new_circles()
        circles = [self._introduced(name, rim) for name, rim in rims.items()]
        named = named_in(Solution((*notes, *circles), tuple(parts), closing).prose, result.points)
        introduced = self._introducer.introductions(named)
        early = {n: rim for n, rim in rims.items() if self._introducer.unseen.isdisjoint(rim[:3])}
        made = (with_circles(each.sentence, early, result.points) for each in introduced)
        circles.sort(key=lambda words: plain(words[1:2]) not in early)
        definitions = [
            *circles[: len(early)],
            *made,
            *circles[len(early) :],
            *self._contacts(named),
        ]
        if authored:
            definitions += line_names(authored, [p for p in result.points if p in named])
        symbols = {*self._introducer.unseen, *rims}
        preface = (
            [prose(by_names(e, authored, named)) for e in authored.preface] if authored else []
        )
        own = [each for each in preface if plain(each).startswith("Let ")]
        definitions, preface = own + definitions, [each for each in preface if each not in own]
        opening, whole = where_needed(definitions, preface + notes, parts, symbols, result.points)
        is_later = own or not symbols.isdisjoint(named_in(preface, result.points))
        opening = [*opening, *preface] if is_later else [*preface, *opening]
        opening += [UNIT] * bool(authored and authored.has_unit)
        return Solution(
            opening=(*opening, *notes),
            parts=tuple(whole),
            closing=closing,
            hints=hints(idea, parts, self._introducer.defining),
            circles=self._circles.named,
            revealed=self._statement.hidden & named_in([*opening, *definitions], result.points),
        )

    def _ended(self, parts: Sequence[Part]) -> Part:
        """The last part, with the goal in the statement's words if no step has said it so."""
        problem, asked, words = self._problem, self._asked, list[Prose]()
        is_said = asked and plain(asked) in plain(parts[-1].sentences[-1].words)
        if not (is_said or self._as_asked.words):
            points = (point for goal in self._result.goals for point in goal.points)
            if asked and (problem.authored or not self._introducer.unseen.isdisjoint(points)):
                words.append(("Hence ", *asked, "."))
            elif problem.authored:
                words += conclusions(problem.authored, parts, self._result.points)
        return endings.ended(parts[-1], words, problem)

    def _new_circles(self) -> dict[str, list[str]]:
        """The points that are known on each from the start, oldest first."""
        names = (name for name, time in self._circles.new.items() if time == GIVEN)
        known = {n: self._circles.through(self._circles.first(n).through, 0) for n in names}
        points = self._result.points
        return {n: [p for p in points if p in each.through] for n, each in known.items() if each}

    def _introduced(self, name: str, rim: Sequence[str]) -> Prose:
        circle, order = self._circles.through(rim, 0), [*self._result.points]
        is_main = self._triangle and {*self._triangle} <= {*rim}
        words = fill("the circumcircle of {△012}", sorted(self._triangle) if is_main else rim)
        older = set(order[: order.index(rim[:3][-1])]) - self._introducer.unseen
        if circle and circle.centre and circle.centre in older and not is_main:
            words = fill("the circle centred at {0} through {1}", (circle.centre, *rim))
        return ("Let ", Math(name), " be ", *words, ".")

    def _contacts(self, named: Collection[str]) -> Iterator[Prose]:
        """The steps know that two circles touch by a line through centres that may be hidden."""
        given = Incidence(self._problem.hypotheses)
        for line in (e for e in given.collinear if len(e) == 3 and {*e} <= {*named}):
            for point, *centres in rotations([*line]):
                is_common = all(
                    len(given.circle_about(each, point).through) > 1 for each in centres
                )
                if is_common and self._statement.hidden.intersection(centres):
                    known = [self._circles.about(each, point, 0) for each in centres]
                    both = [(Math(each.name),) for each in known if each and each.name]
                    circles = fill("the circles centred at {0} and {1}", centres)
                    words = fill(
                        " touch at {0}, the points {,102} are collinear.", (point, *centres)
                    )
                    yield ("As ", *(in_a_row(both) if both[1:] else circles), *words)

    def _notes(self, notation: Notation, is_local: bool) -> Iterator[Prose]:
        if notation.letters and notation.lettered:
            used = {letter for _, letter in notation.lettered}
            corners = (each for each in notation.letters.corners.items() if each[0] in used)
            sizes = (fill(f"${letter} = {{∠012}}$", c) for letter, c in corners)
            yield ("Write ", *in_a_row(sizes), ".")
        if notation.has_directed and not any("∡" in plain(e) for e in self._statement.sentences):
            yield fill("We write $∡$ for directed angles modulo $180°$.")
        if is_local:
            yield (f"We work {IN_THE_FIGURE}.",)
