"""The prior, the replay buffer, and the commands that go with them."""

import json
from collections import Counter

import pytest

import tgfast
from tgfast.cli.main import main
from tgfast.kernels.search.placement import draw_figure
from tgfast.kernels.search.rollout import descend
from tgfast.kernels.search.tree import Path
from tgfast.language import InputError
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.search.prior import Category, categories, read_prior, shipped_prior, write_prior
from tgfast.search.randomness import Generator
from tgfast.search.replay import CAPACITY, Prefix, ReplayBuffer, overlap
from tgfast.search.sequences import rows_of
from tgfast.search.symmetry import orbit_count
from tgfast.store.search_actions import translations
from tgfast.store.vocabulary import ACTIONS

FEET = """
P, Q, R = Triangle(); I = InCenter(P, Q, R); M = MidPoint(P, R)
X = Foot(Q, I, P); Y = Foot(Q, I, R); Z = MidPoint(X, M)
"""


def prefix(score, *kinds):
    return Prefix(0, b"".join(bytes([kind] * 5) for kind in kinds), score)


def test_categories_follow_the_canonical_order_and_the_best_mirror():
    assert categories(*tgfast.parse_problems(FEET)) == [
        Category(1, 0, "MidPoint", True),
        Category(2, 0, "InCenter", True),
        Category(3, 2, "Foot", False),
        Category(4, 2, "Foot", False),
        Category(5, 3, "MidPoint", False),
    ]


def test_a_symmetric_pair_counts_once():
    actions = next(translations(*tgfast.parse_problems(FEET))).actions
    assert orbit_count(rows_of(actions), draw_figure(actions, 0, 0.01), 3) == 2


def test_the_prior_steers_the_rollouts():
    table = write_prior([[Category(1, 0, "InCenter", True)]] * 10_000, "")
    path, firsts = Path(SYNTHETIC.mask, 2, 3), {}
    for name, prior in (("ours", shipped_prior()), ("theirs", read_prior(table))):
        firsts[name] = Counter()
        for seed in range(100):
            path.begin(seed)
            descend(path, prior, seed)
            firsts[name][ACTIONS[path.actions[5]]] += 1
    assert firsts["theirs"]["InCenter"] > 2 * firsts["ours"]["InCenter"]
    assert len(firsts["ours"]) > 3


def test_no_category_is_impossible():
    assert (shipped_prior() > 0).all()


@pytest.mark.parametrize(
    "row", [[1, 1, "Foot", True, 1], [1, 0, "Hand", True, 1], [99, 0, "Foot", True, 1], [1], "x"]
)
def test_a_bad_table_is_refused(row):
    table = json.loads(write_prior([[Category(1, 0, "Foot", True)]], ""))
    with pytest.raises(InputError, match="not a table"):
        read_prior(json.dumps(table | {"counts": [row]}))


def test_a_later_table_is_refused_as_such():
    table = json.loads(write_prior([[Category(1, 0, "Foot", True)]], ""))
    with pytest.raises(InputError, match=r"newer than this tgfast.* version 2"):
        read_prior(json.dumps(table | {"version": table["version"] + 1}))


def test_the_buffer_blocks_overlap_and_keeps_the_best():
    assert overlap(prefix(1, 1, 2, 3).actions, prefix(1, 1, 2, 4, 5).actions) == 2 / 5
    buffer = ReplayBuffer([prefix(1, 1, 2, 3, 4, 5)])
    buffer.offer(prefix(9, 1, 2, 3, 4, 5, 6))
    buffer.offer(prefix(0, 7))
    assert len(buffer.prefixes) == 1
    for kind in range(10, 10 + CAPACITY):
        buffer.offer(prefix(kind, kind))
    buffer.offer(prefix(2, 200))
    assert sorted(each.score for each in buffer.prefixes) == list(range(10, 10 + CAPACITY))


def test_stems_are_drawn_by_the_logarithm_of_their_score():
    buffer, generator = ReplayBuffer([prefix(1, 1), prefix(7, 2)]), Generator(0, 0)
    scores = Counter(buffer.sample(generator).score for _ in range(4000))
    assert scores[7] / scores[1] == pytest.approx(3, rel=0.15)


def test_the_prior_command(tmp_path, capsys):
    folder, table = tmp_path / "problems", tmp_path / "prior.json"
    folder.mkdir()
    (folder / "square.tg").write_text("A, B, C, D = Square()")
    assert main(["prior", str(folder), "-o", str(table)]) == 2
    assert not table.exists()
    (folder / "feet.tg").write_text(FEET)
    assert main(["prior", str(folder), "-o", str(table), "--source", "ours"]) == 0
    assert "5 actions of 1 problems; 1 could not" in capsys.readouterr().err
    assert json.loads(table.read_text())["source"] == "ours"
    assert read_prior(table.read_text())[3, 2, ACTIONS.index("Foot"), 0] > 1


def test_the_estimate_command(capsys):
    assert main(["estimate", "--trajectories", "8", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["paper"] == 1e56
    assert 1e30 < report["estimate"] < 1e70
    assert report["sizes"][0] == {"actions": 1, "estimate": 1, "standard_error": 0, "exact": 1}
    assert main(["estimate", "--max-actions", "3", "--symmetry", "none"]) == 0
    assert "1e+56" in capsys.readouterr().out
    assert main(["estimate", "--max-actions", "500"]) == 2
