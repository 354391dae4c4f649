# The functions that capi.pxd and include/fastnono.h declare. capi.py hands them out, and
# library/functions.pyx builds them without Python.
# Uses values/jobs.pxi, values/levels.pxi.

from cpython.pycapsule cimport PyCapsule_GetName, PyCapsule_GetPointer
from libc.math cimport INFINITY
from libc.stdint cimport int8_t, int32_t, int64_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memmove, memset

from fastnono._kernel.clue cimport NO_FAULT, finish_clue, open_clue, put_block
from fastnono._kernel.count.arithmetic cimport MODULAR
from fastnono._kernel.count.plan cimport count_line, count_word
from fastnono._kernel.count.product cimport Product, begin_product
from fastnono._kernel.grid.interface cimport BY_LINES, Puzzle, Solving
from fastnono._kernel.host cimport is_host_ready
from fastnono._kernel.job cimport (
    DONE, IMPOSSIBLE, OVER_LIMIT, TIMED_OUT, Job, Status, allocate, now, release
)
from fastnono._kernel.limits cimport MAX_LENGTH, MAX_SIDE
from fastnono._kernel.line cimport UNKNOWN, Block, Line, open_line, store_cells
from fastnono._kernel.listing.stepper cimport Stepper, next_placement, open_stepper
from fastnono._kernel.solve.deduce cimport LINE_LOGIC
from fastnono._kernel.solve.lone cimport deduce_in_place
from fastnono._kernel.solve.sets cimport open_sets, store_sets
from fastnono.capi cimport (
    FASTNONO_INTERNAL, FASTNONO_INVALID, FASTNONO_LIMIT, FASTNONO_NO_MEMORY, FASTNONO_NO_PLACEMENT,
    FASTNONO_OK, FASTNONO_OVERFLOW, FASTNONO_TIMEOUT
)


def address_in(capsule):
    """Returns the address of the function that a capsule holds."""
    return <size_t>PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule))


cdef int code_of(Status status) noexcept nogil:
    if status == DONE:
        return FASTNONO_OK
    if status == IMPOSSIBLE:
        return FASTNONO_NO_PLACEMENT
    if status == TIMED_OUT:
        return FASTNONO_TIMEOUT
    if status == OVER_LIMIT:
        return FASTNONO_LIMIT
    return FASTNONO_NO_MEMORY


cdef bint begin_call(Job* job) noexcept nogil:
    """Opens a job that hears no signals, and says whether the kernels may be used."""
    cdef bint is_ready = is_host_ready()
    begin(job)
    job.next_signals = INFINITY
    return is_ready


cdef bint are_cells(const int8_t* cells, int count) noexcept nogil:
    """Says whether each is unknown, empty or a colour."""
    cdef int8_t least = 0
    cdef int i
    for i in range(count):
        least = min(least, cells[i])
    return least >= UNKNOWN


cdef int take_line(
    Job* job, Line* line, const int32_t* sizes, const int8_t* colors, int32_t blocks,
    const int8_t* cells, int32_t length,
) noexcept nogil:
    """Checks a caller's clue and cells, and copies them. It opens the job, whatever it returns."""
    cdef int i
    if not begin_call(job):
        return FASTNONO_INVALID
    if blocks < 0 or length < 0 or (blocks and sizes == NULL):
        return FASTNONO_INVALID
    if blocks > MAX_LENGTH or length > MAX_LENGTH:
        return FASTNONO_LIMIT
    if cells and not are_cells(cells, length):
        return FASTNONO_INVALID
    if not open_clue(job, line, blocks):
        return code_of(job.stopped)
    for i in range(blocks):
        put_block(line, i, sizes[i], colors[i] if colors else 1)
    if finish_clue(line) != NO_FAULT or line.blocks != blocks:  # callers count on every block
        return FASTNONO_INVALID
    return code_of(open_line(job, line, length, cells))


cdef api int fastnono_solve_line(
    const int32_t* sizes, const int8_t* colors, int32_t blocks, int8_t* cells, int32_t length
) noexcept nogil:
    cdef Job job
    cdef Line line
    cdef int code
    if cells == NULL and length:
        return FASTNONO_INVALID
    code = take_line(&job, &line, sizes, colors, blocks, cells, length)
    if code == FASTNONO_OK:
        code = code_of(deduce_in_place(&job, &line, LINE_LOGIC, &level.kernels.lines))
    if code == FASTNONO_OK:
        store_cells(&line, cells)
    release(&job)
    return code


cdef api int fastnono_solve_sets(
    const int32_t* sizes, const int8_t* colors, int32_t blocks, uint64_t* cells, int32_t length
) noexcept nogil:
    cdef Job job
    cdef Line line
    cdef int code
    if cells == NULL and length:
        return FASTNONO_INVALID
    code = take_line(&job, &line, sizes, colors, blocks, NULL, length)
    if code == FASTNONO_OK and line.values > 64:  # a set is one word
        code = FASTNONO_LIMIT
    if code == FASTNONO_OK:
        code = code_of(open_sets(&job, &line, length, cells, 1))
    if code == FASTNONO_OK:
        code = code_of(deduce_in_place(&job, &line, LINE_LOGIC, &level.kernels.lines))
    if code == FASTNONO_OK:
        store_sets(&job, &line, cells, 1)
    release(&job)
    return code


cdef api int fastnono_count(
    const int32_t* sizes, const int8_t* colors, int32_t blocks, const int8_t* cells, int32_t length,
    uint64_t modulus, uint64_t* count,
) noexcept nogil:
    cdef Job job
    cdef Line line
    cdef Product product
    cdef int code
    if not count:
        return FASTNONO_INVALID
    code = take_line(&job, &line, sizes, colors, blocks, cells, length)
    if code == FASTNONO_OK and modulus:
        begin_product(&product, MODULAR, modulus)
        count_line(&job, &product, &line, &level.kernels)
        count[0] = product.word
    elif code == FASTNONO_OK and not count_word(&job, &line, &level.kernels, count):
        code = FASTNONO_OVERFLOW
    release(&job)
    return code_of(job.stopped) if job.stopped else code


cdef api int fastnono_placements_open(
    const int32_t* sizes, const int8_t* colors, int32_t blocks, const int8_t* cells, int32_t length,
    void** placements,
) noexcept nogil:
    cdef Stepper* stepper
    cdef int code
    if not placements:
        return FASTNONO_INVALID
    stepper = <Stepper*>malloc(sizeof(Stepper))
    placements[0] = stepper
    if not stepper:
        return FASTNONO_NO_MEMORY
    code = take_line(&stepper.job, &stepper.line, sizes, colors, blocks, cells, length)
    if code == FASTNONO_OK:
        code = code_of(open_stepper(stepper))
    if code != FASTNONO_OK:
        fastnono_placements_close(stepper)
        placements[0] = NULL
    return code


cdef api int fastnono_placements_next(
    void* placements, int32_t* starts, uint64_t* mask
) noexcept nogil:
    if not placements:
        return FASTNONO_INVALID
    if next_placement(<Stepper*>placements, starts, mask):
        return FASTNONO_OK
    return FASTNONO_NO_PLACEMENT


cdef api void fastnono_placements_close(void* placements) noexcept nogil:
    if placements:
        release(&(<Stepper*>placements).job)
        free(placements)


cdef int pack_grid(
    Block* packed, int lines, const int32_t* first, const int32_t* sizes, const int8_t* colors
) noexcept nogil:
    """Checks a caller's clues, and lays them end to end as a `Puzzle` has them."""
    cdef Line line
    cdef int i, j
    for i in range(lines):
        line.block, line.blocks = packed, first[i + 1] - first[i]
        for j in range(line.blocks):
            put_block(&line, j, sizes[first[i] + j], colors[first[i] + j] if colors else 1)
        if finish_clue(&line) != NO_FAULT:
            return FASTNONO_INVALID
        memmove(packed, line.block, (line.blocks + 1) * sizeof(Block))  # over any padding
        packed += line.blocks + 1
    return FASTNONO_OK


cdef int solve_packed(
    Solving* solving, int8_t* cells, int64_t wanted, int64_t* found
) noexcept nogil:
    """Looks for so many solutions, and leaves the first in `cells`."""
    cdef size_t area = solving.puzzle.width * solving.puzzle.height
    cdef int8_t* kept[2]
    kept[0] = <int8_t*>allocate(&solving.job, 2, area)
    if solving.job.stopped:
        return code_of(solving.job.stopped)
    kept[1] = kept[0] + area
    level.grids.deduce(solving, BY_LINES)
    found[0] = level.grids.find_solutions(solving, wanted, kept, 2)
    if solving.is_wrong:
        return FASTNONO_INTERNAL
    if found[0]:
        memcpy(cells, kept[0], area)
    if found[0] and solving.status == IMPOSSIBLE:  # there are no further ones
        return FASTNONO_OK
    return code_of(solving.status)


cdef int take_grid(
    Solving* solving, int32_t height, int32_t width, const int32_t* first, const int32_t* sizes,
    const int8_t* colors, const int8_t* cells,
) noexcept nogil:
    """Checks a caller's puzzle, and copies its clues. `close_grid` follows, whatever it returns."""
    cdef Block* packed
    cdef int lines, i
    memset(solving, 0, sizeof(Solving))
    if not begin_call(&solving.job):
        return FASTNONO_INVALID
    if height < 1 or width < 1 or first == NULL or cells == NULL or first[0] < 0:
        return FASTNONO_INVALID
    if height > MAX_SIDE or width > MAX_SIDE:
        return FASTNONO_LIMIT
    lines = height + width
    for i in range(lines):
        if first[i + 1] < first[i] or (first[i + 1] > first[i] and sizes == NULL):
            return FASTNONO_INVALID
    if not are_cells(cells, height * width):
        return FASTNONO_INVALID
    packed = <Block*>allocate(
        &solving.job, <uint64_t>first[lines] - first[0] + lines, sizeof(Block)
    )
    if not packed:
        return code_of(solving.job.stopped)
    solving.puzzle = Puzzle(clues=packed, givens=cells, width=width, height=height)
    return pack_grid(packed, lines, first, sizes, colors)


cdef void close_grid(Solving* solving) noexcept nogil:
    if is_host_ready():  # or else there are no kernels, and nothing to free
        level.grids.close(solving)


cdef api int fastnono_propagate(
    int32_t height, int32_t width, const int32_t* first, const int32_t* sizes, const int8_t* colors,
    int8_t* cells,
) noexcept nogil:
    cdef Solving solving
    cdef int code = take_grid(&solving, height, width, first, sizes, colors, cells)
    if code == FASTNONO_OK:
        level.grids.deduce(&solving, BY_LINES)
        code = code_of(solving.status)
    if code == FASTNONO_OK:
        level.grids.store(&solving, cells)
    close_grid(&solving)
    return code


cdef api int fastnono_solve(
    int32_t height, int32_t width, const int32_t* first, const int32_t* sizes, const int8_t* colors,
    int8_t* cells, int64_t wanted, double seconds, int64_t* found,
) noexcept nogil:
    cdef Solving solving
    cdef double deadline = now() + seconds if seconds else INFINITY
    cdef int64_t solutions = 0
    cdef int code = FASTNONO_INVALID
    if wanted >= 1 and seconds >= 0:
        code = take_grid(&solving, height, width, first, sizes, colors, cells)
        if code == FASTNONO_OK:
            solving.job.deadline = deadline
            code = solve_packed(&solving, cells, wanted, &solutions)
        close_grid(&solving)
    if found:
        found[0] = solutions
    return code
