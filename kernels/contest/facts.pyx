# cython: infer_types=True
"""What a pool's first model shows: tangencies, incidences, and things that stay while others move.

A goal may bring two new orbits of the pool, one for each side. So every curve through a new point
is tested against every other, which covers millions of figures in a few milliseconds.
"""

from libc.stdint cimport uint32_t

from tgfast.kernels.contest.pool cimport CAPACITY, MOST_TAKEN, Entry, Pool
from tgfast.kernels.contest.shapes cimport *
from tgfast.kernels.contest.statement cimport *
from tgfast.kernels.contest.steps cimport *

import numpy as np

cdef enum:
    MOST_FACTS = 1 << 16
    MOST_PAIRS = 1 << 22  # in each of the two tests of all against all; the cheapest go first
    MOST_NEW_POINTS = 2500
    MOST_NEW_CURVES = 30000

# Added to the cost of a tangency that does not hide its point, and of an incidence that is a
# relation of lengths or angles, since most of those are plain.
cdef float NAMED_CONTACT = 1.6, RESTATED = 0.4


cdef class Facts:
    """Those that need the figure's latest orbit and all its corners, and cost at most so much."""

    cdef Pool pool
    cdef float most
    cdef Goal[MOST_FACTS] goals
    cdef float[MOST_FACTS] costs
    cdef int count

    def find(self, Pool pool, float most):
        """For each claim, the numbers of its facts by rising cost. The pool can grow no more."""
        self.pool, self.most, self.count = pool, most, 0
        cdef int[::1] points = pool.cheapest(GIVEN_POINT, INSIDE, False)
        cdef int point, limit = pool.size + MOST_NEW_CURVES
        for point in points[:MOST_NEW_POINTS]:
            if self._spent(point) + pool.costs[<int>LINE] <= most and pool.size < limit:
                self._join(point)
                self._compare_with_images(point)
        points = pool.cheapest(GIVEN_POINT, INSIDE, True)
        cdef int[::1] curves = pool.cheapest(GIVEN_LINE, CIRCLE_THROUGH, True)
        self._pair_curves(curves)
        self._pair_points(points, curves)
        if pool.moving:
            self._watch(points, curves)
        claims = np.array([goal.claim for goal in self.goals[:self.count]], int)
        order = np.argsort([cost for cost in self.costs[:self.count]], kind="stable")
        return [order[claims[order] == claim].tolist() for claim in range(CLAIMS)]

    def statement(self, int number):
        """None if it has too many steps."""
        if not 0 <= number < self.count:
            raise IndexError(number)
        cdef Goal goal = self.goals[number]
        if goal.claim >= FIXED_POINT:
            goal.subjects[1] = NONE
        return self.pool.statement(goal)

    def plain_statement(self, int number):
        """The same, but a fixed object is made, and the goal is an incidence with it."""
        if not 0 <= number < self.count:
            raise IndexError(number)
        cdef Goal goal = self.goals[number]
        if goal.claim == FIXED_POINT:
            goal.subjects[0], goal.subjects[1] = goal.subjects[1], goal.subjects[0]
        if goal.claim >= FIXED_POINT:
            goal.claim = ON
        return self.pool.statement(goal)

    cdef inline float _spent(self, int number) noexcept:
        cdef Entry* entry = &self.pool.entries[number]
        return entry.cost + self.pool.total(entry.needs | self.pool.latest)

    cdef void _note(self, int claim, int a, int b, int c, int d, float cost) noexcept:
        cdef Goal goal = Goal(claim, [a, b, c, d])
        cdef uint32_t needs = 0, corners = (1U << self.pool.opening.corners) - 1
        cdef uint32_t wanted = self.pool.latest | corners << MOST_TAKEN
        for each in goal.subjects[:1 if claim >= FIXED_POINT else 4]:
            needs |= self.pool.entries[each].needs if each != NONE else 0
        cost += self.pool.total(needs)
        if needs & wanted == wanted and cost <= self.most and self.count < MOST_FACTS:
            self.goals[self.count], self.costs[self.count] = goal, cost
            self.count += 1

    cdef void _join(self, int p) noexcept:
        """Adds the symmetric curves through a new point."""
        cdef Pool pool = self.pool
        cdef Entry* entries = pool.entries
        cdef int q = entries[p].image, r = entries[q].image, a, b
        if q < p or r < p or not entries[p].cost:
            return
        if p != r:
            pool.add(CIRCLE, p, q, r)
        elif p != q:
            pool.add(LINE, p, q, NONE)
            pool.add(DIAMETER_CIRCLE, p, q, NONE)
            pool.add(PERP_BISECTOR, p, q, NONE)
        for a in pool.points[:pool.point_count if p == r else 0]:
            if entries[a].image != a:
                if p == q and a < entries[a].image and pool.opening.order == 2:
                    pool.add(CIRCLE, a, entries[a].image, p)
            elif p != q:
                pool.add(CIRCLE, a, p, q)
                pool.add(BISECTOR, p, a, q)
            else:
                pool.add(LINE, a, p, NONE)
                pool.add(DIAMETER_CIRCLE, a, p, NONE)
                pool.add(PERP_BISECTOR, a, p, NONE)
                for b in pool.points[:pool.point_count]:
                    if a < b and entries[b].image == b:
                        pool.add(CIRCLE, a, b, p)

    cdef void _compare_with_images(self, int p) noexcept:
        """The goals whose subjects the symmetry exchanges."""
        cdef Pool pool = self.pool
        cdef Entry* entries = pool.entries
        cdef int q = entries[p].image, r = entries[q].image, a, b
        cdef float cost = entries[p].cost
        cdef bint is_pair = pool.opening.order == 2
        if q <= p or r < p:
            return
        if not is_pair:
            self._try_on(r, step_of(LINE, p, q, NONE), cost)
        for a in pool.points[:pool.point_count]:
            b = entries[a].image
            if a == p or a == q:
                continue
            if is_pair and a < b:
                self._try_on(q, step_of(CIRCLE, a, b, p), cost)
            if is_pair and a != b and holds(Goal(EQUAL, [a, p, b, q]), pool.shapes):
                self._note(EQUAL, a, p, b, q, cost + 2 * RESTATED)
            self._try_orbit(step_of(LINE, a, p, NONE), cost)
            for b in pool.points[:pool.point_count]:
                if a < b and b != p:
                    self._try_orbit(step_of(CIRCLE, a, b, p), cost)

    cdef void _try_on(self, int point, Step curve, float cost) noexcept:
        cdef Shape shape
        cdef Pool pool = self.pool
        if draw(curve, pool.shapes, 0, &shape) and is_on(&pool.shapes[point], &shape):
            if pool.size < CAPACITY:
                number = _aside(pool, curve, &shape)
                if not _is_input(pool.entries, number, point):
                    self._note(ON, point, number, NONE, NONE, cost + pool.costs[curve.op])

    cdef void _try_orbit(self, Step curve, float cost) noexcept:
        cdef Pool pool = self.pool
        cdef Step[3] steps
        cdef Shape[3] shapes
        cdef int[3] made = [NONE, NONE, NONE]
        cdef int at, order = pool.opening.order
        cdef int claim = COAXAL if order == 3 else TANGENT if curve.op == CIRCLE else PERP
        for at in range(order):
            steps[at], curve = curve, pool.imaged(curve)
            if not draw(steps[at], pool.shapes, 0, &shapes[at]):
                return
        if holds(Goal(claim, [0, 1, order - 1, NONE]), shapes) and pool.size + order <= CAPACITY:
            for at in range(order):
                made[at] = _aside(pool, steps[at], &shapes[at])
            if claim == TANGENT:
                cost += self._named_contact(made[0], made[1])
            self._note(claim, made[0], made[1], made[2], NONE, cost + pool.costs[curve.op])

    cdef float _named_contact(self, int u, int v) noexcept:
        cdef Pool pool = self.pool
        cdef Shape* shapes = pool.shapes
        cdef int point
        for point in pool.points[:pool.point_count]:
            if is_on(&shapes[point], &shapes[u]) and is_on(&shapes[point], &shapes[v]):
                return NAMED_CONTACT
        for point in pool.entries[u].step.inputs:
            if point != NONE and is_on(&shapes[point], &shapes[v]):
                return NAMED_CONTACT
        for point in pool.entries[v].step.inputs:
            if point != NONE and is_on(&shapes[point], &shapes[u]):
                return NAMED_CONTACT
        return 0

    cdef void _pair_curves(self, int[::1] curves):
        cdef Entry* entries = self.pool.entries
        cdef double[:, ::1] packed = self._packed(curves)
        cdef Shape* shapes = <Shape*>&packed[0, 0]
        cdef int at, other, u, v, reach = len(curves), pairs = 0
        cdef double cosine
        cdef float cost
        for at in range(len(curves)):
            u = curves[at]
            while reach and self._is_beyond(u, curves[reach - 1]):
                reach -= 1
            pairs += max(reach - at, 0)
            if pairs > MOST_PAIRS:
                break
            for other in range(at + 1, reach):
                cosine = fabs(product(&shapes[at], &shapes[other]))
                if not vanishes(cosine * (cosine - 1)):
                    continue
                v = curves[other]
                cost = entries[u].cost + entries[v].cost
                if entries[u].step.op == LINE == entries[v].step.op:
                    self._note(PARA if cosine > 0.5 else PERP, u, v, NONE, NONE, cost)
                elif cosine > 0.5 and _may_touch(entries[u].step.op, entries[v].step.op):
                    cost += self._named_contact(u, v)
                    if shapes[other].a:
                        self._note(TANGENT, u, v, NONE, NONE, cost)
                    else:
                        self._note(TANGENT, v, u, NONE, NONE, cost)

    cdef void _pair_points(self, int[::1] points, int[::1] curves):
        cdef Entry* entries = self.pool.entries
        cdef double[:, ::1] packed = self._packed(curves)
        cdef Shape* shapes = <Shape*>&packed[0, 0]
        cdef Shape point
        cdef float cost
        cdef int at, p, u, reach = len(curves), pairs = 0
        for p in points:
            while reach and self._is_beyond(p, curves[reach - 1]):
                reach -= 1
            pairs += reach
            if pairs > MOST_PAIRS:
                break
            point = self.pool.shapes[p]
            for at in range(reach):
                if is_on(&point, &shapes[at]):
                    u = curves[at]
                    if not _is_input(entries, p, u) and not _is_input(entries, u, p):
                        cost = entries[p].cost + entries[u].cost
                        if entries[u].step.op not in (LINE, CIRCLE):
                            cost += RESTATED
                        self._note(ON, p, u, NONE, NONE, cost)

    cdef void _watch(self, int[::1] points, int[::1] curves):
        """Draws the whole pool at the other positions of its free object."""
        cdef Pool pool = self.pool
        cdef double[:, :, ::1] moved = np.empty((POSITIONS, pool.size, 4))
        cdef Shape[POSITIONS] positions
        cdef Shape fixed
        cdef Shape* shapes
        cdef int at, turn, claim, skip, known
        cdef Entry* entry
        for turn in range(POSITIONS):
            shapes = <Shape*>&moved[turn, 0, 0]
            for at in range(pool.size):
                shapes[at] = pool.shapes[at]
                if turn and pool.entries[at].needs & pool.moving:
                    draw(pool.entries[at].step, shapes, turn, &shapes[at])
        for at in np.concatenate((points, curves)):
            entry = &pool.entries[at]
            if not entry.needs & pool.moving or self._spent(at) > self.most:
                continue
            if entry.step.op in (DIAMETER_CIRCLE, CENTRE_CIRCLE, REFLECTED_LINE, PARALLEL):
                continue  # these only restate a locus
            for turn in range(POSITIONS):
                positions[turn] = (<Shape*>&moved[turn, 0, 0])[at]
            for skip in range(2 if is_point(entry.step.op) or is_circle(entry.step.op) else 1):
                claim = FIXED_LINE + skip if is_point(entry.step.op) else FIXED_POINT
                if fixed_object(claim, positions, skip, &fixed):
                    if (known := self._fixed_entry(&fixed)) != NONE:
                        self._note(claim, at, known, NONE, NONE, entry.cost)

    cdef int _fixed_entry(self, const Shape* fixed) noexcept:
        """A solution must be able to name it. A side or a corner would be no riddle."""
        cdef int slot = self.pool.best.slot(key_of(fixed)), number = self.pool.best.values[slot]
        if not self.pool.best.keys[slot] or self.pool.entries[number].needs & self.pool.moving:
            return NONE
        cdef Entry* entry = &self.pool.entries[number]
        return number if entry.cost + self.pool.total(entry.needs) > 0.2 else NONE

    cdef inline bint _is_beyond(self, int u, int v) noexcept:
        cdef Entry* entries = self.pool.entries
        return entries[u].cost + entries[v].cost + self.pool.total(self.pool.latest) > self.most

    cdef double[:, ::1] _packed(self, int[::1] numbers):
        """Side by side in memory, and with one row at least."""
        cdef double[:, ::1] packed = np.empty((len(numbers) + 1, 4))
        for at in range(len(numbers)):
            (<Shape*>&packed[at, 0])[0] = self.pool.shapes[numbers[at]]
        return packed


cdef inline int _aside(Pool pool, Step step, const Shape* shape) noexcept:
    """An entry for one goal alone."""
    cdef int number = pool.append(step, shape)
    pool.entries[number].is_best = False
    return number


cdef inline bint _may_touch(int first, int second) noexcept:
    """Other tangencies only restate a distance or a right angle."""
    cdef int op = min(first, second), circle = max(first, second)
    if circle == CENTRE_CIRCLE or op == CENTRE_CIRCLE or op == circle == DIAMETER_CIRCLE:
        return False
    if circle == DIAMETER_CIRCLE:
        return op == LINE or is_circle(op)
    if is_circle(op) or not is_circle(circle):
        return is_circle(op)
    return op in (LINE, TANGENT_AT, OTHER_TANGENT, PARALLEL, PERP_BISECTOR)


cdef inline bint _is_input(Entry* entries, int number, int of) noexcept:
    for each in entries[of].step.inputs:
        if each != NONE and entries[each].key == entries[number].key:
            return True
    return False
