import re

import pytest
from cli.running import FALSE, MIDLINE, MISSPELT, run, saved

HELPED = MIDLINE + "auxiliary X = MidPoint(B, C)\n"


@pytest.mark.parametrize(
    ("suffix", "start"),
    [("svg", b"<?xml"), ("png", b"\x89PNG"), ("PDF", b"%PDF"), ("asy", b"unitsize")],
)
def test_the_suffix_chooses_the_format(tmp_path, suffix, start):
    out = tmp_path / "new" / f"figure.{suffix}"
    assert run("draw", saved(tmp_path, MIDLINE), "-o", out) == (0, f"{out}: midline\n", "")
    assert out.read_bytes().startswith(start)


def drawn(folder, text, *options):
    assert run("draw", saved(folder, text), "-o", folder / "f.asy", *options).status == 0
    return (folder / "f.asy").read_text()


def test_no_goal_is_needed(tmp_path):
    assert "pair C" in drawn(tmp_path, "A, B, C = Triangle()")


def test_the_seed_decides_the_figure(tmp_path):
    first, again, other = (drawn(tmp_path, MIDLINE, "--seed", seed) for seed in (1, 1, 2))
    assert first == again != other


def test_auxiliaries_are_shown_unless_ignored(tmp_path):
    assert "pair X" in drawn(tmp_path, HELPED)
    assert "pair X" not in drawn(tmp_path, HELPED, "--ignore-auxiliaries")


def test_as_worded_leaves_out_what_the_statement_does_not_name(tmp_path):
    text = "A, B, C = Triangle(); D, E, F, I = InCircle(A, B, C); X = Intersect(A, D, B, E)"
    text += "; prove coll(X, C, F)"
    assert "pair X" in drawn(tmp_path, text)
    assert "pair X" not in drawn(tmp_path, text, "--as-worded")


def test_several_problems_are_numbered_and_a_bad_one_stops_no_other(tmp_path):
    climbing = MIDLINE.replace("midline", '"../up"')
    path = saved(tmp_path, climbing, MISSPELT, FALSE)
    status, out, err = run("draw", path, "-o", tmp_path / "out" / "f.asy")
    assert status == 2
    assert sorted(each.name for each in tmp_path.rglob("*.asy")) == ["f-1.asy", "f-3.asy"]
    assert [line.split(": ")[1] for line in out.splitlines()] == ["../up", "false"]
    assert "MidPiont" in err


def test_a_name_picks_one_problem_for_the_file_itself(tmp_path):
    out = tmp_path / "f.asy"
    outcome = run("draw", saved(tmp_path, MIDLINE, FALSE), "--name", "false", "-o", out)
    assert outcome.status == 0
    assert "counterexample: `MN ⟂ BC` is false" in outcome.err
    assert out.exists()


def test_a_problem_without_a_figure_writes_nothing(tmp_path):
    path = saved(tmp_path, "A, B = Segment(); M = MidPoint(A, B); X = Circumcenter(A, B, M)")
    outcome = run("draw", path, "-o", tmp_path / "f.svg")
    assert outcome.status == 2
    assert "Circumcenter(A, B, M)" in outcome.err
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("out", "cause"), [("f.jpg", "must end in .svg"), ("problems.tg/f.asy", "not a folder")]
)
def test_a_bad_place_is_refused(tmp_path, out, cause):
    outcome = run("draw", saved(tmp_path, MIDLINE), "-o", tmp_path / out)
    assert outcome.status == 2
    assert cause in outcome.err


@pytest.mark.parametrize("seed", range(6))
def test_a_counter_clockwise_arc_is_not_drawn_in_a_mirror(tmp_path, seed):
    text = "A, B, C = Triangle(); O = Circumcenter(A, B, C); X = OnArc(B, C, O)"
    pairs = re.findall(r"pair (\w) = \((.+), (.+)\)", drawn(tmp_path, text, "--seed", seed))
    at = {name: complex(float(x), float(y)) for name, x, y in pairs}
    assert ((at["C"] - at["B"]) / (at["X"] - at["B"])).imag > 0


def test_a_name_cannot_steer_the_terminal(tmp_path):
    text = MIDLINE.replace("midline", r'"a\u001b[2J\nb"')
    path, out = saved(tmp_path, text), tmp_path / "f.asy"
    for command in (("draw", path, "-o", out), ("prove", path), ("facts", path)):
        assert r"a\x1b[2J\nb" in run(*command).out


def test_a_final_slash_names_a_folder(tmp_path):
    outcome = run("draw", saved(tmp_path, MIDLINE), "-o", f"{tmp_path}/figure.svg/")
    assert outcome.status == 2
    assert "name the file too" in outcome.err
