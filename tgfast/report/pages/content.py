"""All that a page says and shows of one result, before it is set as HTML or LaTeX."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from tgfast.language import describe
from tgfast.prover.result import Result
from tgfast.report import remarks
from tgfast.report.document import Math, Prose, SolutionStep, Statement, plain, rows_of
from tgfast.report.layout import write_places
from tgfast.report.pages.formulas import Token, tokens_of
from tgfast.report.picture.best_figure import posed, with_best_points
from tgfast.report.picture.page_layout import compose
from tgfast.report.picture.scene import Scene
from tgfast.report.solution import write_solution
from tgfast.report.statement.point_names import in_capitals
from tgfast.report.statement.symmetry import names_a_turn
from tgfast.report.statement.word_for_word import write_bare_statement, write_figure

_SHORT_SENTENCE = 130


@dataclass(frozen=True)
class SheetEntry:
    result: Result
    difficulty: str
    notes: tuple[str, ...] = ()  # for the coach: they are printed with the solution


def _paragraphs(sentences: Sequence[Prose]) -> list[Prose]:
    """Short ones run on."""
    paragraphs: list[Prose] = []
    for is_short, group in groupby(sentences, lambda each: len(plain(each)) <= _SHORT_SENTENCE):
        if is_short:
            paragraphs.append(tuple(part for each in group for part in (" ", *each))[1:])
        else:
            paragraphs += group
    return paragraphs


def _alone(proof: Result) -> Result:
    """Without the other proofs, and without what the page has said of a failure already."""
    return replace(proof, cases=(), counterexample=None, suggested=None, message="")


def templates(**options: Any) -> Environment:
    """What the templates of HTML and of LaTeX have in common."""
    loader = PackageLoader("tgfast.report.pages")
    environment = Environment(loader=loader, undefined=StrictUndefined, **options)
    environment.trim_blocks = environment.lstrip_blocks = environment.keep_trailing_newline = True
    environment.filters.update(rows=rows_of, paragraphs=_paragraphs)
    return environment


class Content:
    def __init__(self, result: Result) -> None:
        result, self.statement = in_capitals(result), Statement(())
        failing = result.points if result.verdict == "refuted" else result.counterexample
        self.counterexample = " ".join(write_figure(result.problem, failing or {}))
        is_pinned = result.problem and result.problem.pinned and result.verdict != "refuted"
        given = result.problem.coordinates if result.problem and is_pinned else {}
        self.coordinates = " ".join(write_places(given))
        self.values = remarks.values_met(result)
        self.remarks = remarks.remarks_on(result)
        proofs, whole = remarks.proofs_of(result, "Solution"), result
        # Where one reading fails, its figure stands by the statement, and all proofs come after.
        is_solved = result.verdict == "proved" if result.parts else result.has_proof
        self.heading, result = proofs.pop(0) if is_solved else ("", result)
        self.cases = [(heading, Content(_alone(proof))) for heading, proof in proofs]
        if result.problem and result.points:
            result = with_best_points(result, hidden=remarks.statement_of(result).hidden)
            self.statement = remarks.statement_of(replace(result, parts=whole.parts and (whole,)))
        elif result.problem and result.problem.authored:
            self.statement = remarks.statement_of(result)
        elif result.problem:  # with no figure to read, the wording is the construction's own
            lines = write_bare_statement(result.problem)[1:]
            self.statement = Statement(tuple((line.strip(),) for line in lines))
        self.result = result
        self.measures = remarks.measures_of(result)
        self.solution = write_solution(result, self.statement) if is_solved else None

    def tokens(self, formula: Math) -> list[Token]:
        return tokens_of(formula.text, self.result.points)

    @cached_property
    def derivation(self) -> list[SolutionStep]:
        """The checked steps, in the form of a solution's."""
        steps = self.result.steps
        local = remarks.local_facts(self.result, (step.fact for step in steps))
        return [
            SolutionStep(
                claim=(Math(describe(step.fact)),),
                reason=(step.rule,),
                cites=tuple(index + 1 for index in step.premises),
                facts=(step.fact,),
                support=tuple(steps[index].fact for index in step.premises),
                is_local=step.fact in local,
            )
            for step in steps
        ]

    @cached_property
    def bare_scene(self) -> Scene | None:
        """The figure of the statement, which gives nothing away."""
        if not (self.result.problem and self.result.points):
            return None
        return compose(
            self.result.problem.without_auxiliaries(),
            self.result.points,
            hidden=self.statement.hidden,
            circles=self.statement.circles,
            may_mirror=not self._is_handed,
        )

    @cached_property
    def counter_scene(self) -> Scene | None:
        """The figure in which a goal fails, where the result has another in which it holds."""
        problem, points = self.result.problem, self.result.counterexample
        if not problem or not points or self.result.verdict == "refuted":
            return None
        hidden, circles = self.statement.hidden, self.statement.circles
        points = posed(problem, points)
        return compose(problem, points, hidden=hidden, circles=circles, may_mirror=False)

    @cached_property
    def scene(self) -> Scene | None:
        """The figure of the solution, if there is one: also each point and circle that it names."""
        if not (self.result.problem and self.solution):
            return self.bare_scene
        formulas = (part for prose in self._solution_prose for part in prose)
        tokens = (t for part in formulas if isinstance(part, Math) for t in self.tokens(part))
        used = {name for step in self.result.steps for name in step.fact.points}
        used |= {name for action in self.result.auxiliaries for name in action.inputs}
        named = used & {token.text for token in tokens if token.kind == "name"}
        return compose(
            replace(self.result.problem, auxiliaries=self.result.auxiliaries),
            self.result.points,
            hidden=self.statement.hidden - named - self.solution.revealed,
            circles=self.statement.circles,
            auxiliary_circles=self.solution.circles,
            may_mirror=not self._is_handed,
        )

    @property
    def _solution_prose(self) -> list[Prose]:
        if not (solution := self.solution):
            return []
        return [*solution.opening, *(part for step in solution.steps for part in step.prose)]

    @cached_property
    def _is_handed(self) -> bool:
        """Whether the page says anything that a mirror image would contradict."""
        prose = (*self.statement.sentences, *self._solution_prose)
        texts = (*map(plain, prose), *self.result.conditions)
        return (
            self.result.verdict == "refuted"
            or any("clockwise" in text for text in texts)
            or any(names_a_turn(step.fact) for step in self.result.steps)
        )
