"""Outside programs that the tests of figures and pages run, and problems for them."""

import json
import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest
from matplotlib.image import imread

import tgfast

OWN_PROBLEMS = Path(__file__).parents[2] / "data" / "problems"
MIDLINE = "A, B, C = Triangle(); M = MidPoint(A, B); N = MidPoint(A, C)\nprove para(MN, BC)"
# Each would do harm, or at least break the page, in an output that took it for markup.
ODD_NAMES = ("<b/id=odd>", r"$\x{%", "\");x('", "Ж_é", "点", "A'_1")
ODD_TITLE = r"</title><i id=odd> \end{document} $x_1$ 50% & #1 ~^ Łódź Čebyšëv Задача θ 几何"


def program(name):
    """CI must have it; elsewhere the test is skipped without it."""
    if path := shutil.which(name):
        return path
    if os.environ.get("CI"):
        pytest.fail(f"{name} is not installed")
    pytest.skip(f"{name} is not installed")


def compiled(source):
    """The text of the PDF that pdflatex or Asymptote makes of the file."""
    if source.suffix == ".tex":
        command = [program("pdflatex"), "-halt-on-error", "-no-shell-escape", source.name]
    else:
        command = [program("asy"), "-f", "pdf", "-noV", "-safe", source.name]
    options = {"cwd": source.parent, "capture_output": True, "stdin": subprocess.DEVNULL}
    home = {**os.environ, "ASYMPTOTE_HOME": str(source.parent)}
    done = subprocess.run(command, timeout=300, env=home, **options)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")[-2000:]
    return text_of(source.with_suffix(".pdf"))


def text_of(pdf):
    command = [program("pdftotext"), "-layout", pdf, "-"]
    return subprocess.run(command, capture_output=True, check=True, timeout=300).stdout.decode()


def image_of(pdf):
    """The first page, at 100 dots an inch."""
    command = [program("pdftoppm"), "-r", "100", "-singlefile", "-png", pdf, pdf.with_suffix("")]
    subprocess.run(command, check=True, timeout=300)
    return imread(pdf.with_suffix(".png"))


def problem_of(text):
    (problem,) = tgfast.parse_problems(text)
    assert isinstance(problem, tgfast.Problem), problem
    return problem


def own(name):
    return tgfast.read_problems(OWN_PROBLEMS / f"{name}.tg")[0]


def odd_problem():
    a, b, c, m, n, x = (json.dumps(name, ensure_ascii=False) for name in ODD_NAMES)
    return problem_of(
        f"problem {json.dumps(ODD_TITLE)}\n{a}, {b}, {c} = Triangle()\n"
        f"{m} = MidPoint({a}, {b}); {n} = MidPoint({a}, {c}); {x} = Foot({b}, {a}, {c})\n"
        f"prove eqangle({m} {x} {n}, {n} {a} {m})"
    )


@cache
def result_of(problem):
    return tgfast.prove(problem, search="none")


def results_of_each_verdict():
    texts = (
        MIDLINE,
        "point a 0 2\npoint b -1 0\npoint c 1 0\nprove cong a b a c",
        MIDLINE.replace("para", "perp"),
        "A, B = Segment(); M = MidPoint(A, B); X = Circumcenter(A, B, M); prove cong(XA, XB)",
    )
    (misspelt,) = tgfast.parse_problems("A, B = Segmnet(); prove cong(AB, BA)")
    return [*(result_of(problem_of(text)) for text in texts), tgfast.Result.invalid(misspelt)]
