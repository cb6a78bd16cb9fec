"""The colours and widths in which every format draws a scene."""

from typing import NamedTuple

from tgfast.report.picture.scene import Stroke
from tgfast.report.picture.sketch import Role

DASHES = (3.5, 2.5)


class Pen(NamedTuple):
    colour: str
    width: float
    is_dashed: bool = False

    @property
    def rgb(self) -> tuple[float, ...]:
        return tuple(round(value / 255, 3) for value in bytes.fromhex(self.colour[1:]))


# They differ in weight too, for a printer without colour.
PENS: dict[Role, Pen] = {
    "goal": Pen("#c62828", 1.35),
    "given": Pen("#1a1a1a", 0.75),
    "guide": Pen("#8a8a8a", 0.5),
    "auxiliary": Pen("#1d5fb4", 0.7, is_dashed=True),
}
TINT = Pen("#f9dcdc", 0)
_MARK_WIDTH = 0.6


def pen_of(stroke: Stroke) -> Pen:
    pen = PENS[stroke.role]
    return Pen(pen.colour, _MARK_WIDTH) if stroke.is_mark else pen
