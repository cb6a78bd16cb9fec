"""A path through the paper's finite tree of diagrams.

A step is an action with its partners under the symmetry. It is a child of the path if
- its curves are named by their least points that the database knows, and its inputs are in their
  least order (equivalent actions);
- it is the least of its orbit, and greater than the step before (the canonical order);
- it can be drawn, on no existing point, and its circles have been drawn (impossible actions);
- and no renaming of the triangle's corners makes the whole path less.
Whether an action is possible is asked of the figure alone, so that no later fact can make an
action possible whose turn has passed.
"""

from tgfast.kernels.engine.interface cimport *
from tgfast.kernels.search.canonical cimport is_least
from tgfast.kernels.search.moves cimport *
from tgfast.kernels.search.placement cimport coincide, draw, draw_triangle, is_clear

cdef uint8_t[3][3] CORNER_IMAGES = [[0, 1, 2], [0, 2, 1], [1, 2, 0]]


cdef class Path(LayeredDatabase):
    def __init__(self, int stages, int order, int max_actions, double margin=1):
        if not (1 <= order <= 3 and 1 <= max_actions <= MOST and 0 < margin <= 1):
            raise ValueError("the symmetry, the length or the margin is out of range")
        self.order, self.max_actions, self.margin = order, max_actions, margin
        self.begin(0)

    cdef int reset(self, uint64_t seed, bint is_rooted) except -1:
        self.seed, self.is_rooted = seed, is_rooted
        self.sequence.count = self.sequence.point_count = self.step_count = self.circles = 0
        return self.clear()

    def begin(self, uint64_t seed):
        cdef Step base
        cdef int i
        self.reset(seed, True)
        base.count, base.point_count = 1, 3
        base.moves[0].kind = BASE
        base.moves[0].inputs = [NOBODY, NOBODY, NOBODY, NOBODY]
        for i in range(3):
            base.images[i] = CORNER_IMAGES[self.order - 1][i]
        draw_triangle(seed, self.margin, base.places)
        self.advance(&base, 0)

    def branch_from(self, Path path not None, Set moves):
        cdef uint8_t numbers[MOST]
        cdef Set kept = 0
        cdef Move move
        cdef int index, i, first
        if self.order != 1 or self is path or not moves & 1:
            raise ValueError("a branch has no symmetry, and has the base triangle of another path")
        self.reset(path.seed, False)
        for index in range(path.sequence.count):
            move, first = path.sequence.moves[index], path.sequence.first_output[index]
            if not (moves & only(index) or move.kind == CENTER_CIRCLE):
                continue
            for i in range(kind_of(move.kind).input_count):
                if not kept & only(move.inputs[i]):
                    break
                move.inputs[i] = numbers[move.inputs[i]]
            else:
                for i in range(kind_of(move.kind).output_count):
                    numbers[first + i] = self.sequence.point_count + i
                    self.places[numbers[first + i]] = path.places[first + i]
                    self.images[numbers[first + i]] = numbers[first + i]
                    kept |= only(first + i)
                self.record(move)
        self.open_layer()
        self.nodes[0] = Node(self.sequence.count, self.sequence.point_count, 0, 0)
        self.step_count = 1
        self.put(below(self.sequence.count))
        self.deduce(NULL, 0)
        return bytes([numbers[i] if kept & only(i) else NOBODY for i in range(MOST)])

    cdef void record(self, Move move) noexcept:
        if move.kind == CENTER_CIRCLE or move.kind == CIRCUMCIRCLE:
            self.circles |= only(self.sequence.count)
        self.steps[self.sequence.count] = self.step_count
        append(&self.sequence, move)

    cdef int centre_of(self, int circle) noexcept:
        if self.sequence.moves[circle].kind == CENTER_CIRCLE:
            return self.sequence.moves[circle].inputs[0]
        return self.sequence.first_output[circle]

    cdef Set points_on(self, int circle) noexcept:
        """In the figure."""
        cdef int centre = self.centre_of(circle), point
        cdef double radius = distance(self.state, centre, self.sequence.moves[circle].inputs[1])
        cdef Set points = 0
        for point in range(self.sequence.point_count):
            if point != centre and fabs(distance(self.state, centre, point) - radius) < EQUAL:
                points |= only(point)
        return points

    cdef bint is_drawn(self, int centre, int point) noexcept:
        cdef Set circles = self.circles
        cdef int circle
        while circles:
            circle = pop_first(&circles)
            if self.centre_of(circle) == centre and self.points_on(circle) & only(point):
                return True
        return False

    cdef bint rename(self, Move* move) noexcept:
        """Gives the move its least name. False if a line or a circle has one point twice."""
        cdef const Kind* kind = kind_of(move.kind)
        cdef Move given = move[0]
        cdef int slot, point, anchor, other
        cdef Set line
        for slot in range(kind.input_count):
            point, anchor = given.inputs[slot], given.inputs[kind.anchors[slot]]
            if kind.roles[slot] != EXACT and point == anchor:
                return False
            if kind.roles[slot] == LINE and slot < kind.anchors[slot]:
                line = <Set>line_through(self.state, point, anchor)
                move.inputs[slot] = pop_first(&line)
                move.inputs[kind.anchors[slot]] = first_of(line)
            elif kind.roles[slot] == ALONG:
                line = <Set>line_through(self.state, point, anchor)
                move.inputs[slot] = first_of(line & ~only(anchor))
            elif kind.roles[slot] == RIM:
                for other in range(point):
                    if (
                        other != anchor
                        and log_of(self.state, anchor, other) == log_of(self.state, anchor, point)
                        and fabs(
                            distance(self.state, anchor, other)
                            - distance(self.state, anchor, point)
                        ) < EQUAL
                    ):
                        move.inputs[slot] = other
                        break
        spell_least(move)
        return True

    cdef bint has_circles(self, Move move) noexcept:
        cdef const Kind* kind = kind_of(move.kind)
        cdef int slot
        if move.kind == CENTER_CIRCLE:
            return not self.is_drawn(move.inputs[0], move.inputs[1])
        for slot in range(kind.input_count):
            if (kind.roles[slot] == RIM or kind.roles[slot] == ON_CIRCLE) and not self.is_drawn(
                move.inputs[kind.anchors[slot]], move.inputs[slot]
            ):
                return False
        return True

    cdef Move image(self, Move move) noexcept:
        cdef int slot
        for slot in range(kind_of(move.kind).input_count):
            move.inputs[slot] = self.images[move.inputs[slot]]
        return respelled(move, &kind_of(move.kind).reflected) if self.order == 2 else move

    cdef bint find_orbit(self, Move move, Step* step) noexcept:
        """Fills in the moves, all of them, even if they are equal."""
        cdef Move orbit[3]
        cdef int least = 0, i
        for i in range(self.order):
            orbit[i] = self.image(orbit[i - 1]) if i else move
            if not self.rename(&orbit[i]):
                return False
            if rank_of(orbit[i]) < rank_of(orbit[least]):
                least = i
        for i in range(self.order):
            step.moves[i] = orbit[(least + i) % self.order]
        return True

    cdef bint draw_orbit(self, Step* step) noexcept:
        """An action that its partner only repeats, in name or in the figure, is self-symmetric."""
        cdef const Kind* kind = kind_of(step.moves[0].kind)
        cdef int size = kind.output_count, first = self.sequence.point_count, i, j, k
        cdef bint swaps = self.order == 2 and kind.reflected.swaps_outputs
        cdef Place mapped[2]
        step.count = self.order
        for i in range(self.order):
            if not draw(
                self.places, step.moves[i], self.seed, first + i * size, self.margin,
                step.places + i * size,
            ):
                return False
            if i == 1 and (
                rank_of(step.moves[1]) == rank_of(step.moves[0])
                or size and coincide(step.places[0], step.places[size])
                and coincide(step.places[size - 1], step.places[2 * size - 1])
                or size == 2 and coincide(step.places[0], step.places[3])
                and coincide(step.places[1], step.places[2])
            ):
                step.count = 1
                break
        step.point_count = step.count * size
        for i in range(step.point_count):
            if not (
                is_clear(self.places, first, step.places[i], self.margin)
                and is_clear(step.places, i, step.places[i], self.margin)
            ):
                return False
            step.images[i] = (i + size) % step.point_count
        for i in range(step.count if size == 2 and self.order > 1 else 0):
            # Which output goes to which depends on how the partner is named.
            j, k = 2 * i, step.images[2 * i]
            if not draw(self.places, self.image(step.moves[i]), 0, 0, 0, mapped):
                return False
            if not coincide(mapped[swaps], step.places[k]):
                if self.order == 3 and step.count == 1:
                    return False
                step.images[j], step.images[j + 1] = k + 1, k
        return (
            self.sequence.count + step.count <= self.max_actions
            and first + step.point_count <= MOST
        )

    cdef int oldest_input(self) noexcept:
        """The next step's newest input is this point or a later one."""
        return newest_in_rank(self.nodes[self.step_count - 1].rank)

    cdef bint follows(self, const Step* step) noexcept:
        return rank_of(step.moves[0]) > self.nodes[self.step_count - 1].rank

    cdef bint is_open(self, Step* step) noexcept:
        """Whether an orbit that follows the last step may be taken. Draws it."""
        cdef int i
        if not self.draw_orbit(step):
            return False
        for i in range(step.count):
            if not self.has_circles(step.moves[i]):
                return False
        if self.order == 2 or not self.is_rooted:
            return True
        self.write(step)
        cdef bint least = is_least(&self.sequence, self.order, self.images, self.partners)
        self.erase()
        return least

    cdef bint is_child(self, Move move, Step* step) noexcept:
        return (
            self.find_orbit(move, step) and rank_of(step.moves[0]) == rank_of(move)
            and self.follows(step) and self.is_open(step)
        )

    cdef void write(self, const Step* step) noexcept:
        cdef int first = self.sequence.point_count, start = self.sequence.count, i
        for i in range(step.point_count):
            self.places[first + i] = step.places[i]
            self.images[first + i] = first + step.images[i]
        for i in range(step.count):
            self.record(step.moves[i])
            self.partners[start + i] = start + (i + 1) % step.count

    cdef void erase(self) noexcept:
        """Cuts the sequence back to the last node."""
        self.sequence.count = self.nodes[self.step_count - 1].count
        self.sequence.point_count = self.nodes[self.step_count - 1].point_count
        self.circles &= below(self.sequence.count)

    cdef int enter(self, const Step* step, uint64_t rank) except -1:
        """Takes the step without closing."""
        cdef uint64_t key = self.nodes[self.step_count - 1].key if self.step_count else 0
        cdef int i
        self.open_layer()
        self.write(step)
        for i in range(step.count):
            key = scramble(key ^ scramble(rank_of(step.moves[i])))
        self.nodes[self.step_count] = Node(
            self.sequence.count, self.sequence.point_count, rank, key
        )
        self.step_count += 1
        self.put(below(self.sequence.count))
        return 0

    cdef int advance(self, const Step* step, uint64_t rank) except -1:
        self.enter(step, rank)
        return self.deduce(NULL, 0)

    cdef int read(self, bytes action, Move* move) except -1:
        if len(action) != sizeof(Move):
            raise ValueError("these bytes are not an action")
        return read_move(action, self.sequence.point_count, move)

    def take(self, bytes action):
        cdef Move move
        cdef Step step
        self.read(action, &move)
        if not self.is_child(move, &step):
            return False
        self.advance(&step, rank_of(move))
        return True

    def force(self, bytes action):
        cdef Move move
        cdef Step step
        self.read(action, &move)
        if not (self.find_orbit(move, &step) and self.draw_orbit(&step)):
            return False
        if move.kind == CENTER_CIRCLE and not self.has_circles(move):
            return False
        self.is_rooted = False
        self.advance(&step, 0)
        return True

    def least_name(self, bytes action):
        cdef Move move
        self.read(action, &move)
        self.rename(&move)
        return (<char*>&move)[: sizeof(Move)]

    cpdef int undo(self) except -1:
        if self.step_count < 2:
            raise IndexError("nothing to undo")
        self.lift()
        self.step_count -= 1
        self.erase()
        return 0

    def children(self):
        cdef int points = self.sequence.point_count, size, code, rest, slot
        cdef Move move
        cdef Step step
        found = []
        for move.kind in range(BASE + 1, KIND_COUNT):
            size = kind_of(move.kind).input_count
            for code in range(<int>(<double>points**size)):
                rest = code
                for slot in range(4):
                    move.inputs[slot] = rest % points if slot < size else NOBODY
                    rest //= points
                if self.is_child(move, &step):
                    found.append((<char*>&move)[: sizeof(Move)])
        return found

    @property
    def lengths(self):
        return [self.nodes[i].count for i in range(self.step_count)]

    @property
    def keys(self):
        return [self.nodes[i].key for i in range(self.step_count)]

    @property
    def symmetry_map(self):
        return self.images[: self.sequence.point_count]
