"""One small input for each kind of trouble that users of other provers report."""

import re
from pathlib import Path

import pytest
from cli.running import run, saved

EVERYDAY = Path(__file__).with_name("everyday.txt")


def prove(name, *options):
    return run("prove", EVERYDAY, "--name", name, "--time-limit", 20, "--workers", 1, *options)


def result_of(name, status, verdict):
    outcome = prove(name, "--json")
    (record,) = outcome.records
    assert (outcome.status, record["verdict"], record["rejected"]) == (status, verdict, 0)
    return record


def test_ratio_is_not_equality():
    message = result_of("ratio_is_not_equality", 1, "refuted")["message"]
    pq, pr = (float(re.search(rf"{side} = ([\d.]+)", message)[1]) for side in ("pq", "pr"))
    assert pr == pytest.approx(2 * pq, rel=1e-4)


def test_ratio_with_midpoint():
    held, drawn = result_of("ratio_with_midpoint", 0, "proved")["holds_in"]
    assert held == drawn > 1


def test_base_angle_reversed():
    message = result_of("base_angle_reversed", 1, "refuted")["message"]
    first, second = map(float, re.findall(r"([\d.]+)°", message))
    assert first + second == pytest.approx(180, abs=0.01)
    assert "directed" in message
    assert "reversed" in message


def test_parallel_lines_never_meet():
    message = result_of("parallel_lines_never_meet", 2, "unconstructible")["message"]
    assert "line 8" in message
    assert "x cannot be drawn: the parallel to bc through m and line bc are parallel" in message


@pytest.mark.parametrize(
    ("name", "line", "words"),
    [
        ("point_defined_twice", 10, "`m` is defined twice"),
        ("predicate_used_as_construction", 12, "did you mean `on_circum`?"),
        ("misspelt_construction", 14, "did you mean `midpoint`?"),
        ("unknown_point_in_goal", 16, "`z` is not defined"),
    ],
)
def test_invalid_input(name, line, words):
    message = result_of(name, 2, "invalid")["message"]
    assert f"everyday.txt, line {line}, in `" in message
    assert words in message


@pytest.mark.parametrize(
    ("name", "choice", "words"),
    [
        ("true_on_one_side", "same_way(a, b, a, d)", "ray AB"),
        ("angle_value", "counter_clockwise(a, b, c)", "counter-clockwise"),
    ],
)
def test_an_open_choice_is_stated(name, choice, words):
    record = result_of(name, 0, "proved")
    assert f"where {choice}" in record["problem"]
    assert words in prove(name).out


def test_special_coordinates():
    (record,) = prove("special_coordinates", "--json", "--time-limit", 1).records
    assert record["verdict"] in ("unproved", "refuted")
    assert record["rejected"] == 0


def test_names_as_people_write_them():
    record = result_of("names_as_people_write_them", 0, "proved")
    assert record["points"].keys() >= {"A", "B", "C", "I", "I_a", "M1"}
    assert "Let M1 be the midpoint of I I_a" in prove("names_as_people_write_them").out


def test_the_whole_file_is_answered_and_its_proofs_check(tmp_path):
    outcome = run("prove", EVERYDAY, "--json", "--search", "none")
    assert [record["name"] for record in outcome.records] == EVERYDAY.read_text().splitlines()[::2]
    proofs = saved(tmp_path, outcome.out, name="proofs.jsonl")
    status, out, _ = run("check", proofs, "--problems", EVERYDAY)
    assert (status, out.count(": accepted"), "REJECTED" in out) == (1, 4, False)
