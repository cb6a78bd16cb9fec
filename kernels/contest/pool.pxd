from libc.stdint cimport uint32_t, uint64_t

from tgfast.kernels.contest.shapes cimport Shape
from tgfast.kernels.contest.statement cimport MOST_GIVEN, Goal, Opening, Statement
from tgfast.kernels.contest.steps cimport OPS, Step


cdef enum:
    CAPACITY = 1 << 17  # a pool that is full takes no more
    MOST_TAKEN = 8  # orbits
    MOST_POINTS = 32  # of the figure


cdef struct Entry:
    Step step
    int image  # under the symmetry
    float cost  # of its words, without those of the taken steps that it needs
    uint32_t needs  # a bit for each taken orbit, and above them one for each given object
    uint32_t on  # for a curve, a bit for each of the figure's points that plainly lies on it
    bint is_best  # no cheaper entry has its shape
    uint64_t key


cdef class Table:
    cdef uint64_t[::1] keys  # 0 marks a free slot
    cdef int[::1] values
    cdef int count

    cdef int slot(self, uint64_t key) noexcept
    cdef void put(self, int slot, uint64_t key, int value) noexcept


cdef class Pool:
    cdef Opening opening
    cdef Entry* entries  # an entry's inputs come before it
    cdef Shape* shapes  # by entry, in the opening's first model
    cdef int size
    cdef Table best  # by key, the entry
    cdef Table atlas  # by key, the least cost in any figure that was charted, in hundredths
    cdef float[OPS] costs
    cdef float[OPS] familiar  # the same, on the polygon's corners alone
    cdef int[MOST_POINTS] points  # the figure's: given or taken
    cdef int point_count
    cdef readonly int taken
    cdef float[1 << MOST_TAKEN] taken_costs  # by set of taken orbits
    cdef readonly uint32_t latest  # the last orbit's bit
    cdef uint32_t moving  # that of the free object

    cdef float total(self, uint32_t needs) noexcept
    cdef Step imaged(self, Step step) noexcept
    cdef int append(self, Step step, const Shape* shape) noexcept
    cdef void add(self, int op, int a, int b, int c) noexcept
    cdef Statement statement(self, Goal goal)
    cdef int[::1] cheapest(self, int least_op, int most_op, bint only_symmetric)
    cdef void _add_curves(self)
    cdef void _add_partners(self, int[::1] curves)
    cdef void _mark_incidences(self)
    cdef void _add_points(self)
    cdef void _add_meetings(self, int u, int v) noexcept
