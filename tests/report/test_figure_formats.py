import io
import subprocess
import sys
import warnings
from dataclasses import replace
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.image import imread
from report.programs import (
    MIDLINE,
    compiled,
    image_of,
    odd_problem,
    own,
    problem_of,
    result_of,
    text_of,
)

import tgfast
from tgfast.report.picture import best_points, printed, scene_of
from tgfast.report.picture.lettering import Lettering
from tgfast.report.picture.scene import Dot, Label, Scene

SVG = "{http://www.w3.org/2000/svg}"


def asymptote_of(problem):
    return printed(scene_of(problem, best_points(problem)), "asy").decode()


def scene(problem):
    return scene_of(problem, best_points(problem), with_auxiliaries=True)


def pixels(drawn):
    image = imread(io.BytesIO(printed(drawn, "png")))
    return image[::-1, :, :3], image.shape[1] / drawn.size.real


@pytest.mark.parametrize("kind", ["svg", "png", "pdf", "asy"])
def test_the_same_scene_gives_the_same_bytes_whatever_the_users_style(kind):
    drawn = scene(own("figure_1"))
    first = printed(drawn, kind)
    with matplotlib.rc_context({"text.usetex": True, "figure.facecolor": "black"}):
        assert printed(drawn, kind) == first
        assert matplotlib.rcParams["text.usetex"]


def test_the_goal_is_red_where_the_scene_says():
    drawn = scene(problem_of(MIDLINE))
    image, scale = pixels(drawn)
    middle = (drawn.places["M"] + drawn.places["N"]) / 2 * scale
    red, green, _ = image[int(middle.imag), int(middle.real)]
    assert red > 0.7 > 0.3 > green


@pytest.mark.parametrize("name", ["A", "W", "Q", "g", "a", "M12", "I_a", "A'", "O'_1", "Ω", "pb"])
def test_a_label_keeps_to_the_box_that_was_cleared_for_it(name):
    label = Label(Lettering.of(name), 20 + 20j, "given")
    image, scale = pixels(Scene(40 + 40j, (), (), (), (label,), {}))
    rows, columns = np.nonzero(image.min(axis=2) < 0.5)
    assert np.abs((columns + 0.5) / scale - 20).max() < label.size.real / 2 + 1
    assert np.abs((rows + 0.5) / scale - 20).max() < label.size.imag / 2 + 1


def test_odd_names_stay_text_for_matplotlib(tmp_path):
    problem = odd_problem()
    points = best_points(problem)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        root = ElementTree.fromstring(printed(scene_of(problem, points), "svg"))
    assert root.tag == f"{SVG}svg"
    assert not root.findall(".//*[@id='odd']")
    (path := tmp_path / "odd.pdf").write_bytes(printed(scene_of(problem, points), "pdf"))
    assert r"$\x{%" in text_of(path).replace(" ", "")


def test_asymptote_compiles_with_tints_sizes_and_cropped_circles(tmp_path):
    drawn, cropping = scene(own("imo_2001_p5")), scene(own("imo_2013_p3"))
    drawn = replace(
        drawn, strokes=drawn.strokes + cropping.strokes + scene(own("figure_1")).strokes
    )
    (path := tmp_path / "figure.asy").write_bytes(printed(drawn, "asy"))
    assert set("ABCPQ60") <= set(compiled(path))


def test_asymptote_shows_an_auxiliary_point_although_its_pen_is_dashed(tmp_path):
    drawn = Scene(10 + 10j, (), (), (Dot("X", 5 + 5j, "auxiliary"),), (), {})
    (path := tmp_path / "dot.asy").write_bytes(printed(drawn, "asy"))
    compiled(path)
    assert (image_of(path.with_suffix(".pdf"))[..., 0] < 0.5).sum() > 8


def test_asymptote_draws_between_named_points():
    problem = problem_of(MIDLINE)
    assert {"draw(M--N, goalPen);", "draw(N--M, goalPen);"} & set(
        asymptote_of(problem).splitlines()
    )


def test_odd_names_stay_text_in_asymptote(tmp_path):
    problem = odd_problem()
    (path := tmp_path / "odd.asy").write_text(asymptote_of(problem), "ascii")
    text = compiled(path).replace(" ", "")
    assert all(name in text for name in ("<b/id=odd>", r"$\x{%", ");x(", "[U+70B9]"))


def test_a_problem_shows_its_figure_in_a_notebook():
    assert ElementTree.fromstring(problem_of(MIDLINE)._repr_svg_()).tag == f"{SVG}svg"
    impossible = "A, B = Segment(); M = MidPoint(A, B); X = Circumcenter(A, B, M)"
    assert problem_of(impossible)._repr_svg_() is None


def test_a_diagram_shows_what_it_has_so_far():
    diagram = tgfast.Diagram()
    assert diagram._repr_svg_() is None
    diagram.apply("A, B, C = Triangle()")
    before = diagram._repr_svg_()
    diagram.apply("M = MidPoint(A, B)")
    assert diagram._repr_svg_() != before
    diagram.undo()
    assert diagram._repr_svg_() == before


def test_ipython_finds_the_pictures():
    formatter = pytest.importorskip("IPython.core.formatters").DisplayFormatter()
    problem = problem_of(MIDLINE)
    for shown in (problem, tgfast.Diagram.of(problem)):
        assert "<svg" in formatter.format(shown)[0]["image/svg+xml"]
    assert "<svg" in formatter.format(result_of(problem))[0]["text/html"]


def test_proving_loads_neither_matplotlib_nor_jinja():
    code = (
        "import sys, tgfast, tgfast.cli.prove, tgfast.report.text\n"
        f"result = tgfast.prove(tgfast.parse_problems({MIDLINE!r})[0])\n"
        "tgfast.report.text.write_result(result)\n"
        "print(result.verdict, *{'matplotlib', 'jinja2'} & sys.modules.keys())"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=300)
    assert done.stdout.split() == ["proved"], done.stderr
