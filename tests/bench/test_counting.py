from cli.running import ENDLESS, FALSE, MIDLINE, MISSPELT, run, saved

OPTIONS = ("--search", "none", "--no-yuclid")


def test_each_outcome_is_counted(tmp_path):
    half_true = FALSE + "prove para(MN, BC)\n"
    files = saved(tmp_path, MIDLINE, half_true, MISSPELT), saved(tmp_path, ENDLESS, name="open.txt")
    outcome = run("bench", *files, *OPTIONS, "--json")
    keys = ("set", "problems", "read", "drawn", "proved", "goals", "goals_proved", "unproved")
    assert [[record[key] for key in keys] for record in outcome.records] == [
        ["problems.tg", 3, 2, 1, 1, 3, 2, ["false", "misspelt"]],
        ["open.txt", 1, 1, 1, 0, 1, 0, ["open"]],
    ]
    assert outcome.status == 2
    assert "MidPiont" in outcome.err


def test_an_unproved_problem_is_no_failure_of_a_benchmark(tmp_path):
    saved(tmp_path, MIDLINE)
    saved(tmp_path, ENDLESS, name="open.txt")
    status, out, _ = run("bench", tmp_path, *OPTIONS)
    assert status == 0
    cells = [cell.strip() for cell in out.splitlines()[2].split("|")]
    assert cells[1:9] == [tmp_path.name, "2/2", "2", "1", "1", "0", "1/2", "0"]
    assert out.endswith(f"Unproved in {tmp_path.name}: open\n")


def test_a_name_leaves_out_the_sets_without_it(tmp_path):
    files = saved(tmp_path, ENDLESS, name="open.txt"), saved(tmp_path, MIDLINE, FALSE)
    records = run("bench", *files, *OPTIONS, "--name", "midline", "--json").records
    assert [(record["set"], record["problems"]) for record in records] == [("problems.tg", 1)]


def test_a_conditional_problem_is_solved_but_not_proved(tmp_path):
    foot = "problem foot\nA, B, C = Triangle(); D = Foot(B, A, C)\nprove BD + DC = BC\n"
    (record,) = run("bench", saved(tmp_path, MIDLINE, foot), *OPTIONS, "--json").records
    keys = ("drawn", "solved", "proved", "conditional", "goals_solved", "goals_proved")
    assert [record[key] for key in keys] == [2, 2, 1, 1, 2, 1]
    assert (record["unproved"], record["conditional_names"]) == ([], ["foot"])
