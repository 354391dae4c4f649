"""The thresholds of solving lines, and a few of the search's."""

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

# More for grids.
MEMO_PARTS = 16  # the cache of solved lines takes at most one part in so many of the memory limit
RESOLUTION_WORK = 20  # for each step of analysing a conflict
UNUSED_GLUE = 4  # added to a clause's glue if it took part in no conflict since the last clean-up
EXPLAINED_WORDS = 4096  # of explanations that are kept, since they are often asked for again,
EXPLAINED_LINES = 16  # and room for so many more of the greatest length
