def least_form(
    actions: bytes, context: int, auxiliaries: int = 0
) -> tuple[bytes, list[tuple[bytes, bool]]]:
    """The canonical form of two sets of the actions (bit masks), the context first.

    With it come all the renamings that give it: the new number of each old point, and whether the
    figure is reflected.
    """

def construction_of(actions: bytes, points: bytes) -> int:
    """The construction sequence of these points, as a bit mask."""

def defining_points(actions: bytes, centre: int, points: int) -> list[int]:
    """Of the circle (or, for centre -1, the line) that the actions put these points on, if any."""
