"""Builds .ggb files from a few lines, with saved places that are worked out by the test itself."""

import io
import re
import zipfile
from xml.sax.saxutils import quoteattr

from tgfast.figure.budget import Budget
from tgfast.figure.normalisation import Frame
from tgfast.figure.program import Program
from tgfast.figure.sampler import Sampler, generator

# A triangle whose centres are easy to work out: O = (3, 1), R = √10, H = (2, 2).
TRIANGLE = "A @ 0, 0; B @ 6, 0; C @ 2, 4"
FOOT_TOOL = {
    "foot": ("P Q R", "F", "g = Line(Q, R); h = OrthogonalLine(P, g); F = Intersect(g, h)")
}


def construction(steps):
    """`X = Command(…)`, `X := expression` or `X`; then `@ x, y`, or `: type` and further XML."""
    tags = []
    for step in filter(None, map(str.strip, re.split(r";\s|\n", steps))):
        step, _, place = step.partition(" @ ")
        step, _, kind = step.partition(" : ")
        labels, sign, value = (*re.split(r" (:?=) ", step, maxsplit=1), "", "")[:3]
        labels = labels.split(", ")
        if sign == "=":
            name, _, inputs = value[:-1].partition("(")
            inputs = re.findall(r"(?:[^,[]|\[(?:[^[\]]|\[[^\]]*\])*\])+", inputs)
            listed = _listed("input", map(str.strip, inputs)) + _listed("output", labels)
            tags.append(f"<command name={quoteattr(name)}>{listed}</command>")
        elif sign:
            tags.append(f"<expression label={quoteattr(labels[0])} exp={quoteattr(value)}/>")
        kind, _, body = kind.partition(" ")
        if place:
            x, y = place.split(", ")
            kind, body = "point", body + f'<coords x="{x}" y="{y}" z="1"/>'
        if kind:
            tags.append(f'<element type="{kind}" label={quoteattr(labels[-1])}>{body}</element>')
    return f"<construction>{''.join(tags)}</construction>"


def _listed(tag, values):
    return f"<{tag} {' '.join(f'a{at}={quoteattr(each)}' for at, each in enumerate(values))}/>"


def drawing_xml(steps, tools=None):
    macros = (
        f'<macro cmdName="{name}">{_listed("macroInput", inputs.split())}'
        f"{_listed('macroOutput', outputs.split())}{construction(body)}</macro>"
        for name, (inputs, outputs, body) in (tools or {}).items()
    )
    return f"<geogebra>{construction(steps)}</geogebra>", f"<geogebra>{''.join(macros)}</geogebra>"


def archive(xml, macros="", method=zipfile.ZIP_DEFLATED, **others):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as file:
        for name, text in {"geogebra.xml": xml, "geogebra_macro.xml": macros, **others}.items():
            if text:
                file.writestr(name, text)
    return stream.getvalue()


def saved(folder, steps, tools=None, name="drawing.ggb"):
    (path := folder / name).write_bytes(archive(*drawing_xml(steps, tools)))
    return path


def rebuilt(problem):
    """Figures that tgfast draws when it is told only where the free points are."""
    program = Program((), problem.actions, problem.assumptions, problem.conditions)
    frame = Frame.around(problem.coordinates)
    free = {name: place for name, place in problem.coordinates.items() if name in program.loose}
    batch = Sampler(program, generator(0), Budget()).guided(frame.guides(program.names, free, 32))
    return [frame.coordinates(program.names, row) for row in batch.points]


def _at(place):
    return f"@ {place.real!r}, {place.imag!r}"


_R2, _R5, _R10 = 2**0.5, 5**0.5, 10**0.5
_SIDES = 4 * _R2, 2 * _R5, 6
_INCENTRE = (_SIDES[1] * 6 + _SIDES[2] * (2 + 4j)) / sum(_SIDES)
_EXCENTRE = (_SIDES[1] * 6 + _SIDES[2] * (2 + 4j)) / (sum(_SIDES) - 2 * _SIDES[0])
_TOUCH = 4 / 6 + 1j * (4 - 4 / 9) ** 0.5  # from B to the circle of radius 2 about A
_NORMAL = 1 / 6 + 1j * (35 / 36) ** 0.5  # of an outer tangent, for radii 2 and 1 about A and B
_SLIDER = 't : numeric <value val="0.25"/>'
_ANGLE = f't : angle <value val="{3.141592653589793 / 2}"/>'

# After TRIANGLE, each ends in a point X.
COMMANDS = {
    "foot": "X = Intersect(OrthogonalLine[C, Line[A, B]], Segment[A, B]) @ 2, 0",
    "tool": "X = foot(A, B, C) @ 3, 3",
    "parallels": "X = Intersect(Line[C, Line[A, B]], Line[B, Vector[A, C]]) @ 8, 4",
    "circumcentre": "X = Intersect(LineBisector[A, B], LineBisector[Segment[A, C]]) @ 3, 1",
    "centre": "X = Center(Circle[A, B, C]) @ 3, 1",
    "second meeting": "X = Intersect(Circle[A, B, C], Line[C, Midpoint[A, B]], 2) @ "
    + f"{3 + 9 / 17}, {-36 / 17}",
    "upper meeting": f"X = Intersect(Circle[A, B, C], LineBisector[A, B], 1) @ 3, {1 + _R10}",
    "lower meeting": f"X = Intersect(Circle[A, B, C], LineBisector[A, B], 1) @ 3, {1 - _R10}",
    "two circles": f"X = Intersect(Circle[A, B], Circle[B, A]) @ 3, {-3 * 3**0.5}",
    "incentre": "X = Intersect(AngularBisector[C, A, B], AngularBisector[A, B, C]) "
    + _at(_INCENTRE),
    "excentre": "X = Intersect(AngularBisector[C, A, B], AngularBisector[Line[A, B], Line[B, C]]) "
    + _at(_EXCENTRE),
    "incircle": f"X = Intersect(Incircle[A, B, C], Line[A, B]) @ {_INCENTRE.real}, 0",
    "orthocentre": "X = TriangleCenter(A, B, C, 4) @ 2, 2",
    "centroid": f"p = Polygon(A, B, C); X = Centroid(p) @ {8 / 3}, {4 / 3}",
    "symmedian point": f"X = TriangleCenter(A, B, C, 6) @ {192 / 88}, {144 / 88}",
    "Spieker centre": "X = TriangleCenter(A, B, C, 10) " + _at((8 + 4j - _INCENTRE) / 2),
    "tangent at": "X = Intersect(Tangent[C, Circle[A, B, C]], Line[A, B]) @ -10, 0",
    "tangent from": "c = Circle(A, 2); X = Intersect(Tangent[B, c], c) " + _at(_TOUCH),
    "common tangent": "c = Circle(A, 2); d = Circle(B, 1); X = Intersect(Tangent[c, d], d) "
    + _at(6 + _NORMAL),
    "touching circles": "X = Intersect(Circle[A, 2 * Distance[A, B]], Circle[B, A]) @ 12, 0",
    "compass": f"X = Intersect(Circle[B, Segment[A, C]], Ray[B, A]) @ {6 - 2 * _R5}, 0",
    "geometric mean": "X = Intersect(Circle[A, sqrt(Distance[A, B] * Distance[A, C])], Ray[A, B]) "
    + f"@ {(12 * _R5) ** 0.5}, 0",
    "reflection": "X = Mirror(A, Line[B, C]) @ 6, 6",
    "reflected circle": "X = Center(Mirror[Circle[A, B, C], Line[A, B]]) @ 3, -1",
    "inverse": "X = Mirror(C, Circle[A, B]) @ 3.6, 7.2",
    "inverted line": "X = Center(Mirror[Line[B, C], Circle[A, B]]) @ 3, 3",
    "pole": "X = Polar(Line[B, C], Circle[A, B]) @ 6, 6",
    "polar": "X = Intersect(Polar[C, Circle[A, B]], Line[A, B]) @ 18, 0",
    "rotation": "X = Rotate(C, -90°, A) @ 4, -2",
    "copied angle": "X = Rotate(A, Angle[C, B, A], B) " + _at(6 - 3 * _R2 - 3j * _R2),
    "dilation": "X = Dilate(C, -1.5, B) @ 12, -6",
    "translation": "X = Translate(C, Vector[A, B]) @ 8, 4",
    "sum of points": "X := (A + 2C) / 3 + B - A @ " + f"{6 + 4 / 3}, {8 / 3}",
    "square": "p, a, b, c, d, X = Polygon(A, B, 4) @ 6, 6",
    "side of a polygon": "p, c, a = Polygon(A, B, C); X = Midpoint(a) @ 4, 2",
    "on a segment": "X = Point(Segment[A, B]) @ 1, 0",
    "share of a segment": "X = Point(Segment[A, B], 0.25) @ 1.5, 0",
    "on a ray": "X = Point(Ray[A, C]) @ 3, 6",
    "on an arc": "X = Point(CircumcircleArc[A, C, B]) @ 6, 2",
    "on a semicircle": "X = Point(Semicircle[A, B]) @ 3, 3",
    "on an arc about a centre": "X = Point(CircleArc[A, B, C]) @ 4.8, 3.6",
    "slider as a ratio": f"{_SLIDER}; X = Dilate(C, t, A) @ 0.5, 1",
    "slider as a radius": f"{_SLIDER}; X = Intersect(Circle[A, t], Ray[A, B]) @ 0.25, 0",
    "slider as an angle": f"{_ANGLE}; X = Rotate(C, t, A) @ -4, 2",
    "free line": 'f := y = 1 : line <coords x="0" y="1" z="-1"/>; '
    "X = Intersect(f, Line[B, C]) @ 5, 1",
}
