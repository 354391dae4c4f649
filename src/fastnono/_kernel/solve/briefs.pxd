# Reading a batch's clues as the briefs that vector lanes need. A clue of more than BRIEF_BLOCKS
# blocks takes several, one after another.

from libc.stdint cimport uint32_t, uint64_t

cimport fastnono._kernel.solve.lanes32 as lanes32
from fastnono._kernel.batch cimport Batched, Sizes, is_padding, sizes_at
from fastnono._kernel.bits cimport count_bits
from fastnono._kernel.line cimport BRIEF_BLOCKS, Brief, Line, slack_of, take_clue, write_brief
from fastnono._kernel.vectors cimport narrow_sizes


cdef inline int lane_bits(int length) noexcept nogil:
    """A lane shifts by a block's size, which must therefore be less than this."""
    return lanes32.BITS if length <= lanes32.MAX_CELLS else 64


cdef inline bint briefs_from_table(Sizes row, int length, Brief* briefs, int count) noexcept nogil:
    """Returns whether the clue is sound, and suits the lanes. No branch depends on its blocks."""
    cdef int columns = min(row.count, (length + 1) // 2), first, i  # no more blocks fit the line
    cdef bint suits = is_padding(row.size + columns, row.count - columns), may_go_on = True
    cdef uint64_t largest
    cdef uint32_t present
    for i in range(count):
        first = min(i * BRIEF_BLOCKS, columns)
        # No size has more bits than all of them together, which is what the lanes need to know.
        largest = narrow_sizes(
            <const uint64_t*>row.size + first, min(columns - first, <int>BRIEF_BLOCKS),
            briefs[i].size, &present,
        )
        briefs[i].blocks, briefs[i].largest = count_bits(present), largest
        suits &= largest < <uint64_t>lane_bits(length)
        suits &= present & (present + 1) == 0  # no 0 comes before a block
        suits &= may_go_on | (present == 0)  # nor in an earlier brief
        may_go_on = briefs[i].blocks == BRIEF_BLOCKS
    return suits


cdef inline bint briefs_from_blocks(const Line* line, Brief* briefs, int count) noexcept nogil:
    """Returns whether the clue suits the lanes."""
    cdef Line part = line[0]
    cdef int first, i
    if line.values > 2 or slack_of(line) < 0:
        return False
    for i in range(count):
        first = min(i * BRIEF_BLOCKS, line.blocks)
        part.block, part.blocks = line.block + first, min(line.blocks - first, <int>BRIEF_BLOCKS)
        write_brief(briefs + i, &part)
        if briefs[i].largest >= lane_bits(line.length):
            return False
    return True


cdef inline bint read_briefs(
    const Batched* batch, int i, int length, Brief* briefs, int count
) noexcept nogil:
    """Writes line i's clue to `count` briefs. Returns whether it is sound, and suits the lanes."""
    cdef Line line
    if batch.table:
        return briefs_from_table(sizes_at(batch, i), length, briefs, count)
    take_clue(&line, batch.clue[i])
    line.length = length
    return briefs_from_blocks(&line, briefs, count)
