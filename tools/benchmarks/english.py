"""The section of `make bench` on statements in English: how many are read, and how faithfully."""

import hashlib
import json
import random
import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

from benchmarks.suite import Suite
from tgfast.api import prove_entry
from tgfast.cli.bench.tables import duration, table
from tgfast.language import InputError, parse_problems
from tgfast.language.problem import Problem
from tgfast.prover import rivals
from tgfast.settings import Settings

_CORE_KINDS = ("equality", "iff", "fixed")
_TASK = re.compile(r"(?i)\b(?:prove|show)\b")
_EQUATION = re.compile(r"(?:,? (?:such that|so that|with|satisfying)) \$[^$]*=[^$]*\$(?=\s*\.)")
_POINT = re.compile(r"(?<![\\a-z])[A-Z](?![a-z_0-9'])")


def english(suite: Suite) -> list[str]:
    """Statements in English, with 10 s each on one worker"""
    settings, rows, changes = Settings(time_limit=suite.limit(10)), [], Counter[str]()
    for name, statements in _core(suite).items():
        counts, seconds = Counter[str](), []
        for each in statements:
            start = time.process_time()
            problems = _read(each["text"])
            seconds.append(time.process_time() - start)
            results = [prove_entry(problem, settings) for problem in problems]
            truths = {rivals.truth_of(result) for result in results}
            holds = bool(results) and truths <= {rivals.TRUE, rivals.PARTLY_TRUE}
            counts["read"] += bool(results) and all(e.verdict != "invalid" for e in results)
            counts["hold"] += holds
            counts["solved"] += bool(results) and all(result.has_proof for result in results)
            counts["proved"] += bool(results) and all(e.verdict == "proved" for e in results)
            if holds and len(results) == 1 and results[0].transcript:
                lines = results[0].transcript.text.splitlines()
                changes.update(_changes(each, lines, settings, suite))
        shares = (f"{counts[e]} ({counts[e] / len(statements):.0%})" for e in ("hold", "solved"))
        timing = duration(median(seconds))
        rows.append((name, len(statements), counts["read"], *shares, counts["proved"], timing))
    heading = ("statements", "all", "read", "read and hold", "solved", "proved", "median reading")
    return [table(heading, rows), table(("changed statements", "count"), sorted(changes.items()))]


def _core(suite: Suite) -> dict[str, list[dict[str, Any]]]:
    """A third is set aside by the hash of its name. The grammar was written without seeing it."""
    file = suite.benchmarks / "english" / "statements.jsonl"
    if not file.is_file():
        raise InputError(f"{file} is absent")
    thirds: dict[str, list[dict[str, Any]]] = {"seen": [], "set aside": []}
    for each in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        if each["kind"] in _CORE_KINDS and not {"needs-context", "misprint"} & {*each["flags"]}:
            is_aside = int(hashlib.sha256(each["id"].encode()).hexdigest(), 16) % 3 == 0
            thirds["set aside" if is_aside else "seen"].append(each)
    return {name: some[: suite.most_problems] for name, some in thirds.items() if some}


def _read(text: str) -> list[Problem]:
    """None unless every part is read."""
    try:
        entries = parse_problems(text)
    except InputError:
        return []
    problems = [each for each in entries if isinstance(each, Problem)]
    return problems if len(problems) == len(entries) else []


def _changes(
    statement: dict[str, Any], lines: Sequence[str], settings: Settings, suite: Suite
) -> Iterator[str]:
    """A changed goal must leave the hypotheses as they were, and a deleted one must be gone."""
    text, chance = statement["text"], random.Random(statement["id"])
    for problem in _read(_with_other_point(text, chance)):
        is_true = rivals.truth_of(rivals.probed(_settled(problem), 0)) == rivals.TRUE
        result = prove_entry(problem, settings) if is_true else None
        is_proved = result is not None and result.verdict == "proved"
        yield "a point of the goal swapped: " + ("still true" if is_proved else "not proved")
        is_conditional = re.search(
            r"(?i)\b(?:prove|show) that,? if\b", text
        )  # the swap may be there
        if result and is_proved and result.transcript and not is_conditional:
            added = {*_hypotheses(result.transcript.text.splitlines())} - {*lines}
            if any(each.startswith(("assume", "where")) for each in added):
                suite.faults.append(f"{statement['id']}: a swapped goal is proved from {added}")
    for shorter in _without_hypothesis(text, chance):
        readings = [each for problem in _read(shorter) for each in _readings(problem)]
        yield "a hypothesis deleted: " + ("read without it" if readings else "refused")
        if any({*_hypotheses(lines)} <= {*each} for each in readings):
            suite.faults.append(f"{statement['id']}: a deleted hypothesis is still in the reading")


def _settled(problem: Problem) -> Problem:
    try:
        return rivals.settled(problem)
    except InputError:
        return problem


def _readings(problem: Problem) -> list[list[str]]:
    transcripts = [
        each.transcript for each in (problem, *getattr(problem.transcript, "rivals", ()))
    ]
    return [each.text.splitlines() for each in transcripts if each]


def _hypotheses(lines: Sequence[str]) -> list[str]:
    return [each for each in lines if not each.startswith(("prove", "find", "observe"))]


def _with_other_point(text: str, chance: random.Random) -> str:
    *_, start = 0, *(each.end() for each in _TASK.finditer(text))
    places = [*_POINT.finditer(text, start)]
    if not start or not places:
        return ""
    place = chance.choice(places)
    near = text[place.start() - 3 : place.end() + 3]
    others = sorted({*_POINT.findall(text[:start])} - {*near})
    return text[: place.start()] + chance.choice(others) + text[place.end() :] if others else ""


def _without_hypothesis(text: str, chance: random.Random) -> list[str]:
    """An equation at the end of a sentence, or else a sentence between the first and the goal."""
    task = _TASK.search(text)
    given = text[: task.start()] if task else ""
    cuts = [*_EQUATION.finditer(given)] or [*re.finditer(r"(?<=\.)\s+[A-Z][^.]*\.", given)]
    return [text[: cut.start()] + text[cut.end() :] for cut in chance.sample(cuts, bool(cuts))]
