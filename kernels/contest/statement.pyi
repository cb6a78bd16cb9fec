from collections.abc import Sequence
from enum import IntEnum

MOST_GIVEN_OBJECTS: int
MODEL_COUNT: int

class Claim(IntEnum):
    ON = 0
    TANGENT = 1
    PERP = 2
    PARA = 3
    EQUAL = 4
    COAXAL = 5
    FIXED_POINT = 6
    FIXED_LINE = 7
    FIXED_CIRCLE = 8

class Opening:
    size: int
    corners: int
    order: int
    labellings: list[tuple[int, ...]]
    def __init__(
        self,
        ops: Sequence[int],
        models: Sequence[Sequence[tuple[complex, ...]]],
        corners: int,
        images: Sequence[int],
        labellings: Sequence[tuple[int, ...]],
    ) -> None: ...

class Statement:
    opening: Opening
    steps: list[tuple[int, ...]]
    goal: tuple[int, ...]
    def __init__(
        self, opening: Opening, steps: Sequence[tuple[int, ...]], goal: tuple[int, ...]
    ) -> None: ...
    def is_true(self) -> bool: ...
    def is_true_loosely(self) -> bool: ...
    def slide(self) -> tuple[int, int | tuple[int, ...] | None] | None: ...
    def key(self) -> int: ...
    def figure(self, model: int) -> list[tuple[complex, float, float]]: ...
    def roomiest(self) -> tuple[float, int]: ...
