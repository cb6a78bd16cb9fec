"""All that a page says and shows of one result, before it is set as HTML or LaTeX."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from tgfast.language import describe
from tgfast.language.facts import Fact
from tgfast.language.formats.readers import read_as
from tgfast.prover.result import Result
from tgfast.report import remarks
from tgfast.report.document import Math, Prose, Reference, Statement, plain
from tgfast.report.layout import write_places
from tgfast.report.pages.formulas import Token, tokens_of
from tgfast.report.picture.best_figure import posed, with_best_points
from tgfast.report.picture.page_layout import compose
from tgfast.report.picture.scene import Scene
from tgfast.report.solution import write_solution
from tgfast.report.statement.point_names import in_capitals
from tgfast.report.statement.symmetry import names_a_turn
from tgfast.report.statement.word_for_word import write_bare_statement, write_figure
from tgfast.report.statement.writer import word_statement


class CheckedStep(NamedTuple):
    fact: Fact
    formula: Prose
    rule: str
    cites: tuple[int, ...]  # earlier steps, by their printed numbers, which start at 1
    support: tuple[Fact, ...]
    is_local: bool  # it fails in another configuration


@dataclass(frozen=True)
class SheetEntry:
    result: Result
    difficulty: str
    notes: tuple[str, ...] = ()  # for the coach: they are printed with the solution


def _alone(proof: Result) -> Result:
    """Without the other proofs, and without what the page has said of a failure already."""
    return replace(proof, cases=(), counterexample=None, suggested=None, message="")


def templates(**options: Any) -> Environment:
    """What the templates of HTML and of LaTeX have in common."""
    loader = PackageLoader("tgfast.report.pages")
    environment = Environment(loader=loader, undefined=StrictUndefined, **options)
    environment.trim_blocks = environment.lstrip_blocks = environment.keep_trailing_newline = True
    environment.tests["reference"] = lambda part: isinstance(part, Reference)
    return environment


class Content:
    def __init__(self, result: Result, keeps_figure: bool = False) -> None:
        """Unless it `keeps_figure`, the best one in which the proof is valid is shown."""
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
            if not keeps_figure:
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
    def derivation(self) -> list[CheckedStep]:
        steps = self.result.steps
        local = remarks.local_facts(self.result, (step.fact for step in steps))
        return [
            CheckedStep(
                step.fact,
                (Math(describe(step.fact)),),
                step.rule,
                tuple(index + 1 for index in step.premises),
                tuple(steps[index].fact for index in step.premises),
                step.fact in local,
            )
            for step in steps
        ]

    @cached_property
    def bare_scene(self) -> Scene | None:
        """The figure of the statement, which gives nothing away."""
        if not (self.result.problem and self.result.points):
            return None
        problem, statement = self.result.problem.without_auxiliaries(), self.statement
        if self.solution and self.result.reading:  # it may add the fixed point, or other positions
            posed_problem = read_as(problem, ())
            if self.result.points.keys() >= set(posed_problem.points):
                problem, statement = (
                    posed_problem,
                    word_statement(posed_problem, self.result.points),
                )
        return compose(
            problem,
            self.result.points,
            hidden=statement.hidden,
            circles=statement.circles,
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
        cited = self.result.as_cited()
        return compose(
            replace(self.result.problem, auxiliaries=cited.auxiliaries),
            cited.points,
            hidden=self.statement.hidden - self.solution.revealed,
            circles=self.statement.circles,
            auxiliary_circles=self.solution.circles,
            may_mirror=not self._is_handed,
        )

    @cached_property
    def _is_handed(self) -> bool:
        """Whether the page says anything that a mirror image would contradict."""
        prose = (*self.statement.sentences, *(self.solution.prose if self.solution else ()))
        texts = (*map(plain, prose), *self.result.conditions)
        return (
            self.result.verdict == "refuted"
            or any("clockwise" in text for text in texts)
            or any(names_a_turn(step.fact) for step in self.result.steps)
        )
