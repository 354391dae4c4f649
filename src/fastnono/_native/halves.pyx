"""The recurrence over a heavy piece, from both ends to its middle block.

That gives two threads work, and halves the length of the numbers that are added.
"""

cimport cython
from fastnono._kernel.count.arithmetic cimport LIMBS, SCALED, SCALE_BITS, Arithmetic, Scaled
from fastnono._kernel.count.costs cimport suits_waves
from fastnono._kernel.count.limbs cimport add_product, trim
from fastnono._kernel.count.plan cimport sweep_blocks
from fastnono._kernel.count.stretches cimport convolve_mod, convolve_scaled
from fastnono._kernel.count.sweeps cimport Digits, digit_bytes, open_digits, read_entry, ring_tiles
from fastnono._kernel.count.tally cimport Tally, entry_of, open_tally, tally_blocks
from fastnono._kernel.job cimport Job, allocate, release, spend
from fastnono._kernel.line cimport slack_of
from fastnono._kernel.solve.pieces cimport Piece, high_of, low_of
from fastnono._native.cells cimport spell_mask
from fastnono._native.jobs cimport allocate_or_raise, begin, begin_until, raise_for, renew
from fastnono._native.levels cimport lanes
from fastnono._native.parts cimport Part, kind_of, modulus_of, spell_entry
from libc.stdint cimport int64_t, uint64_t


cdef int middle_of(const Piece* piece, int64_t area) noexcept:
    cdef int j = piece.first
    while j + 1 < piece.stop and area > 0:
        area -= 2 * (piece.high[j] - low_of(piece, j - 1) + 1)
        j += area > 0
    return j


@cython.final
cdef class Half:
    """For one thread at a time. Either half takes in the middle block."""
    cdef Job job
    cdef Part part
    cdef Piece piece
    cdef int next, stop
    cdef Arithmetic kind
    cdef Tally tally
    cdef Digits digits
    cdef bint is_open
    cdef readonly int64_t area

    def __cinit__(self, Part part not None, str end):
        cdef int middle = middle_of(&part.piece, part.area), j
        begin(&self.job)
        self.part, self.piece, self.stop = part, part.piece, middle + 1
        if end == "right":
            self.piece = part.banded.mirrored(&part.piece)
            self.stop = part.banded.whole.stop - middle
        self.next = self.piece.first
        for j in range(self.next, self.stop):
            self.area += self.piece.high[j] - low_of(&self.piece, j - 1) + 1

    def __dealloc__(self):
        release(&self.job)

    @property
    def blocks(self):
        return self.stop - self.piece.first

    def bytes_for(self, double bits):
        """The memory that exact numbers of up to so many bits take."""
        return digit_bytes(ring_tiles(&self.piece, self.stop), bits)

    def narrow(self, int width):
        """Keeps only the shifts so near to those of evenly spread blocks, alike in both halves."""
        cdef Piece* piece = &self.piece
        cdef int64_t slack = piece.greatest - piece.least, blocks = piece.stop - piece.first, i
        cdef int* low = <int*>allocate_or_raise(&self.job, piece.stop, sizeof(int))
        cdef int* high = <int*>allocate_or_raise(&self.job, piece.stop, sizeof(int))
        cdef int j
        assert not self.is_open
        for j in range(piece.first, piece.stop):
            i = j - piece.first
            low[j] = piece.least + slack * i // blocks - width
            high[j] = piece.greatest - slack * (blocks - 1 - i) // blocks + width
            low[j] = max(piece.low[j], min(low[j], piece.high[j]))
            high[j] = min(piece.high[j], max(high[j], piece.low[j]))
        piece.low, piece.high = low, high

    def open(self, arithmetic, double bits):
        self.kind = kind_of(arithmetic)
        if self.kind == LIMBS:
            tiles = ring_tiles(&self.piece, self.stop)
            open_digits(&self.job, &self.digits, &self.piece, tiles, bits)
        else:
            open_tally(
                &self.job, &self.tally, self.piece.least, self.piece.high[self.stop - 1],
                self.kind, modulus_of(arithmetic),
            )
        raise_for(&self.job, self.job.stopped)
        self.is_open = True

    def advance(self, int64_t blocks, deadline):
        """Takes the steps for up to so many blocks, and returns their area: 0 once it is done."""
        cdef int first = self.next, stop = min(first + blocks, self.stop), j
        cdef int64_t area = 0
        assert self.is_open
        for j in range(first, stop):
            area += self.piece.high[j] - low_of(&self.piece, j - 1) + 1
        renew(&self.job, deadline)
        with nogil:
            if self.kind == LIMBS:
                lanes.sweep_digits(&self.job, &self.digits, first, stop, NULL)
            elif suits_waves(stop - first, area):
                sweep_blocks(&self.job, &self.tally, &self.piece, first, stop, lanes, NULL)
            else:
                tally_blocks(&self.job, &self.tally, &self.piece, first, stop)
        raise_for(&self.job, self.job.stopped)
        self.next = stop
        return area

    def bits(self):
        """Of the greatest number in a logarithmic row, at most."""
        cdef int64_t exponent = 0
        cdef int j = self.next - 1, shift
        assert self.is_open and self.kind == SCALED
        for shift in range(low_of(&self.piece, j), high_of(&self.piece, j) + 1):
            exponent = max(exponent, (<Scaled*>entry_of(&self.tally, shift)).exponent)
        return SCALE_BITS * (exponent + 1)


cdef void meet_in_limbs(
    Job* job, uint64_t* total, const Digits* left, const Digits* right, int low, int high
) noexcept nogil:
    cdef uint64_t* a = <uint64_t*>allocate(job, left.stride, 8)
    cdef uint64_t* b = <uint64_t*>allocate(job, right.stride, 8)
    cdef int slack = slack_of(left.piece.line), shift
    for shift in range(low, low if job.stopped else high):
        if read_entry(left, shift, a)[0] and read_entry(right, slack - shift, b)[0]:
            add_product(total + 1, a, b)
            if spend(job, 20 + a[0] * b[0]):
                return
    trim(total, left.stride + right.stride)


cdef void meet_in_words(
    uint64_t* total, const Tally* left, const Tally* right, int slack, int low, int high
) noexcept nogil:
    cdef const uint64_t* a = entry_of(left, low)
    cdef const uint64_t* b = entry_of(right, slack - low)
    if left.arithmetic == SCALED:
        (<Scaled*>total)[0] = convolve_scaled(<const Scaled*>a, <const Scaled*>b, high - low)
    else:
        total[0] = convolve_mod(a, b, high - low, left.modulus)


def meet(Half left not None, Half right not None, int share, int shares, deadline):
    """The placements that have the middle block in one of so many shares of its band."""
    cdef Job job
    cdef int64_t low = left.piece.low[left.stop - 1]
    cdef int64_t band = left.piece.high[left.stop - 1] + 1 - low
    cdef int first = low + band * share // shares, stop = low + band * (share + 1) // shares
    cdef int slack = slack_of(left.piece.line)
    cdef uint64_t* total
    assert left.next == left.stop and right.next == right.stop and left.kind == right.kind
    begin_until(&job, deadline)
    try:
        total = <uint64_t*>allocate_or_raise(&job, 2 + left.digits.stride + right.digits.stride, 8)
        with nogil:
            if left.kind == LIMBS:
                meet_in_limbs(&job, total, &left.digits, &right.digits, first, stop)
            else:
                meet_in_words(total, &left.tally, &right.tally, slack, first, stop)
        raise_for(&job, job.stopped)
        if left.kind == LIMBS:
            return spell_mask(total + 1, total[0])
        return spell_entry(left.kind, total)
    finally:
        release(&job)
