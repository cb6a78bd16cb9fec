"""The section of `make bench` that reads tgfast's own statements back."""

from collections import Counter
from dataclasses import replace

from benchmarks.suite import Suite
from tgfast.cli.bench.tables import table
from tgfast.language import InputError, parse_problems
from tgfast.language.formats.folders import read_entries
from tgfast.language.problem import Problem
from tgfast.prover import rivals
from tgfast.prover.result import Result
from tgfast.report.document import plain
from tgfast.report.remarks import statement_of
from tgfast.report.statement.point_names import in_capitals

SAME = "the same problem"
_SETS = ("imo_ag_30.txt", "jgex_ag_231.txt", "larger_imo_eval.txt", "tong_cases")
_OUTCOMES = (SAME, "refused", "figures not matched", "another verdict")


def read_back(suite: Suite) -> list[str]:
    """Printed statements, read again"""
    rows = []
    for path in (suite.own_problems, *(suite.benchmarks / each for each in _SETS)):
        problems = [each for each in read_entries([path]) if isinstance(each, Problem)]
        results = (rivals.probed(each, 0) for each in problems[: suite.most_problems])
        counts = Counter(outcome(each) for each in results if each.points)
        rows.append((path.stem, counts.total(), *(counts[each] for each in _OUTCOMES)))
    return [table(("set", "printed", *_OUTCOMES), rows)]


def printed(result: Result) -> str:
    return " ".join(map(plain, statement_of(in_capitals(result)).sentences))


def outcome(result: Result) -> str:
    """It is the same if each one's figure is a figure of the other, and the goal fares alike.

    A figure is matched by its named points, which may fail where an unnamed one is free.
    """
    entries = parse_problems(printed(result))
    if len(entries) != 1 or isinstance(entries[0], InputError):
        return "refused"
    try:
        again = rivals.probed(rivals.settled(entries[0]), 0)
    except InputError:
        return "refused"
    first = in_capitals(result)
    if rivals.truth_of(again) != rivals.truth_of(first):
        return "another verdict"
    hidden = statement_of(first).hidden
    shown = replace(first, points={k: v for k, v in first.points.items() if k not in hidden})
    return (
        SAME
        if rivals.allows(again, shown, 0) and rivals.allows(first, again, 0)
        else "figures not matched"
    )
