"""Runs a command's work on every rank, so that one rank's error ends them all."""

import os
from collections.abc import Callable

from tgfast.cli.console import complain
from tgfast.cli.main import explain
from tgfast.system.ranks import World
from tgfast.system.termination import StopRequests


def run_on_ranks(work: Callable[[World, StopRequests], int]) -> int:
    # Open MPI gives ranks a terminal, to which Numba would add colour codes around our results.
    os.environ.setdefault("NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING", "1")
    with StopRequests() as stops:  # before the slow imports, which a signal would otherwise kill
        from tgfast.mpi.world import join_world

        world = join_world()
        stops.listen()
        try:
            return work(world, stops)
        except Exception as error:
            if world.size == 1:
                raise
            status = explain(error)
            complain(f"rank {world.rank} of {world.size} has failed, and ends the job")
            world.abort(status)
