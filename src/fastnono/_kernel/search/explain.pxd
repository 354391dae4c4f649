# Why a literal was forced. A line gives its reasons only when asked: a minimal set of its earlier
# removals that leave no placement with the literal false (lazy clause generation; Ohrimenko,
# Stuckey and Codish, "Propagation via lazy clause generation", 2009).

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcpy

cimport fastnono._kernel.solve.lanes32 as lanes32
cimport fastnono._kernel.solve.lanes64 as lanes64
from fastnono._kernel.bits cimport clear_bit, lowest_bit, set_bit
from fastnono._kernel.job cimport spend
from fastnono._kernel.line cimport Line, Removal, mask_of
from fastnono._kernel.search.check cimport check_clause
from fastnono._kernel.search.clauses cimport HEADER, SIZE, use_clause
from fastnono._kernel.search.state cimport (
    BY_LITERAL, BY_CLAUSE, NONE, Explanations, History, Literals, Search, Variable, push
)
from fastnono._kernel.solve.deduce cimport can_be_placed


cdef inline void shrink_in_lanes(
    const Line* trial, const Removal* order, int count, Literals* reasons
) noexcept nogil:
    cdef uint8_t cell[64]
    cdef uint64_t needed
    cdef int i
    for i in range(count):
        cell[i] = order[i].position
    if trial.length <= lanes32.MAX_CELLS:
        needed = lanes32.needed_cells(
            trial.block, trial.blocks, trial.length, trial.may[0], trial.may[2], cell, count
        )
    else:
        needed = lanes64.needed_cells(
            trial.block, trial.blocks, trial.length, trial.may[0], trial.may[2], cell, count
        )
    while needed:
        push(reasons, order[lowest_bit(needed)].literal ^ 1)
        needed &= needed - 1


cdef inline void shrink_in_colors(
    Line* trial, const Removal* order, int count, Literals* reasons
) noexcept nogil:
    cdef int done = 0
    while done < count:
        if trial.length <= lanes32.MAX_CELLS:
            done += lanes32.first_needed(trial, order + done, count - done)
        else:
            done += lanes64.first_needed(trial, order + done, count - done)
        if done < count:
            push(reasons, order[done].literal ^ 1)
            done += 1


cdef inline void shrink(
    Search* search, Line* trial, const Removal* order, int count, Literals* reasons
) noexcept nogil:
    """Takes back the removals in order, keeping those without which a placement appears.

    Tries ever longer runs of them while that works, which changes only the time it takes.
    """
    cdef int done = 0, run = 1, i
    while done < count:
        run = min(run, count - done)
        for i in range(done, done + run):
            set_bit(mask_of(trial, order[i].value), order[i].position)
        if not spend(search.job, 50) and not can_be_placed(search.job, &search.board.space, trial):
            done += run
            run *= 2
            continue
        for i in range(done, done + run):
            clear_bit(mask_of(trial, order[i].value), order[i].position)
        if run == 1:
            push(reasons, order[done].literal ^ 1)
            done += 1
        run = (run + 1) // 2


cdef inline Line suppose(
    Search* search, int s, int number, int known, int position, int value
) noexcept nogil:
    """Makes a copy of a line as it was after its first `known` removals, with `value` at
    `position` unless that is NONE."""
    cdef const History* history = search.history[s] + number
    cdef Line trial = search.board.side[s].line[number]
    cdef int i
    if trial.values * trial.words == 4:  # by far the most common, and quicker as a constant
        memcpy(search.explanations.trial, trial.may, 32)
    else:
        memcpy(search.explanations.trial, trial.may, 8 * trial.values * trial.words)
    trial.may = search.explanations.trial
    for i in range(known, history.count):
        set_bit(mask_of(&trial, history.removal[i].value), history.removal[i].position)
    if position != NONE:
        for i in range(trial.values):
            clear_bit(mask_of(&trial, i), position)
        set_bit(mask_of(&trial, value), position)
    return trial


cdef inline Literals explain(
    Search* search, int s, int number, int known, int position, int value
) noexcept nogil:
    """Finds false literals that leave the line that `suppose` makes without a placement.

    The latest removals are the first to go, and those already in the clause being learnt the last.
    """
    cdef Explanations* kept = &search.explanations
    cdef const Removal* removal = search.history[s][number].removal
    cdef Removal* order = kept.order
    cdef const uint8_t* seen = search.seen
    cdef Line trial = suppose(search, s, number, known, position, value)
    cdef Literals reasons
    cdef int count = 0, i, late
    cdef bint is_in_clause, is_elsewhere
    for late in range(2):
        for i in range(known - 1, -1, -1):
            is_in_clause = seen[removal[i].literal >> 1] & 1
            is_elsewhere = removal[i].position != position
            order[count] = removal[i]
            count += (is_in_clause == late) & is_elsewhere  # a branch would often mispredict

    if kept.used + count >= kept.room:
        kept.used = 0
        kept.epoch += 1
    reasons = Literals(kept.arena + kept.used + 1, 0)
    if search.board.side[s].tints:
        shrink_in_colors(&trial, order, count, &reasons)
    elif search.board.side[s].briefs:
        shrink_in_lanes(&trial, order, count, &reasons)
    else:
        shrink(search, &trial, order, count, &reasons)
    reasons.item[-1] = reasons.count
    kept.used += 1 + reasons.count
    return reasons


cdef inline int sign_of(const Search* search, int v) noexcept nogil:
    """An assigned variable has the sign of its true literal."""
    return 1 if search.truth[2 * v] < 0 else 0


cdef inline int removed_value(const Search* search, int v) noexcept nogil:
    return search.variable[v].removes[sign_of(search, v)]


cdef inline Literals reasons_at_hand(Search* search, int v) noexcept nogil:
    """Gives the reasons that are stored. Their `item` is NULL for a guess, and where a line would
    have to be asked."""
    cdef Variable* variable = search.variable + v
    cdef int32_t* kept
    if variable.cause == BY_CLAUSE:
        kept = search.clauses.arena + variable.detail
        return Literals(kept + HEADER + 1, kept[<int>SIZE] - 1)
    if variable.cause == BY_LITERAL:
        return Literals(&variable.detail, 1)
    if variable.epoch != search.explanations.epoch:
        return Literals(NULL, 0)
    kept = search.explanations.arena + variable.explanation
    return Literals(kept, kept[-1])


cdef inline Literals reasons_for(Search* search, int v) noexcept nogil:
    """Gives the false literals that forced a variable. They last until the next call."""
    cdef Variable* variable = search.variable + v
    cdef Literals reasons = reasons_at_hand(search, v)
    cdef int s = variable.cause
    if variable.cause == BY_CLAUSE:
        use_clause(search, variable.detail)
    if reasons.item:
        return reasons
    reasons = explain(
        search, s, variable.at[s], variable.detail, variable.at[1 - s], removed_value(search, v)
    )
    check_clause(search, &reasons, 2 * v + sign_of(search, v))
    variable.explanation = reasons.item - search.explanations.arena
    variable.epoch = search.explanations.epoch
    return reasons
