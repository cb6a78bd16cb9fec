"""Files as people save, type and paste them read as the clean ones do, or the cause is named."""

import io
import re
import sys
import unicodedata
from string import ascii_letters

import pytest
from language.samples import FLAT, FREE_POINTS, SAMPLES, error_of, problem_of

from tgfast.language import InputError, parse_problems, read_problems
from tgfast.language.problem import Problem

FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)} | {32: 0x3000}
ITALIC = {ord(letter): 0x1D468 + index for index, letter in enumerate(sorted(ascii_letters))}


def shout(text):
    """Keywords and constructions in capitals, points and problem names as they were."""
    return re.sub(r"\b(?!contest|first|second)[A-Za-z][a-z_]{3}\w*", lambda m: m[0].upper(), text)


def commented(text):
    return "# a = b?\n" + re.sub(r"(.)\n", r"\1 # it's; so\n", text)


ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252")
TYPED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "crlf, converted twice": lambda text: text.replace("\n", "\r\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "Word's soft breaks": lambda text: commented(text).replace("\n", "\v"),
    "line separators": lambda text: commented(text).replace("\n", "\u2028"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "wide spaces": lambda text: text.replace(" ", "\u2003"),
    "zero-width spaces": lambda text: "\u200b".join(text),
    "soft hyphens and marks of direction": lambda text: re.sub(r"\w", "\\g<0>\u00ad\u200e", text),
    "indented": lambda text: text.replace("\n", "  \n  "),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "comments": commented,
    "a clause a line": lambda text: re.sub(r"; | (?=[?|])", "\n", text),
    "a locus a line": lambda text: re.sub(r", (?=on_|On)", ",\n", text),
    "a comma first": lambda text: re.sub(r", (?=on_|On)", "\n, ", text),
    "trailing semicolons": lambda text: re.sub(r"(.)\n", r"\1;\n", text),
    "no final newline": str.rstrip,
    "an end-of-file mark": lambda text: text + "\x1a",
    "capitals": shout,
    "typography": lambda text: text.translate(str.maketrans("'\"-/", "′“−∕")),
    "separate accents": lambda text: unicodedata.normalize("NFD", text),
    "full-width signs": lambda text: text.translate(FULL_WIDTH),
    "a formula's letters": lambda text: text.translate(ITALIC),
    "ligatures": lambda text: text.replace("fi", "ﬁ"),
    "a Markdown fence": lambda text: f"```text\n{text}```\n",
    "a terminal's colours": lambda text: re.sub(r".+", "\x1b[1;32m\\g<0>\x1b[0m", text),
}
VARIANTS = {
    **{name: (str, name) for name in ENCODINGS},
    **{name: (change, "utf-8") for name, change in TYPED_AS.items()},
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_reads_the_same_however_it_is_saved(variant, tmp_path):
    path, (change, encoding) = tmp_path / "my problem.txt", VARIANTS[variant]
    for language, text in SAMPLES.items():
        path.write_bytes(change(text).encode(encoding))
        expected = parse_problems(text, "my problem.txt")
        assert all(isinstance(problem, Problem) for problem in expected)
        assert read_problems(path) == expected, language


def test_a_comment_may_be_in_any_code_page(tmp_path):
    (path := tmp_path / "text").write_bytes(f"# 三角形的内心\n{FREE_POINTS}".encode("gbk"))
    assert read_problems(path) == [problem_of(FREE_POINTS)]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FLAT.encode("utf-16"))))
    (problem,) = read_problems("-")
    assert (problem.name, problem.origin.file) == ("stdin", "<stdin>")
    assert problem.goals == problem_of(FLAT).goals


@pytest.mark.parametrize("degrees", ["60°", "60 °", "60º", "60˚", "60⁰", "60◦", "60°.", "６０"])
def test_degree_signs(degrees):
    expected = problem_of(f"{FREE_POINTS}prove angle(ABC) = 60")
    assert problem_of(f"{FREE_POINTS}prove ∠ABC = {degrees}") == expected


def test_a_coordinate_may_have_a_decimal_comma():
    assert problem_of("point a -0,125 12,5e1").coordinates == {"a": (-0.125, 125)}


def test_a_flat_name_ends_at_a_semicolon():
    assert problem_of(f"name apex;\n{FLAT}").name == "apex"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("point a 1,250 0", "`1,250` may mean 1.250 or 1250"),
        (FREE_POINTS + "prove angle(ABC) = 22,5 = angle(DEF)", "one number or two"),
        (FREE_POINTS + "prove AB = 1,5 CD", "decimal point"),
        (FREE_POINTS + "X = OnAngle(A, B, 22,5)", "decimal point"),
        (FREE_POINTS + "place A (0,5, 1,5)", "decimal point"),
        ("a b = segment; x = s_angle a b x 22,5", "decimal point"),
        ("a@0,5_1 b = segment", "decimal point"),
        (FREE_POINTS + "// a remark", "a comment begins with `#`"),
        (FREE_POINTS + "prove AB = CD // why", "a comment begins with `#`"),
        (FREE_POINTS + r"prove $AB \perp CD$", "LaTeX"),
        (FREE_POINTS + "prove AB + AC = CD\n- AC + BD = AD", "may continue the line above"),
        (FREE_POINTS + "let X = MidPoint(A, B)", "prose is read only in whole sentences"),
        (FREE_POINTS + "prove A, B, C are collinear", "prose is read only in whole sentences"),
        (FREE_POINTS + "prove <ABC = <BCD", "an angle is `∠ABC`"),
        (FREE_POINTS + "prove ∠ABC = 60 degrees", "`60°`"),
        (FREE_POINTS + "prove AB2 = AC2 + BC2", "`AB^2`"),
        (FREE_POINTS + "prove AB.AC = AD.BC", "a product is"),
        (FREE_POINTS + "prove AB tan(ABC) = BD", "`sin` and `cos`"),
        (FREE_POINTS + "prove \u0394ABC ∼ \u0394BCD", "a triangle is `△ABC`"),
        (FREE_POINTS + "prove tangent(AB, ⊙(BCD))", "`circle(ABC)`"),
        (FREE_POINTS + "X = AB ∩ CD", "`Intersect(AB, CD)`"),
        (FREE_POINTS + "where AB ⩽ CD", "strict"),
        (f"1. {FREE_POINTS}", "a list's numbers"),
        (FREE_POINTS + "prove AB = \u0421D", "`\u0421` is Cyrillic"),
        ("\u0391, B = Segment(); M = MidPoint(A, B)", "`\u0391` is Greek"),
    ],
    ids=lambda value: value[-24:],
)
def test_an_ambiguous_or_foreign_form_is_named(text, cause):
    assert cause in error_of(text).cause


def test_a_title_above_a_name_is_reported_and_costs_no_problem():
    title, *problems = parse_problems("My problems\n" + SAMPLES["alphageometry"])
    assert "reads as a problem's name" in title.cause
    assert problems == parse_problems(SAMPLES["alphageometry"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89HDF\r\n\x1a\n" + bytes(50), "`tgfast export` prints"),
        (b"\x7fELF\x02\x01\x01" + bytes(50), "is not a text file"),
        (FLAT.encode("utf-16")[:-1], "is not a text file"),
        (b"%PDF-1.7\n1 0 obj a = b c", "is a PDF"),
        (b"{\\rtf1\\ansi A = Free()}", "word processor"),
        (b"PK\x03\x04\x14\0", "word processor"),
        (b"\x1f\x8b\x08\0", "is compressed"),
    ],
    ids=lambda value: value[:8],
)
def test_a_file_of_another_kind_is_named_and_not_quoted(tmp_path, content, cause):
    (path := tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_problems(path)


def test_an_unreadable_file_raises(tmp_path):
    for path in (tmp_path, tmp_path / "missing.tg", "a\0b"):
        with pytest.raises(InputError, match="cannot read"):
            read_problems(path)
