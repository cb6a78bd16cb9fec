from cli.running import ENDLESS, MIDLINE, run, saved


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
