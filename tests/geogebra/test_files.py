"""Archives that are damaged, hostile or past a limit; and objects that cannot be read."""

import subprocess
import sys
import zipfile

import pytest
from geogebra.drawings import TRIANGLE, archive, drawing_xml, saved

from tgfast import read_problems
from tgfast.language import InputError

XML = drawing_xml(TRIANGLE)[0]
ENTITY = '<!DOCTYPE g [<!ENTITY e SYSTEM "secret.txt">]>' + XML.replace('"A"', '"&e;"')
MANY = drawing_xml("; ".join(f"P{at} : text" for at in range(3001)))[0]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: archive("", notes="text"), "word processor's document or an archive"),
        (lambda: archive(XML)[:-30], "damaged"),
        (lambda: archive(XML, method=zipfile.ZIP_BZIP2), "damaged"),
        (lambda: archive(XML[:-5]), "XML is damaged"),
        (lambda: archive("<geogebra/>"), "no construction"),
        (lambda: archive(ENTITY), "entities"),
        (lambda: archive(XML, ENTITY), "entities"),
        (lambda: archive(XML + " " * 2**22), "limit of 4 MiB"),
        (lambda: archive("<a>" * 33), "deeper than the limit of 32"),
        (lambda: archive("<a>" + "<b/>" * 200_000), "limit of 200,000 tags"),
        (lambda: archive(MANY), "limit of 3,000 objects"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, make, cause):
    (path := tmp_path / "bad.ggb").write_bytes(make())
    with pytest.raises(InputError, match=cause) as caught:
        read_problems(path)
    assert caught.value.name == "bad"


def test_a_drawing_is_known_by_its_content_and_its_scripts_are_not_read(tmp_path):
    script = '<element type="button" label="b"><ggbscript val="Delete[A]"/></element>'
    xml = XML.replace("</construction>", script + "</construction>")
    (path := tmp_path / "a.txt").write_bytes(archive(xml, **{"geogebra_javascript.js": "throw 1"}))
    (problem,) = read_problems(path)
    assert (problem.points, problem.transcript.notes) == (("A", "B", "C"), ())


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("X = Midpoint(A, B) @ 3, 0.01", "where the file has it"),
        ("X = Midpoint(A, Y)", "no object `Y`"),
        ("X = Midpoint(A, B, C)", "`Midpoint(point, point, point)`"),
        ("X := (x(A), 2) @ 0, 2", "command `x`"),
        ("X := " + "-" * 40 + "A", "nested deeper"),
        ("X = Dilate(A, 10^16^16, B)", "whole powers"),
        ("X = TriangleCenter(A, B, Midpoint[A, B], 1)", "lie on a line"),
        ("X = Midpoint(A, Intersect[Segment[A, B], Line[C, (7, 1)]])", "not defined in the"),
        ("X = Point(Semicircle[A, B], 0.5) @ 3, 3", "fixed position only on a segment"),
        ('X = Distance(A, B) : numeric <value val="7"/>', "where the file has it"),
        ("X = loop(A)", "more than 8 deep"),
    ],
)
def test_an_object_that_cannot_be_read_is_named(tmp_path, step, cause):
    tools = {"loop": ("P", "Q", "Q = loop(P)")}
    (problem,) = read_problems(saved(tmp_path, f"{TRIANGLE}; {step}; Z = Midpoint(X, C)", tools))
    assert problem.points == ("A", "B", "C")
    (note,) = problem.transcript.notes
    assert note.startswith("Left out: X (")
    assert cause in note
    assert note.endswith("So is Z, which needs it.")


def test_tools_that_multiply_their_work_are_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr("tgfast.language.formats.geogebra.sheet.MAX_DRAWING_STEPS", 1000)
    body = "; ".join(f"P{at + 1} = t{{0}}(P{at})" for at in range(10))
    tools = {f"t{at}": ("P0", "P10", body.format(at + 1)) for at in range(7)}
    tools["t7"] = ("P", "Q", "Q := P")
    with pytest.raises(InputError, match="steps to draw"):
        read_problems(saved(tmp_path, f"{TRIANGLE}; X = t0(A)", tools))


def test_other_files_do_not_load_the_reader_and_no_file_loads_numpy(tmp_path):
    (path := tmp_path / "a.tg").write_text("A, B, C = Triangle()")
    drawing = saved(tmp_path, TRIANGLE)
    code = (
        "import sys, tgfast; tgfast.read_problems(sys.argv[1]); "
        "assert 'defusedxml' not in sys.modules; tgfast.read_problems(sys.argv[2]); "
        "assert 'numpy' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code, path, drawing]).returncode == 0
