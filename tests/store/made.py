"""Made-up records, and what uniting them must give, worked out with plain dictionaries."""

import struct
from random import Random

from tgfast.kernels.search.actions import KINDS
from tgfast.store.header import Effort, Header
from tgfast.store.reading import Store
from tgfast.store.records import Configuration, Harvest, StoredGoal
from tgfast.store.vocabulary import PREDICATES
from tgfast.store.writer import write_harvests

RUN = 7
ARITIES = dict(zip(PREDICATES, (3, 4, 4, 3, 4, 8, 4, 6, 8), strict=True))


def configuration(identity, chance):
    """Equal identities are one configuration, here with other goals, measures and figure."""
    fixed = Random(identity)
    length, is_open = fixed.randint(2, 28), fixed.random() < 0.1
    actions, points = b"\0\xff\xff\xff\xff", 3
    for number in fixed.choices(range(1, len(KINDS)), k=length - 1):
        inputs = fixed.choices(range(points), k=KINDS[number].input_count)
        actions += bytes([number, *inputs]).ljust(5, b"\xff")
        points += KINDS[number].output_count
    goals = [
        StoredGoal(
            PREDICATES.index(name),
            bytes([chance.randrange(2), *[2] * (ARITIES[name] - 1)]).ljust(8, b"\xff"),
            chance.randrange(4),
            0 if is_open else chance.randint(1, 70_000),
        )
        for name in chance.choices(PREDICATES, k=chance.randint(1, 6))
    ]
    figure = struct.pack(f"<{2 * points}f", *(chance.random() for _ in range(2 * points)))
    context = length if is_open else fixed.randint(1, length - 1)
    steps = 0 if is_open else chance.randint(1, 3)
    return Configuration(actions, context, steps, chance.randrange(300), is_open, figure, (*goals,))


def harvests(count, seed=0, pool=200):
    chance = Random(seed)
    return [
        Harvest(
            path := chance.randrange(pool),
            path % 3 > 0,
            [chance.randrange(10 * pool) for _ in range(20)],
            [configuration(chance.randrange(pool), chance) for _ in range(chance.randrange(4))],
        )
        for _ in range(count)
    ]


def header(stream, paths):
    return Header(
        {RUN: {"seed": 0}}, {(RUN, stream): Effort(paths, paths / 2)}, resume=f"at {paths}"
    )


def shards(folder, count, size=20, pool=200):
    """The files, and all their harvests."""
    files, everything = [folder / f"{number}.h5" for number in range(count)], []
    for number, path in enumerate(files):
        write_harvests(path, some := harvests(size, number, pool), header(number, size))
        everything += some
    return files, everything


def found(some_harvests):
    return [each for harvest in some_harvests for each in harvest.configurations]


def problems(configurations):
    """The shortest trace of each problem."""
    shortest = {}
    for each in configurations:
        for goal in each.goals:
            key = (each.actions, each.context_length, each.is_open, goal.predicate, goal.points)
            shortest[key] = min(goal.trace_length, shortest.get(key, goal.trace_length))
    return shortest


def stored(path):
    with Store(path) as store:
        return list(store)
