"""Self-contained HTML: the templates, and the figure with what each step lights up in it."""

import base64
import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tgfast.language.facts import Fact
from tgfast.report.document import Math, Prose
from tgfast.report.pages.content import Content, paragraphs_of, rows_of
from tgfast.report.pages.formulas import terms_of
from tgfast.report.picture.highlights import Highlight, highlight_fact, highlight_terms
from tgfast.report.picture.lettering import SMALL, Lettering, printable
from tgfast.report.picture.pens import DASHES, PENS, TINT, pen_of
from tgfast.report.picture.scene import DOT_RADIUS, FONT_SIZE, Arc, Scene, Stroke
from tgfast.report.statement.word_for_word import LOCAL


class Lights:
    """The highlights of one figure, numbered as the text asks for them."""

    def __init__(self, content: Content) -> None:
        self.highlights: list[Highlight] = []
        self._content = content
        self._numbers: dict[Fact | Prose, int] = {}

    def of_facts(self, facts: Iterable[Fact]) -> str:
        return " ".join(str(self._number(fact)) for fact in dict.fromkeys(facts))

    def of_prose(self, prose: Prose) -> str:
        return str(self._number(prose))

    def _number(self, subject: Fact | Prose) -> int:
        if subject not in self._numbers and (scene := self._content.scene):
            self._numbers[subject] = len(self.highlights)
            self.highlights.append(self._highlight(subject, scene))
        return self._numbers[subject]

    def _highlight(self, subject: Fact | Prose, scene: Scene) -> Highlight:
        if not isinstance(subject, tuple):
            return highlight_fact(subject, scene)
        formulas = (self._content.tokens(part) for part in subject if isinstance(part, Math))
        return highlight_terms(
            [t for each in formulas for t in terms_of(each, scene.places)], scene
        )


def render_html(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("tgfast.report.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    style, script = _source("page.css"), _source("page.js")
    environment.filters.update(
        path=_path, pen=pen_of, rows=rows_of, paragraphs=paragraphs_of, lettering=Lettering.of
    )
    environment.globals.update(
        style=Markup(style),
        script=Markup(script),
        policy=f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
        "base-uri 'none'; form-action 'none'",
        lights_of=Lights,
        local=LOCAL,
        pens=PENS,
        tint=TINT,
        dashes=DASHES,
        dot_radius=DOT_RADIUS,
        font_size=FONT_SIZE,
        small_size=round(FONT_SIZE * SMALL, 1),
    )
    return environment


def _source(name: str) -> str:
    return (files("tgfast.report.pages") / "templates" / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _path(stroke: Stroke) -> str:
    """SVG's y runs downwards."""
    first, *rest = (f"{z.real:.2f} {-z.imag:.2f}" for piece in stroke.path() for z in piece)
    return f"M{first}{'C' if isinstance(stroke, Arc) else ' '}{' '.join(rest)}"
