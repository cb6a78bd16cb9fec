"""Coincidences that steer the search, read from the figure alone. Nothing rests on them."""

from libc.math cimport fabs, floor
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from tgfast.kernels.engine.arithmetic cimport scramble
from tgfast.kernels.search.moves cimport MOST
from tgfast.kernels.search.placement cimport cross, dot, norm, read_figure

cdef enum:
    CELLS = 4096  # twice as many as there can be pairs of points

cdef double CIRCLE_WORTH = 1.2  # in lines
cdef double RIGHT_ANGLE_WORTH = 0.6
cdef double PAIRED_SHARE = 0.45
cdef double CENTRED_SHARE = 0.6

cdef struct Tally:
    uint64_t keys[CELLS]
    uint8_t counts[CELLS]


cdef double richness(const Place* places, int count, Place place) noexcept nogil:
    """About how many lines and circles of these points pass through the place."""
    cdef Place arms[MOST]
    cdef Place inverted[MOST]  # about the place, which turns its circles into lines
    cdef float slopes[MOST]
    cdef int lines = 0, circles = 0, right_angles = 0, hits, a, b, c
    for b in range(count):
        arms[b] = places[b] - place
        inverted[b] = arms[b] * (1 / dot(arms[b], arms[b]))
        hits = 0
        for a in range(b):
            hits += fabs(cross(arms[a], arms[b])) < 1e-10
        lines += hits == 1
        if hits:
            continue
        for a in range(b):
            right_angles += fabs(dot(arms[a], arms[b])) < 1e-10
        for a in range(b):
            slopes[a] = (inverted[a] - inverted[b]).real / (inverted[a] - inverted[b]).imag
        for a in range(b):
            for c in range(a):
                hits += slopes[a] == slopes[c]  # rounding to single precision is the tolerance
        circles += hits > 0
    return lines + CIRCLE_WORTH * circles + RIGHT_ANGLE_WORTH * (right_angles > 0)


cdef inline uint64_t cell_of(double number) noexcept nogil:
    return scramble(<int64_t>floor(number * 1e6 + 0.382))


cdef inline int count_up(Tally* tally, Place place) noexcept nogil:
    """How often the place has now been seen."""
    cdef uint64_t key = cell_of(place.real) + 3 * cell_of(place.imag)
    cdef int cell = key % CELLS
    while tally.counts[cell] and tally.keys[cell] != key:
        cell = (cell + 1) % CELLS
    tally.keys[cell] = key
    tally.counts[cell] += 1
    return tally.counts[cell]


cdef bint is_too_symmetric(const Place* places, int count) noexcept nogil:
    """Whether so much is symmetric about one line or one point that the facts are dull."""
    cdef Tally midpoints, axes
    cdef Place middle, across
    cdef Place outsider = 0.7548 + 0.5698j  # an axis is known by its image of this point
    cdef int a, b, point, paired, on_axis
    memset(midpoints.counts, 0, CELLS)
    memset(axes.counts, 0, CELLS)
    for b in range(count):
        for a in range(b):
            middle, across = (places[a] + places[b]) * 0.5, places[b] - places[a]
            across *= 1 / norm(across)
            if 2 * count_up(&midpoints, middle) >= CENTRED_SHARE * count:
                return True
            paired = 2 * count_up(&axes, outsider + across * (2 * dot(middle - outsider, across)))
            on_axis = 0
            for point in range(count if paired > 2 else 0):
                on_axis += fabs(dot(places[point] - middle, across)) < 1e-9
            if paired >= PAIRED_SHARE * count or paired + on_axis >= CENTRED_SHARE * count:
                return True
    return False


def too_symmetric(bytes figure):
    cdef Place places[MOST]
    return is_too_symmetric(places, read_figure(figure, places))
