"""Each word of the contest language has a problem that is proved, and a variant that is refuted."""

import re
from pathlib import Path

import pytest

from tgfast import check_saved, parse_problems, prove
from tgfast.language import write_problem
from tgfast.language.action_checks import name_key
from tgfast.language.lowering.vocabulary import WORDS

TEXT = (Path(__file__).parent / "words.tg").read_text(encoding="utf-8")
TRUE = parse_problems(TEXT)
FALSE = parse_problems(re.sub(r"#! (.*)\nprove .*", r"prove \1", TEXT))
MANUAL = (Path(__file__).parents[2] / "docs" / "contests.md").read_text(encoding="utf-8")


def named(problems):
    return pytest.mark.parametrize("problem", problems, ids=lambda problem: problem.name)


@named(TRUE)
def test_the_true_claim_is_proved(problem):
    result = prove(problem, time_limit=30)
    assert (result.verdict, result.rejected) == ("proved", 0)
    check_saved(result.to_json())


@named(FALSE)
def test_the_false_claim_is_refuted(problem):
    assert prove(problem, time_limit=30).verdict == "refuted"


@named(TRUE)
def test_it_is_written_as_it_was_read(problem):
    (again,) = parse_problems(write_problem(problem, "tg"))
    assert again == problem
    assert (again.authored and again.authored.sentences) == (
        problem.authored and problem.authored.sentences
    )


def test_the_manual_has_every_meaning():
    spelled = set(map(name_key, re.findall(r"\w+", MANUAL))) | {"arccontaining", "arcwithout"}
    meanings = {word.lower for words in WORDS.values() for word in words}
    assert {word.lower for key in spelled & WORDS.keys() for word in WORDS[key]} == meanings
