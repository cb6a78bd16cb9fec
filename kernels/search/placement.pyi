def draw_figure(actions: bytes, seed: int, margin: float) -> bytes | None:
    """Two doubles a point, or None if this seed's figure does not exist within the margin."""

def locate(figure: bytes, action: bytes) -> list[int] | None:
    """The figure's points on which the action's outputs fall, if they all do."""
