"""Shards of made-up problems, for measuring the store at sizes that a search takes hours to reach.

They have the shape of real ones, and no meaning.
"""

from pathlib import Path

import numpy as np

from tgfast.store.batch import Batch, Paths
from tgfast.store.layout import ALL_KEYS, COLUMNS, Array
from tgfast.store.writer import writing

ROWS_OF = {"actions": 14, "points": 16, "goals": 4}  # for each configuration
_BLOCKS_A_SHARD = 4  # and one more, which the next shard has too
_MOST_A_BLOCK = 3125
_UPPER_BOUNDS = {"goals/trace_length": 500, "goals/points": 16, "actions/code": 12}


def write_shards(folder: Path, problems: int) -> tuple[list[Path], int]:
    """The files, and how many distinct problems they have: at least as many as were asked for."""
    configurations = -(-problems // (ROWS_OF["goals"] * _BLOCKS_A_SHARD))
    count = -(-configurations // _MOST_A_BLOCK)
    size, blocks = -(-configurations // count), count * _BLOCKS_A_SHARD
    files = [folder / f"{shard}.h5" for shard in range(count)]
    for shard, path in enumerate(files):
        numbers = range(shard * _BLOCKS_A_SHARD, (shard + 1) * _BLOCKS_A_SHARD + 1)
        batch = Batch.joined([_block(number % blocks, size) for number in numbers]).united()
        keys = batch["configurations/key"][:, 1]
        with writing(path) as writer:
            writer.add(batch, Paths(keys, keys % 2 == 0).united())
    return files, blocks * size * ROWS_OF["goals"]


def _block(seed: int, size: int) -> Batch:
    chance = np.random.default_rng(seed)
    rows = {"configurations": size} | {part: size * count for part, count in ROWS_OF.items()}
    columns: dict[str, Array] = {}
    for name, (dtype, row) in COLUMNS.items():
        if count := rows.get(name.split("/")[0]):
            bound = ALL_KEYS.stop if name.endswith("key") else _UPPER_BOUNDS.get(name, 2)
            columns[name] = chance.integers(bound, size=(count, *row), dtype="u8").astype(dtype)
    columns["points/xy"] = chance.normal(size=(rows["points"], 2)).astype("<f4")
    columns["goals/points"][:, 0] = np.arange(rows["goals"]) % ROWS_OF["goals"]  # all differ
    return Batch(columns, {part: np.full(size, count) for part, count in ROWS_OF.items()})
