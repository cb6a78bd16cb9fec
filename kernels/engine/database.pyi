from collections.abc import Sequence
from typing import TypeAlias

# Coefficients with the numbers of their points. Three points are log |sin|.
_Terms: TypeAlias = Sequence[tuple[int, Sequence[int]]]

MODULUS: int
FIRST_DIAMETER: int  # in the log table, the variables from here on are circumdiameters
HANDLERS: tuple[str, ...]

class Database:
    """Points scaled to unit size, and what is known of them. Tables are numbered as in `rows`."""

    depth: int
    point_count: int
    capacity: int
    entry_count: int
    def __init__(self, capacity: int, full: bool) -> None: ...
    @property
    def overflowed(self) -> bool:
        """Whether something was dropped for want of room. What is known is still true."""

    def limit_inversions(self, point_count: int) -> None:
        """Leaves later points out of the search for inversions, which takes n⁴ steps."""

    def add_point(self, x: float, y: float) -> None: ...
    def apart(self, a: int, b: int) -> bool: ...
    def crossing(self, a: int, b: int, c: int, d: int) -> bool: ...
    def line_number(self, a: int, b: int) -> int:
        """The same for all segments that are known to lie on one line."""

    def distance(self, a: int, b: int) -> float: ...
    def fingerprint(self, index: int, a: int, b: int) -> int:
        """A sum of segments' fingerprints is 0 modulo MODULUS if the table knows it is constant."""

    def clockwise(self, a: int, b: int, c: int) -> bool: ...
    def seed(self, rule: int, points: Sequence[int]) -> int:
        """Adds a given predicate and returns its entry."""

    def has_seed(self, rule: int, points: Sequence[int]) -> bool:
        """Whether such a predicate is known already."""

    def seed_rows(self, rows: Sequence[tuple[int, _Terms]]) -> int:
        """Adds any given fact, as rows with their tables, and returns its entry."""

    def add_seed_goal(self, rule: int, points: Sequence[int]) -> bool:
        """Adds a predicate as goals, unless it has points that coincide."""

    def add_goal(self, choices: Sequence[tuple[int, _Terms]]) -> None:
        """`close` stops once it knows one row of each goal. Goals outlive `pop`."""

    def close(self, stages: int, deadline: float = ..., stop_at_goals: bool = True) -> bool:
        """Whether the goals were reached. The deadline is a reading of time.monotonic."""

    def push(self) -> None: ...
    def pop(self) -> None: ...
    def knows(self, index: int, row: _Terms) -> bool:
        """Whether the row is known to be constant."""

    def explain(self, index: int, row: _Terms) -> list[tuple[int, int]]:
        """The entries whose rows add up to a known row, with their weights modulo MODULUS."""

    def entry(self, index: int) -> tuple[int, list[int], int, int]:
        """The rule (-1 for given rows), its points, and its p and q."""

    def rows(self, index: int) -> tuple[list[int], list[int], list[int]]:
        """A table's rows, end to end: each term's variable and residue, and where rows start."""

    def lines(self) -> list[list[int]]: ...
    def circles(self) -> list[list[int]]: ...
    def open_lines(self) -> list[list[int]]: ...
    def open_circles(self) -> list[list[int]]: ...
    def merges(self) -> list[int]:
        """The entries that show two points to be the same."""

    def groups(self, handler: str) -> list[list[list[tuple[int, int, int]]]]:
        """For each group that the figure shows, the classes that the database knows."""

    def contents(self) -> list[object]:
        """The whole state, to compare with another."""
