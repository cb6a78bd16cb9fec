"""The datasets of a store. Shards have the same ones. `docs/store.md` says what they mean."""

from typing import Any, NamedTuple, TypeAlias

from numpy.typing import NDArray

from tgfast.store.records import ACTION_WIDTH, GOAL_WIDTH
from tgfast.store.vocabulary import ACTIONS, GOAL_KINDS, PREDICATES, SYMMETRIES

FORMAT = "tgfast problem store"
VERSION = 2
VOCABULARY = {
    "actions": ACTIONS,
    "predicates": PREDICATES,
    "symmetries": SYMMETRIES,
    "goal_kinds": GOAL_KINDS,
}
# The datasets whose numbers stand for those names.
NUMBERED = {
    "actions/code": "actions",
    "goals/predicate": "predicates",
    "goals/symmetry": "symmetries",
    "findings/goal_kind": "goal_kinds",
    "findings/symmetry": "symmetries",
}

CHUNK_BYTES = 2**15  # small, since reading one problem inflates a chunk of every dataset
CACHE_BYTES = 4 * CHUNK_BYTES  # for each dataset; a merge has dozens of files open

Array: TypeAlias = NDArray[Any]


class Column(NamedTuple):
    dtype: str
    row: tuple[int, ...] = ()  # the shape of one row


# The datasets of one group have the same number of rows.
COLUMNS = {
    "configurations/key": Column("<u8", (2,)),
    "configurations/context_length": Column("u1"),
    "configurations/auxiliary_steps": Column("u1"),
    "configurations/new_facts": Column("<u4"),
    "configurations/is_open": Column("?"),
    "actions/code": Column("u1", (ACTION_WIDTH,)),
    "points/xy": Column("<f4", (2,)),
    "goals/predicate": Column("u1"),
    "goals/points": Column("u1", (GOAL_WIDTH,)),
    "goals/symmetry": Column("u1"),
    "goals/trace_length": Column("<u4"),
    "findings/key": Column("<u8", (2,)),
    "findings/goal_kind": Column("u1"),
    "findings/symmetry": Column("u1"),
    "findings/steps": Column("u1"),
    "findings/is_moving": Column("?"),
    "findings/needs_auxiliaries": Column("?"),
    "findings/is_open": Column("?"),
    "findings/effort": Column("<f8"),
    "findings/merit": Column("<f8"),
    "texts/utf8": Column("u1"),
    "paths/key": Column("<u8"),
    "paths/is_full_length": Column("?"),
    "streams/run": Column("<u8"),
    "streams/number": Column("<u4"),
    "streams/paths": Column("<u8"),
    "streams/cpu_seconds": Column("<f8"),
    "states/least_keys": Column("<u8"),
    "resume/text": Column("u1"),
}

# Configuration i owns the rows from offsets[i] up to offsets[i + 1] of each of these groups.
PARTS = ("actions", "points", "goals")
# And a finding owns its text in the same way.
OWNERS = dict.fromkeys(PARTS, "configurations") | {"texts": "findings"}
OFFSETS = {part: f"offsets/{part}" for part in OWNERS}
COLUMNS |= dict.fromkeys(OFFSETS.values(), Column("<i8"))

SINCE_VERSION_2 = [name for name in COLUMNS if "findings" in name or "texts" in name]

# What grows with the search, as against the header.
BODY = [name for name in COLUMNS if not name.startswith(("streams/", "states/", "resume/"))]

# Configurations, findings and paths are sorted by their keys, which spread evenly over this range.
ALL_KEYS = range(2**64)


def columns_of(group: str) -> list[str]:
    return [name for name in COLUMNS if name.startswith(f"{group}/")]


def split_keys(keys: range, count: int) -> list[range]:
    bounds = [keys.start + (keys.stop - keys.start) * index // count for index in range(count + 1)]
    return list(map(range, bounds, bounds[1:]))
