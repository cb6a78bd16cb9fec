# cython: infer_types=True
"""One problem of the search, as steps and a goal, and what figures can say about it."""

from libc.math cimport INFINITY
from libc.string cimport memcpy

from tgfast.kernels.contest.shapes cimport *
from tgfast.kernels.contest.steps cimport *

cdef enum:
    FAILS = 0
    HOLDS = 1
    UNDRAWN = 2

MOST_GIVEN_OBJECTS, MODEL_COUNT = MOST_GIVEN, MODELS

# The curves along which a point is slid, besides those of the statement.
cdef int[4] ON_TWO_POINTS = [LINE, PERP_BISECTOR, DIAMETER_CIRCLE, CENTRE_CIRCLE]
cdef int[4] ON_THREE_POINTS = [CIRCLE, ALTITUDE, BISECTOR, EXTERNAL_BISECTOR]
cdef Place NUDGE = 0.0314159 + 0.0271828j


cdef class Opening:
    """The figure that a search starts from. In a model, a point is (place,), a line is two
    places on it, and a circle is its centre and a place on it."""

    def __init__(self, ops, models, int corners, images, labellings):
        cdef int at, number
        if len(ops) > MOST_GIVEN or len(models) != MODELS:
            raise ValueError("an opening has a wrong number of objects or of models")
        self.size, self.corners, self.labellings = len(ops), corners, list(labellings)
        is_swap = all([images[image] == at for at, image in enumerate(images)])
        self.order = 1 if list(images) == sorted(images) else 2 if is_swap else 3
        for at, op in enumerate(ops):
            self.ops[at], self.images[at] = op, images[at]
            for number, model in enumerate(models):
                p, q = model[at][0], model[at][len(model[at]) - 1]
                if is_point(op):
                    point_at(p, &self.models[number][at])
                elif is_circle(op):
                    circle_about(p, abs(q - p), &self.models[number][at])
                else:
                    line_along(p, q - p, &self.models[number][at])


cdef class Statement:
    """A step is its `Op` and the numbers of its inputs, and a goal its `Claim` and subjects. The
    opening's objects have the first numbers."""

    def __init__(self, Opening opening, steps, goal):
        cdef int at
        self.opening, self.size = opening, opening.size + len(steps)
        if self.size > MOST_STEPS:
            raise ValueError("too many steps")
        for at in range(opening.size):
            self._steps[at] = step_of(opening.ops[at], NONE, NONE, NONE)
        for at, step in enumerate(steps, opening.size):
            if len(step) < 2 or not all([0 <= each < at for each in step[1:]]):
                raise ValueError("a step needs what is not made yet")
            self._steps[at].op, self._steps[at].inputs = step[0], _padded(step[1:], 3)
        if not all([0 <= each < self.size for each in goal[1:]]):
            raise ValueError("a goal is about what is not made")
        self._goal.claim, self._goal.subjects = goal[0], _padded(goal[1:], 4)

    @property
    def steps(self):
        """With the opening's objects."""
        return [
            (step.op, *[each for each in step.inputs if each != NONE])
            for step in self._steps[:self.size]
        ]

    @property
    def goal(self):
        return (self._goal.claim, *[each for each in self._goal.subjects if each != NONE])

    def is_true(self):
        """In every model in which it can be drawn, and those are most."""
        cdef int model, verdict, drawn = 0
        for model in range(MODELS):
            verdict = self._verdict(self.opening.models[model], model % POSITIONS, NONE, NULL)
            if verdict == FAILS:
                return False
            drawn += verdict == HOLDS
        return 2 * drawn > MODELS

    def is_true_loosely(self):
        """Whether it holds although the opening's points have left their places."""
        cdef Shape[MOST_GIVEN] given
        cdef Place nudge = NUDGE
        memcpy(given, self.opening.models[0], sizeof(given))
        for at in range(self.opening.size):
            nudge *= 0.6 + 0.8j
            if is_point(self.opening.ops[at]):
                point_at(place(&given[at]) + nudge, &given[at])
        return self._verdict(given, 0, NONE, NULL) == HOLDS

    def slide(self):
        """A point or line that could leave its place, and the curve along which, or None.

        The curve is the number of a step, or a new step, or None if no curve confines it.
        """
        cdef Shape[MOST_STEPS] shapes
        cdef Shape[MOST_STEPS] others
        cdef Shape shape
        cdef int[MOST_STEPS] points
        cdef int at, a, b, c, op, count = 0
        memcpy(shapes, self.opening.models[0], self.opening.size * sizeof(Shape))
        if not self._draw(shapes, self.opening.size, 0):
            return None
        memcpy(others, shapes, self.size * sizeof(Shape))
        self._draw(others, self.opening.size, 2)
        for at in range(self.size):
            op = self._steps[at].op
            if not is_point(op):
                if self._turns(shapes, others, at):
                    return at, None
                continue
            points[count] = at
            count += 1
            if op == GIVEN_POINT or op == INSIDE:
                continue
            if self._goal.claim >= FIXED_POINT and key_of(&shapes[at]) != key_of(&others[at]):
                continue
            point_at(place(&shapes[at]) + NUDGE, &shape)
            if self._verdict(shapes, 0, at, &shape) == HOLDS:
                return at, None
            if is_free(op):
                continue
            for a in range(at):
                if not is_point(self._steps[a].op) and not self._is_asked(at, self._steps[a]):
                    if self._slides(shapes, at, &shapes[a]):
                        return at, a
            for a in points[:count - 1]:
                for b in points[:count - 1]:
                    if a == b:
                        continue
                    for op in ON_TWO_POINTS:
                        if a < b or op == CENTRE_CIRCLE:
                            if self._slides_along(shapes, at, step_of(op, a, b, NONE)):
                                return at, (op, a, b)
                    for c in points[:count - 1]:
                        for op in ON_THREE_POINTS:
                            if _is_in_order(op, a, b, c):
                                if self._slides_along(shapes, at, step_of(op, a, b, c)):
                                    return at, (op, a, b, c)
        return None

    def key(self):
        """Tells the goal by where its subjects lie, however they are made and labelled."""
        cdef Shape[MOST_STEPS] shapes
        cdef uint64_t total
        cdef int at, source
        keys = []
        for labelling in self.opening.labellings:
            for at, source in enumerate(labelling):
                shapes[at] = self.opening.models[0][source]
            if self._draw(shapes, self.opening.size, 0):
                total = self._goal.claim
                for at in self._goal.subjects:
                    total += key_of(&shapes[at]) if at != NONE else 0
                keys.append(total)
        return min(keys, default=0)

    def figure(self, int model):
        """Each step's shape as b, a and c. Empty if it cannot be drawn."""
        cdef Shape[MOST_STEPS] shapes
        if not 0 <= model < MODELS:
            raise IndexError(model)
        memcpy(shapes, self.opening.models[model], self.opening.size * sizeof(Shape))
        if not self._draw(shapes, self.opening.size, model % POSITIONS):
            return []
        return [(s.x + 1j * s.y, s.a, s.c) for s in shapes[:self.size]]

    def roomiest(self):
        """The best model's least distance of two points over its width, and its number."""
        cdef Shape[MOST_STEPS] shapes
        cdef double least, width, distance, best = 0
        cdef int model, a, b, roomiest = 0
        for model in range(MODELS):
            memcpy(shapes, self.opening.models[model], self.opening.size * sizeof(Shape))
            if not self._draw(shapes, self.opening.size, model % POSITIONS):
                continue
            least, width = INFINITY, 0
            for a in range(self.size):
                if is_circle(self._steps[a].op):
                    width = max(width, 1 / shapes[a].a)
                for b in range(a if is_point(self._steps[a].op) else 0):
                    if is_point(self._steps[b].op):
                        distance = length(place(&shapes[a]) - place(&shapes[b]))
                        least, width = min(least, distance), max(width, distance)
            if least / width > best:
                best, roomiest = least / width, model
        return best, roomiest

    cdef bint _draw(self, Shape* shapes, int start, int position) noexcept:
        for at in range(start, self.size):
            if not draw(self._steps[at], shapes, position, &shapes[at]):
                return False
        return True

    cdef int _verdict(self, const Shape* given, int position, int moved, const Shape* to) noexcept:
        """With the step `moved`, if there is one, put where it is told."""
        cdef Shape[MOST_STEPS] shapes
        cdef Shape[POSITIONS] positions
        cdef Shape fixed
        cdef bint varies = self._goal.claim >= FIXED_POINT
        cdef int at, turn, skip
        memcpy(shapes, given, self.opening.size * sizeof(Shape))
        for turn in range(POSITIONS if varies else 1):
            for at in range(self.opening.size, self.size):
                if at == moved:
                    shapes[at] = to[0]
                elif not draw(self._steps[at], shapes, turn if varies else position, &shapes[at]):
                    return UNDRAWN
            positions[turn] = shapes[self._goal.subjects[0]]
        if not varies:
            return holds(self._goal, shapes)
        for skip in range(2):
            if fixed_object(self._goal.claim, positions, skip, &fixed):
                for at in range(self.size):
                    if key_of(&shapes[at]) == key_of(&fixed):
                        break
                else:
                    return HOLDS
        return FAILS

    cdef bint _turns(self, Shape* shapes, const Shape* others, int line) noexcept:
        """Whether any line through the same point would do for this bisector, tangent or so."""
        cdef Step step = self._steps[line]
        cdef Shape turned
        if step.op not in (
            PARALLEL, PERPENDICULAR, TANGENT_AT, OTHER_TANGENT, SYMMEDIAN,
            BISECTOR, EXTERNAL_BISECTOR,
        ):
            return False
        if self._goal.claim >= FIXED_POINT and key_of(&shapes[line]) != key_of(&others[line]):
            return False
        cdef Shape* pivot = &shapes[step.inputs[<int>(step.op in (BISECTOR, EXTERNAL_BISECTOR))]]
        line_along(place(pivot), direction(&shapes[line]) * (1 + 0.04j), &turned)
        return self._verdict(shapes, 0, line, &turned) == HOLDS

    cdef bint _is_asked(self, int point, Step curve) noexcept:
        """Whether the goal says just that the point is on this curve, so that it slides anyway."""
        if self._goal.claim not in (ON, PERP, EQUAL):
            return False
        for each in curve.inputs:
            if each != NONE and not self._is_in_goal(each):
                return False
        return self._is_in_goal(point)

    cdef bint _is_in_goal(self, int number) noexcept:
        cdef int subject, each
        for subject in self._goal.subjects:
            if subject == number:
                return True
            if subject != NONE and not is_point(self._steps[subject].op):
                for each in self._steps[subject].inputs:
                    if each == number:
                        return True
        return False

    cdef bint _slides_along(self, Shape* shapes, int point, Step curve) noexcept:
        cdef Shape shape
        return (
            draw(curve, shapes, 0, &shape) and self._slides(shapes, point, &shape)
            and not self._is_asked(point, curve) and not self._is_claimed(shapes, point, curve)
        )

    cdef bint _is_claimed(self, Shape* shapes, int point, Step curve) noexcept:
        """Whether this is the goal's own curve, and only a theorem can put the point on it."""
        cdef Shape shape
        draw(curve, shapes, 0, &shape)
        if self._goal.claim != ON or key_of(&shape) != key_of(&shapes[self._goal.subjects[1]]):
            return False
        for each in curve.inputs:
            if each >= self.opening.size and not self._needs(point, each):
                return self._is_in_goal(point)
        return False

    cdef bint _needs(self, int number, int other) noexcept:
        for each in self._steps[number].inputs:
            if each == other or (each > other and self._needs(each, other)):
                return True
        return False

    cdef bint _slides(self, Shape* shapes, int point, const Shape* curve) noexcept:
        cdef Shape moved
        cdef Place z = place(&shapes[point])
        if not is_on(&shapes[point], curve):
            return False
        if curve.a:
            point_at(centre(curve) + (z - centre(curve)) * unit(1 + 0.04j), &moved)
        else:
            point_at(z + direction(curve) * length(NUDGE), &moved)
        return self._verdict(shapes, 0, point, &moved) == HOLDS


def _padded(numbers, width):
    return list(numbers) + [NONE] * (width - len(numbers))


cdef inline bint _is_in_order(int op, int a, int b, int c) noexcept nogil:
    """One of the orders of three points that give the same curve."""
    if op == CIRCLE:
        return a < b < c
    return b < c and a != c if op == ALTITUDE else a < c and b != c


cdef bint holds(Goal goal, const Shape* shapes) noexcept nogil:
    """Not for the claims about what moves."""
    cdef const Shape* u = &shapes[goal.subjects[0]]
    cdef const Shape* v = &shapes[goal.subjects[1]]
    cdef const Shape* w = &shapes[max(goal.subjects[2], 0)]
    cdef Shape first, second
    if goal.claim == ON or goal.claim == PERP:
        return vanishes(product(u, v))
    if goal.claim == TANGENT:
        return touch(u, v) and key_of(u) != key_of(v)
    if goal.claim == PARA:
        return vanishes(cross(place(u), place(v))) and key_of(u) != key_of(v)
    if goal.claim == EQUAL:
        return vanishes(product(u, v) - product(w, &shapes[goal.subjects[3]]))
    if not u.a:
        return meet(u, v, &first) and is_on(&first, w)
    return radical_axis(u, v, &first) and radical_axis(u, w, &second) and (
        key_of(&first) == key_of(&second)
    )


cdef bint fixed_object(int claim, const Shape* positions, int skip, Shape* out) noexcept nogil:
    """What all positions pass through, or lie on. Circles may have two such points."""
    cdef const Shape* u = &positions[0]
    cdef const Shape* v = &positions[1]
    cdef bint exists
    if claim == FIXED_POINT:
        exists = cut(u, v, 2 * skip - 1, out) if u.a else meet(u, v, out)
    elif claim == FIXED_LINE:
        exists = line_along(place(u), place(v) - place(u), out)
    else:
        exists = circle_through(place(u), place(v), place(&positions[2]), out)
    return exists and is_on(out, &positions[2]) and is_on(out, &positions[3])
