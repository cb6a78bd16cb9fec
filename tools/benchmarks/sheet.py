"""The sections of `make bench` that measure the sheet of problems and its bands of difficulty."""

import json
import re
import subprocess
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import correlation, median
from typing import Any

from benchmarks import jobs
from benchmarks.suite import IMO, LARGER, RECENT, Suite
from tgfast.checker import ProofError, check_saved
from tgfast.cli.bench.tables import duration, table
from tgfast.language.formats.folders import Entry
from tgfast.language.problem import Problem
from tgfast.propose.easiest_proof import easiest_proof
from tgfast.propose.request import BANDS, band_of
from tgfast.prover.pipeline import prove
from tgfast.prover.result import Result
from tgfast.prover.shortening import price_of, shorten

_CORES = 2
_TRIAL_SECONDS = 10
_TIME_LIMIT = 20  # with less, a busy machine leaves the hardest problems out
_SEEDS = (0, 1, 2)
_SHORTENING_SECONDS = 60

_CONTEST = re.compile(r"(?:(?:translated_)?imo[ _])?(\d{4})[ _]p([1-6])", re.IGNORECASE)
_SHORTLIST = re.compile(r"imo_sl_(\d{4})_g(\d)[a-c]?(?:_part\d)?$")
_POSITIONS = ("P1, P4", "P2, P5", "P3, P6")
_Label = tuple[int, int]  # a year and a number


def calibration(suite: Suite) -> list[str]:
    """The effort of the easiest proof, against a problem's place in the IMO or its shortlist"""
    larger = suite.outside_set(LARGER)
    sets = (suite.outside_set(IMO), suite.outside_set(RECENT), larger, suite.own_set())
    contest, missed = _proofs(suite, labelled(sets, _CONTEST))
    shortlist, also_missed = _proofs(suite, labelled([larger], _SHORTLIST))
    levels = [(number - 1) % len(_POSITIONS) for _, number in contest]
    rows = []
    for level, position in enumerate(_POSITIONS):
        pairs = zip(levels, contest.values(), strict=True)
        if efforts := sorted(price_of(proof) for each, proof in pairs if each == level):
            bands = Counter(map(band_of, efforts))
            spread = (f"{each:.0f}" for each in (efforts[0], median(efforts), efforts[-1]))
            rows.append((position, len(efforts), *spread, *(bands[b] for b in (None, *BANDS))))
    correlations = [
        (title, len(proofs), unproved, _correlation(places, proofs.values()))
        for title, places, proofs, unproved in (
            ("position in the IMO", levels, contest, missed),
            ("shortlist number", [number for _, number in shortlist], shortlist, also_missed),
        )
    ]
    return [
        table(("position", "n", "least effort", "median", "greatest", "too short", *BANDS), rows),
        table(("Spearman's ρ with", "n", "unproved", "effort"), correlations),
        _spread(suite),
    ]


def _spread(suite: Suite) -> str:
    """How far the price of a solution depends on the seed."""
    ratios, limit = [], suite.limit(_TIME_LIMIT)
    for entry in suite.outside_set(IMO):
        if isinstance(entry, Problem):
            bare = entry.without_auxiliaries()
            proofs = [prove(bare, time_limit=limit, seed=seed, search="figure") for seed in _SEEDS]
            if all(proof.has_proof for proof in proofs):
                prices = [price_of(shorten(proof, _SHORTENING_SECONDS)) for proof in proofs]
                ratios.append(max(prices) / min(prices) if min(prices) else 1)
    close = sum(ratio < 1.1 for ratio in ratios)
    figures = (len(ratios), f"{median(ratios or [1]):.2f}", close, f"{max(ratios, default=1):.2f}")
    headings = (
        f"solved under {len(_SEEDS)} seeds",
        "median of dearest / cheapest",
        "under 1.1",
        "most",
    )
    return table(headings, [figures])


def labelled(
    sets: Iterable[Sequence[Entry]], pattern: re.Pattern[str]
) -> dict[_Label, list[Problem]]:
    """Each problem once, as the parts that the first set to have it gives."""
    found: dict[_Label, list[Problem]] = {}
    for entries in sets:
        parts = defaultdict(list)
        for entry in entries:
            if isinstance(entry, Problem) and (named := pattern.match(entry.name)):
                parts[int(named[1]), int(named[2])].append(entry)
        found = parts | found
    return found


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float | None:
    """Spearman's, with equal values sharing their ranks. None if either never varies."""
    if len(set(first)) < 2 or len(set(second)) < 2:
        return None
    ranks = (
        [sum(other < value for other in values) + values.count(value) / 2 for value in values]
        for values in (first, second)
    )
    return correlation(*ranks)


def _proofs(
    suite: Suite, problems: dict[_Label, list[Problem]]
) -> tuple[dict[_Label, Result], int]:
    """The hardest part of each problem that is solved in full, and how many are not."""
    hardest, limit = {}, suite.limit(_TIME_LIMIT)
    for label, parts in problems.items():
        proofs = [easiest_proof(part.without_auxiliaries(), limit) for part in parts]
        suite.faults += [f"{proof.name}: {proof.message}" for proof in proofs if proof.rejected]
        if all(proof.has_proof for proof in proofs):
            hardest[label] = max(proofs, key=price_of)
    return hardest, len(problems) - len(hardest)


def _correlation(places: Sequence[int], proofs: Iterable[Result]) -> str:
    value = rank_correlation(places, [*map(price_of, proofs)])
    return "" if value is None else f"{value:.2f}"


def sheet(suite: Suite) -> list[str]:
    """The search and the sheet of `make propose`"""
    top = min(10, suite.most_problems or 10)
    options = [
        "--top",
        top,
        "--workers",
        _CORES,
        "--json",
        "--out",
        jobs.new_folder() / "sheet.html",
    ]
    options += ["--seconds", _TRIAL_SECONDS] if suite.is_trial else []
    start = time.perf_counter()
    done = subprocess.run(jobs.command("propose", *options), capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode:
        suite.faults.append(f"`tgfast propose` failed: {done.stderr[-500:].strip()}")
    records = [json.loads(each) for each in done.stdout.splitlines()]
    kinds = Counter(each["goal_kind"] for each in records)
    summary = {
        "in all": duration(seconds),
        "problems": len(records),
        "checked": _checked(suite, records),
        "kinds of goal": len(kinds),
        "tangencies": kinds["tangent"],
        "moving": sum(each["is_moving"] for each in records),
        "beyond `full` deduction": sum(each["needs_auxiliaries"] for each in records),
    }
    rows = [
        (n, r["goal_kind"], r["measures"]["words"], r["measures"]["effort"], r["difficulty"])
        for n, r in enumerate(records, start=1)
    ]
    rejections = re.findall(r"^ +([\d,]+)  (.+)$", done.stderr, re.MULTILINE)
    return [
        table(tuple(summary), [tuple(summary.values())]),
        table(("problem", "goal", "words", "effort", "difficulty"), rows),
        table(("left out", "why"), rejections),
    ]


def _checked(suite: Suite, records: list[dict[str, Any]]) -> int:
    """How many of the printed proofs the checker accepts."""
    accepted = 0
    for record in records:
        try:
            check_saved(record)
            accepted += 1
        except ProofError as error:
            suite.faults.append(f"{record['name']}: the checker rejects its proof: {error}")
    return accepted
