"""The thresholds of listing, indexing and sampling."""

from fastnono._base.thresholds import Shape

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
TRIAL_COST = 200  # for beginning a trial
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
