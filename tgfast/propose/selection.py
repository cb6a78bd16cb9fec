"""Fills a sheet, one problem at a time. Only the problem in the lead gets the next, dearer test."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from tgfast.propose.candidate import Candidate, Proposal
from tgfast.propose.easiest_proof import effort_of
from tgfast.propose.known.library import Library
from tgfast.propose.paper.rubric import leaders
from tgfast.propose.request import Reason, Request
from tgfast.store.merge import merge
from tgfast.store.reading import Store

# How many problems get each test: so many, and so many more for each place on the sheet.
_INSPECTED, _INSPECTED_A_PLACE = 4000, 200
_SOLVED, _SOLVED_A_PLACE = 10, 3


@dataclass
class Sheet:
    proposals: list[Proposal] = field(default_factory=list)  # the easiest first
    rejections: Counter[Reason] = field(default_factory=Counter)  # of all the store's others
    bugs: dict[str, str] = field(default_factory=dict)  # why there is no checked proof, by name


def propose(source: Path, request: Request, library: Library) -> Sheet:
    """The best problems of a store or a run's folder. There may be fewer than were asked for."""
    sheet, candidates = Sheet(), []
    with TemporaryDirectory(prefix="tgfast-") as scratch:
        if source.is_dir():  # a run's folder is first merged
            merge([source], whole := Path(scratch, "store.h5"))
            source = whole
        with Store(source) as store:
            count = _INSPECTED + _INSPECTED_A_PLACE * request.count
            promising = leaders(store, request, count, sheet.rejections)
    for stored in promising:
        candidate = Candidate(stored, request)
        if reason := candidate.inspect():
            sheet.rejections[reason] += 1
        else:
            candidates.append(candidate)
    _fill(sheet, candidates, request, library)
    sheet.proposals.sort(key=lambda proposal: effort_of(proposal.proof))
    sheet.rejections = +sheet.rejections
    return sheet


def _fill(sheet: Sheet, candidates: list[Candidate], request: Request, library: Library) -> None:
    monotony, set_already = dict.fromkeys(candidates, 0.0), Library.load(classical=False)
    proofs_left = _SOLVED + _SOLVED_A_PLACE * request.count

    def reject(candidate: Candidate, reason: Reason | None) -> None:
        if reason:
            sheet.rejections[reason] += 1
            del monotony[candidate]

    while monotony and len(sheet.proposals) < request.count:
        best = max(monotony, key=lambda each: sum(each.merits.values()) - monotony[each])
        if not (best.proposal or proofs_left):
            for unsolved in [each for each in monotony if not each.proposal]:
                reject(unsolved, Reason.OUTRANKED)
        elif not best.is_screened:
            reject(best, best.screen(library))
        elif not best.proposal:
            proofs_left -= 1
            reject(best, reason := best.solve())
            if reason is Reason.UNCHECKED:
                sheet.bugs[best.stored.name] = best.complaint
        elif set_already.match(problem := best.stored.problem().without_auxiliaries()):
            reject(best, Reason.REPEAT)
        else:
            sheet.proposals.append(best.proposal)
            set_already.add(problem)
            del monotony[best]
            for other in list(monotony):
                monotony[other] += other.profile.monotony(best.profile)
                reject(other, Reason.VARIANT if other.profile.is_variant_of(best.profile) else None)
    sheet.rejections[Reason.OUTRANKED] += len(monotony)
