"""Checks saved proofs again with the independent checker, and shows what each of them proves."""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import Literal

from tgfast.batch.reading import read_entries
from tgfast.checker import ProofError, check_saved
from tgfast.checker.reading import read_problem
from tgfast.cli.console import Status, complain
from tgfast.cli.options import about
from tgfast.language import InputError, fact_from_json
from tgfast.language.limits import MAX_FILE_BYTES
from tgfast.language.problem import Problem
from tgfast.report.statement import write_answers, write_statement

_Outcome = Literal["accepted", "rejected", "not a proof", "unreadable"]

_HDF5_START = b"\x89HDF\r\n"


@dataclass(kw_only=True)
class Options:
    proofs: list[str] = field(
        metadata=about(
            "the output of `prove --json`; - for the input",
            "PROOF.jsonl",
            args=["proofs"],
            nargs="+",
        )
    )
    problems: list[str] = field(
        default_factory=list,
        metadata=about(
            "also require each proof's statement to be in these files", "FILE", nargs="+"
        ),
    )


def run(options: Options) -> Status:
    entries = read_entries(options.problems)
    originals = [entry for entry in entries if isinstance(entry, Problem)]
    if entries and not originals:
        raise InputError(str(entries[0]))
    outcomes: Counter[_Outcome] = Counter()
    for entry in entries:
        if isinstance(entry, InputError):
            complain(f"{entry.name}: {entry}")  # a proof of it is rejected below
    for file in options.proofs:
        try:
            for place, line in _lines(file):
                outcomes[_check_line(place, line, originals)] += 1
        except InputError as error:
            complain(str(error))
            outcomes["unreadable"] += 1
    if outcomes.total() > 1:
        complain(", ".join(f"{count} {outcome}" for outcome, count in outcomes.items()))
    if outcomes["unreadable"]:
        return Status.BAD_INPUT
    if not outcomes["accepted"] and not outcomes["rejected"]:
        complain("there is no proof to check")
    return Status.DONE if outcomes["accepted"] and not outcomes["rejected"] else Status.FAILED


def _lines(file: str) -> Iterator[tuple[str, bytes]]:
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else open(file, "rb") as stream:
            for number, line in enumerate(iter(lambda: stream.readline(MAX_FILE_BYTES), b""), 1):
                place = f"{file}, line {number}"
                if number == 1 and line == _HDF5_START:
                    raise InputError(f"{file} is an HDF5 file; `tgfast export` checks a store")
                if len(line) == MAX_FILE_BYTES:
                    raise InputError(f"{place} exceeds the limit of {MAX_FILE_BYTES >> 20} MiB")
                if line.strip():
                    yield place, line
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None


def _check_line(place: str, line: bytes, originals: Sequence[Problem]) -> _Outcome:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict) or not isinstance(record.get("verdict"), str):
        complain(f"{place} is not a line of `tgfast prove --json`")
        return "unreadable"
    name = _on_one_line(record.get("name", place))
    if record["verdict"] != "proved":
        print(f"{name}: not a proof; its verdict is `{_on_one_line(record['verdict'])}`")
        return "not a proof"
    try:
        check_saved(record)
        problem = read_problem(record)
        source = _confirm(problem, name, originals) if originals else ""
    except ProofError as error:
        print(f"{name}: REJECTED: {_on_one_line(error)}", flush=True)
        return "rejected"
    answers = write_answers(problem, [fact_from_json(goal) for goal in record["goals"]])
    print(f"{name}: accepted{source}", *write_statement(problem), *answers, sep="\n", flush=True)
    return "accepted"


def _on_one_line(value: object) -> str:
    """Text from a record must not be able to pass for a line of our own."""
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in str(value))


def _confirm(problem: Problem, name: str, originals: Sequence[Problem]) -> str:
    """Says which of the user's problems was proved. A known name must mean its own statement."""
    namesakes = [original for original in originals if original.name == name]
    for original in namesakes or originals:
        if _statement(original) == _statement(problem):
            file = f" in {original.origin.file}" if original.origin else ""
            return f", as a proof of `{original.name}`{file}"
    if namesakes:
        raise ProofError(f"it proves another statement than `{name}` of the given problems")
    raise ProofError("its statement is none of the given problems")


def _statement(problem: Problem) -> Problem:
    """Without what may differ between a file and a proof of it."""
    figure = {name: problem.coordinates[name] for name in problem.points if problem.pinned}
    return replace(problem, name="", auxiliaries=(), coordinates=figure)
