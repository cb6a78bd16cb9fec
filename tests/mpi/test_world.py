import pytest
from hypothesis import given
from hypothesis import strategies as st

from tgfast.mpi.search_rank import share_paths
from tgfast.mpi.world import launched_size


@pytest.mark.parametrize(
    ("variables", "size"),
    [
        ("", 1),
        ("PMI_SIZE=4 PMI_RANK=1 MPI_LOCALNRANKS=4", 4),
        ("OMPI_COMM_WORLD_SIZE=3 PMIX_RANK=0", 3),
        ("PMIX_RANK=0", None),
        ("SLURM_NTASKS=8 SLURM_STEP_ID=0", 8),
        ("SLURM_NTASKS=8 SLURM_STEP_ID=0 PMI_SIZE=1", 8),
        ("SLURM_NTASKS=8 SLURM_PROCID=0", 1),  # a batch script, without srun
        ("SLURM_NTASKS=8 SLURM_STEP_ID=4294967290", 1),  # the shell of salloc
        ("SLURM_NTASKS=2 SLURM_STEP_ID=0 PMI_SIZE=64 MPI_LOCALNRANKS=32", 64),  # mpiexec in a job
    ],
)
def test_the_launcher_says_how_many_ranks_there_must_be(variables, size):
    assert launched_size(dict(pair.split("=") for pair in variables.split()))[0] == size


@given(st.integers(1, 500), st.lists(st.integers(0, 100), min_size=1, max_size=9))
def test_quotas_add_up_and_take_nothing_back(total, done):
    targets = share_paths(total, done)
    assert sum(targets) == max(total, sum(done))
    assert all(target >= walked for target, walked in zip(targets, done, strict=True))


@given(st.integers(1, 500), st.integers(1, 9), st.data())
def test_an_interruption_does_not_change_the_quotas(total, streams, data):
    targets = share_paths(total, [0] * streams)
    assert max(targets) - min(targets) <= 1
    assert share_paths(total, [data.draw(st.integers(0, each)) for each in targets]) == targets
