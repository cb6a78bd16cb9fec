"""Keys of problems: equal exactly when the problems are, whatever their names and language."""

import struct
from itertools import permutations
from random import Random

import pytest

import tgfast
from tgfast.kernels.search.actions import KINDS
from tgfast.kernels.search.canonical import least_form
from tgfast.kernels.search.placement import locate
from tgfast.kernels.search.rollout import descend
from tgfast.kernels.search.tree import Path
from tgfast.language import predicates
from tgfast.language.facts import Predicate
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.search.prior import flat_prior
from tgfast.search.sequences import (
    everything,
    inputs_of,
    outputs_of,
    renamed_figure,
    row_of,
    rows_of,
)
from tgfast.store.encoding import least_goal, padded, problem_key, problem_keys, to_problem
from tgfast.store.records import Configuration, StoredGoal
from tgfast.store.vocabulary import ACTIONS, PREDICATES

BASE = "A, B, C = BaseAcuteTriangle(); "
CIRCLE = BASE + "O = CircumscribedCircle(A, B, C); "


def keys(text):
    (problem,) = tgfast.parse_problems(text.replace("; prove", "\nprove"))
    assert isinstance(problem, tgfast.Problem), problem
    return problem_keys(problem)


def shuffled(actions, corners, random):
    """The same diagram, with its corners renamed, in another order and other spellings."""
    is_reflected = (corners[1] - corners[0]) % 3 == 2
    rows, numbers = rows_of(actions), dict(enumerate(corners))
    written, left = rows[:1], list(zip(rows, outputs_of(rows), strict=True))[1:]
    while left:
        row, outputs = random.choice([e for e in left if set(inputs_of(e[0])) <= numbers.keys()])
        left.remove((row, outputs))
        kind, inputs, made = KINDS[row[0]], [numbers[p] for p in inputs_of(row)], list(outputs)
        for order, swaps in [kind.reflected] * is_reflected + [random.choice(kind.spellings)]:
            inputs, made = [inputs[slot] for slot in order], made[:: -1 if swaps else 1]
        written.append(row_of(row[0], inputs))
        numbers.update({point: len(numbers) + i for i, point in enumerate(made)})
    return b"".join(written)


def test_the_vocabulary():
    assert (len(ACTIONS), ACTIONS[0], ACTIONS[5]) == (17, "BaseAcuteTriangle", "Foot")
    assert PREDICATES[0] == "coll"


@pytest.mark.parametrize("order", [1, 2, 3])
def test_the_canonical_form_forgets_names_and_order_and_keeps_the_figure(order):
    path, random = Path(SYNTHETIC.mask, order, 16), Random(0)
    for seed in range(30):
        path.begin(seed)
        descend(path, flat_prior(), seed)
        form, renamings = least_form(path.actions, everything(path.actions))
        for corners in permutations(range(3)):
            assert least_form(shuffled(path.actions, corners, random), everything(form))[0] == form
        for renaming in renamings:
            figure, rows = renamed_figure(path.figure, renaming), rows_of(form)
            for row, outputs in zip(rows[1:], outputs_of(rows)[1:], strict=True):
                assert KINDS[row[0]].is_free or locate(figure, row) == list(outputs)


def test_a_record_becomes_a_problem():
    rows = [(0, []), (ACTIONS.index("MidPoint"), [0, 1]), (ACTIONS.index("InCenter"), [0, 2, 3])]
    goal = StoredGoal(PREDICATES.index("cong"), padded(bytes([0, 3, 1, 3])), 0, 1)
    figure = struct.pack("<10f", 0, 0, 0, 2, 2, 1, 0, 1, 0.5, 0.5)
    actions = b"".join(row_of(*row) for row in rows)
    configuration = Configuration(actions, 2, 1, 1, False, figure, (goal,))
    problem = to_problem(configuration, goal, "halves")
    assert [str(action) for action in (*problem.actions[1:], *problem.auxiliaries)] == [
        "D = MidPoint(A, B)",
        "E = InCenter(A, C, D)",
    ]
    assert (str(problem.goals[0]), problem.coordinates["D"]) == ("cong A D B D", (0, 1))
    key = problem_key(configuration, goal)
    assert keys("x y z = triangle x y z; m = midpoint m z y ? cong m y z m") == {key}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            CIRCLE + "M = MidArc(A, B, O); prove cong(MA, MC)",
            CIRCLE + "M = MidArc(C, A, O); prove cong(MA, MB)",
        ),
        (
            CIRCLE + "I = InCenter(A, B, C); X, Y = IntersectCircleCircle(O, A, A, I); "
            "prove perp(XB, XI)",
            CIRCLE + "I = InCenter(A, B, C); X, Y = IntersectCircleCircle(O, C, A, I); "
            "prove perp(YC, YI)",
        ),
        (
            BASE + "P = AnyPoint(A, B); Q = AnyPoint(A, B); M = MidPoint(C, P); prove cong(MQ, AB)",
            BASE + "Q = AnyPoint(A, B); P = AnyPoint(A, B); M = MidPoint(C, P); prove cong(MQ, AB)",
        ),
        (
            BASE + "I = InCenter(A, B, C); prove eqangle(AB, AI, CI, CB)",
            BASE + "I = InCenter(A, B, C); prove eqangle(CI, AB, BC, IA)",
        ),
        (
            BASE + "M = MidPoint(A, B); X = IntersectLineLine(A, C, M, B); prove cong(XA, XB)",
            "a b c = triangle a b c; x = on_line x a c, on_line x b a ? cong x a x b",
        ),
        (
            CIRCLE + "M = MidPoint(B, C); X = IntersectLineCircleOn(M, A, O); prove cong(XB, AC)",
            "a b c = triangle a b c; o = circle o a b c; m = midpoint m b c; "
            "x = on_line x a m, on_circle x o b ? cong x b a c",
        ),
        (
            BASE + "D = Foot(B, A, C); E = Foot(A, B, C); H = IntersectLineLine(A, D, B, E); "
            "prove perp(CH, AB)",
            "a b c = triangle a b c; h = orthocenter h a b c ? perp c h a b",
        ),
        (
            BASE + "M = MidPoint(A, B); N = Para(M, B, C, A); prove midp(N, A, C)",
            "a b c = triangle a b c; m = midpoint m a b; n = on_pline n m b c, on_line n a c "
            "? midp n a c",
        ),
    ],
)
def test_one_problem_in_two_wordings(one, other):
    assert keys(one) & keys(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("M = MidArc(A, B, O); prove cong(MA, MC)", "M = MidArc(B, A, O); prove cong(MA, MC)"),
        ("M = MidPoint(A, O); prove cong(MA, MB)", "M = MidPoint(A, O); prove cong(MB, MC)"),
        ("M = MidPoint(A, O); prove cong(MA, MB)", "M = MidPoint(A, O); prove perp(MA, MB)"),
        ("prove eqangle(AB, AO, CO, CB)", "prove eqangle(AB, AO, CB, CO)"),
    ],
)
def test_different_problems(one, other):
    first, second = keys(CIRCLE + one), keys(CIRCLE + other)
    assert first
    assert second
    assert not first & second


@pytest.mark.parametrize(
    "text",
    [
        "A, B, C, D = Square(); prove perp(AC, BD)",
        BASE + "J = ExCenter(A, B, C); prove cong(JB, JC)",
        BASE + "M = MidPoint(B, C)\nassume cong(AB, AC); prove perp(AM, BC)",
    ],
)
def test_what_the_actions_cannot_say_has_no_key(text):
    assert keys(text) == set()


@pytest.mark.parametrize("name", PREDICATES)
def test_the_least_goal_is_the_least_of_all_its_variants(name):
    random = Random(name)
    for _ in range(20):
        numbers = bytes(random.sample(range(9), 9))
        points = bytes(random.choices(range(9), k=predicates.PREDICATES[name].arity))
        variants = Predicate(name, tuple(numbers[point] for point in points)).variants()
        least = least_goal(PREDICATES.index(name), points, [(numbers, False)])
        assert least == min(bytes(each.points) for each in variants)
