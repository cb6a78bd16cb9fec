from tgfast.kernels.search.layered_database import LayeredDatabase
from tgfast.kernels.search.tree import Path

class NewFactFinder:
    def __init__(self, path: Path, scratch: LayeredDatabase) -> None:
        """The database is for scratch work."""

    def find(self) -> dict[int, dict[tuple[int, bytes], int]]:
        """By context, smaller ones first: its new facts, each with its proof sequence in the path.

        A conjecture is true in the figure and unknown to the path; its proof sequence is 0.
        """
