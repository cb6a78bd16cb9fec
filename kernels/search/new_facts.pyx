"""Finds the facts of a path that their own contexts do not give.

Candidates are the facts whose proof sequence exceeds their construction sequence. Their contexts
are then closed alone, smaller ones first, each with the new facts of those within it assumed.
So a fact is new once, in its least context, and its restatements in larger ones are not.
Likewise a conjecture is new only if the path, granted the earlier ones, still lacks it.
"""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdlib cimport qsort

from tgfast.kernels.engine.interface cimport *
from tgfast.kernels.search.claims cimport *
from tgfast.kernels.search.layered_database cimport MOST_AIMS, LayeredDatabase, Support
from tgfast.kernels.search.moves cimport MOST, Set, below, first_of, only, pop_first, size_of
from tgfast.kernels.search.tree cimport Path

cdef enum:
    MOST_CANDIDATES = 4096
    LONGEST_CONJECTURE = 20  # actions in its context
    BUCKET_BITS = 10
    MOST_PAIRS = MOST * (MOST + 1) // 2

cdef struct Candidate:
    Claim claim
    int position  # makes the order total, whatever qsort does with ties
    Set context
    Set proof  # 0 for a conjecture
    bint is_suspect  # else it follows within its context from other candidates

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
    """Smaller contexts come first."""
    cdef const Candidate* first = <const Candidate*>one
    cdef const Candidate* second = <const Candidate*>other
    if first.context == second.context:
        return first.position - second.position
    if size_of(first.context) != size_of(second.context):
        return size_of(first.context) - size_of(second.context)
    return 1 if first.context > second.context else -1


cdef class NewFactFinder:
    cdef LayeredDatabase scratch
    cdef Path path
    cdef State* state
    cdef Candidate* candidates
    cdef int count

    def __cinit__(self, Path path not None, LayeredDatabase scratch not None):
        self.path, self.state, self.scratch = path, path.state, scratch
        self.candidates = <Candidate*>granted(PyMem_Malloc(MOST_CANDIDATES * sizeof(Candidate)))

    def __dealloc__(self):
        PyMem_Free(self.candidates)

    cdef void add(self, const Claim* claim, Support support) noexcept:
        cdef Set context = self.path.construction(claim)
        cdef Candidate* candidate = self.candidates + self.count
        if not support.needs and size_of(context) > LONGEST_CONJECTURE:
            return
        if support.needs != context and self.count < MOST_CANDIDATES:
            candidate.claim, candidate.position = claim[0], self.count
            candidate.context, candidate.proof = context, support.needs
            candidate.is_suspect = support.needs and support.leans != context
            self.count += 1

    cdef void consider(self, const Claim* claim) noexcept:
        self.add(claim, self.path.proof(claim) if self.path.has(claim) else Support(0, 0))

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
        self.path.ready_reasons()
        for i in range(self.state.entry_count):
            if concluded_by(&self.state.entries[i], &claim):
                self.add(&claim, self.path.support(&self.state.entries[i]))

    cdef void list_candidates(self) noexcept:
        cdef int vertex
        self.count = 0
        self.list_conclusions()
        self.list_lines()
        self.list_open(OPEN_LINES, COLLINEAR)
        self.list_circles()
        self.list_open(OPEN_CIRCLES, CYCLIC)
        self.list_lengths()
        self.list_directions()
        for vertex in range(self.state.point_count):
            self.list_angles(vertex)
        qsort(self.candidates, self.count, sizeof(Candidate), compare)

    cdef int close_context(self, int start, int end, int kept) except -1:
        """Lays it alone, with what the first candidates, those that were kept, say within it."""
        cdef Set context = self.candidates[start].context
        cdef Claim aims[MOST_AIMS]
        cdef int count = 0, i
        for i in range(start, end):
            if self.candidates[i].proof:
                aims[count % MOST_AIMS] = self.candidates[i].claim
                count += 1
        self.scratch.clear()
        self.scratch.open_layer()
        self.scratch.put(context)
        for i in range(kept):
            if not self.candidates[i].context & ~context:
                self.scratch.grant(&self.candidates[i].claim)
        return self.scratch.deduce(aims, count)

    cdef int sift(self, int start, int end, int kept) except -1:
        """Moves those of one context's candidates that are new to the kept ones. Counts those."""
        cdef bint is_suspect = False, is_new
        cdef int first = kept, i
        for i in range(start, end):
            is_suspect |= self.candidates[i].is_suspect
        if is_suspect:
            self.close_context(start, end, kept)
        for i in range(start, end):
            if self.candidates[i].proof:
                is_new = is_suspect and not self.scratch.has(&self.candidates[i].claim)
            else:
                self.path.deduce(&self.candidates[i].claim, 1)
                is_new = not self.path.has(&self.candidates[i].claim)
            if is_new:
                self.candidates[kept] = self.candidates[i]
                kept += 1
        for i in range(first, kept):
            if not self.candidates[i].proof:
                self.path.grant(&self.candidates[i].claim)
        return kept

    def find(self):
        cdef int start = 0, end, kept = 0, i
        self.list_candidates()
        self.scratch.clear()
        self.scratch.sequence = self.path.sequence
        memcpy(self.scratch.places, self.path.places, sizeof(self.path.places))
        self.path.open_layer()  # for the conjectures that it is granted
        try:
            for end in range(1, self.count + 1):
                if end == self.count or (
                    self.candidates[end].context != self.candidates[start].context
                ):
                    kept, start = self.sift(start, end, kept), end
        finally:
            self.path.lift()
        found = {}
        for i in range(kept):
            facts = found.setdefault(self.candidates[i].context, {})
            facts[write_claim(&self.candidates[i].claim)] = self.candidates[i].proof
        return found
