"""A scene as an Asymptote program, with its points as variables so that it can be edited."""

import math
import re

from tgfast.report.picture.scene import DOT_RADIUS, FONT_SIZE, PENS, TINT, Arc, Pen, Scene, Stroke
from tgfast.report.picture.tex import CYRILLIC_SETUP, tex_name

# No keyword looks like this. Any other name gets a numbered variable.
_VARIABLE = re.compile(r"[A-Za-z](?:[0-9]+|_[A-Za-z0-9]+)?")


def write_asymptote(scene: Scene) -> str:
    variables = {
        dot.name: dot.name if _VARIABLE.fullmatch(dot.name) else f"point{number}"
        for number, dot in enumerate(scene.dots, start=1)
    }
    known = {_pair(dot.place): variables[dot.name] for dot in reversed(scene.dots)}
    texts = [f"${tex_name(label.lettering)}$" for label in scene.labels]
    lines = ["unitsize(1bp);", f"defaultpen(fontsize({FONT_SIZE:g}pt));"]
    if any("\\text" in text for text in texts):
        lines += [f"usepackage({each});" for each in ('"fontenc", "T1"', '"lmodern"', '"amssymb"')]
    if any("\\cyrillic" in text for text in texts):
        lines.append(f"texpreamble({_string(CYRILLIC_SETUP)});")
    lines += [f"pen {role}Pen = {_pen(pen)};" for role, pen in PENS.items()]
    lines += ["", *(f"pair {variables[dot.name]} = {_pair(dot.place)};" for dot in scene.dots), ""]
    lines += [f"fill({_path(each, known)}--cycle, rgb{TINT.rgb});" for each in scene.tints]
    for stroke in scene.strokes:
        thinner = f" + solid + {stroke.pen.width:g}bp" * stroke.is_mark
        lines.append(f"draw({_path(stroke, known)}, {stroke.role}Pen{thinner});")
    lines.append("")
    for dot in scene.dots:
        cap = " + solid + roundcap" * bool(dot.pen.dashes)
        lines.append(f"dot({variables[dot.name]}, {dot.role}Pen{cap} + {2 * DOT_RADIUS:g}bp);")
    for text, label in zip(texts, scene.labels, strict=True):
        lines.append(f"label({_string(text)}, {_pair(label.centre)}, {label.role}Pen);")
    return "\n".join(lines) + "\n"


def _pen(pen: Pen) -> str:
    text = f"rgb{pen.rgb} + {pen.width:g}bp"
    dashes = ", ".join(map(str, pen.dashes))
    return text + f" + squarecap + linetype(new real[] {{{dashes}}}, scale=false)" * bool(dashes)


def _pair(z: complex) -> str:
    return f"({z.real:.2f}, {z.imag:.2f})"


def _path(stroke: Stroke, known: dict[str, str]) -> str:
    def place(z: complex) -> str:
        return known.get(_pair(z), _pair(z))

    if not isinstance(stroke, Arc):
        return "--".join(map(place, stroke.corners))
    if stroke.sweep == math.tau:
        return f"circle({place(stroke.centre)}, {stroke.radius:.2f})"
    if stroke.is_mark:
        start, end = math.degrees(stroke.start), math.degrees(stroke.start + stroke.sweep)
        return f"arc({place(stroke.centre)}, {stroke.radius:.2f}, {start:.2f}, {end:.2f})"
    # Asymptote's `arc` strays from a large circle by more than a line's width.
    (first,), *curves = (map(_pair, piece) for piece in stroke.path())
    return first + "".join(f"..controls {a} and {b}..{end}" for a, b, end in curves)


def _string(text: str) -> str:
    """Double quotes pass TeX's backslashes through, but cannot hold a quote or end in one."""
    if '"' not in text:
        return f'"{text}"'
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"
