from tgfast.kernels.search.layered_database import LayeredDatabase

class Path(LayeredDatabase):
    """Its database always has all of its actions, one layer a step."""

    order: int
    max_actions: int
    seed: int
    step_count: int
    symmetry_map: bytes
    def __init__(self, stages: int, order: int, max_actions: int, margin: float = 1) -> None: ...
    @property
    def lengths(self) -> list[int]:
        """The number of actions after each step."""

    @property
    def keys(self) -> list[int]:
        """A hash of the actions after each step."""

    def begin(self, seed: int) -> None:
        """Goes to the root, on the figure of this seed."""

    def branch_from(self, path: Path, moves: int) -> bytes:
        """Takes a context of the path, with its circles, as the root. Returns the new numbers."""

    def take(self, action: bytes) -> bool:
        """Takes the action and its partners, if it is a child."""

    def force(self, action: bytes) -> bool:
        """Takes them if they can be drawn, in whatever order. Any action may come next."""

    def least_name(self, action: bytes) -> bytes: ...
    def undo(self) -> int: ...
    def children(self) -> list[bytes]: ...
