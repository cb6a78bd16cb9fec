"""Candidates among findings. Their search has removed needless points and judged the statements."""

import heapq
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from tgfast.language.problem import Problem
from tgfast.propose.candidate import Candidate, Profile
from tgfast.propose.definitions import Definitions
from tgfast.propose.known.parts import parts_of
from tgfast.propose.request import Reason, Request
from tgfast.search.settings import SearchSettings
from tgfast.search.streams import searcher_for
from tgfast.store.findings import united_findings
from tgfast.store.records import Finding
from tgfast.system.pool import Pool, WorkerEndedError

_OPEN = 0.3  # a longer search mostly proves it, but takes time
_POLL_SECONDS = 1.0
_INNER = {"excircle": "incircle", "excentre": "incentre"}


def best_findings(
    findings: Iterable[Finding], request: Request, count: int, tally: Counter[Reason]
) -> list[Candidate]:
    """So many of each kind of goal, moving and not, lest a mix lack one. The others are tallied."""
    heaps: dict[tuple[str, bool], list[tuple[float, Finding]]] = defaultdict(list)
    for each in findings:
        if request.symmetries and each.symmetry not in request.symmetries:
            tally[Reason.OTHER_SYMMETRY] += 1
        elif not request.allows(each.goal_kind):
            tally[Reason.OTHER_GOAL] += 1
        else:
            heap = heaps[each.goal_kind, each.is_moving]
            promise = each.merit + request.worth_of(each.effort) - _OPEN * each.is_open
            heapq.heappush(heap, (promise, each))
            if len(heap) > count:
                heapq.heappop(heap)
                tally[Reason.OUTRANKED] += 1
    ranked = sorted((pair for heap in heaps.values() for pair in heap), reverse=True)
    return [candidate_of(each) for _, each in ranked]


def candidate_of(finding: Finding) -> Candidate:
    merits = {"statement": finding.merit} | ({"open": -_OPEN} if finding.is_open else {})
    return Candidate(
        finding._replace(is_open=False),  # under the name that it has once it is proved
        finding.goal_kind,
        finding.is_moving,
        finding.needs_auxiliaries,
        finding.effort,
        merits,
    )


def profile_of(problem: Problem) -> Profile | None:
    """By the kind of each definition, whatever its corners, and with excircles as incircles."""
    part = next(parts_of(problem), None)
    forms: dict[str, str] = {}
    setting, novelties, means = set(), set(), set()
    for point, kind, curves, parents in Definitions(part).points if part else ():
        words = sorted(_INNER.get(word, word) for word in (kind, *curves))
        sources = sorted(forms[parent] for parent in parents if parent in forms)
        forms[point] = f"{' '.join(words)}({', '.join(sources)})"
        if sources:
            novelties.add(forms[point])
            means.update(words)
        else:
            setting.add(forms[point])
    profile = Profile(frozenset(setting), frozenset(novelties), frozenset(means))
    return profile if novelties else None


def search_findings(
    request: Request,
    seconds: float,
    seed: int,
    workers: int,
    announce: Callable[[str], None],
    start: str = "",
) -> list[Finding]:
    """Each worker walks a seed stream, as a rank of `tgfast search --figures contest` would."""
    settings = SearchSettings(
        {("rotational",): "rotation", ("none",): "none"}.get(request.symmetries, "mirror"),  # type: ignore[arg-type]
        start=start,
        figures="contest",
        about=",".join(request.themes),
    )
    searcher_for(settings, seed, 0)  # loads the kernels once for all
    findings: list[Finding] = []
    with Pool() as pool:
        with suppress(OSError):  # those that started must do
            for stream in range(workers):
                pool.start(partial(_walk, settings, seed, stream, seconds))
        if not pool.running:
            findings = [each for some in _walk(settings, seed, 0, seconds) for each in some]
        processes = [worker.process for worker in pool.running]
        while pool.running:
            for worker in pool.ready(_POLL_SECONDS):
                with suppress(WorkerEndedError):
                    findings += pool.receive(worker)
        if lost := sum(bool(each.exitcode) for each in processes):
            announce(f"{lost} of the search's {len(processes)} processes ended early")
    return united_findings(findings)


def _walk(
    settings: SearchSettings, seed: int, stream: int, seconds: float, requests: object = None
) -> Iterator[list[Finding]]:
    searcher, end = searcher_for(settings, seed, stream), time.monotonic() + seconds
    while time.monotonic() < end:
        if findings := searcher.walk().findings:
            yield list(findings)
