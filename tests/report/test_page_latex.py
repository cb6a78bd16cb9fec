import re
from dataclasses import replace
from itertools import pairwise

import pytest
from report.programs import (
    MIDLINE,
    ODD_TITLE,
    compiled,
    image_of,
    odd_problem,
    own,
    problem_of,
    result_of,
    results_of_each_verdict,
)

from tgfast.language import InputError
from tgfast.report.pages import SheetEntry, write_report, write_sheet
from tgfast.report.pages.formulas import tokens_of
from tgfast.report.pages.latex import tex_formula

POINTS = ("A", "B", "C", "A1", "I_A", "A'", "o", "f", "a", "r", "e", "pb", "x&y")


@pytest.mark.parametrize(
    ("formula", "tex"),
    [
        ("∡ABC = 90°", r"$\measuredangle ABC=90{}^\circ $"),
        ("= ∠A1BA' − ∠B/2", r"${}=\angle A_{1}BA'-\angle B/2$"),
        ("(I_A B) ⟂ AC", r"$I_{A}B\perp AC$"),
        ("∡(I_A B, AC)", r"$\measuredangle (I_{A}B,\allowbreak AC)$"),
        ("(I_A B)²", r"$(I_{A}B)^{2}$"),
        ("BA'² · AC^(1/2)", r"$B{A'}^{2}\cdot A{C}^{1/2}$"),
        ("AB = √2 · √(AC + (1/2))", r"$AB=\sqrt{2}\cdot \sqrt{AC+(1/2)}$"),
        ("(sin ∠ABC)³", r"$(\sin \angle ABC)^{3}$"),
        ("ω₁", r"${\omega}_{1}$"),
        ("Γ2", r"${\Gamma}_{2}$"),
        ("a, r, e are collinear", r"$a,\allowbreak r,\allowbreak e$ are collinear"),
        ("e is the midpoint of of", "$e$ is the midpoint of $of$"),
        ("of ∥ re", r"$of\parallel re$"),
        ('(pb "x&y")', r"$(\textit{pb}\,\textit{x\&y})$"),
    ],
)
def test_formulas_become_math(formula, tex):
    assert tex_formula(tokens_of(formula, POINTS)) == tex


def test_a_report_compiles_with_every_verdict_and_kind_of_fact(tmp_path):
    names = ("figure_1", "imo_2013_p3", "apollonius", "langley", "imo_1982_p5")
    results = [*results_of_each_verdict(), *(result_of(own(name)) for name in names)]
    results[0] = replace(results[0], name="a_long/path" * 12)
    write_report(results, path := tmp_path / "report.tex")
    source = path.read_text("ascii")
    assert source.startswith("% Compile with: pdflatex")
    path.write_text(
        source.replace(r"\ifderivation\derivationfalse", r"\ifderivation\derivationtrue")
    )
    text = compiled(path)
    assert all(f"{result.verdict}" in text for result in results)
    assert text.count("The checked derivation") == sum(r.verdict == "proved" for r in results)
    assert "[U+" not in text
    assert not re.search(r"Overfull \\hbox \(\d\d", path.with_suffix(".log").read_text("latin-1"))


def test_the_figure_is_drawn_by_pdflatex_alone(tmp_path):
    write_report([result_of(problem_of(MIDLINE))], path := tmp_path / "report.tex")
    assert "The checked derivation" not in compiled(path)
    page = image_of(tmp_path / "report.pdf")
    is_red = (page[..., 0] > 0.7) & (page[..., 1] < 0.4)
    assert is_red.sum(axis=1).max() > 150  # the side BC


def test_a_sheet_keeps_its_parts_apart_and_odd_names_as_text(tmp_path):
    entries = [
        SheetEntry(result_of(own("figure_1")), "medium", ("A note for the coach.",)),
        SheetEntry(result_of(odd_problem()), ODD_TITLE, (ODD_TITLE,)),
    ]
    write_sheet(ODD_TITLE, entries, path := tmp_path / "sheet.TEX")
    pages = [
        " ".join(page.split()) for page in compiled(path.rename(tmp_path / "s.tex")).split("\f")
    ]
    assert r"</title><i id=odd> \end{document} $x_1$ 50% & #1 ~^ Łódź Čebyšëv" in pages[0]
    assert "Problem 1 (medium)." in pages[0]
    hints = next(number for number, page in enumerate(pages) if page.startswith("Hints"))
    assert pages[hints + 1].startswith("Solution to Problem 1")
    assert "for the coach" in pages[hints + 1]
    assert "for the coach" not in "".join(pages[: hints + 1])
    assert r"$\x{%" in "".join(pages[:hints]).replace(" ", "")


def test_short_solutions_share_a_page(tmp_path):
    entry = SheetEntry(
        result_of(problem_of("A, B = Segment(); M = MidPoint(A, B); prove MA = MB")), ""
    )
    write_sheet("Sheet", [entry] * 2, path := tmp_path / "s.tex")
    assert max(page.count("Solution to") for page in compiled(path).split("\f")) == 2


def test_no_character_breaks_compilation(tmp_path):
    scripts = (range(0x530), range(0x1E00, 0x2300), (0x3042, 0xD800, 0xFB01, 0x1D538, 0x1F600))
    characters = "".join(chr(code) for codes in scripts for code in codes)
    notes = tuple(characters[start : start + 8] for start in range(0, len(characters), 8))
    write_sheet("[*", [SheetEntry(result_of(problem_of(MIDLINE)), "", notes)], tmp_path / "s.tex")
    assert "[U+1F600]" in compiled(tmp_path / "s.tex")


@pytest.mark.parametrize("suffix", ["html", "tex"])
def test_a_page_is_repeatable_and_a_bad_place_is_refused(tmp_path, suffix):
    results = [result_of(problem_of(MIDLINE))]
    first, second = tmp_path / f"1.{suffix}", tmp_path / f"2.{suffix}"
    write_report(results, first)
    write_report(results, second)
    assert first.read_bytes() == second.read_bytes()
    with pytest.raises(InputError, match="cannot write"):
        write_report(results, first / f"3.{suffix}")


def test_a_link_that_is_wider_than_tex_can_measure_compiles(tmp_path):
    names = [f"{'W' * 60}_{number}" for number in range(16)]
    total = " + ".join(f"{a} {b}" for a, b in pairwise(names))
    points = "".join(f"{name} = Free()\n" for name in names)
    claims = f"assume {total} = 10 A B + 10 A C\nprove {total} = 20 A B"
    result = result_of(problem_of(f"A, B, C = IsoscelesTriangle()\n{points}{claims}"))
    write_report([result], path := tmp_path / "wide.tex")
    assert "as required" in compiled(path)


def test_no_file_of_a_sheet_is_replaced_unless_all_can_be_written(tmp_path):
    (page := tmp_path / "sheet.html").write_text("last year's")
    (source := tmp_path / "sheet.tex").mkdir()
    with pytest.raises(InputError, match="cannot write"):
        write_sheet("Sheet", [SheetEntry(result_of(problem_of(MIDLINE)), "easy")], page, source)
    assert page.read_text() == "last year's"
    assert sorted(tmp_path.iterdir()) == [page, source]


def test_two_points_are_never_set_alike():
    points = ("A1", "A_1", "B1")
    set_as = [tex_formula(tokens_of(name, points)) for name in points]
    assert set_as == [r"$\textit{A1}$", r"$\textit{A\_1}$", "$B_{1}$"]


@pytest.mark.parametrize("formula", ["(A1 A_1)", "(A B AB)", '(A "1")'])
def test_names_that_are_not_single_letters_stay_apart(formula):
    tokens = tokens_of(formula, ("A", "B", "AB", "A1", "A_1", "1"))
    assert "".join(token.text for token in tokens) == formula.replace('"', "")
