"""What the page and the server say to each other. `page/types.d.ts` has the same, for the page."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from tgfast.language.problem import MAX_POINTS

MOST_CHARACTERS = 100_000
_FAR = 1e100  # the language's limit on a coordinate

Text: TypeAlias = Annotated[str, Meta(max_length=MOST_CHARACTERS)]
Coordinate: TypeAlias = Annotated[float, Meta(ge=-_FAR, le=_FAR)]
Place: TypeAlias = tuple[Coordinate, Coordinate]
Places: TypeAlias = Annotated[dict[str, Place], Meta(max_length=MAX_POINTS)]
Pixels: TypeAlias = Annotated[float, Meta(ge=1, le=20_000)]
Kind: TypeAlias = Literal["point", "line", "circle"]


class Sketch(Struct):
    text: Text  # in the native language
    places: Places = {}
    hidden: list[str] = []  # names, and the terms of curves that have none


class View(Struct):
    width: Pixels
    height: Pixels
    centre: Place = (0, 0)
    scale: Annotated[float, Meta(gt=1 / _FAR, lt=_FAR)] = 250  # pixels a unit


class Subject(Struct):
    """What a fact is about."""

    fact: str = ""  # as a goal, if it needs no further points
    lines: list[list[str]] = []  # each by two points, or by its name
    circles: list[tuple[str | None, list[str]]] = []  # each by its centre, or three points
    points: list[str] = []


class Pick(Struct):
    """A click, with what lay under it; or something typed."""

    at: Place | None = None
    point: str | None = None
    curves: list[str] = []  # their terms, the nearest first
    number: str | None = None


# Requests


class Opening(Struct):
    name: str
    content: bytes
    choice: Annotated[int, Meta(ge=0)] | None = None  # among several problems


class Look(Struct):
    sketch: Sketch
    view: View
    fits: bool = False  # whether the view is to be chosen anew


class Drag(Struct):
    sketch: Sketch
    view: View
    point: str
    to: Place
    subject: Subject | None = None


class Lighting(Struct):
    sketch: Sketch
    view: View
    subject: Subject


class Step(Struct):
    sketch: Sketch
    view: View
    tool: str
    picks: Annotated[list[Pick], Meta(max_length=12)]
    is_mirrored: bool = False


class Edit(Struct):
    sketch: Sketch
    name: str = ""
    words: Text = ""  # the new name, or the clause to add


class Discovery(Struct):
    sketch: Sketch
    known: list[str] | None = None  # the names before the last step; None for the whole figure


class Claim(Struct):
    sketch: Sketch
    view: View
    claim: Text = ""  # with none, the text's own goals are meant


class Export(Struct):
    sketch: Sketch
    suffix: Literal["svg", "pdf", "asy", "tex"]


class Report(Struct):
    sketch: Sketch
    suffix: Literal["html", "tex"]
    claim: Text = ""


class Posed(Struct):
    """A proved problem, for a sheet."""

    text: Text  # with the auxiliaries of its proof
    statement: Text
    difficulty: Text = ""


class Sheet(Struct):
    title: Text = "Geometry problems"
    problems: Annotated[list[Posed], Meta(max_length=100)] = []


class Printing(Struct):
    sheet: Sheet
    suffix: Literal["html", "tex"]
    with_solutions: bool


class Search(Struct):
    sketch: Sketch
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 0
    difficulty: Literal["", "easy", "medium", "hard"] = ""


# Answers


class Ink(Struct):
    path: str  # for SVG
    role: str


class Spot(Struct):
    name: str
    at: Place
    role: str
    is_free: bool = False


class Caption(Struct):
    at: Place
    role: str
    base: str
    subscript: str
    primes: int
    is_size: bool
    point: str | None


class Target(Struct):
    """A line or circle that can be clicked."""

    term: str  # how a step speaks of it
    name: str | None
    kind: Kind
    path: str
    is_whole: bool  # a line that runs across the view


class Picture(Struct):
    """Its places are in points of a page, whose origin and scale say where it lies."""

    origin: Place
    scale: float
    areas: list[str]
    strokes: list[Ink]
    spots: list[Spot]
    captions: list[Caption] = []
    targets: list[Target] = []


class Thing(Struct):
    name: str
    kind: Kind
    definition: str
    term: str


class Figure(Struct):
    places: Places
    view: View
    picture: Picture
    things: list[Thing] = []
    has_goal: bool = False
    light: Picture | None = None
    hindrance: str = ""  # why a dragged point went no further


class File(Struct):
    content: bytes
