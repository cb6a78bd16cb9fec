from collections.abc import Sequence

_Fact = tuple[int, bytes]

class LayeredDatabase:
    """Sets of actions are bit masks. A fact is a predicate's number with the sequence's points."""

    actions: bytes
    figure: bytes
    def __init__(self, stages: int) -> None: ...
    def load(self, actions: bytes, figure: bytes) -> None:
        """Takes another sequence, with nothing of it laid."""

    def lay(self, moves: int, aims: Sequence[_Fact] = (), assumed: Sequence[_Fact] = ()) -> None:
        """Adds a layer and closes, but no further than to the aims. Facts must be true."""

    def lift(self) -> int: ...
    def clear(self) -> int: ...
    def knows(self, fact: _Fact) -> bool: ...
    def proof_sequence(self, fact: _Fact) -> int:
        """0 unless the fact is known."""

    def trace_length(self, fact: _Fact) -> int:
        """0 unless the fact is known. `docs/search.md` defines the count."""

    def leaves(self, moves: int) -> int:
        """Those of the actions on which none of the others is built."""
