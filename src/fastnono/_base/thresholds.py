"""Every size that switches a path, and every tuned number, with its reason.

Python reads them from here. For the kernels the build turns this table into C constants, which
Cython code cimports under this module's name.

No answer may depend on any of them. In the build with FASTNONO_SHRINK they are variables, and
tests/exhaustive sets them so low that tiny lines take the paths of huge ones.

The *area* of a line, or of a piece of one, is the pairs of a block and a shift that a pass visits.
A *step* is about a nanosecond of work.
"""


class Shape(int):
    """The size of an array or a tile, which can only be shrunk as it is compiled: to `tiny`."""

    tiny: int

    def __new__(cls, size: int, *, tiny: int) -> "Shape":
        shape = super().__new__(cls, size)
        shape.tiny = tiny
        return shape


# Jobs.
STEPS_PER_POLL = 50_000  # between looks at the clock, each of which takes about 25 steps
ROUNDS_AT_ONCE = Shape(4096, tiny=2)  # of a short loop, between calls to `spend`
POCKET_ROOM = 256  # words that a job has without the heap, which serve any short line
QUICK_STEPS = 4096  # less work than this is not worth letting go of the GIL

# Reading values.
BLOCKS_UNCHECKED = 65_535  # a longer clue is read by the loop that lets Ctrl-C through

# Finding the bands; see _kernel/solve/placing.pxi.
MOVES_PER_BLOCK = 2  # that mending from the left earns at each new block; most lines need fewer
FREE_MOVES = 2**14  # that its first turn starts with; more are wasted on long random lines
FIRST_PUSHES = 8  # blocks that the first turn from the right may push; it grows with each turn
FIT_REACH = 32  # cells that such a turn moves a block in search of a fit, for each of those

# Solving a line.
SHORT_LINE = 126  # the most cells that the one- and two-word kernels hold
SOLVED_TOGETHER = 2**18  # the area up to which pieces are not worth telling apart
WHOLE_TABLE = 2**18  # words; a larger table of layers is kept only at checkpoints
FULL_PASS_COST = 1.0  # for each unit of area; the costs below are measured against it

# Solving a line by leaps.
WIDEST_MARGIN = 16  # cells beside a known one; more steps cost more than a blank's blocks do
SHORTEST_LEAP = 64  # cells; a shorter blank is quicker to step over
FIRST_BLOCKS = 16  # to either side of the freest, which usually give a blank all its values
STEP_COST = 12  # for each word of states, in each of the forward passes and for each value
LEAP_COST = 5  # for each block, usually; it is 200 for the rare blank that needs them all

# Solving a line by witnesses.
FIRST_REACH = 48  # shifts to either side in the first ribbon, which then fits two words
HEAD_ROOM = 32  # shifts that the blocks stay short of even, since they can only be moved right
SHIFT_COST = 5  # of a ribbon, whose layers are too short for vector lanes
BLOCK_COST = 1000  # of a pass, for each block
MOVE_COST = 110  # of moving one block in a trial
TRIAL_COST = 4000  # of a trial, at least
RIBBON_SAVING = 2.5  # a ribbon may fail, so it should cost so many times less than what it saves
RIBBON_GAIN = 8  # a ribbon should leave so many times fewer values than the one before

# Batches.
PART_CELLS = 2**18  # so many cells, with their clues, stay in the cache while they are converted
FEWEST_CELLS = 32  # a shorter line counts as so many, for its clue and its place in the tables
PART_LINES = 1024  # in a part that is read from lists, whose lengths are not known beforehand
PARTS_PER_WORKER = 8  # at least, so that the threads finish close together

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

# Listing. Credit and prices are in bytes of the tables of tails; see _kernel/listing/tails.pxd.
MOST_TAILS = 16_384  # of the least width, in all the tables, so that the last stays in the cache
TURN_CREDIT = 1536  # that take about as long to write as a turn takes, if it is not the usual one
ROW_CREDIT = 4  # for each row of an array, before any is written
ANCHORED_FROM = 64  # blocks; with fewer, bands are too narrow for an anchor to repay its new tables
FIRST_FREE_BLOCKS = 10  # after the first anchor; fewer would be used up within the first chunk
ANCHOR_GROWTH = 0.125  # of the free blocks, by which an anchor moves further back than it must
MASKS_AT_ONCE = Shape(512, tiny=2)  # that are turned into cells while in the cache
MOST_PAIRS = 4096  # of a start and a length, that an iterator of spans keeps for reuse
FILL_STEPS = 2**18  # of filling an array, between looks for signals

# Checkpoints, for indices, samples and probabilities.
ONE_REGION_AREA = 2**16  # up to here, a piece's odds are worked out whole, with no checkpoints
WIDEST_STRIP = 96  # of the wavefront in doubles; a spacing is whole strips on any level
CHECKPOINT_BYTES = 64_000_000  # past this, wider spacing saves more than its larger regions cost
SHELF_WORDS = 2**13  # of exact numbers that are allocated at once

# Corridors, for samples and probabilities.
CORRIDOR_AREA_SHARE = 0.5  # of a piece's area; a larger one is not worth the risk of a second sweep
CORRIDOR_STRIP = 32  # blocks that share an edge, since each edge takes a bisection
CORRIDOR_MARGIN = 52  # bits by which the bounds on paths are loose, at about a million cells
BITS_PER_KNOWN = 4  # by which a known cell is guessed to cut the count

# Indices.
ENDINGS_FROM = 2**16  # blocks times cells; in a smaller line, the whole is as quick as an ending
TABLE_PER_USE = 2**23  # bytes of a whole table that one more index is worth
INDEXED_TOGETHER = 2**15  # the area up to which pieces share a table
WHOLE_INDEX_BYTES = 2**23  # up to here, a piece's table keeps every node
MOST_INDEX_BYTES = 1e18  # of checkpoints, whatever the limit; a test lowers it to force bisection
BISECTION_NANOSECONDS = 1e12  # that one index may take by counting alone

# Samples.
SAMPLED_TOGETHER = 2**12  # the area up to which pieces are not worth telling apart
SHIFTS_AT_ONCE = 2**22  # of all the samples that share one pass
DENSE_CHOICE = 32  # numbers for each one chosen, up to which going through them all beats sorting
FIRST_TRIALS = 0.125  # of a traceback's cost, that rejection may spend before its first success
SAMPLED_OUTSIDE = 1e-20  # the share of paths outside a corridor: far below the rounding of odds
WIDEST_WINDOW = 1024  # cells; its table takes 16 bytes times their square
MOST_STATES = 2**22  # for a window, each of which takes 66 bytes
FAVOUR_STRETCHES = 1.0  # divides the sampler's cost, so that a test can force it
FAVOUR_WINDOW = 1.0  # the same
FAVOUR_REJECTION = 1.0  # the same
DOUBT = 0.0  # is added to the error of all odds, so that a test can bring close calls

# The costs of the samplers, in nanoseconds; see _kernel/listing/costs.pxd.
SORTED_BLOCK_COST = 150  # for a block of a blank sample that is made by sorting
SELECTION_COST = 3  # for a block or a spare cell of one that is made by selection sampling
REJECTION_TRIAL_COST = 200  # for beginning a trial
TRIED_CELL_COST = 30  # for holding a trial against a known cell
SAVING_SWEEPS = 1.5  # plain sweeps, that take as long as one which saves checkpoints
NODES_PER_STEP = 125  # in the regions that a walk crosses
WEIGHED_NODE_COST = 4  # for working out the odds of a node
WALKED_STEP_COST = 8  # for a step of a walk
STRETCH_SWEEPS = 16  # counts by convolution, that take as long as its odds, which use no lanes
FLANK_STATE_COST = 60  # for a state's ways across both flanks, with its memory
WINDOW_STATE_COST = 3  # for taking a state past one cell of a window

# Probabilities.
WEIGHED_TOGETHER = 2**12  # the area up to which pieces are not worth telling apart
SMALL_BLOCK = 6  # cells; up to here, a block's weights are added cell by cell
EXPECTED_SMALLEST = 1e-4  # probability, for which the first flow skips regions
NEARLY_WEIGHED = 1e6  # regions that may each lose as much as the cutoff, before a flow is repeated

# Propagation on a grid.
MEMO_BYTES = 2**18  # a larger cache of solved lines saves less than its pages take to come by
MEMO_PARTS = 16  # the cache of solved lines takes at most one part in so many of the memory limit

# The search. These were tuned on totals over generated sets, since one puzzle's time is luck.
# *Work* is its own clock, the same on every machine: about ten nanoseconds a unit.

# What work is made of, besides a unit for each watch that is visited.
LINE_WORK = 6  # for solving a line in vector lanes; longer lines count for more
CONFLICT_WORK = 400  # for analysing a conflict
RESOLUTION_WORK = 20  # for each step of analysing a conflict
LITERAL_WORK = 2  # for assigning a literal and taking it back

# The modes; see _kernel/search/schedule.pxd.
HEAD_START = 100  # conflicts in stable mode before the shares count
USUAL_SHARE = 15  # percent of the conflicts for stable mode, beside focused mode
HOPELESS_GLUE = 14  # with a higher mean glue, no proof is in sight
NOISY_GLUE = 25  # with a higher one, probing and the order encoding seldom pay
FOCUSED_UNIT = 100  # conflicts between restarts, times the Luby sequence
FRESH_UNIT = 3000  # conflicts between fresh starts, times the Luby sequence
FRESH_GLUE = 4  # of the clauses that a fresh start keeps
NOISE = 10  # thousandths by which a fresh start, or another worker, stirs beliefs
HOPELESS_SHARE = 90  # percent of the conflicts for stable mode where no proof is in sight
STABLE_UNIT = 30  # conflicts between restarts, times the Luby sequence if hopeless

# Stable mode and its beliefs.
FIRST_ROUNDS = 6  # of belief propagation, before the first guess
RESTART_ROUNDS = 4  # after each restart
FEW_VARIABLES = 2000  # with fewer, every other turn goes on from the last, without a dive
DIVE_CONFLICTS = 15  # after which a dive is given up
DIVE_STEP = 16  # guesses to a round of beliefs, in a dive
CONFLICT_STEP = 4  # conflicts to a round
USUAL_AREA = 2048  # cells times colours; with more, rounds cost more and steps are longer
CHEAP_BYTES = 2**26  # larger tables of beliefs are slow,
COSTLY_BELIEFS = 1000  # and wait for so many conflicts
SPARSE_BELIEF = 8  # with so many open cells for each believed filled, colours come first

# Annealing mode.
ANNEALING_SHARE = 15  # percent of the work where no proof is in sight; more slows drawings
KEEN_SHARE = 50  # the same for every other worker
ANNEALING_UNIT = 100  # rounds of beliefs in a turn, times the Luby sequence
FIRST_PULL = 5  # percent of reinforcement as a turn begins,
LAST_PULL = 40  # and as it ends

# Probing mode.
FIRST_TURN = 200_000  # work; see `probing_length`
FIRST_SHARE = 20  # percent of the work, until it has had a turn
GREATEST_SHARE = 80  # where it gets as deep as the other modes
LEAST_SHARE = 40  # where it gets nowhere
LOCAL_GLUE = 25  # tenths; with a higher mean glue in this mode, its share falls
TOKEN_SHARE = 1  # the same on noisy puzzles, and during a long proof
RECENT = 100  # assignments, whose neighbours are probed first

# The order encoding is added only if it has at most so many variables:
ORDER_PER_CELL = 3  # for each open cell, in one colour
ORDER_PER_VALUE = 4  # for each value of each open cell, in more
ORDER_PER_CONFLICT = 16  # and for each conflict so far

# Learnt clauses.
DEEPEST = 50  # clauses that are followed back to shorten one
REWARD_DEPTH = 3  # and, with the order encoding, to reward their variables
FIRST_LIMIT = 1000  # on their number, at which the worse half is forgotten
LIMIT_STEP = 100  # by which that then grows,
ORDER_LIMIT_STEP = 2000  # or with the order encoding
DECAY = 950  # thousandths of its activity that a variable keeps at each conflict
LAST_LIMIT = 30_000  # clauses, past which the limit grows no more
MOST_WORDS = 2**22  # a fuller arena is cleaned up, however few its clauses
UNUSED_GLUE = 4  # added to a clause's glue if it took part in no conflict since the last clean-up
EXPLAINED_WORDS = 4096  # of explanations that are kept, since they are often asked for again,
EXPLAINED_LINES = 16  # and room for so many more of the greatest length

# Several workers.
WORK_ALONE = 50_000  # before any thread is started
SETUP_WORK = 30  # for each cell, that a later worker is charged
HANDICAP = 16  # it is also charged one unit of work in so many
