"""Sketches in format 1, which every later version must open. It is never made again."""

from pathlib import Path

import pytest

from tgfast.sketchpad.board import Board
from tgfast.sketchpad.drawing import problem_of
from tgfast.sketchpad.shelf import Shelf


def test_a_sketch_opens_with_its_places_its_past_and_the_sheet():
    shelf = Shelf(Path(__file__).parent / "sketches_1")
    (listed,) = shelf.listing()
    work = shelf.work(listed.key)
    assert [len(Board.of(each.drawn).points) for each in work.past] == [0, 3, 3, 4, 5, 6]
    points = Board.of(work.now.drawn).points
    assert all(points[name] == pytest.approx(work.now.drawn.places[name]) for name in "ABCPDEF")
    assert [problem_of(each.text).name for each in shelf.sheet().problems] == ["midline"]
