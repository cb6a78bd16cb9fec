from tgfast.kernels.search.layered_database import Board
from tgfast.kernels.search.tree import Path

class Finder:
    def __init__(self, path: Path, board: Board) -> None:
        """The board is for scratch work."""

    def find(self) -> dict[int, dict[tuple[int, bytes], int]]:
        """By context, smaller ones first: its gains, each with its proof sequence in the path.

        A conjecture is true in the figure and unknown to the path; its proof sequence is 0.
        """
