"""A scene as PDF's own drawing operators, which need no package, under labels that LaTeX sets."""

from collections.abc import Sequence

from tgfast.report.picture.scene import DASHES, DOT_RADIUS, PENS, TINT, Arc, Scene, pen_of
from tgfast.report.picture.tex import tex_name

_TALLEST_FIGURE = 255.0  # so that two problems fit on a page
_WIDEST_FIGURE = 460.0


def tex_picture(scene: Scene) -> str:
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
    return "\n".join(lines)
