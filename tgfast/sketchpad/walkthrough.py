"""A solution as steps to go through, each with its picture and what lights up in it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from msgspec import Struct

from tgfast.language.facts import Fact
from tgfast.language.plane import normalised
from tgfast.report.document import Math, Prose, Solution
from tgfast.report.pages.content import Content
from tgfast.report.pages.formulas import terms_of
from tgfast.report.picture.page_layout import named_sketch
from tgfast.report.picture.sketch import Sketch
from tgfast.sketchpad.messages import Picture, View
from tgfast.sketchpad.pictures import Page, fitting
from tgfast.sketchpad.wording import Typesetter


class Stage(Struct):
    picture: Picture
    view: View


class Line(Struct):
    kind: str  # heading, opening, claim, sentence, link or closing
    words: str  # HTML, as is the reason
    stage: int
    light: Picture | None = None
    reason: str = ""
    claim: int | None = None  # its number


class Walkthrough:
    """A point or circle that the solution adds appears when it is first spoken of."""

    def __init__(self, view: View) -> None:
        self._view = view
        self.stages: list[Stage] = []
        self.lines: list[Line] = []

    def add(self, heading: str, content: Content) -> None:
        self.add_statement(content, leaves_room=True)
        if heading:
            self.lines.append(Line("heading", self._set((heading,)), len(self.stages) - 1))
        self.lines += self._lines(content.solution) if content.solution else ()

    def add_statement(self, content: Content, leaves_room: bool = False) -> None:
        """Its figure, which gives nothing away; perhaps with room for what the solution adds."""
        self._content, self._cited = content, content.result.as_cited()
        self._set = Typesetter(content.result.points)
        self._spoken: set[str] = set()
        solution = content.solution
        extras = {p for action in self._cited.auxiliaries for p in action.outputs}
        if solution:
            extras |= {*solution.revealed, *(str(each.name) for each in solution.circles)}
        self._extras = extras
        whole = self._sketch(extras if leaves_room else set())
        self._page = Page(fitting(whole, self._cited.points, self._view))
        self._add_stage()

    def _lines(self, solution: Solution) -> Iterator[Line]:
        yield from (self._line("opening", each) for each in solution.opening)
        for part in solution.parts:
            if part.number:
                yield self._line("claim", (*part.claim, "."), part.facts, number=part.number)
            for each in part.sentences:
                yield self._line("sentence", each.words, each.facts, each.support)
                for link in each.display:
                    words = (*link.lead, " ", *link.expression)
                    yield self._line("link", words, (), link.facts, link.reason)
        yield from (self._line("closing", each) for each in solution.closing)

    def _line(
        self,
        kind: str,
        words: Prose,
        facts: tuple[Fact, ...] = (),
        support: Iterable[Fact] = (),
        reason: Prose = (),
        number: int | None = None,
    ) -> Line:
        points = self._cited.points
        formulas = [self._set.tokens(each) for each in words if isinstance(each, Math)]
        names = {token.text for each in formulas for token in each if token.kind == "name"}
        if new := self._extras.intersection(names) - self._spoken:
            self._spoken |= new
            self._add_stage()
        unseen = (self._extras | self._content.statement.hidden) - self._spoken
        said, grounds = self._page.highlight(points), self._page.highlight(points)
        for light, own in ((said, facts), (grounds, support)):
            for fact in (each for each in own if unseen.isdisjoint(each.points)):
                light.add_fact(fact)
        for term in () if said.points else (t for f in formulas for t in terms_of(f, points)):
            said.add_term(*term)
        lit = self._page.light([("support", grounds), ("claim", said)])
        return Line(kind, self._set(words), len(self.stages) - 1, lit, self._set(reason), number)

    def _add_stage(self) -> None:
        scene = self._page.scene(self._sketch(self._spoken), self._cited.points)
        self.stages.append(Stage(self._page.picture(scene), self._page.view))

    def _sketch(self, shown: set[str]) -> Sketch:
        content, auxiliaries = self._content, self._cited.auxiliaries
        assert content.result.problem is not None
        circles = (
            [c for c in content.solution.circles if c.name in shown] if content.solution else []
        )
        needed = shown.union(*((*each.through, str(each.centre)) for each in circles))
        last = max((at for at, e in enumerate(auxiliaries, 1) if needed & {*e.outputs}), default=0)
        return named_sketch(
            replace(content.result.problem, auxiliaries=auxiliaries[:last]),
            normalised(self._cited.points),
            (self._extras | content.statement.hidden) & self._cited.points.keys() - shown,
            content.statement.circles,
            circles,
        )
