"""Every outside problem is drawn with its goals true."""

from dataclasses import replace
from pathlib import Path

import pytest

from tgfast.figure import survey
from tgfast.language import read_problems

BENCHMARKS = Path(__file__).parents[3] / "shared" / "benchmarks"
SETS = {
    "imo_ag_30.txt": 30,
    "jgex_ag_231.txt": 231,
    "larger_imo_eval.txt": 172,
    "imo_2024_2025.txt": 2,
    "tong_cases/*.txt": 195,
    "weakened/*.txt": 285,
}


def has_content(file):
    return any(line.partition("#")[0].strip() for line in file.read_text().splitlines())


@pytest.mark.skipif(not BENCHMARKS.is_dir(), reason="the outside problem sets are not here")
@pytest.mark.parametrize(("pattern", "count"), SETS.items())
def test_all_goals_hold(pattern, count):
    files = filter(has_content, BENCHMARKS.glob(pattern))
    problems = [problem for file in files for problem in read_problems(file)]
    assert len(problems) == count
    problems += [replace(each, auxiliaries=()) for each in problems if each.auxiliaries]
    surveys = [(problem.name, survey(problem)) for problem in problems]
    # A flat `simtri` is direct, and these goals' triangles are mirror images.
    false = {"case5_4", "case8_0", "case108_14"} if "weakened" in pattern else set()
    assert {name: each.status for name, each in surveys if each.status != "holds"} == dict.fromkeys(
        false, "refuted"
    )
