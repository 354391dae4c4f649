"""The thresholds of counting."""

from fastnono._base.thresholds import Shape

# Counting: which form a line is read into.
LONG_BLANK = 4096  # a longer blank line is not worth its masks
CELLS_PER_ITEM = 512  # with a block or a known cell as often as this, masks cost no more
MASKED_LENGTH = 2**24  # the limit on cells; a longer line is held as a sparse one
BATCHED_CELLS = 4096  # `count_many` leaves a longer line to `count`, which may hold it sparse

# Counting: short and light lines.
WORD_BINOMIALS = 67  # comb(67, 33) is the last central binomial that fits a word
WORD_BITS = 64  # a count with fewer bits is its own remainder, and needs no limbs
LANES_FROM = 40  # cells; a shorter line is counted sooner than it is put in a vector lane
LANE_CELLS = 126  # the most that the lanes of short lines hold
QUEUED_LINES = Shape(64, tiny=4)  # short ones that wait, so that lanes get lines of like length
SMALL_TABLE = 2048  # up to so many blocks times shifts, planning costs more than it saves
LIGHT_AREA = 2**18  # up to here, comparing methods costs more than it can save

# Counting: the methods in machine words.
CELLS_PER_KNOWN = 16  # with fewer for each known cell, a piece is not worth listing as sparse,
AREA_PER_ITEM = 400  # nor with less area than this for each block and known cell
FAVOUR_WAVEFRONT = 1.0  # divides the method's cost, so that a test can force it
FAVOUR_CONVOLUTION = 1.0  # the same
FAVOUR_TRANSFER = 1.0  # the same
TWO_ENDED = 384  # with fewer blocks, two halves would leave the wavefront's lanes idle
BLOCKS_PER_REPORT = 960  # of progress: whole strips, in any arithmetic and on any level
STRIP_REGISTERS = Shape(12, tiny=1)  # that hold a diagonal; AVX2 has just four more for the rest
DOUBLE_RANGE = 2044  # the binary exponents of normal doubles, within which a strip shares a scale
FEWEST_STEPS = 8  # that are worth a common scale
JUMP_PER_BLOCK = 2  # a convolution sweeps over fewer shifts than so many for each block,
JUMP_BASE = 192  # plus these, since a jump would cost more
MOST_SWEPT = 8192  # shifts in one of its sweeps, whose layer then stays in the cache
STATES_PER_POLL = 2**14  # of a transfer matrix, between looks at the clock
TRIAL_DIVISORS = 2**16  # a modulus is tried at least this far for primes

# Counting: exact numbers.
DIGIT_SHIFTS = Shape(20, tiny=2)  # in a tile of the carry-save sweep
DIGIT_STRIP = Shape(60, tiny=2)  # blocks that cross a tile while it is in the cache
DIGIT_GROUP = Shape(5, tiny=2)  # blocks whose totals, two vectors each, stay in registers
SMALL_BITS = 30_000  # up to here, Python's own integers take less time than importing gmpy2
QUICK_BITS = 2**20  # up to here, GMP takes a few milliseconds, and may keep the GIL
FEW_FACTORS = 48  # a binomial of fewer is as quick to work out afresh as from its neighbour
FLOOR_REACH = 128  # shifts to either side, for a count that is surely no larger than the true one
TASK_NANOSECONDS = 5e7  # of remainders, that are worth a trip to another process
SERIES_BLOCKS = 2048  # before the window, whose terms a series holds at once
SERIES_BITS = 10_000  # the least in a batch of its terms
SERIES_STEPS = 16  # so many are joined before their numbers are worth converting for GMP
