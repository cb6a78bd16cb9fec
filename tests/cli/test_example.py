from pathlib import Path

from cli.running import run

from tgfast.language import parse_problems, read_problems, write_problem

DATA = Path(__file__).parents[2] / "data"


def test_each_listed_example_is_the_problem_of_its_file():
    paths = {path.stem: path for path in DATA.glob("*/*.tg")}
    assert sorted(run("example").out.split()) == sorted(paths) != []
    for name, path in paths.items():
        printed, stored = parse_problems(run("example", name).out), read_problems(path)
        assert [write_problem(each, "tg") for each in printed] == [
            write_problem(each, "tg") for each in stored
        ]


def test_an_unknown_example_is_refused():
    status, out, err = run("example", "simson_lien")
    assert (status, out) == (2, "")
    assert "did you mean `simson_line`?" in err
    assert run("example", "../lemmas").status == 2
