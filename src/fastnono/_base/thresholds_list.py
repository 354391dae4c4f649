"""The thresholds of solving, listing, indexing and sampling."""

from fastnono._base.thresholds import Shape

# Solving a line.
SHORT_LINE = 126  # the most cells that the one- and two-word kernels hold
SOLVED_TOGETHER = 2**18  # the area up to which pieces are not worth telling apart
MOVES_PER_BLOCK = 5  # that finding the bands may take before witnesses are tried without them,
FREE_MOVES = 2**16  # beyond these
WHOLE_TABLE = 2**18  # words; a larger table of layers is kept only at checkpoints

# Solving a line by witnesses. Costs are in the area that the full pass crosses meanwhile.
FAVOUR_WITNESSES = 1.0  # multiplies the cost of the full pass, so that a test can force them
FIRST_REACH = 48  # shifts to either side in the first ribbon, which then fits two words
HEAD_ROOM = 32  # shifts that the blocks stay short of even, since they can only be moved right
EARLY_BLOCKS = Shape(256, tiny=2)  # at either end, that are tried to prove a value impossible
SHIFT_COST = 5  # of a ribbon, whose layers are too short for vector lanes
BLOCK_COST = 1000  # of a pass, for each block
MOVE_COST = 110  # of moving one block in a trial
TRIAL_COST = 4000  # of a trial, at least
BANDS_SHARE = 20  # finding the bands takes at most one part in so many of the full pass
RIBBON_GAIN = 8  # a ribbon should leave so many times fewer values than the one before

# Batches.
PART_CELLS = 2**18  # so many cells, with their clues, stay in the cache while they are converted

# Listing.
ITERATOR_TAILS = 64  # for two cells of slack, so that a small line is quick to begin
ARRAY_TAILS = 16_384  # the most in the table for arrays, which then stays in the cache
MASKS_AT_ONCE = Shape(512, tiny=2)  # that are turned into starts or cells while in the cache
MOST_PAIRS = 4096  # of a start and a length, that an iterator of spans keeps for reuse
FILL_STEPS = 2**18  # of filling an array, between looks for signals

# Checkpoints, for indices, samples and probabilities.
ONE_REGION_AREA = 2**16  # up to here, a piece's odds are worked out whole, with no checkpoints
WIDEST_STRIP = 96  # of the wavefront in doubles; a spacing is whole strips on any level
SHELF_WORDS = 2**13  # of exact numbers that are allocated at once

# Indices.
TABLE_PER_USE = 2**23  # bytes of a whole table that one more index is worth
INDEXED_TOGETHER = 2**15  # the area up to which pieces share a table
WHOLE_INDEX_BYTES = 2**23  # up to here, a piece's table keeps every node
BISECTION_NANOSECONDS = 1e12  # that one index may take by counting alone

# Samples.
SAMPLED_TOGETHER = 2**12  # the area up to which pieces are not worth telling apart
SHIFTS_AT_ONCE = 2**22  # of all the samples that share one pass
DENSE_CHOICE = 32  # numbers for each one chosen, up to which going through them all beats sorting
FAVOUR_STRETCHES = 1.0  # divides the sampler's cost, so that a test can force it
FAVOUR_REJECTION = 1.0  # the same

# Probabilities.
WEIGHED_TOGETHER = 2**12  # the area up to which pieces are not worth telling apart
SMALL_BLOCK = 6  # cells; up to here, a block's weights are added cell by cell
EXPECTED_SMALLEST = 1e-4  # probability, for which the first flow skips regions
