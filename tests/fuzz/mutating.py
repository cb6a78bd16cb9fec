"""Mutations of a saved proof that keep its structure, so that they get past the reader."""

import copy
import re

from tgfast.checker.rules import CHASES, THEOREMS
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.predicates import PREDICATES

RULES = (*CHASES, *THEOREMS, "given", "auxiliary", "rescale", "collinear products", "divide angle")
NUMBERS = ("0", "1", "-1", "2", "-2", "1/2", "1/3", "65", "9999", "9" * 40, "1/" + "9" * 40)
ODD_VALUES = (None, True, 0, -1, 10**30, 1e308, float("nan"), "", "\ud800", [], {}, [[]], [{}])
KINDS = (
    PREDICATES,
    CONSTRUCTIONS,
    ("direction", "log", "length", "square", "product"),
    ("line", "circle", "arc", "apollonius", "perpendicular"),
    ("prove", "assume", "where", "auxiliary", "find"),
)
CHECKED_KEYS = ("problem", "points", "auxiliaries", "goals", "steps")
# What a mutation raises of a record that is too damaged for it.
UNFIT = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


def mutated(record, chance):
    record = copy.deepcopy(record)
    for _ in range(chance.choice((1, 1, 1, 2, 4))):
        chance.choice(MUTATIONS)(record, chance)
    return record


def _places(holder, keys):
    for key in keys:
        yield holder, key
        if isinstance(value := holder[key], dict | list):
            yield from _places(value, value if isinstance(value, dict) else range(len(value)))


def _place_of(record, chance, kind=object):
    places = _places(record, CHECKED_KEYS)
    return chance.choice([(holder, key) for holder, key in places if isinstance(holder[key], kind)])


def _reworded(text, record, chance):
    """With one word replaced by another of its kind."""
    parts = re.split(r"([\w'/-]+)", text)
    index = chance.randrange(1, len(parts), 2)
    kind = next((kind for kind in (record["points"], *KINDS) if parts[index] in kind), NUMBERS)
    parts[index] = chance.choice(list(kind))
    return "".join(parts)


def _change_a_word(record, chance):
    holder, key = _place_of(record, chance, str)
    holder[key] = chance.choice(RULES) if key == "rule" else _reworded(holder[key], record, chance)


def _change_a_list(record, chance):
    holder, key = _place_of(record, chance, list)
    entries = holder[key]
    entry = entries.pop(chance.randrange(len(entries)))
    for _ in range(chance.randrange(3)):
        entries.insert(chance.randint(0, len(entries)), copy.deepcopy(entry))


def _change_a_type(record, chance):
    holder, key = _place_of(record, chance)
    holder[key] = copy.deepcopy(chance.choice(ODD_VALUES))


def _change_citations(record, chance):
    index = chance.randrange(len(record["steps"]))
    record["steps"][index]["from"] = chance.sample(range(index), chance.randint(0, min(index, 8)))


def _apply_a_theorem(record, chance):
    """To a step's own points, or to some that come to hand, citing all that precedes."""
    index = chance.randrange(len(record["steps"]))
    step = record["steps"][index]
    step.update({"rule": chance.choice(RULES), "from": list(range(index))})
    if chance.random() < 0.7:
        step["on"] = chance.choices(list(record["points"]), k=chance.randint(3, 9))
    if chance.random() < 0.2:
        step["ratio"] = chance.choice(NUMBERS)


def _move_a_point(record, chance):
    """Next to where it is, or next to another point."""
    points = record["points"]
    name = chance.choice(list(points))
    x, y = points[chance.choice((name, chance.choice(list(points))))]
    reach = 10.0 ** -chance.randint(0, 16)
    points[name] = [x + chance.gauss(0, reach), y + chance.gauss(0, reach)]


def _stretch_the_figure(record, chance):
    scale = 10.0 ** chance.randint(-110, 100)
    flatten, shift = (10.0 ** chance.choice((0, chance.randint(0, 9))) for _ in range(2))
    for name, (x, y) in record["points"].items():
        record["points"][name] = [(x + shift) * scale, y * scale / flatten]


def _change_the_statement(record, chance):
    lines = record["problem"].splitlines()
    index = chance.randrange(len(lines))
    lines[index] = chance.choice(("", _reworded(lines[index], record, chance)))
    record["problem"] = "\n".join(lines)


def _claim_another_goal(record, chance):
    """In the statement, the goals and a last step alike, so that only the logic can object."""
    facts = [step["fact"] for step in record["steps"] if isinstance(step["fact"], str)]
    goal = _reworded(chance.choice(facts), record, chance)
    statement = re.sub(r"(?m)^(prove|find) .*", "", record["problem"])
    record.update(problem=f"{statement}\nprove {goal}", goals=[goal])
    everything = list(range(len(record["steps"])))
    record["steps"].append({"fact": goal, "rule": "definition", "from": everything})


MUTATIONS = (
    *[_change_a_word] * 3,
    _change_a_list,
    _change_a_type,
    _change_citations,
    _apply_a_theorem,
    _move_a_point,
    _stretch_the_figure,
    _change_the_statement,
    _claim_another_goal,
)
