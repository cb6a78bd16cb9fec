from libc.stdint cimport uint8_t

from tgfast.kernels.moves cimport Sequence


cdef bint is_least(const Sequence* sequence, const uint8_t* partners, int order) noexcept nogil
