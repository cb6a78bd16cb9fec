"""The ranks of this job. MPI is loaded only when a launcher has started several."""

import os
import re
import shlex
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, cast

import numpy as np

from tgfast.language import InputError
from tgfast.system.ranks import PendingSum, Value, World

if TYPE_CHECKING:
    from mpi4py import MPI

NAP_SECONDS = 0.01  # MPI's own waits spin, so we test and sleep
_LAST_WORDS_SECONDS = 0.2  # an abort may overtake the message that explains it
_FIRST_SPECIAL_STEP = 0xFFFFFFF0  # Slurm's numbers for the shells of sbatch and salloc
_MPICH_SEGMENT = re.compile(rb" (/dev/shm/mpich_(?:shm|vci)_\w+)$", re.MULTILINE)


class _MpiWorld(World):
    def __init__(self, ranks: "MPI.Intracomm") -> None:
        self._ranks = ranks
        self.rank, self.size = ranks.Get_rank(), ranks.Get_size()
        self._meet()
        _unlink_shared_memory()

    def gather(self, value: Value) -> list[Value]:
        self._meet()
        return self._ranks.allgather(value)

    def from_first(self, work: Callable[[], Value]) -> Value:
        result = work() if self.rank == 0 else None
        self._meet()
        return cast(Value, self._ranks.bcast(result))

    def start_sum(self, values: Sequence[int]) -> PendingSum:
        buffers = np.array(values, np.int64), np.zeros(len(values), np.int64)
        request = self._ranks.Iallreduce(*buffers)
        return lambda: buffers[1].tolist() if request.Test() else None

    def abort(self, status: int) -> NoReturn:
        time.sleep(_LAST_WORDS_SECONDS)
        self._ranks.Abort(status)
        os._exit(status)  # MPICH's abort may return before the launcher strikes

    def _meet(self) -> None:
        request = self._ranks.Ibarrier()
        while not request.Test():
            time.sleep(NAP_SECONDS)


def _unlink_shared_memory() -> None:
    """Removes the names of MPICH's segments, which every rank has mapped by now.

    MPICH names them after the job and the step, and removes them only at an orderly end. A job
    that is killed and requeued has the same numbers, so it would read its former self's messages,
    and abort or hang in MPI_Init.
    """
    with suppress(OSError):  # not every system has /proc
        for segment in set(_MPICH_SEGMENT.findall(Path("/proc/self/maps").read_bytes())):
            Path(os.fsdecode(segment)).unlink(missing_ok=True)


def join_world() -> World:
    expected, source = launched_size(os.environ)
    if expected == 1:
        return World()
    try:
        from mpi4py import MPI
    except (ImportError, RuntimeError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(
            f"several ranks need mpi4py and an MPI library ({cause}); "
            f"`{shlex.quote(sys.executable)} -m pip install mpi4py mpich` brings both. "
            "To use a cluster's own library, load its module and install mpi4py alone"
        ) from None
    world = _MpiWorld(MPI.COMM_WORLD)
    if expected not in (None, world.size):
        raise InputError(
            f"{source} is {expected}, but MPI's world has size {world.size}, so the ranks would "
            "repeat each other. The launcher must suit the MPI library: use its own mpiexec, "
            "`srun --mpi=pmi2` for MPICH or `srun --mpi=pmix` for Open MPI"
        )
    return world


def launched_size(environment: Mapping[str, str]) -> tuple[int | None, str]:
    """How many ranks the launcher says it has started, if it says, and under which name."""
    names = ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE"]
    step = environment.get("SLURM_STEP_ID", environment.get("SLURM_STEPID", ""))
    if step.isdecimal() and int(step) < _FIRST_SPECIAL_STEP:
        # Within a job, mpiexec uses srun for one helper a node, so its own count comes first.
        names.insert(2 if "MPI_LOCALNRANKS" in environment else 1, "SLURM_NTASKS")
    for name in names:
        if environment.get(name, "").isdecimal():
            return int(environment[name]), name
    return (None if environment.keys() & {"PMI_RANK", "PMIX_RANK"} else 1), ""
