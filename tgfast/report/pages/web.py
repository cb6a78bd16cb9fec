"""Self-contained HTML: the templates, and the figure with what each step lights up in it."""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from itertools import count

from jinja2 import Environment
from markupsafe import Markup

from tgfast.language.facts import Fact
from tgfast.report.document import Math, Prose
from tgfast.report.pages.content import Content, templates
from tgfast.report.pages.formulas import terms_of
from tgfast.report.picture.highlights import Highlight
from tgfast.report.picture.lettering import SMALL, Lettering, printable
from tgfast.report.picture.scene import DOT_RADIUS, FONT_SIZE, TINT, Arc, Scene, Stroke
from tgfast.report.statement.word_for_word import LOCAL


class Lights:
    """The highlights of one figure, numbered as the text asks for them."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self._numbers: defaultdict[Fact | Prose, int] = defaultdict(count().__next__)

    def of_facts(self, facts: Iterable[Fact]) -> str:
        return " ".join(str(self._numbers[fact]) for fact in dict.fromkeys(facts))

    def of_prose(self, prose: Prose) -> str:
        return str(self._numbers[prose])

    def highlights(self, scene: Scene) -> Iterator[Highlight]:
        for subject in self._numbers:
            light = Highlight(scene)
            if isinstance(subject, tuple):
                for formula in (part for part in subject if isinstance(part, Math)):
                    for term in terms_of(self._content.tokens(formula), scene.places):
                        light.add_term(*term)
            else:
                light.add_fact(subject)
            yield light


@cache
def html_templates() -> Environment:
    environment = templates(autoescape=True)
    environment.finalize = lambda value: printable(value) if type(value) is str else value
    style, script = _source("page.css"), _source("page.js")
    environment.filters.update(path=svg_path, lettering=Lettering.of)
    environment.globals.update(
        style=Markup(style),
        script=Markup(script),
        policy=f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
        "base-uri 'none'; form-action 'none'",
        lights_of=Lights,
        local=LOCAL,
        tint=TINT,
        dot_radius=DOT_RADIUS,
        font_size=FONT_SIZE,
        small_size=round(FONT_SIZE * SMALL, 1),
    )
    return environment


def _source(name: str) -> str:
    return (files("tgfast.report.pages") / "templates" / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def svg_path(stroke: Stroke) -> str:
    """SVG's y runs downwards."""
    first, *rest = (f"{z.real:.2f} {-z.imag:.2f}" for piece in stroke.path() for z in piece)
    return f"M{first}{'C' if isinstance(stroke, Arc) else ' '}{' '.join(rest)}"
