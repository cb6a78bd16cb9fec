"""Finds the facts of a path that their own contexts do not give.

Candidates are the facts whose proof sequence exceeds their construction sequence. Their contexts
are then closed alone, smaller ones first, each with the gains of the contexts within it assumed.
So a fact is gained once, by its least context, and its restatements in larger ones are not.
"""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport uint8_t, uint32_t
from libc.stdlib cimport qsort
from libc.string cimport memcpy, memset

from tgfast.kernels.board cimport MOST_AIMS, Board
from tgfast.kernels.claims cimport (
    COLLINEAR,
    CYCLIC,
    EQUAL_ANGLES,
    EQUAL_LENGTHS,
    MIDPOINT,
    RIGHT_ANGLE,
    SAME_DIRECTION,
    Claim,
    concluded_by,
    write_claim,
)
from tgfast.kernels.geometry cimport is_straight, turns_from, vanishes
from tgfast.kernels.lines cimport line_through
from tgfast.kernels.moves cimport MOST, Set, below, first_of, only, pop_first
from tgfast.kernels.state cimport CONG, OPEN_CIRCLES, OPEN_LINES, Agenda, Classes, Item, State
from tgfast.kernels.tree cimport Path

cdef enum:
    MOST_CANDIDATES = 4096
    BUCKET_BITS = 10
    MOST_PAIRS = MOST * (MOST + 1) // 2

cdef struct Candidate:
    Claim claim
    int position  # makes the order total, whatever qsort does with ties
    Set context
    Set proof  # 0 for a conjecture

cdef struct Pair:
    uint32_t key
    int earlier  # 1 + the pair before it in its bucket
    uint8_t a
    uint8_t b

cdef struct Pairs:
    int count
    int buckets[1 << BUCKET_BITS]
    Pair pairs[MOST_PAIRS]


cdef inline void empty(Pairs* table) noexcept nogil:
    table.count = 0
    memset(table.buckets, 0, sizeof(table.buckets))


cdef inline Pair* add_pair(Pairs* table, uint32_t key, int a, int b) noexcept nogil:
    cdef int* bucket = &table.buckets[key >> (32 - BUCKET_BITS)]
    table.pairs[table.count] = Pair(key, bucket[0], a, b)
    table.count += 1
    bucket[0] = table.count
    return &table.pairs[table.count - 1]


cdef inline Pair* earlier_match(Pairs* table, Pair* pair, uint32_t key) noexcept nogil:
    while pair.earlier:
        pair = &table.pairs[pair.earlier - 1]
        if vanishes(pair.key - key):
            return pair
    return NULL


cdef int compare(const void* one, const void* other) noexcept nogil:
    """A context comes after its subsets, and next to those that begin as it does."""
    cdef const Candidate* first = <const Candidate*>one
    cdef const Candidate* second = <const Candidate*>other
    if first.context == second.context:
        return first.position - second.position
    return 1 if first.context & only(first_of(first.context ^ second.context)) else -1


cdef class Finder:
    cdef Board board
    cdef Path path
    cdef State* state
    cdef bint with_conjectures
    cdef Candidate* candidates
    cdef int count

    def __cinit__(self, Path path not None, Board board not None):
        self.path, self.state, self.board = path, path.state, board
        self.candidates = <Candidate*>PyMem_Malloc(MOST_CANDIDATES * sizeof(Candidate))
        if self.candidates == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.candidates)

    cdef void consider(self, const Claim* claim) noexcept:
        cdef Set context = self.path.construction(claim), proof = 0
        if self.path.has(claim):
            proof = self.path.proof(claim)
            if proof == context:
                return
        elif not self.with_conjectures:
            return
        cdef Candidate* candidate = self.candidates + self.count
        if self.count < MOST_CANDIDATES:
            candidate.claim, candidate.position = claim[0], self.count
            candidate.context, candidate.proof = context, proof
            self.count += 1

    cdef void consider_four(self, int predicate, int a, int b, int c, int d) noexcept:
        cdef Claim claim
        claim.predicate = predicate
        claim.points[0], claim.points[1], claim.points[2], claim.points[3] = a, b, c, d
        self.consider(&claim)

    cdef void list_open(self, int which, int predicate) noexcept:
        cdef Agenda* agenda = &self.state.agendas[which]
        cdef uint8_t* points
        cdef int i
        for i in range(agenda.start, agenda.end):
            points = agenda.instances[i].points
            self.consider_four(predicate, points[0], points[1], points[2], points[3])

    cdef void list_lines(self) noexcept:
        cdef int i
        for i in range(self.state.triple_count):
            triple = self.state.triples[i]
            self.consider_four(COLLINEAR, triple.first, triple.middle, triple.last, 0)

    cdef void list_circles(self) noexcept:
        cdef int points[MOST]
        cdef int i, size, a, b, c, d
        cdef Set members
        for i in range(self.state.circle_count):
            members, size = <Set>self.state.circles[i].points, 0
            while members and self.state.circles[i].parent == i:
                points[size] = pop_first(&members)
                size += 1
            for d in range(size):
                for c in range(d):
                    for b in range(c):
                        for a in range(b):
                            self.consider_four(CYCLIC, points[a], points[b], points[c], points[d])

    cdef void list_lengths(self) noexcept:
        cdef Classes* classes = &self.state.classes[<int>CONG]
        cdef Item* other
        cdef int i, a, b, c, d
        for i in range(classes.count):
            other = &classes.items[i]
            while other.earlier_member >= 0:
                other = &classes.items[other.earlier_member]
                a, b = classes.items[i].points[0], classes.items[i].points[1]
                c, d = other.points[0], other.points[1]
                if b == c or b == d:
                    a, b = b, a
                if a == d:
                    c, d = d, c
                if a == c and is_straight(self.state, a, b, d):
                    self.consider_four(MIDPOINT, a, b, d, 0)
                else:
                    self.consider_four(EQUAL_LENGTHS, a, b, c, d)

    cdef void list_directions(self) noexcept:
        """Lines are named by their two oldest points."""
        cdef Pairs lines
        cdef Pair* other
        cdef uint32_t turns
        cdef int a, b
        empty(&lines)
        for b in range(self.state.point_count):
            for a in range(b):
                if <Set>line_through(self.state, a, b) & below(b) != only(a):
                    continue
                turns = turns_from(self.state, a)[b]
                other = earlier_match(&lines, add_pair(&lines, 2 * turns, a, b), 2 * turns)
                while other:
                    if not vanishes(turns - turns_from(self.state, other.a)[other.b]):
                        self.consider_four(RIGHT_ANGLE, other.a, other.b, a, b)
                    elif a != other.a and a != other.b and not is_straight(
                        self.state, other.a, other.b, a
                    ):
                        self.consider_four(SAME_DIRECTION, other.a, other.b, a, b)
                    other = earlier_match(&lines, other, 2 * turns)

    cdef void list_angles(self, int vertex) noexcept:
        """Equal angles at one vertex: bisectors and isogonal lines. Right angles are left out."""
        cdef uint32_t* turns = turns_from(self.state, vertex)
        cdef Set left = below(self.state.point_count) & ~only(vertex)
        cdef int arms[MOST]
        cdef int count = 0, i, a, b
        cdef Pairs sums
        cdef Pair* other
        cdef Claim claim
        empty(&sums)
        claim.predicate = EQUAL_ANGLES
        while left:
            arms[count] = b = first_of(left)
            left &= ~<Set>line_through(self.state, vertex, b)
            count += 1
            for i in range(count):
                a = arms[i]
                other = add_pair(&sums, turns[a] + turns[b], a, b)
                other = earlier_match(&sums, other, other.key)
                while other:
                    if not (
                        vanishes(2 * (turns[a] - turns[other.a]))
                        or vanishes(2 * (turns[a] - turns[other.b]))
                    ):
                        claim.points = [vertex, other.a, vertex, a, vertex, b, vertex, other.b]
                        self.consider(&claim)
                    other = earlier_match(&sums, other, turns[a] + turns[b])

    cdef void list_conclusions(self) noexcept:
        """Other angles, ratios and similar triangles count only where a rule concluded them."""
        cdef Claim claim
        cdef int i
        for i in range(self.state.entry_count):
            if concluded_by(&self.state.entries[i], &claim) and claim.predicate >= EQUAL_ANGLES:
                self.consider(&claim)

    cdef void list_candidates(self) noexcept:
        cdef int vertex
        self.count = 0
        self.list_lines()
        self.list_open(OPEN_LINES, COLLINEAR)
        self.list_circles()
        self.list_open(OPEN_CIRCLES, CYCLIC)
        self.list_lengths()
        self.list_directions()
        for vertex in range(self.state.point_count):
            self.list_angles(vertex)
        self.list_conclusions()
        qsort(self.candidates, self.count, sizeof(Candidate), compare)

    cdef int close_context(self, int start, int end, int gain_count) except -1:
        cdef Set context = self.candidates[start].context
        cdef Claim aims[MOST_AIMS]
        cdef int i
        for i in range(min(end - start, <int>MOST_AIMS)):
            aims[i] = self.candidates[start + i].claim
        self.board.clear()
        self.board.open_layer()
        self.board.put(context)
        for i in range(gain_count):
            if not self.candidates[i].context & ~context:
                self.board.grant(&self.candidates[i].claim)
        return self.board.close(aims, end - start)

    def find(self, bint with_conjectures):
        cdef int start = 0, end, gain_count = 0, i
        cdef Set context
        self.with_conjectures = with_conjectures
        self.list_candidates()
        self.board.clear()
        self.board.sequence = self.path.sequence
        memcpy(self.board.places, self.path.places, sizeof(self.path.places))
        found = {}
        while start < self.count:
            context, end = self.candidates[start].context, start
            while end < self.count and self.candidates[end].context == context:
                end += 1
            self.close_context(start, end, gain_count)
            for i in range(start, end):
                if not self.board.has(&self.candidates[i].claim):
                    fact = write_claim(&self.candidates[i].claim)
                    found.setdefault(context, {})[fact] = self.candidates[i].proof
                    self.candidates[gain_count] = self.candidates[i]  # gains gather at the front
                    gain_count += 1
            start = end
        return found
