"""The thresholds of solving lines."""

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
