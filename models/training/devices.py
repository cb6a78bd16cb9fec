"""The processes that train together, as torchrun or Slurm starts them, and their devices."""

import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import timedelta
from typing import Any, NamedTuple

import torch
from torch import distributed

from tgfast.language import InputError
from tgfast.models.runtime import has_gpu

# The others wait while the first rank writes a checkpoint, of 16 GB at the paper's size. NCCL
# would give up after ten minutes.
_PATIENCE = timedelta(hours=1)
_VISIBLE = "CUDA_VISIBLE_DEVICES"
_SMALLER = "lower --micro-batch, and the same training goes on"


class Team(NamedTuple):
    rank: int
    size: int
    device: torch.device
    is_mixed: bool  # matrices are multiplied in bfloat16; weights stay in float32

    def __str__(self) -> str:
        if self.device.type == "cuda":
            where = "a GPU" if self.size == 1 else f"{self.size} GPUs"
        else:
            where = "the CPU" if self.size == 1 else f"{self.size} CPU processes"
        return f"{where}, in {'mixed precision' if self.is_mixed else 'float32'}"

    def autocast(self) -> AbstractContextManager[Any]:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.is_mixed)

    def sums(self, numbers: Sequence[float]) -> list[float]:
        """Over all ranks, each of which must call this."""
        if self.size == 1:
            return list(numbers)
        totals = torch.tensor(numbers, dtype=torch.float64, device=self.device)
        distributed.all_reduce(totals)
        return totals.tolist()


@contextmanager
def joining(precision: str) -> Iterator[Team]:
    rank, size, local_rank = _number("RANK", 0), _number("WORLD_SIZE", 1), _number("LOCAL_RANK", 0)
    if not rank < size:
        raise InputError(f"RANK is {rank}, but WORLD_SIZE is {size}")
    if torch.cuda.is_available():
        count, sharing = torch.cuda.device_count(), _number("LOCAL_WORLD_SIZE", 1)
        if sharing > count:
            raise InputError(f"torchrun started {sharing} processes here, for {count} GPU(s)")
        device = torch.device("cuda", local_rank % count)  # Slurm may show a task its own GPU only
        torch.cuda.set_device(device)
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        _check_no_gpu_idles()
        device, is_native = torch.device("cpu"), torch.cpu._is_avx512_bf16_supported()
    team = Team(rank, size, device, precision == "bf16" or (precision == "auto" and is_native))
    try:
        with _group(team) if size > 1 else nullcontext():
            yield team
    except torch.OutOfMemoryError:
        raise InputError(f"the GPU is out of memory; {_SMALLER}") from None
    except RuntimeError as error:  # the CPU's allocator and gloo have no errors of their own
        if "DefaultCPUAllocator" in str(error):
            raise InputError(f"there is too little memory; {_SMALLER}") from None
        if isinstance(error, distributed.DistError) or "gloo" in str(error).lower():
            raise InputError(
                f"rank {rank} has lost another rank, whose own output or exit status says why; "
                "the same command goes on from the last checkpoint"
            ) from None
        raise


def _check_no_gpu_idles() -> None:
    """torch passes over a GPU that it cannot use, and the job would hold that for days."""
    is_allotted = "SLURM_GPUS_ON_NODE" in os.environ and os.environ.get(_VISIBLE) != ""
    if torch.version.cuda and (is_allotted or has_gpu()):
        cause = f"the driver is missing, or too old for its CUDA {torch.version.cuda}"
    elif is_allotted:
        cause = "it is a build for the CPU"
    else:
        return
    raise InputError(
        f"torch cannot use the GPU: {cause}. Install a build that suits the driver; CUDA 13 needs "
        f'driver 580. To train on the CPU, set {_VISIBLE}=""'
    )


@contextmanager
def _group(team: Team) -> Iterator[None]:
    is_cuda = team.device.type == "cuda"
    try:
        distributed.init_process_group("nccl" if is_cuda else "gloo", timeout=_PATIENCE)
    except (ValueError, RuntimeError) as error:
        cause = f"rank {team.rank} cannot join the other {team.size - 1}: {error}"
        raise InputError(cause) from None
    try:
        yield
    except BaseException:
        if not is_cuda:  # leaving NCCL can wait for the others, who are waiting for this rank
            distributed.destroy_process_group()
        raise
    distributed.destroy_process_group()


def _number(variable: str, default: int) -> int:
    text = os.environ.get(variable, str(default))
    if not (text.isascii() and text.isdigit()):
        raise InputError(f"{variable} must be a whole number, not `{text}`")
    return int(text)
