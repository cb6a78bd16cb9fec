"""LaTeX as plain text. What was a formula stands between two marks."""

import re
from functools import cache
from typing import Any

MATH = "\x02"
ITEM = "\x03"  # begins an item of a list, or a problem of a sheet; repeated for a list in a list

_NOTHING = "quad qquad displaystyle textstyle left right big Big bigl bigr noindent par hfill"
_SIGNS = {
    **dict.fromkeys(_NOTHING.split(), " "),
    **dict.fromkeys(("smallskip", "medskip", "bigskip", "newline", ",", ";", "!", ":"), " "),
    **dict.fromkeys(("triangle", "bigtriangleup", "vartriangle", "varDelta"), "△"),
    **dict.fromkeys(("odot", "bigodot"), "⊙"),
    **dict.fromkeys(("perp", "bot"), "⟂"),
    **dict.fromkeys(("parallel", "|"), "∥"),
    **dict.fromkeys(("ne", "neq"), "≠"),
    **dict.fromkeys(("iff", "Longleftrightarrow", "Leftrightarrow"), "⟺"),
    **dict.fromkeys(("implies", "Longrightarrow", "Rightarrow"), "⟹"),
    **dict.fromkeys(("degree", "circ", "textdegree"), "°"),
    **dict.fromkeys(("measuredangle", "dangle"), "∡"),
    **dict.fromkeys(("angle", "sphericalangle"), "∠"),
    **{name: f" {name} " for name in ("sin", "cos", "tan", "cot")},
    **{"ell": "l", "prime": "'", "not": "\N{COMBINING LONG SOLIDUS OVERLAY}", "frown": "⌒"},
    **{"lt": "<", "gt": ">", "mid": "|", "lvert": "|", "rvert": "|", "notin": "∉", "cong": "≅"},
}
_KEPT = (
    "text textbf textit textrm textsf emph mathrm mathit mathbf mathsf boldsymbol operatorname "
    "paragraph mbox underline overleftrightarrow hl boxed"
)
_DROPPED = "label vspace hspace includegraphics documentclass usepackage author date pagestyle"
_HEADINGS = "section subsection subsubsection title"
_PROBLEMS = ("problem", "exercise", "question", "prob", "theorem", "example")
_LISTS = ("enumerate", "itemize", "problems", "parts")
_NEGATED = re.compile("\N{COMBINING LONG SOLIDUS OVERLAY}\\s*(.)")
_INDEX = re.compile(r"_\s*\{([^{}]*)\}")


def is_latex(text: str) -> bool:
    return bool(re.search(r"\\[a-zA-Z(\[]|\$", text))


def to_text(source: str) -> str:
    """A macro that is not known stays as it was written, so that it is refused by its name."""
    from pylatexenc.latexwalker import LatexWalker

    body = re.search(r"\\begin\{document\}(.*?)(?:\\end\{document\}|$)", source, re.DOTALL)
    lines_before = "\n" * source.count("\n", 0, body.start(1)) if body else ""
    walker = LatexWalker(body[1] if body else source, _contexts()[0], tolerant_parsing=True)
    text = _nodes(walker.get_latex_nodes()[0], 0)
    text = _NEGATED.sub(lambda sign: {"=": "≠", "≡": "≠", "∈": "∉"}.get(sign[1], sign[0]), text)
    text = re.sub(r"\^\s*\{?\s*(°|'+)\s*\}?", r"\1", text)
    text = re.sub(r"(?<=[0-9])\s*\^\s*\{?[o0]\}?", "°", text)
    text = re.sub(r"\^\s*\{([0-9])\}", r"^\1", re.sub(r"\s*_\s*", "_", text))
    return lines_before + text


def _nodes(nodes: list[Any] | None, depth: int) -> str:
    """`depth` counts the lists that they stand in."""
    text = ""
    for node in filter(None, nodes or ()):
        kind = type(node).__name__.removeprefix("Latex").removesuffix("Node")
        if kind == "Group":
            inner = _nodes(node.nodelist, depth)
            text += (
                "{" + inner.replace(" ", "") + "}" if text.rstrip()[-1:] in ("_", "^") else inner
            )
        elif kind == "Math":
            text += MATH + _nodes(node.nodelist, depth).replace(MATH, "") + MATH
        elif kind == "Macro":
            text += _macro(node, depth) + "\n" * node.macro_post_space.count("\n")
        elif kind == "Environment":
            text += _environment(node, depth)
        elif kind == "Comment":
            text += "\n" * node.comment_post_space.count("\n")
        elif kind == "Specials":
            text += {"~": " ", "&": " ", "''": "''", "``": '"', "--": "-"}.get(
                node.specials_chars, ""
            )
        else:
            text += node.chars
    return text


def _environment(node: Any, depth: int) -> str:
    name: str = node.environmentname.rstrip("*")
    if name in ("asy", "tikzpicture", "figure", "comment", "solution", "proof"):
        return "\n" * str(node.latex_verbatim()).count("\n")
    inner = _nodes(node.nodelist, depth + (name in (*_LISTS, *_PROBLEMS)))
    if name in _PROBLEMS:
        title = "".join(_arguments(node, depth))
        return f"{ITEM * (depth + 1)}{f'({title})' * bool(title)} {inner}"
    is_formula = name in ("equation", "align", "gather", "eqnarray", "displaymath", "multline")
    return MATH + inner.replace(MATH, "") + MATH if is_formula else inner


def _arguments(node: Any, depth: int) -> list[str]:
    arguments = node.nodeargd.argnlist if node.nodeargd else ()
    return [_nodes([each], depth).strip() for each in arguments if each is not None]


def _macro(node: Any, depth: int) -> str:
    name, arguments = node.macroname, _arguments(node, depth)
    last = arguments[-1] if arguments else ""
    if name in _SIGNS:
        return _SIGNS[name]
    if name in _KEPT.split():
        return f" {last} " if name in ("text", "mbox", "operatorname") else last
    if name in _DROPPED.split() or name in ("maketitle", "newpage", "centering"):
        return ""
    if name in _HEADINGS.split():
        return f"# {last}"
    match name, arguments:
        case "frac" | "dfrac" | "tfrac", [above, below]:
            return f"(({above})/({below}))"
        case "sqrt", [inner]:
            return f"√({inner})"
        case "widehat" | "hat", _:
            return "∠⌒"[len(re.findall("[A-Z]", _INDEX.sub("", last))) == 2] + last
        case "overarc" | "arc" | "wideparen", _:
            return "⌒" + last
        case "overline" | "bar" | "ol", _:
            return "‾" * (len(re.findall("[A-Z]", _INDEX.sub("", last))) < 3) + last.replace(
                " ", ""
            )
        case "overrightarrow" | "vec" | "ray", _:
            return "→" + last
        case "stackrel" | "overset", _:
            return "".join(arguments)
        case "mathcal" | "mathscr" | "mathfrak", _:
            return last.lower()  # the circle 𝒞 is not the point C
        case "item", _:
            return ITEM * max(depth, 1)
        case "\\", _:
            return " "
    if _contexts()[1].get_macro_spec(name) is None or arguments or name in ("href", "url"):
        return f"\\{name} {' '.join(arguments)}"
    from pylatexenc.latex2text import LatexNodes2Text

    return str(LatexNodes2Text(_contexts()[1]).node_to_text(node))


@cache
def _contexts() -> tuple[Any, Any]:
    """What pylatexenc needs to know of the macros' arguments, and its own table of signs."""
    from pylatexenc import latex2text, latexwalker
    from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

    accents = "overline bar ol vec widehat hat overarc arc wideparen overrightarrow ray"
    one = f"{_KEPT} {accents} mathcal mathscr mathfrak"
    macros = [MacroSpec(name, "{") for name in one.split()]
    macros += [MacroSpec(name, "{{") for name in ("frac", "dfrac", "tfrac", "stackrel", "overset")]
    macros += [MacroSpec(name, "*[{") for name in f"{_DROPPED} {_HEADINGS}".split()]
    macros += [MacroSpec(name, "") for name in _SIGNS]
    parsing = latexwalker.get_default_latex_context_db()
    environments = [EnvironmentSpec(name, "[") for name in (*_PROBLEMS, *_LISTS)]
    parsing.add_context_category("contests", macros, environments, prepend=True)
    return parsing, latex2text.get_default_latex_context_db()
