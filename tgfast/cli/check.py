"""Checks saved proofs again with the independent checker, and shows what each of them proves."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from tgfast.batch.proof_files import Saved, read_saved
from tgfast.batch.reading import read_entries
from tgfast.checker import ProofError, check_saved
from tgfast.checker.reading import read_problem
from tgfast.cli.console import Status, complain
from tgfast.cli.options import about
from tgfast.language import InputError, fact_from_json
from tgfast.language.problem import Problem
from tgfast.language.spelling import printable, shortened
from tgfast.report.statement import write_answers, write_statement

_Outcome = Literal["accepted", "rejected", "not a proof", "unreadable"]

_LONGEST_SHOWN = 1000  # characters of a text that a record supplies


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


class _Originals:
    """The user's own problems, by name and by statement."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self._named: defaultdict[str, dict[Problem, Problem]] = defaultdict(dict)
        self._all: dict[Problem, Problem] = {}
        for problem in problems:
            statement = _statement(problem)
            self._named[problem.name].setdefault(statement, problem)
            self._all.setdefault(statement, problem)

    def confirm(self, problem: Problem, name: str) -> str:
        """Says which of them was proved. A known name must mean its own statement."""
        if original := self._named.get(name, self._all).get(_statement(problem)):
            file = f" in {original.origin.file}" if original.origin else ""
            return f", as a proof of `{original.name}`{file}"
        if name in self._named:
            raise ProofError(f"it proves another statement than `{name}` of the given problems")
        raise ProofError("its statement is none of the given problems")


def run(options: Options) -> Status:
    originals = _read_originals(options.problems) if options.problems else None
    outcomes: Counter[_Outcome] = Counter()
    for file in options.proofs:
        for entry in read_saved(file):
            if isinstance(entry, InputError):
                complain(str(entry))
                outcomes["unreadable"] += 1
            else:
                outcomes[_check(entry, originals)] += 1
    if outcomes.total() > 1:
        complain(", ".join(f"{count} {outcome}" for outcome, count in outcomes.items()))
    if outcomes["unreadable"]:
        return Status.BAD_INPUT
    if not outcomes["accepted"] and not outcomes["rejected"]:
        complain("there is no proof to check")
    return Status.DONE if outcomes["accepted"] and not outcomes["rejected"] else Status.FAILED


def _read_originals(files: Sequence[str]) -> _Originals:
    entries = read_entries(files)
    problems = [entry for entry in entries if isinstance(entry, Problem)]
    if not problems:
        raise InputError(str(entries[0]))
    for entry in entries:
        if isinstance(entry, InputError):
            complain(f"{entry.name}: {entry}")  # a proof of it will be rejected
    return _Originals(problems)


def _check(saved: Saved, originals: _Originals | None) -> _Outcome:
    place, record = saved
    given = record.get("name")
    name = given if given and isinstance(given, str) else place
    if record["verdict"] != "proved":
        print(f"{_shown(name)}: not a proof; its verdict is `{_shown(record['verdict'])}`")
        return "not a proof"
    try:
        check_saved(record)
        problem = read_problem(record)
        source = originals.confirm(problem, name) if originals else ""
    except ProofError as error:
        print(f"{_shown(name)}: REJECTED: {_shown(str(error))}", flush=True)
        return "rejected"
    answers = write_answers(problem, [fact_from_json(goal) for goal in record["goals"]])
    heading = f"{_shown(name)}: accepted{_shown(source)}"
    print(heading, *write_statement(problem), *answers, sep="\n", flush=True)
    return "accepted"


def _shown(text: str) -> str:
    """Text from a record must not be able to pass for a line of our own."""
    return printable(shortened(text, _LONGEST_SHOWN))


def _statement(problem: Problem) -> Problem:
    """Without what may differ between a file and a proof of it."""
    figure = {name: problem.coordinates[name] for name in problem.points if problem.pinned}
    return replace(problem, name="", auxiliaries=(), coordinates=figure)
