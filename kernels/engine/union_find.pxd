"""The union-finds that the handlers share: of items, and of the known lines and circles.

The figure sorts items into groups by hashing a measured key. Within a group, the database's
classes are a union-find whose roots are the oldest items. Only roots are compared, and a group
with several roots is an open conjecture. Reasons live in the log of entries, not here.
"""

from libc.math cimport fabs
from libc.stdint cimport int64_t, uint8_t, uint64_t

from tgfast.kernels.engine.agenda cimport instance_of, postpone
from tgfast.kernels.engine.arithmetic cimport Mask
from tgfast.kernels.engine.bounds_checks cimport expect
from tgfast.kernels.engine.geometry cimport EQUAL
from tgfast.kernels.engine.limits cimport must_stop
from tgfast.kernels.engine.state cimport *

# Whether two items of a group are known to be equal; it may apply a rule to make them so.
ctypedef bint (*Equate)(State* state, const Item* item, const Item* other) noexcept nogil


cdef inline int* bucket_of(Classes* classes, double key, double second_key) noexcept nogil:
    # Cells are far wider than rounding errors, and shifted so that no round value is on an edge.
    cdef uint64_t cell = <uint64_t><int64_t>((key + 0.7548776662 * second_key) * 4e5 + 1e9 + 0.382)
    return &classes.buckets[(cell * 0x9E3779B97F4A7C15ULL) >> (64 - classes.bucket_bits)]


cdef inline int find_group(Classes* classes, double key, double second_key) noexcept nogil:
    """The first item of the group with these keys, or -1."""
    cdef int index = bucket_of(classes, key, second_key)[0] - 1
    cdef Item* item
    while index >= 0:
        expect(index < classes.count)
        item = &classes.items[index]
        if fabs(item.key - key) < EQUAL and fabs(item.second_key - second_key) < EQUAL:
            break
        index = item.next_in_bucket - 1
    return index


cdef inline int root_of(Classes* classes, int index) noexcept nogil:
    while classes.items[index].parent != index:
        index = classes.items[index].parent
    return index


cdef inline int equal_root(State* state, Classes* classes, Equate equate, int index) noexcept nogil:
    """An older root that the item is known to equal. -1 if none is, or if time is up."""
    expect(0 <= index < classes.count)
    cdef Item* item = &classes.items[index]
    cdef int other = item.earlier_root
    while other >= 0:
        if must_stop(state, 4):
            return -1
        if classes.items[other].parent == other and equate(state, item, &classes.items[other]):
            break
        other = classes.items[other].earlier_root
    return other


cdef inline int join_group(
    State* state, int handler, Equate equate, int group, double key, double second_key,
    int a, int b, int c, int d,
) noexcept nogil:
    """Adds an item to a group, or starts one if `group` is -1. Returns the item, or -1."""
    cdef Classes* classes = &state.classes[handler]
    cdef int index = classes.count, root
    cdef int* bucket
    cdef Instance waiting
    if index == classes.capacity:
        state.overflowed = True
        return -1
    classes.count += 1
    cdef Item* item = &classes.items[index]
    item.key = key
    item.second_key = second_key
    item.points[0] = <uint8_t>a
    item.points[1] = <uint8_t>b
    item.points[2] = <uint8_t>c
    item.points[3] = <uint8_t>d
    item.parent = item.last_member = item.last_root = index
    if group < 0:
        bucket = bucket_of(classes, key, second_key)
        item.group = index
        item.earlier_member = item.earlier_root = -1
        item.next_in_bucket = bucket[0]
        remember(state, bucket, index + 1)
        return index

    item.group = group
    item.next_in_bucket = 0
    item.earlier_member = classes.items[group].last_member
    item.earlier_root = classes.items[group].last_root
    remember(state, &classes.items[group].last_member, index)
    root = equal_root(state, classes, equate, index)
    if root >= 0:
        item.parent = root
    else:
        remember(state, &classes.items[group].last_root, index)
        waiting = instance_of(0, 0, 0, 0)
        waiting.first = index
        postpone(state, handler, waiting)
    return index


cdef inline int add_item(
    State* state, int handler, Equate equate, double key, double second_key, int a, int b, int c
) noexcept nogil:
    cdef int group = find_group(&state.classes[handler], key, second_key)
    return join_group(state, handler, equate, group, key, second_key, a, b, c, 0)


cdef inline void merge_classes(State* state, int handler, Equate equate) noexcept nogil:
    """Compares every open root with the older roots of its group."""
    cdef Classes* classes = &state.classes[handler]
    cdef Agenda* agenda = &state.agendas[handler]
    cdef int i, index, root, kept = agenda.start
    for i in range(agenda.start, agenda.end):
        index = agenda.instances[i].first
        root = equal_root(state, classes, equate, index)
        if root >= 0:
            remember(state, &classes.items[index].parent, root)
        else:
            agenda.instances[kept].first = index
            kept += 1
    agenda.end = kept


cdef inline int locus_root(const Locus* loci, int index) noexcept nogil:
    while loci[index].parent != index:
        index = loci[index].parent
    return index


cdef inline void add_to_locus(State* state, Locus* root, Mask points) noexcept nogil:
    cdef int* words = <int*>&root.points
    cdef int i
    points |= root.points
    for i in range(4):
        if words[i] != (<int*>&points)[i]:
            remember(state, &words[i], (<int*>&points)[i])


cdef inline void unite_loci(State* state, Locus* loci, int first, int second) noexcept nogil:
    first, second = locus_root(loci, first), locus_root(loci, second)
    if first != second:
        first, second = min(first, second), max(first, second)
        add_to_locus(state, &loci[first], loci[second].points)
        remember(state, &loci[second].parent, first)


cdef inline Mask line_through(State* state, int a, int b) noexcept nogil:
    """The points known to lie on line ab, with a and b."""
    return state.lines[locus_root(state.lines, segment_in(state, a, b))].points
