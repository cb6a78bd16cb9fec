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
