# Checks clues, and converts them between Python values and the kernels' blocks.
#
# Uses values/containers.pxi, values/jobs.pxi.

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.number cimport PyIndex_Check, PyNumber_Index
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from fastnono._base.errors import InvalidInput, LimitExceeded, NotAnInteger, show

from fastnono._base.thresholds cimport BLOCKS_UNCHECKED
from fastnono._kernel.bits cimport highest_bit
from fastnono._kernel.clue cimport NO_FAULT, finish_clue, open_clue, put_block
from fastnono._kernel.job cimport Job, release, spend, spend_on_round
from fastnono._kernel.limits cimport MAX_COLOR, MAX_LENGTH, MAX_SPARSE_LENGTH, TOO_LONG
from fastnono._kernel.line cimport Block, Line


cdef inline int clamped(number) except? -2:
    """Moves an int into the range from -1 to TOO_LONG."""
    cdef int overflow
    cdef long value = PyLong_AsLongAndOverflow(number, &overflow)
    return TOO_LONG if overflow > 0 else max(-1, min(value, TOO_LONG))


cdef object as_int_if_whole(number):
    is_float = hasattr(number, "is_integer") and not PyIndex_Check(number)
    return int(number) if is_float and number.is_integer() else number


cdef tuple as_pair(block, Py_ssize_t j):
    """Block j of a clue as (length, color), in plain ints. A length may still be below 1."""
    size, color = block, 1
    if type(block) is range:
        raise NotAnInteger(f"block {j} of the clue is {block}, but a block has one length")
    if is_sequence(block) and getattr(block, "ndim", 1) and len(block) == 2:
        size, color = block
    size, color = as_int_if_whole(size), as_int_if_whole(color)
    for number in (size, color):
        if type(number) is bool or not PyIndex_Check(number) or getattr(number, "ndim", 0):
            raise NotAnInteger(
                f"block {j} of the clue is {show(block)}, "
                "but a block is an integer or a (length, color) pair of them"
            )
    size, color = int(PyNumber_Index(size)), int(PyNumber_Index(color))
    if size == 0 == color:  # padding, in a table of pairs
        color = 1
    if color < 1:
        raise InvalidInput(f"block {j} of the clue has colour {show(color)}; colours start at 1")
    if color > MAX_COLOR:
        raise LimitExceeded(
            f"block {j} of the clue has colour {show(color)}, past the limit of {MAX_COLOR}",
            limit=MAX_COLOR,
        )
    return size, color


cdef int read_block(Line* line, int j, value) except -1:
    if type(value) is tuple and len(<tuple>value) == 2:
        size, color = <tuple>value
        if type(size) is int and type(color) is int and 0 < clamped(color) <= MAX_COLOR:
            put_block(line, j, clamped(size), color)
            return 0
    size, color = as_pair(value, j)
    put_block(line, j, clamped(size), color)
    return 0


cdef int check_blocks(Py_ssize_t blocks) except -1:
    if blocks > MAX_LENGTH:
        raise LimitExceeded(
            f"a clue of {blocks} blocks is past the limit of {MAX_LENGTH}", limit=MAX_LENGTH
        )
    return 0


cdef inline object as_list_or_tuple(clue):
    if is_list_or_tuple(clue):
        return clue
    if not is_sequence(clue):
        raise TypeError(f"a clue is a sequence of blocks such as [2, 1], not {show(clue)}")
    check_blocks(len(clue))
    clue = containers().as_vector(clue, "a clue", masked=0)
    return clue.tolist() if hasattr(clue, "tolist") else list(clue)


cdef inline bint read_lengths(Block* block, clue, int blocks) except -1:
    """The fast path for the usual clue: plain ints from 1, whose blocks fit some line.

    Without it the benchmark of `solve_masks` is a tenth slower.
    """
    cdef bint is_list = type(clue) is list
    cdef long size, offset = 0
    cdef int j
    for j in range(blocks):
        value = (<list>clue)[j] if is_list else (<tuple>clue)[j]
        size = clamped(value) if type(value) is int else 0
        if size < 1 or offset + size > MAX_LENGTH:
            return False
        block[j].size, block[j].offset, block[j].doublings = size, offset, highest_bit(size)
        block[j].color = block[j].gap = 1
        offset += size + 1
    block[blocks - 1].gap = 0
    block[blocks].offset = offset - 1
    return True


cdef int read_clue(Job* job, Line* line, clue) except -1:
    """Gives the line its blocks and values. Sizes are capped at TOO_LONG."""
    clue = as_list_or_tuple(clue)
    cdef Py_ssize_t j, blocks = len(clue)
    cdef bint is_list = type(clue) is list
    if not open_clue(job, line, blocks):
        check_blocks(blocks)
        raise_for(job, job.stopped)
    if 0 < blocks <= BLOCKS_UNCHECKED and read_lengths(line.block, clue, blocks):
        line.values = 2
        return 0
    for j in range(blocks):
        value = (<list>clue)[j] if is_list else (<tuple>clue)[j]
        if type(value) is int:
            put_block(line, j, clamped(value), 1)
        else:
            read_block(line, j, value)
        if spend_on_round(job, j, 30):
            raise_for(job, job.stopped)
    j = finish_clue(line)
    if j != NO_FAULT:
        raise InvalidInput(
            f"block {j} of the clue is {show(clue[j])}, but a block needs at least 1 cell"
        )
    return 0


cdef list true_sizes(clue):
    """Lists the sizes of a checked clue, with none capped."""
    sizes = [as_pair(block, j)[0] for j, block in enumerate(as_list_or_tuple(clue))]
    return [size for size in sizes if size]


cdef int64_t true_offsets(const Line* line, clue, int64_t* offset) except -1:
    """Returns the cells that a checked clue needs, capped only past any line. Also writes each
    block's offset, unless `offset` is NULL."""
    cdef int64_t needed = 0, size, too_long = MAX_SPARSE_LENGTH + 1
    cdef list sizes = None
    cdef int j
    for j in range(line.blocks):
        size = line.block[j].size
        if size == TOO_LONG:
            sizes = sizes or true_sizes(clue)
            size = max(1, min(sizes[j], <object>too_long))
        needed = min(needed + size + line.block[j].gap, too_long)
        if offset:
            offset[j + 1] = needed
    return needed


cdef tuple clue_as_tuple(const Line* line, clue, bint paired):
    cdef int j
    cdef list blocks = [], sizes = None
    for j in range(line.blocks):
        size = line.block[j].size
        if line.block[j].size == TOO_LONG:
            sizes = sizes or true_sizes(clue)
            size = sizes[j]
        blocks.append((size, line.block[j].color) if paired else size)
    PyErr_CheckSignals()
    return tuple(blocks)


def pairs_of(clue):
    """Checks a clue, and returns it as a tuple of (length, color) pairs."""
    cdef Job job
    cdef Line line
    begin(&job)
    try:
        read_clue(&job, &line, clue)
        return clue_as_tuple(&line, clue, True)
    finally:
        release(&job)


def pack_clues(given, deadline=None):
    """Lays the blocks of some clues end to end as the kernels take them, each with its marker."""
    cdef list clues = [as_list_or_tuple(clue) for clue in given]
    cdef Py_ssize_t room = sum(map(len, clues)) + len(clues), used = 0
    cdef bytes packed = PyBytes_FromStringAndSize(NULL, room * sizeof(Block))
    cdef Block* blocks = <Block*>PyBytes_AS_STRING(packed)
    cdef Job job
    cdef Line line
    begin_until(&job, deadline)
    try:
        for clue in clues:
            read_clue(&job, &line, clue)
            if used + line.blocks >= room:
                raise RuntimeError("a clue grew while it was read")
            memcpy(blocks + used, line.block, (line.blocks + 1) * sizeof(Block))
            used += line.blocks + 1
            release(&job)
            raise_for(&job, spend(&job, 8 * line.blocks))
    finally:
        release(&job)
    return packed[:used * sizeof(Block)]


def parse_plain_clue(str text not None):
    """Reads the lengths in a text of short numbers, spaces, tabs and commas. Any other text gives
    None."""
    cdef list blocks = []
    cdef long size = -1
    cdef Py_UCS4 character
    for character in text:
        if "0" <= character <= "9" and size < MAX_LENGTH:
            size = 10 * max(size, 0) + (<int>character - ord("0"))
        elif character not in " \t,":
            return None
        elif size >= 0:
            blocks.append(size)
            size = -1
    if size >= 0:
        blocks.append(size)
    return tuple(blocks)
