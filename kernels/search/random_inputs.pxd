from libc.stdint cimport uint64_t

from tgfast.kernels.search.moves cimport Move
from tgfast.kernels.search.tree cimport Path


cdef bint propose(
    Path path, int kind_number, int newest, bint is_symmetric, uint64_t* random, Move* move
) noexcept
