# The search loop, and the ways to move on from a solution.

from libc.stdint cimport int8_t, int64_t

from fastnono._base.thresholds cimport CONFLICT_WORK, HANDICAP
from fastnono._kernel.bits cimport has_bit
from fastnono._kernel.grid.interface cimport MATCH, Relation
from fastnono._kernel.job cimport DONE, IMPOSSIBLE, OVER_BUDGET, PAUSED, Status, load_shared, spend
from fastnono._kernel.line cimport UNKNOWN, mask_of
from fastnono._kernel.search.activity cimport decay
from fastnono._kernel.search.annealing cimport anneal
from fastnono._kernel.search.check cimport check_clause, check_learnt
from fastnono._kernel.search.clauses cimport PERMANENT, add_clause, forget_clauses, is_crowded
from fastnono._kernel.search.decide cimport guess
from fastnono._kernel.search.learn cimport adopt, analyze, minimize
from fastnono._kernel.search.order_encoding cimport add_order_encoding
from fastnono._kernel.search.probing cimport FAILED, NOTHING, Probed, probe_and_guess
from fastnono._kernel.search.propagate cimport propagate
from fastnono._kernel.search.schedule cimport is_restart_due, keep_schedule
from fastnono._kernel.search.state cimport (
    ANNEALING, NONE, PROBING, UNCAUSED, Account, Search, assign, backtrack, has_order_encoding,
    push, removal_of, work_of
)


cdef inline bint flip_last_guess(Search* search) noexcept nogil:
    """Moves on once all solutions under the last guess are found. False if there is no guess.

    Raising the floor stands in for a clause for each solution (Gebser, Kaufmann, Neumann and
    Schaub, "Conflict-driven answer set enumeration", 2007).
    """
    cdef int literal
    if search.level == 0:
        return False
    literal = search.trail.item[search.level_start[search.level - 1]]
    backtrack(search, search.level - 1)
    search.floor = search.level
    assign(search, literal ^ 1, UNCAUSED, 0)
    return True


cdef inline bint forbid_guesses(Search* search) noexcept nogil:
    """Moves on from a solution by a clause, which unlike a floor leaves the search free."""
    cdef int level
    search.learnt.count = 0
    for level in range(search.level - 1, -1, -1):
        push(&search.learnt, search.trail.item[search.level_start[level]] ^ 1)
    if search.level == 0:
        return False
    adopt(search, True)
    return True


cdef inline bint require_any(
    Search* search, const int8_t* cells, Relation relation
) noexcept nogil:
    """From now on some cell that `cells` knows must have, or else must lack, that value.

    False if none can.
    """
    cdef int width = search.board.side[1].lines, cell, literal
    cdef bint may, is_settled, wants_match = relation == MATCH
    backtrack(search, 0)
    search.learnt.count = 0
    for cell in range(search.board.side[0].lines * width):
        if cells[cell] == UNKNOWN:
            continue
        may = 0 <= cells[cell] < search.board.values and has_bit(
            mask_of(search.board.side[0].line + cell // width, cells[cell]), cell % width
        )
        is_settled = not may or search.first_literal[cell] == search.first_literal[cell + 1]
        if is_settled:
            if may == wants_match:
                return True
            continue
        literal = removal_of(search, cell, cells[cell])
        if wants_match:
            literal ^= 1
        if search.truth[literal] > 0:
            return True
        if search.truth[literal] == 0:
            push(&search.learnt, literal)
            search.variable[literal >> 1].phase = literal & 1
    if search.learnt.count == 1:
        assign(search, search.learnt.item[0], UNCAUSED, 0)
    elif search.learnt.count:
        add_clause(search, &search.learnt, PERMANENT)
    return search.learnt.count > 0


cdef inline bint resolve_conflict(Search* search) noexcept nogil:
    """False if the conflict leaves no solution."""
    cdef Account* account = &search.schedule.account[<int>search.schedule.mode]
    cdef int deepest = 0, i
    search.conflicts += 1
    search.other_work += CONFLICT_WORK
    if search.level:
        account.deepest = max(account.deepest, search.level_start[search.level - 1])
    if search.conflicts == search.most_conflicts:
        search.job.stopped = OVER_BUDGET
    check_clause(search, &search.conflict, NONE)
    for i in range(search.conflict.count):
        deepest = max(deepest, search.variable[search.conflict.item[i] >> 1].level)
    backtrack(search, deepest)
    if deepest <= search.floor:
        return flip_last_guess(search)
    analyze(search)
    minimize(search)
    check_learnt(search)
    adopt(search, False)
    decay(&search.activity)
    if search.restless or is_crowded(&search.clauses):
        forget_clauses(search, 0)
    return True


cdef inline void consider_order_encoding(Search* search) noexcept nogil:
    """Adds the order encoding if it is due. That needs a settled board with no guess on it, so
    this comes after a restart."""
    search.has_restarted = False
    if not has_order_encoding(search) and search.conflicts >= search.next_order_encoding:
        search.next_order_encoding = search.conflicts + search.conflicts // 2
        add_order_encoding(search)


cdef inline Status decide(Search* search) noexcept nogil:
    """Guesses, unless it is annealing. IMPOSSIBLE is a conflict that probing met."""
    cdef Probed probed = NOTHING
    keep_schedule(search)
    if search.schedule.mode == ANNEALING:
        anneal(search)
        return DONE
    if search.schedule.mode == PROBING:
        probed = probe_and_guess(search)
    if probed == NOTHING:
        guess(search)
    return IMPOSSIBLE if probed == FAILED else DONE


cdef inline int64_t handicapped_work(const Search* search, int64_t head_start) noexcept nogil:
    """This is the work that counts in a race; see portfolio.pxd. Only the first racer has no
    `head_start` to make up."""
    return work_of(search) + (head_start + work_of(search) // HANDICAP if head_start else 0)


cdef inline Status find_solution(
    Search* search, const int64_t* most_work, int64_t head_start
) noexcept nogil:
    """Leaves a solution on the board. Once its `handicapped_work` passes the most, which another
    thread may lower, it returns PAUSED and can go on later. Any other outcome ends the search."""
    cdef Status status = DONE
    while not spend(search.job, 200 + search.activity.buckets):
        if not status and handicapped_work(search, head_start) > load_shared(most_work):
            return PAUSED
        status = status or propagate(search)
        if search.job.stopped:
            break
        if status:
            if not resolve_conflict(search):
                return IMPOSSIBLE
            status = DONE
        elif search.trail.count == search.variables:
            search.solutions += 1
            return DONE
        elif search.level > search.floor and is_restart_due(search):
            backtrack(search, search.floor)
            search.has_restarted = search.floor == 0
        elif search.has_restarted and search.level == 0:
            consider_order_encoding(search)
        else:
            status = decide(search)
    return search.job.stopped
