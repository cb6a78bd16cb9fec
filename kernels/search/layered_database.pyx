"""A database on which any actions of one drawn sequence are laid, in layers, and lifted again.

It traces proofs without writing them: to the set of actions that they need, and to their length.
"""

from cpython.exc cimport PyErr_Occurred
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.math cimport INFINITY

from tgfast.kernels.engine.interface cimport *
from tgfast.kernels.search.claims cimport *
from tgfast.kernels.search.moves cimport *
from tgfast.kernels.search.placement cimport read_figure

cdef enum:
    MOST_CITED = 256  # by one chase; the longest have a few dozen


cdef class LayeredDatabase:
    def __cinit__(self, int stages, *_, **__):
        self.database = Database(MOST, False)
        self.state = self.database.state
        self.state.deadline = INFINITY
        self.stages = stages
        self.reasons = <Reason*>granted(PyMem_Calloc(self.state.entry_capacity, sizeof(Reason)))

    def __dealloc__(self):
        PyMem_Free(self.reasons)

    cdef int open_layer(self) except -1:
        if self.database.depth == MOST_LAYERS:
            raise ValueError("the database has too many layers")
        self.layers[self.database.depth] = self.laid
        self.database.push()
        return 0

    cpdef int lift(self) except -1:
        self.database.pop()
        self.laid = self.layers[self.database.depth]
        self.reason_count = min(self.reason_count, self.state.entry_count)
        return 0

    cpdef int clear(self) except -1:
        while self.database.depth:
            self.lift()
        return 0

    cdef void put(self, Set moves) noexcept:
        """Adds their points and seed facts. Their inputs are laid, or are among their outputs."""
        cdef const Kind* kind
        cdef int slots[8]
        cdef int index, point, i, j
        moves &= ~self.laid
        self.laid |= moves
        while moves:
            index = pop_first(&moves)
            kind = kind_of(self.sequence.moves[index].kind)
            for i in range(kind.output_count):
                point = self.sequence.first_output[index] + i
                self.numbers[point] = self.state.point_count
                self.needs[self.state.point_count] = self.sequence.needs[point]
                add_point(self.state, self.places[point].real, self.places[point].imag)
            for i in range(kind.seed_count):
                for j in range(kind.seeds[i].size):
                    point = point_in_slot(&self.sequence, index, kind.seeds[i].slots[j])
                    slots[j] = self.numbers[point]
                seed(self.state, kind.seeds[i].rule, slots)

    cdef int deduce(self, const Claim* aims, int aim_count) except -1:
        """Closes. Stops early if there are a few aims, and all are known."""
        cdef Relation relations[2 * MOST_AIMS]
        cdef Goal goals[2 * MOST_AIMS]
        cdef Entry entry
        cdef int count = 0, i, j
        for i in range(aim_count if aim_count <= MOST_AIMS else 0):
            entry = self.entry_of(&aims[i])
            for j in range(premise_count(&entry)):
                premise(&entry, j, &relations[count])
                goals[count] = Goal(relations[count].table, relations[count].size, NULL, False)
                goals[count].terms = relations[count].terms
                count += 1
        close(self.state, self.stages, goals, count)
        return -1 if PyErr_Occurred() else 0  # from a signal's handler

    cdef Entry entry_of(self, const Claim* claim) noexcept:
        cdef uint8_t points[8]
        cdef int i
        for i in range(size_of_claim(claim.predicate)):
            points[i] = self.numbers[claim.points[i]]
        return as_entry(self.state, claim.predicate, points)

    cdef bint has(self, const Claim* claim) noexcept:
        cdef Entry entry = self.entry_of(claim)
        return is_known(self.state, &entry)

    cdef void grant(self, const Claim* claim) noexcept:
        cdef Entry entry = self.entry_of(claim)
        assume(self.state, &entry)

    cdef Set construction(self, const Claim* claim) noexcept:
        cdef Set needs = 0
        cdef int i
        for i in range(size_of_claim(claim.predicate)):
            needs |= self.sequence.needs[claim.points[i]]
        return needs

    cdef Support proof(self, const Claim* claim) noexcept:
        """Of a claim that is known."""
        cdef Entry entry = self.entry_of(claim)
        self.ready_reasons()
        return self.support(&entry)

    cdef void ready_reasons(self) noexcept:
        cdef int count = self.state.entry_count
        memset(self.reasons + self.reason_count, 0, (count - self.reason_count) * sizeof(Reason))
        self.reason_count = count

    cdef int cite(self, const Entry* entry, int index, int* cited) noexcept:
        """Lists the entries from which one premise is chased, and returns their number."""
        cdef Relation relation
        premise(entry, index, &relation)
        cdef Table* table = &self.state.tables[relation.table]
        cdef int count = 0, row
        express(table, relation.terms, relation.size, self.weights)
        for row in range(table.row_count):
            if self.weights[row]:
                self.weights[row] = 0
                if count == 0 or count < MOST_CITED and cited[count - 1] != table.rows[row].entry:
                    cited[count] = table.rows[row].entry
                    count += 1
        return count

    cdef Support support(self, const Entry* entry) noexcept:
        """Of an entry whose premises are known. `ready_reasons` has been called."""
        cdef int cited[MOST_CITED]
        cdef Support total = Support(only(0), 0)
        cdef Support* known
        cdef Claim claim
        cdef int i, j, k
        for i in range(slot_count(entry)):
            total.needs |= self.needs[entry.points[i]]
        total.leans = total.needs
        for i in range(premise_count(entry)):
            for j in range(self.cite(entry, i, cited)):
                known = &self.reasons[cited[j]].support
                if not known.needs:
                    known[0] = self.support(&self.state.entries[cited[j]])
                    if concluded_by(&self.state.entries[cited[j]], &claim):
                        known.leans = 0
                        for k in range(size_of_claim(claim.predicate)):
                            known.leans |= self.needs[claim.points[k]]
                total.needs |= known.needs
                total.leans |= known.leans
        return total

    cdef int edges_of(self, const Entry* entry) noexcept:
        cdef int cited[MOST_CITED]
        cdef int edges = 0, count, i, j
        for i in range(premise_count(entry)):
            count = self.cite(entry, i, cited)
            edges += count + (count > 1)  # a chase is a step, which is cited in turn
            for j in range(count):
                if not self.reasons[cited[j]].is_counted:
                    self.reasons[cited[j]].is_counted = True
                    edges += self.edges_of(&self.state.entries[cited[j]])
        return edges

    cdef int read_laid(self, fact, Claim* claim) except -1:
        read_claim(fact, self.sequence.point_count, claim)
        if self.construction(claim) & ~self.laid:
            raise ValueError("the fact has a point that is not in the database")
        return 0

    @property
    def actions(self):
        return (<char*>self.sequence.moves)[: self.sequence.count * sizeof(Move)]

    @property
    def figure(self):
        return (<char*>self.places)[: self.sequence.point_count * sizeof(Place)]

    def load(self, bytes actions, bytes figure):
        self.clear()
        read_sequence(actions, &self.sequence)
        if read_figure(figure, self.places) != self.sequence.point_count:
            self.sequence.count = self.sequence.point_count = 0
            raise ValueError("the figure does not fit the actions")

    def lay(self, Set moves, aims=(), assumed=()):
        cdef Claim claims[MOST_AIMS]
        cdef Claim claim
        cdef Set left = moves
        cdef Move move
        cdef int i
        if moves & ~below(self.sequence.count):
            raise ValueError("the sequence has no such action")
        while left:
            move = self.sequence.moves[pop_first(&left)]
            for i in range(kind_of(move.kind).input_count):
                if self.sequence.needs[move.inputs[i]] & ~(self.laid | moves):
                    raise ValueError("an action is laid before its inputs")
        self.open_layer()
        self.put(moves)
        for fact in assumed:
            self.read_laid(fact, &claim)
            self.grant(&claim)
        for i in range(min(len(aims), MOST_AIMS)):
            self.read_laid(aims[i], &claims[i])
        self.deduce(claims, len(aims))

    def knows(self, fact):
        cdef Claim claim
        self.read_laid(fact, &claim)
        return self.has(&claim)

    def proof_sequence(self, fact):
        cdef Claim claim
        self.read_laid(fact, &claim)
        return self.proof(&claim).needs if self.has(&claim) else 0

    def trace_length(self, fact):
        cdef Claim claim
        self.read_laid(fact, &claim)
        cdef Entry entry = self.entry_of(&claim)
        self.reason_count = 0
        self.ready_reasons()
        return self.edges_of(&entry) if self.has(&claim) else 0

    def leaves(self, Set moves):
        cdef Set left = moves & below(self.sequence.count), used = 0
        cdef Move move
        cdef int i
        while left:
            move = self.sequence.moves[pop_first(&left)]
            for i in range(kind_of(move.kind).input_count):
                used |= only(self.sequence.maker[move.inputs[i]])
        return moves & ~used
