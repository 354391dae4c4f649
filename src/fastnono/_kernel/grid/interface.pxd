# What the kernels for grids are asked, and what they answer. They are built once for each CPU
# level, so their callers reach them through level.pxd, and know only these types.

from libc.stdint cimport int8_t, int32_t, int64_t, uint64_t

from fastnono._kernel.job cimport Job, Status
from fastnono._kernel.limits cimport SIDE_WORDS
from fastnono._kernel.line cimport Block


cdef enum Deduction:
    BY_OVERLAP
    BY_LINES
    BY_PROBING

cdef enum Relation:
    DIFFERENCE
    MATCH

cdef enum RulingOut:
    BY_A_CLAUSE     # which leaves the search free
    BY_FLIPPING     # which takes no memory, but then it can only go on listing


cdef struct Puzzle:
    const Block* clues      # packed: the rows and then the columns
    const int8_t* givens    # row by row, or NULL
    int width
    int height


cdef struct Solving:
    # One puzzle as it is being solved. Its owner zeroes it, and sets the first group of fields.
    Job job
    Puzzle puzzle
    uint64_t muted[2][SIDE_WORDS]   # the rows and the columns that propagation does without
    int64_t most_conflicts          # unless 0, reaching it stops the job
    int variant                     # searches that differ in this take different paths
    int64_t head_start              # of the first racer over this one, in work
    const int8_t* known_solution    # for search/check.pxd; may be NULL
    bint restless                   # for tests: restart and forget at every chance

    Status status           # once it is not DONE, it stays
    bint is_complete        # whether every cell is known
    bint is_wrong           # whether a solution failed verification, which would be a bug
    int failed_side         # with `failed_line`, the line to blame for a contradiction; or -1
    int failed_line
    int sweeps              # that propagation needed
    int64_t lines
    int64_t guesses
    int64_t conflicts
    void* solver            # the kernels' own


cdef struct Refutation:
    int cell        # -1 if there is none
    int value       # the one that survives
    int side        # with `line`, where the last of the others failed
    int line
    int64_t lines   # solved on the way to all the failures


cdef struct Change:
    # Of one cell of a picture.
    int32_t cell
    int32_t value
    int32_t left_open   # the result


cdef struct GridKernels:
    # search/solver.pxd and grid/repair.pxd say what they do.
    void (*deduce)(Solving*, Deduction) noexcept nogil
    void (*store)(const Solving*, int8_t* cells) noexcept nogil
    void (*refute)(Solving*, Refutation*) noexcept nogil
    int64_t (*find_solutions)(Solving*, int64_t wanted, int8_t** kept, int keep) noexcept nogil
    void (*rule_out)(Solving*, RulingOut) noexcept nogil
    void (*require)(Solving*, const int8_t* cells, Relation) noexcept nogil
    void (*close)(Solving*) noexcept nogil
    Status (*try_changes)(
        Job*, const Puzzle*, const int8_t* picture, Deduction, bint roughly, Change*, int count
    ) noexcept nogil
