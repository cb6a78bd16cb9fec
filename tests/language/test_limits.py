"""Each limit admits its own value, and refuses the next and anything far beyond."""

import os
import resource
import subprocess

import pytest
from cli.running import COMMAND
from language.samples import FREE_POINTS, error_of, problem_of

from tgfast.language import InputError, limits, parse_problems
from tgfast.language.formats import folders
from tgfast.language.problem import MAX_POINTS

MEMORY = 2**30
SEGMENTS = [f"P{a}P{b}" for a in range(30) for b in range(a)]


def points(count):
    return "".join(f"P{index} = Free()\n" for index in range(count))


def padded(count):
    """A problem of this many characters, in lines of the greatest length."""
    longest = limits.MAX_LINE_LENGTH
    lengths = [min(longest, count - start) for start in range(0, count, longest)]
    return "\n".join(f"P{n}".ljust(length - 7) + "=Free()" for n, length in enumerate(lengths))


def claim(text):
    return f"{FREE_POINTS}prove {text}"


def terms(count):
    return "".join(f"1 {segment}, " for segment in SEGMENTS[:count])


PROBLEM_OF_SIZE = {
    "points": (MAX_POINTS, lambda n: points(n - 1) + "auxiliary Q = Free()"),
    "characters": (limits.MAX_PROBLEM_LENGTH, padded),
    "a line": (limits.MAX_LINE_LENGTH, lambda n: "A = Free() #".ljust(n, "-")),
    "lines": (
        limits.MAX_LINES,
        lambda n: "A = Free()" + (";" * 999 + "\n") * (n // 1000 - 1) + ";" * (1000 + n % 1000),
    ),
    "statements": (limits.MAX_STATEMENTS, lambda n: "a b = segment ?" + " diff a b;" * (n - 1)),
    "words and signs": (
        limits.MAX_TOKENS,
        lambda n: claim("AB = CD" + "*1" * (n // 2 - 2) + "°" * (n % 2)),
    ),
    "nested": (limits.MAX_NESTING, lambda n: claim("(" * n + "AB" + ")" * n + " = CD")),
    "name": (limits.MAX_NAME_LENGTH, lambda n: "P" * n + " = Free()"),
    "digits": (limits.MAX_DIGITS, lambda n: claim(f"AB = {'9' * n} CD")),
    "coordinate": (100, lambda n: f"point a 0 -1e{n}"),
    "terms": (limits.MAX_TERMS, lambda n: f"{points(30)}prove {'+'.join(SEGMENTS[1:n])} = P1P0"),
    "terms,": (limits.MAX_TERMS, lambda n: f"{points(30)}prove relation(length, {terms(n)} 0)"),
    "factors": (limits.MAX_DEGREE, lambda n: claim(f"AB^{n - 1} AC = CD^{n - 1} CE")),
    "coefficients": (limits.MAX_ANGLE_WEIGHT, lambda n: claim(f"∠ABC = {n - 1} ∠DEF")),
}


@pytest.mark.parametrize("what", PROBLEM_OF_SIZE)
def test_a_limit_is_exact(what):
    limit, make = PROBLEM_OF_SIZE[what]
    assert problem_of(make(limit)).points
    assert what in error_of(make(limit + 1)).cause


@pytest.mark.parametrize(
    ("clause", "message"),
    [
        ("prove AB = " + "9" * 50_000 + " CD", "digits"),
        ("prove AB = 0." + "0" * 50_000 + "1 CD", "digits"),
        ("prove AB = ((10^16)^16)^16 CD", "digits"),
        ("prove AB = 9^9^9 CD", "power of a power"),
        ("prove AB = 9^(9^9) CD", "exponent"),
        ("prove AB^99999999999 = CD", "exponent"),
        ("prove rconst A B C D 1e999999999", "not a number"),
        ("prove (AB + BC + CD + DE + EF + FG + GH)^9 = AB^9", "terms"),
        ("prove (AB^16)^16 = CD", "factors"),
        ("prove " + "(" * 2000 + "AB" + ")" * 2000 + " = CD", "nested"),
        ("prove coll" + "(" * 2000, "nested"),
        ("prove AB = CD\n" * 20_000, "statements"),
        ("prove AB = CD =\n" * 9_000, "a line may have"),
        ("place A (1e999999999, 0)", "coordinate"),
    ],
    ids=lambda value: value[:20],
)
def test_far_beyond_a_limit(clause, message):
    assert message in error_of(FREE_POINTS + clause).cause


def test_the_limit_on_problems():
    with pytest.raises(InputError, match="limit of 100,000 problems"):
        parse_problems("a = free\n" + "name\n" * limits.MAX_PROBLEMS)


def test_the_limit_on_a_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "MAX_FILES", 2)
    for name in "ab":
        (tmp_path / name).write_text(FREE_POINTS)
    assert [problem.name for problem in folders.read_entries([tmp_path])] == ["a", "b"]
    (tmp_path / "c").touch()
    (error,) = folders.read_entries([tmp_path])
    assert "limit of 2 files" in error.cause


def refusal(*arguments, source=None):
    """What a command says within a gigabyte of memory. The time limit only guards the tests."""
    done = subprocess.run(
        [*COMMAND, *arguments],
        stdin=source,
        capture_output=True,
        text=True,
        timeout=300,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY)),
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert len(done.stderr) < 2000
    return done.stderr


@pytest.mark.parametrize(
    "command", [("convert", "--to", "tg"), ("check",)], ids=["problems", "proofs"]
)
def test_an_enormous_file(tmp_path, command):
    (path := tmp_path / "large").write_text("{}")
    os.truncate(path, 4 * MEMORY)  # it takes no room on the disk
    assert "the limit of 32 MiB" in refusal(*command, path)


@pytest.mark.parametrize(
    ("command", "line", "message"),
    [
        (("convert", "--to", "tg"), "A = Free()", "the limit of 32 MiB"),
        (("check",), "A = Free()", "read no further"),
        (("check",), "[" + " " * 100_000, "the limit of 32 MiB"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_an_endless_pipe(command, line, message):
    with subprocess.Popen(["yes", line], stdout=subprocess.PIPE) as endless:
        assert message in refusal(*command, "-", source=endless.stdout)


def test_a_file_of_nothing_but_short_lines(tmp_path):
    (path := tmp_path / "lines").write_text("a\n" * (limits.MAX_FILE_BYTES // 2))
    assert "2,000,000 lines" in refusal("convert", "--to", "tg", path)
