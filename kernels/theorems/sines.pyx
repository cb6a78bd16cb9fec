"""What sines give beyond equal angles: known values, double angles, and the ratio lemma.

The ratio lemma: if α + β = γ + δ and sin α : sin β = sin γ : sin δ, then α = γ. It is the step
that ends a trigonometric proof; the converses of Menelaus and of trigonometric Ceva are cases of
it. Each open conjecture α = γ has two defects, α - γ and sin α / sin γ, and two conjectures
prove each other when their defects agree. So instances are found by hashing the open ones.
"""

from tgfast.kernels.engine.interface cimport *
from tgfast.kernels.handlers.angles cimport angle_of, sine_of

from tgfast.kernels.engine.rule import Rule, declare

SQUARED_SINES = {"1/6": "1/4", "1/4": "1/2", "1/3": "3/4", "1/2": "1"}  # by the angle over π
ANGLE_SUMS = "direction BC -BA +EF -ED -HI +HG -KL +KJ"
cdef int KNOWN_SINE = declare(*[
    Rule("known sine", "ABC", f"aconst BA BC {angle}", f"log 2ABC = {square}")
    for angle, square in SQUARED_SINES.items()
])
cdef int KNOWN_SINE_CONVERSE = declare(*[
    Rule("known sine converse", "ABC", f"log 2ABC = {square}", f"aconst BA BC {angle}")
    for angle, square in SQUARED_SINES.items()
])
cdef int DOUBLE_ANGLE = declare(Rule(
    "double angle",
    "ABCDEFXYZ",
    "direction BC -BA +EF -ED = 1/2; direction 2BC -2BA -YZ +YX",
    "log XYZ -ABC -DEF = 2",
))
cdef int SINE_RATIO = declare(Rule(
    "sine ratio", "ABCDEFGHIJKL", f"{ANGLE_SUMS}; log ABC -DEF -GHI +JKL", "eqangle BA BC HG HI",
))
cdef int SINE_PRODUCT = declare(Rule(
    "sine product", "ABCDEFGHIJKL", f"{ANGLE_SUMS}; log ABC +DEF -GHI -JKL", "eqangle BA BC HG HI",
))

cdef int SPECIAL_ANGLES = new_agenda()
cdef int DOUBLE_ANGLES = new_agenda()

cdef double[4] SPECIAL = [1 / 6.0, 1 / 4.0, 1 / 3.0, 1 / 2.0]  # in the order of the variants

cdef struct Conjecture:
    uint64_t angle_defect  # both up to sign
    uint64_t sine_defect
    int item
    int other
    int next_in_bucket


cdef inline void write_angle(int* points, const Item* angle, bint reverse) noexcept nogil:
    points[0] = angle.points[2 if reverse else 0]
    points[1] = angle.points[1]
    points[2] = angle.points[0 if reverse else 2]


cdef bint settle_special(State* state, Instance* instance) noexcept nogil:
    """`first` is an item and `second` the variant for its value."""
    cdef Item* angle = &state.classes[<int>EQANGLE].items[instance.first]
    cdef int points[3]
    if angle.parent != instance.first:
        return True
    write_angle(points, angle, False)
    return (
        fire(state, KNOWN_SINE + instance.second, points)
        or fire(state, KNOWN_SINE_CONVERSE + instance.second, points)
    )


cdef int known_as(State* state, int group, uint64_t value) noexcept nogil:
    """The root in a group of angles whose fingerprint is `value`, or -1."""
    cdef Item* items = state.classes[<int>EQANGLE].items
    # Keys match only roughly, so a group that `scan_group` saw may be missed from this side.
    cdef int index = items[group].last_root if group >= 0 else -1
    while index >= 0 and angle_of(state, &items[index]) != value:
        index = items[index].earlier_root
    return index


cdef bint settle_double(State* state, Instance* instance) noexcept nogil:
    """`first` is an angle below 45°, whose complement and double the figure has."""
    cdef Classes* classes = &state.classes[<int>EQANGLE]
    cdef Item* angle = &classes.items[instance.first]
    cdef uint64_t value = angle_of(state, angle)
    cdef int complement = known_as(state, find_group(classes, 0.5 - angle.key, 0), minus(0, value))
    cdef int double_ = known_as(state, find_group(classes, 2 * angle.key, 0), plus(value, value))
    cdef int points[9]
    if complement < 0 or double_ < 0:
        return False
    write_angle(points, angle, False)
    write_angle(points + 3, &classes.items[complement], False)
    write_angle(points + 6, &classes.items[double_], False)
    return fire(state, DOUBLE_ANGLE, points)


cdef void offer_double(State* state, int group) noexcept nogil:
    cdef Instance instance = instance_of(0, 0, 0, 0)
    instance.first = group
    offer(state, DOUBLE_ANGLES, settle_double, instance)


cdef void scan_group(State* state, int group) noexcept nogil:
    """Finds the trios θ, 90° - θ, 2θ that this new group completes."""
    cdef Classes* classes = &state.classes[<int>EQANGLE]
    cdef double key = classes.items[group].key, small = min(key, 0.5 - key)
    cdef int partner = find_group(classes, 0.5 - key, 0), third
    if 0 <= partner < group:
        third = find_group(classes, 2 * small, 0)
        if 0 <= third <= group:
            offer_double(state, group if key < 0.25 else partner)
    partner = find_group(classes, key / 2, 0)
    if 0 <= partner < group and key < 0.5 - GAP:
        third = find_group(classes, 0.5 - key / 2, 0)
        if 0 <= third < group:
            offer_double(state, partner)


cdef void scan_angle(State* state, int index) noexcept nogil:
    cdef Item* angle = &state.classes[<int>EQANGLE].items[index]
    cdef Instance instance = instance_of(0, 0, 0, 0)
    cdef int variant
    if angle.parent != index:
        return
    for variant in range(4):
        if fabs(angle.key - SPECIAL[variant]) < EQUAL:
            instance.first, instance.second = index, variant
            offer(state, SPECIAL_ANGLES, settle_special, instance)
    if angle.group == index:
        scan_group(state, index)


cdef bint prove_together(State* state, const Conjecture* one, const Conjecture* two) noexcept nogil:
    cdef Item* items = state.classes[<int>EQANGLE].items
    cdef Item* alpha = &items[one.item]
    cdef Item* gamma = &items[one.other]
    cdef Item* beta = &items[two.item]
    cdef Item* delta = &items[two.other]
    cdef bint reverse = (
        minus(angle_of(state, alpha), angle_of(state, gamma))
        == minus(angle_of(state, beta), angle_of(state, delta))
    )
    cdef bint as_ratio = (
        minus(sine_of(state, alpha), sine_of(state, gamma))
        == minus(sine_of(state, beta), sine_of(state, delta))
    )
    cdef int points[12]
    if off_integer(alpha.key + beta.key if as_ratio != reverse else alpha.key - beta.key) < GAP:
        return False  # the two conjectures say the same
    write_angle(points, alpha, False)
    write_angle(points + 3, beta, reverse)
    write_angle(points + 6, gamma, False)
    write_angle(points + 9, delta, reverse)
    return fire(state, SINE_RATIO if as_ratio else SINE_PRODUCT, points)


cdef inline uint64_t unsigned_gap(uint64_t a, uint64_t b) noexcept nogil:
    cdef uint64_t gap = minus(a, b)
    return min(gap, PRIME - gap)


cdef void pair_conjectures(State* state) noexcept nogil:
    cdef Item* items = state.classes[<int>EQANGLE].items
    cdef Agenda* agenda = &state.agendas[<int>EQANGLE]
    cdef int bucket_count = 64, count = 0, i, item, other, match
    while bucket_count < min(4 * (agenda.end - agenda.start), 1 << 16):
        bucket_count *= 2
    cdef int* buckets = <int*>state.scratch
    cdef Conjecture* conjectures = <Conjecture*>(buckets + bucket_count)
    cdef int capacity = (state.scratch_size - bucket_count * sizeof(int)) // sizeof(Conjecture)
    cdef Conjecture* new
    cdef int* bucket
    memset(buckets, -1, bucket_count * sizeof(int))
    for i in range(agenda.start, agenda.end):
        item = agenda.instances[i].first
        other = items[item].earlier_root
        while other >= 0 and count < capacity and not must_stop(state, 8):
            if items[other].parent == other:
                new = &conjectures[count]
                new.item, new.other = item, other
                new.angle_defect = unsigned_gap(
                    angle_of(state, &items[item]), angle_of(state, &items[other])
                )
                new.sine_defect = unsigned_gap(
                    sine_of(state, &items[item]), sine_of(state, &items[other])
                )
                bucket = &buckets[(new.angle_defect ^ new.sine_defect) & (bucket_count - 1)]
                match = bucket[0]
                while match >= 0 and (
                    conjectures[match].angle_defect != new.angle_defect
                    or conjectures[match].sine_defect != new.sine_defect
                ):
                    match = conjectures[match].next_in_bucket
                if match < 0:
                    new.next_in_bucket = bucket[0]
                    bucket[0] = count
                    count += 1
                elif new.angle_defect and new.sine_defect:
                    prove_together(state, new, &conjectures[match])
            other = items[other].earlier_root


cdef void close_sines(State* state, Stage* stage) noexcept nogil:
    refresh_diameters(&state.tables[<int>LOG])
    sweep(state, SPECIAL_ANGLES, settle_special)
    sweep(state, DOUBLE_ANGLES, settle_double)
    while stage.items < state.classes[<int>EQANGLE].count and not must_stop(state, 2):
        scan_angle(state, stage.items)
        stage.items += 1
    pair_conjectures(state)


add_stage("sines", close_sines, READS_ANGLES | READS_RATIOS)
