"""LaTeX that pdflatex compiles alone: the templates, formulas in math mode, and pictures."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from jinja2 import Environment

from tgfast.report.document import Math, Prose, plain
from tgfast.report.pages.content import CheckedStep, Content, templates
from tgfast.report.pages.formulas import Token
from tgfast.report.picture.scene import DOT_RADIUS, PENS, TINT, Arc, Pen, Polyline, Scene, Stroke
from tgfast.report.picture.tex import CYRILLIC_SETUP, tex_name, tex_sign, tex_text
from tgfast.report.statement.word_for_word import LOCAL

_LONGEST_MEASURED = 200  # characters

_TALLEST_FIGURE = 255.0  # so that two problems fit on a page
_WIDEST_FIGURE = 460.0


class _Tex(str):
    """Text that is TeX already. The templates escape every other value."""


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
            letters = token.lettering.base + previous.lettering.base
            is_apart = previous.kind == "name" and len(letters) > 2
            is_raised = index < len(tokens) and tokens[index].kind == "raised"
            yield r"\," * is_apart + (f"{{{name}}}" if is_raised else name)
        elif token.kind == "raised":
            base = "{}" * (previous.kind in ("raised", "space"))
            yield f"{base}^{{{token.text.replace('−', '-')}}}"
        elif token.kind == "function":
            yield f"\\{token.text} "
        elif token.kind == "number":
            yield token.text
        else:
            # An empty operand before a leading sign gives that sign its usual spacing.
            yield "{}" * (index == 1 and token.text in "=+") + tex_sign(token.text)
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
    parts = (tex_formula(content.tokens(p)) if isinstance(p, Math) else tex_text(p) for p in prose)
    return _Tex("".join(parts))


def _as_wide(prose: Prose, content: Content) -> _Tex:
    """What stands for it where TeX measures it, which fails beyond about six metres."""
    is_long = len(plain(prose)) > _LONGEST_MEASURED
    return _Tex(r"\hspace{\linewidth}") if is_long else _prose(prose, content)


def _reason(step: CheckedStep) -> _Tex:
    cited = ", ".join(f"({number})" for number in step.cites)
    return _Tex(
        f"{tex_text(step.rule)} {cited}".strip() + rf" \textbf{{[{LOCAL}]}}" * step.is_local
    )


def _breakable(name: str) -> _Tex:
    """A problem's name may be a long path."""
    return _Tex(r"\allowbreak{}".join(map(tex_text, re.split(r"(?<=[/_])", name))))


@cache
def latex_templates() -> Environment:
    environment = templates(
        block_start_string="((*",
        block_end_string="*))",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="((=",
        comment_end_string="=))",
        finalize=lambda value: value if isinstance(value, _Tex) else tex_text(str(value)),
    )
    environment.filters.update(
        prose=_prose, as_wide=_as_wide, breakable=_breakable, reason=_reason, picture=_picture
    )
    environment.globals.update(cyrillic_setup=_Tex(CYRILLIC_SETUP), pens=PENS)
    return environment


def _picture(scene: Scene) -> _Tex:
    """PDF's own drawing operators, which need no package, under labels that LaTeX sets."""
    ink = [f"{_colour(TINT)} rg {_path(tint)} f" for tint in scene.tints]
    for stroke in scene.strokes:
        pen = stroke.pen
        dashes = f"0 J [{' '.join(map(str, pen.dashes))}]" if pen.dashes else "1 J []"
        ink.append(f"{_colour(pen)} RG {pen.width} w {dashes} 0 d {_path(stroke)} S")
    for dot in scene.dots:
        spot = _path(Polyline((dot.place, dot.place), dot.role))  # a round cap alone
        ink.append(f"{_colour(dot.pen)} RG {2 * DOT_RADIUS} w 1 J [] 0 d {spot} S")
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


def _colour(pen: Pen) -> str:
    return " ".join(map(str, pen.rgb))


def _path(stroke: Stroke) -> str:
    start, *rest = (" ".join(f"{z.real:.2f} {z.imag:.2f}" for z in each) for each in stroke.path())
    operator = "c" if isinstance(stroke, Arc) else "l"
    return " ".join([f"{start} m", *(f"{piece} {operator}" for piece in rest)])
