"""Forward chaining to closure.

A stage tries each of its open instances once, oldest first, and then those of any new points.
After a stage that learnt something, the first stage runs again. So the search is breadth-first
within a stage, plain reasons are found before elaborate ones, and a goal that comes early spares
the costly stages their scans.
"""

from libc.math cimport M_PI, atan2, log2, sqrt
from libc.stdint cimport uint32_t, uint64_t

from tgfast.kernels.engine.arithmetic cimport bit
from tgfast.kernels.engine.geometry cimport turns_from
from tgfast.kernels.engine.limits cimport trail_is_full
from tgfast.kernels.engine.state cimport MAX_STAGES, TABLE_COUNT, segment
from tgfast.kernels.engine.table cimport add_variables, evaluate, refresh_segments

from tgfast.kernels.engine.stages import STAGES

cdef Run runs[MAX_STAGES]
cdef int inputs[MAX_STAGES]
cdef int stage_count = len(STAGES)
if stage_count > MAX_STAGES:
    raise ValueError(f"the closure may have at most {MAX_STAGES} stages")


cdef add_stage(str name, Run run, int reads):
    """Gives a stage of `stages.py` its code, which runs again when a table that it reads grows."""
    cdef int stage = list(STAGES).index(name)
    runs[stage], inputs[stage] = run, reads


cdef require_stages():
    for stage, name in enumerate(STAGES):
        if runs[<int>stage] == NULL:
            raise NotImplementedError(f"no module adds the stage {name}")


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
