import pytest
from language.samples import (
    BENCHMARKS,
    FLAT,
    PAPER,
    error_of,
    needs_benchmarks,
    problem_of,
    texts,
)

from tgfast.language import (
    InputError,
    parse_problems,
    read_problems,
    write_problem,
)


def test_a_flat_file_is_a_pinned_figure_named_by_its_stem():
    (problem,) = parse_problems(FLAT, "some/folder/apex.txt")
    assert (problem.name, problem.pinned, problem.coordinates["é"]) == ("apex", True, (0, 2.5))
    assert texts(problem.actions) == ["a = Free()", "b' = Free()", "é = Free()", "m = Free()"]
    assert texts(problem.assumptions) == ["midp m a b'", "cong é a é b'"]


@pytest.mark.parametrize(
    "text",
    [
        "problem one line; A, B = Segment(); prove cong(AB, BA)",
        "name one line; point A 0 0; point B 1 0; prove rconst A B B A 2",
    ],
)
def test_a_whole_problem_may_stand_on_one_line(text):
    problem = problem_of(text)
    assert (problem.name, problem.points, len(problem.goals)) == ("one line", ("A", "B"), 1)


@pytest.mark.parametrize("ending", [",", " =", " +"])
def test_a_heading_is_never_part_of_another_line(ending):
    first, second = parse_problems(f"{PAPER}prove AB = AC{ending}\n{PAPER}")
    assert (type(first), second) == (InputError, problem_of(PAPER))
    assert problem_of(PAPER.replace("lemma", f"lemma{ending}")).name == f"median lemma{ending}"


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
        ("Dear colleague", "none of the languages"),
        ('{"format": 1, "problem": "A = Free()"}', "`tgfast check` reads saved proofs"),
    ],
    ids=lambda value: value[:12],
)
def test_a_text_without_problems_raises(text, message):
    with pytest.raises(InputError, match=message):
        parse_problems(text)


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
