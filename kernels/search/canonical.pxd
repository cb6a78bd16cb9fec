from libc.stdint cimport uint8_t

from tgfast.kernels.search.moves cimport Sequence


cdef bint is_least(
    const Sequence* sequence, int order, const uint8_t* images, const uint8_t* partners
) noexcept nogil
