"""A slip in a call of the public API is named where it is made."""

import math
from pathlib import Path

import numpy as np
import pytest
from cli.running import MIDLINE, MISSPELT

import tgfast


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("problem", MIDLINE, TypeError),
        ("problem", tgfast.parse_problems(MIDLINE), TypeError),
        ("time_limit", "3", TypeError),
        ("time_limit", math.nan, ValueError),
        ("seed", None, TypeError),
        ("seed", -1, ValueError),
        ("workers", 1.5, TypeError),
        ("workers", 0, ValueError),
        ("rules", "Full", ValueError),
        ("search", None, ValueError),
        ("ignore_auxiliaries", "no", TypeError),
        ("models", 3, TypeError),
        ("progress", True, TypeError),
    ],
)
def test_prove_names_a_bad_argument(name, value, error):
    with pytest.raises(error, match=f"^{name} must be"):
        tgfast.prove(**{"problem": tgfast.parse_problems(MIDLINE)[0], name: value})


@pytest.mark.parametrize(
    ("reader", "value"),
    [("parse_problems", Path("a.tg")), ("parse_problems", b"A"), ("read_problems", 0)],
)
def test_a_reader_names_a_bad_argument(reader, value):
    with pytest.raises(TypeError, match="must be a str"):
        getattr(tgfast, reader)(value)


def test_every_item_that_is_read_can_be_proved_with_numpys_numbers():
    options = {"seed": np.int64(3), "time_limit": np.float32(60), "workers": np.int8(1)}
    results = [tgfast.prove(each, **options) for each in tgfast.parse_problems(MISSPELT + MIDLINE)]
    verdicts = {result.name: result.verdict for result in results}
    assert verdicts == {"misspelt": "invalid", "midline": "proved"}


def test_completion_offers_the_public_names():
    assert dir(tgfast) == sorted(tgfast.__all__)


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("seed", lambda: tgfast.Diagram(seed=None)),
        ("problem", lambda: tgfast.Diagram.of(MIDLINE)),
        ("action", lambda: tgfast.Diagram().apply(None)),
        ("fact", lambda: tgfast.Diagram().knows(3)),
    ],
)
def test_a_diagram_names_a_bad_argument(name, call):
    with pytest.raises(TypeError, match=f"^{name} must be"):
        call()


def test_a_diagram_of_an_unreadable_problem_gives_the_readers_error():
    with pytest.raises(tgfast.InputError, match="MidPiont"):
        tgfast.Diagram.of(tgfast.parse_problems(MISSPELT)[0])
