from random import Random

import pytest

from tgfast.kernels.search.actions import ACTIONS, KINDS, PREDICATES
from tgfast.kernels.search.canonical import least_form
from tgfast.models import tokens as words
from tgfast.models.tokens import VOCABULARY, Aim, Step, Writer
from tgfast.models.training import examples
from tgfast.models.training.examples import policy_example, value_example
from tgfast.search.sequences import row_of
from tgfast.store.encoding import least_goal, padded, problem_key
from tgfast.store.records import Configuration, StoredGoal
from tgfast.store.sampling import StoredProblem

# Both arcs and both circles' intersections, whose meaning a mirror image changes.
CHIRAL = [
    ("BaseAcuteTriangle",),
    ("CircumscribedCircle", 0, 1, 2),
    ("MidArc", 0, 1, 3),
    ("IntersectCircleCircle", 0, 1, 2, 4),
    ("MidPoint", 5, 0),
    ("MidArc", 4, 2, 3),
]


@pytest.fixture(autouse=True)
def _every_word_is_kept(monkeypatch):
    monkeypatch.setattr(examples, "_UNNAMED_ACTIONS", 0)
    monkeypatch.setattr(examples, "_UNNAMED_GOALS", 0)


def read_back(example):
    """The context and goal from the tokens, and the auxiliaries from the answers alone."""
    made = [token[2] for token in example.tokens if token[2]]
    rows, goal = [], []
    for role, word, _, *inputs in example.tokens:
        points = [made.index(name) for name in inputs if name]
        if VOCABULARY[role] == "given":
            rows.append([ACTIONS.index(VOCABULARY[word]), *points])
        elif "goal" in VOCABULARY[role]:
            predicate, goal = PREDICATES.index(VOCABULARY[word]), goal + points
    given = len(rows)
    for position, output, choice in example.answers:
        assert VOCABULARY[example.tokens[position][0]] == "draft"
        if output == "actions":
            rows.append([choice])
        else:
            assert choice < position
            rows[-1].append(made.index(example.tokens[choice][2]))
    actions = b"".join(row_of(kind, inputs) for kind, *inputs in rows)
    return stored(actions, given, predicate, goal)


def stored(actions, given, predicate, points):
    goal = StoredGoal(predicate, padded(bytes(points)), 0, 1)
    return StoredProblem(Configuration(actions, given, 1, 1, False, b"", (goal,)), goal)


def canonical(problem):
    actions, given = problem.configuration[:2]
    context, everything = (1 << given) - 1, (1 << len(actions) // 5) - 1
    return least_form(actions, context, everything ^ context)[0], problem_key(*problem)


def test_every_showing_is_the_same_problem_with_the_same_auxiliaries(stored_problems):
    actions = b"".join(row_of(ACTIONS.index(name), inputs) for name, *inputs in CHIRAL)
    random = Random(0)
    for problem in [*stored_problems, *[stored(actions, 5, 0, [7, 6, 4])] * 30]:
        assert canonical(read_back(policy_example(problem, random, True))) == canonical(problem)


def test_showings_differ_in_names_and_order(stored_problems):
    problem = max(stored_problems, key=lambda each: each.configuration.context_length)
    shown = [policy_example(problem, Random(seed), True).tokens for seed in range(10)]
    assert len({tokens[0][2] for tokens in shown}) > 5
    assert len({tuple(token[1] for token in tokens) for tokens in shown}) > 5


def test_the_placeholder_hides_the_goal(stored_problems):
    tokens = policy_example(stored_problems[0], Random(0), False).tokens
    goals = [token for token in tokens if "goal" in VOCABULARY[token[0]]]
    assert goals == [(words.GOAL, words.PLACEHOLDER, 0, 0, 0, 0, 0)]


def test_a_value_example_has_as_many_auxiliaries_to_come_as_its_label_says():
    rows = [row_of(0, []), *(row_of(ACTIONS.index("MidPoint"), [0, n + 2]) for n in range(8))]
    problem = stored(b"".join(rows), 2, 0, [0, 2, 3])
    for label in range(5):
        shown = [value_example(problem, Random(seed), True, label) for seed in range(30)]
        assert {each.answers[0].choice for each in shown} == {label}
        left = {7 - sum(token[0] >= words.AUXILIARY for token in each.tokens) for each in shown}
        assert left == ({label} if label < 4 else {4, 5, 6})


@pytest.mark.parametrize(
    ("name", "size"), list(zip(PREDICATES, (3, 4, 4, 3, 4, 8, 4, 6, 8), strict=True))
)
def test_a_goal_is_only_reordered_in_ways_that_say_the_same(name, size):
    predicate, same, orders = PREDICATES.index(name), [(bytes(range(size)), False)], set()
    for seed in range(40):
        writer = Writer(size, Random(seed))
        names = [writer.name(point) for point in range(size)]
        tokens = writer.prompt([], Aim(predicate, tuple(range(size))))
        orders.add(bytes(names.index(each) for token in tokens for each in token[3:] if each))
    assert len(orders) > 1
    assert len({least_goal(predicate, order, same) for order in orders}) == 1


def test_each_action_has_one_least_spelling():
    for number, kind in enumerate(KINDS):
        spellings = [
            Step(number, (8, 9)[:: -1 if swaps else 1], order) for order, swaps in kind.spellings
        ]
        assert len(set(map(words.least_spelling, spellings))) == 1
