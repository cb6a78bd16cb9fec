"""Checks saved proofs again with the independent checker, and shows what each of them proves."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from tgfast.checker import ProofError, verdict_of
from tgfast.checker.fields import read_points, read_problem, read_statement
from tgfast.cli.console import Status, complain
from tgfast.cli.options import about
from tgfast.cli.proof_files import Saved, read_saved
from tgfast.language import InputError, fact_from_json
from tgfast.language.facts import Condition, Position
from tgfast.language.formats.folders import read_entries
from tgfast.language.loci import has_two_solutions, turns_either_way
from tgfast.language.names import printable, shortened
from tgfast.language.problem import Problem
from tgfast.report.computation import size_of, write_values
from tgfast.report.layout import run_on, section
from tgfast.report.statement.distinctness import figure_to_word
from tgfast.report.statement.word_for_word import (
    describe_condition,
    telling,
    write_answers,
    write_figure,
    write_statement,
)

_Outcome = Literal["accepted", "conditional", "rejected", "not a proof", "unreadable"]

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
            for statement in (_statement(problem), _without_distinctness(_statement(problem))):
                self._named[problem.name].setdefault(statement, problem)
                self._all.setdefault(statement, problem)

    def confirm(self, problem: Problem, name: str) -> str:
        """Says which of them was proved. A known name must mean its own statement."""
        known, statement = self._named.get(name, self._all), _statement(problem)
        for kept in range(len(statement.conditions), -1, -1):
            choices = statement.conditions[kept:]
            original = known.get(replace(statement, conditions=statement.conditions[:kept]))
            if original and (not choices or _may_choose(original, choices)):
                file = f" in {original.origin.file}" if original.origin else ""
                chosen = ", on the branches that it supposes" * bool(choices)
                return f", as a proof of `{original.name}`{file}{chosen}"
        if name in self._named:
            raise ProofError(f"it proves another statement than `{name}` of the given problems")
        raise ProofError("its statement is none of the given problems")


def _may_choose(problem: Problem, conditions: Sequence[Condition]) -> bool:
    """Whether each could choose a branch. One on the free points alone narrows the problem."""
    chosen: set[str] = set()
    for action in problem.actions:
        is_twofold = has_two_solutions(action) or turns_either_way(action.calls[0])
        if is_twofold or chosen.intersection(action.inputs):
            chosen.update(action.outputs)
    return problem.chooses_branches and all(
        chosen.intersection(each.points) or each == Position("counter_clockwise", each.points)
        for each in conditions
    )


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
    if "unreadable" in outcomes:
        return Status.BAD_INPUT
    if outcomes["not a proof"] == outcomes.total():
        complain("there is no proof to check")
    return Status.DONE if set(outcomes) == {"accepted"} else Status.FAILED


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
    if record["verdict"] not in ("proved", "conditional"):
        print(f"{_shown(name)}: not a proof; its verdict is `{_shown(record['verdict'])}`")
        return "not a proof"
    try:
        is_conditional = verdict_of(record) == "conditional"
        problem = read_problem(record)
        source = originals.confirm(read_statement(record), name) if originals else ""
    except ProofError as error:
        print(f"{_shown(name)}: REJECTED: {_shown(str(error))}", flush=True)
        return "rejected"
    if is_conditional:
        lines = [f"{_shown(name)}: conditional{_shown(source)}", f"  {describe_condition(problem)}"]
    else:
        lines = [f"{_shown(name)}: accepted{_shown(source)}"]
    print(*lines, *_contents(record, problem, is_conditional), sep="\n", flush=True)
    return "conditional" if is_conditional else "accepted"


def _contents(record: Mapping[str, Any], problem: Problem, is_conditional: bool) -> list[str]:
    """That no other configuration fails is the prover's word, and cannot be checked here."""
    places = None
    if record.get("counterexample") is not None:
        places = read_points(record, problem.points, "counterexample")
    points = read_points(record, record["points"])
    lines = write_statement(problem, figure_to_word(problem, points, places))
    if values := record.get("computation", {}).get("values"):
        lines += section("Answer", map(_shown, write_values(problem, points, values)))
    else:
        goals = [fact_from_json(goal) for goal in record["goals"]]
        lines += write_answers(problem, goals, is_conditional)
    reads_figure = False
    for name, proof in _proofs(record):
        if "computation" in proof:
            lines.append(f"{name} is {size_of(proof['computation'])}.")
        conditions = [_shown(each) for each in telling(proof["conditions"])]
        lines += section(f"{name} covers the figures near its own in which", run_on(conditions))
        reads_figure |= bool(conditions)
    if places:
        lines += section("Counterexample", write_figure(problem, places))
    elif is_conditional:
        lines.append("The record counts figures in which the goal failed, and gives none of them.")
    elif reads_figure and not problem.pinned:
        lines.append("Other configurations are tested by `prove`, and not by this check.")
    return lines


def _proofs(record: Mapping[str, Any]) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Those of all its parts and families, each with what to call it."""
    parts = [record, *record.get("parts", ())]
    for number, part in enumerate(parts, 1):
        of_part = f" of part {number}" * (len(parts) > 1)
        yield f"The proof{of_part}", part
        yield from ((f"Another proof{of_part}", case) for case in part.get("cases", ()))


def _shown(text: str) -> str:
    """Text from a record must not be able to pass for a line of our own."""
    return printable(shortened(text, _LONGEST_SHOWN))


def _without_distinctness(problem: Problem) -> Problem:
    """Saved proofs may lack what the reader adds to a tangency or a cancelled length: `O ≠ Q`."""
    conditions, observations = (
        tuple(each for each in stated if len(each.points) != 2)
        for stated in (problem.conditions, problem.observations)
    )
    return replace(problem, conditions=conditions, observations=observations)


def _statement(problem: Problem) -> Problem:
    """Without what may differ between a file and a proof of it."""
    figure = {name: problem.coordinates[name] for name in problem.points if problem.pinned}
    return replace(problem, name="", auxiliaries=(), coordinates=figure, chooses_branches=False)
