# cython: infer_types=True
"""A figure, and every point and curve that one more step makes of it, each by its simplest words.

Entries come in orbits of the symmetry. Taking an orbit into the figure makes the pool grow. An
object that some charted figure makes much more simply is left out, as a disguise.
"""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.math cimport lrint
from libc.string cimport memset

from tgfast.kernels.contest.shapes cimport *
from tgfast.kernels.contest.statement cimport MOST_STEPS
from tgfast.kernels.contest.steps cimport *

import numpy as np

cdef float MIRRORED = 0.2  # the share of its cost, for the image of an input
cdef float DRAWN = 0.3  # for a curve that the figure has used already
cdef float CURVES_A_POINT = 1.051  # the most that they may cost
cdef float DISGUISE = 0.5  # above the atlas
cdef float CHARTED = 3.0  # the dearest object of the atlas


cdef class Table:
    """From keys to numbers, with room for CAPACITY of them."""

    def __init__(self):
        self.keys = np.zeros(2 * CAPACITY, np.uint64)
        self.values = np.zeros(2 * CAPACITY, np.intc)

    cdef int slot(self, uint64_t key) noexcept:
        cdef int slot = (key >> 8) % (2 * CAPACITY)
        while self.keys[slot] and self.keys[slot] != key:
            slot = (slot + 1) % (2 * CAPACITY)
        return slot

    cdef void put(self, int slot, uint64_t key, int value) noexcept:
        if self.keys[slot] or self.count < CAPACITY:
            self.count += not self.keys[slot]
            self.keys[slot], self.values[slot] = key, value


cdef class Pool:
    def __cinit__(self):
        self.entries = <Entry*>PyMem_Malloc(CAPACITY * sizeof(Entry))
        self.shapes = <Shape*>PyMem_Malloc(CAPACITY * sizeof(Shape))
        if not self.entries or not self.shapes:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.entries)
        PyMem_Free(self.shapes)

    def __init__(self, costs, familiar):
        self.costs, self.familiar, self.best = costs, familiar, Table()

    def begin(self, Opening opening, Table atlas):
        cdef int at
        self.opening, self.atlas = opening, atlas
        memset(&self.best.keys[0], 0, self.best.keys.shape[0] * sizeof(uint64_t))
        self.best.count = self.size = self.point_count = self.taken = self.latest = self.moving = 0
        self.taken_costs[0] = 0
        for at in range(opening.size):
            self.append(step_of(opening.ops[at], NONE, NONE, NONE), &opening.models[0][at])
            entry = &self.entries[at]
            entry.image, entry.needs = opening.images[at], 1U << (MOST_TAKEN + at)
            self.best.put(self.best.slot(entry.key), entry.key, at)
            if is_point(entry.step.op):
                self.points[self.point_count] = at
                self.point_count += 1

    def grow(self):
        self._add_curves()
        self._mark_incidences()
        self._add_points()

    def choices(self):
        """One entry of each orbit that could be taken: numbers, ops, costs, and what they need.

        A point of contact has the op of its circle, since that is what makes it rare or common.
        """
        cdef int[:, ::1] rows = np.empty((self.size, 4), np.intc)
        cdef int at, count = 0
        for at in range(self.opening.size, self.size):
            entry = &self.entries[at]
            if entry.is_best and entry.cost and _is_first(self.entries, at):
                if is_point(entry.step.op) or is_free(entry.step.op):
                    rows[count, 0], rows[count, 1] = at, entry.step.op
                    rows[count, 2], rows[count, 3] = lrint(100 * entry.cost), entry.needs
                    if entry.step.op == CONTACT:
                        rows[count, 1] = self.entries[entry.step.inputs[0]].step.op
                    count += 1
        numbers, ops, costs, needs = np.asarray(rows[:count]).T
        return numbers, ops, costs / 100, needs

    def take(self, int number):
        """Makes the entry's orbit part of the figure. False if there is no room."""
        cdef uint32_t bit = 1U << self.taken, others
        cdef int at = number, each
        if not 0 <= number < self.size:
            raise IndexError(number)
        if self.taken == MOST_TAKEN or self.point_count + self.opening.order > MOST_POINTS:
            return False
        cost = self.entries[at].cost * (1 + MIRRORED * (self.entries[at].image != at))
        for others in range(bit):
            self.taken_costs[others | bit] = self.taken_costs[others] + cost
        self.taken, self.latest = self.taken + 1, bit
        if is_free(self.entries[at].step.op):
            self.moving = bit
        while True:
            entry = &self.entries[at]
            entry.cost, entry.needs = 0, entry.needs | bit
            for each in entry.step.inputs:
                if each != NONE and self.entries[each].cost > self.familiar[<int>LINE]:
                    self.entries[each].cost *= DRAWN
            if is_point(entry.step.op):
                self.points[self.point_count] = at
                self.point_count += 1
            at = entry.image
            if at == number:
                return True

    def chart(self, Table atlas):
        """Notes in the atlas what each object costs in this figure."""
        cdef int at, slot, cost
        for at in range(self.size):
            entry = &self.entries[at]
            cost = lrint(100 * (entry.cost + self.total(entry.needs)))
            slot = atlas.slot(entry.key)
            if cost < (atlas.values[slot] if atlas.keys[slot] else 100 * CHARTED):
                atlas.put(slot, entry.key, cost)

    cdef float total(self, uint32_t needs) noexcept:
        return self.taken_costs[needs % (1 << MOST_TAKEN)]

    cdef Step imaged(self, Step step) noexcept:
        for at in range(3):
            if step.inputs[at] != NONE:
                step.inputs[at] = self.entries[step.inputs[at]].image
        if self.opening.order == 2:
            step.op = twin_of(step.op)
        return step

    cdef int append(self, Step step, const Shape* shape) noexcept:
        """An entry without an image, even if its shape has one already. There must be room."""
        cdef Entry entry = Entry(step, self.size, 0, 0, 0, True, key_of(shape))
        cdef uint32_t corners = ((1U << self.opening.corners) - 1) << MOST_TAKEN
        cdef int at, each, earlier
        cdef float share
        for at in range(3):
            each, share = step.inputs[at], 1
            if each == NONE:
                break
            for earlier in step.inputs[:at]:
                if self.entries[earlier].image == each or self.entries[each].image == earlier:
                    share = MIRRORED
            entry.needs |= self.entries[each].needs
            entry.cost += share * self.entries[each].cost
        if step.op == ISOGONAL_CONJUGATE:
            entry.needs |= corners
        entry.cost += self.costs[step.op] if entry.needs & ~corners else self.familiar[step.op]
        self.entries[self.size], self.shapes[self.size] = entry, shape[0]
        self.size += 1
        return self.size - 1

    cdef void add(self, int op, int a, int b, int c) noexcept:
        """With its images, unless it is degenerate or has simpler words."""
        cdef Step step = step_of(op, a, b, c)
        cdef Shape shape
        cdef int first = self.size, at, slot
        if first + 16 > CAPACITY or not draw(step, self.shapes, 0, &shape):
            return
        cdef Entry* entry = &self.entries[self.append(step, &shape)]
        cdef float cost = entry.cost + self.total(entry.needs)
        cdef Entry* rival
        self.size = first
        slot = self.best.slot(entry.key)
        if self.best.keys[slot]:
            rival = &self.entries[self.best.values[slot]]
            if not rival.cost or rival.cost + self.total(rival.needs) < cost + 0.001:
                return
        slot = self.atlas.slot(entry.key)
        if self.atlas.keys[slot] and self.atlas.values[slot] < 100 * (cost - DISGUISE):
            return
        self.size = first + 1
        for _ in range(1, 1 if is_free(op) else self.opening.order):
            step = self.imaged(step)
            if not draw(step, self.shapes, 0, &shape):
                self.size = first
                return
            if key_of(&shape) == entry.key:
                break
            self.append(step, &shape)
        for at in range(first, self.size):
            entry = &self.entries[at]
            entry.image = at + 1 if at + 1 < self.size else first
            slot = self.best.slot(entry.key)
            if self.best.keys[slot]:
                self.entries[self.best.values[slot]].is_best = False
            self.best.put(slot, entry.key, at)

    cdef Statement statement(self, Goal goal):
        """With just the steps that the goal needs. None if they are too many."""
        cdef Statement made = Statement.__new__(Statement)
        cdef int[MOST_STEPS] sources
        made.opening, made.size = self.opening, self.opening.size
        for at in range(made.size):
            made._steps[at], sources[at] = self.entries[at].step, at
        for at in range(4):
            if goal.subjects[at] != NONE:
                goal.subjects[at] = _copy(self, goal.subjects[at], made, sources)
                if goal.subjects[at] == NONE:
                    return None
        made._goal = goal
        return made

    cdef int[::1] cheapest(self, int least_op, int most_op, bint only_symmetric):
        """The best entries with these ops, by rising cost."""
        cdef long long[::1] order = np.empty(self.size, np.longlong)
        cdef int at, count = 0
        for at in range(self.size):
            entry = &self.entries[at]
            if entry.is_best and least_op <= entry.step.op <= most_op:
                if entry.image == at or not only_symmetric:
                    if not (is_free(entry.step.op) and entry.cost):  # it is not taken
                        order[count] = lrint(1000 * entry.cost) * <long long>CAPACITY + at
                        count += 1
        return (np.sort(order[:count]) % CAPACITY).astype(np.intc)

    cdef void _add_curves(self):
        cdef int[::1] curves
        cdef int a, b, c, u, v, at
        cdef int* points = self.points
        cdef int count = self.point_count
        for a in points[:count]:
            for b in points[:count]:
                if a < b:
                    self.add(LINE, a, b, NONE)
                    self.add(DIAMETER_CIRCLE, a, b, NONE)
                    self.add(PERP_BISECTOR, a, b, NONE)
                    for c in points[:count]:
                        if b < c:
                            self.add(CIRCLE, a, b, c)
                if a != b:
                    self.add(CENTRE_CIRCLE, a, b, NONE)
        for a in points[:count]:
            for b in points[:count]:
                for c in points[:count]:
                    if a < c and a != b != c:
                        self.add(BISECTOR, a, b, c)
                        if max(b, c) < self.opening.corners:
                            self.add(EXTERNAL_BISECTOR, a, b, c)
        if self.opening.corners == 3:
            self.add(INCIRCLE, 0, 1, 2)
            self.add(NINE_POINT_CIRCLE, 0, 1, 2)
            for a in range(3):
                self.add(EXCIRCLE, a, a == 0, 2 - (a == 2))
                self.add(MIXTILINEAR, a, a == 0, 2 - (a == 2))
                self.add(SYMMEDIAN, a, a == 0, 2 - (a == 2))
        self._mark_incidences()
        curves = self.cheapest(GIVEN_LINE, CIRCLE_THROUGH, False)
        for u in curves:
            entry = &self.entries[u]
            if entry.cost > self.costs[<int>CIRCLE]:
                break
            for at in range(count):
                if is_circle(entry.step.op):
                    if entry.on >> at & 1:
                        self.add(TANGENT_AT, points[at], u, NONE)
                elif entry.cost <= self.costs[<int>LINE]:
                    self.add(PERPENDICULAR, points[at], u, NONE)
                    self.add(PARALLEL, points[at], u, NONE)
            if not is_circle(entry.step.op) and entry.cost <= self.costs[<int>LINE]:
                for v in curves:
                    if entry.cost + self.entries[v].cost > 1.6 * self.costs[<int>LINE]:
                        break
                    if not is_circle(self.entries[v].step.op):
                        self.add(REFLECTED_LINE, u, v, NONE)
        self._add_partners(curves)

    cdef void _add_partners(self, int[::1] curves):
        """To a line through a corner its isogonal, and to a side the other tangents from it."""
        cdef int u, v, at, corners = self.opening.corners
        for v in curves:
            step = self.entries[v].step
            is_axis = step.op == BISECTOR and max(step.inputs[1], step.inputs[2]) < corners == 3
            if not (is_axis or (_is_inscribed(step.op) and step.op != MIXTILINEAR)):
                continue
            for u in curves:
                line = &self.entries[u]
                if line.cost > self.costs[<int>LINE]:
                    break
                if line.step.op != LINE:
                    continue
                if is_axis and line.step.inputs[0] == step.inputs[1]:
                    self.add(ISOGONAL, u, v, NONE)
                elif not is_axis and _is_outline(line, corners):
                    for at in range(corners, self.point_count):
                        if line.on >> at & 1:
                            self.add(OTHER_TANGENT, self.points[at], v, u)

    cdef void _mark_incidences(self):
        """What only a theorem shows does not count: a statement could not say "again" of it."""
        cdef int at, number, each
        cdef bint is_plain
        for number in self.cheapest(GIVEN_LINE, CIRCLE_THROUGH, False):
            curve = &self.entries[number]
            curve.on = 0
            for at in range(self.point_count):
                if not is_on(&self.shapes[self.points[at]], &self.shapes[number]):
                    continue
                step = self.entries[self.points[at]].step
                is_plain = self.points[at] < self.opening.size and (
                    curve.needs % (1 << MOST_TAKEN) == 0 and curve.step.op != TANGENT_AT
                    or curve.step.op == ISOGONAL
                )
                for each in curve.step.inputs:
                    is_plain |= each == self.points[at]
                if step.op in (
                    MIDPOINT, REFLECT_IN_POINT, ON_SEGMENT, ARC_MIDPOINT, ARC_TOP, ON_ARC
                ):
                    is_plain |= _are_on(step, self.shapes, number)
                for each in step.inputs:
                    is_plain |= each != NONE and self.entries[each].key == curve.key
                curve.on |= <uint32_t>is_plain << at

    cdef void _add_points(self):
        cdef int[::1] curves = self.cheapest(GIVEN_LINE, CIRCLE_THROUGH, False)
        cdef int* points = self.points
        cdef int count = self.point_count, a, b, c, u, at, other
        cdef bint may_move = not self.moving
        for a in points[:count]:
            if may_move and self.entries[a].image == a:
                self.add(LINE_THROUGH, a, NONE, NONE)
            for b in points[:count]:
                if a == b:
                    continue
                self.add(REFLECT_IN_POINT, a, b, NONE)
                if a > b:
                    continue
                self.add(MIDPOINT, a, b, NONE)
                if may_move and _is_symmetric(self.entries, a, b):
                    self.add(ON_SEGMENT, a, b, NONE)
                    self.add(CIRCLE_THROUGH, a, b, NONE)
                for c in points[:count]:
                    if c == a or c == b:
                        continue
                    self.add(PARALLELOGRAM, a, c, b)
                    if max(b, c) < self.opening.corners:
                        self.add(EXCENTRE, c, a, b)
                        self.add(ARC_MIDPOINT, c, a, b)
                        self.add(ARC_TOP, c, a, b)
                        if may_move and _is_symmetric(self.entries, a, b):
                            self.add(ON_ARC, c, a, b)
                    if b < c:
                        self.add(ORTHOCENTRE, a, b, c)
                        self.add(INCENTRE, a, b, c)
        if self.opening.corners == 3:
            self.add(CENTROID, 0, 1, 2)
            for a in points[3:count]:
                self.add(ISOGONAL_CONJUGATE, a, NONE, NONE)
            if may_move:
                self.add(INSIDE, 0, 1, 2)
        for at in range(len(curves)):
            u = curves[at]
            entry = &self.entries[u]
            if entry.cost > CURVES_A_POINT or self.size + 16 > CAPACITY:
                break
            if may_move and entry.image == u and entry.cost <= self.costs[<int>CIRCLE]:
                if not _is_outline(entry, self.opening.corners):  # it has segments and arcs
                    self.add(ON_CIRCLE if is_circle(entry.step.op) else ON_LINE, u, NONE, NONE)
            if entry.step.op in (CIRCLE, GIVEN_CIRCLE, CIRCLE_THROUGH, NINE_POINT_CIRCLE):
                self.add(CIRCUMCENTRE, u, NONE, NONE)
            for a in range(count):
                if is_circle(entry.step.op):
                    if entry.on >> a & 1:
                        self.add(ANTIPODE, points[a], u, NONE)
                    elif self.opening.order == 2 and entry.image == u:
                        if self.entries[points[a]].image == points[a]:
                            self.add(FIRST_TOUCH, points[a], u, NONE)
                elif entry.step.op == LINE or entry.cost < self.costs[<int>CIRCLE]:
                    self.add(FOOT, points[a], u, NONE)
                    self.add(REFLECT_IN_LINE, points[a], u, NONE)
            if entry.step.op == OTHER_TANGENT:
                self.add(CONTACT, entry.step.inputs[1], u, NONE)
            if entry.image != u:
                self._add_meetings(u, entry.image)
            for other in range(at):
                if entry.cost + self.entries[curves[other]].cost > CURVES_A_POINT:
                    break
                self._add_meetings(curves[other], u)

    cdef void _add_meetings(self, int u, int v) noexcept:
        if is_circle(self.entries[u].step.op):
            u, v = v, u
        cdef Entry* first = &self.entries[u]
        cdef Entry* second = &self.entries[v]
        cdef uint32_t common = first.on & second.on
        cdef int at
        if not is_circle(second.step.op):
            if not common:
                self.add(MEET, u, v, NONE)
        elif touch(&self.shapes[u], &self.shapes[v]):
            if _is_inscribed(second.step.op) and _is_outline(first, self.opening.corners):
                self.add(CONTACT, v, u, NONE)
            elif _is_inscribed(first.step.op) and _is_outline(second, self.opening.corners):
                if first.step.op == MIXTILINEAR:
                    self.add(CONTACT, u, v, NONE)
        elif common and not common & (common - 1):
            for at in range(self.point_count):
                if common >> at & 1:
                    self.add(
                        CIRCLES_MEET_AGAIN if is_circle(first.step.op) else MEET_AGAIN,
                        u, v, self.points[at],
                    )
        elif not common and self.opening.order == 2 and first.image == u and second.image == v:
            self.add(FIRST_CUT, u, v, NONE)


cdef inline bint _is_inscribed(int op) noexcept:
    return op in (GIVEN_CIRCLE, INCIRCLE, EXCIRCLE, MIXTILINEAR)


cdef inline bint _is_outline(const Entry* curve, int corners) noexcept:
    """A side, or the circumcircle."""
    return curve.step.op in (LINE, CIRCLE) and (
        max(curve.step.inputs[1], curve.step.inputs[2]) < corners
    )


cdef inline bint _is_first(const Entry* entries, int at) noexcept:
    return at <= min(entries[at].image, entries[entries[at].image].image)


cdef inline bint _is_symmetric(const Entry* entries, int a, int b) noexcept:
    """Whether the symmetry takes the pair to itself."""
    cdef int c = entries[a].image, d = entries[b].image
    return min(c, d) == min(a, b) and max(c, d) == max(a, b)


cdef inline bint _are_on(Step step, const Shape* shapes, int curve) noexcept:
    """Whether the step's inputs make this curve."""
    if (step.inputs[2] == NONE) != (shapes[curve].a == 0):
        return False
    for each in step.inputs:
        if each != NONE and not is_on(&shapes[each], &shapes[curve]):
            return False
    return True


cdef int _copy(Pool pool, int number, Statement made, int* sources) noexcept:
    """The number in the statement, where a shape stands once."""
    cdef Step step = pool.entries[number].step
    cdef int at
    for at in range(made.size):
        if pool.entries[sources[at]].key == pool.entries[number].key:
            return at
    for at in range(3):
        if step.inputs[at] != NONE:
            step.inputs[at] = _copy(pool, step.inputs[at], made, sources)
            if step.inputs[at] == NONE:
                return NONE
    if made.size == MOST_STEPS:
        return NONE
    made._steps[made.size], sources[made.size] = step, number
    made.size += 1
    return made.size - 1
