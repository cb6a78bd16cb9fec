from tgfast.kernels.engine.closure cimport Goal
from tgfast.kernels.engine.state cimport State, Table, Term


cdef class Database:
    cdef State* state
    cdef State empty  # the mark of a database without points
    cdef State* marks  # one for each push
    cdef int size_class
    cdef readonly int depth
    cdef Goal* goals
    cdef int goal_count

    cdef int point(self, int index) except -1
    cdef Table* table(self, int index) except NULL
    cdef int read_terms(self, Table* table, terms, Term* out) except -1
    cdef int read_slots(self, int rule, points, int* slots) except -1
    cdef int append_goal(self, Goal goal) except -1
    cdef void drop_goals(self, int kept) noexcept
    cdef list open_instances(self, int which, int size)
