"""What a new problem must not repeat: problems in print, the user's own, and earlier sheets."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tgfast.language.problem import Problem
from tgfast.propose.known.index import VARIANT, Index, Match
from tgfast.propose.request import Reason, Rejection


class Precedents:
    def __init__(self, known: Sequence[Path] = (), history: Sequence[Problem] = ()) -> None:
        self._known, self._history = Index.shipped(), Index()
        self.notes = self._known.add_files(known) if known else []
        self._set_before = {each.name for each in history}
        for each in history:
            self._history.add(each.name, each)

    def compare(self, name: str, look: Callable[[Index], Match | None]) -> Rejection | Match | None:
        """Why the problem is not new, or else its nearest known relative."""
        if name in self._set_before or (self._set_before and is_variant(look(self._history))):
            return Rejection(Reason.SET_BEFORE)
        match = look(self._known)
        return Rejection(Reason.KNOWN, match.name) if match and match.is_same else match


def is_variant(match: Match | None) -> bool:
    return match is not None and (match.is_same or match.likeness >= VARIANT)
