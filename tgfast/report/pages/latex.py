"""LaTeX that pdflatex compiles alone: the templates, formulas in math mode, and the figure."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from tgfast.report.document import Link, SolutionStep
from tgfast.report.figures.scene import DASHES, DOT_RADIUS, PENS, TINT, Arc, Scene, pen_of
from tgfast.report.figures.tex import CYRILLIC_SETUP, tex_name, tex_sign, tex_text
from tgfast.report.pages.content import Content, paragraphs_of, rows_of
from tgfast.report.pages.formulas import Token
from tgfast.report.prose import Math, Prose, plain

_TALLEST_FIGURE = 255.0  # so that two problems fit on a page
_WIDEST_FIGURE = 460.0
_LONGEST_MEASURED = 200  # characters


class _Tex(str):
    """Text that is TeX already. The templates escape every other value."""


def render_latex(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def tex_formula(tokens: Sequence[Token]) -> str:
    """Words leave math mode, so that they are upright and lines can break between them."""
    parts, formula = [], list[Token]()
    for token in (*tokens, Token("word", "")):
        if token.kind != "word":
            formula.append(token)
            continue
        math = "".join(_math(formula))
        spaces = [
            " " * any(each.kind == "space" for each in end) for end in (formula[:1], formula[-1:])
        ]
        parts.append(f"{spaces[0]}${math}${spaces[1]}" if math else spaces[0])
        parts.append(tex_text(token.text))
        formula = []
    return "".join(parts)


def _math(tokens: Sequence[Token]) -> Iterator[str]:
    tokens = [token for token in tokens if token.kind != "space"]
    index = 0
    while index < len(tokens):
        token, previous = tokens[index], tokens[index - 1] if index else Token("space", " ")
        index += 1
        if token == Token("sign", "√"):
            start, end, index = _radicand(tokens, index)
            yield rf"\sqrt{{{''.join(_math(tokens[start:end]))}}}"
        elif token.kind == "name":
            name = tex_name(token.lettering)
            is_apart = (
                previous.kind == "name" and len(token.lettering.base + previous.lettering.base) > 2
            )
            is_raised = index < len(tokens) and tokens[index].kind == "raised"
            yield r"\," * is_apart + (f"{{{name}}}" if is_raised else name)
        elif token.kind == "raised":
            yield (
                "{}" * (previous.kind in ("raised", "space"))
                + f"^{{{token.text.replace('−', '-')}}}"
            )
        elif token.kind == "function":
            yield f"\\{token.text} "
        elif token.kind == "number":
            yield token.text
        else:
            # An empty operand before a leading sign gives that sign its usual spacing.
            yield "{}" * (index == 1 and token.text in "=+−") * (token.text != "−") + tex_sign(
                token.text
            )
            yield r"\allowbreak " * (token.text == ",")


def _radicand(tokens: Sequence[Token], start: int) -> tuple[int, int, int]:
    """Where what stands under a root begins and ends, and where the formula goes on."""
    if tokens[start : start + 1] != [Token("sign", "(")]:
        return start, start + 1, start + 1
    depth = 0
    for index in range(start, len(tokens)):
        depth += (tokens[index] == Token("sign", "(")) - (tokens[index] == Token("sign", ")"))
        if not depth:
            return start + 1, index, index + 1
    return start, len(tokens), len(tokens)


def _prose(prose: Prose, content: Content) -> _Tex:
    return _Tex(
        "".join(
            tex_formula(content.tokens(part)) if isinstance(part, Math) else tex_text(part)
            for part in prose
        )
    )


def _as_wide(prose: Prose, content: Content) -> _Tex:
    """What stands for it where TeX measures it, which fails beyond about six metres."""
    is_long = len(plain(prose)) > _LONGEST_MEASURED
    return _Tex(r"\hspace{\linewidth}") if is_long else _prose(prose, content)


def _reason(step: SolutionStep | Link, content: Content) -> _Tex:
    cited = ", ".join(f"({number})" for number in step.cites)
    return _Tex(f"{_prose(step.reason, content)} {cited}".strip())


def _breakable(name: str) -> _Tex:
    """A problem's name may be a long path."""
    return _Tex(r"\allowbreak{}".join(map(tex_text, re.split(r"(?<=[/_])", name))))


def _picture(scene: Scene) -> _Tex:
    """PDF's own drawing operators, which need no package, under labels that LaTeX sets."""

    def listed(places: Sequence[complex], operator: str) -> str:
        return " ".join(f"{z.real:.2f} {z.imag:.2f}" for z in places) + f" {operator}"

    def colour(rgb: Sequence[float]) -> str:
        return " ".join(map(str, rgb))

    ink = []
    for first, *rest in (tint.corners for tint in scene.tints):
        path = (listed([z], "l") for z in rest)
        ink.append(f"{colour(TINT.rgb)} rg {listed([first], 'm')} {' '.join(path)} f")
    for stroke in scene.strokes:
        pen = pen_of(stroke)
        dashes = f"0 J [{' '.join(map(str, DASHES))}]" if pen.is_dashed else "1 J []"
        first, *rest = stroke.curves() if isinstance(stroke, Arc) else stroke.corners
        size, operator = (3, "c") if isinstance(stroke, Arc) else (1, "l")
        path = (listed(rest[i : i + size], operator) for i in range(0, len(rest), size))
        start = f"{colour(pen.rgb)} RG {pen.width} w {dashes} 0 d {listed([first], 'm')}"
        ink.append(f"{start} {' '.join(path)} S")
    for dot in scene.dots:
        spot = f"{listed([dot.place], 'm')} {listed([dot.place], 'l')}"  # a round cap alone
        ink.append(f"{colour(PENS[dot.role].rgb)} RG {2 * DOT_RADIUS} w 1 J [] 0 d {spot} S")
    labels = [
        rf"\put({label.centre.real:.2f},{label.baseline:.2f})"
        rf"{{\figurelabel{{{label.role}}}{{${tex_name(label.lettering)}$}}}}"
        for label in scene.labels
    ]
    width, height = scene.size.real, scene.size.imag
    scale = min(1, _TALLEST_FIGURE / height, _WIDEST_FIGURE / width)
    lines = [
        rf"\begin{{center}}\scalebox{{{scale:.3f}}}{{\begin{{picture}}({width:.1f},{height:.1f})",
        r"\put(0,0){\ink{q",
        *ink,
        "Q}}",
        *labels,
        r"\end{picture}}\end{center}",
    ]
    return _Tex("\n".join(lines))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("tgfast.report.pages"),
        block_start_string="((*",
        block_end_string="*))",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="((=",
        comment_end_string="=))",
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: value if isinstance(value, _Tex) else tex_text(str(value)),
    )
    environment.filters.update(
        prose=_prose,
        as_wide=_as_wide,
        breakable=_breakable,
        reason=_reason,
        picture=_picture,
        rows=rows_of,
        paragraphs=paragraphs_of,
    )
    environment.globals.update(cyrillic_setup=_Tex(CYRILLIC_SETUP), pens=PENS)
    return environment
