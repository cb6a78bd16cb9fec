"""Forward chaining to closure.

A stage tries each of its open instances once, oldest first, and then those of any new points.
After a stage that learnt something, the first stage runs again. So the search is breadth-first
within a stage, plain reasons are found before elaborate ones, and a goal that comes early spares
the costly stages their scans.
"""

from libc.math cimport M_PI, atan2, log2, sqrt
from libc.stdint cimport uint32_t, uint64_t

from tgfast.kernels.handlers.angles cimport close_angles
from tgfast.kernels.engine.arithmetic cimport bit
from tgfast.kernels.theorems.centres cimport close_centres, close_triangle_centres
from tgfast.kernels.theorems.cevians cimport close_cevians
from tgfast.kernels.handlers.circles cimport close_circles
from tgfast.kernels.handlers.directions cimport close_parallels, close_perpendiculars
from tgfast.kernels.engine.geometry cimport turns_from
from tgfast.kernels.theorems.harmonics cimport close_harmonics
from tgfast.kernels.theorems.incidences cimport close_incidences
from tgfast.kernels.theorems.inversion cimport close_inversions
from tgfast.kernels.theorems.isogonals cimport close_isogonals
from tgfast.kernels.engine.limits cimport trail_is_full
from tgfast.kernels.handlers.lines cimport close_lines
from tgfast.kernels.theorems.magnitudes cimport close_magnitudes
from tgfast.kernels.theorems.pencils cimport close_pencils
from tgfast.kernels.theorems.powers cimport close_powers
from tgfast.kernels.theorems.radicals cimport close_radical_axes
from tgfast.kernels.handlers.ratios cimport close_ratios
from tgfast.kernels.handlers.segments cimport close_segments
from tgfast.kernels.theorems.sines cimport close_sines
from tgfast.kernels.theorems.squares cimport close_squares
from tgfast.kernels.engine.state cimport (
    DIRECTION,
    LENGTH,
    LOG,
    MAX_STAGES,
    SQUARE,
    TABLE_COUNT,
    Stage,
    State,
    segment,
)
from tgfast.kernels.engine.table cimport add_variables, evaluate, refresh_segments
from tgfast.kernels.theorems.transversals cimport close_transversals
from tgfast.kernels.handlers.triangles cimport close_congruent, close_similar
from tgfast.kernels.theorems.coincident_points cimport close_twins

ctypedef void (*Run)(State* state, Stage* stage) noexcept nogil

cdef enum:  # what a stage reads
    ANGLES = 1 << DIRECTION
    RATIOS = 1 << LOG
    SUMS = 1 << LENGTH
    SQUARES = 1 << SQUARE
    EVERYTHING = ANGLES | RATIOS | SUMS | SQUARES

cdef Run runs[MAX_STAGES]
cdef int inputs[MAX_STAGES]
cdef int stage_count = 0

STAGES = {}  # the bit of each stage, by name


cdef add_stage(str name, Run run, int reads):
    global stage_count
    STAGES[name] = 1 << stage_count
    runs[stage_count] = run
    inputs[stage_count] = reads
    stage_count += 1


add_stage("lines", close_lines, ANGLES | SUMS)
add_stage("twins", close_twins, EVERYTHING)
add_stage("centres", close_centres, ANGLES | RATIOS)
add_stage("segments", close_segments, EVERYTHING)
add_stage("circles", close_circles, ANGLES)
add_stage("ratios", close_ratios, ANGLES | RATIOS | SUMS)
add_stage("triangle centres", close_triangle_centres, ANGLES)
add_stage("cevians", close_cevians, ANGLES | RATIOS)
add_stage("powers", close_powers, ANGLES | RATIOS)
add_stage("similar", close_similar, ANGLES | RATIOS)
add_stage("magnitudes", close_magnitudes, EVERYTHING)
add_stage("radical axes", close_radical_axes, ANGLES | RATIOS)
add_stage("isogonals", close_isogonals, ANGLES)
add_stage("incidences", close_incidences, ANGLES | RATIOS)
add_stage("harmonics", close_harmonics, ANGLES | RATIOS)
add_stage("pencils", close_pencils, ANGLES | RATIOS)
add_stage("perpendiculars", close_perpendiculars, ANGLES)
add_stage("squares", close_squares, ANGLES | RATIOS | SQUARES)
add_stage("transversals", close_transversals, RATIOS)
add_stage("angles", close_angles, ANGLES | RATIOS)
add_stage("sines", close_sines, ANGLES | RATIOS)
add_stage("inversions", close_inversions, ANGLES | RATIOS)
add_stage("parallels", close_parallels, ANGLES)
add_stage("congruent", close_congruent, RATIOS)


cdef void add_point(State* state, double x, double y) noexcept nogil:
    cdef int point = state.point_count, first = segment(point, 0) if point else 0, other, index
    cdef double dx, dy, direction
    state.x[point], state.y[point] = x, y
    state.point_count += 1
    for other in range(point):
        index = first + other
        dx, dy = x - state.x[other], y - state.y[other]
        state.length[index] = sqrt(dx * dx + dy * dy)
        state.log_length[index] = log2(max(state.length[index], 1e-30))
        direction = atan2(dy, dx) / M_PI
        state.direction[index] = direction + 1 if direction < 0 else direction
        turns_from(state, point)[other] = turns_from(state, other)[point] = (
            <uint32_t><uint64_t>(state.direction[index] * 4294967296.0 + 0.5)
        )
        state.lines[index].points = bit(point) | bit(other)
        state.lines[index].parent = index
    for index in range(TABLE_COUNT):
        add_variables(&state.tables[index], first, first + point)


cdef bint reached(State* state, const Goal* goals, int goal_count) noexcept nogil:
    cdef int i
    cdef bint known = False
    for i in range(goal_count):
        known = known or not evaluate(&state.tables[goals[i].table], goals[i].terms, goals[i].size)
        if not goals[i].or_next:
            if not known:
                return False
            known = False
    return goal_count > 0


cdef inline int size_of(State* state, int reads) noexcept nogil:
    cdef int table, size = state.point_count + state.triple_count
    for table in range(TABLE_COUNT):
        if reads >> table & 1:
            size += state.tables[table].row_count
    return size


cdef bint close(State* state, int stages, const Goal* goals, int goal_count) noexcept nogil:
    """Runs the chosen stages until none learns anything. Stops with True at the goals."""
    cdef int stage, size, table
    state.stopped = trail_is_full(state)
    state.overflowed |= state.stopped
    while True:
        for table in range(TABLE_COUNT):
            refresh_segments(&state.tables[table])
        if reached(state, goals, goal_count):
            return True
        if state.stopped:
            return False
        for stage in range(stage_count):
            size = size_of(state, inputs[stage])
            if stages >> stage & 1 and state.stages[stage].seen != size:
                runs[stage](state, &state.stages[stage])
                if not state.stopped:
                    state.stages[stage].seen = size
                break
        else:
            return False
