"""A scene as PDF's own drawing operators, which need no package, under labels that LaTeX sets."""

from tgfast.report.picture.pens import DASHES, PENS, TINT, Pen, pen_of
from tgfast.report.picture.scene import DOT_RADIUS, Arc, Polyline, Scene, Stroke
from tgfast.report.picture.tex import tex_name

_TALLEST_FIGURE = 255.0  # so that two problems fit on a page
_WIDEST_FIGURE = 460.0


def tex_picture(scene: Scene) -> str:
    ink = [f"{_colour(TINT)} rg {_path(tint)} f" for tint in scene.tints]
    for stroke in scene.strokes:
        pen = pen_of(stroke)
        dashes = f"0 J [{' '.join(map(str, DASHES))}]" if pen.is_dashed else "1 J []"
        ink.append(f"{_colour(pen)} RG {pen.width} w {dashes} 0 d {_path(stroke)} S")
    for dot in scene.dots:
        spot = _path(Polyline((dot.place, dot.place), dot.role))  # a round cap alone
        ink.append(f"{_colour(PENS[dot.role])} RG {2 * DOT_RADIUS} w 1 J [] 0 d {spot} S")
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
    return "\n".join(lines)


def _colour(pen: Pen) -> str:
    return " ".join(map(str, pen.rgb))


def _path(stroke: Stroke) -> str:
    start, *rest = (" ".join(f"{z.real:.2f} {z.imag:.2f}" for z in each) for each in stroke.path())
    operator = "c" if isinstance(stroke, Arc) else "l"
    return " ".join([f"{start} m", *(f"{piece} {operator}" for piece in rest)])
