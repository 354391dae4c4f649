# Learning a clause from a conflict, at its first unique implication point (Zhang et al.,
# "Efficient conflict driven learning in a Boolean satisfiability solver", 2001).

from libc.stdint cimport uint8_t, uint64_t

from fastnono._base.thresholds cimport DEEPEST, RESOLUTION_WORK, REWARD_DEPTH
from fastnono._kernel.bits cimport bit, count_bits
from fastnono._kernel.job cimport spend
from fastnono._kernel.search.activity cimport bump
from fastnono._kernel.search.clauses cimport PERMANENT, add_clause
from fastnono._kernel.search.explain cimport reasons_at_hand, reasons_for
from fastnono._kernel.search.state cimport (
    BY_CLAUSE, NONE, UNCAUSED, Literals, Search, Variable, assign, backtrack, has_order_encoding,
    is_stable_mode, push
)


cdef enum:
    UNIMPLIED = 2   # in `seen`


cdef inline void reward(Search* search, int v) noexcept nogil:
    """With the order encoding, stable mode still guesses cells, and the others where blocks lie."""
    cdef bint is_cell = v < search.cell_variables
    if not has_order_encoding(search) or is_cell == is_stable_mode(search):
        bump(&search.activity, v)


cdef inline void analyze(Search* search) noexcept nogil:
    """Resolves the conflict into `search.learnt`, whose variables it leaves marked as seen."""
    cdef Literals reasons = search.conflict
    cdef uint8_t* seen = search.seen
    cdef int unresolved = 0, position = search.trail.count, pivot = NONE, i, v, level
    cdef bint is_latest
    search.learnt.count = 1
    while True:
        for i in range(reasons.count):
            v = reasons.item[i] >> 1
            level = search.variable[v].level
            if seen[v] or level == 0:
                continue
            seen[v] = True
            reward(search, v)
            # It is learnt or still to be resolved. A branch on that would often mispredict.
            is_latest = level == search.level
            search.learnt.item[search.learnt.count] = reasons.item[i]
            search.learnt.count += not is_latest
            unresolved += is_latest
        if pivot != NONE:
            seen[pivot] = False
        position -= 1
        while not seen[search.trail.item[position] >> 1]:
            position -= 1
        pivot = search.trail.item[position] >> 1
        unresolved -= 1
        if not unresolved:
            break
        reasons = reasons_for(search, pivot)
        search.other_work += RESOLUTION_WORK
        spend(search.job, 200)
    search.learnt.item[0] = search.trail.item[position] ^ 1


cdef inline bint follows(Search* search, int v, int depth) noexcept nogil:
    """Whether known reasons lead to a variable from the learnt literals. `seen` remembers that."""
    cdef const Variable* variable = search.variable + v
    cdef Literals reasons
    cdef int i
    if search.seen[v] or variable.level == 0:
        return search.seen[v] != UNIMPLIED
    if depth == 0 or not search.learnt_levels & bit(variable.level & 63):
        return False
    reasons = reasons_at_hand(search, v)
    if not reasons.item:
        return False
    push(&search.marked, v)
    for i in range(reasons.count):
        if not follows(search, reasons.item[i] >> 1, depth - 1):
            search.seen[v] = UNIMPLIED
            return False
    search.seen[v] = True
    return True


cdef inline bint is_redundant(Search* search, int v) noexcept nogil:
    cdef Literals reasons
    cdef int i
    if search.variable[v].cause == UNCAUSED or spend(search.job, 50):
        return False
    reasons = reasons_for(search, v)
    for i in range(reasons.count):
        if not follows(search, reasons.item[i] >> 1, DEEPEST):
            return False
    return True


cdef inline void reward_reasons(Search* search, int v) noexcept nogil:
    """Rewards and marks those of a variable's reasons that `seen` does not have yet."""
    cdef Literals reasons = reasons_at_hand(search, v)
    cdef int i
    for i in range(reasons.count):
        v = reasons.item[i] >> 1
        if search.seen[v] in (0, UNIMPLIED) and search.variable[v].level:
            reward(search, v)
            if not search.seen[v]:
                push(&search.marked, v)
            search.seen[v] = True


cdef inline void reward_reason_side(Search* search, int literals) noexcept nogil:
    """Rewards what led to the first learnt literals, breadth first, which shortens long proofs
    (Liang, Ganesh, Poupart and Czarnecki, "Learning rate based branching heuristic for SAT
    solvers", 2016)."""
    cdef int start = 0, stop, i
    for i in range(literals):
        reward_reasons(search, search.learnt.item[i] >> 1)
    for _ in range(REWARD_DEPTH - 1):
        stop = search.marked.count
        for i in range(start, stop):
            reward_reasons(search, search.marked.item[i])
        start = stop


cdef inline void minimize(Search* search) noexcept nogil:
    """Drops the learnt literals that the others imply, and clears the marks."""
    cdef Literals* learnt = &search.learnt
    cdef int kept = 1, i
    search.learnt_levels = search.marked.count = 0
    for i in range(1, learnt.count):
        search.learnt_levels |= bit(search.variable[learnt.item[i] >> 1].level & 63)
    for i in range(1, learnt.count):
        if not is_redundant(search, learnt.item[i] >> 1):
            learnt.item[kept], learnt.item[i] = learnt.item[i], learnt.item[kept]
            kept += 1
    if has_order_encoding(search):
        reward_reason_side(search, kept)
    for i in range(learnt.count):
        search.seen[learnt.item[i] >> 1] = False
    for i in range(search.marked.count):
        search.seen[search.marked.item[i]] = False
    learnt.count = kept


cdef inline void adopt(Search* search, bint permanent) noexcept nogil:
    """Jumps back to where `search.learnt` forces its first literal, and keeps it."""
    cdef Literals* learnt = &search.learnt
    cdef uint64_t levels = 0    # modulo 64, which is near enough for glue
    cdef int deepest = 0, level, i
    for i in range(1, learnt.count):
        level = search.variable[learnt.item[i] >> 1].level
        levels |= bit(level & 63)
        if level > deepest:
            deepest = level
            learnt.item[1], learnt.item[i] = learnt.item[i], learnt.item[1]
    search.glue += count_bits(levels)
    backtrack(search, max(deepest, search.floor))
    if learnt.count == 1:
        assign(search, learnt.item[0], UNCAUSED, 0)
    else:
        i = add_clause(search, learnt, PERMANENT if permanent else count_bits(levels))
        assign(search, learnt.item[0], BY_CLAUSE, i)
