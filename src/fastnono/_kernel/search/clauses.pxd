# The clause store: one arena, two watched literals a clause, and forgetting by glue (Audemard and
# Simon, "Predicting learnt clauses quality in modern SAT solvers", 2009).

from libc.stdint cimport int8_t, int32_t, uint64_t
from libc.string cimport memcpy, memmove, memset

from fastnono._base.thresholds cimport (
    LAST_LIMIT, LIMIT_STEP, MOST_WORDS, ORDER_LIMIT_STEP, UNUSED_GLUE
)
from fastnono._kernel.bits cimport bit, count_bits, lowest_bit
from fastnono._kernel.job cimport allocate, release
from fastnono._kernel.search.state cimport (
    BY_CLAUSE, BY_LITERAL, NONE, Clauses, Literals, Search, Variable, Watch, Watches, assign, clash,
    has_order_encoding, refuse_past_indices
)


cdef enum:
    # A clause is these four words and then its literals, of which the first two are watched.
    # While it forces a literal, that one comes first.
    SIZE = 0
    GLUE = 1        # the number of levels among its literals, or PERMANENT
    USED = 2        # whether it took part in a conflict since the last clean-up
    RESUME = 3      # where the last search for a literal to watch ended (Gent, 2013)
    HEADER = 4

    PERMANENT = 0
    WORST_RANK = 63

cdef enum Visit:
    STAYS
    MOVED   # to the watches of another literal
    VIOLATED


cdef inline void watch(Search* search, int literal, int blocker, int clause) noexcept nogil:
    """Adds a clause to a literal's watches, or stops the job if there is no memory for that."""
    cdef Watches* watches = search.clauses.watches + literal
    cdef Watch* larger
    if watches.count == watches.room:
        larger = <Watch*>allocate(&search.clauses.lists, 2 * watches.room + 8, sizeof(Watch))
        if not larger:
            search.job.stopped = search.clauses.lists.stopped
            search.job.allocated += search.clauses.lists.allocated
            return
        if watches.count:
            memcpy(larger, watches.item, watches.count * sizeof(Watch))
        watches.item, watches.room = larger, 2 * watches.room + 8
    watches.item[watches.count] = Watch(blocker, clause)
    watches.count += 1


cdef inline void watch_clause(Search* search, int clause) noexcept nogil:
    cdef const int32_t* literal = search.clauses.arena + clause + HEADER
    clause = NONE if literal[SIZE - HEADER] == 2 else clause
    watch(search, literal[0], literal[1], clause)
    watch(search, literal[1], literal[0], clause)


cdef inline int add_clause(Search* search, const Literals* literals, int glue) noexcept nogil:
    """Keeps a clause of two literals or more. NONE, with the job stopped, if memory ran out."""
    cdef Clauses* clauses = &search.clauses
    cdef int clause = clauses.used
    cdef uint64_t needed = <uint64_t>clause + HEADER + literals.count
    cdef int32_t* arena = clauses.arena
    if needed > <uint64_t>clauses.room:
        if refuse_past_indices(search.job, needed):
            return NONE
        arena = <int32_t*>allocate(search.job, 2 * needed + 1024, 4)
        if not arena:
            return NONE
        if clause:
            memcpy(arena, clauses.arena, 4 * <size_t>clause)
        clauses.arena, clauses.room = arena, 2 * needed + 1024
    arena += clause
    arena[SIZE], arena[GLUE], arena[USED], arena[RESUME] = literals.count, glue, True, 2
    memcpy(arena + HEADER, literals.item, 4 * <size_t>literals.count)
    clauses.used = needed
    if glue != PERMANENT:
        clauses.learnt += 1
        clauses.learnt_words += HEADER + literals.count
    watch_clause(search, clause)
    return clause


cdef inline Literals use_clause(Search* search, int clause) noexcept nogil:
    """Marks a clause as used, and gives its literals, which must all be assigned. Its glue may
    turn out lower than it was."""
    cdef int32_t* words = search.clauses.arena + clause
    cdef uint64_t levels = 0
    cdef int i
    words[USED] = True
    if words[GLUE] > 2:
        for i in range(words[SIZE]):
            levels |= bit(search.variable[words[HEADER + i] >> 1].level & 63)
        words[GLUE] = min(words[GLUE], max(1, count_bits(levels) - 1))
    return Literals(words + HEADER, words[SIZE])


cdef inline int next_watch(int32_t* literal, const int8_t* truth) noexcept nogil:
    """Returns the place of a literal after the first two that is not false, or else the size."""
    cdef int size = literal[SIZE - HEADER], resume = literal[RESUME - HEADER], k
    for k in range(resume, size):
        if truth[literal[k]] >= 0:
            literal[RESUME - HEADER] = k
            return k
    for k in range(2, resume):
        if truth[literal[k]] >= 0:
            literal[RESUME - HEADER] = k
            return k
    return size


cdef inline Visit visit(Search* search, Watch* own, int false_literal) noexcept nogil:
    """Finds the clause another literal to watch, or else assigns the one that it forces."""
    cdef const int8_t* truth = search.truth
    cdef int clause = own.clause, other = own.blocker, k
    cdef int32_t* literal
    if clause == NONE:
        if truth[other] < 0:
            clash(search, other, false_literal)
            return VIOLATED
        if truth[other] == 0:
            assign(search, other, BY_LITERAL, false_literal)
        return STAYS
    literal = search.clauses.arena + clause + HEADER
    other = own.blocker = literal[0] ^ literal[1] ^ false_literal
    if truth[other] > 0:
        return STAYS
    k = next_watch(literal, truth)
    if k < literal[SIZE - HEADER]:
        if truth[literal[k]] > 0:
            own.blocker = literal[k]
            return STAYS
        literal[0], literal[1], literal[k] = other, literal[k], false_literal
        watch(search, literal[1], other, clause)
        return MOVED
    literal[0], literal[1] = other, false_literal
    if truth[other] < 0:
        search.conflict = use_clause(search, clause)
        return VIOLATED
    assign(search, other, BY_CLAUSE, clause)
    return STAYS


cdef inline bint visit_watches(Search* search, int false_literal) noexcept nogil:
    """Assigns what the clauses now force. False, with `search.conflict` set, if one fails.

    Most blockers are true. A test of each would mispredict, so those of 64 watches go into a mask.
    It goes from the last watch to the first, so that the last can fill the gap where one moved.
    """
    cdef Watches* watches = search.clauses.watches + false_literal
    cdef const int8_t* truth = search.truth
    cdef Watch* items = watches.item
    cdef int stop = watches.count, start, i
    cdef uint64_t due
    cdef Visit outcome
    search.other_work += stop
    while stop:
        start, due = max(0, stop - 64), 0
        for i in range(start, stop):
            due = due << 1 | (truth[items[i].blocker] <= 0)
        while due:
            i = stop - 1 - lowest_bit(due)
            due &= due - 1
            outcome = visit(search, items + i, false_literal)
            if outcome == VIOLATED:
                return False
            if outcome == MOVED:
                watches.count -= 1
                items[i] = items[watches.count]
        stop = start
    return True


cdef inline bint is_crowded(const Clauses* clauses) noexcept nogil:
    return clauses.learnt > clauses.limit or clauses.learnt_words > MOST_WORDS


cdef inline int rank_of(const int32_t* words) noexcept nogil:
    """A clause with a lower rank is more worth keeping."""
    return min(words[GLUE] + (0 if words[USED] else UNUSED_GLUE), <int>WORST_RANK)


cdef inline void forget_clauses(Search* search, int most_glue) noexcept nogil:
    """Drops the worse half of the learnt clauses, oldest first; or, unless `most_glue` is 0, all
    that have more. It keeps any that forces a literal."""
    cdef Clauses* clauses = &search.clauses
    cdef int ranked[WORST_RANK + 1]
    cdef int clause = 0, kept = 0, cutoff = WORST_RANK, surplus = (clauses.learnt + 1) // 2, size
    cdef int32_t* words
    cdef Variable* forced
    cdef bint drop
    memset(ranked, 0, sizeof(ranked))
    while clause < clauses.used:
        words = clauses.arena + clause
        if words[GLUE] != PERMANENT:
            ranked[rank_of(words)] += 1
        clause += HEADER + words[SIZE]
    while surplus > ranked[cutoff]:
        surplus -= ranked[cutoff]
        cutoff -= 1

    release(&clauses.lists)
    memset(clauses.watches, 0, 2 * sizeof(Watches) * search.variables)
    clause = clauses.learnt = clauses.learnt_words = 0
    while clause < clauses.used:
        words = clauses.arena + clause
        size, forced = HEADER + words[SIZE], search.variable + (words[HEADER] >> 1)
        if most_glue:
            drop = words[GLUE] > most_glue
        elif words[GLUE] == PERMANENT:
            drop = False
        elif rank_of(words) == cutoff and surplus:  # only the oldest of this rank go
            drop = True
            surplus -= 1
        else:
            drop = rank_of(words) > cutoff
        if search.truth[words[HEADER]] and forced.cause == BY_CLAUSE and forced.detail == clause:
            forced.detail, drop = kept, False
        if not drop:
            words[USED] = False
            if words[GLUE] != PERMANENT:
                clauses.learnt += 1
                clauses.learnt_words += size
            memmove(clauses.arena + kept, words, 4 * <size_t>size)
            watch_clause(search, kept)
            kept += size
        clause += size
    clauses.used = kept
    clauses.limit += ORDER_LIMIT_STEP if has_order_encoding(search) else LIMIT_STEP
    clauses.limit = min(clauses.limit, <int>LAST_LIMIT)
