"""The finite tree: its order, its pruning, its symmetry and its size."""

import struct
from itertools import permutations

import pytest
from search.brute_force import GROUPS, all_diagrams, diagram_of

from tgfast.figure import holds, place
from tgfast.kernels.search.actions import KINDS
from tgfast.kernels.search.coincidences import too_symmetric
from tgfast.kernels.search.placement import draw_figure
from tgfast.kernels.search.rollout import descend
from tgfast.kernels.search.tree import Path
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.search.estimate import estimate_sizes, exact_sizes, root
from tgfast.search.prior import flat_prior
from tgfast.search.sequences import row_of, rows_of
from tgfast.search.settings import SearchSettings
from tgfast.search.symmetry import symmetry_map
from tgfast.store.encoding import to_actions
from tgfast.store.vocabulary import ACTIONS

CIRCLES = {
    "CenterCircle",
    "CircumscribedCircle",
    "MidArc",
    "IntersectLineCircleOn",
    "IntersectLineCircleOff",
    "IntersectCircleCircle",
}


def row(name, inputs):
    return row_of(ACTIONS.index(name), [ord(letter) - ord("A") for letter in inputs])


def path_of(order, *steps):
    path = Path(SYNTHETIC.mask, order, 28, 0.01)
    for step in steps:
        assert path.take(row(*step.split())), step
    return path


def places(figure):
    return [complex(*place) for place in struct.iter_unpack("2d", figure)]


def nodes(path, names):
    yield path.actions
    for action in path.children() if path.lengths[-1] < path.max_actions else ():
        if ACTIONS[action[0]] in names:
            path.take(action)
            yield from nodes(path, names)
            path.undo()


@pytest.mark.parametrize(
    ("symmetry", "max_actions", "names"),
    [
        ("none", 3, ACTIONS[1:]),
        ("none", 4, {"MidPoint", "InCenter", "Foot"}),
        ("none", 4, CIRCLES - {"IntersectLineCircleOff"}),
        ("mirror", 4, ACTIONS[1:]),
        ("mirror", 5, CIRCLES),
        ("mirror", 5, {"MidPoint", "AnyPoint", "InCenter"}),
        ("rotation", 5, ACTIONS[1:]),
        ("rotation", 7, {"ExtendEqual", "Foot", "MidPoint"}),
    ],
)
def test_no_diagram_is_reached_twice_and_none_is_lost(symmetry, max_actions, names):
    settings = SearchSettings(symmetry, max_actions)
    group = GROUPS[settings.order]
    triangle = places(root(settings, 0).figure)
    # Whether curves meet depends on the figure, and the tree may hold a diagram relabelled.
    seeds = 1 if CIRCLES.isdisjoint(names) else 8 if symmetry == "none" else 3
    tree = {actions for seed in range(seeds) for actions in nodes(root(settings, seed), names)}
    reached = {}
    for actions in tree:
        for labelling in group if symmetry == "mirror" else permutations(range(3)):
            parts = [diagram_of(actions, triangle, [labelling[i] for i in each]) for each in group]
            if None not in parts:
                assert reached.setdefault(frozenset().union(*parts), actions) == actions
    expected = all_diagrams(triangle, settings.order, names, max_actions)
    assert len(expected) > 50
    assert not expected - reached.keys()
    assert len(reached) < 1.3 * len(expected)


def test_the_papers_example_of_the_order():
    assert path_of(1, "InCenter ABC").take(row("CircumscribedCircle", "ABC"))
    assert not path_of(1, "CircumscribedCircle ABC").take(row("InCenter", "ABC"))
    assert not path_of(1).take(row("InCenter", "BAC"))


def test_impossible_and_equivalent_actions_are_pruned():
    path = path_of(1, "MidPoint AB")
    children = path.children()
    assert row("CircumscribedCircle", "ABD") not in children
    assert row("Foot", "ACD") not in children
    assert path.least_name(row("Foot", "DCA")) == row("Foot", "ACB")
    assert row("ExtendEqual", "AD") not in children
    assert row("IntersectLineCircleOn", "CAD") not in children
    assert path.take(row("CenterCircle", "DA"))
    assert row("IntersectLineCircleOn", "CAD") in path.children()


def test_the_symmetry_map_of_the_papers_figure():
    path = path_of(2, "MidPoint BC", "InCenter ABC", "Foot AEB", "Foot BEC")
    assert path.lengths == [1, 2, 3, 5, 6]
    assert list(path.symmetry_map) == [0, 2, 1, 3, 4, 6, 5, 7]


def test_a_point_that_a_theorem_fixes_is_self_symmetric():
    path = path_of(3, "Foot ABC", "IntersectLineLine BDCE")
    assert path.lengths == [1, 4, 5]
    assert path.symmetry_map[6] == 6


@pytest.mark.parametrize("order", [2, 3])
def test_the_map_of_a_long_path_is_the_symmetry_of_its_diagram(order):
    path = Path(SYNTHETIC.mask, order, 28)
    for seed in range(40):
        path.begin(seed)
        descend(path, flat_prior(), seed)
        found = symmetry_map(rows_of(path.actions), path.figure, GROUPS[order][1])
        assert found == list(path.symmetry_map)


def test_drawing_agrees_with_the_table_of_constructions():
    path, seen = Path(SYNTHETIC.mask, 1, 14), set()
    for seed in range(60):
        path.begin(seed)
        descend(path, flat_prior(), seed)
        assert draw_figure(path.actions, seed, 1) == path.figure
        actions, drawn, points = to_actions(path.actions), iter(places(path.figure)), {}
        for number, action in zip(path.actions[::5], actions, strict=True):
            ours = {name: next(drawn) for name in action.outputs}
            if number and number not in seen and ours and not KINDS[number].is_free:
                theirs = place(action, points)
                assert all(abs(complex(*theirs[name]) - ours[name]) < 1e-9 for name in ours)
            points.update((name, (z.real, z.imag)) for name, z in ours.items())
            assert number in seen or all(holds(fact, points) for fact in action.facts)
            seen.add(number)
    assert len(seen) == len(ACTIONS)


def test_a_figure_that_is_itself_symmetric_is_abandoned():
    def figure(points):
        return b"".join(struct.pack("2d", z.real, z.imag) for z in points)

    generic = [complex(n * n % 7.3, n**3 % 5.9) for n in range(1, 21)]
    assert not too_symmetric(figure(generic))
    assert too_symmetric(figure(generic[:15] + [z.conjugate() for z in generic[:5]]))
    assert not too_symmetric(figure(generic[:16] + [z.conjugate() for z in generic[:4]]))
    assert too_symmetric(figure(generic[:14] + [-z for z in generic[:6]]))


@pytest.mark.parametrize(("symmetry", "max_actions"), [("none", 4), ("mirror", 4), ("rotation", 4)])
def test_the_estimate_agrees_with_exact_counts(symmetry, max_actions):
    settings = SearchSettings(symmetry, max_actions)
    exact = exact_sizes(settings, 3)[-1]
    mean, error = estimate_sizes(SearchSettings(symmetry, 7), 3, 2000)[max_actions]
    assert abs(mean - exact) < 3 * error < 0.75 * exact


@pytest.mark.parametrize("action", [b"", bytes(5), bytes([2, 0, 9, 255, 255]), bytes([17] * 5)])
def test_bytes_that_are_no_action_are_refused(action):
    with pytest.raises(ValueError, match=r"action"):
        path_of(1).take(action)
