# In the checked build, tests the search's reasoning against a solution that is known beforehand, as
# Kissat's check.c does. Whatever it learns or explains must hold in that solution.

from fastnono._kernel.bits cimport IS_CHECKED, assume
from fastnono._kernel.search.state cimport NONE, Literals, Search, Variable, cell_of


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
    """`more` is one further literal of it, or NONE."""
    cdef bint is_satisfied
    cdef int i
    if IS_CHECKED and search.known_solution:
        is_satisfied = more != NONE and holds(search, more)
        for i in range(clause.count):
            is_satisfied |= holds(search, clause.item[i])
        assume(is_satisfied)


cdef inline bint is_on_board(const Search* search) noexcept nogil:
    """Whether the solution just found is the known one, which then says nothing more."""
    cdef int i
    for i in range(search.trail.count):
        if not holds(search, search.trail.item[i]):
            return False
    return True
