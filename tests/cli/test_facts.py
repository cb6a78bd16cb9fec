import re

import pytest
from cli.running import ENDLESS, MIDLINE, run, saved
from geogebra import drawings


def test_facts_need_no_goal(tmp_path):
    status, out, _ = run("facts", saved(tmp_path, MIDLINE.replace("prove para(MN, BC)\n", "")))
    assert status == 0
    assert " ∥ " in out.partition("Known by deduction")[2]
    assert "Conjectured" not in out


def test_what_only_the_figure_shows_is_a_conjecture(tmp_path):
    (record,) = run("facts", saved(tmp_path, ENDLESS), "--json").records

    def says_isosceles(facts):
        return any(sorted(str(fact).split()) == ["a", "a", "b", "c", "cong"] for fact in facts)

    assert says_isosceles(record["conjectures"])
    assert not says_isosceles(record["facts"])


def test_an_impossible_figure_is_bad_input(tmp_path):
    file = saved(tmp_path, MIDLINE + "X = IntersectLineLine(M, N, B, C)\n")
    status, out, err = run("facts", file)
    assert (status, out) == (2, "")
    assert "parallel" in err


def test_a_fact_of_one_configuration_is_not_listed_as_known(tmp_path):
    """The bisector is perpendicular to CD for one D, and parallel to it for the other."""
    text = "A, B, C = Triangle(); D = OnLine(A, B), OnCircle(A, C); E = OnBisector(B, A, C)\n"
    file = saved(tmp_path, text)
    (record,) = run("facts", file, "--json").records
    assert record["local_facts"]
    assert not any(fact in record["facts"] for fact in record["local_facts"])
    known, _, local = run("facts", file).out.partition("true in this configuration only\n")
    assert not {"⟂", "∥"} & {*known}
    assert {"⟂", "∥"} & {*local}
    fixed = saved(tmp_path, text + "where same_way(AB, AD)\n")
    assert run("facts", fixed, "--json").records[0]["local_facts"] == []


def test_the_surprising_fact_comes_first_with_its_proof_and_restatements_do_not(tmp_path):
    text = (
        "A, B, C = Triangle(); I = InCenter(A, B, C)\n"
        "D = Foot(I, BC); E = Foot(I, CA); F = Foot(I, AB)\n"
        "prove concurrent(AD, BE, CF)\n"
    )
    (record,) = run("facts", saved(tmp_path, text), "--json").records
    finding = record["findings"][0]
    assert not any(each["claim"].startswith("perp") for each in record["findings"])
    assert finding["claim"].startswith("concurrent(")
    assert sorted(re.findall("[A-F] [A-F]", finding["claim"])) == ["A D", "B E", "C F"]
    assert finding["verdict"] == "proved"


def test_a_drawing_tells_accidents_and_losses_apart_from_what_is_true(tmp_path):
    steps = (
        "A @ 0, 0; B @ 6, 0; C @ 3, 4; c = Circle(A, B, C); "
        "H = TriangleCenter(A, B, C, 4) @ 3, 2.25\n"
        "K = Mirror(H, Line[A, B]) @ 3, -2.25; k = Parabola(H, Line[A, B]) : conic"
    )
    file = drawings.saved(tmp_path, steps)
    (record,) = run("facts", file, "--json").records
    assert record["points"]["K"] == pytest.approx((3, -2.25))
    assert [each["words"] for each in record["findings"]] == ["A, B, C, K are concyclic"]
    assert "CA = CB" in [each["words"] for each in record["accidents"]]
    assert record["conjectures"] == []
    assert "`Parabola`" in record["notes"][0]
    assert " 1. A, B, C, K are concyclic  [proved]\n" in run("facts", file).out


def test_a_named_theorem_is_no_restatement(tmp_path):
    file = saved(tmp_path, run("example", "pappus").out)
    (record,) = run("facts", file, "--json").records
    assert record["findings"][0]["claim"].startswith("coll(")
