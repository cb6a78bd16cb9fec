"""Four rays from P cut equal cross-ratios on lines that miss P and on circles through P.

Conversely, if three rays match and the cross-ratios are equal, signs too, so does the fourth.
That ray may be parallel to a line or tangent to the circle. Harmonic pencils are a special case.
"""

from tgfast.kernels.engine.interface cimport *
from tgfast.kernels.theorems.configurations cimport *

from tgfast.kernels.engine.rule import declare, with_converse
from tgfast.kernels.theorems.premises import tangency

# The fourth ray of a pencil: both ranges, what puts D and Z on it, their terms, real triangles.
# The slot of a point at infinity holds P. So does that of a point where the ray is tangent.
FOURTH_RAYS = [
    ("coll ABCD; coll WXYZ", "para PD PZ", "+BD -AD -XZ +WZ", ""),
    ("coll ABCD; coll WXY", "para PD WX", "+BD -AD", ""),
    ("coll ABCD; cyclic PWXYZ", "para PD PZ", "+BD -AD -XZ +WZ", "WXY WXZ"),
    ("coll ABCD; cyclic PWXY", tangency(*"DPWX"), "+BD -AD -XP +WP", "WXY"),
    ("coll ABC; cyclic PWXYZ", "para AB PZ", "-XZ +WZ", "WXY WXZ"),
]
cdef int CROSS_RATIO = declare(*[
    variant
    for ranges, ray, terms, triangles in FOURTH_RAYS
    for variant in with_converse(
        "cross-ratio",
        "PABCDWXYZ",
        f"{ranges}; para PA PW; para PB PX; para PC PY",
        ray,
        f"log AC -BC -WY +XY {terms}",
        f"PAB PAC PBC PWX {triangles}",
    )
])

cdef enum:  # the variants, each followed by its converse
    TO_LINE = 0
    TO_INFINITY = 2
    TO_CIRCLE = 4
    TO_TANGENT = 6
    FROM_INFINITY = 8

cdef struct Pencil:
    # The rays from `centre` that are known to join a point of a line to a point of the target.
    int centre
    int count
    int sources[MAX_POINTS]
    int images[MAX_POINTS]


cdef inline Mask without_lowest(Mask points) noexcept nogil:
    return points & (points - 1)


cdef inline bint three_or_more(Mask points) noexcept nogil:
    return several(without_lowest(points))


cdef void relate(
    State* state, Pencil* pencil, int rule, int i, int j, int k, int d, int z
) noexcept nogil:
    cdef int[9] points = [
        pencil.centre,
        pencil.sources[i], pencil.sources[j], pencil.sources[k], d,
        pencil.images[i], pencil.images[j], pencil.images[k], z,
    ]
    if not adds_nothing(state, rule, points):
        fire_if_proper(state, rule, points)
    elif not adds_nothing(state, rule + 1, points):
        fire_if_proper(state, rule + 1, points)


cdef void project(
    State* state, Pencil* pencil, int count, int variant, int d, int z
) noexcept nogil:
    """Relates a further ray to the first `count`. These instances span all its cross-ratios."""
    cdef int rule = CROSS_RATIO + variant, i
    if must_stop(state, 48 * count):
        return
    for i in range(2, count):
        relate(state, pencil, rule, 0, 1, i, d, z)
        relate(state, pencil, rule, 0, i, 1, d, z)
        relate(state, pencil, rule, 1, i, 0, d, z)  # for the converse, which may know only this


cdef void project_others(
    State* state, Pencil* pencil, Mask sources, Mask images, bint is_circle
) noexcept nogil:
    """Takes the points that no known ray matches, and asks the figure for their rays."""
    cdef int p = pencil.centre, w = pencil.images[0], x = pencil.images[1], d, z
    cdef uint32_t* turns = turns_from(state, p)
    cdef uint32_t along_source = turns_from(state, pencil.sources[0])[pencil.sources[1]]
    cdef uint32_t along_target = turns_from(state, w)[x]
    cdef Mask choices
    if is_circle:
        along_target = turns[w] + turns[x] - along_target
        choices = images
        while choices:
            z = take(&choices)
            if vanishes(turns[z] - along_source):
                project(state, pencil, pencil.count, FROM_INFINITY, p, z)
    while sources:
        d = take(&sources)
        if vanishes(turns[d] - along_target):
            project(state, pencil, pencil.count, TO_TANGENT if is_circle else TO_INFINITY, d, p)
        choices = images
        while choices:
            z = take(&choices)
            if vanishes(turns[z] - turns[d]):
                project(state, pencil, pencil.count, TO_CIRCLE if is_circle else TO_LINE, d, z)


cdef void match_rays(State* state, int p, Mask line, Mask target, bint is_circle) noexcept nogil:
    cdef Pencil pencil
    cdef Mask choices = line, ray
    cdef int a, i
    pencil.centre, pencil.count = p, 0
    while choices:
        a = take(&choices)
        ray = line_through(state, p, a)
        if ray & target and apart(state, p, lowest(ray & target)):
            pencil.sources[pencil.count] = a
            pencil.images[pencil.count] = lowest(ray & target)
            pencil.count += 1
            line &= ~ray
            target &= ~ray
    if pencil.count < 3:
        return
    for i in range(3, pencil.count):
        project(
            state, &pencil, i, TO_CIRCLE if is_circle else TO_LINE,
            pencil.sources[i], pencil.images[i],
        )
    project_others(state, &pencil, line, target, is_circle)


cdef void project_line(
    State* state, int p, Mask line, Mask feet, const Mask* lines, int line_count
) noexcept nogil:
    """`feet` are the points of the line whose rays from p hold a further point."""
    cdef Mask cone = line, target
    cdef bint onto_lines = several(feet) and three_or_more(without_lowest(line))
    cdef int i
    while feet:
        cone |= line_through(state, p, take(&feet))
    cone &= ~bit(p)
    for i in range(line_count if onto_lines else 0):
        if three_or_more(lines[i] & cone) and lines[i] != line and not has(lines[i], p):
            match_rays(state, p, line, lines[i], False)
    for i in range(state.circle_count):
        target = state.circles[i].points
        if has(target, p) and three_or_more(target & cone) and state.circles[i].parent == i:
            match_rays(state, p, line, target & ~bit(p), True)


cdef void close_pencils(State* state, Stage* stage) noexcept nogil:
    cdef Mask* lines = <Mask*>state.scratch
    cdef Mask joined[MAX_POINTS]
    cdef int i, p, count = 0
    for i in range(state.point_count * (state.point_count - 1) // 2):
        if state.lines[i].parent == i and three_or_more(state.lines[i].points):
            lines[count] = state.lines[i].points
            count += 1
    find_joined(state, joined)
    for i in range(count):
        for p in range(state.point_count):
            if joined[p] & lines[i] and not has(lines[i], p):
                if must_stop(state, count + state.circle_count):
                    return
                project_line(state, p, lines[i], joined[p] & lines[i], lines, count)


add_stage("pencils", close_pencils, READS_ANGLES | READS_RATIOS)
