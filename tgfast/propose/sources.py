"""The candidates of a store or of a search, in rounds: the next is drawn if one is not enough."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tgfast.propose.candidate import Candidate
from tgfast.propose.contest import best_findings
from tgfast.propose.paper.inspection import inspected
from tgfast.propose.paper.rubric import leaders
from tgfast.propose.request import Reason, Request
from tgfast.store.merge import merge
from tgfast.store.reading import Store
from tgfast.store.records import Finding

# How many problems the first round has: so many, and so many more for each place on the sheet.
_FIRST, _FIRST_A_PLACE = 4000, 200
_GROWTH = 4
_SORTS_OF_FINDING = 10  # about so many share a round


class Source:
    def __init__(
        self, findings: Callable[[], Iterable[Finding]], store: Store | None = None
    ) -> None:
        self._findings, self._store = findings, store
        self._sifted: Counter[Reason] = Counter()
        self._inspected: Counter[Reason] = Counter()

    @property
    def rejections(self) -> Counter[Reason]:
        """Of all its problems that are not among the candidates so far."""
        return self._sifted + self._inspected

    def rounds(self, request: Request) -> Iterator[list[Candidate]]:
        seen: set[str] = set()
        for number in count():
            size = (_FIRST + _FIRST_A_PLACE * request.count) * _GROWTH**number
            self._sifted = Counter()
            found = best_findings(
                self._findings(), request, size // _SORTS_OF_FINDING, self._sifted
            )
            stored = (
                leaders(self._store, request, size, self._sifted) if self._store is not None else []
            )
            outcomes = [
                *(each for each in found if each.stored.name not in seen),
                *(inspected(each, request) for each in stored if each.name not in seen),
            ]
            seen.update(each.name for each in (*stored, *(one.stored for one in found)))
            self._inspected.update(each for each in outcomes if isinstance(each, Reason))
            yield [each for each in outcomes if isinstance(each, Candidate)]
            if not self._sifted[Reason.OUTRANKED]:
                return


@contextmanager
def stored_source(path: Path) -> Iterator[Source]:
    """A run's folder is first merged."""
    with TemporaryDirectory(prefix="tgfast-") as scratch:
        if path.is_dir():
            merge([path], whole := Path(scratch, "store.h5"))
            path = whole
        with Store(path) as store:
            yield Source(store.findings, store)
