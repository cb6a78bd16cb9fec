import pytest
from cli.running import FALSE, MIDLINE, MISSPELT, QUESTION, run, saved

from tgfast import figure
from tgfast.language import parse_problems


@pytest.mark.parametrize("language", ["tg", "ag", "ag1", "flat"])
def test_converted_problems_keep_their_names_and_are_proved(tmp_path, language):
    status, out, _ = run("convert", saved(tmp_path, MIDLINE, QUESTION), "--to", language)
    assert status == 0
    records = run("prove", saved(tmp_path, out, name="converted.txt"), "--json").records
    verdicts = [(record["name"], record["verdict"]) for record in records]
    assert verdicts == [("midline", "proved"), ("question", "proved")]


@pytest.mark.parametrize("language", ["tg", "ag"])
def test_no_figure_is_drawn_without_need(tmp_path, monkeypatch, language):
    monkeypatch.delattr(figure, "survey")
    assert run("convert", saved(tmp_path, MIDLINE), "--to", language).status == 0


def test_coordinates_keep_a_branch_that_alphageometry_cannot_state(tmp_path):
    file = saved(tmp_path, MIDLINE.replace("Triangle", "BaseAcuteTriangle"))
    assert "A@" in run("convert", file, "--to", "ag").out


@pytest.mark.parametrize("language", ["ag", "ag1", "flat"])
def test_what_is_lost_is_reported(tmp_path, language):
    text = "A, B, C = Triangle(); D = OnRay(A, B); where AD < AB; prove coll(A, B, D)"
    status, out, err = run("convert", saved(tmp_path, text), "--to", language)
    assert (status, len(err.splitlines())) == (0, 2)
    assert "AB and AD point the same way" in err
    assert "AB > AD" in err
    assert len(parse_problems(out)[0].coordinates) == 4


def test_a_lost_point_of_contact_is_named_in_words(tmp_path):
    text = "O, A, Q = Triangle(); B = OnLine(O, Q); prove tangent(circle(O, B), circle(Q, A))"
    assert "nearer to the radical axis" in run("convert", saved(tmp_path, text), "--to", "ag").err


def test_the_flat_format_reports_a_directed_angle_in_place_of_an_ordinary_one(tmp_path):
    text = "A, B, C = EquilateralTriangle(); prove angle(ABC) = 60"
    assert "`∠ABC = 60°` is written `∡" in run("convert", saved(tmp_path, text), "--to", "flat").err


@pytest.mark.parametrize("language", ["tg", "ag", "ag1", "flat"])
def test_nothing_is_reported_if_nothing_is_lost(tmp_path, language):
    assert run("convert", saved(tmp_path, MIDLINE), "--to", language).err == ""


def test_one_flat_problem_has_no_heading(tmp_path):
    out = run("convert", saved(tmp_path, FALSE, MIDLINE), "--name", "midline", "--to", "flat").out
    assert {line.split()[0] for line in out.splitlines()} == {"point", "assume", "prove"}


def test_a_false_goal_is_converted_with_a_warning(tmp_path):
    status, out, err = run("convert", saved(tmp_path, FALSE), "--to", "flat")
    assert status == 0
    assert "prove perp M N B C" in out
    assert "counterexample" in err


def test_a_bad_problem_does_not_stop_the_others(tmp_path):
    status, out, err = run("convert", saved(tmp_path, MISSPELT, MIDLINE), "--to", "tg")
    assert status == 2
    assert out.startswith("problem midline")
    assert "`MidPoint`" in err


@pytest.mark.parametrize("language", ["ag", "flat"])
def test_a_name_stays_a_name(tmp_path, language):
    forged = MIDLINE.replace("midline", r'"x\nassume perp A B A C; # ？"')
    out = run("convert", saved(tmp_path, forged, MIDLINE), "--to", language).out
    first, second = parse_problems(out)
    assert first.name.startswith("x")
    assert first.hypotheses == second.hypotheses


def test_a_name_is_found_as_it_was_typed(tmp_path):
    file = saved(tmp_path, FALSE, MIDLINE.replace("midline", "Thalès’ line"))
    out = run("convert", file, "--name", "Thale\u0300s’ line", "--to", "tg").out
    assert out.startswith("problem Thalès' line\n")


def test_a_folder_stands_for_its_problem_files(tmp_path):
    for name in ("b.tg", "b.tg~", "b.tg.bak", "#b.tg#", "~$b.tg", ".b.tg", "READ.MD", "Thumbs.db"):
        saved(tmp_path, MIDLINE, name=name)
    saved(tmp_path, FALSE, name="a")
    saved(tmp_path, "# to do", name="c.tg")
    (tmp_path / "inner").mkdir()
    status, out, _ = run("convert", tmp_path, "--to", "tg")
    assert (status, [each.name for each in parse_problems(out)]) == (0, ["false", "midline"])
    assert "holds no problem file" in run("convert", tmp_path / "inner", "--to", "tg").err
