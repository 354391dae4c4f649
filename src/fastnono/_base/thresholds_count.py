"""The thresholds of counting."""

from fastnono._base.thresholds import Shape

# Counting: which form a line is read into.
LONG_BLANK = 4096  # a longer blank or sparse line may not be worth its masks
CELLS_PER_ITEM = 512  # with a block or a known cell as often as this, masks cost no more
MASKED_LENGTH = 2**24  # the limit on cells; a longer line is held as a sparse one
BATCHED_CELLS = 4096  # `count_many` leaves a longer line to `count`, which may hold it sparse

# Counting: short and light lines.
WORD_BINOMIALS = 67  # comb(67, 33) is the last central binomial that fits a word
WORD_BITS = 64  # a count with fewer bits is its own remainder, and needs no limbs
LANES_FROM = 40  # cells; a shorter line is counted sooner than it is put in a vector lane
LANE_CELLS = 126  # the most that the lanes of short lines hold
QUEUED_LINES = Shape(64, tiny=4)  # short ones that wait, so that lanes get lines of like length
LINE_STEPS = 200  # that `count_many` spends on reading a line, towards its next poll
SMALL_TABLE = 2048  # up to so many blocks times shifts, planning costs more than it saves
LIGHT_AREA = 2**18  # up to here, comparing methods costs more than it can save
BYTES_PER_AREA = Shape(512, tiny=512)  # more than a light piece's exact count can take

# Counting: threads.
THREADS_PER_CORE = 1  # more would only wait for each other; tests raise it
NAP_MICROSECONDS = 2000  # after so long, a sleeping thread looks whether it must stop
SPIN_SECONDS = 1e-5  # a shorter wait for the stage in front costs less than falling asleep
AREA_PER_THREAD = 2**20  # of a wavefront; less is swept sooner than a thread starts
SHIFTS_PER_THREAD = 2048  # of its layer; closer strips would often run into each other
HOP_NUMBERS_PER_THREAD = 512  # the same, for stages of hops
PRODUCTS_PER_THREAD = 2**20  # of limbs, where exact sweeps meet; fewer are not worth a thread

# Counting: the methods in machine words.
CELLS_PER_KNOWN = 16  # with fewer for each known cell, a piece is not worth listing as sparse,
AREA_PER_ITEM = 400  # nor with less area than this for each block and known cell
FAVOUR_WAVEFRONT = 1.0  # divides the method's cost, so that a test can force it
FAVOUR_CONVOLUTION = 1.0  # the same
FAVOUR_TRANSFER = 1.0  # the same
TWO_ENDED = 384  # with fewer blocks, two halves would leave the wavefront's lanes idle
STRIP_REGISTERS = Shape(12, tiny=1)  # that hold a diagonal; AVX2 has just four more for the rest
DOUBLE_RANGE = 2044  # the binary exponents of normal doubles, within which a strip shares a scale
FEWEST_STEPS = 8  # that are worth a common scale
SWEPT_BASE = 256  # a convolution's sweep has a shift for each block, and so many more
JUMP_PER_BLOCK = 2  # a convolution sweeps over fewer shifts than so many for each block,
JUMP_BASE = 192  # plus these, since a jump would cost more
MOST_SWEPT = 8192  # shifts in one of its sweeps, whose layer then stays in the cache
STATES_PER_POLL = 2**14  # of a transfer matrix, between looks at the clock
TRIAL_DIVISORS = 2**16  # a modulus is tried at least this far for primes

# Counting: exact numbers.
DIGIT_SHIFTS = Shape(20, tiny=2)  # in a tile of the carry-save sweep
DIGIT_STRIP = Shape(60, tiny=2)  # blocks that cross a tile while it is in the cache
DIGIT_GROUP = Shape(5, tiny=2)  # blocks whose totals, two vectors each, stay in registers
BLOCKS_PER_REPORT = 240  # of that sweep's progress, in whole strips
HOP_REACH = 48  # cells; the entries of a longer hop seldom fit one slice
LONGEST_HOP = 1000  # cells; the lower slices of a row must add up to less than 2**30
TOP_SLICE_BITS = Shape(30, tiny=3)  # of a row's sum, which times a digit must stay below 2**62
SLICE_BITS = Shape(20, tiny=1)  # of each entry in a lower slice
HOPS_PER_STAGE = Shape(8, tiny=2)  # that pass over the numbers while they are in the cache
HOP_VECTORS = Shape(4, tiny=2)  # of digits whose sums, two vectors each, stay in registers
PRIMES_AT_ONCE = 512  # that share the matrices; more would no longer fit the first cache
PRIMES_PER_TASK = 128  # the same on an executor, where a task that has begun cannot be stopped
MEASURED_BITS = 256  # where a count may have more, its true size is worth a pass to save primes
FAVOUR_CARRY_SAVE = 1.0  # divides the way's cost, so that a test can force it
FAVOUR_HOPS = 1.0  # the same
FAVOUR_PRIME_HOPS = 1.0  # the same
FAVOUR_SERIES = 1.0  # the same
SMALL_BITS = 30_000  # up to here, Python's own integers take less time than importing gmpy2
QUICK_BITS = 2**20  # up to here, GMP takes a few milliseconds, and may keep the GIL
COMB_FACTORS = 2048  # GMP's binomial is quadratic in more factors than this,
COMB_RATIO = 16  # unless they are more than this part of the top number, and it sieves
FEW_FACTORS = 48  # a binomial of fewer is as quick to work out afresh as from its neighbour
FACTORS_PER_STEP = 8  # and so many more for each block or cell by which that neighbour differs
TASK_NANOSECONDS = 5e7  # of remainders, that are worth a trip to another process
SERIES_BLOCKS = 2048  # before the window, whose terms a series holds at once
SERIES_BITS = 10_000  # the least in a batch of its terms
SERIES_STEPS = 16  # so many are joined before their numbers are worth converting for GMP
BINOMIAL_BIT_NS = 20.0  # of a large binomial, roughly; it only shares out threads and progress

# Counting: the table of costs, in nanoseconds. `python -m bench.costs` fits it again.
SCALAR_BLOCK_NS = 20.0  # for each block of the recurrence a number at a time,
SCALAR_STATE_NS = 1.1  # and for each of its shifts
SWEEP_NS = 800.0  # to set up a wavefront,
SWEEP_BLOCK_NS = 25.0  # for each of its blocks,
STRIP_STEP_NS = 6.0  # and for each step of a strip
MASKED_CELL_NS = 0.1  # to make masks of a sparse line
JUMP_NS = 500.0  # to set up a convolution's jump,
JUMP_BLOCK_NS = 60.0  # for each of its blocks,
MODULAR_PAIR_NS = 0.4  # and for each pair of them: in remainders,
SCALED_PAIR_NS = 1.5  # or in floating point
NEAR_CELL_NS = 20.0  # for a known cell that shares the sweeps of the one before
TRIAL_DIVISION_NS = 100_000.0  # for a transfer matrix to find the small primes of a modulus
MODULAR_FLANK_NS = 100.0  # for each of its states on the flanks: in remainders,
SCALED_FLANK_NS = 20.0  # or in floating point
WINDOW_CELL_NS = 20.0  # for each cell of its window,
MODULAR_STATE_NS = 1.2  # and for each state at that cell: in remainders,
SCALED_STATE_NS = 3.0  # or in floating point
CARRY_STATE_NS = 0.6  # for each block and shift of the carry-save sweep,
CARRY_BIT_NS = 0.00056  # and for each bit of the longer half's numbers there
FRESH_BYTE_NS = 0.5  # of a table, which the system must first clear
HOP_NUMBER_NS = 27.0  # for each number that a hop works out,
ENTRY_STEP_NS = 0.085  # for each step of the recurrence that makes its row of the matrix,
DIGIT_PRODUCT_NS = 0.028  # and for each product of an entry and a digit,
PRIME_PRODUCT_NS = 0.04  # or a remainder
LIMB_PRODUCT_NS = 0.5  # where the exact sweeps meet
SERIES_PAIR_NS = 1500.0  # for each state of a series and each crossing that it can reach,
SERIES_SOURCE_NS = 250.0  # and for each term that the state holds
SERIES_TERM_NS = 3000.0  # for each term of the sum,
SERIES_BIT_NS = 80.0  # and for each bit of the ratios between them
