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

from fastnono._base.thresholds_count import *  # noqa: E402, F403
from fastnono._base.thresholds_list import *  # noqa: E402, F403
from fastnono._base.thresholds_solve import *  # noqa: E402, F403

# Propagation on a grid.
MEMO_BYTES = 2**18  # a larger cache of solved lines saves less than its pages take to come by

# The search. These were tuned on totals over generated sets, since one puzzle's time is luck.
# *Work* is its own clock, the same on every machine: about ten nanoseconds a unit.

# What work is made of, besides a unit for each watch that is visited.
LINE_WORK = 6  # for solving a line in vector lanes; longer lines count for more
CONFLICT_WORK = 400  # for analysing a conflict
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

# Several workers.
WORK_ALONE = 50_000  # before any thread is started
SETUP_WORK = 30  # for each cell, that a later worker is charged
HANDICAP = 16  # it is also charged one unit of work in so many
