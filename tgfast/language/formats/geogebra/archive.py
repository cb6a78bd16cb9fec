"""From the bytes of a .ggb file to the steps of its construction, and the user's own tools.

Only two members of the archive are opened. Scripts, images and outside entities never are.
"""

import io
import math
import zipfile
import zlib
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from tgfast.language.errors import InputError
from tgfast.language.limits import (
    MAX_COORDINATE,
    MAX_DRAWING_BYTES,
    MAX_DRAWING_DEPTH,
    MAX_DRAWING_OBJECTS,
    MAX_DRAWING_TAGS,
)

DRAWING, _TOOLS = "geogebra.xml", "geogebra_macro.xml"
_BAD_ARCHIVE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError),
    *(NotImplementedError, RuntimeError, ValueError),
)


class Saved(NamedTuple):
    """What GeoGebra computed for an object."""

    type: str = ""
    is_visible: bool = False
    coordinates: tuple[float, ...] = ()  # homogeneous, of a point or a line
    matrix: tuple[float, ...] = ()  # of a conic: x², y², 1, xy/2, x/2, y/2
    value: tuple[float, ...] = ()  # of a number
    is_extended: bool = False  # a segment, ray or arc that is met beyond its ends too

    @property
    def place(self) -> complex | None:
        """Of a point that is defined and finite."""
        if self.type != "point" or not self.coordinates or not self.coordinates[2]:
            return None
        x, y, z = self.coordinates
        return complex(x / z, y / z) if abs(x / z) + abs(y / z) < MAX_COORDINATE else None


class Step(NamedTuple):
    """A command; or an expression, which is its only input; or a free object, which has none."""

    outputs: tuple[str, ...]
    command: str = ""
    inputs: tuple[str, ...] = ()


@dataclass
class Construction:
    steps: list[Step] = field(default_factory=list)
    saved: dict[str, Saved] = field(default_factory=dict)
    inputs: tuple[str, ...] = ()  # of a tool
    outputs: tuple[str, ...] = ()


def read_archive(data: bytes, file: str) -> tuple[Construction, dict[str, Construction]] | None:
    """The drawing and its tools by name. None for an archive of another kind."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if DRAWING not in archive.namelist():
            return None
        members = [_member(archive, name, file) for name in (DRAWING, _TOOLS)]
    except InputError:
        raise
    except _BAD_ARCHIVE:
        if DRAWING.encode() not in data:
            return None
        raise InputError(f"{file} is a GeoGebra file, but it is damaged or encrypted") from None
    drawing = _parsed(members[0], file)
    if (construction := drawing.find("construction")) is None:
        raise InputError(f"{file} holds no construction")
    tools = {}
    for root in (drawing, *([_parsed(members[1], file)] if members[1] else [])):
        for macro in root.findall("macro"):
            if (body := macro.find("construction")) is not None:
                tool = tools[macro.get("cmdName", "")] = _construction(body, file)
                tool.inputs = _listed(macro.find("macroInput"))
                tool.outputs = _listed(macro.find("macroOutput"))
    return _construction(construction, file), tools


def _member(archive: zipfile.ZipFile, name: str, file: str) -> bytes:
    if name not in archive.namelist():
        return b""
    # The other methods unpack a whole block at once, however large. GeoGebra uses none of them.
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise NotImplementedError
    with archive.open(name) as stream:
        text = stream.read(MAX_DRAWING_BYTES + 1)
    if len(text) > MAX_DRAWING_BYTES:
        limit = f"{MAX_DRAWING_BYTES >> 20} MiB"
        raise InputError(f"{file}: {name} unpacks to over the limit of {limit}")
    return text


class _LimitedBuilder(TreeBuilder):
    _depth = _count = 0

    def start(self, tag: str, attrs: dict[str, str]) -> Element:
        self._depth += 1
        self._count += 1
        if self._depth > MAX_DRAWING_DEPTH:
            raise InputError(f"is nested deeper than the limit of {MAX_DRAWING_DEPTH}")
        if self._count > MAX_DRAWING_TAGS:
            raise InputError(f"has more than the limit of {MAX_DRAWING_TAGS:,} tags")
        return super().start(tag, attrs)

    def end(self, tag: str) -> Element:
        self._depth -= 1
        return super().end(tag)


def _parsed(text: bytes, file: str) -> Element:
    parser = DefusedXMLParser(target=_LimitedBuilder(), forbid_dtd=True)
    try:
        parser.feed(text)
        root: Element = parser.close()
        return root
    except InputError as error:
        cause = error.cause
    except DefusedXmlException:
        cause = "declares a document type or entities, which GeoGebra never writes"
    except (ParseError, LookupError, ValueError) as error:
        cause = f"is damaged: {error}"
    raise InputError(f"{file}: its XML {cause}")


def _construction(body: Element, file: str) -> Construction:
    made, labels = Construction(), set[str]()
    for tag in body:
        label = tag.get("label", "")
        if tag.tag == "command":
            step = Step(
                _listed(tag.find("output")), tag.get("name") or "?", _listed(tag.find("input"))
            )
        elif tag.tag == "expression":
            step = Step((label,), "", (tag.get("exp", ""),))
        elif tag.tag == "element":
            made.saved.setdefault(label, _saved(tag))
            if label in labels:
                continue
            step = Step((label,))
        else:
            continue
        made.steps.append(step)
        labels.update(step.outputs)
        if max(len(labels), len(made.steps)) > MAX_DRAWING_OBJECTS:
            raise InputError(f"{file} has more than the limit of {MAX_DRAWING_OBJECTS:,} objects")
    return made


def _listed(tag: Element | None) -> tuple[str, ...]:
    """The attributes a0, a1, …, which XML may give in any order."""
    found: list[str] = []
    while tag is not None and (each := tag.get(f"a{len(found)}")) is not None:
        found.append(each)
    return (*found,)


def _saved(element: Element) -> Saved:
    def numbers(tag: str, *keys: str) -> tuple[float, ...]:
        if (found := element.find(tag)) is None:
            return ()
        return tuple(_number(found.get(key, "1" * (key == "z"))) for key in keys)

    return Saved(
        element.get("type", ""),
        element.find("show[@object='false']") is None,
        numbers("coords", "x", "y", "z"),
        numbers("matrix", *(f"A{at}" for at in range(6))),
        numbers("value", "val"),
        element.find("outlyingIntersections[@val='true']") is not None,
    )


def _number(text: str) -> float:
    try:
        return number if abs(number := float(text)) < MAX_COORDINATE else math.nan
    except ValueError:
        return math.nan
