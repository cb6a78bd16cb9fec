from itertools import combinations, permutations
from math import gcd
from random import Random

from tgfast.kernels.engine.database import MODULUS, Database
from tgfast.language.problem import MAX_POINTS


def test_no_free_segment_looks_like_a_simple_multiple_of_another():
    database, random = Database(MAX_POINTS, False), Random(0)
    for _ in range(MAX_POINTS):
        database.add_point(random.random(), random.random())
    prints = [database.fingerprint(2, a, b) for a, b in combinations(range(MAX_POINTS), 2)]
    assert len(set(prints)) == len(prints)
    multiples = {n: {n * each % MODULUS for each in prints} for n in range(1, 17)}
    for p, q in permutations(multiples, 2):
        assert gcd(p, q) > 1 or multiples[p].isdisjoint(multiples[q])
