"""The deductive database as Python sees it. Points are numbers here; a Reasoner names them."""

from cpython.exc cimport PyErr_Occurred
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Realloc
from libc.math cimport INFINITY, isfinite

from tgfast.kernels.engine.interface cimport *

from tgfast.kernels.engine.rules import RULES

load_templates(RULES)
require_stages()

SLOT_COUNTS = [len(rule.slots) for rule in RULES]
MODULUS = PRIME
FIRST_DIAMETER = MAX_SEGMENTS
HANDLERS = ("cong", "midp", "para", "perp", "eqangle", "eqratio", "simtri", "contri")

cdef enum:
    SMALLEST_CAPACITY = 32
    CAPACITY_COUNT = 3

# One emptied block of each size waits here, because fresh pages cost more than a small closure.
cdef State* spare_states[CAPACITY_COUNT]


cdef int raise_pending() except -1:
    return -1 if PyErr_Occurred() else 0


cdef list points_in(Mask mask):
    points = []
    while mask:
        points.append(take(&mask))
    return points


cdef list loci_of(const Locus* loci, int count):
    return [points_in(loci[i].points) for i in range(count) if loci[i].parent == i]


cdef class Database:
    def __cinit__(self, int capacity, bint full):
        if capacity > MAX_POINTS:
            raise ValueError(f"a figure may have at most {MAX_POINTS} points")
        while SMALLEST_CAPACITY << self.size_class < capacity:
            self.size_class += 1
        self.state = spare_states[self.size_class]
        spare_states[self.size_class] = NULL
        if self.state == NULL:
            self.state = allocate(SMALLEST_CAPACITY << self.size_class)
        self.empty = self.state[0]
        self.state.full = full

    def __dealloc__(self):
        self.drop_goals(0)
        PyMem_Free(self.goals)
        PyMem_Free(self.marks)
        if self.state == NULL:
            return
        # A large block goes back to the system, with all the pages that it has touched.
        if spare_states[self.size_class] == NULL and self.size_class < CAPACITY_COUNT - 1:
            restore(self.state, &self.empty)
            spare_states[self.size_class] = self.state
        else:
            release(self.state)

    @property
    def point_count(self):
        return self.state.point_count

    @property
    def capacity(self):
        return self.state.point_capacity

    @property
    def entry_count(self):
        return self.state.entry_count

    @property
    def overflowed(self):
        return self.state.overflowed

    cdef int point(self, int index) except -1:
        if not 0 <= index < self.state.point_count:
            raise IndexError(f"no point {index}")
        return index

    cdef Table* table(self, int index) except NULL:
        if not 0 <= index < TABLE_COUNT:
            raise IndexError(f"no table {index}")
        return &self.state.tables[index]

    cdef int read_terms(self, Table* table, terms, Term* out) except -1:
        cdef int size = 0, a, b, variable
        if 2 * len(terms) > MAX_ROW:
            raise ValueError(f"a relation may have at most {MAX_ROW // 2} terms")
        for coefficient, points in terms:
            if not 2 <= len(set(points)) == len(points) <= 3:
                raise ValueError("a term has two or three different points")
            a, b = self.point(points[0]), self.point(points[len(points) - 1])
            out[size] = Term(coefficient % MODULUS, segment(a, b))
            size += 1
            if len(points) == 3:
                variable = diameter(a, self.point(points[1]), b)
                if table != &self.state.tables[<int>LOG]:
                    raise ValueError("only the log table has sines")
                if variable >= table.diameter_end:
                    add_variables(table, table.diameter_end, variable + 1)
                out[size] = Term(-coefficient % MODULUS, variable)
                size += 1
        return size

    def limit_inversions(self, int point_count):
        self.state.inverted_points = min(point_count, self.state.inverted_points)

    def add_point(self, double x, double y):
        if self.state.point_count == self.state.point_capacity:
            raise ValueError(f"this figure may have at most {self.state.point_capacity} points")
        if not (isfinite(x) and isfinite(y)):
            raise ValueError("a point's coordinates must be finite")
        add_point(self.state, x, y)

    def apart(self, int a, int b):
        return apart(self.state, self.point(a), self.point(b))

    def crossing(self, int a, int b, int c, int d):
        return (
            self.apart(a, b) and self.apart(c, d) and crossing(self.state, a, b, c, d)
        )

    def line_number(self, int a, int b):
        if not self.apart(a, b):
            raise ValueError("a line needs two points")
        return locus_root(self.state.lines, segment(a, b))

    def distance(self, int a, int b):
        return 0.0 if a == b else self.state.length[segment(self.point(a), self.point(b))]

    def fingerprint(self, int index, int a, int b):
        cdef Table* table = self.table(index)
        if not self.apart(a, b):
            raise ValueError("a segment needs two points")
        refresh_diameters(table)
        return table.fingerprints[segment(a, b)]

    def clockwise(self, int a, int b, int c):
        return cross(self.state, self.point(a), self.point(b), self.point(c)) < 0

    cdef int read_slots(self, int rule, points, int* slots) except -1:
        cdef int i
        if not 0 <= rule < len(SLOT_COUNTS) or len(points) != SLOT_COUNTS[rule]:
            raise ValueError("the points do not fit the rule")
        for i in range(len(points)):
            slots[i] = self.point(points[i])
        return 0

    def seed(self, int rule, points):
        cdef int slots[MAX_SLOTS]
        self.read_slots(rule, points, slots)
        return seed(self.state, rule, slots)

    def has_seed(self, int rule, points):
        cdef int slots[MAX_SLOTS]
        self.read_slots(rule, points, slots)
        return adds_nothing(self.state, rule, slots)

    def seed_rows(self, rows):
        cdef Term terms[MAX_ROW]
        cdef Table* table
        cdef int entry = log_entry(self.state, -1, NULL, 1, 1)
        for index, row in rows:
            table = self.table(index)
            if entry >= 0 and (index != SQUARE or self.state.full):
                add_row(self.state, table, terms, self.read_terms(table, row, terms), entry)
        return entry

    cdef int append_goal(self, Goal goal) except -1:
        """Keeps a copy of its terms."""
        self.goals = <Goal*>granted(PyMem_Realloc(self.goals, (self.goal_count + 1) * sizeof(Goal)))
        cdef Term* terms = <Term*>granted(PyMem_Calloc(goal.size, sizeof(Term)))
        memcpy(terms, goal.terms, goal.size * sizeof(Term))
        goal.terms = terms
        self.goals[self.goal_count] = goal
        self.goal_count += 1
        return 0

    cdef void drop_goals(self, int kept) noexcept:
        while self.goal_count > kept:
            self.goal_count -= 1
            PyMem_Free(self.goals[self.goal_count].terms)

    def add_seed_goal(self, int rule, points):
        cdef int slots[MAX_SLOTS]
        cdef Term terms[MAX_ROW]
        cdef int row, table, size, before = self.goal_count
        self.read_slots(rule, points, slots)
        for row in range(conclusion_size(rule)):
            if conclusion_row(self.state, rule, row, slots, terms, &table) < 0:
                return False
        try:
            for row in range(conclusion_size(rule)):
                size = conclusion_row(self.state, rule, row, slots, terms, &table)
                if table <= LOG:
                    self.append_goal(Goal(table, size, &terms[0], False))
        except BaseException:
            self.drop_goals(before)
            raise
        return True

    def add_goal(self, choices):
        cdef Term terms[MAX_ROW]
        cdef int size, before = self.goal_count
        try:
            for number, (index, row) in enumerate(choices, 1):
                size = self.read_terms(self.table(index), row, terms)
                self.append_goal(Goal(index, size, &terms[0], number < len(choices)))
        except BaseException:
            self.drop_goals(before)  # a part of a goal would be reached too early
            raise

    def close(self, int stages, double deadline=INFINITY, bint stop_at_goals=True):
        cdef int goal_count = self.goal_count if stop_at_goals else 0
        cdef bint done
        self.state.deadline = deadline
        with nogil:
            done = close(self.state, stages, self.goals, goal_count)
        raise_pending()
        return done

    def push(self):
        self.marks = <State*>granted(PyMem_Realloc(self.marks, (self.depth + 1) * sizeof(State)))
        if not save(self.state, &self.marks[self.depth]):
            self.state.overflowed = True
        self.depth += 1

    def pop(self):
        if self.depth == 0:
            raise IndexError("nothing to undo")
        self.depth -= 1
        restore(self.state, &self.marks[self.depth])

    def knows(self, int index, row):
        cdef Term terms[MAX_ROW]
        cdef Table* table = self.table(index)
        refresh_diameters(table)
        return evaluate(table, terms, self.read_terms(table, row, terms)) == 0

    def explain(self, int index, row):
        cdef Term terms[MAX_ROW]
        cdef Table* table = self.table(index)
        cdef int size = self.read_terms(table, row, terms), i
        weights = <uint64_t*>granted(PyMem_Calloc(table.row_count + 1, sizeof(uint64_t)))
        try:
            if not express(table, terms, size, weights):
                raise ValueError("the relation is not known")
            return [
                (table.rows[i].entry, weights[i]) for i in range(table.row_count) if weights[i]
            ]
        finally:
            PyMem_Free(weights)

    def entry(self, int index):
        if not 0 <= index < self.state.entry_count:
            raise IndexError(f"no entry {index}")
        entry = &self.state.entries[index]
        size = SLOT_COUNTS[entry.rule] if entry.rule >= 0 else 0
        return entry.rule, [entry.points[i] for i in range(size)], entry.p, entry.q

    def rows(self, int index):
        cdef Table* table = self.table(index)
        cdef Row* row
        cdef int i, j
        variables, residues, starts = [], [], []
        for i in range(table.row_count):
            row = &table.rows[i]
            starts.append(len(variables))
            variables.append(row.pivot)
            residues.append(PRIME - 1)
            for j in range(row.first_term, row.first_term + row.term_count):
                variables.append(table.terms[j].index)
                residues.append(table.terms[j].coefficient)
        return variables, residues, starts

    def lines(self):
        loci = loci_of(self.state.lines, self.state.tables[0].variable_count)
        return [points for points in loci if len(points) > 2]

    def circles(self):
        return loci_of(self.state.circles, self.state.circle_count)

    cdef list open_instances(self, int which, int size):
        cdef Agenda* agenda = &self.state.agendas[which]
        cdef int i, j
        return [
            [agenda.instances[i].points[j] for j in range(size)]
            for i in range(agenda.start, agenda.end)
        ]

    def open_lines(self):
        return self.open_instances(OPEN_LINES, 3)

    def open_circles(self):
        return self.open_instances(OPEN_CIRCLES, 4)

    def merges(self):
        cdef Agenda* agenda = &self.state.agendas[<int>MERGED_POINTS]
        return [agenda.instances[i].first for i in range(agenda.start, agenda.end)]

    def groups(self, str handler):
        cdef Classes* classes = &self.state.classes[<int>HANDLERS.index(handler)]
        cdef Item* item
        cdef int i
        groups = {}
        for i in range(classes.count):
            item = &classes.items[i]
            if classes.items[item.group].last_member != item.group:
                members = groups.setdefault(item.group, {}).setdefault(root_of(classes, i), [])
                members.append((item.points[0], item.points[1], item.points[2]))
        return [list(group.values()) for group in groups.values()]

    def contents(self):
        cdef State* state = self.state
        cdef Table* table
        cdef Classes* classes
        cdef Agenda* agenda
        cdef int i
        parts = [self.lines(), self.circles(), [self.entry(i) for i in range(state.entry_count)]]
        parts.append([state.stages[i] for i in range(MAX_STAGES)])
        for i in range(TABLE_COUNT):
            table = &state.tables[i]
            refresh_diameters(table)
            variables = [*range(table.variable_count), *range(MAX_SEGMENTS, table.diameter_end)]
            parts.append([(table.fingerprints[v], table.row_of[v]) for v in variables])
        for i in range(CLASSES_COUNT):
            classes = &state.classes[i]
            parts.append((<char*>classes.items)[: classes.count * sizeof(Item)])
            parts.append((<char*>classes.buckets)[: sizeof(int) << classes.bucket_bits])
        for i in range(state.agenda_count):
            agenda = &state.agendas[i]
            parts.append(
                (<char*>agenda.instances)[
                    agenda.start * sizeof(Instance) : agenda.end * sizeof(Instance)
                ]
            )
        return parts
