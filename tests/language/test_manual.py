"""What docs/language.md shows can be read, and it shows every construction."""

import re
from pathlib import Path

import pytest
from language.samples import problem_of

from tgfast.language import limits
from tgfast.language.constructions import CONSTRUCTIONS

MANUAL = (Path(__file__).parents[2] / "docs" / "language.md").read_text(encoding="utf-8")
POINTS = "A, B, C = Triangle(); D, E, F, O = Quadrilateral()\n"


def examples(heading):
    section = MANUAL.split(f"### {heading}\n")[1].split("\n#")[0]
    rows = [line for line in section.splitlines() if line.startswith("|")]
    return re.findall("`([^`]+)`", "".join(rows))


def test_the_opening_example():
    problem = problem_of(MANUAL.split("```tg\n")[1].split("```")[0])
    assert (len(problem.assumptions), len(problem.goals)) == (2, 1)


@pytest.mark.parametrize("claim", examples("Claims"))
def test_claims(claim):
    assert problem_of(f"{POINTS}prove {claim}").goals


@pytest.mark.parametrize("condition", examples("Conditions"))
def test_conditions(condition):
    assert problem_of(f"{POINTS}where {condition}").conditions


def test_every_construction_is_listed():
    listed = re.findall(r"^\| `[^`(]*?(\w+)\(", MANUAL.split("## Constructions")[1], re.MULTILINE)
    assert listed == list(CONSTRUCTIONS)


@pytest.mark.parametrize("name", [name for name in vars(limits) if name.startswith("MAX_")])
def test_every_limit_is_stated(name):
    value = getattr(limits, name)
    shown = {32 * 2**20: "32 MiB", 4 * 2**20: "4 MiB", 1e100: "10¹⁰⁰"}.get(value, f"{value:,}")
    assert re.search(f" {shown}[ ,;]", MANUAL.split("## Limits")[1].split("\n## ")[0])
