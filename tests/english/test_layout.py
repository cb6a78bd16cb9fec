"""Files as people save them: titles, credits, numbers, parts, LaTeX and line breaks."""

import pytest
from cli.running import run

from tgfast.language import InputError, parse_problems

GIVEN = "Let ABC be a triangle with circumcentre O. Let M be the midpoint of BC."
PLAIN = f"{GIVEN} Prove that OM is perpendicular to BC."
READING = "A, B, C = Triangle()\nO = Circumcenter(A, B, C)\nM = MidPoint(B, C)\nprove OM ⟂ BC"
DOCUMENT = r"""\documentclass{article}
\begin{document}
\section*{Sheet}
\begin{problem}[Easy]
Let $\triangle ABC$ be a triangle with circumcentre~$O$. %% and AB = AC
Let \(M\) be the \emph{midpoint} of $\overline{BC}$. Prove that \[OM \perp B C.\]
\end{problem}
\begin{problem} %s \end{problem}
\end{document}"""


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (
            f"Final round, Problem 4\n\n{PLAIN}\n\nProposed by A. N. Other",
            ["Final round, Problem 4"],
        ),
        (f"Problem 4. (7 points) {PLAIN}", ["Problem 4"]),
        (f"G3. {PLAIN} (Ruritania)", ["G3"]),
        (
            f"# Sheet\n\n**Problem 1.** {PLAIN}\n\n**Problem 2.** {PLAIN}",
            ["Problem 1", "Problem 2"],
        ),
        (f"1. {PLAIN}\n2) {PLAIN}\n", ["1", "2"]),
        (f"{PLAIN}\n\n{PLAIN}", ["Problem 1", "Problem 2"]),
        (PLAIN.replace("circum", "circum-\n").replace("perpen", "perpen-\r\n"), ["text"]),
        (PLAIN.replace("ABC", "𝐴𝐵𝐶").replace(" is ", "\u00a0is\n"), ["text"]),
        (PLAIN.replace("circumcentre", "circumcenter"), ["text"]),
        (DOCUMENT % PLAIN, ["Easy", "Problem 2"]),
    ],
)
def test_the_same_reading_however_it_is_set(text, names):
    problems = parse_problems(text)
    assert [each.name for each in problems] == names
    assert {each.transcript.text for each in problems} == {READING}


@pytest.mark.parametrize(
    "parts",
    [
        "\n(a) Prove that OB = OC.\n(b) Prove that OM ⊥ BC.",
        " Prove that\na) OB = OC;\nb) OM ⊥ BC.",
        r" Show that \begin{enumerate}\item $OB=OC$, \item $OM\perp BC$.\end{enumerate}",
    ],
)
def test_parts_are_problems(parts):
    first, second = parse_problems(GIVEN + parts)
    assert (first.name, second.name) == ("text (a)", "text (b)")
    assert first.transcript.text.endswith("prove OB = OC")
    assert second.transcript.text == READING


@pytest.mark.parametrize("aside", ["(AB = AC) ", "(Suppose that AB = AC.) ", "Let AB = AC\n\n"])
def test_what_states_something_is_no_title(aside):
    (entry,) = parse_problems(aside + PLAIN)
    assert isinstance(entry, InputError) or "assume AB = AC" in entry.transcript.text


def test_one_problem_that_is_not_understood_leaves_the_others():
    first, second = parse_problems(f"1. Let ABC be a blorp. Prove that AB = AC.\n2. {PLAIN}")
    assert isinstance(first, InputError)
    assert second.transcript.text == READING


def test_points_of_another_language_may_be_english_words():
    (problem,) = parse_problems(
        "of is be = triangle of is be; m = midpoint m is be ? cong m is m be"
    )
    assert problem.points == ("of", "is", "be", "m")


def test_limits():
    with pytest.raises(InputError, match="at most 200,000 characters"):
        parse_problems(f"{PLAIN}\n" * 2000)
    (long,) = parse_problems(GIVEN + " Prove that AB = " + "AB + " * 80 + "AB.")
    assert "at most 150 words" in str(long)
    (many,) = parse_problems(GIVEN + " Suppose that AB = AC." * 200)
    assert "at most 200 sentences" in str(many)


def test_the_commands_take_english(tmp_path):
    (file := tmp_path / "pasted.md").write_text(PLAIN)
    status, out, _ = run("prove", file, "--workers", 1)
    assert status == 0
    assert out.startswith("pasted is read as\n  A, B, C = Triangle()\n")
    assert "prove OM ⟂ BC\n\npasted: proved" in out
    status, out, _ = run("convert", file, "--to", "tg")
    assert (status, parse_problems(out)) == (0, parse_problems(PLAIN, "pasted.md"))
