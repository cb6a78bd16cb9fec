"""Fills a sheet, one problem at a time. Only the problem in the lead gets the next, dearer test."""

from bisect import insort
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeAlias

from tgfast.errors import TaskError, is_lack_of_memory
from tgfast.language import InputError
from tgfast.propose.candidate import Candidate
from tgfast.propose.known.index import Index, Match
from tgfast.propose.mix import Mix
from tgfast.propose.precedents import Precedents, is_variant
from tgfast.propose.request import Reason, Rejection, Request
from tgfast.propose.sources import Source
from tgfast.propose.trials import Proposal, screen, solve
from tgfast.system.lookahead import Lookahead
from tgfast.system.progress import Progress

# A solved problem is set although an unsolved one promises so much more: solving seldom raises a
# merit. The margin grows with each proof that is sought for one place, so the search for it ends.
_MARGIN, _MARGIN_A_PROOF = 0.5, 0.4
_KINSHIP = 3.0  # the merit that its likeness to a problem on the sheet costs
_FORESIGHT = 256  # candidates among which spare workers look for something to do


class _Failure(NamedTuple):
    error: Exception


_Outcome: TypeAlias = Candidate | Proposal | Rejection | _Failure


@dataclass
class Sheet:
    proposals: list[Proposal] = field(default_factory=list)  # the easiest first
    rejections: Counter[Reason] = field(default_factory=Counter)  # of all the store's others
    known: list[str] = field(default_factory=list)  # the known problems that were met
    bugs: dict[str, str] = field(default_factory=dict)  # why there is no checked proof, by name


class _Task(NamedTuple):
    candidate: Candidate
    is_screened: bool = False


def propose(
    source: Source,
    request: Request,
    precedents: Precedents,
    workers: int = 1,
    progress: Progress | None = None,
) -> Sheet:
    """There may be fewer problems than were asked for, but only once all have been tested."""
    test = partial(_test, request=request, precedents=precedents)
    with Lookahead(test, partial(Rejection, Reason.UNCHECKED), workers) as tests:
        selection = _Selection(request, tests, progress or Progress(request.count))
        for candidates in source.rounds(request):
            selection.fill(candidates)
            if len(selection.sheet.proposals) == request.count:
                break
    sheet = selection.sheet
    sheet.proposals.sort(key=lambda proposal: proposal.candidate.effort)
    sheet.rejections += source.rejections
    return sheet


def _test(task: _Task, request: Request, precedents: Precedents) -> _Outcome:
    """An error counts only if the selection comes to ask for this test."""
    try:
        if task.is_screened:
            return solve(task.candidate, request, precedents)
        return screen(task.candidate, request, precedents)
    except Exception as error:
        if isinstance(error, InputError | ImportError) or is_lack_of_memory(error):
            return _Failure(error)
        return Rejection(Reason.UNCHECKED, str(TaskError.from_exception(error)))


class _Selection:
    def __init__(
        self, request: Request, tests: Lookahead[_Task, _Outcome], progress: Progress
    ) -> None:
        self.sheet = Sheet()
        self._request, self._tests, self._progress = request, tests, progress
        progress.begin("choosing")
        self._waiting: list[_Task] = []  # the best last
        self._solved: list[Proposal] = []
        self._chosen: list[Candidate] = []
        self._mix, self._index = Mix([], request), Index()
        self._matches: dict[Candidate, Match | None] = {}  # on the sheet as it stands

    def fill(self, candidates: list[Candidate]) -> None:
        self._waiting = sorted(map(_Task, reversed(candidates)), key=self._promise)
        margin = _MARGIN
        while len(self._chosen) < self._request.count and (self._waiting or self._solved):
            best = max(self._solved, key=self._worth, default=None)
            if best and not (
                self._waiting and self._promise(self._waiting[-1]) > self._worth(best) + margin
            ):
                self._set(best)
                margin = _MARGIN
                self._progress.begin("choosing")
            elif self._advance(self._waiting.pop()):
                margin += _MARGIN_A_PROOF
                self._progress.show_tries(0)
        self.sheet.rejections[Reason.OUTRANKED] += len(self._waiting) + len(self._solved)

    def _worth(self, proposal: Proposal) -> float:
        return self._merit(proposal.candidate)

    def _promise(self, task: _Task) -> float:
        return self._merit(task.candidate) + self._request.prospect_of(task.candidate.effort)

    def _merit(self, candidate: Candidate) -> float:
        merit = sum(candidate.merits.values()) + self._request.worth_of(candidate.effort)
        if match := self._match(candidate):
            merit -= _KINSHIP * match.likeness
        if own := candidate.profile:
            merit -= sum(own.monotony(each.profile) for each in self._chosen if each.profile)
        return merit + self._mix.worth_of(candidate)

    def _advance(self, task: _Task) -> bool:
        """Says whether a proof was sought."""
        if reason := self._repeat(task.candidate):
            self.sheet.rejections[reason] += 1
            return False
        match outcome := self._tests.get(task, self._likely):
            case _Failure(error):
                raise error
            case Rejection(reason, detail):
                self.sheet.rejections[reason] += 1
                if reason is Reason.UNCHECKED:
                    self.sheet.bugs[task.candidate.stored.name] = detail
                elif reason is Reason.KNOWN and detail not in self.sheet.known:
                    self.sheet.known.append(detail)
                if reason in (Reason.KNOWN, Reason.SET_BEFORE):
                    return False
            case Proposal():
                self._solved.append(outcome)
            case Candidate():
                insort(self._waiting, _Task(outcome, is_screened=True), key=self._promise)
        return task.is_screened

    def _likely(self) -> Iterator[_Task]:
        for task in islice(reversed(self._waiting), _FORESIGHT):
            screened = self._tests.done.get(task)
            step = _Task(screened, is_screened=True) if isinstance(screened, Candidate) else task
            if step not in self._tests.done and not self._repeat(step.candidate):
                yield step

    def _set(self, proposal: Proposal) -> None:
        self._solved.remove(proposal)
        self._chosen.append(chosen := proposal.candidate)
        merits = chosen.merits | {"proof": self._request.worth_of(chosen.effort)}
        self.sheet.proposals.append(replace(proposal, candidate=replace(chosen, merits=merits)))
        if len(self._chosen) == self._request.count:
            return
        self._index.add(chosen.stored.name, chosen.stored.problem().without_auxiliaries())
        self._mix, self._matches = Mix(self._chosen, self._request), {}
        self._waiting.sort(key=self._promise)
        for other in list(self._solved):
            if reason := self._repeat(other.candidate):
                self._solved.remove(other)
                self.sheet.rejections[reason] += 1

    def _match(self, candidate: Candidate) -> Match | None:
        if candidate.fingerprint and candidate not in self._matches:
            self._matches[candidate] = self._index.lookup(candidate.fingerprint)
        return self._matches.get(candidate)

    def _repeat(self, candidate: Candidate) -> Reason | None:
        own, profiles = candidate.profile, (each.profile for each in self._chosen)
        if own and any(each and own.is_variant_of(each) for each in profiles):
            return Reason.VARIANT
        if (match := self._match(candidate)) and is_variant(match):
            return Reason.REPEAT if match.is_same else Reason.VARIANT
        return None
