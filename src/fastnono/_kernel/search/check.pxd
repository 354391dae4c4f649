# In the checked build, tests the search's reasoning against a solution that is known beforehand, as
# Kissat's check.c does. Whatever it learns or explains must hold in that solution.

from libc.stdint cimport int64_t

from fastnono._base.thresholds cimport FIRST_LIMIT
from fastnono._kernel.bits cimport IS_CHECKED, assume, fetch_add
from fastnono._kernel.search.state cimport ANNEALING, NONE, Literals, Search, Variable, cell_of


cdef enum Situation:
    # In which a clause was learnt. Those before these are the first three modes, by their numbers.
    AFTER_ANNEALING = 3
    AFTER_FORGETTING
    ON_BLOCKS   # it has a literal of the order encoding


cdef extern from * nogil:
    """
    #include <stdint.h>
    #ifdef FN_CHECKED
    __attribute__((weak)) int64_t fn_clauses_checked[6];
    #else
    #define fn_clauses_checked ((int64_t *)0)
    #endif
    """
    # For each situation. Tests read it by ctypes, to know that the checker saw each one.
    int64_t* clauses_checked "fn_clauses_checked"


cdef inline bint holds(const Search* search, int literal) noexcept nogil:
    cdef const Variable* variable = search.variable + (literal >> 1)
    if literal >> 1 >= search.cell_variables:
        return search.known_order[(literal >> 1) - search.cell_variables] == literal & 1
    cdef int value = search.known_solution[cell_of(search, variable)]
    if variable.removes[literal & 1] == NONE:  # it chooses the value that its opposite removes
        return value == variable.removes[0]
    return value != variable.removes[literal & 1]


cdef inline void check_clause(
    const Search* search, const Literals* clause, int more
) noexcept nogil:
    """Aborts if the known solution breaks a clause. `more` is a further literal of it, or NONE."""
    cdef bint is_satisfied
    cdef int i
    if IS_CHECKED and search.known_solution:
        is_satisfied = more != NONE and holds(search, more)
        for i in range(clause.count):
            is_satisfied |= holds(search, clause.item[i])
        assume(is_satisfied)


cdef inline void check_learnt(const Search* search) noexcept nogil:
    """Checks the clause that was just learnt, and counts it in each situation that it is in."""
    cdef int i
    if not (IS_CHECKED and search.known_solution):
        return
    check_clause(search, &search.learnt, NONE)
    fetch_add(clauses_checked + <int>search.schedule.mode, 1)
    if search.schedule.account[<int>ANNEALING].turns:
        fetch_add(clauses_checked + <int>AFTER_ANNEALING, 1)
    if search.clauses.limit > FIRST_LIMIT:
        fetch_add(clauses_checked + <int>AFTER_FORGETTING, 1)
    for i in range(search.learnt.count):
        if search.learnt.item[i] >> 1 >= search.cell_variables:
            fetch_add(clauses_checked + <int>ON_BLOCKS, 1)
            break


cdef inline bint is_on_board(const Search* search) noexcept nogil:
    """Whether the solution just found is the known one, which then says nothing more."""
    cdef int i
    for i in range(search.trail.count):
        if not holds(search, search.trail.item[i]):
            return False
    return True
