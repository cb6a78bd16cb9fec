from collections.abc import Collection, Sequence

DRAWABLE: frozenset[str]  # the actions that make points from older ones

def draw_figure(actions: bytes, seed: int, margin: float) -> bytes | None:
    """Two doubles a point, or None if this seed's figure does not exist within the margin."""

def locate(figure: bytes, action: bytes) -> list[int] | None:
    """The figure's points on which the action's outputs fall, if they all do."""

def draw_action(
    construction: str, inputs: Sequence[complex], size: float, share: float = 0.5
) -> tuple[complex, ...]:
    """The outputs on any figure of this size, or none unless their curves cross clearly.

    Then they exist in every figure nearby. A free point goes `share` of its way.
    """

def are_clear(outputs: Sequence[complex], others: Collection[complex], size: float) -> bool: ...
