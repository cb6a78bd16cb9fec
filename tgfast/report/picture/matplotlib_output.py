"""A scene as SVG, PNG or PDF, by matplotlib."""

import io
import warnings
from functools import cache
from itertools import chain
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.patches import Circle, PathPatch, Polygon
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Transform

from tgfast.report.picture.lettering import SMALL
from tgfast.report.picture.scene import DOT_RADIUS, FONT_SIZE, TINT, Label, Scene, Stroke

_POINTS_PER_INCH = 72
_PNG_DPI = 220
# The first two come with matplotlib. The others are used for their scripts, if installed.
_FAMILIES = ("STIXGeneral", "DejaVu Sans", "Noto Serif CJK SC", "Noto Sans CJK SC", "SimSun")
# No dates and no random identifiers, so that the same scene gives the same bytes.
_METADATA: dict[str, dict[str, Any]] = {
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
    "pdf": {"CreationDate": None},
    "png": {},
}


def plotted(scene: Scene, kind: str) -> bytes:
    output = io.BytesIO()
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()  # a user's own style may even ask for TeX
        matplotlib.rc("svg", hashsalt="tgfast")
        matplotlib.rc("pdf", fonttype=42)
        matplotlib.rc("lines", scale_dashes=False)
        warnings.filterwarnings("ignore", "Glyph .* missing")
        inches = scene.size / _POINTS_PER_INCH
        figure = Figure(figsize=(inches.real, inches.imag))
        page = Affine2D().scale(1 / _POINTS_PER_INCH) + figure.dpi_scale_trans
        for tint in scene.tints:
            corners = [(z.real, z.imag) for z in tint.corners]
            figure.add_artist(Polygon(corners, color=TINT.colour, linewidth=0, transform=page))
        for stroke in scene.strokes:
            figure.add_artist(_patch(stroke, page))
        for dot in scene.dots:
            place, colour = (dot.place.real, dot.place.imag), dot.pen.colour
            figure.add_artist(Circle(place, DOT_RADIUS, color=colour, linewidth=0, transform=page))
        for label in scene.labels:
            _write(figure, label, page)
        figure.savefig(output, format=kind, dpi=_PNG_DPI, metadata=_METADATA[kind])
    return output.getvalue()


def _patch(stroke: Stroke, page: Transform) -> PathPatch:
    start, *rest = stroke.path()
    codes = [Path.CURVE4 if piece[1:] else Path.LINETO for piece in rest for _ in piece]
    pen = stroke.pen
    return PathPatch(
        Path([(z.real, z.imag) for z in chain(start, *rest)], [Path.MOVETO, *codes]),
        fill=False,
        edgecolor=pen.colour,
        linewidth=pen.width,
        linestyle=(0, pen.dashes) if pen.dashes else "solid",
        capstyle="butt" if pen.dashes else "round",
        snap=False,
        transform=page,
    )


def _write(figure: Figure, label: Label, page: Transform) -> None:
    lettering = label.lettering
    small = FONT_SIZE * SMALL
    runs = [  # a text, its font and its rise
        (lettering.base, _font(small, False) if lettering.is_size else _font(FONT_SIZE, True), 0.0),
        ("′" * lettering.primes, _font(FONT_SIZE, False), 0.0),
        (lettering.subscript, _font(small, not lettering.subscript.isdigit()), -0.18 * FONT_SIZE),
    ]
    runs = [run for run in runs if run[0]]
    widths = [text_to_path.get_text_width_height_descent(t, font, False)[0] for t, font, _ in runs]
    x = label.centre.real - sum(widths) / 2
    for (text, font, rise), width in zip(runs, widths, strict=True):
        colour, y = label.pen.colour, label.baseline + rise
        figure.text(x, y, text, fontproperties=font, color=colour, parse_math=False, transform=page)
        x += width


@cache
def _font(size: float, is_italic: bool) -> FontProperties:
    installed = {font.name for font in fontManager.ttflist}
    families = [family for family in _FAMILIES if family in installed]
    return FontProperties(family=families, style="italic" if is_italic else "normal", size=size)
