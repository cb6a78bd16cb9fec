import json

import pytest

from tgfast.language import InputError, fact_from_json, fact_to_json, parse_goal


@pytest.mark.parametrize(
    "text",
    ["perp A B C D", "same A B", "aconst A B C D -1/6", "AB + BC = AC/2", "AB sin(ABC) = 2 CD"],
)
def test_a_fact_survives_saving(text):
    fact = parse_goal(text, [*"ABCD"])
    assert fact_from_json(json.loads(json.dumps(fact_to_json(fact)))) == fact


def relation(**changes):
    return {"of": "log", "terms": [["1", "A", "B"], ["-1", "C", "D"]], "equals": "2"} | changes


@pytest.mark.parametrize(
    "value",
    [
        None,
        ["perp"],
        "",
        "perp A B C",
        "aconst",
        "aconst A B C D",
        "rconst A B C D 0",
        "simtrir A B C D E F",
        relation(extra=1),
        relation(of=[]),
        relation(of="length"),
        relation(of="direction", terms=[["1/2", "A", "B"]]),
        relation(equals="1e999999999"),
        relation(equals="9" * 10_000),
        relation(equals="1/0"),
        relation(equals="-1"),
        relation(equals=2),
        relation(terms=[]),
        relation(terms="AB"),
        relation(terms=["1AB"]),
        relation(terms=[[]]),
        relation(terms=[["1", "A"]]),
        relation(terms=[["1", "A", 2]]),
        relation(of="product", terms=[["1", "A", "B", "C"]], equals="0"),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_anything_malformed_is_an_input_error(value):
    with pytest.raises(InputError):
        fact_from_json(value)
