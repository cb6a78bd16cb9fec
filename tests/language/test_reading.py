import io
import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from language.samples import (
    BENCHMARKS,
    FLAT,
    FREE_POINTS,
    PAPER,
    SAMPLES,
    error_of,
    needs_benchmarks,
    problem_of,
    texts,
)

from tgfast.language import (
    InputError,
    describe,
    describe_action,
    parse_problems,
    read_problems,
    write_problem,
)
from tgfast.language.limits import MAX_FILE_BYTES, MAX_LINE_LENGTH, MAX_STATEMENTS
from tgfast.language.problem import MAX_POINTS, Problem


def shout(text):
    """Keywords and constructions in capitals, points and problem names as they were."""
    return re.sub(r"\b(?!contest|first|second)[A-Za-z][a-z_]{3}\w*", lambda m: m[0].upper(), text)


SAVED_AS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "indented": lambda text: text.replace("\n", "  \n  ").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "comments": lambda text: ("# a = b?\n" + re.sub(r"(.)\n", r"\1 # it's; so\n", text)).encode(),
    "a clause a line": lambda text: re.sub(r"; | (?=[?|])", "\n", text).encode(),
    "a locus a line": lambda text: re.sub(r", (?=on_|On)", ",\n", text).encode(),
    "trailing semicolons": lambda text: re.sub(r"(.)\n", r"\1;\n", text).encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "capitals": lambda text: shout(text).encode(),
    "typography": lambda text: text.translate(str.maketrans("'\"-", "′“−")).encode(),
    "separate accents": lambda text: text.replace("é", "e\u0301").replace("É", "E\u0301").encode(),
}


@pytest.mark.parametrize("variant", SAVED_AS)
@pytest.mark.parametrize("language", SAMPLES)
def test_a_file_reads_the_same_however_it_is_saved(language, variant, tmp_path):
    path = tmp_path / "my problem.txt"
    path.write_bytes(SAVED_AS[variant](SAMPLES[language]))
    expected = parse_problems(SAMPLES[language], "my problem.txt")
    assert all(isinstance(problem, Problem) for problem in expected)
    assert read_problems(path) == expected


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FLAT.encode("utf-16"))))
    (problem,) = read_problems("-")
    assert (problem.name, problem.origin.file) == ("stdin", "<stdin>")


def test_a_flat_file_is_a_pinned_figure_named_by_its_stem():
    (problem,) = parse_problems(FLAT, "some/folder/apex.txt")
    assert (problem.name, problem.pinned, problem.coordinates["é"]) == ("apex", True, (0, 2.5))
    assert texts(problem.actions) == ["a = Free()", "b' = Free()", "é = Free()", "m = Free()"]
    assert texts(problem.assumptions) == ["midp m a b'", "cong é a é b'"]


def test_a_bad_problem_keeps_its_name_and_does_not_stop_the_others():
    bad = "problem bad\nA, B = Segment()\nM = MidPiont(A, B)\n"
    first, second, third = parse_problems(PAPER + bad + PAPER, "two.tg")
    assert first == third
    assert second.name == "bad"
    assert str(second).startswith("two.tg, line 10, in `M = MidPiont(A, B)`: ")
    assert str(first.actions[2].origin) == "two.tg, line 3, in `E = InCenter(A, B, C)`"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no problem"),
        ("# only a comment\n", "no problem"),
        ("Let ABC be a triangle.", "none of the four languages"),
        ("a" * (MAX_LINE_LENGTH + 1), "a line may have at most"),
        ("\n" * (MAX_FILE_BYTES + 1), "larger than the limit"),
    ],
    ids=lambda value: value[:12],
)
def test_a_text_without_problems_raises(text, message):
    with pytest.raises(InputError, match=message):
        parse_problems(text)


def test_an_unreadable_file_raises(tmp_path):
    for path in (tmp_path, tmp_path / "missing.tg"):
        with pytest.raises(InputError, match="cannot read"):
            read_problems(path)


def test_the_limit_on_points_counts_auxiliaries():
    full = "".join(f"P{index} = Free()\n" for index in range(MAX_POINTS))
    assert len(problem_of(full).points) == MAX_POINTS
    assert "at most 128 points" in error_of(full + "auxiliary Q = Free()").cause


@pytest.mark.parametrize(
    ("clause", "message"),
    [
        ("prove AB = " + "9" * 5000 + " CD", "digits"),
        ("prove AB = ((10^16)^16)^16 CD", "digits"),
        ("prove AB^99999999999 = CD", "exponent"),
        ("prove (AB + BC + CD + DE + EF + FG + GH)^9 = AB^9", "terms"),
        ("prove (AB^16)^16 = CD", "factors"),
        ("prove " + "(" * 999 + "AB" + ")" * 999 + " = CD", "nested"),
        ("prove AB = CD" + "*1" * 9999, "words and signs"),
        ("prove coll A B C\n" * (MAX_STATEMENTS + 1), "statements"),
        ("place A (1e999, 0)", "coordinate"),
        ("P" * 65 + " = Free()", "name"),
    ],
    ids=lambda value: value[:20],
)
def test_limits_are_refused(clause, message):
    assert message in error_of(FREE_POINTS + clause).cause


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("prove coll a m z", "`z` is not defined"),
        ("asume coll a m é", "did you mean `assume`"),
        ("point z 1 nan", "not a coordinate"),
        ("point a 1 1", "defined twice"),
        ("prove aconst a m a é 30", "`30o`"),
        ("prove rconst a m a é 1/0", "divides by zero"),
        ("prove rconst a m a é -1/2", "positive"),
    ],
)
def test_bad_flat_lines(line, message):
    error = error_of(FLAT + line)
    assert message in error.cause
    assert (error.origin.line, error.origin.clause) == (8, line)


PIECES = st.sampled_from([*"()[],;=?|@#\"'\\/*^-<:_ \n0A°∠∡²π\0", "1e9", "prove ", "\nproblem "])


@st.composite
def damaged_samples(draw):
    tokens = re.findall(r"\w+|\W", draw(st.sampled_from(list(SAMPLES.values()))))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(tokens)))
        patch = draw(st.lists(PIECES | st.sampled_from(tokens) | st.text(max_size=2), max_size=2))
        tokens[start : start + draw(st.integers(0, 2))] = patch
    return "".join(tokens)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(damaged_samples())
def test_damaged_input_is_located_or_is_a_sound_problem(text):
    try:
        results = parse_problems(text)
    except InputError as error:
        results = [error] if error.origin else []
    for result in results:
        assert result.origin.line >= 1
        if isinstance(result, Problem):
            assert parse_problems(write_problem(result, "tg")) == [result]
            assert all(map(describe, (*result.hypotheses, *result.goals, *result.conditions)))
            assert all(map(describe_action, result.actions))


@needs_benchmarks
@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        ("imo_ag_30.txt", 30),
        ("jgex_ag_231.txt", 231),
        ("larger_imo_eval.txt", 172),
        ("imo_2024_2025.txt", 2),
        ("tong_cases/*", 195),
        ("weakened/*", 285),
    ],
)
def test_every_outside_problem_is_read_and_written_back(pattern, count):
    paths = [path for path in BENCHMARKS.glob(pattern) if path.name != "case124.txt"]
    problems = [problem for path in paths for problem in read_problems(path)]
    assert len(problems) == count
    for problem in problems:
        assert problem.goals
        assert problem_of(write_problem(problem, "tg")) == problem


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89HDF\r\n\x1a\n" + bytes(50), "`tgfast export` prints"),
        (b"\x7fELF\x02\x01\x01" + bytes(50), "is not a text file"),
    ],
)
def test_a_binary_file_is_named_and_not_quoted(tmp_path, content, cause):
    (path := tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_problems(path)
