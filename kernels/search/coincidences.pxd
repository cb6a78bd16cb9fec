from tgfast.kernels.search.placement cimport Place


cdef double richness(const Place* places, int count, Place place) noexcept nogil
cdef bint is_too_symmetric(const Place* places, int count) noexcept nogil
