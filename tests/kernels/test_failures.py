"""A call that fails, for want of memory or for bad input, raises and changes nothing."""

import math
import os
import subprocess
import sys

import pytest

from tgfast.kernels.engine.database import Database
from tgfast.kernels.engine.rules import RULES, SEED_RULES

CONG, COLL, LOG = SEED_RULES["cong", 4], SEED_RULES["coll", 3], 1
KNOWN = (LOG, [(1, [0, 1]), (-1, [0, 2])])
UNKNOWN = (LOG, [(1, [0, 1]), (-1, [1, 2])])


def isosceles():
    database = Database(4, True)
    for x, y in [(0, 0.7), (-0.3, 0), (0.3, 0), (0.1, 0)]:
        database.add_point(x, y)
    database.seed(CONG, [0, 1, 0, 2])
    return database


def fails_at(allocation, call, database):
    testing = pytest.importorskip("_testcapi")
    testing.set_nomemory(allocation, allocation + 1)
    try:
        call(database)
    except MemoryError:
        return True
    finally:
        testing.remove_mem_hooks()
    return False


@pytest.mark.parametrize(
    "call",
    [
        lambda database: database.add_goal([UNKNOWN, UNKNOWN]),
        lambda database: database.add_seed_goal(COLL, [1, 2, 3]),
        lambda database: database.explain(*KNOWN),
        Database.push,
    ],
    ids=["goal", "seed goal", "explain", "push"],
)
def test_each_allocation_may_fail(call):
    failures = 0
    for allocation in range(100):
        database = isosceles()
        before = database.contents()
        if fails_at(allocation, call, database):
            failures += 1
            assert (database.contents(), database.depth) == (before, 0)
            assert not database.close(0)
            database.add_goal([KNOWN])
            assert database.close(0)
    assert failures


@pytest.mark.parametrize("bad", [(9, KNOWN[1]), (LOG, [(1, [0, 9])]), (LOG, [(1, [])])])
def test_no_part_of_a_bad_goal_stays(bad):
    database = isosceles()
    with pytest.raises((IndexError, ValueError)):
        database.add_goal([UNKNOWN, bad])
    assert not database.close(0)


def test_what_would_index_outside_an_array_is_refused():
    database = isosceles()
    with pytest.raises(ValueError, match="do not fit"):
        database.seed(len(RULES), [0, 1, 2])
    with pytest.raises(ValueError, match="two or three"):
        database.knows(LOG, [(1, [3])])
    with pytest.raises(ValueError, match="finite"):
        Database(1, True).add_point(math.nan, 0)


STARVED = """
import resource
from random import Random
from tgfast.kernels.engine.database import Database
from tgfast.prover.auxiliary import candidates

candidates.warm_up()
random = Random(0)
places = [complex(random.random(), random.random()) for _ in range(60)]
calls = (lambda: Database(128, True), lambda: candidates.Pool(places, 10, random))
limits = resource.getrlimit(resource.RLIMIT_AS)
with open("/proc/self/statm") as sizes:
    used = int(sizes.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (1 << 20), limits[1]))
for call in calls:
    try:
        call()
    except MemoryError:
        print("refused")
resource.setrlimit(resource.RLIMIT_AS, limits)
print(calls[0]().capacity, calls[1]().is_empty)
"""


@pytest.mark.skipif(
    sys.platform != "linux" or os.environ.get("TGFAST_BUILD") == "sanitized",
    reason="needs /proc, and AddressSanitizer cannot live under a limit",
)
def test_a_limit_on_memory_gives_an_error_that_passes():
    run = subprocess.run(
        [sys.executable, "-c", STARVED], capture_output=True, text=True, check=False
    )
    assert run.stdout.splitlines() == ["refused", "refused", "128 False"], run.stderr
