"""The thresholds of listing, indexing and sampling."""

from fastnono._base.thresholds import Shape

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
